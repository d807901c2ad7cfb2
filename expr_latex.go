package make24

import "strings"

// LaTeX returns e for math mode: \frac{8}{3 - \frac{8}{3}}.
func (e Expr) LaTeX() string {
	switch e.Op() {
	case Number:
		return numberLaTeX(e.value)
	case Sqrt:
		return `\sqrt{` + e.left().LaTeX() + `}`
	case Div:
		return `\frac{` + e.left().LaTeX() + `}{` + e.right().LaTeX() + `}`
	case Pow:
		base := e.left()
		return base.latexOperand(base.Op() != Number || !base.value.IsInt() && base.value.Sign() > 0) +
			`^{` + e.right().LaTeX() + `}`
	}
	sign := e.Op().String()
	if e.Op() == Mul {
		sign = `\times`
	}
	return e.left().latexOperand(e.needsBrackets(0)) + " " + sign + " " + e.right().latexOperand(e.needsBrackets(1))
}

func (e Expr) latexOperand(bracketed bool) string {
	if bracketed {
		return `\left(` + e.LaTeX() + `\right)`
	}
	return e.LaTeX()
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
