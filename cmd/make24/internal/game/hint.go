package game

import (
	"context"
	"errors"
	"slices"

	"example.com/make24"
)

// A Hint is one that a player has paid for.
type Hint struct {
	Help   *make24.Hint `json:"help"`   // nil if the hint is that the puzzle has no solution
	Values []make24.Rat `json:"values"` // that were on the table
}

// maxHints bounds a saved round. Each dead end has a hint of its own, so they could go on for ever.
const maxHints = 30

// Fits reports whether the hint was given for the values that are on the table now.
func (h Hint) Fits(position make24.Position) bool {
	return slices.EqualFunc(h.Values, position.Values(), make24.Rat.Equal)
}

// AskHint is the action of buying the first hint for the table that tells the player something new.
// It never gives the solution: that takes a skip.
func AskHint(ctx context.Context, r *Round) (Turn, error) {
	if !r.Mode.HasHints() {
		return Turn{Outcome: NoHints}, nil
	}
	offers, err := hintsFor(ctx, r.Hand.Position)
	if err != nil {
		return Turn{}, err
	}
	for _, offer := range offers {
		if len(r.Hand.Hints) < maxHints && !slices.ContainsFunc(r.Hand.Hints, offer.repeats) {
			r.Hand.Hints = append(r.Hand.Hints, offer)
			return Turn{Outcome: Hinted}, nil
		}
	}
	return Turn{Outcome: NoMoreHints}, nil
}

func hintsFor(ctx context.Context, position make24.Position) ([]Hint, error) {
	helps, err := position.Hints(ctx)
	if errors.Is(err, make24.ErrNoSolution) {
		return []Hint{{Values: position.Values()}}, nil
	}
	var hints []Hint
	for _, help := range helps {
		if help.Kind != make24.HintSolution {
			hints = append(hints, Hint{&help, position.Values()})
		}
	}
	return hints, err
}

// repeats reports whether h says what an earlier hint did. One about a dead end is news at every other table.
func (h Hint) repeats(earlier Hint) bool {
	if h.Help == nil || earlier.Help == nil {
		return h.Help == earlier.Help
	}
	if h.Help.Kind == make24.HintUndo && !slices.EqualFunc(h.Values, earlier.Values, make24.Rat.Equal) {
		return false
	}
	return h.Help.Text(make24.English) == earlier.Help.Text(make24.English)
}
