package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/phrase"
	"example.com/make24/cmd/internal/terminal"
	"example.com/make24/cmd/internal/worksheet"
	"github.com/spf13/cobra"
)

// sheetOptions shape the worksheets.
type sheetOptions struct {
	title     string
	sheets    int
	keepOrder bool
}

func (o *sheetOptions) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.title, "title", "", "the title of the worksheet")
	flags.IntVar(&o.sheets, "sheets", 1, "how many worksheets, with no puzzle twice")
	flags.BoolVar(&o.keepOrder, "keep-order", false, "do not order a worksheet from easy to hard")
}

func (d *dealPrinter) printWorksheets(cmd *cobra.Command, out io.Writer) error {
	settings, err := d.search.settings()
	if err != nil {
		return err
	}
	isCountGiven := cmd.Flags().Changed("count")
	if !isCountGiven {
		d.count = worksheet.FullPage
	}
	o := worksheet.Options{Lang: d.lang, Title: d.sheet.title, Sheets: d.sheet.sheets}
	if !d.sheet.keepOrder {
		o.Rate = func(ctx context.Context, p make24.Puzzle) (make24.Rating, error) {
			return ask.Within(ctx, d.search.timeout, func(ctx context.Context) (make24.Rating, error) { return settings.Rate(ctx, p) })
		}
	}
	switch {
	case o.Sheets < 1:
		return errors.New("--sheets must be at least 1")
	case d.count > math.MaxInt32/o.Sheets:
		return fmt.Errorf("%w: --count times --sheets is too many puzzles", make24.ErrLimit)
	}
	if err := worksheet.CheckTitle(o.Title); err != nil { // before the dealing, which may be long
		return err
	}
	var exercises []worksheet.Exercise
	if d.input.name != "" {
		exercises, err = d.readExercises(cmd, settings)
	} else {
		exercises, err = d.dealExercises(cmd.Context(), isCountGiven)
	}
	if err != nil {
		return err
	}
	return worksheet.Write(cmd.Context(), out, exercises, o)
}

// dealExercises deals the puzzles for all the sheets, and leaves out repeats.
// If too few fit, that is an error only for several sheets of a count that the user gave.
func (d *dealPrinter) dealExercises(ctx context.Context, isCountGiven bool) (exercises []worksheet.Exercise, err error) {
	spelling, wanted := worksheet.FindDecimals(d.options.Deck), d.count*d.sheet.sheets
	seen := map[worksheet.Identity]bool{}
	err = d.deal(ctx, wanted, terminal.NewProgress(d.stderr, "dealing"), func(deal make24.Deal) error {
		if deal.Repeat && d.sheet.sheets > 1 && isCountGiven {
			return fmt.Errorf("only %d puzzles of a kind fit the request, which is too few for %d sheets of %d with no puzzle twice",
				deal.PoolSize, d.sheet.sheets, d.count)
		}
		if id := worksheet.IdentityOf(deal.Puzzle); !seen[id] {
			seen[id] = true
			exercises = append(exercises, worksheet.NewExercise(deal, spelling, d.lang))
		}
		return nil
	})
	if err == nil && len(exercises) < wanted {
		d.note(sayFewerPuzzles.In(d.lang, len(exercises), wanted))
	}
	return exercises, err
}

var sayFewerPuzzles = phrase.New("too few different puzzles fit the request, so %d are printed, and not %d", "符合要求的不同题目不够，因此只印 %d 道，而不是 %d 道")

// readExercises returns the user's own puzzles, each once, with their solutions.
func (d *dealPrinter) readExercises(cmd *cobra.Command, settings make24.Settings) ([]worksheet.Exercise, error) {
	var target *make24.Rat
	if d.options.Target.Given {
		target = new(make24.Int(d.options.Target.Value))
	}
	defaults, err := ask.NewRowDefaults(d.options.GameOptions, target, !cmd.Flags().Changed("game"))
	if err != nil {
		return nil, err
	}
	puzzles, err := d.readPuzzles(d.input, defaults)
	if err != nil {
		return nil, err
	}
	var exercises []worksheet.Exercise
	for _, p := range d.withoutRepeats(puzzles) {
		deal, err := ask.Within(cmd.Context(), d.search.timeout, func(ctx context.Context) (make24.Deal, error) {
			return worksheet.SolveForKey(ctx, settings, p.Puzzle)
		})
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", p.line, err)
		}
		if !deal.Solvable {
			d.note(fmt.Sprintf("line %d: the puzzle has no solution, and the key says so", p.line), ask.ProofNote(p.Rules, d.lang))
		}
		exercises = append(exercises, worksheet.NewExercise(deal, worksheet.FindDecimals(p.text), d.lang))
	}
	if len(exercises) < d.sheet.sheets {
		return nil, fmt.Errorf("the file has %s, which is too few for %s", plural(len(exercises), "puzzle"), plural(d.sheet.sheets, "sheet"))
	}
	return exercises, nil
}

// withoutRepeats leaves out, with a note, each puzzle that has come before.
func (a *app) withoutRepeats(puzzles []locatedPuzzle) (distinct []locatedPuzzle) {
	firstLines := map[worksheet.Identity]int{}
	for _, p := range puzzles {
		id := worksheet.IdentityOf(p.Puzzle)
		if first, isRepeat := firstLines[id]; isRepeat {
			a.note(fmt.Sprintf("line %d: left out, as it repeats the puzzle of line %d", p.line, first))
			continue
		}
		firstLines[id] = p.line
		distinct = append(distinct, p)
	}
	return distinct
}
