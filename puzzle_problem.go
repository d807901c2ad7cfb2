package make24

import (
	"slices"

	"example.com/make24/internal/parts"
)

// A part is a selection from a hand, with a bit for each leaf.
type part = parts.Part

// A problem is a valid puzzle as the searches take it.
type problem struct {
	Puzzle

	// results has a bit for each of the numbers that is the result of an earlier step, and so cannot be joined.
	results part
}

// withoutNegatives returns p with NoNegatives added, if that loses nothing. With exactly + - * /,
// any order and nothing negative given, taking the absolute value of every step turns any
// solution into the same one without negative steps.
func (p problem) withoutNegatives() problem {
	r := p.Rules
	isSymmetric := r == Rules{AllowUnused: r.AllowUnused, NoFractions: r.NoFractions, Join: r.Join, Point: r.Point}
	if isSymmetric && !isNegative(p.Target) && !slices.ContainsFunc(p.Numbers, isNegative) {
		p.Rules.NoNegatives = true
	}
	return p
}

func isNegative(x Rat) bool { return x.Sign() < 0 }
