package make24

import "slices"

// A held is a value in hand: a number of the puzzle, or what steps have made of some.
type held struct {
	expr     Expr
	given    uint32 // a bit for each number of the puzzle that has gone into it
	isResult bool
	state    slotState // in a pool; elsewhere, always available
}

type slotState uint8

const (
	available slotState = iota
	taken               // by the step being read
	passed              // under InOrder, it lay between the operands of a step, and can no longer be used
)

// appendDealt appends the hand of a puzzle before any step.
func appendDealt(hand []held, numbers []Rat) []held {
	for i, x := range numbers {
		hand = append(hand, held{expr: number(x), given: 1 << i})
	}
	return hand
}

// isJoinable reports whether h may be joined to another or given a point, under rules that allow that.
func (h held) isJoinable() bool {
	return !h.isResult && h.expr.value.IsInt() && h.expr.value.Sign() >= 0
}

func valuesOf(hand []held) []Rat {
	values := make([]Rat, len(hand))
	for i, h := range hand {
		values[i] = h.expr.value
	}
	return values
}

func ascending(hand []held) []Rat { return slices.SortedFunc(slices.Values(valuesOf(hand)), Rat.Cmp) }
