package make24

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"example.com/make24/internal/budget"
)

// This file has the rules that are about a whole expression: a limit on its brackets, and operators that it must use.

// A BracketLimit is the most pairs of brackets that a solution may need. The zero value is no limit.
//
// A pair counts only if the expression would have another value without it. So (2 * 3) + 4 needs none. Nor do
// the brackets of sqrt( ) count, or those round a negative or fractional number or a negation such as 2 * (-3).
type BracketLimit struct {
	pairs   int8 // negative for a limit that is out of range
	limited bool
}

// maxBracketLimit is more pairs than 20 numbers could want.
const maxBracketLimit = 100

// MaxBrackets returns a limit on the pairs of brackets. A puzzle is invalid unless it is from 0 to 100.
func MaxBrackets(pairs int) BracketLimit {
	if pairs < 0 || pairs > maxBracketLimit {
		pairs = -1
	}
	return BracketLimit{int8(pairs), true}
}

// Pairs returns the most pairs, and whether there is a limit.
func (l BracketLimit) Pairs() (pairs int, limited bool) { return int(l.pairs), l.limited }

// Equal is ==, for packages that compare values by that method.
func (l BracketLimit) Equal(m BracketLimit) bool { return l == m }

// MarshalJSON writes the most pairs, or null for no limit.
func (l BracketLimit) MarshalJSON() ([]byte, error) {
	if !l.limited {
		return []byte("null"), nil
	}
	return json.Marshal(l.pairs)
}

// UnmarshalJSON reads what [BracketLimit.MarshalJSON] writes. A null leaves l as it is.
func (l *BracketLimit) UnmarshalJSON(data []byte) error {
	var pairs *int
	if err := json.Unmarshal(data, &pairs); err != nil || pairs != nil && MaxBrackets(*pairs).pairs < 0 {
		return fmt.Errorf("%w, not %s", errBracketLimit, excerpt(string(data)))
	}
	if pairs != nil {
		*l = MaxBrackets(*pairs)
	}
	return nil
}

var errBracketLimit = fmt.Errorf("%w: a limit on brackets is a whole number from 0 to %d", ErrInvalid, maxBracketLimit)

// RequiredOps are operators of which a solution must use each. Unlike an [OpSet], the zero value has none.
type RequiredOps struct {
	bits uint8 // from Add, in the lowest
}

// Require returns the given operators as required ones. It ignores values that are not operators.
func Require(ops ...Op) RequiredOps { return requiring(Ops(ops...)) }

func requiring(ops OpSet) RequiredOps { return RequiredOps{uint8(ops.bits() >> Add)} }
func (q RequiredOps) set() OpSet      { return opSetOf(opBits(q.bits) << Add) }

// Has reports whether op is required.
func (q RequiredOps) Has(op Op) bool { return q.set().Has(op) }

// Equal is ==, for packages that compare values by that method.
func (q RequiredOps) Equal(other RequiredOps) bool { return q == other }

// String returns the signs of the operators, such as "*/".
func (q RequiredOps) String() string { return q.set().String() }

// MarshalText returns the same text as [RequiredOps.String].
func (q RequiredOps) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText reads what [ParseOps] does, or an empty text for no operator.
func (q *RequiredOps) UnmarshalText(text []byte) error {
	ops := Ops()
	if len(text) > 0 {
		if err := ops.UnmarshalText(text); err != nil {
			return err
		}
	}
	*q = requiring(ops)
	return nil
}

// without returns the operators of q that are not in the other.
func (q RequiredOps) without(other RequiredOps) RequiredOps { return RequiredOps{q.bits &^ other.bits} }

func (r Rules) validateWhole() error {
	if r.Brackets.pairs < 0 {
		return errBracketLimit
	}
	if lacking := r.Require.without(requiring(r.Ops)); lacking.bits != 0 {
		return fmt.Errorf("%w: the rules require %v, but allow only %v", ErrInvalid, lacking, r.Ops)
	}
	return nil
}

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

// groupings has, for each operator, the grouping of its result, and the loosest operands that it takes without brackets.
var groupings = [opCount]struct{ result, left, right grouping }{
	Add:       {asSum, asSum, asSum},
	Sub:       {asSum, asSum, asProduct},
	Mul:       {asProduct, asProduct, asProduct},
	Div:       {asProduct, asProduct, asPower},
	Pow:       {asPower, asFactorial, asPower},
	Sqrt:      {asNumber, asSum, asNumber},
	Neg:       {asPower, asProduct, asNumber},
	Factorial: {asFactorial, asNumber, asNumber},
}

// outlineOfStep returns the outline of x op y. For one operand, y is the zero outline.
func (r Rules) outlineOfStep(op Op, x, y outline) (o outline) {
	o.used.bits = x.used.bits | y.used.bits | r.Require.bits&(1<<(op-Add))
	if r.Brackets.limited {
		b := groupings[op]
		o.brackets = min(x.brackets+y.brackets+uint8(oneIf(x.grouping > b.left)+oneIf(y.grouping > b.right)), maxBracketLimit+1)
		o.grouping = b.result
		if op == Neg && x.grouping == asProduct { // -a * b needs no brackets, and is still a product
			o.grouping = asProduct
		}
	}
	return o
}

// outline returns the outline of e.
func (r Rules) outline(e Expr) outline {
	if e.Op() == Number || !r.judgesWhole() {
		return e.leafOutline()
	}
	return r.outlineOfStep(e.Op(), r.outline(e.left()), r.outline(e.right()))
}

// leafOutline returns the outline of the steps that a Number stands for.
func (e Expr) leafOutline() outline {
	if e.last == nil {
		return outline{}
	}
	return e.last.outline
}

// allowsBrackets reports whether an expression is within the limit. If not, nor is any that holds it.
func (r Rules) allowsBrackets(o outline) bool {
	return !r.Brackets.limited || int(o.brackets) <= int(r.Brackets.pairs)
}

// gainsBy reports whether a step with one operand is of use even if it changes no value, as in 2! or -(-3).
// It may supply a required operator, and a root may stand in for brackets: sqrt(3 - 2).
func (r Rules) gainsBy(op Op, operand outline) bool {
	return r.Require.without(operand.used).Has(op) || op == Sqrt && operand.grouping != asNumber
}

func (o outline) appendKey(key []byte) []byte {
	return append(key, o.brackets, byte(o.grouping), o.used.bits)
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

// sizes describes a partition.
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
	if !r.judgesWhole() {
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
		for op := range g.rules.Ops.unary().each() {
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
