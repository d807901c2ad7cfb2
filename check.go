package make24

import (
	"cmp"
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
// "impossible", "无解" and similar phrases), which is correct only if [Solve] proves it.
// Apart from that search, no answer takes over 50 ms. One that would take longer gets [ReasonLimit].
//
// Check reads full-width characters and any spaces; x × · ÷ : − and \* as operators;
// 加 减 乘 除以 等于; ( ) [ ] { } 【 】; the cards A T J Q K, and suits; decimals, which may repeat as in .4... or .\overline{4};
// products such as 4(1+2+3); ^ ** ² √ sqrt ! !!; LaTeX's \frac \times \div \cdot \sqrt \left \right; quotes, fences, bold,
// math mode and \mathbf round whole sides; bullets, "Steps:" and "Step 1:"; notes such as (left: 4 6),
// which must be true; and a closing full stop, ✅ or bare "=". A few variants of these
// pass too, such as \dfrac. What it does not know, it refuses, and never strips.
//
// The text, the hand and the rules alone fix the value of every expression, so no text is right for two targets.
// 8 / 1/3 divides by a third, and -3^2 squares -3, only if the puzzle or an earlier step has that number.
// 3!! is (3!)! unless the rules have [DoubleFactorial].
// A dash that opens a line is a bullet in a list of steps, and a minus before a lone expression.
//
// Where the value is the same, any use of the numbers that fits counts: 24/5 may be a division or an earlier
// result, and 10 - 6 may use a card -6. Under rules without [Neg], a leading minus is accepted if reordering
// a sum, turning a difference round or cancelling two signs removes it. An irrational root may be written before
// its product, quotient or power: √2 × 6 × √8 is judged as √(2 × 8) × 6, and √6^4 as √(6^4).
func Check(ctx context.Context, p Puzzle, answer string) (Verdict, error) {
	return Settings{}.Check(ctx, p, answer)
}

// Check is the function [Check], within these settings.
func (s Settings) Check(ctx context.Context, p Puzzle, answer string) (Verdict, error) {
	if err := cmp.Or(p.validate(), ctx.Err()); err != nil {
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
	if f := syntaxFault(tree, syntaxError); f.reason() != ReasonSyntax || !reply.IsClaim(tree.Text) {
		return verdictOf(f, syntaxError.Offset).withMessage(), nil
	}
	_, err := s.Solve(ctx, p)
	switch {
	case err == nil:
		return verdictOf(&Fault{Code: FaultSolvable}, noOffset).withMessage(), nil
	case errors.Is(err, ErrNoSolution):
		v := verdictOf(nil, noOffset)
		v.RationalOnly = p.Rules.limitsSteps()
		return v.withMessage(), nil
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

		NoFactorials:      !p.Rules.Ops.Has(Factorial) && !p.Rules.Ops.Has(DoubleFactorial),
		NoDoubleFactorial: !p.Rules.Ops.Has(DoubleFactorial),
		NoNegation:        !p.Rules.Ops.Has(Neg) && !slices.ContainsFunc(p.Numbers, isNegative),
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
	Fault   *Fault `json:"fault,omitzero"` // nil if and only if Correct; for an error value, call Err

	// RationalOnly is set for a correct "no solution" under rules with powers, roots or factorials. See [Rules.NoSolutionText].
	RationalOnly bool `json:"rational_only,omitzero"`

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
	return Verdict{Correct: f == nil, Reason: f.reason(), Offset: offset, Fault: f}
}

// withMessage returns v with its message.
func (v Verdict) withMessage() Verdict {
	v.Message = v.Text(English)
	return v
}

// Err returns nil for a correct answer, and otherwise its [*Fault]. Use it where an error is wanted:
// the field Fault is a pointer, and a nil pointer that is assigned to an error is not nil.
func (v Verdict) Err() error {
	switch {
	case v.Fault != nil:
		return v.Fault
	case v.Correct:
		return nil
	}
	return fmt.Errorf("%w: %s", ErrInvalid, v.Message) // it was stored without its Fault
}

// Text returns the verdict's message in a language. A verdict that was stored without its Fault has only the English.
func (v Verdict) Text(lang Language) string {
	switch {
	case v.Fault != nil:
		return v.Fault.Text(lang)
	case v.Correct && v.Evaluated:
		return lang.catalogue()["correct"]
	case v.Correct && v.RationalOnly:
		return lang.catalogue()["correct:unsolvable:rational"]
	case v.Correct:
		return lang.catalogue()["correct:unsolvable"]
	}
	return v.Message
}

// syntaxFault returns the fault of a syntax error, given the steps that were complete before it.
func syntaxFault(answer syntax.Answer, err *syntax.Error) *Fault {
	f := &Fault{Code: FaultCode(err.Code), Quote: err.Found, Bracket: err.Bracket, Limit: err.Limit}
	if f.reason() == ReasonSyntax {
		f.Step = len(answer.Steps) + 1
	}
	switch { // a word with no meaning may have a deeper cause
	case f.Code != FaultUnknown:
	case reply.HasAlternatives(answer.Text):
		f.Code = FaultSeveral
	case reply.IsHedgedClaim(answer.Text):
		f.Code = FaultHedged
	}
	return f
}

// A Marker is a way in which a language model sets its answer apart from the rest of its reply.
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
//   - The last marker counts, unless the words after it take it back, as "No, that is wrong" or "so the answer is" do.
//     If it offers several answers, or a claim and an expression, they are all returned, and Check refuses them.
//     4*6 = \boxed{24} is one equation.
//   - What is in the prompt or between <think> and </think> does not count. In a thought that is never closed, only
//     a marked expression that ends the reply counts. Other model families' tokens, such as [THINK], are read likewise.
//   - A text that only says that the puzzle has no solution, in one of the usual English or Chinese wordings, is returned
//     as "no solution". Any other word, as in "probably no solution" or "I can't make 24", makes it no such claim.
//   - With [MarkerEnd] or the default four, a claim also counts as the last sentence of a reply that
//     marks nothing. Its marker is then MarkerEnd if that was given, and otherwise "".
func ExtractMarked(text string, markers ...Marker) (answer string, marker Marker) {
	return extractWith(reply.Find, text, markers)
}

// ExtractAtEnd is [ExtractMarked] for a reward in training: the answer must end the reply. After </answer> there may
// only be spaces, a full stop and end-of-text tokens; after another marker, closing punctuation too.
// So neither a try in a thought that was cut off nor an answer that was withdrawn counts.
func ExtractAtEnd(text string, markers ...Marker) (answer string, marker Marker) {
	return extractWith(reply.FindAtEnd, text, markers)
}

func extractWith(find func(string, []reply.Marker) reply.Answer, text string, markers []Marker) (string, Marker) {
	wanted := reply.Explicit
	if len(markers) > 0 {
		wanted = make([]reply.Marker, len(markers))
		for i, m := range markers {
			wanted[i] = reply.Marker(m)
		}
	}
	found := find(text, wanted)
	return found.Text, Marker(found.Marker)
}
