package make24

import (
	"math/big"
	"slices"
)

// A numeral is a number that is written with given ones: 44 from 4 and 4, or .4 from 4.
type numeral struct {
	numbers []Rat // from left to right
	point   int   // the index of the number before which the decimal point stands, or noPoint
}

const noPoint = -1

// newNumeral returns the numeral as a Number, if it is well formed: of whole numbers of 0 or more,
// with no leading zero. It keeps the slice. One number without a point is just that number.
func newNumeral(numbers []Rat, point int) (Expr, bool) {
	if len(numbers) == 1 && point == noPoint {
		return number(numbers[0]), true
	}
	hasLeadingZero := numbers[0].isZero() && (point == noPoint || point > 1)
	if hasLeadingZero || slices.ContainsFunc(numbers, func(x Rat) bool { return !x.IsInt() || x.Sign() < 0 }) {
		return Expr{}, false
	}
	value, scale := Int(0), Int(1)
	for i, x := range numbers {
		shift := nextPowerOfTen(x)
		value = value.Mul(shift).Add(x)
		if point != noPoint && i >= point {
			scale = scale.Mul(shift)
		}
	}
	n := &numeral{numbers, point}
	return Expr{value.Mul(scale.reciprocal()), &step{op: Number, size: int32(len(numbers)), numeral: n}}, true
}

// nextPowerOfTen returns 10 to the count of digits in a whole number x.
func nextPowerOfTen(x Rat) Rat {
	if x.big == nil && x.num < 1e18 {
		power := int64(10)
		for power <= x.num {
			power *= 10
		}
		return Int(power)
	}
	digits := big.NewInt(int64(len(x.String())))
	return adopt(new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), digits, nil)))
}

// workedOut returns a Number that stands for the result of a step, and so can be no part of a numeral.
func workedOut(x Rat) Expr { return Expr{x, &step{op: Number, size: 1}} }

// isWorkedOut reports a Number from workedOut.
func (e Expr) isWorkedOut() bool {
	return e.last != nil && e.last.op == Number && e.last.numeral == nil
}

// numeral returns how e is written, or nil if e is a step or a number as it was given.
func (e Expr) numeral() *numeral {
	if e.last == nil {
		return nil
	}
	return e.last.numeral
}

func (n *numeral) equal(m *numeral) bool {
	if n == nil || m == nil {
		return n == m
	}
	return n.point == m.point && slices.EqualFunc(n.numbers, m.numbers, Rat.Equal)
}

// appendTo appends the numbers and the point, with a separator between each two.
func (n *numeral) appendTo(b []byte, separator string) []byte {
	for i, x := range n.numbers {
		if i > 0 {
			b = append(b, separator...)
		}
		if i == n.point {
			b = append(append(b, '.'), separator...)
		}
		b = x.appendTo(b)
	}
	return b
}
