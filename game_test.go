package make24_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"example.com/make24"
)

func ExampleGame_ParseHand() {
	for _, text := range []string{"A 5 5 5", "3388"} {
		hand, err := make24.Classic().ParseHand(text)
		if err != nil {
			log.Fatal(err)
		}
		e, err := make24.Solve(context.Background(), make24.Puzzle{Numbers: hand, Target: make24.Int(24)})
		fmt.Println(hand, e, err)
	}
	// Output:
	// [1 5 5 5] (5 - 1 / 5) * 5 <nil>
	// [3 3 8 8] 8 / (3 - 8 / 3) <nil>
}

var writtenHands = map[string]string{
	"a t j q k":           "[1 10 11 12 13]",
	"0358":                "[0 3 5 8]",
	" ＴＴ４４ ":              "[10 10 4 4]",
	"31425":               "[31425]", // five characters, for a game of four cards
	"[-3, 1/2, 2.5, 'K']": "[-3 1/2 5/2 13]",
	"−3，4、5":              "[-3 4 5]",
	"":                    "[]",
}

var miswrittenHands = map[string]error{
	"3 3 8 8,24":                 make24.ErrInvalid,
	"3,,8,8":                     make24.ErrInvalid,
	"3 3 8 B":                    make24.ErrInvalid,
	"1 1/0":                      make24.ErrInvalid,
	"1 1e200":                    make24.ErrLimit,
	strings.Repeat("1 ", 10_001): make24.ErrLimit,
}

func TestParseHand(t *testing.T) {
	for text, want := range writtenHands {
		if hand, err := make24.Classic().ParseHand(text); err != nil || fmt.Sprint(hand) != want {
			t.Errorf("%q: got %v, %v; want %s", text, hand, err, want)
		}
	}
	for text, want := range miswrittenHands {
		if hand, err := make24.Classic().ParseHand(text); hand != nil || !errors.Is(err, want) {
			t.Errorf("%.20q: got %v, %v; want %v", text, hand, err, want)
		}
	}
}

// FuzzParseHand checks that an error is of a known kind, and that a hand reads back as it is printed.
func FuzzParseHand(f *testing.F) {
	for text := range writtenHands {
		f.Add(text, 4)
	}
	f.Add("3 3 8 8,24", -1)
	f.Fuzz(func(t *testing.T, text string, size int) {
		g := make24.Game{Size: size}
		hand, err := g.ParseHand(text)
		if err != nil {
			if !errors.Is(err, make24.ErrInvalid) && !errors.Is(err, make24.ErrLimit) {
				t.Errorf("%q: %v is of no known kind", text, err)
			}
			return
		}
		if again, err := g.ParseHand(fmt.Sprint(hand)); err != nil || !slices.EqualFunc(again, hand, make24.Rat.Equal) {
			t.Errorf("%q is %v, which reads back as %v, %v", text, hand, again, err)
		}
	})
}

// By brute force over exact fractions.
func TestSingleDigitsWithRequiredOperators(t *testing.T) {
	g := make24.Classic()
	g.Deck = slices.Repeat(make24.Ints(1, 2, 3, 4, 5, 6, 7, 8, 9), g.Size)
	for want, required := range map[int64]make24.RequiredOps{404: {}, 218: make24.Require(make24.Mul, make24.Div)} {
		g.Rules.Require = required
		if s, err := make24.Sweep(t.Context(), g, nil); err != nil || s.Hands != 495 || s.Solvable != want {
			t.Errorf("with %q required, %d of %d hands are solvable, %v; want %d of 495", required, s.Solvable, s.Hands, err, want)
		}
	}
}
