package rows

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// cells are those of one row.
type cells []string

// at returns a cell, or "" if the row has none there.
func (c cells) at(i int) string {
	if i < 0 || i >= len(c) {
		return ""
	}
	return c[i]
}

func countFilled(c cells) (count int) {
	for _, cell := range c {
		if !isBlank(cell) {
			count++
		}
	}
	return count
}

// split returns the cells of one line, or none if its quotes are amiss.
func split(text string, comma rune) cells {
	noMore := &source{in: bufio.NewReader(strings.NewReader(""))}
	c, _ := newSplitter(comma, noMore).split(line{text: text})
	return c
}

// A splitter gives a csv.Reader one line at a time, so that rows keep their line numbers and their limit.
type splitter struct {
	csv    *csv.Reader
	source *source // for a quoted cell that goes on

	pending string // not yet given to the csv.Reader
	size    int    // of the row so far
	further []line // of the row so far, after its first
}

func newSplitter(comma rune, lines *source) *splitter {
	s := &splitter{source: lines}
	s.csv = csv.NewReader(s)
	s.csv.Comma = comma
	s.csv.FieldsPerRecord = -1
	s.csv.TrimLeadingSpace = comma != '\t'
	return s
}

// errQuotes marks the faults of one row, as against a failure to read.
var errQuotes = errors.New("the quotes are amiss")

// split returns the cells of the row that starts on l.
func (s *splitter) split(l line) (cells, error) {
	if l.tooLong {
		return nil, errRowTooLong
	}
	text := l.text
	switch s.csv.Comma {
	case ' ':
		text = strings.TrimSpace(strings.ReplaceAll(text, "\u3000", " ")) // the wide space of Chinese
	case '|': // Markdown puts one at each end too
		text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
	}
	if text == "" {
		return nil, nil
	}
	s.pending, s.size, s.further = text+"\n", len(text), nil
	c, err := s.csv.Read()
	quoting, isQuoting := errors.AsType[*csv.ParseError](err)
	mayBeBare := s.csv.Comma == '\t' || s.csv.Comma == '|' // most writers of these know no quoting
	switch {
	case mayBeBare && (isQuoting || errors.Is(err, errRowTooLong)):
		s.source.unread = slices.Insert(s.source.unread, 0, s.further...)
		return strings.Split(text, string(s.csv.Comma)), nil
	case !isQuoting:
		return c, err
	case len(s.further) > 0:
		last := l.number + len(s.further)
		return nil, fmt.Errorf("%w: %v; a quote that opens here takes in lines %d to %d", errQuotes, quoting.Err, l.number, last)
	}
	return nil, fmt.Errorf("%w: %v", errQuotes, quoting.Err)
}

func (s *splitter) Read(p []byte) (int, error) {
	if s.pending == "" {
		l, err := s.source.next()
		if err != nil {
			return 0, err
		}
		s.further = append(s.further, l)
		s.size += len(l.text) + 1
		if l.tooLong || s.size > maxRowBytes {
			return 0, errRowTooLong
		}
		s.pending = l.text + "\n"
	}
	n := copy(p, s.pending)
	s.pending = s.pending[n:]
	return n, nil
}
