package make24

import (
	"iter"
	"slices"
)

// Play returns the position after a move. If the move is illegal,
// it returns pos itself and a [*Fault], whose code says why.
func (pos Position) Play(m Move) (Position, error) {
	e, f := pos.judge(m)
	if f != nil {
		return pos, f
	}
	return pos.after(m.clone(), e), nil
}

// judge returns the expression that a move makes, or its fault.
func (pos Position) judge(m Move) (Expr, *Fault) {
	if !pos.fits(m) {
		return Expr{}, &Fault{Code: FaultMove}
	}
	if pos.played >= maxMoves {
		return Expr{}, &Fault{Code: FaultTooManyMoves, Limit: maxMoves}
	}
	if f := pos.orderFault(m.Places); f != nil {
		return Expr{}, f
	}
	if m.Op == Number {
		return pos.judgeNumeral(m)
	}
	x, y := pos.hand[m.Places[0]].expr, Expr{}
	if !m.Op.isUnary() {
		y = pos.hand[m.Places[1]].expr
	}
	value, b := pos.puzzle.Rules.judge(m.Op, x.value, y.value)
	if b != legal {
		return Expr{}, pos.puzzle.Rules.stepFault(m.Op, x.value, y.value, value, b)
	}
	return node(m.Op, x, y, value), nil
}

// fits reports whether a move names as many different places of the hand as its operator takes.
func (pos Position) fits(m Move) bool {
	for i, place := range m.Places {
		if place < 0 || place >= len(pos.hand) || slices.Contains(m.Places[:i], place) {
			return false
		}
	}
	if m.Op == Number {
		return 0 <= m.Decimals && m.Decimals <= len(m.Places) && len(m.Places)+m.Decimals > 1
	}
	return m.Op < opCount && len(m.Places) == operators[m.Op].operands && m.Decimals == 0
}

// orderFault returns the fault of operands that break a fixed order, or nil.
func (pos Position) orderFault(places []int) *Fault {
	rules := pos.puzzle.Rules
	for i := 1; rules.InOrder && i < len(places); i++ {
		due := places[i-1] + 1
		if places[i] == due || places[i] > due && rules.AllowUnused {
			continue
		}
		f := &Fault{Code: FaultOrder, Got: new(pos.hand[places[i]].expr.value)}
		if due < len(pos.hand) && !rules.AllowUnused {
			f.Want = new(pos.hand[due].expr.value)
		}
		return f
	}
	return nil
}

func (pos Position) judgeNumeral(m Move) (Expr, *Fault) {
	var numbers []Rat
	for _, place := range m.Places {
		if !pos.hand[place].isJoinable() {
			return Expr{}, &Fault{Code: FaultMove}
		}
		numbers = append(numbers, pos.hand[place].expr.value)
	}
	point := noPoint
	if m.Decimals > 0 {
		point = len(numbers) - m.Decimals
	}
	e, b := pos.puzzle.Rules.judgeNumeral(numbers, point)
	switch b {
	case legal:
		return e, nil
	case forbiddenJoin:
		return Expr{}, &Fault{Code: FaultJoin, Quote: e.String()}
	case forbiddenPoint:
		return Expr{}, &Fault{Code: FaultPoint, Quote: e.String()}
	case fractionalValue:
		return Expr{}, &Fault{Code: FaultFraction, Quote: e.String(), Got: new(e.value)}
	}
	return Expr{}, &Fault{Code: FaultMove}
}

// after returns the position in which a legal move has made e.
func (pos Position) after(m Move, e Expr) Position {
	first, last := m.Places[0], m.Places[len(m.Places)-1]
	result := held{expr: e, isResult: true}
	for _, place := range m.Places {
		result.given |= pos.hand[place].given
	}
	var hand []held
	for i, h := range pos.hand {
		isPassed := pos.puzzle.Rules.InOrder && first < i && i < last
		switch {
		case i == first:
			hand = append(hand, result)
		case !isPassed && !slices.Contains(m.Places, i):
			hand = append(hand, h)
		}
	}
	return Position{puzzle: pos.puzzle, settings: pos.settings, hand: hand, before: &pos, move: m, played: pos.played + 1}
}

// LegalMoves yields every move that [Position.Play] takes, but for a sum or product with its operands
// swapped. Those that write a Number come last, and under Join they can be very many.
func (pos Position) LegalMoves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for m := range pos.operations() {
			if _, f := pos.judge(m); f == nil && !yield(m) {
				return
			}
		}
		pos.yieldNumerals(nil, yield)
	}
}

// operations yields each way to put one of the puzzle's operators to the hand.
func (pos Position) operations() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for op := range pos.puzzle.Rules.Ops.each() {
			for i := range pos.hand {
				if op.isUnary() && !yield(Move{Op: op, Places: []int{i}}) {
					return
				}
				for j := range pos.hand {
					isNew := i < j || i > j && !op.commutes()
					if !op.isUnary() && isNew && !yield(Move{Op: op, Places: []int{i, j}}) {
						return
					}
				}
			}
		}
	}
}

// yieldNumerals yields the legal Numbers that start with these places and have more, until yield returns false.
func (pos Position) yieldNumerals(start []int, yield func(Move) bool) bool {
	for next := range pos.hand {
		places := append(slices.Clip(start), next)
		mayGrow := len(places) == 1 // a longer Number is legal only if its start is
		for decimals := range len(places) + 1 {
			m := Move{Op: Number, Places: places, Decimals: decimals}
			if _, f := pos.judge(m); f != nil {
				continue
			}
			mayGrow = true
			if !yield(m.clone()) {
				return false
			}
		}
		if mayGrow && !pos.yieldNumerals(places, yield) {
			return false
		}
	}
	return true
}
