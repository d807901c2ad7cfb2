// Package budget keeps a search within its time, its work, its memory and its count of workers.
package budget

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// ErrLimit is what a search ends with when it would pass a limit.
var ErrLimit = errors.New("limit exceeded")

// A Budget is what one search may still spend. Once it is spent, Err says why, and whatever
// the search has found or failed to find counts for nothing.
//
// Only the goroutine that runs the search may use it, but any may call Cancelled.
type Budget struct {
	ctx      context.Context
	workers  int
	progress func(done, total int)

	limit int64 // bytes
	held  int64
	err   error

	work     int64  // done so far; a unit is about a nanosecond
	mostWork int64  // 0 for no bound
	tooMuch  error  // what the search ends with when it has done the most
	total    *int64 // the work of the search and all its trials, for a Meter; or nil
}

// New returns a budget of workers (0 means all cores) and bytes of memory. The progress function may be nil.
func New(ctx context.Context, workers int, bytes int64, progress func(done, total int)) *Budget {
	return &Budget{ctx: WithClock(ctx), workers: workers, progress: progress, limit: bytes, total: meterOf(ctx).newCount()}
}

// Spent reports whether the search must stop.
func (b *Budget) Spent() bool {
	if b.err == nil {
		b.err = b.ctx.Err()
	}
	return b.err != nil
}

// Cancelled reports whether the context has ended. A worker that sees so may stop, and leave the rest to Spent.
func (b *Budget) Cancelled() bool { return b.ctx.Err() != nil }

// Err returns why the budget was last found spent, or nil.
func (b *Budget) Err() error { return b.err }

// Stop spends the budget for the given reason, unless that is nil or there is an earlier one.
func (b *Budget) Stop(err error) {
	if b.err == nil {
		b.err = err
	}
}

// MapEntryBytes covers an entry of a map with string keys, with its share of the room to grow.
const MapEntryBytes = 128

// Reserve claims memory that is about to be allocated, and reports whether the search may go on.
func (b *Budget) Reserve(bytes int64) bool {
	b.held += bytes
	if b.held > b.limit && b.err == nil {
		b.err = fmt.Errorf("%w: the search needs more than %s of memory", ErrLimit, byteCount(b.limit))
	}
	return !b.Spent()
}

func byteCount(n int64) string {
	if n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}

// Held returns the bytes that are reserved.
func (b *Budget) Held() int64 { return b.held }

// Room returns the bytes that may still be reserved.
func (b *Budget) Room() int64 { return b.limit - b.held }

// ReleaseTo gives back all that was reserved since Held returned the given amount.
func (b *Budget) ReleaseTo(held int64) { b.held = held }

// Trial returns a budget for an attempt that may run out of memory without spending b.
func (b *Budget) Trial() *Budget {
	trial := *b
	return &trial
}

// Bounded returns a trial that ends with an error after some more work. Work is counted
// and not timed, so that a puzzle ends the same way on any machine.
func (b *Budget) Bounded(work int64, tooMuch error) *Budget {
	trial := b.Trial()
	if !b.IsBounded() || b.work+work < b.mostWork {
		trial.mostWork, trial.tooMuch = b.work+work, tooMuch
	}
	return trial
}

// IsBounded reports whether b limits the work.
func (b *Budget) IsBounded() bool { return b.mostWork > 0 }

// Spend counts work that has been done.
func (b *Budget) Spend(work int64) {
	b.work += work
	if b.total != nil {
		*b.total += work
	}
	if b.work > b.mostWork && b.IsBounded() {
		b.Stop(b.tooMuch)
	}
}

// Work returns how much has been counted.
func (b *Budget) Work() int64 { return b.work }

// Share returns a budget for one of several searches that run side by side, each on one worker.
// The others' shares count as held, so an error still names the whole limit.
func (b *Budget) Share(searches int) *Budget {
	return &Budget{ctx: b.ctx, workers: 1, limit: b.limit, held: b.limit - b.Room()/int64(searches)}
}

// Sort sorts a list that may be long, and gives up soon if the budget is spent.
func Sort[T any](b *Budget, list []T, compare func(x, y T) int) {
	slices.SortFunc(list, func(x, y T) int {
		if b.Spent() {
			return 0
		}
		return compare(x, y)
	})
}
