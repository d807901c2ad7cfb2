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

// literal reads what starts at n as one number, if this reading does.
func (r *reader) literal(n *syntax.Node, g grip) (term, bool) {
	// The likeliest option comes first, so that what Solve prints is read at once.
	options := make([]literal, 0, 3)
	if negative, ok := r.offeredNegative(n); ok {
		options = append(options, negative)
	}
	options = append(options, literal{})
	if fraction, ok := r.offeredFraction(n, g); ok {
		options = append(options, fraction)
		if last := len(options) - 1; fraction.Tight {
			options[0], options[last] = options[last], options[0]
		}
	}
	if r.given == nil && r.pool.isEmpty() { // no number has to be used, so the likeliest will do
		options = options[:1]
	}
	chosen := &options[r.choose(len(options))]
	if chosen.Numerator == nil {
		return term{}, false
	}
	r.readTo = chosen.End
	t := term{Expr: r.take(chosen.value, n, anyValue)}
	if power := chosen.Power; power != nil {
		t = r.combine(Pow, power.Sign, t, r.term(power.Y, bound))
	}
	return t, true
}
