package ask

import (
	"example.com/make24"
	"example.com/make24/cmd/internal/override"
)

// Games are the games that an option or a row may name.
var Games = Menu[func() make24.Game]{
	"24": make24.Classic, "countdown": make24.Countdown, "krypto": make24.Krypto, "make10": make24.Make10,
	"four-fours": make24.FourFours, "year": make24.Year,
}

// GameOptions pick a game and change its rules, as flags or as the fields of a request.
type GameOptions struct {
	Game string `json:"game"`
	override.Rules
	Nested override.Rules `json:"rules,omitzero"` // as a Puzzle has them; the fields beside them win
}

// DefaultGameOptions picks the 24 game, with its own rules.
func DefaultGameOptions() GameOptions { return GameOptions{Game: "24"} }

// Build returns the game, with its rules changed.
func (o GameOptions) Build() (make24.Game, error) {
	newGame, err := Games.choose("game", o.Game)
	if err != nil {
		return make24.Game{}, err
	}
	g := newGame()
	g.Rules = o.Over(o.Nested.Over(g.Rules))
	return g, nil
}
