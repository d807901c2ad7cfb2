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
	},
}
