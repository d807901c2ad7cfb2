package rows

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// columns say where a table has each part of a row.
type columns struct {
	*header
	numbers            []int // one with the whole hand, or several with a card each
	target, answer, id int   // -1 for none
	rules, kept        []int
}

// findColumns gives each column of a table its use, with the first row as a sample.
func (o *Options) findColumns(h *header, sample cells) (*columns, error) {
	c := &columns{header: h, numbers: o.numbersColumns(h, sample)}
	if c.numbers == nil {
		return nil, o.unknownHeader(h)
	}
	var problem error
	// find returns the column with the first of the names that the header has, or -1.
	find := func(names []string, isNeeded bool, flag string) int {
		i := firstNamed(h.names, names)
		switch {
		case i < 0 && isNeeded:
			problem = fmt.Errorf("the header has no column %s, only %s; name one with %s", quote(names[0]), h.listAll(), flag)
		case i >= 0 && slices.Contains(h.names[i+1:], h.names[i]):
			problem = fmt.Errorf("the header has two columns named %s", quote(h.names[i]))
		}
		return i
	}
	find([]string{h.names[c.numbers[0]]}, true, "--numbers-field")
	c.target = find(namesOr(o.TargetField, targetNames), o.TargetField != "", "--target-field")
	c.answer = -1
	if o.NeedAnswers {
		c.answer = find(namesOr(o.AnswerField, answerNames), true, "--answer-field")
	}
	c.id = find(namesOr(o.IDField, idNames), o.IDField != "", "--id-field")
	if c.id < 0 && h.names[0] == "" {
		c.id = 0 // a nameless first column is an index
	}
	for i, name := range h.names {
		if ruleName(name) != "" && !c.isUsed(i) {
			c.rules = append(c.rules, find([]string{name}, true, ""))
		}
	}
	for _, name := range o.Keep { // after the rules, as a rule that is kept still counts
		c.kept = append(c.kept, find([]string{name}, true, "--keep"))
	}
	if problem != nil {
		return nil, problem
	}
	return c, o.checkForStrayCard(c, sample)
}

// numbersColumns returns the column of the hand, or those of the cards, or nil.
func (o *Options) numbersColumns(h *header, sample cells) []int {
	hand, cards := o.handColumn(h.names), o.cardColumns(h.names)
	isOnlyName := h.names[0] == "" && countFilled(h.names) == 1 && !slices.ContainsFunc(h.names, namesAField)
	if isOnlyName && len(o.NumbersFields) == 0 {
		hand = slices.IndexFunc(h.names, func(name string) bool { return name != "" })
	}
	if hand < 0 {
		return cards
	}
	if len(words(sample.at(hand))) > 1 && o.looksLikeHand(line{text: sample.at(hand)}) {
		return []int{hand}
	}
	if cards != nil { // the other is a label or a count
		return cards
	}
	merged := []int{hand} // a merged cell leaves the columns after it without names
	for i := hand + 1; i < len(h.names) && h.names[i] == "" && !isPacked(sample.at(hand), o.HandSize); i++ {
		merged = append(merged, i)
	}
	return merged
}

const titleAdvice = "or, if the line is a title and every cell is a card, give --format lines"

func (o *Options) unknownHeader(h *header) error {
	if len(o.NumbersFields) > 0 {
		return fmt.Errorf("the header lacks %q, and has only %s; see --numbers-field", o.NumbersFields, h.listAll())
	}
	return fmt.Errorf("this looks like a header, but none of %s is a known name for the numbers; "+
		"name their columns with --numbers-field %s", h.listAll(), titleAdvice)
}

var suggestsCard = regexp.MustCompile(`card|tile|牌|\d`)

// checkForStrayCard refuses a column of numbers that has no use, if it may well be one of the cards.
func (o *Options) checkForStrayCard(c *columns, sample cells) error {
	first, last := slices.Min(c.numbers), slices.Max(c.numbers)
	isLone := first == last
	if len(o.NumbersFields) > 0 || isLone && (!isNumber(sample.at(first)) || isPacked(sample.at(first), o.HandSize)) {
		return nil
	}
	isShort := len(c.numbers) < o.HandSize
	for _, i := range c.unused() {
		isBetween, isBeside := first < i && i < last, i == first-1 || i == last+1
		isNamedSo := suggestsCard.MatchString(c.names[i]) && !strings.Contains(c.names[i], "cards") || cardFamily(c.names[i]) != ""
		mayBeCard := isBetween || isBeside && (isNamedSo || isLone) || i == last+1 && isShort
		if mayBeCard && holdsNumbers(sample.at(i)) {
			return fmt.Errorf("the column %s stands by the cards, and may be one; name theirs with --numbers-field %s", c.label(i), titleAdvice)
		}
	}
	return nil
}

func holdsNumbers(cell string) bool {
	numbers, err := ParseNumbers(cell)
	return err == nil && len(numbers) > 0
}

func (c *columns) isUsed(i int) bool {
	return i == c.target || i == c.answer || i == c.id ||
		slices.Contains(c.numbers, i) || slices.Contains(c.rules, i) || slices.Contains(c.kept, i)
}

func (c *columns) unused() (indexes []int) {
	for i := range c.names {
		if !c.isUsed(i) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// label returns a column's name for a message, or its place if it has none.
func (h *header) label(i int) string {
	if h.labels[i] == "" {
		return "no. " + strconv.Itoa(i+1)
	}
	return quote(h.labels[i])
}

func (h *header) listAll() string {
	labels := make([]string, len(h.labels))
	for i := range labels {
		labels[i] = h.label(i)
	}
	return listed(labels)
}

// noteUnused names the columns that have no use.
func (s *scanner) noteUnused(c *columns, sample cells) {
	var labels []string
	advice := ""
	for _, i := range c.unused() {
		labels = append(labels, c.label(i))
		if s.WantTargets && c.target < 0 && isNumber(sample.at(i)) {
			advice = "; " + targetAdvice
		}
	}
	if len(labels) == 1 {
		s.note(c.number, "ignored the column %s%s", labels[0], advice)
	} else if len(labels) > 1 {
		s.note(c.number, "ignored the columns %s%s", listed(labels), advice)
	}
}
