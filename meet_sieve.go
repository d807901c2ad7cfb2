package make24

import (
	"slices"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/plan"
)

// sieveTakes reports whether the sieve can search so many numbers under the rules. It lists
// what the sieve knows, so that a new rule is refused.
func sieveTakes(numbers int, rules Rules) bool {
	known := Rules{
		AllowUnused: rules.AllowUnused,
		NoFractions: rules.NoFractions,
		NoNegatives: rules.NoNegatives,
		Ops:         rules.Ops.arithmetic(),
	}
	return rules == known && numbers <= maxNumbers
}

// searchSieve plans a solution with as few of the leaves, which are in ascending order, as the
// rules allow. False is a proof that there is none, unless b is spent.
func searchSieve(b *budget.Budget, leaves []Expr, target Rat, rules Rules) (plan.Plan, bool) {
	defer b.ReleaseTo(b.Held())
	s := newSieve(b, leaves, target, rules)
	e, found := s.solve()
	if s.unlucky.Load() {
		e, found = newTable(b, problem{Puzzle: Puzzle{exprValues(leaves), target, rules}}).solve(target)
	}
	if !found {
		return nil, false
	}
	return appendSteps(nil, e, leaves), true
}

func appendSteps(steps plan.Plan, e Expr, leaves []Expr) plan.Plan {
	if e.Op() == Number {
		return append(steps, plan.Card(slices.IndexFunc(leaves, e.Equal)))
	}
	steps = appendSteps(appendSteps(steps, e.left(), leaves), e.right(), leaves)
	return append(steps, plan.Step{Op: plan.Op(slices.Index(planOps[:], e.Op()))})
}
