package make24

import (
	"errors"
	"fmt"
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

// For small hands, a few multiplications stand in for the table's sets.
func TestSmallTablesFindEveryPath(t *testing.T) {
	for _, text := range []string{"0 1 2 3 7 = 24", "0 1 2 3 7 = 0", "1/2 1 4 5 = 2/3"} {
		p := puzzle(t, text)
		for p.Numbers = range handsOf(p.Numbers, 4) {
			weigh := func(small bool) string {
				table := pathTable(Settings{}.budget(t.Context()), problem{Puzzle: p}.withoutNegatives())
				if !small {
					table.mayMake = nil
				}
				return fmt.Sprint(table.weighPaths(p.Target))
			}
			if weigh(true) != weigh(false) {
				t.Errorf("%s: got %s, want %s", describe(p), weigh(true), weigh(false))
			}
		}
	}
}
