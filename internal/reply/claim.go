package reply

import (
	"slices"
	"strings"
	"unicode"

	"example.com/make24/internal/lazy"
)

// A claim says that the puzzle has no solution. It is not made by giving up ("I can't solve this"),
// by wondering ("maybe there is no solution"), by hedging ("no solution, or I missed it"),
// or in passing ("that is not possible, so let me try").

var (
	claimPhrase = lazy.Regexp(`\bno (?:possible |valid |such |exact )?(?:solution|answer|way|combination|expression|equation)s?\b|` +
		`\b(?:not possible|impossible|unsolvable|not solvable|does not exist|doesn't exist|not have (?:a|any) solution)|\bnone\W*$|` +
		`\b(?:cannot|can't|can not) (?:be (?:used|done|made|obtained|formed|reached|produced|achieved|combined|created|found|solved)|` +
		`make|obtain|form|reach|get|produce|yield|achieve|equal|combine|create)\b|` +
		`[无無]解|[没沒]有(?:解|答案)|^\PL*(?:未|[没沒]有)找到解\PL*$|不存在|不可能|(?:[无無]法|不能)[^，。]{0,30}(?:得到|得出|算出|凑出|凑成|组成)`)

	// vague matches the phrases that may be about anything. They make a claim only in
	// a sentence that speaks of the puzzle, or that says nothing else.
	vague       = lazy.Regexp(`^(?:not possible|impossible|no (?:possible )?ways?|does(?: not|n't) exist|不存在|不可能)$`)
	aboutPuzzle = lazy.Regexp(`\d|\b(?:sol[uv]|number|card|digit|puzzle|problem|hand|target|expression|equation|combination)|[解数數牌题題]`)
	bareClaim   = lazy.Regexp(`^\W*(?:(?:so|thus|hence|therefore|unfortunately)\W+)?(?:(?:it|this|that)(?: is|'s| seems)\W+)?(?:not possible|impossible|不可能)\W*$`)

	// infinitive captures what is said to be impossible, which must be one of the solvingVerbs.
	infinitive   = lazy.Regexp(`^ to (?:\w+ly )?(\w+)`)
	solvingVerbs = strings.Fields("make obtain form reach get produce yield achieve equal combine create solve use do arrive construct write find")

	// disowned matches the start of a clause that makes the phrase after it no claim.
	disowned = lazy.Regexp(`\b(?:not|never|cannot|if|whether|unless|maybe|perhaps|possibly|might|may|could|suppose|assume|assuming|unsure|i doubt|doubtful|(?:false|untrue) that)\b|n't\b|` +
		`\bi (?:\w+ly |just |still )?$|\b(?:found|find|see|know of|with|(?:i|we) (?:have|had|got)) $|` +
		`我(?:也|还|实在)?$|不是|并非|如果|是否|也许|可能|不确定|不一定|未必|不见得`)

	givesUp = lazy.Regexp(`\bi (?:give up|gave up|don't know|do not know)|\bnot sure\b|放弃|不知道`)

	// qualified matches the rest of a sentence that takes the phrase before it back, or narrows it.
	qualified = lazy.Regexp(`\b(?:let me|let's|let us|try|next|but|however|instead|unless|or maybe|or not|wait|for me|yet|so far|` +
		`(?:this|that) (?:way|approach|path|route)|alone|i can|i could|i know|i have|comes to mind|to (?:say|tell|know))\b|` +
		`[?？]|^[决出释]|^(?:[无無]|[没沒]有)解|但|试|吗|不确定`)

	// hedging matches a condition or an alternative, in a sentence whose claiming phrase is replaced by "…".
	// An "or" offers an alternative if it is next to that phrase, or starts a clause.
	hedging = lazy.Regexp(`\b(?:either \w|if\b|unless|provided (?:that|i|we|you|my)\b|assuming|supposing|as long as|otherwise|except)|` +
		`要么|要麼|除非|如果|假如|不能?用分数|否则|否則|(?:可能|也许)有解|有解.?还是|…还是有|` +
		`\b(?:without (?:using )?fractions|(?:with|using|in) (?:only )?(?:integers|whole numbers)(?: only| alone)?)\W*$|\bi (?:may|might|could) (?:well )?(?:be (?:wrong|mistaken)|have (?:missed|overlooked))|` +
		`(?:\bor|或者?)[ ,，]*…|…(?: exists?| found)?[ ,;(—-]*(?:or\b|或)|[,，;；(（] ?或|` +
		`… ?/|(?:solvable|有解) ?/ ?…|\b(?:(?:may|might|could) (?:well |still )?(?:be (?:one|a solution)|exist)|then again)\b|` +
		`\bor,? (?:i|we|you|there|it|is|am|does|did|maybe|perhaps|possibly|else|one|some\w*|(?:a|the) (?:solution|answer))\b`)

	// noCondition matches what only looks like one: "even if" and its like, or the rule that each number is used once.
	noCondition = lazy.Regexp(`even if|with or without|either (?:way|case)|\bif (?:we|you|each|every|all)\b[^,;…]*\bonce\b|(?:如果|若)每[^，…]*一次`)

	// finished matches the end of a claim that has no full stop, and yet was not cut off.
	finished = lazy.Regexp(`(?:^|\d|\b(?:exists?|possible|numbers|cards|digits|input|puzzle|problem|hand|operations|operators|rules|once|found)|点)\W*$`)
)

var plainWords = strings.NewReplacer("_", " ", "’", "'", "*", "", `\ `, " ")

func normalize(text string) string { return plainWords.Replace(strings.ToLower(text)) }

func mentionsClaim(text string) bool {
	return strings.ContainsFunc(text, unicode.IsLetter) && claimPhrase().MatchString(normalize(text))
}

// IsHedgedClaim reports whether text speaks of there being no solution, and stops short of claiming it.
func IsHedgedClaim(text string) bool {
	return mentionsClaim(text) && !hasArithmetic(text) && !isClaim(text)
}

// isClaim reports whether text claims that there is no solution.
func isClaim(text string) bool {
	_, ok := cutClaim(text)
	return ok
}

// cutClaim returns the words after the phrase that makes a claim.
func cutClaim(text string) (rest string, ok bool) {
	text = normalize(text)
	phrase := claimPhrase().FindStringIndex(text)
	if phrase == nil {
		return "", false
	}
	clause := afterLast(text[:phrase[0]], ",.;:\n，。；：")
	rest = text[phrase[1]:]
	if vague().MatchString(text[phrase[0]:phrase[1]]) && !isAboutPuzzle(text, rest) {
		return "", false
	}
	if isHedged(text[:phrase[0]], rest) {
		return "", false
	}
	return rest, !givesUp().MatchString(text) && !disowned().MatchString(clause) && !qualified().MatchString(rest)
}

// isHedged reports whether the sentence round a phrase has an alternative or a condition, or the next sentence starts with one.
func isHedged(before, after string) bool {
	const stops = ".!\n。！"
	sentence := afterLast(before, stops) + "…" + after
	if end := strings.IndexAny(sentence, stops); end >= 0 {
		next := strings.TrimLeft(sentence[end:], stops+" (")
		if _, goesOn := cutAnyPrefix(next, "or ", "or,", "unless ", "otherwise", "或", "除非"); goesOn {
			return true
		}
		sentence = sentence[:end]
	}
	return hedging().MatchString(noCondition().ReplaceAllString(sentence, ""))
}

// isAboutPuzzle takes a sentence with a vague phrase, and the rest of it after that.
func isAboutPuzzle(sentence, rest string) bool {
	if verb := infinitive().FindStringSubmatch(rest); verb != nil {
		return slices.Contains(solvingVerbs, verb[1])
	}
	return aboutPuzzle().MatchString(sentence) || bareClaim().MatchString(sentence)
}

// endsWithClaim reports whether the last sentence of text is a whole one, and claims that there is no solution.
func endsWithClaim(text string) bool {
	const stops = ".!。！"
	text = strings.TrimRight(text, " \t\r\n*_`\"$")
	words := strings.TrimRight(text, stops+"*")
	sentence := afterLast(words, stops+"?？\n")
	rest, ok := cutClaim(sentence)
	hasStop := len(words) < len(text) && !strings.HasSuffix(text, "...")
	return ok && !hasArithmetic(sentence) && !givesUp().MatchString(normalize(lastLine(words))) && (hasStop || finished().MatchString(rest))
}
