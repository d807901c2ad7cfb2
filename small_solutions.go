package make24

import (
	"cmp"
	"math/bits"
	"slices"
)

// This file lists the distinct solutions of four whole cards to a whole, positive target. It is the
// fast twin of solutions_form.go for that case, in which a form fits a word and signs need no care.

// A smallVariant is one way to write a solution.
type smallVariant struct {
	simplicity
	key   smallKey
	cards uint // as digits, in the order written
	steps [3]smallNode
}

func compareSmall(v, w *smallVariant) int {
	return cmp.Or(v.compare(&w.simplicity), cmp.Compare(w.cards, v.cards))
}

func (s *smallHand) canList() bool {
	return s.cards == 4 && !s.signed && s.target.num > 0 && s.target.den == 1 &&
		!slices.ContainsFunc(s.nodes[:4], func(n smallNode) bool { return n.value.den > 1 })
}

// solutions returns each distinct solution, the simplest first.
func (s *smallHand) solutions() []Expr {
	const root = 6
	steps := (*[3]smallNode)(s.nodes[4:])
	distinct := make([]smallVariant, 0, 12)
	s.searchFour(firstFour, func() bool {
		v := smallVariant{steps: *steps}
		s.measure(&v, root)
		_, v.key = s.form(root)
		i := 0
		for i < len(distinct) && distinct[i].key != v.key {
			i++
		}
		if i == len(distinct) {
			distinct = append(distinct, v)
		} else if w := &distinct[i]; cmp.Or(v.compareForms(&w.simplicity), compareSmall(&v, w)) < 0 {
			distinct[i] = v
		}
		return false
	})
	slices.SortFunc(distinct, func(v, w smallVariant) int { return compareSmall(&v, &w) })
	solutions := make([]Expr, len(distinct))
	for i := range distinct {
		*steps = distinct[i].steps
		solutions[i] = s.expr()
	}
	return solutions
}

func (s *smallHand) measure(v *smallVariant, at uint8) {
	n := &s.nodes[at]
	if n.op == Number {
		v.cards = v.cards<<4 | uint(s.rank(at))
		return
	}
	v.count(n.op, s.nodes[n.left].op, s.nodes[n.right].op, n.value.rat())
	s.measure(v, n.left)
	s.measure(v, n.right)
}

// A smallKey spells a form in hexadecimal digits other than 0: the rank of a card, or one of these.
type smallKey uint64

const (
	sumDigit smallKey = 5 + iota
	productDigit
	invertedDigit
	endDigit
)

func (k smallKey) then(more smallKey) smallKey { return k<<((bits.Len64(uint64(more))+3)&^3) | more }

// rank numbers the cards from 1, with equal ones alike.
func (s *smallHand) rank(card uint8) smallKey {
	for card > 0 && s.nodes[card-1].value == s.nodes[card].value {
		card--
	}
	return smallKey(card + 1)
}

// A smallPart is a term of a sum, or a factor of a product.
type smallPart struct {
	key      smallKey
	at       uint8
	inverted bool
}

// smallParts are those of one sum or product, in order of key.
type smallParts struct {
	family Op
	count  uint
	list   [4]smallPart
}

// form returns the key of a node, and the node that it comes down to without its idle parts.
func (s *smallHand) form(at uint8) (uint8, smallKey) {
	parts := smallParts{family: s.nodes[at].op.family()}
	s.gather(&parts, at, false)
	left := s.withoutIdle(&parts)
	if only := &parts.list[bits.TrailingZeros(left)]; left&(left-1) == 0 && !only.inverted {
		return only.at, only.key
	}
	key := sumDigit
	if parts.family == Mul {
		key = productDigit
	}
	for ; left != 0; left &= left - 1 {
		key = key.then(parts.list[bits.TrailingZeros(left)].key)
	}
	return at, key.then(endDigit)
}

// gather adds the parts of a node; inverted subtracts or divides by them.
func (s *smallHand) gather(parts *smallParts, at uint8, inverted bool) {
	var key smallKey
	if op := s.nodes[at].op; op == Number {
		key = s.rank(at)
	} else if op.family() != parts.family {
		at, key = s.form(at)
	}
	n := &s.nodes[at]
	if n.op.family() == parts.family {
		s.gather(parts, n.left, inverted)
		s.gather(parts, n.right, inverted != (n.op != parts.family))
		return
	}
	// Adding 0 is the same as subtracting it, and multiplying by 1 the same as dividing.
	if inverted = inverted && n.value != parts.identity(); inverted {
		key = key.then(invertedDigit)
	}
	i := parts.count
	for ; i > 0 && key < parts.list[i-1].key; i-- {
		parts.list[i] = parts.list[i-1]
	}
	parts.list[i] = smallPart{key, at, inverted}
	parts.count++
}

func (parts *smallParts) identity() fraction { return fraction{int64(oneIf(parts.family == Mul)), 1} }

// withoutIdle returns a bit for each part that is left after dropping the groups
// that add up to 0 or multiply to 1, the smallest first, but never all.
func (s *smallHand) withoutIdle(parts *smallParts) (left uint) {
	left = 1<<parts.count - 1
	var totals [16]fraction // by group
	var idle uint           // a bit for each group
	totals[0] = parts.identity()
	for group := uint(1); group < left; group++ {
		part := &parts.list[bits.TrailingZeros(group)]
		x, y := totals[group&(group-1)], s.nodes[part.at].value
		switch {
		case parts.family == Mul && part.inverted:
			x = fraction{x.num * y.den, x.den * y.num}
		case parts.family == Mul:
			x = fraction{x.num * y.num, x.den * y.den}
		case part.inverted:
			x = fraction{x.num*y.den - y.num*x.den, x.den * y.den}
		default:
			x = fraction{x.num*y.den + y.num*x.den, x.den * y.den}
		}
		totals[group] = x
		idle |= uint(oneIf(x.equals(totals[0]))) << group
	}
	for size := 1; idle != 0; size++ {
		for groups := idle; groups != 0; groups &= groups - 1 {
			if group := uint(bits.TrailingZeros(groups)); bits.OnesCount(group) == size {
				if idle ^= 1 << group; group&left == group && group != left {
					left ^= group
				}
			}
		}
	}
	return left
}
