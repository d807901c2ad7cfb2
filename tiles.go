package make24

import (
	"math/bits"
	"slices"
)

// A tiles is the table for the rules of Countdown: up to seven positive integers,
// + - * /, unused numbers allowed, no fractions, no negatives. Values are plain
// words. A part's set leaves out 0, and whatever a smaller part of it makes, as
// a solution that used those could do with fewer numbers.
type tiles struct {
	*budget
	hand
	rules  Rules
	sets   [1 << maxListed][]uint64 // by part; nil until built
	shared map[tileKey][]uint64     // sets already built for other hands; may be nil
	seen   wordSet
	fresh  []uint64
}

// A tileKey holds the numbers of a part, in ascending order.
type tileKey [maxListed]uint64

// tileHeight keeps every value, and every window of targets, well within a word.
const tileHeight = 60

// newTiles returns nil unless the leaves and rules suit it.
func newTiles(b *budget, leaves []Expr, rules Rules) *tiles {
	if rules != countdownRules() || len(leaves) > maxListed || leaves[0].value.Sign() <= 0 {
		return nil
	}
	h := newHand(leaves)
	if h.height(h.all) > tileHeight {
		return nil
	}
	return &tiles{budget: b, hand: h, rules: rules}
}

func isTileTarget(target Rat) bool {
	return target.IsInt() && target.Sign() > 0 && target.height() <= tileHeight
}

func (t *tiles) key(p part) (key tileKey) {
	for i := 0; p != 0; i, p = i+1, p&(p-1) {
		key[i] = uint64(t.leaves[p.first()].value.num)
	}
	return key
}

// set returns the values of p. Once the budget is spent, some may be missing.
func (t *tiles) set(p part) []uint64 {
	if t.sets[p] == nil && t.shared != nil {
		t.sets[p] = t.shared[t.key(p)]
	}
	if t.sets[p] == nil {
		t.sets[p] = t.build(p)
	}
	return t.sets[p]
}

func (t *tiles) build(p part) []uint64 {
	if p.size() == 1 {
		return []uint64{uint64(t.leaves[p.first()].value.num)}
	}
	most, known := 0, 0
	for a, b := range t.splits(p) {
		xs, ys := t.set(a), t.set(b)
		most, known = most+4*len(xs)*len(ys), known+len(xs)+len(ys)
	}
	const bytesPerValue = wordSetBytes + 8
	if !t.reserve(bytesPerValue * int64(max(0, most+known-cap(t.fresh)))) {
		return nil
	}
	t.seen.reset(most + known)
	for a, b := range t.splits(p) {
		for _, v := range t.sets[a] {
			t.seen.add(v)
		}
		for _, v := range t.sets[b] {
			t.seen.add(v)
		}
	}
	fresh := slices.Grow(t.fresh[:0], most+known)
	for a, b := range t.splits(p) {
		for _, x := range t.sets[a] {
			for _, y := range t.sets[b] {
				lo, hi := min(x, y), max(x, y)
				fresh = append(fresh, hi+lo, hi*lo)
				if hi > lo {
					fresh = append(fresh, hi-lo)
				}
				if hi%lo == 0 {
					fresh = append(fresh, hi/lo)
				}
			}
		}
	}
	t.fresh = fresh
	n := 0
	for _, v := range fresh {
		fresh[n] = v
		if t.seen.add(v) {
			n++
		}
	}
	if !t.reserve(8 * int64(n)) {
		return nil
	}
	return append([]uint64{}, fresh[:n]...)
}

// A window records which of a range of positive integers have been made.
type window struct {
	from uint64
	made []bool // one longer than the range: the last takes whatever falls outside
}

func (w window) mark(v uint64) { w.made[min(v-w.from, uint64(len(w.made)-1))] = true }

func (w window) has(v uint64) bool { return v-w.from < uint64(len(w.made)-1) && w.made[v-w.from] }

// mark records in w the values of p, without storing them.
func (t *tiles) mark(w window, p part) {
	if t.sets[p] != nil || p.size() == 1 || t.shared[t.key(p)] != nil {
		for _, v := range t.set(p) {
			w.mark(v)
		}
		return
	}
	for a, b := range t.splits(p) {
		ys := t.set(b)
		for _, x := range t.set(a) {
			w.markResults(x, ys)
		}
	}
}

// markResults marks what x makes with each of ys, with no branch or division in the main loop.
func (w window) markResults(x uint64, ys []uint64) {
	// Multiplying by the inverse of x modulo 2^64 divides its multiples exactly.
	// It takes other numbers to above 2^64/x, and so out of the window, unless x is vast.
	twos := bits.TrailingZeros64(x)
	inverse := oddInverse(x >> twos)
	vast, _ := bits.Mul64(x, w.from+uint64(len(w.made)))
	if vast != 0 {
		inverse = 0 // no y within a word is as much as x times the window
	}
	for _, y := range ys {
		w.mark(x + y)
		w.mark(max(x, y) - min(x, y))
		w.mark(x * y)
		w.mark(bits.RotateLeft64(y*inverse, -twos))
	}
	if x < w.from && vast == 0 {
		return
	}
	for _, y := range ys {
		if lo, hi := min(x, y), max(x, y); (y < x || vast != 0) && hi%lo == 0 {
			w.mark(hi / lo)
		}
	}
}

// oddInverse returns 1/x modulo 2^64, by Newton's method: each round doubles the right bits, from five.
func oddInverse(x uint64) uint64 {
	inverse := 3*x ^ 2
	for range 4 {
		inverse *= 2 - x*inverse
	}
	return inverse
}

// solve returns an expression for the target with as few numbers as possible.
func (t *tiles) solve(target int64) (Expr, bool) {
	return t.solveMarking(window{uint64(target), make([]bool, 2)}, uint64(target))
}

// solveMarking is solve, but leaves in w all the values that it passed.
func (t *tiles) solveMarking(w window, target uint64) (Expr, bool) {
	for p := range t.usable(t.rules) {
		if t.mark(w, p); t.spent() {
			break
		}
		if w.has(target) {
			return t.explain(p, target)
		}
	}
	return Expr{}, false
}

// closest returns the expression nearest the target, unless that is far off.
func (t *tiles) closest(target int64) (Expr, bool) {
	const near = 256
	w := window{uint64(max(target-near, 1)), make([]bool, 2*near+2)}
	if e, found := t.solveMarking(w, uint64(target)); found || t.spent() {
		return e, found
	}
	// A value as near as 0 is would have to be weighed against it, and the sets leave 0 out.
	for away := int64(1); away <= near && away < target; away++ {
		var best Expr
		for _, v := range [...]int64{target - away, target + away} {
			if w.has(uint64(v)) {
				if e, _ := t.solve(v); best.value.isZero() || e.joins < best.joins {
					best = e
				}
			}
		}
		if !best.value.isZero() {
			return best, true
		}
	}
	return Expr{}, false
}

// explain returns an expression for v from the sets of p's parts.
func (t *tiles) explain(p part, v uint64) (Expr, bool) {
	if p.size() == 1 {
		return t.leaves[p.first()], true
	}
	for a, b := range t.splits(p) {
		ys := t.set(b)
		for _, x := range t.set(a) {
			for _, y := range ys {
				if op := tileOp(max(x, y), min(x, y), v); op != Number {
					left, _ := t.explain(a, x)
					right, _ := t.explain(b, y)
					if x < y {
						left, right = right, left
					}
					return t.rules.step(op, left, right)
				}
			}
		}
	}
	return Expr{}, false
}

// tileOp returns the operator for which hi op lo is v, or Number.
func tileOp(hi, lo, v uint64) Op {
	switch over, product := bits.Mul64(lo, v); {
	case hi+lo == v:
		return Add
	case hi-lo == v:
		return Sub
	case hi*lo == v:
		return Mul
	case over == 0 && product == hi:
		return Div
	}
	return Number
}
