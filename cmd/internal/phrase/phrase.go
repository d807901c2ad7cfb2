// Package phrase lets the command speak each of its languages.
// Results are in the user's language; errors about flags and files are always in English.
package phrase

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"example.com/make24"
)

// Languages lists the languages that every phrase has.
var Languages = []make24.Language{make24.English, make24.Chinese}

// A Phrase is one text in every language, as formats for package fmt.
type Phrase struct{ english, chinese string }

// New returns a phrase. Its formats must take the same arguments, which a test checks.
func New(english, chinese string) Phrase { return Phrase{english, chinese} }

// In returns the phrase in a language, with the arguments filled in.
func (p Phrase) In(lang make24.Language, args ...any) string {
	if lang == make24.Chinese {
		return fmt.Sprintf(p.chinese, args...)
	}
	return fmt.Sprintf(p.english, args...)
}

// Levels has the name of each level.
var Levels = map[make24.Level]Phrase{
	make24.Easy:   New("easy", "简单"),
	make24.Medium: New("medium", "中等"),
	make24.Hard:   New("hard", "困难"),
}

// Printable blanks out the characters in a user's text that would act on a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

var (
	schoolSigns  = strings.NewReplacer(" * ", " × ", " / ", " ÷ ", "-", "−", "sqrt", "√")
	rootOfNumber = regexp.MustCompile(`√\(([\d.]+)\)`)
)

// SchoolSigns rewrites an expression, as the library prints it, with × ÷ − and √. A fraction keeps its slash.
func SchoolSigns(text string) string {
	return rootOfNumber.ReplaceAllString(schoolSigns.Replace(text), "√$1")
}
