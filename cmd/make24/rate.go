package main

import (
	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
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
	newAsker(a, cmd, new(ask.Rate), rateText)
	return cmd
}

var sayRating = phrase.New("%s, %.0f of 100", "%s，难度 %.0f（满分 100）")

// reasonPhrases has a phrase for each code in a rating's reasons.
var reasonPhrases = map[string]phrase.Phrase{
	"needs-fractions":  phrase.New("; needs fractions", "；要用到分数"),
	"needs-large-step": phrase.New("; needs large step", "；中间结果较大"),
	"single-solution":  phrase.New("; single solution", "；只有一种解法"),
}

func rateText(r *ask.RateReply, lang make24.Language) []string {
	if !r.Solved {
		return []string{r.Rules.NoSolutionText(lang)}
	}
	line := sayRating.In(lang, phrase.Levels[r.Level].In(lang), *r.Difficulty)
	for _, reason := range r.Reasons {
		line += reasonPhrases[reason].In(lang)
	}
	return []string{line}
}
