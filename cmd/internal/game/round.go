// Package game holds the rules of a round: turns, hints, score, streak and the clock. The terminal and the page
// both play by it. It reads and prints nothing, and has no clock of its own: it is told how much time has passed.
package game

import (
	"context"
	"errors"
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

// Modes lists every mode.
var Modes = []Mode{Challenge, Practice, Timed, Daily}

// HasHints reports whether a player may ask for hints.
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
	Hands   int           // how many hands the round has; 0 for the mode's own count
	Length  time.Duration // how long a Timed round lasts
	Date    time.Time     // the day of a Daily round; only its year, month and day count
}

// A Round is one sitting. Get it from [Start] or [Resume]. After a method returns an error, it cannot go on.
type Round struct {
	Mode     Mode
	Scoring  Scoring
	Hands    int // how many hands the round has; 0 for no end
	TimeLeft time.Duration
	Dealer   make24.Dealer
	Hand     Hand // the hand in play or, once the round is over, the last one
	Tally
}

// A Tally is how a round has gone so far.
type Tally struct {
	Played     int `json:"played"`
	Solved     int `json:"solved"`
	Declared   int `json:"declared,omitzero"` // near misses
	Score      int `json:"score"`
	Streak     int `json:"streak"`
	BestStreak int `json:"best_streak"`
}

// A Hand is a puzzle in play.
type Hand struct {
	Position make24.Position `json:"position"`
	Level    make24.Level    `json:"level,omitzero"` // "" if it has no solution, or is too large to rate
	Hints    []Hint          `json:"hints,omitzero"` // the hints that have been paid for, oldest first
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
	if noFit, ok := errors.AsType[*make24.NoFitError](err); ok && noFit.Levels != nil && r.Played > 0 {
		// An earlier release let a round take a level that its game lacks, and stored it. It goes on at any level.
		r.Dealer.Level = ""
		deal, err = r.Dealer.Deal(ctx)
	}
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

// ChooseLevel sets the level of the hands to come, or any for "". Once the round has begun, the hand in play stays:
// to lose it would be a free skip. If the game has no such level, the error is a [*make24.NoFitError], and nothing changes.
func (r *Round) ChooseLevel(ctx context.Context, level make24.Level) error {
	d := r.Dealer
	switch {
	case r.Mode == Daily:
		return errDailyLevel
	case level == d.Level:
		return nil
	}
	// The seed moves on, or a return to a level would bring back its first hands.
	d = make24.Dealer{Game: d.Game, Level: level, Large: d.Large, Seed: d.Seed + 1, Settings: d.Settings}
	trial := d
	first, err := trial.Deal(ctx)
	switch {
	case err != nil:
		return err
	case r.HasBegun() || r.Over():
		r.Dealer = d
		return nil
	}
	r.Dealer = trial
	return r.layOut(first)
}

// HasBegun reports whether the player has ended a hand, or has a move or a hint on the table.
func (r *Round) HasBegun() bool {
	return r.Played > 0 || len(r.Hand.Hints) > 0 || len(r.Hand.Position.Moves()) > 0
}

// Each day takes the next few puzzles of a fixed seed, and keeps the hardest. To deal only hard
// ones would mean rating every puzzle that is skipped, which costs fifty times as much.
// To change any of these is to change everyone's puzzle.
const (
	dailySeed    = 24
	dailyChoices = 3
	dailyCycle   = 1362 / dailyChoices // days, in which no solvable hand of the 24 game comes twice
)

var errDailyLevel = errors.New("the daily puzzle has its own level")

// dealDaily returns the puzzle of a date, from a dealer that is not yet used.
func dealDaily(ctx context.Context, d *make24.Dealer, date time.Time) (make24.Deal, error) {
	if d.Level != "" {
		return make24.Deal{}, errDailyLevel
	}
	if err := turnToDay(ctx, d, date); err != nil {
		return make24.Deal{}, err
	}
	var hardest make24.Deal
	for i := range dailyChoices {
		deal, err := d.Deal(ctx)
		if err != nil {
			return make24.Deal{}, err
		}
		if i == 0 || levelPoints(deal.Level) > levelPoints(hardest.Level) {
			hardest = deal
		}
	}
	return hardest, nil
}

func turnToDay(ctx context.Context, d *make24.Dealer, date time.Time) error {
	const secondsInDay = 24 * 60 * 60
	day := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, time.UTC).Unix() / secondsInDay

	// Skipping solves every puzzle on the way, which is slow in a large game. But a large game
	// has enough puzzles that a seed for each day will hardly ever repeat one.
	if d.Game.Size > 4 || d.Game.MinTarget != d.Game.MaxTarget {
		d.Seed = uint64(day)
		return nil
	}
	d.Seed = dailySeed
	return d.Skip(ctx, day%dailyCycle*dailyChoices)
}

// A Scoring is a way to score a hand. Under either, each hint takes hintCost off it, down to leastPoints.
type Scoring string

// The scorings.
const (
	ByLevel    Scoring = "level"    // 1, 2 or 3 for an easy, medium or hard hand
	ByDistance Scoring = "distance" // as in Countdown: 10 for the target, 7 within five of it, and 5 within ten
)

const (
	hintCost    = 1
	leastPoints = 1 // a hand that took hints still beats a skip
)

// Worth returns what the hand scores if it is solved now.
func (r *Round) Worth() int {
	if r.Scoring == ByDistance {
		return r.lessHints(10)
	}
	return r.lessHints(levelPoints(r.Hand.Level))
}

func levelPoints(level make24.Level) int {
	switch level {
	case make24.Hard:
		return 3
	case make24.Medium:
		return 2
	}
	return 1
}

// NextHintCost returns what another hint would take off the hand.
func (r *Round) NextHintCost() int { return min(hintCost, r.Worth()-leastPoints) }

func (r *Round) lessHints(points int) int {
	return max(leastPoints, points-hintCost*len(r.Hand.Hints))
}

// A NearMiss is a value on the table that can be declared.
type NearMiss struct {
	Card   make24.Expr
	Away   make24.Rat
	Points int
}

// NearMiss returns the value that Declare would take, or nil if there is none.
func (r *Round) NearMiss() *NearMiss { return r.nearMissIn(r.Hand.Position) }

func (r *Round) nearMissIn(position make24.Position) *NearMiss {
	puzzle, cards := position.Puzzle(), position.Hand()
	if r.Scoring != ByDistance || len(cards) > 1 && !puzzle.Rules.AllowUnused {
		return nil
	}
	var nearest *NearMiss
	for _, card := range cards {
		if !usesRequired(card, puzzle.Rules) {
			continue
		}
		away := card.Value().Sub(puzzle.Target).Abs()
		if nearest == nil || away.Cmp(nearest.Away) < 0 {
			nearest = &NearMiss{Card: card, Away: away}
		}
	}
	switch {
	case nearest == nil:
		return nil
	case nearest.Away.Cmp(make24.Int(5)) <= 0:
		nearest.Points = r.lessHints(7)
	case nearest.Away.Cmp(make24.Int(10)) <= 0:
		nearest.Points = r.lessHints(5)
	default:
		return nil
	}
	return nearest
}
