package make24_test

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"testing"

	. "example.com/make24"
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

// What follows reproduces the published figures of the other games.

func digitsOf(n int) (digits []Rat) {
	for _, digit := range strconv.Itoa(n) {
		digits = append(digits, Int(digit-'0'))
	}
	return digits
}

// From Nico Nico Pedia, "10パズル".
func TestTrainTickets(t *testing.T) {
	t.Parallel()
	g := Make10()
	g.Rules.InOrder = true
	if s, err := Sweep(t.Context(), g, nil); s.Hands != 10_000 || s.Solvable != 5878 {
		t.Errorf("%d of %d tickets make 10 in order, %v; want 5878 of 10000", s.Solvable, s.Hands, err)
	}
	if got := countSolvable(t, Meet{}, tickets(Rules{})); got != 8147 {
		t.Errorf("%d tickets make 10 in any order, want 8147", got)
	}
}

// OEIS A288351 and A288350: the strings of digits from 1 to 9 that cannot make 0 in order.
func TestStringsThatMissZero(t *testing.T) {
	t.Parallel()
	misses := [][]int{{0}} // by length
	for length := 1; length <= orSlow(4, 7); length++ {
		var longer []int
		for _, start := range misses[length-1] { // if the start made 0, the rest could multiply it
			for n := 10*start + 1; n <= 10*start+9; n++ {
				if countSolvable(t, Meet{}, []Puzzle{{Numbers: digitsOf(n), Rules: Rules{InOrder: true}}}) == 0 {
					longer = append(longer, n)
				}
			}
		}
		misses = append(misses, longer)
	}
	got := fmt.Sprint(len(misses[1]), len(misses[2]), len(misses[3]), len(misses[4]))
	if want := "9 72 455 1500"; got != want {
		t.Errorf("got the counts %s, want %s", got, want)
	}
	if *Slow && misses[7][0] != 8985898 {
		t.Errorf("the least of seven digits is %d, want 8985898", misses[7][0])
	}
}

// OEIS A036057: the Friedman numbers.
func TestFriedmanNumbers(t *testing.T) {
	t.Parallel()
	below, want := orSlow(1000, 10_000), orSlow(14, 72)
	var friedman []int
	for n := 10; n < below; n++ {
		p := Puzzle{digitsOf(n), Int(n), Rules{Join: true, Ops: Ops(Add, Sub, Mul, Div, Pow)}}
		if solutions, _ := Solutions(t.Context(), p); len(solutions) > 1 { // one is all the digits joined
			friedman = append(friedman, n)
		}
	}
	if len(friedman) != want {
		t.Errorf("got %d under %d, want %d: %v", len(friedman), below, want, friedman)
	}
}

// The century puzzle has 11 solutions with + and -, and a twelfth that starts with a minus.
func TestCentury(t *testing.T) {
	t.Parallel()
	for ops, want := range map[string]int{"+-": 11, "+-~": 12} {
		if got, err := Solutions(t.Context(), puzzle(t, "1 2 3 4 5 6 7 8 9 = 100 ordered join "+ops)); len(got) != want {
			t.Errorf("with %s: got %q, %v; want %d solutions", ops, got, err, want)
		}
	}
}

// missedBy returns the targets from the least to the most that a hand does not make. It checks a solution for each of the others.
func missedBy(t *testing.T, p Puzzle, least, most int64) (missed []int64) {
	reached, err := Reach(t.Context(), p, least, most)
	solutions, solutionsErr := ReachSolutions(t.Context(), p, least, most)
	isSolution := func(e Expr, n Rat) bool { return slowLegal(p, e) == nil && e.Value().Equal(n) }
	if err != nil || !slices.EqualFunc(solutions, Ints(reached...), isSolution) {
		t.Errorf("got %q, %v; want a solution for each of %v, %v", solutions, solutionsErr, reached, err)
	}
	for n := least; n <= most; n++ {
		if !slices.Contains(reached, n) {
			missed = append(missed, n)
		}
	}
	return missed
}

// That 113 is the first number that four fours cannot make is the puzzle's well-known result. The second figure is by brute force.
func TestFourFours(t *testing.T) {
	t.Parallel()
	p := Puzzle{Numbers: FourFours().Deck, Rules: FourFours().Rules}
	if got := missedBy(t, p, 0, 113); !slices.Equal(got, []int64{113}) {
		t.Errorf("got the misses %v, want only 113", got)
	}
	p.Rules.Repeating = false
	if got, want := missedBy(t, p, 0, 100), []int64{73, 77, 87, 93, 99}; !slices.Equal(got, want) {
		t.Errorf("without repeating decimals, got the misses %v, want %v", got, want)
	}
}

func TestYearGame(t *testing.T) {
	t.Parallel()
	g := Year()
	p := Puzzle{Numbers: digitsOf(2027), Rules: g.Rules}
	if got := missedBy(t, p, g.MinTarget, g.MaxTarget); len(got) > 0 {
		t.Errorf("2027 misses %v, want none", got)
	}
	p.Rules.Ops = Ops(Add, Sub, Mul, Div, Pow, Sqrt, Neg, Factorial)
	if got, want := missedBy(t, p, g.MinTarget, g.MaxTarget), []int64{79, 87, 88, 89, 91}; !slices.Equal(got, want) {
		t.Errorf("without the double factorial, 2027 misses %v, want %v", got, want)
	}
}

// From M. Kazmierczak, "Krypto Game Analysis" (2002); the count with fractions is by brute force.
// Each is counted twice: by solving every puzzle, and by a sweep, which uses another search.
func TestKrypto(t *testing.T) {
	if !*Slow {
		t.Skip("needs -slow")
	}
	for rules, want := range map[Rules]int{Krypto().Rules: 61_910, {}: 54_864} {
		t.Run(strconv.Itoa(want), func(t *testing.T) {
			t.Parallel()
			g, unsolvable := Krypto(), 0
			g.Rules = rules
			puzzles := make([]Puzzle, 25)
			for hand := range handsOf(upTo(25), 5) {
				for i := range puzzles {
					puzzles[i] = Puzzle{hand, Int(i + 1), rules}
				}
				unsolvable += len(puzzles) - countSolvable(t, Meet{}, puzzles)
			}
			s, err := Sweep(t.Context(), g, nil)
			if unsolvable != want || s.Puzzles != 2_968_875 || s.Puzzles-s.Solvable != int64(want) {
				t.Errorf("Solve misses %d and a sweep %d of %d, %v; want %d of 2968875", unsolvable, s.Puzzles-s.Solvable, s.Puzzles, err, want)
			}
		})
	}
}

// The count for one pair of brackets is from the game 4=10 (DallasHa/Four-Equals-Ten-Solver). The others are by brute force.
func TestLimitsOnBrackets(t *testing.T) {
	t.Parallel()
	fourEqualsTen, bare := Make10(), Classic()
	fourEqualsTen.Rules.Brackets, bare.Rules.Brackets = MaxBrackets(1), MaxBrackets(0)
	for want, g := range map[int64]Game{549: fourEqualsTen, 709: bare} {
		if s, err := Sweep(t.Context(), g, nil); s.Solvable != want {
			t.Errorf("%d hands are solvable under %+v, %v; want %d", s.Solvable, g.Rules, err, want)
		}
	}
	if got, err := Solutions(t.Context(), puzzle(t, "1 1 1 1 1 1 1 1 1 1 = 1 ordered join brackets=0 +-*")); len(got) != 9457 {
		t.Errorf("ten 1s make 1 in %d ways, %v; want 9457", len(got), err)
	}
}

// From the records of the game Tchisla.
func TestTchisla(t *testing.T) {
	t.Parallel()
	for _, record := range tchisla {
		p := tchislaPuzzle(t, record[0], record[1])
		e, err := Solve(t.Context(), p)
		if err != nil || !e.Value().Equal(p.Target) || len(e.Numbers()) != record[2] {
			t.Fatalf("%s: got %v, %v; want %d copies", describe(p), e, err, record[2])
		}
		checkLegal(t, p, e)
	}
}
