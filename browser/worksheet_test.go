package browser

import (
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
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
		beforeKey int // sides of paper: on both sides, an even count for each sheet, or the next would start on its back
	}{
		{"--count 20 --sheets 3 --lang zh --title 第三周 --both-sides", 6},
		{"--count 20 --sheets 3", 3},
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

// order fills in fields of the Sheets tab, from names and values.
func (p page) order(fields ...string) {
	p.Helper()
	for field := range slices.Chunk(fields, 2) {
		p.fill(field[0], field[1])
		p.settle()
	}
}

// printed returns the texts of some parts of the booklet.
func (p page) printed(selector string) []string {
	p.Helper()
	texts := p.text(fmt.Sprintf(`[...$('#booklet').shadowRoot.querySelectorAll(%q)].map(node => node.innerText.replace(/\s+/g, ' ')).join('\n')`, selector))
	return strings.FieldsFunc(texts, func(r rune) bool { return r == '\n' })
}

// puzzlesAndKey selects what must stay as it is until the next deal.
const puzzlesAndKey = ".puzzles li, .key li"

func (p page) seePrinted(selector string, want ...string) {
	p.Helper()
	if got := p.printed(selector); !slices.Equal(got, want) {
		p.fail("the booklet has %q for %s, not %q", got, selector, want)
	}
}

func TestWorksheetsFromThePage(t *testing.T) {
	everywhere(t, "#sheets", func(p page) {
		const title = `<img src=x onerror=alert(1)> & 三班`
		p.tap("#order "+choice("level", "easy"), "#order summary", "#order [name=no_fractions]")
		p.order("count", "6", "sheets", "2", "method", "3×8", "max", "10")
		p.tap("#deal")
		dealt := p.printed(puzzlesAndKey)
		p.check(`inView('#print')`)
		for _, card := range p.printed(".card") {
			if n, _ := strconv.Atoi(card); n < 1 || n > 10 {
				p.Errorf("a card is %s", card)
			}
		}

		p.order("title", title, "lang", "zh", "count", "7")
		p.seePrinted(puzzlesAndKey, dealt...)
		p.seePrinted("img")
		if heading, rules := p.printed("h1")[0], p.printed(".rules")[0]; len(dealt) != 24 || !strings.HasPrefix(heading, title) || !strings.Contains(rules, "分数") {
			p.Errorf("%d puzzles and answers, under %q and %q", len(dealt), heading, rules)
		}
		p.waitFor(`$('#booklet').getBoundingClientRect().right <= innerWidth`)
		p.run(`$('#proof').scrollIntoView()`)
		p.look("preview")
		p.run(`window.print = () => { window.isPrinted = true; }`)
		p.tap("#print")
		p.check(`isPrinted`)

		p.order("title", strings.Repeat("long", 20))
		p.see("#proof", "The title is too long")
		p.check(`$('#print').disabled`)
		p.order("title", "")

		// Advice fits the cause, and a deal that fails takes nothing away.
		for _, c := range []struct {
			fields []string
			want   string
		}{
			{[]string{"method", "100×100"}, "has that step"},
			{[]string{"method", "3"}, "The step must be two numbers"},
			{[]string{"method", "", "max", "2"}, "No puzzle with these cards and rules has a solution"},
			{[]string{"min", "3"}, "The lowest must not be above the highest"},
			{[]string{"sheets", "500"}, "too many puzzles"},
		} {
			p.order(c.fields...)
			p.tap("#deal")
			p.see("#proof", c.want)
			p.seePrinted(puzzlesAndKey, dealt...)
		}

		p.follow("#sheets?ops=%2B&level=hard")
		p.tap("#deal")
		p.see("#proof", "is of that level. Choose “Easy”")
	})
}

func TestSheetComesBack(t *testing.T) {
	everywhere(t, "#sheets", func(p page) {
		p.order("count", "5", "target", "36")
		p.tap("#deal")
		p.enter("title", "Week 3.")
		dealt := p.printed(puzzlesAndKey)
		seeSheet := func(p page) {
			p.Helper()
			p.seePrinted(puzzlesAndKey, dealt...)
			p.seePrinted(".page h1", "Week 3.")
			p.check(`$('#order').elements.target.value === '36'`)
		}
		if len(dealt) != 10 || !strings.HasSuffix(dealt[0], "= 36") {
			p.Fatalf("the booklet has %q", dealt)
		}
		p.reload()
		seeSheet(p)
		seeSheet(p.open("?day=2#sheets"))

		p.run(`navigator.clipboard.writeText = async text => { window.copied = text; }`)
		p.tap("#copy-link")
		p.waitFor(`shown('#link-note').startsWith('Copied')`)
		_, link, _ := strings.Cut(p.text("copied"), "#")

		// Dealing again loses no sheet that was printed, nor the last.
		p.run(`dispatchEvent(new Event('beforeprint'))`)
		p.tap("#deal")
		if slices.Equal(p.printed(puzzlesAndKey), dealt) {
			p.Error("the same puzzles were dealt again")
		}
		for _, goBack := range []func(){func() { p.run(`history.back()`) }, func() { p.tap("#deal", "#printed summary", "#printed a") }} {
			goBack()
			p.waitUntil("the first sheet", func() bool { return slices.Equal(p.printed(puzzlesAndKey), dealt) })
		}
		p.look("printed")

		p.follow("#" + link[:len(link)-30])
		p.see("#proof", "This link is damaged")
		p.follow("#sheets")
		seeSheet(p)

		p = p.newTab()
		p.proxy = newProxy(p.T, p.proxy.form) // as on another device
		seeSheet(p.open("#" + link))
		p.order("pages", "key")
		p.seePrinted(puzzlesAndKey, dealt[5:]...)
	})
}

// Teachers keep links such as this one, so it must never be edited.
func TestLinkToSheetsOfVersion1(t *testing.T) {
	const link = "#sheets?no_fractions=true&level=easy&max=10&count=2&sheets=2&method=3x8&title=Week+3&pages=key&sides=2&code=" +
		"1.eNq80U1qwzAQBeB9TyHeKmmmNI5NYusqxgRhTxKDahX9tAXjfdfd9Cg9QG7SkxQpaSE9gBdvEIMefDAjntifTAeJXJw_RQkCv7Fte8cOsh7RKtvFF3JQSgHCFg3BK3tkD4lNXNmgY2OE0tq87sMQHHeQB6UdEwazP1jV-t4MDtLbcNkNfFS-f4nF60fz7CCxerh_xERwRofYgcRWnL9EMhZx5JjoH24HQpkyO65MpDgWpfh-_xC75a0v-7MRsvX8wEW2Tq5SrES2vFz6BlhccVXK_L4i8ap45OrX1xDcidlHYJ3RuqF6Q3nTTHc_AQAA__8usd0q" +
		"&lang=zh"
	everywhere(t, link, func(p page) {
		p.seePrinted(puzzlesAndKey, "8 × 3 × (8 − 7) = 24", "6 ÷ 3 × 4 × 3 = 24", "(10 − 8 + 1) × 8 = 24", "(4 − 9 ÷ 9) × 8 = 24")
		p.seePrinted(".key header span", "Week 3（方法：3 × 8）")
		p.check(fmt.Sprintf(`location.hash === %q`, link)) // which is written anew from the forms
	})
}

func TestClassSetShowsItsProgress(t *testing.T) {
	p := openServed(t, "#sheets?level=easy&sheets=30")
	p.proxy.misbehave(func(w http.ResponseWriter, _ *http.Request) {
		p.proxy.hold()
		io.WriteString(w, `{"dealt": 150, "wanted": 600, "more": {}}`)
	})
	p.press("#deal")
	p.waitFor(`shown('#sheets-outcome') === 'Dealing… 150 of 600' && $('#dealt').position === 0.25 && inView('#dealt')`)
	p.look("dealing")
}

func TestThePagePrintsOnlyTheWorksheets(t *testing.T) {
	inChromium(t, "zh", "#sheets?level=easy", func(p page) {
		p.look("form")
		p.order("sheets", "30")
		p.tap("#deal")
		p.see("#proof", "各份之间有重复")
		p.order("pages", "sheets")
		if puzzles, sides := len(p.printed(".puzzles li")), p.printedSides(papers["A4"]); puzzles != 600 || sides != 30 {
			p.Errorf("30 sheets have %d puzzles, on %d sides", puzzles, sides)
		}

		p.order("sheets", "2")
		p.tap("#deal")
		for _, c := range []struct {
			pages, sides string
			want         int
		}{{"all", "1", 3}, {"all", "2", 5}, {"key", "2", 1}} {
			p.order("pages", c.pages, "sides", c.sides)
			for name, paper := range papers {
				if got := p.printedSides(paper); got != c.want {
					p.Errorf("on %s, %+v takes %d sides", name, c, got)
				}
			}
		}
	})
}
