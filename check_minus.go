package make24

import "example.com/make24/internal/syntax"

// A term is an expression, perhaps with a leading minus before it. Where the rules have no
// negation, such a minus is passed up the tree until a sum absorbs it or another cancels it.
type term struct {
	Expr
	minus *syntax.Node // nil if there is none
}

func (t term) signedValue() Rat {
	if t.minus != nil {
		return t.value.Neg()
	}
	return t.value
}

// negate puts a minus before t, or takes one off.
func (r *reader) negate(t term, minus *syntax.Node) term {
	switch {
	case r.rules.Ops.Has(Neg) && (!r.rules.NoNegatives || t.value.isZero()): // it is a legal step
		return term{Expr: r.apply(Neg, minus.Sign, t.Expr, Expr{})}
	case t.minus != nil:
		return term{Expr: t.Expr}
	}
	return term{t.Expr, minus}
}

// combine returns x op y, for the operator at the given offset.
func (r *reader) combine(op Op, offset int32, x, y term) term {
	if x.minus == nil && y.minus == nil {
		return term{Expr: r.apply(op, offset, x.Expr, y.Expr)}
	}
	if !r.rules.Ops.Has(op) { // the step below may have another operator
		r.reportBreach(op, offset, x.signedValue(), y.signedValue(), Rat{}, forbiddenOp)
	}
	switch op.family() {
	case Add:
		return r.sum(offset, x, y.Expr, (y.minus != nil) != (op == Sub))
	case Mul:
		product := term{r.apply(op, offset, x.Expr, y.Expr), x.minus}
		if y.minus != nil {
			return r.negate(product, y.minus)
		}
		return product
	}
	return term{Expr: r.apply(op, offset, r.unsign(x), r.unsign(y))}
}

// sum returns x + y, or x - y if it subtracts.
func (r *reader) sum(offset int32, x term, y Expr, subtracts bool) term {
	isNegated := x.minus != nil
	switch {
	case isNegated == subtracts: // x + y, or -(x + y)
		return term{r.apply(Add, offset, x.Expr, y), x.minus}
	case isNegated && !r.rules.InOrder: // -x + y
		return term{Expr: r.apply(Sub, offset, y, x.Expr)}
	}
	return term{r.apply(Sub, offset, x.Expr, y), x.minus} // x - y, or -(x - y)
}

// unsign returns t without a leading minus, and reports one that will not go.
func (r *reader) unsign(t term) Expr {
	if t.minus == nil {
		return t.Expr
	}
	if !r.rules.InOrder {
		if turned, ok := r.turn(t.Expr, t.minus.Sign); ok {
			return turned
		}
	}
	if r.rules.Ops.Has(Neg) {
		return r.apply(Neg, t.minus.Sign, t.Expr, Expr{})
	}
	r.work.spend(faultCost)
	r.report(&Fault{Code: FaultNegation}, t.minus.Sign)
	return number(t.signedValue())
}

// turn returns the negative of e, if e has a difference that negates it when turned round.
func (r *reader) turn(e Expr, offset int32) (Expr, bool) {
	op := e.Op()
	if !r.work.spend(visitCost) || !op.family().commutes() {
		return Expr{}, false
	}
	x, y := e.left(), e.right()
	if op == Sub {
		return r.apply(Sub, offset, y, x), true
	}
	if turned, ok := r.turn(y, offset); ok {
		if op == Add {
			return r.apply(Sub, offset, turned, x), true
		}
		return r.apply(op, offset, x, turned), true
	}
	turned, ok := r.turn(x, offset)
	if !ok {
		return Expr{}, false
	}
	if op == Add {
		op = Sub
	}
	return r.apply(op, offset, turned, y), true
}
