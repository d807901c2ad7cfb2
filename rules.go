package make24

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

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

// A violation is the way in which a step is illegal.
type violation uint8

const (
	legal violation = iota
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
func (r Rules) judge(op Op, x, y Rat) (Rat, violation) {
	if !r.Ops.Has(op) {
		return Rat{}, forbiddenOp
	}
	value, ok := op.apply(x, y)
	if !ok {
		return Rat{}, noExactValue
	}
	return value, r.judgeValue(value)
}

func (r Rules) judgeValue(v Rat) violation {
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
func (r Rules) judgeNumeral(numbers []Rat, point int) (Expr, violation) {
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

// Describe returns the rules as sentences for a player, one to a line.
func (r Rules) Describe(lang Language) string {
	c := lang.catalogue()
	var signs []string
	for op := range r.Ops.each() {
		if op != Neg {
			signs = append(signs, op.String())
		}
	}
	use := "rules:all"
	if r.AllowUnused {
		use = "rules:some"
	}
	lines := []string{c.Say(use, "signs", strings.Join(signs, " "))}
	for _, rule := range []struct {
		key   string
		holds bool
	}{
		{"rules:negation", r.Ops.Has(Neg)},
		{"rules:order", r.InOrder},
		{"rules:join", r.Join},
		{"rules:point", r.Point},
		{"rules:no-fractions", r.NoFractions},
		{"rules:no-negatives", r.NoNegatives},
	} {
		if rule.holds {
			lines = append(lines, c[rule.key])
		}
	}
	return strings.Join(lines, "\n")
}

// This file lists what the rules let a search try: combinations on two values, steps on one, and numerals.

// A combination is one way to combine two values a and b: a op b, or b op a if swapped.
type combination struct {
	op      Op
	swapped bool
}

// operands returns a and b as the left and right operands of m.
func operands[T any](m combination, a, b T) (left, right T) {
	if m.swapped {
		return b, a
	}
	return a, b
}

// combinations lists the combinations on a value a and a later one b. Unless the order is fixed, a is the lower.
func (r Rules) combinations() []combination {
	combinations := make([]combination, 0, 2*opCount)
	if r.Ops.Has(Sub) && !r.InOrder {
		combinations = append(combinations, combination{Sub, true}) // first, as a small difference is the likeliest to help
	}
	for op := range r.Ops.each() {
		if op.isUnary() {
			continue
		}
		combinations = append(combinations, combination{op, false})
		if !r.InOrder && !op.commutes() && op != Sub {
			combinations = append(combinations, combination{op, true})
		}
	}
	return combinations
}

// result returns what combination m makes of a and b, if it is legal.
func (r Rules) result(m combination, a, b Rat) (Rat, bool) {
	x, y := operands(m, a, b)
	value, violation := r.judge(m.op, x, y)
	return value, violation == legal
}

// unaryResult returns op x, if that is legal and of use: a step such as 2! or sqrt(1) changes nothing.
func (r Rules) unaryResult(op Op, x Rat) (Rat, bool) {
	value, violation := r.judge(op, x, Rat{})
	return value, violation == legal && !value.Equal(x)
}

// numerals lists the legal ways to write all of some leaves as one number. Unless the order is fixed,
// they are in ascending order. For one leaf, the first way is the leaf itself.
func (r Rules) numerals(leaves []Expr) (numerals []Expr) {
	if !r.hasNumerals() || len(leaves) > 1 && !r.Join || slices.ContainsFunc(leaves, Expr.isWorkedOut) {
		if len(leaves) == 1 {
			return leaves
		}
		return nil
	}
	for order := range r.orders(leaves) {
		numbers := exprValues(order)
		for point := noPoint; point == noPoint || r.Point && point < len(numbers); point++ {
			if e, violation := r.judgeNumeral(numbers, point); violation == legal {
				numerals = append(numerals, e)
			}
		}
	}
	return numerals
}

// orders yields each distinct order that the rules allow for some leaves, in one slice that it reuses.
func (r Rules) orders(leaves []Expr) iter.Seq[[]Expr] {
	return func(yield func([]Expr) bool) {
		order := slices.Clone(leaves)
		for yield(order) && !r.InOrder && nextOrder(order) {
		}
	}
}

// nextOrder advances leaves to their next permutation in lexicographic order, and reports false after the last.
func nextOrder(leaves []Expr) bool {
	i := len(leaves) - 2
	for i >= 0 && byValue(leaves[i], leaves[i+1]) >= 0 {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(leaves) - 1
	for byValue(leaves[j], leaves[i]) <= 0 {
		j--
	}
	leaves[i], leaves[j] = leaves[j], leaves[i]
	slices.Reverse(leaves[i+1:])
	return true
}

// step returns the expression x op y, if that step is legal.
func (r Rules) step(op Op, x, y Expr) (Expr, bool) {
	value, b := r.judge(op, x.value, y.value)
	if b != legal {
		return Expr{}, false
	}
	return r.arrange(op, x, y, value), true
}

// This file writes a step that a search has found as people would. It changes the form of
// a solution, and never has a say in whether one is found.

// arrange returns the legal step x op y, with sums and products running from left
// to right and, unless the order is fixed, the longer or larger operand first.
func (r Rules) arrange(op Op, x, y Expr, value Rat) Expr {
	return r.arrangeIn(new(step), op, x, y, value)
}

// arrangeIn is arrange, in space that the caller provides for the last step.
func (r Rules) arrangeIn(space *step, op Op, x, y Expr, value Rat) Expr {
	switch {
	case op == Neg && x.Op() == Neg:
		return x.left()
	case !op.commutes():
	case y.Op().family() == op && (x.Op().family() == op || r.InOrder):
		// x + (a - b) prints as x + a - b, so make that the order of its steps.
		partial, _ := op.apply(x.value, y.left().value)
		return r.arrangeIn(space, y.Op(), r.arrange(op, x, y.left(), partial), y.right(), value)
	case !r.InOrder && readsBetterSwapped(op, x.Op(), y.Op(), cmp.Or(int(x.size()-y.size()), x.value.Cmp(y.value))):
		x, y = y, x
	}
	return space.set(op, x, y, value)
}

// readsBetterSwapped takes a sum or product; order is negative if its left operand is the shorter or smaller.
func readsBetterSwapped(op, left, right Op, order int) bool {
	return left.family() != op && (right.family() == op || order < 0)
}

// tidy is arrangeIn, which also straightens out a roundabout step if the rules allow:
// x - (a + b) becomes x - a - b, x - (a - b) becomes x + b - a, x / (a / b) becomes x * b / a, and x / 1 becomes x * 1.
// In a fixed order, x - (a - b) becomes x - a + b.
func (r Rules) tidy(space *step, op Op, x, y Expr, value Rat) Expr {
	switch {
	case op != Sub && op != Div:
	case op == Div && y.value.isOne() && r.Ops.Has(Mul):
		op = Mul
	case y.Op() == op && r.InOrder:
		if partial, b := r.judge(op, x.value, y.left().value); b == legal && r.Ops.Has(op.family()) {
			return r.arrangeIn(space, op.family(), r.tidy(new(step), op, x, y.left(), partial), y.right(), value)
		}
	case y.Op() == op:
		if partial, b := r.judge(op.family(), x.value, y.right().value); b == legal {
			return r.tidy(space, op, r.arrange(op.family(), x, y.right(), partial), y.left(), value)
		}
	case op == Sub && y.Op() == Add:
		if partial, b := r.judge(Sub, x.value, y.left().value); b == legal {
			return r.tidy(space, Sub, r.tidy(new(step), Sub, x, y.left(), partial), y.right(), value)
		}
	}
	return r.arrangeIn(space, op, x, y, value)
}
