package make24

// A Verdict is the judgement on an answer. Beside the English message it has the facts,
// for partial credit and for messages of one's own. [Verdict.Text] puts it in another language.
type Verdict struct {
	Correct bool   `json:"correct"`
	Reason  Reason `json:"reason"`
	Message string `json:"message"`        // for the player; its wording may change
	Offset  int    `json:"offset"`         // of the fault, in bytes from the start of the answer; -1 if it has no one place
	Fault   *Fault `json:"fault,omitzero"` // nil if the answer is correct

	// Evaluated reports whether the answer is an expression with a value. If so, Expr is that
	// expression, with steps joined up, and Value is what it makes. Unless the rules have [Neg],
	// leading minus signs are taken out, and a part whose minus cannot be stands as a number.
	Evaluated bool `json:"evaluated"`
	Expr      Expr `json:"expr"`
	Value     Rat  `json:"value"`

	Missing []Rat `json:"missing"` // numbers and results of steps that had to be used, and were not
	Extra   []Rat `json:"extra"`   // numbers that were used, and not available
}

// A Reason says why an answer is right or wrong. A [FaultCode] says more.
type Reason string

// The reasons. An answer with several faults gets the first that applies.
const (
	ReasonLimit          Reason = "limit"     // the text is too long, too deep or too much work
	ReasonNoAnswer       Reason = "no-answer" // the text is empty
	ReasonSyntax         Reason = "syntax"    // the text is not an expression, an equation or a list of steps
	ReasonNumbers        Reason = "numbers"   // a number is missing, extra or used too often
	ReasonRule           Reason = "rule"      // a step breaks a rule
	ReasonDivisionByZero Reason = "division-by-zero"
	ReasonValue          Reason = "value"      // the result is not the target, or an equation or a note is false
	ReasonSolvable       Reason = "solvable"   // the answer is "no solution", and there is one
	ReasonUnfinished     Reason = "unfinished" // only from [Position.Enter]: the steps are legal, and more must follow
	ReasonOK             Reason = "ok"
)

// rank is lower for the reasons that apply first.
func (r Reason) rank() int {
	switch r {
	case ReasonLimit:
		return 0
	case ReasonNoAnswer:
		return 1
	case ReasonSyntax:
		return 2
	case ReasonNumbers:
		return 3
	case ReasonRule, ReasonDivisionByZero:
		return 4
	case ReasonValue:
		return 5
	}
	return 6
}

// errors returns those that a fault of this reason matches.
func (r Reason) errors() []error {
	switch r {
	case ReasonLimit:
		return []error{ErrLimit}
	case ReasonDivisionByZero:
		return []error{ErrInvalid, ErrDivisionByZero}
	}
	return []error{ErrInvalid}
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
