package make24

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
)

// A budget is what one search may still spend. Once it is spent, err says why,
// and whatever the search has found or failed to find counts for nothing.
type budget struct {
	Settings
	ctx  context.Context
	held int64
	err  error
}

func (s Settings) budget(ctx context.Context) *budget {
	if s.MemoryLimit <= 0 {
		s.MemoryLimit = defaultMemoryLimit
	}
	return &budget{Settings: s, ctx: ctx}
}

// spent reports whether the search must stop.
func (b *budget) spent() bool {
	if b.err == nil {
		b.err = b.ctx.Err()
	}
	return b.err != nil
}

// reserve claims memory that is about to be allocated, and reports whether the search may go on.
func (b *budget) reserve(bytes int64) bool {
	b.held += bytes
	if b.held > b.MemoryLimit && b.err == nil {
		b.err = fmt.Errorf("%w: the search needs more than %s of memory", ErrLimit, byteCount(b.MemoryLimit))
	}
	return !b.spent()
}

// mapEntryBytes covers an entry of a map with string keys, with its share of the room to grow.
const mapEntryBytes = 128

// releaseTo gives back all that was reserved since the budget held so much.
func (b *budget) releaseTo(held int64) { b.held = held }

func byteCount(n int64) string {
	if n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}

// outcome turns the end of a search into a result, so that only a complete search says "no solution".
func (b *budget) outcome(e Expr, found bool) (Expr, error) {
	switch {
	case b.err != nil:
		return Expr{}, b.err
	case !found:
		return Expr{}, ErrNoSolution
	}
	return e, nil
}

// firstOf runs tasks 0 to n-1 until one succeeds or the context ends, and returns the
// lowest that did, or n. That is the same task whatever the count of workers.
// The caller's goroutine is worker 0, and the others are gone when it returns.
func (b *budget) firstOf(n, workers int, task func(worker, i int) bool) int {
	if workers == 1 {
		i := 0
		for i < n && !b.spent() && !task(0, i) {
			i++
		}
		b.spent()
		return i
	}
	var (
		group sync.WaitGroup
		next  atomic.Int64
		mu    sync.Mutex
		first = n
	)
	work := func(worker int) {
		for i := int(next.Add(1) - 1); i < n && b.ctx.Err() == nil; i = int(next.Add(1) - 1) {
			if task(worker, i) {
				next.Store(int64(n)) // every lower task has been taken, and no higher one matters
				mu.Lock()
				first = min(first, i)
				mu.Unlock()
			}
		}
	}
	for worker := 1; worker < workers; worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
	b.spent()
	return first
}

// sortWithin sorts a list that may be long, and gives up soon if the budget is spent.
func sortWithin[T int64 | TargetCount | *variant](b *budget, list []T, compare func(x, y T) int) {
	slices.SortFunc(list, func(x, y T) int {
		if b.spent() {
			return 0
		}
		return compare(x, y)
	})
}
