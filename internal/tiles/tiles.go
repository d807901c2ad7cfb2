// Package tiles searches a hand under the rules of Countdown: positive integers, + - * /,
// unused numbers allowed, no fractions, no negatives. Values are plain words.
//
// Its searches go through the parts from the smallest up. So they leave out 0, and steps
// such as x * 1 that make one of their operands: fewer numbers would have done as well.
package tiles

import (
	"example.com/make24/internal/budget"
	"example.com/make24/internal/parts"
)

// What the searches support.
const (
	MaxTiles = 7

	// MaxBits is the most bits that tile + 1 may have, summed over a hand, and that a target may have.
	// It keeps every value exact in a float64, and every range of targets well within a word.
	MaxBits = 53

	// MaxRange is the most targets in a range, as each gets a flag.
	MaxRange = 1 << 20
)

// A hand is the tiles of one search, in ascending order.
type hand struct {
	*budget.Budget
	parts.Hand
	tiles []uint64
}

func newHand(b *budget.Budget, tiles []uint64) hand {
	return hand{b, parts.NewHand(len(tiles), func(i, j int) bool { return tiles[i] == tiles[j] }), tiles}
}

// tile returns the first number of p.
func (h *hand) tile(p parts.Part) uint64 { return h.tiles[p.First()] }

// appendResults appends what x makes with each of ys.
func appendResults(values []uint64, x uint64, ys []uint64) []uint64 {
	for _, y := range ys {
		lo, hi := min(x, y), max(x, y)
		values = append(values, hi+lo)
		if hi != lo && hi != 2*lo {
			values = append(values, hi-lo)
		}
		if lo > 1 {
			values = append(values, hi*lo)
			if quotient, exact := divide(hi, lo); exact && quotient != lo {
				values = append(values, quotient)
			}
		}
	}
	return values
}

// divide returns hi/lo, and whether that is an integer. Floats divide several times as fast as
// words on many processors, and IEEE 754 makes them exact whenever the true quotient is a float.
func divide(hi, lo uint64) (quotient uint64, exact bool) {
	quotient = uint64(int64(float64(int64(hi)) / float64(int64(lo))))
	return quotient, quotient*lo == hi
}

// oneIf compiles to code without a branch.
func oneIf(is bool) int {
	if is {
		return 1
	}
	return 0
}
