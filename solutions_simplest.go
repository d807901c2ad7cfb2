package make24

import (
	"context"
	"math"
)

// maxSimplified is the most numbers for which the simplest solution is found in a moment.
const maxSimplified = 5

// simplest returns the simplest solution if the hand is small enough to find that in a moment, and otherwise any.
func (s Settings) simplest(ctx context.Context, p problem) (Expr, error) {
	switch {
	case len(p.Numbers) > min(maxSimplified, p.Rules.sizeLimit().listing):
		return s.solve(ctx, p)
	case p.Rules.extras() > 0: // there may be a great many solutions
		t := newTable(s.budget(ctx), p.withoutNegatives())
		e, found := t.simplest()(p.Target)
		return outcome(t.Budget, e, found)
	}
	solutions, err := s.solutions(ctx, p)
	if err != nil {
		return Expr{}, err
	}
	return solutions[0], nil
}

// simplest returns a function that finds the simplest solution for any target. It is far
// quicker than listing them all, as it builds each expression from the simplest operands alone.
func (t *table) simplest() func(target Rat) (Expr, bool) {
	s := &simplifier{table: t}
	s.operand = remember(t, func(g goal) *variant {
		t.Reserve(variantBytes)
		return s.search(g, math.MaxInt32)
	})
	return func(target Rat) (Expr, bool) {
		var best *variant
		for p := range t.usable(t.rules) {
			if best != nil && p.Size() > int(best.size()) {
				break
			}
			if v := s.search(goal{part: p, value: target}, math.MaxInt32); v != nil && (best == nil || compareVariants(v, best) < 0) {
				best = v
			}
		}
		if best == nil {
			return Expr{}, false
		}
		return best.Expr, true
	}
}

type simplifier struct {
	*table
	operand func(goal) *variant // search, remembered
}

// search returns the simplest expression that meets g, or nil. It may pass over those with more extras than the most.
func (s *simplifier) search(g goal, mostExtras int32) (best *variant) {
	for w := range s.ways(g) {
		e, ok := s.express(g, w, mostExtras)
		if !ok {
			continue
		}
		if v := s.rules.variant(e); best == nil || compareVariants(&v, best) < 0 {
			best = new(v)
			if s.rules.ranksExtras() {
				mostExtras = min(mostExtras, v.extras)
			}
		}
	}
	return best
}

// express returns the simplest expression that meets g by way w.
func (s *simplifier) express(g goal, w way, mostExtras int32) (Expr, bool) {
	left, right := &variant{}, &variant{}
	switch {
	case w.op == Number:
		return w.number, true
	case w.op.isUnary() && mostExtras == 0:
		return Expr{}, false
	case w.op.isUnary():
		left = s.search(w.left, mostExtras-1)
	default:
		left, right = s.operand(w.left), nil
		if left != nil {
			right = s.operand(w.right)
		}
	}
	if left == nil || right == nil || left.extras+right.extras > mostExtras {
		return Expr{}, false
	}
	return s.rules.tidy(new(step), w.op, left.Expr, right.Expr, g.value), true
}
