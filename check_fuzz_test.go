package make24

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// addAnswers seeds a fuzz target with every answer of the tests' tables, and the index of its puzzle among those returned.
func addAnswers(f *testing.F) (puzzles []Puzzle) {
	for _, text := range slices.Sorted(maps.Keys(answers)) {
		for _, reason := range slices.Sorted(maps.Keys(answers[text])) {
			for _, answer := range answers[text][reason] {
				f.Add(answer, uint8(len(puzzles)))
			}
		}
		puzzles = append(puzzles, cardPuzzle(f, text))
	}
	return puzzles
}

// FuzzParse checks that printing and parsing keep the value of any text.
func FuzzParse(f *testing.F) {
	addAnswers(f)
	f.Fuzz(func(t *testing.T, text string, _ uint8) {
		e, err := Parse(text)
		if err != nil {
			return
		}
		checkText(t, e)
		for _, printed := range []string{e.String(), e.Pretty(), e.Bracketed(), e.LaTeX()} {
			if again, err := Parse(printed); !errors.Is(err, ErrLimit) && (err != nil || !again.Value().Equal(e.Value())) {
				t.Errorf("%q is %v, but prints as %q, which is %v, %v", text, e.Value(), printed, again.Value(), err)
			}
		}
	})
}

// FuzzCheck checks that whatever text Check or Enter accepts is a solution by the twin's lights, and that each verdict can be stored.
func FuzzCheck(f *testing.F) {
	puzzles := addAnswers(f)
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		p := puzzles[int(choice)%len(puzzles)]
		pos := startOf(t, p)
		checked := verdict(t, p, text)
		next, entered, err := pos.Enter(t.Context(), text)
		if err != nil {
			t.Fatal(err)
		}
		for _, v := range []Verdict{checked, entered} {
			if v.Offset > len(text) || v.Message == "" || v.Correct != (v.Fault == nil) {
				t.Fatalf("%s: %q gets %+v", describe(p), text, v)
			}
			checkPaid(t, p, text, v)
			checkStored(t, v)
		}
		checkStoredPosition(t, next)

		steps, err := pos.CheckSteps(t.Context(), text)
		isBad := func(s StepVerdict) bool { return !s.Winnable && (s.Fault == nil || s.Fault.Code != FaultTooComplex) }
		if err != nil || checked.Correct && slices.ContainsFunc(steps, isBad) {
			t.Errorf("%s: %q is %s, and its steps get %+v, %v", describe(p), text, checked.Reason, steps, err)
		}
	})
}

// checkPaid fails the test if the verdict is Correct, and the twin disagrees.
func checkPaid(t *testing.T, p Puzzle, answer string, v Verdict) {
	t.Helper()
	switch {
	case !v.Correct:
	case !v.Evaluated:
		if slowFewest(p) > 0 {
			t.Errorf("%s: %q passes as a claim of no solution", describe(p), answer)
		}
	case !v.Value.Equal(p.Target):
		t.Errorf("%s: %q passes, and makes %v", describe(p), answer, v.Value)
	default:
		checkLegal(t, p, v.Expr)
	}
}

// checkText fails the test unless e reads back from its stored text as the same solution.
func checkText(t *testing.T, e Expr) {
	t.Helper()
	text, _ := e.MarshalText()
	var again Expr
	err := again.UnmarshalText(text)
	if err != nil || again.String() != e.String() || !slices.EqualFunc(again.Numbers(), e.Numbers(), Rat.Equal) {
		t.Errorf("%s is read back as %v, %v", text, again, err)
	}
}

// notations returns an answer in each form that the package prints.
func notations(e Expr) []string {
	forms := []string{e.String(), e.Pretty(), e.Bracketed() + " = " + e.Value().String(), e.LaTeX()}
	if steps := e.Steps(); steps != nil {
		forms = append(forms, strings.Join(steps, "\n"))
	}
	return forms
}

// checkAccepted fails the test unless Check and Enter take a solution in every notation.
func checkAccepted(t *testing.T, p Puzzle, e Expr) {
	t.Helper()
	checkText(t, e)
	for _, answer := range notations(e) {
		v := verdict(t, p, answer)
		if !v.Correct {
			t.Fatalf("%s: Check refuses %.200q: %s", describe(p), answer, v.Message)
		}
		checkPaid(t, p, answer, v)
		if pos, v, err := startOf(t, p).Enter(t.Context(), answer); !v.Correct || !pos.Won() {
			t.Errorf("%s: Enter refuses %.200q: %s, %v", describe(p), answer, v.Message, err)
		}
	}
}

// FuzzCheckAgreesWithSolve offers Check the solutions of a puzzle, which it must accept in every notation,
// and those under looser rules, of which it may accept only what the twin finds legal.
func FuzzCheckAgreesWithSolve(f *testing.F) {
	addSeeds(f, 120)
	f.Fuzz(func(t *testing.T, data []byte) {
		const most = 4
		p := generate(t, data, 4)
		solutions, err := Solutions(t.Context(), p)
		if err != nil && !errors.Is(err, ErrNoSolution) {
			t.Fatal(err)
		}
		if verdict(t, p, "no solution").Correct != (len(solutions) == 0) {
			t.Errorf("%s: Check and Solutions differ on whether there is one", describe(p))
		}
		for i := 0; i < len(solutions); i += 1 + len(solutions)/most {
			checkAccepted(t, p, solutions[i])
		}
		for sign, target := range map[string]Rat{"": p.Target, "-": p.Target.Neg()} {
			loose := Rules{AllowUnused: true, Ops: Ops(Add, Sub, Mul, Div, Pow)}
			others, _ := Solutions(t.Context(), Puzzle{p.Numbers, target, loose})
			for i := 0; i < len(others); i += 1 + len(others)/most {
				answer := sign + "(" + others[i].String() + ")"
				checkPaid(t, p, answer, verdict(t, p, answer))
			}
		}
	})
}

// everyVariant returns the 32 combinations of the other games' rules, each with a random choice of the rest.
func everyVariant(random *rand.Rand) (variants []Rules) {
	for i := range 32 {
		ops := []Op{Add, Sub, Mul, Div}
		for op, isAllowed := range map[Op]bool{Factorial: i&8 != 0, Neg: i&16 != 0} {
			if isAllowed {
				ops = append(ops, op)
			}
		}
		if random.IntN(4) == 0 {
			ops = append(ops, Pow, Sqrt)
		}
		variants = append(variants, Rules{
			InOrder: i&1 != 0, Join: i&2 != 0, Point: i&4 != 0, Ops: Ops(ops...),
			AllowUnused: random.IntN(4) == 0, NoFractions: random.IntN(5) == 0, NoNegatives: random.IntN(5) == 0,
		})
	}
	return variants
}

// plant returns a puzzle of so many small numbers, and a solution that was made by moves at random.
func plant(t *testing.T, random *rand.Rand, rules Rules, size int) (Puzzle, Expr) {
	p := Puzzle{Rules: rules}
	for range size {
		p.Numbers = append(p.Numbers, Int(random.Int64N(6)))
	}
	pos := startOf(t, p)
	for len(pos.Hand()) > 1 {
		pos = playAtRandom(t, random, pos)
	}
	e := pos.Hand()[0]
	p.Target = e.Value()
	return p, e
}

func TestCheckUnderEveryRule(t *testing.T) {
	random := rand.New(rand.NewPCG(24, 1))
	if v := verdict(t, puzzle(t, "0 4 2 = 2 +-~ positive ordered"), "(-0) + 4 - 2"); !v.Correct {
		t.Errorf("the negation of 0 is no negative, but gets %q", v.Message)
	}
	for range orSlow(3, 300) {
		for _, rules := range everyVariant(random) {
			p, planted := plant(t, random, rules, 3+random.IntN(2))
			checkAccepted(t, p, planted)
			solved, err := Solve(t.Context(), p)
			if err != nil {
				t.Fatalf("%s: %v", describe(p), err)
			}
			checkAccepted(t, p, solved)

			// Under any other rules, an answer passes only if it keeps them, and is never a syntax error.
			for _, other := range everyVariant(random) {
				p.Rules = other
				answer := notations(planted)[random.IntN(len(notations(planted)))]
				v := verdict(t, p, answer)
				checkPaid(t, p, answer, v)
				if v.Reason == ReasonSyntax || !v.Correct && slowLegal(p, planted) == nil {
					t.Errorf("%s: %q gets %s: %s", describe(p), answer, v.Reason, v.Message)
				}
			}
		}
	}
}
