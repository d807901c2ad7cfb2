package browser

import (
	"fmt"
	"testing"
)

func TestLanguageFollowsTheBrowser(t *testing.T) {
	inChromium(t, "fr,zh-TW,en", "", func(p page) {
		p.check(`document.documentElement.lang === 'zh-Hans'`)
		p.stack("3 3 8 8", 24)
		p.tap("#hint")
		p.see("#hints", "除")
		p.enter("answer", "（３＋３）加8加8")
		p.see("#message", "还不对")
		p.check(`!/[a-z]{3}/.test(shown('#play-view'))`)

		p.tap("#language")
		p.check(`document.documentElement.lang === 'en'`)
		p.seeJust("#hints", "The last step is a division.")
		p.reload()
		p.check(`document.documentElement.lang === 'en' && !/\p{Script=Han}/u.test(shown('#play-view'))`)
	})
}

func TestDarkScheme(t *testing.T) {
	inChromium(t, "en", "#solve?numbers=1456", func(p page) {
		const paper = "getComputedStyle($('#puzzle')).backgroundColor"
		p.must(p.chromium().useScheme("light"))
		light := p.text(paper)
		p.must(p.chromium().useScheme("dark"))
		p.check(fmt.Sprintf("%s !== %q", paper, light))
		p.look("dark")
	})
}

func TestEveryScreenHasRoom(t *testing.T) {
	for _, language := range []string{"en", "zh"} {
		inChromium(t, language, "", func(p page) {
			onEveryScreen := func(name string, conditions ...string) {
				p.Helper()
				for _, size := range [][2]int64{{320, 568}, {375, 548}, {390, 664}, {568, 320}, {844, 340}, {932, 380}, {1280, 720}} {
					p.resize(size[0], size[1])
					p.run(`scrollTo(0, 0)`)
					p.look(fmt.Sprint(name, "-", size[0]))
					p.check(`$$('button, .chip span').every(node => node.scrollWidth <= node.clientWidth + 1)`) // no word is cut
					for _, condition := range conditions {
						p.check(condition)
					}
				}
			}
			p.stack("2 4 8 10", 24)
			onEveryScreen("start", `['#sheets-link', '#language', '#rules-in-play', '#cards', '#operators', '#guide', '#typed'].every(inView)`)
			p.tap("#skip")
			onEveryScreen("skipped", `['#message', '#equation'].every(inView)`)
			p.stack("3 3 8 8", 24)
			p.tap(card(3), operator("/"), card(2), "#hint")
			p.enter("answer", "3 + 8/3 + 8")
			onEveryScreen("fault", `['#cards', '#message', '#hints', '#typed'].every(inView)`)

			p.setUp(choice("game", "countdown"), choice("level", "medium"))
			p.stack("3 6 25 50 75 100", 952)
			p.enter("answer", "100 * 75 * 3")
			p.tap(card(1), operator("-"), card(2))
			p.check(`$$('#cards b').some(face => face.textContent === '22500')`)
			onEveryScreen("countdown", `['#open-setup', '#rules-in-play', '#cards', '#operators', '#message', '#typed'].every(inView)`,
				`$$('#cards b').every(face => lineCount(face) === 1)`)

			p.tap("#open-setup", "#house-rules summary")
			onEveryScreen("setup", `inView('#setup [value=apply]')`)
		})
	}
}
