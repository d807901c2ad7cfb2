package rows

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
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
	noMore := func() (line, error) { return line{}, io.EOF }
	c, _ := newSplitter(comma, noMore).split(line{text: text})
	return c
}

// A splitter gives a csv.Reader one line at a time, so that rows keep their line numbers and their limit.
type splitter struct {
	csv      *csv.Reader
	nextLine func() (line, error) // for a quoted cell that goes on

	pending  string // not yet given to the csv.Reader
	size     int    // of the row so far
	lastLine int    // of the row so far
}

func newSplitter(comma rune, nextLine func() (line, error)) *splitter {
	s := &splitter{nextLine: nextLine}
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
		text = strings.TrimSpace(text)
	case '|': // Markdown puts one at each end too
		text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
	}
	if text == "" {
		return nil, nil
	}
	s.pending, s.size, s.lastLine = text+"\n", len(text), l.number
	c, err := s.csv.Read()
	quoting, isQuoting := errors.AsType[*csv.ParseError](err)
	switch {
	case !isQuoting:
		return c, err
	case s.lastLine > l.number:
		return nil, fmt.Errorf("%w: %v; a quote that opens here takes in lines %d to %d", errQuotes, quoting.Err, l.number, s.lastLine)
	case s.csv.Comma == '\t' || s.csv.Comma == '|': // most writers of these know no quoting
		return strings.Split(text, string(s.csv.Comma)), nil
	}
	return nil, fmt.Errorf("%w: %v", errQuotes, quoting.Err)
}

func (s *splitter) Read(p []byte) (int, error) {
	if s.pending == "" {
		l, err := s.nextLine()
		if err != nil {
			return 0, err
		}
		s.size += len(l.text) + 1
		if l.tooLong || s.size > maxRowBytes {
			return 0, errRowTooLong
		}
		s.pending, s.lastLine = l.text+"\n", l.number
	}
	n := copy(p, s.pending)
	s.pending = s.pending[n:]
	return n, nil
}
