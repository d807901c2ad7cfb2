package make24

import (
	"example.com/make24/internal/plan"
	"example.com/make24/internal/small"
)

// This file puts problems to the small search. Its arrays stay on the stack, so that only a solution is allocated.

// smallPuzzle returns p in words, with its leaves appended to cards.
func (p problem) smallPuzzle(cards []small.Number, leaves []Expr) small.Puzzle {
	for _, leaf := range leaves {
		cards = append(cards, smallNumber(leaf.value))
	}
	return small.Puzzle{Cards: cards, Target: smallNumber(p.Target), WholeOnly: p.Rules.NoFractions}
}

func smallNumber(x Rat) small.Number { return small.Number{Num: x.num, Den: x.den()} }

func solveSmall(p problem) (Expr, error) {
	if p.Rules.judgeValue(p.Target) != legal {
		return Expr{}, ErrNoSolution
	}
	leaves := p.appendLeaves(make([]Expr, 0, small.MaxCards))
	cards := make([]small.Number, 0, small.MaxCards)
	steps, found := small.Solve(make(plan.Plan, 0, 2*small.MaxCards), p.smallPuzzle(cards, leaves))
	if !found {
		return Expr{}, ErrNoSolution
	}
	return p.solution(steps, leaves)
}

// usualMatches is room for the matches of nearly any hand.
const usualMatches = 64

// appendMatches appends every way in which p's four numbers make its target.
// They are all that its solutions and its rating need, so one search serves both.
func (p problem) appendMatches(matches []small.Match) []small.Match {
	leaves := p.appendLeaves(make([]Expr, 0, small.ListedCards))
	cards := make([]small.Number, 0, small.ListedCards)
	return small.AppendMatches(matches, p.smallPuzzle(cards, leaves))
}

// distinctSolutions returns each distinct solution among p's matches, the simplest first.
func (p problem) distinctSolutions(matches []small.Match) ([]Expr, error) {
	if len(matches) == 0 {
		return nil, ErrNoSolution
	}
	leaves := p.appendLeaves(make([]Expr, 0, small.ListedCards))
	cards := make([]small.Number, 0, small.ListedCards)
	plans := small.AppendSolutions(make([]small.Solution, 0, 16), p.smallPuzzle(cards, leaves), matches)
	solutions := make([]Expr, len(plans))
	for i := range plans {
		var err error
		if solutions[i], err = p.solution(plans[i][:], leaves); err != nil {
			return nil, err
		}
	}
	p.Rules.sortFew(solutions)
	return solutions, nil
}
