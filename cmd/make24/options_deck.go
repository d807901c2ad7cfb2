package main

import (
	"errors"
	"fmt"
	"slices"

	"example.com/make24"
	"example.com/make24/cmd/internal/rows"
	"github.com/spf13/cobra"
)

// deckOptions change a game's cards and targets, for the commands that make their own hands.
type deckOptions struct {
	gameOptions
	Size   optionalInt `json:"size,omitzero"`
	Min    optionalInt `json:"min,omitzero"`
	Max    optionalInt `json:"max,omitzero"`
	Deck   string      `json:"deck,omitzero"`
	Target optionalInt `json:"target,omitzero"`
	From   optionalInt `json:"from,omitzero"`
	To     optionalInt `json:"to,omitzero"`
}

func addDeckFlags(cmd *cobra.Command, o *deckOptions) {
	flags := cmd.Flags()
	flags.Var(&o.Size, "size", "the count of numbers in a hand (default: the game's)")
	flags.Var(&o.Min, "min", "the lowest number, in place of the game's deck")
	flags.Var(&o.Max, "max", "the highest number, in place of the game's deck")
	flags.StringVar(&o.Deck, "deck", "", `your own deck, such as "1 1 2 2 5 10", with each card as often as it may come`)
	flags.Var(&o.Target, "target", "the target (default: the game's)")
	flags.Var(&o.From, "from", "the lowest of a range of targets")
	flags.Var(&o.To, "to", "the highest of a range of targets")
	addGameFlags(cmd, &o.gameOptions)
}

const (
	maxHandSize = 20
	maxDeckSize = 400_000 // a deck takes 10 MB, and a few milliseconds to lay out
)

func (o deckOptions) game() (make24.Game, error) {
	g, err := o.gameOptions.game()
	size := o.Size.or(int64(g.Size))
	switch {
	case err != nil:
		return g, err
	case size < 1 || size > maxHandSize:
		return g, fmt.Errorf("the size of a hand is from 1 to %d, not %d", maxHandSize, size)
	case o.Target.given && (o.From.given || o.To.given):
		return g, errors.New("give a target or a range of targets, not both")
	case o.Deck != "" && (o.Min.given || o.Max.given):
		return g, errors.New("give a deck or a range of numbers, not both")
	}
	g.Size = int(size)
	if o.From.given || o.To.given {
		g.MinTarget, g.MaxTarget = targetRange(g, o.From, o.To)
	}
	g.MinTarget, g.MaxTarget = o.Target.or(g.MinTarget), o.Target.or(g.MaxTarget)
	if o.Deck != "" {
		g.Deck, err = rows.ParseNumbers(o.Deck)
	} else if o.Min.given || o.Max.given {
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
	if most := maxDeckSize / size; uint64(highest-lowest) >= uint64(most) {
		return nil, fmt.Errorf("%w: for hands of %d, a range may hold %d numbers, and %d to %d has more", make24.ErrLimit, size, most, lowest, highest)
	}
	deck := make([]make24.Rat, int(highest-lowest+1)*size)
	for i := range deck {
		deck[i] = make24.Int(lowest + int64(i/size))
	}
	return deck, nil
}
