package make24

import (
	"math/bits"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/wordset"
)

// A valueSet is a hash set of exact values that keeps the order of their arrival.
type valueSet struct {
	values []Rat
	slots  []int32 // one more than an index into values; 0 marks a free slot
}

func (x Rat) hash() uint64 {
	num, den := uint64(x.num), uint64(x.denLess1)
	if x.big != nil {
		n, d := x.residues()
		num, den = uint64(n), uint64(d)
	}
	hi, lo := bits.Mul64(num+den*wordset.Golden, wordset.Golden)
	return hi ^ lo>>32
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

// add puts x in the set, unless the budget is spent.
func (s *valueSet) add(b *budget.Budget, x Rat) {
	if len(s.values) == cap(s.values) && !s.grow(b) {
		return
	}
	if slot := s.slot(x); *slot == 0 && (x.big == nil || b.Reserve(x.bigBytes())) {
		s.values = append(s.values, x)
		*slot = int32(len(s.values))
	}
}

// grow doubles the room. The old arrays stay reserved, as they last until the next collection.
func (s *valueSet) grow(b *budget.Budget) bool {
	const bytesPerValue = 24 + 2*4
	room := max(8, 2*len(s.values))
	if !b.Reserve(int64(room) * bytesPerValue) {
		return false
	}
	grown := valueSet{make([]Rat, 0, room), make([]int32, 2*room)}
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
