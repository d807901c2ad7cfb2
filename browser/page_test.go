package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A driver works one tab of a browser.
type driver interface {
	toFront() error
	load(address string) error
	reload() error
	evaluate(expression string) (string, error)
	clickAt(x, y int) error
	typeKey(key rune) error
	screenshot() ([]byte, error)
}

// A page is the page under test, with the proxy that it comes through.
type page struct {
	*testing.T
	driver driver
	proxy  *proxy
}

// A form is one of the page's two ways to ask.
type form string

const (
	served form = "served"
	static form = "static"
)

var forms = []form{served, static}

// everywhere runs a test on both forms in both browsers, with the page open at a fragment such as "#solve".
func everywhere(t *testing.T, fragment string, test func(page)) {
	for _, f := range forms {
		inBothBrowsers(t, f, func(p page) { test(p.open(fragment)) })
	}
}

// inBothBrowsers gives a test an empty tab, in English.
func inBothBrowsers(t *testing.T, f form, test func(page)) {
	t.Run(string(f)+"-chromium", func(t *testing.T) { test(page{t, newChromiumTab(t, "en-GB"), newProxy(t, f)}) })
	t.Run(string(f)+"-firefox", func(t *testing.T) { test(page{t, newFirefoxTab(t), newProxy(t, f)}) })
}

// inChromium runs a test on both forms. Only Chromium lets a test set the language, change the screen or print.
func inChromium(t *testing.T, language, fragment string, test func(page)) {
	for _, f := range forms {
		t.Run(string(f)+"-chromium-"+language, func(t *testing.T) { test(page{t, newChromiumTab(t, language), newProxy(t, f)}.open(fragment)) })
	}
}

// openServed is for the tests of a server's troubles.
func openServed(t *testing.T, fragment string) page {
	return page{t, newChromiumTab(t, "en-GB"), newProxy(t, served)}.open(fragment)
}

func (p page) open(fragment string) page {
	p.Helper()
	p.must(p.driver.load(p.proxy.address() + fragment))
	p.settle()
	return p
}

// follow goes to another fragment, as a link does.
func (p page) follow(fragment string) {
	p.Helper()
	p.run(fmt.Sprintf(`window.hasMoved = false; addEventListener('hashchange', () => { window.hasMoved = true; }); location.hash = %q`, fragment))
	p.waitFor(`hasMoved`)
	p.settle()
}

// newTab returns an empty tab of the same browser, in front.
func (p page) newTab() page {
	if _, isChromium := p.driver.(chromiumTab); isChromium {
		p.driver = newChromiumTab(p.T, "en-GB")
	} else {
		p.driver = newFirefoxTab(p.T)
	}
	return p
}

func (p page) toFront() page {
	p.Helper()
	p.must(p.driver.toFront())
	return p
}

// holdReplies keeps requests waiting until release.
func (p page) holdReplies() (release func()) {
	if p.proxy.form == served {
		return p.proxy.hold()
	}
	p.run(`window.heldRequests = []`)
	return func() { p.run(`releaseRequests()`) }
}

func (p page) resize(width, height int64) {
	p.Helper()
	p.must(p.chromium().resize(width, height))
	p.waitFor(fmt.Sprintf("innerWidth === %d && innerHeight === %d", width, height))
}

func (p page) chromium() chromiumTab { return p.driver.(chromiumTab) }

func (p page) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p page) text(expression string) string {
	p.Helper()
	value, err := p.driver.evaluate("String(" + expression + ")")
	if err != nil {
		p.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (p page) run(script string) {
	p.Helper()
	p.text("(() => {" + script + "})()")
}

func (p page) fail(format string, args ...any) {
	p.Helper()
	p.Fatalf("%s; the page says:\n%s", fmt.Sprintf(format, args...), p.text("document.body.innerText + faults"))
}

func (p page) check(condition string) {
	p.Helper()
	if p.text(condition) != "true" {
		p.fail("want %s", condition)
	}
}

func eventually(holds func() bool) bool {
	for start := time.Now(); time.Since(start) < patience; time.Sleep(10 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

func (p page) waitUntil(what string, holds func() bool) {
	p.Helper()
	if !eventually(holds) {
		p.fail("never saw %s", what)
	}
}

func (p page) waitFor(condition string) {
	p.Helper()
	p.waitUntil(condition, func() bool { return p.text(condition) == "true" })
}

// settle waits until the page has loaded and no request is under way, and checks that no script has failed or fetched from elsewhere.
func (p page) settle() {
	p.Helper()
	p.waitFor(`!$('#loading:not([hidden]), [aria-busy=true], .waiting')`)
	p.check(`faults.length === 0 && performance.getEntriesByType('resource').every(({name}) => new URL(name).origin === location.origin)`)
}

func (p page) reload() {
	p.Helper()
	p.must(p.driver.reload())
	p.settle()
}

func (p page) pass(d time.Duration) {
	p.Helper()
	p.run(fmt.Sprintf("passTime(%d)", d.Milliseconds()))
}

func (p page) shown(selector string) string {
	p.Helper()
	return p.text(fmt.Sprintf("shown(%q)", selector))
}

// see requires that the element shows the text, among other text or alone.
func (p page) see(selector, text string) {
	p.Helper()
	if got := p.shown(selector); !strings.Contains(got, text) {
		p.fail("%s shows %q, not %q", selector, got, text)
	}
}

func (p page) seeJust(selector, text string) {
	p.Helper()
	if got := p.shown(selector); got != text {
		p.fail("%s shows %q, not just %q", selector, got, text)
	}
}

// press clicks the middle of each element, with no time between, and waits for nothing.
func (p page) press(selectors ...string) {
	p.Helper()
	for _, selector := range selectors {
		middle := p.text(fmt.Sprintf(`(node => {
			node.scrollIntoView({block: node.closest('dialog') ? 'center' : 'nearest'}); // a dialog's buttons cover its foot
			const {x, y, width, height} = node.getBoundingClientRect();
			const middle = [x + width / 2, y + height / 2].map(Math.round);
			return node.contains(document.elementFromPoint(...middle)) && middle;
		})($(%q))`, selector))
		var x, y int
		if _, err := fmt.Sscanf(middle, "%d,%d", &x, &y); err != nil {
			p.fail("%s is hidden or covered", selector)
		}
		p.must(p.driver.clickAt(x, y))
	}
}

// tap clicks each element as a calm player does: a second after the last, and then waits for the result.
func (p page) tap(selectors ...string) {
	p.Helper()
	for _, selector := range selectors {
		p.pass(time.Second)
		p.press(selector)
		p.settle()
	}
}

// keys types each key, and waits for its result.
func (p page) keys(keys string) {
	p.Helper()
	for _, key := range keys {
		p.must(p.driver.typeKey(key))
		p.settle()
	}
}

// fill puts text in a field in place of what is there, as a paste would.
func (p page) fill(name, text string) {
	p.Helper()
	p.run(fmt.Sprintf(`const field = $('section:not([hidden]) [name=%s]'); field.focus(); field.value = %q;
		field.dispatchEvent(new Event('input', {bubbles: true}))`, name, text))
}

func (p page) enter(name, text string) {
	p.Helper()
	p.fill(name, text)
	p.keys("\r")
}

// look checks that the page fits the screen's width, and saves a screenshot if asked.
func (p page) look(name string) {
	p.Helper()
	p.check(`document.documentElement.scrollWidth <= innerWidth`)
	if *screenshots == "" {
		return
	}
	image, err := p.driver.screenshot()
	p.must(err)
	p.must(os.WriteFile(filepath.Join(*screenshots, strings.ReplaceAll(p.Name(), "/", "-")+"-"+name+".png"), image, 0o644))
}
