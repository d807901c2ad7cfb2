package make24

import (
	"context"
	"errors"
	"slices"
)

// A Position is a puzzle in mid-game: the values in hand, and the moves that made them.
// It is immutable, so a move returns a new one. Get the first from [Start].
// The zero value has no puzzle and an empty hand.
type Position struct {
	puzzle   Puzzle
	settings Settings
	hand     []held

	before *Position // nil at the start
	move   Move      // that led from there to here
	played int       // the count of moves
}

// maxMoves bounds a game, which roots and negations could draw out for ever.
const maxMoves = 200

// Start returns the position in which p begins. The error is for a bad puzzle.
func Start(p Puzzle) (Position, error) {
	if err := p.validate(); err != nil {
		return Position{}, err
	}
	p.Numbers = slices.Clone(p.Numbers)
	return Position{puzzle: p, hand: appendDealt(nil, p.Numbers)}, nil
}

// WithSettings returns pos with settings for its searches, and for those of the positions that follow from it.
func (pos Position) WithSettings(s Settings) Position {
	pos.settings = s
	return pos
}

// Puzzle returns the puzzle as it was at the start.
func (pos Position) Puzzle() Puzzle {
	p := pos.puzzle
	p.Numbers = slices.Clone(p.Numbers)
	return p
}

// Hand returns the values in hand, each with the expression that made it. At the start they are the
// puzzle's numbers, in order. The result of a move replaces its first operand, and the others are taken
// out. Under a fixed order, so are any unused values between them, which could no longer be used.
func (pos Position) Hand() []Expr {
	hand := make([]Expr, len(pos.hand))
	for i, h := range pos.hand {
		hand[i] = h.expr
	}
	return hand
}

// Values returns the value of each expression of [Position.Hand].
func (pos Position) Values() []Rat { return valuesOf(pos.hand) }

// Moves returns the moves that have been played, from the first.
func (pos Position) Moves() []Move {
	moves := make([]Move, pos.played)
	for p := &pos; p.before != nil; p = p.before {
		moves[p.played-1] = p.move.clone()
	}
	return moves
}

// Undo returns the position before the last move, or pos itself if it is the start.
func (pos Position) Undo() Position {
	if pos.before == nil {
		return pos
	}
	return pos.before.WithSettings(pos.settings)
}

func (pos Position) start() Position {
	for pos.before != nil {
		pos = pos.Undo()
	}
	return pos
}

// Won reports whether the target is in hand, with nothing beside it that had to be used.
func (pos Position) Won() bool { return pos.puzzle.isWonBy(pos.hand) }

func (p Puzzle) isWonBy(hand []held) bool {
	isTarget := func(h held) bool { return h.expr.value.Equal(p.Target) }
	return (len(hand) == 1 || p.Rules.AllowUnused) && slices.ContainsFunc(hand, isTarget)
}

// Winnable reports whether further moves, or none, can win. False is a proof; a search that is cut short gives an error.
func (pos Position) Winnable(ctx context.Context) (bool, error) {
	if err := pos.puzzle.validate(); err != nil {
		return false, err
	}
	return pos.canWinWith(ctx, pos.hand)
}

func (pos Position) canWinWith(ctx context.Context, hand []held) (bool, error) {
	if pos.puzzle.isWonBy(hand) {
		return true, nil
	}
	_, err := pos.settings.solve(ctx, pos.problemOf(hand))
	if errors.Is(err, ErrNoSolution) {
		return false, nil
	}
	return err == nil, err
}

// problemOf returns what is left of the puzzle with this hand.
func (pos Position) problemOf(hand []held) problem {
	p := problem{Puzzle: Puzzle{Numbers: valuesOf(hand), Target: pos.puzzle.Target, Rules: pos.puzzle.Rules}}
	for i, h := range hand {
		if h.isResult {
			p.results |= 1 << i
		}
	}
	return p
}
