package rows

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// commas returns what may split the cells.
func (o *Options) commas() string {
	switch o.Format {
	case "csv":
		return ",;"
	case "tsv":
		return "\t"
	}
	return ",;\t"
}

func newCSV(f *feeder, comma rune) *csv.Reader {
	r := csv.NewReader(f)
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = comma, -1, comma != '\t'
	return r
}

// split returns the cells of one line, or none if its quotes are amiss.
func split(text string, comma rune) []string {
	cells, err := newCSV(&feeder{pending: text + "\n"}, comma).Read()
	if err != nil {
		return nil
	}
	return cells
}

func filled(cells []string) []string { return slices.DeleteFunc(slices.Clone(cells), isBlank) }

// table reads the rows below a header.
func (s *scanner) table(h header) error {
	var errs [4]error
	targetName := s.targetNames()[0]
	if i := firstNamed(h.names, s.targetNames()); i >= 0 {
		targetName = h.names[i]
	}
	_, errs[0] = h.column(h.names[h.cards[0]], true, "--numbers-field")
	h.target, errs[1] = h.column(targetName, s.TargetField != "", "--target-field")
	h.answer, errs[2] = h.column(s.answerName(), s.NeedAnswers, "--answer-field")
	h.id, errs[3] = h.column(s.idName(), s.IDField != "", "--id-field")
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	f := &feeder{source: &s.source}
	cells := newCSV(f, h.comma)
	for {
		l, err := s.nextFilled()
		if err != nil {
			return err
		}
		if l.tooLong {
			s.yield(badRecord(l.number, errRowTooLong))
			continue
		}
		f.pending, f.size = l.text+"\n", len(l.text)
		record, err := cells.Read()
		if quoting, ok := errors.AsType[*csv.ParseError](err); ok {
			err = quoting.Err
		} else if err != nil && !errors.Is(err, errRowTooLong) {
			return err
		}
		switch {
		case err == nil:
			s.yield(Record{l.number, func() (Row, error) { return h.decode(&s.Options, record) }})
		case s.ended > l.number:
			s.yield(badRecord(l.number, fmt.Errorf("%w; a quote that opens here takes in lines %d to %d", err, l.number, s.ended)))
		default:
			s.yield(badRecord(l.number, err))
		}
	}
}

// A feeder gives a csv.Reader one line at a time, so that rows keep their line numbers and their limit.
type feeder struct {
	source  *source
	pending string
	size    int // of the row so far
}

func (f *feeder) Read(p []byte) (int, error) {
	if f.pending == "" {
		if f.source == nil {
			return 0, csv.ErrQuote
		}
		l, err := f.source.next()
		if err != nil {
			return 0, err
		}
		if f.size += len(l.text) + 1; l.tooLong || f.size > maxRowBytes {
			return 0, errRowTooLong
		}
		f.pending = l.text + "\n"
	}
	n := copy(p, f.pending)
	f.pending = f.pending[n:]
	return n, nil
}

// pointedThousands matches 1.200, which is 1200 in the countries where commas do not split cells.
var pointedThousands = regexp.MustCompile(`\b[1-9]\d{0,2}\.\d{3}\b`)

func (h *header) decode(o *Options, cells []string) (row Row, err error) {
	cell := func(i int) string {
		if i < 0 || i >= len(cells) {
			return ""
		}
		return cells[i]
	}
	if id := strings.TrimSpace(cell(h.id)); id != "" {
		row.ID, _ = json.Marshal(id)
	}
	if len(cells) > len(h.names) && len(filled(cells[len(h.names):])) > 0 {
		return row, fmt.Errorf("the row has %d cells, and the header %d; put quotes round a cell that holds a %q",
			len(cells), len(h.names), h.comma)
	}
	hand := []string{cell(h.hand)}
	row.Numbers, err = ParseNumbers(hand[0])
	inCards := len(row.Numbers) < 2 && len(h.cards) > 1 // then the other cell is a label, a count, or the first card
	if inCards {
		hand = nil
		for _, i := range h.cards {
			hand = append(hand, cell(i))
		}
	}
	for len(hand) > 0 && isBlank(hand[len(hand)-1]) { // hands may differ in size
		hand = hand[:len(hand)-1]
	}
	if slices.ContainsFunc(hand, isBlank) {
		return row, errGap
	}
	if h.comma != ',' {
		if number := pointedThousands.FindString(strings.Join(append(hand, cell(h.target)), " ")); number != "" {
			return row, fmt.Errorf("%s is ambiguous, as its point may mark thousands; write a whole number or a fraction", number)
		}
	}
	if inCards {
		row.Numbers, err = parseEach(hand)
	}
	if err == nil && h.target >= 0 {
		row.Target, err = o.target(cell(h.target))
	}
	row.Answer = cell(h.answer)
	return row, err
}
