package make24

import (
	"runtime"
	"sync"
)

// Settings bound the resources of a search; its context bounds the time.
// The zero value holds the defaults, which the package's functions use.
// Workers never change an answer. A lower MemoryLimit may turn it into [ErrLimit] or,
// for a large hand with powers or roots, into another solution.
type Settings struct {
	// Workers is the most goroutines that one search may keep busy.
	// Zero means GOMAXPROCS. Today, only sweeps and the solving of large hands start any.
	Workers int

	// MemoryLimit is the most bytes that one search may hold. Zero means 1 GiB.
	MemoryLimit int64

	// Progress, if not nil, hears how far a sweep or the solving of a large hand
	// has come. Calls do not overlap, but may come from any goroutine. A search
	// with several stages counts each from the start.
	Progress func(done, total int)
}

const defaultMemoryLimit = 1 << 30

func (s Settings) workers() int {
	if s.Workers > 0 {
		return min(s.Workers, runtime.GOMAXPROCS(0))
	}
	return runtime.GOMAXPROCS(0)
}

// counter returns a function that tells Progress of one more task done out of total.
func (s Settings) counter(total int) func() {
	if s.Progress == nil {
		return func() {}
	}
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		s.Progress(done, total)
	}
}
