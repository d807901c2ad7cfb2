// Package override holds the changes that flags, a request or a row of a file make to a game's rules.
package override

import (
	"cmp"
	"strings"

	"example.com/make24"
)

// Rules are the rules that a row, a request or the flags set. A nil field leaves that rule as it is.
type Rules struct {
	AllowUnused *bool         `json:"allow_unused,omitzero"`
	NoFractions *bool         `json:"no_fractions,omitzero"`
	NoNegatives *bool         `json:"no_negatives,omitzero"`
	InOrder     *bool         `json:"in_order,omitzero"`
	Join        *bool         `json:"join,omitzero"`
	Point       *bool         `json:"point,omitzero"`
	Repeating   *bool         `json:"repeating,omitzero"`
	Ops         *make24.OpSet `json:"ops,omitzero"`

	Brackets *make24.BracketLimit `json:"brackets,omitzero"`
	Require  *make24.RequiredOps  `json:"require,omitzero"`
}

// Over returns the base, with each rule that r sets.
func (r Rules) Over(base make24.Rules) make24.Rules {
	return make24.Rules{
		AllowUnused: *cmp.Or(r.AllowUnused, &base.AllowUnused),
		NoFractions: *cmp.Or(r.NoFractions, &base.NoFractions),
		NoNegatives: *cmp.Or(r.NoNegatives, &base.NoNegatives),
		InOrder:     *cmp.Or(r.InOrder, &base.InOrder),
		Join:        *cmp.Or(r.Join, &base.Join),
		Point:       *cmp.Or(r.Point, &base.Point),
		Repeating:   *cmp.Or(r.Repeating, &base.Repeating),
		Ops:         *cmp.Or(r.Ops, &base.Ops),
		Brackets:    *cmp.Or(r.Brackets, &base.Brackets),
		Require:     *cmp.Or(r.Require, &base.Require),
	}
}

// switchNamed returns the field of a rule that is on or off, or nil.
func (r *Rules) switchNamed(name string) **bool {
	return map[string]**bool{
		"allow_unused": &r.AllowUnused, "no_fractions": &r.NoFractions, "no_negatives": &r.NoNegatives,
		"in_order": &r.InOrder, "join": &r.Join, "point": &r.Point, "repeating": &r.Repeating,
	}[name]
}

// Unusual returns the rules in which r differs from the classic game.
func Unusual(r make24.Rules) Rules {
	return Rules{
		AllowUnused: unlessZero(r.AllowUnused),
		NoFractions: unlessZero(r.NoFractions),
		NoNegatives: unlessZero(r.NoNegatives),
		InOrder:     unlessZero(r.InOrder),
		Join:        unlessZero(r.Join),
		Point:       unlessZero(r.Point),
		Repeating:   unlessZero(r.Repeating),
		Ops:         unlessZero(r.Ops),
		Brackets:    unlessZero(r.Brackets),
		Require:     unlessZero(r.Require),
	}
}

func unlessZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// ruleNames maps the letters of a field's name to the rule that the field may hold.
var ruleNames = map[string]string{
	"game": "game", "rules": "rules", "ops": "ops", "join": "join", "point": "point", "inorder": "in_order",
	"allowunused": "allow_unused", "nofractions": "no_fractions", "nonegatives": "no_negatives",
	"brackets": "brackets", "require": "require", "repeating": "repeating",
}

// RuleName returns no_fractions for that name, for "No Fractions" or for noFractions; and "" for a name that is no rule's.
func RuleName(written string) string {
	return ruleNames[strings.ToLower(withoutGaps.Replace(written))]
}

var withoutGaps = strings.NewReplacer("_", "", "-", "", " ", "")

// Set sets the named rule from its text, and reports whether both were valid.
func (r *Rules) Set(name, text string) bool {
	switch name {
	case "ops":
		return setParsed(&r.Ops, make24.ParseOps, text)
	case "brackets":
		return setParsed(&r.Brackets, ParseBracketLimit, text)
	case "require":
		return setParsed(&r.Require, ParseRequiredOps, text)
	}
	field := r.switchNamed(name)
	isOn, isKnown := switchWords[strings.ToLower(text)]
	if field == nil || !isKnown {
		return false
	}
	*field = &isOn
	return true
}

// switchWords are the ways in which people and their tools write that a rule is on or off.
var switchWords = map[string]bool{
	"true": true, "yes": true, "1": true, "1.0": true, "是": true,
	"false": false, "no": false, "0": false, "0.0": false, "否": false,
}

func setParsed[T any](field **T, parse func(string) (T, error), text string) bool {
	value, err := parse(text)
	if err == nil {
		*field = &value
	}
	return err == nil
}

// ParseBracketLimit reads a count of pairs. It takes 1.0 too, which pandas writes in a column that has gaps.
func ParseBracketLimit(text string) (limit make24.BracketLimit, err error) {
	pairs, err := make24.ParseRat(text)
	if err != nil {
		return limit, err
	}
	err = limit.UnmarshalJSON([]byte(pairs.String()))
	return limit, err
}

// ParseRequiredOps reads the signs of operators, or "" for none.
func ParseRequiredOps(signs string) (required make24.RequiredOps, err error) {
	err = required.UnmarshalText([]byte(signs))
	return required, err
}
