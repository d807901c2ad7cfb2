package make24

import (
	"cmp"
	"context"
	"slices"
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
	b, rules := s.budget(ctx), p.searchRules()
	var forms former
	var distinct variantSet
	add := func(e Expr) {
		forms.reset()
		distinct.add(b, forms.key(e), e)
	}
	if small := (smallHand{listAll: true}); len(p.Numbers) == 4 && small.init(p, rules) {
		small.searchFour([4]uint8{0, 1, 2, 3})
		if len(small.found) == 1 && !b.spent() {
			return small.found, nil
		}
		for _, e := range small.found {
			add(e)
		}
	} else {
		newTable(b, p.leaves(), rules).eachSolution(p.Target, add)
	}

	ranked := make([]*variant, len(distinct.list))
	for i := range ranked {
		ranked[i] = &distinct.list[i]
	}
	sortWithin(b, ranked, compareVariants)
	if _, err := b.outcome(Expr{}, len(ranked) > 0); b.spent() || err != nil {
		return nil, cmp.Or(b.err, err)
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
				visit(t.leaves[g.part.first()])
				continue
			}
			lefts, rights := variants(w.left), []variant{{}}
			if w.op != Sqrt && len(lefts) > 0 {
				rights = variants(w.right)
			}
			for i := range lefts {
				for j := 0; j < len(rights) && !t.spent(); j++ {
					visit(arrange(w.op, lefts[i].Expr, rights[j].Expr, g.value))
				}
			}
		}
	}
	variants = remember(t, func(g goal) []variant {
		var set variantSet
		each(g, func(e Expr) {
			forms.reset()
			set.add(t.budget, forms.operandKey(e), e)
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
	key string

	fractions, negatives, divisions, brackets, steps int32
	largest                                          Rat // step, in absolute value
}

// A variantSet keeps the simplest variant for each key.
type variantSet struct {
	list  []variant
	index map[string]int // nil while the list is quicker to scan
}

func (s *variantSet) add(b *budget, key []byte, e Expr) {
	const shortList, variantBytes = 8, 512
	v := variant{Expr: e}
	v.measure(e)
	i, known := s.index[string(key)]
	if s.index == nil {
		i = slices.IndexFunc(s.list, func(v variant) bool { return v.key == string(key) })
		known = i >= 0
	}
	if known {
		if v.key = s.list[i].key; compareVariants(&v, &s.list[i]) < 0 {
			s.list[i] = v
		}
		return
	}
	if !b.reserve(variantBytes + mapEntryBytes + int64(len(key))) {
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
	if e.op == Number {
		return
	}
	v.steps++
	if !e.value.IsInt() {
		v.fractions++
	}
	if e.value.Sign() < 0 {
		v.negatives++
	}
	if e.op == Div {
		v.divisions++
	}
	if size := e.value.Abs(); size.Cmp(v.largest) > 0 {
		v.largest = size
	}
	for side, operand := range e.children() {
		if e.op != Sqrt && e.needsBrackets(side) {
			v.brackets++
		}
		v.measure(operand)
	}
}

// compareVariants orders the simpler first.
func compareVariants(v, w *variant) int {
	order := cmp.Or(v.joins-w.joins, v.fractions-w.fractions, v.negatives-w.negatives, v.divisions-w.divisions)
	if order != 0 {
		return int(order)
	}
	if order := cmp.Or(v.largest.Cmp(w.largest), int(v.brackets-w.brackets), int(v.steps-w.steps)); order != 0 {
		return order
	}
	// All else being equal, people start with the larger numbers.
	var vs, ws [maxListed]Rat
	return slices.CompareFunc(w.appendNumbers(ws[:0]), v.appendNumbers(vs[:0]), Rat.Cmp)
}
