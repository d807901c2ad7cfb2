package make24

import (
	"fmt"
	"slices"
	"strings"

	"example.com/make24/internal/reply"
)

// A Marker is a way in which a language model sets its answer off from the rest of its reply.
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
//   - The last marker counts, and a later "so the answer is" takes it back. So does "No, that is wrong" right after it.
//     If it offers several answers, or a claim and an expression, they are all returned, and Check refuses them.
//     4*6 = \boxed{24} is one equation.
//   - Reasoning is not the answer, nor is the prompt: nothing before the last <think> or </think> counts, unless the
//     reply ends with that whole thought. In a thought that is never closed, only a marked expression that ends
//     the reply counts. Other model families' tokens, such as [THINK] and <start_of_turn>model, are read likewise.
//   - A claim that the puzzle has no solution is returned as "no solution", however it is worded.
//     Giving up ("I can't solve this") is no claim, nor is hedging ("no solution, or I missed it").
//   - With [MarkerEnd] or the default four, a claim also counts as the last sentence of a reply that
//     marks nothing. Its marker is then MarkerEnd if that was given, and otherwise "".
func ExtractMarked(text string, markers ...Marker) (answer string, marker Marker) {
	wanted := reply.Explicit
	if len(markers) > 0 {
		wanted = make([]reply.Marker, len(markers))
		for i, m := range markers {
			wanted[i] = reply.Marker(m)
		}
	}
	found := reply.Find(text, wanted)
	return found.Text, Marker(found.Marker)
}
