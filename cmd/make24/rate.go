package main

import (
	"context"
	"fmt"
	"strings"

	"example.com/make24"
	"github.com/spf13/cobra"
)

func (a *app) rateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rate [NUMBER...]",
		Short: "Say how hard people find a puzzle, from 0 to 100, and why",
		Example: `  make24 rate 1 5 5 5
  make24 rate --json --file puzzles.csv`,
	}
	a.newAsker(cmd, new(rateTask))
	return cmd
}

type rateTask struct{}

func (*rateTask) prepare(make24.Game) error { return nil }

func (*rateTask) do(ctx context.Context, s make24.Settings, q question) (reply, error) {
	p, err := q.puzzle()
	if err != nil {
		return nil, err
	}
	rating, err := s.Rate(ctx, p)
	if err != nil {
		return q.unsolved(err)
	}
	r := rateReply{solvability{q.heading, true}, rating.Score, rating.Level, []string{}}
	if rating.NeedsFractions {
		r.Reasons = append(r.Reasons, "needs-fractions")
	}
	if rating.NeedsLargeStep {
		r.Reasons = append(r.Reasons, "needs-large-step")
	}
	if rating.SingleSolution {
		r.Reasons = append(r.Reasons, "single-solution")
	}
	return r, nil
}

type rateReply struct {
	solvability
	Difficulty float64      `json:"difficulty"`
	Level      make24.Level `json:"level"`
	Reasons    []string     `json:"reasons"`
}

func (r rateReply) text() []string {
	facts := append([]string{fmt.Sprintf("%s, %.0f of 100", r.Level, r.Difficulty)}, r.Reasons...)
	return []string{strings.ReplaceAll(strings.Join(facts, "; "), "-", " ")}
}

func (r rateReply) outcome() (string, bool) { return string(r.Level), true }
