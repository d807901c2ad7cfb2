package main

import (
	"cmp"
	"fmt"
	"io"
	"os"

	"example.com/make24"
	"example.com/make24/cmd/internal/rows"
	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/htmlindex"
)

// fileOptions say which file has the puzzles, and how to read it.
type fileOptions struct {
	name string // "" or "-" for standard input
	rows.Options
}

func (o *fileOptions) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.name, "file", "", "read the puzzles from a file; - for standard input")
	choiceFlag(cmd, &o.Format, "format", "the file's format, if it is misjudged", rows.Formats...)
	flags.StringVar(&o.Encoding.Name, "encoding", "", "the file's encoding, such as gbk, if it is not UTF-8")
	flags.StringVar(&o.RowsField, "rows-field", "", "the dotted path of the array of rows in a JSON object")
	flags.StringSliceVar(&o.NumbersFields, "numbers-field", nil, "the column or dotted path of the numbers, or a list of them")
	flags.StringVar(&o.TargetField, "target-field", "", "the column or dotted path of the target")
}

// An input is a file or standard input.
type input struct {
	io.Reader
	name  string // for messages
	close func() error
}

// open looks up the encoding, and opens the file.
func (o *fileOptions) open(stdin io.Reader) (_ input, err error) {
	if name := o.Encoding.Name; name != "" {
		if o.Encoding.Encoding, err = htmlindex.Get(name); err != nil {
			return input{}, fmt.Errorf("--encoding takes a name such as gbk, big5, shift_jis, windows-1252 or utf-16le, not %.40q", name)
		}
	}
	if o.name == "" || o.name == "-" {
		return input{stdin, "standard input", func() error { return nil }}, nil
	}
	file, err := os.Open(o.name)
	if err != nil {
		return input{}, err
	}
	return input{file, o.name, file.Close}, nil
}

// rowDefaults settle a row's target and rules. Its target comes before the flags', and its rules after.
type rowDefaults struct {
	game     make24.Game
	rowGames map[string]make24.Game // that a row may name; none if --game is given
	flags    rows.Rules
	target   *make24.Rat // nil if --target is not given
}

// newRowDefaults takes the target for rows that have none, which may be nil.
func newRowDefaults(o gameOptions, target *make24.Rat, rowsMayNameGames bool) (rowDefaults, error) {
	g, err := o.game()
	d := rowDefaults{game: g, flags: o.Rules, target: target}
	if rowsMayNameGames {
		d.rowGames = map[string]make24.Game{}
		for name, newGame := range games {
			d.rowGames[name] = newGame()
		}
	}
	return d, err
}

// inform tells the reader what it needs to know of the games and the target.
func (d *rowDefaults) inform(o rows.Options) rows.Options {
	o.BlankTargets = d.target != nil
	o.WantTargets = d.target == nil
	o.HandSize = d.game.Size
	if d.rowGames != nil {
		o.HandSizes = map[string]int{}
		for name, g := range d.rowGames {
			o.HandSizes[name] = g.Size
		}
	}
	return o
}

func (d *rowDefaults) question(row rows.Row, lang make24.Language) question {
	g := d.game
	if row.Game != "" {
		g = d.rowGames[row.Game]
	}
	g.Rules = row.RulesOver(g.Rules)
	if g.Rules != d.game.Rules { // --game stands for the flags of its rules
		g.Rules = d.flags.Over(rows.Unusual(d.game.Rules).Over(g.Rules))
	}
	row.Target = cmp.Or(row.Target, d.target)
	return newQuestion(row, g, lang)
}

// A filedPuzzle is a puzzle, and where it stands in a file.
type filedPuzzle struct {
	make24.Puzzle
	line int
	text string // of its row
}

// readPuzzles returns all the puzzles of a file, or the error of its first bad row.
func (a *app) readPuzzles(o fileOptions, d rowDefaults) ([]filedPuzzle, error) {
	file, err := o.open(a.stdin)
	if err != nil {
		return nil, err
	}
	defer file.close()
	var puzzles []filedPuzzle
	var notes []string
	var firstErr error
	o.Note = func(note string) { a.note(note) }
	scanErr := rows.Scan(file, d.inform(o.Options), func(record rows.Record) {
		row, err := record.Decode()
		notes = addNotes(notes, row.Notes)
		p, targetErr := d.question(row, a.lang).puzzle()
		if err := cmp.Or(err, targetErr); err != nil && firstErr == nil {
			firstErr = fmt.Errorf("line %d: %w", record.Line, err)
		}
		puzzles = append(puzzles, filedPuzzle{p, record.Line, record.Text})
	})
	a.note(notes...)
	if err := cmp.Or(firstErr, scanErr); err != nil {
		return nil, fmt.Errorf("%s: %w", file.name, err)
	}
	return puzzles, nil
}
