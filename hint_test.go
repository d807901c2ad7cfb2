package make24

import (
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
