package make24

import (
	"iter"
	"slices"
)

// This file lists what the rules let a search try: moves on two values, steps on one, and numerals.

// A move is one way to combine two values a and b: a op b, or b op a if swapped.
type move struct {
	op      Op
	swapped bool
}

// operands returns a and b as the left and right operands of m.
func operands[T any](m move, a, b T) (left, right T) {
	if m.swapped {
		return b, a
	}
	return a, b
}

// moves lists the moves on a value a and a later one b. Unless the order is fixed, a is the lower.
func (r Rules) moves() []move {
	moves := make([]move, 0, 2*opCount)
	if r.Ops.Has(Sub) && !r.InOrder {
		moves = append(moves, move{Sub, true}) // first, as a small difference is the likeliest to help
	}
	for op := range r.Ops.each() {
		if op.isUnary() {
			continue
		}
		moves = append(moves, move{op, false})
		if !r.InOrder && !op.commutes() && op != Sub {
			moves = append(moves, move{op, true})
		}
	}
	return moves
}

// result returns what move m makes of a and b, if it is legal.
func (r Rules) result(m move, a, b Rat) (Rat, bool) {
	x, y := operands(m, a, b)
	value, breach := r.judge(m.op, x, y)
	return value, breach == legal
}

// unaryResult returns op x, if that is legal and of use: a step such as 2! or sqrt(1) changes nothing.
func (r Rules) unaryResult(op Op, x Rat) (Rat, bool) {
	value, breach := r.judge(op, x, Rat{})
	return value, breach == legal && !value.Equal(x)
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
			if e, breach := r.judgeNumeral(numbers, point); breach == legal {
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
