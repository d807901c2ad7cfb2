package make24

// Rules say what a solution may do. The zero value is the classic game:
// use every number once, with + - * /, and any rational value on the way.
type Rules struct {
	AllowUnused bool  `json:"allow_unused"` // any non-empty part of the numbers will do
	NoFractions bool  `json:"no_fractions"` // every step's result is an integer
	NoNegatives bool  `json:"no_negatives"` // no step's result is below zero
	Ops         OpSet `json:"ops"`          // zero value: + - * /

	// InOrder keeps the numbers from left to right as given; with AllowUnused, some may be skipped.
	InOrder bool `json:"in_order,omitzero"`

	// Join lets given whole numbers of 0 or more stand side by side: 4 and 4 as 44.
	// The result of a step is never joined, and no number starts with a needless 0.
	Join bool `json:"join,omitzero"`

	// Point lets one decimal point stand before such a number, or between joined ones: .4, 4.4, 0.2.
	Point bool `json:"point,omitzero"`
}

// A breach is the way in which a step is illegal.
type breach uint8

const (
	legal breach = iota
	forbiddenOp
	noExactValue
	fractionalValue
	negativeValue
	forbiddenJoin
	forbiddenPoint
	malformedNumeral
)

// judge returns x op y, and what is wrong with that step, if anything. With judgeValue, it is
// the one place that decides: a fast search may look ahead in its own way, but its solution must pass here.
func (r Rules) judge(op Op, x, y Rat) (Rat, breach) {
	if !r.Ops.Has(op) {
		return Rat{}, forbiddenOp
	}
	value, ok := op.apply(x, y)
	if !ok {
		return Rat{}, noExactValue
	}
	return value, r.judgeValue(value)
}

func (r Rules) judgeValue(v Rat) breach {
	switch {
	case r.NoFractions && !v.IsInt():
		return fractionalValue
	case r.NoNegatives && v.Sign() < 0:
		return negativeValue
	}
	return legal
}

// judgeNumeral returns the numbers side by side, with a point before the one at that index unless it is
// noPoint, and what is wrong with writing them so, if anything. It keeps the slice.
func (r Rules) judgeNumeral(numbers []Rat, point int) (Expr, breach) {
	e, ok := newNumeral(numbers, point)
	switch {
	case !ok:
		return e, malformedNumeral
	case len(numbers) > 1 && !r.Join:
		return e, forbiddenJoin
	case point != noPoint && !r.Point:
		return e, forbiddenPoint
	}
	return e, r.judgeValue(e.value)
}

func (r Rules) hasNumerals() bool { return r.Join || r.Point }
