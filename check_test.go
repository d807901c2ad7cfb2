package make24

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// answers holds, for each puzzle, the answers that get each reason.
var answers = map[string]map[Reason][]string{
	"1 2 3 4 = 24": {
		ReasonOK: {
			"1*2*3*4", " ( 1 + 2 + 3 ) x 4\n", "（１＋２＋３）×４", "[1+3]·{2+4}", `1\*2\*3\*4`, "4(1+2+3)", "(1+3)(2+4)", "a*2*3*4.0",
			`\left(1+2+3\right) \times 4`, `\frac{2 \cdot 3}{1 \div 4}`, "$1*2*3*4$", `\(1*2*3*4\)`, "`1*2*3*4`", "1*2*3*4 = 24.",
			"24 = 1*2*3*4", "(1+2+3)*4 = 6*4 = 24", "1+2=3, 3+3=6; 6*4=24", "1*2=2\n3*4=12\n2*12=24",
			"-(1+3)*-(2+4)",                // two signs cancel
			"(1+2+3)*4 = 1*4+2*4+3*4 = 24", // the working is longer than the answer
		},
		ReasonNoAnswer: {"", " \n", "$ $"},
		ReasonSyntax: {
			"4*3*2²*1", "1*2*3//4", "(1+2+3*4", "(1+2+3]*4", "1 2*3*4", "+1*2*3*4", "so 1*2*3*4",
			"$1*2$*3*4", "1*2, 2*3*4=24", "1e0*2*3*4", `\sqrt[3]{1}*2*3*4`,
		},
		ReasonNumbers:        {"2*3*4", "12*2", "24", "1*2*3*4*1", "4*3*2 = 24", "1+2=3, 3*8=24", "1+3=4, 4*6=24", "2^3*3", "1*1=1, 1*2*3*4=24"},
		ReasonRule:           {"2^3*(4-1)", "1*2*3*4!", "-(1*2*3*4)", "sqrt(1)*2*3*4"},
		ReasonDivisionByZero: {"4/(1+2-3)"},
		ReasonValue:          {"1+2+3+4", "1+2+3+4 = 24", "1*2*3*4 = 25", "(1+2+3)*4 = 5*4 = 24", "1+2=2, 3*4=12, 2*12=24", "1*2*3*4 = 12/2/4", "1*2*3*4 = 12/1/2"},
		ReasonSolvable:       {"no solution", "Impossible."},
		ReasonLimit:          {strings.Repeat("(", 201), strings.Repeat("1+", 5001), strings.Repeat("9", 101)},
	},
	"1 1 1 1 = 24":         {ReasonOK: {"No solution", "none", "无解。"}, ReasonSyntax: {"no solution, or 1+1+1+1"}},
	"1 2 4 6 = 24":         {ReasonValue: {"4*6+1/2"}}, // not cut to an integer
	"1 5 5 5 = 24":         {ReasonOK: {"1/5=1/5, 5-1/5=24/5, 24/5*5=24", "1/5=0.2, 5-0.2=4.8, 4.8*5=24"}},
	"3 3 8 8 = 24":         {ReasonOK: {"8/3=8/3, 3-8/3=1/3, 8/(1/3)=24"}, ReasonValue: {"8/3=2.67, 3-2.67=0.33, 8/0.33=24"}},
	"3 3 8 8 = 24 whole":   {ReasonOK: {"no solution"}, ReasonRule: {"8/(3-8/3)"}},
	"1 1 5 5 = 24":         {ReasonOK: {"-1 + 5*5*1", "-(1 - 5*5)*1"}},
	"2 12 = 24":            {ReasonOK: {"(-2)*(-12)"}},
	"-3 8 = -24":           {ReasonOK: {"-3*8", "8*(−3)"}, ReasonNumbers: {"3*8", "-3.8"}},
	"1/2 12 = 24":          {ReasonOK: {"12/(1/2)", "12/0.5", `12/\frac{1}{2}`, "12 / 1/2"}, ReasonNumbers: {"12/(7/14)", "12÷1÷2", "12/3/6"}},
	"1 3 4 6 = 24":         {ReasonOK: {"3/4=6/8, 1-6/8=2/8, 6/(2/8)=24", "1-3/4=1/4, 6 / 1/4=24"}, ReasonNumbers: {"1-3/4=1/4, 6/2/8=24"}},
	"1 5 J K = 24 +-*/^":   {ReasonOK: {"5^(K-J)-A", "5**(13-11)-1"}, ReasonRule: {"13^11^5^1"}},
	"9 9 9 9 = 24 +-*/^√":  {ReasonOK: {"9+9+9-√9", `9+9+9-\sqrt{9}`}, ReasonRule: {"9^9^9^9", "sqrt(9+9)+9+9"}},
	"2 3 4 6 = 24 unused":  {ReasonOK: {"4*6", "2+3=5, 4*6=24"}, ReasonNumbers: {"24"}},
	"1 3 26 = 24 positive": {ReasonOK: {"26-3+1"}, ReasonRule: {"1-3+26"}},

	"1 2 3 4 = 10 ordered": {
		ReasonOK:   {"1+2+3+4", "3+4=7, 1+2=3, 3+7=10", "10 = 1*2*3+4"},
		ReasonRule: {"2+1+3+4", "3+4=7, 1+2=3, 7+3=10", "1+3=4, 2+4=6, 4+6=10", "-1+2*3+4"},
	},
	"1 2 3 4 = 24 join": {
		ReasonOK:      {"12+3*4", "3*4=12, 12+12=24"},
		ReasonNumbers: {"3-1=2, 24=24", "3-1=2, 24*2=48, 48/2=24", "1.2*20"}, // a result is never joined
	},
	"0 2 6 = 8 join point": {ReasonOK: {"2.0+6"}, ReasonNumbers: {"02+6", "02.6", "2.00+6"}},
	"4 4 = 10 point":       {ReasonOK: {"4/.4", "4/0.4"}, ReasonNumbers: {"4/.40", "4.4", "4/(2/5)"}},
	"3 4 = 24 +-*/!":       {ReasonOK: {"3!*4", "3!=6, 6*4=24!", "3!*4 = 4!"}, ReasonSyntax: {"3!!*4"}, ReasonValue: {"3*4!"}},
	"2 2 = -4 +-*/^~":      {ReasonOK: {"-2^2", "-(2+2)", "2*-2"}, ReasonValue: {"(-2)^2"}},
}

func cardPuzzle(t testing.TB, text string) Puzzle {
	return puzzle(t, strings.NewReplacer("J", "11", "K", "13").Replace(text))
}

func verdict(t *testing.T, p Puzzle, answer string) Verdict {
	t.Helper()
	v, err := Check(t.Context(), p, answer)
	if err != nil {
		t.Fatalf("%s: %.100q: %v", describe(p), answer, err)
	}
	return v
}

func TestCheck(t *testing.T) {
	for text, byReason := range answers {
		for want, list := range byReason {
			for _, answer := range list {
				if v, err := Check(t.Context(), cardPuzzle(t, text), answer); err != nil || v.Reason != want || v.Correct != (want == ReasonOK) {
					t.Errorf("%s: %.40q gets %s (%s), %v; want %s", text, answer, v.Reason, v.Message, err, want)
				}
			}
		}
	}
}

func TestVerdictFacts(t *testing.T) {
	for answer, want := range map[string]Verdict{
		"3*3*3-5": {
			Reason: ReasonNumbers, Message: "5 is not available; 3 is used too often; 8 and 8 are not used", Offset: 4,
			Evaluated: true, Expr: expr(t, "3*3*3-5"), Value: Int(22), Missing: Ints(8, 8), Extra: Ints(3, 5),
			Fault: &Fault{Code: FaultNumbers, Step: 1, Unavailable: Ints(5), Overused: Ints(3), Unused: Ints(8, 8)},
		},
		"3+3=6, 8+8=16, 6+16=22": {
			Reason: ReasonValue, Message: "the answer makes 22, not 24", Offset: -1,
			Evaluated: true, Expr: expr(t, "(3+3)+(8+8)"), Value: Int(22),
			Fault: &Fault{Code: FaultTarget, Got: new(Int(22)), Want: new(Int(24))},
		},
		"3*3/(8-8)": {
			Reason: ReasonDivisionByZero, Message: "9 / 0 divides by zero", Offset: 3,
			Fault: &Fault{Code: FaultDivisionByZero, Step: 1, Op: Div, Operands: Ints(9, 0)},
		},
		"３ × * 8": {
			Reason: ReasonSyntax, Message: `expected a number, but found "*"`, Offset: 7,
			Fault: &Fault{Code: FaultExpectedNumber, Step: 1, Quote: "*"},
		},
	} {
		got, _ := Check(t.Context(), Hand(3, 3, 8, 8), answer)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", answer, diff)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]ParseError{
		"1 + (2":                            {ReasonSyntax, 6, `expected an operator or ")", but the answer ends`},
		"1 = 2":                             {ReasonValue, 2, "1 is not 2"},
		`\alpha{1}`:                         {ReasonSyntax, 0, `"\\alpha" has no meaning in an answer`},
		"2\xd72":                            {ReasonSyntax, 1, `"\xd7" stands for text that is not UTF-8`},
		strings.Repeat("(-1)+", 20) + "1/0": {ReasonDivisionByZero, 101, "1 / 0 divides by zero"},
		"1 + 1 = 3":                         {ReasonValue, 6, "1 + 1 is 2, not 3"},
		strings.Repeat("(", 1<<20):          {ReasonLimit, maxTextBytes, "the answer is longer than 10000 bytes"},
	} {
		_, err := Parse(text)
		if got, ok := errors.AsType[*ParseError](err); !ok || *got != want ||
			errors.Is(err, ErrLimit) != (want.Reason == ReasonLimit) || errors.Is(err, ErrDivisionByZero) != (want.Reason == ReasonDivisionByZero) {
			t.Errorf("Parse(%.20q) gives %v, want %v", text, err, want)
		}
	}
}

// The steps of a solution may make values that are too long to be numbers of a puzzle.
func TestLongSteps(t *testing.T) {
	p := puzzle(t, "3e60 7e60 1e90 = 21e30")
	e, err := Solve(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	checkAccepted(t, p, e)

	// The most and the longest numbers, in a product that never cancels before its last step.
	var numbers []string
	for i := range maxNumbers - 1 {
		digits := strings.Repeat("1234567891", 9)
		numbers = append(numbers, fmt.Sprintf("%d%s7/%d%s3", 1000+i, digits, 2000+i, digits))
	}
	p = puzzle(t, strings.Join(numbers, " ")+" 0 = 0")
	e = number(p.Numbers[0])
	for _, x := range p.Numbers[1:] {
		e = node(Mul, e, number(x), e.value.Mul(x))
	}
	checkAccepted(t, p, e)
}

// A patientContext is cancelled once it has been asked so many times.
type patientContext struct {
	context.Context
	asks *int
}

func (c patientContext) Err() error {
	*c.asks--
	if *c.asks < 0 {
		return context.Canceled
	}
	return nil
}

func TestCheckStopsWithTheContext(t *testing.T) {
	p, answer := Hand(3, 3, 8, 8), filled("", "9^19*", "1")
	pos, _ := Start(p)
	for name, judge := range map[string]func(context.Context) error{
		"Check":      func(ctx context.Context) error { _, err := Check(ctx, p, answer); return err },
		"CheckSteps": func(ctx context.Context) error { _, err := pos.CheckSteps(ctx, answer); return err },
		"Enter":      func(ctx context.Context) error { _, _, err := pos.Enter(ctx, answer); return err },
	} {
		asks := 10
		if err := judge(patientContext{t.Context(), &asks}); !errors.Is(err, context.Canceled) || asks < -2 {
			t.Errorf("%s gives %v, and asks the context %d more times", name, err, -1-asks)
		}
	}
}
