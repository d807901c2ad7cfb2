package make24

import (
	"cmp"
	"maps"
	"slices"

	"example.com/make24/internal/budget"
)

// This file lets a search keep the rules that are about a whole expression: a limit on its brackets, and operators that it must use.

// An outline is all that those rules need to know about an expression, or about any part of one. The outline of a
// step follows from the outlines of its operands. It leaves out what no rule asks about, so that a search
// tells apart as few as it can: under the classic rules, every expression has the zero outline.
type outline struct {
	brackets uint8 // the pairs that it needs, up to one more than any limit
	grouping grouping
	used     RequiredOps
}

// A grouping says how loosely an expression holds together, and so where it needs brackets as an operand.
type grouping uint8

const (
	asNumber grouping = iota // or as a root, which has brackets of its own
	asFactorial
	asPower // or as a negation
	asProduct
	asSum
)

// groupingAfter returns the grouping of a step with op, given that of its left operand.
func (op Op) groupingAfter(left grouping) grouping {
	if op == Neg && left == asProduct { // -a * b needs no brackets, and is still a product
		return asProduct
	}
	return operators[op].grouping
}

// outlineOfStep returns the outline of x op y. For one operand, y is the zero outline.
func (r Rules) outlineOfStep(op Op, x, y outline) (o outline) {
	o.used.bits = x.used.bits | y.used.bits | r.Require.bits&(1<<op)
	if r.Brackets.limited {
		takes := operators[op].takes
		o.brackets = min(x.brackets+y.brackets+uint8(oneIf(x.grouping > takes[0])+oneIf(y.grouping > takes[1])), maxBracketLimit+1)
		o.grouping = op.groupingAfter(x.grouping)
	}
	return o
}

// outline returns the outline of e.
func (r Rules) outline(e Expr) outline {
	if e.Op() == Number || !r.hasExprRules() {
		return e.leafOutline()
	}
	return r.outlineOfStep(e.Op(), r.outline(e.left()), r.outline(e.right()))
}

// leafOutline returns the outline of the steps that a Number stands for.
func (e Expr) leafOutline() outline {
	if e.last == nil || e.last.leaf == nil {
		return outline{}
	}
	return e.last.leaf.outline
}

// allowsBrackets reports whether an expression is within the limit. If not, nor is any that holds it.
func (r Rules) allowsBrackets(o outline) bool {
	return !r.Brackets.limited || int(o.brackets) <= int(r.Brackets.pairs)
}

// servesARule reports whether a step with one operand is of use even if it changes no value, as in 2! or -(-3).
// It may supply a required operator, and a root may stand in for brackets: sqrt(3 - 2).
func (r Rules) servesARule(op Op, operand outline) bool {
	return r.Require.without(operand.used).Has(op) || op == Sqrt && operand.grouping != asNumber
}

func (o outline) appendKey(key []byte) []byte {
	return append(key, o.brackets, byte(o.grouping), byte(o.used.bits), byte(o.used.bits>>8))
}

func (o outline) compare(p outline) int {
	return cmp.Or(int(o.brackets)-int(p.brackets), int(o.grouping)-int(p.grouping), int(o.used.bits)-int(p.used.bits))
}

// A grammar lists the outlines that parts of a hand can have, and the steps that lead to each. With it, the
// table keeps the values of each outline apart, and so never comes upon an expression that breaks a rule.
// A nil grammar is for rules under which there is only the zero outline.
type grammar struct {
	rules       Rules
	bySize      [][]outline
	productions map[sizes]map[outline][]production
}

// sizes are the counts of numbers in the two parts of a partition.
type sizes struct {
	small, large int
	smallIsRight bool
}

// A production is the combinations that lead from the outlines of a partition's two parts to one outline.
type production struct {
	small, large outline
	combinations []combination
}

func newGrammar(r Rules, leaves []Expr) *grammar {
	if !r.hasExprRules() {
		return nil
	}
	var single []outline
	for _, leaf := range leaves {
		single = append(single, leaf.leafOutline())
	}
	g := &grammar{rules: r, productions: map[sizes]map[outline][]production{}}
	g.bySize = [][]outline{nil, g.withUnarySteps(single)}
	return g
}

var onlyOutline = []outline{{}}

// outlines lists the outlines that a part of some size may have.
func (g *grammar) outlines(b *budget.Budget, size int) []outline {
	if g == nil {
		return onlyOutline
	}
	for n := len(g.bySize); n <= size; n++ {
		var all []outline
		if g.rules.Join {
			all = append(all, outline{})
		}
		for small := 1; small <= n/2; small++ {
			all = slices.AppendSeq(all, maps.Keys(g.produce(b, sizes{small, n - small, false})))
			all = slices.AppendSeq(all, maps.Keys(g.produce(b, sizes{small, n - small, g.rules.InOrder})))
		}
		g.bySize = append(g.bySize, g.withUnarySteps(all))
	}
	return g.bySize[size]
}

// withUnarySteps returns some outlines and all that steps with one operand make of them, each once and the plainest first.
func (g *grammar) withUnarySteps(outlines []outline) []outline {
	for i := 0; i < len(outlines); i++ {
		for op := range g.rules.Ops.unary().All() {
			if o := g.rules.outlineOfStep(op, outlines[i], outline{}); g.rules.allowsBrackets(o) && !slices.Contains(outlines, o) {
				outlines = append(outlines, o)
			}
		}
	}
	slices.SortFunc(outlines, outline.compare)
	return slices.Compact(outlines)
}

// produce returns the productions for partitions of these sizes, by the outline that they lead to.
func (g *grammar) produce(b *budget.Budget, s sizes) map[outline][]production {
	const bytesPerPair, workPerPair = 256, 1000
	byResult, isKnown := g.productions[s]
	if isKnown {
		return byResult
	}
	byResult = map[outline][]production{}
	combinations, larges := g.rules.combinations(s.smallIsRight), g.outlines(b, s.large)
	for _, small := range g.outlines(b, s.small) {
		b.Spend(workPerPair * int64(len(larges)))
		if !b.Reserve(bytesPerPair * int64(len(larges))) {
			break
		}
		for _, large := range larges {
			for _, c := range combinations {
				x, y := operands(c, small, large)
				o := g.rules.outlineOfStep(c.op, x, y)
				if !g.rules.allowsBrackets(o) {
					continue
				}
				list := byResult[o]
				if last := len(list) - 1; last < 0 || list[last].small != small || list[last].large != large {
					list = append(list, production{small: small, large: large})
				}
				list[len(list)-1].combinations = append(list[len(list)-1].combinations, c)
				byResult[o] = list
			}
		}
	}
	g.productions[s] = byResult
	return byResult
}
