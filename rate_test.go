package make24

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRatingsOfTheClassicGame(t *testing.T) {
	counts := map[Level]int{}
	for _, p := range cardHands(4) {
		rating, err := Rate(t.Context(), p)
		solutions, _ := Solutions(t.Context(), p)
		if err != nil {
			if len(solutions) > 0 || !errors.Is(err, ErrNoSolution) {
				t.Fatalf("%v: %v", p.Numbers, err)
			}
			continue
		}
		counts[rating.Level]++
		p.Rules.NoFractions = true
		_, err = Solve(t.Context(), p)
		if rating.NeedsFractions != (err != nil) || rating.SingleSolution != (len(solutions) == 1) ||
			rating.Level == Easy && (rating.NeedsFractions || p.Numbers[3].Cmp(Int(10)) > 0) {
			t.Errorf("%v is rated %+v", p.Numbers, rating)
		}
	}
	if min(counts[Easy], counts[Medium], counts[Hard]) < 150 {
		t.Errorf("the levels have %v hands; want at least 150 each", counts)
	}
}

func TestRatings(t *testing.T) {
	for text, want := range map[string]Rating{
		"1 5 5 5 = 24":              {Level: Hard, NeedsFractions: true, SingleSolution: true},
		"3 3 8 8 = 24":              {Level: Hard, NeedsFractions: true, SingleSolution: true},
		"1 4 5 6 = 24":              {Level: Hard, NeedsFractions: true},
		"4 4 10 10 = 24":            {Level: Hard, NeedsLargeStep: true, SingleSolution: true},
		"1 1 4 6 = 24":              {Level: Easy, SingleSolution: true},
		"1e99 2e99 3e99 4e99 = 1/6": {Level: Hard, NeedsFractions: true}, // products overflow a float64
	} {
		got, err := Rate(t.Context(), puzzle(t, text))
		if want.Score = got.Score; err != nil || got != want || !(got.Score >= 0 && got.Score <= 100) {
			t.Errorf("%s: got %+v, %v; want %+v", text, got, err, want)
		}
	}
}

// The small search may only save time: its matches must be the very paths that the table weighs.
func TestMatchesAreTheTablesPaths(t *testing.T) {
	t.Parallel()
	var puzzles []Puzzle
	for _, text := range []string{"0 1 2 3 8 = 24", "0 1 2 3 4 = 1", "0 1 2 4 6 = 2", "0 1 3 4093 4095 = 4095"} {
		p := puzzle(t, text)
		for hand := range handsOf(p.Numbers, 4) {
			for _, rules := range []Rules{{}, {NoFractions: true}} {
				puzzles = append(puzzles, Puzzle{Numbers: slices.Clone(hand), Target: p.Target, Rules: rules})
			}
		}
	}
	random := rand.New(rand.NewPCG(4, 24))
	for i := range orSlow(500, 50_000) {
		card := func() int { return 1 + random.IntN(5+i%30) }
		puzzles = append(puzzles, Puzzle{Numbers: Ints(card(), card(), card(), card()), Target: Int(card())})
	}
	compared := 0
	for _, p := range puzzles {
		given := problem{Puzzle: p}.withoutNegatives()
		if pick(askAll, given) != smallSearch {
			continue
		}
		table := newTable(Settings{}.budget(t.Context()), given)
		got, want := table.weighMatches(given.appendMatches(nil)), table.weighPaths(p.Target)
		if math.Abs(got.ease/want.ease-1) < 1e-12 { // it is summed in another order
			got.ease = want.ease
		}
		if got != want {
			t.Errorf("%s: got the paths %+v, want %+v", describe(p), got, want)
		}
		compared++
	}
	if compared < len(puzzles)*9/10 {
		t.Errorf("the small search took only %d of %d puzzles", compared, len(puzzles))
	}
}
