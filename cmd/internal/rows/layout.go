package rows

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/make24/internal/cardtext"
)

// maxPreamble is the most lines, blank ones apart, that may stand above the header or the first hand.
const maxPreamble = 20

// scan settles the layout of the file, and reads it. The first of these to come decides:
// the start of JSON, a header with a known name for the numbers, or a hand. Lines above it are titles.
func (s *scanner) scan() error {
	if s.Format == "jsonl" {
		return s.jsonLines()
	}
	start := s.peekPast(undecidedJSON)
	if s.Format == "json" && opensWith(start, "`") { // a Markdown fence
		first, err := s.nextFilled()
		if err != nil {
			return err
		}
		return s.jsonFrom(first)
	}
	if s.Format == "json" || s.Format == "" && s.opensArray(start) {
		return s.jsonValues(s.in, 0, opensWith(start, "["))
	}
	if s.Format == "" && opensWith(start, "{") {
		return s.jsonLines()
	}
	var held []line
	for len(held) <= maxPreamble {
		l, err := s.nextFilled()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if strings.Contains(l.text, "\x00") { // UTF-16 without its mark, or no text at all
			return fmt.Errorf("line %d: %w", l.number, errNotUTF8)
		}
		if s.Format == "" && (opensWith(l.text, "{") || s.opensArray(l.text)) {
			return s.jsonBelow(held, l)
		}
		if h := s.knownHeader(l); h != nil {
			isTitle, err := s.headerFollows()
			if err != nil {
				return err
			}
			if !isTitle {
				return s.table(held, h)
			}
		}
		held = append(held, l)
		if s.endsInHand(held) {
			break
		}
	}
	if len(held) == 0 {
		return errors.New("the input has no puzzles")
	}
	return s.withoutKnownHeader(held)
}

func opensWith(text, bracket string) bool { return strings.HasPrefix(strings.TrimSpace(text), bracket) }

// headerFollows looks at the next line, so that a title such as "Puzzles, week 3" is not taken for the header.
func (s *scanner) headerFollows() (bool, error) {
	next, err := s.nextFilled()
	if errors.Is(err, io.EOF) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	s.unread = []line{next}
	return s.knownHeader(next) != nil, nil
}

// endsInHand reports whether the last of the lines is surely a hand. One with a word in it, such
// as "Week 3, 2024", or with a lone number, may yet prove to be a title, if a header follows.
func (o *Options) endsInHand(lines []line) bool {
	last := len(lines) - 1
	if isWholeNumber(lines[last]) {
		return last > 0 && isWholeNumber(lines[last-1])
	}
	numbers := cutLine(lines[last].text).numbers
	return o.looksLikeHand(lines[last]) && (!longWord.MatchString(numbers) || o.isPacked(numbers))
}

var (
	longWord = regexp.MustCompile(`\pL{3}|\p{Han}`)
	date     = regexp.MustCompile(`^\d{4}[-/.]\d\d?[-/.]\d\d?$`)
)

// looksLikeHand tells a hand, even one with a typing error, from a title or a header: it is mostly numbers.
func (o *Options) looksLikeHand(l line) bool {
	numbers := cutLine(l.text).numbers
	if l.tooLong || o.isPacked(numbers) {
		return true
	}
	items := cardtext.Words(numbers)
	if len(items) == 0 || slices.ContainsFunc(items, namesAField) {
		return false
	}
	items = items[:min(len(items), 100)]
	count := 0
	for _, item := range items {
		if isLikeNumber(item) {
			count++
		}
	}
	if !strings.ContainsFunc(numbers, unicode.IsDigit) { // "A K Q J" is a hand, and "i j k l" is not
		return count == len(items)
	}
	return 2*count > len(items) || 2*count == len(items) && !longWord.MatchString(items[0]) // "4 six" is a hand, and "Week 3" is not
}

// isLikeNumber reports a number, or a word of digits and signs that is no date, such as "3♠" or "3-3-8-8".
func isLikeNumber(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	hasLetter := strings.ContainsFunc(word, unicode.IsLetter) || first == utf8.RuneError // as it may be, in its own encoding
	return isNumber(word) || strings.ContainsFunc(word, unicode.IsDigit) && !hasLetter && !date.MatchString(word)
}

// withoutKnownHeader reads a file from its first lines, of which none has a known name for the numbers among others.
func (s *scanner) withoutKnownHeader(lines []line) error {
	first, hasHand := s.firstHand(lines)
	if !hasHand {
		first = min(1, len(lines)-1) // it may still be a row, with much text beside its hand
	}
	s.unread = slices.Concat(lines[first:], s.unread)
	if first == 0 {
		return s.withoutHeader(nil)
	}
	titles, above := lines[:first-1], lines[first-1]
	if h := s.headerOver(above, lines[first]); h != nil {
		return s.table(titles, h)
	}
	switch {
	case s.namesTheNumbers(above):
		s.NumbersFields = nil // it has been found
		return s.withoutHeader(titles)
	case !hasHand: // nothing says that it is a title, so it gets its own error
		s.unread = slices.Insert(s.unread, 0, above)
		return s.withoutHeader(nil)
	}
	return s.withoutHeader(lines[:first])
}

// withoutHeader reads the plain lines below the titles. They cannot have the columns that flags name.
func (s *scanner) withoutHeader(titles []line) error {
	if err := s.skip(titles); err != nil {
		return err
	}
	first := s.unread[0]
	if err := s.checkNames(first); err != nil && !s.looksLikeHand(first) {
		return err
	}
	if named := s.namedFields(); len(named) > 0 && (s.Format != "lines" || s.AnswersField != "") {
		return fmt.Errorf("no header near line %d has the columns %q", first.number, named)
	}
	if s.IDField != "" {
		s.note(first.number, missingIDNote)
	}
	return s.plainLines()
}

// firstHand returns the index of the first line that looks like a hand, or like the count of the hands right below it.
func (o *Options) firstHand(lines []line) (int, bool) {
	for i, l := range lines {
		isAboveTitle := isWholeNumber(l) && i+1 < len(lines) && !o.looksLikeHand(lines[i+1]) && !o.isPacked(l.text)
		if o.looksLikeHand(l) && !isAboveTitle {
			return i, true
		}
	}
	return 0, false
}

// namedFields returns the names that the flags give, except the id's, which a row may lack.
func (o *Options) namedFields() []string {
	names := slices.Concat(o.NumbersFields, []string{o.TargetField, o.AnswerField, o.AnswersField, o.RowsField}, o.Keep)
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// skip passes over the titles, with a note on each.
func (s *scanner) skip(titles []line) error {
	for _, l := range titles {
		if l.tooLong {
			s.yield(badRecord(l.number, errRowTooLong))
			continue
		}
		if err := s.checkNames(l); err != nil {
			return err
		}
		s.note(l.number, "skipped %.60q, which stands above the puzzles; if it is a header, see --numbers-field", l.text)
	}
	return nil
}

// checkNames refuses the file if a title or a header cannot be read, as either may hold the names.
func (o *Options) checkNames(l line) error {
	if err := o.checkEncoding(l.text); err != nil {
		return fmt.Errorf("line %d: %w", l.number, err)
	}
	return nil
}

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
	if o.isPacked(second.text) {
		return !o.isPacked(first.text)
	}
	return !isWholeNumber(second)
}

// wholeNumber reads a line that holds nothing else.
func wholeNumber(l line) (int, bool) {
	n, err := strconv.Atoi(cardtext.TrimCell(l.text))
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
	row, err := o.ParseLine(text)
	if err == nil && row.Answer == "" && !o.isPacked(numbers) {
		row.noteOddSize(o.HandSize)
	}
	return row, err
}
