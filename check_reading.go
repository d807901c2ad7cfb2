package make24

import (
	"context"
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
	numbers map[*syntax.Node]Rat // the values of those that are dear to read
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

// reason returns that of the reading's fault.
func (r *reading) reason() Reason {
	if r.fault == nil {
		return ReasonOK
	}
	return faultReasons[r.fault.Code]
}

// heeds reports whether a fault of this reason would outrank the one that the reading has.
func (r *reading) heeds(reason Reason) bool { return reason.rank() < r.reason().rank() }

// report notes a fault in the present step.
func (r *reading) report(f *Fault, offset int32) {
	if r.heeds(faultReasons[f.Code]) {
		f.Step = r.step + 1
		r.fault, r.offset = f, int(offset)
	}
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
	case len(missing) > 0 && r.heeds(ReasonNumbers):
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

// forks records the option taken at each fork of a reading.
type forks struct {
	taken  []fork
	passed int
}

type fork struct{ option, options int }

// choose returns which of so many options this reading takes.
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
