package reply

import (
	"slices"
	"strings"

	"example.com/make24/internal/lazy"
)

// An equation is one that a reply shows, with what it takes to tell a step of a list from a try.
type equation struct {
	span     // with its note
	text     string
	side     string   // its first, in ASCII
	operands []string // of that side
	result   string
}

var (
	// note matches "left: 4 6)", after a run of signs that has taken in the opening bracket.
	note = lazy.Regexp(`^ ?(?i:(?:numbers? )?(?:left|remaining)|[还還]?剩)[^()（）\n]*[)）]`)

	numeral  = lazy.Regexp(`\d+(?:\.\d+)?`)
	fraction = lazy.Regexp(`\d+/\d+`)
	result   = lazy.Regexp(`= *[-−]?(\d+(?:[./]\d+)?)$`)
	count    = lazy.Regexp(`^\s*\(?\d{0,2}\) `) // "2) ", or what is left of "b) "
	identity = lazy.Regexp(`^\s*\d+ *= *\d+`)   // the "24 = 24" with which some lists end
	newTry   = lazy.Regexp(`(?i)\b(?:try|attempt|again|instead|wait|too|no|not|nope|wrong|or)\b|[❌✗?？不错试]`)
)

// closingSteps returns the list of two or more steps with which text ends, or "". With takesUnused,
// a plain list counts as a whole, even if no later step uses the result of one.
func closingSteps(text string, takesUnused bool) string {
	shown := equations(text)
	if len(shown) < 2 || !isClosing(without(identity(), text[shown[len(shown)-1].end:])) {
		return ""
	}
	first := len(shown) - 1
	for first > 0 && leadsTo(shown[first-1], text[shown[first-1].end:shown[first].start], shown[first:], takesUnused) {
		first--
	}
	if len(minus(cardsOf(shown[first:len(shown)-1]), shown[len(shown)-1].operands)) == 0 {
		return "" // the last stands alone, or the others only work up to it
	}
	var lines []string
	for _, e := range shown[first:] {
		lines = append(lines, e.text)
	}
	return strings.Join(lines, "\n")
}

// cardsOf returns the numbers of some steps that are not the result of an earlier one.
func cardsOf(steps []equation) (cards []string) {
	var results []string
	for _, e := range steps {
		cards = append(cards, minus(e.operands, results)...)
		results = append(minus(results, e.operands), e.result)
	}
	return cards
}

// leadsTo reports whether e is the step before some steps; gap is the text between them. It is if they use its
// result or, with takesUnused, if all are a plain list with one operation to a line. But if there is only one
// step, and that has all of e's numbers again, then e was a try or a piece of it.
func leadsTo(e equation, gap string, steps []equation, takesUnused bool) bool {
	const longestGap = 120 // bytes, for a sentence that introduces a step
	last := steps[len(steps)-1]
	if len(gap) > longestGap || hasArithmetic(gap) || newTry().MatchString(gap) || len(steps) == 1 && len(minus(e.operands, last.operands)) == 0 {
		return false
	}
	isUsed := slices.ContainsFunc(steps, func(later equation) bool {
		return slices.Contains(later.operands, e.result) || slices.Contains(fraction().FindAllString(later.side, -1), e.result)
	})
	return isUsed || takesUnused && len(e.operands) == 2 && len(last.operands) == 2 && !hasProse(strings.ReplaceAll(gap, "Step", ""))
}

// equations returns the last few equations of text that end in a number.
func equations(text string) (shown []equation) {
	const most, longest = 40, 1000 // twice the steps of the largest hand, and more bytes than any of them takes
	runs := slices.Collect(expressions(text))
	for _, run := range runs[max(0, len(runs)-most):] {
		written := text[run.start:run.end]
		e := equation{span: run, text: exclaimedValue().ReplaceAllString(withoutWrappers(withoutBullet(without(count(), written))), "$1")}
		ascii := narrow(e.text)
		stated := result().FindStringSubmatch(ascii)
		if stated == nil || len(written) > longest || len(shown) > 0 && run.start < shown[len(shown)-1].end {
			continue
		}
		e.side, _, _ = strings.Cut(ascii, "=")
		e.operands, e.result = numeral().FindAllString(e.side, -1), stated[1]
		if left := note().FindString(text[run.end:]); left != "" {
			e.text, e.end = e.text+" ("+left, e.end+len(left)
		}
		shown = append(shown, e)
	}
	return shown
}

// minus returns some numbers without one copy of each of the others.
func minus(some, others []string) []string {
	for _, x := range others {
		if i := slices.Index(some, x); i >= 0 {
			some = slices.Concat(some[:i], some[i+1:])
		}
	}
	return some
}
