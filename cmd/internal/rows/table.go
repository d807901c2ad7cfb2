package rows

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A table is a header that names the hand or its cards, and what splits the rows below it.
type table struct {
	*schema
	header    line
	separator rune // ' ' for any run of spaces
}

// separators has what may split cells, other than spaces, under each format that has cells.
var separators = map[string]string{"": ",;\t|，", "csv": ",;", "tsv": "\t"}

// newTable reads a line as a header, with the separator that gives it the most names, or else with spaces.
// It returns nil unless the line names the hand, and has a name after its first cell.
func (o *Options) newTable(l line) (best *table) {
	text := strings.TrimPrefix(strings.TrimLeft(l.text, " "), "#") // numpy writes its header as a comment
	for _, separator := range separators[o.Format] + " " {
		if separator == ' ' && (best != nil || o.Format != "") {
			break
		}
		names := split(text, separator)
		for i, name := range names {
			// pandas names a blank that it has read. A later "Unnamed: 0" is its old index, after which it has added another.
			if names[i] = strings.TrimSpace(name); strings.HasPrefix(foldName(name), "unnamed: ") && (i == 0 || names[i] != "Unnamed: 0") {
				names[i] = ""
			}
		}
		if len(names) < 2 || isBlank(strings.Join(names[1:], "")) || best != nil && len(names) <= len(best.names) {
			continue
		}
		if s := o.newSchema(names, false); s.hands != nil || len(names) > maxFields && !o.looksLikeHand(text) {
			best = &table{s, l, separator}
		}
	}
	return best
}

// tableBelow returns the table of which l is the header, or nil. A title such as
// "Puzzles, week 3" or "Puzzles for this week" names the hand too, so the next line must bear it out.
func (s *scanner) tableBelow(l line) *table {
	t := s.newTable(l)
	if t == nil {
		return nil
	}
	below := s.peek()
	isSpaced := t.separator == ' '
	if isSpaced && len(split(below.text, ',')) == len(t.names) { // numpy leaves the header as it is given, whatever splits the rows
		t.separator = ','
	}
	cells := split(below.text, t.separator)
	extra := len(cells) - len(t.names)
	holdsHand := t.holdsHand(cells) || extra == 1 && t.holdsHand(cells[1:])
	switch {
	case isSpaced && (!holdsHand || extra != 0 && extra != 1):
		return nil
	case !holdsHand && (s.newTable(below) != nil || below.text != "" && len(cells) > 0 && isBlank(strings.Join(cells[1:], ""))):
		return nil
	}
	return t
}

// holdsHand reports whether a row of these cells has a hand.
func (t *table) holdsHand(cells []string) bool { return record{t.schema, cells}.holdsHand() }

func (s *scanner) readTable(t *table) error {
	if s.RowsField != "" {
		return t.header.errorf("this is a table, and --rows-field is for JSON")
	}
	if t.err != nil {
		return t.header.wrap(t.err)
	}
	for _, i := range t.others { // "Puzzles, make 10" is a title as well
		s.readTitle(line{number: t.header.number, text: t.names[i]})
	}
	buffer := bufio.NewReader(nil)
	return s.forEachLine(func(l line) error {
		cells, fault := s.readCells(l, t.separator, buffer)
		if s.yielded == 0 && !s.settleColumns(t, l, cells) {
			return l.wrap(t.tooManyCells())
		}
		return s.yieldRow(l, func() (Row, error) { return t.readRow(cells, fault, s.around) })
	})
}

// settleColumns lines the names up with the first row, and reports whether only one way is possible.
// A cell more than there are names may be an empty one at the end, or a row label at the start, as R writes.
func (s *scanner) settleColumns(t *table, first line, cells []string) bool {
	names := len(t.names)
	startsCount := func() bool { // as labels do
		label, _ := loneInteger(cells[0])
		below, _, _ := strings.Cut(s.peek().text, string(t.separator))
		return below == strconv.Itoa(label+1) || below == "" && label == 1
	}
	if t.separator == ' ' && len(cells) == names { // between spaces, an empty cell shows only as one space more
		return strings.Count(first.text, " ") != names || strings.Count(t.header.text, " ") != names-1 || !startsCount()
	}
	if len(cells) != names+1 || !t.holdsHand(cells[1:]) {
		return true
	}
	// R puts its label in quotes, unlike a number, and writes an empty text as "". pandas prints a blank above the label.
	endsInSeparator := strings.HasSuffix(first.text, string(t.separator))
	isQuoted := opensWith(first.text, `"`) && (t.separator == ' ' || strings.Count(first.text, `"`) < 2*len(cells)) && !endsInSeparator
	isIndented := strings.HasPrefix(t.header.text, "  ") && first.text[0] != ' '
	if t.holdsHand(cells) && !isQuoted && !isIndented {
		// After a label, the last column would be empty. That is likely of a note, but not of a card or a target.
		return cells[names] == "" && slices.Contains(t.numberColumns(), names-1) && !startsCount()
	}
	t.schema = t.newSchema(slices.Concat([]string{""}, t.names), false)
	return true
}

func (t *table) numberColumns() []int { return slices.Concat(slices.Concat(t.hands...), t.target) }

func (t *table) tooManyCells() error {
	return doubtf("the row has more cells than the %d columns of the header; name every column, even an index (in R, with col.names=NA), "+
		"and put quotes round a cell that holds a %q; or give --format lines if every number is a card", len(t.names), t.separator)
}

// summaryLabels start the row that a spreadsheet has below its data.
var summaryLabels = strings.Split("total,totals,grand total,subtotal,sum,average,mean,合计,总计,小计,汇总,平均,平均值,合計,總計", ",")

func (t *table) readRow(cells []string, fault error, around *surroundings) (Row, error) {
	if err := cmp.Or(fault, t.checkEncoding(strings.Join(cells, " "))); err != nil {
		return Row{}, err
	}
	r := record{t.schema, cells}
	row, err := r.read(around)
	switch {
	case len(cells) > len(t.names) && !isBlank(strings.Join(cells[len(t.names):], "")):
		return row, t.tooManyCells()
	case slices.Contains(summaryLabels, strings.TrimRight(foldName(r.text(0)), ":：")) && len(t.numberColumns()) > 2:
		return row, fmt.Errorf("%s sums up the rows above, and is no puzzle; delete the row", quote(cells[0]))
	}
	if t.separator == ';' || t.separator == '\t' {
		for _, i := range t.numberColumns() {
			err = cmp.Or(err, checkThousands(r.text(i)))
		}
	}
	return row, err
}

// readCells returns the cells of the row that starts on l. A cell in quotes may take in further lines.
func (s *source) readCells(l line, separator rune, buffer *bufio.Reader) ([]string, error) {
	text := l.text
	switch separator {
	case ' ':
		text = strings.TrimSpace(strings.ReplaceAll(text, "\u3000", " ")) // the wide space of Chinese
	case '|': // Markdown puts one at each end too
		text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
	}
	switch hasQuotes := strings.Contains(text, `"`); {
	case l.isTooLong():
		return nil, errRowTooLong
	case !hasQuotes && separator == ' ':
		return strings.Fields(text), nil
	case !hasQuotes:
		return strings.Split(text, string(separator)), nil
	}
	var further []line
	next := func() (line, error) {
		l, err := s.next()
		if err == nil {
			further = append(further, l)
		}
		return l, err
	}
	buffer.Reset(&feeder{next: next, pending: text + "\n", room: maxRowBytes, tooLong: errRowTooLong})
	reader := csv.NewReader(buffer)
	reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
	cells, err := reader.Read()
	if err != nil && (separator == '\t' || separator == '|') { // most writers of these know no quoting
		s.putBack(further...)
		return strings.Split(text, string(separator)), nil
	}
	if quoting, ok := errors.AsType[*csv.ParseError](err); ok {
		return nil, fmt.Errorf("the quotes are malformed: %v; the row was taken to end on line %d", quoting.Err, l.number+len(further))
	}
	return cells, err
}

// split returns the cells of one line, or none if its quotes are malformed.
func split(text string, separator rune) []string {
	cells, _ := (&source{err: io.EOF}).readCells(line{text: text}, separator, bufio.NewReader(nil))
	return cells
}
