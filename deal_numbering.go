package make24

import (
	"math/big"
	"sort"
)

// A numbering gives each puzzle of a game an index from 0, and finds the puzzle at an index without
// listing any (combinatorial unranking). Saved dealers rely on it, so it cannot change.
type numbering struct {
	game    Game
	piles   []pile
	hands   [][]big.Int // at [i][k], the count of different hands of k cards from piles[i:]
	targets *big.Int
	count   *big.Int // of puzzles
}

func newNumbering(g Game) *numbering {
	n := &numbering{game: g, piles: g.piles()}
	n.hands = make([][]big.Int, len(n.piles)+1)
	for i := range n.hands {
		n.hands[i] = make([]big.Int, g.Size+1)
	}
	n.hands[len(n.piles)][0].SetInt64(1)
	var term big.Int
	for i := len(n.piles) - 1; i >= 0; i-- {
		for k := range n.hands[i] {
			for taken := range min(k, n.piles[i].copies) + 1 {
				n.hands[i][k].Add(&n.hands[i][k], n.handsTaking(&term, i, k, taken))
			}
		}
	}
	n.targets = new(big.Int).SetUint64(uint64(g.MaxTarget - g.MinTarget))
	n.targets.Add(n.targets, big.NewInt(1))
	n.count = new(big.Int).Mul(&n.hands[0][g.Size], n.targets)
	return n
}

// handsTaking sets z to the count of hands of k cards from piles[i:] with so many from pile i, and returns z.
func (n *numbering) handsTaking(z *big.Int, i, k, taken int) *big.Int {
	return z.Mul(big.NewInt(n.placings(k, taken)), &n.hands[i+1][k-taken])
}

// placings returns in how many ways some equal cards can lie in a hand of k: one, unless their order counts.
func (n *numbering) placings(k, equal int) int64 {
	if !n.game.Rules.InOrder {
		return 1
	}
	ways := int64(1)
	for i := range equal {
		ways = ways * int64(k-i) / int64(i+1)
	}
	return ways
}

// puzzle returns the puzzle at an index, which it uses up.
func (n *numbering) puzzle(index *big.Int) Puzzle {
	var offset big.Int
	index.QuoRem(index, n.targets, &offset)
	return Puzzle{Numbers: n.hand(index), Target: Int(n.game.MinTarget + int64(offset.Uint64())), Rules: n.game.Rules}
}

// hand returns the hand at an index, which it uses up. The hands that skip the most piles come first,
// then those that take the fewest cards from their lowest pile.
func (n *numbering) hand(index *big.Int) []Rat {
	numbers := make([]Rat, n.game.Size)
	free := make([]int, n.game.Size) // the places in numbers that are still empty
	for place := range free {
		free[place] = place
	}
	var count, placing big.Int
	for i := 0; len(free) > 0; i++ {
		k := len(free)
		i += sort.Search(len(n.piles)-i, func(skipped int) bool { return n.hands[i+skipped+1][k].Cmp(index) <= 0 })
		taken := 0
		for n.handsTaking(&count, i, k, taken).Cmp(index) <= 0 {
			index.Sub(index, &count)
			taken++
		}
		index.QuoRem(index, big.NewInt(n.placings(k, taken)), &placing)
		free = n.lay(numbers, free, n.piles[i].card, taken, placing.Int64())
	}
	return numbers
}

// lay puts copies of a card in some of the free places of a hand, and returns the places left.
// Placing 0 takes the first places, and the others follow in lexicographic order.
func (n *numbering) lay(numbers []Rat, free []int, card Rat, copies int, placing int64) (left []int) {
	left = free[:0]
	for i, place := range free {
		if copies > 0 {
			usingPlace := n.placings(len(free)-i-1, copies-1)
			if placing < usingPlace {
				numbers[place] = card
				copies--
				continue
			}
			placing -= usingPlace
		}
		left = append(left, place)
	}
	return left
}
