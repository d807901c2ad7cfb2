// Package reply finds the final answer in a language model's reply.
//
// It never sees the puzzle, and picks one place by the reply's form alone, so a reply gains
// nothing by listing tries. Where a place offers several answers it returns them all, for the
// checker to refuse. It reads the reply a fixed number of times, so its work is linear.
package reply

import (
	"slices"
	"strings"
)

// A Marker is a way to set an answer off from the rest of a reply.
type Marker string

// The markers.
const (
	Tag      Marker = "answer"
	Boxed    Marker = "boxed"
	Brackets Marker = "brackets"
	Label    Marker = "label"
	End      Marker = "end"
)

// Explicit lists the markers that a reply has to write, the most deliberate first.
var Explicit = []Marker{Tag, Boxed, Brackets, Label}

// NoSolution is the text of an answer that claims there is none, however the reply words it.
const NoSolution = "no solution"

// maxAnswer is the most bytes of prose that are read closely. No answer for an everyday hand is longer.
const maxAnswer = 10_000

// maxDepth is how many markers may enclose each other, as in Answer: <answer>Answer: \boxed{...}</answer>.
const maxDepth = 4

// An Answer is what a reply offers. The zero value is none.
type Answer struct {
	Text   string
	Marker Marker
}

// Find returns the final answer of a reply, reading only the given markers.
func Find(reply string, markers []Marker) Answer {
	text, isThought := ownWords(reply)
	last, isMarked := lastMark(text, markers)
	if !isMarked {
		if isThought {
			return Answer{}
		}
		return unmarked(text, markers)
	}
	last, answer := revise(text, last, last.answer(text, maxDepth), slices.Contains(markers, Label))
	if answer != (Answer{}) && !slices.Contains(markers, answer.Marker) {
		answer.Marker = last.marker
	}
	switch {
	case isThought && !(isDecoration(text[last.end:]) && hasArithmetic(answer.Text)):
		return Answer{}
	case answer.Marker == Label && !hasOffer(answer.Text) && slices.Contains(markers, End):
		// The label heads an explanation, which may end in the answer.
		if closing := unmarked(text[last.end:], markers); closing.Text != "" {
			return closing
		}
	}
	return answer
}

// unmarked returns the steps, the expression or the claim with which a reply ends.
func unmarked(text string, markers []Marker) Answer {
	text = text[max(0, len(text)-2*maxAnswer):]
	if slices.Contains(markers, End) {
		if endsWithClaim(text) {
			return Answer{NoSolution, End}
		}
		if steps, ok := closingSteps(text, true); ok {
			return Answer{steps, End}
		}
		if expression, ok := closingExpression(text); ok {
			return Answer{expression, End}
		}
		return Answer{}
	}
	for _, marker := range Explicit {
		if !slices.Contains(markers, marker) {
			return Answer{} // the caller demands a format
		}
	}
	if endsWithClaim(text) {
		return Answer{Text: NoSolution}
	}
	return Answer{}
}

// answer returns what the mark m of text offers, looking through at most depth markers within it.
func (m mark) answer(text string, depth int) Answer {
	if len(m.content) > maxAnswer {
		return Answer{m.content, m.marker}
	}
	if all, ok := m.withAlternatives(text); ok {
		return Answer{all, m.marker}
	}
	content := withoutFence(m.content)
	if !hasProse(content) && !strings.Contains(content, "[[") {
		return Answer{withoutBold(content), m.marker}
	}
	inner, isNested := lastMark(content, Explicit)
	if !isNested || depth == 1 {
		return Answer{readProse(content), m.marker}
	}
	answer := inner.answer(content, depth-1)
	if offersOther(content[:inner.start]+"\n"+content[inner.end:], answer.Text) {
		return Answer{withoutBold(content), m.marker}
	}
	if slices.Index(Explicit, m.marker) < slices.Index(Explicit, answer.Marker) {
		answer.Marker = m.marker
	}
	return answer
}

// readProse returns the one claim or expression that a marker holds among words. Anything else,
// such as a list of steps, it returns whole.
func readProse(content string) string {
	if !hasArithmetic(content) && isClaim(content) {
		return NoSolution
	}
	if expression, ok := closingExpression(content); ok && !offersOther(content, expression) {
		return expression
	}
	return withoutBold(content)
}

// hasOffer reports whether text has an expression, or says anything like "no solution".
func hasOffer(text string) bool { return hasArithmetic(text) || mentionsClaim(text) }

// offersOther reports whether text offers anything but the given answer over again.
func offersOther(text, answer string) bool {
	if answer != NoSolution && mentionsClaim(text) {
		return true
	}
	own := firstSide(answer)
	for e := range expressions(text) {
		if firstSide(text[e.start:e.end]) != own {
			return true
		}
	}
	return false
}
