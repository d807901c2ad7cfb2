package make24

import "example.com/make24/internal/syntax"

var opOfKind = [...]Op{
	syntax.Neg:       Neg,
	syntax.Sqrt:      Sqrt,
	syntax.Factorial: Factorial,
	syntax.Add:       Add,
	syntax.Sub:       Sub,
	syntax.Mul:       Mul,
	syntax.Div:       Div,
	syntax.Frac:      Div,
	syntax.Pow:       Pow,
}

// A grip says how a part of an expression is held by the operator before it.
type grip uint8

const (
	free  grip = iota
	bound      // as a divisor or an exponent, where 1/3 taken as one number changes the grouping
)

// term returns the expression of a node on the side that does the work.
func (r *reader) term(n *syntax.Node, g grip) term {
	if !r.work.spend(visitCost) {
		return term{}
	}
	n = r.withoutPunctuation(n)
	if n.MayStartLiteral() {
		if t, ok := r.literal(n, g); ok {
			return t
		}
	}
	switch n.Kind {
	case syntax.Numeral, syntax.Card:
		return term{Expr: r.numeral(n)}
	case syntax.Group:
		r.group = n
		return r.term(n.X, free)
	case syntax.Neg:
		return r.negate(r.term(n.X, g), n)
	case syntax.Sqrt, syntax.Factorial:
		return r.combine(opOfKind[n.Kind], n.Sign, r.term(n.X, free), term{})
	case syntax.Div, syntax.Pow:
		x := r.term(n.X, free)
		if r.readTo > n.Sign { // x ends with a fraction that has taken in this sign and the divisor
			return x
		}
		return r.combine(opOfKind[n.Kind], n.Sign, x, r.term(n.Y, bound))
	}
	return r.combine(opOfKind[n.Kind], n.Sign, r.term(n.X, free), r.term(n.Y, free))
}

// withoutPunctuation returns the operand of n if its sign is a bullet or an exclamation mark, and otherwise n.
func (r *reader) withoutPunctuation(n *syntax.Node) *syntax.Node {
	step := &r.Steps[r.step]
	if n == step.Dash && r.dashesAreBullets {
		n = n.X
	}
	if n == step.Bang && !r.rules.Ops.Has(Factorial) {
		n = n.X
	}
	return n
}

// value returns that of a node that uses no cards and keeps no rules.
func (r *reader) value(n *syntax.Node) Rat {
	if !r.work.spend(visitCost) {
		return Rat{}
	}
	n = r.withoutPunctuation(n)
	switch {
	case n.IsNumber():
		return r.number(n)
	case n.Kind == syntax.Group:
		return r.value(n.X)
	}
	x, y := r.value(n.X), Rat{}
	if n.Y != nil {
		y = r.value(n.Y)
	}
	return r.compute(Rules{Ops: everyOp()}, opOfKind[n.Kind], n.Sign, x, y)
}

// apply returns x op y, for the operator at the given offset, and reports it if it is illegal.
func (r *reader) apply(op Op, offset int32, x, y Expr) Expr {
	value := r.compute(r.rules, op, offset, x.value, y.value)
	if len(r.space) == 0 {
		r.space = make([]step, 3) // those of four cards, in one allocation
	}
	e := r.space[0].set(op, x, y, value)
	r.space = r.space[1:]
	return e
}

// compute returns the value of x op y even if the rules forbid the step, or 0 if it has none.
func (r *reader) compute(rules Rules, op Op, offset int32, x, y Rat) Rat {
	if !r.work.spendOnStep(op, x, y) {
		return Rat{}
	}
	value, b := rules.judge(op, x, y)
	if b == legal {
		return value
	}
	r.reportBreach(op, offset, x, y, value, b)
	defined := b != noExactValue
	if b == forbiddenOp {
		value, defined = op.apply(x, y)
	}
	if !defined {
		r.undefined = true
		return Rat{}
	}
	return value
}

func (r *reader) reportBreach(op Op, offset int32, x, y, value Rat, b breach) {
	if r.heeds(ReasonRule) {
		r.work.spend(faultCost)
		r.report(r.rules.stepFault(op, x, y, value, b), offset)
	}
}
