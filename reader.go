package make24

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"example.com/make24/internal/syntax"
)

// A reader gives meaning to the tree of an answer, in two passes.
//
// First, settle fixes the value of every expression, by the text, the hand and the rules alone. So no text is right for two targets.
//
// What stays open is which cards its numbers are: 24/5 may be a division or an earlier result, 44 one card
// or two, and either side of an equation may be the one that uses the cards. A reading takes one option at each
// such fork, and the next walks the tree again with another: a depth-first search, with backtracking.
type reader struct {
	syntax.Answer
	rules Rules
	given []Rat  // the puzzle's numbers; nil if there is no puzzle, and any number will do
	hand  []held // at the start, if that is in mid-game

	isStored    bool // Expr.MarshalText wrote the text
	byStep      bool // the steps need not finish the puzzle, and a reading ends at its first fault
	anySpelling bool // cards may be joined and pointed whatever the rules say, to find why an answer is wrong

	work    work
	forks   []fork          // the option taken at each fork of this reading
	seen    map[string]bool // the states in which a reading has been after a step
	numbers map[int32]Rat   // by offset, the numbers and fractions that are expensive to read
	space   []step          // for the next nodes of the Expr

	reading
}

// A reading is what one walk of the tree has found so far. It notes
// each fault and reads on, as a later one may rank higher.
type reading struct {
	pool        pool
	forksPassed int
	step        int     // the index of the step being read
	sound       int     // how many steps came before the first fault
	stages      []stage // under byStep, one for each of them

	fault       *Fault
	offset      int
	misspelling *Fault // under anySpelling, the fault of the first number that the rules do not let be written
	misspeltAt  int

	undefined bool         // some step has no value
	ranOn     bool         // some equation works on from its own result
	negative  *syntax.Node // the number to which the last minus sign belongs, if it is no operator
}

// A stage is where a step leads.
type stage struct {
	result held
	hand   []held // with the result
}

func newReader(ctx context.Context, tree syntax.Answer, rules Rules, given []Rat) reader {
	return reader{Answer: tree, rules: rules, given: given, work: work{ctx: ctx, left: maxWork, forRetries: maxWork}}
}

// settle rewrites the tree where its value depends on the hand, and where a root is written before its product or power.
// A value is in hand if it is among the given ones or the result of an earlier step, even if it is used up.
func (r *reader) settle(inHand []Rat) {
	inHand = slices.Clip(inHand)
	isInHand := func(x Rat) bool { return r.work.spend(slotCost*len(inHand)) && slices.ContainsFunc(inHand, x.Equal) }
	has := func(l syntax.Literal, isStrict bool) bool {
		value, isReduced, ok := r.literal(l)
		if l.IsNegative && l.Denominator == nil {
			// Under a limit on brackets, a solution prints -(3^2) as -3^2. That must keep its value, even beside a card -3.
			mayNegate := r.step == 0 && r.rules.Brackets.limited && r.rules.Ops.Has(Neg) && (r.isSpelt(l.Numerator) || isInHand(value.Neg()))
			ok = !value.isZero() && !mayNegate
		}
		return ok && (isReduced || !isStrict) && isInHand(value)
	}
	mayRegroup := slices.ContainsFunc(inHand, isNegativeOrFraction)
	for i, step := range r.Steps {
		r.step = i
		for _, side := range step.Sides {
			if mayRegroup {
				r.Regroup(side.Root, has)
			}
			if side.HasRoot && !r.isStored { // a stored root is rational
				syntax.RootGatherer{Sign: r.sign, InOrder: r.rules.InOrder}.Gather(side.Root)
			}
		}
		last := &step.Sides[len(step.Sides)-1]
		if len(step.Sides) > 1 {
			r.dropExclamation(last, has)
		}
		if i < len(r.Steps)-1 {
			result := r.value(last.Root)
			inHand, mayRegroup = append(inHand, result), mayRegroup || isNegativeOrFraction(result)
		}
	}
}

// sign returns the sign of n's value, and whether it has one. Only settle calls it, so the first reading drops any fault that it reports.
func (r *reader) sign(n *syntax.Node) (sign int, isDefined bool) {
	r.undefined = false
	sign = r.value(n).Sign()
	return sign, !r.undefined
}

// dropExclamation takes the marks off the last side of an equation such as 4 * 6 = 24!, where they
// are punctuation. They are factorials only where that could be a step of the game.
func (r *reader) dropExclamation(side *syntax.Side, has syntax.Hand) {
	n := side.Root
	for n.Kind.IsFactorial() && n.X.Kind.IsFactorial() {
		n = n.X
	}
	if !n.Kind.IsFactorial() || !n.X.IsNumber() {
		return
	}
	op := opOfKind[n.Kind]
	if r.given == nil {
		op = Factorial // with no hand to go by, 24!! is as unlikely as 24!
	}
	_, code := r.rules.judge(op, r.number(n.X), Rat{})
	if code != legal || r.given != nil && !has(syntax.Literal{Numerator: n.X}, true) {
		side.Root, side.Weight = n.X, 1
	}
}

type fork struct{ option, options int }

// choose returns which of the options this reading takes.
func (r *reader) choose(options int) int {
	isLost := len(r.pool.extra) > 0 || r.byStep && r.fault != nil // no later choice can better this reading
	if options == 1 || isLost {
		return 0
	}
	if r.forksPassed == len(r.forks) {
		r.forks = append(r.forks, fork{0, options})
	}
	r.forksPassed++
	return r.forks[r.forksPassed-1].option
}

// backtrack takes the next option at the last fork that has one, and reports whether any had.
func (r *reader) backtrack() bool {
	for ; len(r.forks) > 0; r.forks = r.forks[:len(r.forks)-1] {
		last := &r.forks[len(r.forks)-1]
		if last.option++; last.option < last.options {
			return true
		}
	}
	return false
}

// readings is an iterator that sets r to each reading in turn, until the work is spent.
func (r *reader) readings(yield func() bool) {
	r.forks, r.seen = nil, nil
	for more := true; more; more = r.backtrack() {
		isNew := r.read()
		if r.work.isSpent() || isNew && !yield() {
			return
		}
		r.work.left = min(r.work.left, r.work.forRetries)
	}
}

// bestReading returns the verdict, without its message, on the reading that gets furthest. A nil target is any.
func (r *reader) bestReading(target *Rat) Verdict {
	var best Verdict
	bestSound := -1
	for range r.readings {
		v := r.conclude(target)
		if v.Correct {
			return v
		}
		if gain := v.Reason.rank() - best.Reason.rank(); bestSound < 0 || gain > 0 || gain == 0 && r.sound > bestSound {
			best, bestSound = v, r.sound
		}
	}
	if r.work.isSpent() {
		return verdictOf(&Fault{Code: FaultTooComplex}, noOffset)
	}
	return best
}

// read walks the steps once. It returns false, and stops short, if it comes to where an earlier reading has been.
func (r *reader) read() bool {
	slots := append(r.pool.slots[:0], r.hand...)
	if r.hand == nil {
		slots = appendDealt(slots, r.given)
	}
	r.reading = reading{pool: pool{slots: slots, first: -1, last: -1}, offset: noOffset}
	for r.step = range r.Steps {
		r.readStep()
		if r.fault == nil {
			r.sound++
		}
		if r.work.left < 0 || r.byStep && r.fault != nil {
			return true
		}
		if r.byStep {
			r.work.spend(faultCost)
			r.stages = append(r.stages, stage{r.pool.result(), r.pool.hand()})
		}
		hasParted := r.forksPassed > 0 && r.forksPassed == len(r.forks) // from the reading before
		if hasParted && !r.remember() {
			return false
		}
	}
	return true
}

// remember records the state after a step, and reports whether it is new. Without
// that, steps that can each be read in two ways to the same end would double the work.
func (r *reader) remember() bool {
	key := strconv.AppendInt(make([]byte, 0, 64), int64(r.step), 10)
	key = strconv.AppendBool(append(key, r.fault.reason()...), r.ranOn)
	key = r.pool.appendKey(key, &r.work)
	for i := 0; r.rules.hasExprRules() && i < len(r.pool.slots); i++ {
		key = r.outline(r.pool.slots[i].expr).appendKey(key)
	}
	if r.seen[string(key)] {
		return false
	}
	if r.seen == nil {
		r.seen = map[string]bool{}
	}
	r.seen[string(key)] = true
	return true
}

// wouldReport reports whether a fault of this reason would outrank the one that the reading has.
func (r *reading) wouldReport(reason Reason) bool { return reason.rank() < r.fault.reason().rank() }

// report notes a fault in the present step.
func (r *reading) report(f *Fault, offset int32) {
	if r.wouldReport(f.reason()) {
		f.Step = r.step + 1
		r.fault, r.offset = f, int(offset)
	}
}

// conclude judges a reading as a whole answer.
func (r *reader) conclude(target *Rat) Verdict {
	result := r.pool.result().expr
	var missing []Rat
	if !r.rules.AllowUnused && !r.ranOn { // the numbers that seem unused are on the later sides
		missing = r.pool.unused()
	}
	switch broken := r.rules.outlineFault(r.outline(result)); {
	case len(missing) > 0 && r.wouldReport(ReasonNumbers):
		r.fault, r.offset = &Fault{Code: FaultNumbers}, noOffset
	case broken != nil && r.wouldReport(ReasonRule) && !r.ranOn && !r.undefined: // otherwise the result is not all of the answer
		r.fault, r.offset = broken, noOffset
	case r.fault == nil && target != nil && !result.value.Equal(*target):
		r.fault, r.offset = &Fault{Code: FaultTarget, Got: new(result.value), Want: new(*target)}, noOffset
	}
	v := verdictOf(r.fault, r.offset)
	v.Missing, v.Extra = missing, r.pool.extra
	if !r.undefined {
		v.Evaluated, v.Expr, v.Value = true, result, result.value
	}
	return v
}

// outline returns the outline of an expression that has been read, which has fewer steps than the text has bytes.
func (r *reader) outline(e Expr) outline {
	if !r.rules.hasExprRules() || e.Op() == Number || !r.work.spend(slotCost*len(r.Text)) {
		return outline{}
	}
	return r.rules.outline(e)
}

// readStep reads the present step, and puts its result in the pool.
// One side does the work. The others only have to be equal to it: they take no numbers, and keep no rules.
func (r *reader) readStep() {
	step := &r.Steps[r.step]
	working := r.workingSide(step.Sides)
	var result Expr
	var before Rat
	for i, side := range step.Sides {
		var value Rat
		if i == working {
			result = r.unsign(r.term(side.Root))
			value = result.value
		} else {
			value = r.value(side.Root)
		}
		if i > 0 && !value.Equal(before) {
			r.reportFalse(step.Sides[i-1], before, side, value)
		}
		before = value
	}
	if r.step < len(r.Steps)-1 && !result.value.Equal(before) {
		result = number(before) // later steps go on from what was claimed, and earn no fault for it
		r.undefined = true
	}
	if r.byStep && !r.rules.allowsBrackets(r.outline(result)) {
		r.report(r.rules.outlineFault(r.outline(result)), noOffset)
	}
	r.work.spend(slotCost * len(r.pool.slots))
	r.pool.put(result, r.rules.InOrder)
	if step.Note != nil && r.given != nil {
		r.checkNote(step.Note)
	}
}

// workingSide returns which side of an equation takes numbers from the pool: one with the most
// numbers, roots and factorials, or the first if it has a step. Each of those makes a reading.
func (r *reader) workingSide(sides []syntax.Side) int {
	var most int32
	for _, side := range sides {
		most = max(most, side.Weight)
	}
	options := make([]int, 0, 4)
	for i, side := range sides {
		if side.Weight == most {
			options = append(options, i)
		}
	}
	first := sides[0]
	hasStep := first.Weight > 1 || first.Root.Kind == syntax.Neg && r.rules.Ops.Has(Neg) || first.Root.Kind == syntax.Numeral && r.isSpelt(first.Root)
	if hasStep && first.Weight < most {
		options = append(options, 0)
	}
	return options[r.choose(len(options))]
}

// reportFalse notes that two sides, with the values x and y, differ.
func (r *reader) reportFalse(left syntax.Side, x Rat, right syntax.Side, y Rat) {
	_, isQuotient := r.FractionAt(right.Root)
	runsOn := left.Weight > 1 && right.Weight > 1 && x.IsInt() && r.value(right.Root.Leftmost()).Equal(x) && (y.IsInt() || !isQuotient)
	r.ranOn = r.ranOn || runsOn && r.fault.reason() != ReasonValue // after a false equation, the numbers still count
	if !r.wouldReport(ReasonValue) {
		return
	}
	r.work.spend(faultCost)
	f := &Fault{Code: FaultEquation, Quote: r.Source(left.Root), Got: new(x), Want: new(y)}
	switch {
	case runsOn:
		f.Code = FaultRunOn
	case left.Root.IsNumber() && !right.Root.IsNumber(): // it is the other side whose value is news
		f.Quote, f.Got, f.Want = r.Source(right.Root), f.Want, f.Got
	}
	r.report(f, right.Equals)
}

// checkNote compares a note with what is left in the pool.
func (r *reader) checkNote(note *syntax.Note) {
	left := valuesOf(r.pool.hand())
	unnamed := slices.Clone(left)
	isTrue := len(note.Numbers) == len(left)
	for _, n := range note.Numbers {
		i := slices.IndexFunc(unnamed, r.value(n).Equal)
		if i < 0 {
			isTrue = false
			break
		}
		unnamed = slices.Delete(unnamed, i, i+1)
	}
	r.work.spend(faultCost + slotCost*len(left)*(len(note.Numbers)+4))
	if !isTrue && r.wouldReport(ReasonValue) && r.work.spendOnSorting(left) {
		slices.SortFunc(left, Rat.Cmp)
		r.report(&Fault{Code: FaultNote, Quote: r.Text[note.Start:note.End], Left: left}, note.Start)
	}
}

var opOfKind = [...]Op{
	syntax.Neg:             Neg,
	syntax.Sqrt:            Sqrt,
	syntax.Factorial:       Factorial,
	syntax.DoubleFactorial: DoubleFactorial,
	syntax.Add:             Add,
	syntax.Sub:             Sub,
	syntax.Mul:             Mul,
	syntax.Div:             Div,
	syntax.Frac:            Div,
	syntax.Pow:             Pow,
}

// value returns the value of a node that uses no cards and keeps no rules.
func (r *reader) value(n *syntax.Node) Rat {
	switch {
	case !r.work.spend(visitCost):
		return Rat{}
	case n.IsNumber():
		return r.number(n)
	case n.Kind == syntax.Group:
		return r.value(n.X)
	}
	if l, ok := r.FractionAt(n); ok {
		if value, _, ok := r.literal(l); ok { // which reduces a long fraction only once
			return value
		}
	}
	x, y := r.value(n.X), Rat{}
	if n.Y != nil {
		y = r.value(n.Y)
	}
	return r.compute(Rules{Ops: everyOp()}, opOfKind[n.Kind], n.Sign, x, y)
}

// term returns the expression of a node on the side that does the work.
func (r *reader) term(n *syntax.Node) term {
	if !r.work.spend(visitCost) {
		return term{}
	}
	if value, ok := r.asOneNumber(n); ok {
		return term{Expr: r.take(value, n, anyValue)}
	}
	switch {
	case n.IsNumber():
		return term{Expr: r.numeral(n)}
	case n.Kind == syntax.Group:
		return r.term(n.X)
	case n.Kind == syntax.Neg && r.givesMinusTo(n.X, anyValue):
		return r.term(n.X)
	case n.Kind == syntax.Neg:
		return r.negate(r.term(n.X), n)
	case n.Y == nil:
		return r.combine(opOfKind[n.Kind], n.Sign, r.term(n.X), term{})
	}
	op, x := opOfKind[n.Kind], r.term(n.X)
	if op == Sub && r.givesMinusTo(n.Y, givenOnly) { // with the card -6, 10 - 6 is 10 + (-6)
		op = Add
	}
	return r.combine(op, n.Sign, x, r.term(n.Y))
}

// apply returns x op y, for the operator at the given offset, and reports it if it is illegal.
func (r *reader) apply(op Op, offset int32, x, y Expr) Expr {
	value := r.compute(r.rules, op, offset, x.value, y.value)
	if len(r.space) == 0 {
		r.space = make([]step, 3) // the steps of four cards, in one allocation
	}
	e := r.space[0].set(op, x, y, value)
	r.space, e.last.isBare = r.space[1:], r.rules.Brackets.limited
	return e
}

// compute returns the value of x op y even if the rules forbid the step, or 0 if it has none.
func (r *reader) compute(rules Rules, op Op, offset int32, x, y Rat) Rat {
	if !r.work.spendOnStep(op, x, y) {
		return Rat{}
	}
	value, code := rules.judge(op, x, y)
	if code == legal {
		return value
	}
	r.reportStep(op, offset, x, y, value, code)
	defined := code != FaultInexact
	if code == FaultOperator {
		value, defined = op.apply(x, y)
	}
	if !defined {
		r.undefined = true
		return Rat{}
	}
	return value
}

func (r *reader) reportStep(op Op, offset int32, x, y, value Rat, code FaultCode) {
	if r.wouldReport(ReasonRule) {
		r.work.spend(faultCost)
		r.report(r.rules.stepFault(op, x, y, value, code), offset)
	}
}

// A term is an expression, perhaps with a leading minus before it. Where the rules have no
// negation, such a minus is passed up the tree until a sum absorbs it or another cancels it.
type term struct {
	Expr
	minus *syntax.Node // nil if there is none
}

func (t term) signedValue() Rat {
	if t.minus != nil {
		return t.value.Neg()
	}
	return t.value
}

// negate puts a minus before t, or takes one off.
func (r *reader) negate(t term, minus *syntax.Node) term {
	switch {
	case r.rules.Ops.Has(Neg) && (!r.rules.NoNegatives || t.value.isZero()): // it is a legal step
		return term{Expr: r.apply(Neg, minus.Sign, t.Expr, Expr{})}
	case t.minus != nil:
		return term{Expr: t.Expr}
	}
	return term{t.Expr, minus}
}

// combine returns x op y, for the operator at the given offset.
func (r *reader) combine(op Op, offset int32, x, y term) term {
	if x.minus == nil && y.minus == nil {
		return term{Expr: r.apply(op, offset, x.Expr, y.Expr)}
	}
	if !r.rules.Ops.Has(op) { // the step below may have another operator
		r.reportStep(op, offset, x.signedValue(), y.signedValue(), Rat{}, FaultOperator)
	}
	switch op.family() {
	case Add:
		return r.sum(offset, x, y.Expr, (y.minus != nil) != (op == Sub))
	case Mul:
		product := term{Expr: r.apply(op, offset, x.Expr, y.Expr)}
		for _, minus := range [...]*syntax.Node{x.minus, y.minus} {
			if minus != nil {
				product = r.negate(product, minus)
			}
		}
		return product
	}
	return term{Expr: r.apply(op, offset, r.unsign(x), r.unsign(y))}
}

// sum returns x + y, or x - y if it subtracts.
func (r *reader) sum(offset int32, x term, y Expr, subtracts bool) term {
	isNegated := x.minus != nil
	switch {
	case isNegated == subtracts: // x + y, or -(x + y)
		return term{r.apply(Add, offset, x.Expr, y), x.minus}
	case isNegated && !r.rules.InOrder: // -x + y
		return term{Expr: r.apply(Sub, offset, y, x.Expr)}
	}
	return term{r.apply(Sub, offset, x.Expr, y), x.minus} // x - y, or -(x - y)
}

// unsign returns t without a leading minus, and reports one that will not go.
func (r *reader) unsign(t term) Expr {
	if t.minus == nil {
		return t.Expr
	}
	if !r.rules.InOrder {
		if turned, ok := r.turn(t.Expr, t.minus.Sign); ok {
			return turned
		}
	}
	if r.rules.Ops.Has(Neg) {
		return r.apply(Neg, t.minus.Sign, t.Expr, Expr{})
	}
	r.work.spend(faultCost)
	r.report(&Fault{Code: FaultNegation}, t.minus.Sign)
	return number(t.signedValue())
}

// turn returns the negative of e, if e has a difference that negates it when turned round.
func (r *reader) turn(e Expr, offset int32) (Expr, bool) {
	op := e.Op()
	if !r.work.spend(visitCost) || !op.family().commutes() {
		return Expr{}, false
	}
	x, y := e.left(), e.right()
	if op == Sub {
		return r.apply(Sub, offset, y, x), true
	}
	if turned, ok := r.turn(y, offset); ok {
		if op == Add {
			return r.apply(Sub, offset, turned, x), true
		}
		return r.apply(op, offset, x, turned), true
	}
	turned, ok := r.turn(x, offset)
	if !ok {
		return Expr{}, false
	}
	if op == Add {
		op = Sub
	}
	return r.apply(op, offset, turned, y), true
}

// A ParseError reports text that [Parse] cannot turn into an [Expr].
// It matches [ErrLimit] if its Reason is [ReasonLimit], and otherwise [ErrInvalid];
// for [ReasonDivisionByZero], also [ErrDivisionByZero].
type ParseError struct {
	Reason  Reason
	Offset  int // in bytes from the start of the text
	Message string
}

// Error returns the message and the offset.
func (e *ParseError) Error() string { return fmt.Sprintf("%s (at offset %d)", e.Message, e.Offset) }

// Unwrap returns the errors that e matches.
func (e *ParseError) Unwrap() []error { return e.Reason.errors() }

// Parse reads an expression in any of the notations that [Check] does, with every operator
// allowed. Of an equation or a list of steps, all must be true. Its errors are [*ParseError].
//
// Without a puzzle, -3, 44 and .4... are plain numbers, 8/3 is a division, 3!! is a double factorial, and notes are ignored.
// Leading minus signs are taken out if they all can be, and otherwise stay as [Neg].
func Parse(text string) (Expr, error) {
	options := syntax.Options{MaxBytes: maxTextBytes, MaxTokens: maxTextBytes, MaxNesting: maxNesting}
	withoutNeg := opSetOf(everyBit &^ (1 << Neg))
	v := readAlone(text, options, withoutNeg)
	if v.Reason == ReasonRule {
		v = readAlone(text, options, everyOp())
	}
	return v.parsed()
}

// storedOptions hold the text of any Expr that Check or Parse returns. Printing
// adds spaces and brackets, and a list of steps may be one deep expression.
var storedOptions = syntax.Options{
	MaxBytes:   50 * maxTextBytes,
	MaxTokens:  4 * maxTextBytes,
	MaxNesting: maxTextBytes,
	Pieces:     true,
}

// UnmarshalText reads the text of [Expr.MarshalText] back as the same solution. It reads what [Parse] does, but takes
// (1/2), in brackets without spaces, as one number, and -(3) as a negation; and each root must be rational as it stands.
// Its time and memory are at most in proportion to the text: one that would take more gives [ErrLimit].
func (e *Expr) UnmarshalText(text []byte) error { return unmarshalWith(parseStored, text, e) }

func parseStored(text string) (Expr, error) {
	return readAlone(text, storedOptions, everyOp()).parsed()
}

// A text without a puzzle may have been stored, so its first reading may do the most expensive arithmetic that fits in
// maxTextBytes. That grows with the square of the length up to there, so a budget for each byte covers it. A longer
// stored text is only such an expression with more spaces and brackets, and needs no more.
const (
	workPerByte      = 160_000 // √√√(20! * 20! * ...) takes 74,000, and is worked out twice
	retryWorkPerByte = 10_000  // what MarshalText writes has only one reading
)

// readAlone judges a text without a puzzle.
func readAlone(text string, options syntax.Options, ops OpSet) Verdict {
	tree, syntaxError := syntax.Parse(text, options)
	if syntaxError != nil {
		return verdictOf(syntaxFault(tree, syntaxError), syntaxError.Offset)
	}
	r := newReader(context.Background(), tree, Rules{Ops: ops}, nil)
	r.isStored = options == storedOptions
	size := int64(min(len(text), maxTextBytes))
	r.work.left = workPerByte * size
	if r.isStored {
		r.work.forRetries = min(maxWork, retryWorkPerByte*size)
	}
	r.settle(nil)
	return r.bestReading(nil)
}

// parsed returns the expression of a verdict without a puzzle, or its fault as a ParseError.
func (v Verdict) parsed() (Expr, error) {
	if v.Correct {
		return v.Expr, nil
	}
	if v.Reason == ReasonNumbers {
		v.Fault.Unused = slices.SortedFunc(slices.Values(v.Missing), Rat.Cmp)
	}
	return Expr{}, &ParseError{v.Reason, max(v.Offset, 0), v.Text(English)}
}
