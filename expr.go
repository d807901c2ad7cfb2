package make24

import (
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"example.com/make24/internal/syntax"
)

// An Expr is an immutable arithmetic expression, with an exact value at every node.
// The zero value is the number 0.
type Expr struct {
	value Rat
	last  *step // nil for a number as it was given. At four words, an Expr stays in registers.
}

type step struct {
	op       Op
	isBare   bool  // it was made under a limit on brackets, so it is printed without those that only help the eye
	size     int32 // the count of given numbers below
	operands [2]Expr
	leaf     *leaf // only for a Number
}

// A leaf says how a Number came about: it is written with given numbers, or else it is the result of an earlier step.
type leaf struct {
	numeral numeral // without numbers, for a result
	outline outline // of a result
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
// and otherwise as many as [Op.Operands] says.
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
func (e Expr) Numbers() []Rat {
	numbers := make([]Rat, 0, e.size())
	for x := range e.Walk() {
		if n := x.numeral(); n != nil {
			numbers = append(numbers, n.numbers...)
		} else if x.Op() == Number {
			numbers = append(numbers, x.value)
		}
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
	repeats bool  // the last decimal digit repeats for ever
}

const noPoint = -1

// expr returns the numeral as a Number, if it is well formed: of whole numbers of 0 or more, with no leading zero,
// and with a point if it repeats. It keeps the slice. One number without a point is just that number.
func (n numeral) expr() (Expr, bool) {
	if len(n.numbers) == 1 && n.point == noPoint {
		return number(n.numbers[0]), !n.repeats
	}
	hasLeadingZero := n.numbers[0].isZero() && (n.point == noPoint || n.point > 1)
	if hasLeadingZero || n.repeats && n.point == noPoint || slices.ContainsFunc(n.numbers, isNegativeOrFraction) {
		return Expr{}, false
	}
	value, scale := Int(0), Int(1)
	for i, x := range n.numbers {
		shift := nextPowerOfTen(x)
		value = value.Mul(shift).Add(x)
		if n.point != noPoint && i >= n.point {
			scale = scale.Mul(shift)
		}
	}
	if n.repeats {
		value = value.Add(repeatsOfLastDigit(n.numbers[len(n.numbers)-1].String()))
	}
	return Expr{value.Mul(scale.reciprocal()), &step{op: Number, size: int32(len(n.numbers)), leaf: &leaf{numeral: n}}}, true
}

// repeatsOfLastDigit returns what the endless repeats of the last digit add, in units of its place: 0.777… is 7/9.
func repeatsOfLastDigit(digits string) Rat {
	return Int(digits[len(digits)-1] - '0').Mul(lowestTerms(1, 9))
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
	return fromParts(new(big.Int).Exp(big.NewInt(10), digits, nil), bigOne)
}

// workedOut returns a Number that stands for the result of a step, and so can be no part of a numeral.
func workedOut(x Rat, o outline) Expr {
	return Expr{x, &step{op: Number, size: 1, leaf: &leaf{outline: o}}}
}

// isWorkedOut reports a Number from workedOut.
func (e Expr) isWorkedOut() bool { return e.last != nil && e.last.op == Number && e.numeral() == nil }

// numeral returns how e is written, or nil if e is a step, the result of one, or a number as it was given.
func (e Expr) numeral() *numeral {
	if e.last == nil || e.last.leaf == nil || e.last.leaf.numeral.numbers == nil {
		return nil
	}
	return &e.last.leaf.numeral
}

func (n *numeral) equal(m *numeral) bool {
	if n == nil || m == nil {
		return n == m
	}
	return n.point == m.point && n.repeats == m.repeats && slices.EqualFunc(n.numbers, m.numbers, Rat.Equal)
}

// extras counts the joins, the point and the repeat.
func (n *numeral) extras() int32 {
	return int32(len(n.numbers)) - 1 + oneIf(n.point != noPoint) + oneIf(n.repeats)
}

// decimals returns how many of the numbers come after the point.
func (n *numeral) decimals() int {
	if n.point == noPoint {
		return 0
	}
	return len(n.numbers) - n.point
}

// appendTo appends the numbers and the point, with a separator between each two, and then the dots of a repeat.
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
	if n.repeats {
		b = append(b, syntax.Repeat...)
	}
	return b
}

// String returns e with the fewest brackets that keep its value: 8 / (3 - 8 / 3), -2 + 3 * 7.
// A negative or fractional number stands in brackets, without spaces: (-3), (1/2). The brackets of 2 * (-3) and -(2 ^ 2),
// where the minus is a negation, only help the eye, and a solution under a [BracketLimit] goes without them.
func (e Expr) String() string { return string(notation{}.append(make([]byte, 0, 64), e)) }

// Pretty is String with the signs that are taught at school: 8 ÷ (3 − 8 ÷ 3), √9 × 8.
func (e Expr) Pretty() string { return string(notation{style: prettyStyle}.append(nil, e)) }

// Bracketed returns e with brackets round every step but the last: 8 / (3 - (8 / 3)).
func (e Expr) Bracketed() string { return string(notation{style: bracketedStyle}.append(nil, e)) }

// LaTeX returns e for math mode: \frac{8}{3 - \frac{8}{3}}.
func (e Expr) LaTeX() string { return string(notation{style: latexStyle}.append(nil, e)) }

// MarshalText returns the text of [Expr.String], but for two things that [Expr.UnmarshalText]
// could not tell from it. The pieces of a joined or pointed number are set apart, as in 4_4
// and ._4, and a negation has brackets after it and, as an operand, round it: (-(3)) + 4.
func (e Expr) MarshalText() ([]byte, error) { return notation{style: storedStyle}.append(nil, e), nil }

// Steps returns the working of e, one equation to a step:
// "8 / 3 = 8/3", "3 - 8/3 = 1/3", "8 / (1/3) = 24". A lone number has no steps.
// A value that is made from a number with a point is a decimal, if that ends soon: "4 + .4 = 4.4".
func (e Expr) Steps() []string { return e.steps(plainStyle) }

// PrettySteps is [Expr.Steps] in the notation of [Expr.Pretty]: "√4 = 2", "8 ÷ (1/3) = 24".
func (e Expr) PrettySteps() []string { return e.steps(prettyStyle) }

// LaTeXSteps is [Expr.Steps] in the notation of [Expr.LaTeX].
func (e Expr) LaTeXSteps() []string { return e.steps(latexStyle) }

func (e Expr) steps(s style) (steps []string) {
	n := notation{style: s, isStep: true}
	for step := range e.Walk() {
		if step.Op() != Number {
			steps = append(steps, string(n.appendValue(append(n.append(nil, step), " = "...), step)))
		}
	}
	return steps
}

// A notation is a way to write an expression on one line. String uses the zero value.
type notation struct {
	style   style
	isStep  bool // operands are written as their values
	follows Op   // the operator whose sign comes just before what is being written, or Number
}

type style uint8

const (
	plainStyle style = iota
	prettyStyle
	bracketedStyle
	latexStyle
	storedStyle
)

func (n notation) sign(op Op) string {
	switch sign := operators[op].written; {
	case n.style == latexStyle && op == Mul:
		return `\times`
	case n.style != prettyStyle:
		return sign
	default:
		return schoolSigns.Replace(sign)
	}
}

var schoolSigns = strings.NewReplacer("-", "−", "*", "×", "/", "÷")

// append appends e on its own, or as an operand that needs no brackets for its operator.
func (n notation) append(b []byte, e Expr) []byte {
	switch op := e.Op(); {
	case op == Number:
		return n.appendOperand(b, Number, 0, e)
	case n.style == latexStyle && op == Div:
		return n.appendBetween(n.appendBetween(b, `\frac{`, e.left(), "}"), "{", e.right(), "}")
	case n.style == latexStyle && op == Pow:
		return n.appendBetween(n.appendOperand(b, op, 0, e.left()), "^{", e.right(), "}")
	case n.style == latexStyle && op == Sqrt:
		return n.appendBetween(b, `\sqrt{`, e.left(), "}")
	case n.style != prettyStyle && op == Sqrt:
		return n.appendBetween(b, "sqrt(", e.left(), ")")
	case op == Sqrt, op == Neg:
		n.follows = op
		return n.appendOperand(append(b, n.sign(op)...), op, 0, e.left())
	case op.isUnary():
		return append(n.appendOperand(b, op, 0, e.left()), n.sign(op)...)
	default:
		b = append(n.appendOperand(b, op, 0, e.left()), ' ')
		b = append(append(b, n.sign(op)...), ' ')
		n.follows = op
		return n.appendOperand(b, op, 1, e.right())
	}
}

// appendBetween appends an operand between two marks that set it apart.
func (n notation) appendBetween(b []byte, opening string, x Expr, closing string) []byte {
	n.follows = Number
	if b = append(b, opening...); n.isStep {
		b = n.appendValue(b, x)
	} else {
		b = n.append(b, x)
	}
	return append(b, closing...)
}

// appendOperand appends x as the left (0) or right (1) operand of op.
func (n notation) appendOperand(b []byte, op Op, side int, x Expr) []byte {
	opening, closing := "(", ")"
	if n.style == latexStyle {
		opening, closing = `\left(`, `\right)`
	}
	isValue := n.isStep || x.Op() == Number
	switch {
	case isValue && n.bracketsValue(op, x):
		return append(n.appendValue(append(b, opening...), x), closing...)
	case isValue:
		return n.appendValue(b, x)
	case n.bracketsStep(op, side, x):
		return n.appendBetween(b, opening, x, closing)
	}
	return n.append(b, x)
}

// appendValue appends x as one number, without brackets.
func (n notation) appendValue(b []byte, x Expr) []byte {
	switch written := x.numeral(); {
	case written != nil && n.style == storedStyle:
		return written.appendTo(b, "_")
	case written != nil && written.repeats && n.style == latexStyle:
		digits := strings.TrimSuffix(string(written.appendTo(nil, "")), syntax.Repeat)
		return fmt.Appendf(b, `%s\overline{%s}`, digits[:len(digits)-1], digits[len(digits)-1:])
	case written != nil:
		return written.appendTo(b, "")
	case x.value.Sign() < 0:
		b = append(b, n.sign(Neg)...)
	}
	size := x.value.Abs()
	if places := x.decimalPlaces(); places > 0 {
		return append(b, size.view().FloatString(places)...)
	}
	if n.style == latexStyle && !size.IsInt() {
		return fmt.Appendf(b, `\frac{%v}{%v}`, size.view().Num(), size.denominator())
	}
	return size.appendTo(b)
}

// decimalPlaces returns the places of e's value if it is best written as a decimal, and otherwise 0.
// It is so if it is made from a number with a point, and ends soon.
func (e Expr) decimalPlaces() int {
	const mostPlaces = 12
	if e.value.IsInt() || e.value.big != nil || !e.hasPoint() {
		return 0
	}
	if places, ends := e.value.view().FloatPrec(); ends && places <= mostPlaces {
		return places
	}
	return 0
}

func (e Expr) hasPoint() bool {
	n := e.numeral()
	return n != nil && n.point != noPoint || slices.ContainsFunc(e.children(), Expr.hasPoint)
}

// bracketsValue reports whether x, written as one number, has brackets as an operand of op.
func (n notation) bracketsValue(op Op, x Expr) bool {
	isInfix := op.isArithmetic()
	switch {
	case op == Neg && (n.style == storedStyle || n.isStep): // or -3 would be read as a number
		return true
	case x.value.Sign() < 0:
		return !n.isStep || n.follows != Number || !isInfix
	case x.value.IsInt() || x.numeral() != nil || x.decimalPlaces() > 0:
		return false
	case n.style == latexStyle:
		return op == Pow
	}
	return !n.isStep || !isInfix || op == Div // a step's fraction goes without where its slash cannot mislead
}

// bracketsStep reports whether the step x has brackets as the left (0) or right (1) operand of op.
func (n notation) bracketsStep(op Op, side int, x Expr) bool {
	isExplicit := n.style == storedStyle || n.style == bracketedStyle
	switch {
	case n.style == storedStyle && op == Neg, isExplicit && x.Op() == Neg, n.style == bracketedStyle && !x.Op().isUnary():
		return true
	case x.Op() == Neg && n.follows != Number && !x.last.isBare:
		return true
	case x.Op() == Pow && n.follows == Neg && !x.last.isBare:
		return true // few are sure what -2 ^ 2 means
	case n.style == prettyStyle && (op == Sqrt || x.Op() == Sqrt && side == 0 && operators[op].takes[0] < asPower):
		return true // √ has no bar to show how far it reaches
	case n.style == latexStyle && op == Pow:
		return true // the exponent would seem to belong to the last part of the base
	}
	return x.grouping() > operators[op].takes[side]
}

// grouping returns how loosely e holds together.
func (e Expr) grouping() grouping {
	if e.Op() == Neg {
		return Neg.groupingAfter(e.left().grouping())
	}
	return operators[e.Op()].grouping
}

// brackets reports whether String puts brackets round a step as op's left (0) or right (1) operand.
func (op Op) brackets(operand Op, side int) bool {
	return operators[operand].grouping > operators[op].takes[side] || operand == Neg && side == 1 || op == Neg && operators[operand].grouping == asPower
}
