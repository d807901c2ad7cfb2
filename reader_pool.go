package make24

import (
	"context"
	"slices"
	"strconv"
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
	givenOnly        // no result of a step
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
	} else if r.rules.hasExprRules() {
		i = r.chooseOutline(value, from, i)
	}
	if p.first < 0 {
		p.first = i
	}
	p.last = i
	p.slots[i].state = taken
	return p.slots[i].expr
}

// chooseOutline returns one of the slots that hold a value, given the one to try first. A card 3 and the result
// of 4 - 1 are not alike to a rule on the whole expression, so each makes a reading.
func (r *reader) chooseOutline(value Rat, from source, first int) int {
	slots := r.pool.slots
	options, outlines := []int{first}, []outline{r.outline(slots[first].expr)}
	for i := range slots {
		if i == first || !slots[i].matches(value, from) {
			continue
		}
		if o := r.outline(slots[i].expr); !slices.Contains(outlines, o) {
			options, outlines = append(options, i), append(outlines, o)
		}
	}
	return options[r.choose(len(options))]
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
	if other < p.last && !slices.ContainsFunc(p.slots[p.last+1:], func(h held) bool { return h.matches(value, from) }) {
		r.reportOrder(&Fault{Got: new(p.slots[p.last].expr.value), Want: new(value)}, n) // the value taken last came too soon
		return other
	}
	endsAnswer := !r.byStep && r.step == len(r.Steps)-1
	opensStep := p.first < 0 && !endsAnswer // then it may stand anywhere, and equal values each make a reading
	var options []int
	for i := p.last + 1; i < len(p.slots); i++ {
		h := &p.slots[i]
		switch {
		case h.state != available:
		case h.matches(value, from) && (opensStep || r.rules.AllowUnused && r.rules.hasExprRules()) && r.fault == nil:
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
	if f.Code = FaultOrder; f.Want != nil && f.Want.Equal(*f.Got) {
		f.Want = nil
	}
	r.report(f, n.Start)
}

// literal returns the value of a literal, and whether it is written in lowest terms. Only a
// true fraction is ever written with a denominator: 24/2 does not stand for the number 12.
func (r *reader) literal(l syntax.Literal) (value Rat, isReduced, ok bool) {
	value, isReduced, ok = r.number(l.Numerator), true, true
	if l.Denominator != nil {
		numerator, denominator, slash := value, r.number(l.Denominator), l.Denominator.Start-1
		value, ok = r.numbers[slash]
		if !ok && r.work.spendOnStep(Div, numerator, denominator) {
			if value, _ = Div.apply(numerator, denominator); value.big != nil {
				r.keep(slash, value)
			}
		}
		isReduced, ok = denominator.Equal(value.denominator()), !value.IsInt()
	}
	if l.IsNegative {
		value = value.Neg()
	}
	return value, isReduced, ok
}

// lookUp returns the value of the number or fraction at n, or its negative, and whether the pool has that value.
func (r *reader) lookUp(n *syntax.Node, negates bool, from source) (Rat, bool) {
	l, ok := r.FractionAt(n)
	if n.IsNumber() {
		l = syntax.Literal{Numerator: n}
	} else if !ok || n.Kind != syntax.Frac {
		return Rat{}, false
	}
	l.IsNegative = l.IsNegative != negates
	value, isReduced, ok := r.literal(l)
	if ok && negates && r.given == nil && from == anyValue && (n.IsNumber() || n.IsLaTeX()) {
		return value, true // with no puzzle, -3 and -\frac{1}{2} are plain numbers
	}
	i := r.find(value, from)
	// People leave a step's result as 6/8, but 7/14 is not the card 1/2.
	return value, ok && i >= 0 && (isReduced || r.pool.slots[i].isResult) && !value.isZero()
}

// asOneNumber returns the value of n, if this reading takes it for one negative or fractional number.
func (r *reader) asOneNumber(n *syntax.Node) (Rat, bool) {
	switch {
	case n == r.negative:
		value, _ := r.lookUp(n, true, anyValue)
		return value, true
	case n.Kind == syntax.Group && r.isStored:
		if l, ok := r.FractionAt(n.X); ok && l.IsTight {
			value, _, ok := r.literal(l)
			return value, ok
		}
	case n.Kind == syntax.Frac && n.X != r.negative: // or the minus would be lost
		value, isThere := r.lookUp(n, false, anyValue)
		l, _ := r.FractionAt(n)
		return value, isThere && (r.choose(2) == 0) == l.IsTight // the likelier first, so that what Solve prints is read at once
	}
	return Rat{}, false
}

// givesMinusTo reports whether this reading takes the minus before n for the
// sign of a negative number with which n starts. That leaves the value as it is.
func (r *reader) givesMinusTo(n *syntax.Node, from source) bool {
	options, isLikely := make([]*syntax.Node, 0, 3), from == anyValue
	for ; r.work.spend(slotCost); n = n.X {
		if value, isThere := r.lookUp(n, true, from); isThere {
			options = append(options, n)
			isLikely = isLikely || r.find(value.Neg(), anyValue) < 0
		}
		if opOfKind[n.Kind].family() != Mul {
			break
		}
	}
	switch {
	case !isLikely:
		options = slices.Insert(options, 0, nil)
	case len(options) == 0 || r.given != nil || !r.pool.isEmpty(): // otherwise no number has to be used, and the first will do
		options = append(options, nil)
	}
	r.negative = options[r.choose(len(options))]
	return r.negative != nil
}

// number returns the value of a number as it is written.
func (r *reader) number(n *syntax.Node) Rat {
	const digitsInWord = 18 // a longer number is read only once, even if it is mostly leading zeros
	if value, known := r.numbers[n.Start]; known {
		return value
	}
	if whole, err := strconv.Atoi(r.Source(n)); err == nil && n.End-n.Start <= digitsInWord {
		return Int(whole)
	}
	value := r.parseNumber(strings.ReplaceAll(r.Digits(n), "_", ""))
	r.keep(n.Start, value)
	return value
}

func (r *reader) keep(offset int32, value Rat) {
	if r.numbers == nil {
		r.numbers = map[int32]Rat{}
	}
	r.numbers[offset] = value
}

func (r *reader) parseNumber(digits string) Rat {
	if !r.work.spendOnDigits(len(digits)) {
		return Rat{}
	}
	digits, repeats := strings.CutSuffix(digits, syntax.Repeat)
	value, _ := parseRat(digits, len(digits)) // the parser has seen to its form
	if repeats {
		_, decimals, _ := strings.Cut(digits, ".")
		place, _ := parseRat("1/1"+strings.Repeat("0", len(decimals)), len(digits))
		value = value.Add(repeatsOfLastDigit(digits).Mul(place))
	}
	return value
}

// numeral returns the expression of a number on the side that does the work.
// Under Join or Point it may be spelt with given numbers, and each way to do so makes a reading.
func (r *reader) numeral(n *syntax.Node) Expr {
	if r.isStored && strings.Contains(r.Source(n), "_") {
		return r.storedNumeral(n)
	}
	value := r.number(n)
	if !r.isSpelt(n) || r.find(value, anyValue) >= 0 && r.choose(2) == 0 {
		return r.take(value, n, anyValue)
	}
	spelt, ok := r.spell(r.Digits(n))
	if !ok || !r.work.spendOnJoining(spelt.numbers) {
		return r.take(value, n, anyValue)
	}
	e, code := r.rules.judgeSpelling(spelt)
	switch {
	case code == FaultFraction:
		r.report(&Fault{Code: FaultFraction, Quote: r.Source(n), Got: new(value)}, n.Start)
	case code != legal && !r.anySpelling:
		return r.take(value, n, anyValue)
	case code != legal:
		e = number(value)
		if r.misspelling == nil {
			r.misspelling = &Fault{Code: code, Step: r.step + 1, Quote: r.Source(n)}
			r.misspeltAt = int(n.Start)
		}
	}
	for _, x := range spelt.numbers {
		r.take(x, n, givenOnly)
	}
	return e
}

// isSpelt reports whether n may be written with given numbers, as 44 and .4 may with fours.
func (r *reader) isSpelt(n *syntax.Node) bool {
	return (r.rules.hasNumerals() || r.anySpelling) && n.IsNumber() && n.Kind != syntax.Card && len(r.Digits(n)) > 1
}

// spell returns the way in which this reading writes the digits with given numbers.
// It reports false if its choices lead to digits that no free number starts.
func (r *reader) spell(digits string) (n numeral, ok bool) {
	digits, n.repeats = strings.CutSuffix(digits, syntax.Repeat)
	var free []Rat
	for _, h := range r.pool.slots {
		if h.state != taken && h.isJoinable() {
			free = append(free, h.expr.value)
		}
	}
	if strings.HasPrefix(digits, "0.") && (!slices.ContainsFunc(free, Rat.isZero) || r.choose(2) == 1) {
		digits = digits[1:] // people write 0.4 for .4
	}
	for n.point = noPoint; digits != ""; {
		if digits[0] == '.' {
			digits, n.point = digits[1:], len(n.numbers)
		}
		var options []int
		for i, x := range free {
			if r.work.spend(visitCost) && r.work.spendOnText(x) && strings.HasPrefix(digits, x.String()) && !slices.ContainsFunc(free[:i], x.Equal) {
				options = append(options, i)
			}
		}
		if options == nil {
			return n, false
		}
		i := options[r.choose(len(options))]
		n.numbers, digits = append(n.numbers, free[i]), digits[len(free[i].String()):]
		free = slices.Delete(free, i, i+1)
	}
	return n, true
}

// storedNumeral reads a number whose pieces are set apart: 4_._4.
func (r *reader) storedNumeral(n *syntax.Node) Expr {
	pieces, repeats := strings.CutSuffix(r.Source(n), syntax.Repeat)
	spelt := numeral{point: noPoint, repeats: repeats}
	for piece := range strings.SplitSeq(pieces, "_") {
		if piece == "." {
			spelt.point = len(spelt.numbers)
		} else {
			spelt.numbers = append(spelt.numbers, r.parseNumber(piece))
		}
	}
	if len(spelt.numbers) <= maxNumbers && r.work.spendOnJoining(spelt.numbers) {
		if e, ok := spelt.expr(); ok {
			return e
		}
	}
	r.report(&Fault{Code: FaultUnknown, Quote: r.Source(n)}, n.Start)
	return Expr{}
}

// work is what an answer may still cost. It is counted rather than timed, so that a verdict does not
// depend on the machine. A unit is about a nanosecond; BenchmarkCheckWorst shows how well that holds.
type work struct {
	ctx        context.Context
	left       int64
	forRetries int64 // the most that is left after the first reading
	bytes      int   // of all the values computed
	err        error // the context's, if that ended the work
}

const (
	maxWork = 16_000_000 // for an answer, with room to spare under the 50 ms that Check promises

	// maxBytes is a little more than the values of any text of maxTextBytes take up, one at each
	// node. The worst is -----(20! * 20! * ...), where each sign copies the product: 56 MB.
	maxBytes = 64 << 20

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
	const newtonRounds, nodeBytes = 8, 128
	if w.bytes += nodeBytes + max(x.bitLen(), y.bitLen())/8; w.bytes > maxBytes {
		w.left = -1
	}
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
