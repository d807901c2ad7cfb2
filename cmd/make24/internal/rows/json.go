package rows

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

var (
	// undecidedJSON matches the start of a file, for as long as opensArray needs more of it.
	undecidedJSON = regexp.MustCompile(`^\s*(?:\[\s*(?:"[^"\r\n]*)?)?$`)

	// arrayStart captures the array's first item, if that is a string.
	arrayStart = regexp.MustCompile(`^\s*\[\s*(?:[{\[\]]|"([^"\r\n]*)"|$)`)
)

// opensArray reports the start of a JSON array of rows. A line such as [3, 3, 8, 8] or ["A", "5", "5", "5"] is one hand.
func (o *Options) opensArray(text string) bool {
	match := arrayStart.FindStringSubmatch(text)
	return match != nil && (!isNumber(match[1]) || isPacked(match[1], o.HandSize))
}

// jsonBelow reads a file whose JSON starts on the given line.
func (s *scanner) jsonBelow(titles []line, first line) error {
	if err := s.skip(titles); err != nil {
		return err
	}
	if opensWith(first.text, "[") {
		return s.jsonFrom(first)
	}
	s.unread = []line{first}
	return s.jsonLines()
}

// jsonFrom reads JSON in any layout, of which the first line has been taken.
func (s *scanner) jsonFrom(first line) error {
	s.peek() // passes over the rest of a CRLF
	whole := io.MultiReader(strings.NewReader(first.text+"\n"), s.in)
	return s.jsonValues(whole, first.number-1, opensWith(first.text, "["))
}

// jsonLines reads a value from each line, unless the first plainly goes on in the next.
func (s *scanner) jsonLines() error {
	values := valueReader{scanner: s}
	for {
		s.limit = values.limit()
		l, err := s.nextFilled()
		if err != nil {
			return err
		}
		if values.count == 0 && s.Format == "" && goesOn(l.text) {
			return s.jsonFrom(l)
		}
		if err := values.read(l); err != nil {
			return err
		}
	}
}

// goesOn reports a line of JSON that ends where no value can.
func goesOn(text string) bool {
	text = strings.TrimSpace(text)
	return strings.TrimRight(text, "{[,:") != text && !strings.HasSuffix(text, "},")
}

// jsonValues reads an array of rows, or objects one after another, however they are
// laid out in lines. It cannot go on after a syntax error, as nothing marks the next row.
func (s *scanner) jsonValues(r io.Reader, linesAbove int, isArray bool) error {
	m := &meter{in: r, lines: newlines(linesAbove), limit: maxRowBytes}
	decoder := json.NewDecoder(m)
	// here returns the line that the decoder has come to.
	here := func() int {
		var ahead newlines
		io.Copy(&ahead, decoder.Buffered())
		return int(1 + m.lines - ahead)
	}
	broken := func(err error) error {
		return fmt.Errorf("the JSON cannot be read past line %d: %w", here(), explainSyntax(err))
	}
	values := valueReader{scanner: s, inArray: isArray}
	if isArray {
		decoder.Token()
	}
	for decoder.More() {
		var raw json.RawMessage
		m.size, m.limit = 0, values.limit()
		if err := decoder.Decode(&raw); err != nil {
			return broken(err)
		}
		start := here() - bytes.Count(raw, []byte("\n"))
		if err := values.read(line{number: start, text: string(raw)}); err != nil {
			return err
		}
	}
	if isArray {
		if _, err := decoder.Token(); err != nil {
			return broken(err)
		}
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("line %d: something follows the end of the JSON; for a row on each line, give --format jsonl", here())
	}
	return nil
}

// checkSyntax reports text that is not one JSON value.
func checkSyntax(text string) error {
	const shallow = 4 << 10 // gjson is about twice as fast, but has no limit on its recursion
	if len(text) <= shallow && gjson.Valid(text) || json.Valid([]byte(text)) {
		return nil
	}
	return fmt.Errorf("the row is not JSON: %w", explainSyntax(json.Unmarshal([]byte(text), new(json.RawMessage))))
}

// explainSyntax adds the remedy to an error from encoding/json.
func explainSyntax(err error) error {
	switch {
	case errors.Is(err, io.EOF):
		return io.ErrUnexpectedEOF
	case strings.HasPrefix(err.Error(), "invalid character 'N'"), strings.HasPrefix(err.Error(), "invalid character 'I'"):
		return fmt.Errorf("%w; JSON has no NaN, None or Infinity, so write null in their place", err)
	}
	return err
}

// newlines counts those that are written to it.
type newlines int

func (n *newlines) Write(p []byte) (int, error) {
	*n += newlines(bytes.Count(p, []byte("\n")))
	return len(p), nil
}

// A meter counts the lines that pass through it, and stops a value that is too long.
type meter struct {
	in    io.Reader
	lines newlines
	size  int // of the value so far
	limit int
}

func (m *meter) Read(p []byte) (int, error) {
	if m.size > m.limit {
		return 0, tooLong(m.limit)
	}
	n, err := m.in.Read(p)
	m.lines.Write(p[:n])
	m.size += n
	return n, err
}
