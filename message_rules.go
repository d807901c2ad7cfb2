package make24

import "strings"

// Describe returns the rules as sentences for a player, one to a line.
func (r Rules) Describe(lang Language) string {
	c := lang.catalogue()
	var signs []string
	for op := range r.Ops.each() {
		if op != Neg {
			signs = append(signs, op.String())
		}
	}
	use := "rules:all"
	if r.AllowUnused {
		use = "rules:some"
	}
	lines := []string{c.say(use, "signs", strings.Join(signs, " "))}
	for _, rule := range []struct {
		key   string
		holds bool
	}{
		{"rules:negation", r.Ops.Has(Neg)},
		{"rules:order", r.InOrder},
		{"rules:join", r.Join},
		{"rules:point", r.Point},
		{"rules:no-fractions", r.NoFractions},
		{"rules:no-negatives", r.NoNegatives},
	} {
		if rule.holds {
			lines = append(lines, c[rule.key])
		}
	}
	return strings.Join(lines, "\n")
}
