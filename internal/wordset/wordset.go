// Package wordset has hash tables of machine words, for the fast searches to use as scratch space.
package wordset

import "math/bits"

// A Set holds non-zero words by open addressing, with room fixed in advance. One is reused for set after set.
type Set struct {
	slots []uint64 // 0 marks a free slot
	shift uint
}

// Golden is 2^64 over the golden ratio. Multiplying by it mixes a word into its top bits (Fibonacci hashing).
const Golden = 0x9E3779B97F4A7C15

// BytesPerWord is the most that a Set with room for one word more can grow by.
const BytesPerWord = 4 * 8

// Reset empties the set, and makes room for n words.
func (s *Set) Reset(n int) {
	width := bits.Len(uint(2*n + 1))
	s.slots, s.shift = zeroed(s.slots, 1<<width), uint(64-width)
}

// home returns the first slot that w may have.
func (s *Set) home(w uint64) uint64 { return w * Golden >> (s.shift & 63) }

// slot returns where w is, or where it would go.
func (s *Set) slot(w uint64) *uint64 {
	i := s.home(w)
	for min(s.slots[i], s.slots[i]^w) != 0 { // neither free nor w, in one branch that seldom is taken
		i = (i + 1) & uint64(len(s.slots)-1)
	}
	return &s.slots[i]
}

// Has reports whether w is in the set.
func (s *Set) Has(w uint64) bool { return *s.slot(w) != 0 }

// Add puts w in the set, and reports whether it is new.
func (s *Set) Add(w uint64) bool {
	slot := s.slot(w)
	isNew := *slot == 0
	*slot = w
	return isNew
}

// AddRoughly is Add without a branch, for a set that is only used to thin out repeats. It reports
// whether w seems new. A word pushes out any other that has its slot, and that one will seem new again.
func (s *Set) AddRoughly(w uint64) bool {
	slot := &s.slots[s.home(w)]
	isNew := *slot != w
	*slot = w
	return isNew
}

// zeroed returns n zeros, in buf if they fit.
func zeroed[T any](buf []T, n int) []T {
	if cap(buf) < n {
		return make([]T, n)
	}
	clear(buf[:n])
	return buf[:n]
}
