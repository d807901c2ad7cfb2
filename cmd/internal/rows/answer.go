package rows

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/internal/cardtext"
	"example.com/make24/internal/lazy"
)

// readAnswer gives the row its answer, or its list of replies.
func (r record) readAnswer(row *Row) error {
	if r.answer == nil {
		return r.readOwnSolution(row)
	}
	i, err := r.only(r.answer)
	switch {
	case err != nil:
	case r.AnswersField != "":
		row.Answers, err = r.replies(r.text(i), len(row.Numbers)) // data sets often hold a list as a string
	case r.isJSON:
		row.Answer, err = JSONAnswer(r.values[i], len(row.Numbers), r.WholeReplies)
	case strings.HasPrefix(r.text(i), "[") && textList().MatchString(r.text(i)):
		err = errors.New("the answer's cell holds a list of several texts; name a JSON list of replies with --answers-field, or give each step a line")
	default:
		row.Answer = r.text(i)
	}
	return err
}

// textList matches a list of several strings, as pandas writes one into a cell.
var textList = lazy.Regexp(`(?s)^\[['"].*['"],\s*['"].*['"]\]$`)

// readOwnSolution takes the answer of a row that deal or solve wrote. Once text has been
// added to such a row, that may be the answer, and "solution" only the key to it.
func (r record) readOwnSolution(row *Row) error {
	solved, solution := r.text(slices.Index(r.names, "solved")), r.text(slices.Index(r.names, "solution"))
	isAddedText := func(i int) bool {
		return strings.ContainsAny(r.values[i][:1], `"[{n`) && !slices.Contains(r.ReplyFields, r.names[i])
	}
	isOwn := r.AnswerField == "" && !slices.ContainsFunc(r.others, isAddedText)
	switch {
	case !isOwn && r.AnswerField != "solution", solved == "", solution == "" && solved != "false":
		return r.lacks(cmp.Or(r.AnswerField, answerNames[0]), "--answer-field")
	case solution == "":
		solution = "no solution"
	}
	row.Answer = solution
	return nil
}

// replies reads a JSON array of answers to a hand with the given count of cards.
func (o *Options) replies(list string, cards int) ([]string, error) {
	var items []json.RawMessage
	switch err := json.Unmarshal([]byte(list), &items); {
	case err != nil:
		return nil, fmt.Errorf("%s is not a JSON array of replies; name a single one with --answer-field", quote(o.AnswersField))
	case len(items) == 0:
		return nil, fmt.Errorf("%s has no replies", quote(o.AnswersField))
	case len(items) > cardtext.MaxWords:
		return nil, fmt.Errorf("%w: %s has more than %d replies", make24.ErrLimit, quote(o.AnswersField), cardtext.MaxWords)
	}
	replies := make([]string, len(items))
	for i, item := range items {
		reply, err := JSONAnswer(string(item), cards, o.WholeReplies)
		if err != nil {
			return nil, fmt.Errorf("sample %d of %s is neither a text nor a list of steps", i, quote(o.AnswersField))
		}
		replies[i] = reply
	}
	return replies, nil
}

// JSONAnswer reads a text, or a list of the steps for a hand with the given count of cards.
// It refuses a list of several replies, which would get several tries.
func JSONAnswer(value string, cards int, isReply bool) (string, error) {
	if value[0] != '[' && value[0] != '{' {
		return jsonText(value), nil
	}
	var items []string
	if json.Unmarshal([]byte(value), &items) != nil {
		return "", errors.New("the answer is neither text nor a list of steps; in a file, name a part of it with --answer-field")
	}
	if len(items) > 1 && !areSteps(items, cards, isReply) {
		return "", errors.New("the answer is a list of several replies, not of steps; in a file, name the list with --answers-field, or one reply as with --answer-field answer.0")
	}
	return strings.Join(items, "\n"), nil
}

// binaryOperator matches a sign with an operand before it.
var binaryOperator = lazy.Regexp(`[\d)]\s*[-+*/×÷−^x]`)

// areSteps tells the lines of one answer from a list of several answers. A model's whole replies are seldom such lines.
func areSteps(items []string, cards int, isReply bool) bool {
	isStep := func(text string) bool { // a heading such as "Steps:", or an equation that uses only some of the cards
		left, _, isEquation := cutAtFirst(text, equalsSigns...)
		return strings.HasSuffix(text, ":") || isEquation && len(binaryOperator().FindAllString(left, cards+1)) < max(cards-1, 2)
	}
	value, result, _ := cutAtFirst(items[len(items)-1], equalsSigns...)
	isClosed := isNumber(value) && isNumber(result) // by "24=24"
	return isClosed || !isReply && (isStep(items[0]) || !slices.ContainsFunc(items[1:], func(text string) bool { return !isStep(text) }))
}
