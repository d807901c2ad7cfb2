package make24

import (
	"slices"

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
	isEqual := h.expr.value.num == value.num && h.expr.value.Equal(value) // the first test spares most calls
	return isEqual && h.state != taken && (from == anyValue || !h.isResult)
}

// find returns the slot of a value, or -1. It prefers the result of a step, since a given number may have other uses.
func (r *reader) find(value Rat, from source) int {
	r.work.spend(slotCost * len(r.pool.slots))
	found := -1
	for i := range r.pool.slots {
		h := &r.pool.slots[i]
		switch {
		case !h.matches(value, from):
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
