package ask

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/game"
	"example.com/make24/cmd/internal/rows"
	"example.com/make24/internal/cardtext"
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

// Build returns the game, with its rules, cards and targets changed.
func (o DeckOptions) Build() (make24.Game, error) {
	g, err := o.GameOptions.Build()
	size := o.Size.or(int64(g.Size))
	switch {
	case err != nil:
		return g, err
	case size < 1 || size > game.MaxHandSize:
		return g, fmt.Errorf("the size of a hand is from 1 to %d, not %d", game.MaxHandSize, size)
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
		g.Deck, err = parseDeck(o.Deck, g.Size)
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

// parseDeck reads a list of cards, or words with runs among them, such as "1..10x2 25 50".
func parseDeck(text string, size int) (deck []make24.Rat, err error) {
	runs := plainTimes.Replace(text)
	if !strings.Contains(runs, "..") && !strings.Contains(runs, "x") {
		return rows.ParseHand(text, 0)
	}
	room := game.MaxDeckSize
	for word := range strings.FieldsSeq(runs) {
		run, err := cardtext.ParseRun(strings.TrimSuffix(word, ","))
		if err != nil {
			return nil, fmt.Errorf("in the deck, %w", err)
		}
		first, err := rows.ParseNumber(run.First)
		if err != nil {
			return nil, err
		}
		weight := max(run.Copies, size) // as in a range of numbers: the work of dealing grows with both
		if run.Steps >= uint64(room/weight) {
			return nil, fmt.Errorf("%w: for hands of %d, a deck may hold %d different cards, and %d in all",
				make24.ErrLimit, size, game.MaxDeckSize/size, game.MaxDeckSize)
		}
		room -= (int(run.Steps) + 1) * weight
		copies := min(run.Copies, size) // no hand holds more
		deck = slices.Grow(deck, (int(run.Steps)+1)*copies)
		for i := range run.Steps + 1 {
			card := first.Add(make24.Int(i))
			for range copies {
				deck = append(deck, card)
			}
		}
	}
	return deck, nil
}

var plainTimes = strings.NewReplacer("×", "x", "X", "x", "−", "-")

// rangeDeck returns a deck in which each number may fill a whole hand.
func rangeDeck(lowest, highest int64, size int) ([]make24.Rat, error) {
	if lowest > highest {
		return nil, fmt.Errorf("there is no number from %d to %d", lowest, highest)
	}
	if most := game.MaxDeckSize / size; uint64(highest-lowest) >= uint64(most) {
		return nil, fmt.Errorf("%w: for hands of %d, a range may hold %d numbers, and %d to %d has more", make24.ErrLimit, size, most, lowest, highest)
	}
	deck := make([]make24.Rat, int(highest-lowest+1)*size)
	for i := range deck {
		deck[i] = make24.Int(lowest + int64(i/size))
	}
	return deck, nil
}
