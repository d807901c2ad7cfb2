package make24

import (
	"os"
	"strconv"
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

// Text returns the verdict's message in a language. A verdict that was stored without its Fault has only the English.
func (v Verdict) Text(lang Language) string {
	switch {
	case v.Fault != nil:
		return v.Fault.Text(lang)
	case v.Correct && v.Evaluated:
		return lang.catalogue()["correct"]
	case v.Correct:
		return lang.catalogue()["correct:unsolvable"]
	}
	return v.Message
}

// Text explains the fault to a player. Its wording may change.
func (f *Fault) Text(lang Language) string {
	c := lang.catalogue()
	if f.Code == FaultNumbers {
		return f.numbersText(c)
	}
	entry, known := c[f.key()]
	if !known {
		return string(f.Code)
	}
	return os.Expand(entry, func(name string) string { return f.fact(c, name) })
}

// key returns that of the fault's entry, which for a few codes depends on the facts.
func (f *Fault) key() string {
	variant := ""
	switch {
	case f.Code == FaultExpectedOperator && f.Bracket != "":
		variant = ":bracket"
	case f.Code == FaultInexact && f.Op == Pow:
		variant = ":power"
	case f.Code == FaultInexact && f.Op == Factorial:
		variant = ":factorial"
	case f.Code == FaultOrder && f.Want != nil:
		variant = ":due"
	case f.Code == FaultEquation && f.Quote == valueText(f.Got):
		variant = ":plain"
	}
	return string(f.Code) + variant
}

// fact returns the text for which a name stands in the fault's entry.
func (f *Fault) fact(c catalogue, name string) string {
	switch name {
	case "text":
		return brief(f.Quote)
	case "quote":
		return excerpt(f.Quote)
	case "found":
		return f.foundText(c)
	case "bracket":
		return strconv.Quote(f.Bracket)
	case "limit":
		return strconv.Itoa(f.Limit)
	case "op":
		return f.Op.String()
	case "step":
		return f.stepText()
	case "allowed":
		if f.Allowed != nil {
			return f.Allowed.String()
		}
	case "got":
		return valueText(f.Got)
	case "want":
		return valueText(f.Want)
	case "left":
		return c.list(f.Left)
	}
	return ""
}

func valueText(x *Rat) string {
	if x == nil {
		return ""
	}
	return brief(x.String())
}

func (f *Fault) foundText(c catalogue) string {
	switch f.Quote {
	case "":
		return c["found:end"]
	case "\n":
		return c["found:line"]
	}
	return c.say("found", "quote", excerpt(f.Quote))
}

func (f *Fault) stepText() string {
	if len(f.Operands) == 0 {
		return brief(f.Quote)
	}
	return brief(operationText(f.Op, f.Operands))
}

// operationText writes op on its operands, or nothing if they do not suit it, as in a Fault or Hint made by hand.
func operationText(op Op, operands []Rat) string {
	if op == Number || op >= opCount || len(operands) != operators[op].operands {
		return ""
	}
	return stepText(op, operands[0], operands[len(operands)-1])
}

func (f *Fault) numbersText(c catalogue) string {
	var clauses []string
	add := func(key string, numbers []Rat) {
		if len(numbers) > 1 {
			key += ":many"
		}
		if len(numbers) > 0 {
			clauses = append(clauses, c.say(key, "numbers", c.list(numbers)))
		}
	}
	add("numbers:unavailable", f.Unavailable)
	add("numbers:overused", f.Overused)
	add("numbers:unused", f.Unused)
	return strings.Join(clauses, c["numbers"])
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
