package make24

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/wordset"
)

// A valueSet is a hash set of exact values that keeps the order of their arrival.
type valueSet struct {
	values []Rat
	slots  []int32   // one more than an index into values; 0 marks a free slot
	floats []float64 // the values roughly, once they are asked for
}

func (x Rat) hash() uint64 {
	num, den := uint64(x.num), uint64(x.denLess1)
	if x.big != nil {
		num, den = hashBig(x.big.Num()), hashBig(x.big.Denom())
	}
	hi, lo := bits.Mul64(num+den*wordset.Golden, wordset.Golden)
	return hi ^ lo>>32
}

func hashBig(x *big.Int) uint64 {
	hash := uint64(x.Sign())
	for _, word := range x.Bits() {
		hash = bits.RotateLeft64(hash*wordset.Golden, 32) + uint64(word)
	}
	return hash
}

// bigBytes estimates the memory that x holds beyond the Rat itself, with the garbage left in making it.
func (x Rat) bigBytes() int64 {
	if x.big == nil {
		return 0
	}
	return 2 * int64(160+(x.big.Num().BitLen()+x.big.Denom().BitLen())/4)
}

// slot returns where x is, or where it would go.
func (s *valueSet) slot(x Rat) *int32 {
	mask := uint64(len(s.slots) - 1)
	for i := x.hash() & mask; ; i = (i + 1) & mask {
		if slot := &s.slots[i]; *slot == 0 || s.values[*slot-1].Equal(x) {
			return slot
		}
	}
}

func (s *valueSet) has(x Rat) bool { return len(s.values) > 0 && *s.slot(x) != 0 }

// add puts x in the set, and reports whether it is new. Once the budget is spent, nothing is.
func (s *valueSet) add(b *budget.Budget, x Rat) bool {
	if len(s.values) == cap(s.values) && !s.grow(b) {
		return false
	}
	slot := s.slot(x)
	if *slot != 0 || x.big != nil && !b.Reserve(x.bigBytes()) {
		return false
	}
	s.values = append(s.values, x)
	*slot = int32(len(s.values))
	return true
}

// bytesPerValue covers a Rat, its two slots and its float.
const bytesPerValue = 24 + 2*4 + 8

// grow doubles the room. The old arrays stay reserved, as they last until the next collection.
func (s *valueSet) grow(b *budget.Budget) bool {
	room := max(8, 2*len(s.values))
	if !b.Reserve(int64(room) * bytesPerValue) {
		return false
	}
	grown := valueSet{values: make([]Rat, 0, room), slots: make([]int32, 2*room)}
	for i, x := range s.values {
		if i%1024 == 0 && b.Spent() {
			return false
		}
		grown.values = append(grown.values, x)
		*grown.slot(x) = int32(i + 1)
	}
	*s = grown
	return true
}

// sharedSets holds the sets of parts from earlier hands of a sweep, by their numbers. A nil one holds none.
type sharedSets struct {
	sets      map[string]*valueSet
	bytes     int64
	mostBytes int64 // beyond which it starts afresh
}

// appendKey takes in the one rule that may differ between the hands of a sweep.
func (t *table) appendKey(key []byte, p part) []byte {
	key = append(key, byte(oneIf(t.rules.NoNegatives)))
	for i := range p.Cards() {
		key = t.leaves[i].value.appendKey(key)
	}
	return key
}

func (s *sharedSets) find(t *table, p part) *valueSet {
	if s == nil {
		return nil
	}
	return s.sets[string(t.appendKey(make([]byte, 0, 32), p))]
}

func (s *sharedSets) keep(t *table, p part, set *valueSet) {
	if s == nil || p == t.All {
		return
	}
	bytes := budget.MapEntryBytes + int64(cap(set.values))*bytesPerValue
	for _, x := range set.values {
		bytes += x.bigBytes()
	}
	if s.sets == nil || s.bytes+bytes > s.mostBytes {
		s.sets, s.bytes = map[string]*valueSet{}, 0
	}
	if bytes <= s.mostBytes {
		s.sets[string(t.appendKey(nil, p))] = set
		s.bytes += bytes
	}
}

// rough returns the nearest float to each value, or NaN where a step might overflow or underflow.
// Once the budget is spent, it gives NaN for those that are expensive to convert.
func (s *valueSet) rough(b *budget.Budget) []float64 {
	if len(s.floats) < len(s.values) {
		s.floats = slices.Grow(s.floats, len(s.values))
		for _, x := range s.values {
			if x.bitLen() > 500 || x.big != nil && b.Spent() {
				s.floats = append(s.floats, math.NaN())
			} else {
				s.floats = append(s.floats, x.Float64())
			}
		}
	}
	return s.floats
}
