package main

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
	"example.com/make24/cmd/internal/rows"
	"github.com/spf13/cobra"
)

func (a *app) addLanguageFlag(cmd *cobra.Command) {
	var codes []string
	for _, lang := range phrase.Languages {
		codes = append(codes, lang.String())
	}
	cmd.Flags().TextVar(&a.lang, "lang", a.lang, "the `language` of results, verdicts and hints: "+strings.Join(codes, ", "))
	cmd.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(codes, cobra.ShellCompDirectiveNoFileComp))
}

// choiceFlag adds a flag whose choices the help lists and the shell completes.
func choiceFlag(cmd *cobra.Command, value *string, name, usage string, choices ...string) {
	cmd.Flags().StringVar(value, name, *value, usage+": "+strings.Join(choices, ", "))
	cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func numberFlag(cmd *cobra.Command, name, usage string, set func(make24.Rat)) {
	cmd.Flags().Func(name, usage, func(text string) error {
		x, err := rows.ParseNumber(text)
		set(x)
		return err
	})
}

func shareFlag(cmd *cobra.Command, share **float64, name, usage string) {
	numberFlag(cmd, name, usage, func(x make24.Rat) { *share = new(x.Float64()) })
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

// firstGiven returns the first of the flags that the command line has, or "".
func firstGiven(cmd *cobra.Command, names ...string) string {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return name
		}
	}
	return ""
}
