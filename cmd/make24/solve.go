package main

import (
	"cmp"
	"errors"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/phrase"
	"example.com/make24/cmd/internal/terminal"
	"github.com/spf13/cobra"
)

func (a *app) solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve [NUMBER...]",
		Short: "Find the simplest solution, or prove that there is none",
		Example: `  make24 solve 3 3 8 8 --steps
  make24 solve 2 4 8 10 --all
  make24 solve 1 5 J K --ops '+-*/^'
  make24 solve 1 2 3 --target 9 --trace --engine postfix
  make24 solve --json --file puzzles.csv`,
	}
	t, flags := new(ask.Solve), cmd.Flags()
	flags.BoolVar(&t.All, "all", false, "list every distinct solution, the simplest first")
	flags.BoolVar(&t.Every, "every", false, "list every expression, even those that differ only in grouping, or by x/1 for x*1")
	flags.IntVar(&t.Limit, "limit", 0, "with --all or --every, the most solutions to list")
	flags.IntVar(&t.Skip, "skip", 0, "with --all or --every, how many of the first solutions to leave out")
	flags.BoolVar(&t.Closest, "closest", false, "if there is no solution, come as near as possible")
	flags.BoolVar(&t.Steps, "steps", false, "show the working")
	flags.BoolVar(&t.Trees, "trees", false, "with --json, give the tree of each solution")
	choiceFlag(cmd, &t.Notation, "notation", "how to write a solution and its steps (default: plain, or brackets with --every)", ask.Notations.Names()...)
	choiceFlag(cmd, &t.Engine, "engine", "give the first solution that this engine finds, and not the simplest", ask.Engines.Names()...)
	traces := flags.Bool("trace", false, "show what the engine tries: recursive, or with --engine postfix that one")
	k := newAsker(a, cmd, t, solveText)
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		switch {
		case t.Trees && !k.json:
			return errors.New("--trees needs --json")
		case *traces && (k.json || len(args) == 0):
			return errors.New("--trace shows one puzzle as text; give its numbers, and leave out --json and --file")
		case *traces:
			t.Engine, t.Trace = cmp.Or(t.Engine, "recursive"), newTrace(a.stdout, a.lang)
		}
		return nil
	}
	return cmd
}

var (
	sayNoMore = phrase.New("No more solutions (%d in all)", "没有更多解了（共 %d 个）")
	sayAway   = phrase.New(" (%v away from %v)", "（与 %[2]v 相差 %[1]v）")
)

func solveText(r *ask.SolveReply, lang make24.Language) (lines []string) {
	if r.Solution == "" {
		return []string{r.Rules.NoSolutionText(lang)}
	}
	if len(r.Listed) == 0 {
		return []string{sayNoMore.In(lang, *r.Count)}
	}
	if r.Caveat != "" { // the closest values follow
		lines = append(lines, r.Caveat)
	}
	for i, e := range r.Listed {
		line := r.Solution
		if r.Solutions != nil {
			line = r.Solutions[i]
		}
		line += " = " + e.Value().String()
		if !r.Solved {
			line += sayAway.In(lang, r.Away, r.Target)
		}
		lines = append(lines, line)
		if r.Steps != nil {
			for _, step := range r.StepsOf(e) {
				lines = append(lines, terminal.Indent+step)
			}
		}
	}
	return lines
}
