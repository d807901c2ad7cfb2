package make24

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/make24/internal/cardtext"
)

// savedVersion names the saved form, and with it the order of a seed's puzzles.
// Users store it, so every version that was ever written must still be read.
const savedVersion = 1

// These keep a few bytes from standing for a deck that fills the memory.
const (
	maxSavedCards      = 1_000_000
	cardsLaidOutAtOnce = 1 << 14
)

// A savedDealer is the stored form of a Dealer, which docs/dealing.md describes.
type savedDealer struct {
	Version         int      `json:"v"`
	Deck            string   `json:"deck"`
	Size            int      `json:"size"`
	Targets         string   `json:"targets"`
	Rules           Rules    `json:"rules,omitzero"`
	Level           Level    `json:"level,omitzero"`
	Outcome         Outcome  `json:"outcome,omitzero"`
	UnsolvableShare float64  `json:"unsolvable_share,omitzero"`
	Split           Split    `json:"split,omitzero"`
	TestShare       float64  `json:"test_share,omitzero"`
	Shuffle         bool     `json:"shuffle,omitzero"`
	Seed            uint64   `json:"seed,string"` // JavaScript would round a number
	Main            [4]int64 `json:"at,omitzero"`
	Unsolvable      [4]int64 `json:"unsolvable_at,omitzero"`
}

// MarshalJSON saves d, with its game and its place but without its Settings and Filter: about 100 bytes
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
	if r.deck.count() > maxSavedCards {
		return nil, fmt.Errorf("%w: a saved dealer has at most %d cards, not %d", ErrLimit, maxSavedCards, r.deck.count())
	}
	saved := savedDealer{
		Version: savedVersion, Deck: r.deck.String(), Size: r.game.Size,
		Targets: formatRange(r.game.MinTarget, r.game.MaxTarget), Rules: r.game.Rules,
		Level: cmp.Or(d.place.main.standIn, r.level), UnsolvableShare: r.unsolvableShare, Split: r.split, TestShare: r.testShare, Shuffle: r.shuffle,
		Seed: r.seed, Main: d.place.main.numbers(), Unsolvable: d.place.unsolvable.numbers(),
	}
	if r.outcome != Solvable {
		saved.Outcome = r.outcome
	}
	return json.Marshal(saved)
}

// UnmarshalJSON makes d the dealer that was saved, which goes on with the puzzle that would have
// come next. It keeps d's Settings and Filter. On an error, which matches [ErrInvalid] or [ErrLimit], d stays as it was.
//
// Its cost is in proportion to the text, in which a few bytes may stand for a million cards. So if a deck has over
// 16,384 cards more than the text has bytes, Game.Deck stays nil until the first deal lays it out, within the Settings.
//
// An object that is not in the saved form sets d's fields by their Go names, as in a file of settings.
func (d *Dealer) UnmarshalJSON(data []byte) error {
	var form struct{ V, Deck json.RawMessage }
	if json.Unmarshal(data, &form) == nil && form.V == nil && form.Deck == nil {
		return d.setFields(data)
	}
	resumed, err := resume(data)
	if err != nil {
		return fmt.Errorf("the saved dealer cannot be read: %w", err)
	}
	resumed.Settings, resumed.Filter = d.Settings, d.Filter
	*d = resumed
	return nil
}

// dealerFields is a Dealer without its methods, so that they do not call themselves.
type dealerFields Dealer

func (d *Dealer) setFields(data []byte) error {
	set := dealerFields(*d)
	set.Game.Deck = slices.Clone(set.Game.Deck) // the decoder writes into it
	if err := json.Unmarshal(data, &set); err != nil {
		return fmt.Errorf("%w: the dealer's fields cannot be read: %w", ErrInvalid, err)
	}
	*d = Dealer(set)
	return nil
}

func resume(data []byte) (Dealer, error) {
	var saved savedDealer
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields() // one that was dropped would change the puzzles
	err := decoder.Decode(&saved)
	switch {
	case saved.Version != savedVersion && (err == nil || saved.Version != 0):
		return Dealer{}, fmt.Errorf("%w: its version is %d, and this release reads version %d", ErrInvalid, saved.Version, savedVersion)
	case err != nil:
		return Dealer{}, fmt.Errorf("%w: %v", ErrInvalid, err)
	}
	d := Dealer{
		Game: Game{Size: saved.Size, Rules: saved.Rules}, Level: saved.Level, Seed: saved.Seed, Outcome: saved.Outcome,
		UnsolvableShare: saved.UnsolvableShare, Split: saved.Split, TestShare: saved.TestShare, Shuffle: saved.Shuffle,
	}
	deck, err := parseDeck(saved.Deck)
	if err != nil {
		return Dealer{}, err
	}
	d.Game.MinTarget, d.Game.MaxTarget, err = cardtext.ParseRange(saved.Targets)
	if err != nil {
		return Dealer{}, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	for w, numbers := range map[*walk][4]int64{&d.place.main: saved.Main, &d.place.unsolvable: saved.Unsolvable} {
		w.walkPlace = walkPlace{pass: numbers[0], tried: numbers[1], found: numbers[2], pool: numbers[3]}
		if !w.isPossible() {
			return Dealer{}, fmt.Errorf("%w: no dealer comes to the place %v", ErrInvalid, numbers)
		}
	}
	if err := d.Game.validateDeck(deck.count(), deck.firsts()); err != nil {
		return Dealer{}, err
	}
	if deck.count() <= cardsLaidOutAtOnce+len(data) {
		d.Game.Deck = deck.cards()
	}
	d.request = d.newRequest(deck)
	return d, d.start()
}

func (p walkPlace) numbers() [4]int64 { return [4]int64{p.pass, p.tried, p.found, p.pool} }

func (p walkPlace) isPossible() bool {
	numbers := p.numbers()
	return slices.Min(numbers[:]) >= 0 && slices.Max(numbers[:]) <= maxDealt &&
		p.found <= p.tried && (p.pass == 0) == (p.pool == 0) && p.pass <= maxDealt/max(p.pool, 1)
}

// deckRuns is a deck in short form.
type deckRuns []run

// A run is some cards that each are 1 more than the last, and have as many copies.
type run struct {
	first          Rat
	length, copies int
}

// card returns the run's ith card. The first is shared and not copied, as it may be a long number.
func (r run) card(i int) Rat {
	if i == 0 {
		return r.first
	}
	return r.first.Add(Int(i))
}

// runsOf returns a deck in as few runs as it can. Only integers that fit an int64 form runs of more than one.
func runsOf(piles []pile) (deck deckRuns) {
	for i, p := range piles {
		n, fits := p.card.Int64()
		if i > 0 && fits && n != math.MinInt64 && piles[i-1].copies == p.copies && piles[i-1].card.Equal(Int(n-1)) {
			deck[len(deck)-1].length++
		} else {
			deck = append(deck, run{p.card, 1, p.copies})
		}
	}
	return deck
}

func (d deckRuns) count() (cards int) {
	for _, r := range d {
		cards += r.length * r.copies
	}
	return cards
}

// firsts returns the lowest card of each run. If the rules allow that, they allow the rest.
func (d deckRuns) firsts() (cards []Rat) {
	for _, r := range d {
		cards = append(cards, r.first)
	}
	return cards
}

func (d deckRuns) cards() []Rat {
	cards := make([]Rat, 0, d.count())
	for _, r := range d {
		for i := range r.length * r.copies {
			cards = append(cards, r.card(i/r.copies))
		}
	}
	return cards
}

// String writes each run as one word: "1..10x2 25 50 75 100".
func (d deckRuns) String() string {
	words := make([]string, len(d))
	for i, r := range d {
		words[i] = r.first.String()
		if r.length > 1 {
			words[i] += ".." + r.card(r.length-1).String()
		}
		if r.copies > 1 {
			words[i] += "x" + strconv.Itoa(r.copies)
		}
	}
	return strings.Join(words, " ")
}

func parseDeck(text string) (deck deckRuns, err error) {
	count := 0
	for word := range strings.FieldsSeq(text) {
		r, err := cardtext.ParseRun(word)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
		}
		first, err := ParseRat(r.First)
		if err != nil {
			return nil, err
		}
		if r.Steps >= uint64((maxSavedCards-count)/r.Copies) {
			return nil, fmt.Errorf("%w: its deck has more than %d cards", ErrLimit, maxSavedCards)
		}
		deck = append(deck, run{first, int(r.Steps) + 1, r.Copies})
		count += (int(r.Steps) + 1) * r.Copies
	}
	return deck, nil
}

func formatRange(low, high int64) string {
	if low == high {
		return strconv.FormatInt(low, 10)
	}
	return fmt.Sprintf("%d..%d", low, high)
}
