package rows

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"example.com/make24"
	"github.com/tidwall/gjson"
)

var (
	// undecidedJSON matches the start of a file, for as long as opensArray needs more of it.
	undecidedJSON = regexp.MustCompile(`^\s*(?:\[\s*(?:"[^"\r\n]*)?)?$`)

	// arrayStart captures the array's first item, if that is a string.
	arrayStart = regexp.MustCompile(`^\s*\[\s*(?:[{\[\]]|"([^"\r\n]*)"|$)`)
)

// opensArray reports the start of a JSON array of rows. A line such as [3, 3, 8, 8] or ["A", "5", "5", "5"] is one hand.
func (o *Options) opensArray(text string) bool {
	match := arrayStart.FindStringSubmatch(text)
	return match != nil && (!isNumber(match[1]) || o.isPacked(match[1]))
}

// jsonBelow reads a file whose JSON starts on the given line.
func (s *scanner) jsonBelow(titles []line, first line) error {
	if err := s.skip(titles); err != nil {
		return err
	}
	if opensWith(first.text, "[") {
		return s.jsonFrom(first)
	}
	s.unread = []line{first}
	return s.jsonLines()
}

// jsonFrom reads JSON in any layout, of which the first line has been taken.
func (s *scanner) jsonFrom(first line) error {
	s.peek() // passes over the rest of a CRLF
	whole := io.MultiReader(strings.NewReader(first.text+"\n"), s.in)
	return s.jsonValues(whole, first.number-1, opensWith(first.text, "["))
}

// jsonLines reads a value from each line, unless the first plainly goes on in the next.
func (s *scanner) jsonLines() error {
	values := valueReader{scanner: s}
	for {
		s.limit = values.limit()
		l, err := s.nextFilled()
		if err != nil {
			return err
		}
		if values.count == 0 && s.Format == "" && continuesBelow(l.text) {
			return s.jsonFrom(l)
		}
		if err := values.read(l); err != nil {
			return err
		}
	}
}

// continuesBelow reports a line of JSON that ends where no value can.
func continuesBelow(text string) bool {
	text = strings.TrimSpace(text)
	return strings.TrimRight(text, "{[,:") != text && !strings.HasSuffix(text, "},")
}

// jsonValues reads an array of rows, or objects one after another, however they are
// laid out in lines. It cannot go on after a syntax error, as nothing marks the next row.
func (s *scanner) jsonValues(r io.Reader, linesAbove int, isArray bool) error {
	m := &meter{in: r, lines: newlines(linesAbove), limit: maxRowBytes}
	decoder := json.NewDecoder(m)
	// here returns the line that the decoder has come to.
	here := func() int {
		var ahead newlines
		io.Copy(&ahead, decoder.Buffered())
		return int(1 + m.lines - ahead)
	}
	broken := func(err error) error {
		return fmt.Errorf("line %d: the JSON cannot be read: %w", here()+linesToFault(decoder, err), explainSyntax(err))
	}
	values := valueReader{scanner: s, inArray: isArray}
	if isArray {
		decoder.Token()
	}
	for decoder.More() && (isArray || !atFence(decoder)) {
		var raw json.RawMessage
		m.size, m.limit = 0, values.limit()
		if err := decoder.Decode(&raw); err != nil {
			return broken(err)
		}
		start := here() - bytes.Count(raw, []byte("\n"))
		if err := values.read(line{number: start, text: string(raw)}); err != nil {
			return err
		}
	}
	if isArray {
		if _, err := decoder.Token(); err != nil {
			return broken(err)
		}
	}
	m.size = 0
	rest := source{in: bufio.NewReader(io.MultiReader(decoder.Buffered(), m)), limit: maxRowBytes, ended: here() - 1}
	l, err := rest.nextFilled()
	if err != nil { // io.EOF, if all is well
		return err
	}
	return fmt.Errorf("line %d: something follows the end of the JSON; for a row on each line, give --format jsonl", l.number)
}

// atFence reports whether the decoder, after a call of More, stands before the Markdown fence that closes the JSON.
func atFence(decoder *json.Decoder) bool {
	var next [1]byte
	decoder.Buffered().Read(next[:])
	return next[0] == '`'
}

// linesToFault counts the lines from the start of the value that the decoder failed on, to the fault within it.
func linesToFault(decoder *json.Decoder, err error) int {
	value, _ := io.ReadAll(decoder.Buffered())
	// The decoder's own offset leaves out some of what it has read, so the fault is found again.
	again, isSyntax := errors.AsType[*json.SyntaxError](json.Unmarshal(value, new(json.RawMessage)))
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return bytes.Count(bytes.TrimRight(value, " \t\r\n"), []byte("\n"))
	case isSyntax && again.Error() == err.Error():
		return bytes.Count(value[:again.Offset-1], []byte("\n"))
	}
	return 0
}

// checkSyntax reports text that is not one JSON value.
func checkSyntax(text string) error {
	const shallow = 4 << 10 // gjson is about twice as fast, but has no limit on its recursion
	if len(text) <= shallow && gjson.Valid(text) || json.Valid([]byte(text)) {
		return nil
	}
	return fmt.Errorf("the row is not JSON: %w", explainSyntax(json.Unmarshal([]byte(text), new(json.RawMessage))))
}

// explainSyntax adds the remedy to an error from encoding/json.
func explainSyntax(err error) error {
	switch {
	case errors.Is(err, io.EOF):
		return io.ErrUnexpectedEOF
	case strings.HasPrefix(err.Error(), "invalid character 'N'"), strings.HasPrefix(err.Error(), "invalid character 'I'"):
		return fmt.Errorf("%w; JSON has no NaN, None or Infinity, so write null in their place", err)
	}
	return err
}

// newlines counts the line ends that are written to it.
type newlines int

func (n *newlines) Write(p []byte) (int, error) {
	*n += newlines(bytes.Count(p, []byte("\n")))
	return len(p), nil
}

// A meter counts the lines that pass through it, and stops a value that is too long.
type meter struct {
	in    io.Reader
	lines newlines
	size  int // the value's bytes so far
	limit int
}

func (m *meter) Read(p []byte) (int, error) {
	if m.size > m.limit {
		return 0, tooLong(m.limit)
	}
	n, err := m.in.Read(p)
	m.lines.Write(p[:n])
	m.size += n
	return n, err
}

// maxWrapperBytes bounds an object with an array of rows in it, which is held whole.
const maxWrapperBytes = 256 << 20

func tooLong(limit int) error {
	if limit == maxRowBytes {
		return errRowTooLong
	}
	return fmt.Errorf("%w: the object is longer than 256 MiB; write a row to a line, as with jq -c '.FIELD[]'", make24.ErrLimit)
}

// A valueReader takes the JSON values of a file in turn.
// Each is a row or, if the first is, a wrapper: an object with an array of rows in it.
type valueReader struct {
	*scanner
	inArray   bool   // the values are an array's items, and so are rows unless --rows-field is given
	count     int    // values read so far
	rowsField string // the field with each wrapper's rows; "" if the values are rows
}

// limit returns the most bytes that the next value may have.
func (v *valueReader) limit() int {
	if v.rowsField != "" || v.count == 0 && (!v.inArray || v.RowsField != "") {
		return maxWrapperBytes
	}
	return maxRowBytes
}

func (v *valueReader) read(value line) error {
	if value.tooLong && v.limit() > maxRowBytes {
		return fmt.Errorf("line %d: %w", value.number, tooLong(v.limit()))
	}
	if v.count == 0 {
		if err := v.findRowsField(value); err != nil {
			return fmt.Errorf("line %d: %w", value.number, err)
		}
	}
	v.count++
	if v.rowsField == "" {
		v.yieldText(value, v.parseJSON)
		return nil
	}
	v.readWrapper(value)
	return nil
}

// findRowsField settles whether the first value is a wrapper, and names what is beside its rows.
func (v *valueReader) findRowsField(first line) error {
	v.rowsField = v.RowsField
	fields, err := parseObject(first.text)
	if err != nil { // whoever reads it reports that
		return nil
	}
	if v.rowsField == "" && !v.inArray && !v.isRow(fields) {
		v.rowsField, err = v.onlyArrayOfRows(fields)
	}
	if err != nil || v.rowsField == "" || fields.find(v.rowsField) == "" {
		return err
	}
	var others []string
	for _, f := range fields {
		if !strings.EqualFold(f.name, v.rowsField) && !strings.HasPrefix(v.rowsField, f.name+".") {
			others = append(others, quote(f.name))
		}
	}
	if len(others) > 0 {
		v.note(first.number, "read the rows in %s, and ignored %s", quote(v.rowsField), listed(others))
	}
	return nil
}

// isRow reports an object with a hand of its own. There "1000" is a card, unless the field's name says that it lists puzzles.
func (o *Options) isRow(fields object) bool {
	hand := o.handIn(fields)
	handSize := 0
	if hand == fields.named("puzzles") {
		handSize = o.packedSize(new(Row))
	}
	if hand != "" {
		return !o.holdsRows(hand, handSize)
	}
	// Beside fields that are named like cards but are no full hand, an array of hands is the rows, but one of such fields again is a list of steps.
	holdsHands := func(f field) bool {
		return o.holdsRows(f.raw, o.packedSize(new(Row))) && o.cardFields(fieldsOf(gjson.Get(f.raw, "0"))) == nil
	}
	cards := o.cardFields(fields)
	return cards != nil && (len(cards) == o.HandSize || !slices.ContainsFunc(fields, holdsHands))
}

// holdsRows reports an array whose first item is a row, and not a card.
func (o *Options) holdsRows(value string, handSize int) bool {
	if !strings.HasPrefix(value, "[") {
		return false
	}
	item := gjson.Get(value, "0")
	if item.IsObject() {
		return o.handIn(fieldsOf(item)) != "" || o.cardFields(fieldsOf(item)) != nil
	}
	numbers, _ := JSONHand(item.Raw, handSize)
	return len(numbers) > 1
}

// onlyArrayOfRows returns the name of the field that holds rows, or "" if none does.
func (o *Options) onlyArrayOfRows(fields object) (string, error) {
	var holders []field
	var arrays []string
	for _, f := range fields {
		if o.holdsRows(f.raw, o.packedSize(new(Row))) {
			holders = append(holders, f)
		}
		if strings.HasPrefix(f.raw, "[") {
			arrays = append(arrays, quote(f.name))
		}
	}
	if len(holders) == 0 {
		return "", nil
	}
	name := holders[0].name
	sample := gjson.Get(holders[0].raw, "0")
	// Beside bare hands, another array may be their targets, or the names of their cells.
	if len(holders) > 1 || !sample.IsObject() && len(arrays) > 1 {
		return "", fmt.Errorf("the object has the arrays %s; name the one that holds the rows with --rows-field, or %s", listed(arrays), pandasAdvice)
	}
	isTarget := func(f field) bool { return slices.Contains(targetNames, foldName(f.name)) }
	if i := slices.IndexFunc(fields, isTarget); i >= 0 && fieldsOf(sample).first(targetNames) == "" {
		return "", fmt.Errorf("the field %s stands outside the rows; give it as --target, with --rows-field %s", quote(fields[i].name), quote(name))
	}
	return name, nil
}

func (v *valueReader) readWrapper(wrapper line) {
	fields, err := parseObject(wrapper.text)
	if err != nil {
		v.yield(badRecord(wrapper.number, err))
		return
	}
	array := fields.find(v.rowsField)
	if array == "" {
		v.yield(badRecord(wrapper.number, fields.lacks(v.rowsField, "--rows-field")))
		return
	}
	if array[0] != '[' {
		v.yield(badRecord(wrapper.number, fmt.Errorf("the field %s is not an array of rows", quote(v.rowsField))))
		return
	}
	place := cursor{wrapper.text, wrapper.number}
	place.moveTo(array)
	for _, item := range gjson.Parse(array).ForEach {
		place.moveTo(item.Raw)
		v.yieldText(line{number: place.line, text: item.Raw}, v.parseJSON)
		place.pass(len(item.Raw))
	}
}

// A cursor follows the line number through a text.
type cursor struct {
	rest string
	line int
}

// moveTo goes to where part next stands, if it does.
func (c *cursor) moveTo(part string) { c.pass(max(0, strings.Index(c.rest, part))) }

func (c *cursor) pass(size int) {
	size = min(size, len(c.rest))
	c.line += strings.Count(c.rest[:size], "\n")
	c.rest = c.rest[size:]
}
