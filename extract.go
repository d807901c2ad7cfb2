package make24

import (
	"fmt"
	"slices"
	"strings"

	"example.com/make24/internal/reply"
)

// A Marker is a way in which a language model sets its answer apart from the rest of its reply.
type Marker string

// The markers. The first four are the default.
const (
	MarkerAnswer   Marker = "answer"   // <answer>...</answer>
	MarkerBoxed    Marker = "boxed"    // \boxed{...}, or GLM's <|begin_of_box|>...<|end_of_box|>
	MarkerBrackets Marker = "brackets" // [[...]]
	MarkerLabel    Marker = "label"    // "Answer:", "the final answer is", "答案：", a heading, or a JSON key "answer"
	MarkerEnd      Marker = "end"      // the last expression or run of steps of a reply with none of the other given markers, if only closing words follow it
)

// ParseMarkers reads a list of markers' names, such as "answer,boxed". The name "any" stands for
// all five. An empty list gives none, which [ExtractMarked] takes for the default.
func ParseMarkers(list string) ([]Marker, error) {
	all := []Marker{MarkerAnswer, MarkerBoxed, MarkerBrackets, MarkerLabel, MarkerEnd}
	var markers []Marker
	for _, name := range strings.Fields(strings.ReplaceAll(strings.ToLower(list), ",", " ")) {
		switch {
		case name == "any":
			markers = append(markers, all...)
		case slices.Contains(all, Marker(name)):
			markers = append(markers, Marker(name))
		default:
			return nil, fmt.Errorf("%w: a marker is answer, boxed, brackets, label, end or any, not %s", ErrInvalid, excerpt(name))
		}
	}
	return markers, nil
}

// Extract returns the final answer in a language model's reply, for [Check], or "" if
// there is none. It is [ExtractMarked] with the default markers.
func Extract(reply string) string {
	answer, _ := ExtractMarked(reply)
	return answer
}

// ExtractMarked returns the final answer in a language model's reply, for [Check], and the marker
// that held it; or "" for both. A marker that is empty gives "" and its name.
// It reads only the given markers, or with none given, the default four; an unknown one matches nothing.
// It takes time in proportion to the reply's length.
//
//   - The last marker counts, unless the words after it take it back, as "No, that is wrong" or "so the answer is" do.
//     If it offers several answers, or a claim and an expression, they are all returned, and Check refuses them.
//     4*6 = \boxed{24} is one equation.
//   - What is in the prompt or between <think> and </think> does not count. In a thought that is never closed, only
//     a marked expression that ends the reply counts. Other model families' tokens, such as [THINK], are read likewise.
//   - A text that only says that the puzzle has no solution, in one of the usual English or Chinese wordings, is returned
//     as "no solution". Any other word, as in "probably no solution" or "I can't make 24", makes it no such claim.
//   - With [MarkerEnd] or the default four, a claim also counts as the last sentence of a reply that
//     marks nothing. Its marker is then MarkerEnd if that was given, and otherwise "".
func ExtractMarked(text string, markers ...Marker) (answer string, marker Marker) {
	return extractWith(reply.Find, text, markers)
}

// ExtractAtEnd is [ExtractMarked] for a reward in training: the answer must end the reply. After </answer> there may
// only be spaces, a full stop and end-of-text tokens; after another marker, closing punctuation too.
// So neither a try in a thought that was cut off nor an answer that was withdrawn counts.
func ExtractAtEnd(text string, markers ...Marker) (answer string, marker Marker) {
	return extractWith(reply.FindAtEnd, text, markers)
}

func extractWith(find func(string, []reply.Marker) reply.Answer, text string, markers []Marker) (string, Marker) {
	wanted := reply.Explicit
	if len(markers) > 0 {
		wanted = make([]reply.Marker, len(markers))
		for i, m := range markers {
			wanted[i] = reply.Marker(m)
		}
	}
	found := find(text, wanted)
	return found.Text, Marker(found.Marker)
}
