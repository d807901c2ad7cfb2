package ask

import (
	"cmp"
	"context"
	"errors"

	"example.com/make24"
)

// Rate is the task of rating a puzzle.
type Rate struct{}

func (*Rate) Prepare(make24.Game) error { return nil }

func (*Rate) Do(ctx context.Context, s make24.Settings, q Question) (Reply, error) {
	p, err := q.Puzzle()
	if err != nil {
		return nil, err
	}
	rating, err := s.Rate(ctx, p)
	if errors.Is(err, make24.ErrNoSolution) {
		q.addCaveat()
		return &RateReply{Solvability: Solvability{Heading: q.Heading}}, nil
	}
	if err != nil {
		return nil, err
	}
	r := &RateReply{Solvability{q.Heading, true}, &rating.Score, rating.Level, []string{}}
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

// A RateReply says how hard a puzzle is, and why, if it has a solution.
type RateReply struct {
	Solvability
	Difficulty *float64     `json:"difficulty,omitzero"`
	Level      make24.Level `json:"level,omitzero"`
	Reasons    []string     `json:"reasons,omitzero"`
}

func (r *RateReply) Outcome() (string, bool) { return cmp.Or(string(r.Level), unsolvable), r.Solved }

type rateRequest struct{ puzzleRequest }

func (r *rateRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	return r.ask(ctx, s, new(Rate))
}

func newRateRequest(lang make24.Language) request { return &rateRequest{newPuzzleRequest(lang)} }
