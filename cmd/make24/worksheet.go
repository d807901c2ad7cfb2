package main

import (
	"context"
	"fmt"
	"io"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/terminal"
	"example.com/make24/cmd/internal/worksheet"
	"github.com/spf13/cobra"
)

func addSheetFlags(cmd *cobra.Command, o *ask.SheetOptions) {
	flags := cmd.Flags()
	flags.StringVar(&o.Title, "title", "", "the title of the worksheet")
	flags.IntVar(&o.Sheets, "sheets", 1, "how many worksheets, with no puzzle twice")
	flags.BoolVar(&o.KeepOrder, "keep-order", false, "do not order a worksheet from easy to hard")
}

func (d *dealPrinter) printWorksheets(cmd *cobra.Command, out io.Writer, settings make24.Settings) error {
	o := d.options
	o.Lang = d.lang
	if cmd.Flags().Changed("count") {
		o.Count = &d.count
	}
	bar := terminal.NewProgress(d.stderr, "dealing")
	defer bar.Erase()
	if d.input.name == "" {
		return o.WriteSheets(cmd.Context(), out, settings, d.watch(bar))
	}
	layout, err := o.Layout(settings, d.watch(bar))
	if err != nil {
		return err
	}
	exercises, err := d.readExercises(cmd, settings)
	if err != nil {
		return err
	}
	return worksheet.Write(cmd.Context(), out, exercises, layout)
}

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
		solution, err := ask.Within(cmd.Context(), d.search.timeout, func(ctx context.Context) (string, error) {
			return worksheet.SolveForKey(ctx, settings, p.Puzzle)
		})
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", p.line, err)
		}
		if solution == "" {
			d.note(fmt.Sprintf("line %d: the puzzle has no solution, and the key says so", p.line), ask.ProofNote(p.Rules, d.lang))
		}
		exercises = append(exercises, worksheet.NewExercise(p.Puzzle, solution, worksheet.FindDecimals(p.text), d.lang))
	}
	if len(exercises) < d.options.Sheets {
		return nil, fmt.Errorf("the file has %s, which is too few for %s", plural(len(exercises), "puzzle"), plural(d.options.Sheets, "sheet"))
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
