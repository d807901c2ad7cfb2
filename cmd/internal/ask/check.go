package ask

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/rows"
)

// Check is the task of judging an answer.
type Check struct {
	Extract bool       `json:"extract"`
	Markers MarkerList `json:"markers"`
	AtEnd   bool       `json:"at_end"` // the answer must end the reply, as a reward in training wants
	Steps   bool       `json:"steps"`
}

// A MarkerList is given as "answer,boxed" or, in JSON, also as an array.
type MarkerList []make24.Marker

// Set reads a list with commas.
func (l *MarkerList) Set(list string) error {
	markers, err := make24.ParseMarkers(list)
	*l = nil
	for _, m := range markers {
		if !slices.Contains(*l, m) { // or a long list would multiply the work on a long reply
			*l = append(*l, m)
		}
	}
	return err
}

func (l *MarkerList) UnmarshalJSON(data []byte) error {
	var names []string
	if json.Unmarshal(data, &names) == nil {
		return l.Set(strings.Join(names, ","))
	}
	var list string
	if json.Unmarshal(data, &list) == nil {
		return l.Set(list)
	}
	return errors.New("markers must be a string or an array of strings")
}

// Extracts reports whether the answer is a model's whole reply. Any option on how to extract the answer implies that.
func (t *Check) Extracts() bool { return t.Extract || t.AtEnd || len(t.Markers) > 0 }

func (*Check) Prepare(make24.Game) error { return nil }

func (t *Check) Do(ctx context.Context, s make24.Settings, q Question) (Reply, error) {
	p, err := q.Puzzle()
	if err != nil {
		return nil, err
	}
	r := &CheckReply{Heading: q.Heading, Judged: q.answer}
	if t.Extracts() {
		extract := make24.ExtractMarked
		if t.AtEnd {
			extract = make24.ExtractAtEnd
		}
		r.Judged, r.Marker = extract(q.answer, t.Markers...)
		r.Extracted = new(r.Judged)
	}
	v, err := q.claim.check(ctx, s, p, r.Judged)
	if err != nil {
		return nil, err
	}
	r.setVerdict(v)
	if t.AtEnd && v.Evaluated {
		r.Operations = new(len(v.Expr.Steps()))
	}
	if t.Steps {
		r.Steps, err = checkSteps(ctx, s, p, r.Judged, q.lang)
	}
	isDeadEnd := func(step StepReply) bool { return step.OK && !*step.Winnable }
	if isTrueClaim := v.Correct && !v.Evaluated; isTrueClaim || slices.ContainsFunc(r.Steps, isDeadEnd) {
		r.addCaveat()
	}
	return r, err
}

// A claimVerdict is the verdict on "no solution" for one puzzle. That takes a whole search, so it is kept, even if the search failed.
type claimVerdict struct {
	isKnown bool
	verdict make24.Verdict
	err     error
}

// check is [make24.Settings.Check], which judges the claim only once, in whatever words it comes. If c is nil, nothing is kept.
func (c *claimVerdict) check(ctx context.Context, s make24.Settings, p make24.Puzzle, answer string) (make24.Verdict, error) {
	if c == nil || !isClaim(ctx, answer) {
		return s.Check(ctx, p, answer)
	}
	if !c.isKnown {
		c.verdict, c.err = s.Check(ctx, p, answer)
		c.isKnown = true
	}
	return c.verdict, c.err
}

// isClaim asks the checker whether an answer says "no solution", by way of a puzzle that needs no search.
func isClaim(ctx context.Context, answer string) bool {
	v, _ := make24.Check(ctx, make24.Puzzle{Numbers: make24.Ints(1), Target: make24.Int(1)}, answer)
	return v.Reason == make24.ReasonSolvable
}

func checkSteps(ctx context.Context, s make24.Settings, p make24.Puzzle, answer string, lang make24.Language) ([]StepReply, error) {
	start, err := make24.Start(p)
	if err != nil {
		return nil, err
	}
	verdicts, err := start.WithSettings(s).CheckSteps(ctx, answer)
	steps := make([]StepReply, len(verdicts))
	for i, v := range verdicts {
		if v.Fault == nil {
			steps[i] = StepReply{OK: true, Left: v.Left, Winnable: new(v.Winnable)}
		} else {
			steps[i] = StepReply{Message: v.Fault.Text(lang), Fault: v.Fault}
		}
	}
	return steps, err
}

// A CheckReply is the reply of [Check].
type CheckReply struct {
	Heading
	Correct    bool          `json:"correct"`
	Reason     make24.Reason `json:"reason"`
	Message    string        `json:"message"`
	Extracted  *string       `json:"extracted,omitzero"`
	Marker     make24.Marker `json:"marker,omitzero"`
	Offset     *int          `json:"offset,omitzero"`
	Value      *make24.Rat   `json:"value,omitzero"`
	Operations *int          `json:"operations,omitzero"` // in the answer, with AtEnd, so that a reward can tell a try from a lone number
	Missing    []make24.Rat  `json:"missing,omitempty"`
	Extra      []make24.Rat  `json:"extra,omitempty"`
	Fault      *make24.Fault `json:"fault,omitzero"`
	Steps      []StepReply   `json:"steps,omitzero"`

	Judged string `json:"-"` // the text in which Offset counts
}

// A StepReply is the verdict on one step of an answer.
type StepReply struct {
	OK       bool          `json:"ok"`
	Left     []make24.Rat  `json:"left,omitzero"`
	Winnable *bool         `json:"winnable,omitzero"`
	Message  string        `json:"message,omitzero"`
	Fault    *make24.Fault `json:"fault,omitzero"`
}

func (r *CheckReply) setVerdict(v make24.Verdict) {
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

func (r *CheckReply) Outcome() (string, bool) {
	if r.Correct {
		return "correct", true
	}
	return "wrong (" + string(r.Reason) + ")", false
}

type checkRequest struct {
	puzzleRequest
	Check
	Answer json.RawMessage
}

func (r *checkRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	if r.Answer == nil {
		return nil, errors.New(`the request has no field "answer"`)
	}
	q, err := r.question(&r.Check)
	if err == nil {
		q.answer, err = rows.JSONAnswer(string(r.Answer), len(q.Numbers), r.Extracts())
	}
	if err != nil {
		return nil, err
	}
	return r.Do(ctx, s, q)
}

func newCheckRequest(lang make24.Language) request {
	return &checkRequest{puzzleRequest: newPuzzleRequest(lang)}
}
