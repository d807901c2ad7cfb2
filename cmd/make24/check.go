package main

import (
	"context"
	"strings"
	"unicode"

	"example.com/make24"
	"github.com/rivo/uniseg"
	"github.com/spf13/cobra"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [NUMBER...]",
		Short: "Judge an answer as it was typed, or grade a file of them",
		Example: `  make24 check 3 3 8 8 --answer "8 ÷ (3 − 8/3) = 24"
  make24 check 1 1 1 1 --answer "no solution"
  make24 check --json --extract --answer-field response --file replies.jsonl`,
	}
	t, flags := new(checkTask), cmd.Flags()
	answer := flags.String("answer", "", `an expression, an equation, a list of steps, or "no solution"`)
	flags.BoolVar(&t.Extract, "extract", false, "take the final answer out of a language model's reply")
	k := a.newAsker(cmd, t)
	flags.StringVar(&k.input.AnswerField, "answer-field", "", "the column or dotted path of the answer")
	cmd.PreRun = func(*cobra.Command, []string) {
		if k.input.NeedAnswers = !flags.Changed("answer"); !k.input.NeedAnswers {
			k.answer = answer
		}
	}
	k.showAlone = func(r reply) []string {
		verdict := r.(checkReply)
		return append(r.text(), pointAt(verdict.judged, verdict.Offset)...)
	}
	return cmd
}

type checkTask struct {
	Extract bool `json:"extract"`
}

func (*checkTask) prepare(make24.Game) error { return nil }

func (t *checkTask) do(ctx context.Context, s make24.Settings, q question) (reply, error) {
	p, err := q.puzzle()
	if err != nil {
		return nil, err
	}
	r := checkReply{heading: q.heading, judged: q.answer}
	if t.Extract {
		r.judged = make24.Extract(q.answer)
		r.Extracted = new(r.judged)
	}
	v, err := s.Check(ctx, p, r.judged)
	r.Correct, r.Reason, r.Message, r.Missing, r.Extra = v.Correct, v.Reason, v.Message, v.Missing, v.Extra
	if v.Offset >= 0 {
		r.Offset = new(v.Offset)
	}
	if v.Evaluated {
		r.Value = new(v.Value)
	}
	return r, err
}

type checkReply struct {
	heading
	Correct   bool          `json:"correct"`
	Reason    make24.Reason `json:"reason"`
	Message   string        `json:"message"`
	Extracted *string       `json:"extracted,omitzero"`
	Offset    *int          `json:"offset,omitzero"`
	Value     *make24.Rat   `json:"value,omitzero"`
	Missing   numberList    `json:"missing,omitempty"`
	Extra     numberList    `json:"extra,omitempty"`

	judged string
}

func (r checkReply) text() []string {
	if r.Correct {
		return []string{"Correct"}
	}
	return []string{"Wrong: " + printable(r.Message)}
}

func (r checkReply) outcome() (string, bool) {
	if r.Correct {
		return "correct", true
	}
	return "wrong (" + string(r.Reason) + ")", false
}

// pointAt returns the line of an answer that holds the offset, with a mark under that place.
func pointAt(answer string, offset *int) []string {
	if offset == nil || strings.TrimSpace(answer) == "" {
		return nil
	}
	const around = 36 // characters on each side
	before := []rune(printable(answer[strings.LastIndexByte(answer[:*offset], '\n')+1 : *offset]))
	rest, _, _ := strings.Cut(answer[*offset:], "\n")
	after := []rune(printable(rest))
	lead := string(before[max(0, len(before)-around):])
	return []string{
		indent + lead + string(after[:min(len(after), around)]),
		indent + strings.Repeat(" ", uniseg.StringWidth(lead)) + "^",
	}
}

// printable blanks out what would act on a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
