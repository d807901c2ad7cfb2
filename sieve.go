package make24

import (
	"slices"
	"sync/atomic"

	"example.com/make24/internal/budget"
)

// A sieve is Meet's complete search for + - * /; docs/algorithms.md proves it.
//
// The target is one more leaf. Some node of any solution then cuts the leaves into
// three parts of at most half, so only such parts need a set of values: what the
// part can make or, if it holds the target, what it needs from the other leaves.
// The sets hold residues. They miss no solution, and each match is confirmed exactly.
type sieve struct {
	*budget.Budget
	hand
	rules  Rules
	target part

	// With both + and -, signs can be put right afterwards, so x and -x are held as one.
	signless                         bool
	forward, needsFirst, needsSecond combination

	sets    []*residueSet // by part
	scratch []sieveScratch

	// unlucky is set if some value other than 0 has residue 0. The sieve then proves nothing.
	unlucky atomic.Bool
}

// A search of up to so many leaves takes under a millisecond: it starts no goroutine and tells no progress.
const shortSearch = 8

func newSieve(b *budget.Budget, leaves []Expr, target Rat, rules Rules) *sieve {
	s := &sieve{Budget: b, hand: problem{Puzzle: Puzzle{Numbers: exprValues(leaves)}}.hand(), rules: rules, target: 1 << len(leaves)}
	s.leaves = append(slices.Clip(leaves), number(target))
	s.signless = rules.Ops.Has(Add) && rules.Ops.Has(Sub)
	s.forward, s.needsFirst, s.needsSecond = combinations(rules.Ops, s.signless)
	return s
}

// solve searches the parts of each size that a solution may use, the smallest first.
func (s *sieve) solve() (Expr, bool) {
	if !s.Reserve(8 << len(s.leaves)) {
		return Expr{}, false
	}
	s.sets = make([]*residueSet, 1<<len(s.leaves))
	s.tabulateLeaves()
	for used := s.rules.fewestUsable(s.All.Size()); used <= s.All.Size() && !s.stopped(); used++ {
		if e, found := s.search(used + 1); found {
			return e, true
		}
	}
	return Expr{}, false
}

func (s *sieve) stopped() bool { return s.Spent() || s.unlucky.Load() }

// search looks for a solution with so many leaves, counting the target.
func (s *sieve) search(leaves int) (Expr, bool) {
	if leaves == 2 {
		target := s.leaves[s.target.First()]
		i := slices.IndexFunc(s.leaves, target.Equal)
		return target, i < s.target.First()
	}
	isLong := leaves > shortSearch
	var largest []part // the largest of the three parts, in which the other two are looked up
	for size := 1; size <= leaves/2; size++ {
		// Of the largest size, only a part without the target is ever an operand. Of two
		// equal halves, that one is looked in, and the other is worked out in the lookup.
		parts := s.Parts(s.All|s.target, size)
		operands := parts
		if 2*size == leaves {
			parts, operands = s.Parts(s.All, size), nil
		} else if 2*size+1 == leaves && size > 1 {
			operands = s.Parts(s.All, size)
		}
		if s.tabulate(parts, operands, isLong && size > 3); s.stopped() {
			return Expr{}, false
		}
		if 3*size >= leaves {
			largest = append(largest, parts...)
		}
	}

	workers, done := s.hire(isLong, s.mostValues(largest)), func() {}
	if isLong {
		done = s.Counter(len(largest))
	}
	solutions := make([]Expr, workers)
	solvedTask := slices.Repeat([]int{-1}, workers)
	first := s.FirstOf(len(largest), workers, func(worker, i int) bool {
		defer done()
		e, found := s.lookUp(&s.scratch[worker], largest[i], leaves)
		if found {
			solutions[worker], solvedTask[worker] = e, i
		}
		return found
	})
	if worker := slices.Index(solvedTask, first); worker >= 0 {
		return solutions[worker], true
	}
	return Expr{}, false
}

// lookUp tries every solution of so many leaves whose largest part is c.
func (s *sieve) lookUp(scratch *sieveScratch, c part, leaves int) (Expr, bool) {
	scratch.index(s.sets[c], s.signless)
	rest, size := s.Without(s.All|s.target, c), leaves-c.Size()
	choices := []part{rest}
	if must := rest & s.target; size < rest.Size() { // some numbers go unused, but never the target
		choices = s.AppendParts(nil, must, rest^must, size-must.Size())
	}
	for _, others := range choices {
		for a, b := range s.Splits(others) {
			if b.Size() > c.Size() || b.Size() == c.Size() && b > c {
				continue // b is the largest, and has its own turn
			}
			if e, found := s.meetAt(scratch, a, b, c); found || s.Cancelled() {
				return e, found
			}
		}
	}
	return Expr{}, false
}

// meetAt looks up each result of parts a and b in part c, which is indexed.
func (s *sieve) meetAt(scratch *sieveScratch, a, b, c part) (Expr, bool) {
	if s.passesZero(a, b) && scratch.has(0) {
		if e, found := s.confirm(a, b, c, 0); found {
			return e, true
		}
	}
	how := s.combination(a, b)
	for _, x := range s.sets[a].units {
		for ys := scratch.filter.skip(x, s.sets[b].units); len(ys) > 0; ys = scratch.filter.skip(x, ys[1:]) {
			for _, r := range how.appendResults(make([]residue, 0, 6), x, ys[0]) {
				if !scratch.has(r) {
					continue
				}
				if e, found := s.confirm(a, b, c, r); found || s.Cancelled() {
					return e, found
				}
			}
		}
		if len(s.sets[b].units) > 1000 && s.Cancelled() {
			break
		}
	}
	return Expr{}, false
}

func (s *sieve) mostValues(parts []part) (most int) {
	for _, p := range parts {
		most = max(most, len(s.sets[p].units))
	}
	return most
}
