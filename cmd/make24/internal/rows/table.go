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

// A header is the line that names the columns of a table.
type header struct {
	line    int
	comma   rune
	names   []string // in lower case
	numbers []int    // one column that holds a hand, or several that hold a card each

	target, answer, id int // -1 for none
}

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

func normal(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// cardColumn matches the names of columns that hold one card each, such as "Card 1" or "n2".
var cardColumn = regexp.MustCompile(`^(?:(?:n|num|number|c|card|tile|x)[ _#]*\d+|first|second|third|fourth|fifth|sixth)$`)

// numbersColumns returns the columns that hold the numbers, if the names tell.
func (o *Options) numbersColumns(names []string) (columns []int) {
	for _, name := range o.NumbersFields {
		if columns = append(columns, slices.Index(names, normal(name))); slices.Contains(columns, -1) {
			return nil
		}
	}
	if columns != nil {
		return columns
	}
	var letters []int // named a, b, c and so on
	for i, name := range names {
		if cardColumn.MatchString(name) {
			columns = append(columns, i)
		} else if name == string(rune('a'+len(letters))) {
			letters = append(letters, i)
		}
	}
	for _, name := range numbersNames {
		if i := slices.Index(names, name); i >= 0 && (len(columns) < 2 || !strings.HasPrefix(name, "puzzle")) {
			return []int{i} // beside columns of cards, "puzzle" is just a label
		}
	}
	if columns = slices.MaxFunc([][]int{columns, letters}, func(x, y []int) int { return len(x) - len(y) }); len(columns) < 2 {
		return nil
	}
	return columns
}

// header reads l as the header of a table of several columns, if it is one.
func (o *Options) header(l line) (h header, found bool) {
	for _, comma := range o.commas() {
		names := split(l.text, comma)
		for i, name := range names {
			names[i] = normal(name)
		}
		if numbers := o.numbersColumns(names); numbers != nil && len(filled(names)) > max(1, len(filled(h.names))) {
			h, found = header{line: l.number, comma: comma, names: names, numbers: numbers}, true
		}
	}
	return h, found
}

// namesTheNumbers reports whether l is the header of a single column of hands.
func (o *Options) namesTheNumbers(l line) bool {
	return o.numbersColumns([]string{normal(strings.Trim(l.text, " \t,;\""))}) != nil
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

// table reads the rows below a header.
func (s *scanner) table(h header) error {
	var errs [4]error
	_, errs[0] = h.column(h.names[h.numbers[0]], true, "--numbers-field")
	h.target, errs[1] = h.column(s.targetName(), s.TargetField != "", "--target-field")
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
	var hand []string
	for _, i := range h.numbers {
		hand = append(hand, cell(i))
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
	if len(h.numbers) > 1 {
		row.Numbers, err = parseEach(hand)
	} else {
		row.Numbers, err = ParseNumbers(cell(h.numbers[0]))
	}
	if err == nil && h.target >= 0 {
		row.Target, err = o.target(cell(h.target))
	}
	row.Answer = cell(h.answer)
	return row, err
}
