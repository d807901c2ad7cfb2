package make24

import (
	"strings"
	"testing"
)

var replies = map[string]string{
	"Try <answer>1</answer>, no: <ANSWER> 4*6 </ANSWER> Done.": "4*6",
	`So $\boxed{\frac{8}{3-\frac{8}{3}}}$.`:                    `\frac{8}{3-\frac{8}{3}}`,
	"[[[1+2]*8]]":                                              "[1+2]*8",
	"Answer: 1+1\nWait.\n**Answer:** 4 * 6 = 24\nThanks":       "4 * 6 = 24",
	"Final answer:\n4 * 6\n\nBye":                              "4 * 6",
	`<answer>Answer: \boxed{4*6}</answer>`:                     "4*6",
	`\boxed{4*6} or \boxed{1+`:                                 "4*6", // cut short
	"Answer: There is no solution for this input":              "no solution",
	"I tried 4*5. It is not possible.":                         "no solution",
	"It is not possible with +. But 4*6 works.":                "", // nothing is marked, so nothing is guessed
	"<answer>4*6": "",
}

func TestExtract(t *testing.T) {
	for reply, want := range replies {
		if got := Extract(reply); got != want {
			t.Errorf("Extract(%q) = %q, want %q", reply, got, want)
		}
	}
}

func FuzzExtract(f *testing.F) {
	for reply := range replies {
		f.Add(reply)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		plain := strings.NewReplacer("\r", "").Replace
		if answer := Extract(reply); answer != noSolution && !strings.Contains(plain(reply), plain(answer)) {
			t.Errorf("Extract(%q) = %q, which is no part of it", reply, answer)
		}
	})
}
