package make24

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
)

// A Survey sums up every puzzle of a game.
type Survey struct {
	Hands    int   // different hands
	Puzzles  int64 // pairs of a hand and a target
	Solvable int64 // puzzles that have a solution
	Complete int   // hands that reach every target

	// Targets has every target of the game, the hardest first, and then the lowest.
	Targets []TargetCount
}

// A TargetCount tells how many hands reach a target.
type TargetCount struct {
	Target int64
	Hands  int
}

// Limits of a sweep: at a microsecond for each hand, the largest takes minutes.
const (
	maxSweepHands   = 100_000_000
	maxSweepTargets = 1_000_000
)

// Sweep surveys every hand of g against every target, on all cores. If each is not
// nil, Sweep calls it for one hand after another, in ascending order, with the
// targets that the hand reaches. An error from it ends the sweep, and is returned.
//
// A game may have up to 100 million hands and a million targets. With more than one
// target, the size of a hand is limited as in [Reach].
func Sweep(ctx context.Context, g Game, each func(hand []Rat, reached []int64) error) (Survey, error) {
	return Settings{}.Sweep(ctx, g, each)
}

// Sweep is the function [Sweep], within these settings. Progress counts hands.
func (s Settings) Sweep(ctx context.Context, g Game, each func(hand []Rat, reached []int64) error) (Survey, error) {
	if err := g.validate(); err != nil {
		return Survey{}, err
	}
	piles := g.piles()
	total := countHands(piles, g.Size)[0][g.Size]
	switch {
	case total > maxSweepHands:
		return Survey{}, fmt.Errorf("%w: the game has %.3g hands, and a sweep takes %d", ErrLimit, total, maxSweepHands)
	case g.targets() > maxSweepTargets:
		return Survey{}, fmt.Errorf("%w: the game has %.0f targets, and a sweep takes %d", ErrLimit, g.targets(), maxSweepTargets)
	case g.targets() > 1:
		if err := g.Rules.validateListing("a sweep of several targets", g.Size); err != nil {
			return Survey{}, err
		}
	}

	w := sweep{budget: s.budget(ctx), game: g}
	targets := int(g.targets())
	batchSize := min(256, max(w.workers(), 1<<18/targets))
	if !w.reserve(int64(targets) * int64(16+8*batchSize)) {
		return Survey{}, w.err
	}
	w.shareTiles(piles)

	survey := Survey{Hands: int(total), Puzzles: int64(total) * int64(targets), Targets: make([]TargetCount, targets)}
	done := s.counter(survey.Hands)
	for batch := range batches(hands(piles, g.Size), batchSize) {
		for i, reached := range inParallel(w.budget, batch, w.reach) {
			survey.Solvable += int64(len(reached))
			if len(reached) == targets {
				survey.Complete++
			}
			for _, target := range reached {
				survey.Targets[target-g.MinTarget].Hands++
			}
			if each != nil {
				if err := each(batch[i], reached); err != nil {
					return Survey{}, err
				}
			}
			done()
		}
		if w.spent() {
			return Survey{}, w.err
		}
	}
	for i := range survey.Targets {
		survey.Targets[i].Target = g.MinTarget + int64(i)
	}
	sortWithin(w.budget, survey.Targets, func(x, y TargetCount) int {
		return cmp.Or(x.Hands-y.Hands, cmp.Compare(x.Target, y.Target))
	})
	if w.spent() {
		return Survey{}, w.err
	}
	return survey, nil
}

// A sweep is one run of Sweep.
type sweep struct {
	*budget
	game   Game
	shared map[tileKey][]uint64
}

// reach returns the targets that one hand reaches.
func (w *sweep) reach(b *budget, numbers []Rat) []int64 {
	g := w.game
	p := Puzzle{numbers, Int(g.MinTarget), g.Rules}
	if g.MinTarget < g.MaxTarget {
		reached, _ := reach(b, p, g.MinTarget, g.MaxTarget, w.shared)
		return reached
	}
	_, err := b.Solve(b.ctx, p)
	if err == nil {
		return []int64{g.MinTarget}
	}
	if !errors.Is(err, ErrNoSolution) {
		b.err = err
	}
	return nil
}

// shareTiles builds, once for all hands, the sets of their smaller parts: as
// many sizes of them as fit in a quarter of the memory.
func (w *sweep) shareTiles(piles []pile) {
	if w.game.Rules != countdownRules() || w.game.targets() == 1 {
		return
	}
	w.shared = map[tileKey][]uint64{}
	type entry struct {
		key    tileKey
		values []uint64
	}
	build := func(b *budget, numbers []Rat) (e entry) {
		if t := newTiles(b, Puzzle{Numbers: numbers}.leaves(), w.game.Rules); t != nil {
			t.shared = w.shared
			e = entry{t.key(t.all), t.set(t.all)}
		}
		return e
	}
	for size := 1; size < w.game.Size; size++ {
		for batch := range batches(hands(piles, size), 256) {
			for _, e := range inParallel(w.budget, batch, build) {
				w.shared[e.key] = e.values
				w.reserve(2*mapEntryBytes + 8*int64(len(e.values)))
			}
			if w.spent() || w.held > w.MemoryLimit/4 {
				return
			}
		}
	}
}

// batches yields the hands in groups of the given size.
func batches(all iter.Seq[[]Rat], size int) iter.Seq[[][]Rat] {
	return func(yield func([][]Rat) bool) {
		var batch [][]Rat
		for hand := range all {
			if batch = append(batch, hand); len(batch) == size {
				if !yield(batch) {
					return
				}
				batch = batch[:0]
			}
		}
		yield(batch)
	}
}

// inParallel returns the results of work on each hand, or nothing if the budget is spent.
// The workers divide the memory that is left, and a hand that outgrows its share is run again alone.
func inParallel[T any](b *budget, batch [][]Rat, work func(*budget, []Rat) T) []T {
	results, errs := make([]T, len(batch)), make([]error, len(batch))
	run := func(i, sharers int) {
		own := Settings{Workers: 1, MemoryLimit: max(1, (b.MemoryLimit-b.held)/int64(sharers))}.budget(b.ctx)
		results[i] = work(own, batch[i])
		errs[i] = own.err
	}
	workers := b.workers()
	b.firstOf(len(batch), workers, func(_, i int) bool {
		run(i, workers)
		return false
	})
	for i := range batch {
		if errors.Is(errs[i], ErrLimit) && workers > 1 && !b.spent() {
			run(i, 1)
		}
		b.err = cmp.Or(b.err, errs[i])
	}
	if b.spent() {
		return nil
	}
	return results
}
