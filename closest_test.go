package make24

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// FuzzClosestAndReach compares both with the math/big twin.
func FuzzClosestAndReach(f *testing.F) {
	addSeeds(f, 120)
	f.Fuzz(func(t *testing.T, data []byte) {
		t.Parallel()
		checkClosestAndReach(t, generate(t, data, 4))
	})
}

func TestTilesAgainstTwin(t *testing.T) {
	t.Parallel()
	random, g := rand.New(rand.NewPCG(1, 2)), Countdown()
	for range 20 {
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

// The tiles are searched down from one target, and up to many. Over a whole range, some targets have only one last step.
func TestTilesAgreeBothWays(t *testing.T) {
	t.Parallel()
	for _, hand := range []string{"3 7 25 50 100", "2 9 10 25 75", "3 6 25 50 75 100"} {
		p := puzzle(t, hand+" = 1 countdown")
		reached, err := Reach(t.Context(), p, 1, 1500)
		if err != nil {
			t.Fatal(err)
		}
		for target := int64(1); target <= 1500; target++ {
			p.Target = Int(target)
			if _, err := Solve(t.Context(), p); (err == nil) != slices.Contains(reached, target) {
				t.Fatalf("%s: Solve ends with %v, and Reach disagrees", describe(p), err)
			}
		}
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
	target := p.Target.Big()
	away := func(x *slowTree) *big.Rat { return new(big.Rat).Abs(new(big.Rat).Sub(x.value, target)) }
	nearer := func(x, y *slowTree) int { return cmp.Or(away(x).Cmp(away(y)), x.size-y.size, x.value.Cmp(y.value)) }
	want := slices.MinFunc(all, nearer)
	if err != nil || e.Value().Big().Cmp(want.value) != 0 || len(e.Numbers()) != want.size {
		t.Fatalf("%s: got %v, %v; want the like of %v", describe(p), e, err, want)
	}
	checkLegal(t, p, e)

	var integers []int64
	for _, x := range all {
		if x.value.IsInt() && x.value.Num().IsInt64() {
			integers = append(integers, x.value.Num().Int64())
		}
	}
	slices.Sort(integers)
	integers = slices.Compact(integers)
	near, _ := e.Value().Int64()
	near %= 1 << 60
	for i, bounds := range [][2]int64{{-20, 20}, {1, 100}, {near - 3, near + 3}, {math.MinInt64, math.MaxInt64}} {
		want := slices.DeleteFunc(slices.Clone(integers), func(n int64) bool { return n < bounds[0] || n > bounds[1] })
		if got, err := Reach(t.Context(), p, bounds[0], bounds[1]); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%s: in %v got %v, %v; want %v", describe(p), bounds, got, err, want)
		}
		if i > 0 || len(p.Numbers) > 4 {
			continue
		}
		solutions, err := ReachSolutions(t.Context(), p, bounds[0], bounds[1])
		if err != nil || !slices.EqualFunc(solutions, Ints(want...), func(e Expr, n Rat) bool { return slowLegal(p, e) == nil && e.Value().Equal(n) }) {
			t.Fatalf("%s: in %v got %q, %v; want a solution for each of %v", describe(p), bounds, solutions, err, want)
		}
	}
}

// With large unrelated numbers a planted value has no rival nearby, so the searches cannot find it by luck.
func TestLargeHandsFindAPlantedValue(t *testing.T) {
	t.Parallel()
	counts := map[int]int{6: 20, 7: 2} // by size
	if *slow {
		counts = map[int]int{6: 300, 7: 40, 8: 4}
	}
	for size, count := range counts {
		for seed := range uint64(count) {
			g := &planter{Rand: rand.New(rand.NewPCG(seed, 10)), bits: 7, odd: seed%3 == 0}
			g.rules = g.anyRules(classicBits)
			p, planted := g.plant(t, size)
			value, offset := p.Target, rat(t, "1/1000000000000000003")
			p.Target = value.Add(offset)
			e, err := Closest(t.Context(), p)
			if err != nil || e.Value().Sub(p.Target).Abs().Cmp(offset) > 0 {
				t.Fatalf("%s: Closest gives %v, %v; but %v is nearer", describe(p), e, err, planted)
			}
			checkLegal(t, p, e)
			n, isInt := value.Int64()
			if !isInt {
				continue
			}
			if reached, err := Reach(t.Context(), p, n-500, n+500); !slices.Contains(reached, n) {
				t.Fatalf("%s: Reach gives %v, %v; but %v makes %d", describe(p), reached, err, planted, n)
			}
		}
	}
}
