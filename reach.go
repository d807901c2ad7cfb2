package make24

import (
	"cmp"
	"context"
	"fmt"

	"example.com/make24/internal/budget"
)

// Reach returns, in ascending order, the integers from one bound to the other that
// p's numbers can make under its rules. It ignores p's target.
// It takes up to 7 numbers, or 5 with powers or roots, and a range of any width.
func Reach(ctx context.Context, p Puzzle, from, to int64) ([]int64, error) {
	return Settings{}.Reach(ctx, p, from, to)
}

// Reach is the function [Reach], within these settings.
func (s Settings) Reach(ctx context.Context, p Puzzle, from, to int64) ([]int64, error) {
	p.Target = Int(from)
	if err := p.validateListing("listing the reachable values"); err != nil {
		return nil, err
	}
	if err := validateRange(from, to); err != nil {
		return nil, err
	}
	return reach(s.budget(ctx), p, from, to, new(tileTable))
}

func validateRange(from, to int64) error {
	if from > to {
		return fmt.Errorf("%w: the range from %d to %d is empty", ErrInvalid, from, to)
	}
	return nil
}

// maxWindow is the widest range that gets a flag for each integer.
const maxWindow = 1 << 20

// reach is Reach for a valid puzzle whose target is from. It may use the given table.
func reach(b *budget.Budget, p Puzzle, from, to int64, space *tileTable) ([]int64, error) {
	var reached []int64
	leaves := p.leaves()
	if t, ok := asTiles(b, leaves, p.Rules); ok && isTileTarget(p.Target) && to-from < maxWindow {
		space.reset(t)
		reached = space.reach(from, to)
	} else {
		reached = newTable(b, leaves, p.searchRules()).reach(from, to)
	}
	if b.Spent() {
		return nil, b.Err()
	}
	return reached, nil
}

func (t *table) reach(from, to int64) []int64 {
	var found valueSet
	for p := range t.usable(t.rules) {
		for value := range t.results(p) {
			if n, ok := value.Int64(); ok && from <= n && n <= to {
				found.add(t.Budget, value)
			}
		}
	}
	if !t.Reserve(8 * int64(len(found.values))) {
		return nil
	}
	reached := make([]int64, len(found.values))
	for i, value := range found.values {
		reached[i], _ = value.Int64()
	}
	budget.Sort(t.Budget, reached, cmp.Compare)
	return reached
}
