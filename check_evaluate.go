package make24

import "fmt"

// negation stands for a leading minus while an answer is read. It is no operator, so each
// is passed up the tree until a sum absorbs it or another cancels it. None is left in an Expr.
const negation = Neg

// negate puts a minus before x, or takes one off. In place of its count of joins, a negation has its offset.
func negate(x Expr, offset int32) Expr {
	if bare, negated := bare(x); negated {
		return bare
	}
	return Expr{x.value.Neg(), &step{op: negation, size: offset + 1, operands: [2]Expr{x}}}
}

// minusOffset returns the place of the minus of a negation.
func minusOffset(x Expr) int32 { return x.joins() }

// bare returns x without its leading minus, and whether it had one.
func bare(x Expr) (Expr, bool) {
	if x.Op() == negation {
		return x.left(), true
	}
	return x, false
}

// apply returns x op y, for the operator at the given offset.
func (r *reader) apply(op Op, offset int32, x, y Expr) Expr {
	if x.Op() != negation && y.Op() != negation {
		return r.step(op, offset, x, y)
	}
	if !r.aside && !r.rules.Ops.Has(op) { // the step below may have another operator
		r.breach(forbiddenOp, op, offset, x.value, y.value, Rat{})
	}
	a, aNegated := bare(x)
	b, bNegated := bare(y)
	minus := minusOffset(y)
	if aNegated {
		minus = minusOffset(x)
	}
	switch subtractsB := bNegated != (op == Sub); {
	case op.family() == Mul && aNegated == bNegated:
		return r.step(op, offset, a, b)
	case op.family() == Mul:
		return negate(r.step(op, offset, a, b), minus)
	case op.family() != Add:
		return r.step(op, offset, r.unsign(x), r.unsign(y))
	case aNegated && subtractsB:
		return negate(r.step(Add, offset, a, b), minus)
	case aNegated:
		return r.step(Sub, offset, b, a)
	case subtractsB:
		return r.step(Sub, offset, a, b)
	}
	return r.step(Add, offset, a, b)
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
	if len(r.steps) == 0 {
		r.steps = make([]step, 3) // those of four cards, in one allocation
	}
	e := r.steps[0].set(op, x, y, value)
	r.steps = r.steps[1:]
	return e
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
func (r *reader) unsign(x Expr) Expr {
	e, negated := bare(x)
	switch {
	case !negated:
		return x
	case r.aside:
	case canTurn(e):
		return r.turn(e, minusOffset(x))
	default:
		r.report(ReasonRule, int(minusOffset(x)), "a minus sign must stand between two numbers: negation is not an operator")
	}
	return number(x.value)
}

// canTurn reports whether e has a difference that, turned round, negates it.
func canTurn(e Expr) bool {
	return e.Op() == Sub || e.Op().family().commutes() && (canTurn(e.left()) || canTurn(e.right()))
}

// turn returns the negative of an expression that can be turned.
func (r *reader) turn(e Expr, offset int32) Expr {
	x, y := e.left(), e.right()
	switch {
	case e.Op() == Sub:
		return r.step(Sub, offset, y, x)
	case e.Op() == Add && canTurn(y):
		return r.step(Sub, offset, r.turn(y, offset), x)
	case e.Op() == Add:
		return r.step(Sub, offset, r.turn(x, offset), y)
	case canTurn(y):
		return r.step(e.Op(), offset, x, r.turn(y, offset))
	}
	return r.step(e.Op(), offset, r.turn(x, offset), y)
}
