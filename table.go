package make24

import (
	"math"

	"example.com/make24/internal/budget"
)

// A table is the search that knows every rule. It holds the exact values that parts of a hand
// can make: dynamic programming over subsets. A set is built when it is first needed.
// This file works up from the numbers, and table_ways.go down from a value.
type table struct {
	*budget.Budget
	hand
	numbers []Rat // the values of the leaves
	rules   Rules
	unary   OpSet // the operators with one operand

	// The combinations on a value of a partition's smaller part and one of its larger, if the smaller stands on the left or on the right.
	fromLeft, fromRight []combination

	entries []*entry    // by part; nil until it is needed
	shared  *sharedSets // with the other hands of a sweep, or nil

	lookupSize int // a goal in a larger part is not looked up in its set, but worked down from
	keptSize   int // the values of a larger part are not kept, but made again for each use
}

func newTable(b *budget.Budget, p problem) *table {
	n := len(p.Numbers)
	b.Reserve(8 << n)
	t := &table{
		Budget: b, hand: p.hand(), rules: p.Rules, unary: p.Rules.Ops.unary(),
		entries: make([]*entry, 1<<n), lookupSize: (n + 1) / 2, keptSize: math.MaxInt,
	}
	t.numbers = exprValues(t.leaves)
	t.fromLeft = p.Rules.combinations()
	t.fromRight = t.fromLeft
	if p.Rules.InOrder {
		t.fromRight = make([]combination, len(t.fromLeft))
		for i, m := range t.fromLeft {
			t.fromRight[i] = combination{m.op, true}
		}
	}
	if p.Rules.Ops.Has(Sqrt) { // a goal may be the root of a long chain of squares, which a set cuts short
		t.lookupSize = max(t.lookupSize, min(n-1, 3))
	}
	return t
}

// An entry is what the table knows of one part.
type entry struct {
	written    []Expr      // the ways to write all of it as one number, without a step
	partitions []partition // the ways in which a last step can divide it
	set        *valueSet   // its values; nil until they are needed
}

// A partition divides a part in two. Each of its combinations takes a value of the smaller first.
type partition struct {
	small, large part
	combinations []combination
}

func (t *table) entry(p part) *entry {
	if t.entries[p] == nil {
		t.entries[p] = t.newEntry(p)
	}
	return t.entries[p]
}

func (t *table) newEntry(p part) *entry {
	const entryBytes, partitionBytes, numeralBytes = 64, 2 * 32, 256
	e := new(entry)
	if t.rules.hasNumerals() {
		e.written = t.rules.numerals(t.pick(p))
	} else if p.Size() == 1 {
		e.written = t.leaves[p.First():][:1]
	}
	e.partitions = make([]partition, 0, p.Size()-1)
	if t.rules.InOrder {
		for right := p & (p - 1); right != 0; right &= right - 1 {
			if left := p ^ right; left.Size() <= right.Size() {
				e.partitions = append(e.partitions, partition{left, right, t.fromLeft})
			} else {
				e.partitions = append(e.partitions, partition{right, left, t.fromRight})
			}
		}
	} else {
		for smaller, larger := range t.Splits(p) {
			e.partitions = append(e.partitions, partition{smaller, larger, t.fromLeft})
		}
	}
	t.Reserve(entryBytes + partitionBytes*int64(len(e.partitions)) + numeralBytes*int64(len(e.written)))
	return e
}

// set returns the values of p. Once the budget is spent, it may be empty.
func (t *table) set(p part) *valueSet {
	e := t.entry(p)
	if e.set == nil {
		e.set = t.shared.find(t, p)
	}
	if e.set == nil {
		t.build(p, func(Rat) bool { return true })
	}
	return e.set
}

// isPlainNumber reports a part whose only value is its one number, and which so needs no set.
func (t *table) isPlainNumber(p part) bool {
	return p.Size() == 1 && t.unary.isEmpty() && !t.rules.Point
}

// values lists the values of p.
func (t *table) values(p part) []Rat {
	if t.isPlainNumber(p) {
		return t.numbers[p.First():][:1]
	}
	return t.set(p).values
}

// build makes the set of p, and yields each value as it is found. If yield stops it, the set is dropped.
func (t *table) build(p part, yield func(Rat) bool) bool {
	set := new(valueSet)
	add := func(value Rat) bool { return !set.add(t.Budget, value) || yield(value) }
	isComplete := t.eachBinaryResult(p, add)
	for i := 0; isComplete && !t.unary.isEmpty() && i < len(set.values); i++ { // the list grows as it is read
		for op := range t.unary.each() {
			if value, ok := t.rules.unaryResult(op, set.values[i]); ok && isComplete {
				isComplete = add(value)
			}
		}
	}
	switch {
	case t.Spent():
		t.entry(p).set = new(valueSet)
		return false
	case isComplete:
		t.entry(p).set = set
		t.shared.keep(t, p, set)
	}
	return isComplete
}

// each calls yield with the values of p until it returns false, and does no more work than those need.
// They come once each, unless p is too large to be kept.
func (t *table) each(p part, yield func(Rat) bool) bool {
	switch {
	case p.Size() > t.keptSize:
		return t.eachResult(p, yield)
	case p.Size() > t.lookupSize && t.entry(p).set == nil:
		return t.build(p, yield)
	}
	for _, value := range t.values(p) {
		if !yield(value) {
			return false
		}
	}
	return true
}

// eachResult is each, without a set for p itself: some values come many times.
func (t *table) eachResult(p part, yield func(Rat) bool) bool {
	return t.eachBinaryResult(p, func(value Rat) bool { return yield(value) && t.eachUnaryResult(Number, value, yield) })
}

// eachUnaryResult yields all that steps with one operand make of a value, whose last step was op.
func (t *table) eachUnaryResult(last Op, value Rat, yield func(Rat) bool) bool {
	for op := range t.unary.each() {
		if undoes(op, last) {
			continue
		}
		if result, ok := t.rules.unaryResult(op, value); ok && (!yield(result) || !t.eachUnaryResult(op, result, yield)) {
			return false
		}
	}
	return true
}

// undoes reports whether one step straight after another gives back what that started from.
func undoes(op, last Op) bool { return op == Neg && last == Neg }

// eachBinaryResult yields the values of p that are a number, or whose last step has two operands.
// Some come many times. It reports false if yield or the budget stopped it.
func (t *table) eachBinaryResult(p part, yield func(Rat) bool) bool {
	for _, e := range t.entry(p).written {
		if !yield(e.value) {
			return false
		}
	}
	for _, s := range t.entry(p).partitions {
		xs := t.values(s.small)
		if !t.each(s.large, func(y Rat) bool { return t.eachResultWith(s.combinations, xs, y, yield) }) {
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
		for _, m := range combinations {
			if value, ok := t.rules.result(m, x, y); ok && !yield(value) {
				return false
			}
		}
	}
	return true
}
