// Package override holds the changes that flags, a request or a row of a file make to a game's rules.
package override

import (
	"cmp"
	"errors"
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
	if r == (Rules{}) { // as for most rows of a file
		return base
	}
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

// Set sets a rule from its text. The name is one that RuleName returns, other than "game" and "rules".
func (r *Rules) Set(name, text string) error {
	switch name {
	case "ops":
		r.Ops = new(make24.OpSet)
		return r.Ops.UnmarshalText([]byte(text))
	case "require":
		r.Require = new(make24.RequiredOps)
		return r.Require.UnmarshalText([]byte(text))
	case "brackets":
		r.Brackets = new(make24.BracketLimit)
		pairs, err := make24.ParseRat(text) // which takes 1.0 too, as pandas writes in a column that has gaps
		return cmp.Or(err, r.Brackets.UnmarshalJSON([]byte(pairs.String())))
	}
	isOn, isKnown := switchWords[strings.ToLower(text)]
	if !isKnown {
		return errors.New("a rule is true or false")
	}
	switches := map[string]**bool{
		"allow_unused": &r.AllowUnused, "no_fractions": &r.NoFractions, "no_negatives": &r.NoNegatives,
		"in_order": &r.InOrder, "join": &r.Join, "point": &r.Point, "repeating": &r.Repeating,
	}
	*switches[name] = &isOn
	return nil
}

// switchWords are the ways in which people and their tools write that a rule is on or off.
var switchWords = map[string]bool{
	"true": true, "t": true, "yes": true, "1": true, "1.0": true, "是": true,
	"false": false, "f": false, "no": false, "0": false, "0.0": false, "否": false,
}
