package make24

import (
	"errors"
	"iter"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/tiles"
)

// A sweep works through the hands of a game, on all cores.
type sweep struct {
	*budget.Budget
	game   Game
	spaces []reachSpace // one for each worker
}

// newSweep gives a quarter of the memory to the values of small hands, which many large ones have in common.
func newSweep(b *budget.Budget, g Game) *sweep {
	w := &sweep{Budget: b, game: g, spaces: make([]reachSpace, b.Workers())}
	if g.targets() == 1 {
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

// problem returns that of reaching the game's range of targets with a hand, and the search for it.
func (w *sweep) problem(hand []Rat) (problem, search) {
	g := w.game
	p := problem{Puzzle: Puzzle{hand, Int(g.MinTarget), g.Rules}}.withoutNegatives()
	return p, pick(rangeQuestion(g.MinTarget, g.MaxTarget), p)
}

// reach returns the targets that one hand reaches, unless the budget is spent.
func (w *sweep) reach(b *budget.Budget, space *reachSpace, hand []Rat) []int64 {
	p, by := w.problem(hand)
	if w.game.targets() > 1 {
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

// shareTiles builds the values of small hands of tiles, size after size, until the budget holds so many bytes.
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
