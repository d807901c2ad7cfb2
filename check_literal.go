package make24

import "example.com/make24/internal/syntax"

// A grip says how a part of an expression is held by the operator before it.
type grip uint8

const (
	free  grip = iota
	bound      // as a divisor or an exponent, where 1/3 taken as one number changes the grouping
)

// A literal is a way to take what starts at a node as one negative or fractional number. The zero value is not to.
type literal struct {
	syntax.Literal
	value Rat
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
