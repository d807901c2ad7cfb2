package make24

import (
	"context"
	"fmt"
)

// Hints returns hints to p in English, or [ErrNoSolution]. Each tells more than the one before:
// an operator, the two values of the last step, the first step, and at last the solution.
// For up to five numbers that is the simplest one. A solution without steps is its own only hint.
func Hints(ctx context.Context, p Puzzle) ([]string, error) { return Settings{}.Hints(ctx, p) }

// Hints is the function [Hints], within these settings.
func (s Settings) Hints(ctx context.Context, p Puzzle) ([]string, error) {
	e, err := s.simplest(ctx, p)
	if err != nil {
		return nil, err
	}
	solution := fmt.Sprintf("%v = %v", e, e.value)
	if e.Op() == Number {
		return []string{solution}, nil
	}
	values := fmt.Sprintf("The last step combines %v and %v.", e.left().value, e.right().value)
	if e.Op() == Sqrt {
		values = fmt.Sprintf("The last step starts from %v.", e.left().value)
	}
	return []string{
		fmt.Sprintf("The last step is %s.", stepNames[e.Op()]),
		values,
		fmt.Sprintf("Start with %s.", e.Steps()[0]),
		solution,
	}, nil
}

var stepNames = [...]string{
	Add: "an addition", Sub: "a subtraction", Mul: "a multiplication", Div: "a division", Pow: "a power", Sqrt: "a square root",
}

// simplest returns the simplest solution if the hand is small enough to list them in a moment, and otherwise any.
func (s Settings) simplest(ctx context.Context, p Puzzle) (Expr, error) {
	if len(p.Numbers) > 5 {
		return s.Solve(ctx, p)
	}
	solutions, err := s.Solutions(ctx, p)
	if err != nil {
		return Expr{}, err
	}
	return solutions[0], nil
}
