package make24

import (
	"iter"
	"strconv"
)

// A Shape is one way to bracket a row of numbers, as a program for a stack.
// The first number is already on the stack. Read from the lowest bit,
// 0 pushes the next number, and 1 applies an operator to the top two.
type Shape uint64

// maxShapeNumbers is as many numbers as the bits of a Shape can bracket.
const maxShapeNumbers = 33

// Shapes yields the Catalan(n-1) shapes for n numbers, in ascending order.
// It yields nothing unless n is from 1 to 33, which is all that fit a Shape.
func Shapes(n int) iter.Seq[Shape] {
	return func(yield func(Shape) bool) {
		if 1 <= n && n <= maxShapeNumbers {
			completeShape(0, n-1, n-1, yield)
		}
	}
}

// completeShape yields every shape whose highest bits are prefix. Working down
// from the highest bit runs the program backwards, so a push can only be
// placed once the operator that will consume it has been.
func completeShape(prefix Shape, pushes, operators int, yield func(Shape) bool) bool {
	if pushes == 0 {
		return yield(prefix)
	}
	if pushes > operators && !completeShape(prefix<<1, pushes-1, operators, yield) {
		return false
	}
	return operators == 0 || completeShape(prefix<<1|1, pushes, operators-1, yield)
}

// String returns the shape in binary, such as "101010".
func (s Shape) String() string { return strconv.FormatUint(uint64(s), 2) }
