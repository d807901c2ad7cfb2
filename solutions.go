package make24

import (
	"context"
	"slices"

	"example.com/make24/internal/budget"
)

// Solutions returns each distinct solution to p once, in its most natural form, or
// [ErrNoSolution]. [Expr.SameSolution] defines distinct. The simplest comes first:
// fewer numbers, then no fractions, less division, smaller steps, fewer brackets.
// It takes up to 7 numbers, or 5 with powers or roots.
func Solutions(ctx context.Context, p Puzzle) ([]Expr, error) { return Settings{}.Solutions(ctx, p) }

// Solutions is the function [Solutions], within these settings.
func (s Settings) Solutions(ctx context.Context, p Puzzle) ([]Expr, error) {
	if err := p.validateListing("listing the solutions"); err != nil {
		return nil, err
	}
	var small smallHand
	rules := p.searchRules()
	if small.init(p, rules) && small.canList() && ctx.Err() == nil {
		if solutions := small.solutions(); len(solutions) > 0 {
			return solutions, nil
		}
		return nil, ErrNoSolution
	}
	return newTable(s.budget(ctx), p.leaves(), rules).solutions(p.Target)
}

// solutions returns each distinct solution, the simplest first.
func (t *table) solutions(target Rat) ([]Expr, error) {
	var forms former
	var distinct variantSet
	t.eachSolution(target, func(e Expr) {
		forms.reset()
		distinct.add(t.Budget, forms.key(e), e)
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
	var forms former
	var variants func(goal) []variant
	each := func(g goal, visit func(Expr)) {
		for w := range t.ways(g) {
			if w.op == Number {
				visit(t.leaves[g.part.First()])
				continue
			}
			lefts, rights := variants(w.left), []variant{{}}
			if w.op != Sqrt && len(lefts) > 0 {
				rights = variants(w.right)
			}
			for i := range lefts {
				for j := 0; j < len(rights) && !t.Spent(); j++ {
					visit(arrange(w.op, lefts[i].Expr, rights[j].Expr, g.value))
				}
			}
		}
	}
	variants = remember(t, func(g goal) []variant {
		var set variantSet
		each(g, func(e Expr) {
			forms.reset()
			set.add(t.Budget, forms.operandKey(e), e)
		})
		return set.list
	})
	for p := range t.usable(t.rules) {
		each(goal{p, target}, visit)
	}
}

// A variant is one way to write a solution, with the measures of its simplicity.
type variant struct {
	Expr
	simplicity
	key string
}

// A variantSet keeps the simplest variant for each key.
type variantSet struct {
	list  []variant
	index map[string]int // nil while the list is quicker to scan
}

func (s *variantSet) add(b *budget.Budget, key []byte, e Expr) {
	const shortList, variantBytes = 8, 512
	v := variant{Expr: e}
	v.measure(e)
	i, known := s.index[string(key)]
	if s.index == nil {
		i = slices.IndexFunc(s.list, func(v variant) bool { return v.key == string(key) })
		known = i >= 0
	}
	if known {
		if w := &s.list[i]; isMoreNatural(&v, w) {
			w.Expr, w.simplicity = e, v.simplicity
		}
		return
	}
	if !b.Reserve(variantBytes + budget.MapEntryBytes + int64(len(key))) {
		return
	}
	v.key = string(key)
	s.list = append(s.list, v)
	if len(s.list) > shortList {
		if s.index == nil {
			s.index = map[string]int{}
		}
		for i := len(s.index); i < len(s.list); i++ {
			s.index[s.list[i].key] = i
		}
	}
}

func (v *variant) measure(e Expr) {
	if e.Op() != Number {
		v.count(e.Op(), e.left().Op(), e.right().Op(), e.value)
	}
	for _, operand := range e.children() {
		v.measure(operand)
	}
}

// isMoreNatural compares two forms of one solution.
func isMoreNatural(v, w *variant) bool {
	if order := v.compareForms(&w.simplicity); order != 0 && v.joins() == w.joins() {
		return order < 0
	}
	return compareVariants(v, w) < 0
}

// compareVariants orders the simpler first.
func compareVariants(v, w *variant) int {
	if v.joins() != w.joins() {
		return int(v.joins() - w.joins())
	} else if order := v.compare(&w.simplicity); order != 0 {
		return order
	}
	// All else being equal, people start with the larger numbers.
	var vs, ws [maxListed]Rat
	return slices.CompareFunc(w.appendNumbers(ws[:0]), v.appendNumbers(vs[:0]), Rat.Cmp)
}
