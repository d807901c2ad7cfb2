package ask

import (
	"errors"
	"fmt"
	"slices"

	"example.com/make24"
)

// DeckOptions change a game's cards and targets, for the commands that make their own hands.
type DeckOptions struct {
	GameOptions
	Size   optionalInt `json:"size,omitzero"`
	Min    optionalInt `json:"min,omitzero"`
	Max    optionalInt `json:"max,omitzero"`
	Deck   string      `json:"deck,omitzero"`
	Target optionalInt `json:"target,omitzero"`
	From   optionalInt `json:"from,omitzero"`
	To     optionalInt `json:"to,omitzero"`
}

// maxHandSize is the library's limit, which is checked here before a deck is built for it.
const maxHandSize = 20

// Build returns the game, with its rules, cards and targets changed.
func (o DeckOptions) Build() (make24.Game, error) {
	g, err := o.GameOptions.Build()
	size := o.Size.or(int64(g.Size))
	switch {
	case err != nil:
		return g, err
	case size < 1 || size > maxHandSize:
		return g, fmt.Errorf("the size of a hand is from 1 to %d, not %d", maxHandSize, size)
	case o.Target.Given && (o.From.Given || o.To.Given):
		return g, errors.New("give a target or a range of targets, not both")
	case o.Deck != "" && (o.Min.Given || o.Max.Given):
		return g, errors.New("give a deck or a range of numbers, not both")
	}
	g.Size = int(size)
	if o.From.Given || o.To.Given {
		g.MinTarget, g.MaxTarget = targetRange(g, o.From, o.To)
	}
	g.MinTarget, g.MaxTarget = o.Target.or(g.MinTarget), o.Target.or(g.MaxTarget)
	if o.Deck != "" {
		g.Deck, err = make24.ParseDeck(o.Deck)
	} else if o.Min.Given || o.Max.Given {
		lowest, _ := slices.MinFunc(g.Deck, make24.Rat.Cmp).Int64()
		highest, _ := slices.MaxFunc(g.Deck, make24.Rat.Cmp).Int64()
		g.Deck, err = rangeDeck(o.Min.or(lowest), o.Max.or(highest), g.Size)
	}
	return g, err
}

// targetRange fills in a missing end of a range from the game's or, if that has one target, from 1 to 100.
func targetRange(g make24.Game, from, to optionalInt) (lowest, highest int64) {
	if g.MinTarget == g.MaxTarget {
		g.MinTarget, g.MaxTarget = 1, 100
	}
	return from.or(g.MinTarget), to.or(g.MaxTarget)
}

// rangeDeck returns a deck in which each number may fill a whole hand.
func rangeDeck(lowest, highest int64, size int) ([]make24.Rat, error) {
	if lowest > highest {
		return nil, fmt.Errorf("there is no number from %d to %d", lowest, highest)
	}
	deck, err := make24.ParseDeck(fmt.Sprintf("%d..%dx%d", lowest, highest, size))
	if err != nil {
		return nil, fmt.Errorf("%w, as it holds each number from %d to %d as often as a hand may", err, lowest, highest)
	}
	return deck, nil
}
