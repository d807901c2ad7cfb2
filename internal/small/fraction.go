package small

import (
	"math/bits"
	"slices"

	"example.com/make24/internal/plan"
)

// A fraction is a value of 0 or more. It is never reduced: two are compared by cross-multiplying.
// Division by zero leaves a denominator of 0. Then 0/0 equals everything, which is just what
// is needed of x in 0 × x = 0; false matches fail when their steps are filled in.
type fraction struct{ num, den int64 }

// equals and isLess take two words for a product. MaxBits does not bound it if x and y have a card in common.
func (x fraction) equals(y fraction) bool {
	xHigh, xLow := bits.Mul64(uint64(x.num), uint64(y.den))
	yHigh, yLow := bits.Mul64(uint64(y.num), uint64(x.den))
	return xLow == yLow && xHigh == yHigh
}

func (x fraction) isLess(y fraction) bool {
	xHigh, xLow := bits.Mul64(uint64(x.num), uint64(y.den))
	yHigh, yLow := bits.Mul64(uint64(y.num), uint64(x.den))
	return xHigh < yHigh || xHigh == yHigh && xLow < yLow
}

func (x fraction) isIntegral() bool { return x.den == 1 || x.num%x.den == 0 }

func abs(n int64) int64 { return max(n, -n) }

// results are what two values can make.
type results [5]fraction

// set works out the results of x and y. As each operator has its inverse among
// the four, these are also the values that, combined with y, can make x.
func (r *results) set(x, y fraction) {
	p, q, den := x.num*y.den, y.num*x.den, x.den*y.den
	r[0] = fraction{p + q, den}
	r[1] = fraction{abs(p - q), den}
	r[2] = fraction{x.num * y.num, den}
	r[3] = fraction{p, q}
	r[4] = fraction{q, p}
}

// isNew reports whether the result at i is a number, and equals none before it.
func (r *results) isNew(i int) bool {
	return r[i].den != 0 && !slices.ContainsFunc(r[:i], r[i].equals)
}

// resultOps has the operator of each of the results.
var resultOps = [5]plan.Op{plan.Add, plan.Sub, plan.Mul, plan.Div, plan.Div}

// yOverX is the index of the one result whose operands are the other way round.
const yOverX = 4

// A pair holds the results of two cards, in the form that is quickest to compare with.
type pair struct {
	sum, difference, product int64 // each over den
	den                      int64
	p, q                     int64 // the quotients are p/q and q/p
}

func newPair(x, y fraction) pair {
	p, q := x.num*y.den, y.num*x.den
	return pair{p + q, abs(p - q), x.num * y.num, x.den * y.den, p, q}
}

func (c *pair) makes(num, den int64) bool {
	scaled := num * c.den
	return scaled == den*c.sum || scaled == den*c.difference || scaled == den*c.product ||
		num*c.q == den*c.p || num*c.p == den*c.q
}

// completes reports whether the pair makes a value that, combined with y, makes x.
func (c *pair) completes(x, y fraction) bool {
	p, q, den := x.num*y.den, y.num*x.den, x.den*y.den
	return c.makes(p+q, den) || c.makes(abs(p-q), den) || c.makes(x.num*y.num, den) || c.makes(p, q) || c.makes(q, p)
}
