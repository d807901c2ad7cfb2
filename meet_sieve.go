package make24

import (
	"example.com/make24/internal/budget"
	"example.com/make24/internal/plan"
	"example.com/make24/internal/sieve"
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
	return rules == known && numbers <= sieve.MaxNumbers
}

// searchSieve plans a solution with as few of the leaves, which are in ascending order, as the
// rules allow. False is a proof that there is none, unless b is spent.
func searchSieve(b *budget.Budget, leaves []Expr, target Rat, rules Rules) (plan.Plan, bool) {
	return sieve.Solve(b, exprValues(leaves), target, sieve.Options{
		Add:         rules.Ops.Has(Add),
		Sub:         rules.Ops.Has(Sub),
		Mul:         rules.Ops.Has(Mul),
		Div:         rules.Ops.Has(Div),
		AllowUnused: rules.AllowUnused,
		NoFractions: rules.NoFractions,
		NoNegatives: rules.NoNegatives,
	})
}
