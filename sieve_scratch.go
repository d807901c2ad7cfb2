package make24

import (
	"math/bits"
	"slices"

	"example.com/make24/internal/wordset"
)

// A sieveScratch is the working space of one goroutine.
type sieveScratch struct {
	room   int // the largest set for which memory is reserved
	values []residue
	seen   wordset.Set

	// These, with seen, index the set in which values are looked up.
	set      *residueSet
	filter   filter
	signless bool

	_ [64]byte // keeps the next worker's scratch off this cache line
}

// hire returns how many workers a stage gets, and reserves their scratch space for
// sets of the given size. It takes on no more workers than the memory allows.
func (s *sieve) hire(isLong bool, room int) (workers int) {
	const bytesPerValue = wordset.BytesPerWord + 8 + 2*filterBitsPerValue/8
	wanted := 1
	if isLong {
		wanted = s.Workers()
	}
	for ; workers < wanted; workers++ {
		if workers == len(s.scratch) {
			s.scratch = append(s.scratch, sieveScratch{})
		}
		scratch := &s.scratch[workers]
		more := bytesPerValue * int64(max(0, room-scratch.room))
		if workers > 0 && more > s.Room() {
			break
		}
		s.Reserve(more)
		scratch.room = max(scratch.room, room)
	}
	return workers
}

// So few values pass the filter that a set of up to shortSet is quicker to scan than to hash.
const shortSet = 100

// index makes set the one that has and the filter know.
func (scratch *sieveScratch) index(set *residueSet, signless bool) {
	scratch.set, scratch.signless = set, signless
	words := len(set.units) * filterBitsPerValue / 64
	scratch.filter = wordset.Zeroed(scratch.filter, 1<<bits.Len(uint(words+min(2*words, 2048)))) // roomier while it fits the nearest cache
	for _, u := range set.units {
		scratch.filter.add(u.value)
		scratch.filter.add(residue(0).sub(u.value))
	}
	if len(set.units) > shortSet {
		scratch.seen.Reset(len(set.units))
		for _, u := range set.units {
			scratch.seen.Add(uint64(scratch.key(u.value)))
		}
	}
}

func (scratch *sieveScratch) key(v residue) residue {
	if scratch.signless {
		return v.signless()
	}
	return v
}

func (scratch *sieveScratch) has(v residue) bool {
	switch units := scratch.set.units; {
	case !scratch.filter.mayHave(v):
		return false
	case len(units) <= shortSet:
		return slices.ContainsFunc(units, func(u unit) bool { return u.value == v || scratch.signless && u.value+v == sievePrime })
	case v == 0:
		return scratch.set.zeros() == 1
	}
	return scratch.seen.Has(uint64(scratch.key(v)))
}

// A filter has a bit for each value of a set, and for its negative. At most one other value in 64 finds its bit set.
type filter []uint64

const filterBitsPerValue = 128

func (f filter) word(v residue) *uint64 { return &f[v>>6&residue(len(f)-1)] }
func (f filter) add(v residue)          { *f.word(v) |= 1 << (v & 63) }
func (f filter) mayHave(v residue) bool { return *f.word(v)&(1<<(v&63)) != 0 }

// skip passes over those of ys from which no operator makes, with x, a value that may be in the set.
// A large search spends most of its time in this loop.
func (f filter) skip(x unit, ys []unit) []unit {
	_ = f[len(f)-1]
	for i, y := range ys {
		if f.mayHave(x.value.add(y.value)) || f.mayHave(x.value.sub(y.value)) || f.mayHave(x.value.mul(y.value)) ||
			f.mayHave(x.value.mul(y.inverse)) || f.mayHave(x.inverse.mul(y.value)) {
			return ys[i:]
		}
	}
	return nil
}
