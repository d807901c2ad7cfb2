package make24

import (
	"context"
	"slices"
	"strings"

	"example.com/make24/internal/syntax"
)

// A pool holds the values that an answer has yet to use. Under InOrder they stand in that order,
// and otherwise the results of steps come last, the oldest first.
type pool struct {
	slots       []held
	first, last int   // the slots that this step took first and last, or -1
	newest      int   // the slot of the last step's result
	extra       []Rat // taken, though not there
}

func (p *pool) result() held { return p.slots[p.newest] }

func (p *pool) isEmpty() bool {
	return !slices.ContainsFunc(p.slots, func(h held) bool { return h.state != taken })
}

// hand returns a copy of the values that are available.
func (p *pool) hand() []held {
	return slices.DeleteFunc(slices.Clone(p.slots), func(h held) bool { return h.state != available })
}

// unused returns the values that are left beside the last result.
func (p *pool) unused() (values []Rat) {
	for i := range p.slots {
		if i != p.newest {
			values = append(values, p.slots[i].expr.value)
		}
	}
	return values
}

// put ends a step: its result replaces the values that it took.
func (p *pool) put(e Expr, inOrder bool) {
	result := held{expr: e, isResult: true}
	kept := p.slots[:0]
	p.newest = -1
	for i, h := range p.slots {
		switch {
		case h.state == taken:
			result.given |= h.given
			if inOrder && i == p.first {
				p.newest = len(kept)
				kept = append(kept, held{})
			}
		case inOrder && p.first < i && i < p.last:
			h.state = passed
			kept = append(kept, h)
		default:
			kept = append(kept, h)
		}
	}
	if p.newest < 0 {
		p.newest = len(kept)
		kept = append(kept, held{})
	}
	kept[p.newest] = result
	p.slots, p.first, p.last = kept, -1, -1
}

// appendKey appends bytes that tell this pool from any with which later steps would fare otherwise.
func (p *pool) appendKey(key []byte, w *work) []byte {
	w.spend(faultCost)
	for i, h := range p.slots {
		if !w.spendOnText(h.expr.value) {
			break
		}
		key = append(key, byte(h.state), byte(oneIf(h.isResult)), byte(oneIf(i == p.newest)))
		key = h.expr.value.appendKey(key)
	}
	return key
}

// A source says which values of the pool a number may stand for.
type source uint8

const (
	anyValue  source = iota
	givenOnly        // as a piece of a joined or pointed number
)

func (h *held) matches(value Rat, from source) bool {
	return h.expr.value.Equal(value) && h.state != taken && (from == anyValue || !h.isResult)
}

// find returns the slot of a value, or -1. It prefers the result of a step, since a given number may have other uses.
func (r *reader) find(value Rat, from source) int {
	r.work.spend(slotCost * len(r.pool.slots))
	found := -1
	for i := range r.pool.slots {
		h := &r.pool.slots[i]
		switch {
		case h.expr.value.num != value.num || !h.matches(value, from): // the first test spares most calls
		case h.isResult:
			return i
		case found < 0:
			found = i
		}
	}
	return found
}

// take uses up a value that is written at n, and returns its expression.
func (r *reader) take(value Rat, n *syntax.Node, from source) Expr {
	p := &r.pool
	i := r.find(value, from)
	if i < 0 {
		r.lack(value, n)
		return number(value)
	}
	if r.rules.InOrder {
		i = r.findInOrder(value, n, from, i)
	}
	if p.first < 0 {
		p.first = i
	}
	p.last = i
	p.slots[i].state = taken
	return p.slots[i].expr
}

// lack notes that the value written at n is not in the pool.
func (r *reader) lack(value Rat, n *syntax.Node) {
	if tooManyDigits(value) && !r.isStored {
		r.report(&Fault{Code: FaultLongNumber, Limit: maxDigits}, n.Start)
	}
	if r.given == nil {
		return
	}
	if len(r.pool.extra) == 0 {
		r.work.spend(faultCost)
		r.report(&Fault{Code: FaultNumbers, Quote: r.Source(n)}, n.Start)
	}
	r.work.spend(visitCost)
	r.pool.extra = append(r.pool.extra, value)
}

// findInOrder returns the slot in which a value keeps the order. If there
// is none, it reports that, and returns the other slot that holds the value.
func (r *reader) findInOrder(value Rat, n *syntax.Node, from source, other int) int {
	p := &r.pool
	r.work.spend(slotCost * len(p.slots))
	endsAnswer := !r.byStep && r.step == len(r.Steps)-1
	opensStep := p.first < 0 && !endsAnswer // then it may stand anywhere, and equal values each make a reading
	var options []int
	for i := p.last + 1; i < len(p.slots); i++ {
		h := &p.slots[i]
		switch {
		case h.state != available:
		case h.matches(value, from) && opensStep && r.fault == nil:
			options = append(options, i)
		case h.matches(value, from):
			return i
		case !opensStep && !r.rules.AllowUnused:
			r.reportOrder(&Fault{Got: new(value), Want: new(h.expr.value)}, n)
			return other
		}
	}
	if len(options) > 0 {
		return options[r.choose(len(options))]
	}
	r.reportOrder(&Fault{Got: new(value)}, n)
	return other
}

func (r *reader) reportOrder(f *Fault, n *syntax.Node) {
	r.work.spend(faultCost)
	f.Code = FaultOrder
	r.report(f, n.Start)
}

// A binding says how a part of an expression is held by the operator before it.
type binding uint8

const (
	free  binding = iota
	bound         // as a divisor or an exponent, where 1/3 taken as one number changes the grouping
)

// A literal is a way to take what starts at a node as one negative or fractional number. The zero value is not to.
type literal struct {
	syntax.Literal
	value Rat
}

// offeredNegative returns the negative number that starts at n, if it may be one of the pool.
func (r *reader) offeredNegative(n *syntax.Node) (literal, bool) {
	written := r.NegativeAt(n)
	if written.Numerator == nil {
		return literal{}, false
	}
	negative := literal{written, r.number(written.Numerator).Neg()}
	if r.given == nil {
		return negative, written.Power == nil
	}
	return negative, negative.value.Sign() < 0 && r.find(negative.value, anyValue) >= 0
}

// offeredFraction returns the fraction that starts at n, if it may be one number of the pool.
func (r *reader) offeredFraction(n *syntax.Node, g binding) (literal, bool) {
	written := r.FractionAt(n)
	if written.Numerator == nil {
		return literal{}, false
	}
	numerator, denominator := r.number(written.Numerator), r.number(written.Denominator)
	if !r.work.spendOnStep(Div, numerator, denominator) {
		return literal{}, false
	}
	value, _ := Div.apply(numerator, denominator)
	if value.IsInt() { // only a true fraction is ever written so: 24/2 does not stand for the number 12
		return literal{}, false
	}
	if written.Negative {
		value = value.Neg()
	}
	fraction := literal{written, value}

	fillsBrackets := r.group != nil && r.group.X.Start == n.Start && r.group.X.End == written.End
	switch {
	case r.isStored && written.Tight && fillsBrackets:
		return fraction, true
	case r.given == nil && written.IsFrac && n.Kind == syntax.Neg: // as LaTeX writes a negative number
		return fraction, written.Power == nil
	}
	i := r.find(value, anyValue)
	if i < 0 {
		return literal{}, false
	}
	isReduced := denominator.Equal(value.denominator())
	if g == bound || written.Power != nil {
		// As one number, 1/3 gives 8 / 1/3 another value. Only its own spelling is ground enough for that.
		return fraction, written.Tight && isReduced
	}
	// People leave a step's result as 6/8, but 7/14 is not the card 1/2.
	return fraction, isReduced || r.pool.slots[i].isResult
}

// number returns the value of a number as it is written.
func (r *reader) number(n *syntax.Node) Rat {
	if whole, ok := r.Whole(n); ok {
		return Rat{num: whole}
	}
	value, known := r.numbers[n]
	if known {
		return value
	}
	value = r.parseNumber(strings.ReplaceAll(r.Digits(n), "_", ""))
	if r.numbers == nil {
		r.numbers = map[*syntax.Node]Rat{}
	}
	r.numbers[n] = value
	return value
}

func (r *reader) parseNumber(digits string) Rat {
	if !r.work.spendOnDigits(len(digits)) {
		return Rat{}
	}
	value, _ := parseRat(digits, len(digits)) // the parser has seen to its form
	return value
}

// numeral returns the expression of a number on the side that does the work.
// Under Join or Point it may be spelt with given numbers, and each way to do so makes a reading.
func (r *reader) numeral(n *syntax.Node) Expr {
	value := r.number(n)
	if r.isStored && strings.Contains(r.Source(n), "_") {
		return r.storedNumeral(n)
	}
	if !r.isSpelt(n) {
		return r.take(value, n, anyValue)
	}
	options := r.spellings(r.Digits(n))
	if len(options) == 0 || r.find(value, anyValue) >= 0 {
		options = slices.Insert(options, 0, numeral{})
	}
	chosen := options[r.choose(len(options))]
	if chosen.numbers == nil {
		return r.take(value, n, anyValue)
	}
	for _, x := range chosen.numbers {
		r.take(x, n, givenOnly)
	}
	e, b := r.rules.judgeNumeral(chosen.numbers, chosen.point)
	if b != legal { // of those that spellings lets through, only a fraction can be illegal
		r.report(&Fault{Code: FaultFraction, Quote: r.Source(n), Got: new(e.value)}, n.Start)
	}
	return e
}

// isSpelt reports whether the rules let a number such as n be made of given ones.
func (r *reader) isSpelt(n *syntax.Node) bool {
	return (r.rules.Join || r.rules.Point) && n.Kind == syntax.Numeral && len(r.Digits(n)) > 1
}

// spellings returns the ways to write the digits, and their point, with given numbers that are still free.
func (r *reader) spellings(digits string) []numeral {
	s := speller{rules: r.rules, work: r.work}
	for _, slot := range r.pool.slots {
		if slot.state != taken && slot.isJoinable() {
			s.pieces = append(s.pieces, piece{value: slot.expr.value, digits: slot.expr.value.String()})
			r.work.spendOnText(slot.expr.value)
		}
	}
	s.spell(digits, nil, noPoint)
	if strings.HasPrefix(digits, "0.") { // people write 0.4 for .4
		s.spell(digits[1:], nil, noPoint)
	}
	r.work = s.work
	return s.found
}

type speller struct {
	rules  Rules
	work   work
	pieces []piece
	found  []numeral
}

type piece struct {
	value  Rat
	digits string
	isUsed bool
}

// spell finds, by backtracking, each way to go on from the numbers so far with the rest of the digits.
func (s *speller) spell(rest string, numbers []Rat, point int) {
	if !s.work.spend(visitCost + slotCost*len(s.pieces)*(len(s.pieces)+1)) {
		return
	}
	if rest == "" {
		s.keep(numbers, point)
		return
	}
	if rest[0] == '.' {
		rest, point = rest[1:], len(numbers)
	}
	for i := range s.pieces {
		p := &s.pieces[i]
		if p.isUsed || !strings.HasPrefix(rest, p.digits) {
			continue
		}
		isRepeat := slices.ContainsFunc(s.pieces[:i], func(q piece) bool { return !q.isUsed && q.digits == p.digits })
		if !isRepeat {
			p.isUsed = true
			s.spell(rest[len(p.digits):], append(numbers, p.value), point)
			p.isUsed = false
		}
	}
}

func (s *speller) keep(numbers []Rat, point int) {
	isPlain := len(numbers) == 1 && point == noPoint
	if isPlain || !s.work.spendOnJoining(numbers) {
		return
	}
	if _, b := s.rules.judgeNumeral(numbers, point); b == legal || b == fractionalValue {
		s.found = append(s.found, numeral{slices.Clone(numbers), point})
	}
}

// storedNumeral reads a number whose pieces are set apart: 4_._4.
func (r *reader) storedNumeral(n *syntax.Node) Expr {
	var numbers []Rat
	point, points := noPoint, 0
	for piece := range strings.SplitSeq(r.Source(n), "_") {
		if piece == "." {
			point = len(numbers)
			points++
		} else {
			numbers = append(numbers, r.parseNumber(piece))
		}
	}
	if points <= 1 && len(numbers) <= maxNumbers && r.work.spendOnJoining(numbers) {
		if e, ok := newNumeral(numbers, point); ok {
			return e
		}
	}
	r.report(&Fault{Code: FaultUnknown, Quote: r.Source(n)}, n.Start)
	return Expr{}
}

// work is what an answer may still cost. It is counted rather than timed, so that a verdict does not
// depend on the machine. A unit is about a nanosecond; BenchmarkCheckWorst shows how well that holds.
type work struct {
	ctx  context.Context
	left int64
	err  error // the context's, if that ended the work
}

const (
	maxWork = 16_000_000 // for an answer, with room to spare under the 50 ms that Check promises

	visitCost     = 100   // of a node of the tree
	slotCost      = 8     // of looking at one value in hand
	faultCost     = 300   // of noting a fault
	expensiveCost = 1_000 // work of this size is worth a look at the context
)

// spend takes the cost of what is about to be done, and reports whether it may be.
func (w *work) spend(cost int) bool {
	w.left -= int64(cost)
	return w.left >= 0
}

// isSpent reports whether the work must stop, for its amount or for the context.
func (w *work) isSpent() bool {
	if w.err == nil {
		w.err = w.ctx.Err()
	}
	if w.err != nil {
		w.left = -1
	}
	return w.left < 0
}

// spendOnArithmetic is spend for a count of operations on numbers of x and y bits. With Euclid's algorithm
// to keep fractions in lowest terms, the cost is linear within a word, and a product of the lengths beyond.
func (w *work) spendOnArithmetic(x, y, times int) bool {
	const wordBits, bitCost, bitPairsPerUnit = 64, 10, 200
	cost := bitCost * int64(min(x+y, 4*wordBits))
	if x+y >= wordBits {
		cost += int64(x+wordBits) * int64(y+wordBits) / bitPairsPerUnit
	}
	cost *= int64(times)
	w.left -= cost
	return w.left >= 0 && (cost < expensiveCost || !w.isSpent())
}

// spendOnStep is spend for x op y.
func (w *work) spendOnStep(op Op, x, y Rat) bool {
	const newtonRounds = 8
	isRoot := op == Sqrt || op == Pow && !y.IsInt()
	if isRoot && x.big != nil {
		return w.spendOnArithmetic(x.bitLen(), x.bitLen()/2, newtonRounds)
	}
	if isRoot || op == Pow {
		w.spend(3 * visitCost)
	}
	return w.spendOnArithmetic(x.bitLen(), y.bitLen(), 1)
}

// spendOnDigits is spend for reading a number that is more than a few plain digits.
func (w *work) spendOnDigits(digits int) bool {
	const bitsPerDigit, digitCost = 3, 60
	w.spend(expensiveCost + digitCost*digits)
	return w.spendOnArithmetic(bitsPerDigit*digits, bitsPerDigit*digits, 1)
}

// spendOnText is spend for writing x out.
func (w *work) spendOnText(x Rat) bool { return w.spendOnArithmetic(x.bitLen(), x.bitLen(), 1) }

// spendOnJoining is spend for writing the numbers side by side.
func (w *work) spendOnJoining(numbers []Rat) bool {
	bits := 0
	for _, x := range numbers {
		bits += x.bitLen() + 4
	}
	return w.spendOnArithmetic(bits, bits/len(numbers), 3*len(numbers))
}

// spendOnSorting is spend for sorting the values, each of which is compared a few times.
func (w *work) spendOnSorting(values []Rat) bool {
	for _, x := range values {
		w.spendOnArithmetic(x.bitLen(), x.bitLen(), 4)
	}
	return w.left >= 0
}
