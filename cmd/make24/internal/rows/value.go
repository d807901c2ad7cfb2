package rows

import (
	"encoding/json"
	"errors"
	"regexp"
	"strings"

	"example.com/make24"
	"github.com/tidwall/gjson"
)

// This file reads the values of single JSON fields, which must be valid JSON.

// JSONHand reads an array of numbers, or a string that [ParseHand] reads.
func JSONHand(value string, handSize int) ([]make24.Rat, error) {
	switch {
	case strings.HasPrefix(value, `"`):
		return ParseHand(jsonText(value), handSize)
	case strings.HasPrefix(value, "["):
		return parseEach(appendItems(make([]string, 0, 8), value))
	}
	return ParseNumbers(jsonText(value))
}

// appendItems appends the text of each item of an array, until there are more than maxWords.
func appendItems(items []string, array string) []string {
	rest := strings.TrimSpace(strings.TrimSuffix(array[1:], "]"))
	if strings.ContainsAny(rest, `"[]{`) {
		gjson.Parse(array).ForEach(func(_, item gjson.Result) bool {
			items = append(items, jsonText(item.Raw))
			return len(items) <= maxWords
		})
		return items
	}
	for rest != "" && len(items) <= maxWords { // plain numbers, which gjson would waste time on as floats
		var item string
		item, rest, _ = strings.Cut(rest, ",")
		items = append(items, jsonText(strings.TrimSpace(item)))
	}
	return items
}

// JSONTarget reads a number or a string. It returns nil for null, or if there is no text.
func JSONTarget(value string) (*make24.Rat, error) {
	return (&Options{BlankTargets: true}).target(jsonText(value))
}

// JSONAnswer reads a text, or a list of the steps for a hand of so many cards.
// If answers are a model's whole replies, a list may have only one.
func JSONAnswer(value string, cards int, isReply bool) (string, error) {
	if value[0] != '[' && value[0] != '{' {
		return jsonText(value), nil
	}
	var items []string
	if json.Unmarshal([]byte(value), &items) != nil {
		return "", errors.New("the answer is neither text nor a list of steps; in a file, name a part of it with --answer-field")
	}
	if len(items) > 1 && (isReply || !isFirstStep(items[0], cards)) {
		return "", errors.New("the answer is a list of several replies, not of steps; give each a row of its own, or name one, as with --answer-field answer.0")
	}
	return strings.Join(items, "\n"), nil
}

// binaryOperator matches a sign with an operand before it.
var binaryOperator = regexp.MustCompile(`[\d)]\s*[-+*/×÷−^x]`)

// isFirstStep reports an equation that leaves some of the cards for later steps, or a heading such as "Steps:".
func isFirstStep(text string, cards int) bool {
	if strings.HasSuffix(text, ":") {
		return true
	}
	left, _, isEquation := cutAtFirst(text, equalsSigns...)
	return isEquation && len(binaryOperator.FindAllString(left, cards+1)) < max(cards-1, 2)
}

// jsonText returns the text of a string, "" for null, and any other value as it is written.
func jsonText(value string) string {
	if value == "null" || strings.HasPrefix(value, `"`) {
		return gjson.Parse(value).Str
	}
	return value
}
