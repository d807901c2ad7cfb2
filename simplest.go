package make24

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"example.com/make24/internal/budget"
)

// Simplest returns the solution to show to a person, or [ErrNoSolution]: the first of p's [Solutions], without listing the rest.
// For more than six numbers, or more than Solutions takes under p's rules, it returns what [Solve] does.
// It does that too if the search would take over a second or so, as it may where extras meet required operators or a limit on brackets.
func Simplest(ctx context.Context, p Puzzle) (Expr, error) { return Settings{}.Simplest(ctx, p) }

// Simplest is the function [Simplest], within these settings.
func (s Settings) Simplest(ctx context.Context, p Puzzle) (Expr, error) {
	if err := p.validate(); err != nil {
		return Expr{}, err
	}
	return s.simplest(ctx, p.problem())
}

// simplest is Simplest for a problem.
func (s Settings) simplest(ctx context.Context, p problem) (Expr, error) {
	if p.hasSimplest() {
		if e, err := p.simplest(s.budget(ctx).Bounded(workForShortCut, ErrLimit)); !errors.Is(err, ErrLimit) {
			return e, err
		}
	}
	return s.solve(ctx, p)
}

// maxSimplified is the most numbers for which the simplest solution is found in a moment.
const maxSimplified = 6

func (p Puzzle) hasSimplest() bool {
	return len(p.Numbers) <= min(maxSimplified, p.Rules.sizeLimit().listing)
}

func (p problem) simplest(b *budget.Budget) (e Expr, err error) {
	for narrower := range p.narrowings() {
		held, f := b.Held(), newForest(b, narrower)
		if err = f.grow(p.Target, fewestNumbers); err == nil {
			e, err = f.simplest()
		}
		f.release()
		if b.ReleaseTo(held); !errors.Is(err, ErrNoSolution) {
			break
		}
	}
	return e, err
}

// narrowings yields p under ever wider rules, which end with its own. A solution under any
// of them comes before all that need the next, and narrow rules are far quicker to search.
func (p problem) narrowings() iter.Seq[problem] {
	return func(yield func(problem) bool) {
		for _, rules := range p.Rules.preferences() {
			preferred := p
			preferred.Rules = rules
			if !preferred.eachNarrowing(yield) {
				return
			}
		}
		p.eachNarrowing(yield)
	}
}

func (p problem) eachNarrowing(yield func(problem) bool) bool {
	const fewestWorthIt = 5 // numbers
	switch plain, isValid := p.plain(); {
	case p.Rules.AllowUnused: // fewer numbers count for more than plainer steps
	case p.Rules.ranksExtras():
		if isValid && !plain.eachNarrowing(yield) {
			return false
		}
	case len(p.Numbers) >= fewestWorthIt && !p.Rules.NoFractions && !p.hasFractions():
		integral := p.withoutNegatives()
		integral.Rules.NoFractions = true
		if !yield(integral) {
			return false
		}
	}
	return yield(p.withoutNegatives())
}

// preferences returns narrower rules whose solutions come first, whatever their steps. Only the
// year game has any: its players prefer the digits in the year's order, and then not joined.
func (r Rules) preferences() []Rules {
	if !r.Join || !r.Point || r.InOrder || r.Ops != Year().Rules.Ops {
		return nil
	}
	inOrder, apart, both := r, r, r
	inOrder.InOrder, apart.Join = true, false
	both.InOrder, both.Join = true, false
	return []Rules{both, inOrder, apart}
}

// A cost counts what makes an expression less simple, in a byte for each kind, from the kind that matters
// least. So costs compare as numbers, and a step's cost is added to those of its operands.
type cost uint64

const (
	disorderCost cost = 1 << (8 * iota) // adding after subtracting, where the order is free
	clutterCost                         // a division, a pair of brackets, a step with one operand, or - 0
	wasteCost                           // 0 * x, 0 / x or 1 ^ x, which only get rid of x
	negativeCost                        // a step that goes below 0, and is not already there
	fractionCost                        // a step whose result is a fraction
	extraCost                           // a join, a point, or a step beyond + - * /
	numberCost
)

// ranksExtras reports whether any extra is worse than a fraction. Where the only extras are powers and roots, they count as divisions do.
func (r Rules) ranksExtras() bool {
	return r.extras() > int(oneIf(r.Ops.Has(Pow))+oneIf(r.Ops.Has(Sqrt)))
}

// opCosts returns what each operator costs by itself.
func (r Rules) opCosts() (costs [opCount]cost) {
	extra := clutterCost
	if r.ranksExtras() {
		extra = extraCost
	}
	costs[Div] = clutterCost
	for op := Div + 1; op < opCount; op++ {
		costs[op] = extra + clutterCost*cost(oneIf(op.isUnary()))
	}
	return costs
}

// A variant is one expression for a goal of a forest.
type variant struct {
	cost        cost
	largest     uint32 // about the largest value that a step other than + or - takes or makes
	goal        goalID
	left, right variantID // for a Number, left is an index into the forest's numbers
	form        formID    // only in a list of solutions
	op          Op
}

type variantID = int32

// A chooser makes the variants of each goal from those of its operands. Of the variants that are
// alike it keeps only the simplest, as the others would make no simpler expression in its place.
type chooser struct {
	*forest
	variants []variant // by variantID; the first stands for no operand
	byGoal   []span
	places   []variantID // by what makes variants alike, the latest that was kept
	exprs    []Expr      // by variantID, once they are built
	space    []step      // for their nodes

	unpaid   int32 // pairs of operands that the budget has not heard of
	reserved int64 // bytes

	tellsForms bool // variants are alike only if they have the same form, and not just the same last operator
	forms      formTable

	opCosts      [opCount]cost
	reordersSums bool // the rules let the terms of a sum change places
	addsFirst    bool // and those that are added may come first, as no number is negative
}

// choose works out the variants of every goal.
func (f *forest) choose(tellsForms bool) *chooser {
	c, r := &f.chooser, f.rules
	c.forest, c.tellsForms, c.unpaid, c.reserved = f, tellsForms, 0, 0
	c.variants, c.byGoal, c.places = append(c.variants[:0], variant{}), append(c.byGoal[:0], span{0, 1}), c.places[:0]
	c.opCosts, c.reordersSums = r.opCosts(), r.Ops.Has(Add) && !r.InOrder && !r.hasExprRules()
	c.addsFirst = c.reordersSums && !isNegative(f.leaves[0].value)
	if tellsForms {
		c.forms.reset(r.InOrder, len(f.steps))
	}
	for id := goalID(1); int(id) < len(f.goals) && f.Err() == nil; id++ {
		start := variantID(len(c.variants))
		c.byGoal = append(c.byGoal, span{start, start})
		c.addVariants(id)
		c.byGoal[id].end = variantID(len(c.variants))
	}
	return c
}

func (c *chooser) addVariants(id goalID) {
	const batch = 64 // pairs, between two visits to the budget
	for _, s := range c.stepsTo(&c.goals[id]) {
		if s.op == Number {
			c.keep(new(c.number(id, s.left)))
			continue
		}
		last, lefts, rights := c.lastStep(id, s), c.byGoal[s.left], c.byGoal[s.right]
		for i := lefts.start; i < lefts.end; i++ {
			for j := rights.start; j < rights.end; j++ {
				if !c.isRegrouped(s.op, c.variants[i].op, c.variants[j].op) {
					c.keep(new(c.combine(last, i, j)))
				}
			}
			if c.unpaid += rights.end - rights.start; c.unpaid >= batch && !c.pay() {
				return
			}
		}
	}
}

// pay charges the budget for the latest variants, and reports whether to go on.
func (c *chooser) pay() bool {
	const variantBytes, workPerPair = 3*32 + 32, 100 // with room to grow, and an Expr
	bytes := variantBytes * int64(len(c.variants))
	if c.tellsForms {
		bytes += formBytes * int64(len(c.forms.forms))
	}
	c.Spend(workPerPair * int64(c.unpaid))
	more := bytes - c.reserved
	c.unpaid, c.reserved = 0, bytes
	return c.Reserve(more)
}

// number returns the variant that meets a goal with one of the forest's numbers.
func (c *chooser) number(id goalID, index int32) variant {
	e := c.numbers[index]
	v := variant{op: Number, goal: id, left: index, cost: numberCost * cost(e.size())}
	if n := e.numeral(); n != nil {
		v.cost += extraCost * cost(n.extras())
	}
	return v
}

// lastStep returns a variant that meets a goal by a step, but has no operands yet.
func (c *chooser) lastStep(id goalID, s forestStep) variant {
	g, left := &c.goals[id], &c.goals[s.left]
	v := variant{op: s.op, goal: id, cost: c.opCosts[s.op]}
	if !g.value.IsInt() {
		v.cost += fractionCost
	}
	if s.op == Sub && c.goals[s.right].value.isZero() {
		v.cost += clutterCost
	}
	if s.op == Add || s.op == Sub { // the size of a partial sum depends only on the order of its terms
		return v
	}
	if s.op.family() == Mul && g.value.isZero() || s.op == Pow && left.value.isOne() {
		v.cost += wasteCost
	}
	v.largest = max(g.roughSize, left.roughSize, c.goals[s.right].roughSize)
	return v
}

// isRegrouped reports whether people would write a step in another order, given the last steps of its operands.
// That order is then legal too, so the forest has it, and this step can be passed over.
func (c *chooser) isRegrouped(op, left, right Op) bool {
	switch {
	case op == Sub: // x - (a - b) is x + b - a
		return right.family() == Add && c.reordersSums
	case op == Add && c.addsFirst && (left == Sub || right == Sub): // a - b + x is a + x - b
		return true
	}
	return op.commutes() && right.family() == op && (left.family() == op || c.rules.InOrder) // x * (a / b) is x * a / b
}

// combine gives a last step its operands, in the order that reads best.
func (c *chooser) combine(v variant, left, right variantID) variant {
	v.left, v.right = left, right
	x, y := &c.variants[left], &c.variants[right]
	if v.op.commutes() && !c.rules.InOrder && c.goesSecond(v.op, x, y) {
		x, y, v.left, v.right = y, x, v.right, v.left
	}
	v.cost += x.cost + y.cost + clutterCost*cost(oneIf(v.op.brackets(x.op, 0))+oneIf(!v.op.isUnary() && v.op.brackets(y.op, 1)))
	if v.op == Add && x.op == Sub && !c.rules.InOrder {
		v.cost += disorderCost
	}
	if c.isNegativeStep(&v) && !c.isNegativeStep(x) && !c.isNegativeStep(y) {
		v.cost += negativeCost
	}
	v.largest = max(v.largest, x.largest, y.largest)
	return v
}

func (c *chooser) isNegativeStep(v *variant) bool {
	return !c.rules.NoNegatives && v.op != Number && c.goals[v.goal].value.Sign() < 0
}

func (c *chooser) goesSecond(op Op, x, y *variant) bool {
	if x.op.family() == op || y.op.family() == op {
		return y.op.family() == op
	}
	a, b := &c.goals[x.goal], &c.goals[y.goal]
	if order := cmp.Or(int(a.size-b.size), a.value.Cmp(b.value)); order != 0 {
		return order < 0
	}
	return c.compare(x, y) > 0
}

// keep adds a variant of the latest goal, unless that has one like it which is as simple.
func (c *chooser) keep(v *variant) {
	likeness := int(v.op)
	if c.tellsForms {
		v.form = c.formOf(v)
		likeness = 3*int(v.form) + int(oneIf(v.op == Sub)+2*oneIf(v.op == Neg)) // these cost the next step more, in one form
	}
	switch place := c.place(likeness); {
	case *place < c.byGoal[v.goal].start:
		*place, c.variants = variantID(len(c.variants)), append(c.variants, *v)
	case c.compare(v, &c.variants[*place]) < 0:
		c.variants[*place] = *v
	}
}

func (c *chooser) place(likeness int) *variantID {
	for likeness >= len(c.places) {
		c.places = append(c.places, 0)
	}
	return &c.places[likeness]
}

func (c *chooser) formOf(v *variant) formID {
	if v.op == Number {
		return c.forms.number(c.numbers[v.left])
	}
	return c.forms.step(v.op, c.signedForm(v.left), c.signedForm(v.right), c.goals[v.goal].value)
}

func (c *chooser) signedForm(id variantID) signedForm {
	v := &c.variants[id]
	return signedForm{v.form, c.goals[v.goal].value.Sign() < 0}
}

// compare is the one order of solutions: it is negative if v is simpler than w, which has the same value. A simpler
// operand always makes a simpler expression, which is why the chooser may drop all but the simplest of like variants.
func (c *chooser) compare(v, w *variant) int {
	switch {
	case v == w:
		return 0
	case v.cost != w.cost:
		return cmp.Compare(v.cost, w.cost)
	case v.largest != w.largest:
		return cmp.Compare(v.largest, w.largest)
	case v.op == Number && w.op == Number:
		return bytes.Compare(c.numbers[v.left].appendKey(nil), c.numbers[w.left].appendKey(nil))
	case v.op == Number || w.op == Number:
		return cmp.Compare(v.op, w.op)
	}
	// All else being equal, people start with the large numbers and end with the small.
	vLeft, vRight, wLeft, wRight := &c.variants[v.left], &c.variants[v.right], &c.variants[w.left], &c.variants[w.right]
	if order := c.goals[vRight.goal].value.Cmp(c.goals[wRight.goal].value); order != 0 {
		return order
	}
	if order := cmp.Or(c.goals[wLeft.goal].value.Cmp(c.goals[vLeft.goal].value), cmp.Compare(v.op, w.op)); order != 0 {
		return order
	}
	if order := c.compare(vLeft, wLeft); order != 0 {
		return order
	}
	return c.compare(vRight, wRight)
}

// Compare is the order of [Solutions], for any two expressions of one value: it is negative if e is the simpler,
// and 0 only if they differ by no more than the order of the operands of a + or a *.
func (r Rules) Compare(e, f Expr) int {
	c := chooser{forest: &forest{rules: r, goals: make([]metGoal, 1, 32)}, variants: make([]variant, 1, 32), opCosts: r.opCosts()}
	v, w := c.load(e), c.load(f)
	return c.compare(&c.variants[v], &c.variants[w])
}

// load adds a goal and a variant for each node of e.
func (c *chooser) load(e Expr) variantID {
	var operands [2]variantID
	for i, operand := range e.children() {
		operands[i] = c.load(operand)
	}
	id := goalID(len(c.goals))
	if c.goals = append(c.goals, metGoal{value: e.value, size: e.size(), roughSize: roughSize(e.value)}); e.Op() == Number {
		c.numbers = append(c.numbers, e)
		c.variants = append(c.variants, c.number(id, int32(len(c.numbers)-1)))
	} else {
		c.variants = append(c.variants, c.combine(c.lastStep(id, forestStep{e.Op(), operands[0], operands[1]}), operands[0], operands[1]))
	}
	return id
}

// simplestByClass sorts the variants of the answers into classes, which are numbered from 0, and returns the simplest of each that has any.
func (c *chooser) simplestByClass(classOf func(variantID) int) []variantID {
	c.places = c.places[:0]
	for i := 0; i < len(c.answers) && !c.Spent(); i++ {
		for ids := c.byGoal[c.answers[i]]; ids.start < ids.end; ids.start++ {
			if place := c.place(classOf(ids.start)); *place == 0 || c.compare(&c.variants[ids.start], &c.variants[*place]) < 0 {
				*place = ids.start
			}
		}
	}
	return slices.DeleteFunc(c.places, func(id variantID) bool { return id == 0 })
}

// simplest returns the simplest of the forest's solutions.
func (f *forest) simplest() (Expr, error) {
	c := f.choose(false)
	solutions, err := c.build(c.simplestByClass(func(variantID) int { return 0 }))
	if err != nil {
		return Expr{}, err
	}
	return solutions[0], nil
}

// build returns the expressions of some variants, unless the budget is spent.
func (c *chooser) build(ids []variantID) ([]Expr, error) {
	const nodeBytes = 96
	if !c.Reserve(nodeBytes * int64(len(ids)*len(c.leaves))) {
		return nil, c.Err()
	}
	c.exprs = append(c.exprs[:0], make([]Expr, len(c.variants))...)
	exprs := make([]Expr, len(ids))
	for i, id := range ids {
		if len(c.space) < len(c.leaves)-1 { // the nodes of several expressions come in one allocation
			c.space = make([]step, min(len(ids)-i, 16)*(len(c.leaves)-1))
		}
		exprs[i] = c.expr(id)
	}
	c.space = nil
	return exprs, nil
}

func (c *chooser) expr(id variantID) Expr {
	v := &c.variants[id]
	switch {
	case id == 0:
	case v.op == Number:
		return c.numbers[v.left]
	case c.exprs[id].last == nil:
		x, y := c.expr(v.left), c.expr(v.right)
		if len(c.space) == 0 {
			c.space = make([]step, 1)
		}
		c.space[0].isBare = c.rules.Brackets.limited
		c.exprs[id], c.space = c.space[0].set(v.op, x, y, c.goals[v.goal].value), c.space[1:]
	}
	return c.exprs[id]
}
