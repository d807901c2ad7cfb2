package make24_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "example.com/make24"
)

func TestSolutionsAreNaturalAndSimplestFirst(t *testing.T) {
	for text, want := range map[string]string{
		"1 2 3 4 = 24":        "[4 * 3 * 2 * 1 (3 + 2 + 1) * 4 (4 + 2) * (3 + 1)]",
		"3 3 8 8 = 24":        "[8 / (3 - 8 / 3)]",
		"3 8 5 5 = 24 unused": "[8 * 3 (5 + 3) * (8 - 5)]",
		"2 4 6 = 8 unused":    "[6 + 2 4 * 2 6 + 4 - 2 6 * 2 - 4 4 / 2 + 6]",
	} {
		if got, err := Solutions(t.Context(), puzzle(t, text)); fmt.Sprint(got) != want {
			t.Errorf("%s: got %q, %v; want %s", text, got, err, want)
		}
	}
	if got, err := Solutions(t.Context(), Hand(2, 4, 8, 10)); len(got) != 11 {
		t.Errorf("2 4 8 10: got %q, %v; want 11 solutions", got, err)
	}
}

func TestSimplest(t *testing.T) {
	t.Parallel()
	year := Year().Rules.Ops.String() + " join point"
	for text, want := range map[string]string{
		"50 2 8 10 7 3 = 135 countdown": "50 * 3 - 8 - 7", // not (50 - 7 + 2) * 3
		"50 6 3 2 7 = 295 countdown":    "50 * 6 - 3 - 2",
		"2 3 13 8 7 7 = 24":             "13 + 7 + 7 + 3 + 2 - 8",
		"1 2 3 4 5 6 7 8 = 24":          "8 + 7 + 6 + 5 + 4 - 3 - 2 - 1",
		"5 5 4 6 13 = 24":               "13 + 6 + 4 + 5 / 5",
		"0 7 9 6 = 10":                  "9 + 7 + 0 - 6",
		"6 7 5 = 6 +-*/^! brackets=1":   "7 + 5 - 6",
		"2 3 7 = 19 ordered +-*/~":      "-2 + 3 * 7",
		"2 0 2 7 = 15 " + year:          "2 ^ 0 + 2 * 7", // the year's order, and no join
	} {
		if got, err := Simplest(t.Context(), puzzle(t, text)); err != nil || got.String() != want {
			t.Errorf("%s: got %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestMultiplyingByZeroComesLast(t *testing.T) {
	solutions, err := Solutions(t.Context(), Hand(4, 5, 5, 6, 13))
	wastes := func(e Expr) (is bool) {
		for n := range e.Walk() {
			is = is || (n.Op() == Mul || n.Op() == Div) && n.Value().Sign() == 0
		}
		return is
	}
	solutions = slices.DeleteFunc(solutions, func(e Expr) bool { return HasStep(e, func(x Rat) bool { return !x.IsInt() }) })
	first := slices.IndexFunc(solutions, wastes)
	if err != nil || first < 1 || slices.ContainsFunc(solutions[first:], func(e Expr) bool { return !wastes(e) }) {
		t.Errorf("got %q, %v", solutions, err)
	}
}

// Solve is the first solution found, but never one that a person would wince at.
func TestSolveHasNoNeedlessStep(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(29, 1))
	for i := range orSlow(300, 5000) {
		p := puzzle(t, "= 24 "+[]string{"", "", "ordered", "unused", "require=-"}[i%4+oneIf(i%8 == 7)])
		if i%8 == 1 {
			p.Target = Int(1001 + random.IntN(500)) // too far for a sum
		}
		for range 4 + random.IntN(4+7*oneIf(i%4 < 2)) {
			p.Numbers = append(p.Numbers, Int(1+random.IntN(13)))
		}
		e, err := Solve(t.Context(), p)
		if err != nil {
			continue
		}
		checkLegal(t, p, e)
		narrower := p
		if narrower.Rules.NoFractions = true; HasStep(e, func(x Rat) bool { return !x.IsInt() }) {
			if f, err := Solve(t.Context(), narrower); err == nil && len(f.Numbers()) <= len(e.Numbers()) {
				t.Errorf("%s: %v has a fraction, and %v has none", describe(p), e, f)
			}
		} else if narrower.Rules.NoNegatives = true; HasStep(e, func(x Rat) bool { return x.Sign() < 0 }) {
			if f, err := Solve(t.Context(), narrower); err == nil {
				t.Errorf("%s: %v has a negative step, and %v has none", describe(p), e, f)
			}
		}
		for n := range e.Walk() {
			if !p.Rules.InOrder && (n.Op() == Add || n.Op() == Sub) && (n.Operands()[1].Op() == Add || n.Operands()[1].Op() == Sub) {
				t.Errorf("%s: %v has a sum within a sum", describe(p), e)
			}
		}
	}
}

func TestLevelsBeyondThe24Game(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]Level{
		"6 8 9 15 20 25 = 35 countdown":    Easy, // 20 + 15
		"75 25 7 3 6 9 = 181 countdown":    Easy, // 25 * 7 + 6
		"50 100 4 7 6 2 = 588 countdown":   Easy, // (100 - 2) * 6
		"25 50 75 100 3 6 = 952 countdown": Hard,
		"100 200 300 = 600":                Easy,
		"25 4 1 1 = 100":                   Easy,
	} {
		if got, err := Rate(t.Context(), puzzle(t, text)); err != nil || got.Level != want {
			t.Errorf("%s: got %+v, %v; want %s", text, got, err, want)
		}
	}
}

// These would run out of memory if the search kept apart every count of brackets, or looked for what cannot be.
func TestRulesThatCostNothing(t *testing.T) {
	t.Parallel()
	small := Settings{MemoryLimit: 4 << 20}
	for _, rules := range []string{"brackets=100", "brackets=20"} {
		p := puzzle(t, "2 3 4 9 = 24 join point +-*/^√~! require=+-*/^√~! "+rules)
		if e, err := small.Simplest(t.Context(), p); !errors.Is(err, ErrNoSolution) {
			t.Errorf("%s: got %v, %v; want no solution", describe(p), e, err)
		}
	}
	if _, err := small.Hints(t.Context(), puzzle(t, "2 3 4 9 = 24 +-*/√~! require=√ brackets=100")); err != nil {
		t.Error(err)
	}
	if _, err := small.Simplest(t.Context(), puzzle(t, "0 3 4 5 7 = 0 +-*/^! require=^!")); err != nil { // too many ways, so Solve's
		t.Error(err)
	}
	if _, err := small.Solve(t.Context(), puzzle(t, "2 3 4 9 = 1009 +-*/√~! require=√ brackets=100")); errors.Is(err, ErrLimit) {
		t.Error(err)
	}
}

func TestSameSolution(t *testing.T) {
	for _, c := range []struct {
		x, y string
		same bool
	}{
		{"1+2+3", "3+(2+1)", true},
		{"9-(5-2)", "9+2-5", true},
		{"8/(2/6)", "6*8/2", true},
		{"(1-9)*(2-5)", "(5-2)*(9-1)", true},                     // signs that cancel
		{"30+(1-3)*3", "30-3*(3-1)", true},                       // a sign that moves
		{"3*8+5-5", "3*8*5/5", true},                             // idle parts
		{"4*6/(8-7)", "(4+8-8)*6", true},                         // an idle part that is a step
		{"(3+9)*1+12", "3+(12+9)/1", true},                       // flattened once the 1 is gone
		{"23+1*1", "23+1/1", true},                               // never all of the parts
		{"(2-2)*7+24", "24-(2-2)/7", true},                       // a zero term
		{"(1+2-3)*7", "7*(3-2-1)", true},                         // a sum of zero has no sign
		{"(2-7)^2", "(7-2)^2", true},                             // nor has the base of a square
		{"sqrt(9)*8", "8*sqrt(9)", true},                         // order round a root
		{"A+2+3+4+5+6+7+8+9+J+Q-Q", "J+9+8+7+6+5+4+3+2+A", true}, // a long sum
		{"0!+2", "0!!+2", true},                                  // a second ! that does nothing
		{"2+2", "2*2", false},                                    // equal values are not enough
		{"4-2", "4/2", false},                                    // nor equal numbers
		{"2^4", "4^2", false},                                    // powers do not commute
		{"(1+2+3)*4", "1*2*3*4", false},                          // distinct in the published lists
		{"(3-3)*5", "(3-3)/5", false},                            // nothing here is idle
		{"1-2", "2-1", false},                                    // values differ
		{"(-3)*(-8)", "3*8", false},                              // numbers differ
	} {
		x, y := expr(t, c.x), expr(t, c.y)
		if x.SameSolution(y) != c.same || y.SameSolution(x) != c.same {
			t.Errorf("%s and %s: want SameSolution = %v", c.x, c.y, c.same)
		}
	}
	long := expr(t, strings.Repeat("1+", 4000)+"1")
	if !long.SameSolution(long) {
		t.Error("a long sum differs from itself")
	}
}

// FuzzSolutions compares Solutions with a twin that lists every tree, and tells them apart by its own forms.
func FuzzSolutions(f *testing.F) {
	addSeeds(f, 80)
	f.Fuzz(func(t *testing.T, data []byte) {
		t.Parallel()
		p := generate(t, data, 4)
		if Extras(p.Rules) > 0 { // or the twin has millions of trees
			p.Numbers = p.Numbers[:min(len(p.Numbers), 3-Extras(p.Rules)/3)]
		}
		checkSolutions(t, p)
	})
}

func TestSolutionsOfLargerHands(t *testing.T) {
	t.Parallel()
	hands := []string{"1 2 0 3 4 = 5 ordered join", "1 3 3 7 25 = 22 countdown", "-1 2 4 4 4 = 3 whole", "1 2 2 0 3 = 0 +-*"}
	for _, text := range hands[:orSlow(2, 4)] {
		checkSolutions(t, puzzle(t, text))
	}
}

func checkSolutions(t *testing.T, p Puzzle) {
	got, err := Solutions(t.Context(), p)
	if (len(got) == 0) != errors.Is(err, ErrNoSolution) {
		t.Fatalf("%s: got %q, %v", describe(p), got, err)
	}
	var listed []string
	byForms := map[string]Expr{}
	for _, e := range got {
		checkLegal(t, p, e)
		texts := slowTexts(slowTreeOf(p.Rules, e), p.Rules.InOrder)
		if same, ok := byForms[fmt.Sprint(texts)]; ok || !e.Value().Equal(p.Target) {
			t.Fatalf("%s: %v is no solution, or the same as %v", describe(p), e, same)
		}
		listed, byForms[fmt.Sprint(texts)] = append(listed, texts...), e
	}
	target := p.Target.Big()
	for _, tree := range slowAnswers(p, true) {
		if tree.value.Cmp(target) == 0 && !shareAny(slowTexts(tree, p.Rules.InOrder), listed) {
			t.Fatalf("%s: %v is missing from %q", describe(p), tree, got)
		}
	}
	checkExpressions(t, p)
}

// slowText is the same for two trees that differ only by swapping the operands of + or *, where the order is free.
func slowText(t *slowTree, inOrder bool) string {
	if t == nil || t.op == Number {
		return fmt.Sprint(t)
	}
	x, y := slowText(t.left, inOrder), slowText(t.right, inOrder)
	if (t.op == Add || t.op == Mul) && !inOrder {
		x, y = min(x, y), max(x, y)
	}
	return "(" + x + t.op.String() + y + ")"
}

// checkExpressions compares Expressions with the twin's trees, one for one.
func checkExpressions(t *testing.T, p Puzzle) {
	var got, want []string
	for e, err := range Expressions(t.Context(), p) {
		if err != nil {
			t.Fatalf("%s: %v", describe(p), err)
		}
		checkLegal(t, p, e)
		got = append(got, slowText(slowTreeOf(p.Rules, e), p.Rules.InOrder))
	}
	target := p.Target.Big()
	for _, tree := range slowAnswers(p, true) {
		if tree.value.Cmp(target) == 0 {
			want = append(want, slowText(tree, p.Rules.InOrder))
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if want = slices.Compact(want); !slices.Equal(got, want) {
		t.Fatalf("%s: Expressions gives %d, and the twin %d:\n%.500q\n%.500q", describe(p), len(got), len(want), fmt.Sprint(got), fmt.Sprint(want))
	}
}

func TestExpressionsWithIdleSteps(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"3 3 8 8 = 22", "2 2 2 2 = 4 unused", "1 2 1 2 = 2 ordered unused", "3 2 5 = 5 +-*√ brackets=0",
		"1 2 = 3 +! require=!", "2 3 = 5 +~ require=~", "0 1 = 1 +*√~! require=√~ brackets=0", "2 2 1 = 4 +^~ brackets=1",
	} {
		checkSolutions(t, puzzle(t, text))
	}
}

func TestReachSolutionsInLittleMemory(t *testing.T) {
	t.Parallel()
	p := puzzle(t, "2 3 5 7 11 13 = 0")
	want, _ := ReachSolutions(t.Context(), p, 885, 895)
	got, err := Settings{MemoryLimit: 2 << 20}.ReachSolutions(t.Context(), p, 885, 895)
	if err != nil || len(got) == 0 || !slices.EqualFunc(got, want, Expr.Equal) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

// The simplest solution has one definition, whether it is found for a list, for one target or for a range.
func TestSimplestIsTheFirstOfSolutions(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(23, 3000))
	variations := []string{"", "countdown", "whole positive", "unused", "ordered", "join", "+-*/^", "+-*/~", "point +-*/√!", "brackets=1 require=-", "+-*", "+-~ require=~ unused"}
	for i := range orSlow(36, 1000) {
		p := puzzle(t, "= 0 "+variations[i%len(variations)])
		for range 4 - Extras(p.Rules)/3 + oneIf(Extras(p.Rules) == 0 && i%3 != 0) + oneIf(i%len(variations) < 3 && i%2 == 1) {
			p.Numbers = append(p.Numbers, Int(random.IntN(14)))
		}
		from := []int64{10, 0, -3}[i%3]
		written, err := ReachSolutions(t.Context(), p, from, from+12)
		if reached, _ := Reach(t.Context(), p, from, from+12); err != nil || len(written) != len(reached) {
			t.Fatalf("%s: got %q, %v; want one for each of %v", describe(p), written, err, reached)
		}
		for _, e := range written {
			p.Target = e.Value()
			solutions, err := Solutions(t.Context(), p)
			single, singleErr := Simplest(t.Context(), p)
			if err != nil || singleErr != nil || !e.Equal(solutions[0]) || !single.Equal(solutions[0]) {
				t.Errorf("%s: the first solution is %v, but a range gives %v and one target %v; %v, %v", describe(p), solutions[:1], e, single, err, singleErr)
			}
			if !slices.IsSortedFunc(solutions, p.Rules.Compare) {
				t.Errorf("%s: Compare disagrees with the order of %.200q", describe(p), fmt.Sprint(solutions))
			}
		}
	}
}

// The fast searches may only save time: they must give the table's very list, and its very paths.
func TestFastForestsMatchTheTable(t *testing.T) {
	t.Parallel()
	var puzzles []Puzzle
	for _, text := range []string{"0 1 2 3 4 6 = 1", "0 1 2 3 = 0", "1 2 3 4 6 12 24 = 24", "1 2 3 4 6 8 = 12 whole", "0 1/2 3/4 2 = 3/2 unused", "0 1 3 1021 1022 = 1022"} {
		p := puzzle(t, text)
		for p.Numbers = range handsOf(p.Numbers, 4) {
			puzzles = append(puzzles, p)
		}
	}
	random := rand.New(rand.NewPCG(4, 24))
	for i := range orSlow(150, 5000) {
		p := puzzle(t, "= 0 "+[]string{"", "whole", "unused", "countdown", "countdown"}[i%5])
		most := 3 + random.IntN(60)
		for range 1 + i%6 {
			p.Numbers = append(p.Numbers, Int(random.IntN(most)))
		}
		p.Target = Int(oneIf(len(p.Numbers) == 6) + random.IntN(3*most))
		puzzles = append(puzzles, p)
	}
	puzzles = append(puzzles, puzzle(t, "2 3 5 7 11 13 17 = 5195"), puzzle(t, "0 3 3 7 25 50 75 = 9871 countdown"))
	solved := 0
	for _, p := range puzzles {
		if !WaySearch.Lists(p) {
			t.Fatalf("%s is not for the fast search", describe(p))
		}
		want, wantEase, wantErr := TableSearch.Study(t.Context(), p)
		if listed, _ := Solutions(t.Context(), p); !slices.EqualFunc(listed, want, Expr.Equal) {
			t.Errorf("%s: Solutions gives %.300s; want %.300s", describe(p), fmt.Sprint(listed), fmt.Sprint(want))
		}
		for _, s := range []Search{SmallSearch, WaySearch} {
			if !s.Lists(p) {
				continue
			}
			got, gotEase, gotErr := s.Study(t.Context(), p)
			if gotErr != wantErr || !slices.EqualFunc(got, want, Expr.Equal) || math.Abs(gotEase-wantEase) > 1e-12*wantEase {
				t.Errorf("%s: got %.300s, %v, %v; want %.300s, %v, %v", describe(p), fmt.Sprint(got), gotEase, gotErr, fmt.Sprint(want), wantEase, wantErr)
			}
		}
		solved += oneIf(wantErr == nil)
	}
	if solved < len(puzzles)/3 {
		t.Errorf("only %d of %d puzzles have a solution", solved, len(puzzles))
	}
}

// A score sums over every path. Where no two cards are equal, those are the twin's trees, less their swapped sums and products.
func TestScoresWeighTheTwinsTrees(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"1 2 3 4 = 24", "1 3 4 6 = 24", "0 2 5 7 = 7 unused", "2 3 7 25 50 = 181 countdown", "1 2 4 9 = 5 +-*"} {
		p, want, seen := puzzle(t, text), 0.0, map[string]bool{}
		if p.Rules.Ops == (OpSet{}) {
			p.Rules.NoNegatives = true // as Rate has it
		}
		for _, tree := range slowAnswers(p, true) {
			if text := slowText(tree, false); tree.value.Cmp(p.Target.Big()) == 0 && !seen[text] {
				seen[text], want = true, want+Ease(p, expr(t, strings.NewReplacer("<", "", ">", "").Replace(text)))
			}
		}
		for _, s := range []Search{SmallSearch, WaySearch, TableSearch} {
			if !s.Lists(p) {
				continue
			}
			if _, got, err := s.Study(t.Context(), p); err != nil || math.Abs(got/want-1) > 1e-12 {
				t.Errorf("%s: search %d has an ease of %v, %v; the twin has %v", text, s, got, err, want)
			}
		}
	}
}

// Near its limit on bits, the search for every way must still find a planted value, from above and from below.
func TestEveryWayNearTheLimitOfAFloat(t *testing.T) {
	t.Parallel()
	taken := 0
	for seed := range uint64(orSlow(300, 4000)) {
		size := 2 + int(seed%5)
		g := &planter{Rand: rand.New(rand.NewPCG(seed, 53)), bits: 53/(2*size) + int(seed/5%2), rules: Rules{NoNegatives: true}}
		p, planted := g.plant(t, size)
		if !WaySearch.Lists(p) {
			continue
		}
		taken++
		if _, _, err := WaySearch.Study(t.Context(), p); err != nil {
			t.Errorf("%s: got %v, but %v is a solution", describe(p), err, planted)
		}
		if n, isInt := p.Target.Int64(); isInt && size < 6 {
			if got, err := ReachSolutions(t.Context(), p, n, n); len(got) != 1 {
				t.Errorf("%s: a range gives %v, %v, but %v is a solution", describe(p), got, err, planted)
			}
		}
	}
	if taken < 100 {
		t.Errorf("the search took only %d puzzles", taken)
	}
	// Just past the limit, floats would lose solutions on the way down from the target. Within it, 0 * y must work for any y.
	for _, text := range []string{"134217689/134217649 2 = 402652987/134217649", "134217687/134217643 3 = 536870616/134217643", "0 1 8388593/8388587 2097143/2097133 = 1", "0 2/125 4/123 6/121 8/119 10/117 = 0"} {
		p := puzzle(t, text)
		want, _, _ := TableSearch.Study(t.Context(), p)
		if got, err := Solutions(t.Context(), p); len(want) == 0 || !slices.EqualFunc(got, want, Expr.Equal) {
			t.Errorf("%s: got %d solutions, %v; want %d", text, len(got), err, len(want))
		}
	}
}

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
	if *Slow {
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
