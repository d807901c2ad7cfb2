package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/phrase"
	"example.com/make24/cmd/internal/rows"
	"github.com/spf13/cobra"
)

func (a *app) addLanguageFlag(cmd *cobra.Command) {
	var codes []string
	for _, lang := range phrase.Languages {
		codes = append(codes, lang.String())
	}
	cmd.Flags().Func("lang", "the `language` of results, verdicts and hints: en, zh", func(code string) error {
		return a.lang.UnmarshalText([]byte(code))
	})
	cmd.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(codes, cobra.ShellCompDirectiveNoFileComp))
}

// choiceFlag adds a flag whose choices the help lists and the shell completes.
func choiceFlag(cmd *cobra.Command, value *string, name, usage string, choices ...string) {
	cmd.Flags().StringVar(value, name, *value, usage+": "+strings.Join(choices, ", "))
	cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func shareFlag(cmd *cobra.Command, share **float64, name, usage string) {
	cmd.Flags().Func(name, usage, func(text string) error {
		x, err := rows.ParseNumber(text)
		*share = new(x.Float64())
		return err
	})
}

// A targetFlag is a number that may be absent.
type targetFlag struct{ *make24.Rat }

func (f *targetFlag) Type() string { return "number" }

func (f *targetFlag) String() string {
	if f.Rat == nil {
		return ""
	}
	return f.Rat.String()
}

func (f *targetFlag) Set(text string) error {
	x, err := rows.ParseNumber(text)
	f.Rat = &x
	return err
}

// searchOptions bound each search.
type searchOptions struct {
	timeout   time.Duration
	workers   int
	memoryMiB int64
}

func (o *searchOptions) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.DurationVar(&o.timeout, "timeout", o.timeout, "the time limit of a search, such as 500ms or 2s")
	flags.Int64Var(&o.memoryMiB, "memory", o.memoryMiB, "the most memory for a search, in MiB")
	flags.IntVar(&o.workers, "workers", o.workers, "the most cores to use; 0 for all")
}

func (o searchOptions) settings() (make24.Settings, error) {
	switch {
	case o.timeout < 0 || o.workers < 0:
		return make24.Settings{}, errors.New("--timeout and --workers cannot be negative")
	case o.memoryMiB < 1 || o.memoryMiB > math.MaxInt64>>20:
		return make24.Settings{}, fmt.Errorf("--memory is a positive count of MiB, not %d", o.memoryMiB)
	}
	return make24.Settings{Workers: o.workers, MemoryLimit: o.memoryMiB << 20}, nil
}

func defaultSearchOptions() searchOptions { return searchOptions{memoryMiB: 1024} }

func addGameFlags(cmd *cobra.Command, o *ask.GameOptions) {
	*o = ask.DefaultGameOptions()
	choiceFlag(cmd, &o.Game, "game", "the deck, target and rules", ask.Games.Names()...)
	flags := cmd.Flags()
	rule := func(value **bool, name, usage string) {
		flags.BoolFunc(name, usage, parseInto(value, strconv.ParseBool))
	}
	rule(&o.AllowUnused, "allow-unused", "let a solution leave numbers out")
	rule(&o.NoFractions, "no-fractions", "every step must make an integer")
	rule(&o.NoNegatives, "no-negatives", "no step may go below zero")
	rule(&o.InOrder, "in-order", "keep the numbers from left to right as given")
	rule(&o.Join, "join", "let given numbers stand side by side: 4 and 4 as 44")
	rule(&o.Point, "point", "allow a decimal point: 4 as .4")
	flags.Func("ops", "the operators' `signs`, from +-*/^√!~, where ~ is negation (default +-*/)", parseInto(&o.Ops, make24.ParseOps))
	flags.Func("brackets", "the most `pairs` of brackets that a solution may need (default: no limit)", parseInto(&o.Brackets, rows.ParseBracketLimit))
	flags.Func("require", "the `signs` of operators that a solution must use", parseInto(&o.Require, rows.ParseRequiredOps))
}

// parseInto returns the function of a flag whose value is nil until it is given.
func parseInto[T any](value **T, parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		parsed, err := parse(text)
		*value = &parsed
		return err
	}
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

// firstGiven returns the first of the flags that the command line has, or "".
func firstGiven(cmd *cobra.Command, names ...string) string {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return name
		}
	}
	return ""
}
