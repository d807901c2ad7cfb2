package make24

// String returns e with the fewest brackets that keep its value: 8 / (3 - 8 / 3).
// A negative or fractional number stands in brackets, without spaces: (-3), (1/2).
func (e Expr) String() string { return string(e.appendTo(make([]byte, 0, 64), false)) }

// Bracketed returns e with brackets round every step but the last: 8 / (3 - (8 / 3)).
func (e Expr) Bracketed() string { return string(e.appendTo(nil, true)) }

// MarshalText returns the same text as [Expr.String].
func (e Expr) MarshalText() ([]byte, error) { return e.appendTo(nil, false), nil }

func (e Expr) appendTo(b []byte, allBrackets bool) []byte {
	switch e.Op() {
	case Number:
		return appendNumber(b, e.value, !e.value.IsInt())
	case Sqrt:
		return append(e.left().appendTo(append(b, "sqrt("...), allBrackets), ')')
	}
	for side, operand := range e.last.operands {
		if side == 1 {
			b = appendSign(b, e.Op())
		}
		if e.needsBrackets(side) || allBrackets && len(operand.children()) == 2 {
			b = append(operand.appendTo(append(b, '('), allBrackets), ')')
		} else {
			b = operand.appendTo(b, allBrackets)
		}
	}
	return b
}

// precedence tells how tightly each operator binds.
var precedence = [...]int{Add: 1, Sub: 1, Mul: 2, Div: 2, Pow: 3, Sqrt: 4, Number: 4}

// needsBrackets reports whether e's left (0) or right (1) operand would be misread without brackets.
func (e Expr) needsBrackets(side int) bool { return e.Op().brackets(e.last.operands[side].Op(), side) }

func (op Op) brackets(operand Op, side int) bool {
	switch outer, inner := precedence[op], precedence[operand]; {
	case inner != outer:
		return inner < outer
	case op == Pow: // groups from the right
		return side == 0
	}
	return side == 1 && !op.commutes()
}

func appendSign(b []byte, op Op) []byte { return append(b, ' ', opSigns[op][0], ' ') }

// appendNumber appends x, in brackets if asked or if it is negative.
func appendNumber(b []byte, x Rat, bracketed bool) []byte {
	if bracketed || x.Sign() < 0 {
		return append(x.appendTo(append(b, '(')), ')')
	}
	return x.appendTo(b)
}

// Steps returns the working of e, one equation to a step:
// "8 / 3 = 8/3", "3 - 8/3 = 1/3", "8 / (1/3) = 24". A lone number has no steps.
func (e Expr) Steps() []string {
	var steps []string
	for n := range e.Walk() {
		if n.Op() != Number {
			steps = append(steps, stepText(n.Op(), n.left().value, n.right().value)+" = "+n.value.String())
		}
	}
	return steps
}

// stepText writes one step on the values x and y.
func stepText(op Op, x, y Rat) string {
	if op == Sqrt {
		return "sqrt(" + x.String() + ")"
	}
	slashMisleads := op == Div || op == Pow
	b := appendNumber(nil, x, slashMisleads && !x.IsInt())
	return string(appendNumber(appendSign(b, op), y, slashMisleads && !y.IsInt()))
}
