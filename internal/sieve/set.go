package sieve

import (
	"math"
	"slices"

	"example.com/make24/internal/wordset"
)

// A set holds the values of one part, in runs: 0, if it is there; those made
// only by a product; those made both ways; and those made only by a sum.
type set struct {
	part     part
	values   []residue
	inverses []residue // for an operand of * or /
	zeros    int       // 1 if the set holds 0, or else 0

	// A sum that can regroup needs only the values before termsEnd,
	// and such a product only those from factorsStart on.
	termsEnd, factorsStart int
}

// storeLeaves makes the set of each leaf. It reports false on a collision.
func (s *search) storeLeaves() bool {
	s.sets = make([]*set, 1<<len(s.leaves))
	sets := make([]set, len(s.leaves))
	values := make([]residue, len(s.leaves))
	inverses := make([]residue, len(s.leaves))
	for i, leaf := range s.leaves {
		if leaf.collides {
			return false
		}
		values[i] = s.key(leaf.residue)
		zeros := oneIf(leaf.residue == 0)
		sets[i] = set{1 << i, values[i : i+1], inverses[i : i+1], zeros, 1, zeros}
		s.sets[1<<i] = &sets[i]
	}
	s.invert(sets)
	return true
}

// store makes and keeps the sets of some parts of one size. It reserves the
// most that they can need before it starts, and reports false on a collision.
func (s *search) store(parts []part, isLong bool) bool {
	const setBytes, valueBytes = 96, 2 * 8
	var reserved int64
	missing := make([]part, 0, len(parts))
	room := 0
	for _, p := range parts {
		if s.sets[p] != nil {
			continue
		}
		most := s.mostValues(p)
		if !s.Reserve(setBytes + valueBytes*int64(most)) {
			return true
		}
		reserved += int64(most)
		missing = append(missing, p)
		room = max(room, most)
	}
	if len(missing) == 0 {
		return true
	}

	sets := make([]set, len(missing))
	collided := s.FirstOf(len(missing), s.hire(isLong, room), func(worker, i int) bool {
		w := s.workers[worker]
		rough, ok := w.build(&w.first, missing[i])
		if len(s.leaves) <= untidyLeaves && missing[i].Size() == 3 {
			sets[i] = rough.clone()
		} else {
			sets[i] = w.tidy(rough)
		}
		if isLong {
			s.invert(sets[i : i+1])
		}
		return !ok
	})
	if s.Spent() || collided < len(missing) {
		return s.Spent()
	}
	if !isLong {
		s.invert(sets)
	}
	for i := range sets {
		s.sets[missing[i]] = &sets[i]
		reserved -= int64(len(sets[i].values))
		s.work += workPerValue * int64(len(sets[i].values))
	}
	s.ReleaseTo(s.Held() - valueBytes*reserved)
	return true
}

// operands returns the sets of a split of a part. A sum of several terms need only be made once: of the
// term with the part's first leaf, and the rest. So that side regroups, and likewise in a product.
func (s *search) operands(small, large part) (a, b operand) {
	if small.First() <= large.First() {
		return s.sets[small].operand(s.regroups), s.sets[large].operand(0)
	}
	return s.sets[small].operand(0), s.sets[large].operand(s.regroups)
}

// mostValues bounds the values in the set of p, repeats and all.
func (s *search) mostValues(p part) int {
	if stored := s.sets[p]; stored != nil {
		return len(stored.values)
	}
	most := int64(1) // for 0
	for small, large := range s.Splits(p) {
		a, b := s.operands(small, large)
		formulas := s.keyFormulasFor(small, large)
		most += int64((formulas & sums).size()) * int64(a.termCount) * int64(b.termCount)
		most += int64((formulas & products).size()) * int64(a.factorCount()) * int64(b.factorCount())
	}
	return int(min(most, math.MaxInt32))
}

// A draft is reusable space for a set that has repeats. A value made both ways is in both outer runs.
type draft struct {
	set   set
	space []residue
}

// build works out the set of p from the sets of its parts, in d. It reports false on a collision.
func (w *worker) build(d *draft, p part) (*set, bool) {
	d.space = slices.Grow(d.space[:0], w.room)
	w.sums = slices.Grow(w.sums[:0], w.room)
	values, bySum := append(d.space, 0), w.sums // the products follow a place for 0
	hasZero := false
	for small, large := range w.Splits(p) {
		a, b := w.operands(small, large)
		if len(b.values) > longRun && w.Cancelled() {
			break
		}
		hasZero = hasZero || w.swallows(a.set, b.set) || w.swallows(b.set, a.set)
		for f := range w.keyFormulasFor(small, large).all() {
			xs, _ := a.inputs(f, f == bOverA)
			ys, _ := b.inputs(f, f == aOverB)
			if sums.has(f) {
				bySum = w.appendAll(bySum, f, xs, ys)
			} else {
				values = w.appendAll(values, f, xs, ys)
			}
		}
	}
	w.work += workPerValue * int64(len(values)+len(bySum))

	if w.options.NoFractions {
		values = w.keepIntegers(values, w.largestInteger(p))
	}
	boundary := len(values)
	values = appendNonZero(values, bySum)
	hasZero = hasZero || len(values) < boundary+len(bySum)
	if !hasZero {
		values = values[1:]
		boundary--
	}
	if w.signless {
		w.absAll(values)
	}
	d.set = set{p, values, d.set.inverses, oneIf(hasZero), boundary, boundary}

	// A value other than 0 with residue 0 could not be divided by.
	return &d.set, !hasZero || w.termBound(p) < huge || w.confirmer.isZeroTrue(p)
}

// appendNonZero appends the residues in more that are not 0, in the spare capacity of values.
func appendNonZero(values, more []residue) []residue {
	n := len(values)
	values = values[:n+len(more)]
	for _, v := range more {
		values[n] = v
		n += oneIf(v != 0)
	}
	return values[:n]
}

func (m modulus) absAll(values []residue) {
	for i, v := range values {
		values[i] = m.abs(v)
	}
}

// keepIntegers keeps the values that could be integers no further from 0 than largest.
// The residue of a fraction nearly always stands for a far larger integer.
func (m modulus) keepIntegers(values []residue, largest uint64) []residue {
	n := 0
	for _, v := range values {
		values[n] = v
		n += oneIf(m.magnitude(v) <= largest)
	}
	return values[:n]
}

// clone returns a lasting copy of a draft, with space for inverses.
func (rough *set) clone() set {
	kept, n := *rough, len(rough.values)
	space := make([]residue, 2*n)
	copy(space, rough.values)
	kept.values, kept.inverses = space[:n:n], space[n:]
	return kept
}

// tidy returns a lasting copy of a draft, without repeats, and with space for inverses.
func (w *worker) tidy(rough *set) set {
	seenProducts, seenSums := &w.seen[0], &w.seen[1]
	byProduct := w.distinct(seenProducts, rough.values[rough.zeros:rough.termsEnd])
	bySum := w.distinct(seenSums, rough.values[rough.termsEnd:])
	onlyByProduct := w.dropAll(byProduct, seenSums)
	both := byProduct[len(onlyByProduct):]
	onlyBySum := w.dropAll(bySum, seenProducts)

	n := rough.zeros + len(byProduct) + len(onlyBySum)
	space := make([]residue, 2*n)
	copy(space[rough.zeros:], byProduct)
	copy(space[n-len(onlyBySum):], onlyBySum)
	tidied := set{part: rough.part, values: space[:n:n], inverses: space[n:], zeros: rough.zeros}

	tidied.factorsStart = rough.zeros + len(onlyByProduct)
	tidied.termsEnd = tidied.factorsStart + len(both)
	if w.everyMatchSolves {
		// Any match will do then, so a value made both ways can be taken in the way that regroups.
		tidied.factorsStart, tidied.termsEnd = tidied.termsEnd, tidied.factorsStart
	}
	return tidied
}

// distinct removes the repeats from values, and leaves just those in seen.
func (w *worker) distinct(seen *wordset.Set, values []residue) []residue {
	seen.Reset(len(values))
	n := 0
	for i, v := range values {
		if w.isCancelledAt(i) {
			break
		}
		values[n] = v
		n += oneIf(seen.Add(uint64(v)))
	}
	return values[:n]
}

// dropAll moves the values that are in seen to the end, and returns the others.
func (w *worker) dropAll(values []residue, seen *wordset.Set) []residue {
	n := 0
	for i, v := range values {
		if w.isCancelledAt(i) {
			break
		}
		values[i], values[n] = values[n], v
		n += oneIf(!seen.Has(uint64(v)))
	}
	return values[:n]
}

// invert fills in the inverses of some sets by batch inversion (Montgomery's trick):
// it inverts the product of all the values, and peels each factor off that.
func (s *search) invert(sets []set) {
	if !s.options.Mul && !s.options.Div {
		return
	}
	// Two products take the values in turn, so that the processor can work on both at once.
	m, product, other := s.modulus, s.one, s.one
	for k := range sets {
		values, inverses := sets[k].values, sets[k].inverses
		for i := sets[k].zeros; i < len(values); i++ {
			inverses[i] = product
			product, other = other, m.mul(product, values[i])
		}
	}
	both := s.inverse(m.mul(product, other))
	inverse, other := m.mul(both, product), m.mul(both, other)
	for k := len(sets) - 1; k >= 0; k-- {
		values, inverses := sets[k].values, sets[k].inverses
		for i := len(values) - 1; i >= sets[k].zeros; i-- {
			inverses[i] = m.mul(inverse, inverses[i])
			inverse, other = other, m.mul(inverse, values[i])
		}
	}
}

// oneIf lets a loop count without a branch.
func oneIf(is bool) int {
	if is {
		return 1
	}
	return 0
}
