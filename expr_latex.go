package make24

import "strings"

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
