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

// countHands returns, at [i][k], the count of different hands of k cards from piles[i:].
// The counts are exact up to 2^53, and beyond it serve only as odds.
func countHands(piles []pile, size int) [][]float64 {
	counts := make([][]float64, len(piles)+1)
	for i := range counts {
		counts[i] = make([]float64, size+1)
	}
	counts[len(piles)][0] = 1
	for i, p := range slices.Backward(piles) {
		for k := range counts[i] {
			for taken := 0; taken <= min(k, p.copies); taken++ {
				counts[i][k] += counts[i+1][k-taken]
			}
		}
	}
	return counts
}

// countHands returns the count of g's different hands: exactly, up to 2^53.
func (g Game) countHands() float64 {
	if !g.Rules.InOrder {
		return countHands(g.piles(), g.Size)[0][g.Size]
	}
	counts := make([]float64, g.Size+1) // of the rows of each length, from the piles so far
	counts[0] = 1
	for _, p := range g.piles() {
		for length := g.Size; length > 0; length-- {
			places := 1.0 // for the copies taken: a binomial coefficient
			for taken := 1; taken <= min(length, p.copies); taken++ {
				places = places * float64(length-taken+1) / float64(taken)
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
