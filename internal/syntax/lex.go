package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/make24/internal/lazy"
)

// A lexer splits an answer into tokens. It leaves out spaces, closing marks, the marks of a list
// and wrappers such as $...$, after checking that each stands where it cannot change the meaning.
type lexer struct {
	Options
	text   string
	at     int
	tokens []token
	err    *Error

	depth            int       // of brackets
	wrappers         []wrapper // those still open
	ended            token     // a stop or closing wrapper since the last token
	newline          bool      // a line or a sentence has ended since the last token
	isBetweenSteps   bool      // there is no token yet, or the last is a break
	equated          bool      // this step has an equals sign
	bullet           string    // the operator's sign with which this list starts its lines
	countsInBrackets bool      // this list numbers its lines (1), (2)
}

// lex returns the tokens up to the first error, and then an endToken. It appends them to an empty slice.
func lex(tokens []token, text string, options Options) ([]token, *Error) {
	l := lexer{Options: options, text: text, at: headingLength(text), isBetweenSteps: true, tokens: tokens}
	l.countsInBrackets = countsInBrackets(strings.TrimLeft(l.rest(), "\r\n"))
	for l.at < len(text) && l.err == nil {
		if text[l.at] == ' ' {
			l.at++
		} else if !l.startsStep() || !l.skipListMark() {
			l.take(l.next())
		}
	}
	if len(l.wrappers) > 0 {
		l.fail(Unclosed, l.wrappers[0].token)
	}
	end := len(strings.TrimRightFunc(text, unicode.IsSpace))
	if l.err != nil {
		end = l.err.Offset
		l.cutAtError()
	} else {
		l.trimEnd()
	}
	return append(l.tokens, token{start: int32(end), end: int32(end)}), l.err
}

// cutAtError drops the tokens from the error on, but keeps the end of the step before it.
func (l *lexer) cutAtError() {
	if l.breaksLine() {
		l.breakAt(int32(l.err.Offset))
	}
	for len(l.tokens) > 0 && int(l.last().end) > l.err.Offset {
		l.tokens = l.tokens[:len(l.tokens)-1]
	}
}

// trimEnd drops a closing comma or bare equals sign.
func (l *lexer) trimEnd() {
	if kind := l.last().kind; kind == breakToken || kind == equalsToken && len(l.tokens) > 1 {
		l.tokens = l.tokens[:len(l.tokens)-1]
	}
	if len(l.tokens) == 0 {
		l.err = &Error{Code: Empty}
	}
}

// piecedNumeral matches a numeral under Options.Pieces: one with a point, which may repeat, or one without.
var piecedNumeral = lazy.Regexp(`^(?:(?:\d+_)*\.(?:_\d+)+(?:\.\.\.)?|\d+(?:_\d+)+)`)

func (l *lexer) next() token {
	rest := l.rest()
	s, size := scan(rest)
	if l.Pieces && strings.HasPrefix(rest[size:], "_") {
		if numeral := piecedNumeral().FindString(rest); numeral != "" {
			s, size = symbol{kind: numberToken, node: Numeral}, len(numeral)
		}
	}
	if s.node == Factorial && !l.NoDoubleFactorial {
		if next, nextSize := foldedRune(rest[size:]); next == '!' {
			s.node, size = DoubleFactorial, size+nextSize
		}
	}
	l.at += size
	return token{s, int32(l.at - size), int32(l.at)}
}

func (l *lexer) rest() string          { return l.text[l.at:] }
func (l *lexer) source(t token) string { return l.text[t.start:t.end] }

// last returns the last token, or an endToken if there is none.
func (l *lexer) last() token {
	if len(l.tokens) == 0 {
		return token{}
	}
	return l.tokens[len(l.tokens)-1]
}

func (l *lexer) fail(code Code, t token) {
	if l.err == nil {
		l.err = &Error{Code: code, Offset: int(t.start), Found: l.source(t)}
	}
}

func (l *lexer) take(t token) {
	switch {
	case t.kind == numberToken, t.kind == openToken:
		l.emit(t)
	case t.kind == spaceToken:
	case t.kind == newlineToken:
		l.newline = true
	case t.kind == stopToken, t.node.IsFactorial() && l.exclaims(t):
		l.stop(t)
	case t.kind == sizerToken:
		l.size(t)
	case t.kind == suitToken && l.isBesideNumber(t):
	case t.kind == unknownToken, t.kind == suitToken:
		l.refuse(t)
	case t.kind == wrapperToken, l.isWrapper(t):
		l.wrap(t)
	case t.kind == operatorToken && l.startsLine():
		l.takeBullet(t)
	default:
		l.emit(t)
	}
}

// exclaims reports whether the "!" or "!!" just read can only be punctuation: it follows a stop or a wrapper,
// or it opens a run of marks after the result of a step, and the run is longer than any factorial of the puzzle.
func (l *lexer) exclaims(t token) bool {
	n := len(l.tokens)
	afterResult := n > 2 && l.tokens[n-2].kind == equalsToken && l.tokens[n-1].kind == numberToken
	if l.ended.kind != endToken || !afterResult {
		return l.ended.kind != endToken
	}
	run := l.text[t.start : len(l.text)-len(strings.TrimLeft(l.rest(), "!！‼"))]
	marks := utf8.RuneCountInString(run) + strings.Count(run, "‼")
	return marks > 2 || marks == 2 && l.NoFactorials
}

func (l *lexer) stop(t token) {
	isFullStop := func(t token) bool { return t.kind == stopToken && strings.ContainsAny(l.source(t), ".．。｡") }
	if isFullStop(l.ended) && isFullStop(t) { // the answer trails off
		l.fail(Misplaced, t)
	}
	t.kind = stopToken
	l.ended = t
	l.newline = l.newline || l.equated
}

// size checks that a bracket follows \left or a command like it.
func (l *lexer) size(t token) {
	next, _ := peek(l.rest())
	first, _ := foldedRune(l.rest())
	switch {
	case unicode.IsLetter(first):
		l.refuse(t)
	case next.closer == 0:
		l.fail(Misplaced, t)
	}
}

// isBesideNumber reports whether the suit just read is part of a card, as in ♠A or 10♥. On its own, it might be meant as an operator.
func (l *lexer) isBesideNumber(suit token) bool {
	next, _ := scan(strings.TrimPrefix(l.rest(), emojiSelector))
	return next.kind == numberToken || l.last().kind == numberToken && l.last().end == suit.start
}

// emojiSelector follows a sign that is to be drawn as an emoji.
const emojiSelector = "\ufe0f"

func (l *lexer) refuse(t token) {
	if r, _ := utf8.DecodeRuneInString(l.source(t)); r == utf8.RuneError {
		l.fail(NotUTF8, t)
		return
	}
	start, end := wordAround(l.text, int(t.start), int(t.end))
	l.fail(Unknown, token{start: int32(start), end: int32(end)})
}

// breaksLine reports whether a new line has ended a step, as it does unless the step plainly goes on.
func (l *lexer) breaksLine() bool { return l.newline && l.depth == 0 && l.last().endsOperand() }

// followsResult reports whether t is a number that only a space parts from the end of an equation: 1+3=4 4*6=24.
func (l *lexer) followsResult(t token) bool {
	isSecond := l.equated && t.kind == numberToken && l.depth == 0 && l.last().kind == numberToken && l.last().end < t.start
	return isSecond && l.tokens[len(l.tokens)-2].node != Frac // \frac 4 4 is one value
}

// startsStep reports whether an operand here would be the first of a step.
func (l *lexer) startsStep() bool { return l.isBetweenSteps || l.breaksLine() }

func (l *lexer) startsLine() bool { return len(l.tokens) == 0 || l.newline && l.startsStep() }

func (l *lexer) breakAt(offset int32) {
	l.tokens = append(l.tokens, token{symbol{kind: breakToken}, offset, offset})
	l.equated = false
}

func (l *lexer) emit(t token) {
	switch {
	case t.kind == breakToken:
		l.equated = false
	case t.kind == noteToken:
	case l.breaksLine() && (t.startsOperand() || t.kind == closeToken), l.followsResult(t):
		l.breakAt(t.start)
	case l.ended.kind == stopToken, l.ended.kind == wrapperToken && t.kind != equalsToken:
		l.fail(Misplaced, l.ended)
	}
	l.tokens = append(l.tokens, t)
	l.ended = token{}
	l.newline = false
	l.isBetweenSteps = t.kind == breakToken
	switch t.kind {
	case equalsToken:
		l.equated = true
	case closeToken:
		l.depth--
	case openToken, noteToken:
		l.depth++
	}
	switch {
	case l.err != nil:
	case l.depth > l.MaxNesting:
		l.err = &Error{Code: TooDeep, Offset: int(t.start), Limit: l.MaxNesting}
	case len(l.tokens) > l.MaxTokens:
		l.err = &Error{Code: TooManyTokens, Offset: int(t.start), Limit: l.MaxTokens}
	}
}
