package ask

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// storedRound is what a browser may hold. Every later release must go on with it.
const storedRound = `{"v":1,"mode":"practice","scoring":"level","tally":{"played":3,"solved":2,"score":5,"streak":1,"best_streak":1},
	"dealer":{"v":1,"deck":"1..13x4","size":4,"targets":"24","seed":"7","at":[0,123,91,0]},
	"hand":{"position":{"puzzle":{"numbers":[3,3,8,8],"target":24,"rules":{"ops":"+-*/"}},"moves":[{"op":"/","places":[2,1]}]},
	"level":"hard","hints":[{"help":{"kind":"operator","op":"/"},"values":[3,3,8,8]}]}}`

func playOver(t *testing.T, a *API, round json.RawMessage, fields string) (reply playReply) {
	t.Helper()
	if round != nil {
		fields += `,"round":` + string(round)
	}
	response := post(a, "play", "{"+fields+"}")
	if err := json.Unmarshal(response.Body, &reply); err != nil || response.Code != 200 {
		t.Fatalf("%s: got %d %s", fields, response.Code, response.Body)
	}
	return reply
}

func TestStoredRoundGoesOn(t *testing.T) {
	a := testAPI(time.Minute)
	reply := playOver(t, a, []byte(storedRound), `"action":"move","move":{"op":"-","places":[0,1]},"lang":"zh"`)
	want := []cardView{{Value: "1/3", Working: "3 − 8 ÷ 3"}, {Value: "8", Dealt: true}}
	if diff := cmp.Diff(want, reply.Table.Cards); diff != "" || *reply.Turn.Card != 0 {
		t.Errorf("the result is at %d (-want +got):\n%s", *reply.Turn.Card, diff)
	}
	if hints := reply.Table.Hints; len(hints) != 1 || !strings.Contains(hints[0].Text, "除") || len(hints[0].Cards) != 4 {
		t.Errorf("got the hints %v; want the one for the first table, in Chinese", hints)
	}
	won := playOver(t, a, reply.Round, `"action":"enter","text":"8 / (1/3)"`)
	if won.Turn.Outcome != "won" || won.Table.Score != 7 || won.Table.BestStreak != 2 || won.Turn.Last.Answer != "8 ÷ (3 − 8 ÷ 3)" {
		t.Errorf("got %+v and %+v", won.Turn, won.Table)
	}
	if again := playOver(t, a, reply.Round, `"action":"enter","text":"8 / (1/3)"`); !cmp.Equal(again, won) {
		t.Errorf("a second try gets another reply:\n%s", cmp.Diff(won, again))
	}
}

// Whatever the game, the solution that a skip shows wins the same hand.
func TestEveryGameCanBePlayedByRequests(t *testing.T) {
	a := testAPI(time.Minute)
	setups := []string{`"in_order":true,"join":true`, `"game":"make10","point":true,"ops":"+-*/!~"`, `"mode":"daily"`}
	for _, name := range Games.Names() {
		setups = append(setups, fmt.Sprintf(`"game":%q,"mode":"challenge"`, name))
	}
	for _, setup := range setups {
		start := playOver(t, a, nil, `"action":"start","setup":{"seed":1,`+setup+`}`)
		skipped := playOver(t, a, start.Round, `"action":"skip"`)
		won := playOver(t, a, start.Round, fmt.Sprintf(`"action":"enter","text":%q`, skipped.Turn.Last.Solutions[0]))
		if won.Turn.Outcome != "won" || won.Table.Score != start.Table.Worth || !slices.Equal(won.Table.Numbers, skipped.Table.Numbers) {
			t.Errorf("%s: %s gets %+v", setup, skipped.Turn.Last.Solutions[0], won.Turn)
		}
	}
}

func TestTimePassesByRequests(t *testing.T) {
	a := testAPI(time.Minute)
	reply := playOver(t, a, nil, `"action":"start","setup":{"mode":"timed"}`)
	reply = playOver(t, a, reply.Round, `"action":"skip","spent_ms":119999`)
	if reply.Turn.Outcome != "skipped" || reply.Table.TimeLeftMS != 1 {
		t.Errorf("got %+v with %d ms left", reply.Turn, reply.Table.TimeLeftMS)
	}
	reply = playOver(t, a, reply.Round, `"action":"skip","spent_ms":99999999999999`)
	if reply.Turn.Outcome != "too-late" || !reply.Table.Over || reply.Table.Played != 1 || reply.Turn.Last == nil {
		t.Errorf("got %+v and %+v", reply.Turn, reply.Table)
	}
}

func TestBadPlayRequests(t *testing.T) {
	a := testAPI(time.Minute)
	refused := func(body, code, says string) {
		t.Helper()
		var got refusal
		response := post(a, "play", body)
		json.Unmarshal(response.Body, &got)
		if response.Code != 400 || got.Code != code || !strings.Contains(got.Error, says) {
			t.Errorf("%.300s:\n got %d %+v\nwant 400, %s and %q", body, response.Code, got, code, says)
		}
	}
	refused(`{}`, "invalid", "the action is one of")
	refused(`{"action":"skip"}`, "invalid", `no field "round"`)
	refused(`{"action":"start","setup":{"mode":"solo"}}`, "invalid", "the mode is one of")
	refused(`{"action":"start","setup":{"mode":"daily","date":"14/3/2027"}}`, "invalid", "such as 2027-03-14")
	refused(`{"action":"start","setup":{"level":"cruel"}}`, "invalid", "the level is")
	refused(`{"action":"look","spent_ms":-1,"round":`+storedRound+`}`, "invalid", "spent_ms")
	refused(`{"action":"look","round":null}`, "round", "its version is 0")
	for _, c := range []struct{ old, new, says string }{
		{`{"v":1,"mode"`, `{"v":2,"novelty":1,"mode"`, "its version is 2"},
		{`"mode"`, `"novelty":1,"mode"`, "novelty"},
		{`"practice"`, `"solo"`, "its mode"},
		{`"level",`, `"luck",`, "its scoring"},
		{`"score":5`, `"score":-5`, "a count outside"},
		{`"solved":2`, `"solved":4`, "does not add up"},
		{`"tally"`, `"time_left_ms":-1,"tally"`, "its time"},
		{`"size":4`, `"size":40`, "saved dealer"},
		{`1..13x4`, `1..13x80000`, "more than 1000000 cards"},
		{`1..13x4`, `-9223372036854775808..9223372036854775807`, "more than 1000000 cards"},
		{`"numbers":[3,3,8,8]`, `"numbers":[3,3,8,14]`, "not one of its dealer's game"},
		{`"numbers":[3,3,8,8]`, `"numbers":[3,3,8,8,1,2,4,5,6,7,9]`, "not one of its dealer's game"},
		{`"target":24`, `"target":25`, "not one of its dealer's game"},
		{`"+-*/"`, `"+-*/^"`, "not one of its dealer's game"},
		{`[2,1]`, `[2,9]`, "move 1"},
		{`"hard"`, `"cruel"`, "the level"},
		{`"hints":[`, `"hints":[` + strings.Repeat(`{},`, 30), "more than 30 hints"},
		{`"hints":[`, `"hints":[` + strings.Repeat(`{},`, 30_000), "longer than"},
	} {
		refused(`{"action":"hint","round":`+strings.Replace(storedRound, c.old, c.new, 1)+`}`, "round", c.says)
	}
}

// A round may name a game that no search can finish.
func TestEndlessRoundIsCutShort(t *testing.T) {
	const round = `{"v":1,"mode":"practice","scoring":"level","dealer":{"v":1,"deck":"1..99","size":14,"targets":"987654321987654321","seed":"1"},
		"hand":{"position":{"puzzle":{"numbers":[41,43,47,53,59,61,67,71,73,79,83,89,97,99],"target":987654321987654321}}}}`
	if got := post(testAPI(20*time.Millisecond), "play", `{"action":"hint","round":`+round+`}`); got.Code != 422 && got.Code != 503 {
		t.Errorf("got %d %s", got.Code, got.Body)
	}
}

func FuzzPlayRoute(f *testing.F) {
	for _, action := range []string{`"hint"`, `"skip"`, `"undo"`, `"declare"`, `"choose-level","level":"easy"`, `"enter","text":"3 - 8/3"`, `"move","move":{"op":"*","places":[0,1]}`} {
		f.Add(`{"action":` + action + `,"round":` + storedRound + `}`)
	}
	f.Add(`{"action":"start","setup":{"mode":"timed","game":"krypto","join":true}}`)
	a := testAPI(time.Second)
	f.Fuzz(func(t *testing.T, body string) {
		var reply playReply
		response := post(a, "play", body)
		if err := json.Unmarshal(response.Body, &reply); err != nil {
			t.Fatalf("got %d %s", response.Code, response.Body)
		}
		if response.Code != 200 {
			return
		}
		if again := post(a, "play", `{"action":"look","round":`+string(reply.Round)+`}`); again.Code == 400 {
			t.Errorf("the route refuses its own round %s: %s", reply.Round, again.Body)
		}
	})
}

func TestARoundMayHaveALargeDeck(t *testing.T) {
	round := strings.Replace(storedRound, "1..13x4", "1..100000x4", 1)
	if reply := playOver(t, testAPI(0), []byte(round), `"action":"look"`); string(reply.Turn.Outcome) != "looked" || !strings.Contains(string(reply.Round), "1..100000x4") {
		t.Errorf("got %+v and %s", reply.Turn, reply.Round)
	}
}

func TestALevelIsChosenOrRefusedAtOnce(t *testing.T) {
	a := testAPI(time.Minute)
	begun := playOver(t, a, playOver(t, a, nil, `"action":"start","setup":{"ops":"+-","seed":1}`).Round, `"action":"skip"`)
	got := post(a, "play", `{"action":"choose-level","level":"hard","round":`+string(begun.Round)+`}`)
	if got.Code != 422 || !strings.Contains(string(got.Body), `"levels":["easy"`) {
		t.Errorf("a level that the game lacks gets %d %s", got.Code, got.Body)
	}

	timed := playOver(t, a, nil, `"action":"start","setup":{"mode":"timed","level":"hard"}`)
	over := playOver(t, a, timed.Round, `"action":"choose-level","level":"easy","spent_ms":999999`)
	if !over.Table.Over || over.Table.Level != "easy" || !slices.Equal(over.Turn.Last.Numbers, timed.Table.Numbers) {
		t.Errorf("a round that is over has the table %+v", over.Table)
	}
}

func TestLargeNumbersLastThroughARound(t *testing.T) {
	a := testAPI(time.Minute)
	reply := playOver(t, a, nil, `"action":"start","setup":{"game":"countdown","large":4,"seed":1}`)
	for _, action := range []string{`"look"`, `"choose-level","level":"easy"`, `"skip"`, `"choose-level","level":"hard"`, `"skip"`} {
		reply = playOver(t, a, reply.Round, `"action":`+action)
		if table := reply.Table; *table.Large != 4 || !slices.Equal(table.Numbers[2:], []string{"25", "50", "75", "100"}) {
			t.Errorf("after %s, the tiles are %v", action, table.Numbers)
		}
	}
}

func TestFourFoursByMoves(t *testing.T) {
	a := testAPI(time.Minute)
	reply := playOver(t, a, nil, `"action":"start","setup":{"game":"four-fours","ops":"+-*/!,!!","seed":1}`)
	if table := reply.Table; !table.CanRepeat || !slices.Contains(table.Operators, operatorView{"‼", 1}) {
		t.Errorf("the buttons are %+v", table)
	}
	for _, move := range []string{
		`"op":"number","places":[0],"decimals":1,"repeating":true`, `"op":"‼","places":[1]`,
		`"op":"number","places":[2],"decimals":1`, `"op":"+","places":[2,3]`,
	} {
		reply = playOver(t, a, reply.Round, `"action":"move","move":{`+move+`}`)
	}
	if diff := cmp.Diff([]cardView{{Value: ".4..."}, {Value: "8", Working: "4!!"}, {Value: "4.4", Working: ".4 + 4"}}, reply.Table.Cards); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
