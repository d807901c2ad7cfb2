package make24

import "math/big"

// Arithmetic beyond words. big.Rat reduces each result by one gcd of its two parts, which is quadratic
// in their length. Henrici's algorithms cancel between the operands first, so that a step with one
// short operand stays linear, however long the other.

var bigOne = big.NewInt(1)

func addBig(x, y Rat) Rat {
	xNum, xDen := x.parts()
	yNum, yDen := y.parts()
	xDen, yDen, shared := cancelBig(xDen, yDen)
	sum := new(big.Int).Mul(xNum, yDen)
	sum.Add(sum, new(big.Int).Mul(yNum, xDen))
	num, shared, _ := cancelBig(sum, shared)
	den := new(big.Int).Mul(xDen, yDen)
	return fromParts(num, den.Mul(den, shared))
}

func mulBig(x, y Rat) Rat {
	xNum, xDen := x.parts()
	yNum, yDen := y.parts()
	xNum, yDen, _ = cancelBig(xNum, yDen)
	yNum, xDen, _ = cancelBig(yNum, xDen)
	return fromParts(new(big.Int).Mul(xNum, yNum), new(big.Int).Mul(xDen, yDen))
}

// parts returns the numerator and the denominator, which must not be modified.
func (x Rat) parts() (num, den *big.Int) {
	switch {
	case x.big != nil:
		return x.big.Num(), x.big.Denom()
	case x.denLess1 == 0:
		return big.NewInt(x.num), bigOne
	}
	return big.NewInt(x.num), big.NewInt(x.den())
}

// fromParts returns num/den, which must be coprime, with den positive.
func fromParts(num, den *big.Int) Rat {
	if num.BitLen() < 64 && den.BitLen() < 64 {
		return lowestTerms(num.Int64(), den.Int64())
	}
	x := new(big.Rat).SetInt(num)
	x.Denom().Set(den) // a reference, and the one way to set it without another gcd
	return Rat{big: x}
}

// cancelBig is cancel beyond words. It modifies nothing, and may return its arguments.
func cancelBig(a, b *big.Int) (aLeft, bLeft, divisor *big.Int) {
	if b.Cmp(bigOne) == 0 {
		return a, b, bigOne
	}
	divisor = new(big.Int).GCD(nil, nil, a, b)
	if divisor.Cmp(bigOne) == 0 {
		return a, b, divisor
	}
	return new(big.Int).Quo(a, divisor), new(big.Int).Quo(b, divisor), divisor
}
