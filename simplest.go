package make24

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A variant is one way to write a solution, with the measures by which solutions are ranked.
type variant struct {
	Expr
	extras                                           int32 // joins, points, and steps beyond + - * /
	fractions, negatives, divisions, brackets, steps int32
	largest                                          Rat // step, in absolute value
}

// variant measures e.
func (r Rules) variant(e Expr) variant {
	v := variant{Expr: e}
	v.measure(e)
	if !r.ranksExtras() {
		v.extras = 0
	}
	return v
}

// ranksExtras reports whether extras count against a solution. On their own, powers and roots rank as any other step.
func (r Rules) ranksExtras() bool { return r.hasNumerals() || r.Ops.Has(Neg) || r.Ops.Has(Factorial) }

func (v *variant) measure(e Expr) {
	if n := e.numeral(); n != nil {
		v.extras += e.size() - 1 + oneIf(n.point != noPoint)
	}
	op := e.Op()
	if op == Number {
		return
	}
	v.steps++
	v.extras += oneIf(!OpSet{}.Has(op))
	v.fractions += oneIf(!e.value.IsInt())
	v.negatives += oneIf(e.value.Sign() < 0)
	v.divisions += oneIf(op == Div)
	if size := e.value.Abs(); size.Cmp(v.largest) > 0 {
		v.largest = size
	}
	for side, operand := range e.children() {
		v.brackets += oneIf(op.brackets(operand.Op(), side))
		v.measure(operand)
	}
}

// compareKinds compares what two variants call for, which matters more than how large or long they are.
func (v *variant) compareKinds(w *variant) int {
	return int(cmp.Or(v.size()-w.size(), v.extras-w.extras, v.fractions-w.fractions, v.negatives-w.negatives, v.divisions-w.divisions))
}

// compareVariants orders the simpler of two solutions first.
func compareVariants(v, w *variant) int {
	if order := cmp.Or(v.compareKinds(w), v.largest.Cmp(w.largest), int(v.brackets-w.brackets), int(v.steps-w.steps)); order != 0 {
		return order
	}
	// All else being equal, people start with the larger numbers.
	var vs, ws [8]Rat
	return slices.CompareFunc(w.appendNumbers(ws[:0]), v.appendNumbers(vs[:0]), Rat.Cmp)
}

// isMoreNatural compares two forms of one solution. Here brackets
// matter more than the size of a step: 8 - 3 - 1 is better than 8 - (3 + 1).
func (v *variant) isMoreNatural(w *variant) bool {
	if order := cmp.Or(v.compareKinds(w), int(v.brackets-w.brackets)); order != 0 {
		return order < 0
	}
	return compareVariants(v, w) < 0
}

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
		return searchResult(t.Budget, e, found)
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
