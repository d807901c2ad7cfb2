package make24

import "math/bits"

// A combination is a set of ways to combine two residues a and b.
type combination uint8

const (
	aPlusB combination = 1 << iota
	aMinusB
	bMinusA
	aTimesB
	aOverB
	bOverA

	scaling = aTimesB | aOverB | bOverA
)

func (c combination) size() int { return bits.OnesCount8(uint8(c)) }

// relations gives, for each operator, what it makes of two operands a and b; what
// the other operand must be if a is needed and b at hand; and the reverse.
var relations = [...][3]combination{
	Add: {aPlusB, aMinusB, bMinusA},
	Sub: {aMinusB | bMinusA, aPlusB | bMinusA, aPlusB | aMinusB},
	Mul: {aTimesB, aOverB, bOverA},
	Div: {aOverB | bOverA, aTimesB | bOverA, aTimesB | aOverB},
}

// combinations returns the three columns of relations for a set of operators.
func combinations(ops OpSet, signless bool) (forward, needsFirst, needsSecond combination) {
	var all [3]combination
	for i := range all {
		for op := Add; op <= Div; op++ {
			if ops.Has(op) {
				all[i] |= relations[op][i]
			}
		}
		if signless {
			all[i] &^= bMinusA
		}
	}
	return all[0], all[1], all[2]
}

func (s *sieve) combination(a, b part) combination {
	switch {
	case a&s.target != 0:
		return s.needsFirst
	case b&s.target != 0:
		return s.needsSecond
	}
	return s.forward
}

// passesZero reports whether a product or quotient of parts a and b can be zero. Zero
// times anything is zero, so a part that makes 0 passes it on, and so does one that
// needs 0; but an operand of 0 cannot lead to a need other than 0.
func (s *sieve) passesZero(a, b part) bool {
	return s.combination(a, b)&scaling != 0 &&
		(s.sets[a].zeros() == 1 && b&s.target == 0 || s.sets[b].zeros() == 1 && a&s.target == 0)
}

// A unit is a residue with its inverse, or with 0 if it has none.
type unit struct{ value, inverse residue }

// appendResults appends what a and b give together, but for the zeros that passesZero reports.
func (c combination) appendResults(results []residue, a, b unit) []residue {
	if c&aPlusB != 0 {
		results = append(results, a.value.add(b.value))
	}
	if c&aMinusB != 0 {
		results = append(results, a.value.sub(b.value))
	}
	if c&bMinusA != 0 {
		results = append(results, b.value.sub(a.value))
	}
	if a.value == 0 || b.value == 0 {
		return results
	}
	if c&aTimesB != 0 {
		results = append(results, a.value.mul(b.value))
	}
	if c&aOverB != 0 {
		results = append(results, a.value.mul(b.inverse))
	}
	if c&bOverA != 0 {
		results = append(results, a.inverse.mul(b.value))
	}
	return results
}
