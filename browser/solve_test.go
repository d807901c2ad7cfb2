package browser

import (
	"net/http"
	"testing"
	"time"
)

func choice(name, value string) string { return "[name=" + name + "][value='" + value + "']" }

func TestAddressHoldsThePuzzle(t *testing.T) {
	p := open(t, "#solve?numbers=3388&target=24")
	p.seeJust("#asked", "3 3 8 8 → 24")
	p.see("#solutions", "8 ÷ (3 − 8 ÷ 3) = 24")
	p.see("#solutions ol", "3 − 8/3 = 1/3")
	p.look("one")

	p.tap("#puzzle summary", "#puzzle [name=no_fractions]", "#puzzle button")
	p.check(`location.hash === '#solve?numbers=3388&target=24&no_fractions=true'`)
	p.see("#outcome", "No solution. The closest is")
	p.reload()
	p.see("#outcome", "No solution.")
	p.see("#rules-in-short", "No fractions")

	p.run(`history.back()`)
	p.waitFor(`shown('#outcome') === 'Just one solution.'`)
	p.check(`!$('#puzzle [name=no_fractions]').checked`)

	p.press("#play-link")
	p.waitFor(`$('#solve-view').hidden`)
	p.press("#solve-link")
	p.waitFor(`shown('#outcome') === 'Just one solution.'`)
}

func TestGameSetsTheRules(t *testing.T) {
	p := open(t, "#solve")
	p.check(`!$('#puzzle [name=join]').checkVisibility()`)
	p.tap("#puzzle " + choice("game", "countdown"))
	p.enter("numbers", "25 50 75 100 3 6")
	p.seeJust("#outcome", "The target must be one number, such as 952.")
	p.enter("target", "340")
	p.see("#outcome", "No solution. The closest is 341, which is 1 away.")
	p.check(`location.hash === '#solve?numbers=25+50+75+100+3+6&target=340&game=countdown'`)
	p.look("countdown")

	p.tap("#puzzle "+choice("game", "24"), "#puzzle summary")
	p.tap("#puzzle [name=join]", "#puzzle [name=point]", "#puzzle [name=in_order]", "#puzzle "+choice("op", "!"))
	p.fill("numbers", "4 4 4 4")
	p.enter("target", "71")
	p.see("#solutions", "(4! + 4.4) ÷ .4 = 71")
	p.check(`$$('details[open] .tree text').some(text => text.textContent === '.4')`)
	p.look("rules")
}

func TestResultGoesWithItsInput(t *testing.T) {
	p := open(t, "#solve?numbers=1+4+5+6")
	p.see("#outcome", "2 distinct solutions")
	p.fill("numbers", "1 4 5")
	p.seeJust("#answer", "")
	p.enter("numbers", " ")
	p.seeJust("#answer", "Type some numbers, such as 3 3 8 8.")
}

func TestNewSearchCancelsTheLast(t *testing.T) {
	p := open(t, "#solve")
	p.proxy.hold()
	p.fill("numbers", "1 4 5 6")
	p.press("#puzzle button")
	p.see("#outcome", "Searching")
	p.waitUntil("the call", func() bool { return p.proxy.calls.Load() == 1 })
	p.proxy.mend()
	p.enter("numbers", "3 3 8 8")
	p.waitUntil("the first call dropped", func() bool { return p.proxy.dropped.Load() == 1 })
	p.seeJust("#outcome", "Just one solution.")
}

func TestTimeOutIsNotANo(t *testing.T) {
	p := open(t, "#solve")
	p.proxy.answer(http.StatusUnprocessableEntity, `{"error": "timed out after 5s", "code": "timeout"}`)
	p.enter("numbers", "3 3 8 8")
	p.see("#outcome", "it is not known whether there is a solution")

	p.proxy.hold()
	p.press("#more")
	p.pass(time.Minute)
	p.settle()
	p.see("#outcome", "did not answer in time")
	p.see("#outcome", "not known")

	p.proxy.mend()
	p.tap("#more")
	p.seeJust("#outcome", "Just one solution.")
}

func TestEverySolutionCanBeReached(t *testing.T) {
	p := open(t, "#solve?numbers=1+2+3+4+6&target=6&allow_unused&ops=+-*/^")
	count := p.text(`parseInt(shown('#outcome'))`)
	p.check(count + ` > 220`) // more than two pages
	for p.shown("#more") != "" {
		p.tap("#more")
	}
	p.tap("#solutions details:last-child summary")
	p.waitFor(`$('#solutions details:last-child .tree') !== null`)
	p.check(`new Set($$('#solutions summary').map(summary => summary.textContent)).size === ` + count)
}

func TestTreesFitAndPowersAreRaised(t *testing.T) {
	p := open(t, "#solve?numbers=1+2+3+4+5+6+7+8+9+10+J+Q+K")
	p.must(p.chromium().resize(320, 568))
	p.see("#outcome", "too large to list")
	p.check(`$$('.tree circle').length === 12`)
	p.run(`$('.tree').scrollIntoView()`)
	p.check(`inView('.tree')`)
	p.look("large")

	p.run(`location.hash = '#solve?numbers=2+3+4+1&target=129&ops=+-^'`)
	p.waitFor(`shown('#outcome') === 'Just one solution.'`)
	p.check(`$('#solutions summary').innerHTML.includes('2<sup>(') && !shown('#solutions').includes('^')`)
	p.look("power")
}

func TestErrorsSpeakToAPerson(t *testing.T) {
	p := open(t, "#solve")
	for numbers, want := range map[string]string{
		"<b>3</b> 8": "“<b>3</b>” is not a number. Put spaces between them, as in 3 3 8 8.",
		"abc, def":   "“abc” is not a number. Put spaces between them, as in 3 3 8 8.",
		"123456789":  "That is just one number. Put spaces between several, as in 3 3 8 8.",
	} {
		p.enter("numbers", numbers)
		p.seeJust("#outcome", want)
	}
	p.fill("numbers", "1/2 3")
	p.enter("target", "lots")
	p.seeJust("#outcome", "The target must be one number, such as 24.")
	p.tap("#puzzle " + choice("game", "krypto"))
	p.enter("target", "6")
	p.see("#outcome", "The rules do not allow these numbers")
}
