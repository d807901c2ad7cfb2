package main

import (
	"context"
	"errors"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
	"github.com/spf13/cobra"
)

func (a *app) rateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rate [NUMBER...]",
		Short: "Say how hard people find a puzzle, from 0 to 100, and why",
		Example: `  make24 rate 1 5 5 5
  make24 rate --json --file puzzles.csv`,
	}
	a.newAsker(cmd, new(rateTask), rateText)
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
	if errors.Is(err, make24.ErrNoSolution) {
		return solvability{heading: q.heading}, nil
	}
	if err != nil {
		return nil, err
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

func rateText(result reply, lang make24.Language) []string {
	r, isRated := result.(rateReply)
	if !isRated {
		return []string{phrase.NoSolution.In(lang)}
	}
	line := sayRating.In(lang, phrase.Levels[r.Level].In(lang), r.Difficulty)
	for _, reason := range r.Reasons {
		line += reasonPhrases[reason].In(lang)
	}
	return []string{line}
}

func (r rateReply) outcome() (string, bool) { return string(r.Level), true }

var sayRating = phrase.New("%s, %.0f of 100", "%s，难度 %.0f（满分 100）")

// reasonPhrases has a phrase for each code in a rating's reasons.
var reasonPhrases = map[string]phrase.Phrase{
	"needs-fractions":  phrase.New("; needs fractions", "；要用到分数"),
	"needs-large-step": phrase.New("; needs large step", "；中间结果较大"),
	"single-solution":  phrase.New("; single solution", "；只有一种解法"),
}
