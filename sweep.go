package make24

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/tiles"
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
// Under a fixed order, each order of the same cards is another hand.
//
// A game may have up to 100 million hands and a million targets. With more than one
// target, the size of a hand is limited as in [Reach].
func Sweep(ctx context.Context, g Game, each func(hand []Rat, reached []int64) error) (Survey, error) {
	return Settings{}.Sweep(ctx, g, each)
}

// Sweep is the function [Sweep], within these settings. Progress counts hands.
func (s Settings) Sweep(ctx context.Context, g Game, each func(hand []Rat, reached []int64) error) (Survey, error) {
	b := s.budget(ctx)
	total, err := g.validateSweep(b)
	if err != nil {
		return Survey{}, err
	}
	targets := int(g.targets().num)
	batchSize := min(256, max(b.Workers(), 1<<18/targets))
	if !b.Reserve(int64(targets) * int64(16+8*batchSize)) {
		return Survey{}, b.Err()
	}
	w := newSweep(b, g)

	survey := Survey{Hands: total, Puzzles: int64(total) * int64(targets), Targets: make([]TargetCount, targets)}
	done := w.Counter(survey.Hands)
	results := make([][]int64, batchSize)
	for batch := range batches(g.hands(), batchSize) {
		if !w.inParallel(len(batch), func(b *budget.Budget, space *reachSpace, i int) { results[i] = w.reach(b, space, batch[i]) }) {
			return Survey{}, w.Err()
		}
		for i, reached := range results[:len(batch)] {
			survey.count(reached, g.MinTarget)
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

// count takes in one hand, while the targets are still in order from the lowest.
func (s *Survey) count(reached []int64, lowest int64) {
	s.Solvable += int64(len(reached))
	if len(reached) == len(s.Targets) {
		s.Complete++
	}
	for _, target := range reached {
		s.Targets[target-lowest].Hands++
	}
}

// validateSweep refuses a game that is malformed or too large to sweep, and returns the count of its hands.
func (g Game) validateSweep(b *budget.Budget) (hands int, err error) {
	if err := g.validate(); err != nil {
		return 0, err
	}
	total, _ := g.deckOf(g.piles()).Count(b).Float64()
	switch {
	case b.Spent():
		return 0, b.Err()
	case total > maxSweepHands:
		return 0, fmt.Errorf("%w: the game has %.3g hands, and a sweep takes %d", ErrLimit, total, maxSweepHands)
	case g.targets().Float64() > maxSweepTargets:
		return 0, fmt.Errorf("%w: the game has %v targets, and a sweep takes %d", ErrLimit, g.targets(), maxSweepTargets)
	case g.MinTarget < g.MaxTarget:
		return int(total), g.Rules.validateValues("a sweep of several targets", g.Size)
	default:
		return int(total), nil
	}
}

// A sweep works through the hands of a game, on all cores.
type sweep struct {
	*budget.Budget
	game   Game
	spaces []reachSpace // one for each worker
}

// newSweep gives a quarter of the memory to the values of small hands, which many large ones have in common.
func newSweep(b *budget.Budget, g Game) *sweep {
	w := &sweep{Budget: b, game: g, spaces: make([]reachSpace, b.Workers())}
	if g.MinTarget == g.MaxTarget {
		return w
	}
	room := b.Room() / 4
	if _, by := w.problem(Ints(1)); by == tileSearch {
		w.shareTiles(b.Held() + room)
	} else if b.Reserve(room) {
		for i := range w.spaces {
			w.spaces[i].sets = &sharedSets{mostBytes: room / int64(len(w.spaces))}
		}
	}
	return w
}

// problem asks for the game's range of targets from a hand. It also returns the search that answers.
func (w *sweep) problem(hand []Rat) (problem, search) {
	g := w.game
	p := Puzzle{hand, Int(g.MinTarget), g.Rules}.problem().withoutNegatives()
	return p, pick(rangeQuestion(g.MinTarget, g.MaxTarget), p)
}

// reach returns the targets that one hand reaches, unless the budget is spent.
func (w *sweep) reach(b *budget.Budget, space *reachSpace, hand []Rat) []int64 {
	p, by := w.problem(hand)
	if w.game.MinTarget < w.game.MaxTarget {
		reached, _ := by.reach(b, p, w.game.MaxTarget, space)
		return reached
	}
	_, err := meet(b, p)
	if err == nil {
		return []int64{w.game.MinTarget}
	}
	if !errors.Is(err, ErrNoSolution) {
		b.Stop(err)
	}
	return nil
}

// shareTiles builds the values of small hands of tiles, size after size, until the budget holds mostHeld bytes.
func (w *sweep) shareTiles(mostHeld int64) {
	shared := tiles.Shared{}
	for i := range w.spaces {
		w.spaces[i].tiles.Shared = shared
	}
	const batchSize = 256
	var keys [batchSize]tiles.Key
	var sets [batchSize][]uint64
	for size := 1; size < w.game.Size; size++ {
		smaller := w.game
		smaller.Size = size
		for batch := range batches(smaller.hands(), batchSize) {
			clear(keys[:])
			w.inParallel(len(batch), func(b *budget.Budget, space *reachSpace, i int) {
				if p, by := w.problem(batch[i]); by == tileSearch {
					keys[i], sets[i] = space.tiles.Entry(b, tileValues(p.hand().leaves))
				}
			})
			for i, key := range keys {
				if key != tiles.NoKey && w.Reserve(budget.MapEntryBytes+8*int64(len(sets[i]))) {
					shared[key] = sets[i]
				}
			}
			if w.Spent() || w.Held() > mostHeld {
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
			batch = append(batch, hand)
			if len(batch) == size {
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
func (w *sweep) inParallel(n int, work func(b *budget.Budget, space *reachSpace, i int)) bool {
	errs := make([]error, n)
	run := func(worker, i, sharers int) {
		share := w.Share(sharers)
		work(share, &w.spaces[worker], i)
		errs[i] = share.Err()
	}
	workers := len(w.spaces)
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
