package sieve

import (
	"iter"
	"math/bits"

	"example.com/make24/internal/plan"
)

// A formula gives a value of the union of two parts, from a value a of the first and b of the second.
type formula uint8

const (
	aPlusB formula = iota
	aMinusB
	bMinusA
	aTimesB
	aOverB
	bOverA
	formulaCount
)

// mirrors has each formula with a and b exchanged.
var mirrors = [formulaCount]formula{aPlusB, bMinusA, aMinusB, aTimesB, bOverA, aOverB}

// An application is a step of a solution: x op y, or y op x if swapped.
type application struct {
	op      plan.Op
	swapped bool
}

// makingSteps has the step behind each formula, where a and b are its operands x and y.
var makingSteps = [formulaCount]application{
	aPlusB:  {plan.Add, false},
	aMinusB: {plan.Sub, false},
	bMinusA: {plan.Sub, true},
	aTimesB: {plan.Mul, false},
	aOverB:  {plan.Div, false},
	bOverA:  {plan.Div, true},
}

// needingSteps has the step behind each formula, where the step must give a, b is its operand y,
// and the formula says what x must be.
var needingSteps = [formulaCount]application{
	aPlusB:  {plan.Sub, false}, // x - b = a
	aMinusB: {plan.Add, false}, // x + b = a
	bMinusA: {plan.Sub, true},  // b - x = a
	aTimesB: {plan.Div, false}, // x / b = a
	aOverB:  {plan.Mul, false}, // x * b = a
	bOverA:  {plan.Div, true},  // b / x = a
}

// A formulaSet has a bit for each formula.
type formulaSet uint8

// The two families of formulas.
const (
	sums     formulaSet = 1<<aPlusB | 1<<aMinusB | 1<<bMinusA
	products formulaSet = 1<<aTimesB | 1<<aOverB | 1<<bOverA
)

func (set formulaSet) has(f formula) bool { return set>>f&1 != 0 }
func (set formulaSet) size() int          { return bits.OnesCount8(uint8(set)) }

func (set formulaSet) all() iter.Seq[formula] {
	return func(yield func(formula) bool) {
		for rest := set; rest != 0 && yield(formula(bits.TrailingZeros8(uint8(rest)))); {
			rest &= rest - 1
		}
	}
}

// A formulaTable has the formulas that the operators allow, by which of the two parts holds the target.
type formulaTable struct{ neither, first, second formulaSet }

func newFormulaTable(options Options) (table formulaTable) {
	for f := range formulaCount {
		if options.allows(makingSteps[f].op) {
			table.neither |= 1 << f
		}
		if options.allows(needingSteps[f].op) {
			table.first |= 1 << f
			table.second |= 1 << mirrors[f]
		}
	}
	return table
}

// formulasFor returns the formulas that may join parts a and b.
func (s *search) formulasFor(a, b part) formulaSet {
	switch {
	case s.holdsTarget(a):
		return s.formulas.first
	case s.holdsTarget(b):
		return s.formulas.second
	}
	return s.formulas.neither
}

// keyFormulasFor is formulasFor, less any that gives the same keys as another.
func (s *search) keyFormulasFor(a, b part) formulaSet {
	if s.signless {
		return s.formulasFor(a, b) &^ (1 << bMinusA)
	}
	return s.formulasFor(a, b)
}

// swallows reports whether one set has 0, and the other is a single number that 0 can be multiplied
// or divided by. Their union then makes 0, or needs it. The formulas leave such steps out, as 0 has
// no inverse; and 0 swallows no larger part, as it may as well take its numbers one by one.
func (s *search) swallows(zero, number *set) bool {
	if zero.zeros == 0 || number.part.Size() > 1 || number.part == s.target {
		return false
	}
	return s.options.Mul || s.options.Div && number.zeros == 0
}

// apply returns what a formula gives for x and y. Where it divides, the divisor is given as its inverse.
func (m modulus) apply(f formula, x, y residue) residue {
	switch f {
	case aPlusB:
		return m.add(x, y)
	case aMinusB:
		return m.sub(x, y)
	case bMinusA:
		return m.sub(y, x)
	}
	return m.mul(x, y)
}

// appendAll is apply for each of xs with each of ys, in the spare capacity of results.
func (m modulus) appendAll(results []residue, f formula, xs, ys []residue) []residue {
	for _, x := range xs {
		row := results[len(results):][:len(ys)]
		switch f {
		case aPlusB:
			for i, y := range ys {
				row[i] = m.add(x, y)
			}
		case aMinusB:
			for i, y := range ys {
				row[i] = m.sub(x, y)
			}
		case bMinusA:
			for i, y := range ys {
				row[i] = m.sub(y, x)
			}
		default:
			for i, y := range ys {
				row[i] = m.mul(x, y)
			}
		}
		results = results[:len(results)+len(ys)]
	}
	return results
}
