package make24

import (
	"regexp"
	"strings"
)

// Extract returns the final answer in a language model's reply, for [Check], or "" if
// there is none. That is the last <answer>...</answer>, \boxed{...}, [[...]] or
// "Answer:" line to start; so of two that are nested, it is the inner.
//
// It returns "no solution" if that answer, or the last sentence of a reply that marks
// none, has one of these phrases: "no solution", "no answer", "no way", "no combination",
// "no expression" (each also with "possible" or "valid" after "no"), "not possible",
// "impossible", "unsolvable", "not solvable", "cannot", "can't", "unable to",
// "does not exist", "none", "无解".
func Extract(reply string) string {
	lower := lowerASCII(reply)
	last := span{}
	for _, s := range [...]span{lastTagged(lower), lastBalanced(reply, `\boxed{`, "}"), lastBalanced(reply, "[[", "]]")} {
		if s.start > last.start {
			last = s
		}
	}
	answer := reply[last.start:last.end]
	if start := lastLabel(lower); start > last.start {
		if start > last.end {
			last.end = len(reply)
		}
		answer = labelled(reply[start:last.end])
	} else if last.start == 0 {
		if noSolutionPhrase.MatchString(lastSentence(lower)) {
			return noSolution
		}
		return ""
	}
	if len(answer) <= maxTextBytes && noSolutionPhrase.MatchString(lowerASCII(answer)) {
		return noSolution
	}
	return unbold(answer)
}

var noSolutionPhrase = regexp.MustCompile(`\b(?:no (?:possible |valid )?(?:solution|answer|way|combination|expression)s?|` +
	`not possible|impossible|unsolvable|not solvable|cannot|can['’]t|unable to|does not exist|none)\b|无解`)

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
func lastLabel(lower string) int {
	const word = "answer"
	for at := strings.LastIndex(lower, word); at >= 0; at = strings.LastIndex(lower[:at], word) {
		after := strings.TrimLeft(lower[at+len(word):], "* ")
		if r, size := foldedRune(after); r == ':' {
			return len(lower) - len(after) + size
		}
	}
	return 0
}

// labelled returns the rest of the line after a label or, if that is blank, the paragraph below.
func labelled(text string) string {
	line, below, _ := strings.Cut(text, "\n")
	if unbold(line) == "" {
		line, _, _ = strings.Cut(strings.TrimSpace(strings.ReplaceAll(below, "\r", "")), "\n\n")
	}
	line, _, _ = strings.Cut(line, "<|") // a model's end-of-text token
	return line
}

// unbold trims spaces and Markdown's ** from the ends of s, where they cannot be a power.
func unbold(s string) string {
	s = strings.TrimSpace(s)
	for strings.HasPrefix(s, "**") {
		s = strings.TrimSpace(s[2:])
	}
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimSuffix(s, "**."), "**"))
}

func lastSentence(text string) string {
	text = strings.TrimRight(text[max(0, len(text)-maxTextBytes):], " \t\r\n.!*")
	return text[strings.LastIndexAny(text, ".!?\n")+1:]
}
