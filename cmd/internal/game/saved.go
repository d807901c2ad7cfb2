package game

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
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

// Limits on a game, whether flags, a request or a saved round describe it.
const (
	MaxHandSize = 20
	MaxDeckSize = 400_000 // a deck takes 10 MB, and a few milliseconds to lay out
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
func Resume(ctx context.Context, data []byte, settings make24.Settings) (*Round, error) {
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
	dealer, err := resumeDealer(saved.Dealer)
	if err != nil {
		return nil, err
	}
	dealer.Settings = settings
	if dealer.Game.Deck == nil { // the library lays out a large deck only when the dealer is first used
		if err := dealer.Skip(ctx, 0); err != nil {
			return nil, err
		}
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

// resumeDealer refuses a game past the limits before its deck is laid out.
func resumeDealer(data []byte) (dealer make24.Dealer, err error) {
	var game struct {
		Deck string
		Size int
	}
	json.Unmarshal(data, &game) // the library reports what is malformed
	if game.Size > MaxHandSize {
		return dealer, fmt.Errorf("its saved dealer has hands of %d cards, and the most is %d", game.Size, MaxHandSize)
	}
	if deckSize(game.Deck, game.Size) > MaxDeckSize {
		return dealer, fmt.Errorf("its saved dealer has too large a deck: for hands of %d, the most is %d different cards, or %d in all",
			game.Size, MaxDeckSize/max(game.Size, 1), MaxDeckSize)
	}
	err = json.Unmarshal(data, &dealer)
	return dealer, err
}

// deckSize counts the cards in a saved deck, such as "1..10x2 25 50". Each different card counts at least
// handSize times, as in a range of numbers, since the work of dealing grows with that product.
func deckSize(deck string, handSize int) (size float64) {
	for word := range strings.FieldsSeq(deck) {
		cards, times, _ := strings.Cut(word, "x")
		copies, _ := strconv.Atoi(times)
		different := 1.0
		if from, to, isRange := strings.Cut(cards, ".."); isRange {
			low, _ := strconv.ParseInt(from, 10, 64)
			high, _ := strconv.ParseInt(to, 10, 64)
			different += float64(uint64(max(low, high) - low))
		}
		size += different * float64(max(copies, handSize, 1))
	}
	return size
}

func isOfGame(p make24.Puzzle, g make24.Game) bool {
	target, isInt := p.Target.Int64()
	if !isInt || target < g.MinTarget || target > g.MaxTarget || len(p.Numbers) != g.Size || p.Rules != g.Rules {
		return false
	}
	deck := slices.Clone(g.Deck)
	for _, x := range p.Numbers {
		i := slices.IndexFunc(deck, x.Equal)
		if i < 0 {
			return false
		}
		deck = slices.Delete(deck, i, i+1)
	}
	return true
}
