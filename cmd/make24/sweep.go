package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"

	"example.com/make24"
	"github.com/spf13/cobra"
)

func (a *app) sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Survey every hand of a game: the totals, and the hardest targets",
		Example: `  make24 sweep
  make24 sweep --game countdown
  make24 sweep --from 1 --to 100 --hands --json`,
		Args: cobra.NoArgs,
	}
	w, flags := sweeper{app: a, search: defaultSearchOptions()}, cmd.Flags()
	flags.BoolVar(&w.hands, "hands", false, "first print a row for each hand, with the targets that it reaches")
	flags.UintVar(&w.hardest, "hardest", 5, "how many of the hardest targets to name")
	w.deck.addFlags(cmd)
	flags.BoolVar(&w.json, "json", false, "print JSON objects, with the totals last")
	w.search.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return within(cmd.Context(), w.search.timeout, w.run) }
	return cmd
}

type sweeper struct {
	*app
	deck        deckOptions
	search      searchOptions
	hands, json bool
	hardest     uint
}

type handRow struct {
	Numbers   numberList `json:"numbers"`
	Reachable numberList `json:"reachable"`
}

type sweepTotals struct {
	Hands    int          `json:"hands"`
	Puzzles  int64        `json:"puzzles"`
	Solvable int64        `json:"solvable"`
	Complete int          `json:"complete"`
	Hardest  []hardTarget `json:"hardest"`
}

type hardTarget struct {
	Target make24.Rat `json:"target"`
	Hands  int        `json:"hands"`
}

func (w *sweeper) run(ctx context.Context) error {
	g, gameErr := w.deck.game()
	settings, err := w.search.settings()
	if err := cmp.Or(gameErr, err); err != nil {
		return err
	}
	out := bufio.NewWriter(w.stdout)
	defer out.Flush() // the rows so far, if the sweep is cut short
	encoder, bar := newEncoder(out), w.newProgress("sweeping")
	var each func([]make24.Rat, []int64) error
	if w.hands {
		each = func(hand []make24.Rat, reached []int64) error {
			if w.json {
				return encoder.Encode(handRow{hand, make24.Ints(reached...)})
			}
			return writeLines(out, []string{spaced(hand) + ": " + cmp.Or(spaced(make24.Ints(reached...)), "none")})
		}
	}
	if !w.hands || !showsOnTerminal(w.stdout) {
		settings.Progress = bar.hook()
	}
	survey, err := settings.Sweep(ctx, g, each)
	if bar.erase(); err != nil {
		return err
	}
	totals := sweepTotals{survey.Hands, survey.Puzzles, survey.Solvable, survey.Complete, []hardTarget{}}
	for _, t := range survey.Targets[:min(w.hardest, uint(len(survey.Targets)))] {
		totals.Hardest = append(totals.Hardest, hardTarget{make24.Int(t.Target), t.Hands})
	}
	if w.json {
		encoder.Encode(totals)
	} else {
		writeLines(out, totals.text())
	}
	return out.Flush()
}

func (t sweepTotals) text() []string {
	lines := []string{
		fmt.Sprintf("Hands:    %d", t.Hands),
		fmt.Sprintf("Puzzles:  %d", t.Puzzles),
		fmt.Sprintf("Solvable: %d (%.1f%%)", t.Solvable, 100*float64(t.Solvable)/float64(t.Puzzles)),
	}
	if t.Puzzles == int64(t.Hands) { // one target
		return lines
	}
	lines = append(lines, fmt.Sprintf("Hands that reach every target: %d", t.Complete))
	for i, hard := range t.Hardest {
		if i == 0 {
			lines = append(lines, "Hardest targets:")
		}
		lines = append(lines, fmt.Sprintf("%s%v, reached by %s", indent, hard.Target, plural(hard.Hands, "hand")))
	}
	return lines
}
