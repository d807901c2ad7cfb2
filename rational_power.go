package make24

import (
	"math"
	"math/big"
)

// pow returns x^y, if that is rational with both parts under 2^63. A fractional
// exponent needs a base of 0 or more, and zero has only positive powers.
func (x Rat) pow(y Rat) (Rat, bool) {
	switch {
	case x.isZero():
		return x, y.Sign() > 0
	case x.isOne() || y.isZero():
		return Int(1), true
	case x.Sign() < 0 && !y.IsInt():
		return Rat{}, false
	case x.Equal(Int(-1)):
		return Int(1 - 2*int(y.view().Num().Bit(0))), true
	case y.big != nil || abs(y.num) > 62:
		return Rat{}, false
	}
	base, ok := x.root(y.den())
	if !ok || base.big != nil {
		return Rat{}, false
	}
	if y.num < 0 {
		base = base.reciprocal()
	}
	num, ok1 := powWord(base.num, abs(y.num))
	den, ok2 := powWord(base.den(), abs(y.num))
	return lowestTerms(num, den), ok1 && ok2
}

// root returns the nth root of x, if that is rational. Only the first root of a negative number is.
func (x Rat) root(n int64) (Rat, bool) {
	switch {
	case n == 1 || x.isZero() || x.isOne():
		return x, true
	case x.Sign() < 0 || n > int64(x.height()):
		return Rat{}, false
	case x.big == nil:
		num, ok := rootWord(x.num, n)
		if !ok {
			return Rat{}, false
		}
		den, ok := rootWord(x.den(), n)
		return lowestTerms(num, den), ok
	}
	num, ok := rootBig(x.big.Num(), n)
	if !ok {
		return Rat{}, false
	}
	den, ok := rootBig(x.big.Denom(), n)
	if !ok {
		return Rat{}, false
	}
	return fromParts(num, den), true
}

// powWord returns base^n for a small n, and whether it is within ±MaxInt64.
func powWord(base, n int64) (power int64, ok bool) {
	for power, ok = 1, true; n > 0 && ok; n-- {
		power, ok = mulWords(power, base)
	}
	return power, ok
}

// rootWord returns the nth root of a positive x, and whether it is exact.
// The root is under 2^32, far within what the floating-point guess gets right.
func rootWord(x, n int64) (int64, bool) {
	root := math.Sqrt(float64(x))
	if n != 2 {
		root = math.Pow(float64(x), 1/float64(n))
	}
	guess := int64(math.Round(root))
	power, ok := powWord(guess, n)
	return guess, ok && power == x
}

// rootBig returns the nth root of a positive x, rounded down, and whether it is exact.
// Newton's method comes down to it from above.
func rootBig(x *big.Int, n int64) (*big.Int, bool) {
	degree, lower := big.NewInt(n), big.NewInt(n-1)
	root := rootCeiling(x, n)
	for {
		next := new(big.Int).Exp(root, lower, nil)
		next.Quo(x, next).Add(next, new(big.Int).Mul(lower, root)).Quo(next, degree)
		if next.Cmp(root) >= 0 {
			return root, next.Exp(root, degree, nil).Cmp(x) == 0
		}
		root = next
	}
}

// rootCeiling returns a little more than the nth root of a positive x. From further
// off, each round of Newton's method would take away only an nth of the guess.
func rootCeiling(x *big.Int, n int64) *big.Int {
	const margin = 1 + 1e-7 // far beyond the rounding of the logarithm
	mantissa := new(big.Float)
	exponent := new(big.Float).SetInt(x).MantExp(mantissa)
	m, _ := mantissa.Float64()
	whole, fraction := math.Modf((float64(exponent) + math.Log2(m)) / float64(n))
	guess, _ := new(big.Float).SetMantExp(big.NewFloat(math.Exp2(fraction)*margin), int(whole)).Int(nil)
	return guess.Add(guess, big.NewInt(1))
}
