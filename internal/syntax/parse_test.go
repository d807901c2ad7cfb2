package syntax

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

var roomy = Options{MaxBytes: 1000, MaxTokens: 100, MaxNesting: 10}

var prefixSigns = [...]string{Neg: "neg", Sqrt: "sqrt", Factorial: "!", DoubleFactorial: "!!", Add: "+", Sub: "-", Mul: "*", Div: "/", Frac: "frac", Pow: "^"}

// prefix writes a node with each operator before its operands, so that no grouping is left to the reader.
func prefix(a *Answer, n *Node) string {
	switch {
	case n.IsNumber():
		return a.Digits(n)
	case n.Kind == Group:
		return prefix(a, n.X)
	case n.Y == nil:
		return fmt.Sprintf("(%s %s)", prefixSigns[n.Kind], prefix(a, n.X))
	}
	return fmt.Sprintf("(%s %s %s)", prefixSigns[n.Kind], prefix(a, n.X), prefix(a, n.Y))
}

func outline(a *Answer) string {
	var steps []string
	for _, step := range a.Steps {
		var sides []string
		for _, side := range step.Sides {
			sides = append(sides, prefix(a, side.Root))
		}
		text := strings.Join(sides, " = ")
		if step.Note != nil {
			text += " left"
			for _, n := range step.Note.Numbers {
				text += " " + prefix(a, n)
			}
		}
		steps = append(steps, text)
	}
	return strings.Join(steps, "; ")
}

// spellings holds, for each tree, the texts that give it.
var spellings = map[string][]string{
	// Grouping.
	"(- (- 1 2) 3)":           {"1-2-3", "1 − 2 – 3", "1减2減去3"},
	"(+ 1 (* 2 3))":           {"1+2*3", "1加2乘以3", "1+2(3)", "1+(2)3"},
	"(* (/ 8 2) 4)":           {"8/2*4", "8:2x4", "8÷2(4)", "8除以2乘4"},
	"(^ 2 (^ 3 4))":           {"2^3^4", "2**3**4", "2^{3^4}"},
	"(neg (^ 2 2))":           {"-2^2", "-2²"},
	"(* (^ 2 10) 3)":          {"2¹⁰*3", "(2)¹⁰(3)"},
	"(^ 2 (neg 1))":           {"2^-1", "2^(-1)"},
	"(^ (! 3) 2)":             {"3!^2"},
	"(! (! 3))":               {"(3!)!"},
	"(^ (!! 3) 2)":            {"3!!^2", "3‼²", "3！！^2"},
	"(/ 2.07... .4...)":       {"2.07.../.4...", "2.07…/.4\u0305", `2.0\overline{7}/.\dot4`, `２．０７\dots/.\bar {4}`},
	"(frac 8 3)":              {`\frac83`, `\dfrac 8 3`, `\frac8{3}`, `\frac{8}3`},
	"(+ 11 10)":               {"J♠+10♥", "♠J+♡10", "♠\ufe0fJ+T♦\ufe0f"},
	"(! (sqrt 9))":            {"√9!", "sqrt(9)!", `\sqrt{9}!`, "根号9!"},
	"(* 2 (sqrt 9))":          {"2√9"},
	"(frac (+ 1 2) 3)":        {`\frac{1+2}{3}`, `\dfrac {1+2} {3}`},
	"(+ (+ (+ 1 10) 11) 13)":  {"A+T+J+K", "a+t+j+k"},
	"(+ (+ .5 0.25) 1234.50)": {".5+0.25+1234.50", "．５＋０．２５＋１２３４．５０"},

	"(* (+ 1 3) 6)": {
		"(1+3)*6", "[1+3]×6", "{1+3}·6", "（１＋３）＊６", "【1+3】X6", "〔1+3〕×6", `(1+3)\*6`, "(1+3)\n*6", "(1+\n3)*6",
		`\left(1+3\right)\times 6`, `\bigl(1+3\bigr)\cdot 6`, `\Big\{1+3\Big\}\ast\,6`, `(\mathbf{1}+3)*6`,
		"$(1+3)*6$", `\[(1+3)*6\]`, "`(1+3)*6`", `"""(1+3)*6"""`, "```c++\n(1+3)*6\n```", "**(1+3)*6**", `\boxed{\mathbf{(1+3)*6}}`,
		"(1+3)*6.", "(1+3)*6 =", "(1+3)*6 ✅", "• (1+3)*6", "- $(1+3)*6$",
	},
	"(* 4 6) = 24": {
		"4*6=24", "4*6 == 24", "4乘6等于24点", "4乘6等於24點。", "4乘6得24", "**4*6** = **24**", "4*6 = 24!!!", "4*6\n= 24", "4*6 = 24 🎉",
	},
	"(+ 1 3) = 4; (* 4 6) = 24": {
		"1+3=4, 4*6=24", "1+3=4；4*6=24", "1+3=4、4*6=24", "1+3=4\r\n\r\n4*6=24", "1+3=4. 4*6=24.", "1+3=4 4*6=24",
		"1+3=4 → 4*6=24", "1+3=4 -> 4*6=24", "1+3=4 => 4*6=24", `1+3=4 \rightarrow 4*6=24`,
		`\begin{aligned} 1+3 &= 4 \\ 4 \times 6 &= 24 \end{aligned}`,
		"1. 1+3=4\n2. 4*6=24", "1) 1+3=4\n2) 4*6=24", "(1) 1+3=4\n(2) 4*6=24", "（1）1+3=4\n（2）4*6=24", "①1+3=4\n②4*6=24",
		"- 1+3=4\n- 4*6=24", "- 1+3=4, 4*6=24", "Steps:\n1+3=4\n4*6=24", "### Steps\n* 1+3=4\n* 4*6=24", "**Steps:** 1+3=4, 4*6=24", "步骤：\n(1) 1+3=4\n(2) 4*6=24",
		"* 1+3=4\n* 4*6=24", "Step 1: 1+3=4\n**Step 2:** 4*6=24", "第一步：1+3=4\n第二步：4*6=24",
	},
	"(+ 1 3) = 4 left 4 (neg (/ 1 2))": {"1+3=4 (left: 4 -1/2)", "1+3=4 (remaining: [4, -1/2])", "1+3=4（剩下：4、-1/2）"},

	// What looks like markup, and is not.
	"(* (* 1 2) 3)":                 {"(1) 2*3"},
	"24":                            {"24.", "24"},
	"(* 13 2)":                      {"```K * 2```"},
	"(* 1 3) = 3; (* 2 3) = 6":      {"(1) * 3 = 3\n(2) * 3 = 6"},
	"(+ (neg 1) 3) = 2":             {"- 1+3=2", "-1+3=2"}, // a lone dash makes no list
	"(+ (neg 1) 3) = 2; 2 = (! 2)":  {"-1+3=2\n2=2！"},
	"(+ 1 3) = (+ 4 (* 4 6)) = 100": {"1+3=4\n+ 4*6=100"},
}

func TestTrees(t *testing.T) {
	for want, texts := range spellings {
		for _, text := range texts {
			if a, err := Parse(text, roomy); err != nil || outline(&a) != want {
				t.Errorf("Parse(%q) = %s, %+v; want %s", text, outline(&a), err, want)
			}
		}
	}
}

var refusals = map[string]Error{
	strings.Repeat(" ", 1001):   {Code: TooLong, Offset: 1000, Limit: 1000},
	strings.Repeat("1+", 51):    {Code: TooManyTokens, Offset: 100, Limit: 100},
	strings.Repeat("(", 11):     {Code: TooDeep, Offset: 10, Limit: 10},
	" $ $ ":                     {Code: Empty},
	"2\xd72":                    {Code: NotUTF8, Offset: 1, Found: "\xd7"},
	"Answer 4*6":                {Code: Unknown, Found: "Answer"}, // though A is a card
	"4*6 exactly":               {Code: Unknown, Offset: 4, Found: "exactly"},
	"²2":                        {Code: NeedsNumber, Found: "²"},
	"2²^3":                      {Code: NeedsOperator, Offset: 3, Found: "^"},
	"2除8":                       {Code: Unknown, Offset: 1, Found: "除"},
	"~3":                        {Code: Unknown, Found: "~"},
	`\sqrt[3]{8}`:               {Code: Unknown, Found: `\sqrt[`},
	`4\bigcup(6)`:               {Code: Unknown, Offset: 1, Found: `\bigcup`},
	"4_4":                       {Code: Unknown, Offset: 1, Found: "_"},
	"$1+3$*6":                   {Code: Misplaced, Offset: 4, Found: "$"}, // it may be meant as brackets
	`6*\mathbf{1+3}`:            {Code: Misplaced, Offset: 2, Found: `\mathbf{`},
	"4*6..":                     {Code: Misplaced, Offset: 4, Found: "."},
	`\end{align}4*6\end{align}`: {Code: Misplaced, Found: `\end{align}`},
	"$4*6":                      {Code: Unclosed, Found: "$"},
	"2 ♦ (3)":                   {Code: Unknown, Offset: 2, Found: "♦"},
	"3!!!":                      {Code: TooManyMarks, Offset: 3, Found: "!"},
	"7//2":                      {Code: NeedsNumber, Offset: 2, Found: "/"},
	"4*":                        {Code: NeedsNumber, Offset: 2},
	"1 2":                       {Code: NeedsOperator, Offset: 2, Found: "2"},
	`2\frac{1}{2}`:              {Code: NeedsOperator, Offset: 1, Found: `\frac`}, // it may be a mixed number
	`\frac123`:                  {Code: NeedsBracket, Offset: 5, Found: "123", Bracket: "{"},
	"(1+3]":                     {Code: NeedsOperator, Offset: 4, Found: "]", Bracket: ")"},
	"3+8\n4*6":                  {Code: NeedsResult, Offset: 4, Found: "\n"},
	"4*6=24 000":                {Code: NeedsResult, Offset: 10},
	"4*6 → 24":                  {Code: NeedsResult, Offset: 4, Found: "→"},
}

func TestErrors(t *testing.T) {
	for text, want := range refusals {
		if _, err := Parse(text, roomy); err == nil || *err != want {
			t.Errorf("Parse(%.30q) gives %+v, want %+v", text, err, want)
		}
	}
}

func TestStepsBeforeAnErrorAreKept(t *testing.T) {
	for _, text := range []string{"1+3=4, 4*", "1+3=4\nso 4*6=24", "1+3=4, 4*6=24 or so"} {
		if a, err := Parse(text, roomy); err == nil || outline(&a) != "(+ 1 3) = 4" {
			t.Errorf("Parse(%q) = %s, %+v", text, outline(&a), err)
		}
	}
}

func TestOptions(t *testing.T) {
	options := roomy
	options.Pieces, options.BareSteps, options.NoFactorials = true, true, true
	const text, want = "4_4+._4, 2*3！", "(+ 4_4 ._4); (* 2 3)"
	if a, err := Parse(text, options); err != nil || outline(&a) != want {
		t.Errorf("Parse(%q) = %s, %+v; want %s", text, outline(&a), err, want)
	}
}

func TestRegroup(t *testing.T) {
	hand := []string{"1/3", "3/4", "-1/2", "-3"}
	for text, want := range map[string]string{
		"8 / 1/3":   "(/ 8 (frac 1 3))",
		"8 / 1 / 3": "(/ (/ 8 1) 3)", // with spaces, it is no fraction that may change the value
		"8 * 1 / 3": "(* 8 (frac 1 3))",
		"8 / 1/5":   "(/ (/ 8 1) 5)",
		"8 / 1/2":   "(/ (/ 8 1) 2)",
		"8 / -1/2":  "(/ 8 (neg (frac 1 2)))",
		"2*8^1/3*5": "(* (* 2 (^ 8 (frac 1 3))) 5)",
		"8²/3":      "(/ (^ 8 2) 3)",
		"1/3/4":     "(/ (frac 1 3) 4)",
		"1 / 3/4":   "(/ 1 (frac 3 4))",
		"1 / 3/5":   "(/ (frac 1 3) 5)",
		"1/3^2":     "(^ (frac 1 3) 2)",
		"-1/2^2":    "(^ (neg (frac 1 2)) 2)",
		"-3^2":      "(^ (neg 3) 2)",
		"-(3)^2":    "(neg (^ 3 2))",
		"-5^2":      "(neg (^ 5 2))",
		"1-3^2":     "(- 1 (^ 3 2))",
	} {
		a, _ := Parse(text, roomy)
		a.Regroup(a.Steps[0].Sides[0].Root, func(l Literal, _ bool) bool {
			number := map[bool]string{true: "-"}[l.IsNegative] + a.Digits(l.Numerator)
			if l.Denominator != nil {
				number += "/" + a.Digits(l.Denominator)
			}
			return slices.Contains(hand, number)
		})
		if got := outline(&a); got != want {
			t.Errorf("%s becomes %s, want %s", text, got, want)
		}
	}
}

// FuzzParse checks that offsets lie within the text and in order, that no digit of an
// expression is passed over, and that a Parser which has been used gives the same tree as a new one.
func FuzzParse(f *testing.F) {
	for _, tree := range slices.Sorted(maps.Keys(spellings)) {
		for _, text := range spellings[tree] {
			f.Add(text, false)
		}
	}
	for _, text := range slices.Sorted(maps.Keys(refusals)) {
		f.Add(text, true)
	}
	f.Add("2\n7) **3", true) // a list mark amid an expression
	f.Add("2\nStep 7: * 3", false)
	f.Fuzz(func(t *testing.T, text string, isLoose bool) {
		options := roomy
		options.Pieces, options.BareSteps = isLoose, isLoose
		a, err := Parse(text, options)
		switch {
		case err == nil && len(a.Steps) == 0:
			t.Errorf("Parse(%q) has neither a step nor an error", text)
		case err != nil && err.Found != "\n" && !strings.HasPrefix(text[err.Offset:], err.Found):
			t.Errorf("Parse(%q) gives %+v, which is not there", text, err)
		}
		for _, step := range a.Steps {
			for _, side := range step.Sides {
				checkNode(t, &a, side.Root)
			}
		}

		var used Parser
		used.Parse("1+2=3 (left: 3 4), 3*4=12", options)
		if again, _ := used.Parse(text, options); outline(&again) != outline(&a) {
			t.Errorf("Parse(%q) = %s, but a second time %s", text, outline(&a), outline(&again))
		}
		for _, step := range a.Steps {
			a.Regroup(step.Sides[0].Root, func(Literal, bool) bool { return true })
			checkNode(t, &a, step.Sides[0].Root)
		}
	})
}

func checkNode(t *testing.T, a *Answer, n *Node) {
	if n.IsNumber() {
		if digits := a.Digits(n); digits == "" || strings.Trim(digits, "0123456789._") != "" {
			t.Errorf("in %q, a number has the digits %q", a.Text, digits)
		}
		return
	}
	at, between := n.Start, ""
	for _, operand := range []*Node{n.X, n.Y} {
		if operand == nil {
			continue
		}
		if operand.Start < at || operand.End > n.End {
			t.Fatalf("in %q, %q is out of place in %q", a.Text, a.Source(operand), a.Source(n))
		}
		checkNode(t, a, operand)
		between += a.Text[at:operand.Start]
		at = operand.End
	}
	if strings.ContainsAny(between+a.Text[at:n.End], "0123456789") {
		t.Errorf("in %q, a digit of %q is lost", a.Text, a.Source(n))
	}
}
