package main

import (
	"example.com/make24/cmd/internal/phrase"
)

// The words of the terminal game. Faults, hints and rules come from the library's catalogues.
var (
	playHowToType = phrase.New("Type an answer such as %s, or one step at a time, such as %s.",
		"请输入算式，例如 %s；也可以一次输入一步，例如 %s。")
	playCommands = phrase.New(`You can also type undo, "no solution", skip, help or quit.`,
		"还可以输入：撤销、无解、跳过、帮助、退出。")
	playHintHelp = phrase.New("Type hint for a hint, which takes 1 point off the hand.",
		"输入“提示”可以得到提示，每条扣本题 1 分。")
	playDeclareHelp = phrase.New("The target scores 10. Type declare to settle for a number within 5 of it (7 points) or within 10 (5 points).",
		"算出目标得 10 分。也可以输入“报数”：相差不超过 5 得 7 分，不超过 10 得 5 分。")
	playHand     = phrase.New("Hand %d", "第 %d 题")
	playHandOf   = phrase.New("Hand %d of %d", "第 %d 题，共 %d 题")
	playLevel    = phrase.New(" (%s)", "（%s）")
	playStanding = phrase.New("   Score %d   Streak %d", "   得分 %d   连对 %d")
	playMake     = phrase.New("make %s", "算出 %s")
	playNotYet   = phrase.New("Not yet: %s.", "还不对：%s。")
	playStuck    = phrase.New("That makes %v, not %v. Type undo to take a step back.",
		"结果是 %v，不是 %v。输入“撤销”可以退回一步。")
	playNear = phrase.New("%v is %v away. Type declare for %d points, or play on.",
		"%v 与目标差 %v。输入“报数”得 %d 分，也可以继续。")
	playNotNear       = phrase.New("No number on the table is within 10 of the target.", "桌上没有与目标相差 10 以内的数。")
	playNoDeclaring   = phrase.New("Only Countdown scores a near miss.", "只有 Countdown 玩法可以报数。")
	playNothingToUndo = phrase.New("There is no step to take back.", "没有可以撤销的步骤。")
	playHint          = phrase.New("Hint: %s", "提示：%s")
	playHintCost      = phrase.New("  (the hand is now worth %d)", "（本题现在值 %d 分）")
	playNoHints       = phrase.New("Hints are for practice: make24 play practice",
		"练习模式才有提示：make24 play practice")
	playNoMoreHints = phrase.New("No more hints here. Type skip to give up the hand and see the solution.",
		"没有更多提示了。输入“跳过”会放弃本题并显示解法。")
	playWon       = phrase.New("Correct! +%d", "答对了！+%d")
	playDeclared  = phrase.New("Declared %v. +%d", "已报 %v。+%d")
	playSolution  = phrase.New("Solution:", "解法：")
	playSolutions = phrase.New("Solutions:", "解法：")
	playOther     = phrase.New("Other solution:", "另一种解法：")
	playOthers    = phrase.New("Other solutions:", "其他解法：")
	playAndMore   = phrase.New("and %d more", "还有 %d 种")
	playTimeIsUp  = phrase.New("Time is up.", "时间到。")
	playTally     = phrase.New("Solved %d of %d. Score %d, best streak %d.",
		"共 %[2]d 题，答对 %[1]d 题。得分 %[3]d，最多连对 %[4]d 题。")
)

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
