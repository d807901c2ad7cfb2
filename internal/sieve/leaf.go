package sieve

import (
	"math/big"
	"math/bits"
)

// A leaf is what the search knows of a number, or of the target.
type leaf struct {
	residue   residue
	termBound uint64 // |numerator| + denominator, up to huge
	collides  bool   // the prime divides the denominator, or a numerator other than 0
}

// huge stands for every term bound from which a residue tells nothing.
const huge = belowPrimes

func newLeaf[N Number[N]](f field, x N) leaf {
	if n, ok := x.Int64(); ok && -huge < n && n < huge {
		return leaf{residue: f.fromInt(n), termBound: uint64(max(n, -n)) + 1}
	}
	exact := x.Big()
	l := leaf{residue: f.mul(f.fromBig(exact.Num()), f.inverse(f.fromBig(exact.Denom()))), termBound: huge}
	l.collides = l.residue == 0
	termBound := new(big.Int).Abs(exact.Num())
	if termBound.Add(termBound, exact.Denom()).IsUint64() {
		l.termBound = min(huge, termBound.Uint64())
	}
	return l
}

// termBound returns the product of the term bounds of p's leaves, up to huge.
// That bounds |numerator| + denominator for every value of p.
func (s *search) termBound(p part) uint64 {
	termBound := uint64(1)
	for i := range p.Cards() {
		overflow, product := bits.Mul64(termBound, s.leaves[i].termBound)
		if overflow != 0 || product >= huge {
			return huge
		}
		termBound = product
	}
	return termBound
}

// tellsApart reports whether unequal values of p are sure to have unequal residues:
// the numerator of their difference is then less than the prime.
func (s *search) tellsApart(p part) bool { return s.termBound(p) <= 1<<30 }

// largestInteger bounds the values that p can have in a solution without fractions, up to huge.
func (s *search) largestInteger(p part) uint64 {
	if s.options.Mul {
		return s.termBound(p)
	}
	var total uint64 // a quotient of integers is no larger than its dividend
	for i := range s.All.Cards() {
		total = min(huge, total+s.leaves[i].termBound)
	}
	return total
}
