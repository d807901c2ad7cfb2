package make24

import (
	"iter"
	"math/bits"
)

// A part is a selection from a hand, with a bit for each leaf. Of a run of equal
// leaves it always takes the first ones, so equal selections are the same part.
type part uint32

func (p part) size() int { return bits.OnesCount32(uint32(p)) }

// first returns the index of p's lowest leaf.
func (p part) first() int { return bits.TrailingZeros32(uint32(p)) }

// A hand is the leaves of a search, with equal ones side by side.
type hand struct {
	leaves  []Expr
	all     part
	repeats part // the leaves that equal the one before
}

func newHand(leaves []Expr) hand {
	h := hand{leaves: leaves, all: 1<<len(leaves) - 1}
	for i := 1; i < len(leaves); i++ {
		if leaves[i].value.Equal(leaves[i-1].value) {
			h.repeats |= 1 << i
		}
	}
	return h
}

// pick returns the leaves of p.
func (h *hand) pick(p part) []Expr {
	picked := make([]Expr, 0, p.size())
	for ; p != 0; p &= p - 1 {
		picked = append(picked, h.leaves[p.first()])
	}
	return picked
}

// height adds up the heights of p's leaves.
func (h *hand) height(p part) (height int) {
	for ; p != 0; p &= p - 1 {
		height += h.leaves[p.first()].value.height()
	}
	return height
}

// firstRun returns the lowest leaf of p, with those in p that equal it.
func (h *hand) firstRun(p part) part {
	run := p&-p | p&h.repeats
	return run &^ (run + p&-p)
}

// without returns what is left of p after taking out its part q.
func (h *hand) without(p, q part) part {
	rest := p ^ q
	for {
		afterGap := rest & h.repeats &^ (rest << 1)
		if afterGap == 0 {
			return rest
		}
		rest ^= afterGap | afterGap>>1
	}
}

// before returns the greatest part of p that is less than its non-empty part q.
func (h *hand) before(p, q part) part {
	run := h.firstRun(q)
	return q&^run | run>>1&run | p&(q&-q-1)
}

// splits yields each way to divide p in two, once, with the smaller part first.
func (h *hand) splits(p part) iter.Seq2[part, part] {
	return func(yield func(small, large part) bool) {
		for b := h.before(p, p); b != 0; b = h.before(p, b) {
			a := h.without(p, b)
			if a.size() < b.size() || a.size() == b.size() && a <= b {
				if !yield(a, b) {
					return
				}
			}
		}
	}
}

// parts lists the parts of p that have the given size.
func (h *hand) parts(p part, size int) []part {
	return h.appendParts(make([]part, 0, 20), 0, p, size)
}

func (h *hand) appendParts(list []part, taken, rest part, more int) []part {
	if more == 0 {
		return append(list, taken)
	}
	for ; rest.size() >= more; rest &^= h.firstRun(rest) {
		// Either take the next leaf, or pass over it and all that equal it.
		next := rest & -rest
		list = h.appendParts(list, taken|next, rest^next, more-1)
	}
	return list
}

// usable yields the parts that a solution may use, the smallest first.
func (h *hand) usable(rules Rules) iter.Seq[part] {
	return func(yield func(part) bool) {
		for size := rules.fewestUsable(len(h.leaves)); size <= len(h.leaves); size++ {
			for _, p := range h.parts(h.all, size) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// fewestUsable returns how few of n numbers a solution may use.
func (r Rules) fewestUsable(n int) int {
	if r.AllowUnused {
		return 1
	}
	return n
}
