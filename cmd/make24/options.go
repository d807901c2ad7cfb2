package main

import (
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
	"example.com/make24/cmd/internal/rows"
	"github.com/spf13/cobra"
)

// A menu holds the things that an option may name.
type menu[T any] map[string]T

func (m menu[T]) names() []string { return slices.Sorted(maps.Keys(m)) }

func (m menu[T]) choose(option, name string) (T, error) {
	choice, ok := m[strings.ToLower(name)]
	if !ok {
		return choice, fmt.Errorf("the %s is one of %s; not %.30q", option, strings.Join(m.names(), ", "), name)
	}
	return choice, nil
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
	if err != nil {
		return err
	}
	n.value, n.given = x.Int64()
	if !n.given {
		return fmt.Errorf("%v is not a signed 64-bit integer", x)
	}
	return nil
}

func (n optionalInt) MarshalJSON() ([]byte, error) {
	if !n.given {
		return []byte("null"), nil
	}
	return make24.Int(n.value).MarshalJSON()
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

// within runs a search under a time limit, or under none if the limit is 0.
func within[T any](ctx context.Context, limit time.Duration, search func(context.Context) (T, error)) (T, error) {
	if limit == 0 {
		return search(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	result, err := search(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = timeoutError(limit)
	}
	return result, err
}

// choiceFlag adds a flag whose choices the help lists and the shell completes.
func choiceFlag(cmd *cobra.Command, value *string, name, usage string, choices ...string) {
	cmd.Flags().StringVar(value, name, *value, usage+": "+strings.Join(choices, ", "))
	cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}
