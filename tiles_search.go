package make24

import (
	"math/bits"

	"example.com/make24/internal/wordset"
)

// A tileSearch works down from a target, until what is left is a part small enough to look up.
type tileSearch struct {
	tiles
	most   [1 << maxListed]uint64   // by part, a bound on its values
	sets   [1 << maxListed][]uint64 // by part, for those of up to lookupSize
	values []uint64                 // holds the sets
	filter [1 << 9]uint64           // a bit for each pair of a part and a value in its set
	built  int                      // the largest size whose sets are built
}

const lookupSize = 3

func newTileSearch(t tiles) *tileSearch {
	s := &tileSearch{tiles: t, values: make([]uint64, 0, 4<<t.All.Size())}
	s.most[0] = 1
	for p := part(1); p <= t.All; p++ {
		// A sum exceeds the product only by way of a 1, which does no more than a 2 would.
		s.most[p] = s.most[p&(p-1)] * max(t.tile(p), 2)
	}
	return s
}

func (s *tileSearch) filterBit(p part, v uint64) (word *uint64, bit uint64) {
	hash := (v<<maxListed + uint64(p)) * wordset.Golden
	return &s.filter[hash>>55], 1 << (hash >> 49 & 63)
}

// build makes the sets of parts of up to the given size.
func (s *tileSearch) build(size int) {
	for ; s.built < size; s.built++ {
		for _, p := range s.Parts(s.All, s.built+1) {
			start := len(s.values)
			if s.built == 0 {
				s.values = append(s.values, s.tile(p))
			}
			for a, b := range s.Splits(p) {
				s.values = appendTileResults(s.values, s.tile(a), s.sets[b])
			}
			s.sets[p] = s.values[start:]
			for _, v := range s.sets[p] {
				word, bit := s.filterBit(p, v)
				*word |= bit
			}
		}
	}
}

// solve returns an expression for the target with as few numbers as possible.
func (s *tileSearch) solve(target uint64) (Expr, bool) {
	for size := 1; size <= s.All.Size() && !s.Spent(); size++ {
		s.build(min(max(size-1, 1), lookupSize))
		for _, p := range s.Parts(s.All, size) {
			if s.makes(p, target) {
				return s.explain(p, target), true
			}
		}
	}
	return Expr{}, false
}

// makes reports whether all the numbers of p make v.
func (s *tileSearch) makes(p part, v uint64) bool {
	if v > s.most[p] {
		return false
	}
	if s.sets[p] != nil {
		if word, bit := s.filterBit(p, v); *word&bit == 0 {
			return false
		} else if p.Size() == 1 {
			return v == s.tile(p)
		}
	}
	_, found := s.lastStep(p, v)
	return found
}

// A tileStep combines the value x of part a with the value y of part b.
type tileStep struct {
	a, b part
	x, y uint64
}

// lastStep returns a step that makes v from the two halves of p.
func (s *tileSearch) lastStep(p part, v uint64) (tileStep, bool) {
	for a, b := range s.Splits(p) {
		for _, x := range s.sets[a] {
			lo, hi := min(x, v), max(x, v)
			over, product := bits.Mul64(x, v)
			quotient, exact := divideWords(hi, lo)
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
			case x > 1 && over == 0 && s.makes(b, product):
				y = product
			default:
				continue
			}
			return tileStep{a, b, x, y}, true
		}
	}
	return tileStep{}, false
}

// explain returns an expression in which p makes v, as it is known to.
func (s *tileSearch) explain(p part, v uint64) Expr {
	if p.Size() == 1 {
		return s.leaves[p.First()]
	}
	step, _ := s.lastStep(p, v)
	x, y := s.explain(step.a, step.x), s.explain(step.b, step.y)
	for _, m := range everyMove {
		if value, ok := countdownRules().result(m, x.value, y.value); ok && value.Equal(Int(v)) {
			return m.join(x, y, value)
		}
	}
	return Expr{}
}

// closest returns the expression nearest the target, if it is nearer than 0, which the search leaves out.
func (s *tileSearch) closest(target uint64) (Expr, bool) {
	const near = 4 // beyond this, listing all values is quicker than trying each
	best, found := s.solve(target)
	for away := uint64(1); away <= near && away < target && !found; away++ {
		best, found = s.solveAround(target, away)
	}
	if found || 2*target > maxWindow {
		return best, found
	}
	table, away := tileTable{tiles: s.tiles}, int64(target)
	for _, v := range table.reach(1, 2*away-1) {
		away = min(away, abs(v-int64(target)))
	}
	if away == int64(target) {
		return Expr{}, false
	}
	return s.solveAround(target, uint64(away))
}

// solveAround solves for a value so far from the target. A tie goes to fewer numbers, then to the lower.
func (s *tileSearch) solveAround(target, away uint64) (Expr, bool) {
	below, found := s.solve(target - away)
	if above, ok := s.solve(target + away); ok && (!found || above.joins() < below.joins()) {
		return above, true
	}
	return below, found
}
