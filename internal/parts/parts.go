// Package parts lists and splits the selections from a hand. A hand is a multiset, so
// selections that differ only in which of some equal cards they take count as one.
package parts

import (
	"iter"
	"math/bits"
)

// A Part is a selection from a hand, with a bit for each card. Of a run of equal
// cards it always takes the first ones, so equal selections are the same Part.
type Part uint32

// Size returns the count of cards in p.
func (p Part) Size() int { return bits.OnesCount32(uint32(p)) }

// First returns the index of p's lowest card.
func (p Part) First() int { return bits.TrailingZeros32(uint32(p)) }

// Cards yields the index of each card in p, from the lowest.
func (p Part) Cards() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := p; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}

// A Hand knows which cards there are, and which of them are equal. Equal cards stand side by side.
type Hand struct {
	All     Part
	Repeats Part // the cards that equal the one before
}

// NewHand returns a hand of n cards, in which same(i, i-1) tells the repeats.
func NewHand(n int, same func(i, j int) bool) Hand {
	h := Hand{All: 1<<n - 1}
	for i := 1; i < n; i++ {
		if same(i, i-1) {
			h.Repeats |= 1 << i
		}
	}
	return h
}

// firstRun returns the lowest card of p, with those in p that equal it.
func (h Hand) firstRun(p Part) Part {
	lowest := p & -p
	run := lowest | p&h.Repeats
	return run &^ (run + lowest) // the carry clears just the unbroken run of bits from the lowest
}

// Without returns what is left of p after taking out its part q.
func (h Hand) Without(p, q Part) Part {
	rest := p ^ q
	for {
		afterGap := rest & h.Repeats &^ (rest << 1)
		if afterGap == 0 {
			return rest
		}
		rest ^= afterGap | afterGap>>1 // each moves down to the equal card before it
	}
}

// before returns the greatest part of p that is less than its non-empty part q. It counts
// down in a mixed radix: one card fewer of q's first run, and all of p's cards below that run.
func (h Hand) before(p, q Part) Part {
	run := h.firstRun(q)
	return q&^run | run>>1&run | p&(q&-q-1)
}

// Splits yields each way to divide p in two, once, with the smaller part first.
func (h Hand) Splits(p Part) iter.Seq2[Part, Part] {
	return func(yield func(small, large Part) bool) {
		for b := h.before(p, p); b != 0; b = h.before(p, b) {
			a := h.Without(p, b)
			if a.Size() < b.Size() || a.Size() == b.Size() && a <= b {
				if !yield(a, b) {
					return
				}
			}
		}
	}
}

// Parts lists the parts of p that have the given size.
func (h Hand) Parts(p Part, size int) []Part { return h.AppendParts(make([]Part, 0, 20), 0, p, size) }

// AppendParts appends each part that has the cards of taken, and the given count more from rest.
func (h Hand) AppendParts(list []Part, taken, rest Part, more int) []Part {
	if more == 0 {
		return append(list, taken)
	}
	for ; rest.Size() >= more; rest &^= h.firstRun(rest) {
		// Either take the next card, or pass over it and all that equal it.
		next := rest & -rest
		list = h.AppendParts(list, taken|next, rest^next, more-1)
	}
	return list
}

// AtLeast yields the parts of the hand that have the given size or more, the smallest first.
func (h Hand) AtLeast(fewest int) iter.Seq[Part] {
	return func(yield func(Part) bool) {
		for size := fewest; size < h.All.Size(); size++ {
			for _, p := range h.Parts(h.All, size) {
				if !yield(p) {
					return
				}
			}
		}
		yield(h.All)
	}
}
