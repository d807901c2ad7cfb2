package make24_test

import (
	"strings"
	"testing"

	. "example.com/make24"

	"github.com/google/go-cmp/cmp"
)

func TestPrinting(t *testing.T) {
	for _, c := range []struct{ plain, bracketed, latex, steps string }{
		{"8 / (3 - 8 / 3)", "8 / (3 - (8 / 3))", `\frac{8}{3 - \frac{8}{3}}`, "8 / 3 = 8/3; 3 - 8/3 = 1/3; 8 / (1/3) = 24"},
		{"1 - 2 - (3 + 4)", "(1 - 2) - (3 + 4)", `1 - 2 - \left(3 + 4\right)`, "1 - 2 = -1; 3 + 4 = 7; -1 - 7 = -8"},
		{"(1 + 2) * (-3)", "(1 + 2) * (-3)", `\left(1 + 2\right) \times \left(-3\right)`, "1 + 2 = 3; 3 * (-3) = -9"},
		{"2 ^ 3 ^ 2", "2 ^ (3 ^ 2)", `2^{3^{2}}`, "3 ^ 2 = 9; 2 ^ 9 = 512"},
		{"(2 ^ 3) ^ 2", "(2 ^ 3) ^ 2", `\left(2^{3}\right)^{2}`, "2 ^ 3 = 8; 8 ^ 2 = 64"},
		{"sqrt(4 + 5) * 8", "sqrt(4 + 5) * 8", `\sqrt{4 + 5} \times 8`, "4 + 5 = 9; sqrt(9) = 3; 3 * 8 = 24"},
		{"7", "7", "7", ""},
	} {
		e := expr(t, c.plain)
		got, want := []string{e.String(), e.Bracketed(), e.LaTeX(), strings.Join(e.Steps(), "; ")}, []string{c.plain, c.bracketed, c.latex, c.steps}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestWalking(t *testing.T) {
	e := expr(t, "sqrt(9) * (10 - 2)")
	var values []Rat
	for n := range e.Walk() {
		if values = append(values, n.Value()); n.Op() == Sub {
			break
		}
	}
	e.Operands()[0] = Expr{} // must change only the copy
	for _, diff := range []string{
		cmp.Diff(Ints(9, 3, 10, 2, 8), values),
		cmp.Diff(Ints(9, 10, 2), e.Numbers()),
		cmp.Diff([]Expr{expr(t, "√9"), expr(t, "10-2")}, e.Operands()),
	} {
		if diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
	if e.Equal(expr(t, "(10 - 2) * sqrt(9)")) || (Expr{}).String() != "0" {
		t.Error("want order to matter to Equal, and the zero Expr to be 0")
	}
}

func TestPrintingTheOtherGames(t *testing.T) {
	for _, c := range []struct{ stored, plain, pretty, latex, steps string }{
		{"4_4 / ._4", "44 / .4", "44 ÷ .4", `\frac{44}{.4}`, "44 / .4 = 110"},
		{"2_._0 * 1_12", "2.0 * 112", "2.0 × 112", `2.0 \times 112`, "2.0 * 112 = 224"},
		{"(3!)! - sqrt(4)!", "(3!)! - sqrt(4)!", "(3!)! − (√4)!", `\left(3!\right)! - \sqrt{4}!`, "3! = 6; 6! = 720; sqrt(4) = 2; 2! = 2; 720 - 2 = 718"},
		{"2 ^ (-(1))", "2 ^ (-1)", "2 ^ (−1)", `2^{-1}`, "-(1) = -1; 2 ^ (-1) = 1/2"},
		{"(-(2)) + 3 * 7", "-2 + 3 * 7", "−2 + 3 × 7", `-2 + 3 \times 7`, "-(2) = -2; 3 * 7 = 21; -2 + 21 = 19"},
		{"1 + (-(2)) * 3", "1 + (-2) * 3", "1 + (−2) × 3", `1 + \left(-2\right) \times 3`, "-(2) = -2; -2 * 3 = -6; 1 + (-6) = -5"},
		{"(-(2)) ^ 2", "(-2) ^ 2", "(−2) ^ 2", `\left(-2\right)^{2}`, "-(2) = -2; (-2) ^ 2 = 4"},
		{"-(2 ^ 2)", "-(2 ^ 2)", "−(2 ^ 2)", `-\left(2^{2}\right)`, "2 ^ 2 = 4; -(4) = -4"},
		{"7!! - (3!)!!", "7!! - (3!)!!", "7!! − (3!)!!", `7!! - \left(3!\right)!!`, "7!! = 105; 3! = 6; 6!! = 48; 105 - 48 = 57"},
		{"2_._0_7... / ._4...", "2.07... / .4...", "2.07... ÷ .4...", `\frac{2.0\overline{7}}{.\overline{4}}`, "2.07... / .4... = 4.675"},
		{"(._4 - 4) / 3 + 1 / 2", "(.4 - 4) / 3 + 1 / 2", "(.4 − 4) ÷ 3 + 1 ÷ 2", `\frac{.4 - 4}{3} + \frac{1}{2}`, ".4 - 4 = -3.6; -3.6 / 3 = -1.2; 1 / 2 = 1/2; -1.2 + 1/2 = -0.7"},
		{"-(2 + 3)", "-(2 + 3)", "−(2 + 3)", `-\left(2 + 3\right)`, "2 + 3 = 5; -(5) = -5"},
		{"sqrt(sqrt(16)) * (-1/2)", "sqrt(sqrt(16)) * (-1/2)", "√(√16) × (−1/2)", `\sqrt{\sqrt{16}} \times \left(-\frac{1}{2}\right)`, "sqrt(16) = 4; sqrt(4) = 2; 2 * (-1/2) = -1"},
	} {
		var e Expr
		if err := e.UnmarshalText([]byte(c.stored)); err != nil {
			t.Errorf("%s: %v", c.stored, err)
			continue
		}
		stored, _ := e.MarshalText()
		got := []string{string(stored), e.String(), e.Pretty(), e.LaTeX(), strings.Join(e.Steps(), "; ")}
		if diff := cmp.Diff([]string{c.stored, c.plain, c.pretty, c.latex, c.steps}, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestStepsInOtherNotations(t *testing.T) {
	e := expr(t, "√4 * (1 / 2 - 3) ^ 2")
	for _, diff := range []string{
		cmp.Diff([]string{"√4 = 2", "1 ÷ 2 = 1/2", "1/2 − 3 = −5/2", "(−5/2) ^ 2 = 25/4", "2 × 25/4 = 25/2"}, e.PrettySteps()),
		cmp.Diff([]string{
			`\sqrt{4} = 2`, `\frac{1}{2} = \frac{1}{2}`, `\frac{1}{2} - 3 = -\frac{5}{2}`,
			`\left(-\frac{5}{2}\right)^{2} = \frac{25}{4}`, `2 \times \frac{25}{4} = \frac{25}{2}`,
		}, e.LaTeXSteps()),
	} {
		if diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

// Each of these has a minus that would otherwise be printed with brackets.
func TestSolutionsShowNoMoreBracketsThanTheLimit(t *testing.T) {
	for _, text := range []string{"2 3 7 = 19 +-*/~", "2 3 = -6 *~", "2 1 = 1/2 ^~", "3 2 = -9 ^~", "1 2 3 = -5 +*~", "3 2 -3 = -12 +^~"} {
		p := puzzle(t, text+" ordered brackets=0")
		solutions, err := Solutions(t.Context(), p)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		for _, e := range solutions {
			checkAccepted(t, p, e)
			if strings.Contains(strings.ReplaceAll(e.String(), "(-3)", "card"), "(") {
				t.Errorf("%s: got %v, with brackets", text, e)
			}
			if typed := verdict(t, p, e.String()).Expr; strings.Count(typed.String(), "(") > strings.Count(e.String(), "(") {
				t.Errorf("%s: the answer %v is shown as %v", text, e, typed)
			}
		}
	}
}
