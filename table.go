package make24

import (
	"iter"
	"math"
	"math/big"
	"math/bits"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/small"
	"example.com/make24/internal/wordset"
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

// A goal is a value to be made from a part.
type goal struct {
	part  part
	value Rat
	next  Op // the step with one operand that the value is for, if any, which its own last step must not undo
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

// A valueSet is a hash set of exact values that keeps the order of their arrival.
type valueSet struct {
	values []Rat
	slots  []int32   // one more than an index into values; 0 marks a free slot
	floats []float64 // the values roughly, once they are asked for
}

func (x Rat) hash() uint64 {
	num, den := uint64(x.num), uint64(x.denLess1)
	if x.big != nil {
		num, den = hashBig(x.big.Num()), hashBig(x.big.Denom())
	}
	hi, lo := bits.Mul64(num+den*wordset.Golden, wordset.Golden)
	return hi ^ lo>>32
}

func hashBig(x *big.Int) uint64 {
	hash := uint64(x.Sign())
	for _, word := range x.Bits() {
		hash = bits.RotateLeft64(hash*wordset.Golden, 32) + uint64(word)
	}
	return hash
}

// bigBytes estimates the memory that x holds beyond the Rat itself, with the garbage left in making it.
func (x Rat) bigBytes() int64 {
	if x.big == nil {
		return 0
	}
	return 2 * int64(160+(x.big.Num().BitLen()+x.big.Denom().BitLen())/4)
}

// slot returns where x is, or where it would go.
func (s *valueSet) slot(x Rat) *int32 {
	mask := uint64(len(s.slots) - 1)
	for i := x.hash() & mask; ; i = (i + 1) & mask {
		if slot := &s.slots[i]; *slot == 0 || s.values[*slot-1].Equal(x) {
			return slot
		}
	}
}

func (s *valueSet) has(x Rat) bool { return len(s.values) > 0 && *s.slot(x) != 0 }

// add puts x in the set, and reports whether it is new. Once the budget is spent, nothing is.
func (s *valueSet) add(b *budget.Budget, x Rat) bool {
	if len(s.values) == cap(s.values) && !s.grow(b) {
		return false
	}
	slot := s.slot(x)
	if *slot != 0 || x.big != nil && !b.Reserve(x.bigBytes()) {
		return false
	}
	s.values = append(s.values, x)
	*slot = int32(len(s.values))
	return true
}

// bytesPerValue covers a Rat, its two slots and its float.
const bytesPerValue = 24 + 2*4 + 8

// grow doubles the room. The old arrays stay reserved, as they last until the next collection.
func (s *valueSet) grow(b *budget.Budget) bool {
	room := max(8, 2*len(s.values))
	if !b.Reserve(int64(room) * bytesPerValue) {
		return false
	}
	grown := valueSet{values: make([]Rat, 0, room), slots: make([]int32, 2*room)}
	for i, x := range s.values {
		if i%1024 == 0 && b.Spent() {
			return false
		}
		grown.values = append(grown.values, x)
		*grown.slot(x) = int32(i + 1)
	}
	*s = grown
	return true
}

// sharedSets holds the sets of parts from earlier hands of a sweep, by their numbers. A nil one holds none.
type sharedSets struct {
	sets      map[string]*valueSet
	bytes     int64
	mostBytes int64 // beyond which it starts afresh
}

// appendKey takes in the one rule that may differ between the hands of a sweep.
func (t *table) appendKey(key []byte, p part) []byte {
	key = append(key, byte(oneIf(t.rules.NoNegatives)))
	for i := range p.Cards() {
		key = t.leaves[i].value.appendKey(key)
	}
	return key
}

func (s *sharedSets) find(t *table, p part) *valueSet {
	if s == nil {
		return nil
	}
	return s.sets[string(t.appendKey(make([]byte, 0, 32), p))]
}

func (s *sharedSets) keep(t *table, p part, set *valueSet) {
	if s == nil || p == t.All {
		return
	}
	bytes := budget.MapEntryBytes + int64(cap(set.values))*bytesPerValue
	for _, x := range set.values {
		bytes += x.bigBytes()
	}
	if s.sets == nil || s.bytes+bytes > s.mostBytes {
		s.sets, s.bytes = map[string]*valueSet{}, 0
	}
	if bytes <= s.mostBytes {
		s.sets[string(t.appendKey(nil, p))] = set
		s.bytes += bytes
	}
}
