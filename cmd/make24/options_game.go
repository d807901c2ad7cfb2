package main

import (
	"strconv"

	"example.com/make24"
	"example.com/make24/cmd/internal/rows"
	"github.com/spf13/cobra"
)

var games = menu[func() make24.Game]{
	"24": make24.Classic, "countdown": make24.Countdown, "krypto": make24.Krypto, "make10": make24.Make10,
}

// gameOptions pick a game and change its rules, as flags or as the fields of a request.
type gameOptions struct {
	Game string `json:"game"`
	rows.Rules
	Nested rows.Rules `json:"rules,omitzero"` // as a Puzzle has them; the fields beside them win
}

func defaultGameOptions() gameOptions { return gameOptions{Game: "24"} }

func addGameFlags(cmd *cobra.Command, o *gameOptions) {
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
	rule(&o.InOrder, "in-order", "keep the numbers from left to right as given")
	rule(&o.Join, "join", "let given numbers stand side by side: 4 and 4 as 44")
	rule(&o.Point, "point", "allow a decimal point: 4 as .4")
	flags.Func("ops", "the operators' `signs`, from +-*/^√!~, where ~ is negation (default +-*/)", func(signs string) error {
		ops, err := make24.ParseOps(signs)
		o.Ops = &ops
		return err
	})
}

func (o gameOptions) game() (make24.Game, error) {
	newGame, err := games.choose("game", o.Game)
	if err != nil {
		return make24.Game{}, err
	}
	g := newGame()
	g.Rules = o.Over(o.Nested.Over(g.Rules))
	return g, nil
}
