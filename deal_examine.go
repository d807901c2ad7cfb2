package make24

import (
	"context"
	"errors"

	"example.com/make24/internal/small"
)

// A dealSearch is what a walk looks for, and by what means.
type dealSearch struct {
	*dealRequest
	settings   Settings
	outcome    Outcome
	isSkipping bool // it only matters which puzzles fit
}

// examine searches p, and reports whether it fits.
func (s dealSearch) examine(ctx context.Context, p Puzzle) (deal Deal, fits bool, err error) {
	if !s.isInSplit(p.Numbers) {
		return Deal{}, false, nil
	}
	deal = Deal{Puzzle: p}
	if s.needsRating() {
		deal.Solution, deal.Level, err = s.rate(ctx, p)
	} else {
		deal.Solution, err = s.settings.Solve(ctx, p)
	}
	if errors.Is(err, ErrNoSolution) {
		return deal, s.outcome != Solvable, nil
	}
	deal.Solvable = true
	return deal, s.outcome != Unsolvable && s.takes(deal.Level), err
}

func (s dealSearch) takes(level Level) bool { return s.level == "" || s.level == level }

func (s dealSearch) needsRating() bool {
	return s.isRatable && s.outcome != Unsolvable && (s.level != "" || !s.isSkipping)
}

// rate returns the level of p and, if it is to be dealt, its solution. One search serves both.
func (s dealSearch) rate(ctx context.Context, p Puzzle) (solution Expr, level Level, err error) {
	given := problem{Puzzle: p}.withoutNegatives()
	if pick(askAll, given) != smallSearch {
		return s.rateByTable(ctx, p, given)
	}
	matches := given.appendMatches(make([]small.Match, 0, usualMatches))
	rating, err := rateMatches(p, matches)
	if err != nil || !s.deals(rating.Level) {
		return Expr{}, rating.Level, err
	}
	solutions, err := given.distinctSolutions(matches)
	if err != nil {
		return Expr{}, "", err
	}
	return solutions[0], rating.Level, nil
}

func (s dealSearch) deals(level Level) bool { return !s.isSkipping && s.takes(level) }

// rateByTable builds no table if a far quicker search shows that there is no solution.
func (s dealSearch) rateByTable(ctx context.Context, p Puzzle, given problem) (solution Expr, level Level, err error) {
	isSolved := false // as well as a Deal promises
	if pick(askOne, given) != tableSearch {
		if solution, err = s.settings.solve(ctx, given); err != nil {
			return Expr{}, "", err
		}
		isSolved = len(p.Numbers) > maxSimplified
	}
	t := newTable(s.settings.budget(ctx), given)
	rating, err := t.rate(p)
	if err == nil && !isSolved && s.deals(rating.Level) {
		solution, err = t.dealtSolution(p.Target)
	}
	return solution, rating.Level, err
}

func (t *table) dealtSolution(target Rat) (Expr, error) {
	switch {
	case len(t.leaves) > maxSimplified:
		solution, found := t.solve(target)
		return outcome(t.Budget, solution, found)
	case t.rules.extras() > 0: // there may be too many to list
		solution, found := t.simplest()(target)
		return outcome(t.Budget, solution, found)
	}
	solutions, err := t.solutions(target)
	if err != nil {
		return Expr{}, err
	}
	return solutions[0], nil
}
