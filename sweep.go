package make24

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"example.com/make24/internal/budget"
)

// A Survey sums up every puzzle of a game.
type Survey struct {
	Hands    int   `json:"hands"`    // different hands
	Puzzles  int64 `json:"puzzles"`  // pairs of a hand and a target
	Solvable int64 `json:"solvable"` // puzzles that have a solution
	Complete int   `json:"complete"` // hands that reach every target

	// Targets has every target of the game, the hardest first; of two as hard, the lower.
	Targets []TargetCount `json:"targets"`
}

// A TargetCount tells how many hands reach a target.
type TargetCount struct {
	Target int64 `json:"target"`
	Hands  int   `json:"hands"`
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

	w := sweep{Budget: s.budget(ctx), game: g}
	targets := int(g.targets())
	batchSize := min(256, max(w.Workers(), 1<<18/targets))
	if !w.Reserve(int64(targets) * int64(16+8*batchSize)) {
		return Survey{}, w.Err()
	}
	w.tables = make([]tileTable, w.Workers())
	w.shareTiles(piles)

	survey := Survey{Hands: int(total), Puzzles: int64(total) * int64(targets), Targets: make([]TargetCount, targets)}
	done := w.Counter(survey.Hands)
	results := make([][]int64, batchSize)
	for batch := range batches(hands(piles, g.Size), batchSize) {
		if !w.inParallel(len(batch), func(b *budget.Budget, t *tileTable, i int) { results[i] = w.reach(b, t, batch[i]) }) {
			return Survey{}, w.Err()
		}
		for i, reached := range results[:len(batch)] {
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
	}
	for i := range survey.Targets {
		survey.Targets[i].Target = g.MinTarget + int64(i)
	}
	budget.Sort(w.Budget, survey.Targets, func(x, y TargetCount) int {
		return cmp.Or(x.Hands-y.Hands, cmp.Compare(x.Target, y.Target))
	})
	if w.Spent() {
		return Survey{}, w.Err()
	}
	return survey, nil
}

// A sweep is one run of Sweep.
type sweep struct {
	*budget.Budget
	game   Game
	tables []tileTable // one for each worker
}

// reach returns the targets that one hand reaches.
func (w *sweep) reach(b *budget.Budget, t *tileTable, numbers []Rat) []int64 {
	g := w.game
	p := Puzzle{numbers, Int(g.MinTarget), g.Rules}
	if g.MinTarget < g.MaxTarget {
		reached, _ := reach(b, p, g.MinTarget, g.MaxTarget, t)
		return reached
	}
	if _, err := solveWithin(b, p); err == nil {
		return []int64{g.MinTarget}
	}
	return nil
}

// shareTiles builds, once for all hands, the sets of their smaller parts: as
// many sizes of them as fit in a quarter of the memory.
func (w *sweep) shareTiles(piles []pile) {
	if w.game.Rules != countdownRules() || w.game.targets() == 1 {
		return
	}
	shared := map[tileKey][]uint64{}
	for i := range w.tables {
		w.tables[i].shared = shared
	}
	const batchSize = 256
	var keys [batchSize]tileKey
	var sets [batchSize][]uint64
	for size := 1; size < w.game.Size; size++ {
		for batch := range batches(hands(piles, size), batchSize) {
			clear(keys[:])
			w.inParallel(len(batch), func(b *budget.Budget, t *tileTable, i int) {
				if hand, ok := asTiles(b, Puzzle{Numbers: batch[i]}.leaves(), w.game.Rules); ok && hand.key(hand.All) != 0 {
					t.reset(hand)
					keys[i], sets[i] = t.key(t.All), t.set(t.All)
				}
			})
			for i, key := range keys {
				if key != 0 && w.Reserve(budget.MapEntryBytes+8*int64(len(sets[i]))) {
					shared[key] = sets[i]
				}
			}
			if w.Spent() || 3*w.Held() > w.Room() {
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

// inParallel works on hands 0 to n-1, and reports whether the sweep may go on. The workers
// divide the memory that is left, and a hand that outgrows its share is run again alone.
func (w *sweep) inParallel(n int, work func(b *budget.Budget, t *tileTable, i int)) bool {
	errs := make([]error, n)
	run := func(worker, i, sharers int) {
		own := w.Share(sharers)
		work(own, &w.tables[worker], i)
		errs[i] = own.Err()
	}
	workers := len(w.tables)
	w.FirstOf(n, workers, func(worker, i int) bool {
		run(worker, i, workers)
		return false
	})
	for i := range n {
		if errors.Is(errs[i], ErrLimit) && workers > 1 && !w.Spent() {
			run(0, i, 1)
		}
		w.Stop(errs[i])
	}
	return !w.Spent()
}
