// Package cardtext reads the text of hands and decks, for the library and the command alike. It leaves the numbers to its callers.
package cardtext

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/make24/internal/lazy"
	"golang.org/x/text/width"
)

// ParseCard reads what parse does, in either width; the cards A T J Q K; a card with its suit, as in ♠A
// or 10♥; and a fraction in one character, as in ½ or 1¾. Its error is a [*NumberError].
func ParseCard[T any](text string, parse func(string) (T, error)) (T, error) {
	text = strings.TrimSpace(text)
	x, err := parse(text)
	if err == nil {
		return x, nil
	}
	plain := strings.Replace(width.Fold.String(text), "−", "-", 1)
	if rank := suitedCard().FindStringSubmatch(plain); rank != nil {
		plain = rank[1] + rank[2]
	}
	if value, ok := Letters[strings.ToUpper(plain)]; ok {
		plain = value
	}
	if x, plainErr := parse(withSlash(plain)); plainErr == nil {
		return x, nil
	}
	if commaInNumber().MatchString(plain) {
		err = fmt.Errorf("%w; write a decimal comma as a point, and leave out a comma that marks thousands", err)
	}
	return x, &NumberError{Word: fmt.Sprintf("%.24s", text), cause: err}
}

// Letters has the number for which each capital letter on a card stands.
var Letters = map[string]string{"A": "1", "T": "10", "J": "11", "Q": "12", "K": "13"}

// suit matches a suit, black or white, with any mark that makes it an emoji.
const suit = `[♠♡♢♣♤♥♦♧][\x{FE0E}\x{FE0F}]?`

var (
	suitedCard    = lazy.Regexp(`^(?:` + suit + `(\w+)|(\w+)` + suit + `)$`)
	mixedNumber   = lazy.Regexp(`^(-?)(\d{0,8})([¼-¾⅐-⅞])$`)
	commaInNumber = lazy.Regexp(`^-?[\d.]+(,[\d.]+)+$`)
)

// vulgarFractions has each character with its value. Unicode's own table of them would add much to every importer.
const vulgarFractions = "¼1/4 ½1/2 ¾3/4 ⅐1/7 ⅑1/9 ⅒1/10 ⅓1/3 ⅔2/3 ⅕1/5 ⅖2/5 ⅗3/5 ⅘4/5 ⅙1/6 ⅚5/6 ⅛1/8 ⅜3/8 ⅝5/8 ⅞7/8"

// withSlash rewrites a number such as 1¾ as 7/4, and leaves any other text as it is.
func withSlash(text string) string {
	parts := mixedNumber().FindStringSubmatch(text)
	if parts == nil {
		return text
	}
	var numerator, denominator int
	_, fraction, _ := strings.Cut(vulgarFractions, parts[3])
	fmt.Sscanf(fraction, "%d/%d", &numerator, &denominator)
	whole, _ := strconv.Atoi(parts[2]) // 0 if there is none
	return fmt.Sprintf("%s%d/%d", parts[1], whole*denominator+numerator, denominator)
}

// A NumberError reports text that is no number.
type NumberError struct {
	Word  string // cut short if it is long
	cause error
}

func (e *NumberError) Error() string { return e.cause.Error() }

func (e *NumberError) Unwrap() error { return e.cause }

// MaxWords spares the work of reading a list that is far too long for any hand or deck.
const MaxWords = 10_000

// Split returns the text of each card. A lone word with as many characters as a hand has cards, such as
// 3388 or A555, has one card in each character; of those it returns at most one more than [MaxWords].
func Split(text string, handSize int) []string {
	if IsPacked(text, handSize) {
		return strings.SplitN(TrimCell(text), "", MaxWords+1)
	}
	return Words(text)
}

// IsPacked reports a hand in which each character is one card.
func IsPacked(text string, handSize int) bool {
	word := TrimCell(text)
	return handSize > 1 && utf8.RuneCountInString(word) == handSize &&
		strings.Trim(width.Fold.String(word), "0123456789ATJQKatjqk") == ""
}

// TrimCell takes away what a spreadsheet puts round the only cell of a row.
func TrimCell(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || r == '"' })
}

func isComma(r rune) bool { return r == ',' || r == ';' || r == '，' || r == '；' || r == '、' }

// isPadding reports a space, or a bracket or quote such as programs put round a list and its items.
func isPadding(r rune) bool {
	return r == '[' || r == ']' || r == '(' || r == ')' || r == '"' || r == '\'' || unicode.IsSpace(r) ||
		r >= utf8.RuneSelf && strings.ContainsRune("（）［］【】", r)
}

func isSeparator(r rune) bool { return isComma(r) || isPadding(r) }

// Words splits a list at its spaces, commas, semicolons, brackets and quotes.
func Words(text string) []string { return strings.FieldsFunc(text, isSeparator) }

// The faults of a list's punctuation.
var (
	ErrSplitTwoWays = errors.New("it is split in two ways; split a hand one way, and write a decimal comma as a point")
	ErrGap          = errors.New("a cell among the numbers is empty")
)

// CheckPunctuation refuses a list with the given count of words if it may hold more than a hand, or may have lost a card.
func CheckPunctuation(text string, count int) error {
	list := strings.TrimRightFunc(text, isSeparator)
	switch {
	case mixesCommas(list) || hasLoneCell(list) || groupsSome(text, count):
		return fmt.Errorf("%.40q is ambiguous, as %w", text, ErrSplitTwoWays)
	case count > 0 && countCommas(list) >= count: // as in "3,,8,8"
		return ErrGap
	}
	return nil
}

// mixesCommas reports a list that commas or semicolons split, and something else too: "3 3 8 8,24" or "2,5;3;4".
// So is "1,5, 2, 4", where a comma between digits may be a decimal one, as the others have a space after them.
func mixesCommas(list string) bool {
	if !strings.ContainsFunc(list, isComma) {
		return false
	}
	for cell := range strings.FieldsFuncSeq(list, isComma) {
		if strings.ContainsFunc(strings.TrimFunc(cell, isPadding), isPadding) {
			return true
		}
	}
	return strings.Contains(list, ",") && strings.Contains(list, ";") || strings.Contains(list, ", ") && commaBetweenDigits().MatchString(list)
}

var commaBetweenDigits = lazy.Regexp(`\d,\d`)

// hasLoneCell reports a list in which a tab sets one number apart from several, as it would a target or an index.
func hasLoneCell(list string) bool {
	if !strings.Contains(list, "\t") {
		return false
	}
	hasOne, hasSeveral := false, false
	for cell := range strings.SplitSeq(list, "\t") {
		count := len(Words(cell))
		hasOne = hasOne || count == 1
		hasSeveral = hasSeveral || count > 1
	}
	return hasOne && hasSeveral
}

// groupsSome reports brackets or quotes round several of the numbers, but not all: "[3, 3, 8, 8], 24".
func groupsSome(text string, total int) bool {
	for _, marks := range [...]struct{ open, close string }{{"[", "]"}, {"(", ")"}, {`"`, `"`}, {"（", "）"}, {"［", "］"}, {"【", "】"}} {
		_, rest, isOpen := strings.Cut(text, marks.open)
		for isOpen {
			group, after, _ := strings.Cut(rest, marks.close)
			count := len(Words(group))
			if 1 < count && count < total {
				return true
			}
			_, rest, isOpen = strings.Cut(after, marks.open)
		}
	}
	return false
}

func countCommas(list string) (count int) {
	for _, r := range list {
		if isComma(r) {
			count++
		}
	}
	return count
}
