package rows

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"example.com/make24"
	"example.com/make24/internal/cardtext"
)

// ParseNumber reads what [make24.ParseRat] does, in either width, and the cards A T J Q K.
func ParseNumber(text string) (make24.Rat, error) { return cardtext.ParseCard(text, make24.ParseRat) }

func isNumber(text string) bool {
	_, err := ParseNumber(text)
	return err == nil
}

// AnyLength is a hand size for [ParseHand], under which any lone word of digits and cards has a card to a character.
const AnyLength = -1

// ParseHand is [make24.Game.ParseHand], for a game with hands of that size. With a size of 0, each word is one number.
func ParseHand(text string, handSize int) ([]make24.Rat, error) {
	numbers, err := make24.Game{Size: sizeFor(text, handSize)}.ParseHand(text)
	if errors.Is(err, cardtext.ErrSplitTwoWays) {
		err = fmt.Errorf("%w; give a table a header such as numbers,target", err)
	}
	return numbers, err
}

// sizeFor returns the size of the game's hands, which for [AnyLength] is whatever the text has.
func sizeFor(text string, handSize int) int {
	if handSize == AnyLength {
		return utf8.RuneCountInString(cardtext.TrimCell(text))
	}
	return handSize
}

func isPacked(text string, handSize int) bool {
	return cardtext.IsPacked(text, sizeFor(text, handSize))
}

func (o *Options) isPacked(text string) bool { return isPacked(text, o.packedSize(new(Row))) }

// LoneNumberNote is for a hand of one number, which is seldom what was meant.
const LoneNumberNote = "a lone number is read as a hand of one card; write a hand with spaces, such as 3 3 8 10"

// setHand fills in the row's numbers.
func (row *Row) setHand(numbers []make24.Rat) {
	row.Numbers = numbers
	if len(numbers) == 1 {
		row.Notes = append(row.Notes, LoneNumberNote)
	}
}

const oddSizeNote = "a row has more or fewer numbers than the game deals, and each is read as a card; " +
	"if one is an index or a target, name the columns in a header"

// noteOddSize is for a hand with no field of its own, which may have taken in the cells beside it.
func (row *Row) noteOddSize(handSize int) {
	if row.Target == nil && handSize > 0 && len(row.Numbers) > 1 && len(row.Numbers) != handSize {
		row.Notes = append(row.Notes, oddSizeNote)
	}
}

// pointedThousands matches 1.200, which is 1200 in the countries where commas do not split cells.
var pointedThousands = regexp.MustCompile(`\b[1-9]\d{0,2}\.\d{3}\b`)

// checkThousands is for numbers among semicolons or tabs.
func checkThousands(text string) error {
	if !strings.Contains(text, ".") {
		return nil
	}
	if number := pointedThousands.FindString(text); number != "" {
		return fmt.Errorf("%s is ambiguous, as its point may mark thousands; write a whole number or a fraction", number)
	}
	return nil
}

// parseEach reads a hand that a table or a JSON array has split already.
func parseEach(items []string) ([]make24.Rat, error) {
	if len(items) > cardtext.MaxWords {
		return nil, fmt.Errorf("%w: the list has more than %d items", make24.ErrLimit, cardtext.MaxWords)
	}
	numbers := make([]make24.Rat, len(items))
	for i, item := range items {
		x, err := ParseNumber(item)
		if err != nil {
			return nil, err
		}
		numbers[i] = x
	}
	return numbers, nil
}

// lineParts are the texts of a line's hand, target and answer.
type lineParts struct {
	numbers, target, answer string
	hasTarget               bool
}

var equalsSigns = []string{"=", "->", "→", "＝"}

func cutLine(text string) (parts lineParts) {
	text, parts.answer, _ = cutAtFirst(text, ":", "：")
	parts.numbers, parts.target, parts.hasTarget = cutAtFirst(text, equalsSigns...)
	return parts
}

// cutAtFirst is strings.Cut at whichever sign comes first.
func cutAtFirst(text string, signs ...string) (before, after string, found bool) {
	before = text
	for _, sign := range signs {
		if i := strings.Index(before, sign); i >= 0 {
			before, after, found = text[:i], text[i+len(sign):], true
		}
	}
	return before, after, found
}

// ParseLine reads a row as a person types it.
//
//	line = hand [("=" | "->") target] [":" answer]
func (o *Options) ParseLine(text string) (Row, error) {
	parts := cutLine(text)
	row := Row{Answer: strings.TrimSpace(parts.answer)}
	if o.hasHandAfterColon(parts) {
		return row, fmt.Errorf("%.40q is ambiguous, as the number before the colon may be a target or a label; "+
			"write the hand first, and then any target, as in 5 5 5 = 24", strings.TrimSpace(text))
	}
	numbers, err := ParseHand(parts.numbers, o.packedSize(&row))
	if err != nil {
		return row, err
	}
	row.setHand(numbers)
	if row.Answer != "" && !o.NeedAnswers {
		row.Notes = append(row.Notes, "ignored the text after a colon, which is the place for an answer to check")
	}
	if !parts.hasTarget {
		return row, nil
	}
	if isBlank(parts.target) {
		return row, errors.New("the target is missing after its sign")
	}
	row.Target, err = new(Options).target(parts.target)
	return row, err
}

// hasHandAfterColon reports a line such as "24: 5 5 5", with one number in the place of the hand, and a hand in the place of the answer.
func (o *Options) hasHandAfterColon(parts lineParts) bool {
	if parts.answer == "" || parts.hasTarget || !isNumber(parts.numbers) {
		return false
	}
	if o.NeedAnswers && o.isPacked(parts.numbers) { // "3388: 3 3 8 8" is a hand and a poor answer
		return false
	}
	numbers, _ := ParseHand(cutLine(parts.answer).numbers, o.packedSize(new(Row)))
	return len(numbers) > 1
}
