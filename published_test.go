package make24

import (
	"errors"
	"math"
	"math/bits"
	"testing"
)

func countSolvable(t *testing.T, s Solver, puzzles []Puzzle) (solvable int) {
	for _, p := range puzzles {
		if e, err := s.Solve(t.Context(), p); err == nil && e.Value().Equal(p.Target) {
			solvable++
		} else if !errors.Is(err, ErrNoSolution) {
			t.Fatalf("%s: got %v, %v", describe(p), e, err)
		}
	}
	return solvable
}

// From 4nums.com, yuuki15/24 and mhfan/inrust.
func TestFourCardHands(t *testing.T) {
	t.Parallel()
	puzzles := cardHands(4)
	for _, engine := range engines {
		if got := countSolvable(t, engine, puzzles); got != 1362 || len(puzzles) != 1820 {
			t.Errorf("%s solves %d of %d hands, want 1362 of 1820", engine.name, got, len(puzzles))
		}
	}
	distinct := 0
	for _, p := range puzzles {
		solutions, _ := Solutions(t.Context(), p)
		distinct += len(solutions)
	}
	if distinct != 3017 {
		t.Errorf("got %d distinct solutions, want 3017", distinct)
	}
}

func TestFiveCardHands(t *testing.T) {
	puzzles := cardHands(5)
	if got := countSolvable(t, Meet{}, puzzles); got != 6104 || len(puzzles) != 6188 {
		t.Errorf("Meet solves %d of %d hands, want 6104 of 6188", got, len(puzzles))
	}
}

func TestSweeps(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		source string
		game   Game
		want   [4]int64 // hands, puzzles, solvable, complete
	}{
		{"4nums.com", Classic(), [...]int64{1820, 1820, 1362, 1362}},
		{"yuuki15/24", Make10(), [...]int64{715, 715, 552, 552}},
		{"J.-M. Alliot, (The Final) Countdown", Countdown(), [...]int64{13243, 11905457, 10858746, 1226}},
	} {
		s, err := Sweep(t.Context(), c.game, nil)
		if got := [...]int64{int64(s.Hands), s.Puzzles, s.Solvable, int64(s.Complete)}; err != nil || got != c.want {
			t.Errorf("got %v, %v; %s has %v", got, err, c.source, c.want)
		}
	}
}

func reachFromUpTo(t *testing.T, n int, rules Rules, to int64) []int64 {
	reached, err := Reach(t.Context(), Puzzle{Numbers: upTo(n), Rules: rules}, 1, to)
	if err != nil {
		t.Fatal(err)
	}
	return reached
}

func firstMiss(reached []int64) int64 {
	for i, n := range append(reached, 0) {
		if n != int64(i+1) {
			return int64(i + 1)
		}
	}
	return 0
}

// OEIS A060315: the least positive integer that 1 to n cannot make, with unused numbers allowed.
func TestLeastUnreachable(t *testing.T) {
	rules := Rules{AllowUnused: true}
	for i, want := range []int64{2, 4, 10, 29, 76, 284, 1413, 7187, 38103, 231051} {
		n := i + 1
		if n > orSlow(7, 10) {
			t.Log("8 to 10 numbers need -slow")
			return
		}
		if n <= 8 {
			if got := firstMiss(reachFromUpTo(t, n, rules, want)); got != want {
				t.Errorf("Reach: 1 to %d first misses %d, want %d", n, got, want)
			}
		}
		// To save time, a large hand solves only the targets that have no plain solution.
		plain := plainlyReachable(n, want)
		for target := int64(1); target <= want; target++ {
			if plain[target] && n > 5 {
				continue
			}
			p := Puzzle{upTo(n), Int(target), rules}
			if e, err := Solve(t.Context(), p); err == nil && target < want && e.Value().Equal(p.Target) {
				checkLegal(t, p, e)
			} else if target < want || !errors.Is(err, ErrNoSolution) {
				t.Fatalf("%s: got %v, %v; the first miss should be %d", describe(p), e, err, want)
			}
		}
		if plain[want] {
			t.Errorf("1 to %d reaches %d", n, want)
		}
	}
}

// plainlyReachable marks integers that 1 to n make by bringing in up to three numbers at a time, never going above most.
func plainlyReachable(n int, most int64) (marked []bool) {
	made := make([][]int64, 1<<n) // by set of numbers
	for set := uint(1); set < 1<<n; set++ {
		marked = make([]bool, most+1)
		mark := func(v int64) {
			if 0 < v && v <= most && !marked[v] {
				marked[v], made[set] = true, append(made[set], v)
			}
		}
		mark(int64(bits.Len(set)))
		for few := set & (set - 1); few != 0; few = set & (few - 1) {
			if bits.OnesCount(few) > 3 {
				continue
			}
			for _, y := range made[few] {
				for _, x := range made[set^few] {
					mark(x)
					mark(x + y)
					mark(x - y)
					mark(x * y)
				}
			}
		}
	}
	return marked
}

// OEIS A071794: the same with powers.
func TestLeastUnreachableWithPowers(t *testing.T) {
	rules := Rules{AllowUnused: true, Ops: Ops(Add, Sub, Mul, Div, Pow)}
	for i, want := range []int64{2, 4, 11, 34, 178} {
		if got := firstMiss(reachFromUpTo(t, i+1, rules, 1000)); got != want {
			t.Errorf("1 to %d first misses %d, want %d", i+1, got, want)
		}
	}
}

// OEIS A071603: how many positive integers 1 to n make, with unused numbers allowed and no fractions.
func TestCountReachable(t *testing.T) {
	for i, want := range []int{1, 3, 9, 31, 121, 542, 2868} {
		for _, rules := range []Rules{{AllowUnused: true, NoFractions: true}, Countdown().Rules} {
			for _, to := range []int64{10_000, math.MaxInt64} {
				if got := len(reachFromUpTo(t, i+1, rules, to)); got != want {
					t.Errorf("1 to %d reaches %d integers under %+v, want %d", i+1, got, rules, want)
				}
			}
		}
	}
}
