package make24

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
)

// This file reproduces the published figures of the other games.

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
	var tickets []Puzzle
	for hand := range g.hands() {
		tickets = append(tickets, Puzzle{Numbers: hand, Target: Int(10)})
	}
	if got := countSolvable(t, Meet{}, tickets); got != 8147 {
		t.Errorf("%d tickets make 10 in any order, want 8147", got)
	}
}

// OEIS A288351 and A288350: the strings of digits from 1 to 9 that cannot make 0 in order.
func TestStringsThatMissZero(t *testing.T) {
	t.Parallel()
	misses := [][]int{{0}} // by length
	for length := 1; length <= 7; length++ {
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
	got := fmt.Sprint(len(misses[1]), len(misses[2]), len(misses[3]), len(misses[4]), misses[7][0])
	if want := "9 72 455 1500 8985898"; got != want {
		t.Errorf("got %s; want the counts and the least of seven digits %s", got, want)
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

func TestFourFours(t *testing.T) {
	t.Parallel()
	p := puzzle(t, "4 4 4 4 = 0 join point +-*/^√!")
	reached, err := Reach(t.Context(), p, 0, 100)
	var missed []int64
	for n := range int64(101) {
		if !slices.Contains(reached, n) {
			missed = append(missed, n)
		}
	}
	if want := []int64{73, 77, 87, 93, 99}; !slices.Equal(missed, want) {
		t.Errorf("got the misses %v, %v; want %v", missed, err, want)
	}
	solutions, err := ReachSolutions(t.Context(), p, 0, 100)
	if !slices.EqualFunc(solutions, Ints(reached...), func(e Expr, n Rat) bool { return slowLegal(p, e) == nil && e.Value().Equal(n) }) {
		t.Errorf("got %q, %v; want a solution for each of %v", solutions, err, reached)
	}
}

// From M. Kazmierczak, "Krypto Game Analysis" (2002); the count with fractions is by brute force.
// Each is counted twice: by solving every puzzle, and by a sweep, which uses another search.
func TestKrypto(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	for rules, want := range map[Rules]int{Krypto().Rules: 61_910, {}: 54_864} {
		t.Run(strconv.Itoa(want), func(t *testing.T) {
			t.Parallel()
			g, unsolvable := Krypto(), 0
			g.Rules = rules
			puzzles := make([]Puzzle, 25)
			for hand := range g.hands() {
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
