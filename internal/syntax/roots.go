package syntax

import "slices"

// A RootGatherer rewrites a tree so that an irrational square root is taken after the product, quotient or power of
// which it is a part: √2 × 6 × √8 becomes √(2 × 8) × 6, and √6^4 becomes √(6^4). The numbers and the value stay
// the same. A root that is rational as it stands is left alone.
type RootGatherer struct {
	Sign    func(*Node) (sign int, isRational bool) // of a tree's value, if each of its steps is rational
	InOrder bool                                    // no number may move past another
}

func (g RootGatherer) isRational(n *Node) bool {
	_, isRational := g.Sign(n)
	return isRational
}

// isSurd reports an irrational root of a positive value. Other roots cannot be gathered: √-2 × √-8 is not √16.
func (g RootGatherer) isSurd(n *Node) bool {
	return n.Kind == Sqrt && !g.isRational(n) && g.isPositive(n.X)
}

// isPositive reports a positive rational value, or a product or root of such.
func (g RootGatherer) isPositive(n *Node) bool {
	if n = n.unbracketed(); n.Kind == Sqrt {
		return g.isPositive(n.X)
	}
	if sign, isRational := g.Sign(n); isRational {
		return sign > 0
	}
	return n.Kind.isProduct() && g.isPositive(n.X) && g.isPositive(n.Y)
}

func (k Kind) isProduct() bool { return k == Mul || k == Div || k == Frac }

// Gather rewrites the tree at n, from its leaves up.
func (g RootGatherer) Gather(n *Node) {
	if n == nil || n.IsNumber() || g.isRational(n) {
		return
	}
	g.Gather(n.X)
	g.Gather(n.Y)
	g.gatherStep(n)
}

// gatherStep is Gather for a node whose operands have been rewritten.
func (g RootGatherer) gatherStep(n *Node) {
	if n.Kind.isProduct() {
		g.gatherProduct(n)
	} else if root := n.X.unbracketed(); n.Kind == Pow && g.isSurd(root) {
		*n = *g.rootOf(root, n.with(Pow, n.with(Group, root.X, nil), n.Y))
	}
}

// rootOf returns a root in the place of another, over a step that is new.
func (g RootGatherer) rootOf(root, step *Node) *Node {
	g.gatherStep(step)
	return &Node{Kind: Sqrt, Start: step.Start, End: step.End, Sign: root.Sign, X: step}
}

// A factor is one operand of a product, however that is bracketed.
type factor struct {
	*Node
	divides bool
	isSurd  bool
}

// A product is a list of factors, of which the first never divides, and the minus signs that stood before some.
type product struct {
	factors []factor
	minuses []*Node
}

// gatherProduct moves each irrational root of a product under the one before it.
func (g RootGatherer) gatherProduct(n *Node) {
	var p product
	g.flatten(&p, n, false)
	before, open := len(p.factors), -1 // open is the index of the last irrational root
	for i := 0; i < len(p.factors); i++ {
		f := p.factors[i]
		switch {
		case !f.isSurd:
		case open < 0 || !p.factors[open].isSurd || g.InOrder && open < i-1:
			open = i
		default:
			first := &p.factors[open]
			if first.divides && !f.divides && !g.InOrder { // 12 ÷ √2 × √8 is 12 × √(8 ÷ 2), which keeps both operators
				*first, f = f, *first
			}
			first.Node = g.rootOf(first.Node, n.times(first.X, f.X, f.divides != first.divides))
			first.isSurd = g.isSurd(first.Node)
			p.factors = slices.Delete(p.factors, i, i+1)
			i--
		}
	}
	if len(p.factors) == before {
		return
	}
	gathered := p.factors[0].Node
	for _, f := range p.factors[1:] {
		gathered = n.times(gathered, f.Node, f.divides)
	}
	for _, minus := range p.minuses {
		gathered = minus.with(Neg, gathered, nil)
	}
	*n = *n.with(Group, gathered, nil)
}

// flatten appends the factors of n to p. A part that is rational stays in one piece.
func (g RootGatherer) flatten(p *product, n *Node, divides bool) {
	switch x := n.unbracketed(); {
	case g.isRational(x):
		p.factors = append(p.factors, factor{Node: n, divides: divides})
	case x.Kind.isProduct():
		g.flatten(p, x.X, divides)
		g.flatten(p, x.Y, divides != (x.Kind != Mul))
	case x.Kind == Neg:
		p.minuses = append(p.minuses, x)
		g.flatten(p, x.X, divides)
	default:
		p.factors = append(p.factors, factor{x, divides, g.isSurd(x)})
	}
}

func (n *Node) unbracketed() *Node {
	for n.Kind == Group {
		n = n.X
	}
	return n
}

// with returns a new node at the place of n in the text.
func (n *Node) with(kind Kind, x, y *Node) *Node {
	return &Node{Kind: kind, Start: n.Start, End: n.End, Sign: n.Sign, X: x, Y: y}
}

// times returns the product or quotient of x and y, at the place of n in the text.
func (n *Node) times(x, y *Node, divides bool) *Node {
	if divides {
		return n.with(Div, x, y)
	}
	return n.with(Mul, x, y)
}
