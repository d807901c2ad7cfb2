package make24_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	. "example.com/make24"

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
	t.Parallel()
	for outcome, pool := range map[Outcome]int{Solvable: 1362, Unsolvable: 458, Mixed: 1820} {
		deals := dealMany(t, Dealer{Game: Classic(), Outcome: outcome}, 2*pool)
		if first, second, all := different(deals[:pool]), different(deals[pool:]), different(deals); first != pool || second != pool || all != pool {
			t.Errorf("outcome %s: two passes deal %d and %d different puzzles, %d in all; want %d", outcome, first, second, all, pool)
		}
		if last, next := deals[pool-1], deals[pool]; last.Repeat || !next.Repeat || next.PoolSize != int64(pool) {
			t.Errorf("outcome %s: the pool ends with %+v, and then comes %+v", outcome, last, next)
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
				if rating, err := Rate(t.Context(), deal.Puzzle); rating.Level != level || deal.Level != level || deal.Score != rating.Score {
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
		{Dealer{Game: Game{upTo(3), 3, 6, 6, Rules{}}, Split: SplitTest, TestShare: 1e-9}, ErrInvalid, "in the test split"},
		{Dealer{Game: Game{upTo(3), 3, 1, 3, Rules{AllowUnused: true}}}, ErrInvalid, "without its target among its cards"},
		{Dealer{Game: Countdown(), Large: new(5)}, ErrInvalid, "from 0 to 4 numbers of 25 or more"},
		{Dealer{Game: Countdown(), Large: new(-1)}, ErrInvalid, "not -1"},
		{Dealer{Game: Classic(), Large: new(1)}, ErrInvalid, "has 0 numbers of 25 or more"},
		{Dealer{Game: Classic(), Split: "dev"}, ErrInvalid, "train or test"},
		{Dealer{Game: Classic(), TestShare: 0.2}, ErrInvalid, "needs a split"},
		{Dealer{Game: Classic(), Split: SplitTest, TestShare: 1}, ErrInvalid, "under 1"},
		{Dealer{Game: Classic(), UnsolvableShare: math.NaN()}, ErrInvalid, "from 0 to 1"},
		{Dealer{Game: Classic(), UnsolvableShare: 0.5, Outcome: Solvable}, ErrInvalid, "is mixed"},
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
	if stored, _ = json.Marshal(dealMany(t, Dealer{Game: Classic(), Outcome: Unsolvable}, 1)[0]); strings.Contains(string(stored), "solution") {
		t.Errorf("an unsolvable deal is %s", stored)
	}
}

func TestDealerGivesUp(t *testing.T) {
	for _, size := range []int{4, 7} {
		d := Dealer{Game: Game{upTo(100), size, 1e17, 1e18, Rules{}}}
		if err := SetPatience(&d, 1e6); err != nil {
			t.Fatal(err)
		}
		if _, err := d.Deal(t.Context()); !errors.Is(err, ErrLimit) || !strings.Contains(err.Error(), "is solvable") {
			t.Errorf("with %d numbers, got %v", size, err)
		}
	}
}

// smallDealers have pools that a hundred deals go through several times.
func smallDealers() []Dealer {
	g := Game{Deck: deck(1, 4, 2), Size: 3, MinTarget: 9, MaxTarget: 11}
	ordered := g
	ordered.MaxTarget, ordered.Rules.InOrder = 9, true
	return []Dealer{
		{Game: g, Seed: 1},
		{Game: g, Seed: 2, Level: Easy, Shuffle: true},
		{Game: g, Seed: 3, UnsolvableShare: 0.35, Split: SplitTrain, TestShare: 0.3},
		{Game: ordered, Seed: 4, Outcome: Mixed},
	}
}

func TestWorkersDoNotChangeTheDeal(t *testing.T) {
	for _, d := range append(smallDealers(), Dealer{Game: Classic(), Level: Hard}) {
		want := dealMany(t, d, 100)
		d.Settings.Workers = 1
		if diff := cmp.Diff(want, dealMany(t, d, 100)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestSkipAndNthAgreeWithDeal(t *testing.T) {
	t.Parallel()
	for _, fresh := range smallDealers() {
		want := dealMany(t, fresh, 100)
		for step := 0; step < 48; step += 1 + step/4 {
			d := fresh
			for n := step; n < len(want) && n < 4*step+4; n += step + 1 {
				err := d.Skip(t.Context(), int64(step))
				got, dealErr := d.Deal(t.Context())
				if err != nil || dealErr != nil || !sameDeal(got, want[n]) {
					t.Fatalf("seed %d: skips of %d give %v at %d, want %v; %v, %v", d.Seed, step, got, n, want[n], err, dealErr)
				}
			}
			if got, err := d.Nth(t.Context(), int64(2*step)); err != nil || !sameDeal(got, want[2*step]) {
				t.Fatalf("seed %d: Nth(%d) = %v, %v; want %v", d.Seed, 2*step, got, err, want[2*step])
			}
		}
	}
}

func sameDeal(a, b Deal) bool { return fmt.Sprint(a) == fmt.Sprint(b) }

func TestSkipOverManyPasses(t *testing.T) {
	d := smallDealers()[2]
	if deal, err := d.Nth(t.Context(), 1e15); err != nil || !deal.Repeat {
		t.Errorf("got %v, %v", deal, err)
	}
	if negative, vast := d.Skip(t.Context(), -1), d.Skip(t.Context(), math.MaxInt64); !errors.Is(negative, ErrInvalid) || !errors.Is(vast, ErrLimit) {
		t.Errorf("got %v and %v", negative, vast)
	}
}

func TestSplitsShareNoHand(t *testing.T) {
	sides := map[string]Split{}
	counts := map[Split]int{}
	for seed, split := range []Split{SplitTrain, SplitTest, SplitTest, SplitTrain} {
		g := Game{Deck: deck(1, 20, 2), Size: 2, MinTarget: int64(seed), MaxTarget: int64(seed), Rules: Rules{InOrder: seed > 1}}
		for _, deal := range dealMany(t, Dealer{Game: g, Seed: uint64(seed), Outcome: Mixed, Split: split, TestShare: 0.25}, 400) {
			hand := fmt.Sprint(slices.SortedFunc(slices.Values(deal.Puzzle.Numbers), Rat.Cmp))
			if sides[hand] == "" {
				sides[hand] = split
				counts[split]++
			}
			if sides[hand] != split {
				t.Fatalf("%s is on both sides", hand)
			}
		}
	}
	// The count for testing was worked out apart, by the recipe in docs/dealing.md.
	if counts[SplitTest] != 50 || counts[SplitTrain] != 210-50 {
		t.Errorf("the 210 hands are split %v", counts)
	}
}

func TestUnsolvableShare(t *testing.T) {
	for _, share := range []float64{0.05, 0.25, 0.5, 1} {
		deals := dealMany(t, Dealer{Game: Classic(), UnsolvableShare: share, Level: Hard}, 100)
		unsolvable := 0.0
		for i, deal := range deals {
			if !deal.Solvable {
				unsolvable++
			}
			if deal.Solvable != (deal.Level == Hard) || i%10 == 9 && math.Abs(unsolvable-share*float64(i+1)) > 0.5001 {
				t.Fatalf("share %v: %v of the first %d are unsolvable, and the last is %v", share, unsolvable, i+1, deal)
			}
		}
		if different(deals) != len(deals) {
			t.Errorf("share %v: puzzles repeat", share)
		}
	}
}

func TestShuffleChangesOnlyTheOrder(t *testing.T) {
	g := Game{Deck: upTo(30), Size: 3, MinTarget: 1, MaxTarget: 9}
	sorted := dealMany(t, Dealer{Game: g}, 600)
	orders := map[[3]int]int{}
	for i, deal := range dealMany(t, Dealer{Game: g, Shuffle: true}, 600) {
		var order [3]int
		for place, x := range deal.Puzzle.Numbers {
			order[place] = slices.IndexFunc(sorted[i].Puzzle.Numbers, x.Equal)
		}
		orders[order]++
	}
	for order, count := range orders {
		if len(orders) != 6 || count < 64 || count > 136 { // four standard deviations
			t.Errorf("the order %v comes %d times in 600, among %d orders", order, count, len(orders))
		}
	}
}

func TestLevelMayChangeBetweenDeals(t *testing.T) {
	d, seen := Dealer{Game: Classic()}, map[string]bool{}
	for turn := range 60 {
		d.Level = []Level{Easy, Hard, Medium}[turn/4%3]
		deal, err := d.Deal(t.Context())
		hand := fmt.Sprint(deal.Puzzle.Numbers)
		if err != nil || deal.Level != d.Level || seen[hand] {
			t.Fatalf("turn %d asks for %s, and gets %+v, %v; seen before: %v", turn, d.Level, deal, err, seen[hand])
		}
		seen[hand] = true
	}
}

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

func TestAMissingLevelIsAnErrorThatNamesTheOthers(t *testing.T) {
	t.Parallel()
	pairs := Classic()
	pairs.Size = 2
	vast := Game{Deck: deck(1, 99, 2), Size: 2, MinTarget: 90, MaxTarget: 110, Rules: Rules{Ops: Ops(Add)}}
	for _, c := range []struct {
		game Game
		is   error
	}{{pairs, ErrInvalid}, {vast, ErrLimit}} {
		d := Dealer{Game: c.game, Level: Hard}
		SetPatience(&d, 2e7)
		_, err := d.Deal(t.Context())
		noFit, ok := errors.AsType[*NoFitError](err)
		if !ok || !errors.Is(err, c.is) || len(noFit.Levels) == 0 || slices.Contains(noFit.Levels, Hard) {
			t.Fatalf("got %v, want %v with the other levels", err, c.is)
		}
		for _, d.Level = range noFit.Levels {
			if deal := dealMany(t, d, 1)[0]; deal.Level != d.Level || !strings.Contains(err.Error(), string(d.Level)) {
				t.Errorf("after %q, the level %s gives %v", err, d.Level, deal)
			}
		}
	}
}

// A slow filter stands for a busy machine.
func TestGivingUpDependsOnNeitherTimeNorWorkers(t *testing.T) {
	t.Parallel()
	giveUp := func(workers int, delay time.Duration) string {
		d := Dealer{Game: Game{upTo(100), 4, 1e17, 1e18, Rules{Ops: Ops(Add, Mul)}}, Settings: Settings{Workers: workers}}
		d.Accept = func(context.Context, Puzzle) (bool, error) {
			time.Sleep(delay)
			delay = 0
			return true, nil
		}
		SetPatience(&d, 1e7)
		return fmt.Sprint(errorOf(d.Deal(t.Context())))
	}
	if quiet, busy := giveUp(0, 0), giveUp(1, 50*time.Millisecond); quiet != busy || !strings.Contains(quiet, "puzzles tried") {
		t.Errorf("got %q and %q", quiet, busy)
	}
}

func TestAStrictTestOutlastsTheUsualPatience(t *testing.T) {
	t.Parallel()
	var asked int
	wantsTheLast := func(ctx context.Context, p Puzzle) (bool, error) {
		for range Expressions(ctx, p) {
		}
		asked++
		return asked >= 1500, nil
	}
	for _, d := range []Dealer{
		{Accept: wantsTheLast},
		{Filter: func(ctx context.Context, deal Deal) (bool, error) { return wantsTheLast(ctx, deal.Puzzle) }},
	} {
		d.Game, d.Outcome, asked = Game{deck(1, 99, 1), 3, 1, 99, Rules{}}, Mixed, 0
		SetPatience(&d, 5e6)
		if _, err := d.Deal(t.Context()); err != nil {
			t.Error(err)
		}
	}
}

func TestLargeNumbers(t *testing.T) {
	t.Parallel()
	for large := range 5 {
		saved, err := json.Marshal(Dealer{Game: Countdown(), Large: &large})
		var d Dealer
		if err := errors.Join(err, json.Unmarshal(saved, &d)); err != nil {
			t.Fatal(err)
		}
		for _, deal := range dealMany(t, d, 2) {
			if got := slices.DeleteFunc(deal.Puzzle.Numbers, func(x Rat) bool { return x.Cmp(Int(25)) < 0 }); len(got) != large {
				t.Errorf("%s deals the large numbers %v", saved, got)
			}
		}
	}
}

func TestAcceptSparesTheSearch(t *testing.T) {
	hasAce := func(p Puzzle) bool { return p.Numbers[0].Equal(Int(1)) }
	d := Dealer{Game: Classic(), Seed: 3}
	want := slices.DeleteFunc(dealMany(t, d, 100), func(deal Deal) bool { return !hasAce(deal.Puzzle) })
	d.Accept = func(_ context.Context, p Puzzle) (bool, error) { return hasAce(p), nil }
	if diff := cmp.Diff(want, dealMany(t, d, len(want))); diff != "" {
		t.Error(diff)
	}

	d = Dealer{Game: Game{upTo(20), 20, 1e18, 1e18, Rules{}}} // its search would end at a limit
	d.Accept = func(context.Context, Puzzle) (bool, error) { return false, nil }
	_, refused := d.Deal(t.Context())
	d.Accept = func(context.Context, Puzzle) (bool, error) { return true, errors.ErrUnsupported }
	if _, failed := d.Deal(t.Context()); !errors.Is(refused, ErrInvalid) || !errors.Is(failed, errors.ErrUnsupported) {
		t.Errorf("got %v and %v", refused, failed)
	}
}

func TestNoTargetIsACardWhereCardsMayGoUnused(t *testing.T) {
	deals := dealMany(t, Dealer{Game: Game{upTo(3), 2, 1, 3, Rules{AllowUnused: true}}}, 4)
	if different(deals) != 3 || deals[3].PoolSize != 3 { // 1 + 2, 3 - 1 and 3 - 2
		t.Errorf("got %v", deals)
	}
}

func TestFilter(t *testing.T) {
	t.Parallel()
	endsInProduct := func(_ context.Context, deal Deal) (bool, error) {
		return deal.Solvable && deal.Solution.Op() == Mul, nil
	}
	plain := Dealer{Game: Classic(), Seed: 3}
	want := slices.DeleteFunc(dealMany(t, plain, 100), func(deal Deal) bool { return deal.Solution.Op() != Mul })
	d := plain
	d.Filter = endsInProduct
	if diff := cmp.Diff(want, dealMany(t, d, len(want))); diff != "" {
		t.Error(diff)
	}
	nth, err := d.Nth(t.Context(), 9)
	err = errors.Join(err, d.Skip(t.Context(), 5))
	saved, saveErr := json.Marshal(d)
	resumed := Dealer{Filter: endsInProduct}
	if err := errors.Join(err, saveErr, json.Unmarshal(saved, &resumed)); err != nil || !sameDeal(nth, want[9]) || !sameDeal(dealMany(t, resumed, 1)[0], want[5]) {
		t.Errorf("Nth gives %v, and it is saved as %s: %v", nth, saved, err)
	}

	picky := Dealer{Game: Classic(), Level: Hard, Filter: func(_ context.Context, deal Deal) (bool, error) { return deal.Level != Hard, nil }}
	if deal, err := picky.Deal(t.Context()); !errors.Is(err, ErrInvalid) {
		t.Errorf("a filter that wants no puzzle of the level gives %v, %v", deal, err)
	}

	d.Filter = func(context.Context, Deal) (bool, error) { return false, errors.ErrUnsupported }
	_, err = d.Deal(t.Context())
	d.Filter = endsInProduct
	if got := dealMany(t, d, 1)[0]; !errors.Is(err, errors.ErrUnsupported) || !sameDeal(got, want[5]) {
		t.Errorf("a filter's error gives %v, and then comes %v", err, got)
	}
}
