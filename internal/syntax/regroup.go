package syntax

// A Literal is a stretch of an expression that may stand for one negative or fractional number.
// It can reach past the node at which it starts: 8 / 1/3 is a tree of (8 / 1) / 3. The zero value is none.
type Literal struct {
	Negative    bool
	Numerator   *Node
	Denominator *Node // nil for a whole number
	Tight       bool  // it is a fraction written in one piece: with a bare slash, or with \frac
	IsFrac      bool  // it is written with \frac

	End   int32 // the offset after it
	Power *Node // the Pow whose base it would be, or nil
}

// power splits n into a base and the power of which it is one, which is nil if n is no power.
func (n *Node) power() (base, power *Node) {
	if n.Kind == Pow {
		return n.X, n
	}
	return n, nil
}

// NegativeAt returns the negative number that starts where n does.
//
//	negative = "-" number
func (a *Answer) NegativeAt(n *Node) Literal {
	if n.Kind != Neg {
		return Literal{}
	}
	base, power := n.X.power()
	if !base.IsNumber() {
		return Literal{}
	}
	return Literal{Negative: true, Numerator: base, End: base.End, Power: power}
}

// FractionAt returns the fraction that starts where n does.
//
//	fraction = ["-"] (number "/" number | "\frac" "{" ["-"] number "}" "{" number "}")
func (a *Answer) FractionAt(n *Node) Literal {
	negative := n.Kind == Neg
	if negative {
		n = n.X
	}
	if n.Over != nil {
		divisor, power := n.Over.power()
		between := a.Text[n.End:divisor.Start]
		tight := between == "/" || between == "／" || between == "⁄"
		return Literal{Negative: negative, Numerator: n, Denominator: divisor, Tight: tight, End: divisor.End, Power: power}
	}
	frac, power := n.power()
	if frac.Kind != Frac {
		return Literal{}
	}
	top, bottom := frac.X.X, frac.Y.X
	if top.Kind == Neg {
		top, negative = top.X, !negative
	}
	if !top.IsNumber() || !bottom.IsNumber() {
		return Literal{}
	}
	return Literal{Negative: negative, Numerator: top, Denominator: bottom, Tight: true, IsFrac: true, End: frac.End, Power: power}
}

// MayStartLiteral is a quick test of whether to ask NegativeAt and FractionAt.
func (n *Node) MayStartLiteral() bool { return n.Kind == Neg || n.Kind == Frac || n.Over != nil }
