// Package reply finds the final answer in a language model's reply.
//
// It never sees the puzzle, and picks one place by the reply's form alone, so a reply gains
// nothing by listing tries. Where a place offers several answers it returns them all, for the
// checker to refuse. It reads the reply a fixed number of times, so its work is linear.
package reply

import (
	"cmp"
	"slices"
	"strings"
)

// A Marker is a way to set an answer apart from the rest of a reply.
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

// NoSolution is the text of an answer that [IsClaim].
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

// Find returns the last answer of a reply that is outside its thoughts, reading only the given markers.
// A marked expression that ends the reply counts even in a thought, as the model may have forgotten to close that.
func Find(reply string, markers []Marker) Answer {
	t := readTurn(reply)
	if t.isThought {
		if answer := finalAnswer(t.last, markers, onlyDecoration().MatchString); answer.Marker != End && hasArithmetic(answer.Text) {
			return answer
		}
	}
	answer := lastAnswer(t.spoken, markers)
	if answer == (Answer{}) && t.unopened != "" && isClosing(t.spoken) {
		return finalAnswer(t.unopened, markers, isClosing) // no reply follows the </think>, so it was a stray one
	}
	return answer
}

// FindAtEnd returns the answer that ends a reply. After its tags there may only be spaces, a full stop and end tokens.
func FindAtEnd(reply string, markers []Marker) Answer {
	t := readTurn(reply)
	last, isMarked := lastMark(t.last, markers)
	overruns := last.marker == Tag && !slices.Contains([]string{"", ".", "。"}, strings.TrimSpace(t.last[last.end:]))
	if overruns || !isMarked && t.isThought {
		return Answer{}
	}
	return finalAnswer(t.last, markers, onlyDecoration().MatchString)
}

// finalAnswer is lastAnswer, but gives none if the text after the last mark is not one that may follow.
func finalAnswer(text string, markers []Marker, mayFollow func(string) bool) Answer {
	if last, isMarked := lastMark(text, markers); isMarked && !mayFollow(text[last.end:]) {
		return Answer{}
	}
	return lastAnswer(text, markers)
}

// lastAnswer returns the answer of a text that has no thoughts or special tokens.
func lastAnswer(text string, markers []Marker) Answer {
	last, isMarked := lastMark(text, markers)
	if !isMarked {
		return unmarked(text, markers)
	}
	answer := last.answer(text, maxDepth)
	if !slices.Contains(markers, answer.Marker) {
		answer.Marker = last.marker
	}
	if answer.Marker == Label && !hasOffer(answer.Text) && slices.Contains(markers, End) {
		// The label heads an explanation, which may end in the answer.
		if closing := unmarked(text[last.end:], markers); closing.Text != "" {
			return closing
		}
	}
	return revise(text, last, answer, slices.Contains(markers, Label))
}

// unmarked returns the steps, the expression or the claim with which a reply ends.
func unmarked(text string, markers []Marker) Answer {
	text = tail(text, 2*maxAnswer)
	if !slices.Contains(markers, End) {
		demandsFormat := slices.ContainsFunc(Explicit, func(m Marker) bool { return !slices.Contains(markers, m) })
		if !demandsFormat && endsWithClaim(text) {
			return Answer{Text: NoSolution}
		}
		return Answer{}
	}
	if closing := cmp.Or(closingSteps(text, true), closingAnswer(text)); closing != "" {
		return Answer{closing, End}
	}
	return Answer{}
}

// closingAnswer returns the claim or the expression with which text ends, or "".
func closingAnswer(text string) string {
	if endsWithClaim(text) {
		return NoSolution
	}
	return closingExpression(text)
}

// answer returns what the mark m of text offers, looking through at most depth markers within it.
func (m mark) answer(text string, depth int) Answer {
	if len(m.content) > maxAnswer {
		return Answer{m.content, m.marker}
	}
	if all, ok := m.withAlternatives(text); ok {
		return Answer{all, m.marker}
	}
	content := fence().ReplaceAllString(strings.TrimSpace(m.content), "$1")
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
	if IsClaim(content) {
		return NoSolution
	}
	if expression := closingExpression(content); expression != "" && !offersOther(content, expression) {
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
