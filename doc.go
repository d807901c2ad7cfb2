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
//   - [Solve] finds a solution, or proves that there is none. [Simplest] finds the one to show to a person.
//   - [Solutions] lists the distinct ones, and [Expressions] every one. [Closest] comes as near as possible.
//   - [Reach] lists the integers that a hand makes, and [Sweep] surveys a whole game.
//   - [Check] judges an answer as it was typed. [Parse] reads one without a puzzle.
//     [Extract] finds one in a language model's reply, and [ExtractAtEnd] only one that ends it.
//   - [Start] gives a [Position], on which to play one move at a time.
//   - [Rate] says how hard a puzzle is, [Hints] helps with it, and a [Dealer] deals by level.
//
// Each function that searches is also a method of [Settings], which bounds its cores and memory.
// Verdicts, hints and rules can be put in each [Language]. Puzzles, games, positions, dealers
// and results can be stored as JSON, and read back.
//
// # Rules
//
// By default a solution uses every number once, and any rational value on the way.
// There is no negation, so 2 3 4 cannot make -24. [Rules] can change all this, fix the
// order of the numbers, and let them be joined or take a decimal point or a repeating decimal. They can
// limit a solution's brackets, and require some operators. Every rule works with every other.
//
// Where powers, roots or factorials are allowed, it is a rule of the game that every step is rational
// and not vast. A power's numerator and denominator must be under 2^63, a factorial is of at most 20, and
// a double factorial of at most 33. A fractional exponent needs a base of 0 or more, and zero has only
// positive powers. Ordinary arithmetic can do more: 5 5 4 makes 400 by way of √5. So tell players
// the rule, with [Rules.Describe], and word a proof with [Rules.NoSolutionText].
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
//   - A puzzle and an engine give one answer, whatever the count of cores and, unless the
//     rules fix it, the order of the numbers.
//   - Given whole numbers and a target of 0 or more, Solve takes a fraction or a negative step only if a second search
//     finds no solution without one, and without a decimal. Under the classic rules, that search is complete for up to 8 numbers.
//   - Check accepts whatever Solve prints, and accepts no expression where Solve finds none.
//     No text is right for two targets.
//   - Reading a stored value takes time and memory in proportion to its text, but for the deck of
//     a Dealer: a few bytes may name up to a million cards, which take 24 MB.
//   - A cancelled search returns within moments, and leaves no goroutine.
//   - There is no table of answers, and no call remembers a result for the next.
//     All but a Dealer is safe for concurrent use.
//
// # Limits
//
// Input past a limit gets ErrLimit at once, with its figure in a [LimitError], or from Check a verdict of [ReasonLimit].
//
//	digits in a number      100
//	bytes in an answer      10,000, or more for a hand of long numbers; nested 200 deep
//	moves in a Position     200
//	memory of one search    1 GiB, or what Settings say
//
// Solve takes 20 numbers under any rules. The table has the largest hands that it searches completely, and the
// largest that the other questions take. Those depend on the extras that the rules allow: powers, roots, each
// factorial, negation, joins, the point and repeating decimals. "Strict" is a limit on brackets, or a required operator.
//
//	                                        Solve   Closest,   Solutions, Expressions,
//	                                                Reach      ReachSolutions
//	in any order   no extra                   12      10          7
//	               powers or roots             5       5          5
//	               one other extra             7       5          5
//	               two extras                  6       5          5
//	               more                        5       4          4
//	               strict, no extra            7       6          6
//	               strict, up to two extras    5       5          5
//	               strict, more                4       4          4
//	in order       no extra                   12      10          9
//	               joins or negation          10       9          9
//	               up to two extras            9       6          6
//	               more                        6       5          5
//	               no brackets, at most joins 12      10         10
//	               strict, at most joins       9       8          8
//	               strict, up to two extras    6       5          5
//	               strict, more                5       4          4
//
// Rate and Simplest take as many as Solutions, up to 6; past that, Simplest is Solve. A longer hand, of up to 12, is taken too if it has no more distinct
// parts than that count of different numbers has: eleven 9s count as four.
//
// For such a hand, for Closest and Reach above 8 numbers, and for Solve past the table, the work is bounded.
// The search ends in an answer, a proof or ErrLimit, within about twenty seconds on a slow core. A large hand is nearly always solved
// in a millisecond or so, as it has so many solutions. With unused numbers allowed, up to twelve
// equal numbers get a solution with the fewest of them, or ErrLimit.
//
// Within the table some work is still long: a proof for 11 or 12 numbers, a rating with powers, a list of
// the very many solutions that a 0 card gives for the target 0, or a limit on brackets together with many
// required operators. Bound it with the context. The last two may also end in ErrLimit, for want of memory.
package make24
