package rows

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A header is the line that names the columns of a table.
type header struct {
	line  int
	comma rune
	names []string // in lower case

	// The numbers are in the cell of the hand or, if that has no hand, in those of the cards.
	cards                    []int
	hand, target, answer, id int // -1 for none
}

func normal(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// cardColumn matches the names of columns that hold one card each, such as "Card 1" or "n2".
var cardColumn = regexp.MustCompile(`^(?:(?:n|num|number|c|card|tile|x)[ _#]*\d+|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th)$`)

// numbersColumns returns the column that may hold a hand, or -1, and those that may hold a card each.
func (o *Options) numbersColumns(names []string) (hand int, cards []int) {
	if len(o.NumbersFields) > 1 {
		for _, name := range o.NumbersFields {
			if cards = append(cards, slices.Index(names, normal(name))); slices.Contains(cards, -1) {
				return -1, nil
			}
		}
		return -1, cards
	}
	if len(o.NumbersFields) == 1 {
		hand = firstNamed(names, o.NumbersFields)
	} else {
		hand, cards = firstNamed(names, numbersNames), cardColumns(names)
	}
	if hand >= 0 && cards == nil { // a merged cell leaves the columns after it without names
		for i := hand; i == hand || i < len(names) && names[i] == ""; i++ {
			cards = append(cards, i)
		}
	}
	return hand, cards
}

// firstNamed returns the index of the first of the wanted names that is there, or -1.
func firstNamed(names, wanted []string) int {
	for _, name := range wanted {
		if i := slices.Index(names, normal(name)); i >= 0 {
			return i
		}
	}
	return -1
}

// cardColumns returns the columns that are named for a card each, if there are several.
func cardColumns(names []string) []int {
	var numbered, lettered []int
	for i, name := range names {
		if cardColumn.MatchString(name) {
			numbered = append(numbered, i)
		} else if name == string(rune('a'+len(lettered))) {
			lettered = append(lettered, i)
		}
	}
	if len(lettered) > len(numbered) {
		numbered = lettered
	}
	if len(numbered) < 2 {
		return nil
	}
	return numbered
}

// header reads l as the header of a table of several columns, if it is one.
func (o *Options) header(l line) (h header, found bool) {
	for _, comma := range o.commas() {
		names := split(l.text, comma)
		for i, name := range names {
			names[i] = normal(name)
		}
		if hand, cards := o.numbersColumns(names); cards != nil && len(filled(names)) > max(1, len(filled(h.names))) {
			h, found = header{line: l.number, comma: comma, names: names, hand: hand, cards: cards}, true
		}
	}
	return h, found
}

// namesTheNumbers reports whether l is the header of a single column of hands.
func (o *Options) namesTheNumbers(l line) bool {
	hand, _ := o.numbersColumns([]string{normal(strings.Trim(l.text, " \t,;\""))})
	return hand >= 0
}

// column returns the index of the named column, or -1.
func (h *header) column(name string, needed bool, flag string) (int, error) {
	i := slices.Index(h.names, normal(name))
	switch {
	case i < 0 && needed:
		return i, fmt.Errorf("line %d: the header has no column %q; name one with %s", h.line, name, flag)
	case i >= 0 && slices.Contains(h.names[i+1:], h.names[i]):
		return i, fmt.Errorf("line %d: the header has two columns named %q", h.line, name)
	}
	return i, nil
}
