package make24

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"golang.org/x/exp/constraints"
)

// A Rat is an exact, immutable rational number. The zero value is 0.
//
// Arithmetic does not allocate while numerators and denominators fit an int64,
// and moves to math/big when they do not, so it never overflows.
// The compiler refuses == on a Rat: use [Rat.Equal].
type Rat struct {
	_ [0]func()

	// Each value has one representation, in lowest terms. It is held in words
	// if both parts are within ±MaxInt64, so that negation is always safe.
	num      int64
	denLess1 int64    // one less than the denominator, so that the zero value is 0/1
	big      *big.Rat // nil unless the value is beyond words; never modified
}

// Int returns n as a Rat.
func Int[T constraints.Integer](n T) Rat {
	switch word := int64(n); {
	case n > 0 && word < 0:
		return Rat{big: new(big.Rat).SetUint64(uint64(n))}
	case word == math.MinInt64:
		return Rat{big: new(big.Rat).SetInt64(word)}
	default:
		return Rat{num: word}
	}
}

// Ints returns ns as Rats.
func Ints[T constraints.Integer](ns ...T) []Rat {
	rats := make([]Rat, len(ns))
	for i, n := range ns {
		rats[i] = Int(n)
	}
	return rats
}

// FromBig returns the value of x, which it does not retain. A nil x is 0.
func FromBig(x *big.Rat) Rat {
	if x == nil {
		return Rat{}
	}
	return adopt(new(big.Rat).SetFrac(x.Num(), x.Denom())) // unlike Set, this reduces
}

// adopt returns the value of x, in words if it fits. It takes x over.
func adopt(x *big.Rat) Rat {
	if x.Num().BitLen() < 64 && x.Denom().BitLen() < 64 {
		return lowestTerms(x.Num().Int64(), x.Denom().Int64())
	}
	return Rat{big: x}
}

// lowestTerms returns num/den, which must be coprime, with den positive.
func lowestTerms(num, den int64) Rat { return Rat{num: num, denLess1: den - 1} }

func (x Rat) den() int64 { return x.denLess1 + 1 }

// denominator is den for a value of any size.
func (x Rat) denominator() Rat {
	if x.big != nil {
		return adopt(new(big.Rat).SetInt(x.big.Denom()))
	}
	return Rat{num: x.den()}
}

// Big returns x as a new [big.Rat].
func (x Rat) Big() *big.Rat { return new(big.Rat).Set(x.view()) }

// view returns x as a big.Rat that must not be modified.
func (x Rat) view() *big.Rat {
	if x.big != nil {
		return x.big
	}
	return big.NewRat(x.num, x.den())
}

// Int64 returns x, and whether it is an integer that fits an int64. If not, it returns 0.
func (x Rat) Int64() (int64, bool) {
	switch {
	case !x.IsInt():
		return 0, false
	case x.big == nil:
		return x.num, true
	case x.big.Num().IsInt64():
		return x.big.Num().Int64(), true
	}
	return 0, false
}

// Float64 returns the float64 nearest to x.
func (x Rat) Float64() float64 {
	if x.big == nil && abs(x.num) <= exactInFloat && x.den() <= exactInFloat {
		return float64(x.num) / float64(x.den())
	}
	f, _ := x.view().Float64()
	return f
}

// exactInFloat is the largest integer up to which a float64 holds them all.
const exactInFloat = 1 << 53

// IsInt reports whether x is an integer.
func (x Rat) IsInt() bool {
	return x.denLess1 == 0 && (x.big == nil || x.big.IsInt())
}

// Sign returns -1, 0 or +1 as x is negative, zero or positive.
func (x Rat) Sign() int {
	if x.big != nil {
		return x.big.Sign()
	}
	return int(x.num>>63) | int(uint64(-x.num)>>63)
}

func (x Rat) isWordInt() bool { return x.denLess1 == 0 && x.big == nil }
func (x Rat) isZero() bool    { return x.num == 0 && x.big == nil }
func (x Rat) isOne() bool     { return x.num == 1 && x.denLess1 == 0 }

// Equal reports whether x and y are the same number.
func (x Rat) Equal(y Rat) bool {
	return x.num == y.num && x.denLess1 == y.denLess1 && equalBig(x.big, y.big)
}

func equalBig(x, y *big.Rat) bool {
	return x == y || x != nil && y != nil && x.Num().Cmp(y.Num()) == 0 && x.Denom().Cmp(y.Denom()) == 0
}

// Cmp returns -1, 0 or +1 as x is less than, equal to or greater than y.
func (x Rat) Cmp(y Rat) int {
	switch {
	case x.big != nil || y.big != nil:
		return x.view().Cmp(y.view())
	case x.denLess1 == y.denLess1 || x.Sign() != y.Sign():
		return cmp.Compare(x.num, y.num)
	}
	xHi, xLo := bits.Mul64(uint64(abs(x.num)), uint64(y.den()))
	yHi, yLo := bits.Mul64(uint64(abs(y.num)), uint64(x.den()))
	return x.Sign() * cmp.Or(cmp.Compare(xHi, yHi), cmp.Compare(xLo, yLo))
}

// Neg returns -x.
func (x Rat) Neg() Rat {
	if x.big != nil {
		return Rat{big: new(big.Rat).Neg(x.big)}
	}
	x.num = -x.num
	return x
}

// Abs returns |x|.
func (x Rat) Abs() Rat {
	if x.Sign() < 0 {
		return x.Neg()
	}
	return x
}

// Add returns x + y.
func (x Rat) Add(y Rat) Rat {
	if x.isWordInt() && y.isWordInt() {
		if sum, ok := addWords(x.num, y.num); ok {
			return Rat{num: sum}
		}
	} else if x.big == nil && y.big == nil {
		// Only a factor that the denominators share can cancel.
		xDen, yDen, shared := cancel(x.den(), y.den())
		left, ok1 := mulWords(x.num, yDen)
		right, ok2 := mulWords(y.num, xDen)
		sum, ok3 := addWords(left, right)
		num, shared, _ := cancel(sum, shared)
		den, ok4 := mulWords(xDen*shared, yDen)
		if ok1 && ok2 && ok3 && ok4 {
			return lowestTerms(num, den)
		}
	}
	return addBig(x, y)
}

// Sub returns x - y.
func (x Rat) Sub(y Rat) Rat { return x.Add(y.Neg()) }

// Mul returns x × y.
func (x Rat) Mul(y Rat) Rat {
	if x.isWordInt() && y.isWordInt() {
		if product, ok := mulWords(x.num, y.num); ok {
			return Rat{num: product}
		}
	} else if x.big == nil && y.big == nil {
		xNum, yDen, _ := cancel(x.num, y.den())
		yNum, xDen, _ := cancel(y.num, x.den())
		num, ok1 := mulWords(xNum, yNum)
		den, ok2 := mulWords(xDen, yDen)
		if ok1 && ok2 {
			return lowestTerms(num, den)
		}
	}
	return mulBig(x, y)
}

// Div returns x ÷ y, or [ErrDivisionByZero].
func (x Rat) Div(y Rat) (Rat, error) {
	if y.isZero() {
		return Rat{}, ErrDivisionByZero
	}
	return x.Mul(y.reciprocal()), nil
}

// reciprocal returns 1/x for x other than 0.
func (x Rat) reciprocal() Rat {
	if x.big != nil {
		return Rat{big: new(big.Rat).Inv(x.big)}
	}
	return lowestTerms(int64(x.Sign())*x.den(), abs(x.num))
}

// height returns a count of bits that holds |numerator| + denominator. The
// heights of some numbers add up to a bound on every numerator and denominator
// that + - * / can make of them, reduced or not.
func (x Rat) height() int {
	if x.big != nil {
		return max(x.big.Num().BitLen(), x.big.Denom().BitLen()) + 1
	}
	return bits.Len64(uint64(abs(x.num)) + uint64(x.den()))
}

// cancel divides a and a positive b by their greatest common divisor.
func cancel(a, b int64) (aLeft, bLeft, divisor int64) {
	if b == 1 {
		return a, 1, 1
	}
	g := b
	for rest := uint64(abs(a)) % uint64(b); rest != 0; {
		if rest == 1 {
			return a, b, 1
		}
		g, rest = int64(rest), uint64(g)%rest
	}
	return a / g, b / g, g
}

// mulWords returns a × b, and whether it is within ±MaxInt64.
func mulWords(a, b int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(abs(a)), uint64(abs(b)))
	return a * b, hi|lo>>63 == 0
}

// addWords returns a + b, and whether it is within ±MaxInt64.
func addWords(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (a^sum)&(b^sum) >= 0 && sum != math.MinInt64
}

func abs(n int64) int64 { return max(n, -n) }

func oneIf(is bool) int32 {
	if is {
		return 1
	}
	return 0
}
