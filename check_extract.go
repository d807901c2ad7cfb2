package make24

import (
	"regexp"
	"strings"
)

// Extract returns the final answer in a language model's reply, for [Check], or "" if
// there is none. That is the last <answer>...</answer>, \boxed{...}, [[...]] or
// "Answer:" line to start; so of two that are nested, it is the inner.
//
// It returns "no solution" for that claim. It is made in a marked answer before any arithmetic,
// or in the last sentence of a reply that marks none, by one of these phrases:
//   - "no solution", "no answer", "no way", "no combination" or "no expression",
//     also with "possible" or "valid" after "no";
//   - "not possible", "impossible", "unsolvable", "not solvable", "does not exist", "无解", or a closing "none";
//   - "cannot", "can't" or "unable to", before a verb such as make, obtain, reach, find or solve.
func Extract(reply string) string {
	lower := lowerASCII(reply)
	last := span{}
	for _, s := range [...]span{lastTagged(lower), lastBalanced(reply, `\boxed{`, "}"), lastBalanced(reply, "[[", "]]")} {
		if s.start > last.start {
			last = s
		}
	}
	answer := reply[last.start:last.end]
	if start := lastLabel(lower, last); start > last.start {
		if start > last.end {
			last.end = len(reply)
		}
		answer = labelled(reply[start:last.end])
	} else if last.start == 0 {
		if deniesSolution(lastSentence(lower)) {
			return noSolution
		}
		return ""
	}
	if len(answer) > maxTextBytes {
		return answer
	} else if deniesSolution(lowerASCII(textBefore(arithmetic, answer))) {
		return noSolution
	}
	return unmark(answer)
}

var (
	noSolutionPhrase = regexp.MustCompile(`\bno (?:possible |valid )?(?:solution|answer|way|combination|expression)s?\b|` +
		`\b(?:not possible|impossible|unsolvable|not solvable|does not exist)\b|无解|\bnone\W*$|` +
		`\b(?:cannot|can['’]t|unable to) (?:be (?:used|done)|(?:be )?(?:make|made|obtain|form|reach|get|produce|yield|achieve|equal|combine|create|find|found|solve))`)
	arithmetic = regexp.MustCompile(`[\d)] *(?:[-+*/×÷−]|\\times|\\cdot|\\div) *[\d(]`)
	proseLine  = regexp.MustCompile(`\n(?:\s*\n|[A-Za-z]{2,} )`)
)

func deniesSolution(lower string) bool {
	return noSolutionPhrase.MatchString(strings.ReplaceAll(lower, "not impossible", ""))
}

// textBefore returns the text before the first match, or all of it.
func textBefore(pattern *regexp.Regexp, text string) string {
	return append(pattern.Split(text, 2), "")[0]
}

// A span is the inside of a marker. The zero value is none, as a marker takes up some text before it.
type span struct{ start, end int }

// lowerASCII lowers the case of s without moving any byte.
func lowerASCII(s string) string {
	b := []byte(s)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] = c + 'a' - 'A'
		}
	}
	return string(b)
}

func lastTagged(lower string) span {
	const opener, closer = "<answer>", "</answer>"
	start := strings.LastIndex(lower[:max(0, strings.LastIndex(lower, closer))], opener)
	if start < 0 {
		return span{}
	}
	start += len(opener)
	return span{start, start + strings.Index(lower[start:], closer)}
}

// lastBalanced finds the last opener that is closed by closer, with the brackets between them in pairs.
func lastBalanced(text, opener, closer string) span {
	// An opener that is never closed cannot lie within an earlier one that is, so no text is read twice.
	for {
		at := strings.LastIndex(text, opener)
		if at < 0 {
			return span{}
		}
		for at > 0 && opener == "[[" && text[at-1] == '[' { // in [[[1+2]*8]], the marker is the outer pair
			at--
		}
		start, depth := at+len(opener), 0
		for i := start; i < len(text) && depth >= 0; i++ {
			if depth == 0 && strings.HasPrefix(text[i:], closer) {
				return span{start, i}
			} else if text[i] == opener[len(opener)-1] {
				depth++
			} else if text[i] == closer[0] {
				depth--
			}
		}
		text = text[:at]
	}
}

// lastLabel returns the offset after the last "answer:", which may be in bold, or 0.
// To count after the marker, it must start a line or a sentence.
func lastLabel(lower string, marker span) int {
	const word = "answer"
	for at := strings.LastIndex(lower, word); at >= 0; at = strings.LastIndex(lower[:at], word) {
		after := strings.TrimLeft(lower[at+len(word):], "*_ ")
		if r, size := foldedRune(after); r == ':' && (marker == span{} || at < marker.end || endsSentence(lower[:at])) {
			return len(lower) - len(after) + size
		}
	}
	return 0
}

func endsSentence(text string) bool {
	const markdown = " \t*_#>-"
	text = strings.TrimRight(strings.TrimSuffix(strings.TrimRight(text, markdown), "final"), markdown)
	return strings.TrimRight(text, ".!\r\n") != text
}

// labelled returns the rest of the line after a label or, if that is blank, the lines below, up to a gap or to prose.
func labelled(text string) string {
	line, below, _ := strings.Cut(text, "\n")
	if strings.Trim(line, "*_ \t\r") == "" {
		line = textBefore(proseLine, strings.TrimSpace(below))
	}
	line, _, _ = strings.Cut(line, "<|") // a model's end-of-text token
	return line
}

// markup matches Markdown's bold where it cannot be a power, and the name of a fence's language.
var markup = regexp.MustCompile(`^(?:\s*(?:\*\*|__))+|(?:\*\*|__)\.?\s*$|(?:\*\*)?(\s*=\s*)(?:\*\*)?|(` + "```" + `)(?:text|plaintext|math|latex)\b`)

func unmark(s string) string { return strings.TrimSpace(markup.ReplaceAllString(s, "$1$2")) }

func lastSentence(text string) string {
	text = strings.TrimRight(text[max(0, len(text)-maxTextBytes):], " \t\r\n.!*")
	return text[strings.LastIndexAny(text, ".!?\n")+1:]
}
