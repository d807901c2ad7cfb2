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

// listSmall returns each distinct solution, in no order.
func listSmall(p problem) ([]Expr, error) {
	leaves := p.appendLeaves(make([]Expr, 0, small.ListedCards))
	cards := make([]small.Number, 0, small.ListedCards)
	plans := small.AppendSolutions(make([]small.Solution, 0, 16), p.smallPuzzle(cards, leaves))
	if len(plans) == 0 {
		return nil, ErrNoSolution
	}
	solutions := make([]Expr, len(plans))
	for i := range plans {
		var err error
		if solutions[i], err = p.solution(plans[i][:], leaves); err != nil {
			return nil, err
		}
	}
	return solutions, nil
}
