// Package syntax reads an answer, as people and language models write one, into a tree with offsets.
// It knows no arithmetic and no puzzle. Where only they can settle what a text means, as with a 24/5
// that may be one number, the tree takes the common reading and records the other.
package syntax

// An Answer is a list of steps. A lone expression is one step with one side.
type Answer struct {
	Text  string
	Steps []Step
}

// A Step is an expression, or several that are said to be equal.
type Step struct {
	Sides []Side
	Note  *Note // nil if there is none

	Dash *Node // a Neg that opens the line, and may be the bullet of a list instead
	Bang *Node // a full-width Factorial that closes the step, and may be an exclamation mark instead
}

// A Side is one side of an equation.
type Side struct {
	Root   *Node
	Equals int32 // the offset of the sign before it; 0 for the first side
	Weight int32 // its count of numbers, roots and factorials
}

// A Note lists the numbers that are left after a step: (left: 4 6).
type Note struct {
	Start, End int32
	Numbers    []*Node // each a number, perhaps with a minus and a divisor
}

// A Kind is what a [Node] stands for.
type Kind uint8

// The kinds. Those up to Card have no operand, those up to Factorial have X, and the rest X and Y.
const (
	Numeral Kind = iota + 1
	Card         // a letter that names a playing card
	Group        // a pair of brackets
	Neg
	Sqrt
	Factorial
	Add
	Sub
	Mul
	Div
	Frac // LaTeX's \frac, whose operands are Groups
	Pow
)

// A Node is the part of an expression at Text[Start:End].
type Node struct {
	Kind       Kind
	Start, End int32
	Sign       int32 // the offset of its operator
	X, Y       *Node

	// Over is set on a number that is followed by a division sign and another number, so that the two
	// may be one fraction. It is the divisor: that other number, or a power whose base it is.
	Over *Node
}

// IsNumber reports whether n is a Numeral or a Card.
func (n *Node) IsNumber() bool { return n.Kind <= Card }

// Leftmost returns the number that n starts with.
func (n *Node) Leftmost() *Node {
	for !n.IsNumber() {
		n = n.X
	}
	return n
}

// Source returns the text of n.
func (a *Answer) Source(n *Node) string { return a.Text[n.Start:n.End] }

// Whole returns the value of a number that is a few plain digits, as most are.
func (a *Answer) Whole(n *Node) (value int64, ok bool) {
	const digitsInWord = 18
	text := a.Source(n)
	if len(text) > digitsInWord {
		return 0, false
	}
	for i := range len(text) {
		if !isDigit(rune(text[i])) {
			return 0, false
		}
		value = 10*value + int64(text[i]-'0')
	}
	return value, true
}

// Digits returns a number in ASCII digits, with its point, and with the underscores of [Options.Pieces].
func (a *Answer) Digits(n *Node) string {
	if n.Kind == Card {
		letter, _ := foldedRune(a.Source(n))
		return cardDigits(letter)
	}
	return plainDigits(a.Source(n))
}
