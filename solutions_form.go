package make24

import (
	"bytes"
	"math/bits"
	"slices"
)

// SameSolution reports whether e and f are the same solution, written two ways.
// They are if they match after these steps, from the leaves up:
//
//  1. Flatten each sum and each product, and order its parts. Signs that cancel
//     do not count: (a-b)(c-d) is (b-a)(d-c).
//  2. Treat equal numbers as one, if they are written alike.
//  3. Drop idle parts: terms that add up to 0 and factors that multiply to 1, such as
//     "* 1", "/ (8 - 7)" or "+ 5 - 5". The smallest group goes first, but never all of a node's parts.
//
// The search for idle groups is exponential. So in a sum or product of over 10 parts it
// stops at groups of three, and with over 20, which no puzzle has, it is left out.
func (e Expr) SameSolution(f Expr) bool { return Rules{}.SameSolution(e, f) }

// SameSolution is [Expr.SameSolution] for a puzzle with these rules. If they fix the order, the parts of a sum or
// product keep theirs, and none is idle: only brackets, signs that cancel, "- 0" for "+ 0" and "/ 1" for "* 1" do not count.
func (r Rules) SameSolution(e, f Expr) bool {
	forms := former{inOrder: r.InOrder}
	return e.value.Equal(f.value) && bytes.Equal(forms.key(e), forms.key(f))
}

// A form is the canonical form of an expression, with the signs taken out, as a part of a sum or product.
type form struct {
	op       Op   // Add for any sum, Mul for any product
	negative bool // the expression is worth -size; in a sum, the term is subtracted
	divisor  bool // in a product, the factor divides
	size     Rat
	key      []byte // equal for equal forms, sign and divisor apart
	parts    []form // of a sum or product
}

// A former makes forms, in space that it reuses.
type former struct {
	inOrder bool
	bytes   []byte
	settled []form // the parts of finished forms
	open    []form // a stack of the parts being gathered
}

// reset makes room for new forms by giving up the old.
func (fm *former) reset() { fm.bytes, fm.settled = fm.bytes[:0], fm.settled[:0] }

// key returns bytes that are equal just for the same solution, among expressions of one value.
func (fm *former) key(e Expr) []byte { return fm.form(e).key }

// operandKey is key for an expression that is yet to become an operand. It keeps
// the idle parts and signs of the outermost sum or product, which may still grow.
func (fm *former) operandKey(e Expr) []byte {
	bare := e
	for bare.Op() == Neg {
		bare = bare.left()
	}
	family := bare.Op().family()
	if !family.commutes() {
		return fm.key(e)
	}
	fm.gather(e, family, false)
	key := fm.join(family, fm.open)
	fm.open = fm.open[:0]
	return key
}

func (fm *former) form(e Expr) form {
	f := form{op: e.Op().family(), negative: e.value.Sign() < 0, size: e.value.Abs()}
	base := len(fm.open)
	switch f.op {
	case Number:
		start := len(fm.bytes)
		fm.bytes = e.value.appendKey(append(fm.bytes, byte(Number)))
		if n := e.numeral(); n != nil {
			fm.bytes = append(n.appendTo(append(fm.bytes, '"'), "_"), '"')
		}
		f.key = fm.bytes[start:]
	case Neg:
		f = fm.form(e.left())
		f.negative = e.value.Sign() < 0
	case Add, Mul:
		fm.gather(e, f.op, f.negative && f.op == Add)
		fm.settle(&f, fm.open[base:])
	default:
		for _, operand := range e.children() {
			part := fm.form(operand)
			fm.open = append(fm.open, part)
		}
		// An even power does not care about the sign of its base, and an odd one passes it on.
		fm.open[base].negative = false
		f.key = fm.join(f.op, fm.open[base:])
	}
	fm.open = fm.open[:base]
	return f
}

// gather pushes the parts of e as a sum or product; inverted subtracts or divides by them.
func (fm *former) gather(e Expr, family Op, inverted bool) {
	if e.Op() == Neg {
		fm.gather(e.left(), family, inverted != (family == Add))
		return
	}
	if e.Op().family() == family {
		fm.gather(e.left(), family, inverted)
		fm.gather(e.right(), family, inverted != (e.Op() != family))
		return
	}
	f := fm.form(e)
	parts := []form{f}
	if f.op == family { // its idle parts are gone, and what is left belongs here
		parts, inverted = f.parts, inverted != (family == Add && f.negative)
	}
	for _, part := range parts {
		// Adding 0 is the same as subtracting it, and multiplying by 1 the same as dividing.
		if family == Add {
			part.negative = part.negative != inverted && !part.size.isZero()
		} else {
			part.negative, part.divisor = false, part.divisor != inverted && !part.size.isOne()
		}
		fm.open = append(fm.open, part)
	}
}

// settle gives the sum or product f its parts, less the idle ones.
func (fm *former) settle(f *form, parts []form) {
	fm.sort(parts)
	if f.op == Add && f.size.isZero() {
		fm.orient(parts)
	}
	if !fm.inOrder {
		parts = withoutIdle(f.op, parts)
	}
	if only := parts[0]; len(parts) == 1 && !only.divisor {
		only.negative = f.negative
		*f = only
		return
	}
	start := len(fm.settled)
	fm.settled = append(fm.settled, parts...)
	f.parts, f.key = fm.settled[start:], fm.join(f.op, parts)
}

// join returns the key of a node with these parts.
func (fm *former) join(op Op, parts []form) []byte {
	if op.commutes() {
		fm.sort(parts)
	}
	start := len(fm.bytes)
	fm.bytes = append(fm.bytes, byte(op))
	for i := range parts {
		fm.bytes = append(append(fm.bytes, parts[i].role()), parts[i].key...)
	}
	fm.bytes = append(fm.bytes, ')')
	return fm.bytes[start:]
}

func (fm *former) sort(parts []form) {
	if !fm.inOrder {
		slices.SortFunc(parts, compareForms)
	}
}

func (f *form) role() byte {
	if f.negative || f.divisor {
		return '-'
	}
	return '+'
}

func compareForms(f, g form) int {
	if order := bytes.Compare(f.key, g.key); order != 0 {
		return order
	}
	return int(f.role()) - int(g.role())
}

// orient turns the sorted terms of a sum worth 0, which has no sign of its own, to the lesser of its two ways round.
func (fm *former) orient(terms []form) {
	turned := slices.Clone(terms)
	for i, term := range turned {
		turned[i].negative = !term.negative && !term.size.isZero()
	}
	fm.sort(turned)
	if slices.CompareFunc(turned, terms, compareForms) < 0 {
		copy(terms, turned)
	}
}

// withoutIdle deletes the idle groups of a sum or product, the smallest first.
func withoutIdle(op Op, parts []form) []form {
	for group := idleGroup(op, parts); group != 0; group = idleGroup(op, parts) {
		for i := bits.Len(group) - 1; i >= 0; i-- {
			if group>>i&1 != 0 {
				parts = slices.Delete(parts, i, i+1)
			}
		}
	}
	return parts
}

// idleGroup returns, as bits, the smallest group of some but not all of the parts
// that adds up to 0 or multiplies to 1. It returns 0 if there is none.
func idleGroup(op Op, parts []form) uint {
	largest := len(parts) - 1
	if len(parts) > maxNumbers {
		return 0
	} else if len(parts) > 10 {
		largest = 3
	}
	for size := 1; size <= largest; size++ {
		if group := idleGroupOf(op, parts, size, identity(op)); group != 0 {
			return group
		}
	}
	return 0
}

func identity(op Op) Rat {
	if op == Mul {
		return Int(1)
	}
	return Rat{}
}

// idleGroupOf returns a group of the given size that cancels total.
func idleGroupOf(op Op, parts []form, size int, total Rat) uint {
	for i := size - 1; i < len(parts); i++ {
		part := &parts[i]
		value := part.size
		// The last part must undo the total so far, which is quicker to compare than to apply.
		if inverted := part.role() == '-'; inverted != (size == 1) {
			if op == Add {
				value = value.Neg()
			} else if !value.isZero() {
				value = value.reciprocal()
			}
		}
		if size == 1 {
			if value.Equal(total) && (op == Add || !value.isZero()) {
				return 1 << i
			}
			continue
		}
		next, _ := op.apply(total, value)
		if group := idleGroupOf(op, parts[:i], size-1, next); group != 0 {
			return group | 1<<i
		}
	}
	return 0
}
