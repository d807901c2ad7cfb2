package ask

import "example.com/make24"

// A Notation is a way to write an expression, and its working.
type Notation struct {
	expr  func(make24.Expr) string
	steps func(make24.Expr) []string
}

// Notations are the notations that an option may name.
var Notations = Menu[Notation]{
	"plain":    {make24.Expr.String, make24.Expr.Steps},
	"brackets": {make24.Expr.Bracketed, make24.Expr.Steps},
	"latex":    {make24.Expr.LaTeX, make24.Expr.LaTeXSteps},
	"pretty":   {make24.Expr.Pretty, make24.Expr.PrettySteps},
}
