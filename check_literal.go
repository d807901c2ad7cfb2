package make24

import "example.com/make24/internal/syntax"

// A literal is a way to take what starts at a node as one negative or fractional number. The zero value is not to.
type literal struct {
	syntax.Literal
	value Rat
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

// offeredNegative returns the negative number that starts at n, if it may be one of the pool.
func (r *reader) offeredNegative(n *syntax.Node) (literal, bool) {
	written := r.NegativeAt(n)
	if written.Numerator == nil {
		return literal{}, false
	}
	negative := literal{written, r.number(written.Numerator).Neg()}
	if r.given == nil {
		return negative, written.Power == nil
	}
	return negative, negative.value.Sign() < 0 && r.find(negative.value, anyValue) >= 0
}

// offeredFraction returns the fraction that starts at n, if it may be one number of the pool.
func (r *reader) offeredFraction(n *syntax.Node, g grip) (literal, bool) {
	written := r.FractionAt(n)
	if written.Numerator == nil {
		return literal{}, false
	}
	numerator, denominator := r.number(written.Numerator), r.number(written.Denominator)
	if !r.work.spendOnStep(Div, numerator, denominator) {
		return literal{}, false
	}
	value, _ := Div.apply(numerator, denominator)
	if value.IsInt() { // only a true fraction is ever written so: 24/2 does not stand for the number 12
		return literal{}, false
	}
	if written.Negative {
		value = value.Neg()
	}
	fraction := literal{written, value}

	fillsBrackets := r.group != nil && r.group.X.Start == n.Start && r.group.X.End == written.End
	switch {
	case r.isStored && written.Tight && fillsBrackets:
		return fraction, true
	case r.given == nil && written.IsFrac && n.Kind == syntax.Neg: // as LaTeX writes a negative number
		return fraction, written.Power == nil
	}
	i := r.find(value, anyValue)
	if i < 0 {
		return literal{}, false
	}
	isReduced := denominator.Equal(value.denominator())
	if g == bound || written.Power != nil {
		// As one number, 1/3 gives 8 / 1/3 another value. Only its own spelling is ground enough for that.
		return fraction, written.Tight && isReduced
	}
	// People leave a step's result as 6/8, but 7/14 is not the card 1/2.
	return fraction, isReduced || r.pool.slots[i].isResult
}
