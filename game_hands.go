package make24

import (
	"iter"
	"slices"
)

// A pile is all the copies of one card.
type pile struct {
	card   Rat
	copies int
}

// piles returns the deck in ascending order.
func (g Game) piles() (piles []pile) {
	cards := slices.Clone(g.Deck)
	slices.SortFunc(cards, Rat.Cmp)
	for _, card := range cards {
		if len(piles) == 0 || !piles[len(piles)-1].card.Equal(card) {
			piles = append(piles, pile{card: card})
		}
		piles[len(piles)-1].copies++
	}
	return piles
}

// countHands returns the count of g's different hands: exactly, up to 2^53.
func (g Game) countHands() float64 {
	counts := make([]float64, g.Size+1) // of the hands of each length, from the piles so far
	counts[0] = 1
	for _, p := range g.piles() {
		for length := g.Size; length > 0; length-- {
			places := 1.0 // for the copies taken, if their order counts: a binomial coefficient
			for taken := 1; taken <= min(length, p.copies); taken++ {
				if g.Rules.InOrder {
					places = places * float64(length-taken+1) / float64(taken)
				}
				counts[length] += places * counts[length-taken]
			}
		}
	}
	return counts[g.Size]
}

// hands yields every different hand of g, each a new slice, in lexicographic order.
// Unless the rules fix the order of its cards, that is ascending.
func (g Game) hands() iter.Seq[[]Rat] {
	return func(yield func([]Rat) bool) {
		piles, cards := g.piles(), make([]Rat, g.Size)
		var fill func(place, firstPile int) bool
		fill = func(place, firstPile int) bool {
			if place == g.Size {
				return yield(slices.Clone(cards))
			}
			if g.Rules.InOrder {
				firstPile = 0
			}
			for i := firstPile; i < len(piles); i++ {
				if piles[i].copies == 0 {
					continue
				}
				cards[place] = piles[i].card
				piles[i].copies--
				if !fill(place+1, i) {
					return false
				}
				piles[i].copies++
			}
			return true
		}
		fill(0, 0)
	}
}
