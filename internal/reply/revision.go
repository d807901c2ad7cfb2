package reply

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// revisionLead matches what may stand between a label and the expression that it announces.
var revisionLead = regexp.MustCompile(`(?i)^(?:\PL|实际上|应该是|actually|instead|really|simply|just|therefore|thus|then|now|in fact|the expression|text|math|latex|python)*$`)

var (
	concludingWords = wordSet(`a actual actually and believe but correct corrected correction final finally guess hence hmm i in fact
		instead means my new no now oh oops our real really revised right so sorry that the then therefore think this thus true updated wait well`)
	concludingChinese = regexp.MustCompile(`所以|因此|那么|那麼|于是|故|正确|正確|最终|最終|最后|其实|实际上|综上|所述|不对|我的|的`)

	// retraction matches the words with which a reply takes back what it has said.
	retraction = regexp.MustCompile(`(?i)\bno[.,!]|\b(?:wait|oops|sorry|wrong|mistaken?|incorrect|correction|actually|instead|second thoughts?|on reflection|after all)\b|不对|错了|錯了|更正|其实`)
)

// concludes reports whether the clause before the word "answer" puts one forward. "Another answer" and "check the answer" do not.
func concludes(before string) bool {
	clause := strings.ToLower(afterLast(before, ",.;:!?\n—，。；：！？"))
	if retraction.MatchString(clause) {
		return true
	}
	clause = concludingChinese.ReplaceAllString(clause, "")
	words := strings.FieldsFunc(clause, func(r rune) bool { return !unicode.IsLetter(r) })
	return !slices.ContainsFunc(words, func(word string) bool { return !concludingWords[word] })
}

// lastRevision returns the last place after the mark m where the reply names its answer
// in passing, as in "No. So the answer is 4*6". That is its last word, and takes m back.
func lastRevision(text string, m mark) (revision mark, ok bool) {
	const mostRead = 8 // of the labels at the end, which keeps the work linear
	from := m.end
	if m.marker == Label {
		from = m.start + 1 // it reaches to the end of its line, and the revision may be there
	}
	later := labels(lowerASCII(text), from)
	for _, l := range slices.Backward(later[max(0, len(later)-mostRead):]) {
		lead := text[max(0, l.start-2*maxLead):l.start]
		if l.kind > statement || !concludes(lead) {
			continue
		}
		revision = l.mark(text)
		if len(revision.content) > maxAnswer || announces(revision.content) {
			return revision, true
		}
	}
	return mark{}, false
}

// announces reports whether the text after a label is a claim, or starts with an expression.
func announces(content string) bool {
	for e := range expressions(content) {
		return revisionLead.MatchString(content[:e.start])
	}
	return isClaim(content)
}

// revises reports whether a later text starts with another answer than the given one. An expression
// of fewer numbers is only a piece of the working, unless the words that lead up to it take the answer back.
func revises(lead, later, answer string) bool {
	for e := range expressions(later) {
		text := later[e.start:e.end]
		return firstSide(text) != firstSide(answer) && (countNumbers(text) >= countNumbers(answer) || retraction.MatchString(lead[max(0, len(lead)-maxAnswer):]))
	}
	return answer != NoSolution
}

// countNumbers counts the numbers before any "=" in the first expression of a text.
func countNumbers(text string) int {
	for e := range expressions(text) {
		return len(strings.FieldsFunc(firstSide(text[e.start:e.end]), func(r rune) bool { return !unicode.IsDigit(r) }))
	}
	return 0
}
