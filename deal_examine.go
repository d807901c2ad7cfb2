package make24

import (
	"context"
	"errors"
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

// rate returns the level of p and, if it is to be dealt, its solution. The exact table is
// built once for both, and not at all if a far quicker search shows that there is no solution.
func (s dealSearch) rate(ctx context.Context, p Puzzle) (solution Expr, level Level, err error) {
	given := problem{Puzzle: p}.withoutNegatives()
	isSolved := true // as well as a Deal promises
	switch {
	case pick(askAll, given) != tableSearch:
		solution, err = s.settings.simplest(ctx, given)
	case pick(askOne, given) != tableSearch:
		solution, err = s.settings.solve(ctx, given)
		isSolved = len(p.Numbers) > maxSimplified
	default:
		isSolved = false
	}
	if err != nil {
		return Expr{}, "", err
	}
	t := s.settings.ratingTable(ctx, p)
	rating, err := t.rate(p)
	if err == nil && !isSolved && !s.isSkipping && s.takes(rating.Level) {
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
