package make24

import (
	"context"
	"slices"
	"strconv"

	"example.com/make24/internal/syntax"
)

// A reader gives meaning to the tree of an answer.
//
// An answer can have several readings: 24/5 may be a division or one number, 44 one card or two, and
// either side of an equation may be the one that uses the cards. The reader takes one option at each
// such fork, and then walks the tree again with the next: a depth-first search, with backtracking.
type reader struct {
	syntax.Answer
	rules Rules
	given []Rat  // the puzzle's numbers; nil if there is no puzzle, and any number will do
	hand  []held // at the start, if that is in mid-game

	isStored bool // the text is that of Expr.MarshalText
	byStep   bool // the steps need not finish the puzzle, and a reading ends at its first fault

	work    work
	forks   forks
	seen    map[string]bool      // the states in which a reading has been after a step
	numbers map[*syntax.Node]Rat // the values of those that are expensive to read
	space   []step               // for the next nodes of the Expr

	reading
}

// A reading is what one walk of the tree has found so far. It notes
// each fault and reads on, as a later one may rank higher.
type reading struct {
	pool   pool
	step   int     // the index of the step being read
	sound  int     // how many steps came before the first fault
	stages []stage // under byStep, one for each of them

	fault  *Fault
	offset int

	dashesAreBullets bool
	undefined        bool // some step has no value
	ranOn            bool // some equation works on from its own result

	readTo int32        // the end of the last literal
	group  *syntax.Node // the last pair of brackets that was entered
}

// A stage is where a step leads.
type stage struct {
	result held
	hand   []held // with the result
}

func newReader(ctx context.Context, tree syntax.Answer, rules Rules, given []Rat) reader {
	return reader{Answer: tree, rules: rules, given: given, work: work{ctx: ctx, left: maxWork}}
}

// reason returns the reason for the reading's fault.
func (r *reading) reason() Reason {
	if r.fault == nil {
		return ReasonOK
	}
	return faultReasons[r.fault.Code]
}

// wouldReport reports whether a fault of this reason would outrank the one that the reading has.
func (r *reading) wouldReport(reason Reason) bool { return reason.rank() < r.reason().rank() }

// report notes a fault in the present step.
func (r *reading) report(f *Fault, offset int32) {
	if r.wouldReport(faultReasons[f.Code]) {
		f.Step = r.step + 1
		r.fault, r.offset = f, int(offset)
	}
}

// forks records the option taken at each fork of a reading.
type forks struct {
	taken  []fork
	passed int
}

type fork struct{ option, options int }

// choose returns which of the options this reading takes.
func (r *reader) choose(options int) int {
	f := &r.forks
	isLost := len(r.pool.extra) > 0 || r.byStep && r.fault != nil // no later choice can better this reading
	if options == 1 || isLost {
		return 0
	}
	if f.passed == len(f.taken) {
		f.taken = append(f.taken, fork{0, options})
	}
	f.passed++
	return f.taken[f.passed-1].option
}

// isFresh reports whether the reading has forked, and has come past where it parts from the one before.
func (f *forks) isFresh() bool { return f.passed > 0 && f.passed == len(f.taken) }

// advance moves on to the next reading, if there is one.
func (f *forks) advance() bool {
	f.passed = 0
	for len(f.taken) > 0 {
		last := &f.taken[len(f.taken)-1]
		last.option++
		if last.option < last.options {
			return true
		}
		f.taken = f.taken[:len(f.taken)-1]
	}
	return false
}

// bestReading returns the verdict, without its message, on the reading that gets furthest. A nil target is any.
func (r *reader) bestReading(target *Rat) Verdict {
	var best Verdict
	bestSound := -1
	r.forks, r.seen = forks{}, nil
	for more := true; more; more = r.forks.advance() {
		isNew := r.read()
		if r.work.isSpent() {
			return verdictOf(&Fault{Code: FaultTooComplex}, noOffset)
		}
		r.work.left = min(r.work.left, maxWork)
		if !isNew {
			continue
		}
		v := r.conclude(target)
		if v.Correct {
			return v
		}
		if gain := v.Reason.rank() - best.Reason.rank(); bestSound < 0 || gain > 0 || gain == 0 && r.sound > bestSound {
			best, bestSound = v, r.sound
		}
	}
	return best
}

// read walks the steps once. It returns false, and stops short, if it comes to where an earlier reading has been.
func (r *reader) read() bool {
	slots := append(r.pool.slots[:0], r.hand...)
	if r.hand == nil {
		slots = appendDealt(slots, r.given)
	}
	r.reading = reading{pool: pool{slots: slots, first: -1, last: -1}}
	r.dashesAreBullets = r.chooseBullets()
	for r.step = range r.Steps {
		r.readStep()
		if r.fault == nil {
			r.sound++
		}
		if r.byStep && r.fault != nil {
			return true
		}
		if r.byStep {
			r.work.spend(faultCost)
			r.stages = append(r.stages, stage{r.pool.result(), r.pool.hand()})
		}
		if r.forks.isFresh() && !r.remember() {
			return false
		}
	}
	return true
}

// chooseBullets reports whether this reading takes for bullets the dashes that open lines.
func (r *reader) chooseBullets() bool {
	r.work.spend(len(r.Steps))
	for i := range r.Steps {
		if r.Steps[i].Dash != nil {
			minusFirst := r.given == nil // with no puzzle to go by, a sign is taken at its word
			return (r.choose(2) == 1) == minusFirst
		}
	}
	return false
}

// remember records the state after a step, and reports whether it is new. Without
// that, steps that can each be read in two ways to the same end would double the work.
func (r *reader) remember() bool {
	key := strconv.AppendInt(make([]byte, 0, 64), int64(r.step), 10)
	key = append(key, r.reason()...)
	key = strconv.AppendBool(key, r.dashesAreBullets)
	key = strconv.AppendBool(key, r.ranOn)
	key = r.pool.appendKey(key, &r.work)
	if r.seen[string(key)] {
		return false
	}
	if r.seen == nil {
		r.seen = map[string]bool{}
	}
	r.seen[string(key)] = true
	return true
}

// conclude judges a reading as a whole answer.
func (r *reader) conclude(target *Rat) Verdict {
	result := r.pool.result().expr
	var missing []Rat
	if !r.rules.AllowUnused && !r.ranOn { // the numbers that seem unused are on the later sides
		missing = r.pool.unused()
	}
	switch {
	case len(missing) > 0 && r.wouldReport(ReasonNumbers):
		r.fault, r.offset = &Fault{Code: FaultNumbers}, noOffset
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

// readStep reads the present step, and puts its result in the pool.
// One side does the work. The others only have to be equal to it: they take no numbers, and keep no rules.
func (r *reader) readStep() {
	step := &r.Steps[r.step]
	working := r.workingSide(step.Sides)
	var result Expr
	var before Rat
	for i, side := range step.Sides {
		var value Rat
		switch {
		case i == working:
			result = r.unsign(r.term(side.Root, free))
			value = result.value
		case i > 0 && i == len(step.Sides)-1:
			value = r.statedResult(side.Root, before)
		default:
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

// statedResult returns the value of the last side of an equation, after a side of the given value.
// In 4 * 6 = 24! the mark is a cheer, and in 4 * 6 = 4! a factorial.
func (r *reader) statedResult(n *syntax.Node, before Rat) Rat {
	if n.Kind != syntax.Factorial || !n.X.IsNumber() {
		return r.value(n)
	}
	stated := r.value(n.X)
	if factorial, ok := Factorial.apply(stated, Rat{}); ok && factorial.Equal(before) {
		return factorial
	}
	return stated
}

// reportFalse notes that two sides, with the values x and y, differ.
func (r *reader) reportFalse(left syntax.Side, x Rat, right syntax.Side, y Rat) {
	runsOn := left.Weight > 1 && right.Weight > 1 && x.IsInt() && r.value(right.Root.Leftmost()).Equal(x) && !isFraction(right.Root, y)
	r.ranOn = r.ranOn || runsOn
	if !r.wouldReport(ReasonValue) {
		return
	}
	r.work.spend(faultCost)
	f := &Fault{Code: FaultEquation, Quote: r.sideText(left), Got: new(x), Want: new(y)}
	switch {
	case runsOn:
		f.Code = FaultRunOn
	case left.Root.IsNumber() && !right.Root.IsNumber(): // it is the other side whose value is news
		f.Quote, f.Got, f.Want = r.Source(right.Root), f.Want, f.Got
	}
	r.report(f, right.Equals)
}

// sideText returns a side as it is written, but for a bullet.
func (r *reader) sideText(side syntax.Side) string {
	start := side.Root.Start
	if dash := r.Steps[r.step].Dash; r.dashesAreBullets && dash != nil && dash.Start == start {
		start = dash.X.Start
	}
	return r.Text[start:side.Root.End]
}

// isFraction reports whether n, which has the given value, is just a way to write a fraction.
func isFraction(n *syntax.Node, value Rat) bool {
	return !value.IsInt() && (n.Kind == syntax.Frac || n.Kind == syntax.Div && n.X.IsNumber() && n.Y.IsNumber())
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
	syntax.Neg:       Neg,
	syntax.Sqrt:      Sqrt,
	syntax.Factorial: Factorial,
	syntax.Add:       Add,
	syntax.Sub:       Sub,
	syntax.Mul:       Mul,
	syntax.Div:       Div,
	syntax.Frac:      Div,
	syntax.Pow:       Pow,
}

// term returns the expression of a node on the side that does the work.
func (r *reader) term(n *syntax.Node, g binding) term {
	if !r.work.spend(visitCost) {
		return term{}
	}
	n = r.withoutPunctuation(n)
	if n.MayStartLiteral() {
		if t, ok := r.literal(n, g); ok {
			return t
		}
	}
	switch n.Kind {
	case syntax.Numeral, syntax.Card:
		return term{Expr: r.numeral(n)}
	case syntax.Group:
		r.group = n
		return r.term(n.X, free)
	case syntax.Neg:
		return r.negate(r.term(n.X, g), n)
	case syntax.Sqrt, syntax.Factorial:
		return r.combine(opOfKind[n.Kind], n.Sign, r.term(n.X, free), term{})
	case syntax.Div, syntax.Pow:
		x := r.term(n.X, free)
		if r.readTo > n.Sign { // x ends with a fraction that has taken in this sign and the divisor
			return x
		}
		return r.combine(opOfKind[n.Kind], n.Sign, x, r.term(n.Y, bound))
	}
	return r.combine(opOfKind[n.Kind], n.Sign, r.term(n.X, free), r.term(n.Y, free))
}

// withoutPunctuation returns the operand of n if its sign is a bullet or an exclamation mark, and otherwise n.
func (r *reader) withoutPunctuation(n *syntax.Node) *syntax.Node {
	step := &r.Steps[r.step]
	if n == step.Dash && r.dashesAreBullets {
		n = n.X
	}
	if n == step.Bang && !r.rules.Ops.Has(Factorial) {
		n = n.X
	}
	return n
}

// value returns the value of a node that uses no cards and keeps no rules.
func (r *reader) value(n *syntax.Node) Rat {
	if !r.work.spend(visitCost) {
		return Rat{}
	}
	n = r.withoutPunctuation(n)
	switch {
	case n.IsNumber():
		return r.number(n)
	case n.Kind == syntax.Group:
		return r.value(n.X)
	}
	x, y := r.value(n.X), Rat{}
	if n.Y != nil {
		y = r.value(n.Y)
	}
	return r.compute(Rules{Ops: everyOp()}, opOfKind[n.Kind], n.Sign, x, y)
}

// literal reads what starts at n as one number, if this reading does.
func (r *reader) literal(n *syntax.Node, g binding) (term, bool) {
	// The likeliest option comes first, so that what Solve prints is read at once.
	options := make([]literal, 0, 3)
	if negative, ok := r.offeredNegative(n); ok {
		options = append(options, negative)
	}
	options = append(options, literal{})
	if fraction, ok := r.offeredFraction(n, g); ok {
		options = append(options, fraction)
		if last := len(options) - 1; fraction.Tight {
			options[0], options[last] = options[last], options[0]
		}
	}
	if r.given == nil && r.pool.isEmpty() { // no number has to be used, so the likeliest will do
		options = options[:1]
	}
	chosen := &options[r.choose(len(options))]
	if chosen.Numerator == nil {
		return term{}, false
	}
	r.readTo = chosen.End
	t := term{Expr: r.take(chosen.value, n, anyValue)}
	if power := chosen.Power; power != nil {
		t = r.combine(Pow, power.Sign, t, r.term(power.Y, bound))
	}
	return t, true
}

// apply returns x op y, for the operator at the given offset, and reports it if it is illegal.
func (r *reader) apply(op Op, offset int32, x, y Expr) Expr {
	value := r.compute(r.rules, op, offset, x.value, y.value)
	if len(r.space) == 0 {
		r.space = make([]step, 3) // those of four cards, in one allocation
	}
	e := r.space[0].set(op, x, y, value)
	r.space = r.space[1:]
	return e
}

// compute returns the value of x op y even if the rules forbid the step, or 0 if it has none.
func (r *reader) compute(rules Rules, op Op, offset int32, x, y Rat) Rat {
	if !r.work.spendOnStep(op, x, y) {
		return Rat{}
	}
	value, b := rules.judge(op, x, y)
	if b == legal {
		return value
	}
	r.reportViolation(op, offset, x, y, value, b)
	defined := b != noExactValue
	if b == forbiddenOp {
		value, defined = op.apply(x, y)
	}
	if !defined {
		r.undefined = true
		return Rat{}
	}
	return value
}

func (r *reader) reportViolation(op Op, offset int32, x, y, value Rat, b violation) {
	if r.wouldReport(ReasonRule) {
		r.work.spend(faultCost)
		r.report(r.rules.stepFault(op, x, y, value, b), offset)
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
		r.reportViolation(op, offset, x.signedValue(), y.signedValue(), Rat{}, forbiddenOp)
	}
	switch op.family() {
	case Add:
		return r.sum(offset, x, y.Expr, (y.minus != nil) != (op == Sub))
	case Mul:
		product := term{r.apply(op, offset, x.Expr, y.Expr), x.minus}
		if y.minus != nil {
			return r.negate(product, y.minus)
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
