package rows

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// jsonFrom reads a file whose JSON starts on the given line.
func (s *scanner) jsonFrom(first line, above []line) error {
	s.skip(above)
	if text := strings.TrimSpace(first.text); text == "{" || text[0] == '[' { // a row is then no line
		s.peek() // passes over the rest of a CRLF
		return s.jsonValues(io.MultiReader(strings.NewReader(text+"\n"), s.in), first.number-1, text[0] == '[')
	}
	s.unread = []line{first}
	return s.jsonLines()
}

func (s *scanner) jsonLines() error {
	_, err := s.eachLine(s.ParseJSON)
	return err
}

// jsonValues reads an array of rows, or objects one after another, however they are
// laid out in lines. It cannot go on after a syntax error, as nothing marks the next row.
func (s *scanner) jsonValues(r io.Reader, linesAbove int, isArray bool) error {
	m := &meter{in: r, lines: newlines(linesAbove)}
	values := json.NewDecoder(m)
	// here returns the line that the decoder has come to.
	here := func() int {
		var ahead newlines
		io.Copy(&ahead, values.Buffered())
		return int(1 + m.lines - ahead)
	}
	broken := func(err error) error {
		return fmt.Errorf("the JSON cannot be read past line %d: %w", here(), unexpectedEOF(err))
	}
	if isArray {
		values.Token()
	}
	for values.More() {
		var raw json.RawMessage
		m.size = 0
		if err := values.Decode(&raw); err != nil {
			return broken(err)
		}
		s.yield(Record{here() - bytes.Count(raw, []byte("\n")), func() (Row, error) { return s.ParseJSON(string(raw)) }})
	}
	if isArray {
		if _, err := values.Token(); err != nil {
			return broken(err)
		}
	}
	if _, err := values.Token(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("line %d: something follows the end of the JSON; for a row on each line, give --format jsonl", here())
	}
	return nil
}

func unexpectedEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// newlines counts those that are written to it.
type newlines int

func (n *newlines) Write(p []byte) (int, error) {
	*n += newlines(bytes.Count(p, []byte("\n")))
	return len(p), nil
}

// A meter counts the lines that pass through it, and stops a row that is too long.
type meter struct {
	in    io.Reader
	lines newlines
	size  int // of the row so far
}

func (m *meter) Read(p []byte) (int, error) {
	if m.size > maxRowBytes {
		return 0, errRowTooLong
	}
	n, err := m.in.Read(p)
	m.lines.Write(p[:n])
	m.size += n
	return n, err
}
