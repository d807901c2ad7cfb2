package make24_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	. "example.com/make24"

	"github.com/google/go-cmp/cmp"
)

// stored-v1.jsonl was written by the first release, and must never be rewritten.
// Each value must be read whole: written again, it has all that it had.
func TestStoredValuesAreRead(t *testing.T) {
	data, err := os.ReadFile("testdata/stored-v1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	types := map[string]reflect.Type{}
	for _, v := range []any{Rat{}, OpSet{}, Rules{}, Puzzle{}, Expr{}, Rating{}, Verdict{}, Game{}, Deal{}, Survey{}} {
		types[reflect.TypeOf(v).Name()] = reflect.TypeOf(v)
	}
	for line := range strings.Lines(string(data)) {
		var stored struct {
			Type  string
			Value json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &stored); err != nil {
			t.Fatal(err)
		}
		value := reflect.New(types[stored.Type]).Interface()
		if err := json.Unmarshal(stored.Value, value); err != nil {
			t.Errorf("%s: %v", line, err)
		}
		again, _ := json.Marshal(value)
		var got, want any
		json.Unmarshal(again, &got)
		json.Unmarshal(stored.Value, &want)
		if fields, ok := want.(map[string]any); ok && stored.Type == "Deal" && fields["solvable"] == false {
			delete(fields, "solution") // it was written as "0", which meant none
		}
		if fields, ok := got.(map[string]any); ok {
			for name := range fields {
				if _, isOld := want.(map[string]any)[name]; !isOld {
					delete(fields, name)
				}
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("a %s (-stored +written again):\n%s", stored.Type, diff)
		}
	}
}

func TestResumingAfterEveryDeal(t *testing.T) {
	odd := Game{Deck: append(Ints[int64](-2, -1, 0, 0, math.MaxInt64, math.MinInt64), rat(t, "1/3"), rat(t, "1e30")), Size: 2, MinTarget: -3, MaxTarget: -1}
	for _, d := range append(smallDealers(), Dealer{Game: odd, Seed: math.MaxUint64, Outcome: Mixed}) {
		for i, want := range dealMany(t, d, 100) {
			saved, err := json.Marshal(d)
			d = Dealer{}
			if err := errors.Join(err, json.Unmarshal(saved, &d)); err != nil {
				t.Fatalf("%s: %v", saved, err)
			}
			if got, err := d.Deal(t.Context()); err != nil || !sameDeal(got, want) {
				t.Fatalf("deal %d, from %s, is %v, %v; want %v", i, saved, got, err, want)
			}
		}
	}
}

// Release 49c1a76 saved these. Each must go on with these very puzzles in every later release.
var savedDealers = map[string][]string{
	`{"v":1,"deck":"1..13x4","size":4,"targets":"24","seed":"7","at":[0,123,91,0]}`: {
		"[8 8 8 13] 24", "[1 3 3 8] 24", "[1 6 8 9] 24",
	},
	`{"v":1,"deck":"1..10x2 25 50 75 100","size":3,"targets":"101..999","outcome":"mixed","unsolvable_share":0.5,"split":"test","test_share":0.1,"shuffle":true,"seed":"18446744073709551615","at":[0,900,3,0],"unsolvable_at":[0,20,2,0]}`: {
		"[4 100 50] 979", "[25 2 1] 988", "[3 2 7] 177",
	},
	`{"v":1,"deck":"0..9x4","size":4,"targets":"10","rules":{"allow_unused":false,"no_fractions":false,"no_negatives":false,"ops":"+-*/","in_order":true},"outcome":"mixed","seed":"1","at":[2,5,5,10000]}`: {
		"[5 6 4 4] 10", "[3 0 1 6] 10", "[4 0 4 9] 10",
	},
	`{"v":1,"deck":"1..5000x2","size":9,"targets":"1..99","seed":"3","at":[0,5,5,0]}`: { // more puzzles than a word can count
		"[1782 1858 2044 2979 3351 3656 3682 3702 4600] 1", "[529 1194 1382 1918 1981 2500 2687 3362 3976] 14", "[1358 1661 1848 2244 2255 3285 4133 4826 4891] 49",
	},
	// Release b177b3f saved this.
	`{"v":1,"deck":"1..13x4","size":4,"targets":"24","rules":{"allow_unused":false,"no_fractions":false,"no_negatives":false,"ops":"+-*/","brackets":1,"require":"/"},"seed":"1","at":[0,2,2,0]}`: {
		"[5 6 8 9] 24", "[2 6 6 13] 24", "[3 3 7 9] 24",
	},
}

func TestStoredDealersGoOn(t *testing.T) {
	for saved, want := range savedDealers {
		var d Dealer
		if err := json.Unmarshal([]byte(saved), &d); err != nil {
			t.Fatal(err)
		}
		if again, err := json.Marshal(d); string(again) != saved {
			t.Errorf("%s is saved again as %s, %v", saved, again, err)
		}
		var got []string
		for _, deal := range dealMany(t, d, 3) {
			got = append(got, fmt.Sprint(deal.Puzzle.Numbers, deal.Puzzle.Target))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s goes on with %#v, want %q", saved, got, want)
		}
	}
}

// Release b177b3f saved these. It was asked for hard puzzles, found none, and dealt another level in their place.
func TestDealersWithAStandInLevelGoOn(t *testing.T) {
	for _, saved := range []string{
		`{"v":1,"deck":"1..13x4","size":2,"targets":"24","level":"easy","seed":"1","at":[0,51,2,0]}`,
		`{"v":1,"deck":"1..13x4","size":4,"targets":"24","rules":{"allow_unused":false,"no_fractions":false,"no_negatives":false,"ops":"+-"},"level":"medium","seed":"1","at":[1,985,1,1]}`,
		lostStandIn,
	} {
		var d Dealer
		if err := json.Unmarshal([]byte(saved), &d); err != nil {
			t.Fatal(err)
		}
		if numbering := d; errorOf(numbering.Nth(t.Context(), 2)) != nil {
			t.Errorf("%s has no third puzzle", saved)
		}
		for range 3 {
			if deal, err := d.Deal(t.Context()); err != nil || d.Level == "" || deal.Level != d.Level {
				t.Errorf("%s deals %v, %v", saved, deal, err)
			}
		}
	}
}

// No puzzle of this game is medium now.
const lostStandIn = `{"v":1,"deck":"1..3x4","size":4,"targets":"10","level":"medium","seed":"1","at":[0,1,1,0]}`

func TestOnlyAStoredStandInChangesItsLevel(t *testing.T) {
	isEasy := func(ctx context.Context, p Puzzle) (bool, error) {
		rating, _ := Rate(ctx, p)
		return rating.Level == Easy, nil
	}
	for why, c := range map[string]struct {
		saved  string
		level  Level
		accept func(context.Context, Puzzle) (bool, error)
	}{
		"it has not dealt":       {strings.Replace(lostStandIn, `,"at":[0,1,1,0]`, "", 1), Medium, nil},
		"its level is exact":     {strings.Replace(lostStandIn, `"v":1`, `"v":2`, 1), Medium, nil},
		"its level is set again": {lostStandIn, Hard, nil},
		"the game has the level": {`{"v":1,"deck":"1..4x2","size":4,"targets":"24","level":"medium","seed":"1","at":[0,1,1,0]}`, Medium, isEasy},
	} {
		d := Dealer{Accept: c.accept}
		err := json.Unmarshal([]byte(c.saved), &d)
		d.Level = c.level
		if deal, dealErr := d.Deal(t.Context()); err != nil || !errors.Is(dealErr, ErrInvalid) || d.Level != c.level {
			t.Errorf("%s, and it deals %v: %v, %v", why, deal, err, dealErr)
		}
	}
}

func TestSavingNeverLoosensALevel(t *testing.T) {
	d := Dealer{Game: Game{upTo(12), 2, 24, 24, Rules{}}}
	_, err := d.Deal(t.Context())
	d.Level = Hard
	saved, saveErr := json.Marshal(d)
	if err := errors.Join(err, saveErr, json.Unmarshal(saved, &d)); err != nil {
		t.Fatal(err)
	}
	if deal, err := d.Deal(t.Context()); !errors.Is(err, ErrInvalid) {
		t.Errorf("%s deals %v, %v", saved, deal, err)
	}
}

// Release b177b3f saved this. Its seventh puzzle from here was to make 5 from 2 4 5 5.
func TestAStoredDealerPassesOverTargetsThatAreCards(t *testing.T) {
	var d Dealer
	const saved = `{"v":1,"deck":"1..13x4","size":4,"targets":"1..13","rules":{"allow_unused":true,"no_fractions":false,"no_negatives":false,"ops":"+-*/"},"seed":"1","at":[0,2,2,0]}`
	if err := json.Unmarshal([]byte(saved), &d); err != nil {
		t.Fatal(err)
	}
	deals := dealMany(t, d, 7)
	if sixth, next := deals[5].Puzzle, deals[6].Puzzle; fmt.Sprint(sixth.Numbers) != "[1 2 2 4]" || slices.ContainsFunc(next.Numbers, next.Target.Equal) {
		t.Errorf("it goes on with %v", deals)
	}
}

func TestBadSavedDealers(t *testing.T) {
	const good = `{"v":1,"deck":"1..13x4","size":4,"targets":"24","seed":"7","at":[0,3,2,0]}`
	for _, c := range []struct{ old, new, says string }{
		{`"v":1`, `"v":3,"novelty":1`, "its version is 3"},
		{`"v":1,`, ``, "its version is 0"},
		{`"size":4`, `"size":4,"novelty":1`, "novelty"},
		{`"size":4`, `"size":99`, "the most is 20"},
		{"1..13x4", "1..13x0", "no count of cards"},
		{"1..13x4", "13..1", "no range"},
		{"1..13x4", "1..9999999999x4", "more than 1000000 cards"},
		{"1..13x4", "ace", "ace"},
		{`"24"`, `""`, "no range"},
		{"[0,3,2,0]", "[0,-3,-4,0]", "no dealer comes"},
		{"[0,3,2,0]", "[1,3,2,0]", "no dealer comes"},
	} {
		d := Dealer{Seed: 5}
		err := json.Unmarshal([]byte(strings.Replace(good, c.old, c.new, 1)), &d)
		if !errors.Is(err, ErrInvalid) && !errors.Is(err, ErrLimit) || !strings.Contains(err.Error(), c.says) || d.Seed != 5 {
			t.Errorf("with %s, got %v and the seed %d; want an error about %q", c.new, err, d.Seed, c.says)
		}
	}
}

const vastDealer = `{"v":1,"deck":"1..1000000","size":20,"targets":"24","seed":"1"}`

func FuzzSavedDealer(f *testing.F) {
	for saved := range savedDealers {
		f.Add(saved)
	}
	f.Add(`{"v":1,"deck":"1e99x16000","size":2,"targets":"24","seed":"1"}`)
	f.Fuzz(func(t *testing.T, saved string) {
		d := Dealer{Settings: Settings{MemoryLimit: 1 << 20, Workers: 1}}
		if json.Unmarshal([]byte(saved), &d) != nil {
			return
		}
		if text, err := json.Marshal(d); err == nil && json.Unmarshal(text, new(Dealer)) != nil {
			t.Errorf("%s is saved as %s, which cannot be read", saved, text)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		d.Skip(ctx, 3) // an error is fine, and a panic is not
		d.Deal(ctx)
	})
}

func TestALargeDeckIsReadWholeAndNumberedWithinTheSettings(t *testing.T) {
	t.Parallel()
	d := Dealer{Settings: Settings{MemoryLimit: 16 << 20}}
	if err := json.Unmarshal([]byte(vastDealer), &d); err != nil || len(d.Game.Deck) != 1_000_000 {
		t.Fatalf("got %v, and a deck of %d cards", err, len(d.Game.Deck))
	}
	if _, err := d.Deal(t.Context()); !errors.Is(err, ErrLimit) {
		t.Errorf("got %v", err)
	}
}

func TestParseDeck(t *testing.T) {
	for text, want := range map[string]string{
		"1..3x2 25":       "[1 1 2 2 3 3 25]",
		"−2..−1, K×2 1/2": "[-2 -1 13 13 1/2]",
		"[1,1,2.5]":       "[1 1 5/2]",
		"1,5 2":           "split in two ways",
		"1 six":           `"six" is not a number`,
		"1x1000000 2":     "more than 1000000 cards",
	} {
		if deck, err := ParseDeck(text); !strings.Contains(fmt.Sprint(deck, err), want) {
			t.Errorf("%s: got %v, %v; want %s", text, deck, err, want)
		}
	}
}

func FuzzParseDeck(f *testing.F) {
	f.Add("1..10x2 25 A -1/2 9223372036854775806..9223372036854775807")
	f.Fuzz(func(t *testing.T, text string) {
		deck, _ := ParseDeck(text)
		saved, err := json.Marshal(Dealer{Game: Game{Deck: deck, Size: 1}})
		if err != nil {
			return
		}
		var d Dealer
		slices.SortFunc(deck, Rat.Cmp)
		if err := json.Unmarshal(saved, &d); err != nil || !slices.EqualFunc(deck, d.Game.Deck, Rat.Equal) {
			t.Errorf("%q is saved as %s, and read as %v, %v", text, saved, d.Game.Deck, err)
		}
	})
}

func TestDealerFromPlainFields(t *testing.T) {
	d := Dealer{Game: Classic(), Seed: 1}
	if err := json.Unmarshal([]byte(`{"Game": {"size": 3}, "Level": "easy", "Seed": 7}`), &d); err != nil {
		t.Fatal(err)
	}
	if deal := dealMany(t, d, 1)[0]; d.Seed != 7 || deal.Level != Easy || len(deal.Puzzle.Numbers) != 3 {
		t.Errorf("the seed is %d, and it deals %+v", d.Seed, deal)
	}
	for _, misspelt := range []string{`{"Levle": "hard"}`, `{"Game": {"sise": 3}}`, `{"dek": "1..9", "size": 4}`} {
		if err := json.Unmarshal([]byte(misspelt), &d); !errors.Is(err, ErrInvalid) {
			t.Errorf("%s: got %v", misspelt, err)
		}
	}
	if saved, err := json.Marshal(Dealer{}); string(saved) != "null" {
		t.Errorf("a zero Dealer is saved as %s, %v", saved, err)
	}
}

func TestAnExponentStandsForFewDigits(t *testing.T) {
	var x Rat
	if long, short := x.UnmarshalText([]byte("1e49999")), x.UnmarshalText([]byte("1.7e308")); !errors.Is(long, ErrLimit) || short != nil {
		t.Errorf("got %v and %v", long, short)
	}
}
