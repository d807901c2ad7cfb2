package rows

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/make24"
	"example.com/make24/internal/cardtext"
	"example.com/make24/internal/lazy"
	"github.com/tidwall/gjson"
)

// ParseNumber reads what [make24.ParseRat] does, in either width, and the cards A T J Q K.
func ParseNumber(text string) (make24.Rat, error) { return cardtext.ParseCard(text, make24.ParseRat) }

func isNumber(text string) bool {
	_, err := ParseNumber(text)
	return err == nil
}

// parseHand is [make24.Game.ParseHand], for the game that a row names, or else for the file's.
func (o *Options) parseHand(text, game string) ([]make24.Rat, error) {
	numbers, err := make24.Game{Size: o.packedSize(text, game)}.ParseHand(text)
	if errors.Is(err, cardtext.ErrSplitTwoWays) {
		err = fmt.Errorf("%w; give a table a header such as numbers,target", err)
	}
	return numbers, err
}

// handSize returns the count of cards in the game that a row names, or else in the file's.
func (o *Options) handSize(game string) int { return cmp.Or(o.Games[game].Size, o.Game.Size) }

// packedSize returns the length at which a text is a packed hand: a word such as 3388, in which each character is one card.
func (o *Options) packedSize(text, game string) int {
	if o.Digits {
		return utf8.RuneCountInString(cardtext.TrimCell(text))
	}
	return o.handSize(game)
}

func (o *Options) isPacked(text string) bool { return cardtext.IsPacked(text, o.packedSize(text, "")) }

// loneNumberError refuses a hand of one number in a file, which is seldom what was meant.
func loneNumberError(text string) error {
	return doubtf("the hand is the lone number %s; put spaces between its cards or give --digits, "+
		"name the hand's columns with --numbers-field, or write one card as [%[1]s]", cardtext.TrimCell(text))
}

// JSONHand reads valid JSON: an array of numbers, or a string or a number with a hand of the named game, or of o.Game for "".
func (o *Options) JSONHand(value, game string) (numbers []make24.Rat, err error) {
	if !strings.HasPrefix(value, "[") {
		return o.parseHand(jsonText(value), game)
	}
	if strings.Count(value, ",") >= cardtext.MaxWords {
		return nil, fmt.Errorf("%w: the list has more than %d items", make24.ErrLimit, cardtext.MaxWords)
	}
	items := make([]string, 0, 8)
	if list := strings.TrimSpace(value[1 : len(value)-1]); list != "" && strings.IndexFunc(list, func(r rune) bool { return r > '9' || r == '"' }) < 0 {
		items = slices.AppendSeq(items, strings.SplitSeq(list, ",")) // bare numbers need no parser, which would make floats of them
	} else {
		for _, item := range gjson.Parse(value).ForEach {
			items = append(items, jsonText(item.Raw))
		}
	}
	numbers = make([]make24.Rat, len(items))
	for i, item := range items {
		if numbers[i], err = ParseNumber(item); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

// pointedThousands matches 1.200, which is 1200 in the countries where commas do not split cells.
var pointedThousands = lazy.Regexp(`\b[1-9]\d{0,2}\.\d{3}\b`)

// checkThousands is for numbers among semicolons or tabs.
func checkThousands(text string) error {
	if strings.Contains(text, ".") && pointedThousands().MatchString(text) {
		return fmt.Errorf("%s is ambiguous, as its point may mark thousands; write a whole number or a fraction", pointedThousands().FindString(text))
	}
	return nil
}

var equalsSigns, colons = []string{"=", "->", "→", "＝"}, []string{":", "："}

// handPart returns what stands before a line's target and answer.
func handPart(text string) string {
	text, _, _ = cutAtFirst(text, colons...)
	text, _, _ = cutAtFirst(text, equalsSigns...)
	return text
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
func (o *Options) ParseLine(text string) (row Row, err error) {
	puzzle, answer, _ := cutAtFirst(text, colons...)
	hand, target, hasTarget := cutAtFirst(puzzle, equalsSigns...)
	row.Answer = strings.TrimSpace(answer)
	row.Numbers, err = o.parseHand(hand, "")
	var handAfterColon []make24.Rat
	if len(row.Numbers) == 1 || !o.NeedAnswers && o.isPacked(hand) { // to check, "3388: 3 8" is a hand and a poor answer
		handAfterColon, _ = o.parseHand(handPart(answer), "")
	}
	switch {
	case err != nil:
	case hasTarget && isBlank(target):
		err = errors.New("the target is missing after its sign")
	case hasTarget:
		row.Target, err = parseTarget(target)
	case row.Answer == "":
	case len(handAfterColon) > 1:
		err = doubtf("the number before the colon may be a target or a label; write the hand first, and then any target, as in 5 5 5 = 24")
	case o.WantTargets && !o.NeedAnswers && !strings.Contains(answer, "=") && (isInteger(row.Answer) || o.namesAnotherTarget(answer)):
		err = doubtf("%s after the colon may be the target; write a target after =, or give one with --target", quote(row.Answer))
	}
	return row, err
}
