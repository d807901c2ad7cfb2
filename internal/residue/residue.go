// Package residue holds rational numbers modulo a prime of 32 bits, and filters sets of them.
//
// + - * / carry over to residues, so equal numbers have equal residues, and numbers whose residues differ
// are unequal. The sieve has residues of its own, which are longer: it stores nothing else.
package residue

import (
	"math/big"
	"math/bits"

	"example.com/make24/internal/wordset"
)

// A Residue is a number modulo the prime.
type Residue uint32

// Prime is near 2^32 over the golden ratio, and far from any number that people type.
const Prime = 2654435761

const (
	// None is the residue of 0, and stands for any fraction whose numerator or denominator is a multiple of the prime.
	None Residue = 0
	One  Residue = 1
)

// Of returns the residue of an integer.
func Of(n int64) Residue { return Residue((n%Prime + Prime) % Prime) }

// OfBig is Of for an integer of any length.
func OfBig(n *big.Int) Residue {
	const base = 1 << bits.UintSize % Prime
	var r uint64
	words := n.Bits()
	for i := len(words) - 1; i >= 0; i-- {
		r = (r*base + uint64(words[i])%Prime) % Prime
	}
	return Of(int64(n.Sign()) * int64(r))
}

// Neg returns -x.
func (x Residue) Neg() Residue { return (Prime - x) % Prime }

func (x Residue) mul(y Residue) Residue { return Residue(uint64(x) * uint64(y) % Prime) }

// inverse returns 1/x by Fermat's little theorem, or None for None.
func (x Residue) inverse() Residue {
	result := One
	for exponent := uint32(Prime - 2); exponent != 0; exponent >>= 1 {
		if exponent&1 != 0 {
			result = result.mul(x)
		}
		x = x.mul(x)
	}
	return result
}

// OfFraction returns the residues of num/den and of den/num. Both are None if either part is.
func OfFraction(num, den Residue) (fraction, reciprocal Residue) {
	inverse := num.mul(den).inverse()
	return num.mul(num).mul(inverse), den.mul(den).mul(inverse)
}

// OfFractions is OfFraction for many, in place, with one inversion for them all (Montgomery's trick).
func OfFractions(nums, dens []Residue) {
	before := make([]Residue, len(nums)) // the product of all earlier parts
	product := One
	for i := range nums {
		before[i] = product
		product = product.mul(max(nums[i].mul(dens[i]), One))
	}
	inverse := product.inverse()
	for i := len(nums) - 1; i >= 0; i-- {
		num, den := nums[i], dens[i]
		if both := num.mul(den); both == None {
			nums[i], dens[i] = None, None
		} else {
			own := inverse.mul(before[i])
			inverse = inverse.mul(both)
			nums[i], dens[i] = num.mul(num).mul(own), den.mul(den).mul(own)
		}
	}
}

// A Filter is a Bloom filter of residues, with two bits for each in one word.
type Filter struct {
	words []uint64
	shift uint
}

// FilterBytesPerValue is the most that a large filter takes for each residue.
const FilterBytesPerValue = 8

// NewFilter returns a filter of the residues.
func NewFilter(residues []Residue) *Filter {
	width := bits.Len(uint(len(residues)/2 + 1))
	f := &Filter{make([]uint64, 1<<width), uint(64 - width)}
	for _, r := range residues {
		word, mask := f.place(uint64(r))
		f.words[word] |= mask
	}
	return f
}

func (f *Filter) place(r uint64) (word, mask uint64) {
	hash := r * wordset.Golden
	return hash >> (f.shift & 63), 1<<(hash>>20&63) | 1<<(hash>>26&63)
}

// Skip returns how many of xs, from the first, are sure not to give a residue of the filter as scale × x + shift.
// It stops at None, about which nothing is sure.
func (f *Filter) Skip(xs []Residue, scale, shift Residue) int {
	for i, x := range xs {
		word, mask := f.place((uint64(scale)*uint64(x) + uint64(shift)) % Prime)
		if f.words[word]&mask == mask || x == None {
			return i
		}
	}
	return len(xs)
}
