package make24

import (
	"math/big"
	"math/bits"
)

// A residue is a rational number modulo a sievePrime, in Montgomery form. It is one
// word however large the number, and + - * / carry over to it: equal numbers
// have equal residues. The converse is only very likely.
type residue uint64

const (
	// prime is the first after 2^61 × the golden ratio: far from any number that people type.
	sievePrime   = 3730932361629093787
	primeBits    = 61                   // an integer of this height has residue 0 only if it is 0
	primeInverse = 17367916657042488979 // sievePrime × primeInverse = 1 modulo 2^64

	residueOne   residue = (1 << 64) % sievePrime
	residueScale residue = (1 << 128) % sievePrime // multiplying by it converts to Montgomery form
)

// reduce brings a value from the range -prime to prime into 0 to prime.
func reduce(x int64) residue { return residue(x + x>>63&sievePrime) }

func (x residue) add(y residue) residue { return reduce(int64(x + y - sievePrime)) }
func (x residue) sub(y residue) residue { return reduce(int64(x - y)) }

func (x residue) mul(y residue) residue {
	hi, lo := bits.Mul64(uint64(x), uint64(y))
	carry, _ := bits.Mul64(lo*primeInverse, sievePrime)
	return reduce(int64(hi - carry))
}

// signless returns the same residue for x and -x.
func (x residue) signless() residue { return min(x, sievePrime-x) }

// inverse returns 1/x for x other than 0, by Fermat's little theorem.
func (x residue) inverse() residue {
	result := residueOne
	for exponent := uint64(sievePrime - 2); exponent != 0; exponent >>= 1 {
		if exponent&1 != 0 {
			result = result.mul(x)
		}
		x = x.mul(x)
	}
	return result
}

// residues returns the residues of x's numerator and denominator.
func (x Rat) residues() (num, den residue) {
	convert := func(n int64) residue { return reduce(n % sievePrime).mul(residueScale) }
	if x.big == nil {
		return convert(x.num), convert(x.den())
	}
	var rest big.Int
	modulus := big.NewInt(sievePrime)
	return convert(rest.Rem(x.big.Num(), modulus).Int64()), convert(rest.Rem(x.big.Denom(), modulus).Int64())
}

// congruent reports whether x has the residue r or -r.
func (x Rat) congruent(r residue) bool {
	num, den := x.residues()
	return num.signless() == r.mul(den).signless()
}
