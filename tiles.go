package make24

import "example.com/make24/internal/budget"

// A tiles is a hand under the rules of Countdown: up to seven positive integers,
// + - * /, unused numbers allowed, no fractions, no negatives. Values are plain words.
//
// Its searches go through the parts from the smallest up. So they leave out 0, and steps
// such as x * 1 that make one of their operands: fewer numbers would have done as well.
type tiles struct {
	*budget.Budget
	hand
}

// tileHeight keeps every value exact in a float64, and every window of targets well within a word.
const tileHeight = 53

// asTiles reports whether the leaves and rules are those of Countdown.
func asTiles(b *budget.Budget, leaves []Expr, rules Rules) (tiles, bool) {
	if rules != countdownRules() || len(leaves) > maxListed || leaves[0].value.Sign() <= 0 {
		return tiles{}, false
	}
	h := newHand(leaves)
	return tiles{b, h}, h.height(h.All) <= tileHeight
}

func isTileTarget(target Rat) bool {
	return target.IsInt() && target.Sign() > 0 && target.height() <= tileHeight
}

// tile returns the first number of p.
func (t *tiles) tile(p part) uint64 { return uint64(t.leaves[p.First()].value.num) }

// appendTileResults appends what x makes with each of ys.
func appendTileResults(values []uint64, x uint64, ys []uint64) []uint64 {
	for _, y := range ys {
		lo, hi := min(x, y), max(x, y)
		values = append(values, hi+lo)
		if hi != lo && hi != 2*lo {
			values = append(values, hi-lo)
		}
		if lo > 1 {
			values = append(values, hi*lo)
			if quotient, exact := divideWords(hi, lo); exact && quotient != lo {
				values = append(values, quotient)
			}
		}
	}
	return values
}

// divideWords returns hi/lo, and whether that is an integer. Floats divide several times as fast as
// words on many processors, and IEEE 754 makes them exact whenever the true quotient is a float.
func divideWords(hi, lo uint64) (quotient uint64, exact bool) {
	quotient = uint64(int64(float64(int64(hi)) / float64(int64(lo))))
	return quotient, quotient*lo == hi
}
