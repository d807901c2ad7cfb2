package make24

// A Verdict is the judgement on an answer. Beside the English message it has
// the facts, for partial credit and for messages in other languages.
type Verdict struct {
	Correct bool   `json:"correct"`
	Reason  Reason `json:"reason"`
	Message string `json:"message"` // for the player; its wording may change
	Offset  int    `json:"offset"`  // of the fault, in bytes from the start of the answer; -1 if it has no one place

	// Evaluated reports whether the answer is an expression with a value. If so, Expr
	// is that expression, with steps joined up and leading minus signs taken out, and
	// Value is what it makes. A part whose minus cannot be taken out stands as a number.
	Evaluated bool `json:"evaluated"`
	Expr      Expr `json:"expr"`
	Value     Rat  `json:"value"`

	Missing []Rat `json:"missing"` // numbers and results of steps that had to be used, and were not
	Extra   []Rat `json:"extra"`   // numbers that were used, and not available
}

// A Reason says why an answer is right or wrong.
type Reason string

// The reasons. An answer with several faults gets the first that applies.
const (
	ReasonLimit          Reason = "limit"     // the text is too long, too deep or too ambiguous
	ReasonNoAnswer       Reason = "no-answer" // the text is empty
	ReasonSyntax         Reason = "syntax"    // the text is not an expression, an equation or a list of steps
	ReasonNumbers        Reason = "numbers"   // a number is missing, extra or used too often
	ReasonRule           Reason = "rule"      // a step breaks a rule
	ReasonDivisionByZero Reason = "division-by-zero"
	ReasonValue          Reason = "value"    // the result is not the target, or an equation is false
	ReasonSolvable       Reason = "solvable" // the answer is "no solution", and there is one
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

// A fault is what is most wrong with an answer so far. The zero value is none.
type fault struct {
	reason  Reason
	offset  int
	message string
}

// outranks reports whether a fault of the given reason would be passed over for f.
func (f *fault) outranks(reason Reason) bool { return f.reason.rank() <= reason.rank() }

func (f *fault) report(reason Reason, offset int, message string) {
	if !f.outranks(reason) {
		*f = fault{reason, offset, message}
	}
}

func (f *fault) verdict() Verdict {
	if f.reason == "" {
		return Verdict{Correct: true, Reason: ReasonOK, Message: "correct", Offset: -1}
	}
	return Verdict{Reason: f.reason, Message: f.message, Offset: f.offset}
}
