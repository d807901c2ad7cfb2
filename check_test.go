package make24_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	. "example.com/make24"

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
			"4*3*2½*1", "1*2*3//4", "(1+2+3*4", "(1+2+3]*4", "1 2*3*4", "+1*2*3*4", "so 1*2*3*4",
			"$1*2$*3*4", "1*2, 2*3*4=24", "1e0*2*3*4", `\sqrt[3]{1}*2*3*4`,
		},
		ReasonNumbers:        {"2*3*4", "12*2", "24", "1*2*3*4*1", "4*3*2 = 24", "1+2=3, 3*8=24", "1+3=4, 4*6=24", "2^3*3", "1*1=1, 1*2*3*4=24"},
		ReasonRule:           {"2^3*(4-1)", "1*2*3*4!", "1*2*3*4‼", "-(1*2*3*4)", "sqrt(1)*2*3*4"},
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

	// Where a text could have two values, its form and the hand pick one.
	"1 6 30 = 24":               {ReasonOK: {"- 6 + 30*1", "- 6 + 30*1 = 24", "- 30-6=24\n- 24*1=24", "Steps:\n30-6=24\n24*1=24"}},
	"1 6 30 = 36":               {ReasonOK: {"- 6+30=36\n- 36*1=36"}, ReasonValue: {"- 6 + 30*1", "- 6 + 30*1 = 36"}},
	"1 3 6 = 24":                {ReasonOK: {"- (1+3)*6", "- (1+3)*6 = 24", "(1+3)*6！"}, ReasonValue: {"(1+3)*6 = 4!"}}, // no minus or factorial could be meant
	"4 6 = -24 +-*/~":           {ReasonOK: {"- 4*6", "- 4*6 = -24"}},
	"8 1 3 1/3 = 24 unused":     {ReasonOK: {"8 / 1/3", "8/(1/3) = 8 / 1/3"}, ReasonValue: {"8 / 1 / 3"}},
	"8 1 3 1/3 = 8/3 unused":    {ReasonOK: {"8 / 1 / 3"}, ReasonValue: {"8 / 1/3"}},
	"8 1 3 1/3 = 73/3":          {ReasonOK: {"1/3 + 8 / 1/3"}}, // whichever of the two is the card
	"3 -3 2 = 9 +-*/^~ unused":  {ReasonOK: {"-3^2", "-3²"}, ReasonValue: {"-(3)^2"}},
	"3 -3 2 = -9 +-*/^~ unused": {ReasonOK: {"-(3^2)"}, ReasonValue: {"-3^2"}},
	"5 5 = 10 +-*/!":            {ReasonOK: {"5+5 = 10!"}},

	// As pupils write.
	"3 4 -6 10 = 24":      {ReasonOK: {"3*(4+10-6)", "10-6=4, 4+4=8, 8*3=24", "(-6+4+10)*3"}, ReasonNumbers: {"3*(4+10+6)", "3*(10-(6-4))"}},
	"-2 3 30 = 24":        {ReasonOK: {"30 - 2*3"}, ReasonNumbers: {"30 - 3*2"}},
	"-1/2 1 48 = 24":      {ReasonOK: {"(1 - 1/2)*48", `(1 - \frac{1}{2})*48`, "(-1/2 + 1)*48"}},
	"-1 2 1/2 = 0":        {ReasonOK: {"-1/2 + 1/2", "1/2 - 1/2"}},
	"-2 2/3 = 2/3 unused": {ReasonRule: {"-2/3"}}, // the minus is not lost on a card -2
	"1 2 5 = 24 +-*/^":    {ReasonOK: {"5²-1"}},
	"1 5 = 24 +-*/^":      {ReasonNumbers: {"5²-1"}},

	"1 1 4 = 6 brackets=0 unused": {ReasonOK: {"((1+1)+4)", "4+(1+1)"}, ReasonRule: {"4-(1-1)"}},
	"0 1 1 4 = 5 brackets=0":      {ReasonOK: {"0+1=1, 4*1=4, 4+1=5"}, ReasonRule: {"1+0=1, 4+1=5, 5*1=5"}}, // the card 1 multiplies, not the sum
	"1 4 6 = 24 require=/":        {ReasonOK: {"4*6/1"}, ReasonRule: {"4*6*1", "4+6+1"}, ReasonValue: {"4+6/1"}},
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
	"3 4 = 24 +-*/!":       {ReasonOK: {"3!*4", "3!=6, 6*4=24!", "3!*4 = 4!", "3!*4 = 24!!", "3!*4 = 24!!!"}, ReasonValue: {"3*4!", "3!!*4"}},
	"2 2 = -4 +-*/^~":      {ReasonOK: {"-2^2", "-(2+2)", "2*-2"}, ReasonValue: {"(-2)^2"}},

	"0 2 4 6 = 24 +-*/^~ brackets=0":       {ReasonOK: {"-0 ^ 2 + 4 * 6"}},
	"3 -3 2 = -9 +-*/^~ unused brackets=0": {ReasonOK: {"-3^2"}, ReasonValue: {"(-3)^2"}},

	// Cards with suits, and TeX without braces.
	"1 2 J K = 24": {
		ReasonOK:     {"(J♠+K♥)*(2♦-A♣)", "(♠J + ♡K)(♦️2 - ♣️A) = 24", "(J♠️+K♥️)*(2-1)"},
		ReasonSyntax: {"(J+K) ♦ (2-A)", "(1♠1+K)*(2-1)"},
	},
	"3 4 4 8 = 24": {
		ReasonOK:     {`\frac44 \times 3 \times 8`, `24 = 3 \cdot 8 \cdot \dfrac 4 4`, `\frac4{4}*3*8`, `\frac{3*4*8}4`},
		ReasonSyntax: {`\frac443*8`, `\frac 44 3 * 8`},
	},

	// Factorials in a row.
	"3 3 = 240 +-*/!":  {ReasonOK: {"3!!/3", "(3!)!/3", "240 = 3!!/3"}, ReasonRule: {"3‼/3", "3!!!/3"}},
	"3 3 = 240 +-*/!‼": {ReasonOK: {"(3!)!/3"}, ReasonValue: {"3!!/3"}, ReasonSyntax: {"3!!!/3", "3! !/3"}},
	"7 2 = 103 +-*/‼":  {ReasonOK: {"7!!-2", "7‼-2", "7！！-2", "103 = 7!!-2", "105 = 7!!, 105-2 = 103!!"}, ReasonRule: {"7!-2", "(7!!)!!-2"}},

	// Repeating decimals.
	"4 4 = 9 point repeating": {
		ReasonOK: {
			"4/.4...", "4/0.4...", "4/.4…", "4/.4\u0305", "4/.4\u0304", "4/0.4\u0307", "４÷．４…", "4/.4... = 9.", "4/.4....",
			`\frac{4}{.\overline{4}}`, `4/0.\bar4`, `4/.\dot{4}`, `4/.4\ldots`,
		},
		ReasonNumbers: {"4/.44...", "4/(4/9)"},
		ReasonSyntax:  {"4/.4..", "4/4...", "4/4\u0307", `4/.\overline{44}`},
	},
	"2 0 7 = 187/90 join point repeating": {ReasonOK: {"2.07...", `2.0\overline{7}`}, ReasonValue: {"2.07", "20.7..."}},

	// A root may be written before its product, quotient or power.
	"3 3 8 = 24 +-*/^√":           {ReasonOK: {"√3×√3×8", "8√3√3", "√3×(8×√3)", "-√3×8×-√3", "√3×√3×8 = 3×8 = 24", "√3×√3=3, 3×8=24"}, ReasonRule: {"(√3+√3)×8"}},
	"3 12 12 = 24 +-*/^√":         {ReasonOK: {"√12÷√3×12", `\frac{12\sqrt{12}}{\sqrt{3}}`, "12/(√3/√12)", "12/√3×√12"}, ReasonValue: {"12/√12/√3", "√3×√12×12"}},
	"2 8 12 = 24 +-*/√ require=*": {ReasonOK: {"12÷√2×√8"}},
	"2 6 8 = 24 +-*/^√":           {ReasonOK: {"√2×6×√8"}, ReasonRule: {"√2×√6×8", "6^√2×√8"}},
	"2 6 8 = 24 √* ordered":       {ReasonRule: {"√2×6×√8"}}, // as √(2 × 8) × 6 would be
	"6 2 8 = 24 √* ordered":       {ReasonOK: {"6×√2×√8"}},
	"4 6 12 = 24 +-*/^√":          {ReasonOK: {"√6^4-12", "(√6)^4-12", "√(6)⁴-12"}, ReasonValue: {"√√6^4-12"}},
	"2 4 4 = 4 +-*/^√":            {ReasonOK: {"√√4×√√4×2"}},
	"2 2 2 = 2 +-*/^√":            {ReasonOK: {"√√2×√2×√√2"}},
	"2 2 24 = 24 +-*/^√":          {ReasonRule: {"24+√2-√2"}},
	"-2 -8 = 4 +-*/^√":            {ReasonRule: {"√(-2)×√(-8)"}}, // whose product is -4, if anything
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
	pos := startOf(t, p)
	for range p.Numbers[1:] {
		pos = play(t, pos, Move{Op: Mul, Places: []int{0, 1}})
	}
	checkAccepted(t, p, pos.Hand()[0])
}

// A countdownContext is cancelled once its Err has been called asks times.
type countdownContext struct {
	context.Context
	asks *int
}

func (c countdownContext) Err() error {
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
		if err := judge(countdownContext{t.Context(), &asks}); !errors.Is(err, context.Canceled) || asks < -2 {
			t.Errorf("%s gives %v, and asks the context %d more times", name, err, -1-asks)
		}
	}
}

// TestWhatIsPaid judges replies as a trainer does. Each of those refused holds a right answer somewhere.
func TestWhatIsPaid(t *testing.T) {
	solvable := Puzzle{Numbers: Ints(3, 3, 8, 8), Target: Int(24)}
	unsolvable := Puzzle{Numbers: Ints(1, 1, 1, 1), Target: Int(24)}
	markers, _ := ParseMarkers("any")
	for _, c := range []struct {
		puzzle Puzzle
		reply  string
		isPaid bool
	}{
		{solvable, "<think>8*3?</think><answer>8/(3-8/3)</answer>", true},
		{solvable, `Final answer: 8/(3-8/3) = \boxed{24}`, true},
		{solvable, "So the expression is 8/(3-8/3) = 24.", true},
		{solvable, `Final answer: 8/(3-8/3) = \boxed{25}`, false},
		{solvable, `<think>try \boxed{8/(3-8/3)} no, that fails</think> It is 3+3+8+8`, false},
		{solvable, `<answer>3+3+8+8 or \boxed{8/(3-8/3)}</answer>`, false},
		{solvable, "<answer>3+3+8+8\n\\boxed{8/(3-8/3)}</answer>", false},
		{solvable, `\boxed{3+3+8+8}, \boxed{8/(3-8/3)}`, false},
		{unsolvable, "<answer>NO_SOLUTION</answer>", true},
		{unsolvable, "There is no solution.", true},
		{unsolvable, "I can't solve this", false},
		{unsolvable, "<answer>no solution or (1+1)*(1+1)</answer>", false},
		{unsolvable, "<think>Getting 12 from three ones is not possible, so next let me try", false},
	} {
		answer, _ := ExtractMarked(c.reply, markers...)
		if v, err := Check(t.Context(), c.puzzle, answer); err != nil || v.Correct != c.isPaid {
			t.Errorf("%q gives the answer %q: %s, %v", c.reply, answer, v.Message, err)
		}
	}
}

func TestParseMarkers(t *testing.T) {
	got, err := ParseMarkers("Answer, end")
	if err != nil || !slices.Equal(got, []Marker{MarkerAnswer, MarkerEnd}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := ParseMarkers("answer,box"); !errors.Is(err, ErrInvalid) {
		t.Errorf("an unknown marker gives %v", err)
	}
}

// addAnswers seeds a fuzz target with every answer of the tests' tables, and the index of its puzzle among those returned.
func addAnswers(f *testing.F) (puzzles []Puzzle) {
	for _, text := range slices.Sorted(maps.Keys(answers)) {
		for _, reason := range slices.Sorted(maps.Keys(answers[text])) {
			for _, answer := range answers[text][reason] {
				f.Add(answer, uint8(len(puzzles)))
			}
		}
		puzzles = append(puzzles, cardPuzzle(f, text))
	}
	return puzzles
}

// FuzzParse checks that printing and parsing keep the value of any text.
func FuzzParse(f *testing.F) {
	addAnswers(f)
	f.Fuzz(func(t *testing.T, text string, _ uint8) {
		e, err := Parse(text)
		if err != nil {
			return
		}
		checkText(t, e)
		for _, printed := range []string{e.String(), e.Pretty(), e.Bracketed(), e.LaTeX()} {
			if again, err := Parse(printed); !errors.Is(err, ErrLimit) && (err != nil || !again.Value().Equal(e.Value())) {
				t.Errorf("%q is %v, but prints as %q, which is %v, %v", text, e.Value(), printed, again.Value(), err)
			}
		}
	})
}

// FuzzCheck checks that whatever text Check or Enter accepts is a solution by the twin's lights, and that each verdict can be stored.
func FuzzCheck(f *testing.F) {
	puzzles := addAnswers(f)
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		p := puzzles[int(choice)%len(puzzles)]
		pos := startOf(t, p)
		checked := verdict(t, p, text)
		next, entered, err := pos.Enter(t.Context(), text)
		if err != nil {
			t.Fatal(err)
		}
		for _, v := range []Verdict{checked, entered} {
			if v.Offset > len(text) || v.Message == "" || v.Correct != (v.Fault == nil) || v.Correct != (v.Err() == nil) {
				t.Fatalf("%s: %q gets %+v", describe(p), text, v)
			}
			checkPaid(t, p, text, v)
			checkStored(t, v)
		}
		checkStoredPosition(t, next)

		steps, err := pos.CheckSteps(t.Context(), text)
		isBad := func(s StepVerdict) bool { return !s.Winnable && (s.Fault == nil || s.Fault.Code != FaultTooComplex) }
		if err != nil || checked.Correct && slices.ContainsFunc(steps, isBad) {
			t.Errorf("%s: %q is %s, and its steps get %+v, %v", describe(p), text, checked.Reason, steps, err)
		}
	})
}

// checkPaid fails the test if the verdict is Correct, and the twin disagrees.
func checkPaid(t *testing.T, p Puzzle, answer string, v Verdict) {
	t.Helper()
	switch {
	case !v.Correct:
	case !v.Evaluated:
		if slowFewest(p) > 0 {
			t.Errorf("%s: %q passes as a claim of no solution", describe(p), answer)
		}
	case !v.Value.Equal(p.Target):
		t.Errorf("%s: %q passes, and makes %v", describe(p), answer, v.Value)
	default:
		checkLegal(t, p, v.Expr)
	}
}

// checkOneValue fails the test if the text wins for two targets by Check, Enter or CheckSteps, as it is or with
// the target as its result. The targets are those given, and those that a misread sign could give. It returns whether it wins at all.
func checkOneValue(t *testing.T, p Puzzle, text string, targets []Rat) bool {
	t.Helper()
	e, _ := Parse(text)
	for _, x := range []Rat{p.Target, e.Value(), verdict(t, p, text).Value} {
		targets = append(targets, x, x.Neg())
	}
	slices.SortFunc(targets, Rat.Cmp)
	var won []Rat
	for _, p.Target = range slices.CompactFunc(targets, Rat.Equal) {
		pos, err := Start(p)
		wins := func(answer string) bool {
			_, entered, _ := pos.Enter(t.Context(), answer)
			steps, _ := pos.CheckSteps(t.Context(), answer)
			endsInTarget := len(steps) > 0 && slices.EqualFunc(steps[len(steps)-1].Left, []Rat{p.Target}, Rat.Equal)
			checked := verdict(t, p, answer)
			return checked.Correct && checked.Evaluated || entered.Correct && entered.Evaluated || endsInTarget
		}
		if err == nil && (wins(text) || wins(text+" = "+p.Target.String())) {
			won = append(won, p.Target)
		}
	}
	if len(won) > 1 {
		t.Errorf("%s: %q is right for each of %v", describe(p), text, won)
	}
	return len(won) > 0
}

// TestOneValue writes texts that invite two readings, for hands that would pay for both. The targets
// are the values that a text has with its list mark or a minus, and with each piece taken as one number or not.
func TestOneValue(t *testing.T) {
	random := rand.New(rand.NewPCG(24, 3))
	pick := func(list ...string) string { return list[random.IntN(len(list))] }
	rounds, won := orSlow(1000, 20_000), 0
	for range rounds {
		mark := pick("", "", "- ", "– ", "-", "* ", "1. ")
		text, readings := mark, []string{"", "-"}
		for i := range 1 + random.IntN(3) {
			op, piece := pick(" + ", " - ", "*", "/", " / ", "^"), pick("1", "2", "3", "1/2", "2/3", "-2", "-1/2")
			if i == 0 {
				op = ""
			}
			text += op + piece
			var longer []string
			for _, r := range readings {
				longer = append(longer, r+op+piece, r+op+"("+piece+")")
			}
			readings = longer
		}
		var targets []Rat
		for _, r := range readings {
			for _, bang := range []string{"", "!"} {
				if e, err := Parse(r + bang); err == nil {
					targets = append(targets, e.Value())
				}
			}
		}
		hand := pick("1 2 3 1/2", "1 2 -2 2/3", "1 2 3 -1/2") + " = 0 unused " + pick("+-*/", "+-*/^")
		if random.IntN(8) == 0 {
			hand = pick("2 3 1/2", "2 3 -2") + " = 0 unused " + pick("+-*/^~", "+-*/!")
		}
		won += oneIf(checkOneValue(t, puzzle(t, hand), text+pick("", "", "!", "！"), targets))
	}
	if won < rounds/5 {
		t.Errorf("only %d of %d texts are ever right, which tests too little", won, rounds)
	}
}

// FuzzOneValue checks that no text is right for two targets.
func FuzzOneValue(f *testing.F) {
	puzzles := addAnswers(f)
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		p := puzzles[int(choice)%len(puzzles)]
		var targets []Rat // the values of the text without a list mark, and with its signs spaced out or its fractions in brackets
		fraction := regexp.MustCompile(`-?\d+(/\d+)?`)
		for _, other := range []string{strings.TrimLeft(text, "-– "), strings.ReplaceAll(text, "/", " / "), fraction.ReplaceAllString(text, "($0)")} {
			targets = append(targets, verdict(t, p, other).Value)
		}
		checkOneValue(t, p, text, targets)
	})
}

// FuzzStoredCost checks that reading a stored value allocates in proportion to its text, up to a bound.
func FuzzStoredCost(f *testing.F) {
	for _, text := range []string{
		"8 / (3 - 8 / 3)", "4_4 + ._4", strings.Repeat("1=1=1,-1=-1=-1,", 8) + "1=1",
		strings.Repeat("20!*", 13_000) + "1",
		strings.Repeat("20!*", 2000) + strings.Repeat("1*", 15_000) + "1",
		strings.Repeat("9", 400_000),
	} {
		f.Add([]byte(text))
	}
	f.Add([]byte(`{"missing":[1e49999,1e49999,1e49999,1e400]}`))
	f.Add([]byte(storedPosition))
	f.Add([]byte(`{"reason":"value","expr":"1+2","fault":{"code":"note","op":"+","left":[1,"1/2"]},"op":"+","places":[0,1]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		const fixed, perByte, most = 1 << 20, 32 << 10, 256 << 20
		for name, read := range map[string]func([]byte) error{
			"Expr":     new(Expr).UnmarshalText,
			"Parse":    func(text []byte) error { _, err := Parse(string(text)); return err },
			"Position": new(Position).UnmarshalJSON,
			"Move":     func(data []byte) error { return json.Unmarshal(data, new(Move)) },
			"Fault":    func(data []byte) error { return json.Unmarshal(data, new(Fault)) },
			"Verdict":  func(data []byte) error { return json.Unmarshal(data, new(Verdict)) },
		} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_ = read(data) // a refusal must be as cheap
			runtime.ReadMemStats(&after)
			if used := after.TotalAlloc - before.TotalAlloc; used > min(fixed+perByte*uint64(len(data)), most) {
				t.Errorf("%s allocates %d bytes for the %d of %.50q", name, used, len(data), data)
			}
		}
	})
}

// The releases parsed, and so could store, any arithmetic of up to 10,000 bytes.
func TestCostliestStoredExprsOpen(t *testing.T) {
	for _, text := range []string{
		filled("", "20!*", "1"),
		filled(strings.Repeat("-", 4301)+"(", "20!*", "1)"),
		"√(" + strings.Repeat("20!*", 2498) + "1)",
		filled("", "9^19/7^22*", "1"),
	} {
		checkText(t, expr(t, text))
	}
}

// checkText fails the test unless e reads back from its stored text as the same solution.
func checkText(t *testing.T, e Expr) {
	t.Helper()
	text, _ := e.MarshalText()
	var again Expr
	err := again.UnmarshalText(text)
	textAgain, _ := again.MarshalText()
	if err != nil || string(textAgain) != string(text) || !again.Value().Equal(e.Value()) || !slices.EqualFunc(again.Numbers(), e.Numbers(), Rat.Equal) {
		t.Errorf("%s is read back as %v, %v", text, again, err)
	}
}

// notations returns an answer in each form that the package prints.
func notations(e Expr) []string {
	forms := []string{e.String(), e.Pretty(), e.Bracketed() + " = " + e.Value().String(), e.LaTeX()}
	for _, steps := range [][]string{e.Steps(), e.PrettySteps(), e.LaTeXSteps()} {
		if steps != nil {
			forms = append(forms, strings.Join(steps, "\n"))
		}
	}
	return forms
}

// checkAccepted fails the test unless Check and Enter take a solution in every notation.
func checkAccepted(t *testing.T, p Puzzle, e Expr) {
	t.Helper()
	checkText(t, e)
	for _, answer := range notations(e) {
		v := verdict(t, p, answer)
		if !v.Correct {
			t.Fatalf("%s: Check refuses %.200q: %s", describe(p), answer, v.Message)
		}
		checkPaid(t, p, answer, v)
		if pos, v, err := startOf(t, p).Enter(t.Context(), answer); !v.Correct || !pos.Won() {
			t.Errorf("%s: Enter refuses %.200q: %s, %v", describe(p), answer, v.Message, err)
		}
	}
}

// FuzzCheckAgreesWithSolve offers Check the solutions of a puzzle, which it must accept in every notation,
// and those under looser rules, of which it may accept only what the twin finds legal.
func FuzzCheckAgreesWithSolve(f *testing.F) {
	addSeeds(f, 120)
	f.Fuzz(func(t *testing.T, data []byte) {
		const most = 4
		p := generate(t, data, 4)
		solutions, err := Solutions(t.Context(), p)
		if err != nil && !errors.Is(err, ErrNoSolution) {
			t.Fatal(err)
		}
		if verdict(t, p, "no solution").Correct != (len(solutions) == 0) {
			t.Errorf("%s: Check and Solutions differ on whether there is one", describe(p))
		}
		for i := 0; i < len(solutions); i += 1 + len(solutions)/most {
			checkAccepted(t, p, solutions[i])
		}
		for sign, target := range map[string]Rat{"": p.Target, "-": p.Target.Neg()} {
			loose := Rules{AllowUnused: true, Ops: Ops(Add, Sub, Mul, Div, Pow)}
			others, _ := Solutions(t.Context(), Puzzle{p.Numbers, target, loose})
			for i := 0; i < len(others); i += 1 + len(others)/most {
				answer := sign + "(" + others[i].String() + ")"
				checkPaid(t, p, answer, verdict(t, p, answer))
			}
		}
	})
}

// everyVariant returns the 32 combinations of the other games' rules, each with a random choice of the rest.
func everyVariant(random *rand.Rand) (variants []Rules) {
	for i := range 32 {
		ops := []Op{Add, Sub, Mul, Div}
		for op, isAllowed := range map[Op]bool{Factorial: i&8 != 0, Neg: i&16 != 0} {
			if isAllowed {
				ops = append(ops, op)
			}
		}
		if random.IntN(4) == 0 {
			ops = append(ops, Pow, Sqrt)
		}
		if random.IntN(4) == 0 {
			ops = append(ops, DoubleFactorial)
		}
		variants = append(variants, Rules{
			InOrder: i&1 != 0, Join: i&2 != 0, Point: i&4 != 0, Repeating: i&4 != 0 && random.IntN(2) == 0, Ops: Ops(ops...),
			AllowUnused: random.IntN(4) == 0, NoFractions: random.IntN(5) == 0, NoNegatives: random.IntN(5) == 0,
		})
	}
	return variants
}

// plant returns a puzzle of size small numbers, and a solution that was made by moves at random.
func plant(t *testing.T, random *rand.Rand, rules Rules, size int) (Puzzle, Expr) {
	p := Puzzle{Rules: rules}
	for range size {
		p.Numbers = append(p.Numbers, Int(random.Int64N(6)))
	}
	pos := startOf(t, p)
	for len(pos.Hand()) > 1 {
		pos = playAtRandom(t, random, pos)
	}
	e := pos.Hand()[0]
	p.Target = e.Value()
	return p, e
}

func TestCheckUnderEveryRule(t *testing.T) {
	random := rand.New(rand.NewPCG(24, 1))
	for numbers, answer := range map[string]string{"0 4 2": "(-0) + 4 - 2", "1 0 2": "-1 * 0 + 2"} {
		if v := verdict(t, puzzle(t, numbers+" = 2 +-*~ positive ordered"), answer); !v.Correct {
			t.Errorf("the negation of 0 is no negative, but %s gets %q", answer, v.Message)
		}
	}
	for range orSlow(3, 300) {
		for _, rules := range everyVariant(random) {
			p, planted := plant(t, random, rules, 3+random.IntN(2))
			checkAccepted(t, p, planted)
			solved, err := Solve(t.Context(), p)
			if err != nil {
				t.Fatalf("%s: %v", describe(p), err)
			}
			checkAccepted(t, p, solved)

			// Under any other rules, an answer passes only if it keeps them, and is never a syntax error.
			for _, other := range everyVariant(random) {
				p.Rules = other
				answer := notations(planted)[random.IntN(len(notations(planted)))]
				v := verdict(t, p, answer)
				checkPaid(t, p, answer, v)
				if v.Reason == ReasonSyntax || !v.Correct && slowLegal(p, planted) == nil {
					t.Errorf("%s: %q gets %s: %s", describe(p), answer, v.Reason, v.Message)
				}
			}
		}
	}
}

// faulty has an answer for each code that Check gives.
var faulty = []struct {
	puzzle, answer string
	fault, message string // the fault as JSON, which users store
}{
	{"4 6 = 24", strings.Repeat(" ", 10_001), `{"code":"too-long","limit":10000}`, "the answer is longer than 10000 bytes"},
	{"4 6 = 24", strings.Repeat("(", 201), `{"code":"too-deep","limit":200}`, "brackets are nested more than 200 deep"},
	{"4 6 = 24", strings.Repeat("9", 101), `{"code":"long-number","step":1,"limit":100}`, "a number has more than 100 digits"},
	{"4 6 = 24", filled("(", "9^19*", "1)^(1/9999)"), `{"code":"too-complex"}`, "the answer takes too much work to judge"},
	{"4 6 = 24", " ", `{"code":"empty"}`, "there is no answer"},

	{"4 6 = 24", "4\xd76", `{"code":"encoding","step":1,"quote":"\ufffd"}`, `"\xd7" stands for text that is not UTF-8`},
	{"4 6 = 24", "Answer 4*6", `{"code":"unknown","step":1,"quote":"Answer"}`, `"Answer" has no meaning in an answer`},
	{"4 6 = 24", "$4$*6", `{"code":"misplaced","step":1,"quote":"$"}`, `unexpected "$"`},
	{"4 6 = 24", "$4*6", `{"code":"unclosed","step":1,"quote":"$"}`, `"$" is never closed`},
	{"4 6 = 24", "4*6 or 4+6", `{"code":"several","step":1,"quote":"or"}`, "there is more than one answer, and only one may be given"},
	{"4 5 = 24", "no solution, or I missed it", `{"code":"hedged","step":1,"quote":"no"}`, `this does not plainly say "no solution"; say that and nothing else`},
	{"4 = 24 !‼", "4!!!", `{"code":"double-factorial","step":1,"quote":"!"}`, "these factorials need brackets, as in (3!)!! or (3!!)!"},
	{"4 6 = 24", "4*", `{"code":"expected-number","step":1}`, "expected a number, but the answer ends"},
	{"4 6 = 24", "4 6", `{"code":"expected-operator","step":1,"quote":"6"}`, `expected an operator, but found "6"`},
	{"4 6 = 24", "(4*6]", `{"code":"expected-operator","step":1,"quote":"]","bracket":")"}`, `expected an operator or ")", but found "]"`},
	{"4 6 = 24", `\frac 466`, `{"code":"expected-bracket","step":1,"quote":"466","bracket":"{"}`, `expected "{", but found "466"`},
	{"4 6 = 24", "4+6\n4*6", `{"code":"expected-result","step":1,"quote":"\n"}`, `expected "=" and the result of the step, but a new line starts`},

	{"4 6 = 24", "4*4+8", `{"code":"numbers","step":1,"unavailable":[8],"overused":[4],"unused":[6]}`, "8 is not available; 4 is used too often; 6 is not used"},
	{"2 4 = 24", "24", `{"code":"join","step":1,"quote":"24"}`, "24 is not available: the rules do not let numbers be joined"},
	{"4 4 = 10", "4/.4", `{"code":"point","step":1,"quote":".4"}`, ".4 is not available: the rules allow no decimal point"},
	{"2 0 3 = 6", "2.0*3", `{"code":"point","step":1,"quote":"2.0"}`, "2.0 is not available: the rules allow no decimal point"},
	{"4 4 = 9 point", "4/.4...", `{"code":"repeating","step":1,"quote":".4..."}`, ".4... is not available: the rules allow no repeating decimals"},
	{"6 0 7 = 42", "6*07", `{"code":"join","step":1,"quote":"07"}`, "07 is not available: the rules do not let numbers be joined"},
	{"6 0 7 = 42 join", "6*07", `{"code":"leading-zero","step":1,"quote":"07"}`, "07 is not available: a joined number may not start with 0"},
	{"4 6 = 24", "4*6.01", `{"code":"numbers","step":1,"unavailable":["601/100"],"unused":[6]}`, "6.01 is not available; 6 is not used"},

	{"3 4 = 24", "3!*4", `{"code":"operator","step":1,"op":"!","operands":[3],"allowed":"+-*/"}`, "3! uses !, and the rules allow only +-*/"},
	{"1 2 48 = 24 whole", "1/2*48", `{"code":"fraction","step":1,"op":"/","operands":[1,2],"got":"1/2"}`, "1 / 2 is 1/2, and the rules allow no fractions"},
	{"4 4 = 10 whole point", "4/.4", `{"code":"fraction","step":1,"quote":".4","got":"2/5"}`, ".4 is 2/5, and the rules allow no fractions"},
	{"1 3 26 = 24 positive", "1-3+26", `{"code":"negative","step":1,"op":"-","operands":[1,3],"got":-2}`, "1 - 3 is -2, and the rules allow no negatives"},
	{"2 = 24 √", "√2", `{"code":"inexact","step":1,"op":"√","operands":[2]}`, "sqrt(2) is irrational, and the rules allow only rational steps: whole numbers and fractions"},
	{"2 64 = 24 ^", "2^64", `{"code":"inexact","step":1,"op":"^","operands":[2,64]}`, "2 ^ 64 has too many digits: the rules allow only powers that are rational, and written with numbers under 2^63"},
	{"0 0 = 1 ^", "0^0", `{"code":"inexact","step":1,"op":"^","operands":[0,0]}`, "0 ^ 0 has no value: zero has only positive powers"},
	{"2 1/2 = 1 ^", "2^(1/2)", `{"code":"inexact","step":1,"op":"^","operands":[2,"1/2"]}`, "2 ^ (1/2) is irrational, and the rules allow only rational steps: whole numbers and fractions"},
	{"-8 1/3 = -2 ^", "(-8)^(1/3)", `{"code":"inexact","step":1,"op":"^","operands":[-8,"1/3"]}`, "(-8) ^ (1/3) has no value: the rules allow no root of a negative number"},
	{"21 = 24 !", "21!", `{"code":"inexact","step":1,"op":"!","operands":[21]}`, "21! is not allowed: the rules take a factorial only of a whole number from 0 to 20"},
	{"34 = 24 ‼", "34!!", `{"code":"inexact","step":1,"op":"‼","operands":[34]}`, "34!! is not allowed: the rules take a double factorial only of a whole number from 0 to 33"},
	{"4 6 = -24", "-4*6", `{"code":"negation","step":1}`, "a minus sign must stand between two numbers: the rules allow no negation"},
	{"1 2 3 = 6 ordered", "1+3+2", `{"code":"order","step":1,"got":3,"want":2}`, "the numbers must keep their order: 2 comes before 3"},
	{"1 2 3 = 4 ordered unused", "3+1", `{"code":"order","step":1,"got":3,"want":1}`, "the numbers must keep their order: 1 comes before 3"},
	{"8 3 2 1 = 24 ordered", "3*8=24, 2-1=1, 24*1=24", `{"code":"order","step":1,"got":3,"want":8}`, "the numbers must keep their order: 8 comes before 3"},
	{"1 3 6 = 24 brackets=0", "1+3=4, 4*6=24", `{"code":"brackets"}`, "that needs brackets, and the rules allow none"},
	{"1 1 5 7 = 24 brackets=1", "(1+1)*(5+7)", `{"code":"brackets","limit":1}`, "that needs more pairs of brackets than the 1 that the rules allow"},
	{"1 4 6 = 24 require=*/", "1*4*6", `{"code":"required","op":"/"}`, "the rules require a division, and the answer has none"},
	{"4 6 6 = 24", "6-6=0, 4/0=24", `{"code":"division-by-zero","step":2,"op":"/","operands":[4,0]}`, "4 / 0 divides by zero"},

	{"1 2 3 4 = 24", "1×2×3×4=25", `{"code":"equation","step":1,"quote":"1×2×3×4","got":24,"want":25}`, "1×2×3×4 is 24, not 25"},
	{"4 6 = 24", "- 4*6=-24", `{"code":"equation","step":1,"quote":"4*6","got":24,"want":-24}`, "4*6 is 24, not -24"},
	{"4 6 = 24", "4*6=24.000000000000004", `{"code":"equation","step":1,"quote":"4*6","got":24,"want":"6000000000000001/250000000000000"}`, "4*6 is 24, not 24.000000000000004"},
	{"4 = 24", "4=24", `{"code":"equation","step":1,"quote":"4","got":4,"want":24}`, "4 is not 24"},
	{"1 2 6 7 = 24", "7+6=13-1=12x2=24", `{"code":"run-on","step":1,"quote":"7+6","got":13,"want":12}`, "7+6 is 13, not 12: both sides of = must be equal, so write each step on its own"},
	{"1 3 6 = 24", "1+3=4 (left: 4), 4*6=24", `{"code":"note","step":1,"quote":"(left: 4)","left":[4,6]}`, "(left: 4) is not true: that leaves 4 and 6"},
	{"4 6 = 24", "4+6", `{"code":"target","got":10,"want":24}`, "the answer makes 10, not 24"},
	{"4 6 = 24", "no solution", `{"code":"solvable"}`, "the puzzle has a solution"},
}

func TestEveryFault(t *testing.T) {
	met := map[FaultCode]bool{FaultMove: true, FaultTooManyMoves: true, FaultUnfinished: true} // TestPlayRefuses and TestEnter cover these
	for _, c := range faulty {
		v := verdict(t, puzzle(t, c.puzzle), c.answer)
		if fault, _ := json.Marshal(v.Fault); string(fault) != c.fault || v.Message != c.message {
			t.Errorf("%s: %.30q gets\n%s %s, want\n%s %s", c.puzzle, c.answer, fault, v.Message, c.fault, c.message)
			continue
		}
		if isLimit := v.Reason == ReasonLimit; errors.Is(v.Err(), ErrLimit) != isLimit || errors.Is(v.Err(), ErrInvalid) == isLimit {
			t.Errorf("the fault %s matches %v", v.Fault.Code, v.Fault.Unwrap())
		}
		checkStored(t, v)
		met[v.Fault.Code] = true
	}
	for _, code := range faultCodes(t) {
		if !met[code] {
			t.Errorf("no answer has the fault %s", code)
		}
	}
}

// faultCodes returns every constant of that type.
func faultCodes(t *testing.T) (codes []FaultCode) {
	source, err := os.ReadFile("fault.go")
	for _, constant := range regexp.MustCompile(`FaultCode = "(.+?)"`).FindAllSubmatch(source, -1) {
		codes = append(codes, FaultCode(constant[1]))
	}
	if len(codes) == 0 {
		t.Fatal("found no codes:", err)
	}
	return codes
}

// Ordinary arithmetic makes 400 of 5 5 4, and 462 of 22 20, so a bare "no solution" would be false.
func TestNoSolutionIsTrue(t *testing.T) {
	for text, want := range map[string]string{
		"1 1 = 24 join point +-*/~": "No solution",
		"5 5 = 400 +-*/√":           "No solution with rational steps",
		"5 5 4 = 400 +-*/^√":        "No solution with rational steps (powers of up to 18 digits)",
		"22 20 = 462 +-*/!‼":        "No solution with rational steps (factorials up to 20!, double factorials up to 33!!)",
	} {
		p := puzzle(t, text)
		v := verdict(t, p, "no solution")
		if got := p.Rules.NoSolutionText(English); got != want || !v.Correct || strings.Contains(v.Message, "rational") != (want != "No solution") {
			t.Errorf("%s: got %q, and the verdict %q; want %q", text, got, v.Message, want)
		}
		for _, lang := range []Language{English, Chinese} {
			if claim := p.Rules.NoSolutionText(lang); !verdict(t, p, claim).Correct {
				t.Errorf("%s: %q is refused as an answer", text, claim)
			}
		}
	}
}

// TestRootsFirstKeepTheirValue writes random products and powers of roots, and compares each value that Parse finds with floating point.
func TestRootsFirstKeepTheirValue(t *testing.T) {
	random := rand.New(rand.NewPCG(24, 4))
	var write func(depth int) (string, float64)
	write = func(depth int) (string, float64) {
		if depth == 0 {
			n := []int{2, 2, 8, 3}[random.IntN(4)]
			return fmt.Sprint("√", n), math.Sqrt(float64(n))
		}
		left, x := write(depth - 1)
		right, y := write(random.IntN(depth))
		switch random.IntN(8) {
		case 0:
			return "(" + left + ")^2", x * x
		case 1:
			return "√(" + left + ")", math.Sqrt(x)
		case 2:
			return "(-(" + left + "))", -x
		case 3:
			return "3/(" + left + ")", 3 / x
		case 4, 5:
			return left + "/(" + right + ")", x / y
		}
		return left + "*(" + right + ")", x * y
	}
	rounds, rational := orSlow(3000, 100_000), 0
	for range rounds {
		text, want := write(1 + random.IntN(4))
		if e, err := Parse(text); err == nil {
			if rational++; !(math.Abs(e.Value().Float64()/want-1) < 1e-9) {
				t.Errorf("%s is read as %v, which is %v; want %v", text, e, e.Value(), want)
			}
		}
	}
	if rational < rounds/10 {
		t.Errorf("only %d of %d texts have a value, which tests too little", rational, rounds)
	}
}

func TestLongVerdictsReadBack(t *testing.T) {
	for _, answer := range []string{
		strings.Repeat("1+", 3000) + "1",
		strings.Repeat("9^19*", 200) + "1 = 1", // values of thousands of digits
		strings.Repeat("3+0=3, 3*1=3, ", 600),  // steps that join up into one deep expression
		strings.Repeat("1-(", 200) + "1" + strings.Repeat(")", 200),
		filled("", "-", "3"),
		filled("", "1^", "3"),
	} {
		for _, text := range []string{"3 3 8 8 = 24", "3 3 8 8 = 24 +-*/^~"} {
			checkStored(t, verdict(t, puzzle(t, text), answer))
		}
	}
}

// checkStored fails the test unless v reads back from JSON as it is. JSON cannot hold a quote that is not UTF-8.
func checkStored(t *testing.T, v Verdict) {
	t.Helper()
	data, err := json.Marshal(v)
	var again Verdict
	if err == nil {
		err = json.Unmarshal(data, &again)
	}
	if err != nil {
		t.Fatalf("%.300s: %v", data, err)
	}
	if v.Fault != nil && !utf8.ValidString(v.Fault.Quote) {
		again.Fault.Quote = v.Fault.Quote
	}
	sameOps := cmp.Comparer(func(a, b OpSet) bool { return a == b })
	stored := func(e Expr) string { text, _ := e.MarshalText(); return string(text) }
	sameText := cmp.Comparer(func(e, f Expr) bool { return stored(e) == stored(f) }) // text does not show how a sum is grouped
	if !cmp.Equal(v, again, sameOps, sameText) {
		back, _ := json.Marshal(again)
		t.Errorf("%.300s reads back as\n%.300s", data, back)
	}
}

func TestCataloguesAreWhole(t *testing.T) {
	english := Catalogues[English]
	keys := slices.Collect(maps.Keys(english))
	for _, code := range faultCodes(t) {
		keys = append(keys, string(code))
	}
	for _, op := range everyOp {
		keys = append(keys, "op:"+op.String())
	}
	for _, kind := range []HintKind{HintOperator, HintValues, HintStep, HintSolution, HintUndo} {
		keys = append(keys, "hint:"+string(kind))
	}
	fact := regexp.MustCompile(`\$\w+`)
	facts := func(entry string) []string { return slices.Sorted(slices.Values(fact.FindAllString(entry, -1))) }
	for lang, c := range Catalogues {
		code := Language(lang)
		for _, key := range slices.Concat(keys, slices.Collect(maps.Keys(c))) {
			switch {
			case c[key] == "" || english[key] == "":
				t.Errorf("%q is not in both en and %s", key, code)
			case !slices.Equal(facts(c[key]), facts(english[key])):
				t.Errorf("%q has the facts %v in %s, and %v in en", key, facts(c[key]), code, facts(english[key]))
			}
		}
	}
}

func TestFaultsInChinese(t *testing.T) {
	han, twoWords := regexp.MustCompile(`\p{Han}`), regexp.MustCompile(`[a-z]{2,} [a-z]{2,}`)
	for _, c := range faulty {
		if text := verdict(t, puzzle(t, c.puzzle), c.answer).Text(Chinese); !han.MatchString(text) || twoWords.MatchString(text) {
			t.Errorf("%q is %q in Chinese", c.message, text)
		}
	}
}

// A Fault or Hint may come from anyone's JSON, and so lack the facts of its kind.
func TestTextWithoutFacts(t *testing.T) {
	for _, lang := range []Language{English, Chinese, 99} {
		for _, code := range faultCodes(t) {
			f := Fault{Code: code, Op: 99, Operands: Ints(1, 2, 3), Unused: Ints(1)}
			if f.Text(lang) == "" {
				t.Errorf("%s has no text in %v", code, lang)
			}
		}
		if got := (&Fault{Code: "later"}).Text(lang); got != "later" {
			t.Errorf("an unknown code is %q in %v", got, lang)
		}
		if (Hint{Kind: HintStep}).Text(lang) == "" {
			t.Errorf("an empty step has no text in %v", lang)
		}
	}
}

func TestParseLanguage(t *testing.T) {
	for text, want := range map[string]Language{"en": English, "en_GB.UTF-8": English, "zh": Chinese, "ZH-cn": Chinese, "zh_CN.UTF-8": Chinese} {
		if got, err := ParseLanguage(text); got != want || err != nil {
			t.Errorf("ParseLanguage(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "fr", "C", "zhuang", "-zh"} {
		if _, err := ParseLanguage(text); !errors.Is(err, ErrInvalid) {
			t.Errorf("ParseLanguage(%q) gives %v, want ErrInvalid", text, err)
		}
	}
}
