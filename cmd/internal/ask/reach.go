package ask

import (
	"cmp"
	"context"
	"fmt"

	"example.com/make24"
)

// Reach is the task of listing the integers that a hand can make.
type Reach struct {
	From, To  optionalInt
	Solutions bool   `json:"solutions"`
	Notation  string `json:"notation"`

	maxRange uint64 // the most targets; 0 for no limit
	from, to int64
	notation Notation
}

func (t *Reach) Prepare(g make24.Game) (err error) {
	t.from, t.to = targetRange(g, t.From, t.To)
	if t.maxRange > 0 && t.from <= t.to && uint64(t.to-t.from) >= t.maxRange {
		return fmt.Errorf("%w: a request may ask for %d targets, and %d to %d has more", make24.ErrLimit, t.maxRange, t.from, t.to)
	}
	t.notation, err = Notations.choose("notation", cmp.Or(t.Notation, "plain"))
	return err
}

func (t *Reach) Do(ctx context.Context, s make24.Settings, q Question) (Reply, error) {
	p := make24.Puzzle{Numbers: q.Numbers, Rules: q.Rules}
	r := &ReachReply{Heading: q.Heading, From: make24.Int(t.from), To: make24.Int(t.to)}
	if t.Solutions {
		found, err := s.ReachSolutions(ctx, p, t.from, t.to)
		if err != nil {
			return nil, err
		}
		r.Reachable, r.Solutions, r.Unreachable = []make24.Rat{}, []string{}, []make24.Rat{}
		for offset := range t.to - t.from + 1 {
			x, next := make24.Int(t.from+offset), len(r.Reachable)
			if next < len(found) && found[next].Value().Equal(x) {
				r.Reachable, r.Solutions = append(r.Reachable, x), append(r.Solutions, t.notation.expr(found[next]))
			} else {
				r.Unreachable = append(r.Unreachable, x)
			}
		}
	} else {
		reached, err := s.Reach(ctx, p, t.from, t.to)
		if err != nil {
			return nil, err
		}
		r.Reachable = make24.Ints(reached...)
	}
	if uint64(len(r.Reachable)) <= uint64(t.to-t.from) {
		r.addCaveat()
	}
	return r, nil
}

// A ReachReply is the reply of [Reach].
type ReachReply struct {
	Heading
	From      make24.Rat   `json:"from"`
	To        make24.Rat   `json:"to"`
	Reachable []make24.Rat `json:"reachable"`
	// These come with the option Solutions, which bounds the range.
	Solutions   []string     `json:"solutions,omitzero"` // one for each that is reachable
	Unreachable []make24.Rat `json:"unreachable,omitzero"`
}

func (ReachReply) Outcome() (string, bool) { return "listed", true }

type reachRequest struct {
	puzzleRequest
	Reach
}

func (r *reachRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	r.maxRange = maxReachRange
	return r.ask(ctx, s, &r.Reach)
}

func newReachRequest(lang make24.Language) request {
	return &reachRequest{puzzleRequest: newPuzzleRequest(lang)}
}

// maxReachRange is the most targets in one reply.
const maxReachRange = 10_000
