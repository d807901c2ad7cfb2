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
			p := page{t, newChromiumTab(t, "en"), newProxy(t)}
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
