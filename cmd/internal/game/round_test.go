package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/make24"
)

func start(t *testing.T, s Setup) *Round {
	t.Helper()
	r, err := Start(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func do(t *testing.T, r *Round, action Action) Turn {
	t.Helper()
	turn, err := r.Do(t.Context(), action)
	if err != nil {
		t.Fatal(err)
	}
	return turn
}

// stacked returns a dealer that has only one puzzle.
func stacked(g make24.Game, target int64, cards ...int) make24.Dealer {
	g.Deck, g.Size = make24.Ints(cards...), len(cards)
	g.MinTarget, g.MaxTarget = target, target
	return make24.Dealer{Game: g, Outcome: make24.Mixed}
}

func TestCountdownScoresAsTheShowDoes(t *testing.T) {
	for target, want := range map[int64]int{489: 0, 490: 5, 494: 5, 495: 7, 499: 7, 500: 10, 501: 7, 505: 7, 506: 5, 510: 5, 511: 0} {
		for _, allowUnused := range []bool{true, false} {
			g := make24.Countdown()
			g.Rules.AllowUnused = allowUnused
			r := start(t, Setup{Mode: Challenge, Hands: 1, Scoring: ByDistance, Dealer: stacked(g, target, 5, 100)})
			do(t, r, Enter("5 * 100"))
			do(t, r, Declare)
			if r.Score != want || r.Over() != (want > 0) || (r.Solved == 1) != (want == 10) {
				t.Errorf("500 for %d gives %+v; want a score of %d", target, r.Tally, want)
			}
		}
	}
}

func TestHintsNeverEndAHand(t *testing.T) {
	r := start(t, Setup{Mode: Practice, Scoring: ByDistance, Dealer: stacked(make24.Classic(), 24, 3, 3, 8, 8)})
	var outcomes []Outcome
	for range 5 {
		outcomes = append(outcomes, do(t, r, AskHint).Outcome)
	}
	if want := []Outcome{Hinted, Hinted, Hinted, NoMoreHints, NoMoreHints}; !slices.Equal(outcomes, want) || r.Played != 0 || r.Worth() != 7 {
		t.Errorf("got %v, for a hand worth %d; want %v and 7", outcomes, r.Worth(), want)
	}

	// After the step that was hinted at, only the next step is news.
	do(t, r, Enter("8 / 3"))
	do(t, r, AskHint)
	if got := r.Hand.Hints[3].Help; got.Kind != make24.HintStep || got.Op != make24.Sub {
		t.Errorf("got the hint %q", got.Text(make24.English))
	}
}

func TestChangeOfLevelKeepsTheTally(t *testing.T) {
	r := start(t, Setup{Mode: Practice, Scoring: ByLevel, Dealer: make24.Dealer{Game: make24.Classic(), Level: make24.Easy}})
	r.Tally = Tally{Played: 3, Solved: 2, Score: 4, Streak: 2, BestStreak: 2}
	want := r.Tally
	if err := r.ChooseLevel(t.Context(), make24.Hard); err != nil || r.Tally != want || r.Dealer.Level != make24.Hard {
		t.Errorf("got %+v and the level %s, %v", r.Tally, r.Dealer.Level, err)
	}
}

func TestDailyPuzzleDependsOnTheDateAlone(t *testing.T) {
	for _, g := range []make24.Game{make24.Classic(), make24.Krypto()} {
		daily := func(date time.Time, seed uint64) string {
			p := start(t, Setup{Mode: Daily, Scoring: ByLevel, Dealer: make24.Dealer{Game: g, Seed: seed}, Date: date}).Hand.Position.Puzzle()
			return fmt.Sprint(p.Numbers, p.Target)
		}
		dawnInChina := time.Date(2027, 3, 14, 0, 30, 0, 0, time.FixedZone("", 8*60*60))
		duskInPeru := time.Date(2027, 3, 14, 23, 30, 0, 0, time.FixedZone("", -5*60*60))
		today, elsewhere, tomorrow := daily(dawnInChina, 1), daily(duskInPeru, 2), daily(dawnInChina.AddDate(0, 0, 1), 1)
		if today != elsewhere || today == tomorrow {
			t.Errorf("got %s, elsewhere %s, and the next day %s", today, elsewhere, tomorrow)
		}
	}
}

// Players on different releases must get the same puzzle.
func TestDailyPuzzleStaysAsPublished(t *testing.T) {
	date := time.Date(2027, 3, 14, 0, 0, 0, 0, time.UTC)
	for want, g := range map[string]make24.Game{"[1 5 9 9] 24": make24.Classic(), "[2 3 3 5 8 9] 807": make24.Countdown()} {
		p := start(t, Setup{Mode: Daily, Scoring: ByLevel, Dealer: make24.Dealer{Game: g}, Date: date}).Hand.Position.Puzzle()
		if got := fmt.Sprint(p.Numbers, p.Target); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDailyPuzzleDoesNotComeAgainWithinItsCycle(t *testing.T) {
	// Each day's puzzle is one of its own three, so it is enough that the deal lasts for the whole cycle.
	d := make24.Dealer{Game: make24.Classic(), Seed: dailySeed}
	last, err := d.Nth(t.Context(), dailyCycle*dailyChoices-1)
	if err != nil || last.Repeat {
		t.Errorf("the cycle ends with %+v, %v", last, err)
	}
}

// A round that is saved and resumed after every action must go just as one that never is.
func TestSavingChangesNothing(t *testing.T) {
	fours := make24.Make10()
	fours.Rules = make24.Rules{InOrder: true, Join: true, Point: true, Ops: make24.Ops(make24.Add, make24.Sub, make24.Mul, make24.Neg)}
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range []make24.Game{make24.Classic(), fours} {
		setup := Setup{Mode: Practice, Scoring: ByDistance, Dealer: make24.Dealer{Game: g, Seed: 5}}
		kept, resumed := start(t, setup), start(t, setup)
		for range 60 {
			actions := []Action{Undo, AskHint, AskHint, Declare, Skip}
			for move := range kept.Hand.Position.LegalMoves() {
				actions = append(actions, Play(move))
			}
			action := actions[random.IntN(len(actions))]
			want, got := do(t, kept, action), do(t, resumed, action)
			wantSaved, _ := kept.Save()
			saved, err := resumed.Save()
			if err != nil || got.Outcome != want.Outcome || string(saved) != string(wantSaved) {
				t.Fatalf("got %s and %s, %v; want %s and %s", got.Outcome, saved, err, want.Outcome, wantSaved)
			}
			resumed, err = Resume(saved, make24.Settings{})
			if err != nil {
				t.Fatalf("%s: %v", saved, err)
			}
		}
	}
}

// Releases saved these rounds. Beside each stand the cards on its table, and the hand that the release dealt next.
// That is left out where the round asks for a level that its game lacks, as the release then dealt another level in its place.
func TestStoredRoundsGoOn(t *testing.T) {
	var file []byte
	for _, release := range []string{"49c1a76", "b177b3f"} {
		rounds, err := os.ReadFile("testdata/rounds-" + release + ".jsonl")
		if err != nil {
			t.Fatal(err)
		}
		file = append(file, rounds...)
	}
	for line := range bytes.Lines(file) {
		var kept struct {
			Round       json.RawMessage
			Cards, Next []string
		}
		if err := json.Unmarshal(line, &kept); err != nil {
			t.Fatal(err)
		}
		r, err := Resume(kept.Round, make24.Settings{})
		if err != nil {
			t.Fatalf("%s: %v", kept.Round, err)
		}
		var before, after any
		saved, err := r.Save()
		if errors.Join(err, json.Unmarshal(kept.Round, &before), json.Unmarshal(saved, &after)) != nil || !reflect.DeepEqual(before, after) {
			t.Errorf("%s is saved again as %s, with the error %v", kept.Round, saved, err)
		}
		var cards []string
		for _, card := range r.Hand.Position.Hand() {
			cards = append(cards, Face(card))
		}
		do(t, r, Skip)
		next := fmt.Sprint(r.Hand.Position.Puzzle().Numbers)
		if !slices.Equal(cards, kept.Cards) || kept.Next != nil && next != fmt.Sprint(kept.Next) {
			t.Errorf("%s: the cards are %v and the next hand %s; want %v and %v", kept.Round, cards, next, kept.Cards, kept.Next)
		}
	}
}

func TestAWholeAnswerAfterAMoveCanBeDeclared(t *testing.T) {
	for text, want := range map[string]string{
		"50*4+100-10-9+1": "[282]",
		"50*4+100-10-9":   "[1 281]",
		"50*4+100+10+9+1": "320, not 280",
		"50*4":            "50",
	} {
		r := start(t, Setup{Mode: Challenge, Hands: 1, Scoring: ByDistance, Dealer: stacked(make24.Countdown(), 280, 1, 4, 9, 10, 50, 100)})
		do(t, r, Enter("100 + 50"))
		if turn := do(t, r, Enter(text)); turn.Outcome == Refused {
			if got := turn.Verdict.Fault.Text(make24.English); !strings.Contains(got, want) || len(r.Hand.Position.Moves()) != 1 {
				t.Errorf("%s is refused with %q, and leaves %v", text, got, r.Hand.Position.Values())
			}
			continue
		}
		if got := fmt.Sprint(r.Hand.Position.Values()); got != want {
			t.Errorf("%s leaves %s, want %s", text, got, want)
		}
		do(t, r, Declare)
		if review, _ := r.Review(t.Context()); r.Tally != (Tally{Played: 1, Declared: 1, Score: 7}) || review.Answer == nil {
			t.Errorf("%s ends in %+v, with the answer %v", text, r.Tally, review.Answer)
		}
	}
}

func TestOnlyACardWithTheRequiredOperatorsCounts(t *testing.T) {
	g := make24.Countdown()
	g.Rules.Require = make24.Require(make24.Mul)
	r := start(t, Setup{Mode: Challenge, Hands: 1, Scoring: ByDistance, Dealer: stacked(g, 100, 2, 50, 25, 75)})
	do(t, r, Play(make24.Move{Op: make24.Add, Places: []int{1, 3}})) // 25 + 75
	if turn := do(t, r, Declare); turn.Outcome != NotNear {
		t.Errorf("declaring a sum gives %s", turn.Outcome)
	}
	if turn := do(t, r, Enter("50 * 2")); turn.Outcome != Won || turn.Last.Answer.Op() != make24.Mul {
		t.Errorf("got %+v", turn)
	}
}

func TestAWinWithHintsIsWorthAPoint(t *testing.T) {
	r := start(t, Setup{Mode: Practice, Scoring: ByLevel, Dealer: stacked(make24.Classic(), 24, 1, 2, 3, 4)})
	cost := r.NextHintCost()
	do(t, r, AskHint)
	if turn := do(t, r, Enter("1*2*3*4")); cost != 0 || turn.Points != 1 {
		t.Errorf("a hint on an easy hand costs %d, and the win scores %d", cost, turn.Points)
	}
}

func TestNoHintIsPaidForTwice(t *testing.T) {
	r := start(t, Setup{Mode: Practice, Scoring: ByDistance, Dealer: stacked(make24.Classic(), 24, 3, 3, 8, 8)})
	for _, step := range []string{"3 + 3", "6 + 8"} { // two dead ends
		do(t, r, Enter(step))
		first, second := do(t, r, AskHint).Outcome, do(t, r, AskHint).Outcome
		if first != Hinted || second != NoMoreHints || r.Worth() != 9 || !r.Hand.Hints[0].Fits(r.Hand.Position) {
			t.Errorf("after %s: %s, %s, and the hand is worth %d", step, first, second, r.Worth())
		}
	}

	// The last step is known once its operator and its values are, in either order.
	r = start(t, Setup{Mode: Practice, Scoring: ByDistance, Dealer: stacked(make24.Classic(), 24, 4, 6)})
	for _, values := range [][]make24.Rat{make24.Ints(4, 6), make24.Ints(6, 4)} {
		r.Hand.Hints = []Hint{{Help: &make24.Hint{Kind: make24.HintValues, Op: make24.Mul, Values: values}}}
		if first, second := do(t, r, AskHint).Outcome, do(t, r, AskHint).Outcome; first != Hinted || second != NoMoreHints {
			t.Errorf("knowing %v: %s, then %s", values, first, second)
		}
	}
}

func TestChoosingALevelIsNoFreeSkip(t *testing.T) {
	r := start(t, Setup{Mode: Challenge, Scoring: ByLevel, Dealer: make24.Dealer{Game: make24.Classic(), Level: make24.Easy}})
	if err := r.ChooseLevel(t.Context(), make24.Medium); err != nil || r.Hand.Level != make24.Medium {
		t.Errorf("before the first move, the hand is %s, %v", r.Hand.Level, err)
	}
	do(t, r, Play(make24.Move{Op: make24.Add, Places: []int{0, 1}}))
	if err := r.ChooseLevel(t.Context(), make24.Hard); err != nil || r.Hand.Level != make24.Medium || len(r.Hand.Position.Moves()) != 1 {
		t.Errorf("after a move, the hand is %+v, %v", r.Hand, err)
	}
	saved, _ := r.Save()
	r, err := Resume(saved, make24.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	if do(t, r, Skip); r.Hand.Level != make24.Hard {
		t.Errorf("the next hand is %s", r.Hand.Level)
	}
	if r.ChooseLevel(t.Context(), "cruel") == nil {
		t.Error("an unknown level is taken")
	}
}

func TestNoHintTellsWhatTheTableShows(t *testing.T) {
	r := start(t, Setup{Mode: Practice, Scoring: ByDistance, Dealer: stacked(make24.Classic(), 24, 1, 3, 6)})
	do(t, r, Enter("1 + 3"))
	first, second := do(t, r, AskHint).Outcome, do(t, r, AskHint).Outcome
	if first != Hinted || second != NoMoreHints || r.Hand.Hints[0].Help.Kind != make24.HintOperator {
		t.Errorf("with two cards left: %s, then %s; want only the operator", first, second)
	}
}

// A player who buys every hint, and takes each step that is named, is led to the last step, and is then shown that solution.
func TestHintsLeadToTheAnswerThatIsRevealed(t *testing.T) {
	dealers := []make24.Dealer{stacked(make24.Make10(), 10, 0, 0, 4, 6), stacked(make24.Make10(), 10, 0, 0, 0, 4, 6), stacked(make24.Classic(), 24, 1, 1, 1, 3, 8)}
	for seed := range uint64(60) {
		dealers = append(dealers, make24.Dealer{Game: make24.Make10(), Seed: seed}, make24.Dealer{Game: make24.Classic(), Seed: seed})
	}
	for _, d := range dealers {
		r := start(t, Setup{Mode: Practice, Scoring: ByLevel, Dealer: d})
		for len(r.Hand.Position.Hand()) > 2 {
			for do(t, r, AskHint).Outcome == Hinted {
			}
			newest := r.Hand.Hints[len(r.Hand.Hints)-1]
			if !newest.isStep() || !newest.Fits(r.Hand.Position) {
				t.Fatalf("%v: the hints stop at %v", r.Hand.Position.Puzzle(), r.Hand.Position.Hand())
			}
			do(t, r, Play(newest.Help.Move))
		}
		table, last := r.Hand.Position.Values(), r.Hand.Hints[0].Help.Op
		revealed, _ := make24.Parse(do(t, r, Skip).Last.Solutions[0].String()) // as the player reads it
		if x := revealed.Operands(); revealed.Op() != last || !haveSameValues(table, []make24.Rat{x[0].Value(), x[1].Value()}) {
			t.Errorf("the hints lead to %v and then %v, but %v is revealed", table, last, revealed)
		}
	}
}
