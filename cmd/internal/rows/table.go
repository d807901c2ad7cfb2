package rows

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/override"
	"example.com/make24/internal/cardtext"
)

// maxColumns is as many as a spreadsheet has.
const maxColumns = 16_384

// table reads the rows below a header.
func (s *scanner) table(titles []line, h *header) error {
	if err := errors.Join(s.skip(titles), s.checkNames(h.line)); err != nil {
		return err
	}
	switch {
	case s.RowsField != "":
		return fmt.Errorf("line %d: this is a table, and --rows-field is for JSON", h.number)
	case len(h.names) > maxColumns:
		return fmt.Errorf("line %d: %w: the header has more than %d columns", h.number, make24.ErrLimit, maxColumns)
	}
	rows := newSplitter(h.comma, &s.source)
	row, readErr := s.nextRow(rows)
	if readErr != nil && !errors.Is(readErr, io.EOF) {
		return readErr
	}
	if s.hasRowNames(h, row) {
		h.addIndex()
		s.note(h.number, "the header lacks a name for one cell, so the first cell of each row is read as its id, as R writes it")
	}
	c, err := s.findColumns(h, row.cells)
	if err != nil {
		return fmt.Errorf("line %d: %w", h.number, err)
	}
	s.noteUnused(c, row.cells)
	for readErr == nil {
		s.yieldRow(c, row)
		row, readErr = s.nextRow(rows)
	}
	return readErr
}

// hasRowNames reports a table from R's write.table. Without its quotes, only the count 1, 2 tells the first cell from a card.
func (s *scanner) hasRowNames(h *header, first tableRow) bool {
	if !s.mayHaveRowName(h, first) {
		return false
	}
	mayEndInSeparator := lastFilled(first.cells) <= lastFilled(h.names)
	// A card or a target in the first column would have no quotes, as the other numbers have none.
	namesANumber := slices.Contains(s.cardColumns(h.names), 0) || slices.Contains(targetNames, h.names[0])
	if first.quotesItsName() && (!mayEndInSeparator || namesANumber && looksNumeric(first.cells[0])) {
		return true
	}
	if mayEndInSeparator {
		s.note(h.number, "the rows have an empty cell more than the header has names; if their first cell is a row's name, as from R, give it a name too")
		return false
	}
	second, err := s.nextFilled()
	if err != nil { // the next read meets it again
		return false
	}
	s.unread = slices.Insert(s.unread, 0, second)
	return split(strings.TrimSpace(second.text), h.comma).at(0) == "2"
}

// quotesItsName reports a row with quotes round its first word but not round every cell, as R quotes no number.
func (r tableRow) quotesItsName() bool {
	return opensWith(r.text, `"`) && len(cardtext.Words(r.cells.at(0))) == 1 && strings.Count(r.text, `"`) < 2*len(r.cells)
}

// A tableRow has its cells, or else a fault.
type tableRow struct {
	line
	cells cells
	fault error
}

func (s *scanner) nextRow(rows *splitter) (tableRow, error) {
	l, err := s.nextFilled()
	if err != nil {
		return tableRow{}, err
	}
	c, err := rows.split(l)
	if errors.Is(err, errQuotes) || errors.Is(err, errRowTooLong) {
		return tableRow{line: l, fault: err}, nil
	}
	return tableRow{line: l, cells: c}, err
}

func (s *scanner) yieldRow(c *columns, row tableRow) {
	if row.fault != nil {
		s.yield(badRecord(row.number, row.fault))
		return
	}
	s.yield(Record{row.number, row.text, func() (Row, error) { return s.decodeCells(c, row.cells) }})
}

func (o *Options) decodeCells(c *columns, cells cells) (row Row, err error) {
	for _, cell := range cells {
		if err := o.checkEncoding(cell); err != nil {
			return row, err
		}
	}
	if id := strings.TrimSpace(cells.at(c.id)); id != "" {
		row.ID = jsonString(id)
	}
	for _, i := range c.kept {
		row.Kept = append(row.Kept, jsonString(strings.TrimSpace(cells.at(i))))
	}
	if len(cells) > len(c.names) && countFilled(cells[len(c.names):]) > 0 {
		return row, fmt.Errorf("the row has %d cells, and the header %d; name every column, even an index, and put quotes round a cell that holds a %q",
			len(cells), len(c.names), c.comma)
	}
	if err := c.checkThousands(cells); err != nil {
		return row, err
	}
	for _, i := range c.rules {
		o.readRule(&row, override.RuleName(c.names[i]), strings.TrimSpace(cells.at(i)))
	}
	numbers, err := c.hand(cells, o.packedSize(&row))
	if err != nil {
		return row, err
	}
	row.setHand(numbers)
	if o.AnswersField != "" {
		if row.Answers, err = o.replies(cells.at(c.answer), len(numbers)); err != nil {
			return row, err
		}
	} else if row.Answer = cells.at(c.answer); holdsSeveralTexts(row.Answer) {
		return row, errors.New("the answer's cell holds a list of several texts; name a JSON list of replies with --answers-field, or give each step a line")
	}
	if c.target >= 0 {
		row.Target, err = o.target(cells.at(c.target))
	}
	if len(c.numbers) > 1 {
		row.noteOddSize(o.handSize(&row))
	}
	return row, err
}

// textList matches a list of several strings, as pandas writes one into a cell.
var textList = regexp.MustCompile(`(?s)^\[['"].*['"],\s*['"].*['"]\]$`)

func holdsSeveralTexts(cell string) bool {
	return strings.HasPrefix(cell, "[") && textList.MatchString(cell)
}

func (c *columns) hand(cells cells, handSize int) ([]make24.Rat, error) {
	cards := make([]string, 0, 8)
	for _, i := range c.numbers {
		cards = append(cards, cells.at(i))
	}
	return parseCards(cards, handSize)
}

// parseCards reads cells that have a card each, or a single cell with the whole hand.
func parseCards(cards []string, handSize int) ([]make24.Rat, error) {
	cards = cards[:max(1, lastFilled(cards)+1)] // hands may differ in size
	switch {
	case len(cards) == 1:
		return ParseHand(cards[0], handSize)
	case slices.ContainsFunc(cards, isBlank):
		return nil, cardtext.ErrGap
	}
	return parseEach(cards)
}

func (c *columns) checkThousands(cells cells) error {
	if c.comma != ';' && c.comma != '\t' {
		return nil
	}
	for _, i := range c.numbers {
		if err := checkThousands(cells.at(i)); err != nil {
			return err
		}
	}
	return checkThousands(cells.at(c.target))
}

func jsonString(text string) json.RawMessage {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return quoted
}

// cells are the cells of one row.
type cells []string

// at returns a cell, or "" if the row has none there.
func (c cells) at(i int) string {
	if i < 0 || i >= len(c) {
		return ""
	}
	return c[i]
}

// lastFilled returns the index of the last cell that is not blank, or -1.
func lastFilled(c cells) int {
	i := len(c) - 1
	for i >= 0 && isBlank(c[i]) {
		i--
	}
	return i
}

func countFilled(c cells) (count int) {
	for _, cell := range c {
		if !isBlank(cell) {
			count++
		}
	}
	return count
}

// split returns the cells of one line, or none if its quotes are malformed.
func split(text string, comma rune) cells {
	noMore := &source{in: bufio.NewReader(strings.NewReader(""))}
	c, _ := newSplitter(comma, noMore).split(line{text: text})
	return c
}

// A splitter gives a csv.Reader one line at a time, so that rows keep their line numbers and their limit.
type splitter struct {
	csv    *csv.Reader
	source *source // for a quoted cell that goes on

	pending string // not yet given to the csv.Reader
	size    int    // the row's bytes so far
	further []line // the row's lines so far, after its first
}

func newSplitter(comma rune, lines *source) *splitter {
	s := &splitter{source: lines}
	s.csv = csv.NewReader(s)
	s.csv.Comma = comma
	s.csv.FieldsPerRecord = -1
	s.csv.TrimLeadingSpace = comma != '\t'
	return s
}

// errQuotes marks a fault in one row, after which reading can go on.
var errQuotes = errors.New("the quotes are malformed")

// split returns the cells of the row that starts on l.
func (s *splitter) split(l line) (cells, error) {
	if l.tooLong {
		return nil, errRowTooLong
	}
	text := l.text
	switch s.csv.Comma {
	case ' ':
		text = strings.TrimSpace(strings.ReplaceAll(text, "\u3000", " ")) // the wide space of Chinese
	case '|': // Markdown puts one at each end too
		text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
	}
	if text == "" {
		return nil, nil
	}
	s.pending, s.size, s.further = text+"\n", len(text), nil
	c, err := s.csv.Read()
	quoting, isQuoting := errors.AsType[*csv.ParseError](err)
	mayBeBare := s.csv.Comma == '\t' || s.csv.Comma == '|' // most writers of these know no quoting
	switch {
	case mayBeBare && (isQuoting || errors.Is(err, errRowTooLong)):
		s.source.unread = slices.Insert(s.source.unread, 0, s.further...)
		return strings.Split(text, string(s.csv.Comma)), nil
	case !isQuoting:
		return c, err
	case len(s.further) > 0:
		last := l.number + len(s.further)
		return nil, fmt.Errorf("%w: %v; a quote that opens here takes in lines %d to %d", errQuotes, quoting.Err, l.number, last)
	}
	return nil, fmt.Errorf("%w: %v", errQuotes, quoting.Err)
}

func (s *splitter) Read(p []byte) (int, error) {
	if s.pending == "" {
		l, err := s.source.next()
		if err != nil {
			return 0, err
		}
		s.further = append(s.further, l)
		s.size += len(l.text) + 1
		if l.tooLong || s.size > maxRowBytes {
			return 0, errRowTooLong
		}
		s.pending = l.text + "\n"
	}
	n := copy(p, s.pending)
	s.pending = s.pending[n:]
	return n, nil
}
