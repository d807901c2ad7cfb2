package make24

import (
	"iter"

	"example.com/make24/internal/budget"
)

// A table holds the exact values that parts of a hand can make, under any rules.
// It serves whatever needs every value or every solution, and Meet's search
// with powers or roots. A set is built when it is first needed.
type table struct {
	*budget.Budget
	hand
	rules Rules
	sets  []*valueSet // by part
	small bool        // the puzzle is a smallHand's, so a few multiplications can stand in for a set
}

func newTable(b *budget.Budget, leaves []Expr, rules Rules) *table {
	b.Reserve(8 << len(leaves))
	return &table{Budget: b, hand: newHand(leaves), rules: rules, sets: make([]*valueSet, 1<<len(leaves))}
}

// set returns the values of p. Once the budget is spent, some may be missing.
func (t *table) set(p part) *valueSet {
	set := t.sets[p]
	if set == nil {
		set = new(valueSet)
		for value := range t.results(p) {
			set.add(t.Budget, value)
		}
		t.sets[p] = set
	}
	return set
}

// results yields every value of p, some of them many times, without storing them.
func (t *table) results(p part) iter.Seq[Rat] {
	return func(yield func(Rat) bool) {
		withRoots := func(value Rat) bool {
			for more := true; more; value, more = t.rules.root(value) {
				if !yield(value) {
					return false
				}
			}
			return true
		}
		if !t.rules.Ops.Has(Sqrt) {
			withRoots = yield
		}
		if p.Size() == 1 {
			withRoots(t.leaves[p.First()].value)
		}
		for a, b := range t.Splits(p) {
			for _, x := range t.set(a).values {
				for _, y := range t.set(b).values {
					if t.Spent() {
						return
					}
					for _, m := range t.rules.moves() {
						if value, ok := t.rules.result(m, x, y); ok && !withRoots(value) {
							return
						}
					}
				}
			}
		}
	}
}

// A goal is a value to be made from a part.
type goal struct {
	part  part
	value Rat
}

// A way is a last step that meets a goal, if its operands' goals can be met.
// A Number has no operands, and a Sqrt has only the left.
type way struct {
	op          Op
	left, right goal
}

// ways yields every way to meet g, working back from its value. Operands from
// parts of over half the hand are not looked up, and may turn out to have no way.
func (t *table) ways(g goal) iter.Seq[way] {
	return func(yield func(way) bool) {
		if t.rules.judgeValue(g.value) != legal || t.Spent() {
			return
		}
		if g.part.Size() == 1 && t.leaves[g.part.First()].value.Equal(g.value) && !yield(way{op: Number}) {
			return
		}
		for a, b := range t.Splits(g.part) {
			for _, m := range t.rules.moves() {
				if t.rules.Ops.Has(m.op) && !t.waysBy(m, a, b, g.value, yield) {
					return
				}
			}
		}
		if t.rules.Ops.Has(Sqrt) {
			square := goal{g.part, g.value.Mul(g.value)}
			if root, ok := t.rules.root(square.value); ok && root.Equal(g.value) && t.mayMeet(square) {
				yield(way{op: Sqrt, left: square})
			}
		}
	}
}

// waysBy yields the ways in which move m joins a value of a and one of b to make value.
func (t *table) waysBy(m move, a, b part, value Rat, yield func(way) bool) bool {
	for _, x := range t.set(a).values {
		var ys []Rat
		if y, unique := m.partner(x, value); !unique {
			ys = t.set(b).values
		} else if t.rules.judgeValue(y) == legal && t.mayMeet(goal{b, y}) {
			ys = []Rat{y}
		}
		for _, y := range ys {
			if t.Spent() {
				return false
			}
			if result, ok := t.rules.result(m, x, y); ok && result.Equal(value) {
				left, right := inOrder(m, goal{a, x}, goal{b, y})
				if !yield(way{m.op, left, right}) {
					return false
				}
			}
		}
	}
	return !t.Spent()
}

// partner returns the only y, if any, with which m can make value of x.
// It reports false where many may do: for powers, and for a product or quotient of zero.
func (m move) partner(x, value Rat) (y Rat, unique bool) {
	switch {
	case m.op == Pow:
		return y, false
	case m.op == Add:
		return value.Sub(x), true
	case m.op == Sub && m.swapped:
		return value.Add(x), true
	case m.op == Sub:
		return x.Sub(value), true
	case m.swapped:
		return value.Mul(x), true
	case x.isZero() || value.isZero():
		return y, !x.isZero() || !value.isZero()
	case m.op == Mul:
		return value.Mul(x.reciprocal()), true
	}
	return x.Mul(value.reciprocal()), true
}

// mayMeet reports false only if g cannot be met.
func (t *table) mayMeet(g goal) bool {
	switch size := g.part.Size(); {
	case size == 1 && !t.rules.Ops.Has(Sqrt):
		return t.leaves[g.part.First()].value.Equal(g.value)
	case size <= 3 && t.small:
		return t.mayMake(g)
	}
	if 2*g.part.Size() <= len(t.leaves)+1 || t.rules.Ops.Has(Pow) && g.part != t.All {
		return t.set(g.part).has(g.value)
	}
	// No value is taller than its leaves and powers together. This ends the chain of squares under a root.
	most := t.height(g.part) + 1
	if t.rules.Ops.Has(Pow) {
		most += 64 * g.part.Size()
	}
	return g.value.height() <= most
}

// mayMake reports false only if the two or three cards of g cannot make its value.
func (h *hand) mayMake(g goal) bool {
	v := make([]fraction, 0, 3)
	for p := g.part; p != 0; p &= p - 1 {
		v = append(v, h.leaves[p.First()].value.fraction())
	}
	goal, first := g.value.fraction(), newPair(v[0], v[1])
	if len(v) == 2 {
		return first.makes(goal.num, goal.den)
	}
	second, third := newPair(v[0], v[2]), newPair(v[1], v[2])
	return first.completes(goal, v[2]) || second.completes(goal, v[1]) || third.completes(goal, v[0])
}

// solve returns an expression for the target, with as few numbers as the rules allow.
func (t *table) solve(target Rat) (Expr, bool) {
	for p := range t.usable(t.rules) {
		if e, found := t.explain(goal{p, target}); found || t.Spent() {
			return e, found
		}
	}
	return Expr{}, false
}

// explain returns an expression that meets g.
func (t *table) explain(g goal) (Expr, bool) {
	for w := range t.ways(g) {
		if w.op == Number {
			return t.leaves[g.part.First()], true
		}
		left, ok := t.explain(w.left)
		var right Expr
		if ok && w.op != Sqrt {
			right, ok = t.explain(w.right)
		}
		if ok {
			return arrange(w.op, left, right, g.value), true
		}
	}
	return Expr{}, false
}

// remember wraps a function of goals so that it works out each one once.
func remember[T paths | []variant](t *table, work func(goal) T) func(goal) T {
	type key struct {
		part  part
		value string
	}
	known := map[key]T{}
	return func(g goal) T {
		var buf [32]byte
		value := g.value.appendKey(buf[:0])
		result, ok := known[key{g.part, string(value)}]
		if !ok && t.Reserve(budget.MapEntryBytes+int64(len(value))) {
			result = work(g)
			known[key{g.part, string(value)}] = result
		}
		return result
	}
}
