package make24

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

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
	{"4 6 = 24", "4!!", `{"code":"double-factorial","step":1,"quote":"!"}`, "a factorial of a factorial needs brackets, as in (3!)!"},
	{"4 6 = 24", "4*", `{"code":"expected-number","step":1}`, "expected a number, but the answer ends"},
	{"4 6 = 24", "4 6", `{"code":"expected-operator","step":1,"quote":"6"}`, `expected an operator, but found "6"`},
	{"4 6 = 24", "(4*6]", `{"code":"expected-operator","step":1,"quote":"]","bracket":")"}`, `expected an operator or ")", but found "]"`},
	{"4 6 = 24", `\frac46`, `{"code":"expected-bracket","step":1,"quote":"46","bracket":"{"}`, `expected "{", but found "46"`},
	{"4 6 = 24", "4+6\n4*6", `{"code":"expected-result","step":1,"quote":"\n"}`, `expected "=" and the result of the step, but a new line starts`},

	{"4 6 = 24", "4*4+8", `{"code":"numbers","step":1,"unavailable":[8],"overused":[4],"unused":[6]}`, "8 is not available; 4 is used too often; 6 is not used"},
	{"2 4 = 24", "24", `{"code":"join","step":1,"quote":"24"}`, "24 is not available: the rules do not let numbers be joined"},
	{"4 4 = 10", "4/.4", `{"code":"point","step":1,"quote":".4"}`, ".4 is not available: the rules allow no decimal point"},

	{"3 4 = 24", "3!*4", `{"code":"operator","step":1,"operands":[3],"allowed":"+-*/","op":"!"}`, "3! uses !, and the rules allow only +-*/"},
	{"1 2 48 = 24 whole", "1/2*48", `{"code":"fraction","step":1,"operands":[1,2],"got":"1/2","op":"/"}`, "1 / 2 is 1/2, and the rules allow no fractions"},
	{"4 4 = 10 whole point", "4/.4", `{"code":"fraction","step":1,"quote":".4","got":"2/5"}`, ".4 is 2/5, and the rules allow no fractions"},
	{"1 3 26 = 24 positive", "1-3+26", `{"code":"negative","step":1,"operands":[1,3],"got":-2,"op":"-"}`, "1 - 3 is -2, and the rules allow no negatives"},
	{"2 = 24 √", "√2", `{"code":"inexact","step":1,"operands":[2],"op":"√"}`, "sqrt(2) has no exact value"},
	{"2 64 = 24 ^", "2^64", `{"code":"inexact","step":1,"operands":[2,64],"op":"^"}`, "2 ^ 64 has no exact value under 2^63"},
	{"21 = 24 !", "21!", `{"code":"inexact","step":1,"operands":[21],"op":"!"}`, "21! is not the factorial of a whole number from 0 to 20"},
	{"4 6 = -24", "-4*6", `{"code":"negation","step":1}`, "a minus sign must stand between two numbers: the rules allow no negation"},
	{"1 2 3 = 6 ordered", "1+3+2", `{"code":"order","step":1,"got":3,"want":2}`, "3 is out of place: the numbers must keep their order, and 2 comes next"},
	{"1 2 3 = 4 ordered unused", "3+1", `{"code":"order","step":1,"got":1}`, "1 is out of place: the numbers must keep their order"},
	{"4 6 6 = 24", "6-6=0, 4/0=24", `{"code":"division-by-zero","step":2,"operands":[4,0],"op":"/"}`, "4 / 0 divides by zero"},

	{"1 2 3 4 = 24", "1×2×3×4=25", `{"code":"equation","step":1,"quote":"1×2×3×4","got":24,"want":25}`, "1×2×3×4 is 24, not 25"},
	{"4 6 = 24", "- 4*6=-24", `{"code":"equation","step":1,"quote":"4*6","got":24,"want":-24}`, "4*6 is 24, not -24"},
	{"4 = 24", "4=24", `{"code":"equation","step":1,"quote":"4","got":4,"want":24}`, "4 is not 24"},
	{"1 2 6 7 = 24", "7+6=13-1=12x2=24", `{"code":"run-on","step":1,"quote":"7+6","got":13,"want":12}`, "7+6 is 13, not 12: both sides of = must be equal, so write each step on its own"},
	{"1 3 6 = 24", "1+3=4 (left: 4), 4*6=24", `{"code":"note","step":1,"quote":"(left: 4)","left":[4,6]}`, "(left: 4) is not true: that leaves 4 and 6"},
	{"4 6 = 24", "4+6", `{"code":"target","got":10,"want":24}`, "the answer makes 10, not 24"},
	{"4 6 = 24", "no solution", `{"code":"solvable"}`, "the puzzle has a solution"},
}

func TestEveryFault(t *testing.T) {
	met := map[FaultCode]bool{FaultMove: true, FaultTooManyMoves: true, FaultUnfinished: true} // those are TestPlayRefuses's and TestEnter's
	for _, c := range faulty {
		v := verdict(t, puzzle(t, c.puzzle), c.answer)
		if fault, _ := json.Marshal(v.Fault); string(fault) != c.fault || v.Message != c.message {
			t.Errorf("%s: %.30q gets\n%s %s, want\n%s %s", c.puzzle, c.answer, fault, v.Message, c.fault, c.message)
			continue
		}
		if isLimit := v.Reason == ReasonLimit; errors.Is(v.Fault, ErrLimit) != isLimit || errors.Is(v.Fault, ErrInvalid) == isLimit {
			t.Errorf("the fault %s matches %v", v.Fault.Code, v.Fault.Unwrap())
		}
		checkStored(t, v)
		met[v.Fault.Code] = true
	}
	for code := range faultReasons {
		if !met[code] {
			t.Errorf("no answer has the fault %s", code)
		}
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
	sameText := cmp.Comparer(func(e, f Expr) bool { return e.String() == f.String() }) // text does not show how a sum is grouped
	if !cmp.Equal(v, again, sameOps, sameText) {
		back, _ := json.Marshal(again)
		t.Errorf("%.300s reads back as\n%.300s", data, back)
	}
}
