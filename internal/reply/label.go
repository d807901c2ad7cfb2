package reply

import (
	"encoding/json"
	"strings"
	"unicode"

	"example.com/make24/internal/lazy"
)

// A labelKind says how surely some words announce the answer.
type labelKind int

const (
	notALabel labelKind = iota
	remark              // "so the answer is", which counts as a revision, or at the end of a reply that has no other mark
	aside               // "my answer:" in mid-sentence, which counts as a revision, or in a reply that has no other mark
	statement           // "the final answer is", or a title without a colon, which is an aside unless it offers something
	heading             // "Answer:" at the start of a sentence, "Final answer:" anywhere, or a key in JSON
)

// A label is the words that announce an answer. The answer starts at its end.
type label struct {
	span
	kind           labelKind
	isKey, hasVerb bool
}

// lastLabel returns the last answer with a label, and whether it is firm enough to outrank other markers.
func lastLabel(text string) (m mark, isFirm bool) {
	surest := notALabel
	for _, l := range labels(text, 0) {
		switch found := l.mark(text); {
		case l.kind == heading, l.kind == statement && hasOffer(found.content):
			return found, true
		case l.kind <= surest:
		case l.kind != remark || hasArithmetic(found.content) && isClosing(text[found.end:]) && !isDoubted(text[:found.start]):
			m, surest = found, l.kind
		}
	}
	return m, false
}

// labels returns the last labels from an offset on, the very last first.
func labels(text string, from int) (found []label) {
	const most = 16 // each may be read to the end of the text, and the work must stay linear
	lower := lowerASCII(text)
	for at := len(lower) - 1; at >= from && len(found) < most; at-- {
		const length = len("answer") // 答案 has as many bytes
		if word := head(lower[at:], length); word == "answer" || word == "答案" {
			if l := readLabel(lower, span{at, at + length}); l.kind != notALabel {
				found = append(found, l)
			}
		}
	}
	return found
}

// maxLead is how many bytes are read on each side of a word to tell what it is.
const maxLead = 40

var (
	// labelStart matches the text before the word "answer". Its groups are the start of a line, the end of a sentence, and "final".
	labelStart = lazy.Regexp(`(?:((?:^|\n)[^\pL\n]*)|([.!。！][ \t*_#>-]*))?(final|最终|最終|最后)?[ \t*_#>-]*$`)

	// labelEnd matches what makes a label of that word. Its groups are the end of a JSON key, a colon, a verb, and the end of a title.
	labelEnd = lazy.Regexp(`^(?:(":|':|" :)|([*_ }】]*[:：]|】)|` +
		`[*_ }]*((?:is|(?:would|will|should|must|has to) be)\b|(?:就|即|[应應][该該当]?)?[是为為])(?:[*_ ]*[:：])?|[*_ }]*(\r*\n))`)
)

// readLabel reads the label around the word "answer".
func readLabel(lower string, word span) label {
	before, end := tail(lower[:word.start], maxLead), labelEnd().FindStringSubmatch(head(lower[word.end:], maxLead))
	if end == nil || strings.HasSuffix(before, "<") || strings.HasSuffix(before, "</") {
		return label{}
	}
	start := labelStart().FindStringSubmatchIndex(before)
	startsLine, startsSentence, isFinal := start[2] >= 0, start[4] >= 0, start[6] >= 0
	hasColon, lineEnd := end[2] != "", end[4]
	l := label{span: span{word.start, word.end + len(end[0]) - len(lineEnd)}, isKey: end[1] != "", hasVerb: end[3] != ""}
	switch {
	case l.isKey, hasColon && (isFinal || startsLine || startsSentence):
		l.kind = heading
	case hasColon:
		l.kind = aside
	case l.hasVerb && isFinal, lineEnd != "" && startsLine:
		l.kind = statement
	case l.hasVerb:
		l.kind = remark
	}
	return l
}

// mark returns the label with the answer that it announces.
func (l label) mark(text string) mark {
	rest := text[l.end:]
	if l.isKey {
		content, length := jsonValue(rest)
		return mark{span{l.start, l.end + length}, Label, content}
	}
	s := announced(rest)
	content, _, _ := strings.Cut(rest[s.start:s.end], "</answer>")
	if s.start > 0 && strings.Contains(content, "=") && !strings.Contains(content, "\n") {
		content = withoutBullet(content) // of a list with one item
	}
	return mark{span{l.start, l.end + s.end}, Label, content}
}

// looseString matches a string as Python prints it, or one whose LaTeX is not escaped.
var looseString = lazy.Regexp(`^\s*['"]([^'"]*)['"]`)

// jsonValue reads the string or the list of steps that text starts with. Failing that, it takes the rest of the line.
func jsonValue(text string) (content string, length int) {
	if decoder := json.NewDecoder(strings.NewReader(text)); decoder.Decode(&content) == nil {
		return content, int(decoder.InputOffset())
	}
	var steps []string
	if decoder := json.NewDecoder(strings.NewReader(text)); decoder.Decode(&steps) == nil {
		return strings.Join(steps, "\n"), int(decoder.InputOffset())
	}
	if quoted := looseString().FindStringSubmatch(firstLine(text)); quoted != nil {
		return quoted[1], len(quoted[0])
	}
	return firstLine(text), len(firstLine(text))
}

var (
	// block matches a fenced or displayed block, to the end of its last line.
	block = lazy.Regexp(`^[* \t]*(?s:` + "```.*?```" + `|""".*?"""|'{3}.*?'{3}|\$\$.*?\$\$|\\\[.*?\\\]).*`)

	// firstStep matches a line that is one step, and so may start a list of them.
	firstStep = lazy.Regexp(`^[\s*]*\d+ *` + operator + ` *\d+ *= *-?[\d./]+[\s,;]*$`)
)

// announced returns the answer in the text after a label: the rest of the line or, if that
// only leads up to it or starts a list, the block of lines that follows.
func announced(text string) span {
	const mostLeads = 3 // the label's own line, and a sentence or two such as "The expression is:"
	rest := text
	for i := 0; i < mostLeads && leadsOn(firstLine(rest)); i++ {
		rest = strings.TrimLeft(rest[len(firstLine(rest)):], " \t\r\n")
	}
	start := len(text) - len(rest)
	if fenced := block().FindString(rest); fenced != "" {
		return span{start, start + len(fenced)}
	}
	if start == 0 && !firstStep().MatchString(firstLine(rest)) {
		return span{0, len(firstLine(rest))}
	}
	length := 0
	for line := range strings.Lines(rest) {
		if length > 0 && (strings.TrimSpace(line) == "" || startsWithProse(line)) {
			break
		}
		length += len(line)
	}
	return span{start, start + len(strings.TrimRight(rest[:length], "\r\n"))}
}

// leadsOn reports whether a line only leads up to the next.
func leadsOn(line string) bool {
	line = strings.Trim(line, "*_} \t\r")
	leads := strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：") || strings.HasSuffix(line, " is")
	return line == "" || leads && !hasOffer(line)
}

// startsWithProse reports whether a line starts with a tag or a word, other than the "Step" of "Step 2:".
func startsWithProse(line string) bool {
	line = strings.TrimLeft(line, " \t*_#>-(✅")
	return strings.HasPrefix(line, "<") ||
		strings.IndexFunc(line, unicode.IsLetter) == 0 && mathLength(line, 0) == 0 && !strings.HasPrefix(lowerASCII(line), "step ")
}
