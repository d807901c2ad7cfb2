package sieve

import (
	"math/big"
	"math/bits"

	"example.com/make24/internal/wordset"
)

// A residue is a rational number modulo a prime, in Montgomery form: times 2^64. It is one word
// however large the number, and + - * / carry over to it, so equal numbers have equal residues.
// The converse is only very likely.
type residue uint64

const (
	// firstPrime is the first after 2^61 × the golden ratio: far from any number that people type.
	firstPrime = 3730932361629093787

	// belowPrimes is less than every prime in use, and those are less than twice as much.
	belowPrimes = 1 << 61
)

// nthPrime returns the prime for an attempt. They lie far apart, so that a number
// near one of them is nothing special to the next.
func nthPrime(attempt int) uint64 {
	if attempt == 0 {
		return firstPrime
	}
	n := belowPrimes | uint64(attempt)*wordset.Golden>>4 | 1
	for !new(big.Int).SetUint64(n).ProbablyPrime(0) { // which is exact below 2^64
		n += 2
	}
	return n
}

// A modulus does arithmetic on residues. It is small enough to stay in registers.
type modulus struct {
	prime        uint64
	primeInverse uint64 // prime × primeInverse = 1 modulo 2^64
}

// reduce brings a value from the range -prime to prime into 0 to prime.
func (m modulus) reduce(x int64) residue { return residue(x + x>>63&int64(m.prime)) }

func (m modulus) add(x, y residue) residue { return m.reduce(int64(uint64(x+y) - m.prime)) }
func (m modulus) sub(x, y residue) residue { return m.reduce(int64(x - y)) }
func (m modulus) neg(x residue) residue    { return m.sub(0, x) }

// mul is Montgomery multiplication, which needs no division.
func (m modulus) mul(x, y residue) residue {
	hi, lo := bits.Mul64(uint64(x), uint64(y))
	carry, _ := bits.Mul64(lo*m.primeInverse, m.prime)
	return m.reduce(int64(hi - carry))
}

// abs returns the same residue for x and -x.
func (m modulus) abs(x residue) residue { return min(x, residue(m.prime)-x) }

// magnitude returns the absolute value of the smallest integer with residue x.
func (m modulus) magnitude(x residue) uint64 { return uint64(m.abs(m.mul(x, 1))) }

// A field is a modulus, with the constants that follow from it.
type field struct {
	modulus
	one      residue
	twoTo32  residue
	twoTo64  residue
	identity line
}

func newField(prime uint64) field {
	f := field{modulus: modulus{prime: prime, primeInverse: prime}}
	for range 5 { // Newton's method doubles the correct bits, of which there are three at first
		f.primeInverse *= 2 - prime*f.primeInverse
	}
	f.one = residue(bits.Rem64(1, 0, prime))
	f.twoTo64 = residue(bits.Rem64(uint64(f.one), 0, prime))
	f.twoTo32 = f.fromInt(1 << 32)
	f.identity = f.scaling(f.one)
	return f
}

func (f *field) fromInt(n int64) residue { return f.mul(f.reduce(n%int64(f.prime)), f.twoTo64) }

func (f *field) fromBig(n *big.Int) residue {
	if n.IsInt64() {
		return f.fromInt(n.Int64())
	}
	prime := new(big.Int).SetUint64(f.prime)
	return f.fromInt(prime.Rem(n, prime).Int64())
}

// inverse returns 1/x by Fermat's little theorem, or 0 for 0.
func (f *field) inverse(x residue) residue {
	m, result := f.modulus, f.one
	for exponent := m.prime - 2; exponent != 0; exponent >>= 1 {
		if exponent&1 != 0 {
			result = m.mul(result, x)
		}
		x = m.mul(x, x)
	}
	return result
}
