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

// step returns the expression x op y, if that step is legal.
func (r Rules) step(op Op, x, y Expr) (Expr, bool) {
	value, b := r.judge(op, x.value, y.value)
	if b != legal {
		return Expr{}, false
	}
	return arrange(op, x, y, value), true
}

// root returns the square root of x, if it is legal and of use: 0 and 1 are their own roots.
func (r Rules) root(x Rat) (Rat, bool) {
	value, b := r.judge(Sqrt, x, Rat{})
	return value, b == legal && !value.Equal(x)
}

// A move is one way to combine two values a and b: a op b, or b op a if swapped.
type move struct {
	op      Op
	swapped bool
}

var everyMove = [...]move{
	{Sub, true}, {Add, false}, {Sub, false}, {Mul, false}, {Div, false}, {Div, true}, {Pow, false}, {Pow, true},
}

// moves lists the moves that can be legal.
func (r Rules) moves() []move {
	if r.Ops.Has(Pow) {
		return everyMove[:]
	}
	return everyMove[:6]
}

// inOrder returns a and b as the left and right operands of m.
func inOrder[T Rat | Expr | goal](m move, a, b T) (left, right T) {
	if m.swapped {
		return b, a
	}
	return a, b
}

// result returns what move m makes of a and b, if it is legal.
func (r Rules) result(m move, a, b Rat) (Rat, bool) {
	x, y := inOrder(m, a, b)
	value, breach := r.judge(m.op, x, y)
	return value, breach == legal
}

// join returns the expression in which m combines a and b to a value that is known to be legal.
func (m move) join(a, b Expr, value Rat) Expr {
	x, y := inOrder(m, a, b)
	return arrange(m.op, x, y, value)
}
