package browser

import (
	"cmp"
	"context"
	"os"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	devtools "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

func startChromium() (stop func(), err error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], // these turn off background networking and sync
		chromedp.ExecPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium")), chromedp.WSURLReadTimeout(patience),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("force-prefers-reduced-motion", true), chromedp.Flag("disable-smooth-scrolling", true)) // what moves could dodge a click
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // or Chromium will not start
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopBrowser := chromedp.NewContext(allocator)
	chromium = ctx
	stop = func() {
		stopBrowser()
		stopAllocator()
	}
	return stop, chromedp.Do(ctx)
}

// A chromiumTab is a driver that can also change the screen, and print.
type chromiumTab struct{ ctx context.Context }

func newChromiumTab(t *testing.T, language string) chromiumTab {
	ctx, closeTab := chromedp.NewContext(chromium)
	t.Cleanup(closeTab)
	ctx, stop := context.WithTimeout(ctx, 3*patience)
	t.Cleanup(stop)
	tab := chromiumTab{ctx}
	if err := tab.resize(390, 664); err != nil {
		t.Fatal(err)
	}
	_, err := chromedp.Call(ctx, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "test", AcceptLanguage: language})
	if err != nil {
		t.Fatal(err)
	}
	_, err = chromedp.Call(ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "UTC"}) // for the daily puzzle
	if err != nil {
		t.Fatal(err)
	}
	return tab
}

func (c chromiumTab) toFront() error {
	_, err := chromedp.Call(c.ctx, devtools.BringToFront, cdp.Empty{})
	return err
}

func (c chromiumTab) load(address string) error {
	return chromedp.Do(c.ctx, chromedp.Navigate(address))
}

func (c chromiumTab) reload() error { return chromedp.Do(c.ctx, chromedp.Reload()) }

// typeKey sends the text with the key, as a keyboard does. chromedp.KeyEvent sends it apart, where a page cannot prevent it.
func (c chromiumTab) typeKey(key rune) error {
	name := string(key)
	if key == '\r' {
		name = "Enter"
	}
	_, err := chromedp.Call(c.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: name, Text: string(key)})
	if err != nil {
		return err
	}
	_, err = chromedp.Call(c.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Key: name})
	return err
}

func (c chromiumTab) evaluate(expression string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](expression))
}

func (c chromiumTab) clickAt(x, y int) error {
	return chromedp.Do(c.ctx, chromedp.MouseClickXY(float64(x), float64(y)))
}

func (c chromiumTab) screenshot() ([]byte, error) {
	return chromedp.Run(c.ctx, chromedp.CaptureScreenshot())
}

func (c chromiumTab) resize(width, height int64) error {
	return chromedp.Do(c.ctx, chromedp.EmulateViewport(width, height))
}

func (c chromiumTab) print(on paper) (pdf []byte, err error) {
	result, err := chromedp.Call(c.ctx, devtools.PrintToPDF, devtools.PrintToPDFParams{PaperWidth: on.width, PaperHeight: on.height})
	return result.Data, err
}

func (c chromiumTab) useScheme(scheme string) error {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	_, err := chromedp.Call(c.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	return err
}
