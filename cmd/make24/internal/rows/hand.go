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
	return x, &NumberError{Word: fmt.Sprintf("%.24s", text), cause: err}
}

var cardValues = map[string]int{"A": 1, "T": 10, "J": 11, "Q": 12, "K": 13}

// A NumberError reports text that is no number.
type NumberError struct {
	Word  string // cut short if it is long
	cause error
}

func (e *NumberError) Error() string { return e.cause.Error() }
func (e *NumberError) Unwrap() error { return e.cause }

// ParseHand is [ParseNumbers], but a lone word with as many characters
// as a hand has cards, such as 3388 or A555, has a card to a character.
func ParseHand(text string, handSize int) ([]make24.Rat, error) {
	if isPacked(text, handSize) {
		return parseEach(strings.Split(trimCell(text), ""))
	}
	return ParseNumbers(text)
}

// trimCell takes away what a spreadsheet puts round the only cell of a row.
func trimCell(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || r == '"' })
}

func isPacked(text string, handSize int) bool {
	word := trimCell(text)
	return handSize > 1 && utf8.RuneCountInString(word) == handSize &&
		strings.Trim(width.Fold.String(word), "0123456789ATJQKatjqk") == ""
}

func isComma(r rune) bool { return r == ',' || r == ';' || r == '，' || r == '；' || r == '、' }

// isPadding reports a space, or a bracket or quote such as programs put round a list and its items.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || (r < '0' || r > '9') && strings.ContainsRune(`[]()"'`, r)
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
	if !strings.ContainsFunc(text, isComma) {
		return numbers, nil
	}
	return numbers, checkCells(text)
}

var errGap = errors.New("a cell among the numbers is empty")

// checkCells refuses text such as "3 3 8 8,24", "2,5;3;4" or "3,,8,8", which is not just a list.
func checkCells(text string) error {
	list := strings.TrimRightFunc(text, isSeparator)
	isMixed, cells := strings.Contains(list, ",") && strings.Contains(list, ";"), 0
	for cell := range strings.FieldsFuncSeq(list, isComma) {
		if cell = strings.TrimFunc(cell, isPadding); cell != "" {
			cells++
		}
		isMixed = isMixed || strings.ContainsFunc(cell, isPadding)
	}
	commas := 0
	for _, r := range list {
		if isComma(r) {
			commas++
		}
	}
	switch {
	case commas == 0:
	case isMixed:
		return fmt.Errorf("%.40q is ambiguous: a comma or semicolon splits some numbers, and something else others; "+
			"split a hand one way, and give a table a header such as numbers,target", text)
	case cells <= commas:
		return errGap
	}
	return nil
}

func parseEach(items []string) (numbers []make24.Rat, err error) {
	if len(items) > maxWords {
		return nil, fmt.Errorf("%w: the list has more than %d items", make24.ErrLimit, maxWords)
	}
	numbers = make([]make24.Rat, len(items))
	for i, item := range items {
		if numbers[i], err = ParseNumber(item); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

var arrows = strings.NewReplacer("->", "=", "→", "=", "＝", "=")

func cutLine(text string) (numbers, target, answer string, hasTarget bool) {
	text, answer, _ = strings.Cut(text, ":")
	numbers, target, hasTarget = strings.Cut(arrows.Replace(text), "=")
	return numbers, target, answer, hasTarget
}

// listLabel captures the "1." or "1)" of a numbered list, but not a float of "3. 3. 8. 8.".
var listLabel = regexp.MustCompile(`^(\s*\d+[.)]\s)\s*\S*[^\s.](?:\s|$)`)

// ParseLine reads a row as a person types it.
//
//	line = [label] numbers [("=" | "->") target] [":" answer]
func ParseLine(text string) (row Row, err error) {
	numbers, target, answer, hasTarget := cutLine(text)
	if label := listLabel.FindStringSubmatch(numbers); label != nil {
		numbers = numbers[len(label[1]):]
	}
	row.Answer = strings.TrimSpace(answer)
	if row.Numbers, err = ParseNumbers(numbers); err != nil || !hasTarget {
		return row, err
	}
	if isBlank(target) {
		return row, errors.New("the target is missing after its sign")
	}
	row.Target, err = new(Options).target(target)
	return row, err
}
