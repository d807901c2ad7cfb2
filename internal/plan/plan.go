// Package plan is the form in which a fast search hands over a solution. A plan holds no
// values: whoever gets one works them out again, and so checks every step.
package plan

// A Plan is an expression in postfix order: 8 / (3 - 1) is the cards 8, 3 and 1, then Sub, then Div.
type Plan []Step

// A Step pushes a card on a stack, or applies an operator to the top two values.
type Step struct {
	Op   Op
	Card uint8 // for Push, an index into the hand; any equal card will do
}

// An Op is what a step does.
type Op uint8

// The operations.
const (
	Push Op = iota
	Add
	Sub
	Mul
	Div
)

// Card returns the step that pushes card i.
func Card(i int) Step { return Step{Op: Push, Card: uint8(i)} }
