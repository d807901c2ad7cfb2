// Package rows finds the puzzles in a user's file: plain lines, CSV, TSV, JSON Lines or a JSON array.
// It streams, and never waits for more input than the next row needs.
package rows

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/make24"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Row is what a file says of one puzzle.
type Row struct {
	ID      json.RawMessage // nil if there is none
	Numbers []make24.Rat
	Target  *make24.Rat // nil if there is none
	Answer  string
}

// A Record is a row that has been found. Decode does the rest of the work, on any goroutine.
// With an error, it still returns the row's ID if it can.
type Record struct {
	Line   int // on which the row starts, from 1
	Decode func() (Row, error)
}

func badRecord(line int, err error) Record {
	return Record{line, func() (Row, error) { return Row{}, err }}
}

// Formats are the values that Options.Format may have, beside "".
var Formats = []string{"lines", "csv", "tsv", "jsonl", "json"}

// Options say what to look for.
type Options struct {
	Format string // "" to tell from the first lines

	// The names of fields or columns, where they are not the known ones.
	NumbersFields []string
	TargetField   string
	AnswerField   string
	IDField       string

	NeedAnswers  bool         // a row without an answer field is bad
	BlankTargets bool         // an empty target means none; otherwise its row is bad
	Note         func(string) // hears of each line that is skipped
}

// The known names of fields. Where a file has several, the first counts.
var (
	numbersNames = []string{"numbers", "nums", "cards", "puzzle", "puzzles"}
	targetNames  = []string{"target", "goal", "target number", "target_number", "target value", "target_value"}
)

func (o *Options) targetNames() []string {
	if o.TargetField != "" {
		return []string{o.TargetField}
	}
	return targetNames
}

func (o *Options) answerName() string { return cmp.Or(o.AnswerField, "answer") }
func (o *Options) idName() string     { return cmp.Or(o.IDField, "id") }

const maxRowBytes = 4 << 20

var errRowTooLong = fmt.Errorf("%w: the row is longer than 4 MiB", make24.ErrLimit)

// A scanner is one pass over a file.
type scanner struct {
	Options
	source
	yield func(Record)
}

// Scan passes yield each row of r, good or bad, in order. It returns an error if
// reading fails, or if something is wrong with the file as a whole.
func Scan(r io.Reader, o Options, yield func(Record)) error {
	if o.Format != "" && !slices.Contains(Formats, o.Format) {
		return fmt.Errorf("the format is one of %q, not %q", Formats, o.Format)
	}
	text := transform.NewReader(bufio.NewReaderSize(r, 64<<10), unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	s := scanner{o, source{in: bufio.NewReader(text)}, yield}
	if err := s.scan(); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// eachLine yields the lines that are left as records, blank ones apart, and returns their count.
func (s *scanner) eachLine(decode func(text string) (Row, error)) (count int, err error) {
	for ; ; count++ {
		l, err := s.nextFilled()
		switch {
		case err != nil:
			return count, err
		case l.tooLong:
			s.yield(badRecord(l.number, errRowTooLong))
		default:
			s.yield(Record{l.number, func() (Row, error) { return decode(l.text) }})
		}
	}
}

// target reads the text of a target field.
func (o *Options) target(text string) (*make24.Rat, error) {
	if isBlank(text) {
		if o.BlankTargets {
			return nil, nil
		}
		return nil, errors.New("the target is empty; fill it in, or give a default with --target")
	}
	target, err := ParseNumber(text)
	if err != nil {
		return nil, fmt.Errorf("target: %w", err)
	}
	return &target, nil
}
