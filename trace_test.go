package make24_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	. "example.com/make24"
)

func TestPostfixTrace(t *testing.T) {
	var candidates, illegal int
	engine := Postfix{Trace: func(c Candidate) {
		candidates++
		if e, err := Parse(c.Text); c.Legal != (err == nil) || !e.Value().Equal(c.Value) {
			t.Errorf("candidate %+v reads as %v, %v", c, e.Value(), err)
		}
		if program := fmt.Sprint(c.Shape, c.Order, c.Ops); c.Text == "2 * (1 + 4) - 3" && program != "101100 [2 1 4 3] [+ * -]" {
			t.Errorf("%s has the program %s", c.Text, program)
		}
		if !c.Legal {
			illegal++
		}
	}}
	if _, err := engine.Solve(t.Context(), puzzle(t, "1 2 3 4 = 1000")); !errors.Is(err, ErrNoSolution) {
		t.Fatal(err)
	}
	if candidates != 7680 || illegal == 0 {
		t.Errorf("got %d candidates, %d of them illegal; want 7680, with some that divide by zero", candidates, illegal)
	}
}

func TestRecursiveTrace(t *testing.T) {
	var got []string
	engine := Recursive{Trace: func(c Candidate) { got = append(got, c.Text+" = "+c.Value.String()) }}
	engine.Solve(t.Context(), puzzle(t, "2 6 = -3"))
	want := []string{"6 - 2 = 4", "6 + 2 = 8", "2 - 6 = -4", "6 * 2 = 12", "2 / 6 = 1/3", "6 / 2 = 3"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	// Without a trace, a quick test rules out these misses before they are made.
	got = nil
	engine.Solve(t.Context(), puzzle(t, "2 3 7 = 1000 *"))
	if len(got) != 3 {
		t.Errorf("got %q, want a product for each first step", got)
	}
}

func TestRecursiveTraceKeepsItsHands(t *testing.T) {
	var kept []Candidate
	Recursive{Trace: func(c Candidate) { kept = append(kept, c) }}.Solve(t.Context(), puzzle(t, "2 3 7 = 1000 *"))
	var got []string
	for _, c := range kept {
		got = append(got, fmt.Sprint(c.Hands))
	}
	if want := []string{"[[2 3 7] [6 7] [42]]", "[[2 3 7] [3 14] [42]]", "[[2 3 7] [2 21] [42]]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
