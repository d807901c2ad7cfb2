package make24

import "example.com/make24/internal/syntax"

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
