package make24

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"example.com/make24/internal/syntax"
)

// Check judges an answer to p as it was typed, exactly. A wrong answer is a [Verdict],
// not an error: the error is for a bad puzzle, or for work that the context cut short.
//
// An answer is an expression, an equation whose every side is true, a list of such
// steps split by commas, semicolons or lines, or "no solution" (also "none",
// "impossible", "无解" and their kin), which is correct just when [Solve] proves it.
// Short of that search, no answer takes over 50 ms: one that would gets [ReasonLimit].
//
// Check reads full-width characters and any spaces; x × · ÷ : − and \* as operators;
// 加 减 乘 除以 等于; ( ) [ ] { } 【 】; the cards A T J Q K; decimals; products such as 4(1+2+3);
// ^ ** √ sqrt !; LaTeX's \frac \times \div \cdot \sqrt \left \right; quotes, fences, bold,
// math mode and \mathbf round whole sides; bullets and "Step 1:"; notes such as (left: 4 6),
// which must be true; and a closing full stop, ✅ or bare "=". A few close kin of these
// pass too, such as \dfrac. What it does not know, it refuses, and never strips.
//
// Where 24/5, -3 or 44 may be one number of the puzzle or of an earlier step, any reading
// that fits counts. Under rules without [Neg], a leading minus is accepted if reordering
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
	v := r.bestReading(&p.Target)
	if v.Reason == ReasonNumbers {
		r.explainNumbers(&v, p)
	}
	if r.work.err != nil {
		return Verdict{}, r.work.err
	}
	return v.worded(), nil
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
		return v.worded(), nil
	}
	_, err := s.Solve(ctx, p)
	switch {
	case err == nil:
		return verdictOf(&Fault{Code: FaultSolvable}, noOffset).worded(), nil
	case errors.Is(err, ErrNoSolution):
		return verdictOf(nil, noOffset).worded(), nil
	}
	return Verdict{}, err
}

// answerOptions returns the limits on an answer to p. The byte limit grows for a hand of long
// numbers, so that the steps of any solution fit: each value in them is written twice, has two
// parts, and on average takes in half of the hand.
func answerOptions(p Puzzle) syntax.Options {
	digits := heightOf(p.Numbers)/3 + 1
	return syntax.Options{
		MaxBytes:   max(maxTextBytes, 2*digits*(len(p.Numbers)+3)),
		MaxTokens:  maxTextBytes,
		MaxNesting: maxNesting,
	}
}

// explainNumbers fills in the fault of a verdict on the numbers. It may read the answer again.
func (r *reader) explainNumbers(v *Verdict, p Puzzle) {
	slices.SortFunc(v.Missing, Rat.Cmp)
	if v.Fault.Quote != "" {
		if code, found := r.lackedRule(v.Fault.Quote, p.Target); found {
			v.Fault.Code = code
			return
		}
	}
	v.Fault.Unused = slices.Clone(v.Missing)
	v.Fault.sortOut(v.Extra, p.Numbers)
}

// sortOut tells those extra numbers that the puzzle lacks from those that were used too often.
func (f *Fault) sortOut(extra, given []Rat) {
	f.Quote = ""
	for _, x := range slices.CompactFunc(slices.SortedFunc(slices.Values(extra), Rat.Cmp), Rat.Equal) {
		if slices.ContainsFunc(given, x.Equal) {
			f.Overused = append(f.Overused, x)
		} else {
			f.Unavailable = append(f.Unavailable, x)
		}
	}
}

// lackedRule reports whether Join or Point would make the numbers right, given the first that is extra.
func (r *reader) lackedRule(numeral string, target Rat) (FaultCode, bool) {
	code, rules := FaultJoin, r.rules
	r.rules.Join = true
	if !rules.Point && strings.ContainsAny(numeral, ".．") {
		code = FaultPoint
		r.rules.Point = true
	}
	if r.rules == rules || len(numeral) == 1 {
		return "", false
	}
	return code, r.bestReading(&target).Reason.rank() > ReasonNumbers.rank()
}
