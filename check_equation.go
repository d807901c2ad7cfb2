package make24

import (
	"slices"

	"example.com/make24/internal/syntax"
)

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
	if !r.heeds(ReasonValue) {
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
	if !isTrue && r.heeds(ReasonValue) && r.work.spendOnSorting(left) {
		slices.SortFunc(left, Rat.Cmp)
		r.report(&Fault{Code: FaultNote, Quote: r.Text[note.Start:note.End], Left: left}, note.Start)
	}
}
