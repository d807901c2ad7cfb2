package make24

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestHints(t *testing.T) {
	for text, want := range map[string][]string{
		"4 5 6 = 26":  {"The last step is an addition.", "The last step combines 20 and 6.", "Start with 5 * 4 = 20.", "5 * 4 + 6 = 26"},
		"4 5 = 3 +√":  {"The last step is a square root.", "The last step starts from 9.", "Start with 5 + 4 = 9.", "sqrt(5 + 4) = 3"},
		"24 = 24":     {"24 = 24"},
		"1 1 1 = 100": nil,
	} {
		got, err := Hints(t.Context(), puzzle(t, text))
		if diff := cmp.Diff(want, got); diff != "" || errors.Is(err, ErrNoSolution) != (want == nil) {
			t.Errorf("%s: %v (-want +got):\n%s", text, err, diff)
		}
	}
}

func TestHintsInMidGame(t *testing.T) {
	for _, c := range []struct{ puzzle, steps, want string }{
		{"2 4 8 10 = 24", "10-4, 8/2", `[{"kind":"operator","op":"*"},{"kind":"values","values":[6,4],"op":"*"},` +
			`{"kind":"step","values":[6,4],"expr":"6 * 4","op":"*"},{"kind":"solution","expr":"6 * 4"}]`},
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
