package reply

import (
	"slices"
	"strings"

	"example.com/make24/internal/lazy"
)

// A span is text[start:end].
type span struct{ start, end int }

func (s span) encloses(t span) bool { return s.start <= t.start && t.end <= s.end }

// A mark is one use of a marker. Its span takes in the marker's own signs. The zero value is none.
type mark struct {
	span
	marker  Marker
	content string
}

// lastMark returns the mark that starts last or, if that lies within others, the outermost of them.
func lastMark(text string, markers []Marker) (last mark, ok bool) {
	marks := make([]mark, 0, len(Explicit))
	add := func(m mark) {
		if slices.Contains(markers, m.marker) {
			marks = append(marks, m)
		}
	}
	add(lastTag(text))
	add(lastBox(text).withEquation(text))
	add(lastBalanced(text, Brackets, "[[", "]]").withEquation(text))
	label, isFirm := lastLabel(text)
	if isFirm || len(marks) == 0 {
		add(label)
	}
	if len(marks) == 0 {
		return mark{}, false
	}
	slices.SortFunc(marks, func(a, b mark) int { return b.start - a.start })
	last = marks[0]
	for _, m := range marks[1:] {
		if m.encloses(last.span) || m.marker != Label && last.start < m.end {
			last = m
		}
	}
	return last, true
}

func lastTag(text string) mark {
	const opener, closer = "<answer>", "</answer>"
	lower := lowerASCII(text)
	start := strings.LastIndex(lower[:max(0, strings.LastIndex(lower, closer))], opener)
	if start < 0 {
		return mark{}
	}
	from := start + len(opener)
	to := from + strings.Index(lower[from:], closer)
	return mark{span{start, to + len(closer)}, Tag, text[from:to]}
}

func lastBox(text string) mark { return lastBalanced(text, Boxed, `\boxed{`, "}") }

// lastBalanced finds the last opener that is closed by closer, with the brackets between them in pairs.
func lastBalanced(text string, marker Marker, opener, closer string) mark {
	// An opener that is never closed cannot lie within an earlier one that is, so no text is read twice.
	for {
		start := strings.LastIndex(text, opener)
		if start < 0 {
			return mark{}
		}
		for marker == Brackets && start > 0 && text[start-1] == '[' { // in [[[1+2]*8]], the marker is the outer pair
			start--
		}
		from, depth := start+len(opener), 0
		for i := from; i < len(text) && depth >= 0; i++ {
			switch {
			case depth == 0 && strings.HasPrefix(text[i:], closer):
				return mark{span{start, i + len(closer)}, marker, text[from:i]}
			case text[i] == opener[len(opener)-1]:
				depth++
			case text[i] == closer[0]:
				depth--
			}
		}
		text = text[:start]
	}
}

// withEquation widens a mark that is only a piece of the arithmetic around it: the value in
// 4*6 = \boxed{24} or in a list of steps, the factor in 2 * \boxed{3*4}, or what a sign, a root or a result stands beside.
func (m mark) withEquation(text string) mark {
	if m.marker == "" {
		return m
	}
	before, after := mathAround(tail(text[:m.start], maxAnswer), head(text[m.end:], maxAnswer))
	if numbering().MatchString(before) && countedWord().MatchString(tail(text[:m.start-len(before)], maxLead)) {
		before = ""
	}
	widened := span{m.start - len(before), m.end + len(after)}
	left, right := trimLeftWrappers(withoutBullet(before)), trimRightWrappers(after)
	content := m.content
	switch {
	case endsWithOperation().MatchString(left) || startsWithOperation().MatchString(right):
		content = "(" + content + ")"
	case hasArithmetic(content) && statesResult().MatchString(right):
	case hasOffer(content) || !hasArithmetic(left+" "+right):
		return m
	case right == "" && countOperations(left) == 1: // it may be the last of some steps
		if steps := closingSteps(tail(text[:m.start], maxAnswer)+content, false); steps != "" {
			return mark{widened, m.marker, steps}
		}
	}
	return mark{widened, m.marker, withoutWrappers(left + content + right)}
}

// mathAround returns the digits and signs that end one text and start the next.
func mathAround(before, after string) (left, right string) {
	joined, at := before+"("+after, len(before)
	for run := range runs(joined) {
		if run.end > at {
			return joined[run.start:at], joined[at+1 : run.end]
		}
	}
	return "", ""
}

var (
	endsWithOperation   = lazy.Regexp(operandEnd + ` *` + operator + `[ (]*$|(?:[-−√]|(?:sqrt|frac|\})[({])\(*$`)
	startsWithOperation = lazy.Regexp(`^[ )]*` + operator + ` *` + operandStart)
	numbering           = lazy.Regexp(`^ *\d{1,3}\** *[-–:][ $*]*(?:\\[(\[] *)?$`) // the "3 - " of "Attempt 3 - "
	countedWord         = lazy.Regexp(`(?i)(?:\b(?:attempt|try|trial|step|option|solution|answer|approach|method|case|candidate|round|guess|idea|version|way|problem|puzzle|question|example|hand|no\.)|#|方法|方案|尝试|解法|步骤|题)$`)
	statesResult        = lazy.Regexp(`^ *= *[-−]?[\d./]+$`)
)

// filler is what may stand between two alternatives, beside the word that joins them.
const filler = `(?:[\s,;.$*(，、]|\\[()\[\], ]|\\q?quad|\\text\{|\})*`

var (
	// joint matches the end of a text with "or", or with what parts a box from the next.
	joint = lazy.Regexp(`(?i)(?:(\bor(?: else| maybe| equivalently)?|\balternatively|或者?)` + filler + `|\}[ ,;$\\()]*(?:and[ $\\(]*)?)$`)

	// alternativeAfter matches a start with "or", to the end of its line. Its groups are what precedes and follows that word.
	alternativeAfter = lazy.Regexp(`(?i)^(` + filler + `)(?:or\b|alternatively\b|或)(.*)`)
)

// withAlternatives returns the text of m and of its neighbour, if the two are offered side by side. Any words after "or" are an alternative to a claim.
func (m mark) withAlternatives(text string) (all string, ok bool) {
	const reach = 200 // bytes on each side, which is room for an expression
	if or := alternativeAfter().FindStringSubmatch(head(text[m.end:], reach)); or != nil {
		other, isOnItsLine := or[2], !strings.Contains(or[1], "\n")
		if isOnItsLine && mentionsClaim(m.content) || offersOther(other, m.content) && (isOnItsLine || !restates(other)) {
			return text[m.start:m.end] + or[0], true
		}
	}
	before := tail(text[:m.start], reach)
	or := joint().FindStringSubmatch(tail(before, maxLead))
	if or == nil {
		return "", false
	}
	other := lastLine(strings.TrimSpace(strings.TrimSuffix(before, or[0])))
	isOffered := or[1] != "" || lastBox(other+"}").end > len(other)
	return before[strings.LastIndex(before, other):] + text[m.start:m.end], isOffered && offersOther(other, m.content)
}

var alternative = lazy.Regexp(`(?i)\b(?:or|alternatively)\b|或`)

// HasAlternatives reports whether text offers one answer "or" another.
func HasAlternatives(text string) bool {
	or := alternative().FindStringIndex(text)
	return or != nil && hasArithmetic(text) && hasOffer(text[:or[0]]) && hasOffer(text[or[1]:])
}

// restates reports whether a line, after its opening "or", puts an answer in another way: "Or more clearly: ...".
func restates(line string) bool {
	lead, _, _ := cutExpression(line)
	return (hasProse(lead) || strings.Contains(lead, ":")) && !isDoubted(lead) && !mentionsClaim(line)
}
