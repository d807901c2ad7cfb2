package make24

import (
	"context"
	"errors"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/tiles"
)

// Closest returns an expression whose value is as near p's target as any can be: the target itself
// if p has a solution. A tie goes to fewer numbers, for hands of up to 7, and then to the lower value.
//
// It takes up to 10 numbers, and above 8 it may end in [ErrLimit]. For other rules, see the package's limits.
// It returns [ErrNoSolution] only if the rules allow no expression at all.
func Closest(ctx context.Context, p Puzzle) (Expr, error) { return Settings{}.Closest(ctx, p) }

// Closest is the function [Closest], within these settings.
func (s Settings) Closest(ctx context.Context, p Puzzle) (Expr, error) {
	if err := p.validate(); err != nil {
		return Expr{}, err
	}
	if err := p.Rules.validateValues("finding the closest value", len(p.Numbers)); err != nil {
		return Expr{}, err
	}
	q := problem{Puzzle: p}
	if !p.Target.isZero() { // where x and -x are equally near, the tie goes to the negative
		q = q.withoutNegatives()
	}
	return pick(askNearest, q).closest(s.budget(ctx), q)
}

// closest runs the search on a problem that it takes.
func (s search) closest(b *budget.Budget, p problem) (Expr, error) {
	if s == tileSearch {
		leaves := p.hand().leaves
		steps, found := tiles.Closest(b, tileValues(leaves), uint64(p.Target.num))
		if found && !b.Spent() {
			e, ok := replay(steps, leaves, p.Rules)
			if !ok {
				return Expr{}, errBadPlan
			}
			return e, nil
		}
	}
	for _, value := range p.likeliestValues() {
		exact := p
		exact.Target = value
		if e, err := meet(b, exact.withoutNegatives()); !errors.Is(err, ErrNoSolution) {
			return e, err
		}
	}
	t := newTable(b, p)
	nearest, found := t.nearest(p.Target)
	if !found || b.Spent() {
		return outcome(b, Expr{}, false)
	}
	p.Numbers, p.Target, p.Rules.AllowUnused = exprValues(t.pick(nearest.part)), nearest.value, false
	return meet(b, p.withoutNegatives())
}

// likeliestValues returns the values that are nearer p's target than any others that the rules allow, the nearest
// first. Those are the target and, for a large hand without fractions, the integers round it.
func (p problem) likeliestValues() []Rat {
	const farthest = 8
	values := []Rat{p.Target}
	if len(p.Numbers) > maxMinimized && p.Rules.NoFractions && p.Target.IsInt() {
		for away := 1; away <= farthest; away++ {
			values = append(values, p.Target.Sub(Int(away)), p.Target.Add(Int(away)))
		}
	}
	return values
}
