package make24

import (
	"os"
	"strconv"
	"strings"
)

// Error returns the fault in English.
func (f *Fault) Error() string { return f.Text(English) }

// Text explains the fault to a player. Its wording may change. For nil, it is "".
func (f *Fault) Text(lang Language) string {
	if f == nil {
		return ""
	}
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
