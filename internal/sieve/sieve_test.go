package sieve_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/sieve"
)

func TestAwkwardPuzzles(t *testing.T) {
	prime := sieve.NthPrime(0)
	for _, c := range []struct {
		why, puzzle string
		cards       int // that the solution uses; 0 if there is none
	}{
		{"the only way to use a 0 is as a factor", "0 7 11 13 5 = 5 : +*", 5},
		{"0 may be divided by a sum that holds a 0", "0 0 5 9 = 9 : +/", 4},
		{"but not by 0 itself", "0 0 5 = 0 : /", 0},
		{"a * b / c cannot be regrouped without fractions", "6 10 15 7 11 = 22 : +*/ whole", 5},
		{"nor may a quotient of products be taken apart", "21 35 55 143 169 = 121 : +*/ whole", 5},
		{"even within a sum", "6 49 55 77 91 = 581 : +*/ whole", 5},
		{"many solutions with fractions, and none without", "1 1 1 2 2 2 3 3 3 4 = 24 : +-/ whole", 0},
		{"a card with residue 0", fmt.Sprintf("%d %d 3 8 = 24 : */", prime, prime), 4},
		{"a difference with residue 0", fmt.Sprintf("%d 1 %d 24 = 24 : -*/", prime+1, prime), 4},
		{"a target with the residue of a value", fmt.Sprintf("1 2 3 4 = %d : +-*/", prime+24), 0},
	} {
		if got := readPuzzle(c.puzzle).solve(t); got != c.cards {
			t.Errorf("%s: the solution to %s has %d cards, want %d", c.why, c.puzzle, got, c.cards)
		}
	}
}

func TestWorkersDoNotChangeThePlan(t *testing.T) {
	for _, target := range []string{"100", "7186", "7187"} {
		p := readPuzzle("1 2 3 4 5 6 7 8 = " + target + " : +-*/")
		alone, _ := p.solveWithin(budget.New(t.Context(), 1, 1<<30, nil))
		together, found := p.solveWithin(budget.New(t.Context(), 4, 1<<30, nil))
		if !slices.Equal(alone, together) || found != (target != "7187") {
			t.Errorf("%v: one worker plans %v, and four plan %v", p, alone, together)
		}
	}
}

func TestALimitIsNoProof(t *testing.T) {
	b := budget.New(t.Context(), 1, 1<<20, nil)
	_, found := readPuzzle("1 2 3 4 5 6 7 8 9 10 = 231051 : +-*/").solveWithin(b)
	if found || !errors.Is(b.Err(), budget.ErrLimit) {
		t.Errorf("within 1 MiB, the search ends with %v, %v", found, b.Err())
	}
}

// Wherever the work runs out, between tasks or within one, the search must say so.
func TestRunningOutOfWorkIsNoProof(t *testing.T) {
	defer func(usual int64) { *sieve.MaxWork = usual }(*sieve.MaxWork)
	p := readPuzzle("1 1 1 1 1 1 1 2 2 2 2 2 2 = 972 : +-*/") // (2 + 1)^5 * (2 + 1 + 1)
	limits := 0
	for *sieve.MaxWork = 10; ; *sieve.MaxWork += *sieve.MaxWork / 2 {
		b := budget.New(t.Context(), 2, 1<<30, nil)
		if _, found := p.solveWithin(b); found {
			break
		}
		if !errors.Is(b.Err(), budget.ErrLimit) {
			t.Fatalf("with work for %d look-ups, it finds nothing and ends with %v", *sieve.MaxWork, b.Err())
		}
		limits++
	}
	if limits < 10 {
		t.Errorf("the work ran out only %d times", limits)
	}
}
