package make24

import (
	"cmp"
	"iter"
	"math"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/small"
)

// This file is the table's search down from a value. It works back through the operators' inverses,
// until what is left can be looked up in a set.

// A goal is a value to be made by an expression of a cell.
type goal struct {
	*cell
	value     Rat
	isNegated bool // the next step negates it, so its own last step must not
}

// A way is a last step that meets a goal, if its operands' goals can be met.
type way struct {
	op          Op
	left, right goal // as many as op has operands
	number      Expr // for a Number
	isMirrored  bool // its two parts have the same numbers, and another way is the same with the parts exchanged
}

// ways yields every way to meet g. An operand from a cell without a set is not looked up, and may turn out to have no way.
func (t *table) ways(g goal) iter.Seq[way] {
	return func(yield func(way) bool) {
		before := t.Work()
		t.eachWay(g, yield)
		g.goalWork += t.Work() - before
	}
}

func (t *table) eachWay(g goal, yield func(way) bool) {
	if t.rules.judgeValue(g.value) != legal || t.Spent() {
		return
	}
	t.Spend(workPerStep + int64(len(t.list(g.cell).written)))
	for _, e := range g.written {
		if e.value.Equal(g.value) && !yield(way{op: Number, number: e}) {
			return
		}
	}
	wanted := screen{value: g.value}
	for i := range g.partitions {
		for _, c := range g.partitions[i].combinations {
			if !t.waysBy(c, &g.partitions[i], &wanted, yield) {
				return
			}
		}
	}
	for _, u := range g.unarySteps {
		if !t.waysByUnary(u, g, yield) {
			return
		}
	}
}

// waysByUnary yields the ways in which a step with one operand meets g.
func (t *table) waysByUnary(u unaryStep, g goal, yield func(way) bool) bool {
	gains := t.rules.servesARule(u.op, u.operand.outline)
	if u.op == Neg && g.isNegated && !gains {
		return true
	}
	try := func(x Rat) bool {
		operand := goal{u.operand, x, u.op == Neg}
		if !t.mayMeet(operand) {
			return true
		}
		value, ok := t.unaryResult(u.op, u.operand.outline, x)
		return !ok || !value.Equal(g.value) || yield(way{op: u.op, left: operand})
	}
	x, match := operators[u.op].left(Rat{}, g.value)
	t.Spend(x.work())
	return (match == noneFits || try(x)) && (!gains || x.Equal(g.value) || try(g.value))
}

// waysBy yields the ways in which a combination makes the wanted value from the two parts of a partition.
func (t *table) waysBy(c combination, p *partition, wanted *screen, yield func(way) bool) bool {
	missing, value := operators[c.op].right, wanted.value
	if c.swapped {
		missing = operators[c.op].left
	}
	xs := t.set(p.small)
	for i := 0; i < len(xs.values); i++ {
		if len(xs.values) > 1 {
			if i += wanted.skip(t.Budget, c, xs, i, p.large.set); i == len(xs.values) {
				break
			}
		}
		x, more := xs.values[i], true
		try := func(y Rat) bool {
			return !t.mayMeet(goal{cell: p.large, value: y}) || t.tryWay(c, p, x, y, value, yield)
		}
		y, match := missing(x, value)
		t.Spend(y.work())
		switch match {
		case oneFits:
			more = try(y)
		case eitherSignFits:
			more = try(y) && try(y.Neg())
		case anyMayFit:
			more = t.eachWayWith(c, p, x, value, yield)
		}
		if !more || y.big != nil && t.Spent() {
			return false
		}
	}
	return !t.Spent()
}

// eachWayWith tries x with every value of the partition's larger part.
func (t *table) eachWayWith(c combination, p *partition, x, value Rat, yield func(way) bool) bool {
	return t.each(p.large, func(y Rat) bool { return t.tryWay(c, p, x, y, value, yield) })
}

// tryWay yields the way in which a combination makes value of x and y, if it does.
func (t *table) tryWay(c combination, p *partition, x, y, value Rat, yield func(way) bool) bool {
	if result, ok := t.result(c, x, y); !ok || !result.Equal(value) {
		return !t.Spent()
	}
	left, right := operands(c, goal{cell: p.small, value: x}, goal{cell: p.large, value: y})
	isMirrored := p.small.part == p.large.part && !t.rules.InOrder &&
		(c.swapped || c.op.commutes() && cmp.Or(p.small.outline.compare(p.large.outline), x.Cmp(y)) > 0)
	return yield(way{op: c.op, left: left, right: right, isMirrored: isMirrored})
}

// mayMeet reports false only if g cannot be met.
func (t *table) mayMeet(g goal) bool {
	switch {
	case t.rules.judgeValue(g.value) != legal:
		return false
	case g.set != nil || g.part.Size() <= t.lookupSize || g.goalWork > g.nextLook && t.isWorthBuilding(g.cell):
		return t.set(g.cell).has(g.value)
	case g.part.Size() == small.MinCards && t.isRefutedQuickly(g):
		return false
	}
	return g.value.bitLen() <= t.maxBitLen(g.cell)
}

// isWorthBuilding reports whether the goals of c have taken as much work as its set would, and there is memory to spare for it.
// Waiting until then keeps the total work within a small multiple of what the better choice would have cost.
func (t *table) isWorthBuilding(c *cell) bool {
	c.nextLook = 2 * c.goalWork
	var work, bytes int64
	for _, sibling := range t.siblings(c) {
		for _, p := range t.list(sibling).partitions {
			if p.small.set != nil && len(p.small.set.values) == 0 {
				continue
			}
			if p.small.set == nil || p.large.set == nil {
				return false
			}
			pairs := int64(len(p.small.set.values)) * int64(len(p.large.set.values))
			long := p.small.set.longPairs(p.large.set)
			work += int64(len(p.combinations)) * workPerStep * (2*pairs + 20*long)
			bytes += int64(len(p.combinations)) * bytesPerValue * (2*pairs + 10*long)
		}
	}
	if bytes > t.spare {
		c.nextLook = math.MaxInt64
		return false
	}
	if work > c.goalWork {
		c.nextLook = work
		return false
	}
	held := t.Held()
	t.set(c)
	t.spare -= t.Held() - held
	return true
}

// isRefutedQuickly reports whether the small search takes g, a goal of four numbers, and finds that it cannot be met.
// A goal of five needs no such test, as it comes down to goals of four.
func (t *table) isRefutedQuickly(g goal) bool {
	const work = 600
	numbers := make([]Rat, 0, small.MinCards)
	for i := range g.part.Cards() {
		numbers = append(numbers, t.leaves[i].value)
	}
	p := problem{Puzzle: Puzzle{Numbers: numbers, Target: g.value, Rules: t.rules}}
	if pick(askOne, p) != smallSearch {
		return false
	}
	t.Spend(work)
	g.goalWork += work
	_, err := solveSmall(p)
	return err == ErrNoSolution
}

// maxBitLen returns a bound on the length of c's values. Without one, the search for x would
// go on to x², as the operand of a root, and then to x⁴, for ever.
func (t *table) maxBitLen(c *cell) int {
	const wordBits, digitBits = 64, 5
	if c.maxBitLen > 0 {
		return c.maxBitLen
	}
	c.maxBitLen = 1
	for i := range c.part.Cards() {
		bits := 0 // of the longest value that the number makes by itself
		for _, o := range t.grammar.outlines(t.Budget, 1) {
			for _, x := range t.set(t.cell(1<<i, o)).values {
				bits = max(bits, x.bitLen())
			}
		}
		c.maxBitLen += bits + digitBits*int(oneIf(t.rules.hasNumerals())) // each number may be a digit longer
	}
	if t.rules.Ops.anyHas(fillsWord) { // any two numbers may make a word
		c.maxBitLen += wordBits * (c.part.Size() / 2)
	}
	return c.maxBitLen
}

// solve returns an expression for the target, with as few numbers as the rules allow.
func (t *table) solve(target Rat) (Expr, bool) {
	held, spare := t.Held(), t.spare
	for c := range t.answers() {
		if e, found := t.explain(goal{cell: c, value: target}); found {
			return t.rules.withFewerNegations(e), true
		}
		if t.Held()-held > spare { // the parts of a long hand are too many to keep all their sets
			clear(t.cells)
			t.ReleaseTo(held)
			t.spare = spare
		}
	}
	return Expr{}, false
}

// explain returns an expression that meets g.
func (t *table) explain(g goal) (Expr, bool) {
	const worthRemembering = 40 * workPerStep
	key := g.value
	if t.unary.Has(Neg) && !t.rules.NoNegatives && t.grammar == nil { // then -x can be made just if x can
		key = key.Abs()
	}
	if !g.isNegated && g.refuted != nil && g.refuted.has(key) {
		return Expr{}, false
	}
	before := t.Work()
	for w := range t.ways(g) {
		if w.op == Number {
			return w.number, true
		}
		left, ok := t.explain(w.left)
		var right Expr
		if ok && !w.op.isUnary() {
			right, ok = t.explain(w.right)
		}
		if ok {
			return t.rules.tidy(new(step), w.op, left, right, g.value), true
		}
	}
	if bytes := 4*bytesPerValue + key.bigBytes(); !g.isNegated && t.Work()-before > worthRemembering && bytes < t.spare {
		t.spare -= bytes
		g.refuted = cmp.Or(g.refuted, new(valueSet))
		g.refuted.add(t.Budget, key)
	}
	return Expr{}, false
}

// remember wraps a function of goals so that it works out each one once.
func remember[T any](t *table, work func(goal) T) func(goal) T {
	type key struct {
		cell      *cell
		isNegated bool
		value     string
	}
	known := map[key]T{}
	return func(g goal) T {
		var buf [32]byte
		value := g.value.appendKey(buf[:0])
		result, ok := known[key{g.cell, g.isNegated, string(value)}]
		t.Spend(2 * workPerStep)
		if !ok && t.Reserve(budget.MapEntryBytes+int64(len(value))) {
			result = work(g)
			known[key{g.cell, g.isNegated, string(value)}] = result
		}
		return result
	}
}
