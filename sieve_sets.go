package make24

import (
	"math/bits"
	"slices"
)

// A residueSet holds the values of one part of a sieve.
type residueSet struct {
	values   []residue // 0, if it is there, comes first
	inverses []residue // of the values, or nil until a further step needs them
}

// zeros returns 1 if the set holds 0, and otherwise 0.
func (set *residueSet) zeros() int {
	if len(set.values) > 0 && set.values[0] == 0 {
		return 1
	}
	return 0
}

// tabulateLeaves makes the set of each leaf.
func (s *sieve) tabulateLeaves() {
	sets, values := make([]residueSet, len(s.leaves)), make([]residue, len(s.leaves))
	for i, leaf := range s.leaves {
		num, den := leaf.value.residues()
		if den == 0 || num == 0 && !leaf.value.isZero() {
			s.unlucky.Store(true)
		}
		if den != residueOne {
			num = num.mul(den.inverse())
		}
		values[i] = num
		sets[i].values = values[i : i+1]
		s.sets[1<<i] = &sets[i]
	}
}

// tabulate makes the sets of parts of one size, and their inverses if they are
// to be operands. It reserves the most that they can need before it starts.
func (s *sieve) tabulate(parts []part, asOperands, isLong bool) {
	const setBytes, valueBytes = 64, 2 * 8
	var missing []part
	var total int64
	most := 0
	for _, p := range parts {
		if s.sets[p] == nil {
			n := s.candidates(p)
			if total += n; !s.reserve(setBytes + valueBytes*n) {
				return
			}
			missing, most = append(missing, p), max(most, int(n))
		}
	}
	workers := s.hire(isLong, most)
	sets := make([]residueSet, len(missing))
	s.firstOf(len(missing), workers, func(worker, i int) bool {
		s.sets[missing[i]] = &sets[i]
		s.build(&s.scratch[worker], missing[i])
		return false
	})
	for _, set := range sets {
		total -= int64(len(set.values))
	}
	s.releaseTo(s.held - valueBytes*total)

	if asOperands && !s.spent() {
		batch := len(parts)
		if isLong {
			batch = 1
		}
		s.firstOf(len(parts)/batch, workers, func(_, i int) bool {
			s.invert(parts[i*batch:][:batch])
			return false
		})
	}
}

// candidates returns the most values that p can have.
func (s *sieve) candidates(p part) (n int64) {
	for a, b := range s.splits(p) {
		n += 1 + int64(s.combination(a, b).size())*int64(len(s.sets[a].values))*int64(len(s.sets[b].values))
	}
	return n
}

// build fills the set of p from those of its parts.
func (s *sieve) build(scratch *sieveScratch, p part) {
	most := int(s.candidates(p))
	scratch.seen.reset(most)
	values, hasZero := append(slices.Grow(scratch.values[:0], 1+most), 0), false
	for a, b := range s.splits(p) {
		s.combine(scratch, a, b, func(results []residue) bool {
			for _, v := range results {
				if s.signless {
					v = v.signless()
				}
				if v == 0 {
					hasZero = true
				} else if scratch.seen.add(uint64(v)) {
					values = append(values, v)
				}
			}
			return true
		})
	}
	scratch.values = values
	if !hasZero {
		values = values[1:]
	} else if s.height(p) > primeBits && !s.zerosAreTrue(p) {
		s.unlucky.Store(true)
	}
	s.sets[p].values = slices.Clone(values)
}

// invert gives the sets of parts their inverses, at the price of one inversion
// for all: that of the product, from which each factor is then peeled off.
func (s *sieve) invert(parts []part) {
	n := 0
	for _, p := range parts {
		if s.sets[p].inverses != nil {
			return // they are all inverted together
		}
		n += len(s.sets[p].values)
	}
	space, product := make([]residue, n), residueOne
	for _, p := range parts {
		set := s.sets[p]
		set.inverses, space = space[:len(set.values)], space[len(set.values):]
		for i := set.zeros(); i < len(set.values); i++ {
			set.inverses[i], product = product, product.mul(set.values[i])
		}
	}
	inverse := product.inverse()
	for _, p := range slices.Backward(parts) {
		set := s.sets[p]
		for i := len(set.values) - 1; i >= set.zeros(); i-- {
			set.inverses[i], inverse = inverse.mul(set.inverses[i]), inverse.mul(set.values[i])
		}
	}
}

// A sieveScratch is the working space of one goroutine.
type sieveScratch struct {
	room    int // the largest set for which memory is reserved
	results []residue
	values  []residue
	seen    wordSet
	filter  []uint64 // a bit for each value in seen and its negative, which spares most lookups
	hasZero bool
	fold    bool
	_       [64]byte // keeps the next worker's scratch off this cache line
}

// hire returns how many workers a stage gets, and reserves their scratch space for
// sets of the given size. It takes on no more workers than the memory allows.
func (s *sieve) hire(isLong bool, room int) (workers int) {
	const bytesPerValue = wordSetBytes + 8 + 2*filterBitsPerValue/8
	wanted := 1
	if isLong {
		wanted = s.workers()
	}
	for ; workers < wanted; workers++ {
		if workers == len(s.scratch) {
			s.scratch = append(s.scratch, sieveScratch{})
		}
		scratch := &s.scratch[workers]
		more := bytesPerValue * int64(max(0, room-scratch.room))
		if workers > 0 && s.held+more > s.MemoryLimit {
			break
		}
		s.reserve(more)
		scratch.room = max(scratch.room, room)
	}
	return workers
}

// With a value and its negative both marked, at most one lookup in 64 passes the filter in vain.
const filterBitsPerValue = 128

// index makes set the one that find looks in.
func (scratch *sieveScratch) index(set *residueSet, signless bool) {
	scratch.hasZero, scratch.fold = set.zeros() == 1, signless
	scratch.seen.reset(len(set.values))
	filter := zeroed(scratch.filter, 1<<bits.Len(uint(len(set.values)*filterBitsPerValue/64)))
	mask := residue(len(filter) - 1)
	for _, v := range set.values {
		negative := residue(0).sub(v)
		filter[v>>6&mask] |= 1 << (v & 63)
		filter[negative>>6&mask] |= 1 << (negative & 63)
		scratch.seen.add(uint64(scratch.key(v)))
	}
	scratch.filter = filter
}

func (scratch *sieveScratch) key(v residue) residue {
	if scratch.fold {
		return v.signless()
	}
	return v
}

// find returns the index of the first of values that is in the indexed set, or -1.
func (scratch *sieveScratch) find(values []residue) int {
	filter := scratch.filter
	mask := residue(len(filter) - 1)
	_ = filter[mask]
	for i, v := range values {
		if filter[v>>6&mask]&(1<<(v&63)) != 0 && (v == 0 && scratch.hasZero || scratch.seen.has(uint64(scratch.key(v)))) {
			return i
		}
	}
	return -1
}
