package ways

import (
	"math"
	"math/bits"

	"example.com/make24/internal/parts"
	"example.com/make24/internal/plan"
	"example.com/make24/internal/wordset"
)

// A fraction is a value of 0 or more, which need not be reduced. MaxBits keeps both
// halves below 2^53, where floats are exact. A division by zero leaves a den of 0.
type fraction struct{ num, den float64 }

// hash is the same for equal values of a part: IEEE 754 rounds a quotient by its true value alone.
func (x fraction) hash(p parts.Part) uint64 {
	return wordset.Mix(math.Float64bits(x.num/x.den), uint64(p))
}

func (x fraction) equals(y fraction) bool {
	xHigh, xLow := bits.Mul64(uint64(int64(x.num)), uint64(int64(y.den)))
	yHigh, yLow := bits.Mul64(uint64(int64(y.num)), uint64(int64(x.den)))
	return xLow == yLow && xHigh == yHigh
}

func (x fraction) isInteger() bool { return x.den == 1 || float64(int64(x.num/x.den))*x.den == x.num }

// results returns all that x and y make: their sum, difference and product, x / y and y / x.
// Each operator has its inverse among the four, so these are also all that can make x with y.
func results(x, y fraction) (sum, difference, product, quotient, inverse fraction) {
	p, q, den := x.num*y.den, y.num*x.den, x.den*y.den
	return fraction{p + q, den}, fraction{math.Abs(p - q), den}, fraction{x.num * y.num, den}, fraction{p, q}, fraction{q, p}
}

// A combination is one way to combine a value x of a smaller part with a value y of a larger.
type combination struct {
	op      plan.Op
	swapped bool // y is on the left
}

var combinations = [...]combination{{plan.Sub, true}, {plan.Add, false}, {plan.Sub, false}, {plan.Mul, false}, {plan.Div, false}, {plan.Div, true}}

// apply returns what c makes of x and y, which is negative or has a den of 0 if the step is illegal.
func (c combination) apply(x, y fraction) fraction {
	if c.swapped {
		x, y = y, x
	}
	switch p, q, den := x.num*y.den, y.num*x.den, x.den*y.den; c.op {
	case plan.Add:
		return fraction{p + q, den}
	case plan.Sub:
		return fraction{p - q, den}
	case plan.Mul:
		return fraction{x.num * y.num, den}
	default:
		return fraction{p, q}
	}
}
