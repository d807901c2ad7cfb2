package sieve

import (
	"math/big"
	"math/bits"
)

// A leaf is what the search knows of a number, or of the target.
type leaf struct {
	residue  residue
	height   uint64 // |numerator| + denominator, up to huge
	collides bool   // the prime divides the denominator, or a numerator other than 0
}

// huge stands for every height from which a residue tells nothing.
const huge = belowPrimes

func newLeaf[N Number[N]](f field, x N) leaf {
	if n, ok := x.Int64(); ok && -huge < n && n < huge {
		return leaf{residue: f.fromInt(n), height: uint64(max(n, -n)) + 1}
	}
	exact := x.Big()
	l := leaf{residue: f.mul(f.fromBig(exact.Num()), f.inverse(f.fromBig(exact.Denom()))), height: huge}
	l.collides = l.residue == 0
	height := new(big.Int).Abs(exact.Num())
	if height.Add(height, exact.Denom()).IsUint64() {
		l.height = min(huge, height.Uint64())
	}
	return l
}

// height returns the product of the heights of p's leaves, up to huge.
// That bounds |numerator| + denominator for every value of p.
func (s *search) height(p part) uint64 {
	height := uint64(1)
	for i := range p.Cards() {
		overflow, product := bits.Mul64(height, s.leaves[i].height)
		if overflow != 0 || product >= huge {
			return huge
		}
		height = product
	}
	return height
}

// tellsApart reports whether unequal values of p are sure to have unequal residues:
// the numerator of their difference is then less than the prime.
func (s *search) tellsApart(p part) bool { return s.height(p) <= 1<<30 }

// largestInteger bounds the values that p can have in a solution without fractions, up to huge.
func (s *search) largestInteger(p part) uint64 {
	if s.options.Mul {
		return s.height(p)
	}
	var total uint64 // a quotient of integers is no larger than its dividend
	for i := range s.All.Cards() {
		total = min(huge, total+s.leaves[i].height)
	}
	return total
}
