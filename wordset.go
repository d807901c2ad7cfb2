package make24

import "math/bits"

// A wordSet is a hash set of non-zero words, with room fixed in advance.
// It is scratch space: one is reused for set after set.
type wordSet struct {
	slots []uint64 // 0 marks a free slot
	shift uint
}

const goldenHash = 0x9E3779B97F4A7C15

// wordSetBytes is the most that a wordSet with room for one word more can grow by.
const wordSetBytes = 4 * 8

// reset empties the set, and makes room for n words.
func (s *wordSet) reset(n int) {
	width := bits.Len(uint(2 * n))
	s.slots, s.shift = zeroed(s.slots, 1<<width), uint(64-width)
}

// slot returns where w is, or where it would go.
func (s *wordSet) slot(w uint64) *uint64 {
	i := w * goldenHash >> (s.shift & 63)
	for s.slots[i] != 0 && s.slots[i] != w {
		i = (i + 1) & uint64(len(s.slots)-1)
	}
	return &s.slots[i]
}

func (s *wordSet) has(w uint64) bool { return *s.slot(w) != 0 }

func (s *wordSet) add(w uint64) { *s.slot(w) = w }

// addRoughly is add without a branch, for a set that is only used to thin out repeats.
// A word pushes out any other that has its slot, and that one will seem new again.
func (s *wordSet) addRoughly(w uint64) bool {
	slot := &s.slots[w*goldenHash>>(s.shift&63)]
	isNew := *slot != w
	*slot = w
	return isNew
}

// zeroed returns n zeros, in buf if they fit.
func zeroed(buf []uint64, n int) []uint64 {
	if cap(buf) < n {
		return make([]uint64, n)
	}
	clear(buf[:n])
	return buf[:n]
}
