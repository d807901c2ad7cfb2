package make24

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/make24/internal/reply"
	"example.com/make24/internal/syntax"
)

// Check judges an answer to p as it was typed, exactly. A wrong answer is a [Verdict],
// not an error: the error is for a bad puzzle, or for work that the context cut short.
//
// An answer is an expression, an equation whose every side is true, a list of such
// steps split by commas, semicolons or lines, or "no solution" (also "none",
// "impossible", "无解" and their kin), which is correct only if [Solve] proves it.
// Short of that search, no answer takes over 50 ms: one that would gets [ReasonLimit].
//
// Check reads full-width characters and any spaces; x × · ÷ : − and \* as operators;
// 加 减 乘 除以 等于; ( ) [ ] { } 【 】; the cards A T J Q K; decimals; products such as 4(1+2+3);
// ^ ** ² √ sqrt !; LaTeX's \frac \times \div \cdot \sqrt \left \right; quotes, fences, bold,
// math mode and \mathbf round whole sides; bullets, "Steps:" and "Step 1:"; notes such as (left: 4 6),
// which must be true; and a closing full stop, ✅ or bare "=". A few close kin of these
// pass too, such as \dfrac. What it does not know, it refuses, and never strips.
//
// The text and the hand alone fix the value of every expression, so no text is right for two targets.
// 8 / 1/3 divides by a third, and -3^2 squares -3, only if the puzzle or an earlier step has that number.
// A dash that opens a line is a bullet in a list of steps, and a minus before a lone expression.
// Where the value is the same, any use of the numbers that fits counts: 24/5 may be a division or an earlier
// result, and 10 - 6 may use a card -6. Under rules without [Neg], a leading minus is accepted if reordering
// a sum, turning a difference round or cancelling two signs removes it.
func Check(ctx context.Context, p Puzzle, answer string) (Verdict, error) {
	return Settings{}.Check(ctx, p, answer)
}

// Check is the function [Check], within these settings.
func (s Settings) Check(ctx context.Context, p Puzzle, answer string) (Verdict, error) {
	if err := p.validate(); err != nil {
		return Verdict{}, err
	}
	if err := ctx.Err(); err != nil {
		return Verdict{}, err
	}
	scratch := checkScratches.Get().(*checkScratch)
	defer checkScratches.Put(scratch)
	tree, syntaxError := scratch.parser.Parse(answer, answerOptions(p))
	if syntaxError != nil {
		return s.checkUnparsed(ctx, p, tree, syntaxError)
	}
	r := newReader(ctx, tree, p.Rules, p.Numbers)
	r.pool.slots = scratch.slots[:0]
	r.settle(p.Numbers)
	v := r.bestReading(&p.Target)
	if v.Reason == ReasonNumbers {
		r.explainNumbers(&v, p)
	}
	if r.work.err != nil {
		return Verdict{}, r.work.err
	}
	return v.withMessage(), nil
}

// A checkScratch is memory that no verdict points into. Using it again saves a third of the time of a short answer.
type checkScratch struct {
	parser syntax.Parser
	slots  [maxNumbers]held
}

var checkScratches = sync.Pool{New: func() any { return new(checkScratch) }}

// checkUnparsed judges a text that is no arithmetic, and so can only be right as a claim of no solution.
func (s Settings) checkUnparsed(ctx context.Context, p Puzzle, tree syntax.Answer, syntaxError *syntax.Error) (Verdict, error) {
	v := verdictOf(syntaxFault(tree, syntaxError), syntaxError.Offset)
	if v.Reason != ReasonSyntax || !syntax.IsClaim(tree.Text) {
		return v.withMessage(), nil
	}
	_, err := s.Solve(ctx, p)
	switch {
	case err == nil:
		return verdictOf(&Fault{Code: FaultSolvable}, noOffset).withMessage(), nil
	case errors.Is(err, ErrNoSolution):
		return verdictOf(nil, noOffset).withMessage(), nil
	}
	return Verdict{}, err
}

// answerOptions returns the limits on an answer to p. The byte limit grows for a hand of long
// numbers, so that the steps of any solution fit: each value in them is written twice, has two
// parts, and on average takes in half of the hand.
func answerOptions(p Puzzle) syntax.Options {
	digits := totalBitLen(p.Numbers)/3 + 1
	return syntax.Options{
		MaxBytes:   max(maxTextBytes, 2*digits*(len(p.Numbers)+3)),
		MaxTokens:  maxTextBytes,
		MaxNesting: maxNesting,

		NoFactorials: !p.Rules.Ops.Has(Factorial),
		NoNegation:   !p.Rules.Ops.Has(Neg) && !slices.ContainsFunc(p.Numbers, isNegative),
	}
}

// explainNumbers fills in the fault of a verdict on the numbers. It reads the answer
// again, as the true cause may be a number that the rules do not let the cards spell.
func (r *reader) explainNumbers(v *Verdict, p Puzzle) {
	slices.SortFunc(v.Missing, Rat.Cmp)
	r.anySpelling = true
	for range r.readings {
		if f := r.misspelling; f != nil && r.conclude(nil).Reason.rank() > ReasonNumbers.rank() {
			v.Fault, v.Offset = f, r.misspeltAt
			return
		}
	}
	v.Fault.Unused = slices.Clone(v.Missing)
	v.Fault.classifyExtra(v.Extra, p.Numbers)
}

// classifyExtra files each extra number as Unavailable if the puzzle lacks it, and otherwise as Overused.
func (f *Fault) classifyExtra(extra, given []Rat) {
	f.Quote = ""
	for _, x := range slices.CompactFunc(slices.SortedFunc(slices.Values(extra), Rat.Cmp), Rat.Equal) {
		if slices.ContainsFunc(given, x.Equal) {
			f.Overused = append(f.Overused, x)
		} else {
			f.Unavailable = append(f.Unavailable, x)
		}
	}
}

// A Verdict is the judgement on an answer. Beside the English message it has the facts,
// for partial credit and for messages of one's own. [Verdict.Text] puts it in another language.
type Verdict struct {
	Correct bool   `json:"correct"`
	Reason  Reason `json:"reason"`
	Message string `json:"message"`        // for the player; its wording may change
	Offset  int    `json:"offset"`         // of the fault, in bytes from the start of the answer; -1 if it has no one place
	Fault   *Fault `json:"fault,omitzero"` // nil if and only if Correct; test Correct before you use it as an error

	// Evaluated reports whether the answer is an expression with a value. If so, Expr is that
	// expression, with steps joined up, and Value is what it makes. Unless the rules have [Neg],
	// leading minus signs are taken out, and a part whose minus cannot be stands as a number.
	Evaluated bool `json:"evaluated"`
	Expr      Expr `json:"expr"`
	Value     Rat  `json:"value"`

	// Missing lists the numbers and results of steps that the answer had to use, and did not.
	Missing []Rat `json:"missing"`
	// Extra lists the numbers that the answer used though they were not available, once for each use.
	Extra []Rat `json:"extra"`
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

// withMessage returns v with its message.
func (v Verdict) withMessage() Verdict {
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

// A Marker is a way in which a language model sets its answer off from the rest of its reply.
type Marker string

// The markers. The first four are the default.
const (
	MarkerAnswer   Marker = "answer"   // <answer>...</answer>
	MarkerBoxed    Marker = "boxed"    // \boxed{...}, or GLM's <|begin_of_box|>...<|end_of_box|>
	MarkerBrackets Marker = "brackets" // [[...]]
	MarkerLabel    Marker = "label"    // "Answer:", "the final answer is", "答案：", a heading, or a JSON key "answer"
	MarkerEnd      Marker = "end"      // the last expression or run of steps of a reply with none of the other given markers, if only closing words follow it
)

// ParseMarkers reads a list of markers' names, such as "answer,boxed". The name "any" stands for
// all five. An empty list gives none, which [ExtractMarked] takes for the default.
func ParseMarkers(list string) ([]Marker, error) {
	all := []Marker{MarkerAnswer, MarkerBoxed, MarkerBrackets, MarkerLabel, MarkerEnd}
	var markers []Marker
	for _, name := range strings.Fields(strings.ReplaceAll(strings.ToLower(list), ",", " ")) {
		switch {
		case name == "any":
			markers = append(markers, all...)
		case slices.Contains(all, Marker(name)):
			markers = append(markers, Marker(name))
		default:
			return nil, fmt.Errorf("%w: a marker is answer, boxed, brackets, label, end or any, not %s", ErrInvalid, excerpt(name))
		}
	}
	return markers, nil
}

// Extract returns the final answer in a language model's reply, for [Check], or "" if
// there is none. It is [ExtractMarked] with the default markers.
func Extract(reply string) string {
	answer, _ := ExtractMarked(reply)
	return answer
}

// ExtractMarked returns the final answer in a language model's reply, for [Check], and the marker
// that held it; or "" for both. A marker that is empty gives "" and its name.
// It reads only the given markers, or with none given, the default four; an unknown one matches nothing.
// It takes time in proportion to the reply's length.
//
//   - The last marker counts, and a later "so the answer is" takes it back. If it offers several answers, or a claim and an expression, they are
//     all returned, and Check refuses them. 4*6 = \boxed{24} is one equation.
//   - Reasoning is not the answer, nor is the prompt: nothing before the last <think> or </think> counts, unless the
//     reply ends with that whole thought. In a thought that is never closed, only a marked expression that ends
//     the reply counts. Other model families' tokens, such as [THINK] and <start_of_turn>model, are read likewise.
//   - A claim that the puzzle has no solution is returned as "no solution", however it is withMessage.
//     Giving up ("I can't solve this") is no claim, nor is hedging ("no solution, or I missed it").
//   - With [MarkerEnd] or the default four, a claim also counts as the last sentence of a reply that
//     marks nothing. Its marker is then MarkerEnd if that was given, and otherwise "".
func ExtractMarked(text string, markers ...Marker) (answer string, marker Marker) {
	wanted := reply.Explicit
	if len(markers) > 0 {
		wanted = make([]reply.Marker, len(markers))
		for i, m := range markers {
			wanted[i] = reply.Marker(m)
		}
	}
	found := reply.Find(text, wanted)
	return found.Text, Marker(found.Marker)
}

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
// Its time and memory are at most in proportion to the text: one that would take more gives [ErrLimit].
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

// A text without a puzzle may have been stored, so its first reading may do the most expensive arithmetic that fits in
// maxTextBytes. That grows with the square of the length up to there, so a budget for each byte covers it. A longer
// stored text is only such an expression with more spaces and brackets, and needs no more.
const (
	workPerByte      = 160_000 // √√√(20! * 20! * ...) takes 74,000
	retryWorkPerByte = 10_000  // what MarshalText writes has only one reading
)

// readAlone reads a tree without a puzzle.
func readAlone(tree syntax.Answer, ops OpSet, isStored bool) Verdict {
	r := newReader(context.Background(), tree, Rules{Ops: ops}, nil)
	r.isStored = isStored
	size := int64(min(len(tree.Text), maxTextBytes))
	r.work.left = workPerByte * size
	if isStored {
		r.work.forRetries = min(maxWork, retryWorkPerByte*size)
	}
	r.settle(nil)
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
