package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/make24/internal/cardtext"
	"example.com/make24/internal/lazy"
	"golang.org/x/text/width"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	numberToken
	superscriptToken
	operatorToken
	openToken
	closeToken
	noteToken // the opening of a Note
	equalsToken
	breakToken // between steps

	// The lexer deals with these itself.
	spaceToken
	newlineToken
	stopToken  // a full stop, or another mark that ends a step
	sizerToken // LaTeX's \left, \right and \big
	suitToken
	wrapperToken
	unknownToken
)

// A symbol is what a token stands for.
type symbol struct {
	kind   tokenKind
	node   Kind // of a number or an operator
	closer byte // of a bracket, the one that closes its pair
	isDash bool // it is a minus that opens a line, with a space after it
}

// A token is the piece of an answer at text[start:end]. With four fields at most, a struct stays in registers.
type token struct {
	symbol
	start, end int32
}

func operator(node Kind) symbol { return symbol{kind: operatorToken, node: node} }

// startsOperand reports whether an expression can start with t.
func (t symbol) startsOperand() bool {
	return t.kind == numberToken || t.kind == openToken || t.node == Sub || t.node == Sqrt || t.node == Frac
}

// endsOperand reports whether an expression can end with t.
func (t symbol) endsOperand() bool {
	return t.kind == numberToken || t.kind == superscriptToken || t.kind == closeToken || t.node.IsFactorial()
}

// words are the tokens of several characters. Of two with the same start, the longer comes first.
var words = []struct {
	text string
	symbol
}{
	{"sqrt", operator(Sqrt)},
	{`\sqrt[`, symbol{kind: unknownToken}}, // some other root
	{`\sqrt`, operator(Sqrt)},
	{`\times`, operator(Mul)},
	{`\cdot`, operator(Mul)},
	{`\ast`, operator(Mul)},
	{`\div`, operator(Div)},
	{`\*\*`, operator(Pow)},
	{`\*`, operator(Mul)},
	{`\frac`, operator(Frac)},
	{`\dfrac`, operator(Frac)},
	{`\tfrac`, operator(Frac)},
	{`\{`, symbol{kind: openToken, closer: '}'}},
	{`\}`, symbol{kind: closeToken, closer: '}'}},
	{`\rightarrow`, symbol{kind: breakToken}},
	{`\Rightarrow`, symbol{kind: breakToken}},
	{`\to`, symbol{kind: breakToken}},
	{`\\`, symbol{kind: newlineToken}},
	{`&=`, symbol{kind: equalsToken}},
	{`& =`, symbol{kind: equalsToken}},
	{`\(`, symbol{kind: wrapperToken}},
	{`\)`, symbol{kind: wrapperToken}},
	{`\[`, symbol{kind: wrapperToken}},
	{`\]`, symbol{kind: wrapperToken}},
	{`__`, symbol{kind: wrapperToken}},
	{`\displaystyle`, symbol{kind: spaceToken}},
	{`\quad`, symbol{kind: spaceToken}},
	{`\,`, symbol{kind: spaceToken}},
	{`\;`, symbol{kind: spaceToken}},
	{`\:`, symbol{kind: spaceToken}},
	{`\!`, symbol{kind: spaceToken}},
	{`\ `, symbol{kind: spaceToken}},
	{`\checkmark`, symbol{kind: stopToken}},

	// Chinese, in both scripts. 除 alone is left out, as 2 除 8 is 8 ÷ 2 at school and 2 ÷ 8 in speech.
	{"加上", operator(Add)},
	{"加", operator(Add)},
	{"减去", operator(Sub)},
	{"減去", operator(Sub)},
	{"减", operator(Sub)},
	{"減", operator(Sub)},
	{"乘以", operator(Mul)},
	{"乘上", operator(Mul)},
	{"乘", operator(Mul)},
	{"除以", operator(Div)},
	{"根号", operator(Sqrt)},
	{"根號", operator(Sqrt)},
	{"等于", symbol{kind: equalsToken}},
	{"等於", symbol{kind: equalsToken}},
	{"得到", symbol{kind: equalsToken}},
	{"得", symbol{kind: equalsToken}},
}

// style matches a LaTeX command that only changes the look of what is in its braces.
const style = `\\(?:math(?:bf|rm|it|sf|tt)|text(?:bf|rm|it|sf|tt)?|boldsymbol|bm|boxed|fbox|underline) ?\{`

var (
	styleOpening = lazy.Regexp(`^` + style)
	styledNumber = lazy.Regexp(`^` + style + `\d+(?:\.\d+)?\}`)
	environment  = lazy.Regexp(`^\\(?:begin|end)\{(?:align|aligned|equation|gather|gathered)\*?\}`)
	sizer        = lazy.Regexp(`^\\(?:left|right|[bB]igg?[lr]?)`)
	noteOpening  = lazy.Regexp(`^[(（] ?(?i:(?:numbers? )?(?:left|remaining)|[还還]?剩[下余餘]?) ?[:：]?`)
)

// foldedRune returns the first rune of s, with a full-width form narrowed, and its length in s.
func foldedRune(s string) (r rune, size int) {
	if s != "" && s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	r, size = foldedWideRune(s)
	return // in this form, it is just short enough to be inlined
}

func foldedWideRune(s string) (rune, int) {
	r, size := utf8.DecodeRuneInString(s)
	if folded := width.LookupRune(r).Folded(); folded != 0 {
		r = folded
	}
	return r, size
}

// Superscripts are the raised digits, from 0 to 9.
const Superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func startsWithDigit(s string) bool {
	r, _ := foldedRune(s)
	return isDigit(r)
}

// cardDigits returns the number for which a letter stands, or "".
func cardDigits(letter rune) string { return cardtext.Letters[string(unicode.ToUpper(letter))] }

// Repeat follows a decimal whose last digit repeats for ever.
const Repeat = "..."

var (
	// repeatMark matches what says so of the digit before it: dots, or a combining bar or dot.
	repeatMark = lazy.Regexp(`^(?:\.\.\.|…|\\[lc]?dots|[\x{304}\x{305}\x{307}])`)
	// markedDigit matches a digit under LaTeX's bar or dot.
	markedDigit = lazy.Regexp(`^\\(?:overline|bar|dot) ?(?:\{\d\}|\d)`)
)

// plainDigits returns a numeral in ASCII, without the style round it, and with Repeat for any mark of one.
func plainDigits(numeral string) string {
	if numeral[0] == '\\' {
		return numeral[strings.IndexByte(numeral, '{')+1 : len(numeral)-1]
	}
	if strings.Trim(numeral, "0123456789._") == "" {
		return numeral
	}
	plain, _ := decimalLength(numeral)
	digits := width.Fold.String(numeral[:plain])
	if plain == len(numeral) {
		return digits
	}
	return digits + strings.TrimFunc(numeral[plain:], func(r rune) bool { return !isDigit(r) }) + Repeat
}

// scan returns the token that s starts with, and its length.
func scan(s string) (symbol, int) {
	r, size := foldedRune(s)
	if isDigit(r) {
		return symbol{kind: numberToken, node: Numeral}, numeralLength(s)
	}
	next, nextSize := foldedRune(s[size:])
	switch r {
	case '.':
		if length := numeralLength(s); length > 0 {
			return symbol{kind: numberToken, node: Numeral}, length
		}
		return symbol{kind: stopToken}, size
	case '。', '点', '點', '✅', '✓', '✔', '☑', '🎉':
		return symbol{kind: stopToken}, size
	case '+', '➕':
		return operator(Add), size
	case '-', '−', '–', '—', '‐', '‑', '➖':
		if next == '>' {
			return symbol{kind: breakToken}, size + nextSize
		}
		return operator(Sub), size
	case '*', 'x', 'X', '×', '·', '⋅', '∙', '∗', '✕', '✖', '⨯':
		if r == '*' && next == '*' {
			return operator(Pow), size + nextSize
		}
		return operator(Mul), size
	case '/', '÷', ':', '∶', '∕', '⁄', '➗':
		return operator(Div), size
	case '^':
		return operator(Pow), size
	case '√':
		return operator(Sqrt), size
	case '!':
		return operator(Factorial), size
	case '‼':
		return operator(DoubleFactorial), size
	case '(':
		if next > '9' || next == ' ' { // most brackets are spared the pattern
			if opening := noteOpening().FindString(s); opening != "" {
				return symbol{kind: noteToken}, len(opening)
			}
		}
		return symbol{kind: openToken, closer: ')'}, size
	case '[', '【', '〔':
		return symbol{kind: openToken, closer: ']'}, size
	case '{':
		return symbol{kind: openToken, closer: '}'}, size
	case ')', ']', '}':
		return symbol{kind: closeToken, closer: byte(r)}, size
	case '】', '〕':
		return symbol{kind: closeToken, closer: ']'}, size
	case '=':
		switch next {
		case '>':
			return symbol{kind: breakToken}, size + nextSize
		case '=':
			return symbol{kind: equalsToken}, size + nextSize
		}
		return symbol{kind: equalsToken}, size
	case ',', ';', '、', '→', '⇒':
		return symbol{kind: breakToken}, size
	case '\n', '\r', '\u2028':
		return symbol{kind: newlineToken}, size
	case ' ', '\u200b', '\u2060', '\ufeff', '\ufe0f': // the last follows an emoji sign
		return symbol{kind: spaceToken}, size
	case '♠', '♥', '♦', '♣', '♤', '♡', '♢', '♧':
		return symbol{kind: suitToken}, size
	case '$', '`', '"', '\'':
		return symbol{kind: wrapperToken}, max(size, len(s)-len(strings.TrimLeft(s, string(r))))
	case '“', '”':
		return symbol{kind: wrapperToken}, size
	}
	switch {
	case cardDigits(r) != "" && cardDigits(next) == "": // two such letters make a word, such as "at"
		return symbol{kind: numberToken, node: Card}, size
	case unicode.IsSpace(r):
		return symbol{kind: spaceToken}, size
	case strings.ContainsRune(Superscripts, r):
		return symbol{kind: superscriptToken, node: Superscript}, len(s) - len(strings.TrimLeft(s, Superscripts))
	}
	return scanWord(s, size)
}

// scanWord is scan for a token of several characters. If there is none, the first size bytes are unknown.
func scanWord(s string, size int) (symbol, int) {
	for _, word := range words {
		if strings.HasPrefix(s, word.text) {
			return word.symbol, len(word.text)
		}
	}
	if command := sizer().FindString(s); command != "" {
		return symbol{kind: sizerToken}, len(command)
	}
	if mark := environment().FindString(s); mark != "" {
		return symbol{kind: wrapperToken}, len(mark)
	}
	if number := styledNumber().FindString(s); number != "" {
		return symbol{kind: numberToken, node: Numeral}, len(number)
	}
	if opening := styleOpening().FindString(s); opening != "" {
		return symbol{kind: wrapperToken}, len(opening)
	}
	return symbol{kind: unknownToken}, size
}

// numeralLength measures the number that s starts with: digits, one point among them, and the mark of a repeat.
func numeralLength(s string) int {
	length, hasPoint := decimalLength(s)
	if !hasPoint {
		return length
	}
	return length + max(len(repeatMark().FindString(s[length:])), len(markedDigit().FindString(s[length:])))
}

// decimalLength is numeralLength without the repeat, or the digit that LaTeX marks as one.
func decimalLength(s string) (length int, hasPoint bool) {
	for length < len(s) {
		r, size := foldedRune(s[length:])
		if rest := s[length+size:]; r == '.' && !hasPoint && (startsWithDigit(rest) || strings.HasPrefix(rest, `\`) && markedDigit().MatchString(rest)) {
			hasPoint = true
		} else if !isDigit(r) {
			break
		}
		length += size
	}
	return length, hasPoint
}

// peek returns the next token in s that is not a space, and its text.
func peek(s string) (symbol, string) {
	for s != "" {
		t, size := scan(s)
		if t.kind != spaceToken {
			return t, s[:size]
		}
		s = s[size:]
	}
	return symbol{}, ""
}

// wordAround widens text[start:end] to the whole word or LaTeX command of which it is a part.
func wordAround(text string, start, end int) (int, int) {
	first, _ := utf8.DecodeRuneInString(text[start:])
	if first != '\\' && !unicode.IsLetter(first) {
		return start, end
	}
	inWord := func(r rune) bool {
		return unicode.IsLetter(r) && unicode.Is(unicode.Han, r) == unicode.Is(unicode.Han, first)
	}
	end = len(text) - len(strings.TrimLeftFunc(text[end:], inWord))
	if first != '\\' && !unicode.Is(unicode.Han, first) { // Chinese has no gap between a word and the operator before it
		start = len(strings.TrimSuffix(strings.TrimRightFunc(text[:start], inWord), `\`))
	}
	return start, end
}
