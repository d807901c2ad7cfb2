package make24

import (
	"cmp"
	"context"
	"slices"

	"example.com/make24/internal/syntax"
)

// Enter takes what a player types, in any notation that [Check] reads: steps with or without their results,
// an answer that uses the values in hand, a whole answer from the puzzle's own numbers, or "no solution".
// Each operator is one move. The error is as for Check, and the verdict says how things stand:
//
//   - Correct: the puzzle is done. The position is won, or else the puzzle has no solution, as was claimed.
//   - [ReasonUnfinished]: the steps are legal, and the game goes on from the position returned.
//     The Fault is no error of the player's, and only says what is left.
//   - [FaultTarget]: the steps are legal, but end in a lone value that cannot become the target.
//     The position returned has that value; a game will rather keep pos, and let the player try again.
//   - Any other fault: the position returned is pos, and the verdict is not Evaluated.
//
// A whole answer from the puzzle's own numbers starts afresh: its moves replace those made so far.
// If the text can be read in several legal ways, Enter takes one from which the game can be won.
func (pos Position) Enter(ctx context.Context, text string) (Position, Verdict, error) {
	if err := cmp.Or(pos.puzzle.validate(), ctx.Err()); err != nil {
		return pos, Verdict{}, err
	}
	options := answerOptions(pos.puzzle)
	options.BareSteps = true
	tree, syntaxError := syntax.Parse(text, options)
	if syntaxError != nil {
		v, err := pos.settings.checkUnparsed(ctx, pos.puzzle, tree, syntaxError)
		return pos, v, err
	}
	next, v, err := pos.enter(ctx, tree)
	if err != nil || v.Correct || pos.before == nil {
		return next, v, err
	}
	afresh, whole, err := pos.start().enter(ctx, tree)
	if err != nil {
		return pos, Verdict{}, err
	}
	if whole.Correct || v.Reason == ReasonNumbers && whole.Fault.Code == FaultTarget {
		return afresh, whole, nil
	}
	return next, v, nil
}

func (pos Position) enter(ctx context.Context, tree syntax.Answer) (Position, Verdict, error) {
	read, err := pos.follow(ctx, tree)
	if err != nil {
		return pos, Verdict{}, err
	}
	if read.fault != nil {
		v := verdictOf(read.fault, read.offset)
		v.Extra = read.pool.extra
		return pos, v.worded(), nil
	}
	next := pos
	for i, s := range read.stages {
		r := stepReplay{next, s.result.given}
		if _, f := r.play(s.result.expr); f != nil {
			f.Step = i + 1
			return pos, verdictOf(f, noOffset).worded(), nil
		}
		next = r.Position
	}
	result := read.stages[len(read.stages)-1].result.expr
	f, err := next.standing(ctx, result.value)
	if err != nil {
		return pos, Verdict{}, err
	}
	v := verdictOf(f, noOffset)
	v.Evaluated, v.Expr, v.Value = true, result, result.value
	return next, v.worded(), nil
}

// standing returns what keeps legal steps with this result from being a correct answer, or nil.
func (pos Position) standing(ctx context.Context, result Rat) (*Fault, error) {
	target := pos.puzzle.Target
	if pos.Won() && result.Equal(target) {
		return nil, nil
	}
	if len(pos.hand) == 1 && !pos.puzzle.Rules.AllowUnused {
		winnable, err := pos.Winnable(ctx)
		if !winnable {
			return &Fault{Code: FaultTarget, Got: &result, Want: &target}, err
		}
	}
	return &Fault{Code: FaultUnfinished, Left: ascending(pos.hand)}, nil
}

// A stepReplay turns the expression of one typed step into moves.
type stepReplay struct {
	Position
	unclaimed uint32 // the given numbers behind the values that the step took, and that no operand has claimed yet
}

// play makes the moves of e, and returns the given numbers that it takes in.
func (r *stepReplay) play(e Expr) (given uint32, f *Fault) {
	for _, h := range r.hand {
		if h.given&r.unclaimed != 0 && h.expr.last == e.last && h.expr.value.Equal(e.value) {
			r.unclaimed &^= h.given
			return h.given, nil
		}
	}
	m, operands := Move{Op: e.Op()}, e.children()
	if n := e.numeral(); n != nil {
		for _, x := range n.numbers {
			operands = append(slices.Clip(operands), number(x))
		}
		if n.point != noPoint {
			m.Decimals = len(n.numbers) - n.point
		}
	}
	if len(operands) == 0 { // to lose a minus, the reader has turned round a move that is already made
		return 0, &Fault{Code: FaultNegation}
	}
	parts := make([]uint32, len(operands))
	for i, operand := range operands {
		parts[i], f = r.play(operand)
		if f != nil {
			return 0, f
		}
		given |= parts[i]
	}
	for _, part := range parts {
		m.Places = append(m.Places, slices.IndexFunc(r.hand, func(h held) bool { return h.given == part }))
	}
	if _, f := r.judge(m); f != nil {
		return 0, f
	}
	r.Position = r.after(m, e)
	return given, nil
}
