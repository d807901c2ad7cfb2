package browser

import (
	"testing"
	"time"
)

// These tests are of what a player must never lose: a round under way, and a result.

func TestTwoTabsKeepTheNewerRound(t *testing.T) {
	everywhere(t, "#daily", func(older page) {
		newer := older.newTab().open("")
		newer.tap(card(1), operator("+"), card(2))
		older.toFront().waitFor(`$$('#cards b').length === 3`)
		older.settle()

		// A phone freezes a tab in the background, which then hears of no change.
		older.run(`window.isFrozen = true`)
		newer.toFront().tap(operator("+"), card(2))
		older.toFront().waitFor(`JSON.parse(localStorage.make24).rounds['daily?'].round.hand.position.moves.length === 2`)
		older.tap("#skip")
		older.seeCards("15 9")
		older.see("#message", "another tab")

		newer.toFront().tap(operator("+"), card(2))
		newer.see("#result", "Solved")
		older.toFront().waitFor(`JSON.parse(localStorage.make24).rounds['daily?'].round.tally.solved === 1`)
		older.tap("#language")
		older.see("#result", "答对了")
		newer.toFront().reload()
		newer.see("#result", "答对了")
	})
}

func TestLevelTakesNoHandAway(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.tap(mode("challenge"), card(1), operator("+"), card(2))
		challenge := p.cards()
		p.tap(mode("practice"))
		p.setUp(choice("level", "medium"))
		p.seeJust("#worth", "2 points") // at once, as the round had not begun

		p.tap(card(1), operator("+"), card(2))
		practice := p.cards()
		p.setUp(choice("level", "hard"))
		p.seeCards(practice)
		p.see("#message", "From the next one, the level is “Hard”")
		p.tap("#skip")
		p.seeJust("#worth", "3 points")

		p.tap(mode("challenge"))
		p.seeCards(challenge)
		p.seeJust("#open-setup", "24 · Easy")
	})
}

func TestTimedRoundThatEndsUnseenShowsItsResult(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.tap(mode("timed"), "#skip", mode("practice"))
		p.pass(3 * time.Minute)
		p.tap(mode("timed"))
		p.see("#result", "Time is up 0 points Solved 0 of 1.")
	})
}

func TestDailyResultIsKeptAndShared(t *testing.T) {
	everywhere(t, "#daily", func(p page) {
		p.tap("#hint")
		p.enter("answer", "1 + 5 + 9 + 9")
		p.reload()
		p.see("#result", "Solved, with 1 hint.")
		p.see("#last-answer", "1 + 5 + 9 + 9 = 24")

		p.run(`navigator.clipboard.writeText = async text => { window.copied = text; }`)
		p.tap("#share")
		p.waitFor(`shown('#share-note').startsWith('Copied')`)
		if got, want := p.text("copied"), "make24 daily (24), 2027-03-14\nSolved, with 1 hint. 1 point.\n"+p.proxy.address()+"#daily"; got != want {
			p.Errorf("copied %q, want %q", got, want)
		}
		p.look("shared")

		p.pass(12 * time.Hour)
		p.waitFor(`shown('#progress') === '2027-03-15'`)
		p.settle()

		// Midnight leaves a hand to a player who is at it.
		p.pass(24*time.Hour - time.Minute)
		p.tap(card(1), operator("+"), card(2))
		p.pass(2 * time.Minute)
		p.tap("#skip")
		p.see("#result", "Skipped, with no hints.")
	})
}

func TestSharingWithoutAClipboard(t *testing.T) {
	everywhere(t, "#daily?game=krypto", func(p page) {
		p.tap("#skip")
		p.run(`Object.defineProperty(navigator, 'clipboard', {value: undefined}); document.execCommand = () => false`)
		p.tap("#share")
		p.see("#share-note", "Copy this text")
		p.check(`$('#share-text').checkVisibility() && $('#share-text').value.endsWith('#daily?game=krypto')`)
	})
}
