package reply

import (
	"regexp"
	"slices"
	"strings"
)

// A reply may go on after it has marked an answer, and take that back. But more often it checks
// the answer, or shows another way to it, and neither of those is a revision.

const rejecting = `\bno[.,!]|\b(?:nope|no wait|correction|scratch that|or rather|my mistake|i was wrong|i made (?:a mistake|an error)|` +
	`(?:that|this|it)(?: answer| one)?(?:(?: is|['’]s| was) (?:wrong|incorrect|invalid|not (?:right|correct|valid|allowed))|` +
	` does(?: not|n['’]t) (?:work|(?:equal|make|give) \d)))|这?(?:不对|不對|不行|错了|錯了)|更正`

var (
	// rejection matches the words that call an answer wrong.
	rejection        = regexp.MustCompile(`(?i)` + rejecting)
	openingRejection = regexp.MustCompile(`(?i)^(?:[^\pL\d]|wait|hm+|oh|oops|sorry|actually|but|however|等等|哦|啊)*(?:` + rejecting + `)`)

	// secondThought also matches the words that may lead to a mere check.
	secondThought = regexp.MustCompile(`(?i)` + rejecting +
		`|\b(?:wait|oops|sorry|wrong|mistaken?|incorrect|actually|instead|second thoughts?|on reflection|after all)\b|其实|其實|等等`)

	// sideRemark matches a clause that speaks of some answer, and does not put it forward: "another answer", "check the answer".
	sideRemark = regexp.MustCompile(`(?i)\b(?:an|another|other|alternat\w+|second|different|equivalent\w*|possible|simpler|shorter|also|or|` +
		`if|whether|might|may|could|not|never|wrong|incorrect|first|previous|earlier|original|your|expected|check|verify|explanation|example)\b|n['’]t\b|` +
		`另|也|或|如果|假如|是否|验证|检验|检查|错误|之前|原来|解释`)
)

// revise returns the reply's last word, which is the answer of its last mark unless the text after that takes it back.
// What stands in no marker counts only if labels are read. Otherwise a rejected answer leaves none.
func revise(text string, last mark, answer Answer, readsLabels bool) (mark, Answer) {
	if readsLabels {
		if later, ok := lastRevision(text, last); ok && revises(text[last.start:later.start], later.content, answer.Text) {
			return later, later.answer(text, maxDepth)
		}
	}
	rest := text[last.end:]
	opening := openingRejection.FindString(rest[:min(len(rest), 2*maxLead)])
	isRejected := opening != ""
	if !isRejected && !(readsLabels && len(rest) <= maxAnswer && secondThought.MatchString(rest)) {
		return last, answer
	}
	closing := unmarked(strings.TrimLeft(rest[len(opening):], ":："), []Marker{End}).Text
	switch {
	case firstSide(closing) == firstSide(answer.Text):
	case isRejected && (closing == "" || !readsLabels):
		answer = Answer{}
	case isRejected || closing == NoSolution || standsAlone(closing, rest) && countOperations(closing) >= countOperations(answer.Text):
		answer.Text = closing
	}
	return last, answer
}

// standsAlone reports whether the answer with which a text ends is one expression, and is put forward. A list of steps is most likely a check.
func standsAlone(closing, text string) bool {
	if closing == "" || strings.Contains(closing, "\n") {
		return false
	}
	return putsForward(strings.TrimRight(text[:lastExpression(text).start], ":："))
}

// putsForward reports whether the clause with which a text ends offers what follows as the answer.
func putsForward(before string) bool {
	clause := afterLast(before[max(0, len(before)-2*maxLead):], ",.;:!?\n—，。；：！？")
	return rejection.MatchString(clause) || !sideRemark.MatchString(strings.ReplaceAll(clause, "second thought", ""))
}

// lastRevision returns the last place after the mark m where the reply names its answer
// in passing, as in "No. So the answer is 4*6".
func lastRevision(text string, m mark) (revision mark, ok bool) {
	const mostRead = 8 // of the labels at the end, which keeps the work linear
	from := m.end
	if m.marker == Label {
		from = m.start + 1 // it reaches to the end of its line, and the revision may be there
	}
	later := labels(lowerASCII(text), from)
	for _, l := range slices.Backward(later[max(0, len(later)-mostRead):]) {
		if l.kind > statement || !putsForward(text[:l.start]) {
			continue
		}
		revision = l.mark(text)
		if len(revision.content) > maxAnswer || announces(revision.content) {
			return revision, true
		}
	}
	return mark{}, false
}

// revisionLead matches what may stand between a label and the expression that it announces.
var revisionLead = regexp.MustCompile(`(?i)^(?:\PL|实际上|应该是|actually|instead|really|simply|just|therefore|thus|then|now|in fact|the expression|text|math|latex|python)*$`)

// announces reports whether the text after a label is a claim, or starts with an expression.
func announces(content string) bool {
	for e := range expressions(content) {
		return revisionLead.MatchString(content[:e.start])
	}
	return isClaim(content)
}

// revises reports whether a later text starts with another answer than the given one. One of fewer operations
// is only a piece of the working, unless the lead up to it rejects the answer, or has second thoughts and then no working.
func revises(lead, later, answer string) bool {
	lead = lead[max(0, len(lead)-maxAnswer):]
	for e := range expressions(later) {
		return firstSide(later[e.start:e.end]) != firstSide(answer) &&
			(countOperations(later) >= countOperations(answer) || rejection.MatchString(lead) || secondThought.MatchString(lead[lastExpression(lead).end:]))
	}
	return answer != NoSolution
}

// countOperations counts the operations between two numbers in an expression or a list of steps, up to the "=" of each line.
func countOperations(text string) (count int) {
	for line := range strings.Lines(text) {
		for e := range expressions(line) {
			count += max(0, len(numeral.FindAllString(firstSide(line[e.start:e.end]), -1))-1)
			break
		}
	}
	return count
}
