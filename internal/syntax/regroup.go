package syntax

// A Literal is a way to write one fraction: 1/3, or \frac{1}{3}.
type Literal struct {
	Numerator, Denominator *Node // both numbers
	IsNegative             bool
	IsTight                bool // it is in one piece, with a bare slash or with \frac
}

// FractionAt returns the fraction that n is, if it only divides one number by another.
//
//	fraction = ["-"] number "/" number | "\frac" "{" ["-"] number "}" "{" number "}"
func (a *Answer) FractionAt(n *Node) (l Literal, ok bool) {
	if n.Kind != Div && n.Kind != Frac {
		return l, false
	}
	top, bottom := n.X, n.Y
	if n.IsLaTeX() {
		top, bottom, l.IsTight = top.X, bottom.X, true
	}
	if top.Kind == Neg {
		top, l.IsNegative = top.X, true
	}
	l.Numerator, l.Denominator = top, bottom
	l.IsTight = l.IsTight || a.isBareSlash(top, bottom)
	return l, top.IsNumber() && bottom.IsNumber()
}

// IsLaTeX reports whether n is written with \frac.
func (n *Node) IsLaTeX() bool { return n.Kind == Frac && n.X.Kind == Group }

func (a *Answer) isBareSlash(top, bottom *Node) bool {
	between := a.Text[min(top.End, bottom.Start):bottom.Start] // after a RootGatherer, they may overlap
	return between == "/" || between == "／" || between == "⁄"
}

// A Hand reports whether the player has a number of this value. For a whole number, the Denominator is nil.
// If isStrict, a fraction must also be in lowest terms.
type Hand func(l Literal, isStrict bool) bool

// Regroup rewrites the tree at n so that each negative or fractional number of the hand is one operand.
// With the card 1/3, 8 / 1/3 becomes 8 / (1/3); with the card -3, -3^2 becomes (-3)^2.
// It works from left to right, so of two fractions that overlap, as in 1/2/3, the first counts, unless it has spaces.
func (a *Answer) Regroup(n *Node, has Hand) {
	if n.IsNumber() {
		return
	}
	a.Regroup(n.X, has)
	if n.Y != nil {
		a.Regroup(n.Y, has)
	}
	switch n.Kind {
	case Neg:
		a.regroupMinus(n, has)
	case Div:
		a.regroupFraction(n, has)
	}
}

// regroupMinus turns -(x^y) into (-x)^y, if the hand has -x.
func (a *Answer) regroupMinus(n *Node, has Hand) {
	power := n.X
	if power.Kind != Pow {
		return
	}
	base := power.X
	l, ok := a.FractionAt(base)
	if base.IsNumber() {
		l, ok = Literal{Numerator: base}, true
	}
	l.IsNegative = !l.IsNegative
	if ok && has(l, true) {
		negative := &Node{Kind: Neg, Start: n.Start, End: base.End, Sign: n.Sign, X: base}
		*n = Node{Kind: Pow, Start: n.Start, End: n.End, Sign: power.Sign, X: negative, Y: power.Y}
	}
}

// regroupFraction makes a Frac of the two numbers on either side of a division sign, if the hand has that fraction.
func (a *Answer) regroupFraction(n *Node, has Hand) {
	bottom, changesValue := n.Y, n.Y.Kind == Pow
	if changesValue {
		bottom = n.Y.X
	}
	parent, top := n, n.X
	for top.lastOperand() != nil {
		changesValue = changesValue || top.Kind == Div || top.Kind == Pow
		parent, top = top, top.lastOperand()
	}
	isLoose := top.Kind == Frac && !top.IsLaTeX() && !a.isBareSlash(top.X, top.Y)
	if isLoose && bottom.IsNumber() && a.isBareSlash(top.Y, bottom) && has(Literal{Numerator: top.Y, Denominator: bottom}, true) {
		top.Kind = Div // in 1 / 2/3, the fraction with spaces gives way
		parent, top, changesValue = top, top.Y, true
	}
	if !top.IsNumber() || top.Kind == Superscript || !bottom.IsNumber() {
		return
	}
	// Only a fraction's own spelling is ground enough to change a value.
	if changesValue && !a.isBareSlash(top, bottom) {
		return
	}
	mayBeNegative := parent.Kind == Neg || !changesValue // in 10 - 1/2, the minus may be the card's
	if !has(Literal{Numerator: top, Denominator: bottom}, changesValue) &&
		!(mayBeNegative && has(Literal{Numerator: top, Denominator: bottom, IsNegative: true}, changesValue)) {
		return
	}

	for x := n.X; x != top; x = x.lastOperand() {
		x.End = n.End
	}
	*top = Node{Kind: Frac, Start: top.Start, End: bottom.End, Sign: n.Sign, X: new(*top), Y: bottom}
	if power := n.Y; power != bottom {
		*top = Node{Kind: Pow, Start: top.Start, End: n.End, Sign: power.Sign, X: new(*top), Y: power.Y}
	}
	if parent.Kind == Neg {
		a.regroupMinus(parent, has)
	}
	*n = *n.X
}

// lastOperand returns the operand with which a factor or a product ends, or nil if n is neither or is closed on the right.
func (n *Node) lastOperand() *Node {
	switch n.Kind {
	case Neg:
		return n.X
	case Mul, Div, Pow:
		return n.Y
	}
	return nil
}
