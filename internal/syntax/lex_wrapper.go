package syntax

import (
	"strings"
	"unicode"

	"example.com/make24/internal/lazy"
)

// A wrapper is markup round whole sides or steps: a quote, a fence, bold, math mode or a LaTeX style.
// Round any less it is refused, since it might be meant as a pair of brackets.
type wrapper struct {
	token
	closing string // the mark that ends it
	depth   int    // of the brackets round it
}

const bold = "**"

// closingMarks turns the mark that opens a wrapper into the one that closes it, where the two differ.
var closingMarks = strings.NewReplacer(`\(`, `\)`, `\[`, `\]`, "“", "”", `\begin`, `\end`)

// closes reports whether the mark would end the innermost wrapper.
func (l *lexer) closes(mark string) bool {
	if len(l.wrappers) == 0 {
		return false
	}
	w := l.wrappers[len(l.wrappers)-1]
	return mark == w.closing && l.depth == w.depth
}

// opens reports whether a token and its text, where a step starts, would open a wrapper.
func (l *lexer) opens(t symbol, mark string) bool {
	return (t.kind == wrapperToken || mark == bold) && !l.closes(mark)
}

// isWrapper reports whether the operator or bracket just read is markup instead:
// the brace that ends a style, or a ** that cannot be a power.
func (l *lexer) isWrapper(t token) bool {
	switch {
	case t.kind == closeToken:
		return l.closes(l.source(t))
	case t.node != Pow || l.source(t) != bold:
		return false
	case l.closes(bold):
		next, _ := peek(l.rest())
		return !next.startsOperand()
	case l.breaksLine():
		line, _, _ := strings.Cut(l.rest(), "\n")
		return strings.Contains(line, bold)
	}
	return l.startsSide()
}

func (l *lexer) startsSide() bool { return l.startsStep() || l.last().kind == equalsToken }

func (l *lexer) wrap(t token) {
	t.kind = wrapperToken
	mark := l.source(t)
	if l.closes(mark) {
		l.wrappers = l.wrappers[:len(l.wrappers)-1]
		if l.ended.kind != stopToken {
			l.ended = t
		}
		return
	}
	onlyCloses := mark == `\)` || mark == `\]` || mark == "”" || strings.HasPrefix(mark, `\end`)
	if onlyCloses || !l.startsSide() {
		l.fail(Misplaced, t)
	}
	closing := closingMarks.Replace(mark)
	if strings.HasSuffix(mark, "{") { // a LaTeX style
		closing = "}"
	}
	l.wrappers = append(l.wrappers, wrapper{t, closing, l.depth})
	if strings.HasPrefix(mark, "```") {
		l.skipFenceTag()
	}
}

// fenceTag matches the name of a fence's language, such as python3, c++ or shell-session, and the space after it.
var fenceTag = lazy.Regexp(`^ ?[A-Za-z]+(?:\d*|\+\+|#|-[a-z]{2,})\s`)

// skipFenceTag passes over a word after the opening of a fence, unless it is the start of the answer, as K may be.
func (l *lexer) skipFenceTag() {
	tag := fenceTag().FindString(l.rest())
	if tag == "" {
		return
	}
	after := l.rest()[len(tag):]
	body := strings.TrimLeftFunc(after, unicode.IsSpace)
	endsLine := strings.ContainsAny(l.rest()[:len(l.rest())-len(body)], "\r\n")
	next, mark := peek(body)
	if hasUnknown(tag) || endsLine && (next.startsOperand() || l.opens(next, mark)) {
		l.at += len(tag)
	}
}

func hasUnknown(s string) bool {
	for s != "" {
		t, size := scan(s)
		if t.kind == unknownToken {
			return true
		}
		s = s[size:]
	}
	return false
}
