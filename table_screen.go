package make24

import "example.com/make24/internal/small"

// A screen finds the operands of a last step by cross-multiplying, which is far quicker than building sets or working
// back through fractions. It needs + - * / on numbers of 0 or more, as it knows only absolute values.
// The zero value covers nothing.
type screen struct {
	cards []small.Number
	room  int // the greatest height of a value for which nothing overflows
}

func newScreen(numbers []Rat) screen {
	cards := make([]small.Number, len(numbers))
	for i, x := range numbers {
		cards[i] = smallNumber(x)
	}
	return screen{cards, small.MaxHeight - heightOf(numbers)}
}

func smallNumber(x Rat) small.Number { return small.Number{Num: x.num, Den: x.den()} }

func heightOf(numbers []Rat) (height int) {
	for _, x := range numbers {
		height += x.height()
	}
	return height
}

// covers leaves out 0, which a product makes whatever its other operand.
func (c screen) covers(g goal) bool {
	const mostCards = 4
	return c.cards != nil && g.part.Size() <= mostCards && !g.value.isZero() && g.value.height() <= c.room
}

// screenedWays yields the ways to meet a goal that the screen covers from the two parts of a split.
func (t *table) screenedWays(g goal, s split, yield func(way) bool) bool {
	for _, found := range small.AppendOperands(make([]small.Operands, 0, 8), t.screen.cards, s.small, s.large, smallNumber(g.value)) {
		x, y := reduced(found.X), reduced(found.Y)
		for _, m := range s.moves {
			left, right := operands(m, &x, &y)
			if m.op.mayMake(left, right, &g.value) && !t.tryWay(m, s, x, y, g.value, yield) {
				return false
			}
		}
	}
	return true
}

func reduced(x small.Number) Rat {
	num, den, _ := cancel(x.Num, x.Den)
	return lowestTerms(num, den)
}
