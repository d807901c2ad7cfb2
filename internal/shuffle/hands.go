// Package shuffle puts the hands of a deck in a random order without listing them: it
// numbers the hands, and permutes the numbers.
//
// Saved dealers rely on all that it computes, so its results cannot change. Its randomness
// comes from published algorithms, which give the same on every machine.
package shuffle

import (
	"math/big"
	"math/bits"
	"sort"

	"example.com/make24/internal/budget"
)

// A Deck describes the hands of a game. Equal cards form a pile, and a card is known by the index of its pile.
type Deck struct {
	Copies  []int // of the card in each pile
	Size    int   // of a hand
	InOrder bool  // each order of the same cards is another hand
}

// Count returns the count of different hands, unless the budget is spent.
func (d Deck) Count(b *budget.Budget) *big.Int { return d.count(b, func(int, []big.Int) {}) }

// count takes in one pile after another, from the last. For each, it tells
// visit how many hands of each length can be drawn from that pile on.
func (d Deck) count(b *budget.Budget, visit func(pile int, counts []big.Int)) *big.Int {
	counts := make([]big.Int, d.Size+1)
	counts[0].SetInt64(1)
	visit(len(d.Copies), counts)
	var term big.Int
	for pile := len(d.Copies) - 1; pile >= 0 && !b.Spent(); pile-- {
		for k := d.Size; k > 0; k-- { // downwards, so that the lower counts are still without this pile
			for taken := 1; taken <= min(k, d.Copies[pile]); taken++ {
				counts[k].Add(&counts[k], term.Mul(big.NewInt(d.placings(k, taken)), &counts[k-taken]))
			}
		}
		visit(pile, counts)
	}
	return &counts[d.Size]
}

// placings returns in how many ways some equal cards can lie in a hand of k: one, unless their order counts.
func (d Deck) placings(k, equal int) int64 {
	ways := int64(1)
	for i := 0; d.InOrder && i < equal; i++ {
		ways = ways * int64(k-i) / int64(i+1)
	}
	return ways
}

// A Numbering gives each hand of a deck an index from 0, and finds the hand at an index (combinatorial unranking).
type Numbering struct {
	Deck
	Hands *big.Int // their count

	// For each length of hand, the count that can be drawn from each pile on. The counts
	// of one length have the same width and lie side by side, as there may be millions.
	counts [][]big.Word
	widths []int
}

// Number returns the numbering of d's hands. If the budget is spent, it is of no use.
func (d Deck) Number(b *budget.Budget) *Numbering {
	n, piles := &Numbering{Deck: d}, len(d.Copies)
	for k := range d.Size + 1 {
		width := k*bits.Len(uint(piles))/bits.UintSize + 1 // there are at most piles^k hands
		n.widths = append(n.widths, width)
		b.Reserve(int64(piles+1) * int64(width*bits.UintSize/8))
	}
	if b.Spent() {
		return n
	}
	for _, width := range n.widths {
		n.counts = append(n.counts, make([]big.Word, (piles+1)*width))
	}
	n.Hands = d.count(b, func(pile int, counts []big.Int) {
		for k := range counts {
			copy(n.words(k, pile), counts[k].Bits())
		}
	})
	return n
}

// words returns the count of hands of k cards that can be drawn from a pile on.
func (n *Numbering) words(k, pile int) []big.Word {
	return n.counts[k][pile*n.widths[k]:][:n.widths[k]]
}

// Hand returns the cards of the hand at an index, which it overwrites. The hands that skip the
// most piles come first, then those that take the fewest cards from their lowest pile.
func (n *Numbering) Hand(index *big.Int) []int {
	hand := make([]int, 2*n.Size)
	hand, free := hand[:n.Size], hand[n.Size:] // free lists the places that are still empty
	for place := range free {
		free[place] = place
	}
	var stored, product, placing big.Int
	for pile := 0; len(free) > 0; pile++ {
		k := len(free)
		pile += sort.Search(len(n.Copies)-pile, func(skipped int) bool { return isAtMost(n.words(k, pile+skipped+1), index.Bits()) })
		index.Sub(index, stored.SetBits(n.words(k, pile+1)))

		taken := 1
		for ; ; taken++ {
			hands := stored.SetBits(n.words(k-taken, pile+1))
			if n.InOrder {
				hands = product.Mul(hands, big.NewInt(n.placings(k, taken)))
			}
			if hands.Cmp(index) > 0 {
				break
			}
			index.Sub(index, hands)
		}
		if n.InOrder {
			index.QuoRem(index, big.NewInt(n.placings(k, taken)), &placing)
		}
		free = n.lay(hand, free, pile, taken, placing.Int64())
	}
	return hand
}

// isAtMost compares a count with an index that has no more words. It is a few times as fast as making a big.Int of each count.
func isAtMost(count, index []big.Word) bool {
	for i := len(count) - 1; i >= 0; i-- {
		var word big.Word
		if i < len(index) {
			word = index[i]
		}
		if count[i] != word {
			return count[i] < word
		}
	}
	return true
}

// lay puts copies of a card in some of the free places of a hand, and returns the places left.
// Placing 0 takes the first places, and the others follow in lexicographic order.
func (n *Numbering) lay(hand, free []int, card, copies int, placing int64) (left []int) {
	left = free[:0]
	for i, place := range free {
		if copies > 0 {
			usingPlace := n.placings(len(free)-i-1, copies-1)
			if placing < usingPlace {
				hand[place] = card
				copies--
				continue
			}
			placing -= usingPlace
		}
		left = append(left, place)
	}
	return left
}
