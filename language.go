package make24

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// A Language is one in which verdicts, hints and rules can be put. The zero value is English.
type Language uint8

// The languages.
const (
	English Language = iota
	Chinese          // in simplified characters
)

var languageCodes = [...]string{English: "en", Chinese: "zh"}

// ParseLanguage reads "en" or "zh", in either case. It also takes a tag or a locale
// that starts so, such as "zh-CN" or "en_GB.UTF-8". Any other text gives [ErrInvalid].
func ParseLanguage(s string) (Language, error) {
	code := strings.ToLower(s)
	if end := strings.IndexAny(code, "-_.@"); end >= 0 {
		code = code[:end]
	}
	i := slices.Index(languageCodes[:], code)
	if i < 0 {
		return English, fmt.Errorf("%w: %s is not one of the languages %s", ErrInvalid, excerpt(s), strings.Join(languageCodes[:], ", "))
	}
	return Language(i), nil
}

// String returns the language's code: "en" or "zh".
func (l Language) String() string {
	if int(l) >= len(languageCodes) {
		return fmt.Sprintf("Language(%d)", uint8(l))
	}
	return languageCodes[l]
}

// MarshalText returns the same text as [Language.String].
func (l Language) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads what [ParseLanguage] does.
func (l *Language) UnmarshalText(text []byte) error {
	parsed, err := ParseLanguage(string(text))
	if err == nil {
		*l = parsed
	}
	return err
}

var catalogues = [...]catalogue{English: english, Chinese: chinese}

// catalogue returns the words of l, or the English ones if l is no language.
func (l Language) catalogue() catalogue {
	if int(l) >= len(catalogues) {
		return english
	}
	return catalogues[l]
}

// A catalogue has all the words of one language. A key is a FaultCode, a HintKind after "hint:",
// or the name of a piece of a message. In an entry, $name stands for a fact.
type catalogue map[string]string

// say returns an entry with its facts filled in. They are given in pairs: a name, then its text.
func (c catalogue) say(key string, facts ...string) string {
	return os.Expand(c[key], func(name string) string {
		for i := 0; i < len(facts); i += 2 {
			if facts[i] == name {
				return facts[i+1]
			}
		}
		return ""
	})
}

// list writes numbers as in a sentence: "2, 3 and 5".
func (c catalogue) list(numbers []Rat) string {
	var names []string
	for _, x := range numbers[:min(len(numbers), maxNumbers)] {
		names = append(names, brief(x.String()))
	}
	if len(numbers) > maxNumbers {
		names = append(names, c["list:more"])
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	last := len(names) - 1
	return strings.Join(names[:last], c["list:comma"]) + c["list:and"] + names[last]
}

// brief cuts the middle out of a text that would swamp a message.
func brief(text string) string {
	const kept = 60 // characters at each end
	runes := []rune(text)
	if len(runes) <= 2*kept+1 {
		return text
	}
	return string(runes[:kept]) + "…" + string(runes[len(runes)-kept:])
}

var english = catalogue{
	"correct":            "correct",
	"correct:unsolvable": "correct: there is no solution",

	"too-long":       "the answer is longer than $limit bytes",
	"too-deep":       "brackets are nested more than $limit deep",
	"long-number":    "a number has more than $limit digits",
	"too-many-moves": "a game may have at most $limit moves",
	"too-complex":    "the answer takes too much work to judge",
	"empty":          "there is no answer",

	"encoding":                  "$quote stands for text that is not UTF-8",
	"unknown":                   "$quote has no meaning in an answer",
	"misplaced":                 "unexpected $quote",
	"unclosed":                  "$quote is never closed",
	"double-factorial":          "a factorial of a factorial needs brackets, as in (3!)!",
	"expected-number":           "expected a number, but $found",
	"expected-operator":         "expected an operator, but $found",
	"expected-operator:bracket": "expected an operator or $bracket, but $found",
	"expected-bracket":          "expected $bracket, but $found",
	"expected-result":           `expected "=" and the result of the step, but $found`,
	"found":                     "found $quote",
	"found:end":                 "the answer ends",
	"found:line":                "a new line starts",

	"numbers":                  "; ", // between the clauses below
	"numbers:unavailable":      "$numbers is not available",
	"numbers:unavailable:many": "$numbers are not available",
	"numbers:overused":         "$numbers is used too often",
	"numbers:overused:many":    "$numbers are used too often",
	"numbers:unused":           "$numbers is not used",
	"numbers:unused:many":      "$numbers are not used",
	"join":                     "$text is not available: the rules do not let numbers be joined",
	"point":                    "$text is not available: the rules allow no decimal point",

	"operator":          "$step uses $op, and the rules allow only $allowed",
	"fraction":          "$step is $got, and the rules allow no fractions",
	"negative":          "$step is $got, and the rules allow no negatives",
	"inexact":           "$step has no exact value",
	"inexact:power":     "$step has no exact value under 2^63",
	"inexact:factorial": "$step is not the factorial of a whole number from 0 to 20",
	"negation":          "a minus sign must stand between two numbers: the rules allow no negation",
	"order":             "$got is out of place: the numbers must keep their order",
	"order:due":         "$got is out of place: the numbers must keep their order, and $want comes next",
	"move":              "that move cannot be made with the values in hand",
	"division-by-zero":  "$step divides by zero",

	"equation":       "$text is $got, not $want",
	"equation:plain": "$got is not $want",
	"run-on":         "$text is $got, not $want: both sides of = must be equal, so write each step on its own",
	"note":           "$text is not true: that leaves $left",
	"target":         "the answer makes $got, not $want",
	"solvable":       "the puzzle has a solution",
	"unfinished":     "that leaves $left",

	"list:comma": ", ",
	"list:and":   " and ",
	"list:more":  "more",

	"hint:undo":       "This cannot be won from here. Take back the last move.",
	"hint:undo:many":  "This cannot be won from here. Take back the last $count moves.",
	"hint:operator":   "The last step is $name.",
	"hint:values":     "The last step combines $values.",
	"hint:values:one": "The last step starts from $values.",
	"hint:step":       "Start with $step.",
	"hint:solution":   "$step",

	"op:+": "an addition",
	"op:-": "a subtraction",
	"op:*": "a multiplication",
	"op:/": "a division",
	"op:^": "a power",
	"op:√": "a square root",
	"op:~": "a negation",
	"op:!": "a factorial",

	"rules:all":          "Use each number exactly once, with $signs and brackets.",
	"rules:some":         "Use each number at most once, with $signs and brackets.",
	"rules:negation":     "A minus may stand before any value.",
	"rules:order":        "Keep the numbers in their order.",
	"rules:join":         "Numbers may be written side by side: 4 and 4 as 44.",
	"rules:point":        "A number may have a decimal point: 4 as .4.",
	"rules:no-fractions": "No step may make a fraction.",
	"rules:no-negatives": "No step may go below zero.",
}

var chinese = catalogue{
	"correct":            "正确",
	"correct:unsolvable": "正确：此题无解",

	"too-long":       "答案超过了 $limit 字节",
	"too-deep":       "括号嵌套超过了 $limit 层",
	"long-number":    "有一个数超过了 $limit 位",
	"too-many-moves": "一局最多只能走 $limit 步",
	"too-complex":    "答案过于复杂，无法判定",
	"empty":          "没有给出答案",

	"encoding":                  "$quote 不是 UTF-8 编码的文字",
	"unknown":                   "无法识别 $quote",
	"misplaced":                 "这里不应出现 $quote",
	"unclosed":                  "$quote 没有闭合",
	"double-factorial":          "连续两次阶乘要加括号，如 (3!)!",
	"expected-number":           "这里应是一个数，但$found",
	"expected-operator":         "这里应是运算符，但$found",
	"expected-operator:bracket": "这里应是运算符或 $bracket，但$found",
	"expected-bracket":          "这里应是 $bracket，但$found",
	"expected-result":           "这里应是等号和这一步的结果，但$found",
	"found":                     "出现了 $quote",
	"found:end":                 "答案已经结束",
	"found:line":                "已经换行",

	"numbers":                  "；", // between the clauses below
	"numbers:unavailable":      "$numbers 不是可用的数",
	"numbers:unavailable:many": "$numbers 不是可用的数",
	"numbers:overused":         "$numbers 用的次数太多",
	"numbers:overused:many":    "$numbers 用的次数太多",
	"numbers:unused":           "$numbers 没有用到",
	"numbers:unused:many":      "$numbers 没有用到",
	"join":                     "$text 不是可用的数：规则不允许把数拼在一起",
	"point":                    "$text 不是可用的数：规则不允许加小数点",

	"operator":          "$step 用了 $op，而规则只允许 $allowed",
	"fraction":          "$step 等于 $got，而规则不允许出现分数",
	"negative":          "$step 等于 $got，而规则不允许出现负数",
	"inexact":           "$step 没有精确值",
	"inexact:power":     "$step 没有小于 2^63 的精确值",
	"inexact:factorial": "$step 不能计算：只有 0 到 20 的整数才能求阶乘",
	"negation":          "减号只能写在两个数之间：规则不允许取相反数",
	"order":             "$got 的位置不对：各数必须保持原来的顺序",
	"order:due":         "$got 的位置不对：各数必须保持原来的顺序，这里应是 $want",
	"move":              "用手中的数不能这样走",
	"division-by-zero":  "$step 的除数是零",

	"equation":       "$text 等于 $got，不等于 $want",
	"equation:plain": "$got 不等于 $want",
	"run-on":         "$text 等于 $got，不等于 $want：等号两边必须相等，请把每一步分开写",
	"note":           "$text 写得不对：剩下的是 $left",
	"target":         "结果是 $got，不是 $want",
	"solvable":       "此题有解",
	"unfinished":     "还剩 $left",

	"list:comma": "、",
	"list:and":   " 和 ",
	"list:more":  "其他数",

	"hint:undo":       "这样走下去算不出来，请撤销上一步。",
	"hint:undo:many":  "这样走下去算不出来，请撤销最后 $count 步。",
	"hint:operator":   "最后一步是$name。",
	"hint:values":     "最后一步用到 $values。",
	"hint:values:one": "最后一步只用到 $values。",
	"hint:step":       "先算 $step。",
	"hint:solution":   "$step",

	"op:+": "加法",
	"op:-": "减法",
	"op:*": "乘法",
	"op:/": "除法",
	"op:^": "乘方",
	"op:√": "开平方",
	"op:~": "取相反数",
	"op:!": "阶乘",

	"rules:all":          "每个数恰好用一次，可以使用 $signs 和括号。",
	"rules:some":         "每个数最多用一次，可以使用 $signs 和括号。",
	"rules:negation":     "任何值前面都可以加负号。",
	"rules:order":        "各数必须保持原来的顺序。",
	"rules:join":         "可以把数拼在一起，如 4 和 4 拼成 44。",
	"rules:point":        "可以给数加小数点，如 4 写成 .4。",
	"rules:no-fractions": "每一步的结果都不能是分数。",
	"rules:no-negatives": "每一步的结果都不能是负数。",
}
