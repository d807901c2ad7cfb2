package game

import (
	"context"
	"errors"
	"time"

	"example.com/make24"
)

// Each day takes the next few puzzles of one seed's deal, and keeps the hardest. To deal only hard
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

	// Skipping solves every puzzle on the way, which is slow in a large game. But that has
	// so many puzzles that a seed for each day will hardly repeat one.
	if d.Game.Size > 4 || d.Game.MinTarget != d.Game.MaxTarget {
		d.Seed = uint64(day)
		return nil
	}
	d.Seed = dailySeed
	return d.Skip(ctx, day%dailyCycle*dailyChoices)
}
