package rows

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// An object is the fields of a JSON object. They come from gjson, as
// encoding/json would take longer over a row than the search does.
type object []field

type field struct{ name, raw string }

func parseObject(text string) (object, error) {
	if err := checkSyntax(text); err != nil {
		return nil, err
	}
	value := gjson.Parse(text)
	if !value.IsObject() {
		return nil, errors.New("the value is not an object, and so has no fields")
	}
	return fieldsOf(value), nil
}

func fieldsOf(value gjson.Result) object { return make(object, 0, 8).appendFrom(value) }

func (fields object) appendFrom(value gjson.Result) object {
	value.ForEach(func(name, value gjson.Result) bool {
		fields = append(fields, field{name.Str, value.Raw})
		return true
	})
	return fields
}

// first returns the JSON of the first of the paths that is there, or "".
func (fields object) first(paths []string) string {
	for _, path := range paths {
		if value := fields.find(path); value != "" {
			return value
		}
	}
	return ""
}

// find returns the JSON at a dotted path such as ground_truth.numbers or messages.-1.content, or "".
func (fields object) find(path string) string {
	if whole := fields.named(path); whole != "" {
		return whole
	}
	name, rest, isDotted := strings.Cut(path, ".")
	if !isDotted {
		return ""
	}
	return within(fields.named(name)).find(rest)
}

// within returns the fields of an object, or the items of an array, which are named by their index from either end.
func within(value string) object {
	if strings.HasPrefix(value, `"`) { // data sets often hold an object as a string
		value = jsonText(value)
		if !opensWith(value, "{") && !opensWith(value, "[") || checkSyntax(value) != nil {
			return nil
		}
	}
	parsed := gjson.Parse(value)
	if parsed.IsObject() {
		return fieldsOf(parsed)
	}
	if !parsed.IsArray() {
		return nil
	}
	items := fieldsOf(parsed)
	twice := slices.Concat(items, items)
	for i := range twice {
		twice[i].name = strconv.Itoa(i - len(items))
	}
	return twice
}

// named returns the JSON of a field, in that letter case or else in any. Of two, the last counts, as is usual.
func (fields object) named(name string) (value string) {
	for _, f := range slices.Backward(fields) {
		if f.name == name {
			return f.raw
		}
		if value == "" && len(f.name) >= len(name) && strings.EqualFold(strings.TrimSpace(f.name), name) {
			value = f.raw
		}
	}
	return value
}

func (fields object) lacks(name, flag string) error {
	var names []string
	for _, f := range fields[:min(len(fields), 20)] {
		names = append(names, f.name)
	}
	return fmt.Errorf("the row has no field %q, only %.30q; name one with %s", name, names, flag)
}
