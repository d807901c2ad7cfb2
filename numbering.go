package make24

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sort"
)

// A numbering gives each puzzle of a game an index from 0, and finds the puzzle at an index without
// listing any (combinatorial unranking). Saved dealers rely on it, so it cannot change.
// Its counts are whole Rats: they may be vast, and yet cost little when they fit a word.
type numbering struct {
	game    Game
	piles   []pile
	hands   [][]Rat // at [k][i], the count of different hands of k cards from piles[i:]
	targets Rat
	count   Rat // of puzzles
}

func newNumbering(g Game) *numbering {
	n := &numbering{game: g, piles: g.piles(), hands: make([][]Rat, g.Size+1)}
	for k := range n.hands {
		n.hands[k] = make([]Rat, len(n.piles)+1)
	}
	n.hands[0][len(n.piles)] = Int(1)
	counts := make([]big.Int, g.Size+1) // summed in place, as the largest deck takes millions of steps
	counts[0].SetInt64(1)
	var term big.Int
	for i := len(n.piles) - 1; i >= 0; i-- {
		for k := g.Size; k >= 0; k-- { // downwards, so that the lower counts are still without pile i
			for taken := 1; taken <= min(k, n.piles[i].copies); taken++ {
				counts[k].Add(&counts[k], term.Mul(big.NewInt(n.placings(k, taken)), &counts[k-taken]))
			}
			n.hands[k][i] = fromParts(&counts[k], bigOne)
		}
	}
	n.targets = Int(g.MaxTarget).Sub(Int(g.MinTarget)).Add(Int(1))
	n.count = n.hands[g.Size][0].Mul(n.targets)
	return n
}

// handsTaking returns the count of hands of k cards from piles[i:] with so many from pile i.
func (n *numbering) handsTaking(i, k, taken int) Rat {
	others := n.hands[k-taken][i+1]
	if !n.game.Rules.InOrder {
		return others
	}
	return others.Mul(Int(n.placings(k, taken)))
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

// puzzle returns the puzzle at an index.
func (n *numbering) puzzle(index Rat) Puzzle {
	hand, offset := quoRem(index, n.targets)
	return Puzzle{Numbers: n.hand(hand), Target: Int(n.game.MinTarget).Add(offset), Rules: n.game.Rules}
}

// hand returns the hand at an index. The hands that skip the most piles come first,
// then those that take the fewest cards from their lowest pile.
func (n *numbering) hand(index Rat) []Rat {
	numbers := make([]Rat, n.game.Size)
	free := make([]int, n.game.Size, maxNumbers) // the places in numbers that are still empty
	for place := range free {
		free[place] = place
	}
	for i := 0; len(free) > 0; i++ {
		k := len(free)
		without := n.hands[k][i+1:]
		skipped := firstAtMost(without, index)
		i, index = i+skipped, index.Sub(without[skipped])
		taken := 1
		for count := n.handsTaking(i, k, 1); count.Cmp(index) <= 0; count = n.handsTaking(i, k, taken) {
			index = index.Sub(count)
			taken++
		}
		var placing Rat
		if n.game.Rules.InOrder {
			index, placing = quoRem(index, Int(n.placings(k, taken)))
		}
		free = n.lay(numbers, free, n.piles[i].card, taken, placing.num)
	}
	return numbers
}

// firstAtMost returns the place of the first count that is at most x. The counts must never rise.
func firstAtMost(counts []Rat, x Rat) int {
	if counts[0].big == nil && x.big == nil {
		return sort.Search(len(counts), func(i int) bool { return counts[i].num <= x.num })
	}
	return sort.Search(len(counts), func(i int) bool { return counts[i].Cmp(x) <= 0 })
}

// quoRem divides one whole number by another, and returns the quotient and the remainder.
func quoRem(x, y Rat) (quotient, remainder Rat) {
	switch {
	case y.isOne():
		return x, Rat{}
	case x.big == nil && y.big == nil:
		return Int(x.num / y.num), Int(x.num % y.num)
	}
	q, r := new(big.Int).QuoRem(x.view().Num(), y.view().Num(), new(big.Int))
	return fromParts(q, bigOne), fromParts(r, bigOne)
}

// lay puts copies of a card in some of the free places of a hand, and returns the places left.
// Placing 0 takes the first places, and the others follow in lexicographic order.
func (n *numbering) lay(numbers []Rat, free []int, card Rat, copies int, placing int64) (left []int) {
	if placing == 0 {
		for _, place := range free[:copies] {
			numbers[place] = card
		}
		return free[copies:]
	}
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

// All of a dealer's chance comes from published algorithms, which give the same on every machine and with
// every version of Go. Saved dealers rely on what this file computes, so it cannot change.

// A dealKey picks one of many orders.
type dealKey [sha256.Size]byte

// newDealKey returns the key for the nth use of a seed for some purpose.
func newDealKey(seed uint64, purpose string, n int64) dealKey {
	text := binary.BigEndian.AppendUint64(nil, seed)
	text = binary.BigEndian.AppendUint64(text, uint64(n))
	return sha256.Sum256(append(text, purpose...))
}

func (k dealKey) hash(tag byte, data []byte) [sha256.Size]byte {
	text := make([]byte, 0, 2*sha256.Size)
	text = append(text, k[:]...)
	text = append(text, tag)
	return sha256.Sum256(append(text, data...))
}

// order returns the numbers from 0 to n-1 in a random order. It is for a few: n is at most 256.
func (k dealKey) order(n int) []int {
	order, lots := make([]int, n), make([][sha256.Size]byte, n)
	for i := range order {
		order[i] = i
		lots[i] = k.hash(byte(i), nil)
	}
	slices.SortFunc(order, func(i, j int) int { return bytes.Compare(lots[i][:], lots[j][:]) })
	return order
}

// A permutation is a random order of the numbers below any size, which takes no memory.
//
// It is a Feistel network with cycle walking (Black and Rogaway, "Ciphers with Arbitrary Finite
// Domains"). A number is a pair of digits in a base whose square is a little over the size. Each round
// adds a hash of one digit to the other, which can be undone, so no two numbers end as the same.
// One that ends beyond the size goes through again.
//
// If the size does not fit a word, only a number's remainder modulo maxDealt is permuted, which is
// enough to keep any two apart. Its quotient is drawn at random.
type permutation struct {
	key    dealKey
	size   Rat
	length int64 // the size, or else maxDealt
	base   uint64
}

func newPermutation(k dealKey, size Rat) permutation {
	const margin = 3 // rounds the root up, and keeps off the smallest squares, which mix poorly
	length, fits := size.Int64()
	if !fits {
		length = maxDealt
	}
	return permutation{k, size, length, uint64(math.Sqrt(float64(length))) + margin}
}

// at returns the number at place i, which is below the length.
func (p permutation) at(i int64) Rat {
	x := p.encipher(uint64(i))
	for x >= uint64(p.length) {
		x = p.encipher(x)
	}
	if p.size.big == nil {
		return Int(x)
	}
	lot := make([]byte, p.size.bitLen()/8) // far more than a quotient needs, so that the draw is fair
	rand.NewChaCha8(p.key.hash(0, binary.BigEndian.AppendUint64(nil, x))).Read(lot)
	greatest, _ := quoRem(p.size.Sub(Int(x+1)), Int(p.length))
	_, quotient := quoRem(fromParts(new(big.Int).SetBytes(lot), bigOne), greatest.Add(Int(1)))
	return quotient.Mul(Int(p.length)).Add(Int(x))
}

func (p permutation) encipher(x uint64) uint64 {
	const rounds = 8
	high, low := x/p.base, x%p.base
	for round := range rounds {
		roundKey := binary.BigEndian.Uint32(p.key[4*round:])
		sum, _ := bits.Mul64(mix(uint64(roundKey)<<32|low), p.base) // a hash, scaled to a digit
		sum += high
		if sum >= p.base {
			sum -= p.base
		}
		high, low = low, sum
	}
	return high*p.base + low
}

// mix is the finalizer of SplitMix64 (Steele, Lea and Flood), with Stafford's constants.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
