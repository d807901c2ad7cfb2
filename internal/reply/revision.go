package reply

import (
	"strings"

	"example.com/make24/internal/lazy"
)

// A reply may go on after it has marked an answer, and take that back. But more often it checks
// the answer, or shows another way to it, and neither of those is a revision.

var (
	// rejection matches the start of a text that calls the answer before it wrong, in a clause that says no more.
	rejection = lazy.Regexp(`(?i)^(?:[^\pL\d]|no,|wait|hm+|oh|oops|sorry|actually|but|however|等等|哦|啊)*` +
		`(?:no[.!]\s*(?:$|(?-i:[A-Z])|\p{Han})|(?:nope|scratch that|i was wrong|i made (?:a mistake|an error)|` +
		`(?:that|this)(?: answer| one)?(?:(?: is|['’]s| was) (?:wrong|incorrect|invalid|not (?:right|correct|valid|allowed))|` +
		` does(?: not|n['’]t) (?:work|(?:equal|make|give) \d+))|这?(?:不对|不對|错了|錯了))(?:[.,:;!\n，。：；！]|\s*$))`)

	// secondThought matches the words with which a reply may take an answer back, or may just check it.
	secondThought = lazy.Regexp(`(?i)\bno[.,!]|\b(?:wait|oops|wrong|incorrect|correct(?:ed|ion)|actually|instead|rather|second thoughts?)\b|不对|错了|錯了|更正|其实`)

	// another matches the words that offer one more answer, and leave the first as it is.
	another = lazy.Regexp(`(?i)\b(?:another|other|alternative)\b|^\W*(?:with|if)\b|另`)
)

// revise returns the reply's last word, which is the answer of its last mark unless the text after that takes it back.
// What stands in no marker counts only if labels are read. Otherwise a rejected answer leaves none.
func revise(text string, last mark, answer Answer, readsLabels bool) Answer {
	rest := text[last.end:]
	isRejected := rejection().MatchString(head(rest, 2*maxLead))
	if readsLabels {
		if later, ok := lastRevision(text, last, answer.Text, isRejected); ok {
			return later.answer(text, maxDepth)
		}
	}
	const longestAfterthought = 100 // bytes; a longer text is more working, whose last line is only a try
	if !isRejected && !(readsLabels && len(rest) <= longestAfterthought && secondThought().MatchString(rest) && !another().MatchString(rest)) {
		return answer
	}
	switch closing := closingAnswer(tail(rest, maxAnswer)); {
	case firstSide(closing) == firstSide(answer.Text): // it has come back to it
		return answer
	case closing != "" && readsLabels && (isRejected || isFullAnswer(closing, answer.Text)):
		return Answer{closing, answer.Marker}
	case isRejected:
		return Answer{}
	}
	return answer
}

// lastRevision returns the last place after the mark m where the reply names another answer in passing, as in "So the answer is 4*6".
func lastRevision(text string, m mark, answer string, isRejected bool) (revision mark, ok bool) {
	from := m.end
	if m.marker == Label {
		from = m.start + 1 // it reaches to the end of its line, and the revision may be there
	}
	for _, l := range labels(text, from) {
		before := tail(text[m.start:l.start], maxAnswer)
		revision = l.mark(text)
		lead, expression, found := cutExpression(revision.content)
		if IsClaim(revision.content) {
			expression = NoSolution
		} else if !found || len(strings.Fields(lead)) > 1 { // as in "the answer is right because 4*6 = 24"
			continue
		}
		if isDoubted(without(secondThought(), before)) || another().MatchString(afterLast(before, ".!\n。")) {
			continue
		}
		// A second thought that an equation follows was only a check. So is "verify the answer:" without one.
		isRethought := isRejected || secondThought().MatchString(afterLast(before, "=＝"))
		return revision, firstSide(expression) != firstSide(answer) && (isRethought || l.hasVerb && isFullAnswer(revision.content, answer))
	}
	return mark{}, false
}

// isFullAnswer reports whether a later text could stand in an answer's place. One of fewer operations is only a piece of the working.
func isFullAnswer(later, answer string) bool {
	return !hasArithmetic(later) || countOperations(later) >= countOperations(answer)
}

// countOperations counts the operations between two numbers in an expression or a list of steps, up to the "=" of each line.
func countOperations(text string) (count int) {
	for line := range strings.Lines(text) {
		_, expression, _ := cutExpression(line)
		count += max(0, len(numeral().FindAllString(firstSide(expression), -1))-1)
	}
	return count
}
