// Package syntax reads an answer, as people and language models write one, into a tree with offsets.
// It does no arithmetic and knows no target. The form of the text settles what is a list mark, and
// [Answer.Regroup] settles by the hand what is one number, so that each tree has one value.
package syntax

import (
	"slices"
	"strings"
)

// An Answer is a list of steps. A lone expression is one step with one side.
type Answer struct {
	Text  string
	Steps []Step
}

// A Step is an expression, or several that are said to be equal.
type Step struct {
	Sides []Side
	Note  *Note // nil if there is none
}

// A Side is one side of an equation.
type Side struct {
	Root    *Node
	Equals  int32 // the offset of the sign before it; 0 for the first side
	Weight  int32 // its count of numbers, roots and factorials
	HasRoot bool
}

// A Note lists the numbers that are left after a step: (left: 4 6).
type Note struct {
	Start, End int32
	Numbers    []*Node // each a number, perhaps with a minus and a divisor
}

// A Kind is what a [Node] stands for.
type Kind uint8

// The kinds. Those up to Superscript have no operand, those up to DoubleFactorial have X, and the rest X and Y.
const (
	Numeral     Kind = iota + 1
	Card             // a letter that names a playing card
	Superscript      // an exponent in raised digits: the 2 of 5²
	Group            // a pair of brackets
	Neg
	Sqrt
	Factorial
	DoubleFactorial
	Add
	Sub
	Mul
	Div
	Frac // LaTeX's \frac, whose operands are Groups, or two numbers that Regroup has made one operand
	Pow
)

// IsFactorial reports a factorial of either kind.
func (k Kind) IsFactorial() bool { return k == Factorial || k == DoubleFactorial }

// A Node is the part of an expression at Text[Start:End].
type Node struct {
	Kind       Kind
	Start, End int32
	Sign       int32 // the offset of its operator
	X, Y       *Node
}

// IsNumber reports whether n is a Numeral, a Card or a Superscript.
func (n *Node) IsNumber() bool { return n.Kind <= Superscript }

// Leftmost returns the number that n starts with.
func (n *Node) Leftmost() *Node {
	for !n.IsNumber() {
		n = n.X
	}
	return n
}

// Source returns the text of n.
func (a *Answer) Source(n *Node) string { return a.Text[n.Start:n.End] }

// Digits returns a number in ASCII digits, with its point, with [Repeat] if it repeats, and with the underscores of [Options.Pieces].
func (a *Answer) Digits(n *Node) string {
	switch n.Kind {
	case Card:
		letter, _ := foldedRune(a.Source(n))
		return cardDigits(letter)
	case Superscript:
		return strings.Map(func(r rune) rune { return '0' + rune(slices.Index([]rune(Superscripts), r)) }, a.Source(n))
	}
	return plainDigits(a.Source(n))
}
