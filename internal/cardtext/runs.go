package cardtext

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A Run is one word of a deck in short form: a card such as 1/2, or a range of integers such as 1..13,
// and then, if each card comes more than once, x and the count of copies.
type Run struct {
	First  string // the lowest card, for the caller to read
	Steps  uint64 // how many cards follow the first, each 1 more than the last
	Copies int
}

// ParseRuns reads the words of a deck, such as "1..10x2 25 50".
func ParseRuns(text string) ([]Run, error) {
	words := Words(text)
	if err := CheckPunctuation(strings.ReplaceAll(text, ", ", " "), len(words)); err != nil {
		return nil, err
	}
	runs := make([]Run, len(words))
	for i, word := range words {
		var err error
		if runs[i], err = parseRun(word); err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// parseRun reads a word such as 25, 1..10 or -13..-1x2.
func parseRun(word string) (run Run, err error) {
	cards, times, hasCopies := strings.Cut(plainSigns.Replace(word), "x")
	if hasCopies && (times == "" || unicode.IsLetter(rune(times[0]))) { // a word such as "six", which the caller will refuse
		return Run{First: word, Copies: 1}, nil
	}
	run = Run{First: cards, Copies: 1}
	if hasCopies {
		if run.Copies, err = strconv.Atoi(times); err != nil || run.Copies < 1 {
			return Run{}, fmt.Errorf("%.24q is no count of cards", times)
		}
	}
	if !strings.Contains(cards, "..") {
		return run, nil
	}
	low, high, err := ParseRange(cards)
	run.First, run.Steps = strconv.FormatInt(low, 10), uint64(high-low)
	return run, err
}

var plainSigns = strings.NewReplacer("×", "x", "X", "x", "−", "-")

// ParseRange reads an integer, or two with .. between them.
func ParseRange(text string) (low, high int64, err error) {
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		to = from
	}
	low, lowErr := strconv.ParseInt(from, 10, 64)
	high, highErr := strconv.ParseInt(to, 10, 64)
	if lowErr != nil || highErr != nil || low > high {
		return 0, 0, fmt.Errorf("%.44q is no range of integers", text)
	}
	return low, high, nil
}
