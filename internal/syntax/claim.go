package syntax

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"
)

// claims are the ways to say, as a whole answer, that there is no solution.
var claims = []string{
	"no solution", "no solutions", "no answer", "none", "impossible", "not possible", "unsolvable", "not solvable",
	"no solution exists", "no valid solution", "no possible solution", "there is no solution", "nosolution",
	"no solution found", "no solutions found", "no solution possible", "there are no solutions", "it is impossible", "it s impossible", "it is not possible", "it s not possible",
	"无解", "無解", "没有解", "沒有解", "没解", "沒解", "此题无解", "此題無解", "本题无解", "本題無解", "这题无解", "這題無解",
	"没有答案", "沒有答案", "无答案", "無答案",
}

// dressing matches the wrappers and closing marks that a claim may have, and what may join its words.
var dressing = regexp.MustCompile("```" + fenceTag + `\r?\n(\s*[^\s` + "`" + `])|` + style + `|\\[()\[\] _]|[-_*$"'’“”【】{}.。!✅✓✔☑\x{fe0f}` + "`]")

// IsClaim reports whether the text says that there is no solution, and nothing else.
func IsClaim(text string) bool {
	bare := dressing.ReplaceAllString(strings.ToLower(width.Fold.String(text)), " $1")
	return slices.Contains(claims, strings.Join(strings.Fields(bare), " "))
}
