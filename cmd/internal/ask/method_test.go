package ask

import (
	"testing"

	"example.com/make24"
)

// A reader of the printed solution must come upon the step, which dropped brackets could hide.
func TestADealtSolutionShowsItsMethod(t *testing.T) {
	for _, step := range []string{"3*8", "4x6", "12+12", "48/2", "25-1", "2*4"} {
		o := DefaultSheetOptions(make24.English)
		o.Method, o.Seed = step, optionalInt{1, true}
		d, err := o.dealer(t.Context(), make24.Settings{}, 0, nil)
		if err != nil {
			t.Fatal(err)
		}
		for range 60 {
			deal, err := d.next(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			for _, text := range []string{d.solution(deal, false), d.solution(deal, true)} {
				e, err := make24.Parse(text)
				if err != nil || !d.method.isIn(e, deal.Puzzle.Rules) || !e.Value().Equal(deal.Puzzle.Target) {
					t.Errorf("%s does not make 24 by %s: %v", text, step, err)
				}
			}
		}
	}
}

func TestAMethodKeepsItsSigns(t *testing.T) {
	for text, want := range map[string]string{
		"-3*-8": "(−3) × (−8)", "(-3)×(-8)": "(−3) × (−8)", "-3+27": "(−3) + 27", "21--3": "21 − (−3)", "-3*8": "(−3) × 8",
		"３Ｘ８": "3 × 8", "3 x 8 = 24": "3 × 8", "0.5*48": "(1/2) × 48",
	} {
		if m, err := parseMethod(text, make24.Rules{}); err != nil || m.String() != want {
			t.Errorf("%s: got %v, %v; want %s", text, m, err, want)
		}
	}
}

func FuzzParseMethod(f *testing.F) {
	for _, text := range []string{"3*8", "-3x-8", "8/(1/3)", "24/5*5", "4!", "2*3*4"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := parseMethod(text, make24.Rules{}); err == nil && m != nil && !m.isIn(m.step, make24.Rules{}) {
			t.Errorf("%q is read as %v, which lacks its own step", text, m)
		}
	})
}
