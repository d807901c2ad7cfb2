package make24

import (
	"iter"
	"math/big"
	"slices"
	"strings"
)

// An Expr is an immutable arithmetic expression, with an exact value at every node.
// The zero value is the number 0.
type Expr struct {
	value Rat
	last  *step // nil for a number as it was given. At four words, an Expr stays in registers.
}

type step struct {
	op       Op
	outline  outline // only for a Number that is worked out
	size     int32   // the count of given numbers below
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

// A numeral is a number that is written with given ones: 44 from 4 and 4, or .4 from 4.
type numeral struct {
	numbers []Rat // from left to right
	point   int   // the index of the number before which the decimal point stands, or noPoint
}

const noPoint = -1

// newNumeral returns the numeral as a Number, if it is well formed: of whole numbers of 0 or more,
// with no leading zero. It keeps the slice. One number without a point is just that number.
func newNumeral(numbers []Rat, point int) (Expr, bool) {
	if len(numbers) == 1 && point == noPoint {
		return number(numbers[0]), true
	}
	hasLeadingZero := numbers[0].isZero() && (point == noPoint || point > 1)
	if hasLeadingZero || slices.ContainsFunc(numbers, func(x Rat) bool { return !x.IsInt() || x.Sign() < 0 }) {
		return Expr{}, false
	}
	value, scale := Int(0), Int(1)
	for i, x := range numbers {
		shift := nextPowerOfTen(x)
		value = value.Mul(shift).Add(x)
		if point != noPoint && i >= point {
			scale = scale.Mul(shift)
		}
	}
	n := &numeral{numbers, point}
	return Expr{value.Mul(scale.reciprocal()), &step{op: Number, size: int32(len(numbers)), numeral: n}}, true
}

// nextPowerOfTen returns 10 to the count of digits in a whole number x.
func nextPowerOfTen(x Rat) Rat {
	if x.big == nil && x.num < 1e18 {
		power := int64(10)
		for power <= x.num {
			power *= 10
		}
		return Int(power)
	}
	digits := big.NewInt(int64(len(x.String())))
	return fromBigRat(new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), digits, nil)))
}

// workedOut returns a Number that stands for the result of a step, and so can be no part of a numeral.
func workedOut(x Rat, o outline) Expr { return Expr{x, &step{op: Number, outline: o, size: 1}} }

// isWorkedOut reports a Number from workedOut.
func (e Expr) isWorkedOut() bool {
	return e.last != nil && e.last.op == Number && e.last.numeral == nil
}

// numeral returns how e is written, or nil if e is a step or a number as it was given.
func (e Expr) numeral() *numeral {
	if e.last == nil {
		return nil
	}
	return e.last.numeral
}

func (n *numeral) equal(m *numeral) bool {
	if n == nil || m == nil {
		return n == m
	}
	return n.point == m.point && slices.EqualFunc(n.numbers, m.numbers, Rat.Equal)
}

// decimals returns how many of the numbers come after the point.
func (n *numeral) decimals() int {
	if n.point == noPoint {
		return 0
	}
	return len(n.numbers) - n.point
}

// appendTo appends the numbers and the point, with a separator between each two.
func (n *numeral) appendTo(b []byte, separator string) []byte {
	for i, x := range n.numbers {
		if i > 0 {
			b = append(b, separator...)
		}
		if i == n.point {
			b = append(append(b, '.'), separator...)
		}
		b = x.appendTo(b)
	}
	return b
}

// String returns e with the fewest brackets that keep its value: 8 / (3 - 8 / 3).
// A negative or fractional number stands in brackets, without spaces: (-3), (1/2).
// So does a negation that is an operand: 2 ^ (-1).
func (e Expr) String() string { return string(notation{}.append(make([]byte, 0, 64), e)) }

// Pretty is String with the signs that are taught at school: 8 ÷ (3 − 8 ÷ 3), √9 × 8.
func (e Expr) Pretty() string { return string(notation{pretty: true}.append(nil, e)) }

// Bracketed returns e with brackets round every step but the last: 8 / (3 - (8 / 3)).
func (e Expr) Bracketed() string { return string(notation{allBrackets: true}.append(nil, e)) }

// MarshalText returns the text of [Expr.String], but for two things that [Expr.UnmarshalText]
// could not tell from it. The pieces of a joined or pointed number are set apart, as in 4_4
// and ._4, and a negation always has brackets after it: -(3).
func (e Expr) MarshalText() ([]byte, error) { return notation{stored: true}.append(nil, e), nil }

// Steps returns the working of e, one equation to a step:
// "8 / 3 = 8/3", "3 - 8/3 = 1/3", "8 / (1/3) = 24". A lone number has no steps.
func (e Expr) Steps() []string {
	var steps []string
	for n := range e.Walk() {
		if n.Op() != Number {
			steps = append(steps, n.lastStep(notation{})+" = "+n.value.String())
		}
	}
	return steps
}

// lastStep writes the last step of e on the values of its operands.
func (e Expr) lastStep(n notation) string {
	n.isStep = true
	operand := func(x Expr) Expr {
		if x.Op() == Number {
			return x
		}
		return number(x.value)
	}
	return string(n.append(nil, node(e.Op(), operand(e.left()), operand(e.right()), e.value)))
}

// stepText writes one step on the values x and y.
func stepText(op Op, x, y Rat) string {
	return node(op, number(x), number(y), Rat{}).lastStep(notation{})
}

// A notation is a way to write an expression on one line. String uses the zero value.
type notation struct {
	pretty      bool
	allBrackets bool
	stored      bool
	isStep      bool // a fraction goes without brackets where its slash cannot mislead
}

var prettySigns = map[Op]string{Sub: "−", Mul: "×", Div: "÷"}

func (n notation) sign(op Op) string {
	if n.pretty && prettySigns[op] != "" {
		return prettySigns[op]
	}
	return operators[op].sign
}

// append appends e on its own, or as an operand that needs no brackets for its operator.
func (n notation) append(b []byte, e Expr) []byte {
	switch e.Op() {
	case Number:
		return n.appendOperand(b, Number, 0, e)
	case Sqrt:
		if n.pretty {
			return n.appendOperand(append(b, n.sign(Sqrt)...), Sqrt, 0, e.left())
		}
		return n.appendOperand(append(b, "sqrt"...), Sqrt, 0, e.left())
	case Neg:
		return n.appendOperand(append(b, n.sign(Sub)...), Neg, 0, e.left())
	case Factorial:
		return append(n.appendOperand(b, Factorial, 0, e.left()), n.sign(Factorial)...)
	}
	b = n.appendOperand(b, e.Op(), 0, e.left())
	b = append(b, ' ')
	b = append(b, n.sign(e.Op())...)
	b = append(b, ' ')
	return n.appendOperand(b, e.Op(), 1, e.right())
}

// appendOperand appends x as the left (0) or right (1) operand of op.
func (n notation) appendOperand(b []byte, op Op, side int, x Expr) []byte {
	bracketed := n.brackets(op, side, x)
	if bracketed {
		b = append(b, '(')
	}
	switch {
	case x.Op() != Number, op == Sqrt && !n.pretty && !n.isStep:
		b = n.append(b, x)
	case x.numeral() != nil && n.stored:
		b = x.numeral().appendTo(b, "_")
	case x.numeral() != nil:
		b = x.numeral().appendTo(b, "")
	case x.value.Sign() < 0:
		b = x.value.Abs().appendTo(append(b, n.sign(Sub)...))
	default:
		b = x.value.appendTo(b)
	}
	if bracketed {
		b = append(b, ')')
	}
	return b
}

// brackets reports whether this notation puts brackets round x as an operand of op.
func (n notation) brackets(op Op, side int, x Expr) bool {
	switch {
	case op == Sqrt && !n.pretty, op == Neg && (n.stored || n.isStep):
		return true
	case x.numeral() != nil:
		return false
	case x.Op() == Number:
		slashIsPlain := n.isStep && (op.family() == Add || op == Mul)
		return x.value.Sign() < 0 || !x.value.IsInt() && !slashIsPlain
	case n.allBrackets && !x.Op().isUnary():
		return true
	case n.pretty && (op == Sqrt || x.Op() == Sqrt && (op == Factorial || op == Pow && side == 0)):
		return true // √ has no bar to show how far it reaches
	}
	return op.brackets(x.Op(), side)
}

// brackets reports whether op's left (0) or right (1) operand would be misread without brackets.
func (op Op) brackets(operand Op, side int) bool {
	outer, inner := operators[op].precedence, operators[operand].precedence
	switch {
	case op == Sqrt: // it has brackets or a bar of its own
		return false
	case op == Neg, op == Factorial: // 3!! is another function, and few are sure what -2 ^ 2 means
		return operand == op || inner < operators[Factorial].precedence
	case inner != outer:
		return inner < outer
	case op == Pow: // groups from the right
		return side == 0
	}
	return side == 1 && !op.commutes()
}

// LaTeX returns e for math mode: \frac{8}{3 - \frac{8}{3}}.
func (e Expr) LaTeX() string {
	switch e.Op() {
	case Number:
		if e.numeral() != nil {
			return e.String()
		}
		return numberLaTeX(e.value)
	case Mul:
		return e.latexOperand(0) + ` \times ` + e.latexOperand(1)
	case Div:
		return `\frac{` + e.left().LaTeX() + `}{` + e.right().LaTeX() + `}`
	case Pow:
		return e.latexOperand(0) + `^{` + e.right().LaTeX() + `}`
	case Sqrt:
		return `\sqrt{` + e.left().LaTeX() + `}`
	case Neg:
		return "-" + e.latexOperand(0)
	case Factorial:
		return e.latexOperand(0) + "!"
	}
	return e.latexOperand(0) + " " + e.Op().String() + " " + e.latexOperand(1)
}

// latexOperand returns e's left (0) or right (1) operand, in brackets if it needs them.
func (e Expr) latexOperand(side int) string {
	x := e.last.operands[side]
	bracketed := e.Op().brackets(x.Op(), side)
	if e.Op() == Pow { // the exponent would seem to belong to the last part of the base
		isFraction := x.numeral() == nil && !x.value.IsInt() && x.value.Sign() > 0
		bracketed = x.Op() != Number || isFraction
	}
	if bracketed {
		return `\left(` + x.LaTeX() + `\right)`
	}
	return x.LaTeX()
}

func numberLaTeX(x Rat) string {
	text := x.Abs().String()
	if num, den, isFraction := strings.Cut(text, "/"); isFraction {
		text = `\frac{` + num + `}{` + den + `}`
	}
	if x.Sign() < 0 {
		return `\left(-` + text + `\right)`
	}
	return text
}
