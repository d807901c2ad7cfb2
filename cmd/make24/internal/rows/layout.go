package rows

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxPreamble is the most lines, blank ones apart, that may stand above the header or the first hand.
const maxPreamble = 20

// scan settles the layout of the file, and reads it.
func (s *scanner) scan() error {
	switch first := string(s.firstBytes()); {
	case s.Format == "jsonl":
		return s.jsonLines()
	case s.Format == "json", s.Format == "" && listOfRows.MatchString(first):
		return s.jsonValues(s.in, 0, strings.HasPrefix(first, "["))
	}
	var above []line
	for len(above) <= maxPreamble {
		l, err := s.nextFilled()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		text := strings.TrimSpace(l.text)
		if l.tooLong {
			s.yield(badRecord(l.number, errRowTooLong))
			continue
		} else if s.Format == "" && (strings.HasPrefix(text, "{") || text == "[" || listOfRows.MatchString(text)) {
			return s.jsonFrom(l, above)
		}
		if h, found := s.header(l); found && s.Format != "lines" {
			s.skip(above)
			return s.table(h)
		}
		if _, isCount := count(l); isData(text) && !mayBeTitle(l) && !(isCount && !slices.ContainsFunc(above, isLoneNumber)) {
			return s.plainLines(above, l)
		}
		above = append(above, l)
	}
	if len(above) == 0 {
		return errors.New("the input has no puzzles")
	}
	if err := s.unknownHeader(above[:min(2, len(above))]); err != nil && !mayBeTitle(above[0]) {
		return err
	}
	s.unread = above // nothing says that they are titles, so each gets its own error
	_, err := s.eachLine(ParseLine)
	return err
}

// listOfRows matches the first two bytes of a JSON array of rows. A line such as [3, 3, 8, 8] is one hand.
var listOfRows = regexp.MustCompile(`^\[[{\["\]]`)

func (s *scanner) skip(titles []line) {
	for _, l := range titles {
		if s.Note != nil {
			s.Note(fmt.Sprintf("line %d: skipped %.60q, which stands above the puzzles", l.number, l.text))
		}
	}
}

// isData tells a hand, even one with a typing error, from a title: it is mostly numbers.
func isData(text string) bool {
	numbers, _, _, _ := cutLine(text)
	if cardLike.MatchString(numbers) && !year.MatchString(numbers) {
		return true
	}
	items, balance := words(numbers), 0
	for i, item := range items[:min(len(items), 100)] {
		weight := 2
		if i == 0 {
			weight = 3 // breaks a tie: "Week 3" is a title, and "3 x" is not
		}
		if _, err := ParseNumber(item); err != nil {
			weight = -weight
		}
		balance += weight
	}
	return balance > 0
}

var (
	cardLike = regexp.MustCompile(`^(?:[\s,;]*\pL[\s,;])*[\s,;]*\d(?:\PL|\b\pL\b)*$`) // such as "T 4 4 T", "3♠ 8♦" or "3-3-8-8"
	year     = regexp.MustCompile(`\d{4}`)
	word     = regexp.MustCompile(`\pL{3}`)
)

// mayBeTitle reports a line such as "Week 3, 2024", which is a title if a header follows, and otherwise a faulty hand.
func mayBeTitle(l line) bool {
	numbers, _, _, _ := cutLine(l.text)
	return word.MatchString(numbers) && isData(l.text)
}

// count reads a line that holds only a whole number.
func count(l line) (int, bool) {
	n, err := strconv.Atoi(strings.Trim(l.text, " \t,;"))
	return n, err == nil && n >= 0
}

func isLoneNumber(l line) bool {
	_, is := count(l)
	return is
}

// plainLines reads a file whose first hand is on the given line, or is the lone number above it.
func (s *scanner) plainLines(above []line, first line) error {
	s.unread = []line{first}
	if i := slices.IndexFunc(above, mayBeTitle); i >= 0 && !s.namesTheNumbers(above[len(above)-1]) {
		above, s.unread, first = above[:i], slices.Concat(above[i:], s.unread), above[i]
	}
	var counted line
	if i := slices.IndexFunc(above, isLoneNumber); i >= 0 && (i < len(above)-1 || isLoneNumber(first)) {
		above, s.unread = above[:i], slices.Concat(above[i:], s.unread)
	} else if i >= 0 {
		above, counted = above[:i], above[i]
	}
	if last := len(above) - 1; last >= 0 && s.namesTheNumbers(above[last]) {
		above = above[:last]
	} else if err := s.unknownHeader(append(slices.Clone(above[max(last, 0):]), first)); err != nil {
		return err
	}
	s.skip(above)
	hands, err := s.eachLine(ParseLine)
	if promised, ok := count(counted); ok && promised != hands && errors.Is(err, io.EOF) {
		return fmt.Errorf("line %d gives the count of hands as %d, but %d follow", counted.number, promised, hands)
	}
	return err
}

// unknownHeader reports a pair of lines that are plainly a header and a row, or flags that name columns that are not there.
func (s *scanner) unknownHeader(lines []line) error {
	if len(lines) == 2 && s.Format != "lines" {
		for _, comma := range s.commas() {
			names, cells := filled(split(lines[0].text, comma)), filled(split(lines[1].text, comma))
			if len(names) > 1 && len(names) == len(cells) {
				return fmt.Errorf("line %d looks like a header, but none of %.30q is a known name for the numbers; "+
					"name the column with --numbers-field", lines[0].number, names[:min(len(names), 20)])
			}
		}
	}
	if len(s.NumbersFields) > 0 && s.Format != "lines" {
		return fmt.Errorf("no header near line %d has the columns %q", lines[0].number, s.NumbersFields)
	}
	return nil
}
