package sieve

import (
	"fmt"
	"math"
	"sync"

	"example.com/make24/internal/budget"
)

// Work is counted in look-ups, and not in time, so that a puzzle ends the same way on any machine.
const (
	workPerValue = 8 // to work out a value, and index or invert it
	workPerCut   = 150
	workPerSplit = 20 // to list a split, which need not be a cut
)

// maxWork is for a hand of over MaxPromised numbers, or a budget that is bounded: a few seconds. Only tests change it.
var maxWork int64 = 2e9

// A ledger collects the findings of a stage's tasks, and adds up their work in the tasks' order.
// So which task is the first past the limit does not depend on how they were shared out.
type ledger struct {
	mu      sync.Mutex
	entries []entry
	counted int   // how many tasks, from the first on, are in total
	total   int64 // with the work of earlier stages
	limit   int64
}

type entry struct {
	finding
	work   int64
	isDone bool
}

func (s *search) newLedger(tasks int) *ledger {
	return &ledger{entries: make([]entry, tasks), total: s.work, limit: s.workLimit()}
}

func (s *search) workLimit() int64 {
	if s.All.Size() > MaxPromised || s.IsBounded() {
		return maxWork
	}
	return math.MaxInt64
}

// isOverworked reports a task that has passed the limit by itself. It may stop, as the ledger will then end the search.
func (w *worker) isOverworked() bool { return w.work > w.workLimit()-w.search.work }

func (l *ledger) enter(task int, result finding, work int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries[task] = entry{result, work, true}
	for l.counted < len(l.entries) && l.entries[l.counted].isDone && l.total <= l.limit {
		l.total += l.entries[l.counted].work
		l.counted++
	}
}

// isPastLimit reports whether the tasks before this one are known to have used up the work.
func (l *ledger) isPastLimit(task int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.total > l.limit && task >= l.counted
}

// settle returns the finding of a stage, given its first task that did not come to nothing, or the count of them all.
func (s *search) settle(l *ledger, first int) finding {
	s.work = l.total
	if first == len(l.entries) && l.counted == first && l.total <= l.limit {
		return finding{}
	}
	if l.isPastLimit(first) {
		s.Stop(fmt.Errorf("%w: a complete search of these %d numbers would take too long; up to %d are always searched",
			budget.ErrLimit, s.All.Size(), MaxPromised))
	}
	if s.Spent() {
		return finding{}
	}
	return l.entries[first].finding
}
