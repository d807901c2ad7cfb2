package make24

import (
	"math/bits"
	"slices"

	"example.com/make24/internal/wordset"
)

// A tileTable works up from the numbers, to find all that they make within a range.
// One table can serve hand after hand, and then reuses its space.
type tileTable struct {
	tiles
	sets   [1 << maxListed][]uint64 // by part; nil until built
	shared map[tileKey][]uint64     // sets already built for other hands; may be nil
	fresh  []uint64
	seen   wordset.Set
}

func (t *tileTable) reset(hand tiles) {
	t.tiles = hand
	clear(t.sets[:])
}

// A tileKey holds the numbers of a part in ascending order, if each has at most tileKeyBits. Otherwise it is 0.
type tileKey uint64

const tileKeyBits = 9

func (t *tiles) key(p part) (key tileKey) {
	for ; p != 0; p &= p - 1 {
		if t.tile(p)>>tileKeyBits != 0 {
			return 0
		}
		key = key<<tileKeyBits | tileKey(t.tile(p))
	}
	return key
}

// known returns the values of p, or nil if they are yet to be built.
func (t *tileTable) known(p part) []uint64 {
	if t.sets[p] == nil {
		t.sets[p] = t.shared[t.key(p)]
	}
	return t.sets[p]
}

// set returns the values of p, a few of them twice. Once the budget is spent, some may be missing.
func (t *tileTable) set(p part) []uint64 {
	if t.known(p) == nil {
		t.sets[p] = t.build(p)
	}
	return t.sets[p]
}

func (t *tileTable) build(p part) []uint64 {
	if p.Size() == 1 {
		return []uint64{t.tile(p)}
	}
	most := 0
	for a, b := range t.Splits(p) {
		most += 4 * len(t.set(a)) * len(t.set(b))
	}
	const bytesPerValue = wordset.BytesPerWord + 8
	if !t.Reserve(bytesPerValue * int64(max(0, most-cap(t.fresh)))) {
		return nil
	}
	t.seen.Reset(most)
	fresh := slices.Grow(t.fresh[:0], most)
	for a, b := range t.Splits(p) {
		for _, x := range t.sets[a] {
			t.seen.AddRoughly(x)
			fresh = appendTileResults(fresh, x, t.sets[b])
		}
		for _, y := range t.sets[b] {
			t.seen.AddRoughly(y)
		}
	}
	n := 0
	for _, v := range fresh {
		fresh[n] = v
		n += int(oneIf(t.seen.AddRoughly(v)))
	}
	if t.fresh = fresh; !t.Reserve(8 * int64(n)) {
		return nil
	}
	return append([]uint64{}, fresh[:n]...)
}

// reach returns the integers of a range that the hand makes.
func (t *tileTable) reach(from, to int64) []int64 {
	if !t.Reserve(9 * (to - from + 2)) {
		return nil
	}
	w := window{uint64(from), make([]bool, to-from+2)}
	for p := range t.usable(countdownRules()) {
		if t.mark(w, p); t.Spent() {
			return nil
		}
	}
	reached, n := make([]int64, to-from+1), 0
	for i, made := range w.made[:len(reached)] {
		reached[n], n = from+int64(i), n+int(oneIf(made))
	}
	return reached[:n]
}

// A window records which of a range of positive integers have been made.
type window struct {
	from uint64
	made []bool // one longer than the range: the last takes whatever falls outside
}

func (w window) mark(v uint64) { w.made[min(v-w.from, uint64(len(w.made)-1))] = true }

// mark records in w the values of p, without storing them.
func (t *tileTable) mark(w window, p part) {
	if t.known(p) != nil || p.Size() == 1 {
		for _, v := range t.set(p) {
			w.mark(v)
		}
		return
	}
	for a, b := range t.Splits(p) {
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
		if quotient, exact := divideWords(max(x, y), min(x, y)); exact {
			w.mark(quotient)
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
