package make24

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"example.com/make24/internal/words"
)

// A Fault is what is wrong with an answer or a move: a code, and the facts that go with it.
// Each [FaultCode] names the fields that it fills. They are enough to explain the fault
// in one's own words, and [Fault.Text] is made from nothing else.
//
// As an error, it matches [ErrLimit] if a limit was passed, and otherwise [ErrInvalid].
type Fault struct {
	Code FaultCode `json:"code"`
	Step int       `json:"step,omitzero"` // of the answer, counted from 1; 0 if the fault is in no one step

	Quote   string `json:"quote,omitzero"`   // the text at fault; "" for the end of the answer, "\n" for the end of a line
	Bracket string `json:"bracket,omitzero"` // the one that was expected
	Limit   int    `json:"limit,omitzero"`   // the one that was passed

	Op       Op     `json:"op,omitzero"`       // of an illegal step; in JSON, its sign
	Operands []Rat  `json:"operands,omitzero"` // of that step
	Allowed  *OpSet `json:"allowed,omitzero"`  // the operators of the puzzle

	Got  *Rat `json:"got,omitzero"`  // the value at fault
	Want *Rat `json:"want,omitzero"` // what it should have been

	Unavailable []Rat `json:"unavailable,omitzero"` // numbers that were used, and that the puzzle lacks
	Overused    []Rat `json:"overused,omitzero"`    // numbers of the puzzle that were used too often
	Unused      []Rat `json:"unused,omitzero"`      // numbers and results of steps that had to be used
	Left        []Rat `json:"left,omitzero"`        // the values in hand after the step, in ascending order
}

// A FaultCode is a kind of [Fault]. Each belongs to one [Reason]. More may be added.
type FaultCode string

// The codes, with the fields that each fills.
const (
	// The codes of ReasonLimit.
	FaultTooLong      FaultCode = "too-long"       // the text has over Limit bytes
	FaultTooDeep      FaultCode = "too-deep"       // brackets are nested over Limit deep
	FaultLongNumber   FaultCode = "long-number"    // a number that no step made has over Limit digits
	FaultTooComplex   FaultCode = "too-complex"    // the answer takes too much arithmetic, or has too many readings
	FaultTooManyMoves FaultCode = "too-many-moves" // a Position has had its Limit of moves

	// The codes of ReasonNoAnswer.
	FaultEmpty FaultCode = "empty"

	// The codes of ReasonSyntax. Each has the Quote that was found.
	FaultEncoding         FaultCode = "encoding"          // it is not UTF-8
	FaultUnknown          FaultCode = "unknown"           // it is a word or sign with no meaning
	FaultSeveral          FaultCode = "several"           // likewise, in a text that offers one answer or another
	FaultHedged           FaultCode = "hedged"            // likewise, in a text that stops short of claiming "no solution"
	FaultMisplaced        FaultCode = "misplaced"         // it is a full stop or markup in the midst of an expression
	FaultUnclosed         FaultCode = "unclosed"          // it is markup that is never closed
	FaultDoubleFactorial  FaultCode = "double-factorial"  // 3!!!, where the rules have DoubleFactorial
	FaultExpectedNumber   FaultCode = "expected-number"   // a number was due
	FaultExpectedOperator FaultCode = "expected-operator" // an operator was due, or the closing Bracket if there is one
	FaultExpectedBracket  FaultCode = "expected-bracket"  // the Bracket was due
	FaultExpectedResult   FaultCode = "expected-result"   // a step of a list has no "="

	// The codes of ReasonNumbers.
	FaultNumbers     FaultCode = "numbers"      // Unavailable, Overused and Unused
	FaultJoin        FaultCode = "join"         // the numbers would be right if Quote might join some
	FaultPoint       FaultCode = "point"        // the numbers would be right if Quote might have its point
	FaultRepeating   FaultCode = "repeating"    // the numbers would be right if Quote's last decimal might repeat
	FaultLeadingZero FaultCode = "leading-zero" // the numbers would be right if Quote might start with the card 0

	// The codes of ReasonRule.
	FaultOperator FaultCode = "operator" // Op, on the Operands, is not among the Allowed
	FaultFraction FaultCode = "fraction" // Op on the Operands, or else the number Quote, is the fraction Got
	FaultNegative FaultCode = "negative" // Op on the Operands is the negative number Got
	FaultInexact  FaultCode = "inexact"  // Op on the Operands is irrational, too large or not defined
	FaultNegation FaultCode = "negation" // a leading minus will not go, and the rules have no Neg
	FaultOrder    FaultCode = "order"    // Got is out of place; Want, if it is set, must come before it
	FaultMove     FaultCode = "move"     // a Move names the wrong places for its operator
	FaultBrackets FaultCode = "brackets" // the expression needs more than Limit pairs of brackets
	FaultRequired FaultCode = "required" // the expression lacks Op, which the rules require

	// The codes of ReasonDivisionByZero.
	FaultDivisionByZero FaultCode = "division-by-zero" // Op and Operands

	// The codes of ReasonValue.
	FaultEquation FaultCode = "equation" // the side Quote is Got, and the side next to it is Want
	FaultRunOn    FaultCode = "run-on"   // likewise, where the next side works on from Got: 7+6=13-1
	FaultNote     FaultCode = "note"     // the note Quote differs from what is Left
	FaultTarget   FaultCode = "target"   // the answer makes Got, and the target is Want

	// The codes of ReasonSolvable.
	FaultSolvable FaultCode = "solvable"

	// The codes of ReasonUnfinished.
	FaultUnfinished FaultCode = "unfinished" // Left
)

// reason returns the reason to which the fault's code belongs: ReasonOK for nil, and "" for an unknown code.
func (f *Fault) reason() Reason {
	if f == nil {
		return ReasonOK
	}
	switch f.Code {
	case FaultTooLong, FaultTooDeep, FaultLongNumber, FaultTooManyMoves, FaultTooComplex:
		return ReasonLimit
	case FaultEmpty:
		return ReasonNoAnswer
	case FaultEncoding, FaultUnknown, FaultSeveral, FaultHedged, FaultMisplaced, FaultUnclosed, FaultDoubleFactorial,
		FaultExpectedNumber, FaultExpectedOperator, FaultExpectedBracket, FaultExpectedResult:
		return ReasonSyntax
	case FaultNumbers, FaultJoin, FaultPoint, FaultRepeating, FaultLeadingZero:
		return ReasonNumbers
	case FaultOperator, FaultFraction, FaultNegative, FaultInexact, FaultNegation, FaultOrder, FaultMove, FaultBrackets, FaultRequired:
		return ReasonRule
	case FaultDivisionByZero:
		return ReasonDivisionByZero
	case FaultEquation, FaultRunOn, FaultNote, FaultTarget:
		return ReasonValue
	case FaultSolvable:
		return ReasonSolvable
	case FaultUnfinished:
		return ReasonUnfinished
	}
	return ""
}

// Unwrap returns the errors that f matches.
func (f *Fault) Unwrap() []error { return f.reason().errors() }

// stepFault returns the fault of x op y, for which judge has returned the value and the code.
func (r Rules) stepFault(op Op, x, y, value Rat, code FaultCode) *Fault {
	f := &Fault{Code: code, Op: op, Operands: []Rat{x, y}[:op.Operands()]}
	switch {
	case code == FaultOperator:
		f.Allowed = new(r.Ops)
	case code != FaultInexact:
		f.Got = new(value)
	case op == Div:
		f.Code = FaultDivisionByZero
	}
	return f
}

// outlineFault returns the fault of an expression with this outline as a solution, or nil.
func (r Rules) outlineFault(o outline) *Fault {
	if !r.allowsBrackets(o) {
		return &Fault{Code: FaultBrackets, Limit: int(r.Brackets.pairs)}
	}
	for op := range r.Require.without(o.used).set().All() {
		return &Fault{Code: FaultRequired, Op: op}
	}
	return nil
}

// A Reason says why an answer is right or wrong. A [FaultCode] says more.
type Reason string

// The reasons. An answer with several faults gets the first that applies; of a broken rule
// and a division by zero, the one in the earlier step.
const (
	ReasonLimit          Reason = "limit"     // the text is too long, too deep or too much work
	ReasonNoAnswer       Reason = "no-answer" // the text is empty
	ReasonSyntax         Reason = "syntax"    // the text is not an expression, an equation or a list of steps
	ReasonNumbers        Reason = "numbers"   // a number is missing, extra or used too often
	ReasonRule           Reason = "rule"      // a step, or the whole expression, breaks a rule
	ReasonDivisionByZero Reason = "division-by-zero"
	ReasonValue          Reason = "value"      // the result is not the target, or an equation or a note is false
	ReasonSolvable       Reason = "solvable"   // the answer is "no solution", and there is one
	ReasonUnfinished     Reason = "unfinished" // only from [Position.Enter]: the steps are legal, and more must follow
	ReasonOK             Reason = "ok"
)

// rank is lower for the reasons that apply first.
func (r Reason) rank() int {
	if r == ReasonDivisionByZero {
		r = ReasonRule
	}
	return slices.Index([]Reason{ReasonLimit, ReasonNoAnswer, ReasonSyntax, ReasonNumbers, ReasonRule, ReasonValue, ReasonSolvable, ReasonUnfinished, ReasonOK}, r)
}

// errors returns the sentinel errors that a fault of this reason matches.
func (r Reason) errors() []error {
	switch r {
	case ReasonOK:
		return nil
	case ReasonLimit:
		return []error{ErrLimit}
	case ReasonDivisionByZero:
		return []error{ErrInvalid, ErrDivisionByZero}
	}
	return []error{ErrInvalid}
}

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

// key returns the catalogue key of the fault's message, which for a few codes depends on the facts.
func (f *Fault) key() string {
	variant := ""
	switch {
	case f.Code == FaultExpectedOperator && f.Bracket != "":
		variant = ":bracket"
	case f.Code == FaultInexact && f.Op == Pow && len(f.Operands) == 2:
		variant = powerVariant(f.Operands[0], f.Operands[1])
	case f.Code == FaultInexact && f.Op == Sqrt && slices.ContainsFunc(f.Operands, isNegative):
		variant = ":negative"
	case f.Code == FaultInexact && f.Op != Sqrt:
		variant = ":" + f.Op.String()
	case f.Code == FaultBrackets && f.Limit == 0:
		variant = ":none"
	case f.Code == FaultOrder && f.Want != nil:
		variant = ":due"
	case f.Code == FaultEquation && f.Quote == valueText(f.Got):
		variant = ":plain"
	}
	return string(f.Code) + variant
}

// powerVariant returns the variant of the message that says why x ^ y has no value.
func powerVariant(x, y Rat) string {
	switch {
	case x.isZero():
		return ":zero"
	case x.Sign() < 0 && !y.IsInt():
		return ":negative"
	case x.big == nil && y.big == nil:
		if _, isRational := x.root(y.den()); !isRational {
			return ""
		}
	}
	return ":^"
}

// fact returns the text for which a name stands in the fault's entry.
func (f *Fault) fact(c words.Catalogue, name string) string {
	switch name {
	case "text":
		return words.Brief(f.Quote)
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
	case "name":
		return c["op:"+f.Op.String()]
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
		return listNumbers(c, f.Left)
	}
	return ""
}

// valueText writes a value for a message. One that was most likely typed as a decimal is written so: 2.67, not 267/100.
func valueText(x *Rat) string {
	const plainDenominators = 50 // people write those below as fractions
	if x == nil {
		return ""
	}
	text := x.String()
	if x.denominator().Cmp(Int(plainDenominators)) >= 0 {
		if places, isExact := x.view().FloatPrec(); isExact && places < len(text) {
			if decimal := x.view().FloatString(places); len(decimal) <= len(text)+1 {
				text = decimal
			}
		}
	}
	return words.Brief(text)
}

func (f *Fault) foundText(c words.Catalogue) string {
	switch f.Quote {
	case "":
		return c["found:end"]
	case "\n":
		return c["found:line"]
	}
	return c.Say("found", "quote", excerpt(f.Quote))
}

// stepText writes Op on the Operands. If they do not suit it, as in the fault of a number, it writes the Quote.
func (f *Fault) stepText() string {
	if len(f.Operands) == 0 || len(f.Operands) != f.Op.Operands() {
		return words.Brief(f.Quote)
	}
	step := node(f.Op, number(f.Operands[0]), number(f.Operands[len(f.Operands)-1]), Rat{})
	return words.Brief(string(notation{isStep: true}.append(nil, step)))
}

func (f *Fault) numbersText(c words.Catalogue) string {
	var clauses []string
	add := func(key string, numbers []Rat) {
		if len(numbers) > 1 {
			key += ":many"
		}
		if len(numbers) > 0 {
			clauses = append(clauses, c.Say(key, "numbers", listNumbers(c, numbers)))
		}
	}
	add("numbers:unavailable", f.Unavailable)
	add("numbers:overused", f.Overused)
	add("numbers:unused", f.Unused)
	return strings.Join(clauses, c["numbers"])
}
