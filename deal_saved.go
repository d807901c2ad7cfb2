package make24

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// savedVersion names the saved form, and with it the order of a seed's puzzles.
// Users store it, so every version that was ever written must still be read.
const savedVersion = 1

// maxSavedCards keeps a few bytes from standing for a deck that fills the memory.
const maxSavedCards = 1_000_000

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

// MarshalJSON saves d, with its game and its place but without its Settings: about 100 bytes for
// the 24 game, however far it has come. The form has a version, and later releases will read it.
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
	if len(r.game.Deck) > maxSavedCards {
		return nil, fmt.Errorf("%w: a saved dealer has at most %d cards, not %d", ErrLimit, maxSavedCards, len(r.game.Deck))
	}
	saved := savedDealer{
		Version: savedVersion, Deck: formatDeck(r.piles), Size: r.game.Size,
		Targets: formatRange(r.game.MinTarget, r.game.MaxTarget), Rules: r.game.Rules,
		Level: r.level, UnsolvableShare: r.unsolvableShare, Split: r.split, TestShare: r.testShare, Shuffle: r.shuffle,
		Seed: r.seed, Main: d.place.main.numbers(), Unsolvable: d.place.unsolvable.numbers(),
	}
	if r.outcome != Solvable {
		saved.Outcome = r.outcome
	}
	return json.Marshal(saved)
}

// UnmarshalJSON makes d the dealer that was saved, which goes on with the puzzle that would have
// come next. It keeps d's Settings. On an error, which matches [ErrInvalid] or [ErrLimit], d stays as it was.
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
	resumed.Settings = d.Settings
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
	d.Game.Deck, err = parseDeck(saved.Deck)
	if err != nil {
		return Dealer{}, err
	}
	d.Game.MinTarget, d.Game.MaxTarget, err = parseRange(saved.Targets)
	if err != nil {
		return Dealer{}, err
	}
	for w, numbers := range map[*walk][4]int64{&d.place.main: saved.Main, &d.place.unsolvable: saved.Unsolvable} {
		w.walkPlace = walkPlace{pass: numbers[0], tried: numbers[1], found: numbers[2], pool: numbers[3]}
		if !w.isPossible() {
			return Dealer{}, fmt.Errorf("%w: no dealer comes to the place %v", ErrInvalid, numbers)
		}
	}
	return d, d.start()
}

func (p walkPlace) numbers() [4]int64 { return [4]int64{p.pass, p.tried, p.found, p.pool} }

func (p walkPlace) isPossible() bool {
	numbers := p.numbers()
	return slices.Min(numbers[:]) >= 0 && slices.Max(numbers[:]) <= maxDealt &&
		p.found <= p.tried && (p.pass == 0) == (p.pool == 0) && p.pass <= maxDealt/max(p.pool, 1)
}

// formatDeck writes runs of whole cards with as many copies as one word: "1..10x2 25 50 75 100".
func formatDeck(piles []pile) string {
	var words []string
	for len(piles) > 0 {
		first, length := piles[0], 1
		word := first.card.String()
		if low, ok := first.card.Int64(); ok {
			for length < len(piles) && piles[length].copies == first.copies && piles[length].card.Equal(Int(low+int64(length))) {
				length++
			}
			word = formatRange(low, low+int64(length-1))
		}
		if first.copies > 1 {
			word += "x" + strconv.Itoa(first.copies)
		}
		words = append(words, word)
		piles = piles[length:]
	}
	return strings.Join(words, " ")
}

func parseDeck(text string) (deck []Rat, err error) {
	for word := range strings.FieldsSeq(text) {
		cards, times, hasCopies := strings.Cut(word, "x")
		if !hasCopies {
			times = "1"
		}
		copies, err := strconv.Atoi(times)
		if err != nil || copies < 1 {
			return nil, fmt.Errorf("%w: %s is no count of cards", ErrInvalid, excerpt(times))
		}
		first, steps, err := parseCards(cards)
		if err != nil {
			return nil, err
		}
		if steps >= uint64((maxSavedCards-len(deck))/copies) {
			return nil, fmt.Errorf("%w: its deck has more than %d cards", ErrLimit, maxSavedCards)
		}
		for step := range int(steps) + 1 {
			deck = append(deck, slices.Repeat([]Rat{first.Add(Int(step))}, copies)...)
		}
	}
	return deck, nil
}

// parseCards reads a card or a run of them, as the first and the count of those that follow it.
func parseCards(text string) (first Rat, steps uint64, err error) {
	if !strings.Contains(text, "..") {
		first, err = ParseRat(text)
		return first, 0, err
	}
	low, high, err := parseRange(text)
	return Int(low), uint64(high - low), err
}

func formatRange(low, high int64) string {
	if low == high {
		return strconv.FormatInt(low, 10)
	}
	return fmt.Sprintf("%d..%d", low, high)
}

func parseRange(text string) (low, high int64, err error) {
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		to = from
	}
	low, lowErr := strconv.ParseInt(from, 10, 64)
	high, highErr := strconv.ParseInt(to, 10, 64)
	if lowErr != nil || highErr != nil || low > high {
		return 0, 0, fmt.Errorf("%w: %s is no range of integers", ErrInvalid, excerpt(text))
	}
	return low, high, nil
}
