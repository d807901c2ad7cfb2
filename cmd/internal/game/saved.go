package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/make24"
)

// savedVersion names the saved form. Browsers store it, so every version that was ever written must still be read.
const savedVersion = 1

// Limits on a saved round, which anyone may have written.
const (
	maxSavedBytes = 32 << 10 // the most moves and hints take about half of this
	maxCount      = 1 << 30  // keeps a tally from overflowing on any machine
	maxTimeLeft   = 24 * time.Hour
)

// savedRound is the stored form of a Round, which docs/play.md describes.
type savedRound struct {
	Version    int             `json:"v"`
	Mode       Mode            `json:"mode"`
	Scoring    Scoring         `json:"scoring"`
	Hands      int             `json:"hands,omitzero"`
	TimeLeftMS int64           `json:"time_left_ms,omitzero"`
	Tally      Tally           `json:"tally"`
	Dealer     json.RawMessage `json:"dealer"` // read last, and only once, as a few bytes can name a large deck
	Hand       Hand            `json:"hand"`
}

// Save returns the round as JSON, for [Resume].
func (r *Round) Save() ([]byte, error) {
	dealer, err := json.Marshal(r.Dealer)
	if err != nil {
		return nil, err
	}
	return json.Marshal(savedRound{savedVersion, r.Mode, r.Scoring, r.Hands, r.TimeLeft.Milliseconds(), r.Tally, dealer, r.Hand})
}

// Resume returns the round that was saved, with settings for its searches. It refuses one that breaks the rules
// or the limits. It cannot tell whether the score was earned.
func Resume(data []byte, settings make24.Settings) (*Round, error) {
	if len(data) > maxSavedBytes {
		return nil, fmt.Errorf("it is longer than %d bytes", maxSavedBytes)
	}
	var saved savedRound
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&saved)
	if saved.Version != savedVersion && (err == nil || saved.Version != 0) {
		return nil, fmt.Errorf("its version is %d, and this release reads version %d", saved.Version, savedVersion)
	}
	if err != nil {
		return nil, err
	}
	if err := saved.validate(); err != nil {
		return nil, err
	}
	dealer := make24.Dealer{Settings: settings}
	if err := json.Unmarshal(saved.Dealer, &dealer); err != nil {
		return nil, err
	}
	if !isOfGame(saved.Hand.Position.Puzzle(), dealer.Game) {
		return nil, errors.New("its hand is not one of its dealer's game")
	}
	r := &Round{
		Mode: saved.Mode, Scoring: saved.Scoring, Hands: saved.Hands, TimeLeft: time.Duration(saved.TimeLeftMS) * time.Millisecond,
		Tally: saved.Tally, Dealer: dealer, Hand: saved.Hand,
	}
	r.Hand.Position = r.Hand.Position.WithSettings(settings)
	return r, nil
}

func (s savedRound) validate() error {
	t := s.Tally
	counts := []int{s.Hands, t.Played, t.Solved, t.Declared, t.Score, t.Streak, t.BestStreak}
	switch {
	case !slices.Contains(Modes, s.Mode):
		return fmt.Errorf("its mode is %.30q, and not one of %v", s.Mode, Modes)
	case s.Scoring != ByLevel && s.Scoring != ByDistance:
		return fmt.Errorf("its scoring is %.30q, and not %s or %s", s.Scoring, ByLevel, ByDistance)
	case slices.Min(counts) < 0 || slices.Max(counts) > maxCount:
		return fmt.Errorf("it has a count outside 0 to %d", maxCount)
	case !slices.IsSorted([]int{t.Streak, t.BestStreak, t.Solved, t.Played - t.Declared}):
		return errors.New("its tally does not add up")
	case s.TimeLeftMS < 0 || s.TimeLeftMS > maxTimeLeft.Milliseconds():
		return fmt.Errorf("its time is outside 0 to %v", maxTimeLeft)
	case s.Dealer == nil || string(s.Dealer) == "null":
		return errors.New("it has no dealer")
	case !slices.Contains([]make24.Level{"", make24.Easy, make24.Medium, make24.Hard}, s.Hand.Level):
		return fmt.Errorf("its hand has the level %.30q", s.Hand.Level)
	case len(s.Hand.Hints) > maxHints:
		return fmt.Errorf("its hand has more than %d hints", maxHints)
	}
	return nil
}

func isOfGame(p make24.Puzzle, g make24.Game) bool {
	target, isInt := p.Target.Int64()
	if !isInt || target < g.MinTarget || target > g.MaxTarget || len(p.Numbers) != g.Size || p.Rules != g.Rules {
		return false
	}
	return !slices.ContainsFunc(p.Numbers, func(x make24.Rat) bool { return copies(x, p.Numbers) > copies(x, g.Deck) })
}
