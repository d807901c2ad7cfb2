package main

import (
	"context"
	"errors"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
	"github.com/spf13/cobra"
)

func (a *app) hintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hint [NUMBER...]",
		Short: "Give hints that grow, from an operator to the solution",
		Example: `  make24 hint 3 3 8 8
  make24 hint 3 3 8 8 --count 3
  make24 hint 3 7 8 8 --after "3 + 7 = 10"`,
	}
	t := newHintTask()
	cmd.Flags().IntVar(&t.Count, "count", t.Count, "how many hints; the fourth is the solution")
	cmd.Flags().StringVar(&t.After, "after", "", "the `steps` that have been taken")
	a.newAsker(cmd, t, hintsText)
	return cmd
}

type hintTask struct {
	Count int    `json:"count"`
	After string `json:"after"`
}

func newHintTask() *hintTask { return &hintTask{Count: 1} }

func (t *hintTask) prepare(make24.Game) error {
	if t.Count < 1 {
		return errors.New("the count of hints must be at least 1")
	}
	return nil
}

func (t *hintTask) do(ctx context.Context, s make24.Settings, q question) (reply, error) {
	p, err := q.puzzle()
	if err != nil {
		return nil, err
	}
	pos, err := t.position(ctx, s, p, q.lang)
	if err != nil {
		return nil, err
	}
	r := hintReply{solvability: solvability{heading: q.heading}}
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
	if t.After != "" {
		r.Winnable = new(r.Solved && r.Undo == 0)
	}
	return r, nil
}

// position returns the one after the steps that have been taken.
func (t *hintTask) position(ctx context.Context, s make24.Settings, p make24.Puzzle, lang make24.Language) (make24.Position, error) {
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

type hintReply struct {
	solvability
	Winnable *bool         `json:"winnable,omitzero"`
	Undo     int           `json:"undo,omitzero"`
	Hints    []string      `json:"hints,omitzero"`
	Facts    []make24.Hint `json:"facts,omitzero"`
}

func hintsText(result reply, lang make24.Language) []string {
	r := result.(hintReply)
	if !r.Solved {
		return []string{phrase.NoSolution.In(lang)}
	}
	return r.Hints
}

func (r hintReply) outcome() (string, bool) {
	if r.Undo > 0 {
		return "dead end", false
	}
	return r.solvability.outcome()
}

var sayUnplayable = phrase.New("the steps so far cannot be played: %s", "已走的步骤有误：%s")
