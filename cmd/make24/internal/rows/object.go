package rows

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/make24"
	"github.com/tidwall/gjson"
)

// An object is the fields of a JSON object. They come from gjson, as
// encoding/json would take longer over a row than the search does.
type object []field

type field struct{ name, raw string }

func (fields object) appendFrom(value gjson.Result) object {
	value.ForEach(func(name, value gjson.Result) bool {
		fields = append(fields, field{name.Str, value.Raw})
		return true
	})
	return fields
}

// ParseJSON reads one row: an object, or a bare hand as an array or a string.
func (o *Options) ParseJSON(text string) (row Row, err error) {
	if !json.Valid([]byte(text)) {
		return row, fmt.Errorf("the row is not JSON: %w", json.Unmarshal([]byte(text), new(json.RawMessage)))
	}
	value := gjson.Parse(text)
	if !value.IsObject() {
		if row.Numbers, err = jsonNumbers(value.Raw); err == nil && len(row.Numbers) < 2 {
			err = errors.New("a row must be an object, or a hand of several numbers")
		}
		return row, err
	}
	fields := make(object, 0, 8).appendFrom(value)
	if id := fields.find(o.idName()); id != "" && id != "null" {
		row.ID = []byte(id)
	}
	if row.Numbers, err = o.numbersIn(fields); err != nil {
		return row, err
	}
	if target := o.targetIn(fields); target != "" {
		if row.Target, err = o.target(jsonText(target)); err != nil {
			return row, err
		}
	} else if o.TargetField != "" {
		return row, fields.lacks(o.TargetField, "--target-field")
	}
	if o.NeedAnswers {
		row.Answer, err = o.answerIn(fields)
	}
	return row, err
}

func (o *Options) numbersIn(fields object) (numbers []make24.Rat, err error) {
	if len(o.NumbersFields) == 0 {
		for _, name := range numbersNames {
			if value := fields.find(name); value != "" {
				return jsonNumbers(value)
			}
		}
		return nil, fields.lacks(numbersNames[0], "--numbers-field")
	}
	for _, name := range o.NumbersFields {
		value := fields.find(name)
		if value == "" {
			return nil, fields.lacks(name, "--numbers-field")
		}
		more, err := jsonNumbers(value)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, more...)
	}
	return numbers, nil
}

// targetIn returns the JSON of the target, or "". Beside nested numbers, it need not be named.
func (o *Options) targetIn(fields object) string {
	for _, name := range o.targetNames() {
		if target := fields.find(name); target != "" {
			return target
		}
	}
	if o.TargetField != "" || len(o.NumbersFields) == 0 {
		return ""
	}
	path := o.NumbersFields[0]
	return fields.find(path[:strings.LastIndex(path, ".")+1] + "target")
}

func (o *Options) answerIn(fields object) (string, error) {
	answer := fields.find(o.answerName())
	switch {
	case answer == "" && o.AnswerField == "" && fields.isOurs():
		if solution := fields.find("solution"); solution != "" {
			return jsonText(solution), nil
		}
		return "no solution", nil
	case answer == "":
		return "", fields.lacks(o.answerName(), "--answer-field")
	case answer[0] == '[' || answer[0] == '{':
		var steps []string
		if json.Unmarshal([]byte(answer), &steps) != nil {
			return "", fmt.Errorf("the field %q is neither text nor a list of steps; name a part of it with --answer-field", o.answerName())
		}
		return strings.Join(steps, "\n"), nil
	}
	return jsonText(answer), nil
}

// isOurs reports a row just as deal or solve wrote it, whose solution is then its answer.
// In any other row, "solution" may be the key to a reply that stands under another name.
func (fields object) isOurs() bool {
	ours := []string{"line", "id", "numbers", "target", "solved", "solution", "level", "steps", "value", "away", "count", "solutions", "trees"}
	return fields.find("solved") != "" && !slices.ContainsFunc(fields, func(f field) bool { return !slices.Contains(ours, f.name) })
}

func (fields object) lacks(name, flag string) error {
	var names []string
	for _, f := range fields[:min(len(fields), 20)] {
		names = append(names, f.name)
	}
	return fmt.Errorf("the row has no field %q, only %.30q; name one with %s", name, names, flag)
}

// find returns the JSON at a dotted path such as ground_truth.numbers or messages.-1.content, or "".
func (fields object) find(path string) string {
	name, rest, isDotted := strings.Cut(path, ".")
	if value := fields.named(path); value != "" || !isDotted {
		return value
	}
	inner := jsonText(fields.named(name)) // data sets often hold an object as a string
	if !json.Valid([]byte(inner)) {
		return ""
	}
	value := gjson.Parse(inner)
	nested := object{}.appendFrom(value)
	if value.IsArray() { // its items are named by their index, from either end
		count := len(nested)
		nested = slices.Concat(nested, nested)
		for i := range nested {
			nested[i].name = strconv.Itoa(i - count)
		}
	}
	return nested.find(rest)
}

// named returns the JSON of a field, in that letter case or else in any. Of two, the last counts, as is usual.
func (fields object) named(name string) (value string) {
	for _, f := range slices.Backward(fields) {
		if f.name == name {
			return f.raw
		} else if value == "" && len(f.name) >= len(name) && strings.EqualFold(strings.TrimSpace(f.name), name) {
			value = f.raw
		}
	}
	return value
}

// jsonText returns the text of a string, "" for null, and any other value as it is written.
func jsonText(value string) string {
	if value == "null" || strings.HasPrefix(value, `"`) {
		return gjson.Parse(value).Str
	}
	return value
}

// jsonNumbers reads a hand, which is an array of numbers or a string of them.
func jsonNumbers(value string) ([]make24.Rat, error) {
	if value[0] != '[' {
		return ParseNumbers(jsonText(value))
	}
	items := make([]string, 0, 8)
	gjson.Parse(value).ForEach(func(_, item gjson.Result) bool {
		items = append(items, jsonText(item.Raw))
		return len(items) <= maxWords
	})
	return parseEach(items)
}
