package make24

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"example.com/make24/internal/cardtext"
	"example.com/make24/internal/shuffle"
)

// A Game is a family of puzzles: any Size cards from a Deck, with any integer
// target from MinTarget to MaxTarget. Change the fields of [Classic], [Countdown],
// [Make10], [Krypto], [FourFours] or [Year], or fill in your own.
type Game struct {
	Deck      []Rat `json:"deck"` // each card as many times as a hand may hold it; never modified
	Size      int   `json:"size"`
	MinTarget int64 `json:"min_target"`
	MaxTarget int64 `json:"max_target"`
	Rules     Rules `json:"rules"`
}

// Classic returns the 24 game: four cards from a 52-card deck, to make 24.
func Classic() Game {
	return Game{Deck: deck(1, 13, 4), Size: 4, MinTarget: 24, MaxTarget: 24}
}

// Countdown returns the numbers round of the television game Countdown: six tiles from 1 to 10
// twice, 25, 50, 75 and 100, to make a target from 101 to 999.
func Countdown() Game {
	return Game{
		Deck: append(deck(1, 10, 2), Ints(25, 50, 75, 100)...), Size: 6,
		MinTarget: 101, MaxTarget: 999, Rules: countdownRules(),
	}
}

func countdownRules() Rules { return Rules{AllowUnused: true, NoFractions: true, NoNegatives: true} }

// Make10 returns the train-ticket game: four digits, to make 10.
func Make10() Game {
	return Game{Deck: deck(0, 9, 4), Size: 4, MinTarget: 10, MaxTarget: 10}
}

// Krypto returns the card game Krypto: five numbers and a target, all from 1 to 25, with every step a whole number.
func Krypto() Game {
	return Game{
		Deck: deck(1, 25, 5), Size: 5,
		MinTarget: 1, MaxTarget: 25, Rules: Rules{NoFractions: true, NoNegatives: true},
	}
}

// FourFours returns the puzzle of four fours: make each of 0 to 100 from 4 4 4 4, with
// + - * /, powers, square roots, factorials, joins, the decimal point and repeating decimals.
func FourFours() Game {
	return Game{
		Deck: deck(4, 4, 4), Size: 4, MinTarget: 0, MaxTarget: 100,
		Rules: Rules{Ops: Ops(Add, Sub, Mul, Div, Pow, Sqrt, Factorial), Join: true, Point: true, Repeating: true},
	}
}

// Year returns the year game: make each of 1 to 100 from the four digits of a year, with + - * /,
// powers, square roots, negation, factorials, double factorials, joins and the decimal point.
func Year() Game {
	return Game{
		Deck: deck(0, 9, 4), Size: 4, MinTarget: 1, MaxTarget: 100,
		Rules: Rules{Ops: Ops(Add, Sub, Mul, Div, Pow, Sqrt, Neg, Factorial, DoubleFactorial), Join: true, Point: true},
	}
}

func deck(lowest, highest, copies int) (cards []Rat) {
	for n := lowest; n <= highest; n++ {
		cards = append(cards, slices.Repeat(Ints(n), copies)...)
	}
	return cards
}

// ParseHand reads a hand as people write it, and as the make24 command does: "3 3 8 8", "A 5 5 5" or "[-3, 1/2, 2.5, K]".
// The letters A T J Q K are 1, 10, 11, 12 and 13, and full-width characters will do. A lone word with
// as many characters as g's hands have cards, such as "3388" or "A555", is split into one card for each character.
//
// Nothing else depends on g: the hand may be of any size, even empty, and its cards need not be in the deck.
// A list that is split in two ways, such as "3 3 8 8,24", is refused. Errors match [ErrInvalid] or [ErrLimit].
func (g Game) ParseHand(text string) ([]Rat, error) {
	words := cardtext.Split(text, g.Size)
	if len(words) > cardtext.MaxWords {
		return nil, LimitNumbers.errorf(cardtext.MaxWords, "the list has more than %d items", cardtext.MaxWords)
	}
	hand := make([]Rat, len(words))
	for i, word := range words {
		card, err := cardtext.ParseCard(word, ParseRat)
		if err != nil {
			return nil, err
		}
		hand[i] = card
	}
	if cardtext.IsPacked(text, g.Size) {
		return hand, nil
	}
	if err := cardtext.CheckPunctuation(text, len(hand)); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	return hand, nil
}

func (g Game) validate() error {
	switch {
	case g.Size < 1:
		return fmt.Errorf("%w: a hand needs at least 1 card, not %d", ErrInvalid, g.Size)
	case g.Size > maxNumbers:
		return LimitNumbers.errorf(maxNumbers, "a hand has %d numbers, and the most is %d", g.Size, maxNumbers)
	case g.Size > len(g.Deck):
		return fmt.Errorf("%w: a deck of %d cards is too small for a hand of %d", ErrInvalid, len(g.Deck), g.Size)
	}
	return cmp.Or(validateRange(g.MinTarget, g.MaxTarget), g.Rules.validate(g.Deck))
}

// targets returns the count of targets, which may be more than an int64 holds.
func (g Game) targets() Rat { return Int(g.MaxTarget).Sub(Int(g.MinTarget)).Add(Int(1)) }

func validateRange(from, to int64) error {
	if from > to {
		return fmt.Errorf("%w: the range from %d to %d is empty", ErrInvalid, from, to)
	}
	return nil
}

// A pile is all the copies of one card.
type pile struct {
	card   Rat
	copies int
}

// piles returns the deck in ascending order.
func (g Game) piles() []pile {
	piles := make([]pile, len(g.Deck))
	for i, card := range g.Deck {
		piles[i] = pile{card, 1}
	}
	piles = mergeNeighbours(piles) // or the sort would compare a million copies of a long number
	slices.SortFunc(piles, func(a, b pile) int { return a.card.Cmp(b.card) })
	return mergeNeighbours(piles)
}

// mergeNeighbours joins, in place, each run of piles of the same card.
func mergeNeighbours(piles []pile) []pile {
	merged := piles[:0]
	for _, p := range piles {
		if last := len(merged) - 1; last >= 0 && merged[last].card.Equal(p.card) {
			merged[last].copies += p.copies
		} else {
			merged = append(merged, p)
		}
	}
	return merged
}

// deckOf describes the hands that g draws from its piles.
func (g Game) deckOf(piles []pile) shuffle.Deck {
	d := shuffle.Deck{Copies: make([]int, len(piles)), Size: g.Size, InOrder: g.Rules.InOrder}
	for i, p := range piles {
		d.Copies[i] = p.copies
	}
	return d
}

// hands yields every different hand of g, each a new slice, in lexicographic order.
// Unless the rules fix the order of its cards, that is ascending.
func (g Game) hands() iter.Seq[[]Rat] {
	return func(yield func([]Rat) bool) {
		piles, cards := g.piles(), make([]Rat, g.Size)
		var fill func(place, firstPile int) bool
		fill = func(place, firstPile int) bool {
			if place == g.Size {
				return yield(slices.Clone(cards))
			}
			if g.Rules.InOrder {
				firstPile = 0
			}
			for i := firstPile; i < len(piles); i++ {
				if piles[i].copies == 0 {
					continue
				}
				cards[place] = piles[i].card
				piles[i].copies--
				if !fill(place+1, i) {
					return false
				}
				piles[i].copies++
			}
			return true
		}
		fill(0, 0)
	}
}
