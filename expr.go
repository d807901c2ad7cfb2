package make24

import (
	"cmp"
	"iter"
)

// An Expr is an immutable arithmetic expression, with an exact value at every node.
// The zero value is the number 0.
type Expr struct {
	value    Rat
	op       Op
	joins    int32    // steps with two operands: one less than the count of numbers
	operands *[2]Expr // nil for a Number; Sqrt uses only the first
}

func number(x Rat) Expr { return Expr{value: x} }

// node returns x op y, whose value the caller has worked out. For Sqrt, y is the zero Expr.
func node(op Op, x, y Expr, value Rat) Expr {
	joins := x.joins + y.joins
	if op != Sqrt {
		joins++
	}
	return Expr{value, op, joins, &[2]Expr{x, y}}
}

// arrange is node for a solver, which is free to write sums and products as people do:
// from left to right, with the longer or larger operand first.
func arrange(op Op, x, y Expr, value Rat) Expr {
	switch {
	case !op.commutes():
	case x.op.family() == op && y.op.family() == op:
		// x + (a - b) prints as x + a - b, so make that the order of its steps.
		partial, _ := op.apply(x.value, y.left().value)
		return arrange(y.op, arrange(op, x, y.left(), partial), y.right(), value)
	case readsBetterSwapped(op, x.op, y.op, cmp.Or(int(x.joins-y.joins), x.value.Cmp(y.value))):
		x, y = y, x
	}
	return node(op, x, y, value)
}

// readsBetterSwapped takes a sum or product; order is negative if its left operand is the shorter or smaller.
func readsBetterSwapped(op, left, right Op, order int) bool {
	return left.family() != op && (right.family() == op || order < 0)
}

func (e Expr) left() Expr  { return e.operands[0] }
func (e Expr) right() Expr { return e.operands[1] }

// children is Operands without the copy.
func (e Expr) children() []Expr {
	switch e.op {
	case Number:
		return nil
	case Sqrt:
		return e.operands[:1]
	}
	return e.operands[:]
}

// Value returns the exact value of e.
func (e Expr) Value() Rat { return e.value }

// Op returns the operator that e applies last, or [Number].
func (e Expr) Op() Op { return e.op }

// Operands returns the operands of e, from left to right: none for a [Number],
// one for [Sqrt], and otherwise two.
func (e Expr) Operands() []Expr { return append([]Expr(nil), e.children()...) }

// Walk yields every node of e, from left to right, each after its operands. The last is e itself.
func (e Expr) Walk() iter.Seq[Expr] {
	return func(yield func(Expr) bool) { e.walk(yield) }
}

func (e Expr) walk(yield func(Expr) bool) bool {
	for _, child := range e.children() {
		if !child.walk(yield) {
			return false
		}
	}
	return yield(e)
}

// Numbers returns the numbers that e uses, from left to right.
func (e Expr) Numbers() []Rat { return e.appendNumbers(make([]Rat, 0, e.joins+1)) }

func (e Expr) appendNumbers(numbers []Rat) []Rat {
	if e.op == Number {
		return append(numbers, e.value)
	}
	for _, child := range e.children() {
		numbers = child.appendNumbers(numbers)
	}
	return numbers
}

// Equal reports whether e and f are the same tree. To disregard order and
// grouping, use [Expr.SameSolution].
func (e Expr) Equal(f Expr) bool {
	return e.op == f.op && e.value.Equal(f.value) &&
		(e.op == Number || e.left().Equal(f.left()) && e.right().Equal(f.right()))
}
