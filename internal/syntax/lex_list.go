package syntax

import (
	"strings"

	"example.com/make24/internal/lazy"
)

const (
	ordinal   = `(?:\d+|[一二三四五六七八九十]+)`
	stepLabel = `(?:(?i:step) ?\d+|第` + ordinal + `步|步[骤驟] ?` + ordinal + `)`
	title     = `(?:(?i:steps|solution steps|working|calculations?)|(?:解[题題]|[计計]算)?(?:步[骤驟]|[过過]程))`
)

// listMark matches what numbers a step, or is a bullet and nothing else.
var listMark = lazy.Regexp(`^(?:` +
	`\*\*` + stepLabel + `(?:\*\*[:：]?|[:：.]\*\*)|` +
	stepLabel + `(?: ?[:：、，,]|[.)] )?|` +
	`\d{1,2}(?:[.)．] |[、）])|` +
	`[①-⑳•◦▪●])`)

// listMarkLength returns the length of the list mark that s starts with, or 0.
func listMarkLength(s string) int {
	// Most steps start with a bracket, or with a number and an operator. They are spared the pattern.
	after := s[numeralLength(s):]
	isProduct := len(after) < len(s) && strings.HasPrefix(after, "*")
	if after == "" || isProduct || strings.IndexByte(" (+-/=\n", after[0]) >= 0 {
		return 0
	}
	return len(listMark().FindString(s))
}

// heading matches a title above the steps, such as "Steps:", which may be in Markdown.
var heading = lazy.Regexp(`^\s*(?:#+ *)?(?:\*\*` + title + `(?:[:：]\*\*|\*\*[:：]?)|` + title + `(?:[:：]|\r?\n))`)

// headingLength returns the length of the heading that an answer starts with, or 0.
func headingLength(text string) int {
	if text == "" || text[0] == '(' || isDigit(rune(text[0])) { // most answers are spared the pattern
		return 0
	}
	return len(heading().FindString(text))
}

var bracketedCount = lazy.Regexp(`^(?:\(\d{1,2}\) |（\d{1,2}）)`)

// countsInBrackets reports whether text numbers its lines (1), (2). Anywhere else, such a number is a factor.
func countsInBrackets(text string) bool {
	return strings.HasPrefix(text, "(1) ") && strings.Contains(text, "\n(2) ") ||
		strings.HasPrefix(text, "（1）") && strings.Contains(text, "\n（2）")
}

// skipListMark passes over "1." or "Step 1:", and reports whether it did.
func (l *lexer) skipListMark() bool {
	length := listMarkLength(l.rest())
	mayBeNumber := startsWithDigit(l.rest())
	if length == 0 && l.countsInBrackets {
		length, mayBeNumber = len(bracketedCount().FindString(l.rest())), true
	}
	if length == 0 {
		return false
	}
	next, mark := peek(l.rest()[length:])
	if mayBeNumber && !next.startsOperand() && !l.opens(next, mark) { // "24." is a whole answer
		return false
	}
	if l.breaksLine() { // or an operator after the mark would carry on the line above
		l.emit(token{symbol{kind: breakToken}, int32(l.at), int32(l.at)})
		l.newline = true
	}
	l.at += length
	return true
}

// takeBullet takes an operator at the start of a line. It may carry on the line above, or be a bullet:
// a plus or a star if the list starts with one, and a dash if markup follows. The parser settles any other dash.
func (l *lexer) takeBullet(t token) {
	sign := l.source(t)
	if !strings.HasPrefix(l.rest(), " ") {
		l.emit(t)
		return
	}
	if len(l.tokens) == 0 && l.bullet == "" && (sign == "*" || sign == "+" || sign == "·") {
		l.bullet = sign
	}
	beforeMarkup := l.opens(peek(l.rest())) || listMarkLength(l.rest()[1:]) > 0 && !startsWithDigit(l.rest()[1:])
	if sign == l.bullet || t.node == Sub && beforeMarkup {
		return
	}
	t.isDash = t.node == Sub
	l.emit(t)
}
