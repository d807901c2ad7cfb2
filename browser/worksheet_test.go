package browser

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// A paper is a width and a height, in inches.
type paper struct{ width, height float64 }

var papers = map[string]paper{"A4": {8.27, 11.69}, "US Letter": {8.5, 11}}

var pdfPage = regexp.MustCompile(`/Type /Page\b`)

func (p page) printedSides(on paper) int {
	p.Helper()
	pdf, err := p.chromium().print(on)
	p.must(err)
	return len(pdfPage.FindAll(pdf, -1))
}

func TestWorksheetPrintsOnItsOwnSides(t *testing.T) {
	for _, c := range []struct {
		flags     string
		beforeKey int // sides of paper: an even count for each sheet, or the next would start on its back
	}{
		{"--count 20 --sheets 3 --lang zh --title 第三周", 6},
		{"--count 21 --game krypto --keep-order", 2},
	} {
		t.Run(c.flags, func(t *testing.T) {
			html, err := exec.Command(program, strings.Fields("deal --worksheet --seed 1 "+c.flags)...).Output()
			if err != nil {
				t.Fatal(err)
			}
			p := page{t, newChromiumTab(t, "en"), newProxy(t, served)}
			p.must(p.chromium().resize(800, 1000))
			p.must(p.driver.load(p.proxy.host(html)))
			p.look("sheet")
			p.check(`$$('.page').every(page => page.scrollHeight <= page.clientHeight && page.scrollWidth <= page.clientWidth)`)
			for name, paper := range papers {
				p.run(`$('.key').hidden = false`)
				all := p.printedSides(paper)
				p.run(`$('.key').hidden = true`)
				if sheets := p.printedSides(paper); sheets != c.beforeKey || all != sheets+1 {
					t.Errorf("on %s, %d sides come before the key, of %d; want %d, and one for the key", name, sheets, all, c.beforeKey)
				}
			}
			p.check(fmt.Sprintf(`$$('.page').length === %d`, c.beforeKey))
		})
	}
}

// order fills in a field of the Sheets tab.
func (p page) order(name, value string) {
	p.Helper()
	p.run(fmt.Sprintf(`$('#order').elements[%q].value = %q; $('#order').dispatchEvent(new Event('input'))`, name, value))
}

const booklet = `$('#booklet').shadowRoot`

func TestWorksheetsFromThePage(t *testing.T) {
	everywhere(t, "#sheets", func(p page) {
		const title = `<img src=x onerror=alert(1)> & 三班`
		p.tap("#order "+choice("level", "easy"), "#order summary", "#order [name=no_fractions]")
		for name, value := range map[string]string{"count": "6", "sheets": "2", "method": "3×8", "title": title, "lang": "zh"} {
			p.order(name, value)
		}
		p.tap("#order button")
		p.check(fmt.Sprintf(`%s.querySelector('h1').textContent.startsWith(%q) && !%[1]s.querySelector('img')`, booklet, title))
		p.check(booklet + `.querySelectorAll('.puzzles li').length === 12`)
		p.check(`/分数/.test(` + booklet + `.querySelector('.rules').textContent)`)
		p.check(`[...` + booklet + `.querySelectorAll('.key li')].every(answer => answer.textContent.includes('×'))`)
		p.waitFor(`inView('#print') && $('#booklet').getBoundingClientRect().right <= innerWidth`)
		p.look("preview")
		p.run(`window.print = () => { window.isPrinted = true; }`)
		p.tap("#print")
		p.check(`isPrinted`)

		for _, c := range []struct{ name, value, want string }{
			{"method", "97*89", "Too few puzzles fit"},
			{"title", strings.Repeat("long", 20), "The title is too long"},
			{"method", "3", "The step must be two numbers"},
			{"sheets", "500", "too many puzzles"},
		} {
			p.order(c.name, c.value)
			p.tap("#order button")
			p.see("#proof", c.want)
			p.seeJust("#print", "")
		}
	})
}

func TestThePagePrintsOnlyTheWorksheets(t *testing.T) {
	inChromium(t, "zh", "#sheets", func(p page) {
		p.look("form")
		p.order("sheets", "2")
		p.tap("#order button")
		for name, paper := range papers {
			if got := p.printedSides(paper); got != 5 {
				p.Errorf("on %s, two sheets, their backs and the key take %d sides", name, got)
			}
		}
	})
}
