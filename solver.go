package make24

import "context"

// A Solver finds one solution to a puzzle. [Postfix], [Recursive] and [Meet] are Solvers.
//
// Solve returns [ErrNoSolution] only after a complete search. One that is cut
// short returns the context's error or [ErrLimit], and an engine that lacks one
// of the puzzle's rules returns [errors.ErrUnsupported].
//
// The answer depends on the puzzle and the engine alone, and not on the order of the numbers unless
// the rules fix that. If unused numbers are allowed, it uses as few as possible, for hands of up to 7.
type Solver interface {
	Solve(ctx context.Context, p Puzzle) (Expr, error)
}

// Solve returns a solution to p, or [ErrNoSolution], from the fastest engine for it.
func Solve(ctx context.Context, p Puzzle) (Expr, error) { return Settings{}.Solve(ctx, p) }

// Solve is the function [Solve], within these settings.
func (s Settings) Solve(ctx context.Context, p Puzzle) (Expr, error) {
	// Meet supports every rule, and is the fastest under each.
	return Meet{Settings: s}.Solve(ctx, p)
}

// A Candidate is an expression that [Postfix] or [Recursive] tried.
type Candidate struct {
	Text  string // as [Expr.String] would print it
	Value Rat    // 0 unless Legal
	Legal bool   // false if a step divides by zero or breaks a rule
}
