package make24

import (
	"iter"

	"example.com/make24/internal/parts"
)

// A part is a selection from a hand, with a bit for each leaf.
type part = parts.Part

// A hand is the leaves of a search, with equal ones side by side.
type hand struct {
	parts.Hand
	leaves []Expr
}

func newHand(leaves []Expr) hand {
	same := func(i, j int) bool { return leaves[i].value.Equal(leaves[j].value) }
	return hand{parts.NewHand(len(leaves), same), leaves}
}

// pick returns the leaves of p.
func (h *hand) pick(p part) []Expr {
	picked := make([]Expr, 0, p.Size())
	for i := range p.Cards() {
		picked = append(picked, h.leaves[i])
	}
	return picked
}

// height adds up the heights of p's leaves.
func (h *hand) height(p part) (height int) {
	for i := range p.Cards() {
		height += h.leaves[i].value.height()
	}
	return height
}

// usable yields the parts that a solution may use, the smallest first.
func (h *hand) usable(rules Rules) iter.Seq[part] {
	return h.AtLeast(rules.fewestUsable(len(h.leaves)))
}

// fewestUsable returns how few of n numbers a solution may use.
func (r Rules) fewestUsable(n int) int {
	if r.AllowUnused {
		return 1
	}
	return n
}
