// Package rows finds the puzzles in a user's file: plain lines, a table with a header, or JSON.
// It streams, and never waits for more input than the next row needs.
//
// No line or column is dropped in silence: what is not read is refused, or named in a note.
// So is a JSON field of numbers that may be the target.
package rows

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/override"
)

// A Row is what a file says of one puzzle.
type Row struct {
	ID      json.RawMessage // nil if there is none
	Numbers []make24.Rat
	Target  *make24.Rat // nil if there is none
	Game    string      // a key of Options.HandSizes, or ""
	Answer  string
	Answers []string          // from Options.AnswersField; never empty, if that is set
	Kept    []json.RawMessage // a value for each of Options.Keep
	Notes   []string          // for the user. They name no line, so that each can be shown once.

	rules, nestedRules override.Rules // from fields of their own, and from the object "rules"
}

// A Record is a row that has been found. Decode does the rest of the work, on any goroutine.
// With an error, it still returns the row's ID and kept fields if it can.
type Record struct {
	Line   int    // the line on which the row starts, from 1
	Text   string // the row as it is written; in a table, only its first line
	Decode func() (Row, error)
}

func badRecord(line int, err error) Record {
	return Record{Line: line, Decode: func() (Row, error) { return Row{}, err }}
}

// Formats are the values that Options.Format may have, beside "".
var Formats = []string{"lines", "csv", "tsv", "jsonl", "json"}

// Options say what to look for.
type Options struct {
	Format   string // "" to tell from the first lines
	Encoding Encoding

	// The names of columns, or the dotted paths of fields, where they are not the known ones.
	NumbersFields []string
	TargetField   string
	AnswerField   string
	AnswersField  string // a list of replies, in place of one answer
	IDField       string
	RowsField     string   // the array of rows within a JSON object
	Keep          []string // fields to hand back in Row.Kept

	HandSize  int            // the count of cards in the game's hand, for hands such as 3388
	HandSizes map[string]int // the same, for each game that a row may name
	Digits    bool           // a hand of one word has a card to a character, whatever its length

	BlankTargets bool // an empty target means none; otherwise its row is bad
	WantTargets  bool // where a row has none, a note names the numbers that were ignored

	NeedAnswers  bool     // a row without an answer is bad
	WholeReplies bool     // an answer is a model's reply, and so never a list of steps
	ReplyFields  []string // the fields of the command's own rows, which have their answer in "solution"

	Note func(string) // is told of lines and columns that are passed over; it may be nil
}

// The known names of fields. Where a file has several, the first counts.
var (
	numbersNames = []string{"numbers", "nums", "cards", "puzzle", "puzzles", "数字", "數字", "牌"}
	targetNames  = []string{"target", "goal", "target number", "target_number", "target value", "target_value", "目标", "目標"}
	answerNames  = []string{"answer", "答案"}
	idNames      = []string{"id"}
)

// namesOr returns the name that a flag gives, if it does, and otherwise the known ones.
func namesOr(given string, known []string) []string {
	if given != "" {
		return []string{given}
	}
	return known
}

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
	text, err := o.open(r)
	if err != nil {
		return err
	}
	s := scanner{o, source{in: text, limit: maxRowBytes}, yield}
	if err := s.scan(); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func (s *scanner) note(line int, format string, args ...any) {
	if s.Note != nil {
		s.Note(fmt.Sprintf("line %d: ", line) + fmt.Sprintf(format, args...))
	}
}

// yieldText yields a row that decode will read, if it is not too long.
func (s *scanner) yieldText(l line, decode func(text string) (Row, error)) {
	if l.tooLong || len(l.text) > maxRowBytes {
		s.yield(badRecord(l.number, errRowTooLong))
		return
	}
	s.yield(Record{l.number, l.text, func() (Row, error) {
		if err := s.checkEncoding(l.text); err != nil {
			return Row{}, err
		}
		return decode(l.text)
	}})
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

// handSize returns the count of cards in the row's own game, or else in the file's.
func (o *Options) handSize(row *Row) int {
	if row.Game != "" {
		return o.HandSizes[row.Game]
	}
	return o.HandSize
}

// packedSize returns the length of a word that has a card to a character, as [ParseHand] takes it.
func (o *Options) packedSize(row *Row) int {
	if o.Digits {
		return AnyLength
	}
	return o.handSize(row)
}

// answerField returns the name that a flag gives to the answer or to the list of replies, and that flag.
func (o *Options) answerField() (name, flag string) {
	if o.AnswersField != "" {
		return o.AnswersField, "--answers-field"
	}
	return o.AnswerField, "--answer-field"
}

const missingIDNote = "a row lacks the field of --id-field, and has no id"

const targetAdvice = "if the target is there, name it with --target-field"

// listed joins names for a message, and counts those that are too many to show.
func listed(names []string) string {
	const maxShown = 30
	if len(names) > maxShown {
		return fmt.Sprintf("%s and %d more", listed(names[:maxShown]), len(names)-maxShown)
	}
	return strings.Join(names, ", ")
}

// quote returns a name as a message shows it.
func quote(name string) string { return fmt.Sprintf("%.40q", name) }
