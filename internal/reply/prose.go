package reply

import (
	"strings"
	"unicode"

	"example.com/make24/internal/lazy"
)

// The words around an expression are held to lists of those that leave it as it is. A list of
// those that change or reject it ("twice", "fails") could never be complete.

// anyWord returns a pattern that matches each of some words.
func anyWord(words string) string { return `\b(?:` + strings.Join(strings.Fields(words), "|") + `)\b` }

// decoration is a pattern for spaces, punctuation and closing wrappers.
const decoration = `[\s\pZ.,;:!*_$"'’”()[\]{}>。，！✅✓✔☑🎉👍\x{fe0f}` + "`]"

var (
	// introduction matches the end of some words that put an expression forward.
	introduction = lazy.Regexp(`(?i)(?:[:：,，.。;；>→⇒"“是为為即式以此到得` + "`]|" + anyWord(`is are be was as so thus therefore hence then
		finally now but however get have gives use using found that simply try about verify check expression equation solution answer`) + `)$`)

	// listLabel matches what may stand before an expression on a line without words.
	listLabel = lazy.Regexp("^[\\s#>*•→⇒✅`\"'“]*(?:\\d+\\.)?$")

	// doubt matches a last clause that denies what follows, or offers it as a mere chance.
	doubt = lazy.Regexp(`(?i)(?:` + anyWord(`or not no never cannot wrong incorrect invalid if whether suppose maybe perhaps`) +
		`|n['’]t\b|不|错|如果)[^,.;:!?\n，。；]*$`)

	closingWord = anyWord(`a all allowed an and answer are arithmetic as basic be been both by can cards check checks
		combination conditions constraints correct correctly criteria desired does done each equal equals equation evaluates
		every exactly expected expression final follows for found four game given gives good got great has have help helps here
		hope i in indeed input is it its just made make makes matches meets my needed number numbers of ok
		once one only operations operators our out perfect perfectly problem provided puzzle qed reach reaches required
		requirements result results right rules s satisfies so solution solved solves success target that the there therefore
		these this thus time to total true us use used uses using valid value verified we which with work works yes yields you`)

	// confirmation matches a text of closing words. A number may follow one of them, as in "which makes 24".
	confirmation = lazy.Regexp(`(?i)^(?:` + decoration + `|` + closingWord + `(?:` + decoration + `|\d)*|` +
		`希望对你有帮助|每个数字|只用了一次|这?就是|这是|即为|答案|正确|成立|符合|满足|要求|条件|题意|结果|所求|完成|即可|[点的是为])*$`)

	// brokenMarker matches the remains of a marker, such as a tag without its other half.
	brokenMarker = lazy.Regexp(`</?[a-zA-Z_]*>?|\\(?:end\{\w+\*?\}|checkmark|q?quad|text|[()\[\]])`)

	onlyDecoration = lazy.Regexp(`^(?:` + decoration + `|\\)*$`)
)

// introduces reports whether the text before an expression puts it forward as it stands.
func introduces(before string) bool {
	line := strings.TrimRight(strings.TrimSuffix(lastLine(before), `\boxed`), " \t*_$")
	if !strings.ContainsFunc(line, unicode.IsLetter) {
		return listLabel().MatchString(line)
	}
	return strings.EqualFold(line, "or rather:") || !isDoubted(strings.TrimRight(line, ":：")) && introduction().MatchString(tail(line, maxLead))
}

func isDoubted(before string) bool { return doubt().MatchString(tail(before, 2*maxLead)) }

// isClosing reports whether text, which follows an answer, does no more than confirm it.
func isClosing(text string) bool {
	const mostBytes = 300
	words, _, _ := strings.Cut(text, "Let me know") // and whatever is on offer
	return len(strings.TrimSpace(text)) <= mostBytes && confirmation().MatchString(brokenMarker().ReplaceAllString(words, " "))
}
