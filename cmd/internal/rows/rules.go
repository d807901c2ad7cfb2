package rows

import (
	"fmt"

	"example.com/make24"
	"example.com/make24/cmd/internal/override"
)

// RulesOver returns the base, changed where the row has rules of its own.
func (row *Row) RulesOver(base make24.Rules) make24.Rules {
	return row.rules.Over(row.nestedRules.Over(base))
}

// mayBeData reports a rule whose name a data set may give to a fact about its solutions, in just the form of the rule.
// Earlier releases passed over such a field, and a file must keep its meaning.
func mayBeData(rule string) bool { return rule == "brackets" || rule == "require" }

// readRules takes the rules from among the fields of a JSON row.
func (o *Options) readRules(row *Row, fields object) {
	for _, f := range fields {
		if name := override.RuleName(f.name); name != "" {
			o.readRule(row, name, jsonText(f.raw))
		}
	}
}

// readRule takes a rule from the text of a field or a cell. Data sets use
// such names for other things too, so anything else is ignored, with a note.
func (o *Options) readRule(row *Row, name, text string) {
	var isRule bool
	switch {
	case text == "", name == "game" && o.HandSizes == nil:
		return
	case name == "game":
		_, isRule = o.HandSizes[foldName(text)]
		if isRule {
			row.Game = foldName(text)
		}
	case name == "rules":
		isRule = setAll(&row.nestedRules, text)
	case mayBeData(name):
		row.Notes = append(row.Notes, fmt.Sprintf(`ignored %q; if it is the rule, give --%[1]s, or put it within "rules"`, name))
		return
	default:
		isRule = row.rules.Set(name, text)
	}
	if !isRule {
		row.Notes = append(row.Notes, fmt.Sprintf("ignored %q where it holds something other than a game's rules", name))
	}
}

// setAll reads into r an object such as a Puzzle has, and reports whether all of it was rules.
func setAll(r *override.Rules, text string) bool {
	fields, err := parseObject(text)
	allAreRules := err == nil
	for _, f := range fields {
		name, text := override.RuleName(f.name), jsonText(f.raw)
		if !r.Set(name, text) && (name != "brackets" || text != "") { // a null is no limit
			allAreRules = false
		}
	}
	return allAreRules
}
