package make24

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A lexer splits an answer into tokens. It leaves out spaces, a closing full
// stop, and wrappers such as $...$, after checking that they stand in their place.
type lexer struct {
	source
	depth    int
	wrappers []token // those still open
	ended    token   // a full stop or closing wrapper since the last token
	newline  bool    // a line has ended since the last token
	fault
}

func lex(text string) (source, fault) {
	l := lexer{source: source{text: text}}
	if len(text) > maxTextBytes {
		l.report(ReasonLimit, maxTextBytes, fmt.Sprintf("the answer is longer than %d bytes", maxTextBytes))
		return source{}, l.fault
	}
	l.tokens = make([]token, 0, min(len(text)/2+4, 64))
	for at := 0; at < len(text) && l.reason != ReasonLimit; {
		if text[at] == ' ' {
			at++
			continue
		}
		var t token
		size := l.scan(&t, text[at:])
		t.start, t.end = int32(at), int32(at+size)
		l.take(&t)
		at += size
	}
	if len(l.wrappers) > 0 {
		l.misplaced(&l.wrappers[0], "%s is never closed")
	}
	if l.last() == breakToken {
		l.tokens = l.tokens[:len(l.tokens)-1]
	}
	if len(l.tokens) == 0 && l.reason == "" {
		l.report(ReasonNoAnswer, 0, "there is no answer")
	}
	end := int32(len(strings.TrimRightFunc(text, unicode.IsSpace)))
	l.tokens = append(l.tokens, token{start: end, end: end})
	return l.source, l.fault
}

// last returns the kind of the last token, or endToken if there is none.
func (l *lexer) last() tokenKind {
	if len(l.tokens) == 0 {
		return endToken
	}
	return l.tokens[len(l.tokens)-1].kind
}

func (l *lexer) misplaced(t *token, format string) {
	if l.reason == "" {
		l.report(ReasonSyntax, int(t.start), fmt.Sprintf(format, excerpt(l.text[t.start:t.end])))
	}
}

func (l *lexer) take(t *token) {
	switch t.kind {
	case spaceToken:
	case newlineToken:
		l.newline = true
	case stopToken:
		if l.ended.kind == stopToken {
			l.misplaced(t, "unexpected %s")
		}
		l.ended = *t
	case wrapperToken:
		l.wrap(t)
	case sizerToken:
		var next token
		if l.scan(&next, strings.TrimLeft(l.text[t.end:], " ")); next.closer == 0 {
			l.misplaced(t, "%s needs a bracket after it")
		}
	case unknownToken:
		if text := l.text[t.start:t.end]; len(text) > maxDigits {
			l.report(ReasonLimit, int(t.start), fmt.Sprintf("a number has more than %d digits", maxDigits))
		} else if r, _ := utf8.DecodeRuneInString(text); r == utf8.RuneError {
			l.misplaced(t, "%s stands for text that is not UTF-8")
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

func (l *lexer) emit(t *token) {
	continues := t.kind == equalsToken || t.kind == operatorToken && t.op != Sub && t.op != Sqrt
	switch {
	case t.kind == breakToken:
	case l.breaksLine() && !continues:
		l.tokens = append(l.tokens, token{kind: breakToken, start: t.start, end: t.start})
	case l.ended.kind == stopToken, l.ended.kind == wrapperToken && t.kind != equalsToken:
		l.misplaced(&l.ended, "unexpected %s")
	}
	l.tokens, l.ended.kind, l.newline = append(l.tokens, *t), endToken, false
	if t.kind == closeToken {
		l.depth--
	} else if t.kind == openToken {
		if l.depth++; l.depth > maxNesting {
			l.report(ReasonLimit, int(t.start), fmt.Sprintf("brackets are nested more than %d deep", maxNesting))
		}
	}
}

// wrap opens or closes a wrapper, which may hold only whole sides or steps.
func (l *lexer) wrap(t *token) {
	mark := l.text[t.start:t.end]
	if n := len(l.wrappers) - 1; n >= 0 && mark == closingMark(l.text[l.wrappers[n].start:l.wrappers[n].end]) {
		if l.wrappers = l.wrappers[:n]; l.ended.kind != stopToken {
			l.ended = *t
		}
		return
	}
	last := l.last()
	if mark == `\)` || mark == `\]` || last != endToken && last != breakToken && last != equalsToken && !l.breaksLine() {
		l.misplaced(t, "unexpected %s")
	}
	l.wrappers = append(l.wrappers, *t)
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
