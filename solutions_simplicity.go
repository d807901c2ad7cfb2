package make24

import (
	"cmp"
	"slices"
)

// A variant is one way to write a solution, with the measures by which solutions are ranked.
type variant struct {
	Expr
	extras                                           int32 // joins, points, and steps beyond + - * /
	fractions, negatives, divisions, brackets, steps int32
	largest                                          Rat // step, in absolute value
}

// variant measures e.
func (r Rules) variant(e Expr) variant {
	v := variant{Expr: e}
	v.measure(e)
	if !r.ranksExtras() {
		v.extras = 0
	}
	return v
}

// ranksExtras reports whether extras count against a solution. On their own, powers and roots rank as any other step.
func (r Rules) ranksExtras() bool { return r.hasNumerals() || r.Ops.Has(Neg) || r.Ops.Has(Factorial) }

func (v *variant) measure(e Expr) {
	if n := e.numeral(); n != nil {
		v.extras += e.size() - 1 + oneIf(n.point != noPoint)
	}
	op := e.Op()
	if op == Number {
		return
	}
	v.steps++
	v.extras += oneIf(!OpSet{}.Has(op))
	v.fractions += oneIf(!e.value.IsInt())
	v.negatives += oneIf(e.value.Sign() < 0)
	v.divisions += oneIf(op == Div)
	if size := e.value.Abs(); size.Cmp(v.largest) > 0 {
		v.largest = size
	}
	for side, operand := range e.children() {
		v.brackets += oneIf(op.brackets(operand.Op(), side))
		v.measure(operand)
	}
}

// compareKinds compares what two variants call for, which matters more than how large or long they are.
func (v *variant) compareKinds(w *variant) int {
	return int(cmp.Or(v.size()-w.size(), v.extras-w.extras, v.fractions-w.fractions, v.negatives-w.negatives, v.divisions-w.divisions))
}

// compareVariants orders the simpler of two solutions first.
func compareVariants(v, w *variant) int {
	if order := cmp.Or(v.compareKinds(w), v.largest.Cmp(w.largest), int(v.brackets-w.brackets), int(v.steps-w.steps)); order != 0 {
		return order
	}
	// All else being equal, people start with the larger numbers.
	var vs, ws [8]Rat
	return slices.CompareFunc(w.appendNumbers(ws[:0]), v.appendNumbers(vs[:0]), Rat.Cmp)
}

// isMoreNatural compares two forms of one solution. Here brackets
// matter more than the size of a step: 8 - 3 - 1 is better than 8 - (3 + 1).
func (v *variant) isMoreNatural(w *variant) bool {
	if order := cmp.Or(v.compareKinds(w), int(v.brackets-w.brackets)); order != 0 {
		return order < 0
	}
	return compareVariants(v, w) < 0
}

// sortFew puts the simplest of a few solutions first. It sorts by insertion, so that their measures stay on the stack.
func (r Rules) sortFew(solutions []Expr) {
	if len(solutions) < 2 {
		return
	}
	ranked := make([]variant, 0, 16)
	for i, e := range solutions {
		ranked = append(ranked, r.variant(e))
		for ; i > 0 && compareVariants(&ranked[i], &ranked[i-1]) < 0; i-- {
			ranked[i], ranked[i-1] = ranked[i-1], ranked[i]
		}
	}
	for i := range ranked {
		solutions[i] = ranked[i].Expr
	}
}
