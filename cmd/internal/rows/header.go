package rows

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/make24/cmd/internal/override"
	"example.com/make24/internal/cardtext"
)

// A header is the line that names the columns of a table.
type header struct {
	line
	comma  rune     // what splits the cells
	labels []string // as they are written
	names  []string // in lower case; "" for a column without one
}

// commas returns what may split the cells, other than spaces.
func (o *Options) commas() string {
	switch o.Format {
	case "lines":
		return ""
	case "csv":
		return ",;"
	case "tsv":
		return "\t"
	}
	return ",;\t|，"
}

func newHeader(l line, comma rune) *header {
	text := strings.TrimPrefix(strings.TrimLeft(l.text, " "), "#") // numpy writes its header as a comment
	h := &header{line: l, comma: comma}
	for _, cell := range split(text, comma) {
		name := foldName(cell)
		if strings.HasPrefix(name, "unnamed: ") { // a blank that pandas has read and written again
			name = ""
		}
		h.labels = append(h.labels, strings.TrimSpace(cell))
		h.names = append(h.names, name)
	}
	return h
}

func foldName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// isTable reports whether the header names more than the first column. One
// that does not is a title, or the name of a list in which every cell is a card.
func (h *header) isTable() bool { return len(h.names) > 1 && countFilled(h.names[1:]) > 0 }

// knownHeader reads l as a header that has a known name for the numbers, or returns nil.
func (o *Options) knownHeader(l line) (best *header) {
	for _, comma := range o.commas() {
		h := newHeader(l, comma)
		isKnown := o.handColumn(h.names) >= 0 || o.cardColumns(h.names) != nil
		if isKnown && h.isTable() && (best == nil || countFilled(h.names) > countFilled(best.names)) {
			best = h
		}
	}
	return best
}

// headerOver reads l as a header, known or not, if it has a name for each cell of the row below. Otherwise it returns nil.
func (o *Options) headerOver(l, row line) *header {
	for _, comma := range o.commas() {
		h, cells := newHeader(l, comma), split(row.text, comma)
		// A row may leave out its last cells, and R writes no name above its index.
		if h.isTable() && len(cells) > 1 && len(h.names) >= countFilled(cells)-1 {
			return h
		}
	}
	if o.Format != "" {
		return nil
	}
	return o.spacedHeaderOver(l, row)
}

// spacedHeaderOver is headerOver for names that are split by spaces.
func (o *Options) spacedHeaderOver(l, row line) *header {
	h := newHeader(l, ' ')
	if len(cardtext.Words(row.text)) == len(h.names)+1 && isBlankAboveFirstCell(l, row) { // an index, as pandas prints it
		h.addIndex()
	}
	if !h.isTable() || o.isTitleOver(h, row) || o.isProseOver(h, row) {
		return nil
	}
	for _, comma := range o.commas() { // numpy leaves the header as it is given, whatever splits the rows
		if len(split(row.text, comma)) == len(h.names) {
			h.comma = comma
		}
	}
	return h
}

func isBlankAboveFirstCell(l, row line) bool {
	indent := func(text string) int { return len(text) - len(strings.TrimLeft(text, " ")) }
	firstCell, _, _ := strings.Cut(row.text[indent(row.text):], " ")
	return indent(l.text) > indent(row.text)+len(firstCell)
}

// proseWord matches a word that a title has, and that names no column.
var proseWord = regexp.MustCompile(`(?i)(?:^| )(?:the|to|and|for|of|with) `)

// isTitleOver tells the words of a title from names that are split by spaces.
func (o *Options) isTitleOver(h *header, row line) bool {
	isSentence := strings.TrimRight(h.text, ".:!?。：！？") != h.text
	isTyped := cutLine(row.text).numbers != row.text // it has a sign for its target or its answer
	if isSentence || isTyped {
		return true
	}
	hasNumber := slices.ContainsFunc(h.names, func(name string) bool { return name != "" && !strings.ContainsFunc(name, unicode.IsLetter) })
	cards := o.cardColumns(h.names)
	unknown := slices.DeleteFunc(slices.Clone(h.names), func(name string) bool { return name == "" || isKnownName(name) })
	cells, first := len(cardtext.Words(row.text)), tableRow{line: row, cells: split(row.text, ' ')}
	isLetteredOverMore := len(cards) > 2 && len(unknown) == len(letteredColumns(h.names)) && cells > len(h.names) // "a b c d target", above row names
	if len(unknown) == 0 || len(cards) == len(h.names) || isLetteredOverMore {
		return false
	}
	// A first card of 1 is no row's name if the line reads as a sentence, or stands above a full hand that it does not name.
	isProse := proseWord.MatchString(h.text) || cells == o.HandSize && cards == nil && o.handColumn(h.names) < 0
	if !hasNumber && o.mayHaveRowName(h, first) && (first.quotesItsName() || !isProse) {
		return false
	}
	// Above just a hand, with nothing named apart, every column is a card, be the line a header or a title.
	isAllCards := cells == o.HandSize && len(o.namedFields()) == 0 && cards == nil && !slices.ContainsFunc(h.names, namesAField)
	return hasNumber || len(h.names) != cells || isAllCards
}

// isProseOver reports a title that has a word for each cell by chance, such as "Five card hands for Monday".
// It has plain words, with no target at either end, and would not serve as a header.
func (o *Options) isProseOver(h *header, row line) bool {
	isTarget := func(name string) bool { return slices.Contains(targetNames, name) }
	plainWords := 0
	for _, name := range h.names {
		if longWord.MatchString(name) && !strings.ContainsAny(name, "0123456789_") {
			plainWords++
		}
	}
	if plainWords == 0 || h.names[0] == "" || opensWith(h.text, `"`) || len(o.namedFields()) > 0 ||
		isTarget(h.names[0]) || isTarget(h.names[len(h.names)-1]) || !holdsNumbers(row.text) {
		return false
	}
	_, err := o.findColumns(h, cardtext.Words(row.text))
	return err != nil
}

// mayHaveRowName reports a row that starts with a name such as R's write.table gives it, with nothing above it in the header.
func (o *Options) mayHaveRowName(h *header, row tableRow) bool {
	cells := row.cells
	return len(cells) == len(h.names)+1 && h.names[0] != "" &&
		(cells[0] == "1" || row.quotesItsName()) && len(cardtext.Words(cells.at(o.handColumn(h.names)))) < 2
}

// addIndex puts a nameless column before the others.
func (h *header) addIndex() {
	h.labels, h.names = slices.Insert(h.labels, 0, ""), slices.Insert(h.names, 0, "")
}

// namesTheNumbers reports whether l is the header of a single column of hands.
func (o *Options) namesTheNumbers(l line) bool {
	return o.handColumn([]string{foldName(strings.TrimPrefix(cardtext.TrimCell(l.text), "#"))}) >= 0
}

// namesAField reports a known name of anything but the numbers.
func namesAField(word string) bool {
	name := foldName(word)
	return slices.Contains(targetNames, name) || slices.Contains(answerNames, name) || slices.Contains(idNames, name)
}

func isKnownName(name string) bool {
	return namesAField(name) || slices.Contains(numbersNames, name) || cardFamily(name) != ""
}

// firstNamed returns the index of the first of the wanted names that is there, or -1.
func firstNamed(names, wanted []string) int {
	for _, name := range wanted {
		if i := slices.Index(names, foldName(name)); i >= 0 {
			return i
		}
	}
	return -1
}

// handColumn returns the column that is named for the whole hand, or -1.
func (o *Options) handColumn(names []string) int {
	switch {
	case len(o.NumbersFields) > 1:
		return -1
	case len(o.NumbersFields) == 1:
		return firstNamed(names, o.NumbersFields)
	case slices.Equal(names, []string{"", "0"}): // a series from pandas
		return 1
	}
	return firstNamed(names, numbersNames)
}

// cardColumns returns the columns that are named for a card each, if there are several.
func (o *Options) cardColumns(names []string) (cards []int) {
	if len(o.NumbersFields) == 0 {
		if cards = longestSeries(names); len(cards) < 2 && o.handColumn(names) < 0 {
			cards = columnsNamedByR(names)
		}
		slices.SortStableFunc(cards, func(i, j int) int { return cmp.Compare(placeIn(names[i]), placeIn(names[j])) })
	}
	for _, name := range o.NumbersFields {
		cards = append(cards, slices.Index(names, foldName(name)))
	}
	if len(cards) < 2 || slices.Contains(cards, -1) {
		return nil
	}
	return cards
}

// longestSeries returns the most columns that are named alike: n1, n2, n3; or a, b, c; or 0, 1, 2 after an index, as from pandas.
func longestSeries(names []string) (longest []int) {
	series := map[string][]int{}
	for i, name := range names {
		family := cardFamily(name)
		if names[0] == "" && name == strconv.Itoa(i-1) && len(series["places"]) == i-1 {
			family = "places"
		}
		if family == "" {
			continue
		}
		series[family] = append(series[family], i)
		if len(series[family]) > len(longest) {
			longest = series[family]
		}
	}
	if lettered := letteredColumns(names); len(lettered) > len(longest) {
		return lettered
	}
	return longest
}

// letteredColumns returns the columns named a, b, c and so on, in that order, for as long as no letter is missing.
func letteredColumns(names []string) (columns []int) {
	for letter := 'a'; letter <= 'z' && slices.Contains(names, string(letter)); letter++ {
		columns = append(columns, slices.Index(names, string(letter)))
	}
	return columns
}

// columnsNamedByR returns the columns V1, V2 and so on. Beside any other name for the cards, these are more likely something else.
func columnsNamedByR(names []string) (columns []int) {
	for i, name := range names {
		if nameByR.MatchString(name) {
			columns = append(columns, i)
		}
	}
	return columns
}

var (
	nameByR      = regexp.MustCompile(`^v\d+$`)
	numberedCard = regexp.MustCompile(`^(n|num|number|c|card|tile|x|牌|数字?|數字?)(?:[ _#]*\d+|[ _][a-j])$`)
	ordinals     = []string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"}
)

// placeIn returns the number that ends a name such as "card 2", or 0. The order of the cards counts in some games.
func placeIn(name string) int {
	stem := strings.TrimRight(name, "0123456789")
	place, _ := strconv.Atoi(name[len(stem):])
	return place
}

// cardFamily returns what a name such as "card 1" or "first" shares with the names of the other cards, or "".
func cardFamily(name string) string {
	if match := numberedCard.FindStringSubmatch(name); match != nil {
		return match[1]
	}
	if slices.Contains(ordinals, name) {
		return "ordinals"
	}
	return ""
}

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
		name, flag := o.answerField()
		c.answer = find(namesOr(name, answerNames), true, flag)
	}
	c.id = find(namesOr(o.IDField, idNames), o.IDField != "", "--id-field")
	if c.id < 0 && h.names[0] == "" {
		c.id = 0 // a nameless first column is an index
	}
	for i, name := range h.names {
		rule := override.RuleName(name)
		if mayBeData(rule) && (slices.Contains(h.names[:i], name) || slices.Contains(h.names[i+1:], name)) {
			continue // two such columns are no rule, and are noted as unused
		}
		if rule != "" && !c.isUsed(i) {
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

// numbersColumns returns the column of the hand, or the columns of the cards, or nil.
func (o *Options) numbersColumns(h *header, sample cells) []int {
	hand, cards := o.handColumn(h.names), o.cardColumns(h.names)
	isOnlyName := h.names[0] == "" && countFilled(h.names) == 1 && !slices.ContainsFunc(h.names, namesAField)
	if isOnlyName && len(o.NumbersFields) == 0 {
		hand = slices.IndexFunc(h.names, func(name string) bool { return name != "" })
	}
	if hand < 0 {
		return cards
	}
	if len(cardtext.Words(sample.at(hand))) > 1 && o.looksLikeHand(line{text: sample.at(hand)}) {
		return []int{hand}
	}
	if cards != nil { // the other is a label or a count
		return cards
	}
	merged := []int{hand} // a merged cell leaves the columns after it without names
	for i := hand + 1; i < len(h.names) && h.names[i] == "" && !o.isPacked(sample.at(hand)); i++ {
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
	if len(o.NumbersFields) > 0 || isLone && (!isNumber(sample.at(first)) || o.isPacked(sample.at(first))) {
		return nil
	}
	isShort := len(c.numbers) < o.HandSize
	for _, i := range c.unused() {
		isBetween, isBeside := first < i && i < last, i == first-1 || i == last+1
		isNamedLikeCard := suggestsCard.MatchString(c.names[i]) && !strings.Contains(c.names[i], "cards") || cardFamily(c.names[i]) != ""
		mayBeCard := isBetween || isBeside && (isNamedLikeCard || isLone) || i == last+1 && isShort
		if mayBeCard && holdsNumbers(sample.at(i)) {
			return fmt.Errorf("the column %s stands by the cards, and may be one; name theirs with --numbers-field %s", c.label(i), titleAdvice)
		}
	}
	return nil
}

func holdsNumbers(cell string) bool {
	numbers, err := ParseHand(cell, 0)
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
