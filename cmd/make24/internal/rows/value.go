package rows

import (
	"encoding/json"
	"errors"
	"strings"

	"example.com/make24"
	"github.com/tidwall/gjson"
)

// This file reads the values of single JSON fields, which must be valid JSON.

// JSONHand reads an array of numbers, or a string that [ParseHand] reads.
func JSONHand(value string, handSize int) ([]make24.Rat, error) {
	switch value[0] {
	case '"':
		return ParseHand(jsonText(value), handSize)
	case '[':
		items := make([]string, 0, 8)
		gjson.Parse(value).ForEach(func(_, item gjson.Result) bool {
			items = append(items, jsonText(item.Raw))
			return len(items) <= maxWords
		})
		return parseEach(items)
	}
	return ParseNumbers(jsonText(value))
}

// JSONTarget reads a number or a string. It returns nil for null, or if there is no text.
func JSONTarget(value string) (*make24.Rat, error) {
	return (&Options{BlankTargets: true}).target(jsonText(value))
}

// JSONAnswer reads a text, or a list of steps. If answers are whole replies, a list may have only one.
func JSONAnswer(value string, isReply bool) (string, error) {
	if value[0] != '[' && value[0] != '{' {
		return jsonText(value), nil
	}
	var items []string
	if json.Unmarshal([]byte(value), &items) != nil {
		return "", errors.New("the answer is neither text nor a list of steps")
	}
	if isReply && len(items) > 1 {
		return "", errors.New("the answer is a list of several replies; give each a row of its own")
	}
	return strings.Join(items, "\n"), nil
}
