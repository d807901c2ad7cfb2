package make24

import (
	"context"
	"errors"
	"math"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

type longSearch struct {
	name string
	run  func(context.Context, Settings) error
}

// longSearches has one for each engine and function. Each takes far more than 4 MiB or a million steps.
func longSearches(t testing.TB) []longSearch {
	const primes = "2 3 5 7 11 13 17 "
	solve := func(text string) func(context.Context, Settings) error {
		p := puzzle(t, text)
		return func(ctx context.Context, s Settings) error { return errorOf(s.Solve(ctx, p)) }
	}
	huge := Puzzle{Target: Int(24)}
	for _, x := range upTo(12) {
		huge.Numbers = append(huge.Numbers, x.Mul(x).Mul(x).Add(rat(t, "1e99")).Mul(x.reciprocal()))
	}
	seven, twelve := puzzle(t, primes+"= 1/99991"), Puzzle{Numbers: upTo(12), Target: Int(10539427)}
	return []longSearch{
		{"postfix", func(ctx context.Context, _ Settings) error { return errorOf(Postfix{}.Solve(ctx, twelve)) }},
		{"recursive", func(ctx context.Context, s Settings) error { return errorOf(Recursive{Settings: s}.Solve(ctx, twelve)) }},
		{"twelve", solve("1 2 3 4 5 6 7 8 9 10 11 12 = 10539427")},
		{"twenty", solve(primes + "19 23 29 31 37 41 43 47 53 59 61 67 71 = 1e40")},
		{"100digits", func(ctx context.Context, s Settings) error {
			return errorOf(s.Solve(ctx, Puzzle{Numbers: huge.Numbers, Target: rat(t, "1/"+strings.Repeat("7", 99))}))
		}},
		{"powers", solve(primes + "4 9 = 1000000000000000000000000000057/7919 +-*/^√")},
		{"solutions", func(ctx context.Context, s Settings) error {
			_, err := s.Solutions(ctx, puzzle(t, "1 2 3 4 5 6 7 = 1"))
			return err
		}},
		{"closest", func(ctx context.Context, s Settings) error { return errorOf(s.Closest(ctx, seven)) }},
		{"reach", func(ctx context.Context, s Settings) error {
			_, err := s.Reach(ctx, Puzzle{Numbers: huge.Numbers[:7]}, math.MinInt64, math.MaxInt64)
			return err
		}},
		{"check", func(ctx context.Context, s Settings) error {
			_, err := s.Check(ctx, twelve, "no solution")
			return err
		}},
		{"hints", func(ctx context.Context, s Settings) error {
			_, err := s.Hints(ctx, twelve)
			return err
		}},
		{"rate", func(ctx context.Context, s Settings) error {
			_, err := s.Rate(ctx, puzzle(t, "4 9 16 25 36 = 1 unused +-*/^√"))
			return err
		}},
		{"sweep", func(ctx context.Context, s Settings) error {
			_, err := s.Sweep(ctx, Game{Deck: upTo(20), Size: 7, MinTarget: 1, MaxTarget: 2000}, nil)
			return err
		}},
		{"deal", func(ctx context.Context, s Settings) error {
			_, err := (&Dealer{Game: Game{upTo(12), 12, 10539427, 10539427, Rules{}}, Settings: s}).Deal(ctx)
			return err
		}},
	}
}

func errorOf[T any](_ T, err error) error { return err }

// A fuse is a context that ends once it has been asked so many times, which needs no clock.
type fuse struct {
	context.Context
	left atomic.Int64
}

func (f *fuse) Err() error {
	if f.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

// Wherever a search is cut short, it must say so, and leave no goroutine; synctest fails if one is left blocked.
func TestCancellation(t *testing.T) {
	t.Parallel()
	moments := []int64{0, 1, 3, 10, 30, 100, 1000}
	if *slow {
		moments = append(moments, 10_000)
	}
	for _, search := range longSearches(t) {
		synctest.Test(t, func(t *testing.T) {
			for _, checks := range moments {
				ctx := &fuse{Context: t.Context()}
				ctx.left.Store(checks)
				if err := search.run(ctx, Settings{}); !errors.Is(err, context.Canceled) {
					t.Errorf("%s, cancelled at check %d, gives %v", search.name, checks, err)
				}
				synctest.Wait()
				if late := -ctx.left.Load(); late > 2000 {
					t.Errorf("%s, cancelled at check %d, goes on for %d more", search.name, checks, late)
				}
			}
		})
	}
}

func TestMemoryLimit(t *testing.T) {
	for _, search := range longSearches(t)[1:] { // Postfix holds nothing
		if err := search.run(t.Context(), Settings{MemoryLimit: 1 << 18}); !errors.Is(err, ErrLimit) || !strings.Contains(err.Error(), "memory") {
			t.Errorf("%s gives %v, want ErrLimit", search.name, err)
		}
	}
}

func TestMemoryIsRefusedBeforeItIsAllocated(t *testing.T) {
	const limit = 16 << 20
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Settings{MemoryLimit: limit}.Solve(t.Context(), Puzzle{Numbers: upTo(12), Target: rat(t, "1e12")})
	runtime.ReadMemStats(&after)
	// All that was ever allocated, so with the garbage of the searches of folds.
	if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, ErrLimit) || allocated > 3*limit {
		t.Errorf("got %v after allocating %d bytes; want ErrLimit", err, allocated)
	}
}

func TestWorkersDoNotChangeTheAnswer(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for _, target := range []int{7187, 7186, 20161, 30240, 9973} {
		p := Puzzle{Numbers: upTo(8), Target: Int(target)}
		var last [2]int
		alone, errAlone := Settings{Workers: 1}.Solve(t.Context(), p)
		shared, errShared := Settings{Workers: 4, Progress: func(done, total int) { last = [2]int{done, total} }}.Solve(t.Context(), p)
		if !alone.Equal(shared) || errAlone != errShared {
			t.Errorf("%d: one worker gives %v, %v; four give %v, %v", target, alone, errAlone, shared, errShared)
		}
		if errShared != nil && (last[0] == 0 || last[0] != last[1]) {
			t.Errorf("%d: progress ends at %d of %d", target, last[0], last[1])
		}
	}
}

func TestFourCardAllocations(t *testing.T) {
	ctx, solvable, unsolvable := t.Context(), Hand(2, 3, 4, 5), Hand(1, 1, 1, 1)
	for _, c := range []struct {
		name string
		want float64
		run  func()
	}{
		{"Solve", 1, func() { Solve(ctx, solvable) }}, // the expression
		{"Solve in vain", 0, func() { Solve(ctx, unsolvable) }},
		{"Solutions", 3, func() { Solutions(ctx, solvable) }},             // the list, and its two expressions
		{"Check", 1, func() { Check(ctx, solvable, "(5+3-2) * 4 = 24") }}, // the expression
	} {
		got := math.Inf(1)
		for range 20 { // the least, as under the race detector a sync.Pool loses items at random
			got = min(got, testing.AllocsPerRun(1, c.run))
		}
		if got != c.want {
			t.Errorf("%s allocates %v times, want %v", c.name, got, c.want)
		}
	}
}
