package ways

import "example.com/make24/internal/parts"

// MeetEach reports the ways in which all the cards of p make each wanted integer, and visits their goals, of which
// an integer may have several. The integers from the given one up have a flag each, which is set for those that are not wanted.
func (s *Search) MeetEach(p parts.Part, from int64, isUnwanted []bool, visit func(Goal)) {
	wanted := window{from, isUnwanted}
	if p != s.All || p.Size() == 1 { // a larger part is likely to need its set
		for vs := s.set(p); vs.start < vs.end; vs.start++ {
			if wanted.has(s.entries[vs.start].value) {
				visit(s.goalOf(vs.start))
			}
		}
		return
	}
	for _, split := range s.splitsOf(p) {
		xs, ys := s.set(split.small), s.set(split.large)
		for i := xs.start; i < xs.end && !s.Spent(); i++ {
			for j := ys.start; j < ys.end; j++ {
				x, y := s.entries[i].value, s.entries[j].value
				if !wanted.hasResultOf(x, y) {
					continue
				}
				for k, v := range outcomes(x, y) {
					if base := len(s.pending); wanted.has(v) {
						s.pushLink(link{x: i, y: j, outcome: uint8(k)})
						visit(s.record(base))
					}
				}
			}
		}
	}
}

// A window is a range of integers, with a flag for each that is not wanted.
type window struct {
	from       int64
	isUnwanted []bool
}

// count returns 1 if n is wanted, and otherwise 0. It takes no branch.
func (w window) count(n int64) int {
	i, last := uint64(n-w.from), uint64(len(w.isUnwanted)-1)
	return oneIf(i <= last) & oneIf(!w.isUnwanted[min(i, last)])
}

func (w window) has(v fraction) bool {
	return v.den != 0 && w.count(int64(v.num/v.den)) != 0 && v.isInteger()
}

// hasResultOf reports whether x and y make a wanted integer.
func (w window) hasResultOf(x, y fraction) bool {
	if x.den*y.den == 1 { // the usual case, which takes one division and not five
		low, high := min(int64(x.num), int64(y.num)), max(int64(x.num), int64(y.num))
		quotient := int64(float64(high) / float64(max(low, 1)))
		return w.count(high+low)|w.count(high-low)|w.count(high*low)|w.count(quotient)&oneIf(quotient*low == high) != 0
	}
	a, b, c, d, e := results(x, y)
	return w.has(a) || w.has(b) || w.has(c) || w.has(d) || w.has(e)
}
