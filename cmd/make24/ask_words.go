package main

import "example.com/make24"

// The words in which results are put. Errors and notes on standard error are always in English.
const (
	sayNoSolution phrase = "no-solution"
	sayNoMore     phrase = "no-more"
	sayAway       phrase = "away"
	sayCorrect    phrase = "correct"
	sayWrong      phrase = "wrong"
	sayStepLeaves phrase = "step-leaves"
	sayStepLoses  phrase = "step-loses"
	sayStepWrong  phrase = "step-wrong"

	sayUnplayable phrase = "unplayable"

	// The codes of the levels and the reasons are those of the JSON.
	sayRating         phrase = "rating"
	sayEasy           phrase = "easy"
	sayMedium         phrase = "medium"
	sayHard           phrase = "hard"
	sayNeedsFractions phrase = "needs-fractions"
	sayNeedsLargeStep phrase = "needs-large-step"
	saySingleSolution phrase = "single-solution"

	sayReaches phrase = "reaches"
	sayMisses  phrase = "misses"

	sayNoTarget      phrase = "no-target"
	sayTotals        phrase = "totals"
	sayComplete      phrase = "complete"
	sayHardest       phrase = "hardest"
	sayReachedByOne  phrase = "reached-by-one"
	sayReachedByMany phrase = "reached-by-many"
)

var results = phrasebook{
	make24.English: {
		sayNoSolution: "No solution",
		sayNoMore:     "No more solutions (%d in all)",
		sayAway:       " (%v away from %v)",
		sayCorrect:    "Correct",
		sayWrong:      "Wrong: %s",
		sayStepLeaves: "Step %d leaves %s",
		sayStepLoses:  "Step %d leaves %s, which cannot make the target",
		sayStepWrong:  "Step %d is wrong: %s",

		sayUnplayable: "the steps so far cannot be played: %s",

		sayRating:         "%s, %.0f of 100",
		sayEasy:           "easy",
		sayMedium:         "medium",
		sayHard:           "hard",
		sayNeedsFractions: "; needs fractions",
		sayNeedsLargeStep: "; needs large step",
		saySingleSolution: "; single solution",

		sayReaches: "Reaches %d of the %v integers from %d to %d.",
		sayMisses:  "Misses:",

		sayNoTarget:      "none",
		sayTotals:        "Hands:    %d\nPuzzles:  %d\nSolvable: %d (%.1f%%)",
		sayComplete:      "Hands that reach every target: %d",
		sayHardest:       "Hardest targets:",
		sayReachedByOne:  "%v, reached by %d hand",
		sayReachedByMany: "%v, reached by %d hands",
	},
	make24.Chinese: {
		sayNoSolution: "无解",
		sayNoMore:     "没有更多解了（共 %d 个）",
		sayAway:       "（与 %[2]v 相差 %[1]v）",
		sayCorrect:    "正确",
		sayWrong:      "错误：%s",
		sayStepLeaves: "第 %d 步后剩下 %s",
		sayStepLoses:  "第 %d 步后剩下 %s，已算不出目标数",
		sayStepWrong:  "第 %d 步有误：%s",

		sayUnplayable: "已走的步骤有误：%s",

		sayRating:         "%s，难度 %.0f（满分 100）",
		sayEasy:           "简单",
		sayMedium:         "中等",
		sayHard:           "困难",
		sayNeedsFractions: "；要用到分数",
		sayNeedsLargeStep: "；中间结果较大",
		saySingleSolution: "；只有一种解法",

		sayReaches: "从 %[3]d 到 %[4]d 的 %[2]v 个整数中，能算出 %[1]d 个。",
		sayMisses:  "算不出：",

		sayNoTarget:      "无",
		sayTotals:        "牌组：%d\n题目：%d\n有解：%d（%.1f%%）",
		sayComplete:      "能算出所有目标数的牌组：%d",
		sayHardest:       "最难的目标数：",
		sayReachedByOne:  "%v，有 %d 组牌能算出",
		sayReachedByMany: "%v，有 %d 组牌能算出",
	},
}
