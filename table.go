package make24

import (
	"iter"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/residue"
	"example.com/make24/internal/wordset"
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

	fewestSteps int // with two operands, that a solution has for its required operators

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
	for op := range t.rules.Require.set().All() {
		t.fewestSteps += int(oneIf(!op.isUnary() && p.outlines == nil)) // an earlier step may have used it
	}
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
			for _, c := range t.answersOf(p) {
				if t.Spent() || !yield(c) {
					return
				}
			}
		}
	}
}

// answersOf returns the cells of a part whose expressions may be solutions.
func (t *table) answersOf(p part) (cells []*cell) {
	if p.Size() <= t.fewestSteps {
		return nil
	}
	for _, o := range t.grammar.outlines(t.Budget, p.Size()) {
		if t.rules.judgeOutline(o) == legal {
			cells = append(cells, t.cell(p, o))
		}
	}
	return cells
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
	for op := range t.unary.All() {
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
		return op == last && op.has(undoesItself) || t.eachWithUnaryResults(o, op, result, yield)
	})
}

// eachUnaryResult yields each step with one operand that is of use on a value, with the outline and the value that it makes.
func (t *table) eachUnaryResult(o outline, value Rat, yield func(Op, outline, Rat) bool) bool {
	for op := range t.unary.All() {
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

// A valueSet is a hash set of exact values that keeps the order of their arrival.
type valueSet struct {
	values []Rat
	slots  []int32   // one more than an index into values; 0 marks a free slot
	floats []float64 // the values roughly, once they are asked for

	// For a screen, once it asks for them.
	residues, inverses []residue.Residue
	filter             *residue.Filter
	lookups            int // made without a filter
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

func (s *valueSet) has(x Rat) bool {
	if len(s.values) <= 1 { // it may have no slots
		return len(s.values) == 1 && s.values[0].Equal(x)
	}
	return *s.slot(x) != 0
}

// index returns the place of x among the values, and whether it has just been put there. Once the budget is spent, the place may be -1.
func (s *valueSet) index(b *budget.Budget, x Rat) (i int, isNew bool) {
	if len(s.values) == cap(s.values) && !s.grow(b) {
		return -1, false
	}
	slot := s.slot(x)
	if isNew = *slot == 0 && (x.big == nil || b.Reserve(x.bigBytes())); isNew {
		s.values = append(s.values, x)
		*slot = int32(len(s.values))
	}
	return int(*slot) - 1, isNew
}

// add puts x in the set, and reports whether it is new.
func (s *valueSet) add(b *budget.Budget, x Rat) bool {
	_, isNew := s.index(b, x)
	return isNew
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

// longPairs estimates how many pairs of values from two sets make a value beyond words.
func (s *valueSet) longPairs(other *valueSet) int64 {
	const samples = 32
	long := int64(0)
	for i := 0; i < samples && len(s.values) > 0 && len(other.values) > 0; i++ {
		x, y := s.values[i*13%samples*len(s.values)/samples], other.values[i*len(other.values)/samples]
		long += int64(oneIf(x.bitLen()+y.bitLen() > 64))
	}
	return long * int64(len(s.values)) * int64(len(other.values)) / samples
}

// A screen passes over the operands that cannot lead to a wanted value, by their residues. Nearly every
// look-up misses, and a residue shows that in one word, where a fraction would have to be made and reduced.
type screen struct {
	value            Rat
	isKnown          bool // its residue and inverse have been worked out
	residue, inverse residue.Residue
}

// skip returns how many of xs, from the ith on, cannot make the value by a combination with any of ys. Those may be unknown, and nil.
func (s *screen) skip(b *budget.Budget, c combination, xs *valueSet, i int, ys *valueSet) int {
	const workPerProbe = 3
	if c.op.has(fillsWord) && s.value.big != nil {
		return len(xs.values) - i
	}
	if !c.op.isArithmetic() || ys == nil {
		return 0
	}
	if ys.filter == nil {
		if ys.lookups++; ys.lookups < 64+len(ys.values) || !ys.findResidues(b) { // by then, a filter would have paid
			return 0
		}
		ys.filter = residue.NewFilter(ys.residues)
	}
	if !s.isKnown {
		s.isKnown = true
		s.residue, s.inverse = residue.OfFraction(s.value.residues())
		b.Spend(3 * workPerStep)
	}
	if s.residue == residue.None || !xs.findResidues(b) {
		return 0
	}
	// The missing operand is scale × x + shift, or the same of 1/x.
	from, scale, shift := xs.residues, residue.One, residue.None
	switch c {
	case combination{Add, false}, combination{Add, true}:
		scale, shift = scale.Neg(), s.residue
	case combination{Sub, false}:
		shift = s.residue.Neg()
	case combination{Sub, true}:
		shift = s.residue
	case combination{Div, false}:
		scale = s.inverse
	case combination{Div, true}:
		scale = s.residue
	default:
		from, scale = xs.inverses, s.residue
	}
	skipped := ys.filter.Skip(from[i:], scale, shift)
	b.Spend(workPerProbe * int64(skipped))
	return skipped
}

// findResidues works out the residues of the values and of their reciprocals, unless the budget is spent.
func (s *valueSet) findResidues(b *budget.Budget) bool {
	const bytesPerValue = 3*4 + residue.FilterBytesPerValue
	if s.residues == nil && b.Reserve(bytesPerValue*int64(len(s.values))) {
		b.Spend(workPerStep * int64(len(s.values)))
		s.residues, s.inverses = make([]residue.Residue, len(s.values)), make([]residue.Residue, len(s.values))
		for i, x := range s.values {
			s.residues[i], s.inverses[i] = x.residues()
		}
		residue.OfFractions(s.residues, s.inverses)
	}
	return s.residues != nil
}

// residues returns the residues of x's numerator and denominator.
func (x Rat) residues() (num, den residue.Residue) {
	if x.big != nil {
		return residue.OfBig(x.big.Num()), residue.OfBig(x.big.Denom())
	}
	return residue.Of(x.num), residue.Of(x.den())
}

// sharedSets holds the sets of parts from earlier hands of a sweep, by their numbers. A nil one holds none.
type sharedSets struct {
	sets      map[string]*valueSet
	bytes     int64
	mostBytes int64 // beyond which it starts afresh
}

// appendKey takes in the one rule that may differ between the hands of a sweep.
func (t *table) appendKey(key []byte, c *cell) []byte {
	key = c.outline.appendKey(append(key, byte(oneIf(t.rules.NoNegatives))))
	for i := range c.part.Cards() {
		key = t.leaves[i].value.appendKey(key)
	}
	return key
}

func (s *sharedSets) find(t *table, c *cell) *valueSet {
	if s == nil {
		return nil
	}
	return s.sets[string(t.appendKey(make([]byte, 0, 32), c))]
}

func (s *sharedSets) keep(t *table, c *cell) {
	if s == nil || c.part == t.All {
		return
	}
	set := c.set
	bytes := budget.MapEntryBytes + int64(cap(set.values))*bytesPerValue
	for _, x := range set.values {
		bytes += x.bigBytes()
	}
	if s.sets == nil || s.bytes+bytes > s.mostBytes {
		s.sets, s.bytes = map[string]*valueSet{}, 0
	}
	if bytes <= s.mostBytes {
		s.sets[string(t.appendKey(nil, c))] = set
		s.bytes += bytes
	}
}

// rough returns the nearest float to each value, or NaN where a step might overflow or underflow.
// Once the budget is spent, it gives NaN for those that are expensive to convert.
func (s *valueSet) rough(b *budget.Budget) []float64 {
	if len(s.floats) < len(s.values) {
		s.floats = slices.Grow(s.floats, len(s.values))
		for _, x := range s.values {
			if x.bitLen() > 500 || x.big != nil && b.Spent() {
				s.floats = append(s.floats, math.NaN())
			} else {
				s.floats = append(s.floats, x.Float64())
			}
		}
	}
	return s.floats
}
