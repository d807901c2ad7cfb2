package main

import (
	"strconv"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/override"
	"github.com/spf13/cobra"
)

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
	rule(&o.Repeating, "repeating", "with --point, let the last decimal repeat: .4... is 4/9")
	flags.Func("ops", "the operators' `signs`, from +-*/^√~!‼, where ~ is negation and ‼ may be typed !! (default +-*/)", parseInto(&o.Ops, make24.ParseOps))
	flags.Func("brackets", "the most `pairs` of brackets that a solution may need (default: no limit)", parseInto(&o.Brackets, override.ParseBracketLimit))
	flags.Func("require", "the `signs` of operators that a solution must use", parseInto(&o.Require, override.ParseRequiredOps))
}

// parseInto returns the function of a flag whose value is nil until it is given.
func parseInto[T any](value **T, parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		parsed, err := parse(text)
		*value = &parsed
		return err
	}
}
