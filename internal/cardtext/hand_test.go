package cardtext_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/make24"
)

func TestHandsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"♠A J♠ 10♥️ ♢7": "[1 11 10 7]",
		"½ 1¾ −2⅒ ⅞":    "[1/2 7/4 -21/10 7/8]",
		"（3 3 8 8）":     "[3 3 8 8]",
		"【3，3，8，8】":     "[3 3 8 8]",
		"1, 5, 2, 4":    "[1 5 2 4]",
		"1,5,2,4, ":     "[1 5 2 4]",
		"1,5, 2, 4, 2":  "split in two ways",
		"（3 3 8 8） 24":  "split in two ways",
		"♠ 1 2 3":       "not a number",
		"♠A♥ 1 2 3":     "not a number",
		"1♠2 3 4":       "not a number",
		"½½ 1":          "not a number",
	} {
		if hand, err := make24.Classic().ParseHand(text); !strings.Contains(fmt.Sprint(hand, err), want) {
			t.Errorf("%s: got %v, %v; want %s", text, hand, err, want)
		}
	}
}
