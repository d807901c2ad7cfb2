package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

func choice(name, value string) string { return "[name=" + name + "][value='" + value + "']" }

func TestAddressHoldsThePuzzle(t *testing.T) {
	everywhere(t, "#solve?numbers=3388&target=24", func(p page) {
		p.seeJust("#asked", "3 3 8 8 → 24")
		p.see("#solutions", "8 ÷ (3 − 8 ÷ 3) = 24")
		p.see("#solutions ol", "3 − 8/3 = 1/3")
		p.look("one")

		p.tap("#puzzle summary", "#puzzle [name=no_fractions]", "#puzzle button")
		p.check(`location.hash === '#solve?numbers=3388&target=24&no_fractions=true'`)
		p.see("#outcome", "No solution. The closest")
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
	})
}

func TestGameSetsTheRules(t *testing.T) {
	everywhere(t, "#solve", func(p page) {
		p.check(`!$('#puzzle [name=join]').checkVisibility()`)
		p.tap("#puzzle " + choice("game", "countdown"))
		p.enter("numbers", "25 50 75 100 3 6")
		p.seeJust("#outcome", "The target is empty. Type one, such as 952.")
		p.enter("target", "340")
		p.seeJust("#outcome", "No solution. The closest are 341 and 339, each 1 away.")
		p.see("#solutions", "= 339")
		p.check(`location.hash === '#solve?numbers=25+50+75+100+3+6&target=340&game=countdown'`)
		p.look("countdown")

		p.tap("#puzzle "+choice("game", "24"), "#puzzle summary")
		p.tap("#puzzle [name=join]", "#puzzle [name=point]", "#puzzle [name=in_order]", "#puzzle "+choice("op", "!"))
		p.fill("numbers", "4 4 4 4")
		p.enter("target", "71")
		p.see("#solutions", "÷ .4 = 71")
		p.check(`$$('details[open] .tree text').some(text => text.textContent === '.4')`)
		p.look("rules")
	})
}

func TestResultGoesWithItsInput(t *testing.T) {
	everywhere(t, "#solve?numbers=1+4+5+6", func(p page) {
		p.see("#outcome", "2 distinct solutions")
		p.fill("numbers", "1 4 5")
		p.seeJust("#answer", "")
		p.enter("numbers", " ")
		p.seeJust("#answer", "Type some numbers, such as 3 3 8 8.")
	})
}

func TestNewSearchCancelsTheLast(t *testing.T) {
	p := openServed(t, "#solve")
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
	p := openServed(t, "#solve")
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

func TestTimeOutOnMoreDoubtsNothing(t *testing.T) {
	p := openServed(t, "#solve?numbers=1+2+3+4+6&target=6")
	p.proxy.answer(http.StatusUnprocessableEntity, `{"error": "timed out after 5s", "code": "timeout"}`)
	p.tap("#more")
	p.seeJust("#more-outcome", "Listing more of them took too long.")
	p.proxy.mend()
	p.tap("#more")
	p.check(`$$('#solutions details').length > 20`)
}

func TestHandTooLargeToListHasItsClosestValue(t *testing.T) {
	everywhere(t, "#solve?numbers=1+1+1+1+1+1+1+1+1&target=30", func(p page) {
		p.seeJust("#outcome", "No solution. The closest is 27, which is 3 away.")
		p.see("#solutions", "= 27")
		p.fill("target", "1000")
		p.enter("numbers", strings.Repeat("1 ", 12)+"2")
		p.seeJust("#outcome", "No solution. The hand is too large to find the closest value.")
	})
}

func TestAnswerKeyOfAClassroomGame(t *testing.T) {
	everywhere(t, "#solve", func(p page) {
		p.tap("#puzzle "+choice("game", "four-fours"), "#puzzle button")
		p.seeJust("#asked", "4 4 4 4 → 0–100")
		p.seeJust("#outcome", "Every target from 0 to 100 can be made.")
		p.check(`$$('#key li').length === 101 && /^73 = .*\.\.\./.test($$('#key li')[73].textContent)`)
		p.look("four-fours")
		if _, canPrint := p.driver.(chromiumTab); canPrint && p.printedSides(papers["US Letter"]) != 1 {
			p.Error("the key takes more than one side")
		}

		p.tap("#puzzle "+choice("game", "year"), "#puzzle summary", "#puzzle "+choice("op", "‼"), "#puzzle button")
		p.reload()
		p.seeJust("#asked", "2 0 2 7 → 1–100")
		p.see("#outcome", "95 of the 100 targets can be made. No solution with rational steps")
		p.see("#outcome", ": 79, 87, 88, 89, 91.")
		p.check(`$$('#key .unmade').length === 5`)
		p.look("year")

		p.follow("#solve?game=year&target=79")
		p.see("#solutions summary", "!!")
	})
}

func TestEverySolutionCanBeReached(t *testing.T) {
	everywhere(t, "#solve?numbers=1+2+3+4+6&target=6&allow_unused&ops=+-*/^", func(p page) {
		count := p.text(`parseInt(shown('#outcome'))`)
		p.check(count + ` > 220`) // more than two pages
		for p.shown("#more") != "" {
			p.tap("#more")
		}
		p.tap("#solutions details:last-child summary")
		p.waitFor(`$('#solutions details:last-child .tree') !== null`)
		p.check(`new Set($$('#solutions summary').map(summary => summary.textContent)).size === ` + count)
	})
}

func TestTreesFitAndPowersAreRaised(t *testing.T) {
	inChromium(t, "en", "#solve?numbers=1+2+3+4+5+6+7+8+9+10+J+Q+K", func(p page) {
		p.must(p.chromium().resize(320, 568))
		p.see("#outcome", "too large to list")
		p.check(`$$('.tree circle').length === 12`)
		p.run(`$('.tree').scrollIntoView()`)
		p.check(`inView('.tree')`)
		p.look("large")

		p.run(`location.hash = '#solve?numbers=2+3+4+1&target=129&ops=+-^'`)
		p.waitFor(`shown('#outcome') === 'Just one solution.'`)
		p.check(`$('#solutions summary sup span').offsetWidth === 0`)
		p.run(`getSelection().selectAllChildren($('#solutions summary'))`)
		p.check(`String(getSelection()).includes('2^(')`) // what a copy takes
		p.look("power")
	})
}

func TestErrorsSpeakToAPerson(t *testing.T) {
	const decimalComma = "It is not clear where each number ends. Write a decimal with a point, as in 1.5, and put just a space between numbers."
	everywhere(t, "#solve", func(p page) {
		for numbers, want := range map[string]string{
			"<b>3</b> 8":                    "“<b>3</b>” is not a number. Put spaces between them, as in 3 3 8 8.",
			"abc, def":                      "“abc” is not a number. Put spaces between them, as in 3 3 8 8.",
			"三 3 8 8":                       "“三” is a Chinese numeral. Write numbers in digits, as 3 for 三.",
			strings.Repeat("1 ", 21):        "That is too many numbers. The most is 20.",
			"3 " + strings.Repeat("9", 101): "“999999999999999999999999…” is too long. A number has at most 100 digits.",
			"1/0 2":                         "“1/0” divides by zero, so it is not a number.",
			"1,5 2 4 2":                     decimalComma,
			"1,5, 2, 4, 2":                  decimalComma,
			"123456789":                     "That is just one number. Put spaces between several, as in 3 3 8 8.",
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
	})
}

func TestPuzzleIsReadAsMeant(t *testing.T) {
	everywhere(t, "#solve", func(p page) {
		for _, c := range []struct{ typed, asked, working string }{
			{"3 3 8 8。", "3 3 8 8 → 24", "3 − 8/3 = 1/3"},
			{"（3 3 8 8）= ?", "3 3 8 8 → 24", "= 24"},
			{"½ 12", "1/2 12 → 24", "= 24"},
			{"3 3 8 8 = 22", "3 3 8 8 → 22", "= 22"},
			{"0.5 1.25 1/4＝2.5。", "0.5 1.25 1/4 → 2.5", "1.25"},
		} {
			p.enter("numbers", c.typed)
			p.seeJust("#asked", c.asked)
			p.see("#solutions", c.working)
		}
		p.check(`!/[15]\/2|5\/4/.test($('#answer').textContent)`)
	})
}

func TestLinkEndsInNoSign(t *testing.T) {
	everywhere(t, "#solve?numbers=1+1+1+1&target=24&ops=%2B-*%2F!", func(p page) { // as the last release wrote it
		p.see("#solutions", "(1 + 1 + 1 + 1)! = 24")
		p.tap("#puzzle button")
		p.check(`location.hash === '#solve?numbers=1+1+1+1&target=24&ops=%2B%2D%2A%2F%21'`)
		p.reload()
		p.see("#solutions", "(1 + 1 + 1 + 1)! = 24")
	})
}

func TestNoSolutionWithRootsIsATrueStatement(t *testing.T) {
	everywhere(t, "#solve?numbers=5+5+4&target=400&ops=+-*/^√", func(p page) {
		p.see("#outcome", "No solution with rational steps")
		p.see("#rules-in-short", "Roots must come out exactly")
		p.tap("#language")
		p.see("#outcome", "有理数")
		p.look("caveat")
	})
}

func TestRulesOnTheWholeExpression(t *testing.T) {
	everywhere(t, "#solve?numbers=1+2+3+4", func(p page) {
		p.tap("#puzzle summary")
		p.run(`$('#puzzle [name=brackets]').value = 0`)
		p.tap("#puzzle button")
		p.check(`shown('#solutions').includes('= 24') && !shown('#solutions').includes('(')`)
		p.tap("#puzzle "+choice("require", "-"), "#puzzle button")
		p.check(`location.hash.endsWith('&brackets=0&require=%2D')`)
		p.reload()
		p.see("#outcome", "No solution")
		p.see("#rules-in-short", "No brackets · Must use −")
	})
}

func TestAnswerComesIntoView(t *testing.T) {
	inChromium(t, "en", "#solve", func(p page) {
		p.tap("#puzzle summary")
		for _, size := range [][2]int64{{375, 548}, {844, 340}} {
			p.resize(size[0], size[1])
			p.enter("numbers", "1 4 5 6")
			p.check(`inView('#outcome') && inView('#solutions summary')`)
			p.look(fmt.Sprint(size[0]))
		}
	})
}
