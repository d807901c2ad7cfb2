package main

import (
	"context"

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
	r := rateReply{solvability{q.heading, true}, rating.Score, rating.Level, []phrase{}}
	if rating.NeedsFractions {
		r.Reasons = append(r.Reasons, sayNeedsFractions)
	}
	if rating.NeedsLargeStep {
		r.Reasons = append(r.Reasons, sayNeedsLargeStep)
	}
	if rating.SingleSolution {
		r.Reasons = append(r.Reasons, saySingleSolution)
	}
	return r, nil
}

type rateReply struct {
	solvability
	Difficulty float64      `json:"difficulty"`
	Level      make24.Level `json:"level"`
	Reasons    []phrase     `json:"reasons"` // as their codes
}

func (r rateReply) text() []string {
	line := results.say(r.lang, sayRating, results.say(r.lang, phrase(r.Level)), r.Difficulty)
	for _, reason := range r.Reasons {
		line += results.say(r.lang, reason)
	}
	return []string{line}
}

func (r rateReply) outcome() (string, bool) { return string(r.Level), true }
