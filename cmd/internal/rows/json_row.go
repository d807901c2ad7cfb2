package rows

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/override"
	"example.com/make24/internal/cardtext"
	"github.com/tidwall/gjson"
)

// parseJSON reads one row: an object, or a bare hand as an array or a string.
func (o *Options) parseJSON(text string) (row Row, err error) {
	if err := checkSyntax(text); err != nil {
		return row, err
	}
	value := gjson.Parse(text)
	if !value.IsObject() {
		return o.bareHand(value.Raw)
	}
	fields := make(object, 0, 8).appendFrom(value) // on the stack
	o.copyFields(&row, fields)
	beside := o.besideNumbers(fields)
	o.readRules(&row, fields)
	o.readRules(&row, beside)
	cards := o.cardFields(fields)
	numbers, err := o.numbersIn(fields, cards, o.packedSize(&row))
	if err != nil {
		return row, err
	}
	row.setHand(numbers)
	if cards != nil {
		fields = slices.DeleteFunc(fields, func(f field) bool { return slices.Contains(cards, f) })
	}
	if err := o.readTarget(&row, fields, beside); err != nil {
		return row, err
	}
	if cards != nil {
		o.noteOtherCards(&row, fields)
	}
	switch {
	case o.AnswersField != "":
		row.Answers, err = o.repliesIn(fields, len(numbers))
	case o.NeedAnswers:
		row.Answer, err = o.answerIn(fields, len(numbers))
	}
	return row, err
}

func (o *Options) bareHand(value string) (row Row, err error) {
	o.copyFields(&row, nil)
	row.Numbers, err = JSONHand(value, o.packedSize(&row))
	switch {
	case err != nil:
		return row, err
	case len(row.Numbers) < 2:
		return row, errors.New("a row must be an object, or a hand of several numbers")
	case o.TargetField != "" || o.AnswersField != "":
		return row, errors.New("the row is a bare hand, and has no field for --target-field or --answers-field to name")
	}
	if !o.isPacked(jsonText(value)) {
		row.noteOddSize(o.HandSize)
	}
	return row, nil
}

// copyFields gives the row its id, and the fields to keep.
func (o *Options) copyFields(row *Row, fields object) {
	switch id := fields.find(cmp.Or(o.IDField, "id")); {
	case id == "" && o.IDField != "":
		row.Notes = append(row.Notes, missingIDNote)
	case id != "" && id != "null":
		row.ID = []byte(id)
	}
	for _, path := range o.Keep {
		value := fields.find(path)
		if value == "" {
			value = "null"
			row.Notes = append(row.Notes, fmt.Sprintf("a row has no field %s to keep, and gets null", quote(path)))
		}
		row.Kept = append(row.Kept, json.RawMessage(value))
	}
}

// besideNumbers returns the object that holds the numbers, if that is nested in the row. Its target and rules come
// first, as evaluation harnesses have a "target" of their own at the top, for the reference answer.
func (o *Options) besideNumbers(fields object) object {
	if len(o.NumbersFields) == 0 {
		return nil
	}
	path := o.NumbersFields[0]
	lastDot := strings.LastIndex(path, ".")
	if lastDot < 0 {
		return nil
	}
	return within(fields.find(path[:lastDot]))
}

// handIn returns the JSON of the field with the numbers, or with the first of them; or "".
func (o *Options) handIn(fields object) string {
	if len(o.NumbersFields) > 0 {
		return fields.find(o.NumbersFields[0])
	}
	return fields.first(numbersNames)
}

const pandasAdvice = `write a row to an object, as pandas does with to_json(orient="records", lines=True)`

// cardFields returns the fields that are named for a card each, as columns may be, in the order of the cards.
// It returns nil if there are none, or if a field has the whole hand.
func (o *Options) cardFields(fields object) (cards object) {
	if len(o.NumbersFields) > 0 || o.handIn(fields) != "" || len(fields) > maxColumns {
		return nil
	}
	var candidates object
	seen := map[string]bool{}
	for _, f := range slices.Backward(fields) { // of two with one name, the last counts
		if !seen[foldName(f.name)] && !opensWith(f.raw, "[") && !opensWith(f.raw, "{") {
			candidates = append(candidates, f)
		}
		seen[foldName(f.name)] = true
	}
	// An object's fields have no order, so the names must give it, even "first" and "second".
	slices.SortFunc(candidates, func(x, y field) int {
		a, b := foldName(x.name), foldName(y.name)
		return cmp.Or(cmp.Compare(slices.Index(ordinals, a), slices.Index(ordinals, b)), cmp.Compare(a, b))
	})
	names := make([]string, len(candidates))
	for i, f := range candidates {
		names[i] = foldName(f.name)
	}
	for _, i := range o.cardColumns(names) {
		cards = append(cards, candidates[i])
	}
	return cards
}

// noteOtherCards is for a row with a field for each card. One of its other fields may be a card under a strange name.
func (o *Options) noteOtherCards(row *Row, others object) {
	row.noteOddSize(o.handSize(row))
	target := others.first(namesOr(o.TargetField, targetNames))
	var ignored []string
	for _, f := range others {
		if isTarget := f.raw == target && namesAField(f.name) || f.name == o.TargetField; !isTarget && !o.uses(f.name) {
			ignored = append(ignored, quote(f.name))
		}
	}
	if ignored != nil {
		row.Notes = append(row.Notes, "nothing is read from "+listed(ignored)+"; if a card is there, name all the cards with --numbers-field")
	}
}

func (o *Options) numbersIn(fields, cards object, handSize int) (numbers []make24.Rat, err error) {
	if cards != nil {
		texts := make([]string, len(cards))
		for i, card := range cards {
			texts[i] = jsonText(card.raw)
		}
		return parseCards(texts, handSize)
	}
	hand := o.handIn(fields)
	switch {
	case strings.HasPrefix(hand, "{"):
		return nil, errors.New("the field of the numbers holds an object; name a path into it with --numbers-field, or " + pandasAdvice)
	case hand == "" && fields.isKeyedByIndex():
		return nil, errors.New("this object has a column or a row under each key; " + pandasAdvice)
	case hand == "" && len(o.NumbersFields) == 0:
		return nil, fields.lacks(numbersNames[0], "--numbers-field, or an array of rows with --rows-field")
	case hand != "" && len(o.NumbersFields) <= 1:
		return JSONHand(hand, handSize)
	}
	for _, name := range o.NumbersFields {
		value := fields.find(name)
		if value == "" {
			return nil, fields.lacks(name, "--numbers-field")
		}
		more, err := JSONHand(value, 0)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, more...)
	}
	return numbers, nil
}

// isKeyedByIndex reports a whole table, as pandas writes it by columns or by index.
func (fields object) isKeyedByIndex() bool {
	if len(fields) == 0 {
		return false
	}
	first := fields[0]
	isByColumns := strings.HasPrefix(first.raw, "{") && within(first.raw).named("0") != ""
	return isByColumns || first.name == "0" && !isNumber(jsonText(first.raw))
}

func (o *Options) readTarget(row *Row, fields, beside object) (err error) {
	target := fields.first(namesOr(o.TargetField, targetNames))
	if o.TargetField == "" && beside != nil {
		target = cmp.Or(beside.first(targetNames), target)
	}
	if target == "" && o.TargetField != "" {
		return fields.lacks(o.TargetField, "--target-field")
	}
	if target != "" {
		row.Target, err = o.target(jsonText(target))
		return err
	}
	if !o.WantTargets {
		return nil
	}
	if ignored := o.ignoredNumbers(fields, ""); ignored != nil {
		row.Notes = append(row.Notes, "a row has no target, and nothing is read from "+listed(ignored)+"; "+targetAdvice)
	}
	return nil
}

// ignoredNumbers returns the paths, in quotes, of the fields that hold a number and have no use.
func (o *Options) ignoredNumbers(fields object, prefix string) (paths []string) {
	const maxDepth = 3
	for _, f := range fields {
		switch {
		case looksNumeric(f.raw):
			if !o.uses(prefix + f.name) {
				paths = append(paths, quote(prefix+f.name))
			}
		case strings.HasPrefix(f.raw, "{") || strings.HasPrefix(f.raw, `"{`):
			if strings.Count(prefix, ".") < maxDepth && !o.uses(prefix+f.name) {
				paths = append(paths, o.ignoredNumbers(within(f.raw), prefix+f.name+".")...)
			}
		}
	}
	return paths
}

// looksNumeric reports a JSON number, alone or in a string or an array. It is quick, as it sees most fields of some files.
func looksNumeric(value string) bool {
	text := strings.Trim(value, "\"[] \r\n\t")
	return strings.TrimLeft(text, "0123456789./-+eE") == "" && strings.ContainsAny(text, "0123456789")
}

func (o *Options) uses(path string) bool {
	is := func(name string) bool { return strings.EqualFold(name, path) }
	return is(cmp.Or(o.IDField, "id")) || override.RuleName(path) != "" || slices.ContainsFunc(o.Keep, is) ||
		slices.ContainsFunc(o.NumbersFields, is) || len(o.NumbersFields) == 0 && slices.ContainsFunc(numbersNames, is) ||
		o.NeedAnswers && slices.ContainsFunc(namesOr(cmp.Or(o.AnswersField, o.AnswerField), answerNames), is)
}

func (o *Options) answerIn(fields object, handSize int) (string, error) {
	names := namesOr(o.AnswerField, answerNames)
	answer := fields.first(names)
	if answer != "" {
		return JSONAnswer(answer, handSize, o.WholeReplies)
	}
	solved := fields.named("solved")
	hasSolution := o.AnswerField == "solution" || o.AnswerField == "" && o.isReply(fields)
	switch {
	case hasSolution && solved != "" && fields.named("solution") != "":
		return jsonText(fields.named("solution")), nil
	case hasSolution && solved == "false":
		return "no solution", nil
	}
	return "", fields.lacks(names[0], "--answer-field")
}

func (o *Options) repliesIn(fields object, cards int) ([]string, error) {
	list := fields.find(o.AnswersField)
	if list == "" {
		return nil, fields.lacks(o.AnswersField, "--answers-field")
	}
	return o.replies(jsonText(list), cards) // data sets often hold a list as a string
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

// isReply reports a row as deal or solve wrote it, with no text added. In any
// other, "solution" may be the key to an answer that stands under another name.
func (o *Options) isReply(fields object) bool {
	at := func(name string) int { return slices.IndexFunc(fields, func(f field) bool { return f.name == name }) }
	if at("line") == 0 && at("numbers") > 0 && at("target") == at("numbers")+1 { // as solve starts a row
		fields = fields[at("numbers"):] // so what stands before is the id, and what --keep copied
	}
	return !slices.ContainsFunc(fields, func(f field) bool {
		mayBeText := strings.ContainsAny(f.raw[:1], `"[{n`)
		return mayBeText && !slices.Contains(o.ReplyFields, f.name) && !o.uses(f.name)
	})
}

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

// This file reads the values of single JSON fields, which must be valid JSON.

// JSONHand reads an array of numbers, or a string that [ParseHand] reads.
func JSONHand(value string, handSize int) ([]make24.Rat, error) {
	switch {
	case strings.HasPrefix(value, `"`), handSize == AnyLength && isPacked(value, AnyLength):
		return ParseHand(jsonText(value), handSize)
	case strings.HasPrefix(value, "["):
		items := make([]string, 0, 8)
		gjson.Parse(value).ForEach(func(_, item gjson.Result) bool {
			items = append(items, jsonText(item.Raw))
			return len(items) <= cardtext.MaxWords
		})
		return parseEach(items)
	}
	return ParseHand(jsonText(value), 0)
}

// JSONTarget reads a number or a string. It returns nil for null, or if there is no text.
func JSONTarget(value string) (*make24.Rat, error) {
	return (&Options{BlankTargets: true}).target(jsonText(value))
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
var binaryOperator = regexp.MustCompile(`[\d)]\s*[-+*/×÷−^x]`)

// areSteps tells the lines of one answer from a list of several answers. A model's whole replies are seldom such lines.
func areSteps(items []string, cards int, isReply bool) bool {
	value, result, _ := cutAtFirst(items[len(items)-1], equalsSigns...)
	if isNumber(value) && isNumber(result) { // a closing "24=24"
		return true
	}
	isNoStep := func(text string) bool { return !isStep(text, cards) }
	return !isReply && (isStep(items[0], cards) || !slices.ContainsFunc(items[1:], isNoStep))
}

// isStep reports an equation that uses only some of the cards, or a heading such as "Steps:".
func isStep(text string, cards int) bool {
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
