// Package rows finds the puzzles in a user's file. It reads a file rightly, or refuses it with the cause and the remedy.
//
// The first lines settle whether the file has plain hands, a table or JSON; see [scanner.scan]. The columns of a table and
// the fields of a JSON object are then treated alike: a [schema] gives them roles by their names, and a [record] reads their values.
package rows

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/make24"
	"example.com/make24/cmd/internal/override"
	"golang.org/x/text/encoding"
)

// A Row is what a file says of one puzzle.
type Row struct {
	ID      json.RawMessage // nil if there is none
	Numbers []make24.Rat
	Target  *make24.Rat // nil if there is none
	Game    string      // a key of Options.Games, or ""
	Rules   override.Rules
	Answer  string
	Answers []string          // from Options.AnswersField; never empty, if that is set
	Kept    []json.RawMessage // a value for each of Options.Keep
}

// A Record is a row that has been found. Decode does the rest of the work, on any goroutine.
// With an error, it still returns the row's ID and kept fields if it can.
type Record struct {
	Line   int    // the line on which the row starts, from 1
	Text   string // the row as it is written; in a table, only its first line
	Decode func() (Row, error)
}

// Formats are the values that Options.Format may have, beside "".
var Formats = []string{"lines", "csv", "tsv", "jsonl", "json"}

// Options say what to look for.
type Options struct {
	Format   string            // "" to tell from the first lines
	Encoding encoding.Encoding // nil for UTF-8. Callers look it up, as the tables of them all are too large for a browser.

	// The names of columns, or the dotted paths of fields, where they are not the known ones.
	NumbersFields []string
	TargetField   string
	AnswerField   string
	AnswersField  string // a list of replies, in place of one answer
	IDField       string
	RowsField     string   // the array of rows within a JSON object
	Keep          []string // fields to hand back in Row.Kept

	Game   make24.Game            // for the size of a hand, and the target that goes without saying
	Games  map[string]make24.Game // those that a row may name; nil to ignore the field "game"
	Digits bool                   // in a hand of one word, each character is one card, however many there are

	BlankTargets bool // an empty target means none; otherwise its row is bad
	WantTargets  bool // the user has given no target, so a row without one is bad if anything else may be its target

	NeedAnswers  bool     // a row without a field for its answer is bad
	WholeReplies bool     // an answer is a model's reply, and so never a list of steps
	ReplyFields  []string // the fields of the command's own rows, which have their answer in "solution"

	Note func(string) // is told of each title, before any row is yielded
}

// A scanner is one pass over a file.
type scanner struct {
	Options
	*source
	around  *surroundings
	yield   func(Record)
	yielded int
}

// Scan passes yield each row of r, good or bad, in order, and reads no further ahead than it must.
// It returns an error if reading fails, or if something is wrong with the file as a whole.
func Scan(r io.Reader, o Options, yield func(Record)) error {
	if o.Format != "" && !slices.Contains(Formats, o.Format) {
		return fmt.Errorf("the format is one of %q, not %q", Formats, o.Format)
	}
	lines, err := o.open(r)
	if err != nil {
		return err
	}
	s := scanner{Options: o, source: lines, around: new(surroundings), yield: yield}
	if err := s.scan(); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// A doubt reports text that can be read in more than one way. In the first row it refuses the
// whole file, as the other rows will be the same. In a later row it is that row's error.
type doubt struct{ error }

func doubtf(format string, args ...any) error { return doubt{fmt.Errorf(format, args...)} }

// yieldRow yields the row that starts on l. Its error is a doubt about the first row.
func (s *scanner) yieldRow(l line, decode func() (Row, error)) error {
	if l.isTooLong() {
		l.text, decode = "", func() (Row, error) { return Row{}, errRowTooLong }
	}
	if s.yielded == 0 && s.Format != "jsonl" { // a program that names this format may want a reply to each line
		if _, err := decode(); errors.As(err, new(doubt)) {
			return l.wrap(err)
		}
	}
	s.yielded++
	s.yield(Record{l.number, l.text, decode})
	return nil
}

// quote returns a name or a line as a message shows it.
func quote(text string) string { return fmt.Sprintf("%.60q", text) }
