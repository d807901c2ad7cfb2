package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/phrase"
	"example.com/make24/cmd/internal/terminal"
	"github.com/spf13/cobra"
)

func (a *app) dealCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deal",
		Short: "Deal puzzles by difficulty, with no repeats",
		Example: `  make24 deal --count 5 --level hard
  make24 deal --count 1000 --max 100 --from 1 --to 100 --split train --shuffle --seed 7 --json
  make24 deal --count 20 --level easy --worksheet > worksheet.html
  make24 deal --worksheet --file mine.csv --title "Week 3" > worksheet.html`,
		Args: cobra.NoArgs,
	}
	d, flags := dealPrinter{app: a, search: defaultSearchOptions()}, cmd.Flags()
	flags.IntVar(&d.count, "count", 1, "how many puzzles; a worksheet has 20 unless this is given")
	flags.BoolVar(&d.solutions, "solutions", false, "print a solution after each puzzle")
	flags.BoolVar(&d.worksheet, "worksheet", false, "write HTML pages to print, with their answer key")
	flags.BoolVar(&d.json, "json", false, "print a JSON object for each puzzle")
	addSetFlags(cmd, &d.options)
	d.sheet.addFlags(cmd)
	d.input.addFlags(cmd)
	d.search.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return d.run(cmd) }
	return cmd
}

type dealPrinter struct {
	*app
	options                    ask.SetOptions
	search                     searchOptions
	sheet                      sheetOptions
	input                      fileOptions // the file with the user's own puzzles for a worksheet
	count                      int
	solutions, worksheet, json bool
}

// checkFlags refuses a flag that the others would leave without effect.
func (d *dealPrinter) checkFlags(cmd *cobra.Command) error {
	sheetFlag := firstGiven(cmd, "title", "sheets", "keep-order", "file")
	fileFlag := firstGiven(cmd, "format", "encoding", "digits", "rows-field", "numbers-field", "target-field")
	dealerFlag := firstGiven(cmd, "count", "skip", "split", "test-share", "level", "outcome", "unsolvable-share",
		"shuffle", "seed", "size", "min", "max", "deck", "from", "to")
	switch {
	case d.count < 1:
		return errors.New("--count must be at least 1")
	case d.json && d.worksheet:
		return errors.New("give --json or --worksheet, not both")
	case sheetFlag != "" && !d.worksheet:
		return fmt.Errorf("--%s needs --worksheet", sheetFlag)
	case fileFlag != "" && d.input.name == "":
		return fmt.Errorf("--%s needs --file", fileFlag)
	case dealerFlag != "" && d.input.name != "":
		return fmt.Errorf("--%s is for puzzles that are dealt, not for puzzles from --file", dealerFlag)
	}
	return nil
}

func (d *dealPrinter) run(cmd *cobra.Command) error {
	if err := d.checkFlags(cmd); err != nil {
		return err
	}
	out := bufio.NewWriter(d.stdout)
	var err error
	if d.worksheet {
		err = d.printWorksheets(cmd, out)
	} else {
		err = d.printRows(cmd.Context(), out)
	}
	return cmp.Or(err, out.Flush()) // the puzzles so far, even if the dealer gives up
}

func (d *dealPrinter) printRows(ctx context.Context, out *bufio.Writer) error {
	write, toTerminal := d.rowWriter(out), terminal.ShowsOnTerminal(d.stdout)
	var bar *terminal.Progress
	if !toTerminal {
		bar = terminal.NewProgress(d.stderr, "dealing")
	}
	return d.deal(ctx, d.count, bar, func(deal make24.Deal) error {
		if err := write(ask.NewDealRow(deal)); err != nil || !toTerminal {
			return err
		}
		return out.Flush()
	})
}

func (d *dealPrinter) rowWriter(out io.Writer) func(ask.DealRow) error {
	if d.json {
		encoder := ask.NewEncoder(out)
		return func(row ask.DealRow) error { return encoder.Encode(row) }
	}
	named, _ := d.options.GameOptions.Build() // a reader of the lines knows this game's target, and not --target
	return func(row ask.DealRow) error {
		line := plainPuzzle(row.Heading, named)
		switch {
		case d.solutions && row.Solved:
			line += ": " + row.Solution + " = " + row.Target.String()
		case d.solutions:
			line += ": " + phrase.NoSolution.In(d.lang)
		}
		return writeLines(out, []string{line})
	}
}

// deal passes count puzzles to use, and gives each note on them once.
func (d *dealPrinter) deal(ctx context.Context, count int, bar *terminal.Progress, use func(make24.Deal) error) error {
	defer bar.Erase()
	defer runtime.KeepAlive(newBallast())
	settings, err := d.search.settings()
	if err != nil {
		return err
	}
	dealer, err := ask.Within(ctx, d.search.timeout, func(ctx context.Context) (*make24.Dealer, error) { return d.options.Dealer(ctx, settings) })
	if err != nil {
		return err
	}
	var notes []string
	for dealt := range count {
		deal, err := ask.Within(ctx, d.search.timeout, dealer.Deal)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := use(deal); err != nil {
			return err
		}
		known := len(notes)
		notes = ask.AddNotes(notes, ask.DealNote(dealer, deal, d.lang))
		if !d.worksheet { // which leaves repeats out
			notes = ask.AddNotes(notes, ask.RepeatNote(dealer, deal, d.lang))
		}
		if len(notes) > known {
			bar.Erase()
			d.note(notes[known:]...)
		}
		bar.Show(int64(dealt+1), int64(count))
	}
	return nil
}
