package make24

import (
	"iter"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/small"
)

// A way is a last step that meets a goal, if its operands' goals can be met.
type way struct {
	op          Op
	left, right goal // as many as op has operands
	number      Expr // for a Number
}

// ways yields every way to meet g, working back from its value through the operators' inverses.
// Operands from large parts are not looked up, and may turn out to have no way.
func (t *table) ways(g goal) iter.Seq[way] {
	return func(yield func(way) bool) { t.eachWay(g, yield) }
}

func (t *table) eachWay(g goal, yield func(way) bool) {
	if t.rules.judgeValue(g.value) != legal || t.Spent() {
		return
	}
	for _, e := range t.entry(g.part).written {
		if e.value.Equal(g.value) && !yield(way{op: Number, number: e}) {
			return
		}
	}
	for _, s := range t.entry(g.part).partitions {
		for _, m := range s.combinations {
			if !t.waysBy(m, s, g.value, yield) {
				return
			}
		}
	}
	for op := range t.unary.each() {
		x, match := operators[op].left(Rat{}, g.value)
		if match == noneFits || undoes(g.next, op) {
			continue
		}
		operand := goal{g.part, x, op}
		value, ok := t.rules.unaryResult(op, x)
		if ok && value.Equal(g.value) && t.mayMeet(operand) && !yield(way{op: op, left: operand}) {
			return
		}
	}
}

// waysBy yields the ways in which combination m makes value from the two parts of a partition.
func (t *table) waysBy(m combination, s partition, value Rat, yield func(way) bool) bool {
	missing := operators[m.op].right
	if m.swapped {
		missing = operators[m.op].left
	}
	for _, x := range t.values(s.small) {
		more := true
		switch y, match := missing(x, value); match {
		case oneFits:
			more = !t.mayMeet(goal{part: s.large, value: y}) || t.tryWay(m, s, x, y, value, yield)
		case eitherSignFits:
			for _, y := range [...]Rat{y, y.Neg()} {
				more = more && (!t.mayMeet(goal{part: s.large, value: y}) || t.tryWay(m, s, x, y, value, yield))
			}
		case anyMayFit:
			more = t.eachWayWith(m, s, x, value, yield)
		}
		if !more || value.big != nil && t.Spent() {
			return false
		}
	}
	return !t.Spent()
}

// eachWayWith tries x with every value of the partition's larger part.
func (t *table) eachWayWith(m combination, s partition, x, value Rat, yield func(way) bool) bool {
	return t.each(s.large, func(y Rat) bool { return t.tryWay(m, s, x, y, value, yield) })
}

// tryWay yields the way in which combination m makes value of x and y, if it does.
func (t *table) tryWay(m combination, s partition, x, y, value Rat, yield func(way) bool) bool {
	if result, ok := t.rules.result(m, x, y); !ok || !result.Equal(value) {
		return !t.Spent()
	}
	left, right := operands(m, goal{part: s.small, value: x}, goal{part: s.large, value: y})
	return yield(way{op: m.op, left: left, right: right})
}

// mayMeet reports false only if g cannot be met.
func (t *table) mayMeet(g goal) bool {
	switch {
	case t.rules.judgeValue(g.value) != legal:
		return false
	case t.isPlainNumber(g.part):
		return t.numbers[g.part.First()].Equal(g.value)
	case g.part.Size() <= t.lookupSize || t.entry(g.part).set != nil:
		return t.set(g.part).has(g.value)
	case g.part.Size() == small.MinCards && t.isRefutedQuickly(g):
		return false
	}
	return g.value.bitLen() <= t.maxBitLen(g.part)
}

// isRefutedQuickly reports whether the small search takes g, a goal of four numbers, and finds that it cannot be met.
// A goal of five needs no such test, as it comes down to those of four.
func (t *table) isRefutedQuickly(g goal) bool {
	numbers := make([]Rat, 0, small.MinCards)
	for i := range g.part.Cards() {
		numbers = append(numbers, t.numbers[i])
	}
	p := problem{Puzzle: Puzzle{Numbers: numbers, Target: g.value, Rules: t.rules}}
	if pick(askOne, p) != smallSearch {
		return false
	}
	_, err := solveSmall(p)
	return err == ErrNoSolution
}

// maxBitLen returns a bound on the height of p's values. It ends the chain of squares under a root.
func (t *table) maxBitLen(p part) int {
	const wordBits, digitBits = 64, 5
	bitLen := t.bitLen(p) + 1
	if t.rules.hasNumerals() { // each number may be a digit longer than its height
		bitLen += digitBits * p.Size()
	}
	if t.rules.Ops.Has(Pow) || t.rules.Ops.Has(Factorial) { // each may make a word out of little
		bitLen += wordBits * p.Size()
	}
	return bitLen
}

// solve returns an expression for the target, with as few numbers as the rules allow.
func (t *table) solve(target Rat) (Expr, bool) {
	for p := range t.usable(t.rules) {
		if e, found := t.explain(goal{part: p, value: target}); found || t.Spent() {
			return e, found
		}
	}
	return Expr{}, false
}

// explain returns an expression that meets g.
func (t *table) explain(g goal) (Expr, bool) {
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
	return Expr{}, false
}

// remember wraps a function of goals so that it works out each one once.
func remember[T any](t *table, work func(goal) T) func(goal) T {
	type key struct {
		part      part
		isNegated bool
		value     string
	}
	known := map[key]T{}
	return func(g goal) T {
		var buf [32]byte
		value := g.value.appendKey(buf[:0])
		result, ok := known[key{g.part, g.next == Neg, string(value)}]
		if !ok && t.Reserve(budget.MapEntryBytes+int64(len(value))) {
			result = work(g)
			known[key{g.part, g.next == Neg, string(value)}] = result
		}
		return result
	}
}

// A goal is a value to be made from a part.
type goal struct {
	part  part
	value Rat
	next  Op // the step with one operand that the value is for, if any, which its own last step must not undo
}
