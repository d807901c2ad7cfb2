package make24

import (
	"fmt"
)

// An Op is what a node of an [Expr] does.
type Op uint8

// The operators. Negation is not one of them.
const (
	Number Op = iota // no operator: a number of the puzzle
	Add
	Sub
	Mul
	Div
	Pow  // exact power
	Sqrt // exact square root, the only operator with one operand
)

var opSigns = [...]string{"number", "+", "-", "*", "/", "^", "√"}

// String returns the operator's sign: one of + - * / ^ √.
func (op Op) String() string {
	if int(op) >= len(opSigns) {
		return fmt.Sprintf("Op(%d)", uint8(op))
	}
	return opSigns[op]
}

// apply returns x op y, if that has an exact value. Sqrt ignores y.
func (op Op) apply(x, y Rat) (Rat, bool) {
	switch op {
	case Add:
		return x.Add(y), true
	case Sub:
		return x.Add(y.Neg()), true
	case Mul:
		return x.Mul(y), true
	case Div:
		quotient, err := x.Div(y)
		return quotient, err == nil
	case Pow:
		return x.pow(y)
	default:
		return x.root(2)
	}
}

func (op Op) commutes() bool { return op == Add || op == Mul }

// family returns Add for + and -, Mul for * and /, and any other operator itself.
func (op Op) family() Op {
	if op == Sub || op == Div {
		return op - 1
	}
	return op
}
