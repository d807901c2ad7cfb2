// Package game holds the rules of play: turns, score, streak and the clock. It reads and prints nothing.
package game

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/make24"
)

// A Mode is a way to play.
type Mode string

// The modes.
const (
	Challenge Mode = "challenge" // a set count of hands, without hints
	Practice  Mode = "practice"  // hints on request, and no end
	Timed     Mode = "timed"     // as many hands as the clock allows
)

// A Round is one sitting. Set its first fields, then call Start.
type Round struct {
	Mode     Mode
	Hands    int           // after which the round is over; 0 for no end
	Duration time.Duration // of a Timed round
	Dealer   *make24.Dealer
	Now      func() time.Time

	Hand                      make24.Deal
	Played, Solved            int
	Score, Streak, BestStreak int

	hints    int // given for this hand
	deadline time.Time
}

// A Turn is what came of one move.
type Turn struct {
	Verdict make24.Verdict // on an answer
	Hint    string

	// If Finished, the hand is over, and the round has moved on to the next.
	Finished bool
	Points   int
	Others   []make24.Expr // the solutions that the player did not give
}

// Errors for moves that the rules refuse.
var (
	ErrOver    = errors.New("the round is over")
	ErrNoHints = errors.New("hints are for practice mode")
)

// Start deals the first hand, and starts the clock.
func (r *Round) Start(ctx context.Context) (err error) {
	r.Hand, err = r.Dealer.Deal(ctx)
	r.deadline = r.Now().Add(r.Duration)
	return err
}

// TimeLeft returns what is left of a Timed round.
func (r *Round) TimeLeft() time.Duration { return max(0, r.deadline.Sub(r.Now())) }

// TimeIsUp reports whether the clock has ended the round.
func (r *Round) TimeIsUp() bool { return r.Mode == Timed && r.TimeLeft() == 0 }

// Over reports whether the round has ended.
func (r *Round) Over() bool { return r.TimeIsUp() || r.Hands > 0 && r.Played == r.Hands }

// Answer judges an answer. A wrong one costs nothing. A right one scores 1, 2 or 3
// by the level of the hand, less 1 for each hint.
func (r *Round) Answer(ctx context.Context, answer string) (Turn, error) {
	if r.Over() {
		return Turn{}, ErrOver
	}
	verdict, err := r.Dealer.Settings.Check(ctx, r.Hand.Puzzle, answer)
	if err != nil || !verdict.Correct {
		return Turn{Verdict: verdict}, err
	}
	worth := 1 + max(0, slices.Index([]make24.Level{make24.Easy, make24.Medium, make24.Hard}, r.Hand.Level))
	points := max(0, worth-r.hints)
	r.Solved, r.Score, r.Streak = r.Solved+1, r.Score+points, r.Streak+1
	r.BestStreak = max(r.BestStreak, r.Streak)
	return r.finish(ctx, Turn{Verdict: verdict, Points: points})
}

// Skip gives up on the hand, which ends the streak.
func (r *Round) Skip(ctx context.Context) (Turn, error) {
	if r.Over() {
		return Turn{}, ErrOver
	}
	r.Streak = 0
	return r.finish(ctx, Turn{})
}

// Hint gives the next hint. The last one is the solution, and so skips the hand.
func (r *Round) Hint(ctx context.Context) (Turn, error) {
	if r.Mode != Practice {
		return Turn{}, ErrNoHints
	}
	hints, err := r.Dealer.Settings.Hints(ctx, r.Hand.Puzzle)
	if err != nil && !errors.Is(err, make24.ErrNoSolution) {
		return Turn{}, err
	}
	if r.hints >= len(hints)-1 {
		return r.Skip(ctx)
	}
	r.hints++
	return Turn{Hint: hints[r.hints-1]}, nil
}

// Solutions returns those of the hand, or the dealer's alone if the hand is too large to list them in a moment.
func (r *Round) Solutions(ctx context.Context) ([]make24.Expr, error) {
	switch {
	case !r.Hand.Solvable:
		return nil, nil
	case r.Hand.Level == "":
		return []make24.Expr{r.Hand.Solution}, nil
	}
	return r.Dealer.Settings.Solutions(ctx, r.Hand.Puzzle)
}

func (r *Round) finish(ctx context.Context, turn Turn) (_ Turn, err error) {
	if turn.Others, err = r.Solutions(ctx); err != nil {
		return turn, err
	}
	if turn.Verdict.Evaluated {
		turn.Others = slices.DeleteFunc(turn.Others, turn.Verdict.Expr.SameSolution)
	}
	turn.Finished, r.Played, r.hints = true, r.Played+1, 0
	if !r.Over() {
		r.Hand, err = r.Dealer.Deal(ctx)
	}
	return turn, err
}
