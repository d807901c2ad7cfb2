package make24

import (
	"context"
	"slices"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/small"
)

// Solutions returns each distinct solution to p once, in its most natural form, or
// [ErrNoSolution]. [Rules.SameSolution] defines distinct. The simplest comes first:
// fewer numbers, then no fractions, less division, smaller steps, fewer brackets.
// Where the rules allow joins, points, negation or factorials, less of anything
// beyond + - * / comes straight after fewer numbers.
//
// It takes up to 7 numbers. For other rules, see the package's limits.
func Solutions(ctx context.Context, p Puzzle) ([]Expr, error) { return Settings{}.Solutions(ctx, p) }

// Solutions is the function [Solutions], within these settings.
func (s Settings) Solutions(ctx context.Context, p Puzzle) ([]Expr, error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	return s.solutions(ctx, problem{Puzzle: p})
}

// solutions is Solutions for a problem.
func (s Settings) solutions(ctx context.Context, p problem) ([]Expr, error) {
	p = p.withoutNegatives()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if pick(askAll, p) == smallSearch {
		return p.distinctSolutions(p.appendMatches(make([]small.Match, 0, usualMatches)))
	}
	if err := p.Rules.validateListing("listing the solutions", len(p.Numbers)); err != nil {
		return nil, err
	}
	return newTable(s.budget(ctx), p).solutions(p.Target)
}

// solutions returns each distinct solution, the simplest first.
func (t *table) solutions(target Rat) ([]Expr, error) {
	forms := former{inOrder: t.rules.InOrder}
	var distinct variantSet
	t.eachSolution(target, func(e Expr) {
		forms.reset()
		distinct.add(t.Budget, forms.key(e), t.rules.variant(e))
	})
	ranked := make([]*variant, len(distinct.list))
	for i := range ranked {
		ranked[i] = &distinct.list[i]
	}
	budget.Sort(t.Budget, ranked, compareVariants)
	if _, err := outcome(t.Budget, Expr{}, len(ranked) > 0); err != nil {
		return nil, err
	}
	solutions := make([]Expr, len(ranked))
	for i, v := range ranked {
		solutions[i] = v.Expr
	}
	return solutions, nil
}

// eachSolution visits every distinct solution, some in several forms.
func (t *table) eachSolution(target Rat, visit func(Expr)) {
	forms := former{inOrder: t.rules.InOrder}
	var distinctOperands func(goal) []variant
	distinctOperands = remember(t, func(g goal) []variant {
		var set variantSet
		t.eachExpr(g, distinctOperands, func(e Expr) {
			forms.reset()
			set.add(t.Budget, forms.operandKey(e), t.rules.variant(e))
		})
		return set.list
	})
	for p := range t.usable(t.rules) {
		t.eachExpr(goal{part: p, value: target}, distinctOperands, visit)
	}
}

// eachExpr visits the expressions that meet g, with those that operands gives for the goals of its last step.
func (t *table) eachExpr(g goal, operands func(goal) []variant, visit func(Expr)) {
	for w := range t.ways(g) {
		if w.op == Number {
			visit(w.number)
			continue
		}
		lefts, rights := operands(w.left), []variant{{}}
		if len(lefts) > 0 && !w.op.isUnary() {
			rights = operands(w.right)
		}
		for i := range lefts {
			for j := 0; j < len(rights) && !t.Spent(); j++ {
				visit(t.rules.arrange(w.op, lefts[i].Expr, rights[j].Expr, g.value))
			}
		}
	}
}

// A variantSet keeps the most natural variant for each key.
type variantSet struct {
	list  []variant
	keys  []string
	index map[string]int // nil while the keys are quicker to scan
}

// variantBytes covers a variant with its steps.
const variantBytes = 512

func (s *variantSet) find(key []byte) (i int, found bool) {
	if s.index != nil {
		i, found = s.index[string(key)]
		return i, found
	}
	i = slices.IndexFunc(s.keys, func(k string) bool { return k == string(key) })
	return i, i >= 0
}

func (s *variantSet) add(b *budget.Budget, key []byte, v variant) {
	const shortList = 8
	if i, found := s.find(key); found {
		if v.isMoreNatural(&s.list[i]) {
			s.list[i] = v
		}
		return
	}
	if !b.Reserve(variantBytes + budget.MapEntryBytes + int64(len(key))) {
		return
	}
	s.list = append(s.list, v)
	s.keys = append(s.keys, string(key))
	if len(s.keys) > shortList {
		if s.index == nil {
			s.index = map[string]int{}
		}
		for i := len(s.index); i < len(s.keys); i++ {
			s.index[s.keys[i]] = i
		}
	}
}
