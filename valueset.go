package make24

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/residue"
	"example.com/make24/internal/wordset"
)

// A valueSet is a hash set of exact values that keeps the order of their arrival.
type valueSet struct {
	values []Rat
	slots  []int32   // one more than an index into values; 0 marks a free slot
	floats []float64 // the values roughly, once they are asked for

	// For a screen, once it asks for them.
	residues, inverses []residue.Residue
	filter             *residue.Filter
	lookups            int // made without a filter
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

func (s *valueSet) has(x Rat) bool {
	if len(s.values) <= 1 { // it may have no slots
		return len(s.values) == 1 && s.values[0].Equal(x)
	}
	return *s.slot(x) != 0
}

// index returns the place of x among the values, and whether it has just been put there. Once the budget is spent, the place may be -1.
func (s *valueSet) index(b *budget.Budget, x Rat) (i int, isNew bool) {
	if len(s.values) == cap(s.values) && !s.grow(b) {
		return -1, false
	}
	slot := s.slot(x)
	if isNew = *slot == 0 && (x.big == nil || b.Reserve(x.bigBytes())); isNew {
		s.values = append(s.values, x)
		*slot = int32(len(s.values))
	}
	return int(*slot) - 1, isNew
}

// add puts x in the set, and reports whether it is new.
func (s *valueSet) add(b *budget.Budget, x Rat) bool {
	_, isNew := s.index(b, x)
	return isNew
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

// longPairs estimates how many pairs of values from two sets make a value beyond words.
func (s *valueSet) longPairs(other *valueSet) int64 {
	const samples = 32
	long := int64(0)
	for i := 0; i < samples && len(s.values) > 0 && len(other.values) > 0; i++ {
		x, y := s.values[i*13%samples*len(s.values)/samples], other.values[i*len(other.values)/samples]
		long += int64(oneIf(x.bitLen()+y.bitLen() > 64))
	}
	return long * int64(len(s.values)) * int64(len(other.values)) / samples
}

// A screen passes over the operands that cannot lead to a wanted value, by their residues. Nearly every
// look-up misses, and a residue shows that in one word, where a fraction would have to be made and reduced.
type screen struct {
	value            Rat
	isKnown          bool // its residue and inverse have been worked out
	residue, inverse residue.Residue
}

// skip returns how many of xs, from the ith on, cannot make the value by a combination with any of ys. Those may be unknown, and nil.
func (s *screen) skip(b *budget.Budget, c combination, xs *valueSet, i int, ys *valueSet) int {
	const workPerProbe = 3
	if c.op == Pow && s.value.big != nil { // a power must fit a word
		return len(xs.values) - i
	}
	if c.op == Pow || ys == nil {
		return 0
	}
	if ys.filter == nil {
		if ys.lookups++; ys.lookups < 64+len(ys.values) || !ys.findResidues(b) { // by then, a filter would have paid
			return 0
		}
		ys.filter = residue.NewFilter(ys.residues)
	}
	if !s.isKnown {
		s.isKnown = true
		s.residue, s.inverse = residue.OfFraction(s.value.residues())
		b.Spend(3 * workPerStep)
	}
	if s.residue == residue.None || !xs.findResidues(b) {
		return 0
	}
	// The missing operand is scale × x + shift, or the same of 1/x.
	from, scale, shift := xs.residues, residue.One, residue.None
	switch c {
	case combination{Add, false}, combination{Add, true}:
		scale, shift = scale.Neg(), s.residue
	case combination{Sub, false}:
		shift = s.residue.Neg()
	case combination{Sub, true}:
		shift = s.residue
	case combination{Div, false}:
		scale = s.inverse
	case combination{Div, true}:
		scale = s.residue
	default:
		from, scale = xs.inverses, s.residue
	}
	skipped := ys.filter.Skip(from[i:], scale, shift)
	b.Spend(workPerProbe * int64(skipped))
	return skipped
}

// findResidues works out the residues of the values and of their reciprocals, unless the budget is spent.
func (s *valueSet) findResidues(b *budget.Budget) bool {
	const bytesPerValue = 3*4 + residue.FilterBytesPerValue
	if s.residues == nil && b.Reserve(bytesPerValue*int64(len(s.values))) {
		b.Spend(workPerStep * int64(len(s.values)))
		s.residues, s.inverses = make([]residue.Residue, len(s.values)), make([]residue.Residue, len(s.values))
		for i, x := range s.values {
			s.residues[i], s.inverses[i] = x.residues()
		}
		residue.OfFractions(s.residues, s.inverses)
	}
	return s.residues != nil
}

// residues returns the residues of x's numerator and denominator.
func (x Rat) residues() (num, den residue.Residue) {
	if x.big != nil {
		return residue.OfBig(x.big.Num()), residue.OfBig(x.big.Denom())
	}
	return residue.Of(x.num), residue.Of(x.den())
}

// sharedSets holds the sets of parts from earlier hands of a sweep, by their numbers. A nil one holds none.
type sharedSets struct {
	sets      map[string]*valueSet
	bytes     int64
	mostBytes int64 // beyond which it starts afresh
}

// appendKey takes in the one rule that may differ between the hands of a sweep.
func (t *table) appendKey(key []byte, c *cell) []byte {
	key = c.outline.appendKey(append(key, byte(oneIf(t.rules.NoNegatives))))
	for i := range c.part.Cards() {
		key = t.leaves[i].value.appendKey(key)
	}
	return key
}

func (s *sharedSets) find(t *table, c *cell) *valueSet {
	if s == nil {
		return nil
	}
	return s.sets[string(t.appendKey(make([]byte, 0, 32), c))]
}

func (s *sharedSets) keep(t *table, c *cell) {
	if s == nil || c.part == t.All {
		return
	}
	set := c.set
	bytes := budget.MapEntryBytes + int64(cap(set.values))*bytesPerValue
	for _, x := range set.values {
		bytes += x.bigBytes()
	}
	if s.sets == nil || s.bytes+bytes > s.mostBytes {
		s.sets, s.bytes = map[string]*valueSet{}, 0
	}
	if bytes <= s.mostBytes {
		s.sets[string(t.appendKey(nil, c))] = set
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
