package make24

import (
	"os"
	"strings"
)

// A catalogue has all the words of one language. A key is a FaultCode, a HintKind after "hint:",
// or the name of a piece of a message. In an entry, $name stands for a fact.
type catalogue map[string]string

var catalogues = [...]catalogue{English: english, Chinese: chinese}

// catalogue returns the words of l, or the English ones if l is no language.
func (l Language) catalogue() catalogue {
	if int(l) >= len(catalogues) {
		return english
	}
	return catalogues[l]
}

// say returns an entry with its facts filled in. They are given in pairs: a name, then its text.
func (c catalogue) say(key string, facts ...string) string {
	return os.Expand(c[key], func(name string) string {
		for i := 0; i < len(facts); i += 2 {
			if facts[i] == name {
				return facts[i+1]
			}
		}
		return ""
	})
}

// list writes numbers as in a sentence: "2, 3 and 5".
func (c catalogue) list(numbers []Rat) string {
	var names []string
	for _, x := range numbers[:min(len(numbers), maxNumbers)] {
		names = append(names, brief(x.String()))
	}
	if len(numbers) > maxNumbers {
		names = append(names, c["list:more"])
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	last := len(names) - 1
	return strings.Join(names[:last], c["list:comma"]) + c["list:and"] + names[last]
}

// brief cuts the middle out of a text that would swamp a message.
func brief(text string) string {
	const kept = 60 // characters at each end
	runes := []rune(text)
	if len(runes) <= 2*kept+1 {
		return text
	}
	return string(runes[:kept]) + "…" + string(runes[len(runes)-kept:])
}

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
