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
	operands []string // of that side, sorted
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

// closingSteps returns the list of two or more steps with which text ends. With takesUnused,
// a plain list counts as a whole, even if no later step uses the result of one.
func closingSteps(text string, takesUnused bool) (steps string, ok bool) {
	shown := equations(text)
	if len(shown) < 2 || !isClosing(identity().ReplaceAllString(text[shown[len(shown)-1].end:], "")) {
		return "", false
	}
	first := len(shown) - 1
	for first > 0 && leadsTo(shown[first-1], text[shown[first-1].end:shown[first].start], shown[first:], takesUnused) {
		first--
	}
	if isWithin(cardsOf(shown[first:len(shown)-1]), shown[len(shown)-1].operands) {
		return "", false // the last stands alone, or the others only work up to it
	}
	var lines []string
	for _, e := range shown[first:] {
		lines = append(lines, e.text)
	}
	return strings.Join(lines, "\n"), true
}

// cardsOf returns the numbers of some steps that are not the result of an earlier one, sorted.
func cardsOf(steps []equation) (cards []string) {
	results := map[string]int{}
	for _, e := range steps {
		for _, x := range e.operands {
			if results[x] > 0 {
				results[x]--
			} else {
				cards = append(cards, x)
			}
		}
		results[e.result]++
	}
	slices.Sort(cards)
	return cards
}

// leadsTo reports whether e, which the gap parts from some steps, is the step before them. It is if they use its
// result, or with takesUnused, if it and they are a plain list with one operation to a line. If a lone last one has all
// its numbers over again, e is a try or a part of that.
func leadsTo(e equation, gap string, steps []equation, takesUnused bool) bool {
	const longestGap = 120 // bytes, for a sentence that introduces a step
	last := steps[len(steps)-1]
	if len(gap) > longestGap || hasArithmetic(gap) || newTry().MatchString(gap) || len(steps) == 1 && isWithin(e.operands, last.operands) {
		return false
	}
	isUsed := slices.ContainsFunc(steps, func(later equation) bool {
		return slices.Contains(later.operands, e.result) || slices.Contains(fraction().FindAllString(later.side, -1), e.result)
	})
	return isUsed || takesUnused && len(e.operands) == 2 && len(last.operands) == 2 && !hasProse(strings.ReplaceAll(gap, "Step", ""))
}

// equations returns the last few equations of text that end in a number.
func equations(text string) (shown []equation) {
	const most = 40 // twice the steps of the largest hand
	runs := slices.Collect(expressions(text))
	for _, run := range runs[max(0, len(runs)-most):] {
		written := text[run.start:run.end]
		e := equation{span: run, text: exclaimedValue().ReplaceAllString(withoutWrappers(withoutBullet(count().ReplaceAllString(written, ""))), "$1")}
		ascii := narrow(e.text)
		stated := result().FindStringSubmatch(ascii)
		if stated == nil || len(shown) > 0 && run.start < shown[len(shown)-1].end {
			continue
		}
		e.side, _, _ = strings.Cut(ascii, "=")
		e.operands, e.result = numeral().FindAllString(e.side, -1), stated[1]
		slices.Sort(e.operands)
		if left := note().FindString(text[run.end:]); left != "" {
			e.text, e.end = e.text+" ("+left, e.end+len(left)
		}
		shown = append(shown, e)
	}
	return shown
}

// isWithin reports whether each of some sorted numbers is among the others, as often as it is there.
func isWithin(some, others []string) bool {
	for _, x := range others {
		if len(some) > 0 && some[0] == x {
			some = some[1:]
		}
	}
	return len(some) == 0
}
