package make24

import (
	"slices"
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
