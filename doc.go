// Package make24 plays the 24 game and its relatives: combine given numbers with
// + - * / to reach a target. All its arithmetic is exact.
//
//	e, err := make24.Solve(ctx, make24.Hand(3, 3, 8, 8)) // 8 / (3 - 8 / 3)
//
// # Model
//
// A [Puzzle] has numbers, a target and [Rules]. Numbers are [Rat] values, which may be
// zero, negative, fractional or huge. A solution is an [Expr], a tree that can be walked,
// and printed as text, LaTeX or steps. A [Game] is a family of puzzles from one deck.
//
//   - [Solve] finds a solution, or proves that there is none.
//   - [Solutions] lists the distinct ones, and [Closest] comes as near as possible.
//   - [Reach] lists the integers that a hand makes, and [Sweep] surveys a whole game.
//   - [Check] judges an answer as it was typed. [Extract] finds one in a language
//     model's reply, and [Parse] reads one without a puzzle.
//   - [Rate] says how hard a puzzle is, [Hints] helps with it, and a [Dealer] deals by level.
//
// Each function that searches is also a method of [Settings], which bounds its cores and memory.
// Puzzles, games and results can be stored as JSON, and read back.
//
// # Rules
//
// By default a solution uses every number once, and any rational value on the way.
// Negation is not an operator, so 2 3 4 cannot make -24.
//
// Power and square root are off by default, and legal only where the result is rational.
// A fractional exponent needs a base of 0 or more, zero has only positive powers, and a
// power's numerator and denominator must be under 2^63. Roots may nest.
//
// # Engines
//
// Three engines implement [Solver]. [Postfix] enumerates every expression, and [Recursive]
// combines pairs; both are short enough to learn from, and can trace what they try.
// [Meet] searches from the numbers and from the target at once. It is what Solve uses.
//
// # Guarantees
//
//   - [ErrNoSolution] is a proof. A search that is cut short returns the context's error or
//     [ErrLimit], and an engine that lacks a rule returns [errors.ErrUnsupported].
//   - No tolerance decides anything, nothing overflows, and no input panics.
//   - A puzzle and an engine give one answer, whatever the order of the numbers or the count of cores.
//   - With exactly + - * /, a solution to positive numbers and a positive target has no negative step.
//   - Check accepts whatever Solve prints, and accepts no expression where Solve finds none.
//   - A cancelled search returns within moments, and leaves no goroutine.
//   - There is no global state, no table of answers and no cache between calls.
//     All but a Dealer is safe for concurrent use.
//
// # Limits
//
// Input past a limit gets ErrLimit at once, or from Check a verdict of [ReasonLimit].
//
//	numbers in a puzzle                   20
//	numbers for Solutions, Closest, Reach  7, or 5 with powers or roots
//	numbers for Rate                       6, or 5 with powers or roots
//	digits in a number                   100
//	bytes in an answer                10,000, nested 200 deep
//	memory of one search               1 GiB, or what Settings say
//
// A search can always be completed within that memory for up to 10 numbers, or 5 with powers
// or roots. A larger hand is nearly always solved in under a millisecond, as it has so many
// solutions; but if it has few or none, the answer may be ErrLimit.
package make24
