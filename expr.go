package make24

import "iter"

// An Expr is an immutable arithmetic expression, with an exact value at every node.
// The zero value is the number 0.
type Expr struct {
	value Rat
	last  *step // nil for a number as it was given. At four words, an Expr stays in registers.
}

type step struct {
	op       Op
	size     int32 // the count of given numbers below
	operands [2]Expr
	numeral  *numeral // only for a Number
}

func number(x Rat) Expr { return Expr{value: x} }

// node returns x op y, whose value the caller has worked out. For one operand, y is the zero Expr.
func node(op Op, x, y Expr, value Rat) Expr { return new(step).set(op, x, y, value) }

// set is node, in space that the caller provides.
func (s *step) set(op Op, x, y Expr, value Rat) Expr {
	s.op = op
	s.operands[0], s.operands[1] = x, y
	s.size = x.size()
	if !op.isUnary() {
		s.size += y.size()
	}
	return Expr{value, s}
}

// size returns the count of given numbers that e uses.
func (e Expr) size() int32 {
	if e.last == nil {
		return 1
	}
	return e.last.size
}

func (e Expr) left() Expr  { return e.last.operands[0] }
func (e Expr) right() Expr { return e.last.operands[1] }

// children is Operands without the copy.
func (e Expr) children() []Expr {
	if e.last == nil {
		return nil
	}
	return e.last.operands[:operators[e.last.op].operands]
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
// one for [Sqrt], [Neg] and [Factorial], and otherwise two.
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

// Numbers returns the given numbers that e uses, from left to right.
// Where 4 and 4 are joined as 44, or 4 is written as .4, it returns the fours.
func (e Expr) Numbers() []Rat { return e.appendNumbers(make([]Rat, 0, e.size())) }

func (e Expr) appendNumbers(numbers []Rat) []Rat {
	if n := e.numeral(); n != nil {
		return append(numbers, n.numbers...)
	}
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
	if e.Op() != f.Op() || !e.value.Equal(f.value) {
		return false
	}
	if e.Op() == Number {
		return e.numeral().equal(f.numeral())
	}
	return e.left().Equal(f.left()) && e.right().Equal(f.right())
}

func byValue(x, y Expr) int { return x.value.Cmp(y.value) }

// exprValues returns the value of each expression.
func exprValues(es []Expr) []Rat {
	values := make([]Rat, len(es))
	for i, e := range es {
		values[i] = e.value
	}
	return values
}
