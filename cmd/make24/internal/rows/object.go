package rows

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/make24"
)

// An object is a JSON object whose values are yet to be read.
type object map[string]json.RawMessage

// ParseJSON reads one row: an object, or a bare hand as an array or a string.
func (o *Options) ParseJSON(data []byte) (row Row, err error) {
	var fields object
	if data = bytes.TrimSpace(data); !bytes.HasPrefix(data, []byte("{")) && json.Valid(data) {
		if row.Numbers, err = jsonNumbers(data); err == nil && len(row.Numbers) < 2 {
			err = errors.New("a row must be an object, or a hand of several numbers")
		}
		return row, err
	} else if err := json.Unmarshal(data, &fields); err != nil {
		return row, fmt.Errorf("the row is not JSON: %w", err)
	}
	if id := fields.find(o.idName()); string(id) != "null" {
		row.ID = id
	}
	if row.Numbers, err = o.numbersIn(fields); err != nil {
		return row, err
	}
	if target := fields.find(o.targetName()); target != nil {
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
			if value := fields.find(name); value != nil {
				return jsonNumbers(value)
			}
		}
		return nil, fields.lacks(numbersNames[0], "--numbers-field")
	}
	for _, name := range o.NumbersFields {
		value := fields.find(name)
		if value == nil {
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

func (o *Options) answerIn(fields object) (string, error) {
	answer := fields.find(o.answerName())
	switch {
	case answer == nil && o.AnswerField == "" && fields.isOurs():
		if solution := fields["solution"]; solution != nil {
			return jsonText(solution), nil
		}
		return "no solution", nil
	case answer == nil:
		return "", fields.lacks(o.answerName(), "--answer-field")
	case answer[0] == '[' || answer[0] == '{':
		var steps []string
		if json.Unmarshal(answer, &steps) != nil {
			return "", fmt.Errorf("the field %q is neither text nor a list of steps; name a part of it with --answer-field", o.answerName())
		}
		return strings.Join(steps, "\n"), nil
	}
	return jsonText(answer), nil
}

// isOurs reports a row just as deal or solve wrote it, whose solution is then its answer.
// In any other row, "solution" may be the key to a reply that stands under another name.
func (fields object) isOurs() bool {
	for name := range fields {
		if !slices.Contains([]string{"line", "id", "numbers", "target", "solved", "solution", "level", "steps"}, name) {
			return false
		}
	}
	return fields["solved"] != nil
}

func (fields object) lacks(name, flag string) error {
	names := slices.Sorted(maps.Keys(fields))
	return fmt.Errorf("the row has no field %q, only %.30q; name one with %s", name, names[:min(len(names), 20)], flag)
}

// find returns the value at a dotted path such as ground_truth.numbers or messages.1.content, or nil.
func (fields object) find(path string) json.RawMessage {
	if value := fields.field(path); value != nil {
		return value
	}
	name, rest, isDotted := strings.Cut(path, ".")
	if !isDotted {
		return nil
	}
	inner := []byte(jsonText(fields.field(name))) // data sets often hold an object as a string
	var nested object
	if items := []json.RawMessage{}; json.Unmarshal(inner, &items) == nil {
		nested = object{}
		for i, item := range items {
			nested[strconv.Itoa(i)], nested[strconv.Itoa(i-len(items))] = item, item
		}
	} else if json.Unmarshal(inner, &nested) != nil {
		return nil
	}
	return nested.find(rest)
}

// field returns the value of the given name, in that letter case or else in any.
func (fields object) field(name string) json.RawMessage {
	if value, ok := fields[name]; ok {
		return value
	}
	found := name
	for key := range fields {
		if strings.EqualFold(strings.TrimSpace(key), name) && (found == name || key < found) {
			found = key
		}
	}
	return fields[found]
}

// jsonText returns the text of a string, "" for null, and any other value as it is written.
func jsonText(value []byte) (text string) {
	switch {
	case string(value) == "null":
	case !bytes.HasPrefix(value, []byte(`"`)):
		text = string(value)
	case !bytes.Contains(value, []byte(`\`)):
		text = string(value[1 : len(value)-1])
	default:
		json.Unmarshal(value, &text) // cannot fail: the whole row has been read as JSON
	}
	return text
}

// jsonNumbers reads a hand, which is an array of numbers or a string of them.
func jsonNumbers(value []byte) ([]make24.Rat, error) {
	if value[0] != '[' || !bytes.ContainsAny(value[1:], `"[{`) { // an array of plain numbers reads as a typed list
		return ParseNumbers(jsonText(value))
	}
	var items []json.RawMessage
	if err := json.Unmarshal(value, &items); err != nil {
		return nil, err
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = jsonText(item)
	}
	return parseEach(texts)
}
