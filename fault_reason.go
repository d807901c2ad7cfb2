package make24

// A Reason says why an answer is right or wrong. A [FaultCode] says more.
type Reason string

// The reasons. An answer with several faults gets the first that applies; of a broken rule
// and a division by zero, the one in the earlier step.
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
