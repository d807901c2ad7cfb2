package rows

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"example.com/make24"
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
		o.readRule(&row, ruleName(c.names[i]), strings.TrimSpace(cells.at(i)))
	}
	numbers, err := c.hand(cells, o.handSize(&row))
	if err != nil {
		return row, err
	}
	row.setHand(numbers)
	row.Answer = cells.at(c.answer)
	if holdsSeveralTexts(row.Answer) {
		return row, errors.New("the answer's cell holds a list of several texts; give each reply a row of its own, or each step a line")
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
	for len(cards) > 1 && isBlank(cards[len(cards)-1]) { // hands may differ in size
		cards = cards[:len(cards)-1]
	}
	switch {
	case len(cards) == 1:
		return ParseHand(cards[0], handSize)
	case slices.ContainsFunc(cards, isBlank):
		return nil, errGap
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
