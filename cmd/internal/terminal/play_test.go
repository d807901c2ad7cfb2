package terminal

import (
	"testing"

	"example.com/make24"
)

func TestSamplesKeepToTheOperators(t *testing.T) {
	var every []make24.Op
	for op := make24.Add; op.Operands() > 0; op++ {
		every = append(every, op)
	}
	for subset := 1; subset < 1<<len(every); subset++ {
		var rules make24.Rules
		var chosen []make24.Op
		for i, op := range every {
			if subset>>i&1 == 1 {
				chosen = append(chosen, op)
			}
		}
		rules.Ops = make24.Ops(chosen...)
		rules.AllowUnused = true
		position, _ := make24.Start(make24.Puzzle{Numbers: make24.Ints(8, 4, 2, 2, 3, 16), Target: make24.Int(1000), Rules: rules})
		for _, sample := range []string{sampleAnswer(rules), sampleStep(rules.Ops)} {
			if _, v, err := position.Enter(t.Context(), sample); err != nil || v.Reason != make24.ReasonUnfinished {
				t.Errorf("with %v, the sample %q gets %q, %v", rules.Ops, sample, v.Message, err)
			}
		}
	}
}

func TestTheSampleAnswerKeepsToRulesOnTheWholeExpression(t *testing.T) {
	withRoots := make24.Ops(make24.Add, make24.Mul, make24.Sqrt)
	for want, rules := range map[string]make24.Rules{
		"(8 + 4) * 2":            {Brackets: make24.MaxBrackets(1), Require: make24.Require(make24.Mul)},
		"8 + 4 * 2":              {Brackets: make24.MaxBrackets(0)},
		"(8 + 4) * 2 - 2 / 2":    {Require: make24.Require(make24.Sub, make24.Div)},
		"(8 + 4) * 2 + sqrt(16)": {Ops: withRoots, Require: make24.Require(make24.Sqrt)},
	} {
		if got := sampleAnswer(rules); got != want {
			t.Errorf("%+v: got %s, want %s", rules, got, want)
		}
	}
}
