package make24

import (
	"fmt"
	"slices"
	"strings"
)

// An OpSet is a set of operators. The zero value stands for + - * /.
type OpSet struct {
	toggled uint8 // a bit for each operator in which the set differs from + - * /
}

const classicBits = 1<<Add | 1<<Sub | 1<<Mul | 1<<Div

// Ops returns the set of the given operators. It ignores values that are not operators.
// A puzzle with the empty set is invalid.
func Ops(ops ...Op) OpSet {
	var bits uint8
	for _, op := range ops {
		if Add <= op && op <= Sqrt {
			bits |= 1 << op
		}
	}
	return OpSet{bits ^ classicBits}
}

// ParseOps reads a set of operators written as their signs, such as "+-*/^√".
// It also takes x × ÷ − and the word sqrt, and skips spaces and commas.
func ParseOps(s string) (OpSet, error) {
	var ops []Op
	plain := strings.NewReplacer("sqrt", "√", "x", "*", "×", "*", "÷", "/", "−", "-", " ", "", ",", "")
	for _, sign := range plain.Replace(s) {
		op := slices.Index(opSigns[:], string(sign))
		if op < 0 {
			return OpSet{}, fmt.Errorf("%w: %q is not one of the operators + - * / ^ √", ErrInvalid, sign)
		}
		ops = append(ops, Op(op))
	}
	if len(ops) == 0 {
		return OpSet{}, fmt.Errorf("%w: no operator given; choose from + - * / ^ √", ErrInvalid)
	}
	return Ops(ops...), nil
}

// Has reports whether op is in the set.
func (s OpSet) Has(op Op) bool { return (s.toggled^classicBits)>>op&1 != 0 }

// Equal is ==, for packages that compare values by that method.
func (s OpSet) Equal(t OpSet) bool { return s == t }

// String returns the signs of the operators, such as "+-*/".
func (s OpSet) String() (signs string) {
	for op := Add; op <= Sqrt; op++ {
		if s.Has(op) {
			signs += op.String()
		}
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

func (s OpSet) isEmpty() bool   { return s.toggled == classicBits }
func (s OpSet) isClassic() bool { return s == OpSet{} }

// hasPowers reports whether the set has ^ or √, which no other operator can undo.
func (s OpSet) hasPowers() bool { return s.Has(Pow) || s.Has(Sqrt) }

func (s OpSet) withoutPowers() OpSet { return OpSet{s.toggled & classicBits} }
