package make24

import (
	"context"
	"fmt"
	"slices"

	"example.com/make24/internal/syntax"
)

// A ParseError reports text that [Parse] cannot turn into an [Expr].
// It matches [ErrLimit] if its Reason is [ReasonLimit], and otherwise [ErrInvalid];
// for [ReasonDivisionByZero], also [ErrDivisionByZero].
type ParseError struct {
	Reason  Reason
	Offset  int // in bytes from the start of the text
	Message string
}

// Error returns the message and the offset.
func (e *ParseError) Error() string { return fmt.Sprintf("%s (at offset %d)", e.Message, e.Offset) }

// Unwrap returns the errors that e matches.
func (e *ParseError) Unwrap() []error { return e.Reason.errors() }

// Parse reads an expression in any of the notations that [Check] does, with every operator
// allowed. Of an equation or a list of steps, all must be true. Its errors are [*ParseError].
//
// With no puzzle to go by, -3 and 44 are plain numbers, 8/3 is a division, and notes are passed over.
// Leading minus signs are taken out if they all can be, and otherwise stay as [Neg].
func Parse(text string) (Expr, error) {
	tree, err := parseTree(text, syntax.Options{MaxBytes: maxTextBytes, MaxTokens: maxTextBytes, MaxNesting: maxNesting})
	if err != nil {
		return Expr{}, err
	}
	withoutNeg := opSetOf(everyOp().bits() &^ (1 << Neg))
	v := readAlone(tree, withoutNeg, false)
	if v.Reason == ReasonRule {
		v = readAlone(tree, everyOp(), false)
	}
	return v.parsed()
}

// storedOptions hold the text of any Expr that Check or Parse returns. Printing
// adds spaces and brackets, and a list of steps may be one deep expression.
var storedOptions = syntax.Options{
	MaxBytes:   50 * maxTextBytes,
	MaxTokens:  4 * maxTextBytes,
	MaxNesting: maxTextBytes,
	Pieces:     true,
}

// UnmarshalText reads the text of [Expr.MarshalText] back as the same solution. It reads all that [Parse]
// does, but takes (1/2), in brackets without spaces, as one number, and -(3) as a negation.
func (e *Expr) UnmarshalText(text []byte) error {
	tree, err := parseTree(string(text), storedOptions)
	if err != nil {
		return err
	}
	parsed, err := readAlone(tree, everyOp(), true).parsed()
	if err == nil {
		*e = parsed
	}
	return err
}

func parseTree(text string, options syntax.Options) (syntax.Answer, error) {
	tree, syntaxError := syntax.Parse(text, options)
	if syntaxError == nil {
		return tree, nil
	}
	_, err := verdictOf(syntaxFault(tree, syntaxError), syntaxError.Offset).parsed()
	return tree, err
}

// maxWorkAlone is for the first reading of a text without a puzzle. It covers
// the dearest arithmetic that fits in maxTextBytes, as such text may have been stored.
const maxWorkAlone = 2000 * maxWork

// readAlone reads a tree without a puzzle.
func readAlone(tree syntax.Answer, ops OpSet, isStored bool) Verdict {
	r := newReader(context.Background(), tree, Rules{Ops: ops}, nil)
	r.isStored = isStored
	r.work.left = maxWorkAlone
	return r.bestReading(nil)
}

// parsed returns the expression of a verdict without a puzzle, or its fault as a ParseError.
func (v Verdict) parsed() (Expr, error) {
	if v.Correct {
		return v.Expr, nil
	}
	if v.Reason == ReasonNumbers {
		v.Fault.Unused = slices.SortedFunc(slices.Values(v.Missing), Rat.Cmp)
	}
	return Expr{}, &ParseError{v.Reason, max(v.Offset, 0), v.Text(English)}
}
