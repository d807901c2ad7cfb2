package make24

import "example.com/make24/internal/syntax"

// A Verdict is the judgement on an answer. Beside the English message it has the facts,
// for partial credit and for messages of one's own. [Verdict.Text] puts it in another language.
type Verdict struct {
	Correct bool   `json:"correct"`
	Reason  Reason `json:"reason"`
	Message string `json:"message"`        // for the player; its wording may change
	Offset  int    `json:"offset"`         // of the fault, in bytes from the start of the answer; -1 if it has no one place
	Fault   *Fault `json:"fault,omitzero"` // nil just if Correct; test that before you use it as an error

	// Evaluated reports whether the answer is an expression with a value. If so, Expr is that
	// expression, with steps joined up, and Value is what it makes. Unless the rules have [Neg],
	// leading minus signs are taken out, and a part whose minus cannot be stands as a number.
	Evaluated bool `json:"evaluated"`
	Expr      Expr `json:"expr"`
	Value     Rat  `json:"value"`

	// Missing is the Unused of a [FaultNumbers]. Extra has each use of what that calls Unavailable or Overused.
	Missing []Rat `json:"missing"` // numbers and results of steps that had to be used, and were not
	Extra   []Rat `json:"extra"`   // numbers that were used, and not available
}

// noOffset is the offset of a fault that has no one place.
const noOffset = -1

// verdictOf returns the verdict of a fault at an offset, or of a correct answer for nil. It has no message yet.
func verdictOf(f *Fault, offset int) Verdict {
	if f == nil {
		return Verdict{Correct: true, Reason: ReasonOK, Offset: noOffset}
	}
	return Verdict{Reason: faultReasons[f.Code], Offset: offset, Fault: f}
}

// worded returns v with its message.
func (v Verdict) worded() Verdict {
	v.Message = v.Text(English)
	return v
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

var syntaxFaults = [...]FaultCode{
	syntax.TooLong:         FaultTooLong,
	syntax.TooManyTokens:   FaultTooComplex,
	syntax.TooDeep:         FaultTooDeep,
	syntax.Empty:           FaultEmpty,
	syntax.NotUTF8:         FaultEncoding,
	syntax.Unknown:         FaultUnknown,
	syntax.Misplaced:       FaultMisplaced,
	syntax.Unclosed:        FaultUnclosed,
	syntax.DoubleFactorial: FaultDoubleFactorial,
	syntax.NeedsNumber:     FaultExpectedNumber,
	syntax.NeedsOperator:   FaultExpectedOperator,
	syntax.NeedsCloser:     FaultExpectedOperator,
	syntax.NeedsBracket:    FaultExpectedBracket,
	syntax.NeedsResult:     FaultExpectedResult,
}

// syntaxFault returns the fault of an error that comes after the steps of the answer.
func syntaxFault(answer syntax.Answer, err *syntax.Error) *Fault {
	f := &Fault{Code: syntaxFaults[err.Code], Quote: err.Found, Bracket: err.Bracket, Limit: err.Limit}
	if faultReasons[f.Code] == ReasonSyntax {
		f.Step = len(answer.Steps) + 1
	}
	return f
}
