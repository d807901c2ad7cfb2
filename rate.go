package make24

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/make24/internal/small"
)

// A Level is a band of difficulty.
type Level string

// The levels, which divide the range of scores into thirds.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// A Rating says how hard people are likely to find a puzzle, and why.
type Rating struct {
	// Score runs from 0 to 100, and higher is harder. In the 24 game it estimates
	// the percentage of solvable hands that players solve faster. Elsewhere it places the
	// puzzle among those with a like target and, past four, as many numbers. Fewer
	// numbers, fewer operators and a fixed order leave less to try, and so lower it.
	Score float64 `json:"score"`

	// Level follows Score, with two exceptions: an Easy puzzle never needs
	// fractions, and in the 24 game it has no card above 10.
	Level Level `json:"level"`

	NeedsFractions bool `json:"needs_fractions"`  // every solution has a step whose result is a fraction
	NeedsLargeStep bool `json:"needs_large_step"` // every solution has a step of over twice the target and twice the largest number
	SingleSolution bool `json:"single_solution"`  // there is just one distinct solution
}

// maxRated is the most numbers for which every path can be weighed in milliseconds.
const maxRated = 6

// Rate returns the difficulty of p, or [ErrNoSolution]. The score comes from p's own
// solutions, so it extends to any target and rules, and up to 6 numbers (fewer under
// wider rules: see the package's limits). It has been validated against players on the 24 game only.
func Rate(ctx context.Context, p Puzzle) (Rating, error) { return Settings{}.Rate(ctx, p) }

// Rate is the function [Rate], within these settings.
func (s Settings) Rate(ctx context.Context, p Puzzle) (Rating, error) {
	if err := cmp.Or(p.validate(), p.Rules.validateRating(len(p.Numbers)), ctx.Err()); err != nil {
		return Rating{}, err
	}
	rating, err := s.rate(ctx, p)
	if err != nil {
		return Rating{}, err
	}
	solutions, err := s.Solutions(ctx, p)
	if err != nil {
		return Rating{}, err
	}
	rating.SingleSolution = len(solutions) == 1
	return rating, nil
}

func (r Rules) validateRating(numbers int) error {
	if numbers > maxRated {
		return fmt.Errorf("%w: a rating takes at most %d numbers, not %d", ErrLimit, maxRated, numbers)
	}
	return r.validateListing("a rating", numbers)
}

// rate returns the rating of p, but for SingleSolution.
func (s Settings) rate(ctx context.Context, p Puzzle) (Rating, error) {
	given := problem{Puzzle: p}.withoutNegatives()
	if pick(askAll, given) == smallSearch {
		return rateMatches(p, given.appendMatches(make([]small.Match, 0, usualMatches)))
	}
	return newTable(s.budget(ctx), given).rate(p)
}

func rateMatches(p Puzzle, matches []small.Match) (Rating, error) {
	if len(matches) == 0 {
		return Rating{}, ErrNoSolution
	}
	h := problem{Puzzle: p}.hand()
	return h.rating(p, h.weighMatches(matches)), nil
}

func (t *table) rate(p Puzzle) (Rating, error) {
	all := t.weighPaths(p.Target)
	if _, err := outcome(t.Budget, Expr{}, all.exist); err != nil {
		return Rating{}, err
	}
	return t.rating(p, all), nil
}

// rating returns the rating of p that follows from all the paths to its target.
func (h *hand) rating(p Puzzle, all paths) Rating {
	largest := p.Target.Abs()
	for _, x := range p.Numbers {
		largest = slices.MaxFunc([]Rat{largest, x.Abs()}, Rat.Cmp)
	}
	shared := h.handFeatures(p.Target)
	effort := shared.cost(&weights) - math.Log(all.ease) + allowance(p)
	rating := Rating{
		Score:          math.Round(1e4*rank(effort)) / 100,
		Level:          Medium,
		NeedsFractions: !all.whole,
		NeedsLargeStep: all.peak > 2*largest.Float64(),
	}
	switch {
	case rating.Score >= 200.0/3:
		rating.Level = Hard
	case rating.Score < 100.0/3 && !rating.NeedsFractions && !p.hasCourtCard():
		rating.Level = Easy
	}
	return rating
}

// hasCourtCard reports whether p is a hand of the 24 game with a number above 10.
func (p Puzzle) hasCourtCard() bool {
	highest := slices.MaxFunc(p.Numbers, Rat.Cmp)
	return len(p.Numbers) == 4 && p.Target.Equal(Int(24)) && p.Rules == Rules{} &&
		highest.Cmp(Int(10)) > 0 && highest.Cmp(Int(13)) <= 0
}
