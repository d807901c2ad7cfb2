package make24

// A Fault is what is wrong with an answer or a move: a code, and the facts that go with it.
// Each [FaultCode] names the fields that it fills. They are enough to explain the fault
// in one's own words, and [Fault.Text] is made from nothing else.
//
// As an error, it matches [ErrLimit] if a limit was passed, and otherwise [ErrInvalid].
type Fault struct {
	Code FaultCode `json:"code"`
	Step int       `json:"step,omitzero"` // of the answer, counted from 1; 0 if the fault is in no one step

	Quote   string `json:"quote,omitzero"`   // the text at fault; "" for the end of the answer, "\n" for that of a line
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
	// Of ReasonLimit.
	FaultTooLong      FaultCode = "too-long"       // the text has over Limit bytes
	FaultTooDeep      FaultCode = "too-deep"       // brackets are nested over Limit deep
	FaultLongNumber   FaultCode = "long-number"    // a number that no step made has over Limit digits
	FaultTooComplex   FaultCode = "too-complex"    // the answer takes too much arithmetic, or has too many readings
	FaultTooManyMoves FaultCode = "too-many-moves" // a Position has had its Limit of moves

	// Of ReasonNoAnswer.
	FaultEmpty FaultCode = "empty"

	// Of ReasonSyntax. Each has the Quote that was found.
	FaultEncoding         FaultCode = "encoding"          // it is not UTF-8
	FaultUnknown          FaultCode = "unknown"           // it is a word or sign with no meaning
	FaultMisplaced        FaultCode = "misplaced"         // it is a full stop or markup in the midst of an expression
	FaultUnclosed         FaultCode = "unclosed"          // it is markup that is never closed
	FaultDoubleFactorial  FaultCode = "double-factorial"  // 3!! for (3!)!
	FaultExpectedNumber   FaultCode = "expected-number"   // a number was due
	FaultExpectedOperator FaultCode = "expected-operator" // an operator was due, or the closing Bracket if there is one
	FaultExpectedBracket  FaultCode = "expected-bracket"  // the Bracket was due
	FaultExpectedResult   FaultCode = "expected-result"   // a step of a list has no "="

	// Of ReasonNumbers.
	FaultNumbers FaultCode = "numbers" // Unavailable, Overused and Unused
	FaultJoin    FaultCode = "join"    // the numbers would be right if Quote might join some
	FaultPoint   FaultCode = "point"   // the numbers would be right if Quote might have its point

	// Of ReasonRule.
	FaultOperator FaultCode = "operator" // Op, on the Operands, is not among the Allowed
	FaultFraction FaultCode = "fraction" // Op on the Operands, or else the number Quote, is the fraction Got
	FaultNegative FaultCode = "negative" // Op on the Operands is the negative number Got
	FaultInexact  FaultCode = "inexact"  // Op on the Operands has no exact value within its range
	FaultNegation FaultCode = "negation" // a leading minus will not go, and the rules have no Neg
	FaultOrder    FaultCode = "order"    // Got is out of place; Want is due there, if only one number may be
	FaultMove     FaultCode = "move"     // a Move names the wrong places for its operator

	// Of ReasonDivisionByZero.
	FaultDivisionByZero FaultCode = "division-by-zero" // Op and Operands

	// Of ReasonValue.
	FaultEquation FaultCode = "equation" // the side Quote is Got, and the side next to it is Want
	FaultRunOn    FaultCode = "run-on"   // likewise, where the next side works on from Got: 7+6=13-1
	FaultNote     FaultCode = "note"     // the note Quote differs from what is Left
	FaultTarget   FaultCode = "target"   // the answer makes Got, and the target is Want

	// Of ReasonSolvable.
	FaultSolvable FaultCode = "solvable"

	// Of ReasonUnfinished.
	FaultUnfinished FaultCode = "unfinished" // Left
)

var faultReasons = map[FaultCode]Reason{
	FaultTooLong:          ReasonLimit,
	FaultTooDeep:          ReasonLimit,
	FaultLongNumber:       ReasonLimit,
	FaultTooManyMoves:     ReasonLimit,
	FaultTooComplex:       ReasonLimit,
	FaultEmpty:            ReasonNoAnswer,
	FaultEncoding:         ReasonSyntax,
	FaultUnknown:          ReasonSyntax,
	FaultMisplaced:        ReasonSyntax,
	FaultUnclosed:         ReasonSyntax,
	FaultDoubleFactorial:  ReasonSyntax,
	FaultExpectedNumber:   ReasonSyntax,
	FaultExpectedOperator: ReasonSyntax,
	FaultExpectedBracket:  ReasonSyntax,
	FaultExpectedResult:   ReasonSyntax,
	FaultNumbers:          ReasonNumbers,
	FaultJoin:             ReasonNumbers,
	FaultPoint:            ReasonNumbers,
	FaultOperator:         ReasonRule,
	FaultFraction:         ReasonRule,
	FaultNegative:         ReasonRule,
	FaultInexact:          ReasonRule,
	FaultNegation:         ReasonRule,
	FaultOrder:            ReasonRule,
	FaultMove:             ReasonRule,
	FaultDivisionByZero:   ReasonDivisionByZero,
	FaultEquation:         ReasonValue,
	FaultRunOn:            ReasonValue,
	FaultNote:             ReasonValue,
	FaultTarget:           ReasonValue,
	FaultSolvable:         ReasonSolvable,
	FaultUnfinished:       ReasonUnfinished,
}

// Unwrap returns the errors that f matches.
func (f *Fault) Unwrap() []error {
	if f == nil {
		return nil
	}
	return faultReasons[f.Code].errors()
}

// stepFault returns the fault of x op y, which the rules have judged to be the given value and breach.
func (r Rules) stepFault(op Op, x, y, value Rat, b breach) *Fault {
	f := &Fault{Op: op, Operands: []Rat{x, y}[:operators[op].operands]}
	switch {
	case b == forbiddenOp:
		f.Code, f.Allowed = FaultOperator, new(r.Ops)
	case b == fractionalValue:
		f.Code, f.Got = FaultFraction, new(value)
	case b == negativeValue:
		f.Code, f.Got = FaultNegative, new(value)
	case op == Div:
		f.Code = FaultDivisionByZero
	default:
		f.Code = FaultInexact
	}
	return f
}
