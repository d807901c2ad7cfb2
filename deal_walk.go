package make24

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

// A walk goes through all the puzzles of a game in a random order, and stops at those that fit.
// Each pass takes a new order.
type walk struct {
	walkPlace
	ahead []finding // about the puzzles that come next
	batch int       // how many puzzles to examine at once
}

// A walkPlace is all that must be saved of a walk.
type walkPlace struct {
	pass  int64
	tried int64 // puzzles in this pass
	found int64 // of those tried, the ones that fit
	pool  int64 // the puzzles that fit in a whole pass; 0 during the first
}

func (p walkPlace) dealt() int64 { return p.pass*p.pool + p.found }

// A finding is what a search has learned about one puzzle. The zero value is nothing.
type finding struct {
	deal    Deal
	fits    bool
	isKnown bool
}

// next returns the next puzzle that fits.
func (w *walk) next(ctx context.Context, s dealSearch) (Deal, error) {
	// The work of one search cannot be told from the puzzle, so it is the clock that bounds the work.
	// That never changes the order of the puzzles: it only decides when to return an error.
	patience := s.patience
	if w.found > 0 || w.pass > 0 {
		patience *= 15 // there are such puzzles, so it is worth waiting for the next
	}
	deadline := time.Now().Add(patience)
	for tried := 0; ; tried++ {
		if len(w.ahead) == 0 {
			if tried > 0 && time.Now().After(deadline) {
				return Deal{}, fmt.Errorf("%w: none of %d puzzles tried in %v is %s", ErrLimit, tried, patience, s.wish())
			}
			if err := w.lookAhead(ctx, s); err != nil {
				return Deal{}, err
			}
		}
		f := w.ahead[0]
		w.ahead = w.ahead[1:]
		w.tried++
		if f.fits {
			w.found++
			f.deal.Repeat, f.deal.PoolSize = w.pass > 0, w.pool
			return f.deal, nil
		}
	}
}

// skip passes over n puzzles that fit. Once it knows how many a pass has, it leaps over whole passes.
func (w *walk) skip(ctx context.Context, s dealSearch, n int64) error {
	for ; n > 0; n-- {
		if w.pool > 0 && w.found+n > w.pool {
			before := w.found + n - 1 // the last puzzle to skip, counted from the start of this pass
			w.walkPlace = walkPlace{pass: w.pass + before/w.pool, pool: w.pool}
			w.ahead = nil
			n = before%w.pool + 1
		}
		if _, err := w.next(ctx, s); err != nil {
			return err
		}
	}
	w.ahead, w.batch = nil, 0 // the findings of a skip have no solutions
	return nil
}

// lookAhead examines the next puzzles, on all cores. It learns about at least one, or returns an error.
func (w *walk) lookAhead(ctx context.Context, s dealSearch) error {
	order := s.order(w.pass)
	if w.tried >= order.length {
		if w.found == 0 {
			return fmt.Errorf("%w: none of the game's %d puzzles is %s", ErrInvalid, order.length, s.wish())
		}
		w.walkPlace = walkPlace{pass: w.pass + 1, pool: w.found}
		order = s.order(w.pass)
	}
	findings := make([]finding, min(int64(max(w.batch, 1)), order.length-w.tried))
	b, started := s.settings.budget(ctx), time.Now()
	if len(findings) > 1 {
		s.settings.Workers, s.settings.Progress = 1, nil
	}
	var firstErr error // a later puzzle's error waits until that puzzle is the next
	b.FirstOf(len(findings), min(b.Workers(), len(findings)), func(_, i int) (stop bool) {
		deal, fits, err := s.examine(ctx, s.puzzles.puzzle(order.at(w.tried+int64(i))))
		findings[i] = finding{deal, fits, err == nil}
		if i == 0 {
			firstErr = err
		}
		return err != nil
	})
	known := 0
	for known < len(findings) && findings[known].isKnown {
		known++
	}
	w.ahead = findings[:known]
	w.batch = s.nextBatch(known, time.Since(started))
	if known == 0 {
		return cmp.Or(firstErr, b.Err())
	}
	return nil
}

// order returns that of the game's puzzles in one pass.
func (s dealSearch) order(pass int64) permutation {
	return newPermutation(newDealKey(s.seed, string(s.outcome), pass), s.puzzles.count)
}

// nextBatch returns how many puzzles to examine at once, after so many took so long. Batches start
// at one and double, so that little is wasted on a short deal, and no call has long to wait.
func (s dealSearch) nextBatch(last int, took time.Duration) int {
	const (
		mostNumbers = 8 // the search of a larger hand keeps the cores busy by itself
		mostAtOnce  = 2048
		briefly     = 20 * time.Millisecond
	)
	switch {
	case s.game.Size > mostNumbers:
		return 1
	case took < briefly:
		return min(2*last, mostAtOnce)
	case took > 4*briefly:
		return last / 2
	}
	return last
}

// wish says which puzzles fit.
func (s dealSearch) wish() string {
	wish := string(s.outcome)
	if s.level != "" && s.outcome != Unsolvable {
		wish = string(s.level)
	}
	if s.split != "" {
		wish += " and in the " + string(s.split) + " split"
	}
	return wish
}
