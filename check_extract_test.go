package make24

import (
	"errors"
	"slices"
	"testing"
)

// TestWhatIsPaid judges replies as a trainer does. Each of those refused holds a right answer somewhere.
func TestWhatIsPaid(t *testing.T) {
	solvable := Puzzle{Numbers: Ints(3, 3, 8, 8), Target: Int(24)}
	unsolvable := Puzzle{Numbers: Ints(1, 1, 1, 1), Target: Int(24)}
	markers, _ := ParseMarkers("any")
	for _, c := range []struct {
		puzzle Puzzle
		reply  string
		isPaid bool
	}{
		{solvable, "<think>8*3?</think><answer>8/(3-8/3)</answer>", true},
		{solvable, `Final answer: 8/(3-8/3) = \boxed{24}`, true},
		{solvable, "So the expression is 8/(3-8/3) = 24.", true},
		{solvable, `Final answer: 8/(3-8/3) = \boxed{25}`, false},
		{solvable, `<think>try \boxed{8/(3-8/3)} no, that fails</think> It is 3+3+8+8`, false},
		{solvable, `<answer>3+3+8+8 or \boxed{8/(3-8/3)}</answer>`, false},
		{solvable, "<answer>3+3+8+8\n\\boxed{8/(3-8/3)}</answer>", false},
		{solvable, `\boxed{3+3+8+8}, \boxed{8/(3-8/3)}`, false},
		{unsolvable, "<answer>NO_SOLUTION</answer>", true},
		{unsolvable, "There is no solution.", true},
		{unsolvable, "I can't solve this", false},
		{unsolvable, "<answer>no solution or (1+1)*(1+1)</answer>", false},
		{unsolvable, "<think>Getting 12 from three ones is not possible, so next let me try", false},
	} {
		answer, _ := ExtractMarked(c.reply, markers...)
		if v, err := Check(t.Context(), c.puzzle, answer); err != nil || v.Correct != c.isPaid {
			t.Errorf("%q gives the answer %q: %s, %v", c.reply, answer, v.Message, err)
		}
	}
}

func TestParseMarkers(t *testing.T) {
	got, err := ParseMarkers("Answer, end")
	if err != nil || !slices.Equal(got, []Marker{MarkerAnswer, MarkerEnd}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := ParseMarkers("answer,box"); !errors.Is(err, ErrInvalid) {
		t.Errorf("an unknown marker gives %v", err)
	}
}
