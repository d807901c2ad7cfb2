// Package sums is a short cut for large hands. It looks for what a person would try first: adding and
// subtracting the cards, after multiplying a pair or two. That needs no brackets and no fractions.
package sums

import (
	"math/big"
	"slices"

	"example.com/make24/internal/plan"
)

// MaxValue is the largest card or target. It keeps the sets of totals small.
const MaxValue = 1000

// A term is a card, or the product of two.
type term struct {
	value       int64
	card, other int // the same, for one card
}

type search struct {
	target int64
	tries  int       // that are left
	totals []big.Int // at index i, a bit for each total that some of the first i terms have
}

// Solve returns a plan that makes the target from all the cards, which are in ascending order. All are positive. False proves nothing.
func Solve(cards []int64, target int64) (plan.Plan, bool) {
	const mostProducts, mostTries = 2, 400
	terms := make([]term, len(cards))
	for i, card := range cards {
		terms[i] = term{card, i, i}
	}
	s := search{target, mostTries, make([]big.Int, len(cards)+1)}
	for products := range mostProducts + 1 {
		if steps := s.withProducts(terms, products); steps != nil {
			return steps, true
		}
	}
	return nil, false
}

// withProducts multiplies some more pairs of the terms that are cards, the smallest first, and then chooses the signs.
func (s *search) withProducts(terms []term, products int) plan.Plan {
	if products == 0 {
		return s.withSigns(terms)
	}
	for j, y := range terms {
		for i, x := range terms[:j] {
			if s.tries <= 0 || y.card != y.other {
				return nil // the products stand last
			}
			rest := slices.Concat(terms[:i], terms[i+1:j], terms[j+1:], []term{{x.value * y.value, y.card, x.card}})
			if steps := s.withProducts(rest, products-1); steps != nil {
				return steps
			}
		}
	}
	return nil
}

// withSigns finds terms to subtract. They must total half of what the sum of all is above the target.
func (s *search) withSigns(terms []term) plan.Plan {
	s.tries--
	excess := -s.target
	for _, t := range terms {
		excess += t.value
	}
	if excess < 0 || excess%2 != 0 || excess > 20*MaxValue {
		return nil
	}
	s.totals[0].SetInt64(1)
	for i, t := range terms {
		s.totals[i+1].Or(s.totals[i+1].Lsh(&s.totals[i], uint(t.value)), &s.totals[i])
	}
	left := int(excess / 2)
	if s.totals[len(terms)].Bit(left) == 0 {
		return nil
	}
	var added, subtracted plan.Plan
	for i, t := range slices.Backward(terms) {
		switch {
		case s.totals[i].Bit(left) == 0: // the terms before it cannot do without it
			left -= int(t.value)
			subtracted = append(t.appendTo(subtracted), plan.Step{Op: plan.Sub})
		case added == nil:
			added = t.appendTo(nil)
		default:
			added = append(t.appendTo(added), plan.Step{Op: plan.Add})
		}
	}
	return append(added, subtracted...)
}

func (t term) appendTo(steps plan.Plan) plan.Plan {
	if steps = append(steps, plan.Card(t.card)); t.other != t.card {
		steps = append(steps, plan.Card(t.other), plan.Step{Op: plan.Mul})
	}
	return steps
}
