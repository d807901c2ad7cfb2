package sieve

// Where a sum joins three parts, and one of them is itself a sum, a piece of that part can move to
// another; the same holds for products. If that gives a more lopsided cut, that cut finds the
// solution anyway, and at less cost. So this one need not add up values that are sums.

// regroupable returns the families in which any grouping of the operands is as legal as any other.
// With - alone, (a - b) - c cannot become a - (b + c); without fractions, a * b / c cannot become a * (b / c).
func regroupable(options Options) (families formulaSet) {
	if options.Add {
		families |= sums
	}
	if options.Mul && !(options.Div && options.NoFractions) {
		families |= products
	}
	return families
}

// A shape is the sizes of a cut's three parts, in ascending order.
type shape struct{ a, b, c int }

func newShape(x, y, z int) shape {
	least, most := min(x, y, z), max(x, y, z)
	return shape{least, x + y + z - least - most, most}
}

// isOutdoneBy reports whether other is more lopsided, and yet has no part of over half the leaves.
func (s shape) isOutdoneBy(other shape) bool {
	isCentral := other.c <= other.a+other.b
	return isCentral && (other.c > s.c || other.c == s.c && other.b > s.b)
}

// alwaysRegroups reports whether, in a cut with parts of sizes x, y and z, however the first
// falls into two pieces, moving one of them to another part outdoes the cut.
func alwaysRegroups(x, y, z int) bool {
	cut := newShape(x, y, z)
	improves := func(moved int) bool {
		return cut.isOutdoneBy(newShape(x-moved, y+moved, z)) || cut.isOutdoneBy(newShape(x-moved, y, z+moved))
	}
	for piece := 1; piece <= x/2; piece++ {
		if !improves(piece) && !improves(x-piece) {
			return false
		}
	}
	return true
}

// regroupsBySize returns the families that an operand may regroup, by its size, in the cuts of so
// many leaves whose largest part has size c.
func (s *search) regroupsBySize(leaves, c int) (families [MaxNumbers]formulaSet) {
	for size := 1; size < leaves-c; size++ {
		if alwaysRegroups(size, leaves-c-size, c) {
			families[size] = s.regroups
		}
	}
	return families
}

// An operand is a set on one side of a formula, with the runs of its values that each family must try.
type operand struct {
	*set
	termCount   int // a sum takes the values before this,
	firstFactor int // and a product those from this on
}

// operand returns s, for families that may pass over the values that they made themselves.
func (s *set) operand(regroups formulaSet) operand {
	o := operand{s, len(s.values), s.zeros}
	if regroups&sums != 0 {
		o.termCount = s.termsEnd
	}
	if regroups&products != 0 {
		o.firstFactor = s.factorsStart
	}
	return o
}

func (o operand) factorCount() int { return len(o.values) - o.firstFactor }

// inputs returns the run for a formula, or its inverses for a divisor, and the index at which it starts.
func (o operand) inputs(f formula, isDivisor bool) ([]residue, int) {
	switch {
	case sums.has(f):
		return o.values[:o.termCount], 0
	case isDivisor:
		return o.inverses[o.firstFactor:], o.firstFactor
	}
	return o.values[o.firstFactor:], o.firstFactor
}
