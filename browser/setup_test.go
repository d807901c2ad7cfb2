package browser

import (
	"testing"
	"time"
)

// These tests are of the dialog for the game and the level.

func TestBackClosesTheDialog(t *testing.T) {
	everywhere(t, "#solve", func(p page) {
		p.follow("#play")
		p.tap("#open-setup")
		p.run(`history.back()`)
		p.waitFor(`!$('#solve-view').hidden`)
		p.tap("#puzzle button")
		p.see("#outcome", "Type some numbers")
	})
}

func TestClockStandsWhileALevelIsChosen(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.tap(mode("timed"), "#skip", "#open-setup")
		p.pass(5 * time.Minute)
		p.check(`getComputedStyle($('#cards')).visibility === 'hidden'`) // or the pause would be time to think
		p.tap("#setup "+choice("level", "medium"), "#setup [value=apply]")
		p.seeJust("#clock", "1:58")

		p.tap("#open-setup")
		p.pass(5 * time.Minute)
		p.run(`$('dialog').addEventListener('close', () => { window.isClosed = true; }); $('dialog').close()`)
		p.waitFor(`window.isClosed`)
		p.pass(7 * time.Second)
		p.reload()
		p.seeJust("#clock", "1:50")
	})
}

func TestLevelChosenWithAGameWhoseRoundIsOver(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.tap(mode("challenge"))
		p.setUp(choice("level", "hard"))
		p.change(`round.hands = 1`)
		p.tap("#skip")
		p.setUp(choice("game", "make10"))
		p.setUp(choice("game", "24"), choice("level", "easy"))
		p.seeJust("#open-setup", "24 · Easy")
		p.seeJust("#worth", "1 point")
	})
}

func TestEachGameKeepsItsHouseRules(t *testing.T) {
	everywhere(t, "", func(p page) {
		p.setUp("summary", "[name=no_fractions]")
		cards := p.cards()
		p.follow("#daily?game=countdown")
		p.tap(mode("practice"))
		p.reload()
		p.setUp(choice("game", "24"))
		p.see("#rules-in-play", "No fractions")
		p.seeCards(cards)

		p.follow("#solve?numbers=1234&in_order")
		p.tap("#puzzle " + choice("game", "krypto"))
		p.see("#puzzle .games", "A card game: use five cards")
		p.see("#puzzle .games", "Each game keeps its own rules")
		p.look("kept")
		p.tap("#puzzle "+choice("game", "24"), "#language")
		p.see("#rules-in-short", "保持顺序")
		p.check(`!/[a-z]/i.test(shown('#puzzle .games'))`)
	})
}

func TestCountOfLargeTiles(t *testing.T) {
	everywhere(t, "", func(p page) {
		const large = `$$('#cards b').filter(face => face.textContent >= 25).length`
		p.tap("#open-setup")
		p.seeJust("#setup .large", "")
		p.tap("#setup "+choice("game", "countdown"), "#setup "+choice("large", "4"))
		p.look("large")
		p.tap("#setup [value=apply]")
		p.check(large + ` === 4`)
		p.reload()
		p.setUp(choice("level", "any"))
		p.tap("#skip")
		p.check(large + ` === 4`)
		p.setUp(choice("large", "0"))
		p.check(large + ` === 0`)
	})
}
