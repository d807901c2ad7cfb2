package main

import (
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/override"
	"github.com/spf13/cobra"
)

func addGameFlags(cmd *cobra.Command, o *ask.GameOptions) {
	*o = ask.DefaultGameOptions()
	choiceFlag(cmd, &o.Game, "game", "the deck, target and rules", ask.Games.Names()...)
	rule := func(addFlag func(name, usage string, set func(string) error), name, usage string) {
		addFlag(name, usage, func(text string) error { return o.Set(override.RuleName(name), text) })
	}
	onOrOff, withValue := cmd.Flags().BoolFunc, cmd.Flags().Func
	rule(onOrOff, "allow-unused", "let a solution leave numbers out")
	rule(onOrOff, "no-fractions", "every step must make an integer")
	rule(onOrOff, "no-negatives", "no step may go below zero")
	rule(onOrOff, "in-order", "keep the numbers from left to right as given")
	rule(onOrOff, "join", "let given numbers stand side by side: 4 and 4 as 44")
	rule(onOrOff, "point", "allow a decimal point: 4 as .4")
	rule(onOrOff, "repeating", "with --point, let the last decimal repeat: .4... is 4/9")
	rule(withValue, "ops", "the operators' `signs`, from +-*/^√~!‼, where ~ is negation and ‼ may be typed !! (default +-*/)")
	rule(withValue, "brackets", "the most `pairs` of brackets that a solution may need (default: no limit)")
	rule(withValue, "require", "the `signs` of operators that a solution must use")
}
