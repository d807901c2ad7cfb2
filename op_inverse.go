package make24

import "math/big"

// An inverse works out one operand of a step from the other operand and the result. It may name
// an operand that turns out not to make the result, but it never leaves out one that does.
type inverse func(other, result Rat) (Rat, match)

// A match says which operands an inverse names.
type match uint8

const (
	noneFits       match = iota
	oneFits              // the one returned
	eitherSignFits       // that one, or its negative
	anyMayFit            // as in 0 * x = 0
)

// anyIf is the outcome when the operand makes no difference to the result.
func anyIf(isResult bool) (Rat, match) {
	if isResult {
		return Rat{}, anyMayFit
	}
	return Rat{}, noneFits
}

func missingTerm(other, sum Rat) (Rat, match)          { return sum.Sub(other), oneFits }
func missingMinuend(y, difference Rat) (Rat, match)    { return difference.Add(y), oneFits }
func missingSubtrahend(x, difference Rat) (Rat, match) { return x.Sub(difference), oneFits }
func missingDividend(y, quotient Rat) (Rat, match)     { return quotient.Mul(y), oneFits }
func missingRadicand(_, root Rat) (Rat, match)         { return root.Mul(root), oneFits }
func missingNegative(_, result Rat) (Rat, match)       { return result.Neg(), oneFits }

func missingFactor(other, product Rat) (Rat, match) {
	if other.isZero() {
		return anyIf(product.isZero())
	}
	return product.Mul(other.reciprocal()), oneFits
}

func missingDivisor(x, quotient Rat) (Rat, match) { return missingFactor(quotient, x) }

// missingFactorial leaves out 1! = 1, as no search takes a step that changes nothing.
func missingFactorial(_, result Rat) (Rat, match) {
	rest, isInt := result.Int64()
	if isInt && rest == 1 {
		return Rat{}, oneFits
	}
	for n := int64(2); isInt && rest > 0 && rest%n == 0; n++ {
		if rest == n {
			return Int(n), oneFits
		}
		rest /= n
	}
	return Rat{}, noneFits
}

// maxHeight is more bits than any value of a puzzle has in its numerator or denominator.
const maxHeight = 1 << 14

func missingBase(y, power Rat) (Rat, match) {
	size := power.Abs()
	switch {
	case y.isZero():
		return anyIf(power.isOne())
	case size.isZero():
		return size, oneFits
	case size.isOne():
		return size, eitherSignFits
	case size.big != nil || y.big != nil || y.den() > maxHeight:
		return Rat{}, noneFits
	}
	// x^(p/q) is the power just if x is the qth power of its pth root.
	root, ok := size.root(abs(y.num))
	if !ok || int64(root.height()-2)*y.den() > maxHeight {
		return Rat{}, noneFits
	}
	if y.num < 0 {
		root = root.reciprocal()
	}
	if x, inWords := root.pow(Int(y.den())); inWords {
		return x, eitherSignFits
	}
	raise := func(n int64) *big.Int { return new(big.Int).Exp(big.NewInt(n), big.NewInt(y.den()), nil) }
	return adopt(new(big.Rat).SetFrac(raise(root.num), raise(root.den()))), oneFits
}

func missingExponent(x, power Rat) (Rat, match) {
	switch {
	case x.isZero() || x.Abs().isOne():
		return anyIf(power.Abs().Equal(x.Abs()))
	case power.isOne():
		return Rat{}, oneFits
	case power.isZero() || power.big != nil || power.Abs().isOne():
		return Rat{}, noneFits
	case x.big != nil:
		return Rat{}, anyMayFit
	}
	// The larger of a numerator and a denominator is raised to the same power as the fraction.
	y, ok := logarithm(max(abs(x.num), x.den()), max(abs(power.num), power.den()))
	if !ok {
		return Rat{}, noneFits
	}
	return y, eitherSignFits
}

// logarithm returns the logarithm of n to a base above 1, if it is rational. This is Euclid's algorithm, on the exponents.
func logarithm(base, n int64) (Rat, bool) {
	switch {
	case n == 1:
		return Rat{}, true
	case n < base:
		log, ok := logarithm(n, base)
		if !ok {
			return Rat{}, false
		}
		return log.reciprocal(), true
	case n%base != 0:
		return Rat{}, false
	}
	log, ok := logarithm(base, n/base)
	return log.Add(Int(1)), ok
}
