package sieve

import "example.com/make24/internal/wordset"

// A worker is the working space of one goroutine.
type worker struct {
	*search
	confirmer confirmer
	room      int   // the most values of a set for which memory is reserved
	work      int64 // done in this task

	first, second draft     // for sets that are not stored, or not yet
	sums          []residue // on their way into a draft
	seen          [2]wordset.Set

	filter     filter
	lines      [maxLines]line
	hits       hitSpace
	fewResults [fewValues * fewValues * int(formulaCount)]residue
	suspects   []match // they have passed the filter

	_ [64]byte // keeps the next worker off this cache line
}

// bytesPerValue is what a worker holds for each value of its room: two drafts,
// lists of sums and inverses, two hash sets, a filter, and a share of a suspect.
const bytesPerValue = 4*8 + 2*wordset.BytesPerWord + 2*filterBitsPerValue/8 + 16

// To ask whether the search is cancelled costs as much as a few look-ups, so loops ask only now and then.
const (
	longRun     = 100     // a loop over runs asks at each that is longer than this
	checkPeriod = 1 << 15 // a loop over values asks after this many
)

func (w *worker) isCancelledAt(i int) bool { return i%checkPeriod == checkPeriod-1 && w.Cancelled() }

// hire returns how many workers a stage gets, and reserves their space for sets
// of the given count of values. It takes on no more workers than the memory allows.
func (s *search) hire(isLong bool, room int) (workers int) {
	wanted := 1
	if isLong {
		wanted = s.Workers()
	}
	for ; workers < wanted; workers++ {
		if workers == len(s.workers) {
			s.workers = append(s.workers, &worker{search: s, confirmer: s.newConfirmer()})
		}
		w := s.workers[workers]
		more := bytesPerValue * int64(max(0, room-w.room))
		if workers > 0 && more > s.Room() {
			break
		}
		s.Reserve(more)
		w.room = max(w.room, room)
	}
	return workers
}
