package reply

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/make24/internal/lazy"
	"example.com/make24/internal/syntax"
	"golang.org/x/text/width"
)

// This file tells arithmetic from prose. It only finds where an expression starts and ends:
// what the expression means is for the checker to say.

const (
	operator     = `(?:[-+*/×÷−–·⋅∗^:xX＋－＊／加减減乘除]|乘以|除以|\*\*|\\(?:times|cdot|div|\*))`
	operandStart = `(?:[-−\d０-９(\[{（【√AJQKT` + suits + `]|\.[\d\\]|sqrt|\\(?:left|sqrt|[dt]?frac))`
	operandEnd   = `(?:[\d０-９)\]}）】!‼…AJQKT` + suits + repeats + syntax.Superscripts + `]|\.\.\.)`
	suits        = "♠♥♦♣♤♡♢♧\ufe0f"
	repeats      = "\u0304\u0305\u0307" // the bars and the dot above a decimal that repeats
)

const signs = "+-*/×÷−–·⋅∗^√!‼=()[]{}$ \t\u00a0\u202f＋－＊／＝（）【】加减減乘除" + suits + repeats + syntax.Superscripts

var endsWithDecimal = lazy.Regexp(`\.\d+$`)

// mathLength returns the length of the digit, sign, card or LaTeX command at text[at], or 0 if that is prose.
func mathLength(text string, at int) int {
	rest := text[at:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case strings.HasPrefix(rest, "乘以"), strings.HasPrefix(rest, "除以"), strings.HasPrefix(rest, "等于"):
		return 2 * size
	case unicode.IsDigit(r), strings.ContainsRune(signs, r):
		return size
	case r == '.' && (startsWithDigit(rest[1:]) || strings.HasPrefix(rest, `.\overline`) || strings.HasPrefix(rest, `.\bar`) || strings.HasPrefix(rest, `.\dot`)):
		return size
	case (r == '…' || strings.HasPrefix(rest, "...")) && endsWithDecimal().MatchString(tail(text[:at], maxLead)):
		return len("...") // the decimal repeats; … has as many bytes
	case r == ':' && at > 0 && (text[at-1] == ' ' || startsWithDigit(text[at-1:]) && startsWithDigit(rest[1:])):
		return size // a division, as in 6 : 2 and 6:2, but not in "to make 24: ..."
	case r == '\n' && strings.HasPrefix(strings.TrimLeft(rest[1:], " \t"), "="):
		return size // the equation goes on
	case r == '\\' && len(rest) > 1 && strings.IndexByte("()[]{}*,;! ", rest[1]) >= 0:
		return 2
	}
	switch word := rest[:wordLength(rest)]; word {
	case "x", "X", "A", "J", "Q", "K", "T", "sqrt", `\times`, `\cdot`, `\div`, `\frac`, `\dfrac`, `\tfrac`, `\sqrt`,
		`\left`, `\right`, `\mathbf`, `\displaystyle`, `\overline`, `\bar`, `\dot`:
		return len(word)
	}
	return 0
}

func startsWithDigit(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }

// wordLength returns the length of the English word or the LaTeX command that text starts with.
func wordLength(text string) int {
	isLetter := func(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }
	return len(text) - len(strings.TrimLeftFunc(strings.TrimPrefix(text, `\`), isLetter))
}

// runs yields each longest run of digits and signs.
func runs(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for at := 0; at < len(text); {
			end := at
			for length := mathLength(text, end); length > 0; length = mathLength(text, end) {
				end += length
			}
			if end > at && !yield(span{at, end}) {
				return
			}
			_, size := utf8.DecodeRuneInString(text[end:])
			at = end + max(size, wordLength(text[end:]))
		}
	}
}

var operation = lazy.Regexp(operandEnd + `[\s\x{a0}\x{202f}]*` + operator + `[\s\x{a0}\x{202f}]*` + operandStart +
	`|frac *[{\d]|(?:√|sqrt)[ ({]*\d|\d *\( *\d|\) *\(? *\d|\) *!|[\d)\]][` + syntax.Superscripts + `]`)

// expressions yields the runs in which something is computed.
func expressions(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		const shortest = len("1+2")
		for run := range runs(text) {
			if run.end-run.start >= shortest && operation().MatchString(text[run.start:run.end]) && !yield(run) {
				return
			}
		}
	}
}

// hasProse reports whether text has a word that is no sign, card or command of arithmetic.
func hasProse(text string) bool {
	from := 0
	for run := range runs(text) {
		if strings.ContainsFunc(text[from:run.start], unicode.IsLetter) {
			return true
		}
		from = run.end
	}
	return strings.ContainsFunc(text[from:], unicode.IsLetter)
}

// cutExpression returns the first expression of text, and the lead up to it. With no expression, the lead is all of text.
func cutExpression(text string) (lead, expression string, found bool) {
	for e := range expressions(text) {
		return text[:e.start], text[e.start:e.end], true
	}
	return text, "", false
}

func hasArithmetic(text string) bool {
	_, _, found := cutExpression(text)
	return found
}

// closingExpression returns the last expression of text, if it stands by itself and only closing words follow; or "".
func closingExpression(text string) string {
	var last span
	for last = range expressions(text) {
	}
	before, run, after := text[:last.start], text[last.start:last.end], text[last.end:]
	isCutOff := after == "" && strings.Count(run, "**") == 1 && strings.HasPrefix(strings.TrimSpace(run), "**") && lastLine(before) == ""
	if run == "" || isCutOff || !introduces(before) || !isClosing(after) {
		return ""
	}
	if lastLine(before) == "" || namesAnswer().MatchString(tail(before, maxLead)) {
		run = withoutBullet(run)
	}
	expression := withoutWrappers(run)
	if strings.HasSuffix(before, `\boxed`) {
		expression = strings.TrimPrefix(expression, "{")
		if strings.Count(expression, "}") > strings.Count(expression, "{") {
			expression = strings.TrimSuffix(expression, "}")
		}
	}
	expression = exclaimedValue().ReplaceAllString(expression, "$1")
	if value := statedValue().FindStringSubmatch(after); value != nil {
		expression += " = " + value[1]
	}
	return expression
}

var (
	namesAnswer    = lazy.Regexp(`(?i)\b(?:answer|solution)$`) // so a dash after it is no minus
	exclaimedValue = lazy.Regexp(`(= *\d+)!+$`)
	statedValue    = lazy.Regexp("^[\\s,`]*" + `(?:which |that )?(?:is|equals|gives|makes|is equal to|evaluates to) (\d+(?:[./]\d+)?)`)
)

// firstSide returns an equation up to its "=", in a form that is the same however it is spaced, signed and wrapped.
func firstSide(equation string) string {
	side, _, _ := strings.Cut(narrow(equation), "=")
	return strings.Trim(plainSigns.Replace(withoutWrappers(withoutBullet(side))), "{}")
}

// narrow writes the digits and signs of Chinese text in ASCII, and its word for "equals" as a sign.
func narrow(text string) string { return strings.ReplaceAll(width.Fold.String(text), "等于", "=") }

var plainSigns = strings.NewReplacer(" ", "", `\left`, "", `\right`, "", `\times`, "*", `\cdot`, "*", "×", "*", `\div`, "/", "÷", "/", "−", "-")
