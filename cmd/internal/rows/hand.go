package rows

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/make24"
	"golang.org/x/text/width"
)

// ParseNumber reads what [make24.ParseRat] does, in either width, and the cards A T J Q K.
func ParseNumber(text string) (make24.Rat, error) {
	text = strings.TrimSpace(text)
	x, err := make24.ParseRat(text)
	if err == nil {
		return x, nil
	}
	plain := strings.Replace(width.Fold.String(text), "−", "-", 1)
	if card, ok := cardValues[strings.ToUpper(plain)]; ok {
		return make24.Int(card), nil
	}
	if x, plainErr := make24.ParseRat(plain); plainErr == nil {
		return x, nil
	}
	if commaInNumber.MatchString(plain) {
		err = fmt.Errorf("%w; write a decimal comma as a point, and leave out a comma that marks thousands", err)
	}
	return x, &NumberError{Word: fmt.Sprintf("%.24s", text), cause: err}
}

var (
	cardValues    = map[string]int{"A": 1, "T": 10, "J": 11, "Q": 12, "K": 13}
	commaInNumber = regexp.MustCompile(`^-?[\d.]+(,[\d.]+)+$`)
)

// A NumberError reports text that is no number.
type NumberError struct {
	Word  string // cut short if it is long
	cause error
}

func (e *NumberError) Error() string { return e.cause.Error() }

func (e *NumberError) Unwrap() error { return e.cause }

func isNumber(text string) bool {
	_, err := ParseNumber(text)
	return err == nil
}

// AnyLength is a hand size for [ParseHand], under which any lone word of digits and cards has a card to a character.
const AnyLength = -1

// ParseHand is [ParseNumbers], but a lone word with as many characters
// as a hand has cards, such as 3388 or A555, has a card to a character.
func ParseHand(text string, handSize int) ([]make24.Rat, error) {
	if isPacked(text, handSize) {
		return parseEach(strings.SplitN(trimCell(text), "", maxWords+1))
	}
	return ParseNumbers(text)
}

func isPacked(text string, handSize int) bool {
	word := trimCell(text)
	length := utf8.RuneCountInString(word)
	return length > 1 && (length == handSize || handSize == AnyLength) &&
		strings.Trim(width.Fold.String(word), "0123456789ATJQKatjqk") == ""
}

func (o *Options) isPacked(text string) bool { return isPacked(text, o.packedSize(new(Row))) }

// trimCell takes away what a spreadsheet puts round the only cell of a row.
func trimCell(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || r == '"' })
}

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

func isComma(r rune) bool { return r == ',' || r == ';' || r == '，' || r == '；' || r == '、' }

// isPadding reports a space, or a bracket or quote such as programs put round a list and its items.
func isPadding(r rune) bool {
	return r == '[' || r == ']' || r == '(' || r == ')' || r == '"' || r == '\'' || unicode.IsSpace(r)
}

func isSeparator(r rune) bool { return isComma(r) || isPadding(r) }

func words(text string) []string { return strings.FieldsFunc(text, isSeparator) }

// maxWords spares the work of reading a list that is far too long for any hand or deck.
const maxWords = 10_000

// ParseNumbers reads numbers that are split by spaces, by commas or by semicolons.
func ParseNumbers(text string) ([]make24.Rat, error) {
	numbers, err := parseEach(words(text))
	if err != nil {
		return nil, err
	}
	list := strings.TrimRightFunc(text, isSeparator)
	if mixesCommas(list) || hasLoneCell(list) || groupsSome(text, len(numbers)) {
		return nil, fmt.Errorf("%.40q is ambiguous, as it is split in two ways; split a hand one way, "+
			"write a decimal comma as a point, and give a table a header such as numbers,target", text)
	}
	if hasGap(list) {
		return nil, errGap
	}
	return numbers, nil
}

// mixesCommas reports a list that commas or semicolons split, and something else too: "3 3 8 8,24" or "2,5;3;4".
func mixesCommas(list string) bool {
	if !strings.ContainsFunc(list, isComma) {
		return false
	}
	for cell := range strings.FieldsFuncSeq(list, isComma) {
		if strings.ContainsFunc(strings.TrimFunc(cell, isPadding), isPadding) {
			return true
		}
	}
	return strings.Contains(list, ",") && strings.Contains(list, ";")
}

// hasLoneCell reports a list in which a tab sets one number apart from several, as it would a target or an index.
func hasLoneCell(list string) bool {
	if !strings.Contains(list, "\t") {
		return false
	}
	hasOne, hasSeveral := false, false
	for cell := range strings.SplitSeq(list, "\t") {
		count := len(words(cell))
		hasOne = hasOne || count == 1
		hasSeveral = hasSeveral || count > 1
	}
	return hasOne && hasSeveral
}

// groupsSome reports brackets or quotes round several of the numbers, but not all: "[3, 3, 8, 8], 24".
func groupsSome(text string, total int) bool {
	for _, marks := range [...]struct{ open, close string }{{"[", "]"}, {"(", ")"}, {`"`, `"`}} {
		_, rest, isOpen := strings.Cut(text, marks.open)
		for isOpen {
			group, after, _ := strings.Cut(rest, marks.close)
			count := len(words(group))
			if 1 < count && count < total {
				return true
			}
			_, rest, isOpen = strings.Cut(after, marks.open)
		}
	}
	return false
}

var errGap = errors.New("a cell among the numbers is empty")

// hasGap reports a list such as "3,,8,8".
func hasGap(list string) bool {
	cellIsEmpty := true
	for _, r := range list {
		switch {
		case isComma(r) && cellIsEmpty:
			return true
		case isComma(r):
			cellIsEmpty = true
		case !isPadding(r):
			cellIsEmpty = false
		}
	}
	return false
}

func parseEach(items []string) ([]make24.Rat, error) {
	if len(items) > maxWords {
		return nil, fmt.Errorf("%w: the list has more than %d items", make24.ErrLimit, maxWords)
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
