package ask

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/make24"
)

// A method is a step for a solution to have, as guides teach the 24 game by 3 × 8, 4 × 6 and 2 × 12.
// The values of its operands count, and not how a solution makes them.
type method struct{ step make24.Expr }

// parseMethod reads one step, such as 3*8, 3x8, 8/(1/3) or 4!, and refuses one that the rules forbid. For "" it returns nil.
func parseMethod(text string, rules make24.Rules) (*method, error) {
	if text == "" {
		return nil, nil
	}
	step, err := make24.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("the method is one step, such as 3*8; %.30q is not: %v", text, err)
	}
	m := &method{step}
	switch value := step.Value(); {
	case step.Op() == make24.Number || slices.ContainsFunc(step.Operands(), hasSteps):
		return nil, fmt.Errorf("the method is one step, such as 3*8; not %.30q", text)
	case !rules.Ops.Has(step.Op()):
		return nil, fmt.Errorf("the method %v uses %v, and the rules allow only %v", m, step.Op(), rules.Ops)
	case rules.NoFractions && !value.IsInt(), rules.NoNegatives && value.Sign() < 0:
		return nil, fmt.Errorf("the method %v makes %v, which the rules let no step make", m, value)
	}
	return m, nil
}

// hasSteps reports whether e is more than one number, which may be written with a minus or a slash.
func hasSteps(e make24.Expr) bool {
	switch operands := e.Operands(); e.Op() {
	case make24.Neg:
		return hasSteps(operands[0])
	case make24.Div:
		return operands[0].Op() == make24.Div || hasSteps(operands[0]) || operands[1].Op() != make24.Number
	}
	return e.Op() != make24.Number
}

// String returns the step with the school's signs, or "" if m is nil.
func (m *method) String() string {
	if m == nil {
		return ""
	}
	return m.step.Pretty()
}

func commutes(op make24.Op) bool { return op == make24.Add || op == make24.Mul }

// isIn reports whether one of e's steps is the method. Under a limit on brackets, e must not need more of them to show its steps.
func (m *method) isIn(e make24.Expr, rules make24.Rules) bool {
	sameValue := func(x, y make24.Expr) bool { return x.Value().Equal(y.Value()) }
	for step := range e.Walk() {
		if step.Op() != m.step.Op() || !sameValue(step, m.step) {
			continue
		}
		got, want := step.Operands(), m.step.Operands()
		if slices.EqualFunc(got, want, sameValue) || commutes(step.Op()) && sameValue(got[0], want[1]) && sameValue(got[1], want[0]) {
			pairs, isLimited := rules.Brackets.Pairs()
			return !isLimited || !hidesAStep(e) || strings.Count(e.Bracketed(), "(") <= pairs
		}
	}
	return false
}

// simplest returns the simplest solution of p that has the method. There must be one.
func (m *method) simplest(ctx context.Context, s make24.Settings, p make24.Puzzle) (best make24.Expr, err error) {
	isFound := false
	for e, err := range s.Expressions(ctx, p) {
		if err != nil {
			return best, err
		}
		if isFound && len(e.Numbers()) > len(best.Numbers()) { // those with fewer numbers come first
			break
		}
		if m.isIn(e, p.Rules) && (!isFound || p.Rules.Compare(e, best) < 0) {
			best, isFound = e, true
		}
	}
	return best, nil
}

// hidesAStep reports whether e has a step such as 3 * (2 * 4), which is printed as 3 * 2 * 4, and so read as 6 * 4.
func hidesAStep(e make24.Expr) bool {
	inverses := map[make24.Op]make24.Op{make24.Add: make24.Sub, make24.Mul: make24.Div}
	for step := range e.Walk() {
		if op := step.Op(); commutes(op) && slices.Contains([]make24.Op{op, inverses[op]}, step.Operands()[1].Op()) {
			return true
		}
	}
	return false
}

// checkListable refuses a game whose most varied hand is too large to list. Hands with equal cards may be within
// the limit, so a deal would otherwise fail by chance, and perhaps only after long work.
func checkListable(g make24.Game) error {
	p := make24.Puzzle{Rules: g.Rules}
	for _, card := range g.Deck {
		if len(p.Numbers) < g.Size && !slices.ContainsFunc(p.Numbers, card.Equal) {
			p.Numbers = append(p.Numbers, card)
		}
	}
	p.Numbers = slices.Repeat(p.Numbers, g.Size)[:min(g.Size, len(g.Deck))]
	ended, cancel := context.WithCancel(context.Background()) // the size is checked first, and no search is wanted
	cancel()
	for _, err := range make24.Expressions(ended, p) {
		if errors.Is(err, make24.ErrLimit) {
			return fmt.Errorf("a method is looked for among all of a hand's solutions: %w", err)
		}
	}
	return nil
}
