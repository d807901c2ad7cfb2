package make24_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	. "example.com/make24"

	"example.com/make24/internal/plan"
)

// checkSolve fails the test unless the solver's answer to p is right, given how few
// numbers a solution can use (0 if there is none). It returns the solution.
func checkSolve(t *testing.T, name string, s Solver, p Puzzle, fewest int) Expr {
	t.Helper()
	e, err := s.Solve(t.Context(), p)
	switch {
	case name == "postfix" && Extras(p.Rules) > oneIf(p.Rules.Ops.Has(Pow)) && errors.Is(err, errors.ErrUnsupported):
		return e
	case fewest == 0 && errors.Is(err, ErrNoSolution):
		return e
	case err != nil || !e.Value().Equal(p.Target) || len(e.Numbers()) != fewest:
		t.Fatalf("%s: %s gives %v, %v; want a solution of %d numbers", describe(p), name, e, err, fewest)
	}
	strict := p
	if p.Rules.Ops == (OpSet{}) && p.Rules.Brackets == (BracketLimit{}) && p.Rules.Require == (RequiredOps{}) && !p.Rules.InOrder && p.Target.Sign() > 0 && slices.MinFunc(p.Numbers, Rat.Cmp).Sign() > 0 {
		strict.Rules.NoNegatives = true
	}
	checkLegal(t, strict, e)
	if v, err := Check(t.Context(), p, e.String()); err != nil || !v.Correct {
		t.Fatalf("%s: Check refuses %v from %s: %+v, %v", describe(p), e, name, v, err)
	}
	return e
}

// checkSearches is checkSolve for each search that takes p.
func checkSearches(t *testing.T, p Puzzle, fewest int) {
	t.Helper()
	for by := range TableSearch + 1 {
		if by.Takes(p) {
			checkSolve(t, fmt.Sprint("search ", by), by, p, fewest)
		}
	}
}

// FuzzEngines pits every engine, and each search within Meet, against the math/big twin.
func FuzzEngines(f *testing.F) {
	addSeeds(f, 150)
	f.Fuzz(func(t *testing.T, data []byte) {
		t.Parallel()
		p := generate(t, data, 4)
		fewest := slowFewest(p)
		reversed := p
		reversed.Numbers = slices.Clone(p.Numbers)
		slices.Reverse(reversed.Numbers)
		for _, engine := range engines {
			e := checkSolve(t, engine.name, engine, p, fewest)
			if other, _ := engine.Solve(t.Context(), reversed); !other.Equal(e) && !p.Rules.InOrder {
				t.Errorf("%s: %s gives %v, and in another order %v", describe(p), engine.name, e, other)
			}
		}
		checkSearches(t, p, fewest)
	})
}

// FuzzLargerHands does the same for five numbers, and in a fixed order for six. Beyond that, the twin is too slow.
func FuzzLargerHands(f *testing.F) {
	addSeeds(f, 6)
	f.Fuzz(func(t *testing.T, data []byte) {
		t.Parallel()
		p := generate(t, data, 5)
		if p.Rules.InOrder {
			p = generate(t, data, 6)
		}
		fewest := slowFewest(p)
		checkSolve(t, "meet", Meet{}, p, fewest)
		checkSolve(t, "recursive", Recursive{}, p, fewest)
		checkSearches(t, p, fewest)
	})
}

func TestSolvePrints(t *testing.T) {
	for text, want := range map[string]string{
		"3 3 8 8 = 24":                     "8 / (3 - 8 / 3)",
		"1 5 5 5 = 24":                     "(5 - 1 / 5) * 5",
		"24 = 24":                          "24",
		"-3 1/2 = -6":                      "(-3) / (1/2)",
		"1 5 11 13 = 24 +-*/^":             "5 ^ (13 - 11) - 1",
		"9 9 9 9 = 24 +-*/√":               "9 + 9 + 9 - sqrt(9)",
		"23 45 = -22 ordered +-~":          "23 - 45",
		"2 3 4 = -24 *~":                   "-4 * 3 * 2",
		"256 = 2 √":                        "sqrt(sqrt(sqrt(256)))",
		"100 25 7 5 3 2 = 703 countdown":   "100 * 7 + 3",
		"100 25 7 5 3 2 = 703 unused":      "100 * 7 + 3",
		"100 25 7 5 3 2 50 = 703 unused":   "100 * 7 + 3",
		"1e30 1e30 1 = 1e60 unused +-*/^√": "1000000000000000000000000000000 * 1000000000000000000000000000000",
	} {
		if e, err := Solve(t.Context(), puzzle(t, text)); err != nil || e.String() != want {
			t.Errorf("%s: got %v, %v; want %s", text, e, err, want)
		}
	}
}

func TestHardCases(t *testing.T) {
	for text, solvable := range map[string]bool{
		"1 1 1 1 = 24":                          false,
		"24 1 97 98 99 = 22586257/941094":       true,  // within any tolerance of 24
		"3 6 19 24 25 = 24":                     true,  // only with a part that makes 0
		"2 3 4 = -24":                           false, // negation is no operator
		"0 2 3 4 = -24":                         true,  // but 0 - x is
		"-2 3 4 5 7 = 840":                      false, // only the sign is wrong
		"5 5 97 89 83 24 = 24":                  true,  // zero swallows the rest
		"5 5 97 89 83 24 = 24 -/":               true,
		"0 97 89 83 79 = 0 /":                   true,
		"0 0 97 89 83 = 0 /":                    false, // one zero has to be a divisor
		"3 3 8 8 = 24 whole":                    false,
		"1 2 = -1 positive":                     false,
		"9007199254740993 1 = 9007199254740992": true,
		"9007199254740993 1 = 9007199254740991": false,
		"2 62 = 4611686018427387904 ^":          true,
		"2 63 = 9223372036854775808 ^":          false, // a power must be under 2^63
		"0 0 = 1 ^":                             false,
		"-8 1/3 = -2 ^":                         false,
		"1e30 1/10 = 1000 ^":                    true,
	} {
		p, fewest := puzzle(t, text), 0
		if solvable {
			fewest = len(p.Numbers)
		}
		for _, engine := range engines {
			if engine.name != "postfix" || len(p.Numbers) <= 5 {
				checkSolve(t, engine.name, engine, p, fewest)
			}
		}
	}
}

// Numbers that differ by the sieve's prime look alike to it, which must cost time and nothing else.
func TestNumbersThatCollideInTheSieve(t *testing.T) {
	alike := Int(int64(prime) + 7)
	for _, c := range []struct {
		p        Puzzle
		solvable bool
	}{
		{Puzzle{Numbers: []Rat{alike, Int(3)}, Target: Int(21)}, false},
		{Puzzle{Numbers: []Rat{alike, Int(7), Int(int64(prime))}, Target: Int(1)}, true},
		{Puzzle{Numbers: []Rat{alike, Int(7), alike.Add(alike), Int(14), Int(12)}, Target: Int(24)}, true},
	} {
		fewest := 0
		if c.solvable {
			fewest = len(c.p.Numbers)
		}
		checkSolve(t, "meet", Meet{}, c.p, fewest)
	}
}

func TestLargeHandsAreSolved(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range []string{"", "whole positive", "countdown", "unused", "+-*", "+-*/^√", "join point +-*/^√~!", "ordered", "ordered join +-*/^~", "brackets=2 require=/"} {
		for size := 8; size <= maxNumbers; size += orSlow(4, 1) {
			p := puzzle(t, "= 0 "+rules)
			for range size {
				p.Numbers = append(p.Numbers, Int(1+random.IntN(100)))
			}
			p.Target = Int(random.IntN(1000))
			e, err := Solve(t.Context(), p)
			if err != nil || !e.Value().Equal(p.Target) {
				t.Fatalf("%s: got %v, %v", describe(p), e, err)
			}
			checkLegal(t, p, e)
		}
	}
}

func TestRepeatsShareTheirSets(t *testing.T) {
	ones := strings.Repeat("1 ", 20)
	checkSolve(t, "meet", Meet{}, puzzle(t, ones+"= 1458"), 20) // 2 × 3^6, the most that twenty ones make
	checkSolve(t, "meet", Meet{}, puzzle(t, ones+"= 1459"), 0)
}

func TestBadPuzzles(t *testing.T) {
	for _, c := range []struct {
		text, says string
		want       error
	}{
		{"= 24", "no numbers", ErrInvalid},
		{"1/2 3 = 24 whole", "1/2 is a fraction", ErrInvalid},
		{"-1 3 = 24 positive", "-1 is negative", ErrInvalid},
		{strings.Repeat("1 ", 21) + "= 24", "21 numbers", ErrLimit},
		{"1 1e100 = 24", "number 2 has more than 100 digits", ErrLimit},
		{"1 2 = 3 require=^", "require ^, but allow only +-*/", ErrInvalid},
		{"1 2 = 3 brackets=-1", "from 0 to 100", ErrInvalid},
		{"1 2 = 1e100", "target has more than 100 digits", ErrLimit},
	} {
		for _, engine := range engines {
			if _, err := engine.Solve(t.Context(), puzzle(t, c.text)); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.says) {
				t.Errorf("%s: %s gives %v; want %v about %q", c.text, engine.name, err, c.want, c.says)
			}
		}
	}
}

// The small search works on absolute values, and must still get every sign right.
func TestSignsOfSmallHands(t *testing.T) {
	t.Parallel()
	for size, cards := range map[int]string{4: "-3 -2 -1 0 1 2 3 5", 5: "-3 0 2"} {
		p := puzzle(t, cards+" = 0")
		for p.Numbers = range handsOf(p.Numbers, size) {
			made := map[string]int{}
			for _, tree := range slowAnswers(p, false) {
				made[tree.value.RatString()] = size
			}
			for _, p.Target = range Ints(-27, -12, -7, -1, 0, 6, 11, 18) {
				checkSolve(t, "meet", Meet{}, p, made[p.Target.String()])
			}
		}
	}
}

// To compare two results of one pair takes each number twice. Here the sum and the difference agree in their low 64 bits.
func TestSmallSearchComparesResultsWithoutOverflow(t *testing.T) {
	for _, text := range []string{"1/2097152 4194305/2097152 5 7 = 24", "1/2097152 4194305/2097152 5 7 100 = 124"} {
		p := puzzle(t, text)
		_, solveErr := Solve(t.Context(), p)
		_, listErr := Solutions(t.Context(), p)
		_, rateErr := Rate(t.Context(), p)
		if err := errors.Join(solveErr, listErr, rateErr); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}

// A first step may have the size of a card, and yet another sign. So neither can stand in for the other.
func TestSmallSearchMakesEveryValueOfFiveSignedCards(t *testing.T) {
	t.Parallel()
	hands := [][]Rat{Ints(-7, -7, -6, -3, 10), Ints(-7, -7, -5, 2, 3), Ints(-6, -3, -2, 1, 6), Ints(-4, -2, 0, 2, 2)}
	if *Slow {
		for hand := range handsOf(Ints(-7, -5, -2, 3, 5, 10), 5) {
			hands = append(hands, slices.Clone(hand))
		}
	}
	for _, hand := range hands {
		p := Puzzle{Numbers: hand}
		for _, p.Target = range TableValues(t.Context(), p) {
			if _, err := Solve(t.Context(), p); err != nil {
				t.Fatalf("%s: %v", describe(p), err)
			}
		}
	}
}

// A rule that a fast search does not name must send the puzzle to the table, or its "no" could be false.
func TestFastSearchesTakeOnlyTheRulesTheyKnow(t *testing.T) {
	known := []string{"AllowUnused", "NoFractions", "NoNegatives", "Ops"}
	for _, text := range []string{"1 2 3 4 = 24", "1 2 3 4 = 24 countdown"} {
		var changed []Puzzle
		for field := range reflect.TypeFor[Rules]().Fields() {
			if !slices.Contains(known, field.Name) {
				p := puzzle(t, text)
				other := map[string]any{"Brackets": MaxBrackets(1), "Require": Require(Add)}[field.Name]
				reflect.ValueOf(&p.Rules).Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(cmp.Or[any](other, true)))
				changed = append(changed, p)
			}
		}
		for op := Div + 1; Ops(op).Has(op); op++ {
			p := puzzle(t, text)
			p.Rules.Ops = Ops(Add, Sub, Mul, Div, op)
			changed = append(changed, p)
		}
		for _, p := range changed {
			for q, by := range Picks(p) {
				if by != TableSearch {
					t.Errorf("search %d takes question %d about %s", by, q, describe(p))
				}
			}
		}
	}
}

func TestReplayRefusesBadPlans(t *testing.T) {
	a, b, sub := plan.Card(0), plan.Card(1), plan.Step{Op: plan.Sub}
	p := puzzle(t, "2 5 = 3 positive")
	for name, steps := range map[string]plan.Plan{
		"good": {b, a, sub}, "negative": {a, b, sub}, "a card twice": {b, b, sub}, "a card unused": {b},
		"an operand short": {b, sub}, "a step short": {b, a}, "another value": {b, a, {Op: plan.Add}},
	} {
		if _, err := Replay(p, steps); (err == nil) != (name == "good") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestShapeCodes(t *testing.T) {
	for n, want := range map[int]string{
		0: "[]",
		1: "[0]",
		4: "[101010 101100 110010 110100 111000]",
		5: "[10101010 10101100 10110010 10110100 10111000 11001010 11001100 " +
			"11010010 11010100 11011000 11100010 11100100 11101000 11110000]",
		34: "[]",
	} {
		if got := fmt.Sprint(slices.Collect(Shapes(n))); got != want {
			t.Errorf("Shapes(%d) = %s, want %s", n, got, want)
		}
	}
}

func TestShapesAreCatalan(t *testing.T) {
	for n, catalan := 1, 1; n <= 12; n, catalan = n+1, catalan*(4*n-2)/(n+1) {
		shapes := slices.Collect(Shapes(n))
		if !slices.IsSorted(shapes) || len(slices.Compact(shapes)) != catalan {
			t.Errorf("Shapes(%d) has %d codes; want %d different ones, ascending", n, len(shapes), catalan)
		}
	}
	for first := range Shapes(33) {
		if first != 0xAAAAAAAAAAAAAAAA {
			t.Errorf("the first of the longest shapes is %v", first)
		}
		break
	}
}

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
		long, _ := x.Mul(x).Mul(x).Add(rat(t, "1e99")).Div(x)
		huge.Numbers = append(huge.Numbers, long)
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

// A fuse is a context that ends once it has been asked a set number of times, which needs no clock.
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
	if *Slow {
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

func TestNegationsAreWrittenOnlyWhereNeeded(t *testing.T) {
	t.Parallel()
	needless := regexp.MustCompile(`[-+] \(-\d+\)($| [-+]|\))`)
	p := puzzle(t, "1 2 3 4 5 = 0 ordered join +-*/^~")
	for target := -150; target < 150; target++ {
		p.Target = Int(target)
		if e, err := Solve(t.Context(), p); err == nil && (needless.MatchString(e.String()) || !e.Value().Equal(p.Target) || slowLegal(p, e) != nil) {
			t.Errorf("%s: got %v", describe(p), e)
		}
	}
}

// The table screens its look-ups by residues only once it has made many. So these hands are large, and their
// solutions nearly unique. Some numbers are multiples of the prime, which have no residue to go by.
func TestTheTablesScreenMissesNothing(t *testing.T) {
	t.Parallel()
	for seed := range uint64(orSlow(40, 600)) {
		g := &planter{Rand: rand.New(rand.NewPCG(seed, 23)), bits: 9, odd: seed%3 == 0, rules: Rules{InOrder: seed%2 == 0}}
		g.special = []string{"2654435761", "1/2654435761", "5308871522"}[:seed%4]
		p, planted := g.plant(t, 6+2*oneIf(g.rules.InOrder))
		if e, err := TableSearch.Solve(t.Context(), p); err != nil || !e.Value().Equal(p.Target) {
			t.Fatalf("%s: got %v, %v; but %v is a solution", describe(p), e, err, planted)
		}
	}
}

func TestTheTablesShortCutsMissNoValue(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"3 101 17 2654435761 59 = 0 ordered", "7 1/2654435761 2654435761 13 5 = 0 ordered", "31 7 1009 2654435761 = 0 */",
		"1/2654435761 31 509 1/2654435761 7 11 = 0 ordered", "2 3 7 13 41 = 0 ordered +/^~", "4 9 3 = 0 join point +-*/^√~!",
	} {
		if missed := TableMisses(t.Context(), puzzle(t, text), 4000); missed != nil {
			t.Errorf("%s: it misses %d values, such as %v", text, len(missed), missed[0])
		}
	}
}

func TestSizeIsByDistinctParts(t *testing.T) {
	t.Parallel()
	if reached, err := Reach(t.Context(), puzzle(t, strings.Repeat("9 ", 11)+"= 0"), 1, 40); len(reached) != 40 {
		t.Errorf("eleven 9s reach %v, %v; want all from 1 to 40", reached, err)
	}
	if _, err := Reach(t.Context(), Puzzle{Numbers: upTo(11)}, 1, 40); !errors.Is(err, ErrLimit) || !strings.Contains(err.Error(), "at most 10") {
		t.Errorf("eleven different numbers give %v", err)
	}
}
