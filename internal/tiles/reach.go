package tiles

import (
	"math/bits"
	"slices"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/parts"
	"example.com/make24/internal/wordset"
)

// A Table works up from the tiles, to find all that they make within a range. The zero
// value is ready to use. One can serve hand after hand, and then reuses its space.
type Table struct {
	Shared Shared // may be nil; it is only read

	hand
	sets  [1 << MaxTiles][]uint64 // by part; nil until built
	fresh []uint64
	seen  wordset.Set
}

// Shared holds the values of small hands, so that the larger ones of a sweep need not build them again.
type Shared map[Key][]uint64

// A Key holds some tiles in ascending order, if each has at most keyBits. Otherwise it is NoKey.
type Key uint64

// NoKey is the key of tiles that are too large to be shared.
const NoKey Key = 0

const keyBits = 64 / MaxTiles

func (h *hand) key(p parts.Part) (key Key) {
	for i := range p.Cards() {
		if h.tiles[i]>>keyBits != 0 {
			return NoKey
		}
		key = key<<keyBits | Key(h.tiles[i])
	}
	return key
}

// Entry returns what to put in Shared for the tiles, unless the key is NoKey or the budget is spent.
func (t *Table) Entry(b *budget.Budget, tiles []uint64) (Key, []uint64) {
	t.start(b, tiles)
	key := t.key(t.All)
	if key == NoKey {
		return NoKey, nil
	}
	return key, t.set(t.All)
}

func (t *Table) start(b *budget.Budget, tiles []uint64) {
	t.hand = newHand(b, tiles)
	clear(t.sets[:])
}

// known returns the values of p, or nil if they are yet to be built.
func (t *Table) known(p parts.Part) []uint64 {
	if t.sets[p] == nil {
		t.sets[p] = t.Shared[t.key(p)]
	}
	return t.sets[p]
}

// set returns the values of p, a few of them twice. Once the budget is spent, some may be missing.
func (t *Table) set(p parts.Part) []uint64 {
	if t.known(p) == nil {
		t.sets[p] = t.build(p)
	}
	return t.sets[p]
}

func (t *Table) build(p parts.Part) []uint64 {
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
			t.seen.AddRoughly(x) // fewer tiles make it, so it is not worth keeping
			fresh = appendResults(fresh, x, t.sets[b])
		}
		for _, y := range t.sets[b] {
			t.seen.AddRoughly(y)
		}
	}
	n := 0
	for _, v := range fresh {
		fresh[n] = v
		n += oneIf(t.seen.AddRoughly(v))
	}
	t.fresh = fresh
	if !t.Reserve(8 * int64(n)) {
		return nil
	}
	return append([]uint64{}, fresh[:n]...)
}

// Reach returns the integers from a positive bound to another that the tiles, which are in ascending order, make.
func (t *Table) Reach(b *budget.Budget, tiles []uint64, from, to int64) []int64 {
	t.start(b, tiles)
	if !t.Reserve(9 * (to - from + 2)) {
		return nil
	}
	w := window{uint64(from), make([]bool, to-from+2)}
	for p := range t.AtLeast(1) {
		t.mark(w, p)
		if t.Spent() {
			return nil
		}
	}
	reached, n := make([]int64, to-from+1), 0
	for i, made := range w.made[:len(reached)] {
		reached[n] = from + int64(i)
		n += oneIf(made)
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
func (t *Table) mark(w window, p parts.Part) {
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
	// Multiplying by the inverse of x modulo 2^64 divides its multiples exactly (Granlund and Montgomery).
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
		if quotient, exact := divide(max(x, y), min(x, y)); exact {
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
