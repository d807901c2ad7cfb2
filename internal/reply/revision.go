package reply

import (
	"slices"
	"strings"
	"unicode"

	"example.com/make24/internal/lazy"
)

// A reply may go on after it has marked an answer, and take that back. But more often it checks
// the answer, or shows another way to it, and neither of those is a revision.

// opening is what may stand at the start of the text after an answer, before the words that turn against it.
const opening = `(?i)^(?:[^\pL\d]|no,|wait|hm+|oh|oops|sorry|actually|but|however|等等|哦|啊)*`

var (
	// rejection matches the start of a text that calls the answer before it wrong, in a clause that says no more.
	rejection = lazy.Regexp(opening + `(?:no[.!]\s*(?:$|(?-i:[A-Z])|\p{Han})|(?:nope|scratch that|i was wrong|i made (?:a mistake|an error)|` +
		`(?:that|this)(?: answer| one)?(?:(?: is|['’]s| was) (?:wrong|incorrect|invalid|not (?:right|correct|valid|allowed))|` +
		` does(?: not|n['’]t) (?:work|(?:equal|make|give) \d+))|这?(?:不对|不對|错了|錯了))(?:[.,:;!\n，。：；！]|\s*$))`)

	// replacement matches the start of a text that offers another answer in place of the one before it.
	replacement = lazy.Regexp(opening + `(?:correction:|or rather:?|更正：|(?:wait|oops|actually|等等|其实)[^\pL\d]*` +
		`(?:the (?:correct |right )?(?:expression|solution) (?:is|should be)|there is (?:one|a solution)|应该是|正确的(?:算式|解)是))`)

	// secondThought matches the words with which a reply may take an answer back, or may just check it.
	secondThought = lazy.Regexp(`(?i)\bno[.,!]|\b(?:wait|oops|sorry|wrong|mistaken?|incorrect|correction|actually|instead|second thoughts?|on reflection|after all)\b|不对|错了|錯了|更正|其实`)
)

// revise returns the reply's last word, which is the answer of its last mark unless the text after that takes it back.
// What stands in no marker counts only if labels are read. Otherwise a rejected answer leaves none.
func revise(text string, last mark, answer Answer, readsLabels bool) (mark, Answer) {
	rest := text[last.end:]
	start := rest[:min(len(rest), 2*maxLead)]
	isRejected := rejection().MatchString(start)
	if readsLabels {
		if later, ok := lastRevision(text, last); ok && revises(text[last.start:later.start], later.content, answer.Text, isRejected) {
			return later, later.answer(text, maxDepth)
		}
		if len(rest) <= maxAnswer && secondThought().MatchString(rest) && endsWithClaim(rest) {
			return last, Answer{NoSolution, answer.Marker}
		}
	}
	if !isRejected && !(readsLabels && replacement().MatchString(start)) {
		return last, answer
	}
	switch closing := unmarked(rest, []Marker{End}).Text; {
	case firstSide(closing) == firstSide(answer.Text): // it has come back to it
		return last, answer
	case closing != "" && readsLabels:
		return last, Answer{closing, answer.Marker}
	case isRejected:
		return last, Answer{}
	}
	return last, answer
}

var (
	concludingWords = wordSet(`a actual actually and believe best but correct corrected correction final finally guess hence here hmm i in is fact
		instead means my new no now oh oops our real really revised right so sorry that the then therefore think this thus true updated wait well`)
	concludingPhrase = lazy.Regexp(`\bafter \w+ing(?: it| this)?(?: again)?|所以|因此|因而|那么|那麼|于是|故|则|正确|正確|最终|最終|最后|其实|实际上|综上|所述|不对|` +
		`[这本此]道?题|修[改正]后|我的|的`)
)

// concludes reports whether the clause before the word "answer" puts one forward. "Another answer" and "check the answer" do not.
func concludes(before string) bool {
	clause := strings.ToLower(afterLast(before, ",.;:!?\n—，。；：！？"))
	if secondThought().MatchString(clause) {
		return true
	}
	clause = concludingPhrase().ReplaceAllString(clause, "")
	words := strings.FieldsFunc(clause, func(r rune) bool { return !unicode.IsLetter(r) })
	return !slices.ContainsFunc(words, func(word string) bool { return !concludingWords[word] })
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
		if l.kind > statement || !concludes(text[max(0, l.start-2*maxLead):l.start]) {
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
var revisionLead = lazy.Regexp(`(?i)^(?:\PL|实际上|应该是|actually|instead|really|simply|just|therefore|thus|then|now|in fact|the expression|text|math|latex|python)*$`)

// announces reports whether the text after a label is a claim, or starts with an expression.
func announces(content string) bool {
	if lead, _, found := cutExpression(content); found {
		return revisionLead().MatchString(lead)
	}
	return isClaim(content)
}

// revises reports whether a later text starts with another answer than the given one. One of fewer operations
// is only a piece of the working, unless the answer is rejected, or the lead up to it has second thoughts and then no equation.
func revises(lead, later, answer string, isRejected bool) bool {
	lead = lead[max(0, len(lead)-maxAnswer):]
	if _, expression, found := cutExpression(later); found {
		return firstSide(expression) != firstSide(answer) &&
			(countOperations(later) >= countOperations(answer) || isRejected || secondThought().MatchString(afterLast(lead, "=＝")))
	}
	return answer != NoSolution
}

// countOperations counts the operations between two numbers in an expression or a list of steps, up to the "=" of each line.
func countOperations(text string) (count int) {
	for line := range strings.Lines(text) {
		_, expression, _ := cutExpression(line)
		count += max(0, len(numeral().FindAllString(firstSide(expression), -1))-1)
	}
	return count
}
