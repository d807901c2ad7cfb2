package main

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
	"github.com/rivo/uniseg"
	"github.com/spf13/cobra"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [NUMBER...]",
		Short: "Judge an answer as it was typed, or grade a file of them",
		Example: `  make24 check 3 3 8 8 --answer "8 ÷ (3 − 8/3) = 24"
  make24 check 1 1 1 1 --answer "no solution"
  make24 check 2 3 4 5 --steps --answer "5 + 3 = 8, 8 - 2 = 6"
  make24 check --json --extract --answer-field response --file replies.jsonl`,
	}
	t, flags := new(checkTask), cmd.Flags()
	answer := flags.String("answer", "", `an expression, an equation, a list of steps, or "no solution"`)
	flags.BoolVar(&t.Extract, "extract", false, "take the final answer out of a language model's reply")
	flags.Func("markers", "extract by this `list` of markers: answer, boxed, brackets, label, end, or any (default the first four)", t.Markers.set)
	flags.BoolVar(&t.Steps, "steps", false, "judge each step, and say whether the rest can still be won")
	k := a.newAsker(cmd, t, checkText)
	flags.StringVar(&k.input.AnswerField, "answer-field", "", "the column or dotted path of the answer")
	cmd.PreRun = func(*cobra.Command, []string) {
		if k.input.NeedAnswers = !flags.Changed("answer"); !k.input.NeedAnswers {
			k.answer = answer
		}
	}
	k.textAlone = func(r reply, lang make24.Language) []string {
		verdict := r.(*checkReply)
		return append(checkText(r, lang), pointAt(verdict.judged, verdict.Offset)...)
	}
	return cmd
}

type checkTask struct {
	Extract bool       `json:"extract"`
	Markers markerList `json:"markers"`
	Steps   bool       `json:"steps"`
}

// A markerList is given as "answer,boxed" or, in JSON, also as an array.
type markerList []make24.Marker

func (l *markerList) set(list string) (err error) {
	*l, err = make24.ParseMarkers(list)
	return err
}

func (l *markerList) UnmarshalJSON(data []byte) error {
	var names []string
	if json.Unmarshal(data, &names) == nil {
		return l.set(strings.Join(names, ","))
	}
	var list string
	if json.Unmarshal(data, &list) == nil {
		return l.set(list)
	}
	return errors.New("markers must be a string or an array of strings")
}

// extracts reports whether the answer is a model's whole reply. To name markers is to say so.
func (t *checkTask) extracts() bool { return t.Extract || len(t.Markers) > 0 }

func (*checkTask) prepare(make24.Game) error { return nil }

func (t *checkTask) do(ctx context.Context, s make24.Settings, q question) (reply, error) {
	p, err := q.puzzle()
	if err != nil {
		return nil, err
	}
	r := &checkReply{heading: q.heading, judged: q.answer}
	if t.extracts() {
		r.judged, r.Marker = make24.ExtractMarked(q.answer, t.Markers...)
		r.Extracted = new(r.judged)
	}
	v, err := s.Check(ctx, p, r.judged)
	if err != nil {
		return nil, err
	}
	r.setVerdict(v)
	if t.Steps {
		r.Steps, err = checkSteps(ctx, s, p, r.judged, q.lang)
	}
	return r, err
}

func checkSteps(ctx context.Context, s make24.Settings, p make24.Puzzle, answer string, lang make24.Language) ([]stepReply, error) {
	start, err := make24.Start(p)
	if err != nil {
		return nil, err
	}
	verdicts, err := start.WithSettings(s).CheckSteps(ctx, answer)
	steps := make([]stepReply, len(verdicts))
	for i, v := range verdicts {
		if v.Fault == nil {
			steps[i] = stepReply{OK: true, Left: v.Left, Winnable: new(v.Winnable)}
		} else {
			steps[i] = stepReply{Message: v.Fault.Text(lang), Fault: v.Fault}
		}
	}
	return steps, err
}

type checkReply struct {
	heading
	Correct   bool          `json:"correct"`
	Reason    make24.Reason `json:"reason"`
	Message   string        `json:"message"`
	Extracted *string       `json:"extracted,omitzero"`
	Marker    make24.Marker `json:"marker,omitzero"`
	Offset    *int          `json:"offset,omitzero"`
	Value     *make24.Rat   `json:"value,omitzero"`
	Missing   []make24.Rat  `json:"missing,omitempty"`
	Extra     []make24.Rat  `json:"extra,omitempty"`
	Fault     *make24.Fault `json:"fault,omitzero"`
	Steps     []stepReply   `json:"steps,omitzero"`

	judged string `json:"-"` // the text in which Offset counts
}

type stepReply struct {
	OK       bool          `json:"ok"`
	Left     []make24.Rat  `json:"left,omitzero"`
	Winnable *bool         `json:"winnable,omitzero"`
	Message  string        `json:"message,omitzero"`
	Fault    *make24.Fault `json:"fault,omitzero"`
}

func (r *checkReply) setVerdict(v make24.Verdict) {
	r.Correct, r.Reason, r.Fault = v.Correct, v.Reason, v.Fault
	r.Missing, r.Extra = v.Missing, v.Extra
	r.Message = v.Message
	if r.lang != make24.English {
		r.Message = v.Text(r.lang)
	}
	if v.Offset >= 0 {
		r.Offset = new(v.Offset)
	}
	if v.Evaluated {
		r.Value = new(v.Value)
	}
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
	before := []rune(phrase.Printable(answer[strings.LastIndexByte(answer[:*offset], '\n')+1 : *offset]))
	rest, _, _ := strings.Cut(answer[*offset:], "\n")
	after := []rune(phrase.Printable(rest))
	lead := string(before[max(0, len(before)-around):])
	return []string{
		indent + lead + string(after[:min(len(after), around)]),
		indent + strings.Repeat(" ", uniseg.StringWidth(lead)) + "^",
	}
}

var (
	sayCorrect    = phrase.New("Correct", "正确")
	sayWrong      = phrase.New("Wrong: %s", "错误：%s")
	sayStepLeaves = phrase.New("Step %d leaves %s", "第 %d 步后剩下 %s")
	sayStepLoses  = phrase.New("Step %d leaves %s, which cannot make the target", "第 %d 步后剩下 %s，已算不出目标数")
	sayStepWrong  = phrase.New("Step %d is wrong: %s", "第 %d 步有误：%s")
)

func checkText(result reply, lang make24.Language) (lines []string) {
	r := result.(*checkReply)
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
	if r.Correct {
		return append(lines, sayCorrect.In(lang))
	}
	return append(lines, sayWrong.In(lang, phrase.Printable(r.Message)))
}
