package ask

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/game"
	"example.com/make24/cmd/internal/phrase"
)

// A Notation is a way to write an expression, and its working.
type Notation struct {
	expr  func(make24.Expr) string
	steps func(make24.Expr) []string
}

// Notations are the notations that an option may name.
var Notations = Menu[Notation]{
	"plain":    {make24.Expr.String, make24.Expr.Steps},
	"brackets": {make24.Expr.Bracketed, make24.Expr.Steps},
	"latex":    {make24.Expr.LaTeX, latexSteps},
	"pretty":   {make24.Expr.Pretty, prettySteps},
}

var rootOfPlainNumber = regexp.MustCompile(`√\(([\d.]+)\)`)

func prettySteps(e make24.Expr) []string {
	steps := e.Steps()
	for i, step := range steps {
		steps[i] = rootOfPlainNumber.ReplaceAllString(phrase.SchoolSigns(step), "√$1")
	}
	return steps
}

var latexFormats = map[make24.Op]string{
	make24.Add: "%s + %s", make24.Sub: "%s - %s", make24.Mul: `%s \times %s`, make24.Div: `\frac{%s}{%s}`,
	make24.Pow: "%s^{%s}", make24.Sqrt: `\sqrt{%s}`, make24.Neg: `-\left(%s\right)`, make24.Factorial: "%s!",
}

func latexSteps(e make24.Expr) (steps []string) {
	for step := range e.Walk() {
		op := step.Op()
		if op == make24.Number {
			continue
		}
		var operands []any
		for i, x := range step.Operands() {
			text, isBase := latexNumber(x.Value()), op == make24.Pow && i == 0
			switch {
			case x.Op() == make24.Number && !game.IsDealt(x):
				text = x.String()
			case x.Value().Sign() < 0 && op != make24.Neg, isBase && !x.Value().IsInt():
				text = `\left(` + text + `\right)`
			}
			operands = append(operands, text)
		}
		steps = append(steps, fmt.Sprintf(latexFormats[op], operands...)+" = "+latexNumber(step.Value()))
	}
	return steps
}

func latexNumber(x make24.Rat) string {
	if x.Sign() < 0 {
		return "-" + latexNumber(x.Abs())
	}
	if numerator, denominator, isFraction := strings.Cut(x.String(), "/"); isFraction {
		return `\frac{` + numerator + `}{` + denominator + `}`
	}
	return x.String()
}
