// Package game holds the rules of a round: turns, hints, score, streak and the clock. The terminal and the page
// both play by it. It reads and prints nothing, and has no clock of its own: it is told how much time has passed.
package game

import (
	"context"
	"fmt"
	"time"

	"example.com/make24"
)

// A Mode is a way to play.
type Mode string

// The modes.
const (
	Challenge Mode = "challenge" // a set count of hands, without hints
	Practice  Mode = "practice"  // hints on request, and no end
	Timed     Mode = "timed"     // as many hands as the clock allows, without hints
	Daily     Mode = "daily"     // one hand, which the date picks
)

// Modes lists them all.
var Modes = []Mode{Challenge, Practice, Timed, Daily}

// HasHints reports whether a player may ask for them.
func (m Mode) HasHints() bool { return m == Practice || m == Daily }

// The usual lengths of a round.
const (
	ChallengeHands = 10
	TimedLength    = 2 * time.Minute
)

// A Setup says what round to play.
type Setup struct {
	Mode    Mode
	Scoring Scoring
	Dealer  make24.Dealer // not yet used
	Hands   int           // after which the round is over; 0 for the mode's own count
	Length  time.Duration // of a Timed round
	Date    time.Time     // of a Daily one; only its year, month and day count
}

// A Round is one sitting. Get it from [Start] or [Resume]. After a method returns an error, it cannot go on.
type Round struct {
	Mode     Mode
	Scoring  Scoring
	Hands    int // after which the round is over; 0 for no end
	TimeLeft time.Duration
	Dealer   make24.Dealer
	Hand     Hand // in play or, once the round is over, the last
	Tally
}

// A Tally is how a round has gone so far.
type Tally struct {
	Played     int `json:"played"`
	Solved     int `json:"solved"`
	Score      int `json:"score"`
	Streak     int `json:"streak"`
	BestStreak int `json:"best_streak"`
}

// A Hand is a puzzle in play.
type Hand struct {
	Position make24.Position `json:"position"`
	Level    make24.Level    `json:"level,omitzero"` // "" if it has no solution, or is too large to rate
	Hints    []Hint          `json:"hints,omitzero"` // that have been paid for, from the first
}

// Start deals the first hand of a round.
func Start(ctx context.Context, s Setup) (*Round, error) {
	r := &Round{Mode: s.Mode, Scoring: s.Scoring, Hands: s.Hands, Dealer: s.Dealer}
	switch s.Mode {
	case Practice:
	case Challenge:
		if r.Hands == 0 {
			r.Hands = ChallengeHands
		}
	case Timed:
		r.TimeLeft = s.Length
	case Daily:
		r.Hands = 1
		deal, err := dealDaily(ctx, &r.Dealer, s.Date)
		if err != nil {
			return nil, err
		}
		return r, r.layOut(deal)
	default:
		return nil, fmt.Errorf("the mode is one of %v, not %.30q", Modes, s.Mode)
	}
	return r, r.deal(ctx)
}

func (r *Round) deal(ctx context.Context) error {
	deal, err := r.Dealer.Deal(ctx)
	if err != nil {
		return err
	}
	return r.layOut(deal)
}

func (r *Round) layOut(deal make24.Deal) error {
	position, err := make24.Start(deal.Puzzle)
	r.Hand = Hand{Position: position.WithSettings(r.Dealer.Settings), Level: deal.Level}
	return err
}

// Pass takes time off the clock, if the round has one and is not over.
func (r *Round) Pass(d time.Duration) {
	if !r.Over() {
		r.TimeLeft = max(0, r.TimeLeft-d)
	}
}

// TimeIsUp reports whether the clock has ended the round.
func (r *Round) TimeIsUp() bool { return r.Mode == Timed && r.TimeLeft == 0 }

// Over reports whether the round has ended.
func (r *Round) Over() bool { return r.TimeIsUp() || r.Hands > 0 && r.Played >= r.Hands }

// SetLevel replaces the hand by one of another level, or of any for "". The tally stays as it is.
func (r *Round) SetLevel(ctx context.Context, level make24.Level) error {
	if r.Mode == Daily {
		return errDailyLevel
	}
	d := r.Dealer
	if level == d.Level || r.Over() {
		return nil
	}
	// The seed moves on, or a return to a level would bring back its first hands.
	r.Dealer = make24.Dealer{Game: d.Game, Level: level, Seed: d.Seed + 1, Settings: d.Settings}
	return r.deal(ctx)
}
