package rows

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// plainLines reads the rest of a file that has a hand to a line, and perhaps their count first.
func (s *scanner) plainLines() error {
	var counted line
	if len(s.unread) > 1 && s.isCountOf(s.unread[0], s.unread[1]) {
		counted, s.unread = s.unread[0], s.unread[1:]
	}
	for hands := 0; ; hands++ {
		l, err := s.nextFilled()
		if errors.Is(err, io.EOF) {
			return checkCount(counted, hands)
		}
		if err != nil {
			return err
		}
		if hands == 0 && pandasPlaces.MatchString(l.text) {
			s.note(l.number, "read %.60q as a hand; if it numbers the columns, as pandas does, name them with --numbers-field", l.text)
		}
		s.yieldText(l, s.parseListItem)
	}
}

// pandasPlaces matches the header of columns that have no names. Nothing tells it from a hand.
var pandasPlaces = regexp.MustCompile(`^0[,;\t]1[,;\t]2\b`)

// checkCount compares the count of hands with the line that gives it, if one does.
func checkCount(counted line, hands int) error {
	promised, isPromised := wholeNumber(counted)
	if isPromised && promised != hands {
		return fmt.Errorf("line %d gives the count of hands as %d, but %d follow", counted.number, promised, hands)
	}
	return nil
}

// isCountOf reports a lone number above a hand that is written another way, as in programming contests.
func (o *Options) isCountOf(first, second line) bool {
	if !isWholeNumber(first) {
		return false
	}
	if isPacked(second.text, o.HandSize) {
		return !isPacked(first.text, o.HandSize)
	}
	return !isWholeNumber(second)
}

// wholeNumber reads a line that holds nothing else.
func wholeNumber(l line) (int, bool) {
	n, err := strconv.Atoi(trimCell(l.text))
	return n, err == nil && n >= 0
}

func isWholeNumber(l line) bool {
	_, ok := wholeNumber(l)
	return ok
}

// listLabel captures the "1." or "1)" of a numbered list, but not a float of "3. 3. 8. 8.".
var listLabel = regexp.MustCompile(`^(\s*\d+[.)]\s)\s*\S*[^\s.](?:\s|$)`)

// parseListItem is ParseLine for a line that may have a label.
func (o *Options) parseListItem(text string) (Row, error) {
	numbers := cutLine(text).numbers
	if strings.ContainsAny(numbers, ".)") {
		if label := listLabel.FindStringSubmatch(numbers); label != nil {
			text = text[len(label[1]):]
		}
	}
	if strings.ContainsAny(numbers, ";\t") {
		if err := checkThousands(numbers); err != nil {
			return Row{}, err
		}
	}
	row, err := ParseLine(text, o.HandSize)
	if err == nil && row.Answer == "" {
		row.noteOddSize(o.HandSize)
	}
	return row, err
}

// lineParts are the texts of a line's hand, target and answer.
type lineParts struct {
	numbers, target, answer string
	hasTarget               bool
}

var equalsSigns = []string{"=", "->", "→", "＝"}

func cutLine(text string) (parts lineParts) {
	text, parts.answer, _ = cutAtFirst(text, ":", "：")
	parts.numbers, parts.target, parts.hasTarget = cutAtFirst(text, equalsSigns...)
	return parts
}

// cutAtFirst is strings.Cut at whichever sign comes first.
func cutAtFirst(text string, signs ...string) (before, after string, found bool) {
	before = text
	for _, sign := range signs {
		if i := strings.Index(before, sign); i >= 0 {
			before, after, found = text[:i], text[i+len(sign):], true
		}
	}
	return before, after, found
}

// ParseLine reads a row as a person types it.
//
//	line = hand [("=" | "->") target] [":" answer]
func ParseLine(text string, handSize int) (Row, error) {
	parts := cutLine(text)
	row := Row{Answer: strings.TrimSpace(parts.answer)}
	numbers, err := ParseHand(parts.numbers, handSize)
	if err != nil {
		return row, err
	}
	row.setHand(numbers)
	if !parts.hasTarget {
		return row, nil
	}
	if isBlank(parts.target) {
		return row, errors.New("the target is missing after its sign")
	}
	row.Target, err = new(Options).target(parts.target)
	return row, err
}
