package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/terminal"
	"example.com/make24/cmd/internal/worksheet"
	"github.com/spf13/cobra"
)

func addSheetFlags(cmd *cobra.Command, o *ask.SheetOptions) {
	flags := cmd.Flags()
	flags.StringVar(&o.Title, "title", "", "the title of the worksheet")
	flags.IntVar(&o.Sheets, "sheets", 1, "how many worksheets; they share puzzles only if too few fit")
	flags.BoolVar(&o.KeepOrder, "keep-order", false, "do not order a worksheet from easy to hard")
	flags.BoolVar(&o.BothSides, "both-sides", false, "add blank backs, to print worksheets on both sides of the paper")
	flags.BoolVar(&o.KeyOnly, "key-only", false, "write only the key of the worksheets of a --seed or a --file")
}

func (d *dealPrinter) printWorksheets(cmd *cobra.Command, out io.Writer, settings make24.Settings) (err error) {
	o := d.options
	o.Lang, o.Count = d.lang, worksheet.FullPage
	if cmd.Flags().Changed("count") {
		o.Count = d.count
	}
	if err := o.Check(math.MaxInt32); err != nil {
		return err
	}
	bar := terminal.NewProgress(d.stderr, "dealing")
	defer bar.Erase()
	var set *worksheet.Set
	if d.input.name == "" {
		set, err = o.DealSheets(cmd.Context(), settings, d.watch(bar))
	} else {
		set, err = d.readSheets(cmd, settings)
	}
	if err != nil {
		return err
	}
	return set.Write(out, o.Options)
}

// readSheets divides the user's own puzzles among the sheets, each once.
func (d *dealPrinter) readSheets(cmd *cobra.Command, settings make24.Settings) (*worksheet.Set, error) {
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
	var pool []worksheet.RatedExercise
	firstLines := map[string]int{}
	for _, p := range puzzles {
		id := worksheet.Identity(p.Puzzle)
		if first, isRepeat := firstLines[id]; isRepeat {
			d.note(fmt.Sprintf("line %d: left out, as it repeats the puzzle of line %d", p.line, first))
			continue
		}
		firstLines[id] = p.line
		e, err := ask.Within(cmd.Context(), d.search.timeout, func(ctx context.Context) (worksheet.RatedExercise, error) {
			return d.exercise(ctx, settings, p)
		})
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", p.line, err)
		}
		pool = append(pool, e)
	}
	if len(pool) < d.options.Sheets {
		return nil, fmt.Errorf("the file has %s, which is too few for %s", plural(len(pool), "puzzle"), plural(d.options.Sheets, "sheet"))
	}
	return worksheet.NewSet(pool, d.options.Sheets, 1, d.options.KeepOrder)
}

// exercise solves one of the user's puzzles, and rates it if the sheets are to be ordered.
func (d *dealPrinter) exercise(ctx context.Context, settings make24.Settings, p locatedPuzzle) (e worksheet.RatedExercise, err error) {
	spelling := worksheet.FindDecimals(p.text)
	solution, err := settings.Simplest(ctx, p.Puzzle)
	if errors.Is(err, make24.ErrNoSolution) {
		d.note(fmt.Sprintf("line %d: the puzzle has no solution, and the key says so", p.line))
		e.Exercise = worksheet.NewExercise(p.Puzzle, "", spelling)
		return e, nil
	}
	e.Exercise = worksheet.NewExercise(p.Puzzle, solution.Pretty(), spelling)
	if err != nil || d.options.KeepOrder {
		return e, err
	}
	rating, err := settings.Rate(ctx, p.Puzzle)
	if errors.Is(err, make24.ErrLimit) {
		return e, nil
	}
	e.Score = &rating.Score
	return e, err
}
