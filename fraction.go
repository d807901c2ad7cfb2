package make24

import "cmp"

// A fraction is a value of 0 or more, not in lowest terms. Division by zero
// leaves a denominator of 0. Then 0/0 equals everything, which is just what is
// needed of x in 0 × x = 0; false matches fail when their steps are filled in.
type fraction struct{ num, den int64 }

func (x fraction) equals(y fraction) bool { return x.num*y.den == y.num*x.den }
func (x fraction) cmp(y fraction) int     { return cmp.Compare(x.num*y.den, y.num*x.den) }

// fraction returns the absolute value of x, which must be in words.
func (x Rat) fraction() fraction { return fraction{abs(x.num), x.den()} }

// rat returns x, which must be in lowest terms.
func (x fraction) rat() Rat { return lowestTerms(x.num, x.den) }

// results returns what x and y can make. As each operator has its inverse among
// the four, these are also the values that, combined with y, can make x.
func (x fraction) results(y fraction) [5]fraction {
	p, q, den := x.num*y.den, y.num*x.den, x.den*y.den
	return [5]fraction{{p + q, den}, {abs(p - q), den}, {x.num * y.num, den}, {p, q}, {q, p}}
}

var resultOps = [5]Op{Add, Sub, Mul, Div, Div}

// A pair holds the results of two cards, in the form that is quickest to compare with.
type pair struct{ sum, difference, product, den, p, q int64 }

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
