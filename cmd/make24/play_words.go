package main

import (
	"example.com/make24"
)

// The words of the terminal game. Faults, hints and rules come from the library's catalogues.
const (
	playHowToType     phrase = "how-to-type"
	playCommands      phrase = "commands"
	playHintHelp      phrase = "hint-help"
	playDeclareHelp   phrase = "declare-help"
	playHand          phrase = "hand"
	playHandOf        phrase = "hand-of"
	playEasy          phrase = "easy"
	playMedium        phrase = "medium"
	playHard          phrase = "hard"
	playStanding      phrase = "standing"
	playMake          phrase = "make"
	playNotYet        phrase = "not-yet"
	playStuck         phrase = "stuck"
	playNear          phrase = "near"
	playNotNear       phrase = "not-near"
	playNoDeclaring   phrase = "no-declaring"
	playNothingToUndo phrase = "nothing-to-undo"
	playHint          phrase = "hint"
	playHintCost      phrase = "hint-cost"
	playNoHints       phrase = "no-hints"
	playNoMoreHints   phrase = "no-more-hints"
	playWon           phrase = "won"
	playDeclared      phrase = "declared"
	playUnsolvable    phrase = "unsolvable"
	playSolution      phrase = "solution"
	playSolutions     phrase = "solutions"
	playOther         phrase = "other"
	playOthers        phrase = "others"
	playAndMore       phrase = "and-more"
	playTimeIsUp      phrase = "time-is-up"
	playTally         phrase = "tally"
)

var playWords = phrasebook{
	make24.English: {
		playHowToType:     "Type an answer such as %s, or one step at a time, such as %s.",
		playCommands:      `You can also type undo, "no solution", skip, help or quit.`,
		playHintHelp:      "Type hint for a hint, which takes 1 point off the hand.",
		playDeclareHelp:   "The target scores 10. Type declare to settle for a number within 5 of it (7 points) or within 10 (5 points).",
		playHand:          "Hand %d",
		playHandOf:        "Hand %d of %d",
		playEasy:          " (easy)",
		playMedium:        " (medium)",
		playHard:          " (hard)",
		playStanding:      "   Score %d   Streak %d",
		playMake:          "make %s",
		playNotYet:        "Not yet: %s.",
		playStuck:         "That makes %v, not %v. Type undo to take a step back.",
		playNear:          "%v is %v away. Type declare for %d points, or play on.",
		playNotNear:       "No number on the table is within 10 of the target.",
		playNoDeclaring:   "Only Countdown scores a near miss.",
		playNothingToUndo: "There is no step to take back.",
		playHint:          "Hint: %s",
		playHintCost:      "  (the hand is now worth %d)",
		playNoHints:       "Hints are for practice: make24 play practice",
		playNoMoreHints:   "No more hints here. Type skip to give up the hand and see the solution.",
		playWon:           "Correct! +%d",
		playDeclared:      "Declared %v. +%d",
		playUnsolvable:    "That one has no solution.",
		playSolution:      "Solution:",
		playSolutions:     "Solutions:",
		playOther:         "Other solution:",
		playOthers:        "Other solutions:",
		playAndMore:       "and %d more",
		playTimeIsUp:      "Time is up.",
		playTally:         "Solved %d of %d. Score %d, best streak %d.",
	},
	make24.Chinese: {
		playHowToType:     "请输入算式，例如 %s；也可以一次输入一步，例如 %s。",
		playCommands:      "还可以输入：撤销、无解、跳过、帮助、退出。",
		playHintHelp:      "输入“提示”可以得到提示，每条扣本题 1 分。",
		playDeclareHelp:   "算出目标得 10 分。也可以输入“报数”：相差不超过 5 得 7 分，不超过 10 得 5 分。",
		playHand:          "第 %d 题",
		playHandOf:        "第 %d 题，共 %d 题",
		playEasy:          "（简单）",
		playMedium:        "（中等）",
		playHard:          "（困难）",
		playStanding:      "   得分 %d   连对 %d",
		playMake:          "算出 %s",
		playNotYet:        "还不对：%s。",
		playStuck:         "结果是 %v，不是 %v。输入“撤销”可以退回一步。",
		playNear:          "%v 与目标差 %v。输入“报数”得 %d 分，也可以继续。",
		playNotNear:       "桌上没有与目标相差 10 以内的数。",
		playNoDeclaring:   "只有 Countdown 玩法可以报数。",
		playNothingToUndo: "没有可以撤销的步骤。",
		playHint:          "提示：%s",
		playHintCost:      "（本题现在值 %d 分）",
		playNoHints:       "练习模式才有提示：make24 play practice",
		playNoMoreHints:   "没有更多提示了。输入“跳过”会放弃本题并显示解法。",
		playWon:           "答对了！+%d",
		playDeclared:      "已报 %v。+%d",
		playUnsolvable:    "这道题无解。",
		playSolution:      "解法：",
		playSolutions:     "解法：",
		playOther:         "另一种解法：",
		playOthers:        "其他解法：",
		playAndMore:       "还有 %d 种",
		playTimeIsUp:      "时间到。",
		playTally:         "共 %[2]d 题，答对 %[1]d 题。得分 %[3]d，最多连对 %[4]d 题。",
	},
}

var levelPhrases = map[make24.Level]phrase{make24.Easy: playEasy, make24.Medium: playMedium, make24.Hard: playHard}

// A playCommand is a line from the player that is no answer.
type playCommand string

const (
	undoCommand    playCommand = "undo"
	hintCommand    playCommand = "hint"
	declareCommand playCommand = "declare"
	skipCommand    playCommand = "skip"
	helpCommand    playCommand = "help"
	quitCommand    playCommand = "quit"
)

// playCommandWords are taken whatever the game's language, and in both Chinese scripts.
var playCommandWords = map[string]playCommand{
	"undo": undoCommand, "撤销": undoCommand, "撤銷": undoCommand,
	"hint": hintCommand, "提示": hintCommand,
	"declare": declareCommand, "报数": declareCommand, "報數": declareCommand,
	"skip": skipCommand, "跳过": skipCommand, "跳過": skipCommand,
	"help": helpCommand, "?": helpCommand, "？": helpCommand, "帮助": helpCommand, "幫助": helpCommand,
	"quit": quitCommand, "exit": quitCommand, "q": quitCommand, "退出": quitCommand,
}
