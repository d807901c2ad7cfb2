package make24

import (
	"fmt"
	"slices"
	"strings"

	"example.com/make24/internal/words"
)

// A Language is one in which verdicts, hints and rules can be put. The zero value is English.
type Language uint8

// The languages.
const (
	English Language = iota
	Chinese          // in simplified characters
)

var languageCodes = [...]string{English: "en", Chinese: "zh"}

// ParseLanguage reads "en" or "zh", in either case. It also takes a tag or a locale
// that starts so, such as "zh-CN" or "en_GB.UTF-8". Any other text gives [ErrInvalid].
func ParseLanguage(s string) (Language, error) {
	code := strings.ToLower(s)
	if end := strings.IndexAny(code, "-_.@"); end >= 0 {
		code = code[:end]
	}
	i := slices.Index(languageCodes[:], code)
	if i < 0 {
		return English, fmt.Errorf("%w: %s is not one of the languages %s", ErrInvalid, excerpt(s), strings.Join(languageCodes[:], ", "))
	}
	return Language(i), nil
}

// String returns the language's code: "en" or "zh".
func (l Language) String() string {
	if int(l) >= len(languageCodes) {
		return fmt.Sprintf("Language(%d)", uint8(l))
	}
	return languageCodes[l]
}

// MarshalText returns the same text as [Language.String].
func (l Language) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads what [ParseLanguage] does.
func (l *Language) UnmarshalText(text []byte) error { return unmarshalWith(ParseLanguage, text, l) }

var catalogues = [...]words.Catalogue{English: words.English, Chinese: words.Chinese}

// catalogue returns the words of l, or the English ones if l is no language.
func (l Language) catalogue() words.Catalogue {
	if int(l) >= len(catalogues) {
		return words.English
	}
	return catalogues[l]
}

// listNumbers writes numbers as in a sentence, and cuts short a list that is longer than any hand.
func listNumbers(c words.Catalogue, numbers []Rat) string {
	var items []string
	for _, x := range numbers[:min(len(numbers), maxNumbers)] {
		items = append(items, valueText(&x))
	}
	if len(numbers) > maxNumbers {
		items = append(items, c["list:more"])
	}
	return c.List(items)
}
