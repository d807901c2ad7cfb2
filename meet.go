package make24

import (
	"context"

	"example.com/make24/internal/budget"
)

// Meet is the fast engine. It works forward from the numbers and back from the
// target, and looks for a value where the two meet. It settles four cards in
// about a microsecond, and any hand of up to ten numbers in seconds.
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
	var small smallHand
	if rules := p.searchRules(); ctx.Err() == nil && rules.judgeValue(p.Target) == legal && small.init(p, rules) {
		return small.solve(p.Target) // needs no budget
	}
	return solveWithin(engine.Settings.budget(ctx), p)
}

func solveWithin(b *budget.Budget, p Puzzle) (Expr, error) {
	if b.Spent() {
		return Expr{}, b.Err()
	}
	rules := p.searchRules()
	if rules.judgeValue(p.Target) != legal {
		return Expr{}, ErrNoSolution
	}
	var small smallHand
	if small.init(p, rules) {
		return small.solve(p.Target)
	}
	e, found := meet(b, p.leaves(), p.Target, rules)
	return outcome(b, e, found)
}

// meet tries the short cuts that suit a large hand, then the complete search.
func meet(b *budget.Budget, leaves []Expr, target Rat, rules Rules) (Expr, bool) {
	if mustUseFewest := rules.AllowUnused && len(leaves) <= maxListed; !mustUseFewest {
		if rules.Ops.hasPowers() && len(leaves) > maxListedWithPowers {
			// Most large hands need no power, and can be searched far faster without.
			plain, trial := rules, b.Trial()
			plain.Ops = rules.Ops.arithmetic()
			if e, found := meet(trial, leaves, target, plain); found && trial.Err() == nil {
				return e, true
			}
		}
		if e, found := searchFolded(b, leaves, target, rules); found {
			return e, true
		}
	}
	return searchAll(b, leaves, target, rules)
}

// searchAll picks a complete search for the leaves, and runs it.
func searchAll(b *budget.Budget, leaves []Expr, target Rat, rules Rules) (Expr, bool) {
	defer b.ReleaseTo(b.Held())
	if t, ok := asTiles(b, leaves, rules); ok && isTileTarget(target) {
		return newTileSearch(t).solve(uint64(target.num))
	}
	if sieveTakes(len(leaves), rules) {
		steps, found := searchSieve(b, leaves, target, rules)
		if !found {
			return Expr{}, false
		}
		return replay(steps, leaves, rules)
	}
	return newTable(b, leaves, rules).solve(target)
}
