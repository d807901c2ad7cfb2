package make24

import "slices"

// A residueSet holds the values of one part of a sieve, a few of them twice.
type residueSet struct {
	units    []unit // 0, if it is there, comes first
	inverted bool   // inverses are worked out once a further step needs them
}

// zeros returns 1 if the set holds 0, and otherwise 0.
func (set *residueSet) zeros() int { return int(oneIf(len(set.units) > 0 && set.units[0].value == 0)) }

// tabulateLeaves makes the set of each leaf.
func (s *sieve) tabulateLeaves() {
	sets, units := make([]residueSet, len(s.leaves)), make([]unit, len(s.leaves))
	for i, leaf := range s.leaves {
		num, den := leaf.value.residues()
		if den == 0 || num == 0 && !leaf.value.isZero() {
			s.unlucky.Store(true)
		}
		if den != residueOne {
			num = num.mul(den.inverse())
		}
		units[i].value = num
		sets[i].units = units[i : i+1]
		s.sets[1<<i] = &sets[i]
	}
}

// tabulate makes the sets of parts of one size, and the inverses of those that
// are to be operands. It reserves the most that they can need before it starts.
func (s *sieve) tabulate(parts, operands []part, isLong bool) {
	const setBytes, valueBytes = 64, 2 * 8
	missing := make([]part, 0, len(parts))
	var total int64
	most := 0
	for _, p := range parts {
		if s.sets[p] == nil {
			n := s.candidates(p)
			if total += n; !s.Reserve(setBytes + valueBytes*n) {
				return
			}
			missing, most = append(missing, p), max(most, int(n))
		}
	}
	workers := s.hire(isLong, most)
	sets := make([]residueSet, len(missing))
	s.FirstOf(len(missing), workers, func(worker, i int) bool {
		s.sets[missing[i]] = &sets[i]
		s.build(&s.scratch[worker], missing[i])
		return false
	})
	for _, set := range sets {
		total -= int64(len(set.units))
	}
	s.ReleaseTo(s.Held() - valueBytes*total)

	if len(operands) > 0 && !s.Spent() {
		batch := len(operands)
		if isLong {
			batch = 1
		}
		s.FirstOf(len(operands)/batch, workers, func(_, i int) bool {
			s.invert(operands[i*batch:][:batch])
			return false
		})
	}
}

// candidates returns the most values that p can have.
func (s *sieve) candidates(p part) (n int64) {
	for a, b := range s.Splits(p) {
		n += 1 + int64(s.combination(a, b).size())*int64(len(s.sets[a].units))*int64(len(s.sets[b].units))
	}
	return n
}

// build fills the set of p from those of its parts.
func (s *sieve) build(scratch *sieveScratch, p part) {
	most := int(s.candidates(p))
	scratch.seen.Reset(most)
	values, hasZero := slices.Grow(scratch.values[:0], most), false
	for a, b := range s.Splits(p) {
		how := s.combination(a, b)
		hasZero = hasZero || s.passesZero(a, b)
		for _, x := range s.sets[a].units {
			if len(s.sets[b].units) > 100 && s.Cancelled() {
				return
			}
			for _, y := range s.sets[b].units {
				values = how.appendResults(values, x, y)
			}
		}
	}
	n := 0
	for i, v := range values {
		if i%(1<<16) == 1<<15 && s.Cancelled() {
			return
		}
		if s.signless {
			v = v.signless()
		}
		values[n], hasZero = v, hasZero || v == 0
		n += int(oneIf(scratch.seen.AddRoughly(uint64(v))) & oneIf(v != 0))
	}
	scratch.values = values
	if hasZero && s.height(p) > primeBits && !s.zerosAreTrue(p) {
		s.unlucky.Store(true)
	}
	units := make([]unit, n+int(oneIf(hasZero)))
	for i, v := range values[:n] {
		units[len(units)-n+i].value = v
	}
	s.sets[p].units = units
}

// invert gives the sets of parts their inverses, at the price of one inversion
// for all: that of the product, from which each factor is then peeled off.
func (s *sieve) invert(parts []part) {
	if !slices.ContainsFunc(parts, func(p part) bool { return !s.sets[p].inverted }) {
		return
	}
	product := residueOne
	for _, p := range parts {
		set := s.sets[p]
		for i := set.zeros(); i < len(set.units); i++ {
			u := &set.units[i]
			u.inverse, product = product, product.mul(u.value)
		}
	}
	inverse := product.inverse()
	for _, p := range slices.Backward(parts) {
		set := s.sets[p]
		for i, first := len(set.units)-1, set.zeros(); i >= first; i-- {
			u := &set.units[i]
			u.inverse, inverse = inverse.mul(u.inverse), inverse.mul(u.value)
		}
		set.inverted = true
	}
}
