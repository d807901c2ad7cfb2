package make24

import "cmp"

// This file writes a step that a search has found as people would. It changes the form of
// a solution, and never has a say in whether one is found.

// arrange returns the legal step x op y, with sums and products running from left
// to right and, unless the order is fixed, the longer or larger operand first.
func (r Rules) arrange(op Op, x, y Expr, value Rat) Expr {
	return r.arrangeIn(new(step), op, x, y, value)
}

// arrangeIn is arrange, in space that the caller provides for the last step.
func (r Rules) arrangeIn(space *step, op Op, x, y Expr, value Rat) Expr {
	switch {
	case op == Neg && x.Op() == Neg:
		return x.left()
	case !op.commutes():
	case y.Op().family() == op && (x.Op().family() == op || r.InOrder):
		// x + (a - b) prints as x + a - b, so make that the order of its steps.
		partial, _ := op.apply(x.value, y.left().value)
		return r.arrangeIn(space, y.Op(), r.arrange(op, x, y.left(), partial), y.right(), value)
	case !r.InOrder && readsBetterSwapped(op, x.Op(), y.Op(), cmp.Or(int(x.size()-y.size()), x.value.Cmp(y.value))):
		x, y = y, x
	}
	return space.set(op, x, y, value)
}

// readsBetterSwapped takes a sum or product; order is negative if its left operand is the shorter or smaller.
func readsBetterSwapped(op, left, right Op, order int) bool {
	return left.family() != op && (right.family() == op || order < 0)
}

// tidy is arrangeIn, which also straightens out a roundabout step if the rules allow:
// x - (a + b) becomes x - a - b, x - (a - b) becomes x + b - a, x / (a / b) becomes x * b / a, and x / 1 becomes x * 1.
// In a fixed order, x - (a - b) becomes x - a + b.
func (r Rules) tidy(space *step, op Op, x, y Expr, value Rat) Expr {
	switch {
	case op != Sub && op != Div:
	case op == Div && y.value.isOne() && r.Ops.Has(Mul):
		op = Mul
	case y.Op() == op && r.InOrder:
		if partial, b := r.judge(op, x.value, y.left().value); b == legal && r.Ops.Has(op.family()) {
			return r.arrangeIn(space, op.family(), r.tidy(new(step), op, x, y.left(), partial), y.right(), value)
		}
	case y.Op() == op:
		if partial, b := r.judge(op.family(), x.value, y.right().value); b == legal {
			return r.tidy(space, op, r.arrange(op.family(), x, y.right(), partial), y.left(), value)
		}
	case op == Sub && y.Op() == Add:
		if partial, b := r.judge(Sub, x.value, y.left().value); b == legal {
			return r.tidy(space, Sub, r.tidy(new(step), Sub, x, y.left(), partial), y.right(), value)
		}
	}
	return r.arrangeIn(space, op, x, y, value)
}
