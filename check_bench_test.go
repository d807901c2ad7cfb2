package make24

import (
	"fmt"
	"strings"
	"testing"
)

// A dearAnswer is built to take as much work as the limits allow.
type dearAnswer struct{ name, puzzle, answer string }

// filled returns the head, the unit as often as fits in an answer, and the tail.
func filled(head, unit, tail string) string {
	return head + strings.Repeat(unit, (maxTextBytes-len(head)-len(tail))/len(unit)) + tail
}

// balanced joins n operands in a tree of even halves, so that both operands of a step are long.
func balanced(n int, sign string, operand func(i int) string) string {
	var part func(from, to int) string
	part = func(from, to int) string {
		if to-from == 1 {
			return operand(from)
		}
		return "(" + part(from, (from+to)/2) + sign + part((from+to)/2, to) + ")"
	}
	return part(0, n)
}

func dearAnswers() []dearAnswer {
	const cards, everyRule = "3 3 8 8 = 24", " = 24 +-*/^√~!"
	const ambiguous = "3=3=3,3=3=3,3=3=3,3=3=3,"
	power := func(i int) string { return fmt.Sprintf("%d^-5", 1001+i) }
	long := func(i int) string { return fmt.Sprintf("%d%s7", i+1, strings.Repeat("1234567891", 9)) }
	var longHand []string
	for i := range maxNumbers {
		longHand = append(longHand, long(i)+"/"+long(i+50))
	}
	longPuzzle := strings.Join(longHand, " ") + " = 24"
	times := strings.Repeat
	return []dearAnswer{
		{"sum", cards, filled("", "1+", "1")},
		{"product of powers", cards, filled("", "9^19*", "1")},
		{"product of factorials", cards, filled("", "20!*", "1")},
		{"quotient of powers", cards, filled("", "9^19/7^22*", "1")},
		{"balanced fractions", cards, balanced(900, "+", power)},
		{"balanced fractions, fewer", cards, balanced(400, "+", power)},
		{"high root", cards, filled(ambiguous+"(", "9^19*", "1)^(1/9999)")},
		{"high roots", cards, filled("", "("+times("9^19*", 12)+"1)^(1/300)+", "1")},
		{"square roots", cards, filled(times("√", 9)+"(", "9^18*", "1)")},
		{"word roots", cards, filled(ambiguous, "(9^19/7^22)^(1/3)+", "1")},
		{"word fractions", cards, filled(ambiguous, "9^19/7^22-7^22/9^19=", "1")},
		{"tower", cards, filled("", "1^", "1")},
		{"minus signs", cards, filled("", "-", "1")},
		{"turned difference", cards, filled("-((3-8)", "*1", ")")},
		{"many steps", cards, filled("", "1=1,", "1=1")},
		{"many sides", cards, filled("", "3=", "3")},
		{"many sides and steps", cards, filled("", "3=3=3,", "3=3")},
		{"notes", cards, filled("", "3=3(left 3 3 8 8),", "3=3")},
		{"long decimals", cards, filled("", "."+times("1234567891", 330)+"+", "1")},
		{"short decimals", cards, filled("", ".1+", "1")},
		{"long extras", cards, filled("", "9876543210987654321.7-", "1")},
		{"fractions", times("1 2 1/2 ", 6) + "= 24", filled(times("1/2+", 14), "1=", "1")},
		{"fractions in one step", times("1 2 1/2 ", 6) + "= 24", times("1/2+", 11) + "1/2"},
		{"negatives", times("1 -1 ", 10) + "= 24", times("-1*", 19) + "-1"},
		{"joins", times("1 11 111 1111 ", 5) + "= 24 join point", times("1", 49) + "+1"},
		{"joins, many", times("1 11 111 1111 ", 5) + "= 24 join point", times("1111+", 12) + "1"},
		{"joins that the rules lack", times("1 11 111 1111 ", 5) + "= 24", times("1", 49) + "+1"},
		{"order", times("1 ", 20) + "= 24 ordered unused", times("1*1=1,", 18) + "1=1"},
		{"long hand", longPuzzle, times(long(1)+"/"+long(51)+"+", 400) + "1"},
		{"long hand, one number", longPuzzle, times("7", 80_000)},
		{"long hand, claim", longPuzzle, times("a ", 40_000)},
		{"list marks", cards, filled("", "1. ", "1")},
		{"bullets", cards, filled("", "- 3=3\n", "")},
		{"wrappers", cards, filled("", `\mathbf{`, "")},
		{"bold", cards, filled("1", "\n**1", "")},
		{"fences", cards, filled("", "```KxKxKxKx\n$", "")},
		{"odd spaces", cards, filled("", "\t", "1")},
		{"brackets", cards, filled("", "(-1)", "")},
		{"every rule", "3 3 8 8" + everyRule + " join point ordered", filled(ambiguous, "-√(3.8!)+", "1")},
	}
}

// BenchmarkCheckWorst holds the promise of Check, that no answer takes over 50 ms.
func BenchmarkCheckWorst(b *testing.B) {
	for _, dear := range dearAnswers() {
		p := puzzle(b, dear.puzzle)
		b.Run(dear.name, func(b *testing.B) {
			for b.Loop() {
				if v, err := Check(b.Context(), p, dear.answer); err != nil || v.Correct {
					b.Fatal(v.Message, err)
				}
			}
		})
	}
}
