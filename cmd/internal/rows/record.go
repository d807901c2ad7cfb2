package rows

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/override"
	"example.com/make24/internal/cardtext"
	"example.com/make24/internal/lazy"
)

// A record is the cells of a table's row, or the values of a JSON object, with their schema. A row may leave out its last cells.
type record struct {
	*schema
	values []string
}

// text returns what a field holds, or "" if that is nothing: it is absent, null, or R's NA.
func (r record) text(i int) string {
	switch {
	case i < 0 || i >= len(r.values):
		return ""
	case r.isJSON:
		return jsonText(r.values[i])
	case r.values[i] == "NA":
		return ""
	}
	return strings.TrimSpace(r.values[i])
}

// only returns one of the fields for a role, or -1 if there are none. Those that hold anything must agree.
func (r record) only(fields []int) (int, error) {
	if len(fields) == 0 {
		return -1, nil
	}
	chosen := fields[0]
	for _, i := range fields[1:] {
		if r.text(chosen) == "" {
			chosen = i
		} else if r.text(i) != "" && r.text(i) != r.text(chosen) {
			return -1, r.twice(chosen, i)
		}
	}
	return chosen, nil
}

// read makes a row of the record. What the row does not say, it takes from its surroundings.
func (r record) read(around *surroundings) (Row, error) {
	row := around.Row
	if err := cmp.Or(r.readCopies(&row), r.err, r.readRules(&row)); err != nil {
		return row, err
	}
	hand, err := r.readHand(&row)
	if err == nil {
		err = r.readTarget(&row)
	}
	if err == nil && row.Target == nil && r.WantTargets {
		err = cmp.Or(r.checkNoTarget(hand), around.doubt)
	}
	if err == nil && r.NeedAnswers {
		err = r.readAnswer(&row)
	}
	return row, err
}

// readCopies gives the row its id, and the fields to keep.
func (r record) readCopies(row *Row) error {
	id, err := r.only(r.id)
	if r.text(id) != "" {
		row.ID = r.asJSON(id)
	}
	for _, fields := range r.kept {
		i, twice := r.only(fields)
		row.Kept, err = append(row.Kept, r.asJSON(i)), cmp.Or(err, twice)
	}
	return err
}

func (r record) asJSON(i int) json.RawMessage {
	switch {
	case i < 0 || i >= len(r.values):
		return json.RawMessage("null")
	case r.isJSON:
		return json.RawMessage(r.values[i])
	}
	return jsonString(strings.TrimSpace(r.values[i]))
}

func (r record) readRules(row *Row) error {
	for _, fields := range r.rules {
		i, err := r.only(fields)
		if err != nil {
			return err
		}
		if text := r.text(i); text != "" && !r.setRule(row, lastName(r.names[i]), text) {
			return doubtf("%s is the name of a rule, but it holds %s; correct the value, or rename it if it is no rule", r.labels(i), quote(text))
		}
	}
	return nil
}

// setRule reports whether the text is a value of the rule.
func (o *Options) setRule(row *Row, name, text string) bool {
	switch name = override.RuleName(name); name {
	case "game":
		row.Game = foldName(text)
		return o.Games[row.Game].Size > 0
	case "rules": // an object, such as a Puzzle has
		fields, err := parseObject(text)
		inner := record{new(Options).newSchema(fields.names, true), fields.values}
		return err == nil && !slices.Contains(fields.names, "rules") && len(inner.others) == 0 && inner.readRules(row) == nil
	}
	rules := row.Rules // a copy, or every row would be moved to the heap
	err := rules.Set(name, text)
	row.Rules = rules
	return err == nil
}

// readHand gives the row its numbers, and returns the fields that hold them.
// Of several candidates, those that hold a hand must agree; the others are labels, counts or prose.
func (r record) readHand(row *Row) (fields []int, err error) {
	for _, candidate := range r.hands {
		numbers, fault := r.parseCandidate(candidate, row.Game)
		switch {
		case fault != nil && (err == nil || errors.As(err, new(doubt))):
			err = fault
		case len(numbers) == 0:
		case fields == nil:
			row.Numbers, fields = numbers, slices.Clip(candidate)
		case sameCards(numbers, row.Numbers):
			fields = append(fields, candidate...)
		default:
			return nil, doubtf("the hand may be in %s, or in %s; name its columns or fields with --numbers-field", r.labels(fields...), r.labels(candidate...))
		}
	}
	if fields == nil {
		return nil, cmp.Or(err, errors.New("the row has no numbers"))
	}
	return fields, r.checkNoStrayCard(fields, row.Game)
}

func sameCards(x, y []make24.Rat) bool {
	sorted := func(cards []make24.Rat) []make24.Rat { return slices.SortedFunc(slices.Values(cards), make24.Rat.Cmp) }
	return slices.EqualFunc(sorted(x), sorted(y), make24.Rat.Equal)
}

// holdsHand reports whether any candidate holds several cards.
func (r record) holdsHand() bool {
	return slices.ContainsFunc(r.hands, func(fields []int) bool {
		numbers, _ := r.parseCandidate(fields, "")
		return len(numbers) > 1
	})
}

// parseCandidate reads one field with all the cards, or several with a card each.
func (r record) parseCandidate(fields []int, game string) (numbers []make24.Rat, err error) {
	for len(fields) > 1 && isBlank(r.text(fields[len(fields)-1])) { // hands may differ in size
		fields = fields[:len(fields)-1]
	}
	if len(fields) == 1 {
		numbers, err = r.parseList(fields[0], r.Options, game)
		if len(numbers) == 1 && !opensWith(r.text(fields[0]), "[") {
			return nil, loneNumberError(r.text(fields[0]))
		}
		return numbers, err
	}
	for _, i := range fields {
		more, err := r.parseList(i, new(Options), "") // with no game, 1000 is one card
		switch {
		case err != nil || isBlank(r.text(i)):
			return nil, cmp.Or(err, cardtext.ErrGap)
		case len(more) != 1 && len(r.NumbersFields) < 2: // the flag may join lists, such as of large and small tiles
			return nil, fmt.Errorf("%s is for one card, but holds %s", r.labels(i), quote(r.text(i)))
		}
		numbers = append(numbers, more...)
	}
	return numbers, nil
}

// parseList reads the numbers in one field.
func (r record) parseList(i int, o *Options, game string) ([]make24.Rat, error) {
	switch {
	case !r.isJSON:
		return o.parseHand(r.text(i), game)
	case r.values[i][0] == '{':
		return nil, fmt.Errorf("%s holds an object; name a path into it with --numbers-field, or %s", r.labels(i), pandasAdvice)
	}
	return o.JSONHand(r.values[i], game)
}

var namedLikeCard = lazy.Regexp(`(?i)(card|tile)([^s]|$)|牌|^(n|num|c|x|v)[ _]?\d`)

// checkNoStrayCard refuses a number that may be one more card: one in a nameless column right after the hand,
// or one beside a series of cards, if its name is like theirs or they are too few for the game.
func (r record) checkNoStrayCard(cards []int, game string) error {
	isSeries := len(cards) > 1 && r.NumbersFields == nil && !slices.Contains(handNames, foldName(r.names[cards[0]]))
	for _, i := range r.others {
		mayBeCard := !slices.Contains(cards, i) && (r.names[i] == "" && i == cards[len(cards)-1]+1 && r.NumbersFields == nil ||
			isSeries && (len(cards) < r.handSize(game) || namedLikeCard().MatchString(r.names[i])))
		if mayBeCard && (r.looksLikeHand(r.text(i)) || strings.HasPrefix(r.text(i), "[{")) {
			return doubtf("%s may hold a card too, beside %s; %s", r.labels(i), r.labels(cards...), layoutAdvice)
		}
	}
	return nil
}
