package reply

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/make24/internal/lazy"
)

// The words around an expression are held to lists of those that leave it as it is. A list of
// those that change or reject it ("twice", "fails") could never be complete.

var introducingWords = wordSet(`is are be was as so thus therefore hence then finally now but however
	get have gives use using found that simply try about verify check expression equation solution answer`)

var closingWords = wordSet(`a all allowed an and answer are arithmetic as basic be been both by can cards check checks
	combination conditions constraints correct correctly criteria desired does done each equal equals equation evaluates
	every exactly expected expression final follows for found four game given gives good got great has have help helps here
	hope i in indeed input is it it's its just made make makes matches meets my needed number numbers of ok
	once one only operations operators our out perfect perfectly problem provided puzzle qed reach reaches required
	requirements result results right rules s satisfies so solution solved solves success target that the there therefore
	these this thus time to total true us use used uses using valid value verified we which with work works yes yields you`)

var closingChinese = strings.NewReplacer("希望对你有帮助", "", "每个数字", "", "只用了一次", "", "这就是", "", "这是", "", "就是", "", "即为", "", "答案", "", "正确", "", "成立", "",
	"符合", "", "满足", "", "要求", "", "条件", "", "题意", "", "结果", "", "所求", "", "完成", "", "即可", "", "点", "", "的", "", "是", "", "为", "")

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// introduces reports whether the text before an expression puts it forward as it stands.
func introduces(before string) bool {
	line := strings.TrimRight(strings.TrimSuffix(lastLine(before), `\boxed`), " \t*_$")
	if !strings.ContainsFunc(line, unicode.IsLetter) {
		return listLabel().MatchString(line)
	}
	if isDoubted(strings.TrimRight(line, ":：")) && !strings.EqualFold(line, "or rather:") {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(line)
	if strings.ContainsRune(":：,，.。;；>→⇒`\"“是为為即式以此到得", last) {
		return true
	}
	word := line[len(strings.TrimRightFunc(line, isASCIILetter)):]
	return introducingWords[strings.ToLower(word)]
}

// listLabel matches what may stand before an expression on a line without words.
var listLabel = lazy.Regexp("^[\\s#>*•→⇒✅`\"'“]*(?:\\d+\\.)?$")

var doubt = lazy.Regexp(`(?i)(?:\b(?:or|not|no|never|cannot|wrong|incorrect|invalid|if|whether|suppose|maybe|perhaps)\b|n['’]t\b|不|错|如果)[^,.;:!?\n，。；]*$`)

// isDoubted reports whether the clause with which text ends denies what follows, or offers it as a mere chance.
func isDoubted(text string) bool { return doubt().MatchString(text[max(0, len(text)-2*maxLead):]) }

// brokenMarker matches the leavings of a marker, such as a tag without its other half.
var brokenMarker = lazy.Regexp(`</?[a-zA-Z_]*>?|\\(?:end\{\w+\*?\}|checkmark|q?quad|text|[()\[\]])`)

// isClosing reports whether text, which follows an answer, does no more than confirm it.
func isClosing(text string) bool {
	const mostBytes = 300
	text = strings.TrimSpace(text)
	if len(text) > mostBytes {
		return false
	}
	text, _, _ = strings.Cut(text, "Let me know") // and whatever is on offer
	text = closingChinese.Replace(brokenMarker().ReplaceAllString(text, " "))
	hasWord := false
	for _, word := range strings.FieldsFunc(strings.ToLower(text), isDecorative) {
		isNumber := strings.TrimFunc(word, unicode.IsDigit) == ""
		if !closingWords[word] && !(isNumber && hasWord) {
			return false
		}
		hasWord = true
	}
	return true
}

// isDecoration reports whether text has nothing but spaces, punctuation and closing wrappers.
func isDecoration(text string) bool {
	return strings.TrimFunc(strings.ReplaceAll(text, `\`, ""), isDecorative) == ""
}

func isDecorative(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(".,;:!*_$`\"'’”()[]{}>。，！✅✓✔☑🎉👍\ufe0f", r)
}
