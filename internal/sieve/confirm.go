package sieve

import (
	"slices"

	"example.com/make24/internal/plan"
)

// A match is two values, x of part a and y of part b, that give a value of the third part. All three are keys.
type match struct {
	a, b      part
	x, y, key residue
}

// A match only says where a solution may be. A confirmer follows it back through the
// sets, and rebuilds it in exact arithmetic under the puzzle's rules, with its signs.
type confirmer interface {
	// confirm looks for a solution behind a match with part c.
	confirm(m match, c part) finding

	// isZeroTrue reports whether every legal value of p with residue 0 is 0.
	isZeroTrue(p part) bool
}

// A derivation is an exact, legal value of a part, and how the part comes by it.
type derivation[N any] struct {
	value    N
	card     int  // for a leaf
	isNeeded bool // the part holds the target

	// Unless the part is a leaf, its last step. If the part makes the value, x and y are the operands.
	// If it needs the value, that takes the place of operand x, and the step gives what x needs.
	application application
	x, y        *derivation[N]
}

// A deriver is the confirmer for numbers of type N. Each worker has its own.
type deriver[N Number[N]] struct {
	*search
	exact    []N                      // the leaves
	known    map[claim]*derivation[N] // memoises derive, so that what the rules refuse is not rebuilt for each match
	collided bool
}

// A claim is that a part has a value with some residue.
type claim struct {
	part    part
	residue residue
}

// maxKnown bounds a deriver's memory.
const maxKnown = 1 << 14

// start readies d for a question.
func (d *deriver[N]) start() {
	if d.known == nil || d.collided || len(d.known) > maxKnown {
		d.known = make(map[claim]*derivation[N])
	}
	d.collided = false
}

func (d *deriver[N]) confirm(m match, c part) finding {
	d.start()
	for _, r := range d.signs(make([]residue, 0, 2), m.key) {
		needed := d.derive(c, r)
		if needed == nil {
			continue
		}
		a := set{part: m.a, values: []residue{m.x}, inverses: []residue{d.inverse(m.x)}, zeros: oneIf(m.x == 0)}
		b := set{part: m.b, values: []residue{m.y}, zeros: oneIf(m.y == 0)}
		made := d.join(nil, &a, &b, r)
		if made == nil {
			continue
		}
		if !made.value.Equal(needed.value) || d.collided {
			return finding{collision: true}
		}
		if made.isNeeded {
			made, needed = needed, made
		}
		return finding{plan: needed.surround(made.steps())}
	}
	return finding{collision: d.collided || d.everyMatchSolves}
}

func (d *deriver[N]) isZeroTrue(p part) bool {
	d.start()
	zero := d.derive(p, 0)
	return !d.collided && (zero == nil || zero.value.Sign() == 0)
}

// signs appends the residues that the sets hold under a key.
func (s *search) signs(list []residue, key residue) []residue {
	if s.signless && key != 0 {
		return append(list, key, s.neg(key))
	}
	return append(list, key)
}

// derive returns the value of p with residue r, or nil. It notes a collision if there are two.
func (d *deriver[N]) derive(p part, r residue) *derivation[N] {
	if p.Size() == 1 && d.leaves[p.First()].residue != r {
		return nil
	}
	found, isKnown := d.known[claim{p, r}]
	if isKnown {
		return found
	}
	if p.Size() == 1 {
		found = &derivation[N]{value: d.exact[p.First()], card: p.First(), isNeeded: p == d.target}
	}
	for small, large := range d.Splits(p) {
		if found != nil && d.tellsApart(p) || d.collided || p.Size() > 4 && d.Cancelled() {
			break
		}
		found = d.join(found, d.sets[small], d.sets[large], r)
	}
	d.known[claim{p, r}] = found
	return found
}

// join finds the values with residue r that one step gives from a value of a and one of b.
// It returns found or, if that is nil, the first of them.
func (d *deriver[N]) join(found *derivation[N], a, b *set, r residue) *derivation[N] {
	if r == 0 {
		found = d.either(found, d.swallow(a, b))
		found = d.either(found, d.swallow(b, a))
	}
	formulas := d.formulasFor(a.part, b.part)
	var rInverse residue
	if formulas.has(aOverB) {
		rInverse = d.inverse(r)
	}
	for i, key := range a.values {
		for _, x := range d.signs(make([]residue, 0, 2), key) {
			xInverse := a.inverses[i]
			if x != key {
				xInverse = d.neg(xInverse)
			}
			// For each formula, the one value of b that gives r.
			partners := [formulaCount]residue{
				aPlusB:  d.sub(r, x),
				aMinusB: d.sub(x, r),
				bMinusA: d.add(r, x),
				aTimesB: d.mul(r, xInverse),
				aOverB:  d.mul(x, rInverse),
				bOverA:  d.mul(r, x),
			}
			for f := range formulaCount {
				if !formulas.has(f) || products.has(f) && (x == 0 || r == 0) || !slices.Contains(b.values, d.key(partners[f])) {
					continue
				}
				if first := d.derive(a.part, x); first != nil {
					found = d.either(found, d.step(f, first, d.derive(b.part, partners[f])))
				}
			}
		}
	}
	return found
}

// either returns the first of two derivations with one residue that is not nil, and notes a collision if they differ.
func (d *deriver[N]) either(x, y *derivation[N]) *derivation[N] {
	if x == nil {
		return y
	}
	if y != nil && !x.value.Equal(y.value) {
		d.collided = true
	}
	return x
}

// swallow returns the 0 that comes of one set's 0 and the other's number, or nil.
func (d *deriver[N]) swallow(zero, number *set) *derivation[N] {
	if !d.swallows(zero, number) {
		return nil
	}
	x := d.derive(zero.part, 0)
	if x == nil {
		return nil
	}
	op := plan.Div
	if d.options.Mul {
		op = plan.Mul
	}
	y := d.derive(number.part, d.leaves[number.part.First()].residue)
	return &derivation[N]{value: x.value, isNeeded: x.isNeeded, application: application{op: op}, x: x, y: y}
}

// step returns what a formula gives for a and b, or nil if b is nil or the rules refuse it.
func (d *deriver[N]) step(f formula, a, b *derivation[N]) *derivation[N] {
	if b == nil {
		return nil
	}
	value, err := evaluate(f, a.value, b.value)
	if err != nil || !isLegal(value, d.options) {
		return nil
	}
	result := &derivation[N]{value: value, isNeeded: a.isNeeded || b.isNeeded, application: makingSteps[f], x: a, y: b}
	switch {
	case a.isNeeded:
		result.application = needingSteps[f]
	case b.isNeeded:
		result.application, result.x, result.y = needingSteps[mirrors[f]], b, a
	}
	return result
}

func evaluate[N Number[N]](f formula, a, b N) (N, error) {
	switch f {
	case aPlusB:
		return a.Add(b), nil
	case aMinusB:
		return a.Sub(b), nil
	case bMinusA:
		return b.Sub(a), nil
	case aTimesB:
		return a.Mul(b), nil
	case aOverB:
		return a.Div(b)
	}
	return b.Div(a)
}

// steps returns the plan for a value that is made.
func (made *derivation[N]) steps() plan.Plan {
	if made.x == nil {
		return plan.Plan{plan.Card(made.card)}
	}
	return made.application.after(made.x.steps(), made.y.steps())
}

// surround extends the plan for a value that is needed to one for the target.
func (needed *derivation[N]) surround(steps plan.Plan) plan.Plan {
	for ; needed.x != nil; needed = needed.x {
		steps = needed.application.after(steps, needed.y.steps())
	}
	return steps
}

// after returns the plan that applies the operator to the results of plans x and y.
func (m application) after(x, y plan.Plan) plan.Plan {
	if m.swapped {
		x, y = y, x
	}
	return append(append(x, y...), plan.Step{Op: m.op})
}
