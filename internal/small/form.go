package small

import (
	"math/bits"
	"slices"

	"example.com/make24/internal/plan"
)

// This file tells solutions apart by their canonical forms: sums and products are flattened, their
// parts sorted, and the idle ones dropped. For four whole cards, a form fits a word and signs need no care.

// A key spells a form in hexadecimal digits other than 0: the rank of a card, or one of these.
type key uint64

const (
	sumDigit key = ListedCards + 1 + iota
	productDigit
	invertedDigit
	endDigit
)

func (k key) digits() int       { return (bits.Len64(uint64(k)) + 3) / 4 }
func (k key) then(more key) key { return k<<(4*uint(more.digits())) | more }

// A lister is a search with what it needs to tell matches apart.
type lister struct {
	search
	ranks [ListedCards]key // the cards, numbered from 1 with equal ones alike

	// The latest form with each count of parts. A match often only regroups the parts of the one before.
	latest [ListedCards + 1]form
}

func (s *lister) start(p Puzzle) {
	s.search.start(p)
	for i := range s.ranks {
		s.ranks[i] = key(slices.Index(p.Cards, p.Cards[i]) + 1)
	}
}

// A form is a sum or a product, with and without its idle parts.
type form struct {
	whole, key key
	kept       uint // has a bit for each part that is not idle
}

// A part is a term of a sum, or a factor of a product.
type part struct {
	key      key
	at       uint8
	inverted bool // it is subtracted, or divides
}

// A partList has the parts of one sum or product, in order of key.
type partList struct {
	family plan.Op
	count  uint
	list   [ListedCards]part
}

// identity returns what an idle group of the parts comes to: 0 in a sum, and 1 in a product.
func (ps *partList) identity() fraction {
	if ps.family == plan.Mul {
		return fraction{1, 1}
	}
	return fraction{0, 1}
}

// spell returns the key of the sum or product of some parts, which have a bit each.
func (ps *partList) spell(parts uint) key {
	k := sumDigit
	if ps.family == plan.Mul {
		k = productDigit
	}
	for ; parts != 0; parts &= parts - 1 {
		k = k.then(ps.list[bits.TrailingZeros(parts)].key)
	}
	return k.then(endDigit)
}

// form returns the node that a step comes down to without its idle parts, and its key.
func (s *lister) form(at uint8) (uint8, key) {
	ps := partList{family: family(s.nodes[at].op)}
	s.gather(&ps, at, false)
	f := &s.latest[ps.count]
	if whole := ps.spell(1<<ps.count - 1); whole != f.whole {
		kept := s.withoutIdle(&ps)
		*f = form{whole, ps.spell(kept), kept}
	}
	if first := &ps.list[bits.TrailingZeros(f.kept)]; f.kept&(f.kept-1) == 0 && !first.inverted {
		return first.at, first.key
	}
	return at, f.key
}

// gather adds the parts of a node; inverted subtracts or divides by them.
func (s *lister) gather(ps *partList, at uint8, inverted bool) {
	var k key
	if op := s.nodes[at].op; op == plan.Push {
		k = s.ranks[at]
	} else if family(op) != ps.family {
		at, k = s.form(at)
	}
	n := &s.nodes[at]
	if family(n.op) == ps.family {
		s.gather(ps, n.left, inverted)
		s.gather(ps, n.right, inverted != (n.op != ps.family))
		return
	}
	// Adding 0 is the same as subtracting it, and multiplying by 1 the same as dividing.
	inverted = inverted && !n.value.equals(ps.identity())
	if inverted {
		k = k.then(invertedDigit)
	}
	i := ps.count
	for ; i > 0 && k < ps.list[i-1].key; i-- {
		ps.list[i] = ps.list[i-1]
	}
	ps.list[i] = part{k, at, inverted}
	ps.count++
}

// withoutIdle returns a bit for each part that is kept after dropping the groups
// that add up to 0 or multiply to 1, the smallest first, but never all.
func (s *lister) withoutIdle(ps *partList) (kept uint) {
	kept = 1<<ps.count - 1
	idle := s.idleGroups(ps)
	for size := 1; idle != 0; size++ {
		for groups := idle; groups != 0; groups &= groups - 1 {
			group := uint(bits.TrailingZeros(groups))
			if bits.OnesCount(group) != size {
				continue
			}
			idle ^= 1 << group
			if group&kept == group && group != kept {
				kept ^= group
			}
		}
	}
	return kept
}

// idleGroups returns a bit for each idle group of some but not all of the parts. A group has a bit for each part.
func (s *lister) idleGroups(ps *partList) (idle uint) {
	var totals [1 << ListedCards]fraction
	totals[0] = ps.identity()
	for group := uint(1); group < 1<<ps.count-1; group++ {
		first := &ps.list[bits.TrailingZeros(group)]
		x, y := totals[group&(group-1)], s.nodes[first.at].value
		switch {
		case ps.family == plan.Mul && first.inverted:
			x = fraction{x.num * y.den, x.den * y.num}
		case ps.family == plan.Mul:
			x = fraction{x.num * y.num, x.den * y.den}
		case first.inverted:
			x = fraction{x.num*y.den - y.num*x.den, x.den * y.den}
		default:
			x = fraction{x.num*y.den + y.num*x.den, x.den * y.den}
		}
		totals[group] = x
		if x.equals(totals[0]) {
			idle |= 1 << group
		}
	}
	return idle
}
