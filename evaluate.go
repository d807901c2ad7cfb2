package make24

import "fmt"

// A signed is an expression, with the leading minus that it may still carry.
// Negation is not an operator, so each minus is passed up the tree until a sum
// absorbs it or another cancels it.
type signed struct {
	Expr
	negated bool
	minus   int32 // the offset of the sign
}

func (x signed) negate(offset int32) signed { return signed{x.Expr, !x.negated, offset} }

func (x signed) worth() Rat {
	if x.negated {
		return x.value.Neg()
	}
	return x.value
}

// apply returns x op y, for the operator at the given offset.
func (r *reader) apply(op Op, offset int32, x, y signed) signed {
	if !x.negated && !y.negated {
		return signed{Expr: r.step(op, offset, x.Expr, y.Expr)}
	}
	if !r.aside && !r.rules.Ops.Has(op) { // the step below may have another operator
		r.breach(forbiddenOp, op, offset, x.worth(), y.worth(), Rat{})
	}
	result := signed{minus: x.minus}
	if !x.negated {
		result.minus = y.minus
	}
	switch op.family() {
	case Mul:
		result.negated = x.negated != y.negated
	case Add:
		subtractsY := y.negated != (op == Sub)
		if op = Sub; x.negated == subtractsY {
			op, result.negated = Add, x.negated
		} else if x.negated {
			x, y = y, x
		}
	default:
		x.Expr, y.Expr = r.unsign(x), r.unsign(y)
	}
	result.Expr = r.step(op, offset, x.Expr, y.Expr)
	return result
}

// step returns x op y, and reports it if it is illegal.
func (r *reader) step(op Op, offset int32, x, y Expr) Expr {
	rules := r.rules
	if r.aside {
		rules = anyStep
	}
	value, b := rules.judge(op, x.value, y.value)
	if b != legal {
		r.breach(b, op, offset, x.value, y.value, value)
		var defined bool
		if value, defined = op.apply(x.value, y.value); !defined {
			value, r.undefined = Rat{}, true
		}
	}
	return node(op, x, y, value)
}

func (r *reader) breach(b breach, op Op, offset int32, x, y, value Rat) {
	if r.outranks(ReasonRule) {
		return
	}
	reason, message := ReasonRule, stepText(op, x, y)
	switch {
	case b == forbiddenOp:
		message = fmt.Sprintf("%s uses %v, and the rules allow only %v", message, op, r.rules.Ops)
	case b == fractionalValue:
		message = fmt.Sprintf("%s is %v, and the rules allow no fractions", message, value)
	case b == negativeValue:
		message = fmt.Sprintf("%s is %v, and the rules allow no negatives", message, value)
	case op == Div:
		reason, message = ReasonDivisionByZero, message+" divides by zero"
	case op == Pow:
		message += " has no exact value under 2^63"
	default:
		message += " has no exact value"
	}
	r.report(reason, int(offset), message)
}

// unsign returns x without a leading minus, and reports one that will not go.
func (r *reader) unsign(x signed) Expr {
	switch {
	case !x.negated:
		return x.Expr
	case r.aside:
	case canTurn(x.Expr):
		return r.turn(x.Expr, x.minus)
	default:
		r.report(ReasonRule, int(x.minus), "a minus sign must stand between two numbers: negation is not an operator")
	}
	return number(x.worth())
}

// canTurn reports whether e has a difference that, turned round, negates it.
func canTurn(e Expr) bool {
	return e.op == Sub || e.op.family().commutes() && (canTurn(e.left()) || canTurn(e.right()))
}

// turn returns the negative of an expression that can be turned.
func (r *reader) turn(e Expr, offset int32) Expr {
	x, y := e.left(), e.right()
	switch {
	case e.op == Sub:
		return r.step(Sub, offset, y, x)
	case e.op == Add && canTurn(y):
		return r.step(Sub, offset, r.turn(y, offset), x)
	case e.op == Add:
		return r.step(Sub, offset, r.turn(x, offset), y)
	case canTurn(y):
		return r.step(e.op, offset, x, r.turn(y, offset))
	}
	return r.step(e.op, offset, r.turn(x, offset), y)
}
