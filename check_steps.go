package make24

import (
	"cmp"
	"context"
	"slices"

	"example.com/make24/internal/syntax"
)

// A StepVerdict is the judgement on one step of an answer.
type StepVerdict struct {
	Fault    *Fault `json:"fault,omitzero"` // nil if the step is legal and true; only then are the others filled
	Left     []Rat  `json:"left,omitzero"`  // the values in hand after it, in ascending order
	Winnable bool   `json:"winnable"`       // whether the target can still be made from them
}

// CheckSteps judges each step of an answer that goes on from pos, up to and with the first bad one.
// Here a step is one item of a list, however many operators it has; to judge each operator, replay the
// Moves that [Position.Enter] makes. The steps need not finish the puzzle, so a last one that misses the
// target is only not Winnable. An empty answer, and a claim of no solution, have no steps.
// The error is as for [Check].
func (pos Position) CheckSteps(ctx context.Context, answer string) ([]StepVerdict, error) {
	if err := cmp.Or(pos.puzzle.validate(), ctx.Err()); err != nil {
		return nil, err
	}
	tree, syntaxError := syntax.Parse(answer, answerOptions(pos.puzzle))
	if syntaxError != nil && (syntaxError.Code == syntax.Empty || syntaxError.Code != syntax.TooLong && syntax.IsClaim(answer)) {
		return nil, nil
	}
	read, err := pos.follow(ctx, tree)
	if err != nil {
		return nil, err
	}
	verdicts := make([]StepVerdict, len(read.stages))
	winnable := false // from the last step back: the hands are smallest there, and a win carries to those before
	for i, s := range slices.Backward(read.stages) {
		if !winnable {
			winnable, err = pos.canWinWith(ctx, s.hand)
			if err != nil {
				return nil, err
			}
		}
		verdicts[i] = StepVerdict{Left: ascending(s.hand), Winnable: winnable}
	}
	switch {
	case read.fault != nil:
		verdicts = append(verdicts, StepVerdict{Fault: read.fault})
	case syntaxError != nil:
		verdicts = append(verdicts, StepVerdict{Fault: syntaxFault(tree, syntaxError)})
	}
	return verdicts, nil
}

// follow returns the reading of some steps that gets furthest from pos. Of several that get to the end, it prefers one that can win.
func (pos Position) follow(ctx context.Context, tree syntax.Answer) (reading, error) {
	r := newReader(ctx, tree, pos.puzzle.Rules, pos.puzzle.Numbers)
	r.hand = pos.hand
	r.byStep = true
	var sound []reading
	var furthest reading
	for more := true; more; more = r.forks.advance() {
		isNew := r.read()
		if r.work.isSpent() {
			furthest = reading{fault: &Fault{Code: FaultTooComplex}, offset: noOffset}
			break
		}
		switch {
		case !isNew:
		case r.fault == nil:
			sound = append(sound, r.reading)
		case furthest.fault == nil, cmp.Or(r.sound-furthest.sound, r.reason().rank()-furthest.reason().rank()) > 0:
			furthest = r.reading
		}
	}
	switch {
	case r.work.err != nil:
		return reading{}, r.work.err
	case len(sound) > 0:
		return pos.mostPromising(ctx, sound)
	case furthest.fault.Code == FaultNumbers:
		furthest.fault.sortOut(furthest.pool.extra, pos.puzzle.Numbers)
	}
	return furthest, nil
}

func (pos Position) mostPromising(ctx context.Context, readings []reading) (reading, error) {
	if len(readings) == 1 {
		return readings[0], nil
	}
	end := func(r reading) []held { return r.stages[len(r.stages)-1].hand }
	if i := slices.IndexFunc(readings, func(r reading) bool { return pos.puzzle.isWonBy(end(r)) }); i >= 0 {
		return readings[i], nil
	}
	for _, r := range readings {
		if winnable, err := pos.canWinWith(ctx, end(r)); winnable || err != nil {
			return r, err
		}
	}
	return readings[0], nil
}
