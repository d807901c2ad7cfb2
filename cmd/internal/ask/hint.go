package ask

import (
	"context"
	"errors"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
)

// Hint is the task of giving hints, from the start or after some steps.
type Hint struct {
	Count int    `json:"count"`
	After string `json:"after"`
}

// NewHint returns the task with its default options.
func NewHint() *Hint { return &Hint{Count: 1} }

func (t *Hint) Prepare(make24.Game) error {
	if t.Count < 1 {
		return errors.New("the count of hints must be at least 1")
	}
	return nil
}

func (t *Hint) Do(ctx context.Context, s make24.Settings, q Question) (Reply, error) {
	p, err := q.Puzzle()
	if err != nil {
		return nil, err
	}
	pos, err := t.position(ctx, s, p, q.lang)
	if err != nil {
		return nil, err
	}
	r := &HintReply{Solvability: Solvability{Heading: q.Heading}}
	hints, err := pos.Hints(ctx)
	if err != nil && !errors.Is(err, make24.ErrNoSolution) {
		return nil, err
	}
	r.Solved = err == nil
	r.Facts = hints[:min(t.Count, len(hints))]
	for _, h := range r.Facts {
		r.Hints = append(r.Hints, h.Text(q.lang))
		r.Undo = h.Undo
	}
	if !r.Solved {
		r.addCaveat()
	}
	if t.After != "" {
		r.Winnable = new(r.Solved && r.Undo == 0)
	}
	return r, nil
}

// position returns the position after the steps that have been taken.
func (t *Hint) position(ctx context.Context, s make24.Settings, p make24.Puzzle, lang make24.Language) (make24.Position, error) {
	pos, err := make24.Start(p)
	pos = pos.WithSettings(s)
	if err != nil || strings.TrimSpace(t.After) == "" {
		return pos, err
	}
	pos, v, err := pos.Enter(ctx, t.After)
	switch {
	case err != nil, v.Evaluated:
		return pos, err
	case v.Fault == nil, v.Reason == make24.ReasonSolvable:
		return pos, errors.New(`"after" takes steps, not a claim of no solution`)
	}
	return pos, unplayableError{v.Fault, lang}
}

// An unplayableError is a verdict on a player's steps, and so is in the player's language.
type unplayableError struct {
	fault *make24.Fault
	lang  make24.Language
}

func (e unplayableError) Error() string {
	return sayUnplayable.In(e.lang, phrase.Printable(e.fault.Text(e.lang)))
}

func (e unplayableError) Unwrap() error { return e.fault }

// A HintReply is the reply of [Hint].
type HintReply struct {
	Solvability
	Winnable *bool         `json:"winnable,omitzero"`
	Undo     int           `json:"undo,omitzero"`
	Hints    []string      `json:"hints,omitzero"`
	Facts    []make24.Hint `json:"facts,omitzero"`
}

func (r *HintReply) Outcome() (string, bool) {
	if r.Undo > 0 {
		return "dead end", false
	}
	return r.Solvability.Outcome()
}

var sayUnplayable = phrase.New("the steps so far cannot be played: %s", "已走的步骤有误：%s")

type hintRequest struct {
	puzzleRequest
	Hint
}

func (r *hintRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	return r.ask(ctx, s, &r.Hint)
}

func newHintRequest(lang make24.Language) request {
	return &hintRequest{newPuzzleRequest(lang), *NewHint()}
}
