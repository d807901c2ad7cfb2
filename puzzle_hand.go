package make24

import (
	"iter"
	"slices"

	"example.com/make24/internal/parts"
)

// appendLeaves appends p's numbers as expressions. Unless the rules fix their order,
// they are in ascending order, so that no answer depends on the order given.
func (p problem) appendLeaves(leaves []Expr) []Expr {
	for i, x := range p.Numbers {
		leaf := number(x)
		if p.results>>i&1 != 0 && p.Rules.hasNumerals() {
			leaf = workedOut(x)
		}
		leaves = append(leaves, leaf)
		// An insertion sort is the quickest for so few.
		for ; i > 0 && !p.Rules.InOrder && compareLeaves(leaf, leaves[i-1]) < 0; i-- {
			leaves[i], leaves[i-1] = leaves[i-1], leaf
		}
	}
	return leaves
}

func compareLeaves(x, y Expr) int {
	if order := byValue(x, y); order != 0 {
		return order
	}
	return int(oneIf(x.isWorkedOut()) - oneIf(y.isWorkedOut()))
}

// A hand is the leaves of a search. Under a fixed order, no leaf counts as a repeat of another.
type hand struct {
	parts.Hand
	leaves []Expr
}

func (p problem) hand() hand {
	leaves := p.appendLeaves(make([]Expr, 0, len(p.Numbers)))
	same := func(i, j int) bool { return !p.Rules.InOrder && compareLeaves(leaves[i], leaves[j]) == 0 }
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

// writings yields each way to write the leaves of p as a list of numbers, some of them joined or pointed.
// Unless the order is fixed, a list is in ascending order.
func (h *hand) writings(r Rules, p part) iter.Seq[[]Expr] {
	return func(yield func([]Expr) bool) {
		if r.hasNumerals() {
			h.completeWriting(r, nil, p, yield)
		} else {
			yield(h.pick(p))
		}
	}
}

// completeWriting takes each numeral that has the first of the leaves that are left.
func (h *hand) completeWriting(r Rules, numbers []Expr, left part, yield func([]Expr) bool) bool {
	if left == 0 {
		if !r.InOrder {
			numbers = slices.SortedStableFunc(slices.Values(numbers), byValue)
		}
		return yield(numbers)
	}
	first := left & -left
	for rest := left ^ first; ; rest = (rest - 1) & (left ^ first) {
		taken := left ^ rest
		if !r.InOrder || rest == 0 || taken < rest&-rest { // in a fixed order, all that are taken come before the rest
			for _, e := range r.numerals(h.pick(taken)) {
				if !h.completeWriting(r, append(numbers, e), rest, yield) {
					return false
				}
			}
		}
		if rest == 0 {
			return true
		}
	}
}
