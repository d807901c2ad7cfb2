package tiles

import (
	"math/bits"
	"sync"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/parts"
	"example.com/make24/internal/plan"
	"example.com/make24/internal/wordset"
)

// Solve returns a plan that makes a positive target from as few of the tiles, which
// are in ascending order, as possible. Unless the budget is spent, false is a proof.
func Solve(b *budget.Budget, tiles []uint64, target uint64) (plan.Plan, bool) {
	s := newSearch(b, tiles)
	defer searches.Put(s)
	return s.solve(target)
}

// Closest is Solve for the value nearest the target. A tie goes to fewer tiles, then to the lower value.
// False proves nothing: the target is too large, or no value is nearer than 0, which this search leaves out.
func Closest(b *budget.Budget, tiles []uint64, target uint64) (plan.Plan, bool) {
	const near = 4 // beyond this, listing all values is quicker than trying each
	s := newSearch(b, tiles)
	defer searches.Put(s)
	best, found := s.solve(target)
	for away := uint64(1); away <= near && away < target && !found; away++ {
		best, found = s.solveAround(target, away)
	}
	if found || 2*target > MaxRange {
		return best, found
	}
	away := target
	for _, v := range new(Table).Reach(b, tiles, 1, 2*int64(target)-1) {
		away = min(away, max(uint64(v), target)-min(uint64(v), target))
	}
	if away == target {
		return nil, false
	}
	return s.solveAround(target, away)
}

// A search works down from a target, until what is left is a part small enough to look up.
type search struct {
	hand
	most   [1 << MaxTiles]uint64   // by part, a bound on its values
	sets   [1 << MaxTiles][]uint64 // by part, up to lookupSize
	values []uint64                // holds the sets
	filter [1 << 9]uint64          // a Bloom filter of the pairs of a part and a value in its set
	built  int                     // the largest size whose sets are built

	splits    [1 << MaxTiles][]partition // by part; nil until listed
	allSplits []partition                // holds the lists
}

// lookupSize covers the smaller half of every split, whose values the search goes through.
const lookupSize = MaxTiles / 2

// searches holds those that have ended. Using their memory again saves a fifth of the time of a round.
var searches = sync.Pool{New: func() any { return new(search) }}

func newSearch(b *budget.Budget, tiles []uint64) *search {
	s := searches.Get().(*search)
	*s = search{hand: newHand(b, tiles), values: s.values[:0], allSplits: s.allSplits[:0]}
	s.most[0] = 1
	for p := parts.Part(1); p <= s.All; p++ {
		// A sum exceeds the product only by way of a 1, which does no more than a 2 would.
		s.most[p] = s.most[p&(p-1)] * max(s.tile(p), 2)
	}
	return s
}

// filterBit returns the place in the filter of a part's value.
func filterBit(p parts.Part, v uint64) (word, bit uint64) {
	hash := (v<<MaxTiles + uint64(p)) * wordset.Golden
	return hash >> 55, hash >> 49 & 63
}

// mayHave returns 0 only if v is not in the set of p, and otherwise 1.
func (s *search) mayHave(p parts.Part, v uint64) int {
	word, bit := filterBit(p, v)
	return int(s.filter[word] >> bit & 1)
}

// A partition divides a part in two.
type partition struct{ small, large uint8 }

// splitsOf lists the splits of p. It keeps the list, as the search comes to each part many times.
func (s *search) splitsOf(p parts.Part) []partition {
	if s.splits[p] == nil {
		start := len(s.allSplits)
		for a, b := range s.Splits(p) {
			s.allSplits = append(s.allSplits, partition{uint8(a), uint8(b)})
		}
		s.splits[p] = s.allSplits[start:]
	}
	return s.splits[p]
}

// build makes the sets of parts of up to the given size.
func (s *search) build(size int) {
	for ; s.built < size; s.built++ {
		for _, p := range s.Parts(s.All, s.built+1) {
			start := len(s.values)
			if s.built == 0 {
				s.values = append(s.values, s.tile(p))
			}
			for a, b := range s.Splits(p) {
				for _, x := range s.sets[a] {
					s.values = appendResults(s.values, x, s.sets[b])
				}
			}
			s.sets[p] = s.values[start:]
			for _, v := range s.sets[p] {
				word, bit := filterBit(p, v)
				s.filter[word] |= 1 << bit
			}
		}
	}
}

func (s *search) solve(target uint64) (plan.Plan, bool) {
	for size := 1; size <= len(s.tiles) && !s.Spent(); size++ {
		s.build(min(max(size-1, 1), lookupSize))
		for _, p := range s.Parts(s.All, size) {
			if s.makes(p, target) {
				return s.appendPlan(make(plan.Plan, 0, 2*size-1), p, target), true
			}
		}
	}
	return nil, false
}

// solveAround solves for a value at the given distance from the target, on either side.
func (s *search) solveAround(target, away uint64) (plan.Plan, bool) {
	below, foundBelow := s.solve(target - away)
	above, foundAbove := s.solve(target + away)
	if foundAbove && (!foundBelow || len(above) < len(below)) {
		return above, true
	}
	return below, foundBelow
}

// makes reports whether all the numbers of p make v.
func (s *search) makes(p parts.Part, v uint64) bool {
	if v > s.most[p] {
		return false
	}
	if s.sets[p] != nil {
		if s.mayHave(p, v) == 0 {
			return false
		}
		if p.Size() == 1 {
			return v == s.tile(p)
		}
	}
	_, found := s.lastStep(p, v)
	return found
}

// A step combines the value x of part a with the value y of part b.
type step struct {
	a, b parts.Part
	x, y uint64
}

// lastStep returns a step that makes v from the two halves of p.
func (s *search) lastStep(p parts.Part, v uint64) (step, bool) {
	for _, partition := range s.splitsOf(p) {
		a, b := parts.Part(partition.small), parts.Part(partition.large)
		for _, x := range s.sets[a] {
			lo, hi := min(x, v), max(x, v)
			overflow, product := bits.Mul64(x, v)
			quotient, exact := divide(hi, lo)
			// Nearly always the filter has none of the four, and then one branch says so.
			if s.sets[b] != nil && s.mayHave(b, quotient)&oneIf(exact)|s.mayHave(b, hi-lo)|s.mayHave(b, hi+lo)|s.mayHave(b, product) == 0 {
				continue
			}
			var y uint64
			switch {
			case lo == hi: // x alone would do
				continue
			case x > 1 && exact && s.makes(b, quotient):
				y = quotient
			case s.makes(b, hi-lo):
				y = hi - lo
			case s.makes(b, hi+lo):
				y = hi + lo
			case x > 1 && overflow == 0 && s.makes(b, product):
				y = product
			default:
				continue
			}
			return step{a, b, x, y}, true
		}
	}
	return step{}, false
}

// appendPlan appends the steps by which p makes v, as it is known to.
func (s *search) appendPlan(steps plan.Plan, p parts.Part, v uint64) plan.Plan {
	if p.Size() == 1 {
		return append(steps, plan.Card(p.First()))
	}
	last, _ := s.lastStep(p, v)
	if last.x < last.y {
		last = step{last.b, last.a, last.y, last.x}
	}
	op := plan.Div
	switch v {
	case last.x - last.y:
		op = plan.Sub
	case last.x + last.y:
		op = plan.Add
	case last.x * last.y:
		op = plan.Mul
	}
	steps = s.appendPlan(steps, last.a, last.x)
	steps = s.appendPlan(steps, last.b, last.y)
	return append(steps, plan.Step{Op: op})
}
