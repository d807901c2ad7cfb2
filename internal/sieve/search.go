package sieve

import (
	"example.com/make24/internal/budget"
	"example.com/make24/internal/parts"
)

// A search is one attempt at a puzzle, modulo one prime.
type search struct {
	*budget.Budget
	parts.Hand // the numbers, without the target
	field
	options Options
	target  part
	leaves  []leaf

	signless         bool // x and -x are held as one, since + and - can put signs right afterwards
	everyMatchSolves bool // or else shows a collision: no rule or sign can stand in its way
	formulas         formulaTable
	regroups         formulaSet
	newConfirmer     func() confirmer

	sets    []*set // by part; nil unless it is stored
	workers []*worker
	work    int64 // done so far, in look-ups
}

const (
	// A search of up to this many leaves takes about a millisecond: it starts no goroutine and tells no progress.
	shortSearch = 8

	// In a search of up to this many leaves, a set of three is used too seldom to be worth ridding of repeats.
	untidyLeaves = 7

	// Sets of this many leaves would not all fit the memory, so those that only one cut uses at a time are built anew for it.
	unstoredSize = 6
)

func (s *search) holdsTarget(p part) bool { return p&s.target != 0 }

// key returns the residue under which the sets hold x.
func (s *search) key(x residue) residue {
	if s.signless {
		return s.abs(x)
	}
	return x
}

// run searches for solutions of each size that the rules allow, the smallest first, down to two numbers.
func (s *search) run() finding {
	if !s.Reserve(8 << len(s.leaves)) {
		return finding{}
	}
	if !s.storeLeaves() {
		return finding{collision: true}
	}
	fewest := len(s.leaves)
	if s.options.AllowUnused {
		fewest = 1
	}
	for leaves := max(3, fewest); leaves <= len(s.leaves); leaves++ {
		for size := 1; size <= leaves/2; size++ {
			if result := s.stage(leaves, size); result.endsSearch() || s.Spent() {
				return result
			}
		}
	}
	return finding{}
}

// stage stores the sets of one size that are to be operands. Then it tries
// each cut of the given count of leaves whose largest part has that size.
func (s *search) stage(leaves, size int) finding {
	var largest, operands []part
	switch {
	case 2*size == leaves:
		// Of two halves, the one without the target is looked in, and the other is cut in two.
		largest = s.Parts(s.All, size)
	case 2*size+1 == leaves:
		// Of two such parts, one with the target is always the one looked in.
		largest = s.Parts(s.All|s.target, size)
		if size < unstoredSize {
			operands = s.Parts(s.All, size)
		}
	default:
		largest = s.Parts(s.All|s.target, size)
		operands = largest
	}
	isLong := leaves > shortSearch
	if !s.store(operands, isLong && size > 3) {
		return finding{collision: true}
	}
	if 3*size < leaves || s.Spent() {
		return finding{}
	}
	return s.lookUpAll(largest, leaves, isLong)
}

// lookUpAll runs a task for each of the largest parts. The first task in order that ends
// the search has the last word, so the count of workers makes no difference.
func (s *search) lookUpAll(largest []part, leaves int, isLong bool) finding {
	room := 0
	for _, c := range largest {
		room = max(room, s.mostValues(c))
	}
	workers := s.hire(isLong, room)
	done := func() {}
	if isLong {
		done = s.Counter(len(largest))
	}
	regroups := s.regroupsBySize(leaves, largest[0].Size())
	tasks := s.newLedger(len(largest))
	first := s.FirstOf(len(largest), workers, func(worker, i int) bool {
		defer done()
		w := s.workers[worker]
		if tasks.isPastLimit(i) {
			return true
		}
		w.work = 0
		result := w.lookUp(largest[i], leaves, &regroups)
		tasks.enter(i, result, w.work)
		return result.endsSearch()
	})
	return s.settle(tasks, first)
}
