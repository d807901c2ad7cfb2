package make24

import (
	"cmp"
	"iter"
)

// An Expr is an immutable arithmetic expression, with an exact value at every node.
// The zero value is the number 0.
type Expr struct {
	value Rat
	last  *step // nil for a Number. At four words, an Expr stays in registers.
}

type step struct {
	op       Op
	joins    int32
	operands [2]Expr // Sqrt uses only the first
}

func number(x Rat) Expr { return Expr{value: x} }

// node returns x op y, whose value the caller has worked out. For Sqrt, y is the zero Expr.
func node(op Op, x, y Expr, value Rat) Expr { return new(step).set(op, x, y, value) }

// set is node, in space that the caller provides.
func (s *step) set(op Op, x, y Expr, value Rat) Expr {
	s.op, s.joins, s.operands[0], s.operands[1] = op, x.joins()+y.joins()+oneIf(op != Sqrt), x, y
	return Expr{value, s}
}

// joins returns the count of steps with two operands, which is one less than that of numbers.
func (e Expr) joins() int32 {
	if e.last == nil {
		return 0
	}
	return e.last.joins
}

// arrange is node for a solver, which is free to write sums and products as people do:
// from left to right, with the longer or larger operand first.
func arrange(op Op, x, y Expr, value Rat) Expr {
	switch {
	case !op.commutes():
	case x.Op().family() == op && y.Op().family() == op:
		// x + (a - b) prints as x + a - b, so make that the order of its steps.
		partial, _ := op.apply(x.value, y.left().value)
		return arrange(y.Op(), arrange(op, x, y.left(), partial), y.right(), value)
	case readsBetterSwapped(op, x.Op(), y.Op(), cmp.Or(int(x.joins()-y.joins()), x.value.Cmp(y.value))):
		x, y = y, x
	}
	return node(op, x, y, value)
}

// readsBetterSwapped takes a sum or product; order is negative if its left operand is the shorter or smaller.
func readsBetterSwapped(op, left, right Op, order int) bool {
	return left.family() != op && (right.family() == op || order < 0)
}

func (e Expr) left() Expr  { return e.last.operands[0] }
func (e Expr) right() Expr { return e.last.operands[1] }

// children is Operands without the copy.
func (e Expr) children() []Expr {
	switch e.Op() {
	case Number:
		return nil
	case Sqrt:
		return e.last.operands[:1]
	}
	return e.last.operands[:]
}

// Value returns the exact value of e.
func (e Expr) Value() Rat { return e.value }

// Op returns the operator that e applies last, or [Number].
func (e Expr) Op() Op {
	if e.last == nil {
		return Number
	}
	return e.last.op
}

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
func (e Expr) Numbers() []Rat { return e.appendNumbers(make([]Rat, 0, e.joins()+1)) }

func (e Expr) appendNumbers(numbers []Rat) []Rat {
	if e.Op() == Number {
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
	return e.Op() == f.Op() && e.value.Equal(f.value) &&
		(e.Op() == Number || e.left().Equal(f.left()) && e.right().Equal(f.right()))
}
