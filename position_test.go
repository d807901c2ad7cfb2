package make24

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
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
	if want := "[1 2 3] [1 + 2 3] [{+ [0 1] 0}] [1 2 3] [1 2 3]"; got != want {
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
		"1 1 1 1 = 24":         {"1+1 → unfinished [2 1 1]", "no solution → ok [2 1 1]"},
		"2 4 6 = 24 unused":    {"4*6 → ok [2 24]"},
		"3 1 = 24 +!":          {"3+1 → unfinished [4]", "4! → ok [24]"}, // a lone value may still become the target
		"1 2 1 2 = 2 ordered":  {"2-1 → unfinished [1 1 2]", "2*1 → order [1 1 2]"},
		"5 3 5 3 = 55 ordered": {"5+3 → unfinished [5 3 8]"}, // the first pair would lose
		"1 1 2 4 = 24 join":    {"1+1 → unfinished [2 2 4]", "22 → numbers [2 2 4]", "42 → unfinished [2 42]"},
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

func TestStoredPosition(t *testing.T) {
	var pos Position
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
