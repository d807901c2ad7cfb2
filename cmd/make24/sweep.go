package main

import (
	"bufio"
	"cmp"
	"context"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/phrase"
	"example.com/make24/cmd/internal/terminal"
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
	addDeckFlags(cmd, &w.deck)
	flags.BoolVar(&w.json, "json", false, "print JSON objects, with the totals last")
	w.search.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return w.run(cmd.Context()) }
	return cmd
}

type sweeper struct {
	*app
	deck        ask.DeckOptions
	search      searchOptions
	hands, json bool
	hardest     uint
}

type handRow struct {
	Numbers   []make24.Rat `json:"numbers"`
	Reachable []make24.Rat `json:"reachable"`
}

type sweepTotals struct {
	Hands    int          `json:"hands"`
	Puzzles  int64        `json:"puzzles"`
	Solvable int64        `json:"solvable"`
	Complete int          `json:"complete"`
	Hardest  []hardTarget `json:"hardest"`
	Caveat   string       `json:"caveat,omitzero"`
}

type hardTarget struct {
	Target make24.Rat `json:"target"`
	Hands  int        `json:"hands"`
}

func (w *sweeper) run(ctx context.Context) error {
	g, gameErr := w.deck.Build()
	settings, err := w.search.settings()
	if err := cmp.Or(gameErr, err); err != nil {
		return err
	}
	out := bufio.NewWriter(w.stdout)
	defer out.Flush() // the rows so far, if the sweep is cut short
	encoder, bar := ask.NewEncoder(out), terminal.NewProgress(w.stderr, "sweeping")
	var each func([]make24.Rat, []int64) error
	if w.hands {
		each = func(hand []make24.Rat, reached []int64) error {
			if w.json {
				return encoder.Encode(handRow{hand, make24.Ints(reached...)})
			}
			targets := cmp.Or(spaced(make24.Ints(reached...)), sayNoTarget.In(w.lang))
			return writeLines(out, []string{spaced(hand) + ": " + targets})
		}
	}
	if !w.hands || !terminal.ShowsOnTerminal(w.stdout) {
		settings.Progress = bar.Hook()
	}
	survey, err := ask.Within(ctx, w.search.timeout, func(ctx context.Context) (make24.Survey, error) { return settings.Sweep(ctx, g, each) })
	bar.Erase()
	if err != nil {
		return err
	}
	totals := sweepTotals{survey.Hands, survey.Puzzles, survey.Solvable, survey.Complete, []hardTarget{}, ""}
	if survey.Solvable < survey.Puzzles {
		totals.Caveat = ask.Caveat(g.Rules, w.lang)
	}
	for _, t := range survey.Targets[:min(w.hardest, uint(len(survey.Targets)))] {
		totals.Hardest = append(totals.Hardest, hardTarget{make24.Int(t.Target), t.Hands})
	}
	if w.json {
		encoder.Encode(totals)
	} else {
		writeLines(out, totals.text(w.lang))
	}
	return out.Flush()
}

func (t sweepTotals) text(lang make24.Language) []string {
	share := 100 * float64(t.Solvable) / float64(t.Puzzles)
	lines := []string{sayTotals.In(lang, t.Hands, t.Puzzles, t.Solvable, share)}
	if t.Caveat != "" {
		lines = append(lines, sayLabelled.In(lang, t.Caveat, t.Puzzles-t.Solvable))
	}
	if t.Puzzles == int64(t.Hands) { // one target
		return lines
	}
	lines = append(lines, sayComplete.In(lang, t.Complete))
	if len(t.Hardest) > 0 {
		lines = append(lines, sayHardest.In(lang))
	}
	for _, hard := range t.Hardest {
		reachedBy := sayReachedByMany
		if hard.Hands == 1 {
			reachedBy = sayReachedByOne
		}
		lines = append(lines, terminal.Indent+reachedBy.In(lang, hard.Target, hard.Hands))
	}
	return lines
}

var (
	sayNoTarget = phrase.New("none", "无")
	sayTotals   = phrase.New("Hands:    %d\nPuzzles:  %d\nSolvable: %d (%.1f%%)",
		"牌组：%d\n题目：%d\n有解：%d（%.1f%%）")
	sayComplete      = phrase.New("Hands that reach every target: %d", "能算出所有目标数的牌组：%d")
	sayHardest       = phrase.New("Hardest targets:", "最难的目标数：")
	sayReachedByOne  = phrase.New("%v, reached by %d hand", "%v，有 %d 组牌能算出")
	sayReachedByMany = phrase.New("%v, reached by %d hands", "%v，有 %d 组牌能算出")
)
