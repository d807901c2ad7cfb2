package game

import "example.com/make24"

// A Scoring is a way to score a hand. Under either, each hint takes hintCost off it, down to 0.
type Scoring string

// The scorings.
const (
	ByLevel    Scoring = "level"    // 1, 2 or 3 for an easy, medium or hard hand
	ByDistance Scoring = "distance" // as in Countdown: 10 for the target, 7 within five of it, and 5 within ten
)

const hintCost = 1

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
func (r *Round) NextHintCost() int { return min(hintCost, r.Worth()) }

func (r *Round) lessHints(points int) int { return max(0, points-hintCost*len(r.Hand.Hints)) }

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
		away := card.Value().Sub(puzzle.Target).Abs()
		if nearest == nil || away.Cmp(nearest.Away) < 0 {
			nearest = &NearMiss{Card: card, Away: away}
		}
	}
	switch {
	case nearest.Away.Cmp(make24.Int(5)) <= 0:
		nearest.Points = r.lessHints(7)
	case nearest.Away.Cmp(make24.Int(10)) <= 0:
		nearest.Points = r.lessHints(5)
	default:
		return nil
	}
	return nearest
}
