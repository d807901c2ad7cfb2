package make24

import (
	"regexp"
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
	isWhole    bool // of a number
	start, end int32
	number     int32 // its value if isWhole, and otherwise its index in the source's numbers
}

// A source is an answer, split into tokens. The last of them is an endToken.
type source struct {
	text    string
	tokens  []token
	numbers []Rat
}

func (s *source) value(t *token) Rat {
	if t.isWhole {
		return Rat{num: int64(t.number)}
	}
	return s.numbers[t.number]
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
	{`\displaystyle`, token{kind: spaceToken}},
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
func (src *source) scan(t *token, s string) int {
	r, size := foldedRune(s)
	switch r {
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return src.scanNumber(t, s)
	case '.', '。':
		if r == '.' && startsWithDigit(s[size:]) {
			return src.scanNumber(t, s)
		}
		t.kind = stopToken
	case 'A', 'a', 'J', 'j', 'Q', 'q', 'K', 'k':
		t.kind, t.isWhole, t.number = numberToken, true, int32(strings.IndexRune(" A         JQK", unicode.ToUpper(r)))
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
		} else if r == '\\' || unicode.IsLetter(r) {
			return size + len(restOfWord.FindString(s[size:])) // so that the message names all of it
		}
	}
	return size
}

var restOfWord = regexp.MustCompile(`^[A-Za-z]{0,20}`)

// scanNumber reads digits, with a point among them. If they are too many, the token is unknown.
func (src *source) scanNumber(t *token, s string) (size int) {
	var buf [9]byte // so many digits fit a token
	digits, whole, hasPoint := buf[:0], int32(0), false
	for {
		r, more := foldedRune(s[size:])
		if r == '.' && !hasPoint && startsWithDigit(s[size+more:]) {
			hasPoint = true
		} else if r < '0' || r > '9' {
			break
		}
		digits, whole, size = append(digits, byte(r)), 10*whole+r-'0', size+more
	}
	if t.kind, t.isWhole, t.number = numberToken, !hasPoint && len(digits) <= len(buf), whole; !t.isWhole {
		value, err := ParseRat(string(digits))
		if t.number, src.numbers = int32(len(src.numbers)), append(src.numbers, value); err != nil {
			t.kind = unknownToken
		}
	}
	return size
}
