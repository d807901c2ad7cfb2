package browser

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"
)

func card(place int) string       { return fmt.Sprintf("#cards button:nth-child(%d)", place) }
func operator(sign string) string { return fmt.Sprintf("#operators [value='%s']", sign) }
func mode(name string) string     { return fmt.Sprintf("#modes [value=%s]", name) }

// change runs a script on the stored round that is on show, as if another tab had played.
func (p page) change(script string) {
	p.Helper()
	p.run(`const kept = JSON.parse(localStorage.make24);
		const {round} = kept.rounds[kept.setup.mode + '?' + kept.setup.rules];
		` + script + `;
		localStorage.make24 = JSON.stringify(kept);
		dispatchEvent(new Event('storage'))`)
	p.settle()
}

// stack puts a hard hand in the round that is on show.
func (p page) stack(numbers string, target int) {
	p.Helper()
	p.change(fmt.Sprintf(`Object.assign(round.hand.position.puzzle, {numbers: [%s], target: %d});
		Object.assign(round.hand, {level: 'hard', hints: []});
		round.hand.position.moves = []`, strings.ReplaceAll(numbers, " ", ","), target))
	p.seeCards(numbers)
}

func (p page) cards() string {
	p.Helper()
	return p.text(`$$('#cards b').map(face => face.textContent).join(' ')`)
}

func (p page) seeCards(want string) {
	p.Helper()
	if got := p.cards(); got != want {
		p.fail("the cards are %s, not %s", got, want)
	}
}

// setUp taps some fields of the dialog for the game and the level.
func (p page) setUp(fields ...string) {
	p.Helper()
	p.tap("#open-setup")
	for _, field := range fields {
		p.tap("#setup " + field)
	}
	p.tap("#setup [value=apply]")
}

func TestMainPath(t *testing.T) { everywhere(t, "", mainPath) }

func mainPath(p page) {
	p.stack("3 3 8 8", 24)

	// A step that the rules refuse leaves the cards alone, and undo takes back one that they allow.
	p.tap(card(1), operator("-"), card(2))
	p.seeCards("0 8 8")
	p.tap(card(2), operator("/"), card(1))
	p.see("#message", "divides by zero")
	p.seeCards("0 8 8")
	p.tap("#undo")
	p.seeCards("3 3 8 8")

	p.tap(card(3), operator("/"), card(2))
	p.seeCards("3 8/3 8")
	p.look("step")
	p.tap(card(1), operator("-"), card(2), card(2), operator("/"), card(1))
	p.seeJust("#message", "Correct! +3")
	p.seeJust("#equation", "8 ÷ (3 − 8 ÷ 3) = 24")
	p.see("#last", "8 ÷ (3 − 8 ÷ 3)")
	p.look("won")

	// The same by keyboard, with a hint that costs a point.
	p.stack("3 3 8 8", 24)
	p.pass(time.Second)
	p.keys("h3/21-22/1")
	p.seeJust("#score", "5")
	p.seeJust("#streak", "2")

	p.stack("3 3 8 8", 24)
	p.enter("answer", "3 + 3 + 8 + 8")
	p.see("#message", "22, not 24")
	p.enter("answer", "8/(3-8/3) = 24")
	p.seeJust("#score", "8")
	p.tap("#skip")
	p.seeJust("#streak", "0")

	p.press("#solve-link")
	p.waitFor(`!$('#solve-view').hidden`)
	p.enter("numbers", "1456")
	p.see("#outcome", "2 distinct solutions")
	p.see("#solutions", "6 ÷ (5 ÷ 4 − 1) = 24")
	p.check(`$$('details[open] ol li').length === 3`)
	p.look("solve")
}

func TestHintsFitTheTable(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.stack("2 4 8 10", 24)
		p.tap(card(4), operator("-"), card(2), card(2), operator("/"), card(1))
		p.seeCards("4 6")
		p.see("#hint", "costs 1 point")
		p.tap("#hint", "#hint")
		p.see("#message", "No more hints") // with two cards left, the operator tells all
		p.seeJust("#hints", "The last step is a multiplication.")
		p.seeJust("#worth", "2 points")

		p.enter("answer", "6 + 4")
		p.see("#message", "10, not 24")
		p.see("#hints", "multiplication")
		p.tap("#undo")
		p.see("#hints", "With 4 6: The last step is a multiplication")
		p.look("earlier")

		// However often it is tapped, Hint does not give up the hand.
		p.tap("#hint", "#hint", "#hint", "#hint", "#hint")
		p.see("#message", "No more hints here. Skip gives up the hand")
		p.seeCards("2 8 6")
	})
}

func TestHintsGoOnInMidHand(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.setUp(choice("game", "make10"))
		p.stack("0 0 4 6", 10)
		p.tap(card(3), operator("-"), card(1), "#hint", "#hint", "#hint")
		p.see("#hints", "Next, ")
		p.check(`!shown('#hints').includes('Start with')`)
	})
}

func TestFaultsOfTypedStepsAreTrue(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.stack("4 4 7 10", 24)
		p.keys("1+2")
		p.enter("answer", "4*4*7*10=24")
		p.see("#message", "1120")

		p.setUp("summary", "[name=in_order]")
		p.stack("8 3 2 1", 24)
		p.tap(card(2), operator("*"), card(1))
		p.check(`!shown('#message').includes('out of place')`)
	})
}

func TestHintAtADeadEnd(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.stack("3 3 8 8", 24)
		p.tap(card(1), operator("+"), card(2), operator("+"), card(2), "#hint")
		p.seeCards("14 8")
		p.see("#hints", "2 moves")
	})
}

func TestTypedAnswerMayUseTheTable(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.stack("1 5 6 12", 24)
		p.tap(card(2), operator("+"), card(3))
		p.seeCards("1 11 12")
		p.enter("answer", "11 + 1")
		p.seeCards("12 12")
		p.enter("answer", "12 + 12")
		p.see("#message", "Correct!")
	})
}

func TestResultStaysPickedWhenTappedAgain(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.stack("1 5 6 12", 24)
		p.tap(card(2), operator("+"), card(3))
		p.seeJust("#guide", "Pick an operator for 11, or another card.")
		p.tap(card(2), operator("+"), card(1))
		p.seeCards("12 12")
	})
}

func TestReloadResumes(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.stack("3 3 8 8", 24)
		p.enter("answer", "8/(3-8/3)")
		p.setUp(choice("level", "medium"))
		p.seeJust("#score", "3")
		p.tap("#skip")
		p.seeJust("#worth", "2 points")
		p.tap(card(1), operator("+"), card(2), "#hint")
		cards, hints := p.cards(), p.shown("#hints")

		p.reload()
		p.seeCards(cards)
		p.seeJust("#hints", hints)
		p.seeJust("#status", "24 · Medium Score 3 Streak 0 Best 3")

		// Another mode has a round of its own, and a new round keeps the best score.
		p.tap(mode("challenge"))
		p.seeJust("#score", "0")
		p.tap(mode("practice"))
		p.seeCards(cards)
		p.tap("#open-setup", "#restart")
		p.reload()
		p.seeJust("#status", "24 · Medium Score 0 Streak 0 Best 3")
	})
}

// Browsers hold what this file does, so it must never be edited: a new format gets a new file.
func TestStorageOfVersion1(t *testing.T) {
	everywhere(t, "", func(p page) {
		stored, err := os.ReadFile("testdata/storage-v1.json")
		p.must(err)
		p.run(fmt.Sprintf(`localStorage.make24 = %q`, stored))
		p.reload()
		p.seeJust("#status", "24 点 · 困难 得分 5 连对 1 最高 12")
		p.seeCards("3 8/3 8")
		p.see("#hints", "最后一步是除法")
		p.tap("#language", mode("timed")) // at 32 s after the timed round was stored
		p.seeJust("#clock", "0:58")
		p.seeCards("1 4 5 6")
		p.tap(mode("daily"))
		p.see("#result", "2 points")
	})
}

// The page of commit b177b3f wrote this file. It has the rules on brackets and required operators, a declared
// near miss, a score to beat, and a round that was dealt easy hands in place of the hard ones that its rules lack.
func TestStorageOfTheThirdRelease(t *testing.T) {
	everywhere(t, "", func(p page) {
		stored, err := os.ReadFile("testdata/storage-b177b3f.json")
		p.must(err)
		p.run(fmt.Sprintf(`localStorage.make24 = %q`, stored))
		p.reload()
		p.seeCards("12 10 6")
		p.seeJust("#rules-in-play", "Use every card · At most 1 pair of brackets · Must use ×")
		p.check(`$$('#hints li').length === 1`)

		p.tap("#open-setup", "#house-rules summary", "#setup "+choice("op", "-"), "#setup "+choice("op", "*"), "#setup "+choice("op", "/"))
		p.fill("brackets", "")
		p.tap("#setup "+choice("level", "easy"), "#setup [value=apply]")
		p.seeJust("#progress", "Hand 2")
		p.tap("#skip")
		p.seeJust("#progress", "Hand 3")

		p.follow("#daily?game=countdown")
		p.seeCards("2 3 3 5 8 9")
		p.seeJust("#worth", "9 points")
		p.tap(mode("challenge"))
		p.see("#result", "7 points Solved 0 of 1, and declared 1. Best streak 0. Your best yet!")
	})
}

func TestStorageOfOtherKinds(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.check(`JSON.parse(localStorage.make24).version === 1`)
		p.run(`localStorage.make24 = localStorage.make24.replace('"scoring":"level"', '"scoring":"luck"')`)
		p.reload()
		p.see("#message", "The saved round could not be read")
		for _, damaged := range []string{`{`, `null`, `{"version":1,"rounds":{"practice?":7},"best":{"practice?":"x"},"setup":"?","language":"toString"}`} {
			p.run(fmt.Sprintf(`localStorage.make24 = %q`, damaged))
			p.reload()
			p.seeJust("#status", "24 · Easy Score 0 Streak 0 Best 0")
			p.check(`$$('#cards button').length === 4`)
		}

		p.run(`localStorage.make24 = '{"version":2}'`)
		p.reload()
		p.tap("#skip")
		p.seeJust("#progress", "Hand 2")
		p.check(`localStorage.make24 === '{"version":2}'`)
	})
}

func TestNearMissInCountdown(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.setUp(choice("game", "countdown"))
		p.stack("1 4 6 25 50 100", 572)
		p.check(`$('#declare').disabled`)
		p.tap(card(2), operator("-"), card(3))
		p.see("#message", "4 − 6 is −2, and the rules allow no negatives")
		p.enter("answer", "100 * 6 - 25 - 4")
		p.seeJust("#message", "571 is 1 away. Declare it for 7 points, or play on.")
		p.look("near")
		p.tap("#declare")
		p.seeJust("#score", "7")
	})
}

func TestKryptoAndHouseRules(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.setUp(choice("game", "krypto"))
		p.stack("2 4 6 17 21", 9)
		p.look("krypto")
		p.keys("5-4/21+2+2")
		p.see("#message", "Correct!")

		p.setUp(choice("game", "24"), "summary", "[name=in_order]", "[name=join]", "[name=point]", choice("op", "!"))
		p.stack("4 4 4 4", 24)
		p.tap(card(3), operator("+"), card(1))
		p.see("#message", "order")
		p.tap(card(1), operator("!"), card(2), operator("join"), card(3), operator("."))
		p.see("#guide", "4.4")
		p.look("joining")
		p.tap(operator("join"), card(3), operator("."))
		p.seeCards("24 4.4 .4")

		p.setUp("[name=repeating]", choice("op", "‼"), choice("op", "√"))
		p.stack("4 4 4 4", 24)
		p.see("#rules-in-play", "Roots must come out exactly")
		p.keys("1f2j3_")
		p.see("#guide", "4.4...")
		p.look("repeating")
		p.keys("j3_")
		p.seeCards("8 4.4... .4...")
	})
}

func TestALevelThatNoHandHas(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.setUp("summary", choice("op", "-"), choice("op", "*"), choice("op", "/"), choice("level", "hard"))
		p.see("#message", "No hand of that level was found")
		p.check(`$$('#cards button').every(card => !card.checkVisibility()) && inView('#offers [value=easy]') && !$('#offers [value=hard]')`)
		p.look("offers")
		p.tap("#offers [value=easy]")
		p.seeJust("#open-setup", "24 · Easy")
		p.seeJust("#operators", "+")

		// A round under way keeps its hand.
		p.tap(card(1), operator("+"), card(2))
		cards := p.cards()
		p.setUp(choice("level", "hard"))
		p.tap("#offers [value=easy]")
		p.seeJust("#offers", "")
		p.seeCards(cards)
	})
}

func TestRulesThatNoHandFits(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.setUp("summary", choice("op", "!"), choice("op", "+"), choice("op", "-"), choice("op", "*"), choice("op", "/"))
		p.seeJust("#said", "No hand fits these rules. Choose others.")
		p.setUp(choice("op", "+"), choice("op", "!"))
		p.seeJust("#operators", "+")
	})
}

func TestTapOrSpaceAtTheBellKeepsTheResult(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.tap(mode("timed"))
		p.seeJust("#clock", "2:00")
		p.check(`$('#hint').hidden`)
		p.stack("3 3 8 8", 24)
		p.pass(30 * time.Second)
		p.reload()
		p.seeJust("#clock", "1:30")
		p.enter("answer", "8/(3-8/3)")
		p.fill("answer", "1 +")
		p.pass(90 * time.Second)
		p.waitFor(`shown('#result') !== ''`)
		p.tap("#again") // which is where a card was
		p.keys(" 2\rs")
		p.see("#result", "Time is up 3 points Solved 1 of 1.")
		p.check(`scrollY === 0`)
		p.see("#last", "Last hand")
		p.look("result")
		p.pass(time.Second)
		p.run(`$('#again').focus()`)
		p.keys("\r")
		p.check(`document.activeElement === $('#cards button')`)
		p.seeJust("#clock", "2:00")
		p.see("#status", "Score 0 Streak 0 Best 3")
	})
}

func TestDoubleTapActsOnce(t *testing.T) {
	everywhere(t, "", func(p page) {
		doubleTap := func(selector string) {
			p.Helper()
			p.tap(selector) // the reply comes before the second tap
			p.pass(150 * time.Millisecond)
			p.press(selector)
			p.settle()
		}
		p.stack("3 3 8 8", 24)
		doubleTap("#hint")
		p.check(`$$('#hints li').length === 1`)
		p.fill("answer", "8/(3-8/3)")
		doubleTap("#typed button")
		p.seeJust("#message", "Correct! +2")
		doubleTap("#skip")
		p.seeJust("#progress", "Hand 3")
	})
}

func TestLastHandIsLabelled(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.stack("3 3 8 8", 24)
		p.tap("#skip")
		p.seeJust("#notes", "Skipped. The last hand’s solution: 8 ÷ (3 − 8 ÷ 3) = 24")
		p.see("#last", "Last hand 3 3 8 8 → 24")
		p.tap(card(1))
		p.seeJust("#message", "")
		p.seeJust("#equation", "")
		p.press("#last-link")
		p.waitFor(`shown('#outcome') === 'Just one solution.'`)
	})
}

func TestChallengeHasTenHands(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.tap(mode("challenge"))
		p.check(`$('#hint').hidden`)
		for hand := 1; hand <= 10; hand++ {
			p.seeJust("#progress", fmt.Sprintf("Hand %d/10", hand))
			p.tap("#skip")
		}
		p.see("#result", "Solved 0 of 10.")
	})
}

func TestDailyPuzzleIsTheSameForEveryone(t *testing.T) {
	everywhere(t, "", func(p page) {
		const today = "1 5 9 9"
		p.setUp(choice("level", "medium"))
		p.tap(mode("daily"))
		p.seeCards(today)
		p.seeJust("#progress", "2027-03-14")
		p.tap("#skip")
		p.reload()
		p.see("#result", "There is a new one tomorrow.")
		p.seeJust("#again", "")
		p.pass(24 * time.Hour)
		p.reload()
		p.seeJust("#progress", "2027-03-15")
		if p.cards() == today {
			p.Errorf("%s came two days running", today)
		}
	})
}

func TestSlowServer(t *testing.T) {
	p := openServed(t, "")
	p.tap(mode("timed"))
	p.stack("3 3 8 8", 24)
	release := p.proxy.hold()
	calls := p.proxy.calls.Load()
	p.press(card(1), operator("+"), card(2))
	p.waitFor(`shown('#waiting') === 'Waiting for the server…' && getComputedStyle($('#waiting')).opacity === '1'`)
	p.look("waiting")
	p.pass(5 * time.Second)
	p.press("#skip", card(3), "#skip")
	release()
	p.settle()
	p.seeCards("6 8 8")
	p.seeJust("#clock", "2:00")
	if got := p.proxy.calls.Load() - calls; got != 1 {
		t.Errorf("the page made %d calls; taps during the first must be dropped", got)
	}
}

func TestFailureAtTheWinningMoveLosesNothing(t *testing.T) {
	p := openServed(t, "")
	p.tap(mode("timed"))
	p.stack("3 3 8 8", 24)
	p.keys("3/21-22/")
	p.proxy.hold()
	p.press(card(1))
	p.pass(5 * time.Minute) // the clock has stopped
	p.settle()
	p.seeJust("#message", "The server did not answer in time.")
	p.look("failed")

	for _, c := range []struct {
		status     int
		body, want string
	}{
		{http.StatusBadGateway, "<html><h1>502 Bad Gateway</h1>", "The server is not working just now."},
		{http.StatusGatewayTimeout, `{"message": "upstream timed out"}`, "The server is not working just now."},
		{http.StatusOK, "<html>Please sign in to the Wi-Fi", "The server is not working just now."},
		{http.StatusServiceUnavailable, `{"error": "…", "code": "busy"}`, "The server is busy."},
	} {
		p.proxy.answer(c.status, c.body)
		p.tap("#retry")
		p.seeJust("#message", c.want)
	}
	p.proxy.hangUp()
	p.tap("#retry")
	p.seeJust("#message", "The server cannot be reached.")

	p.proxy.mend()
	p.tap("#retry")
	p.seeJust("#message", "Correct! +3")
	p.seeJust("#clock", "2:00")
}

func TestFailureOnLoadingKeepsTheRound(t *testing.T) {
	p := openServed(t, "")
	p.stack("3 3 8 8", 24)
	p.proxy.answer(http.StatusBadRequest, "a proxy's own refusal")
	p.reload()
	p.check(`inView('#retry')`)
	p.proxy.mend()
	p.tap("#retry")
	p.seeCards("3 3 8 8")
}

func TestCountdownAtTheLastTile(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.tap(mode("challenge"))
		p.setUp(choice("game", "countdown"))
		p.stack("1 4 9 10 50 100", 280)
		p.tap(card(6), operator("+"), card(5))
		p.enter("answer", "50*4+100-10-9+1。")
		const offer = "282 is 2 away. Declare it for 7 points, or undo."
		p.seeJust("#notes", offer)
		p.tap(card(1))
		p.seeJust("#notes", offer)
		p.tap("#declare")
		p.change(`round.hands = 2`)
		p.tap("#skip")
		p.see("#result", "Solved 0 of 2, and declared 1.")
	})
}

func TestHintsCostOnce(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.stack("3 3 8 8", 24)
		p.tap(card(1), operator("+"), card(2), "#hint", "#undo", card(3), operator("+"), card(4), "#hint", "#undo")
		p.check(`$$('#hints li').length === 1`)
		p.seeJust("#worth", "2 points")

		p.change(`Object.assign(round.hand, {level: 'easy', hints: []})`)
		p.see("#hint", "free")
		p.tap("#hint")
		p.enter("answer", "8/(3-8/3)")
		p.seeJust("#message", "Correct! +1")
	})
}

func TestResultScreen(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.tap(mode("challenge"))
		winLastHand := func() {
			p.change(`round.hands = 1`)
			p.stack("3 3 8 8", 24)
			p.enter("answer", "8/(3-8/3)")
		}
		winLastHand()
		p.seeJust("#result-best", "Your best yet!")
		p.setUp()
		p.tap(mode("practice"), mode("challenge"))
		p.see("#result", "3 points Solved 1 of 1. Best streak 1. Your best yet!")

		p.tap("#again")
		winLastHand()
		p.seeJust("#result-best", "")
		p.tap("#language")
		p.see("#rules", "每个数恰好用一次")
		p.seeJust("#message", "答对了！+3")
	})
}

func TestRulesShowAtTheTable(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.stack("2 4 6 6", 24)
		p.tap(card(2), operator("*"), card(3))
		p.seeJust("#message", "That makes 24, but every card must be used.")
		p.enter("answer", "二十四加二")
		p.see("#message", "“二十四” is a Chinese numeral")

		p.tap("#open-setup", "#house-rules summary", "#setup [name=in_order]", "#setup "+choice("require", "*"))
		p.fill("brackets", "0")
		p.look("setup")
		p.tap("#setup [value=apply]")
		p.stack("2 10 6 6", 24)
		p.seeJust("#rules-in-play", "Use every card · Keep the order · No brackets · Must use ×")
		p.run(`scrollTo(0, 0)`)
		p.check(`inView('#rules-in-play')`)
		p.tap(card(1), operator("+"), card(2), operator("*"), card(2))
		p.see("#message", "brackets")
		p.tap(card(1), operator("+"), card(2), operator("+"), card(2))
		p.seeJust("#message", "That makes 24, but the answer must use ×.")
		p.look("required")
	})
}

func TestSetupNeedsAnOperator(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.setUp("summary", choice("op", "+"), choice("op", "-"), choice("op", "*"), choice("op", "/"))
		p.see("#setup-fault", "Choose at least one operator")
		p.check(`inView('#setup-fault')`)
	})
}

func TestDoubleTapOnTheWinningCard(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.stack("3 3 8 8", 24)
		p.keys("3/21-22/")
		p.tap(card(1))
		p.pass(150 * time.Millisecond)
		p.press(card(1))
		p.seeJust("#message", "Correct! +3")
		p.check(`!$('#cards [aria-pressed=true]')`)
	})
}

func TestTapDuringASlowReplyGetsAWord(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.stack("3 3 8 8", 24)
		release := p.holdReplies()
		p.press(card(1), operator("+"), card(2), operator("*"))
		p.see("#waiting", "was not taken")
		release()
		p.settle()
		p.seeCards("6 8 8")
		p.see("#message", "was not taken")
	})
}

func TestLastUndoKeepsTheFocus(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.keys("1+2")
		p.run(`$('#undo').focus()`)
		p.keys("\r")
		p.check(`$('#undo').disabled && document.activeElement === $('#cards button')`)
	})
}
