package rows

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"example.com/make24"
	"example.com/make24/internal/lazy"
	"github.com/tidwall/gjson"
)

// maxWrapperBytes bounds a wrapper: an object with an array of rows in it, which is held whole.
const maxWrapperBytes = 256 << 20

var errWrapperTooLong = fmt.Errorf("%w: the object is longer than 256 MiB; write a row to a line, as with jq -c '.FIELD[]'", make24.ErrLimit)

const pandasAdvice = `write a row to an object, as pandas does with to_json(orient="records", lines=True)`

// arrayStart captures the array's first item, if that is a string.
var arrayStart = lazy.Regexp(`^\s*\[\s*(?:[{\[\]]|"([^"]*)"|$)`)

// opensJSON reports the first line of JSON. A line such as [3, 3, 8, 8] or ["A", "5", "5", "5"] is a plain hand.
func (o *Options) opensJSON(text string) bool {
	if o.Format != "" || !opensWith(text, "[") {
		return o.Format == "json" || o.Format == "jsonl" || o.Format == "" && opensWith(text, "{")
	}
	match := arrayStart().FindStringSubmatch(text)
	return match != nil && (!isNumber(match[1]) || o.isPacked(match[1]))
}

// A jsonReader takes the JSON values of a file in turn. If the first is a wrapper, they all are; otherwise they are rows.
type jsonReader struct {
	*scanner
	inArray   bool     // the values are the items of an array, and so are rows unless --rows-field is given
	rowsField string   // the field with each wrapper's rows, or ""
	paths     []string // those of Options.paths

	lastSchema atomic.Pointer[schema] // most rows have the same names as the one before
}

// readJSON reads an array, or values one after another.
func (s *scanner) readJSON(first line) error {
	r := &jsonReader{scanner: s, inArray: s.Format != "jsonl" && opensWith(first.text, "["), rowsField: s.RowsField, paths: s.paths()}
	s.putBack(first)
	text := strings.TrimSpace(first.text)
	continuesBelow := strings.TrimRight(text, "{[,:") != text && !strings.HasSuffix(text, "},") // it ends where no value can
	if s.Format == "json" || s.Format == "" && (r.inArray || first.isTooLong() || continuesBelow) {
		return r.readStream()
	}
	return s.forEachLine(r.readValue)
}

// readStream reads values however they are laid out in lines. It cannot go on after a syntax error, as nothing marks the next row.
func (r *jsonReader) readStream() error {
	in := &feeder{next: func() (line, error) {
		l, err := r.nextPiece()
		if isFence(l.text) {
			l.text = ""
		}
		return l, err
	}}
	decoder := json.NewDecoder(in)
	more := func() bool {
		in.room, in.tooLong = maxRowBytes, errRowTooLong
		if r.rowsField != "" || r.yielded == 0 && !r.inArray {
			in.room, in.tooLong = maxWrapperBytes, errWrapperTooLong
		}
		return decoder.More()
	}
	broken := func(err error) error { return r.last.errorf("the JSON cannot be read: %w", explainSyntax(err)) }
	if more() && r.inArray {
		decoder.Token()
	}
	for more() {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return broken(err)
		}
		if err := r.readValue(line{number: r.last.number - bytes.Count(raw, []byte("\n")), text: string(raw)}); err != nil {
			return err
		}
	}
	if r.inArray {
		if _, err := decoder.Token(); err != nil {
			return broken(err)
		}
	}
	_, err := decoder.Token()
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); err == nil || isSyntax {
		return r.last.errorf("something follows the end of the JSON; for a row on each line, give --format jsonl")
	}
	return err // io.EOF, if all is well
}

func (r *jsonReader) readValue(value line) (err error) {
	if r.yielded == 0 && r.rowsField == "" && !r.inArray {
		if r.rowsField, err = r.findRows(value.text); err != nil {
			return value.wrap(err)
		}
	}
	if r.rowsField == "" || value.isCut {
		return r.yieldValue(value, r.around)
	}
	return r.readWrapper(value)
}

func (r *jsonReader) yieldValue(value line, around *surroundings) error {
	return r.yieldRow(value, func() (Row, error) {
		record, err := r.record(value.text)
		if err != nil {
			return Row{}, err
		}
		return record.read(around)
	})
}

// record parses a row. A bare hand is read as an object with just that field.
func (r *jsonReader) record(text string) (record, error) {
	if !opensWith(text, "{") {
		text = fmt.Sprintf("{%s:%s}", jsonString(cmp.Or(cmp.Or(r.NumbersFields...), handNames[0])), text)
	}
	row, err := parseObject(text)
	if err := cmp.Or(r.checkEncoding(text), err); err != nil {
		return record{}, err
	}
	for _, path := range r.paths {
		row.open(path)
	}
	s := r.lastSchema.Load()
	if s == nil || !slices.Equal(s.names, row.names) {
		s = r.newSchema(row.names, true)
		r.lastSchema.Store(s)
	}
	return record{s, row.values}, nil
}

// findRows returns the name of the array of rows in a wrapper, or "" if the text is no wrapper.
func (r *jsonReader) findRows(text string) (string, error) {
	wrapper, err := r.record(text)
	if err != nil || !opensWith(text, "{") { // whoever reads it reports an error
		return "", nil
	}
	var arrays, holders []int
	for i, value := range wrapper.values {
		if value[0] != '[' {
			continue
		}
		arrays = append(arrays, i)
		item := gjson.Get(value, "0")
		if first, err := r.record(item.Raw); err == nil && (first.holdsHand() || item.IsObject() && first.hands != nil) {
			holders = append(holders, i)
		}
	}
	// Beside a hand of the object's own, such an array is more likely steps or tries.
	if holders == nil || wrapper.holdsHand() && foldName(wrapper.names[holders[0]]) != "puzzles" {
		return "", nil
	}
	// Beside bare hands, another array may be their targets, or the names of their cells.
	if len(holders) > 1 || len(arrays) > 1 && !gjson.Get(wrapper.values[holders[0]], "0").IsObject() {
		return "", fmt.Errorf("the object has the arrays %s; name the one that holds the rows with --rows-field, or %s", wrapper.labels(arrays...), pandasAdvice)
	}
	return wrapper.names[holders[0]], nil
}

// readWrapper yields the rows in a wrapper. Its game, rules and target hold for each of them.
func (r *jsonReader) readWrapper(value line) error {
	fields, err := parseObject(value.text)
	if err != nil {
		return value.wrap(err)
	}
	fields.open(r.rowsField)
	outer := &Options{NumbersFields: []string{r.rowsField}, Games: r.Games}
	wrapper := record{outer.newSchema(fields.names, true), fields.values}
	rows := wrapper.named(r.rowsField)
	if len(rows) != 1 || wrapper.values[rows[0]][0] != '[' {
		return value.errorf("the object must have one array %s; name the array of rows with --rows-field", quote(r.rowsField))
	}
	around := *r.around
	if err := wrapper.readRules(&around.Row); err != nil {
		return value.wrap(err)
	}
	around.doubt = cmp.Or(wrapper.readTarget(&around.Row), wrapper.checkNoTarget(rows), around.doubt)

	array, offset := wrapper.values[rows[0]], 0
	number := value.number + strings.Count(value.text[:max(0, strings.Index(value.text, array))], "\n")
	for _, item := range gjson.Parse(array).ForEach {
		number, offset = number+strings.Count(array[offset:item.Index], "\n"), item.Index
		if err := r.yieldValue(line{number: number, text: item.Raw}, &around); err != nil {
			return err
		}
	}
	return nil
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

// An object is the fields of a JSON object in order, even two with one name. Each value is JSON.
// They come from gjson, as encoding/json would take longer over a row than the search does.
type object struct{ names, values []string }

func parseObject(text string) (object, error) {
	const shallow = 4 << 10 // gjson is about twice as fast, but has no limit on its recursion
	if !(len(text) <= shallow && gjson.Valid(text)) && !json.Valid([]byte(text)) {
		return object{}, fmt.Errorf("the row is not JSON: %w", explainSyntax(json.Unmarshal([]byte(text), new(json.RawMessage))))
	}
	value := gjson.Parse(text)
	if !value.IsObject() {
		return object{}, errors.New("the value is not an object, and so has no fields")
	}
	room := make([]string, 12) // one allocation serves most rows
	o := object{room[:0:6], room[6:6]}
	for name, value := range value.ForEach {
		o.names, o.values = append(o.names, name.Str), append(o.values, value.Raw)
	}
	return o, nil
}

// open makes a dotted path, such as ground_truth.numbers or messages.-1.content, the name of a field if it leads to one.
// Each object on the way adds all its fields under their paths, and each array the item that the path asks for.
func (o *object) open(path string) {
	dot := strings.LastIndex(path, ".")
	if dot < 0 || slices.ContainsFunc(o.names, func(name string) bool { return strings.EqualFold(name, path) }) {
		return
	}
	parent := path[:dot]
	o.open(parent)
	isOpen := slices.ContainsFunc(o.names, func(name string) bool { return strings.HasPrefix(name, parent+".") })
	for i, name := range o.names {
		if !strings.EqualFold(strings.TrimSpace(name), parent) {
			continue
		}
		text := jsonText(o.values[i]) // data sets often hold an object as a string
		if index, err := strconv.Atoi(path[dot+1:]); err == nil && opensWith(text, "[") {
			var items []json.RawMessage
			if json.Unmarshal([]byte(text), &items) == nil && -len(items) <= index && index < len(items) {
				o.names, o.values = append(o.names, path), append(o.values, string(items[(index+len(items))%len(items)]))
			}
		} else if inner, err := parseObject(text); err == nil && !isOpen {
			for _, name := range inner.names {
				o.names = append(o.names, parent+"."+name)
			}
			o.values = append(o.values, inner.values...)
		}
	}
}

// jsonText returns the text of a string, "" for null, and any other value as it is written.
func jsonText(value string) string {
	if value == "null" || strings.HasPrefix(value, `"`) {
		return gjson.Parse(value).Str
	}
	return value
}

func jsonString(text string) json.RawMessage {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return quoted
}
