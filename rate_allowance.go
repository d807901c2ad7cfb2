package make24

import "math"

// The weights are fitted to the 24 game. This file carries the model over to other games. Its constants
// are set by judgement, not fitted to players, and it adds nothing to a puzzle of the 24 game.

// allowance is what to add to the effort of a puzzle.
func allowance(p Puzzle) float64 {
	numbers := len(p.Numbers)
	// Each number past four brings more paths, and a large target makes the steps dearer.
	// Allowing for both ranks a puzzle among those with as many numbers and a like target.
	growth := 3.0 // the logarithm of twenty times the paths
	if p.Rules.InOrder {
		growth = 1.6 // five times
	}
	largerTarget := max(magnitude(p.Target), magnitude(Int(10))) - magnitude(Int(24))
	shift := growth*float64(max(numbers-4, 0)) - 0.85*float64(max(numbers-2, 0))*largerTarget
	return shift - relief(numbers, p.Rules)
}

// strangeness is the further cost of an operator that players of the 24 game never use. That of negation
// is high, as nearly every path has many twins that differ only by signs, and are no easier to think of.
func strangeness(op Op) float64 {
	switch op {
	case Factorial:
		return 1
	case Neg:
		return 3
	}
	return 0
}

// relief is how much easier a puzzle is for having less to try. Few numbers, few operators or a
// fixed order leave few paths to the target, but also few wrong ones for them to hide among.
// Wider rules make nothing harder, as a player need not use them.
func relief(numbers int, r Rules) float64 {
	if numbers >= 4 && r.Ops.isClassic() && !r.InOrder {
		return 0
	}
	timesFewer := countTries(max(numbers, 4), Rules{}) / countTries(numbers, r)
	return max(math.Log(timesFewer)/2, 0)
}

// countTries returns about how many different expressions so many numbers can form, and at least 1.
// However it is bracketed, a sum of several terms counts once for each choice of signs, as does a product.
func countTries(numbers int, r Rules) float64 {
	// At index n, the expressions of n numbers that can be a term of a sum, and a factor of a product.
	terms, factors := []float64{0, 1}, []float64{0, 1}
	for n := 2; n <= numbers; n++ {
		var sums, products float64
		for operands := 2; operands <= n; operands++ {
			sums += r.countSigns(Add, Sub, operands) * r.countGroupings(n, operands, terms)
			products += r.countSigns(Mul, Div, operands) * r.countGroupings(n, operands, factors)
		}
		terms, factors = append(terms, products), append(factors, sums)
	}
	tries := max(terms[numbers]+factors[numbers], 1)
	for _, isAllowed := range []bool{r.Ops.Has(Pow), r.Ops.Has(Sqrt), r.Ops.Has(Factorial), r.Join, r.Point} {
		if isAllowed {
			tries *= math.Exp2(float64(numbers - 1)) // roughly: each step may use it or not
		}
	}
	return tries
}

// countSigns returns in how many ways op and its inverse can combine so many operands.
func (r Rules) countSigns(op, inverse Op, operands int) float64 {
	all := math.Exp2(float64(operands))
	switch {
	case !r.Ops.Has(op) && !r.Ops.Has(inverse):
		return 0
	case !r.Ops.Has(inverse):
		return 1
	case r.InOrder:
		return all / 2 // the first operand cannot be inverted
	}
	return all - 1 // not all of them can be
}

// countGroupings returns in how many ways n numbers can form so many operands, if k of them can form forms[k].
func (r Rules) countGroupings(n, operands int, forms []float64) (count float64) {
	if operands == 1 {
		return forms[n]
	}
	partners := 1.0 // the ways to choose the numbers that go with the first
	for k := 1; k <= n-operands+1; k++ {
		count += partners * forms[k] * r.countGroupings(n-k, operands-1, forms)
		if !r.InOrder {
			partners *= float64(n-k) / float64(k)
		}
	}
	return count
}
