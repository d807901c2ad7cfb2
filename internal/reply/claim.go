package reply

import (
	"strings"
	"unicode"

	"example.com/make24/internal/lazy"
	"golang.org/x/text/width"
)

// A claim is a text that says that the puzzle has no solution, and nothing else. It is made of a denial,
// such as "cannot be made", and of words that only name the puzzle and its rules. Any other word
// defeats it, so giving up ("I can't make 24") and hedging ("probably no solution") need no list.

var denial = lazy.Regexp(`\b(?:no|(?:is|are)(?:n t| not) an?y?|(?:does|do)(?:n t| not) have an?y?) ?(?:possible |valid |such |exact )*` +
	`(?:(?:solution|answer|combination|expression|equation)s?(?: (?:is |are )?possible)?|ways? (?:to|of|that))\b|\bnone\W*$|` +
	`\b(?:(?:solution|answer) (?:is )?)?(?:(?:not|isn t) (?:possible|solvable)|impossible|unsolvable|does(?:n t| not) exist)\b|` +
	`\b(?:cannot|can t|can not) (?:be (?:used|done|made|obtained|formed|reached|produced|achieved|combined|created|found|solved)|` +
	`make|obtain|form|reach|get|produce|yield|achieve|equal|combine|create)\b|` +
	`[无無没沒]有?(?:解|答案)|(?:未|[没沒]有)找到解|不存在解?|不可能|(?:[无無]|[没沒]有?[办辦])法|不能够?(?:得|[算凑湊组組])[到出成]`)

// neutral matches a text that only names the puzzle and its rules, or links such words.
var neutral = lazy.Regexp(`^(?:[\d ]|` + anyWord(`a achieves? achieved adding addition after all allowed an and any are arithmetic arrive
	as at available basic be been brackets by can cards? case checking combinations? combine conclude conditions constraints create
	digits dividing division each equals? evaluates exactly exists? expression find for form found four from game gets? given gives?
	hand has have hence here in input is it j k made makes? making multiplication multiplying numbers? obtain obtaining of once only
	operations operators parentheses possibilities problem produces? provided puzzle q rational reach reaches reaching restrictions
	results? rules s sequence set so solve sorry specified standard steps subtracting subtraction target that the them there
	therefore these this those thus to total trying under unfortunately used? using value was we which will with yields?`) +
	`|i a?m (?:sorry|afraid)|^ but there|or divi(?:ding|sion)|if each|either way|with or without fractions|without using a\w* number twice|` +
	`^(?:the input is )?in(?:valid|correct)|in(?:valid|correct) input|` + // anywhere else, those words may be said of the denial
	`(?:powers of|(?:double )?factorials) up to|每一步都是有理数时|(?:乘方|双?阶乘)不超过|位|` + // the limits, as Rules.NoSolutionText states them
	`很?抱歉|很?遗憾|所以|因此|综上|所述|经过|尝试|无论|还是|的话|[这這此本该][道个组些]?|[题題]目?|[四几幾][个個张張]|[数數]字?|[组組][合成]|算式|表达式|` +
	`给定|通过|使?用|加减或?乘除|四则|运算|得[到出]|[算凑湊][出成]|[计計]算|等于|结果|答案|[只牌点點的是为都均也以和、])*$`)

// cutOff matches a text that stops in mid-sentence.
var cutOff = lazy.Regexp(anyWord(`a and for from of the these to using with`) + `\s*$`)

// dressing matches the signs of Markdown, LaTeX and arithmetic, which change no word's meaning.
var dressing = lazy.Regexp("```[a-z]+\r?\n(\\s*[^\\s`])|" + `\\[a-z]+|[-+*/×÷],? or [-+*/×÷]|[-+*/×÷_$"'’“”【】{}\[\]\\✅✓✔☑\x{fe0f}` + "`]")

// plainWords returns text in lower case, with single spaces and no dressing.
func plainWords(text string) string {
	return strings.Join(strings.Fields(dressing().ReplaceAllString(strings.ToLower(width.Fold.String(text)), " $1")), " ")
}

// IsClaim reports whether text says that there is no solution, and nothing else.
func IsClaim(text string) bool {
	const longest = 500 // bytes, which is room for two long sentences
	if len(text) > longest || hasArithmetic(text) || cutOff().MatchString(text) {
		return false
	}
	denies := false
	for clause := range strings.FieldsFuncSeq(plainWords(text), func(r rune) bool { return strings.ContainsRune(",.;:!()。—", r) }) {
		if at := denial().FindStringIndex(clause); at != nil { // only the first, as a second would undo it
			denies, clause = true, clause[:at[0]]+" "+clause[at[1]:]
		}
		if !neutral().MatchString(clause) {
			return false
		}
	}
	return denies
}

// mentionsClaim reports whether text says anything like "no solution".
func mentionsClaim(text string) bool {
	return strings.ContainsFunc(text, unicode.IsLetter) && denial().MatchString(plainWords(text))
}

// IsHedgedClaim reports whether text speaks of there being no solution, and stops short of claiming it.
func IsHedgedClaim(text string) bool {
	return mentionsClaim(text) && !hasArithmetic(text) && !IsClaim(text)
}

// reason matches a sentence up to its conclusion.
var reason = lazy.Regexp(`^.*(?:, so |，所以|，因此)`)

// placeholder matches what programs write in the place of a reply, when a call has failed.
var placeholder = lazy.Regexp(`^(?:none|no answer(?: was)?(?: available| found| given| provided)?)$`)

// endsWithClaim reports whether the last sentence of text is a claim, or concludes with one, and is no placeholder.
func endsWithClaim(text string) bool {
	const stops = ".!。！"
	sentence := afterLast(strings.TrimRight(text, stops+" \t\r\n*_`\"$"), stops+"?？\n")
	return IsClaim(without(reason(), tail(sentence, maxAnswer))) && !placeholder().MatchString(plainWords(sentence))
}
