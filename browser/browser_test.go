// Package browser tests the page in Chromium. It is a module of its own, so that the library's tests need no browser.
package browser

import (
	"bufio"
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "save screenshots in this folder")

// startServer builds the command, runs it on a free port, and returns its address.
func startServer(t *testing.T) string {
	program := filepath.Join(t.TempDir(), "make24")
	if out, err := exec.Command("go", "build", "-C", "..", "-o", program, "./cmd/make24").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	server := exec.CommandContext(t.Context(), program, "serve", "--listen", "127.0.0.1:0")
	log, _ := server.StderrPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Wait() })
	line, err := bufio.NewReader(log).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(strings.TrimPrefix(line, "Listening on "))
}

// A tab is the page, open on a phone's screen.
type tab struct {
	*testing.T
	ctx context.Context
}

func open(t *testing.T) tab {
	address := startServer(t)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium")),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // or Chromium will not start
	}
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	page := tab{t, ctx}
	page.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateScale(2)), chromedp.Navigate(address))
	page.waitFor(`document.querySelectorAll('#cards button').length === 4`)
	page.run(`window.faults = []; for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation'])
		addEventListener(type, event => faults.push(event.message ?? type))`)
	t.Cleanup(func() {
		page.check(`faults.length === 0`)
		page.check(`performance.getEntriesByType('resource').every(entry => entry.name.startsWith(location.origin))`)
	})
	return page
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

func (p tab) text(expression string) string {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		p.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (p tab) run(script string) {
	p.Helper()
	p.text("(() => {" + script + "})()")
}

func (p tab) check(condition string) {
	p.Helper()
	if p.text(condition) != "true" {
		p.Errorf("want %s; the page says:\n%s", condition, p.text("document.body.innerText + faults"))
	}
}

func (p tab) waitFor(condition string) {
	p.Helper()
	for start := time.Now(); p.text(condition) != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > 20*time.Second {
			p.Fatalf("never saw %s; the page says:\n%s", condition, p.text("document.body.innerText"))
		}
	}
}

// see waits until the element shows the text.
func (p tab) see(selector, text string) {
	p.Helper()
	p.waitFor(fmt.Sprintf("document.querySelector(%q)?.innerText.includes(%q)", selector, text))
}

func (p tab) seeCards(values string) {
	p.Helper()
	p.waitFor(fmt.Sprintf("[...document.querySelectorAll('#cards b')].map(b => b.innerText).join(' ') === %q", values))
}

func (p tab) click(selectors ...string) {
	p.Helper()
	for _, selector := range selectors {
		p.do(chromedp.Click(chromedp.CSS(selector)))
	}
}

// enter types text into a field in place of what is there, and presses Enter.
func (p tab) enter(selector, text string) {
	p.Helper()
	p.run(fmt.Sprintf("document.querySelector(%q).value = ''", selector))
	p.do(chromedp.SendKeys(chromedp.CSS(selector), text+"\r"))
}

func (p tab) choose(name, value string) {
	p.Helper()
	p.run(fmt.Sprintf(`const menu = document.querySelector('[name=%s]'); menu.value = %q;
		menu.dispatchEvent(new Event('change', {bubbles: true}))`, name, value))
}

// stackDeck adds fields to each request for a deal, so that the server has only one puzzle to deal.
func (p tab) stackDeck(fields string) {
	p.Helper()
	p.run(`const send = fetch; window.fetch = (url, request) => send(url, url !== 'api/deal' ? request :
		{...request, body: JSON.stringify({...JSON.parse(request.body), level: '', ` + fields + `})})`)
}

func (p tab) useScheme(scheme string) {
	p.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		p.Fatal(err)
	}
}

// look checks that the page fits the screen's width, and saves a screenshot if asked.
func (p tab) look(name string) {
	p.Helper()
	p.check(`document.documentElement.scrollWidth <= 360`)
	if *screenshots == "" {
		return
	}
	image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err := cmp.Or(err, os.WriteFile(filepath.Join(*screenshots, name+".png"), image, 0o644)); err != nil {
		p.Fatal(err)
	}
}
