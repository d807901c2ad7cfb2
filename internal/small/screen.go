package small

import "example.com/make24/internal/parts"

// This file screens goals for a slower search. It works on absolute values.
// The value and the cards together must be within MaxHeight.

// Operands are a value of each of two parts. They are not in lowest terms.
type Operands struct{ X, Y Number }

// AppendOperands appends, once each, all the values of two parts that a step may turn into a value
// other than 0. The parts have up to four cards in all, and the first has no more than the second.
func AppendOperands(list []Operands, cards []Number, smaller, larger parts.Part, value Number) []Operands {
	first := cards[smaller.First()].size()
	xs := []fraction{first}
	if smaller.Size() == 2 {
		var results results
		results.set(first, cards[rest(smaller).First()].size())
		xs = results[:]
	}
	for i, x := range xs {
		var ys results
		ys.set(value.size(), x)
		for j, y := range ys {
			if mayMake(cards, larger, y) && isNew(xs, i) && isNew(ys[:], j) {
				list = append(list, Operands{Number{x.num, x.den}, Number{y.num, y.den}})
			}
		}
	}
	return list
}

// isNew reports whether the value at i is a number, and equals none before it.
func isNew(values []fraction, i int) bool {
	for _, earlier := range values[:i] {
		if earlier.den != 0 && earlier.equals(values[i]) {
			return false
		}
	}
	return values[i].den != 0
}

// mayMake reports false only if a part of up to three cards cannot make the goal.
func mayMake(cards []Number, p parts.Part, goal fraction) bool {
	x := cards[p.First()].size()
	if p.Size() == 1 {
		return x.equals(goal)
	}
	y := cards[rest(p).First()].size()
	xy := newPair(x, y)
	if p.Size() == 2 {
		return xy.makes(goal.num, goal.den)
	}
	z := cards[rest(rest(p)).First()].size()
	xz, yz := newPair(x, z), newPair(y, z)
	return xy.completes(goal, z) || xz.completes(goal, y) || yz.completes(goal, x)
}

// rest returns p without its first card.
func rest(p parts.Part) parts.Part { return p & (p - 1) }
