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

// outcomes returns the value of each step on x and y. There are six, as 0 is both x - y and y - x.
// The last has a den of 0 unless that is so.
func outcomes(x, y fraction) [6]fraction {
	sum, difference, product, quotient, inverse := results(x, y)
	return [...]fraction{sum, product, quotient, inverse, difference, {0, float64(oneIf(difference.num == 0))}}
}

// combinationOf returns the step that makes the outcome of x and y at an index.
func combinationOf(outcome int, x, y fraction) combination {
	isLess := x.num*y.den < y.num*x.den
	return [...]combination{{plan.Add, false}, {plan.Mul, false}, {plan.Div, false}, {plan.Div, true}, {plan.Sub, isLess}, {plan.Sub, true}}[outcome]
}

// oneIf compiles to code without a branch.
func oneIf(is bool) int {
	if is {
		return 1
	}
	return 0
}
