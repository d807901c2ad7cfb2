package main

import (
	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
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
	t := ask.NewHint()
	cmd.Flags().IntVar(&t.Count, "count", t.Count, "how many hints; the fourth is the solution")
	cmd.Flags().StringVar(&t.After, "after", "", "the `steps` that have been taken")
	newAsker(a, cmd, t, hintsText)
	return cmd
}

func hintsText(r *ask.HintReply, lang make24.Language) []string {
	if !r.Solved {
		return []string{r.Rules.NoSolutionText(lang)}
	}
	return r.Hints
}
