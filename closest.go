package make24

import (
	"cmp"
	"context"
	"errors"
)

// Closest returns an expression whose value is as near p's target as any can be:
// the target itself if p has a solution. A tie goes to fewer numbers, then to the
// lower value. It takes up to 7 numbers, or 5 with powers or roots.
//
// It returns [ErrNoSolution] only if the rules allow no expression at all.
func Closest(ctx context.Context, p Puzzle) (Expr, error) { return Settings{}.Closest(ctx, p) }

// Closest is the function [Closest], within these settings.
func (s Settings) Closest(ctx context.Context, p Puzzle) (Expr, error) {
	if err := p.validateListing("finding the closest value"); err != nil {
		return Expr{}, err
	}
	b, leaves := s.budget(ctx), p.leaves()
	if t, ok := asTiles(b, leaves, p.Rules); ok && isTileTarget(p.Target) {
		if e, found := newTileSearch(t).closest(uint64(p.Target.num)); found || b.Spent() {
			return outcome(b, e, found)
		}
	} else if e, err := s.Solve(ctx, p); !errors.Is(err, ErrNoSolution) {
		return e, err
	}

	rules := p.searchRules()
	if p.Target.isZero() {
		rules = p.Rules // x and -x are equally near, and the tie goes to the negative
	}
	t := newTable(b, leaves, rules)
	nearest, found := t.nearest(p.Target)
	if !found {
		return outcome(b, Expr{}, false)
	}
	e, found := t.explain(nearest)
	return outcome(b, e, found)
}

// nearest returns the value that is nearest the target, with its part.
func (t *table) nearest(target Rat) (best goal, found bool) {
	var bestAway, low, high Rat
	for p := range t.usable(t.rules) {
		for value := range t.results(p) {
			if found && (value.Cmp(low) < 0 || value.Cmp(high) > 0) {
				continue
			}
			away := value.Sub(target).Abs()
			if !found || cmp.Or(away.Cmp(bestAway), p.Size()-best.part.Size(), value.Cmp(best.value)) < 0 {
				best, bestAway, found = goal{p, value}, away, true
				low, high = target.Sub(away), target.Add(away)
			}
		}
	}
	return best, found
}
