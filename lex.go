package make24

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	numberToken
	operatorToken
	openToken
	closeToken
	fracToken // LaTeX's \frac
	equalsToken
	breakToken // between steps

	// The lexer deals with these itself.
	spaceToken
	newlineToken
	stopToken
	sizerToken // LaTeX's \left and \right
	wrapperToken
	unknownToken
)

// A token is a piece of an answer, at text[start:end].
type token struct {
	kind       tokenKind
	op         Op
	closer     byte // of a bracket, the one that closes its pair
	start, end int32
	value      Rat
}

// words are the tokens of several characters. Of two with the same start, the longer comes first.
var words = []struct {
	text string
	token
}{
	{"sqrt", token{kind: operatorToken, op: Sqrt}},
	{`\sqrt[`, token{kind: unknownToken}}, // some other root
	{`\sqrt`, token{kind: operatorToken, op: Sqrt}},
	{`\times`, token{kind: operatorToken, op: Mul}},
	{`\cdot`, token{kind: operatorToken, op: Mul}},
	{`\div`, token{kind: operatorToken, op: Div}},
	{`\*\*`, token{kind: operatorToken, op: Pow}},
	{`\*`, token{kind: operatorToken, op: Mul}},
	{`\frac`, token{kind: fracToken}},
	{`\dfrac`, token{kind: fracToken}},
	{`\tfrac`, token{kind: fracToken}},
	{`\{`, token{kind: openToken, closer: '}'}},
	{`\}`, token{kind: closeToken, closer: '}'}},
	{`\left`, token{kind: sizerToken}},
	{`\right`, token{kind: sizerToken}},
	{`\(`, token{kind: wrapperToken}},
	{`\)`, token{kind: wrapperToken}},
	{`\[`, token{kind: wrapperToken}},
	{`\]`, token{kind: wrapperToken}},
	{`\quad`, token{kind: spaceToken}},
	{`\,`, token{kind: spaceToken}},
	{`\;`, token{kind: spaceToken}},
	{`\:`, token{kind: spaceToken}},
	{`\!`, token{kind: spaceToken}},
	{`\ `, token{kind: spaceToken}},
}

// foldedRune returns the first rune of s, with a full-width form narrowed, and its length in s.
func foldedRune(s string) (rune, int) {
	if s != "" && s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	r, size := utf8.DecodeRuneInString(s)
	if folded := width.LookupRune(r).Folded(); folded != 0 {
		r = folded
	}
	return r, size
}

func startsWithDigit(s string) bool {
	r, _ := foldedRune(s)
	return '0' <= r && r <= '9'
}

// scan fills in t for the token that s starts with, and returns its length.
func (t *token) scan(s string) int {
	r, size := foldedRune(s)
	switch r {
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return t.scanNumber(s)
	case '.', '。':
		if r == '.' && startsWithDigit(s[size:]) {
			return t.scanNumber(s)
		}
		t.kind = stopToken
	case 'A', 'a', 'J', 'j', 'Q', 'q', 'K', 'k':
		t.kind, t.value = numberToken, Int(strings.IndexRune(" A         JQK", unicode.ToUpper(r)))
	case '+', '➕':
		t.kind, t.op = operatorToken, Add
	case '-', '−', '–', '—', '‐', '‑', '➖':
		t.kind, t.op = operatorToken, Sub
	case '*', 'x', 'X', '×', '·', '⋅', '∙', '∗', '✕', '✖', '⨯':
		t.kind, t.op = operatorToken, Mul
		if next, more := foldedRune(s[size:]); r == '*' && next == '*' {
			t.op, size = Pow, size+more
		}
	case '/', '÷', '∕', '⁄', '➗':
		t.kind, t.op = operatorToken, Div
	case '^':
		t.kind, t.op = operatorToken, Pow
	case '√':
		t.kind, t.op = operatorToken, Sqrt
	case '(', '[', '{':
		t.kind, t.closer = openToken, ")]}"[strings.IndexRune("([{", r)]
	case ')', ']', '}':
		t.kind, t.closer = closeToken, byte(r)
	case '=':
		t.kind = equalsToken
	case ',', ';':
		t.kind = breakToken
	case '\n', '\r', '\u2028':
		t.kind = newlineToken
	case ' ', '\u200b', '\u2060', '\ufeff', '\ufe0f': // the last follows an emoji sign
		t.kind = spaceToken
	case '$', '`':
		t.kind = wrapperToken
		return max(size, len(s)-len(strings.TrimLeft(s, string(r))))
	default:
		for _, word := range words {
			if strings.HasPrefix(s, word.text) {
				*t = word.token
				return len(word.text)
			}
		}
		if t.kind = unknownToken; unicode.IsSpace(r) {
			t.kind = spaceToken
		}
	}
	return size
}

// scanNumber reads digits, with a point among them. If they are too many, the token is unknown.
func (t *token) scanNumber(s string) (size int) {
	var buf [18]byte // so many digits fit a word
	digits, whole, hasPoint := buf[:0], int64(0), false
	for {
		r, more := foldedRune(s[size:])
		if r == '.' && !hasPoint && startsWithDigit(s[size+more:]) {
			hasPoint = true
		} else if r < '0' || r > '9' {
			break
		}
		digits, whole, size = append(digits, byte(r)), 10*whole+int64(r-'0'), size+more
	}
	t.kind, t.value = numberToken, Rat{num: whole}
	if hasPoint || len(digits) > len(buf) {
		var err error
		if t.value, err = ParseRat(string(digits)); err != nil {
			t.kind = unknownToken
		}
	}
	return size
}

// A lexer splits an answer into tokens. It leaves out spaces, a closing full
// stop, and wrappers such as $...$, after checking that they stand in their place.
type lexer struct {
	text     string
	tokens   []token
	depth    int
	wrappers []token // those still open
	ended    token   // a full stop or closing wrapper since the last token
	newline  bool    // a line has ended since the last token
	fault
}

// lex returns the tokens of text, the last of which is an endToken.
func lex(text string) ([]token, fault) {
	l := lexer{text: text}
	if len(text) > maxTextBytes {
		l.report(ReasonLimit, maxTextBytes, fmt.Sprintf("the answer is longer than %d bytes", maxTextBytes))
		return nil, l.fault
	}
	l.tokens = make([]token, 0, min(len(text)/2+4, 64))
	for at := 0; at < len(text) && l.reason != ReasonLimit; {
		if text[at] == ' ' {
			at++
			continue
		}
		var t token
		size := t.scan(text[at:])
		t.start, t.end = int32(at), int32(at+size)
		l.take(t)
		at += size
	}
	if len(l.wrappers) > 0 {
		l.misplaced(l.wrappers[0], "%s is never closed")
	}
	if l.last() == breakToken {
		l.tokens = l.tokens[:len(l.tokens)-1]
	}
	if len(l.tokens) == 0 && l.reason == "" {
		l.report(ReasonNoAnswer, 0, "there is no answer")
	}
	end := int32(len(strings.TrimRightFunc(text, unicode.IsSpace)))
	return append(l.tokens, token{start: end, end: end}), l.fault
}

// last returns the kind of the last token, or endToken if there is none.
func (l *lexer) last() tokenKind {
	if len(l.tokens) == 0 {
		return endToken
	}
	return l.tokens[len(l.tokens)-1].kind
}

func (l *lexer) misplaced(t token, format string) {
	if l.reason == "" {
		l.report(ReasonSyntax, int(t.start), fmt.Sprintf(format, excerpt(l.text[t.start:t.end])))
	}
}

func (l *lexer) take(t token) {
	switch t.kind {
	case spaceToken:
	case newlineToken:
		l.newline = true
	case stopToken:
		if l.ended.kind == stopToken {
			l.misplaced(t, "unexpected %s")
		}
		l.ended = t
	case wrapperToken:
		l.wrap(t)
	case sizerToken:
		var next token
		if next.scan(strings.TrimLeft(l.text[t.end:], " ")); next.closer == 0 {
			l.misplaced(t, "%s needs a bracket after it")
		}
	case unknownToken:
		if text := l.text[t.start:t.end]; len(text) > maxDigits {
			l.report(ReasonLimit, int(t.start), fmt.Sprintf("a number has more than %d digits", maxDigits))
		}
		l.misplaced(t, "%s has no meaning in an answer")
	default:
		l.emit(t)
	}
}

// breaksLine reports whether a new line has ended a step, as it does unless the step plainly goes on.
func (l *lexer) breaksLine() bool {
	return l.newline && l.depth == 0 && (l.last() == numberToken || l.last() == closeToken)
}

func (l *lexer) emit(t token) {
	continues := t.kind == equalsToken || t.kind == operatorToken && t.op != Sub && t.op != Sqrt
	switch {
	case t.kind == breakToken:
	case l.breaksLine() && !continues:
		l.tokens = append(l.tokens, token{kind: breakToken, start: t.start, end: t.start})
	case l.ended.kind == stopToken, l.ended.kind == wrapperToken && t.kind != equalsToken:
		l.misplaced(l.ended, "unexpected %s")
	}
	l.tokens, l.ended.kind, l.newline = append(l.tokens, t), endToken, false
	if t.kind == closeToken {
		l.depth--
	} else if t.kind == openToken {
		if l.depth++; l.depth > maxNesting {
			l.report(ReasonLimit, int(t.start), fmt.Sprintf("brackets are nested more than %d deep", maxNesting))
		}
	}
}

// wrap opens or closes a wrapper, which may hold only whole sides or steps.
func (l *lexer) wrap(t token) {
	mark := l.text[t.start:t.end]
	if n := len(l.wrappers) - 1; n >= 0 && mark == closingMark(l.text[l.wrappers[n].start:l.wrappers[n].end]) {
		if l.wrappers = l.wrappers[:n]; l.ended.kind != stopToken {
			l.ended = t
		}
		return
	}
	last := l.last()
	if mark == `\)` || mark == `\]` || last != endToken && last != breakToken && last != equalsToken && !l.breaksLine() {
		l.misplaced(t, "unexpected %s")
	}
	l.wrappers = append(l.wrappers, t)
}

func closingMark(opening string) string {
	switch opening {
	case `\(`:
		return `\)`
	case `\[`:
		return `\]`
	}
	return opening
}
