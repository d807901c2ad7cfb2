package main

import (
	"context"
	"errors"

	"example.com/make24"
	"github.com/spf13/cobra"
)

func (a *app) hintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hint [NUMBER...]",
		Short: "Give hints that grow, from an operator to the solution",
		Example: `  make24 hint 3 3 8 8
  make24 hint 3 3 8 8 --count 3`,
	}
	t := newHintTask()
	cmd.Flags().IntVar(&t.Count, "count", t.Count, "how many hints; the fourth is the solution")
	a.newAsker(cmd, t)
	return cmd
}

type hintTask struct {
	Count int `json:"count"`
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
	hints, err := s.Hints(ctx, p)
	if err != nil {
		return q.unsolved(err)
	}
	return hintReply{solvability{q.heading, true}, hints[:min(t.Count, len(hints))]}, nil
}

type hintReply struct {
	solvability
	Hints []string `json:"hints"`
}

func (r hintReply) text() []string { return r.Hints }
