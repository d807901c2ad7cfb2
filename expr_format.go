package make24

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
			steps = append(steps, n.lastStep()+" = "+n.value.String())
		}
	}
	return steps
}

// lastStep writes the last step of e on the values of its operands.
func (e Expr) lastStep() string {
	operand := func(x Expr) Expr {
		if x.Op() == Number {
			return x
		}
		return number(x.value)
	}
	return string(notation{isStep: true}.append(nil, node(e.Op(), operand(e.left()), operand(e.right()), e.value)))
}

// stepText writes one step on the values x and y.
func stepText(op Op, x, y Rat) string { return node(op, number(x), number(y), Rat{}).lastStep() }

// A notation is a way to write an expression on one line. The zero value is that of String.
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
