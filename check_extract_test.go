package make24

import (
	"regexp"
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

	"<answer>4*6</answer>\nLet me check my answer: it works.": "4*6",
	"\\boxed{4*5} is wrong. **Final answer:** 4*6":            "4*6",
	"Answer: **4*6** = **24**.":                               "4*6 = 24",
	"__Answer:__ 2**3*3":                                      "2**3*3",
	"Answer:\n\\[\n4*6\n\\]\nThis uses each number.":          "\\[\n4*6\n\\]",
	"Answer:\r\n```text\r\n4*6\r\n```\r\n\r\n1":               "```\r\n4*6\r\n```",

	`\boxed{\text{None}}`:                "no solution",
	"Answer: 24 cannot be obtained.":     "no solution",
	"Answer: impossible, as 2*2 is most": "no solution",
	"Answer: 4*6, none is left":          "4*6, none is left",
	"Answer: 4*6 or no solution":         "4*6 or no solution",
	"Sorry, I cannot help with that.":    "", // a refusal must earn nothing
	"I can't use 1 again, so":            "",
	"It is not impossible.":              "",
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
		digits := func(s string) string { return regexp.MustCompile(`\D+`).ReplaceAllString(s, " ") }
		if answer := Extract(reply); answer != noSolution && !strings.Contains(digits(reply), digits(answer)) {
			t.Errorf("Extract(%q) = %q, whose numbers are not the reply's", reply, answer)
		}
	})
}
