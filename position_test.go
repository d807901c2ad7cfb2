package make24_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "example.com/make24"
	"example.com/make24/internal/budget"

	"github.com/google/go-cmp/cmp"
)

func startOf(t testing.TB, p Puzzle) Position {
	t.Helper()
	pos, err := Start(p)
	if err != nil {
		t.Fatal(err)
	}
	return pos
}

func play(t *testing.T, pos Position, m Move) Position {
	t.Helper()
	next, err := pos.Play(m)
	if err != nil {
		t.Fatalf("%s: %v at %v: %v", describe(pos.Puzzle()), m, pos.Hand(), err)
	}
	return next
}

func playAtRandom(t *testing.T, random *rand.Rand, pos Position) Position {
	t.Helper()
	moves := slices.Collect(pos.LegalMoves())
	return play(t, pos, moves[random.IntN(len(moves))])
}

// checkStoredPosition fails the test unless pos reads back from JSON with the same hand, and as many moves to undo.
func checkStoredPosition(t *testing.T, pos Position) {
	t.Helper()
	data, err := json.Marshal(pos)
	var again Position
	if err == nil {
		err = json.Unmarshal(data, &again)
	}
	if err != nil || !slices.EqualFunc(pos.Hand(), again.Hand(), Expr.Equal) || len(pos.Moves()) != len(again.Moves()) {
		t.Errorf("%s holds %v, and reads back with %v, %v", data, pos.Hand(), again.Hand(), err)
	}
}

func TestPlayRefuses(t *testing.T) {
	for _, c := range []struct {
		puzzle string
		move   Move
		want   FaultCode
	}{
		{"1 2 = 3", Move{}, FaultMove},
		{"1 2 = 3", Move{Op: Add, Places: []int{0}}, FaultMove},
		{"1 2 = 3", Move{Op: Add, Places: []int{0, 0}}, FaultMove},
		{"1 2 = 3", Move{Op: Add, Places: []int{-1, 2}}, FaultMove},
		{"1 2 = 3", Move{Op: Add, Places: []int{0, 1}, Decimals: 1}, FaultMove},
		{"1 2 = 3", Move{Op: 99, Places: []int{0, 1}}, FaultMove},
		{"0 2 = 3 join", Move{Places: []int{0, 1}}, FaultMove}, // 02
		{"1/2 2 = 3 join", Move{Places: []int{0, 1}}, FaultMove},
		{"1 2 = 3", Move{Places: []int{0, 1}}, FaultJoin},
		{"1 2 = 3 join", Move{Places: []int{0, 1}, Decimals: 1}, FaultPoint},
		{"1 2 = 3 point", Move{Places: []int{0}, Decimals: 1, Repeating: true}, FaultRepeating},
		{"1 2 = 3 join point repeating", Move{Places: []int{0, 1}, Repeating: true}, FaultMove},
		{"1 2 = 3 point repeating", Move{Op: Add, Places: []int{0, 1}, Repeating: true}, FaultMove},
		{"1 2 = 3", Move{Op: Pow, Places: []int{0, 1}}, FaultOperator},
		{"1 2 = 3 whole", Move{Op: Div, Places: []int{0, 1}}, FaultFraction},
		{"1 2 = 3 whole point", Move{Places: []int{0}, Decimals: 1}, FaultFraction},
		{"1 2 = 3 positive", Move{Op: Sub, Places: []int{0, 1}}, FaultNegative},
		{"1 2 = 3 +√", Move{Op: Sqrt, Places: []int{1}}, FaultInexact},
		{"1 0 = 3", Move{Op: Div, Places: []int{0, 1}}, FaultDivisionByZero},
		{"1 2 = 3 ordered", Move{Op: Add, Places: []int{1, 0}}, FaultOrder},
		{"1 2 3 = 3 ordered", Move{Op: Add, Places: []int{0, 2}}, FaultOrder},
	} {
		pos, err := startOf(t, puzzle(t, c.puzzle)).Play(c.move)
		if f, ok := errors.AsType[*Fault](err); !ok || f.Code != c.want || len(pos.Moves()) > 0 {
			t.Errorf("%s: %v gives %v, want the fault %s", c.puzzle, c.move, err, c.want)
		}
	}
}

func TestAGameEnds(t *testing.T) {
	pos, negate := startOf(t, puzzle(t, "1 = 2 ~")), Move{Op: Neg, Places: []int{0}}
	for range maxMoves {
		pos = play(t, pos, negate)
	}
	checkStoredPosition(t, pos)
	if _, err := pos.Play(negate); !errors.Is(err, ErrLimit) {
		t.Errorf("a move past the last gives %v", err)
	}
}

func TestPositionIsImmutable(t *testing.T) {
	p, m := Hand(1, 2, 3), Move{Op: Add, Places: []int{0, 1}}
	start := startOf(t, p)
	pos := play(t, start, m)
	play(t, start, Move{Op: Mul, Places: []int{1, 2}})
	p.Numbers[0], m.Places[0] = Int(9), 2
	pos.Puzzle().Numbers[1], pos.Hand()[0], pos.Moves()[0].Places[1] = Int(9), Expr{}, 2

	got := fmt.Sprint(pos.Puzzle().Numbers, pos.Hand(), pos.Moves(), pos.Undo().Values(), pos.Undo().Undo().Values())
	if want := "[1 2 3] [1 + 2 3] [{+ [0 1] 0 false}] [1 2 3] [1 2 3]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestZeroPosition(t *testing.T) {
	var pos Position
	_, winnable := pos.Winnable(t.Context())
	_, hints := pos.Hints(t.Context())
	_, steps := pos.CheckSteps(t.Context(), "1")
	_, _, enter := pos.Enter(t.Context(), "1")
	_, move := pos.Play(Move{Op: Add, Places: []int{0, 1}})
	for i, err := range []error{winnable, hints, steps, enter, move} {
		if !errors.Is(err, ErrInvalid) {
			t.Errorf("call %d gives %v, want ErrInvalid", i+1, err)
		}
	}
	if pos.Won() || slices.Collect(pos.LegalMoves()) != nil {
		t.Error("it is won, or has a move")
	}
	checkStoredPosition(t, pos)
}

// TestEnter plays games. Each line is what is typed, then the fault's code and the values in hand.
func TestEnter(t *testing.T) {
	for text, lines := range map[string][]string{
		"1 2 6 7 = 24": {
			"7+6=14 → equation [1 2 6 7]",
			"7+6=13 → unfinished [1 2 13]",
			"7-1 → numbers [1 2 13]",
			"no solution → solvable [1 2 13]",
			"13-1 → unfinished [2 12]",
			"12*2 → ok [24]",
		},
		"2 3 4 5 = 24": {
			"2*3, 4*5 → unfinished [6 20]",
			"2+3+4+5 → target [14]",    // a whole answer starts afresh,
			"(5+3-2)*4 = 24 → ok [24]", // even at a dead end
		},
		"4 4 7 10 = 24": {
			"4+4 → unfinished [8 7 10]",
			"4*4*7*10=24 → equation [8 7 10]", // it starts afresh, so no 4 is used too often
			"4*7*10/(4-4) → numbers [8 7 10]",
			"7*10/(4-4) → division-by-zero [8 7 10]",
			"8*4 → numbers [8 7 10]",
		},
		"1 1 1 1 = 24":           {"1+1 → unfinished [2 1 1]", "no solution → ok [2 1 1]"},
		"1 3 6 = 24 brackets=0":  {"1+3 → unfinished [4 6]", "4*6 → brackets [4 6]", "(1+3)*6 → brackets [4 6]"},
		"1 4 6 = 24 require=/":   {"4*6 → unfinished [1 24]", "24*1 → required [1 24]", "24/1 → ok [24]"},
		"2 4 6 = 24 unused":      {"4*6 → ok [2 24]"},
		"3 1 = 24 +!":            {"3+1 → unfinished [4]", "4! → ok [24]"}, // a lone value may still become the target
		"1 2 1 2 = 2 ordered":    {"2-1 → unfinished [1 1 2]", "2*1 → order [1 1 2]"},
		"5 3 5 3 = 55 ordered":   {"5+3 → unfinished [5 3 8]"},                                      // the first pair would lose
		"8 1 3 2 6 = 8/3 unused": {"2/6 → unfinished [8 1 3 1/3]", "8 / 1/3 → unfinished [24 1 3]"}, // it is not 8/3 by starting afresh
		"1 1 2 4 = 24 join":      {"1+1 → unfinished [2 2 4]", "22 → numbers [2 2 4]", "42 → unfinished [2 42]"},
	} {
		pos := startOf(t, puzzle(t, text))
		for _, line := range lines {
			typed, want, _ := strings.Cut(line, " → ")
			next, v, err := pos.Enter(t.Context(), typed)
			code := FaultCode("ok")
			if v.Fault != nil {
				code = v.Fault.Code
			}
			if got := fmt.Sprint(code, " ", next.Values()); err != nil || got != want {
				t.Errorf("%s: %s gives %s, %v; want %s", text, typed, got, err, want)
			}
			pos = next
		}
	}
}

func TestEnterNamesTheRightNumbers(t *testing.T) {
	pos, _, _ := startOf(t, Hand(4, 4, 7, 10)).Enter(t.Context(), "4+4")
	for typed, want := range map[string]string{"4*4*7*11": "[11] []", "4*4*7*7": "[] [7]", "8*8": "[] [8]", "8*4": "[] [4]"} {
		if _, v, _ := pos.Enter(t.Context(), typed); fmt.Sprint(v.Fault.Unavailable, v.Fault.Overused) != want {
			t.Errorf("%s: %s; want as unavailable and overused %s", typed, v.Message, want)
		}
	}
}

func TestAMoveOutOfOrderNamesWhatComesFirst(t *testing.T) {
	pos := startOf(t, puzzle(t, "8 3 2 2 = 24 ordered"))
	for places, want := range map[[2]int]string{{1, 0}: "3 8", {0, 2}: "2 3", {3, 2}: "2 <nil>"} {
		_, err := pos.Play(Move{Op: Mul, Places: places[:]})
		if f, _ := errors.AsType[*Fault](err); fmt.Sprint(f.Got, f.Want) != want {
			t.Errorf("%v: %v; want as Got and Want %s", places, err, want)
		}
	}
}

func TestCheckSteps(t *testing.T) {
	for answer, want := range map[string]string{
		"5+3=8, 8-2=6, 4*6=24":  "[2 4 8] wins; [4 6] wins; [24] wins",
		"2*3=6, 4*5=20":         "[4 5 6] loses; [6 20] loses",
		"5+3=8, 8+2=10":         "[2 4 8] wins; [4 10] loses",
		"5+3=8, 8-2=5, 4*5=20":  "[2 4 8] wins; equation",
		"5+3=8, 5-2=3, 1/0=1":   "[2 4 8] wins; numbers",
		"5+3=8 (left: 2 4)":     "note",
		"5+3=8\nand then a lot": "[2 4 8] wins; unknown",
		"(5+3-2)*4":             "[24] wins",
		"no solution":           "",
		"":                      "",
	} {
		steps, err := startOf(t, Hand(2, 3, 4, 5)).CheckSteps(t.Context(), answer)
		var got []string
		for _, s := range steps {
			switch {
			case s.Fault != nil:
				got = append(got, string(s.Fault.Code))
			case s.Winnable:
				got = append(got, fmt.Sprint(s.Left, " wins"))
			default:
				got = append(got, fmt.Sprint(s.Left, " loses"))
			}
		}
		if err != nil || strings.Join(got, "; ") != want {
			t.Errorf("%q gets %q, %v; want %q", answer, got, err, want)
		}
	}
}

// storedPosition is a form that users keep, and so must always read.
const storedPosition = `{"puzzle":{"numbers":[4,4,4,4],"target":24,` +
	`"rules":{"allow_unused":false,"no_fractions":false,"no_negatives":false,"ops":"+-*/!","join":true,"point":true}},` +
	`"moves":[{"op":"number","places":[0,1],"decimals":1},{"op":"!","places":[2]},{"op":"-","places":[1,0]}]}`

// storedPositionWithWholeRules has the rules that b177b3f added.
const storedPositionWithWholeRules = `{"puzzle":{"numbers":[1,3,3,8],"target":10,` +
	`"rules":{"allow_unused":false,"no_fractions":false,"no_negatives":false,"ops":"+-*/","brackets":1,"require":"/"}},` +
	`"moves":[{"op":"+","places":[3,0]}]}`

func TestStoredPosition(t *testing.T) {
	var pos Position
	err := json.Unmarshal([]byte(storedPositionWithWholeRules), &pos)
	if err != nil || fmt.Sprint(pos.Hand()) != "[3 3 8 + 1]" || pos.Puzzle().Rules != (Rules{Brackets: MaxBrackets(1), Require: Require(Div)}) {
		t.Errorf("it holds %v under %+v, %v", pos.Hand(), pos.Puzzle().Rules, err)
	}
	if err := json.Unmarshal([]byte(storedPosition), &pos); err != nil || fmt.Sprint(pos.Hand()) != "[4 - 4.4 4!]" {
		t.Fatalf("it holds %v, %v", pos.Hand(), err)
	}
	if data, err := json.Marshal(pos); string(data) != storedPosition {
		t.Errorf("it is written as %s, %v", data, err)
	}
	for old, forged := range map[string]string{`"join":true`: `"join":false`, `[2]`: `[3]`, `"!"`: `"?"`, `[4,4,4,4]`: `[]`} {
		err := json.Unmarshal([]byte(strings.Replace(storedPosition, old, forged, 1)), &pos)
		if !errors.Is(err, ErrInvalid) || len(pos.Moves()) != 3 {
			t.Errorf("with %s, it reads as %v, %v", forged, pos.Hand(), err)
		}
	}
}

// FuzzPositionJSON checks that no text gives a position with a value that the rules could not make.
func FuzzPositionJSON(f *testing.F) {
	f.Add(storedPosition)
	f.Add(`{"puzzle":{"numbers":[1,"1/2",-3,9],"target":2,"rules":{"in_order":true,"allow_unused":true,"ops":"^√~"}},` +
		`"moves":[{"op":"√","places":[3]},{"op":"^","places":[1,3]},{"op":"~","places":[0]}]}`)
	f.Fuzz(func(t *testing.T, data string) {
		var pos Position
		if json.Unmarshal([]byte(data), &pos) != nil {
			return
		}
		checkStoredPosition(t, pos)
		p := pos.Puzzle()
		p.Rules.AllowUnused = true
		for _, e := range pos.Hand() {
			checkLegal(t, p, e)
		}
	})
}

// A slowHand is the twin of a Position. A value that is no longer as it was given has no text.
type slowHand []*slowTree

func slowHandOf(pos Position) (hand slowHand) {
	for _, e := range pos.Hand() {
		t := &slowTree{value: e.Value().Big()}
		if text, _ := e.MarshalText(); e.Op() == Number && !strings.Contains(string(text), "_") {
			t.text = t.value.RatString()
		}
		hand = append(hand, t)
	}
	return hand
}

// key is the same for two hands that can go on in the same ways.
func (h slowHand) key(r Rules) string {
	var values []string
	for _, t := range h {
		values = append(values, t.value.RatString()+"<"+t.text+">")
	}
	if !r.InOrder {
		slices.Sort(values)
	}
	return strings.Join(values, " ")
}

// next returns, by key, each hand that one move can make.
func (h slowHand) next(r Rules) map[string]slowHand {
	hands := map[string]slowHand{}
	add := func(made *slowTree, places ...int) {
		first, last := places[0], places[len(places)-1]
		if made == nil || r.InOrder && (!slices.IsSorted(places) || !r.AllowUnused && last-first >= len(places)) {
			return
		}
		var after slowHand
		for i, t := range h {
			if i == first {
				after = append(after, &slowTree{value: made.value})
			} else if !slices.Contains(places, i) && !(r.InOrder && first < i && i < last) {
				after = append(after, t)
			}
		}
		hands[after.key(r)] = after
	}
	var write func(pieces []string, places []int)
	write = func(pieces []string, places []int) {
		if len(pieces) > 1 {
			add(slowNumber(r, pieces...), places...)
			add(slowNumber(r, slowRepeat(pieces)...), places...)
		}
		for i, t := range h {
			if t.text == "" || slices.Contains(places, i) || !r.Join && len(places) > 0 {
				continue
			}
			write(append(pieces, t.text), append(places, i))
			if r.Point && !slices.Contains(pieces, ".") {
				write(append(pieces, ".", t.text), append(places, i))
			}
		}
	}
	write(nil, nil)
	for i, x := range h {
		for _, op := range slowUnary {
			add(slowStep(r, op, x, nil), i)
		}
		for j, y := range h {
			for _, op := range slowBinary {
				if i != j {
					add(slowStep(r, op, x, y), i, j)
				}
			}
		}
	}
	return hands
}

func (h slowHand) isWon(r Rules, target *big.Rat) bool {
	hasTarget := slices.ContainsFunc(h, func(t *slowTree) bool { return t.value.Cmp(target) == 0 })
	return hasTarget && (len(h) == 1 || r.AllowUnused)
}

// canWin tries every line of play that leads to no hand that has been seen.
func (h slowHand) canWin(r Rules, target *big.Rat, seen map[string]bool) bool {
	if h.isWon(r, target) {
		return true
	}
	for key, after := range h.next(r) {
		if !seen[key] {
			seen[key] = true
			if after.canWin(r, target, seen) {
				return true
			}
		}
	}
	return false
}

// TestPositionsAgainstTwin plays at random under every combination of rules, and compares each position on the way.
func TestPositionsAgainstTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(24, 2))
	rounds := 3
	if *Slow {
		rounds = 100
	}
	outcomes := map[bool]int{}
	for range rounds {
		for _, rules := range everyVariant(random) {
			p, _ := plant(t, random, rules, 4)
			p.Target = Int(random.Int64N(13))
			for pos := startOf(t, p); len(pos.Hand()) > 1; {
				compareMoves(t, pos)
				pos = playAtRandom(t, random, pos)
				checkStoredPosition(t, pos)
				if size := len(pos.Hand()); size < 3 || size == 3 && Extras(rules) < 2 { // the twin is too slow for more
					outcomes[compareOutcome(t, pos)]++
				}
			}
		}
	}
	if outcomes[true] < 20 || outcomes[false] < 20 {
		t.Errorf("%d positions can be won and %d cannot, which tests too little", outcomes[true], outcomes[false])
	}
}

func compareMoves(t *testing.T, pos Position) {
	rules := pos.Puzzle().Rules
	reached := map[string]bool{}
	for m := range pos.LegalMoves() {
		reached[slowHandOf(play(t, pos, m)).key(rules)] = true
	}
	got, want := slices.Sorted(maps.Keys(reached)), slices.Sorted(maps.Keys(slowHandOf(pos).next(rules)))
	if !slices.Equal(got, want) {
		t.Fatalf("%s: the moves from %v make\n%q, want\n%q", describe(pos.Puzzle()), pos.Hand(), got, want)
	}
}

func compareOutcome(t *testing.T, pos Position) (isWinnable bool) {
	p, twin := pos.Puzzle(), slowHandOf(pos)
	isWinnable, err := pos.Winnable(t.Context())
	if err != nil || isWinnable != twin.canWin(p.Rules, p.Target.Big(), map[string]bool{}) || pos.Won() != twin.isWon(p.Rules, p.Target.Big()) {
		t.Fatalf("%s: at %v, Won is %v and Winnable %v, %v", describe(p), pos.Hand(), pos.Won(), isWinnable, err)
	}
	checkHintsWin(t, pos)
	return isWinnable
}

func TestHints(t *testing.T) {
	for text, want := range map[string][]string{
		"4 5 6 = 26":        {"The last step is an addition.", "The last step combines 20 and 6.", "Start with 5 × 4 = 20.", "5 × 4 + 6 = 26"},
		"4 5 = 3 +√":        {"The last step is a square root.", "The last step starts from 9.", "Start with 5 + 4 = 9.", "√(5 + 4) = 3"},
		"1 2 3 4 = 24":      {"The last step is a multiplication.", "The last step combines 12 and 2.", "Start with 4 × 3 = 12.", "4 × 3 × 1 × 2 = 24"},
		"5 5 5 = 11 join":   {"The last step is a division.", "The last step combines 55 and 5.", "Start by writing 5 and 5 as 55.", "55 ÷ 5 = 11"},
		"6 6 6 = 7 ordered": {"The last step is an addition.", "The last step combines 6 and 1.", "Start with 6 ÷ 6 = 1, with the cards at 2 and 3 from the left.", "6 + 6 ÷ 6 = 7"},
		"24 = 24":           {"24 = 24"},
		"1 1 1 = 100":       nil,
	} {
		got, err := Hints(t.Context(), puzzle(t, text))
		if diff := cmp.Diff(want, got); diff != "" || errors.Is(err, ErrNoSolution) != (want == nil) {
			t.Errorf("%s: %v (-want +got):\n%s", text, err, diff)
		}
	}
}

func TestHintsInMidGame(t *testing.T) {
	for _, c := range []struct{ puzzle, steps, want string }{
		{"2 4 8 10 = 24", "10-4, 8/2", `[{"kind":"operator","op":"*"},{"kind":"values","op":"*","values":[4,6]},` +
			`{"kind":"step","op":"*","values":[4,6],"expr":"4 * 6","move":{"op":"*","places":[0,1]},"mid_game":true},{"kind":"solution","expr":"4 * 6"}]`},
		{"3 7 8 8 = 24", "3+7", `[{"kind":"undo","undo":1}]`},
		{"3 7 8 8 = 24", "3+7+8", `[{"kind":"undo","undo":2}]`}, // each operator is a move
		{"1 1 4 = 24 join", "1+1", `null`},                      // a result is never joined
	} {
		pos, _, _ := startOf(t, puzzle(t, c.puzzle)).Enter(t.Context(), c.steps)
		hints, err := pos.Hints(t.Context())
		data, _ := json.Marshal(hints)
		if string(data) != c.want || errors.Is(err, ErrNoSolution) != (hints == nil) {
			t.Errorf("%s after %s: got %s, %v; want %s", c.puzzle, c.steps, data, err, c.want)
		}
		var again []Hint
		if err := json.Unmarshal(data, &again); err != nil || !cmp.Equal(hints, again) {
			t.Errorf("%s reads back as %v, %v", data, again, err)
		}
	}
}

func TestAHintInMidGameNamesTheCardsAsTheyAreShown(t *testing.T) {
	for _, c := range []struct{ puzzle, steps, want string }{
		{"4 4 = 9 point repeating", ".4...", "Next, work out 4 ÷ .4... = 9."},
		{"4 4 5 = 3/5 point", "4+.4", "Next, work out 5 − 4.4 = 0.6."},
		{"1 4 4 = 9 point repeating", "1*4", "Next, write 4 as .4...."},
	} {
		pos, _, _ := startOf(t, puzzle(t, c.puzzle)).Enter(t.Context(), c.steps)
		if hints, err := pos.Hints(t.Context()); err != nil || hints[2].Text(English) != c.want {
			t.Errorf("%s after %s: got %q, %v; want %q", c.puzzle, c.steps, hints[2].Text(English), err, c.want)
		}
	}
}

func TestEveryHintShowsADecimalAsOne(t *testing.T) {
	for text, want := range map[string]string{
		"4 4 5 4 = 26 point": "The last step combines 22 and 4. 4.4 × 5 + 4 = 26",
		"4 4 5 = 22 point":   "The last step combines 4.4 and 5. 4.4 × 5 = 22",
	} {
		pos, _, _ := startOf(t, puzzle(t, text)).Enter(t.Context(), "4+.4")
		hints, _ := pos.Hints(t.Context())
		if got := hints[1].Text(English) + " " + hints[3].Text(English); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestMovesThatChangeNothingCostNoSearch(t *testing.T) {
	lastHint := func(pos Position) (Hint, int64) {
		ctx, meter := budget.WithMeter(t.Context())
		hints, err := pos.Hints(ctx)
		if err != nil {
			t.Fatal(err)
		}
		return hints[len(hints)-1], meter.Work()
	}
	start := startOf(t, puzzle(t, "1 5 7 11 13 = 24 +-*/~"))
	deadEnd, _, _ := start.Enter(t.Context(), "13*11*7*5")
	for _, pos := range []Position{start, deadEnd} {
		want, before := lastHint(pos)
		for range 20 {
			pos = play(t, pos, Move{Op: Neg, Places: []int{0}})
		}
		if want.Kind == HintUndo {
			want.Undo += 20
		}
		if got, after := lastHint(pos); before == 0 || after != before || !cmp.Equal(got, want) {
			t.Errorf("after 20 negations the hint is %q, for %d work; want %q, for %d", got.Text(English), after, want.Text(English), before)
		}
	}
}

// checkHintsWin fails the test unless a player who does as the last hint says wins, with no move taken back in vain.
func checkHintsWin(t *testing.T, pos Position) {
	t.Helper()
	p := pos.Puzzle()
	hints, err := pos.Hints(t.Context())
	if err != nil {
		if _, solveErr := Solve(t.Context(), p); !errors.Is(err, ErrNoSolution) || solveErr == nil {
			t.Fatalf("%s: at %v, Hints gives %v", describe(p), pos.Hand(), err)
		}
		return
	}
	last := hints[len(hints)-1]
	if last.Kind == HintSolution {
		checkHintsHold(t, pos, hints)
		if _, v, err := pos.Enter(t.Context(), last.Text(English)); !v.Correct {
			t.Errorf("%s: at %v, the hint %s gets %s, %v", describe(p), pos.Hand(), last.Text(English), v.Message, err)
		}
		return
	}
	for undone := range last.Undo + 1 {
		if isWinnable, _ := pos.Winnable(t.Context()); isWinnable != (undone == last.Undo) {
			t.Errorf("%s: the hint is to take back %d moves, and after %d, Winnable is %v", describe(p), last.Undo, undone, isWinnable)
		}
		pos = pos.Undo()
	}
}

// checkHintsHold plays each hinted step. The game must be won so, and until then the hint of the last step must stay.
func checkHintsHold(t *testing.T, pos Position, hints []Hint) {
	t.Helper()
	for len(hints) == 4 {
		pos = play(t, pos, hints[2].Move)
		next, err := pos.Hints(t.Context())
		switch {
		case pos.Won():
			return
		case err != nil || len(next) != 4 || next[1].Op != hints[1].Op || !cmp.Equal(next[1].Values, hints[1].Values):
			t.Fatalf("%s: the hints %v become %v at %v, %v", describe(pos.Puzzle()), hints, next, pos.Hand(), err)
		}
		hints = next
	}
}

func TestHintsKeepToOneSolution(t *testing.T) {
	t.Parallel()
	tickets := Make10()
	tickets.Rules = Rules{InOrder: true, Join: true}
	for _, g := range []Game{Classic(), Krypto(), Countdown(), tickets} {
		for _, deal := range dealMany(t, Dealer{Game: g, Shuffle: true}, orSlow(25, 500)) {
			checkHintsWin(t, startOf(t, deal.Puzzle))
		}
	}
}

// Under rules on the whole expression, a position can be won just if some line of legal moves ends in a solution by the twin's lights.
func TestPositionsUnderRulesOnTheWhole(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(24, 3))
	var canWin func(pos Position) bool
	canWin = func(pos Position) bool {
		p := pos.Puzzle()
		isWon := slices.ContainsFunc(pos.Hand(), func(e Expr) bool { return e.Value().Equal(p.Target) && slowLegal(p, e) == nil })
		if isWon != pos.Won() {
			t.Fatalf("%s: at %v, Won is %v", describe(p), pos.Hand(), pos.Won())
		}
		return isWon || slices.ContainsFunc(slices.Collect(pos.LegalMoves()), func(m Move) bool { return canWin(play(t, pos, m)) })
	}
	outcomes := map[bool]int{}
	for i := range orSlow(150, 3000) {
		p, _ := plant(t, random, Rules{AllowUnused: i%5 == 0, InOrder: i%4 == 0, Join: i%7 == 0}, 4)
		p.Rules = withExprRules(p.Rules, random.IntN(4), uint(random.Uint32()&random.Uint32()))
		pos := playAtRandom(t, random, startOf(t, p))
		isWinnable, err := pos.Winnable(t.Context())
		if err != nil || isWinnable != canWin(pos) {
			t.Fatalf("%s: at %v, Winnable is %v, %v", describe(p), pos.Hand(), isWinnable, err)
		}
		checkHintsWin(t, pos)
		checkStoredPosition(t, pos)
		outcomes[isWinnable]++
	}
	if min(outcomes[true], outcomes[false]) < 15 {
		t.Errorf("the outcomes are %v, which tests too little", outcomes)
	}
}
