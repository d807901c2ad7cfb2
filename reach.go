package make24

import (
	"cmp"
	"context"
	"fmt"
	"slices"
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
	return reach(s.budget(ctx), p, from, to, nil)
}

func validateRange(from, to int64) error {
	if from > to {
		return fmt.Errorf("%w: the range from %d to %d is empty", ErrInvalid, from, to)
	}
	return nil
}

// maxWindow is the widest range that gets a flag for each integer.
const maxWindow = 1 << 20

// reach is Reach for a valid puzzle whose target is from. It may use the shared sets of tiles.
func reach(b *budget, p Puzzle, from, to int64, shared map[tileKey][]uint64) ([]int64, error) {
	var reached []int64
	leaves := p.leaves()
	if t := newTiles(b, leaves, p.Rules); t != nil && isTileTarget(p.Target) && to-from < maxWindow {
		t.shared = shared
		reached = t.reach(from, to)
	} else {
		reached = newTable(b, leaves, p.searchRules()).reach(from, to)
	}
	if b.spent() {
		return nil, b.err
	}
	return reached, nil
}

func (t *tiles) reach(from, to int64) []int64 {
	if !t.reserve(9 * (to - from + 2)) {
		return nil
	}
	w := window{uint64(from), make([]bool, to-from+2)}
	for p := range t.usable(t.rules) {
		if t.mark(w, p); t.spent() {
			return nil
		}
	}
	reached, n := make([]int64, to-from+1), 0
	for i, made := range w.made[:len(reached)] {
		reached[n] = from + int64(i)
		if made {
			n++
		}
	}
	return reached[:n]
}

func (t *table) reach(from, to int64) []int64 {
	var found valueSet
	for p := range t.usable(t.rules) {
		for value := range t.results(p) {
			if n, ok := value.Int64(); ok && from <= n && n <= to {
				found.add(t.budget, value)
			}
		}
	}
	if !t.reserve(8 * int64(len(found.values))) {
		return nil
	}
	reached := make([]int64, len(found.values))
	for i, value := range found.values {
		reached[i], _ = value.Int64()
	}
	sortWithin(t.budget, reached, cmp.Compare)
	return reached
}

// sortWithin sorts a list that may be long, and gives up soon if the budget is spent.
func sortWithin[T any](b *budget, list []T, compare func(x, y T) int) {
	slices.SortFunc(list, func(x, y T) int {
		if b.spent() {
			return 0
		}
		return compare(x, y)
	})
}
