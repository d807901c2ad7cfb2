package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"strings"

	"example.com/make24"
	"github.com/spf13/cobra"
)

func (a *app) dealCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deal",
		Short: "Deal puzzles by difficulty, with no repeats",
		Example: `  make24 deal --count 5 --level hard
  make24 deal --count 1000 --max 100 --from 1 --to 100 --seed 7 --json
  make24 deal --count 20 --level easy --worksheet > worksheet.html`,
		Args: cobra.NoArgs,
	}
	d, flags := dealPrinter{app: a, search: defaultSearchOptions()}, cmd.Flags()
	flags.IntVar(&d.count, "count", 1, "how many puzzles")
	flags.BoolVar(&d.solutions, "solutions", false, "print a solution after each puzzle")
	flags.BoolVar(&d.worksheet, "worksheet", false, "write an HTML page to print, with its answer key")
	flags.BoolVar(&d.json, "json", false, "print a JSON object for each puzzle")
	d.options.addFlags(cmd)
	d.search.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return d.run(cmd.Context()) }
	return cmd
}

// dealOptions say which puzzles to deal, as flags or as the fields of a request.
type dealOptions struct {
	deckOptions
	Level   string      `json:"level"`
	Outcome string      `json:"outcome"`
	Seed    optionalInt `json:"seed"`
}

func defaultDealOptions() dealOptions {
	return dealOptions{deckOptions: deckOptions{gameOptions: defaultGameOptions()}, Outcome: "solvable"}
}

func (o *dealOptions) addFlags(cmd *cobra.Command) {
	*o = defaultDealOptions()
	choiceFlag(cmd, &o.Level, "level", "the difficulty (default: any)", "easy", "medium", "hard")
	choiceFlag(cmd, &o.Outcome, "outcome", "whether the puzzles have solutions", "solvable", "unsolvable", "mixed")
	cmd.Flags().Var(&o.Seed, "seed", "deal the same puzzles each time")
	o.deckOptions.addFlags(cmd)
}

func (o dealOptions) dealer(s make24.Settings) (*make24.Dealer, error) {
	g, err := o.game()
	level, outcome := make24.Level(strings.ToLower(o.Level)), make24.Outcome(strings.ToLower(o.Outcome))
	return &make24.Dealer{Game: g, Level: level, Seed: uint64(o.Seed.or(rand.Int64())), Outcome: outcome, Settings: s}, err
}

// A dealRow is a puzzle that has been dealt.
type dealRow struct {
	solvability
	Solution string       `json:"solution,omitzero"`
	Level    make24.Level `json:"level,omitzero"`
}

func newDealRow(deal make24.Deal) dealRow {
	row := dealRow{Level: deal.Level}
	row.Numbers, row.Target, row.Solved = deal.Puzzle.Numbers, &deal.Puzzle.Target, deal.Solvable
	if deal.Solvable {
		row.Solution = deal.Solution.String()
	}
	return row
}

// Answer returns the solution as an equation, or says that there is none.
func (r dealRow) Answer() string {
	if !r.Solved {
		return noSolution
	}
	return r.Solution + " = " + r.Target.String()
}

type dealPrinter struct {
	*app
	options                    dealOptions
	search                     searchOptions
	count                      int
	solutions, worksheet, json bool
}

func (d *dealPrinter) run(ctx context.Context) error {
	settings, settingsErr := d.search.settings()
	dealer, err := d.options.dealer(settings)
	if err := cmp.Or(err, settingsErr); err != nil {
		return err
	}
	if d.count < 1 {
		return errors.New("--count must be at least 1")
	} else if d.json && d.worksheet {
		return errors.New("give --json or --worksheet, not both")
	}
	named, _ := d.options.gameOptions.game() // a reader of the lines knows this game's target, and not --target
	out := bufio.NewWriter(d.stdout)
	defer out.Flush() // the puzzles so far, if the dealer gives up
	encoder, bar, isWatched := newEncoder(out), d.newProgress("dealing"), showsOnTerminal(d.stdout)
	defer bar.erase()
	var sheet []dealRow
	for dealt := range d.count {
		var deal make24.Deal
		if err := within(ctx, d.search.timeout, func(ctx context.Context) (err error) {
			deal, err = dealer.Deal(ctx)
			return err
		}); err != nil {
			return err
		}
		switch row := newDealRow(deal); {
		case d.worksheet:
			sheet = append(sheet, row)
		case d.json:
			err = encoder.Encode(row)
		case d.solutions:
			err = writeLines(out, []string{plainPuzzle(row.heading, named) + ": " + row.Answer()})
		default:
			err = writeLines(out, []string{plainPuzzle(row.heading, named)})
		}
		if err != nil {
			return err
		}
		if isWatched {
			out.Flush()
		} else {
			bar.show(int64(dealt+1), int64(d.count))
		}
	}
	if d.worksheet {
		err = writeWorksheet(out, dealer.Game.Rules, sheet)
	}
	return cmp.Or(err, out.Flush())
}
