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

// ways gives, for each operator, what it makes of two operands a and b; what
// the other operand must be if a is needed and b at hand; and the reverse.
var ways = [...][3]combination{
	Add: {aPlusB, aMinusB, bMinusA},
	Sub: {aMinusB | bMinusA, aPlusB | bMinusA, aPlusB | aMinusB},
	Mul: {aTimesB, aOverB, bOverA},
	Div: {aOverB | bOverA, aTimesB | bOverA, aTimesB | aOverB},
}

// combinations returns the three columns of ways for a set of operators.
func combinations(ops OpSet, signless bool) (forward, needsFirst, needsSecond combination) {
	var all [3]combination
	for i := range all {
		for op := Add; op <= Div; op++ {
			if ops.Has(op) {
				all[i] |= ways[op][i]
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

// combine passes visit every value that parts a and b give together, a batch at
// a time, until it returns false. Batches are short enough to stay in the cache.
func (s *sieve) combine(scratch *sieveScratch, a, b part, visit func([]residue) bool) {
	const block = 128 // values of b at a time
	how, x, y := s.combination(a, b), s.sets[a], s.sets[b]
	if scratch.results == nil {
		scratch.results = make([]residue, 0, 8*block)
	}
	results := scratch.results

	// Zero times anything is zero. So a part that makes 0 passes it on, and so does
	// one that needs 0; but an operand of 0 cannot lead to a need other than 0.
	if how&scaling != 0 && (x.zeros() == 1 && b&s.target == 0 || y.zeros() == 1 && a&s.target == 0) {
		results = append(results, 0)
	}
	for start := 0; start < len(y.values); start += block {
		end := min(start+block, len(y.values))
		units := max(start, y.zeros())
		for i, v := range x.values {
			if len(results)+6*(end-start) > cap(results) {
				if !visit(results) {
					return
				}
				results = results[:0]
			}
			results = appendSums(results, how, v, y.values[start:end])
			if v != 0 {
				results = appendProducts(results, how, v, x.inverses[i], y.values[units:end], y.inverses[units:end])
			}
		}
	}
	visit(results)
}

// extend lengthens buf by n, within its capacity, and also returns the new tail.
func extend(buf []residue, n int) (whole, tail []residue) {
	whole = buf[:len(buf)+n]
	return whole, whole[len(buf):][:n]
}

func appendSums(buf []residue, how combination, a residue, bs []residue) []residue {
	var out []residue
	if how&aPlusB != 0 {
		buf, out = extend(buf, len(bs))
		for i, b := range bs {
			out[i] = a.add(b)
		}
	}
	if how&aMinusB != 0 {
		buf, out = extend(buf, len(bs))
		for i, b := range bs {
			out[i] = a.sub(b)
		}
	}
	if how&bMinusA != 0 {
		buf, out = extend(buf, len(bs))
		for i, b := range bs {
			out[i] = b.sub(a)
		}
	}
	return buf
}

func appendProducts(buf []residue, how combination, a, aInverse residue, bs, bInverses []residue) []residue {
	if how&aTimesB != 0 {
		buf = appendScaled(buf, a, bs)
	}
	if how&aOverB != 0 {
		buf = appendScaled(buf, a, bInverses)
	}
	if how&bOverA != 0 {
		buf = appendScaled(buf, aInverse, bs)
	}
	return buf
}

func appendScaled(buf []residue, factor residue, bs []residue) []residue {
	buf, out := extend(buf, len(bs))
	for i, b := range bs {
		out[i] = factor.mul(b)
	}
	return buf
}
