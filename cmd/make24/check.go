package main

import (
	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/phrase"
	"example.com/make24/cmd/internal/terminal"
	"github.com/spf13/cobra"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [NUMBER...]",
		Short: "Judge an answer as it was typed, or grade a file of them",
		Example: `  make24 check 3 3 8 8 --answer "8 ÷ (3 − 8/3) = 24"
  make24 check 1 1 1 1 --answer "no solution"
  make24 check 2 3 4 5 --steps --answer "5 + 3 = 8, 8 - 2 = 6"
  make24 check --json --extract --answer-field response --file replies.jsonl
  make24 check --json --extract --answers-field samples --file best-of-8.jsonl`,
	}
	t, flags := new(ask.Check), cmd.Flags()
	answer := flags.String("answer", "", `an expression, an equation, a list of steps, or "no solution"`)
	flags.BoolVar(&t.Extract, "extract", false, "take the final answer out of a language model's reply")
	flags.Func("markers", "extract by this `list` of markers: answer, boxed, brackets, label, end, or any (default the first four)", t.Markers.Set)
	flags.BoolVar(&t.AtEnd, "at-end", false, "extract only an answer that ends the reply, as the reward for training does")
	flags.BoolVar(&t.Steps, "steps", false, "judge each step, and say whether the rest can still be won; with --extract, only the steps of the extracted answer")
	k := newAsker(a, cmd, t, func(r *ask.CheckReply, lang make24.Language) []string {
		if r.Line == 0 { // the puzzle of the command line
			return append(checkText(r, lang), terminal.PointAt(r.Judged, r.Offset)...)
		}
		return checkText(r, lang)
	})
	flags.StringVar(&k.input.AnswerField, "answer-field", "", "the column or dotted path of the answer")
	flags.StringVar(&k.input.AnswersField, "answers-field", "", "the column or dotted path of a list of replies, each of which gets a verdict")
	cmd.MarkFlagsMutuallyExclusive("answers-field", "answer-field")
	cmd.MarkFlagsMutuallyExclusive("answers-field", "answer")
	cmd.PreRun = func(*cobra.Command, []string) {
		k.input.WholeReplies = t.Extracts()
		if k.input.NeedAnswers = !flags.Changed("answer"); !k.input.NeedAnswers {
			k.answer = answer
		}
	}
	return cmd
}

var (
	sayCorrect    = phrase.New("Correct", "正确")
	sayWrong      = phrase.New("Wrong: %s", "错误：%s")
	sayStepLeaves = phrase.New("Step %d leaves %s", "第 %d 步后剩下 %s")
	sayStepLoses  = phrase.New("Step %d leaves %s, which cannot make the target", "第 %d 步后剩下 %s，已算不出目标数")
	sayStepWrong  = phrase.New("Step %d is wrong: %s", "第 %d 步有误：%s")
)

func checkText(r *ask.CheckReply, lang make24.Language) (lines []string) {
	for i, step := range r.Steps {
		switch {
		case !step.OK:
			lines = append(lines, sayStepWrong.In(lang, i+1, phrase.Printable(step.Message)))
		case *step.Winnable:
			lines = append(lines, sayStepLeaves.In(lang, i+1, spaced(step.Left)))
		default:
			lines = append(lines, sayStepLoses.In(lang, i+1, spaced(step.Left)))
		}
	}
	if r.Correct && r.Value == nil && r.Caveat != "" {
		return append(lines, sayLabelled.In(lang, sayCorrect.In(lang), r.Caveat))
	}
	if r.Correct {
		return append(lines, sayCorrect.In(lang))
	}
	return append(lines, sayWrong.In(lang, phrase.Printable(r.Message)))
}
