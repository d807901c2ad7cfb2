package make24

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// An OpSet is a set of operators. The zero value stands for + - * /.
type OpSet struct {
	toggled opBits // the operators in which the set differs from + - * /
}

// opBits has a bit for each Op.
type opBits uint32

const (
	classicBits opBits = 1<<Add | 1<<Sub | 1<<Mul | 1<<Div
	everyBit    opBits = 1<<opCount - 1<<Add
)

func opSetOf(b opBits) OpSet { return OpSet{b ^ classicBits} }
func (s OpSet) bits() opBits { return s.toggled ^ classicBits }

// Ops returns the set of the given operators. It ignores values that are not operators.
// A puzzle with the empty set is invalid.
func Ops(ops ...Op) OpSet {
	var b opBits
	for _, op := range ops {
		b |= 1 << op
	}
	return opSetOf(b & everyBit)
}

// everyOp is the set of all operators.
func everyOp() OpSet { return opSetOf(everyBit) }

// ParseOps reads a set of operators written as their signs, such as "+-*/^√~!", where ~ is negation.
// It also takes x × ÷ − ** and the word sqrt, and skips spaces and commas.
func ParseOps(s string) (OpSet, error) {
	var ops []Op
	plain := strings.NewReplacer("**", "^", "sqrt", "√", "x", "*", "×", "*", "÷", "/", "−", "-", " ", "", ",", "")
	for _, sign := range plain.Replace(s) {
		op := slices.IndexFunc(operators[:], func(o operator) bool { return o.sign == string(sign) })
		if op < 0 {
			return OpSet{}, fmt.Errorf("%w: %q is not one of the operators %v", ErrInvalid, sign, everyOp())
		}
		ops = append(ops, Op(op))
	}
	if len(ops) == 0 {
		return OpSet{}, fmt.Errorf("%w: no operator given; choose from %v", ErrInvalid, everyOp())
	}
	return Ops(ops...), nil
}

// Has reports whether op is in the set.
func (s OpSet) Has(op Op) bool { return s.bits()>>op&1 != 0 }

// Equal is ==, for packages that compare values by that method.
func (s OpSet) Equal(t OpSet) bool { return s == t }

// each yields the operators of the set, in the order of their constants.
func (s OpSet) each() iter.Seq[Op] {
	return func(yield func(Op) bool) {
		for rest := s.bits(); rest != 0 && yield(Op(bits.TrailingZeros32(uint32(rest)))); {
			rest &= rest - 1
		}
	}
}

// String returns the signs of the operators, such as "+-*/".
func (s OpSet) String() (signs string) {
	for op := range s.each() {
		signs += op.String()
	}
	return signs
}

// MarshalText returns the same text as [OpSet.String].
func (s OpSet) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what [ParseOps] does.
func (s *OpSet) UnmarshalText(text []byte) error {
	parsed, err := ParseOps(string(text))
	if err == nil {
		*s = parsed
	}
	return err
}

func (s OpSet) isEmpty() bool   { return s.bits() == 0 }
func (s OpSet) isClassic() bool { return s == OpSet{} }

// arithmetic returns those of + - * / that the set has.
func (s OpSet) arithmetic() OpSet { return opSetOf(s.bits() & classicBits) }

// isArithmetic reports whether the set has nothing but some of + - * /.
func (s OpSet) isArithmetic() bool { return s == s.arithmetic() }

// unary returns those operators of the set that take one operand.
func (s OpSet) unary() OpSet {
	var b opBits
	for op := range s.each() {
		if op.isUnary() {
			b |= 1 << op
		}
	}
	return opSetOf(b)
}
