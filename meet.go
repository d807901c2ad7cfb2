package make24

import (
	"context"

	"example.com/make24/internal/budget"
)

// Meet is the fast engine. It works forward from the numbers and back from the
// target, and looks for a value where the two meet. It settles four cards in
// about a microsecond, and proves ten numbers unsolvable in about a second.
//
// It supports every rule. The zero value is ready to use.
type Meet struct {
	Settings Settings
}

// Solve implements [Solver].
func (engine Meet) Solve(ctx context.Context, p Puzzle) (Expr, error) {
	if err := p.validate(); err != nil {
		return Expr{}, err
	}
	return engine.Settings.solve(ctx, problem{Puzzle: p})
}

// solve is Solve for a problem.
func (s Settings) solve(ctx context.Context, p problem) (Expr, error) {
	p = p.withoutNegatives()
	if err := ctx.Err(); err != nil {
		return Expr{}, err
	}
	if pick(askOne, p) == smallSearch { // over too soon to need a budget
		return solveSmall(p)
	}
	if err := p.Rules.validateSolving(len(p.Numbers)); err != nil {
		return Expr{}, err
	}
	return meet(s.budget(ctx), p)
}

// maxMinimized is the largest hand for which a solution uses as few numbers as it may. That rules out the short cuts.
const maxMinimized = 7

// meet tries the short cuts that suit p, and then the complete search.
func meet(b *budget.Budget, p problem) (Expr, error) {
	if !p.Rules.AllowUnused || len(p.Numbers) > maxMinimized {
		if e, found := searchPlainly(b, p); found {
			return e, nil
		}
		if e, found := searchFolded(b, p); found {
			return e, nil
		}
	}
	return pick(askOne, p).solve(b, p)
}

// searchPlainly looks for a solution that needs nothing beyond + - * /. Most puzzles
// have one, which is far quicker to find, and better to read. Failing proves nothing.
func searchPlainly(b *budget.Budget, p problem) (Expr, bool) {
	if p.Rules.extras() == 0 {
		return Expr{}, false
	}
	p.Rules.Ops, p.Rules.Join, p.Rules.Point = p.Rules.Ops.arithmetic(), false, false
	e, err := meet(b.Trial(), p.withoutNegatives())
	return e, err == nil
}
