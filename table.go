package make24

import (
	"iter"
	"math"

	"example.com/make24/internal/budget"
)

// A table is the search that knows every rule. It holds the exact values that parts of a hand
// can make: dynamic programming over subsets. A set is built when it is first needed.
// This file works up from the numbers, and table_ways.go down from a value.
type table struct {
	*budget.Budget
	hand
	rules Rules
	unary OpSet // the operators with one operand

	// The moves on a value of a split's smaller part and one of its larger, if the smaller stands on the left or on the right.
	fromLeft, fromRight []move

	sets     []*valueSet // by part
	numerals [][]Expr    // by part, if the rules have any
	shared   *sharedSets // with the other hands of a sweep, or nil

	lookupSize int // a goal in a larger part is not looked up in its set, but worked down from
	keptSize   int // the values of a larger part are not kept, but made again for each use

	// mayMake, if not nil, stands in for the sets of two and three leaves. It is false only if the goal cannot be met.
	mayMake func(goal) bool
}

func newTable(b *budget.Budget, p problem) *table {
	n := len(p.Numbers)
	b.Reserve(8 << n)
	t := &table{
		Budget: b, hand: p.hand(), rules: p.Rules, unary: p.Rules.Ops.unary(),
		sets: make([]*valueSet, 1<<n), lookupSize: (n + 1) / 2, keptSize: math.MaxInt,
	}
	t.fromLeft = p.Rules.moves()
	t.fromRight = t.fromLeft
	if p.Rules.InOrder {
		t.fromRight = make([]move, len(t.fromLeft))
		for i, m := range t.fromLeft {
			t.fromRight[i] = move{m.op, true}
		}
	}
	if p.Rules.hasNumerals() {
		t.numerals = make([][]Expr, 1<<n)
	}
	if p.Rules.Ops.Has(Sqrt) { // a goal may be the root of a long chain of squares, which a set cuts short
		t.lookupSize = max(t.lookupSize, min(n-1, 3))
	}
	return t
}

// A split divides a part in two. Each of its moves takes a value of the smaller first.
type split struct {
	small, large part
	moves        []move
}

// splits yields the ways in which the last step of p can divide it.
func (t *table) splits(p part) iter.Seq[split] {
	return func(yield func(split) bool) {
		if !t.rules.InOrder {
			for small, large := range t.Splits(p) {
				if !yield(split{small, large, t.fromLeft}) {
					return
				}
			}
			return
		}
		for right := p & (p - 1); right != 0; right &= right - 1 {
			s := split{p ^ right, right, t.fromLeft}
			if s.small.Size() > s.large.Size() {
				s = split{s.large, s.small, t.fromRight}
			}
			if !yield(s) {
				return
			}
		}
	}
}

// written returns the ways to write all of p as one number, without a step.
func (t *table) written(p part) []Expr {
	switch {
	case t.numerals != nil && t.numerals[p] == nil:
		t.numerals[p] = append([]Expr{}, t.rules.numerals(t.pick(p))...)
		t.Reserve(numeralBytes * int64(len(t.numerals[p])))
		return t.numerals[p]
	case t.numerals != nil:
		return t.numerals[p]
	case p.Size() == 1:
		return t.leaves[p.First():][:1]
	}
	return nil
}

const numeralBytes = 256

// set returns the values of p. Once the budget is spent, some may be missing.
func (t *table) set(p part) *valueSet {
	if t.sets[p] == nil {
		t.sets[p] = t.shared.find(&t.hand, p)
	}
	if t.sets[p] == nil {
		t.build(p, func(Rat) bool { return true })
	}
	return t.sets[p]
}

// build makes the set of p, and yields each value as it is found. If yield stops it, the set is dropped.
func (t *table) build(p part, yield func(Rat) bool) bool {
	set := new(valueSet)
	for value := range t.binaryResults(p) {
		if set.add(t.Budget, value) && !yield(value) {
			return false
		}
	}
	for i := 0; i < len(set.values) && !t.unary.isEmpty(); i++ { // the list grows as it is read
		for op := range t.unary.each() {
			value, ok := t.rules.unaryResult(op, set.values[i])
			if ok && set.add(t.Budget, value) && !yield(value) {
				return false
			}
		}
	}
	t.sets[p] = set
	if !t.Spent() {
		t.shared.keep(&t.hand, p, set)
	}
	return true
}

// each calls yield with the values of p until it returns false, and does no more work than those need.
// They come once each, unless p is too large to be kept.
func (t *table) each(p part, yield func(Rat) bool) bool {
	switch {
	case p.Size() > t.keptSize:
		return t.eachResult(p, yield)
	case p.Size() > t.lookupSize && t.sets[p] == nil:
		return t.build(p, yield)
	}
	for _, value := range t.set(p).values {
		if !yield(value) {
			return false
		}
	}
	return true
}

// eachResult is each, without a set for p itself: some values come many times.
func (t *table) eachResult(p part, yield func(Rat) bool) bool {
	for value := range t.binaryResults(p) {
		if !yield(value) || !t.eachUnaryResult(Number, value, yield) {
			return false
		}
	}
	return true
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

// binaryResults yields the values of p that are a number, or whose last step has two operands. Some come many times.
func (t *table) binaryResults(p part) iter.Seq[Rat] {
	return func(yield func(Rat) bool) {
		for _, e := range t.written(p) {
			if !yield(e.value) {
				return
			}
		}
		for s := range t.splits(p) {
			xs := t.set(s.small).values
			more := t.each(s.large, func(y Rat) bool {
				for _, x := range xs {
					for _, m := range s.moves {
						if value, ok := t.rules.result(m, x, y); ok && !yield(value) {
							return false
						}
					}
					if x.big != nil && t.Spent() {
						return false
					}
				}
				return !t.Spent()
			})
			if !more {
				return
			}
		}
	}
}
