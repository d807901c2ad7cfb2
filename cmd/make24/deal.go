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
	"example.com/make24/cmd/internal/phrase"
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
	flags.IntVar(&d.count, "count", 1, "how many puzzles")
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

// A dealRow is a puzzle that has been dealt.
type dealRow struct {
	solvability
	Solution string       `json:"solution,omitzero"`
	Level    make24.Level `json:"level,omitzero"`
}

func newDealRow(deal make24.Deal) dealRow {
	row := dealRow{Level: deal.Level}
	row.Numbers, row.Target, row.Rules = deal.Puzzle.Numbers, &deal.Puzzle.Target, deal.Puzzle.Rules
	if deal.Solvable {
		row.Solved, row.Solution = true, deal.Solution.String()
	}
	return row
}

// repeatNote says that the pool of a deal is spent, or returns "" if it is not.
func repeatNote(d *make24.Dealer, deal make24.Deal, lang make24.Language) string {
	if !deal.Repeat {
		return ""
	}
	kind := ""
	switch {
	case d.UnsolvableShare > 0 && deal.Solvable:
		kind = poolSolvable.In(lang)
	case d.UnsolvableShare > 0:
		kind = poolUnsolvable.In(lang)
	}
	if deal.PoolSize == 1 {
		return poolOfOne.In(lang, kind)
	}
	return poolOfMany.In(lang, deal.PoolSize, kind)
}

type dealPrinter struct {
	*app
	options                    setOptions
	search                     searchOptions
	sheet                      sheetOptions
	input                      fileOptions // of a worksheet's own puzzles
	count                      int
	solutions, worksheet, json bool
}

// checkFlags refuses a flag that the others would leave without effect.
func (d *dealPrinter) checkFlags(cmd *cobra.Command) error {
	ofSheets := firstGiven(cmd, "title", "sheets", "keep-order", "file")
	ofFiles := firstGiven(cmd, "format", "encoding", "rows-field", "numbers-field", "target-field")
	ofDealer := firstGiven(cmd, "count", "skip", "split", "test-share", "level", "outcome", "unsolvable-share",
		"shuffle", "seed", "size", "min", "max", "deck", "from", "to")
	switch {
	case d.count < 1:
		return errors.New("--count must be at least 1")
	case d.json && d.worksheet:
		return errors.New("give --json or --worksheet, not both")
	case ofSheets != "" && !d.worksheet:
		return fmt.Errorf("--%s needs --worksheet", ofSheets)
	case ofFiles != "" && d.input.name == "":
		return fmt.Errorf("--%s needs --file", ofFiles)
	case ofDealer != "" && d.input.name != "":
		return fmt.Errorf("--%s is for puzzles that are dealt, not for those of --file", ofDealer)
	}
	return nil
}

// firstGiven returns the first of the flags that the command line has, or "".
func firstGiven(cmd *cobra.Command, names ...string) string {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return name
		}
	}
	return ""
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
	write, isWatched := d.rowWriter(out), showsOnTerminal(d.stdout)
	var bar *progress
	if !isWatched {
		bar = newProgress(d.stderr, "dealing")
	}
	return d.deal(ctx, d.count, bar, func(deal make24.Deal) error {
		if err := write(newDealRow(deal)); err != nil || !isWatched {
			return err
		}
		return out.Flush()
	})
}

func (d *dealPrinter) rowWriter(out io.Writer) func(dealRow) error {
	if d.json {
		encoder := newEncoder(out)
		return func(row dealRow) error { return encoder.Encode(row) }
	}
	named, _ := d.options.gameOptions.game() // a reader of the lines knows this game's target, and not --target
	return func(row dealRow) error {
		line := plainPuzzle(row.heading, named)
		switch {
		case d.solutions && row.Solved:
			line += ": " + row.Solution + " = " + row.Target.String()
		case d.solutions:
			line += ": " + phrase.NoSolution.In(d.lang)
		}
		return writeLines(out, []string{line})
	}
}

// deal passes count puzzles to use, and notes when they start to repeat.
func (d *dealPrinter) deal(ctx context.Context, count int, bar *progress, use func(make24.Deal) error) error {
	defer bar.erase()
	defer runtime.KeepAlive(newBallast())
	settings, err := d.search.settings()
	if err != nil {
		return err
	}
	dealer, err := within(ctx, d.search.timeout, func(ctx context.Context) (*make24.Dealer, error) { return d.options.dealer(ctx, settings) })
	if err != nil {
		return err
	}
	noted := map[string]bool{}
	for dealt := range count {
		deal, err := within(ctx, d.search.timeout, dealer.Deal)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := use(deal); err != nil {
			return err
		}
		note := repeatNote(dealer, deal, d.lang)
		if note != "" && !noted[note] {
			noted[note] = true
			bar.erase()
			d.note(note)
		}
		bar.show(int64(dealt+1), int64(count))
	}
	return nil
}

// The notes on a pool of puzzles that has run out.
var (
	poolOfOne      = phrase.New("only 1 %spuzzle fits the request, so it repeats", "只有 1 道%s题符合要求，因此会重复")
	poolOfMany     = phrase.New("only %d %spuzzles fit the request, so they repeat", "只有 %d 道%s题符合要求，因此会重复")
	poolSolvable   = phrase.New("solvable ", "有解的")
	poolUnsolvable = phrase.New("unsolvable ", "无解的")
)
