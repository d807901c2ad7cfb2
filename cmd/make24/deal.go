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
	"example.com/make24/cmd/internal/rows"
	"example.com/make24/cmd/internal/terminal"
	"github.com/spf13/cobra"
)

func (a *app) dealCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deal",
		Short: "Deal puzzles by difficulty, with no repeats",
		Example: `  make24 deal --count 5 --level hard
  make24 deal --count 1000 --max 100 --from 1 --to 100 --split train --shuffle --seed 7 --json
  make24 deal --game countdown --large 2
  make24 deal --count 1000 --split train --exclude benchmark.csv --seed 1 --prompts > train.jsonl
  make24 deal --count 20 --level easy --method 3x8 --worksheet > worksheet.html
  make24 deal --worksheet --file mine.csv --title "Week 3" > worksheet.html`,
		Args: cobra.NoArgs,
	}
	d, flags := dealPrinter{app: a, search: defaultSearchOptions()}, cmd.Flags()
	flags.IntVar(&d.count, "count", 1, "how many puzzles; a worksheet has 20 unless this is given")
	flags.BoolVar(&d.solutions, "solutions", false, "print a solution after each puzzle")
	flags.BoolVar(&d.worksheet, "worksheet", false, "write HTML pages to print, with their answer key")
	flags.BoolVar(&d.json, "json", false, "print a JSON object for each puzzle")
	flags.BoolVar(&d.prompts, "prompts", false, "add a prompt and the fields that the trainers verl and TRL need; implies --json")
	addSetFlags(cmd, &d.options.SetOptions)
	flags.StringArrayVar(&d.excluded, "exclude", nil, "never deal the hands in this `file`, whatever their order and target")
	addSheetFlags(cmd, &d.options)
	d.input.addFlags(cmd)
	d.search.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return d.run(cmd) }
	return cmd
}

type dealPrinter struct {
	*app
	options                             ask.SheetOptions
	search                              searchOptions
	excluded                            []string    // the names of files
	input                               fileOptions // the user's own puzzles for a worksheet; and how to read the excluded files
	count                               int
	solutions, worksheet, json, prompts bool
}

// checkFlags refuses a flag that the others would leave without effect.
func (d *dealPrinter) checkFlags(cmd *cobra.Command) error {
	sheetFlag := firstGiven(cmd, "title", "sheets", "keep-order", "both-sides", "key-only", "file")
	fileFlag := firstGiven(cmd, "format", "encoding", "digits", "rows-field", "numbers-field", "target-field")
	dealerFlag := firstGiven(cmd, "count", "skip", "split", "test-share", "level", "large", "outcome", "unsolvable-share",
		"shuffle", "seed", "size", "min", "max", "deck", "from", "to", "method", "exclude")
	switch {
	case d.count < 1:
		return errors.New("--count must be at least 1")
	case d.worksheet && (d.json || d.prompts):
		return fmt.Errorf("give --%s or --worksheet, not both", firstGiven(cmd, "json", "prompts"))
	case sheetFlag != "" && !d.worksheet:
		return fmt.Errorf("--%s needs --worksheet", sheetFlag)
	case d.options.KeyOnly && !d.options.Seed.Given && d.input.name == "":
		return errors.New("--key-only needs the --seed or the --file of the sheets, as each deal without a seed is new")
	case fileFlag != "" && d.input.name == "" && d.excluded == nil:
		return fmt.Errorf("--%s needs --file or --exclude", fileFlag)
	case dealerFlag != "" && d.input.name != "":
		return fmt.Errorf("--%s is for puzzles that are dealt, not for puzzles from --file", dealerFlag)
	}
	return nil
}

func (d *dealPrinter) run(cmd *cobra.Command) error {
	if err := d.checkFlags(cmd); err != nil {
		return err
	}
	settings, err := d.search.settings()
	if err != nil {
		return err
	}
	d.options.Exclude = ask.HandSet{}
	for _, name := range d.excluded {
		if err := d.exclude(name, !cmd.Flags().Changed("game")); err != nil {
			return err
		}
	}
	defer runtime.KeepAlive(newBallast())
	out := bufio.NewWriter(d.stdout)
	if d.worksheet {
		err = d.printWorksheets(cmd, out, settings)
	} else {
		err = d.printRows(cmd.Context(), out, settings)
	}
	return cmp.Or(err, out.Flush()) // the puzzles so far, even if the dealer gives up
}

// exclude keeps the hands of a file from being dealt.
func (d *dealPrinter) exclude(name string, rowsMayNameGames bool) error {
	defaults, err := ask.NewRowDefaults(d.options.GameOptions, nil, rowsMayNameGames)
	if err != nil {
		return err
	}
	if defaults.Game, err = d.options.Build(); err != nil {
		return err
	}
	if name == "" {
		return errors.New("--exclude needs the name of a file, or - for standard input")
	}
	file, size := d.input, defaults.Game.Size
	var hands, otherSizes int
	file.name, file.Options = name, defaults.ReaderOptions(file.Options)
	file.BlankTargets, file.WantTargets = true, false
	err = d.readRows(file, func(row rows.Row, _ rows.Record) error {
		if len(row.Numbers) == 0 {
			return errors.New("the row has no numbers")
		}
		if len(row.Numbers) != size {
			otherSizes++
		}
		hands++
		d.options.Exclude.Add(row.Numbers)
		return nil
	})
	switch {
	case err != nil:
	case hands == 0:
		d.note(name + ": nothing is excluded, as the file has no rows")
	case otherSizes > 0:
		d.note(fmt.Sprintf("%s: nothing is excluded by %s with more or fewer than %d numbers", name, plural(otherSizes, "row"), size))
	}
	return err
}

func (d *dealPrinter) printRows(ctx context.Context, out *bufio.Writer, settings make24.Settings) error {
	write, err := d.rowWriter(out)
	if err != nil {
		return err
	}
	toTerminal := terminal.ShowsOnTerminal(d.stdout)
	var bar *terminal.Progress
	if !toTerminal {
		bar = terminal.NewProgress(d.stderr, "dealing")
	}
	defer bar.Erase()
	return d.options.DealRows(ctx, settings, d.count, d.lang, d.watch(bar), func(row ask.DealRow) error {
		if err := write(row); err != nil || !toTerminal {
			return err
		}
		return out.Flush()
	})
}

func (d *dealPrinter) rowWriter(out io.Writer) (func(ask.DealRow) error, error) {
	switch encoder := ask.NewEncoder(out); {
	case d.prompts:
		prompter, err := d.options.Prompter(d.lang)
		return func(row ask.DealRow) error { return encoder.Encode(prompter(row)) }, err
	case d.json:
		return func(row ask.DealRow) error { return encoder.Encode(row) }, nil
	}
	named, err := d.options.GameOptions.Build() // a reader of the lines knows this game's target, and not --target
	return func(row ask.DealRow) error {
		line := plainPuzzle(row.Heading, named)
		switch {
		case d.solutions && row.Solved:
			line += ": " + row.Solution + " = " + row.Target.String()
		case d.solutions:
			line += ": " + row.Rules.NoSolutionText(d.lang)
		}
		return writeLines(out, []string{line})
	}, err
}

// watch shows a deal's notes and progress. The bar may be nil.
func (d *dealPrinter) watch(bar *terminal.Progress) ask.Watch {
	return ask.Watch{Timeout: d.search.timeout, Progress: bar.Show, Note: func(note string) {
		bar.Erase()
		d.note(note)
	}}
}

func addDeckFlags(cmd *cobra.Command, o *ask.DeckOptions) {
	flags := cmd.Flags()
	flags.Var(&o.Size, "size", "the count of numbers in a hand (default: the game's)")
	flags.Var(&o.Min, "min", "the lowest number, in place of the game's deck")
	flags.Var(&o.Max, "max", "the highest number, in place of the game's deck")
	flags.StringVar(&o.Deck, "deck", "", `your own deck, such as "1 1 2 5" or "1..10x2 25 50", with each card as often as it may come`)
	flags.Var(&o.Target, "target", "the target (default: the game's)")
	flags.Var(&o.From, "from", "the lowest of a range of targets")
	flags.Var(&o.To, "to", "the highest of a range of targets")
	addGameFlags(cmd, &o.GameOptions)
}

func addDealFlags(cmd *cobra.Command, o *ask.DealOptions) {
	flags := cmd.Flags()
	choiceFlag(cmd, &o.Level, "level", "the difficulty (default: any)", "easy", "medium", "hard")
	flags.Var(&o.Large, "large", "how many of a hand's numbers are 25 or more, as in Countdown (default: any)")
	choiceFlag(cmd, &o.Outcome, "outcome", "whether the puzzles have solutions (default: solvable)", "solvable", "unsolvable", "mixed")
	shareFlag(cmd, &o.UnsolvableShare, "unsolvable-share", "the `share` of the puzzles that have no solution, from 0 to 1")
	flags.BoolVar(&o.Shuffle, "shuffle", false, "deal each hand's numbers in a random order")
	flags.Var(&o.Seed, "seed", "deal the same puzzles each time")
	addDeckFlags(cmd, &o.DeckOptions)
}

func addSetFlags(cmd *cobra.Command, o *ask.SetOptions) {
	cmd.Flags().Var(&o.Skip, "skip", "how many puzzles of the seed's deal to pass over")
	choiceFlag(cmd, &o.Split, "split", "keep to one of two sets of hands, which share none whatever the seed", "train", "test")
	shareFlag(cmd, &o.TestShare, "test-share", "the `share` of all hands that --split keeps for testing (default 0.1)")
	cmd.Flags().StringVar(&o.Method, "method", "", "deal puzzles with a solution that has this `step`, such as 3x8 or 12+12")
	addDealFlags(cmd, &o.DealOptions)
}
