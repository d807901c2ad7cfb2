package make24

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/make24/internal/cardtext"
)

// The versions of the saved form. Users store it, so every version that was ever written must still be read.
// Both have the same fields, and the same order of a seed's puzzles.
const (
	firstVersion      = 1 // if it has dealt, its level may be a stand-in: see confirmLevel
	exactLevelVersion = 2 // it has dealt, and its level is the one that was asked for
)

// A savedDealer is the stored form of a Dealer, which docs/dealing.md describes.
type savedDealer struct {
	Version int    `json:"v"`
	Deck    string `json:"deck"`
	Size    int    `json:"size"`
	Targets string `json:"targets"`
	Rules   Rules  `json:"rules,omitzero"`
	dealChoice
	Seed       uint64   `json:"seed,string"` // JavaScript would round a number
	Main       [4]int64 `json:"at,omitzero"`
	Unsolvable [4]int64 `json:"unsolvable_at,omitzero"`
}

// MarshalJSON saves d, with its game and its place but without its Settings, Accept and Filter: about 100 bytes
// for the 24 game, however far it has come. The form has a version, and later releases will read it.
// A Dealer with no game is null. It is an error if any other could not deal, or has over a million cards.
// To save it within a struct, give it a field: if it is embedded, this method stands in for the struct's.
func (d Dealer) MarshalJSON() ([]byte, error) {
	if d.request == nil && d.Game.Deck == nil {
		return []byte("null"), nil
	}
	if err := d.start(); err != nil {
		return nil, err
	}
	r := d.request
	if len(r.game.Deck) > maxDeckCards {
		return nil, fmt.Errorf("%w: a saved dealer has at most %d cards, not %d", ErrLimit, maxDeckCards, len(r.game.Deck))
	}
	saved := savedDealer{
		Version: firstVersion, Deck: formatDeck(r.game.piles()), Size: r.game.Size,
		Targets: formatRange(r.game.MinTarget, r.game.MaxTarget), Rules: r.game.Rules,
		dealChoice: r.dealChoice, Seed: r.seed, Main: d.main.numbers(), Unsolvable: d.unsolvable.numbers(),
	}
	if d.hasDealtWithLevel() && !d.mayBeStandIn {
		saved.Version = exactLevelVersion
	}
	if saved.Outcome == Solvable {
		saved.Outcome = ""
	}
	return json.Marshal(saved)
}

// UnmarshalJSON makes d the dealer that was saved, which goes on with the puzzle that would have
// come next. It keeps d's Settings, Accept and Filter. On an error, which matches [ErrInvalid] or [ErrLimit], d stays as it was.
// The deck is read by [ParseDeck], so a few bytes of text may take 24 MB. If an earlier release saved d at a
// level that no puzzle of its game has now, the next deal sets Level to the nearest that some have.
//
// An object that is not in the saved form sets d's fields by their Go names, as in a file of settings.
// In either form, an unknown field is an error, as to drop it would change the puzzles.
func (d *Dealer) UnmarshalJSON(data []byte) error {
	var form struct{ V, Deck json.RawMessage }
	if json.Unmarshal(data, &form) == nil && form.V == nil && form.Deck == nil {
		return d.setFields(data)
	}
	resumed, err := resume(data)
	if err != nil {
		return fmt.Errorf("the saved dealer cannot be read: %w", err)
	}
	resumed.Settings, resumed.Accept, resumed.Filter = d.Settings, d.Accept, d.Filter
	*d = resumed
	return nil
}

func (d *Dealer) setFields(data []byte) error {
	type dealerFields Dealer // without its methods, so that UnmarshalJSON does not call itself
	set := dealerFields(*d)
	set.Game.Deck = slices.Clone(set.Game.Deck) // the decoder writes into these two
	if set.Large != nil {
		set.Large = new(*set.Large)
	}
	if err := unmarshalKnownFields(data, &set); err != nil {
		return fmt.Errorf("%w: the dealer's fields cannot be read: %w", ErrInvalid, err)
	}
	*d = Dealer(set)
	return nil
}

func unmarshalKnownFields(data []byte, v any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(v)
}

func resume(data []byte) (Dealer, error) {
	var saved savedDealer
	err := unmarshalKnownFields(data, &saved)
	switch {
	case saved.Version != firstVersion && saved.Version != exactLevelVersion && (err == nil || saved.Version != 0):
		return Dealer{}, fmt.Errorf("%w: its version is %d, and this release reads up to %d", ErrInvalid, saved.Version, exactLevelVersion)
	case err != nil:
		return Dealer{}, fmt.Errorf("%w: %v", ErrInvalid, err)
	}
	d := Dealer{
		Game: Game{Size: saved.Size, Rules: saved.Rules}, Level: saved.Level, Large: saved.Large, Seed: saved.Seed, Outcome: saved.Outcome,
		UnsolvableShare: saved.UnsolvableShare, Split: saved.Split, TestShare: saved.TestShare, Shuffle: saved.Shuffle,
	}
	if d.Game.MinTarget, d.Game.MaxTarget, err = cardtext.ParseRange(saved.Targets); err != nil {
		return Dealer{}, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	if err := cmp.Or(d.main.setNumbers(saved.Main), d.unsolvable.setNumbers(saved.Unsolvable)); err != nil {
		return Dealer{}, err
	}
	if d.Game.Deck, err = ParseDeck(saved.Deck); err == nil {
		err = d.start()
	}
	d.mayBeStandIn = saved.Version == firstVersion && d.hasDealtWithLevel()
	return d, err
}

func (d *Dealer) hasDealtWithLevel() bool { return d.Level != "" && d.main.dealt() > 0 }

// confirmLevel lets a dealer go on that an earlier release saved. Where a game lacked the level that was asked for, that
// release dealt and saved a stand-in, by scores that have changed since. If a new walk finds no puzzle of that
// level, d takes the nearest that it does find.
func (d *Dealer) confirmLevel(ctx context.Context) error {
	if !d.mayBeStandIn {
		return nil
	}
	_, err := new(walk).next(ctx, dealSearch{dealRequest: d.request, settings: d.Settings, walkOutcome: Solvable, isSkipping: true})
	switch noFit, isNoFit := errors.AsType[*NoFitError](err); {
	case err != nil && !isNoFit:
		return err
	case err == nil || noFit.Levels == nil:
	case d.Level == Hard:
		d.Level = noFit.Levels[len(noFit.Levels)-1]
	default:
		d.Level = noFit.Levels[0]
	}
	d.mayBeStandIn = false
	return d.start()
}

func (p walkPlace) numbers() [4]int64 { return [4]int64{p.pass, p.tried, p.found, p.pool} }

func (p *walkPlace) setNumbers(n [4]int64) error {
	*p = walkPlace{pass: n[0], tried: n[1], found: n[2], pool: n[3]}
	if slices.Min(n[:]) < 0 || slices.Max(n[:]) > maxDealt || p.found > p.tried || (p.pass == 0) != (p.pool == 0) || p.pass > maxDealt/max(p.pool, 1) {
		return fmt.Errorf("%w: no dealer comes to the place %v", ErrInvalid, n)
	}
	return nil
}

// maxDeckCards keeps a few bytes of text from standing for a deck that fills the memory.
const maxDeckCards = 1_000_000

// ParseDeck reads the Deck of a [Game]: cards as in a hand, and runs of integers, each with x before any count of copies.
// Countdown's is "1..10x2 25 50 75 100". It takes up to a million cards. Errors match [ErrInvalid] or [ErrLimit].
func ParseDeck(text string) (deck []Rat, err error) {
	runs, err := cardtext.ParseRuns(text)
	if err != nil {
		return nil, fmt.Errorf("%w: in the deck, %w", ErrInvalid, err)
	}
	for _, run := range runs {
		first, err := cardtext.ParseCard(run.First, ParseRat)
		if err != nil {
			return nil, err
		}
		if run.Steps >= uint64((maxDeckCards-len(deck))/run.Copies) {
			return nil, fmt.Errorf("%w: the deck has more than %d cards", ErrLimit, maxDeckCards)
		}
		deck = slices.Grow(deck, int(run.Steps+1)*run.Copies)
		for step := range run.Steps + 1 {
			card := first.Add(Int(step))
			for range run.Copies {
				deck = append(deck, card)
			}
		}
	}
	return deck, nil
}

// formatDeck writes a deck for ParseDeck, in as few runs as it can.
func formatDeck(piles []pile) string {
	var words []string
	for len(piles) > 0 {
		length := 1
		for length < len(piles) && piles[length].follows(piles[length-1]) {
			length++
		}
		word := piles[0].card.String()
		if length > 1 {
			word += ".." + piles[length-1].card.String()
		}
		if piles[0].copies > 1 {
			word += "x" + strconv.Itoa(piles[0].copies)
		}
		words, piles = append(words, word), piles[length:]
	}
	return strings.Join(words, " ")
}

// follows reports whether p comes next after q in a run, which holds only integers that fit an int64.
func (p pile) follows(q pile) bool {
	n, fits := p.card.Int64()
	return fits && n != math.MinInt64 && p.copies == q.copies && q.card.Equal(Int(n-1))
}

func formatRange(low, high int64) string {
	if low == high {
		return strconv.FormatInt(low, 10)
	}
	return fmt.Sprintf("%d..%d", low, high)
}
