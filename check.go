package make24

import (
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/width"
)

// Check judges an answer to p as it was typed, exactly. A wrong answer is a [Verdict],
// not an error: the error is for a bad puzzle, or a search that was cut short.
//
// An answer is an expression, an equation whose every side is true, a list of such
// steps split by commas, semicolons or lines, or "no solution" (also "none",
// "impossible", "无解"), which is correct just when [Solve] proves it.
//
// Check reads full-width characters and any spaces; x × · ÷ − and \* as operators;
// ( ) [ ] { }; the cards A J Q K; decimals; products such as 4(1+2+3); ^ ** √ sqrt;
// LaTeX's \frac \times \div \cdot \sqrt \left \right; a wrapping of $, \( \), \[ \]
// or backticks; and a closing full stop. A few close kin of these pass too, such as
// \dfrac. What it does not know, it refuses, and never strips.
//
// Where 24/5 or -3 may be one number of the puzzle or of an earlier step, any
// reading that fits counts. A leading minus is accepted if reordering a sum,
// turning a difference round or cancelling two signs removes it.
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
	source, f := lex(answer)
	switch {
	case f.reason == "":
		r := reader{source: source, rules: p.Rules, pool: pool{cards: p.Numbers}}
		return r.bestReading(&p.Target), nil
	case f.reason != ReasonSyntax || !claimsNoSolution(answer):
		return f.verdict(), nil
	}
	switch _, err := s.Solve(ctx, p); {
	case err == nil:
		return Verdict{Reason: ReasonSolvable, Message: "the puzzle has a solution", Offset: -1}, nil
	case errors.Is(err, ErrNoSolution):
		return Verdict{Correct: true, Reason: ReasonOK, Message: "correct: there is no solution", Offset: -1}, nil
	default:
		return Verdict{}, err
	}
}

const noSolution = "no solution"

// claims are the ways to say, as a whole answer, that there is no solution.
var claims = []string{noSolution, "no solutions", "none", "impossible", "not possible", "unsolvable", "无解"}

func claimsNoSolution(answer string) bool {
	words := strings.Join(strings.Fields(strings.ToLower(width.Fold.String(answer))), " ")
	words = strings.TrimSuffix(strings.TrimPrefix(strings.Trim(words, " $`.。!"), `\(`), `\)`)
	return slices.Contains(claims, strings.Trim(words, " .。!"))
}
