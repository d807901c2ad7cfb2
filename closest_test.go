package make24

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// FuzzClosestAndReach compares both with the math/big twin.
func FuzzClosestAndReach(f *testing.F) {
	addSeeds(f, 300)
	f.Fuzz(func(t *testing.T, data []byte) { checkClosestAndReach(t, generate(t, data, 4)) })
}

func TestTilesAgainstTwin(t *testing.T) {
	random, g := rand.New(rand.NewPCG(1, 2)), Countdown()
	for range 40 {
		random.Shuffle(len(g.Deck), func(i, j int) { g.Deck[i], g.Deck[j] = g.Deck[j], g.Deck[i] })
		checkClosestAndReach(t, Puzzle{g.Deck[:5], Int(random.IntN(2000)), g.Rules})
	}
	for _, text := range []string{
		"5 5 = 1", "9 9 = 4", "300 300 = 100", // 0 is among the nearest
		"1099511627776 3 5 = 366503875925", "4294967296 65536 7 = 65537", // near the edge of a word
		"1099511627776 2 4 = 274877906944",
		"1125899906842621 3 = 375299968947540", "1125899906842620 3 = 375299968947540", // near the edge of a float
	} {
		checkClosestAndReach(t, puzzle(t, text+" countdown"))
	}
}

func checkClosestAndReach(t *testing.T, p Puzzle) {
	all := slowAnswers(p, false)
	e, err := Closest(t.Context(), p)
	if len(all) == 0 {
		if !errors.Is(err, ErrNoSolution) {
			t.Fatalf("%s: got %v, %v; want no expression", describe(p), e, err)
		}
		return
	}
	nearer := func(x, y Expr) int {
		return cmp.Or(x.value.Sub(p.Target).Abs().Cmp(y.value.Sub(p.Target).Abs()), int(x.joins()-y.joins()), byValue(x, y))
	}
	if want := slices.MinFunc(all, nearer); err != nil || nearer(e, want) != 0 {
		t.Fatalf("%s: got %v, %v; want the like of %v", describe(p), e, err, want)
	}
	checkLegal(t, p, e)

	near, _ := e.Value().Int64()
	near %= 1 << 60
	for _, bounds := range [][2]int64{{1, 100}, {-50, 50}, {near - 3, near + 3}, {math.MinInt64, math.MaxInt64}} {
		var want []int64
		for _, e := range all {
			if n, ok := e.Value().Int64(); ok && bounds[0] <= n && n <= bounds[1] {
				want = append(want, n)
			}
		}
		slices.Sort(want)
		if got, err := Reach(t.Context(), p, bounds[0], bounds[1]); err != nil || !slices.Equal(got, slices.Compact(want)) {
			t.Fatalf("%s: in %v got %v, %v; want %v", describe(p), bounds, got, err, want)
		}
	}
}
