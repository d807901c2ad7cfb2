package browser

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"os"
	"path/filepath"
	"testing"
)

// These tests are of the static site alone.

func readSite(t *testing.T, name string) []byte {
	content, err := os.ReadFile(filepath.Join(site, name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestSiteIsSmall(t *testing.T) {
	entries, err := os.ReadDir(site)
	if err != nil {
		t.Fatal(err)
	}
	var packed bytes.Buffer
	for _, entry := range entries {
		w := gzip.NewWriter(&packed)
		w.Write(readSite(t, entry.Name()))
		w.Close()
	}
	t.Logf("the site takes %d bytes, gzipped", packed.Len())
	if packed.Len() >= 3_000_000 {
		t.Error("that is 3 MB or more")
	}
}

func TestTableShowsWhileTheProgramLoads(t *testing.T) {
	program := readSite(t, "make24.wasm")
	inBothBrowsers(t, static, func(p page) {
		cut := make(chan struct{})
		p.proxy.replace("make24.wasm", func(w http.ResponseWriter, r *http.Request) {
			w.Write(program[:len(program)/2])
			w.(http.Flusher).Flush()
			select {
			case <-cut:
			case <-r.Context().Done():
			}
			panic(http.ErrAbortHandler)
		})
		p.must(p.driver.load(p.proxy.address()))
		p.waitFor(`Math.abs($('progress').position - 0.5) < 0.1 && getComputedStyle($('#loading')).opacity === '1'`)
		p.pass(patience) // a slow network is no failure
		p.check(`['#modes', '#undealt', '#loading'].every(inView)`)
		p.look("loading")

		close(cut)
		p.settle()
		p.see("#message", "could not be loaded")
		p.proxy.restore("make24.wasm")
		p.tap("#retry")
		p.check(`$$('#cards button').length === 4 && $('#loading').hidden`)
	})
}

func TestOfflineAndANewBuild(t *testing.T) {
	inBothBrowsers(t, static, func(p page) {
		p.proxy.restore("offline.js")
		p.open("").stack("3 3 8 8", 24)
		p.tap(card(3), operator("/"), card(2))
		p.waitFor(`navigator.serviceWorker.controller?.state === 'activated'`)

		for name, edit := range map[string][2]string{"offline.js": {"{id: '", "{id: 'next"}, "words_en.js": {"'Undo'", "'Take back'"}} {
			content := bytes.Replace(readSite(t, name), []byte(edit[0]), []byte(edit[1]), 1)
			p.proxy.replace(name, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "text/javascript")
				w.Write(content)
			})
		}
		p.open("?visit=2") // not a reload, which Firefox's driver sends past the service worker
		p.waitFor(`(caches.keys().then(names => { window.builds = names; }), window.builds?.length === 1 && builds[0].includes(' next'))`)

		p.proxy.shutDown()
		p.open("?visit=3")
		p.seeJust("#undo", "Take back")
		p.seeCards("3 8/3 8")
		p.keys("1-22/1")
		p.seeJust("#message", "Correct! +3")
		p.open("index.html?from=home#sheets").tap("#order button")
		p.check(`shown('#print') === 'Print'`)
	})
}

// longSearch takes seconds to prove that it has no solution.
const longSearch = "#solve?numbers=2+3+5+7+11+13+17+19+23+29&target=1000000007/998244353"

func TestDeadlineHoldsInAWorker(t *testing.T) {
	inBothBrowsers(t, static, func(p page) {
		p.open("#solve").run(`window.searchTime = 100; location.hash = '` + longSearch + `'`)
		p.waitFor(`shown('#outcome').startsWith('The search ran out of time')`)
		p.check(`workersEnded === 0`) // the program said so itself: the page's clock stands still
	})
}

func TestLongSearchFreezesNothingAndCanBeDropped(t *testing.T) {
	inBothBrowsers(t, static, func(p page) {
		p.open("").run(`location.hash = '#solve?numbers=101+103+107+109+113+127+131+137+139+149+151+157&target=1000000000000000003/998244353'`)
		p.waitFor(`shown('#outcome') === 'Searching…'`)
		p.press("#play-link")
		p.waitFor(`$('#solve-view').hidden`)
		p.press("#skip")
		p.waitFor(`shown('#progress') === 'Hand 2'`)
		p.check(`$('#answer').className === 'waiting'`)

		p.run(`window.workersEnded = 0; location.hash = '#solve?numbers=3388'`)
		p.waitFor(`shown('#outcome') === 'Just one solution.' && workersEnded > 0`)
	})
}
