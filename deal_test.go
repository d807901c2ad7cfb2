package make24

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func dealMany(t *testing.T, d Dealer, count int) (deals []Deal) {
	t.Helper()
	for range count {
		deal, err := d.Deal(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if deals = append(deals, deal); deal.Solvable {
			checkLegal(t, deal.Puzzle, deal.Solution)
		}
	}
	return deals
}

func different(deals []Deal) int {
	seen := map[string]bool{}
	for _, deal := range deals {
		seen[describe(deal.Puzzle)] = true
	}
	return len(seen)
}

func TestNoRepeatUntilThePoolIsSpent(t *testing.T) {
	for outcome, pool := range map[Outcome]int{Solvable: 1362, Unsolvable: 458, Mixed: 1820} {
		deals := dealMany(t, Dealer{Game: Classic(), Outcome: outcome}, 2*pool)
		if first, second, all := different(deals[:pool]), different(deals[pool:]), different(deals); first != pool || second != pool || all != pool {
			t.Errorf("outcome %s: two passes deal %d and %d different puzzles, %d in all; want %d", outcome, first, second, all, pool)
		}
	}
}

func TestSeedFixesTheDeal(t *testing.T) {
	deal := func(seed uint64) []Deal { return dealMany(t, Dealer{Game: Make10(), Seed: seed}, 5) }
	if !cmp.Equal(deal(1), deal(1)) || cmp.Equal(deal(1), deal(2)) {
		t.Error("want the same puzzles from one seed, and others from another")
	}
}

func TestEveryPuzzleIsEquallyLikely(t *testing.T) {
	const seeds, puzzles = 4000, 4 * 2
	counts := map[string]float64{}
	for seed := range uint64(seeds) {
		g := Game{Deck: Ints(1, 1, 1, 1, 1, 2, 3), Size: 2, MinTarget: math.MaxInt64 - 1, MaxTarget: math.MaxInt64}
		counts[describe(dealMany(t, Dealer{Game: g, Seed: seed, Outcome: Mixed}, 1)[0].Puzzle)]++
	}
	for p, count := range counts {
		if len(counts) != puzzles || math.Abs(count-seeds/puzzles) > 80 { // four standard deviations
			t.Errorf("%s comes %v times in %d, among %d puzzles", p, count, seeds, len(counts))
		}
	}
}

func TestEveryGameHasEveryLevel(t *testing.T) {
	five := Classic()
	five.Size = 5
	for _, g := range []Game{Classic(), Make10(), Countdown(), five} {
		for _, level := range []Level{Easy, Medium, Hard} {
			for _, deal := range dealMany(t, Dealer{Game: g, Level: level}, 3) {
				if rating, err := Rate(t.Context(), deal.Puzzle); rating.Level != level || deal.Level != level {
					t.Errorf("%s is dealt as %s, and rated %+v, %v", describe(deal.Puzzle), level, rating, err)
				}
			}
		}
	}
}

func TestRequestsThatCannotBeMet(t *testing.T) {
	for _, c := range []struct {
		dealer Dealer
		want   error
		says   string
	}{
		{Dealer{}, ErrInvalid, "at least 1 card"},
		{Dealer{Game: Game{Deck: upTo(3), Size: 4}}, ErrInvalid, "too small"},
		{Dealer{Game: Game{upTo(3), 2, 24, 24, Rules{}}}, ErrInvalid, "is solvable"},
		{Dealer{Game: Game{upTo(100), 4, 1e9, 1e10, Rules{}}}, ErrLimit, "is solvable"},
		{Dealer{Game: Game{upTo(9), 7, 24, 24, Rules{}}, Level: Easy}, ErrLimit, "at most 6"},
		{Dealer{Game: Classic(), Level: Easy, Outcome: Unsolvable}, ErrInvalid, "has no level"},
		{Dealer{Game: Classic(), Outcome: "some"}, ErrInvalid, "the outcome is"},
		{Dealer{Game: Game{upTo(9), 4, 24, 24, Rules{Ops: Ops()}}}, ErrInvalid, "no operator"},
	} {
		if _, err := c.dealer.Deal(t.Context()); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v, want %v about %q", err, c.want, c.says)
		}
	}
}

func TestDealerKeepsToItsFirstGame(t *testing.T) {
	d := Dealer{Game: Classic()}
	for range 2 {
		if deal, err := d.Deal(t.Context()); err != nil || len(deal.Puzzle.Numbers) != 4 {
			t.Errorf("got %s, %v; want four cards", describe(deal.Puzzle), err)
		}
		d.Game.Size = 9
	}
}

func TestDealAsJSON(t *testing.T) {
	want := dealMany(t, Dealer{Game: Game{[]Rat{Int(-12), rat(t, "-1/2")}, 2, 24, 24, Rules{}}}, 1)[0]
	stored, _ := json.Marshal(want)
	var got Deal
	if err := json.Unmarshal(stored, &got); err != nil || !cmp.Equal(got, want) {
		t.Errorf("%s is read back as %+v, %v", stored, got, err)
	}
}
