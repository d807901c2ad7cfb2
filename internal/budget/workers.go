package budget

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers returns the most goroutines that the search may keep busy.
func (b *Budget) Workers() int {
	if b.workers > 0 {
		return min(b.workers, runtime.GOMAXPROCS(0))
	}
	return runtime.GOMAXPROCS(0)
}

// FirstOf runs tasks 0 to n-1 until one succeeds or the context ends, and returns the
// lowest that did, or n. That is the same task whatever the count of workers.
// The caller's goroutine is worker 0, and the others are gone when it returns.
func (b *Budget) FirstOf(n, workers int, task func(worker, i int) bool) int {
	defer b.Spent() // a task that saw the context end has proved nothing
	if workers > 1 {
		return b.firstInParallel(n, workers, task)
	}
	for i := range n {
		if b.Spent() || task(0, i) {
			return i
		}
	}
	return n
}

func (b *Budget) firstInParallel(n, workers int, task func(worker, i int) bool) int {
	var (
		group sync.WaitGroup
		taken atomic.Int64
		mu    sync.Mutex
		first = n
	)
	work := func(worker int) {
		for !b.Cancelled() {
			i := int(taken.Add(1) - 1)
			if i >= n {
				return
			}
			if task(worker, i) {
				taken.Store(int64(n)) // every lower task has been taken, and no higher one matters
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
	return first
}

// Counter returns a function that reports one more task done out of total. Any goroutine may call it.
func (b *Budget) Counter(total int) func() {
	if b.progress == nil {
		return func() {}
	}
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		b.progress(done, total)
	}
}
