package reply

import (
	"encoding/json"
	"slices"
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
	heading             // "Answer:" at the start of a sentence, or "Final answer:" anywhere
	jsonKey
)

// A label is the words that announce an answer. The answer starts at its end.
type label struct {
	span
	kind labelKind
}

// lastLabel returns the last answer with a label, and whether it is firm enough to outrank other markers.
func lastLabel(text, lower string) (m mark, isFirm bool) {
	var last [jsonKey + 1]label // of each kind
	for _, l := range labels(lower, 0) {
		last[l.kind] = l
	}
	firm := later(last[heading], last[jsonKey])
	if later(firm, last[statement]).kind == statement {
		stated := last[statement].mark(text)
		if firm.kind == notALabel || hasOffer(stated.content) {
			return stated, hasOffer(stated.content)
		}
	}
	switch {
	case firm.kind != notALabel:
		return firm.mark(text), true
	case last[aside].kind == aside:
		return last[aside].mark(text), false
	case last[remark].kind == remark:
		remarked := last[remark].mark(text)
		if hasArithmetic(remarked.content) && isClosing(text[remarked.end:]) && !isDoubted(text[:remarked.start]) {
			return remarked, false
		}
	}
	return mark{}, false
}

// labels returns the labels from an offset on, in order.
func labels(lower string, from int) (found []label) {
	for _, word := range [...]string{"answer", "答案"} {
		for at := from; ; at += len(word) {
			next := strings.Index(lower[at:], word)
			if next < 0 {
				break
			}
			at += next
			if l := readLabel(lower, span{at, at + len(word)}); l.kind != notALabel {
				found = append(found, l)
			}
		}
	}
	slices.SortFunc(found, func(a, b label) int { return a.start - b.start })
	return found
}

func later(a, b label) label {
	if a.kind == notALabel || b.kind != notALabel && b.start > a.start {
		return b
	}
	return a
}

// maxLead is how many bytes are read on each side of a word to tell whether it is a label.
const maxLead = 40

const markdown = " \t*_#>-"

// readLabel reads the label around the word "answer".
func readLabel(lower string, word span) label {
	before := lower[max(0, word.start-maxLead):word.start]
	after := lower[word.end:min(len(lower), word.end+maxLead)]
	if strings.HasSuffix(before, "<") || strings.HasSuffix(before, "</") {
		return label{}
	}
	lead, isFinal := cutAnySuffix(strings.TrimRight(before, markdown), "final", "最终", "最終", "最后")
	lead = strings.TrimRight(lead, markdown)
	startsLine := !strings.ContainsFunc(lastLine(lead), unicode.IsLetter)
	_, startsSentence := cutAnySuffix(lead, ".", "!", "。", "！")
	labelBefore := func(rest string, kind labelKind) label {
		return label{span{word.start, word.end + len(after) - len(rest)}, kind}
	}

	next := strings.TrimLeft(after, "*_ }】")
	afterKey, isKey := cutAnyPrefix(after, `":`, `':`, `" :`)
	afterColon, hasColon := cutAnyPrefix(next, ":", "：")
	if strings.HasPrefix(after, "】") && !hasColon {
		afterColon, hasColon = next, true // 【答案】 needs no colon
	}
	afterVerb, hasVerb := cutVerb(next)
	switch {
	case isKey:
		return labelBefore(afterKey, jsonKey)
	case hasColon && (isFinal || startsLine || startsSentence):
		return labelBefore(afterColon, heading)
	case hasColon:
		return labelBefore(afterColon, aside)
	case hasVerb && isFinal:
		return labelBefore(afterVerb, statement)
	case hasVerb:
		return labelBefore(afterVerb, remark)
	case startsLine && strings.HasPrefix(strings.TrimLeft(next, "\r"), "\n"):
		return labelBefore(next, statement)
	}
	return label{}
}

// cutVerb drops the "is" of "the answer is", and a colon after it.
func cutVerb(text string) (rest string, ok bool) {
	rest, ok = cutAnyPrefix(text, "是", "为", "為", "就是", "即为", "即為", "应该是", "应该为", "应当是", "应是", "应为", "應該是", "應為")
	if !ok {
		rest, ok = cutAnyPrefix(text, "is", "would be", "will be", "should be", "must be", "has to be")
		if !ok || wordLength(rest) > 0 {
			return "", false
		}
	}
	if afterColon, ok := cutAnyPrefix(strings.TrimLeft(rest, "*_ "), ":", "："); ok {
		return afterColon, true
	}
	return rest, true
}

// mark returns the label with the answer that it announces.
func (l label) mark(text string) mark {
	rest := text[l.end:]
	if l.kind == jsonKey {
		content, length := jsonValue(rest)
		return mark{span{l.start, l.end + length}, Label, content}
	}
	s := announced(rest)
	content, _, _ := strings.Cut(rest[s.start:s.end], "<|") // a model's end-of-text token
	content, _, _ = strings.Cut(content, "</answer>")
	if s.start > 0 && strings.Contains(content, "=") && !strings.Contains(content, "\n") {
		content = withoutBullet(content) // of a list with one item
	}
	return mark{span{l.start, l.end + s.end}, Label, content}
}

// jsonValue reads the string or the list of steps that text starts with. Failing that, it takes the rest of the line.
func jsonValue(text string) (content string, length int) {
	decoder := json.NewDecoder(strings.NewReader(text))
	var value json.RawMessage
	var steps []string
	if decoder.Decode(&value) == nil {
		length = int(decoder.InputOffset())
		switch {
		case json.Unmarshal(value, &content) == nil:
			return content, length
		case json.Unmarshal(value, &steps) == nil:
			return strings.Join(steps, "\n"), length
		}
		return string(value), length
	}
	line := firstLine(text)
	if quoted := looseString().FindStringSubmatch(line); quoted != nil {
		return quoted[1], len(quoted[0])
	}
	return line, len(line)
}

// looseString matches a string as Python prints it, or one whose LaTeX is not escaped.
var looseString = lazy.Regexp(`^\s*['"]([^'"]*)['"]`)

// announced returns the answer in the text after a label: the rest of the line or, if that
// only leads up to it or starts a list, the block of lines that follows.
func announced(text string) span {
	const mostLeads = 3 // the label's own line, and a sentence or two such as "The expression is:"
	start := 0
	for range mostLeads {
		line := firstLine(text[start:])
		if !leadsOn(line) {
			break
		}
		start = len(text) - len(strings.TrimLeft(text[start+len(line):], " \t\r\n"))
	}
	rest := text[start:]
	if length := blockLength(rest); length > 0 {
		return span{start, start + length}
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

// firstStep matches a line that is one step, and so may start a list of them.
var firstStep = lazy.Regexp(`^[\s*]*\d+ *` + operator + ` *\d+ *= *-?[\d./]+[\s,;]*$`)

func leadsOn(line string) bool {
	line = strings.Trim(line, "*_} \t\r")
	_, leads := cutAnySuffix(line, ":", "：", " is")
	return line == "" || leads && !hasOffer(line)
}

// blockLength returns the length of the fenced or displayed block that text starts with, or 0.
func blockLength(text string) int {
	for _, pair := range [...][2]string{{"```", "```"}, {`"""`, `"""`}, {"'''", "'''"}, {"$$", "$$"}, {`\[`, `\]`}} {
		inside, isOpened := strings.CutPrefix(strings.TrimLeft(text, "* \t"), pair[0])
		if !isOpened {
			continue
		}
		if _, after, isClosed := strings.Cut(inside, pair[1]); isClosed {
			return len(text) - len(after) + len(firstLine(after))
		}
	}
	return 0
}

// startsWithProse reports whether a line starts with a word, other than the "Step" of "Step 2:".
func startsWithProse(line string) bool {
	line = strings.TrimLeft(line, markdown+"(✅")
	return strings.HasPrefix(line, "<") || mathLength(line, 0) == 0 && !hasPrefixFold(line, "step ") && !strings.HasPrefix(line, `\`) &&
		strings.IndexFunc(line, unicode.IsLetter) == 0
}
