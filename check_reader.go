package make24

import (
	"context"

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
