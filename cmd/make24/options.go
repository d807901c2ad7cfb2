package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/make24/internal/rows"
	"github.com/spf13/cobra"
)

// A menu holds the things that an option may name.
type menu[T func() make24.Game | func(make24.Settings) make24.Solver | func(make24.Expr) string] map[string]T

func (m menu[T]) names() []string { return slices.Sorted(maps.Keys(m)) }

func (m menu[T]) choose(option, name string) (T, error) {
	choice, ok := m[strings.ToLower(name)]
	if !ok {
		return choice, fmt.Errorf("the %s is one of %s; not %.30q", option, strings.Join(m.names(), ", "), name)
	}
	return choice, nil
}

var games = menu[func() make24.Game]{"24": make24.Classic, "countdown": make24.Countdown, "make10": make24.Make10}

// gameOptions pick a game and change its rules, as flags or as the fields of a request.
type gameOptions struct {
	Game        string `json:"game"`
	AllowUnused *bool  `json:"allow_unused"`
	NoFractions *bool  `json:"no_fractions"`
	NoNegatives *bool  `json:"no_negatives"`
	Ops         string `json:"ops"`
}

func defaultGameOptions() gameOptions { return gameOptions{Game: "24", Ops: "+-*/"} }

func (o *gameOptions) addFlags(cmd *cobra.Command) {
	*o = defaultGameOptions()
	choiceFlag(cmd, &o.Game, "game", "the deck, target and rules", games.names()...)
	flags := cmd.Flags()
	rule := func(value **bool, name, usage string) {
		flags.BoolFunc(name, usage, func(text string) error {
			on, err := strconv.ParseBool(text)
			*value = &on
			return err
		})
	}
	rule(&o.AllowUnused, "allow-unused", "let a solution leave numbers out")
	rule(&o.NoFractions, "no-fractions", "every step must make an integer")
	rule(&o.NoNegatives, "no-negatives", "no step may go below zero")
	flags.StringVar(&o.Ops, "ops", o.Ops, "the operators, from +-*/^√")
}

func (o gameOptions) game() (g make24.Game, err error) {
	newGame, err := games.choose("game", o.Game)
	if err != nil {
		return g, err
	}
	g = newGame()
	r := &g.Rules
	r.AllowUnused = *cmp.Or(o.AllowUnused, &r.AllowUnused)
	r.NoFractions = *cmp.Or(o.NoFractions, &r.NoFractions)
	r.NoNegatives = *cmp.Or(o.NoNegatives, &r.NoNegatives)
	err = r.Ops.UnmarshalText([]byte(o.Ops))
	return g, err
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

// An optionalInt is an integer that may be absent, as a flag or as the field of a request.
type optionalInt struct {
	value int64
	given bool
}

func (n optionalInt) or(otherwise int64) int64 {
	if n.given {
		return n.value
	}
	return otherwise
}

func (n *optionalInt) Type() string { return "int" }

func (n *optionalInt) String() string { return strconv.FormatInt(n.value, 10) }

func (n *optionalInt) Set(text string) error {
	x, err := rows.ParseNumber(text)
	if n.value, n.given = x.Int64(); err == nil && !n.given {
		return fmt.Errorf("%v is not a signed 64-bit integer", x)
	}
	return err
}

func (n *optionalInt) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	return n.Set(strings.Trim(string(data), `"`))
}

// searchOptions bound each search.
type searchOptions struct {
	timeout   time.Duration
	workers   int
	memoryMiB int64
}

func defaultSearchOptions() searchOptions { return searchOptions{memoryMiB: 1024} }

func (o *searchOptions) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.DurationVar(&o.timeout, "timeout", o.timeout, "give up on a search after so long, such as 500ms or 2s")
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

// A timeoutError is the end of a search that was given so long.
type timeoutError time.Duration

func (e timeoutError) Error() string { return fmt.Sprintf("timed out after %v", time.Duration(e)) }

// within runs a search for at most so long; for ever if that is 0.
func within(ctx context.Context, limit time.Duration, search func(context.Context) error) error {
	if limit == 0 {
		return search(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := search(ctx); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return timeoutError(limit)
}
