package make24

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"math/bits"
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
	if err := p.validateSize(p.Rules.validateListing, "listing the solutions"); err != nil {
		return nil, err
	}
	return newTable(p.listingBudget(s.budget(ctx)), p).solutions(p.Target)
}

// solutions returns each distinct solution, the simplest first.
func (t *table) solutions(target Rat) ([]Expr, error) {
	forms := canonicalizer{inOrder: t.rules.InOrder}
	distinct := variantSet{index: map[string]int{}}
	t.eachSolution(target, func(e Expr) {
		forms.reset()
		distinct.add(t.Budget, forms.key(e), t.rules.variant(e))
	})
	ranked := make([]*variant, len(distinct.list))
	for i := range ranked {
		ranked[i] = &distinct.list[i]
	}
	budget.Sort(t.Budget, ranked, compareVariants)
	if _, err := searchResult(t.Budget, Expr{}, len(ranked) > 0); err != nil {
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
	forms := canonicalizer{inOrder: t.rules.InOrder}
	var distinctOperands func(goal) []variant
	distinctOperands = remember(t, func(g goal) []variant {
		set := variantSet{index: map[string]int{}}
		t.eachExpr(g, distinctOperands, func(e Expr) {
			forms.reset()
			set.add(t.Budget, forms.operandKey(e), t.rules.variant(e))
		})
		return set.list
	})
	for c := range t.answers() {
		t.eachExpr(goal{cell: c, value: target}, distinctOperands, visit)
	}
}

// eachExpr visits the expressions that meet g, given a function that lists the expressions for its operands.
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
				t.Spend(workPerVariant)
				visit(t.rules.arrange(w.op, lefts[i].Expr, rights[j].Expr, g.value))
			}
		}
	}
}

// Expressions yields every expression that solves p, those with the fewest numbers first. Two count as one only if they
// differ by equal numbers or, unless the order is fixed, by swapping the operands of a + or a *. So x * 1 and x / 1
// are both there, and so are (a + b) + c and a + (b + c), which only [Expr.Bracketed] prints differently.
// It leaves out steps such as 2! and -(-3), which change nothing and could be repeated for ever, unless a rule calls for them.
//
// Use it to score solutions, or for a house rule of your own. If it yields nothing, that is a proof that there is
// no solution. An error comes last, with the zero Expr. It has the same limit on numbers as [Solutions].
func Expressions(ctx context.Context, p Puzzle) iter.Seq2[Expr, error] {
	return Settings{}.Expressions(ctx, p)
}

// Expressions is the function [Expressions], within these settings.
func (s Settings) Expressions(ctx context.Context, p Puzzle) iter.Seq2[Expr, error] {
	return func(yield func(Expr, error) bool) {
		err := p.validate()
		if err == nil {
			err = p.validateSize(p.Rules.validateListing, "listing every expression")
		}
		if err == nil {
			t := newTable(p.listingBudget(s.budget(ctx)), problem{Puzzle: p})
			if !t.everyExpr(p.Target, func(e Expr) bool { return yield(e, nil) }) {
				return
			}
			err = t.Err()
		}
		if err != nil {
			yield(Expr{}, err)
		}
	}
}

// everyExpr yields each expression for the target once, until the budget is spent. It reports false if yield stopped it.
func (t *table) everyExpr(target Rat, yield func(Expr) bool) bool {
	var operands func(goal) []Expr
	operands = remember(t, func(g goal) (list []Expr) {
		t.everyExprOf(g, operands, func(e Expr) bool {
			list = append(list, e)
			return t.Reserve(variantBytes / 2)
		})
		return list
	})
	for c := range t.answers() {
		if !t.everyExprOf(goal{cell: c, value: target}, operands, yield) {
			return false
		}
	}
	return true
}

// everyExprOf is everyExpr for a goal, given a function that lists the expressions for its operands.
func (t *table) everyExprOf(g goal, operands func(goal) []Expr, yield func(Expr) bool) bool {
	for w := range t.ways(g) {
		if w.op == Number {
			if !yield(w.number) {
				return false
			}
			continue
		}
		if w.isMirrored {
			continue
		}
		lefts, rights := operands(w.left), []Expr{{}}
		if len(lefts) > 0 && !w.op.isUnary() {
			rights = operands(w.right)
		}
		maySwap := w.op.commutes() && !t.rules.InOrder
		for i, x := range lefts {
			if maySwap && w.left.cell == w.right.cell && w.left.value.Equal(w.right.value) {
				rights = lefts[i:] // or each pair would come both ways round
			}
			for _, y := range rights {
				if t.Spend(workPerStep); t.Spent() {
					return true
				}
				e := node(w.op, x, y, g.value)
				if maySwap && readsBetterSwapped(w.op, x.Op(), y.Op(), cmp.Or(int(x.size()-y.size()), byValue(x, y))) {
					e = node(w.op, y, x, g.value)
				}
				if !yield(e) {
					return false
				}
			}
		}
	}
	return true
}

// A variantSet keeps the most natural variant for each key.
type variantSet struct {
	list  []variant
	index map[string]int // into the list, by key
}

// variantBytes covers a variant with its steps.
const variantBytes = 512

// workPerVariant is for making one, measuring it and telling it from the others.
const workPerVariant = 2000

func (s *variantSet) add(b *budget.Budget, key []byte, v variant) {
	i, found := s.index[string(key)]
	switch {
	case found && v.isMoreNatural(&s.list[i]):
		s.list[i] = v
	case !found && b.Reserve(variantBytes+budget.MapEntryBytes+int64(len(key))):
		s.index[string(key)] = len(s.list)
		s.list = append(s.list, v)
	}
}

// SameSolution reports whether e and f are the same solution, written two ways.
// They are if they match after these steps, from the leaves up:
//
//  1. Flatten each sum and each product, and order its parts. Signs that cancel
//     do not count: (a-b)(c-d) is (b-a)(d-c).
//  2. Treat equal numbers as one, if they are written alike.
//  3. Drop idle parts: terms that add up to 0 and factors that multiply to 1, such as
//     "* 1", "/ (8 - 7)" or "+ 5 - 5". The smallest group goes first, but never all of a node's parts.
//
// The search for idle groups is exponential. So in a sum or product of over 10 parts it
// stops at groups of three, and with over 20, which no puzzle has, it is left out.
func (e Expr) SameSolution(f Expr) bool { return Rules{}.SameSolution(e, f) }

// SameSolution is [Expr.SameSolution] for a puzzle with these rules. If they fix the order, the parts of a sum or
// product keep theirs, and none is idle: only brackets, signs that cancel, "- 0" for "+ 0" and "/ 1" for "* 1" do not count.
func (r Rules) SameSolution(e, f Expr) bool {
	forms := canonicalizer{inOrder: r.InOrder}
	return e.value.Equal(f.value) && bytes.Equal(forms.key(e), forms.key(f))
}

// A canonical is the canonical form of an expression, with the signs taken out, as a part of a sum or product.
type canonical struct {
	op       Op   // Add for any sum, Mul for any product
	negative bool // the expression is worth -size; in a sum, the term is subtracted
	divisor  bool // in a product, the factor divides
	size     Rat
	key      []byte      // equal for equal forms, sign and divisor apart
	parts    []canonical // of a sum or product
}

// A canonicalizer makes forms, in space that it reuses.
type canonicalizer struct {
	inOrder bool
	bytes   []byte
	settled []canonical // the parts of finished forms
	open    []canonical // a stack of the parts being gathered
}

// reset makes room for new forms by giving up the old.
func (c *canonicalizer) reset() { c.bytes, c.settled = c.bytes[:0], c.settled[:0] }

// key returns bytes that are equal just for the same solution, among expressions of one value.
func (c *canonicalizer) key(e Expr) []byte { return c.canonical(e).key }

// operandKey is key for an expression that is yet to become an operand. It keeps
// the idle parts and signs of the outermost sum or product, which may still grow.
func (c *canonicalizer) operandKey(e Expr) []byte {
	bare := e
	for bare.Op() == Neg {
		bare = bare.left()
	}
	family := bare.Op().family()
	if !family.commutes() {
		return c.key(e)
	}
	c.gather(e, family, false)
	key := c.join(family, c.open)
	c.open = c.open[:0]
	return key
}

func (c *canonicalizer) canonical(e Expr) canonical {
	f := canonical{op: e.Op().family(), negative: e.value.Sign() < 0, size: e.value.Abs()}
	base := len(c.open)
	switch f.op {
	case Number:
		start := len(c.bytes)
		c.bytes = e.value.appendKey(append(c.bytes, byte(Number)))
		if n := e.numeral(); n != nil {
			c.bytes = append(n.appendTo(append(c.bytes, '"'), "_"), '"')
		}
		f.key = c.bytes[start:]
	case Neg:
		f = c.canonical(e.left())
		f.negative = e.value.Sign() < 0
	case Add, Mul:
		c.gather(e, f.op, f.negative && f.op == Add)
		c.settle(&f, c.open[base:])
	default:
		for _, operand := range e.children() {
			part := c.canonical(operand)
			c.open = append(c.open, part)
		}
		// An even power does not care about the sign of its base, and an odd one passes it on.
		c.open[base].negative = false
		f.key = c.join(f.op, c.open[base:])
	}
	c.open = c.open[:base]
	return f
}

// gather pushes the parts of e as a sum or product; inverted subtracts or divides by them.
func (c *canonicalizer) gather(e Expr, family Op, inverted bool) {
	if e.Op() == Neg {
		c.gather(e.left(), family, inverted != (family == Add))
		return
	}
	if e.Op().family() == family {
		c.gather(e.left(), family, inverted)
		c.gather(e.right(), family, inverted != (e.Op() != family))
		return
	}
	f := c.canonical(e)
	parts := []canonical{f}
	if f.op == family { // its idle parts are gone, and what is left belongs here
		parts, inverted = f.parts, inverted != (family == Add && f.negative)
	}
	for _, part := range parts {
		// Adding 0 is the same as subtracting it, and multiplying by 1 the same as dividing.
		if family == Add {
			part.negative = part.negative != inverted && !part.size.isZero()
		} else {
			part.negative, part.divisor = false, part.divisor != inverted && !part.size.isOne()
		}
		c.open = append(c.open, part)
	}
}

// settle gives the sum or product f its parts, less the idle ones.
func (c *canonicalizer) settle(f *canonical, parts []canonical) {
	c.sort(parts)
	if f.op == Add && f.size.isZero() {
		c.orient(parts)
	}
	if !c.inOrder {
		parts = withoutIdle(f.op, parts)
	}
	if only := parts[0]; len(parts) == 1 && !only.divisor {
		only.negative = f.negative
		*f = only
		return
	}
	start := len(c.settled)
	c.settled = append(c.settled, parts...)
	f.parts, f.key = c.settled[start:], c.join(f.op, parts)
}

// join returns the key of a node with these parts.
func (c *canonicalizer) join(op Op, parts []canonical) []byte {
	if op.commutes() {
		c.sort(parts)
	}
	start := len(c.bytes)
	c.bytes = append(c.bytes, byte(op))
	for i := range parts {
		c.bytes = append(append(c.bytes, parts[i].role()), parts[i].key...)
	}
	c.bytes = append(c.bytes, ')')
	return c.bytes[start:]
}

func (c *canonicalizer) sort(parts []canonical) {
	if !c.inOrder {
		slices.SortFunc(parts, compareForms)
	}
}

func (f *canonical) role() byte {
	if f.negative || f.divisor {
		return '-'
	}
	return '+'
}

func compareForms(f, g canonical) int {
	if order := bytes.Compare(f.key, g.key); order != 0 {
		return order
	}
	return int(f.role()) - int(g.role())
}

// orient turns the sorted terms of a sum worth 0, which has no sign of its own, to the lesser of its two ways round.
func (c *canonicalizer) orient(terms []canonical) {
	turned := slices.Clone(terms)
	for i, term := range turned {
		turned[i].negative = !term.negative && !term.size.isZero()
	}
	c.sort(turned)
	if slices.CompareFunc(turned, terms, compareForms) < 0 {
		copy(terms, turned)
	}
}

// withoutIdle deletes the idle groups of a sum or product, the smallest first.
func withoutIdle(op Op, parts []canonical) []canonical {
	for group := idleGroup(op, parts); group != 0; group = idleGroup(op, parts) {
		for i := bits.Len(group) - 1; i >= 0; i-- {
			if group>>i&1 != 0 {
				parts = slices.Delete(parts, i, i+1)
			}
		}
	}
	return parts
}

// idleGroup returns, as bits, the smallest group of some but not all of the parts
// that adds up to 0 or multiplies to 1. It returns 0 if there is none.
func idleGroup(op Op, parts []canonical) uint {
	largest := len(parts) - 1
	if len(parts) > maxNumbers {
		return 0
	} else if len(parts) > 10 {
		largest = 3
	}
	for size := 1; size <= largest; size++ {
		if group := idleGroupOf(op, parts, size, identity(op)); group != 0 {
			return group
		}
	}
	return 0
}

func identity(op Op) Rat {
	if op == Mul {
		return Int(1)
	}
	return Rat{}
}

// idleGroupOf returns a group of the given size that cancels total.
func idleGroupOf(op Op, parts []canonical, size int, total Rat) uint {
	for i := size - 1; i < len(parts); i++ {
		part := &parts[i]
		value := part.size
		// The last part must undo the total so far, which is quicker to compare than to apply.
		if inverted := part.role() == '-'; inverted != (size == 1) {
			if op == Add {
				value = value.Neg()
			} else if !value.isZero() {
				value = value.reciprocal()
			}
		}
		if size == 1 {
			if value.Equal(total) && (op == Add || !value.isZero()) {
				return 1 << i
			}
			continue
		}
		next, _ := op.apply(total, value)
		if group := idleGroupOf(op, parts[:i], size-1, next); group != 0 {
			return group | 1<<i
		}
	}
	return 0
}
