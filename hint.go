package make24

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
)

// A Hint is a piece of help, as data. [Hint.Text] puts it in words.
type Hint struct {
	Kind   HintKind `json:"kind"`
	Op     Op       `json:"op,omitzero"`     // of the step that it is about; in JSON, its sign
	Values []Rat    `json:"values,omitzero"` // the operands of that step
	Expr   Expr     `json:"expr,omitzero"`   // a step or a solution, on the values in hand
	Undo   int      `json:"undo,omitzero"`   // a count of moves
}

// A HintKind says what a [Hint] tells.
type HintKind string

// The kinds, with the fields that each fills.
const (
	HintOperator HintKind = "operator" // the Op of the last step
	HintValues   HintKind = "values"   // the Op and Values of the last step
	HintStep     HintKind = "step"     // the Op, Values and Expr of the step to take next
	HintSolution HintKind = "solution" // the Expr that wins
	HintUndo     HintKind = "undo"     // no win is left, unless the last Undo moves are taken back
)

// Hints returns English sentences that help with p from its start, or [ErrNoSolution]. Each tells
// more than the one before: an operator, the two values of the last step, the first step, and
// at last the solution. For up to five numbers that is the simplest one. A solution without steps is its
// own only hint. For hints as data, in another language or in mid-game, see [Position.Hints].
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

// Hints returns hints as data, for the values now in hand; the function [Hints] returns their
// English text for the start of a puzzle. At a dead end it returns
// one [HintUndo], and if not even the start can be won, [ErrNoSolution].
func (pos Position) Hints(ctx context.Context) ([]Hint, error) {
	if err := pos.puzzle.validate(); err != nil {
		return nil, err
	}
	e, err := pos.settings.simplest(ctx, pos.problemOf(pos.hand))
	if errors.Is(err, ErrNoSolution) {
		return pos.hintUndo(ctx)
	}
	if err != nil {
		return nil, err
	}
	solution := Hint{Kind: HintSolution, Expr: e}
	if e.Op() == Number {
		return []Hint{solution}, nil
	}
	first := firstStep(e)
	return []Hint{
		{Kind: HintOperator, Op: e.Op()},
		{Kind: HintValues, Op: e.Op(), Values: exprValues(e.children())},
		{Kind: HintStep, Op: first.Op(), Values: exprValues(first.children()), Expr: first},
		solution,
	}, nil
}

func (pos Position) hintUndo(ctx context.Context) ([]Hint, error) {
	for undo := 1; pos.before != nil; undo++ {
		pos = pos.Undo()
		winnable, err := pos.Winnable(ctx)
		if err != nil {
			return nil, err
		}
		if winnable {
			return []Hint{{Kind: HintUndo, Undo: undo}}, nil
		}
	}
	return nil, ErrNoSolution
}

func firstStep(e Expr) Expr {
	for n := range e.Walk() {
		if n.Op() != Number {
			return n
		}
	}
	return e
}

// Text returns the hint as a sentence. Its wording may change.
func (h Hint) Text(lang Language) string {
	c, key := lang.catalogue(), "hint:"+string(h.Kind)
	switch {
	case h.Kind == HintUndo && h.Undo != 1:
		key += ":many"
	case h.Kind == HintValues && len(h.Values) == 1:
		key += ":one"
	}
	step := h.Expr.String()
	if h.Kind == HintStep && h.Expr.Op() != Number {
		step = h.Expr.lastStep()
	}
	return c.Say(key,
		"count", strconv.Itoa(h.Undo),
		"name", c["op:"+h.Op.String()],
		"values", listNumbers(c, h.Values),
		"step", step+" = "+h.Expr.value.String(),
	)
}

// hintFields is a Hint without its methods, so that they do not call themselves.
type hintFields Hint

type hintJSON struct {
	*hintFields
	Op *opSign `json:"op,omitzero"`
}

// MarshalJSON writes the fields that are filled.
func (h Hint) MarshalJSON() ([]byte, error) {
	return json.Marshal(hintJSON{(*hintFields)(&h), signUnlessNumber(h.Op)})
}

// UnmarshalJSON reads what [Hint.MarshalJSON] writes.
func (h *Hint) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &hintJSON{(*hintFields)(h), (*opSign)(&h.Op)})
}
