package make24

import (
	"context"

	"example.com/make24/internal/budget"
)

// Settings bound the resources of a search; its context bounds the time.
// The zero value holds the defaults, which the package's functions use.
// Workers never change an answer. A lower MemoryLimit may turn it into [ErrLimit] or,
// for a large hand with powers or roots, into another solution.
type Settings struct {
	// Workers is the most goroutines that one search may keep busy.
	// Zero means GOMAXPROCS. Today, only sweeps, dealers and the solving of large hands start any.
	Workers int

	// MemoryLimit is the most bytes that one search may hold. Zero means 1 GiB.
	MemoryLimit int64

	// Progress, if not nil, hears how far a sweep or the solving of a large hand
	// has come. Calls do not overlap, but may come from any goroutine. A search
	// with several stages counts each from the start.
	Progress func(done, total int)
}

const defaultMemoryLimit = 1 << 30

func (s Settings) budget(ctx context.Context) *budget.Budget {
	if s.MemoryLimit <= 0 {
		s.MemoryLimit = defaultMemoryLimit
	}
	return budget.New(ctx, s.Workers, s.MemoryLimit, s.Progress)
}

// outcome turns the end of a search into a result, so that only a complete search says "no solution".
func outcome(b *budget.Budget, e Expr, found bool) (Expr, error) {
	switch {
	case b.Err() != nil:
		return Expr{}, b.Err()
	case !found:
		return Expr{}, ErrNoSolution
	}
	return e, nil
}
