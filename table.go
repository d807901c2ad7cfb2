package make24

import (
	"iter"
	"math"
	"slices"

	"example.com/make24/internal/budget"
)

// A table is the search that knows every rule. It holds the exact values that parts of a hand
// can make: dynamic programming over subsets. A set is built when it is first needed.
// This file works up from the numbers, and goal.go down from a value.
type table struct {
	*budget.Budget
	hand
	rules   Rules
	unary   OpSet // the operators with one operand
	grammar *grammar

	// The combinations of a value of a partition's smaller part with one of its larger, if the smaller stands on the left or on the right.
	fromLeft, fromRight []combination

	alike  [maxNumbers]part // under a fixed order, for each leaf, the leaves that equal it
	cells  map[cellKey]*cell
	fresh  []cell      // room for more, allocated together
	shared *sharedSets // with the other hands of a sweep, or nil

	lookupSize int   // the set of a part up to this size is always worth building
	keptSize   int   // the values of a larger part are not kept, but made again for each use
	spare      int64 // bytes that may still go to what only saves time
}

func newTable(b *budget.Budget, p problem) *table {
	t := &table{
		Budget: b, hand: p.hand(), rules: p.Rules, unary: p.Rules.Ops.unary(),
		fromLeft: p.Rules.combinations(false), fromRight: p.Rules.combinations(p.Rules.InOrder),
		cells: make(map[cellKey]*cell, 4*len(p.Numbers)), lookupSize: 2, keptSize: math.MaxInt, spare: b.Room() / 2,
	}
	if len(p.Numbers) > 4 && t.rules.extras() == 0 {
		t.lookupSize = 3
	}
	t.grammar = newGrammar(t.rules, t.leaves)
	for i := 0; t.rules.InOrder && i < len(t.leaves); i++ {
		for j, leaf := range t.leaves {
			t.alike[i] |= part(oneIf(compareLeaves(t.leaves[i], leaf) == 0)) << j
		}
	}
	return t
}

// A cell stands for the expressions that use all of one part, and have one outline.
type cell struct {
	cellKey
	set *valueSet // their values; nil until those are needed

	// How those expressions can end. These are listed when they are first needed.
	isListed   bool
	written    []Expr // as one number, without a step
	partitions []partition
	unarySteps []unaryStep

	// What the search from goals has learned.
	maxBitLen int       // no value is longer; 0 until it is worked out
	refuted   *valueSet // values that took long to rule out
	goalWork  int64     // spent on its goals
	nextLook  int64     // the goalWork at which to ask again whether its set is worth building
}

type cellKey struct {
	part    part
	outline outline
}

// A partition divides a part in two. Each of its combinations takes a value of the smaller first.
type partition struct {
	small, large *cell
	combinations []combination
}

// A unaryStep leads to a cell from one of the same part.
type unaryStep struct {
	op      Op
	operand *cell
}

// cell returns the cell of a part and an outline. Parts with the same numbers in the same order share their cells.
func (t *table) cell(p part, o outline) *cell {
	const cellBytes = 160 + budget.MapEntryBytes
	key := cellKey{t.leftmost(p), o}
	c := t.cells[key]
	if c == nil {
		t.Reserve(cellBytes)
		t.Spend(cellBytes)
		if len(t.fresh) == 0 {
			t.fresh = make([]cell, min(3*len(t.leaves)+len(t.cells)/2, 64))
		}
		c, t.fresh = &t.fresh[0], t.fresh[1:]
		c.cellKey = key
		t.cells[key] = c
	}
	return c
}

// leftmost returns the first part that reads the same as p. Unless the order is fixed, that is p itself.
func (t *table) leftmost(p part) (first part) {
	if !t.rules.InOrder {
		return p
	}
	after := t.All
	for i := range p.Cards() {
		next := t.alike[i] & after
		next &= -next
		first, after = first|next, -next<<1
	}
	return first
}

// answers yields the cells of every expression that may be a solution, those with the fewest numbers first.
func (t *table) answers() iter.Seq[*cell] {
	return func(yield func(*cell) bool) {
		for p := range t.usable(t.rules) {
			if p != t.leftmost(p) {
				continue
			}
			for _, o := range t.grammar.outlines(t.Budget, p.Size()) {
				if t.Spent() || t.rules.judgeWhole(o) == legal && !yield(t.cell(p, o)) {
					return
				}
			}
		}
	}
}

// list returns c, with the ways in which its expressions can end.
func (t *table) list(c *cell) *cell {
	const numeralBytes = 256
	if c.isListed {
		return c
	}
	c.isListed = true
	switch first := t.leaves[c.part.First():][:1]; {
	case c.part.Size() == 1 && !t.rules.Point && first[0].leafOutline() == c.outline:
		c.written = first
	case c.part.Size() == 1 || t.rules.Join && c.outline == (outline{}):
		for e := range t.rules.numerals(t.Budget, t.pick(c.part)) {
			if e.leafOutline() == c.outline && t.Reserve(numeralBytes) {
				c.written = append(c.written, e)
			}
		}
	}
	c.partitions = make([]partition, 0, c.part.Size()-1)
	if t.rules.InOrder {
		for right := c.part & (c.part - 1); right != 0; right &= right - 1 {
			if left := c.part ^ right; left.Size() <= right.Size() {
				t.addPartitions(c, left, right, false)
			} else {
				t.addPartitions(c, right, left, true)
			}
		}
	} else {
		for small, large := range t.Splits(c.part) {
			if t.addPartitions(c, small, large, false); t.Err() != nil {
				break
			}
		}
	}
	for op := range t.unary.each() {
		for _, o := range t.grammar.outlines(t.Budget, c.part.Size()) {
			if t.rules.outlineOfStep(op, o, outline{}) == c.outline {
				c.unarySteps = append(c.unarySteps, unaryStep{op, t.cell(c.part, o)})
			}
		}
	}
	return c
}

// addPartitions lists the ways in which a step on two parts leads to c.
func (t *table) addPartitions(c *cell, small, large part, smallIsRight bool) {
	const partitionBytes = 2 * 40
	productions := []production{{combinations: t.fromLeft}}
	if t.grammar != nil {
		productions = t.grammar.produce(t.Budget, sizes{small.Size(), large.Size(), smallIsRight})[c.outline]
	} else if smallIsRight {
		productions[0].combinations = t.fromRight
	}
	t.Reserve(partitionBytes * int64(len(productions)))
	t.Spend(partitionBytes * int64(len(productions)))
	for _, p := range productions {
		c.partitions = append(c.partitions, partition{t.cell(small, p.small), t.cell(large, p.large), p.combinations})
	}
}

// set returns the values of c. Once the budget is spent, it may be empty.
func (t *table) set(c *cell) *valueSet {
	if c.set == nil {
		t.findSet(c)
	}
	return c.set
}

func (t *table) findSet(c *cell) {
	if c.part.Size() == 1 && t.unary.isEmpty() && !t.rules.Point && len(t.list(c).written) == 1 {
		c.set = &valueSet{values: []Rat{c.written[0].value}}
	} else if c.set = t.shared.find(t, c); c.set == nil {
		t.build(c, func(Rat) bool { return true })
	}
}

// siblings returns the cells whose sets are built together with c's, which is the first. Steps with one operand lead from one to another.
func (t *table) siblings(c *cell) []*cell {
	siblings := []*cell{c}
	for _, o := range t.grammar.outlines(t.Budget, c.part.Size()) {
		if o != c.outline && !t.unary.isEmpty() {
			siblings = append(siblings, t.cell(c.part, o))
		}
	}
	return siblings
}

// build makes the sets of c and its siblings, and yields each value of c as it is found. If yield stops it, the sets are dropped.
func (t *table) build(c *cell, yield func(Rat) bool) bool {
	siblings := t.siblings(c)
	sets := make([]valueSet, len(siblings))
	isComplete := true
	for k := 0; k < len(siblings) && isComplete; k++ {
		isComplete = t.eachBinaryResult(siblings[k], func(value Rat) bool { return t.addWithUnaryResults(siblings, sets, k, value, yield) })
	}
	switch {
	case t.Spent():
		c.set = new(valueSet)
		return false
	case isComplete:
		for k, sibling := range siblings {
			sibling.set = &sets[k]
			t.shared.keep(t, sibling)
		}
	}
	return isComplete
}

// addWithUnaryResults adds a value to the set of the kth of some siblings, and then all that steps with one operand make of it. It yields what is new to the first.
func (t *table) addWithUnaryResults(siblings []*cell, sets []valueSet, k int, value Rat, yield func(Rat) bool) bool {
	if !sets[k].add(t.Budget, value) {
		return true
	}
	if k == 0 && !yield(value) {
		return false
	}
	return t.unary.isEmpty() || t.eachUnaryResult(siblings[k].outline, value, func(_ Op, o outline, result Rat) bool {
		return t.addWithUnaryResults(siblings, sets, slices.IndexFunc(siblings, func(c *cell) bool { return c.outline == o }), result, yield)
	})
}

// each calls yield with the values of c until it returns false, and does no more work than those need.
// They come once each, unless c's part is too large for them to be kept.
func (t *table) each(c *cell, yield func(Rat) bool) bool {
	switch {
	case c.part.Size() > t.keptSize:
		return t.eachResult(c, yield)
	case c.part.Size() > t.lookupSize && c.set == nil:
		return t.build(c, yield)
	}
	for _, value := range t.set(c).values {
		if !yield(value) {
			return false
		}
	}
	return true
}

// eachResult is each, without a set for c itself if it can do without: some values come many times.
func (t *table) eachResult(c *cell, yield func(Rat) bool) bool {
	if len(t.siblings(c)) > 1 {
		return t.each(c, yield)
	}
	return t.eachBinaryResult(c, func(value Rat) bool { return t.eachWithUnaryResults(c.outline, Number, value, yield) })
}

// eachWithUnaryResults yields a value whose last step is known, and all that steps with one operand make of it.
func (t *table) eachWithUnaryResults(o outline, last Op, value Rat, yield func(Rat) bool) bool {
	return yield(value) && t.eachUnaryResult(o, value, func(op Op, _ outline, result Rat) bool {
		return op == Neg && last == Neg || t.eachWithUnaryResults(o, op, result, yield)
	})
}

// eachUnaryResult yields each step with one operand that is of use on a value, with the outline and the value that it makes.
func (t *table) eachUnaryResult(o outline, value Rat, yield func(Op, outline, Rat) bool) bool {
	for op := range t.unary.each() {
		result, ok := t.unaryResult(op, o, value)
		if next := t.rules.outlineOfStep(op, o, outline{}); ok && t.rules.allowsBrackets(next) && !yield(op, next, result) {
			return false
		}
	}
	return true
}

// unaryResult returns op x, if that is legal and of use: a step such as 2! or sqrt(1) changes no value.
func (t *table) unaryResult(op Op, o outline, x Rat) (Rat, bool) {
	value, v := t.rules.judge(op, x, Rat{})
	t.Spend(x.work())
	return value, v == legal && (!value.Equal(x) || t.rules.servesARule(op, o))
}

// eachBinaryResult yields the values of c that are a number, or whose last step has two operands.
// Some come many times. It reports false if yield or the budget stopped it.
func (t *table) eachBinaryResult(c *cell, yield func(Rat) bool) bool {
	for _, e := range t.list(c).written {
		if !yield(e.value) {
			return false
		}
	}
	for _, p := range c.partitions {
		xs := t.set(p.small).values
		if len(xs) > 0 && !t.each(p.large, func(y Rat) bool { return t.eachResultWith(p.combinations, xs, y, yield) }) {
			return false
		}
	}
	return true
}

// eachResultWith yields what each combination makes of each of xs and y.
func (t *table) eachResultWith(combinations []combination, xs []Rat, y Rat, yield func(Rat) bool) bool {
	for i, x := range xs {
		if i%64 == 0 && t.Spent() {
			return false
		}
		for _, c := range combinations {
			if value, ok := t.result(c, x, y); ok && !yield(value) {
				return false
			}
		}
	}
	return true
}

// result returns what a combination makes of a and b, if it is legal, and counts the work.
func (t *table) result(c combination, a, b Rat) (Rat, bool) {
	x, y := operands(c, a, b)
	value, v := t.rules.judge(c.op, x, y)
	t.Spend(max(value.work(), b.work()))
	return value, v == legal
}

// workPerStep is for a step in words, with the look-up of its result.
const workPerStep = 50

// work estimates the work of a step that has x as an operand or as its result.
func (x Rat) work() int64 {
	if x.big == nil {
		return workPerStep
	}
	return 14*workPerStep + 4*int64(x.bitLen())
}
