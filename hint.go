package make24

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/make24/internal/lazy"
)

// A Hint is a piece of help, as data. [Hint.Text] puts it in words.
type Hint struct {
	Kind   HintKind `json:"kind"`
	Op     Op       `json:"op,omitzero"`     // of the step that it is about; in JSON, its sign
	Values []Rat    `json:"values,omitzero"` // the operands of that step
	Expr   Expr     `json:"expr,omitzero"`   // a step or a solution, on the values in hand
	Undo   int      `json:"undo,omitzero"`   // a count of moves

	// RationalSteps marks a dead end under rules with powers, roots or factorials,
	// where an irrational or a very large step, which the rules forbid, might still win.
	RationalSteps bool `json:"rational_steps,omitzero"`

	Move      Move `json:"move,omitzero"`      // the step to take next, for [Position.Play]
	Ambiguous bool `json:"ambiguous,omitzero"` // other cards in hand have the same values, but may not be interchangeable
	MidGame   bool `json:"mid_game,omitzero"`  // moves have been played, so that step is not the first

	Decimal bool `json:"decimal,omitzero"` // a number has been given a point, so the text has 4.4 for 22/5
}

// A HintKind says what a [Hint] tells.
type HintKind string

// The kinds, with the fields that each fills.
const (
	HintOperator HintKind = "operator" // the Op of the last step
	HintValues   HintKind = "values"   // the Op and Values of the last step
	HintStep     HintKind = "step"     // the Op, Values, Expr and Move of the step to take next; for a join or a point, the Op is Number
	HintSolution HintKind = "solution" // the Expr that wins
	HintUndo     HintKind = "undo"     // no win is left, unless the last Undo moves are taken back
)

// Hints returns English sentences that help with p from its start, or [ErrNoSolution]. Each tells
// more than the one before: an operator, the two values of the last step, the first step, and
// at last the solution. That is the one of [Simplest], with any step such as "* 1"
// moved off its end. A solution without steps is its own only hint.
// For hints as data, in another language or in mid-game, see [Position.Hints].
func Hints(ctx context.Context, p Puzzle) ([]string, error) { return Settings{}.Hints(ctx, p) }

// Hints is the function [Hints], within these settings.
func (s Settings) Hints(ctx context.Context, p Puzzle) ([]string, error) {
	pos, err := Start(p)
	if err != nil {
		return nil, err
	}
	hints, err := pos.WithSettings(s).Hints(ctx)
	var texts []string
	for _, h := range hints {
		texts = append(texts, h.Text(English))
	}
	return texts, err
}

// Hints returns hints as data, for the values now in hand; the function [Hints] returns their English text for
// the start of a puzzle. While the moves follow the solution that was hinted at, the hints keep to it.
// At a dead end it returns one [HintUndo], and if not even the start can be won, [ErrNoSolution].
func (pos Position) Hints(ctx context.Context) ([]Hint, error) {
	if err := pos.puzzle.validate(); err != nil {
		return nil, err
	}
	e, undo, err := pos.hintedSolution(ctx)
	switch {
	case err != nil:
		return nil, err
	case undo > 0:
		return []Hint{{Kind: HintUndo, Undo: undo, RationalSteps: pos.puzzle.Rules.limitsSteps()}}, nil
	}
	isDecimal := slices.ContainsFunc(append(pos.Hand(), e), func(x Expr) bool { return strings.Contains(x.String(), ".") })
	solution := Hint{Kind: HintSolution, Expr: e, Decimal: isDecimal}
	if e.Op() == Number {
		return []Hint{solution}, nil
	}
	return []Hint{
		{Kind: HintOperator, Op: e.Op()},
		{Kind: HintValues, Op: e.Op(), Values: exprValues(e.children()), Decimal: isDecimal},
		pos.hintStep(e),
		solution,
	}, nil
}

// hintedSolution returns a solution from the values in hand or, at a dead end, how many moves to take back.
// It goes through the game from the start, and searches again only after a move that leaves the solution so far.
func (pos Position) hintedSolution(ctx context.Context) (e Expr, undo int, err error) {
	for _, at := range pos.history() {
		if rest, isFollowed := at.restOf(e); isFollowed {
			e = rest
			continue
		}
		limitErr := err // of the position before
		e, err = pos.settings.simplest(ctx, at.problemOf(at.hand))
		switch {
		case errors.Is(err, ErrNoSolution) && at.before != nil:
			return e, pos.played - at.played + 1, limitErr
		case err != nil && !errors.Is(err, ErrLimit): // past a limit, a later hand may be small enough
			return e, 0, err
		}
		e = pos.puzzle.Rules.withIdleStepEarlier(e)
	}
	return e, 0, err
}

// history returns the positions that led to pos, from the start. It leaves out moves that only
// came back to an earlier hand, such as 1! or two negations, so its last may be an equal of pos.
func (pos Position) history() []Position {
	if pos.before == nil {
		return []Position{pos}
	}
	earlier, leaves := pos.before.history(), pos.leaves()
	for i, at := range earlier {
		if slices.EqualFunc(at.leaves(), leaves, func(x, y Expr) bool { return compareLeaves(x, y) == 0 }) {
			return earlier[:i+1]
		}
	}
	return append(earlier, pos)
}

// leaves returns the hand as a search sees it.
func (pos Position) leaves() []Expr { return pos.problemOf(pos.hand).appendLeaves(nil) }

// restOf returns what is left of a solution of the position before, if the last move was one of its steps.
func (pos Position) restOf(solution Expr) (rest Expr, isFollowed bool) {
	if pos.before == nil {
		return Expr{}, false
	}
	left, operand := pos.problemOf(pos.hand), pos.before.hand[pos.move.Places[0]]
	result := left.leaf(slices.IndexFunc(pos.hand, func(h held) bool { return h.given&operand.given != 0 }))
	for _, e := range substitutions(solution, result) {
		if _, fits := left.places(e); fits && left.Rules.judgeOutline(left.Rules.outline(e)) == legal {
			return e, true
		}
	}
	return Expr{}, false
}

// substitutions returns e with a number in place of one step that makes its value, for each such step.
func substitutions(e, number Expr) (list []Expr) {
	if e.Op() != Number {
		for _, left := range substitutions(e.left(), number) {
			list = append(list, node(e.Op(), left, e.right(), e.value))
		}
		for _, right := range substitutions(e.right(), number) {
			list = append(list, node(e.Op(), e.left(), right, e.value))
		}
	}
	if (e.Op() != Number || e.numeral() != nil) && e.value.Equal(number.value) {
		list = append(list, number)
	}
	return list
}

// idleSide returns the side of the operand that makes e's last step idle, as in x * 1 or 0 + x: 0 for the left, 1 for the right, or -1.
func idleSide(e Expr) int {
	neutral := Int(oneIf(e.Op().family() != Add))
	switch {
	case len(e.children()) < 2:
		return -1
	case e.right().value.Equal(neutral):
		return 1
	case e.left().value.Equal(neutral) && e.Op().commutes():
		return 0
	}
	return -1
}

// withIdleStepEarlier returns e with a last step that is worth a hint, if the rules allow: (a + b * 1) for (a + b) * 1.
func (r Rules) withIdleStepEarlier(e Expr) Expr {
	idle := idleSide(e)
	if idle < 0 {
		return e
	}
	core := r.withIdleStepEarlier(e.children()[1-idle])
	if core.Op() == Number || idleSide(core) >= 0 {
		return e
	}
	// The idle step goes to the operand beside it. In a free order it goes to the left one if that is a step,
	// so that it is not the first step either, or if a + (b + 0) would be printed as if it were still the last.
	side := min(idle, len(core.children())-1)
	if !r.InOrder && (core.left().Op() != Number || core.Op().family() == e.Op().family()) {
		side = 0
	}
	moved, operands := e.last.operands, core.last.operands
	moved[1-idle] = operands[side]
	value, v := r.judge(e.Op(), moved[0].value, moved[1].value)
	operands[side] = node(e.Op(), moved[0], moved[1], value)
	if earlier := node(core.Op(), operands[0], operands[1], e.value); v == legal && r.judgeOutline(r.outline(earlier)) == legal {
		return earlier
	}
	return e
}

// hintStep returns the hint of a step of e that can be taken now: the first that is not idle, or the join that it needs.
func (pos Position) hintStep(e Expr) Hint {
	places, _ := pos.problemOf(pos.hand).places(e)
	var next Expr
	var at, passed int // counted in numbers, from the left of e
	for n := range e.Walk() {
		isReady := n.Op() != Number && !slices.ContainsFunc(n.children(), func(x Expr) bool { return x.Op() != Number })
		if n.Op() == Number {
			passed += int(n.size())
		} else if isReady && (next.last == nil || idleSide(next) >= 0 && idleSide(n) < 0) {
			next, at = n, passed-int(n.size())
		}
	}
	h := Hint{Kind: HintStep, Op: next.Op(), Values: exprValues(next.children()), MidGame: pos.before != nil}
	for i, operand := range next.children() {
		if n := operand.numeral(); n != nil {
			h.Op, h.Values, h.Move = Number, operand.Numbers(), n.move(nil)
			next, at = operand, at+i // any operand before it is one number
			break
		}
	}
	h.Expr, h.Move.Op, h.Move.Places = next, h.Op, places[at:][:next.size()]
	for side := range h.Expr.children() {
		// A card that is shown as a decimal keeps how it was made, or .4 would be printed as 2/5.
		if card := pos.hand[h.Move.Places[side]].expr; card.numeral() != nil && !card.value.IsInt() || card.decimalPlaces() > 0 {
			operands := h.Expr.last.operands
			operands[side] = card
			h.Expr = node(h.Op, operands[0], operands[1], next.value)
		}
	}
	for i, other := range pos.hand {
		isRival := !slices.Contains(h.Move.Places, i) && slices.ContainsFunc(h.Values, other.expr.value.Equal)
		h.Ambiguous = h.Ambiguous || isRival && (pos.puzzle.Rules.InOrder || pos.puzzle.Rules.hasExprRules() && pos.before != nil)
	}
	return h
}

// Text returns the hint as a sentence, with the signs that are taught at school. Its wording may change.
func (h Hint) Text(lang Language) string {
	c, key, equation := lang.catalogue(), "hint:"+string(h.Kind), h.Expr.Pretty()+" = "+h.Expr.value.String()
	switch {
	case h.Kind == HintUndo && h.Undo != 1:
		key += ":many"
	case h.Kind == HintValues && len(h.Values) == 1:
		key += ":one"
	case h.Kind == HintStep && h.Expr.numeral() != nil:
		key += ":number"
	case h.Kind == HintStep && h.Expr.Op() != Number:
		steps := h.Expr.PrettySteps()
		equation = steps[len(steps)-1]
	}
	var places []Rat
	for _, place := range h.Move.Places {
		places = append(places, Int(place+1))
	}
	if h.Kind == HintStep && h.Ambiguous {
		key += ":places"
	}
	if h.Kind == HintStep && h.MidGame {
		key += ":next"
	}
	if h.Kind == HintUndo && h.RationalSteps {
		key += ":rational"
	}
	text := c.Say(key,
		"count", strconv.Itoa(h.Undo),
		"name", c["op:"+h.Op.String()],
		"values", listNumbers(c, h.Values),
		"places", listNumbers(c, places),
		"number", h.Expr.Pretty(),
		"step", equation,
	)
	if h.Decimal {
		return printedFraction().ReplaceAllStringFunc(text, asDecimal)
	}
	return text
}

var printedFraction = lazy.Regexp(`\(\d+/\d+\)|\d+/\d+`)

// asDecimal rewrites 22/5 or (22/5) as 4.4, and leaves a fraction whose decimals do not end soon.
func asDecimal(fraction string) string {
	x, _ := ParseRat(strings.Trim(fraction, "()"))
	if places, ends := x.view().FloatPrec(); ends && 0 < places && places <= 12 {
		return x.view().FloatString(places)
	}
	return fraction
}
