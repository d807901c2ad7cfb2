package browser

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// These tests are of loading, and of the static site.

func readSite(t *testing.T, name string) []byte {
	content, err := os.ReadFile(filepath.Join(site, name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func integrity(content []byte) []byte {
	hash := sha256.Sum256(content)
	return base64.StdEncoding.AppendEncode(nil, hash[:])
}

var inlineScript = regexp.MustCompile(`(?s)<script>(.*?)</script>`)

// rebuild returns the files of the site that differ if it has the given ones, and the given index.html.
func rebuild(changed map[string][]byte, index []byte) map[string][]byte {
	read := func(name string) []byte {
		content, _ := os.ReadFile(filepath.Join(site, name)) // if that fails, so will the page
		return content
	}
	offline := read("offline.js")
	rehash := func(old, next []byte) {
		index = bytes.ReplaceAll(index, integrity(old), integrity(next))
		offline = bytes.ReplaceAll(offline, integrity(old), integrity(next))
	}
	for name, content := range changed {
		rehash(read(name), content)
	}
	rehash(inlineScript.FindSubmatch(read("index.html"))[1], inlineScript.FindSubmatch(index)[1])
	rehash(read("index.html"), index)
	changed["index.html"], changed["offline.js"] = index, offline
	return changed
}

func addHarnessToSite() error {
	index, err := os.ReadFile(filepath.Join(site, "index.html"))
	for name, content := range rebuild(map[string][]byte{}, withHarness(index)) {
		err = errors.Join(err, os.WriteFile(filepath.Join(site, name), content, 0o644))
	}
	return err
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
		resume := make(chan struct{})
		p.proxy.replace("make24.wasm", func(w http.ResponseWriter, _ *http.Request) {
			w.Write(program[:len(program)/2])
			w.(http.Flusher).Flush()
			select {
			case <-resume:
				w.Write(program[len(program)/2:])
			case <-p.Context().Done():
			}
		})
		p.must(p.driver.load(p.proxy.address()))
		p.waitFor(`Math.abs($('progress').position - 0.5) < 0.1 && getComputedStyle($('#loading')).opacity === '1'`)
		p.check(`['#modes', '#undealt', '#loading'].every(inView) && !shown('#reload')`)
		p.look("loading")

		// A stall gets a word, but the download goes on.
		p.waitFor(`(passTime(60_000), inView('#reload'))`)
		p.see("#loading", "has not loaded")
		p.look("stalled")
		close(resume)
		p.settle()
		p.check(`$$('#cards button').length === 4 && inView('#cards')`)
	})
}

func TestScriptThatDoesNotCome(t *testing.T) {
	for _, f := range forms {
		inBothBrowsers(t, f, func(p page) {
			p.proxy.replace("table.js", http.NotFound)
			p.must(p.driver.load(p.proxy.address() + "#solve?numbers=3388"))
			p.waitFor(`inView('#reload')`)
			p.see("#loading", "The game has not loaded. Check the connection. 游戏未能加载")
			p.look("unloaded")
			p.proxy.restore("table.js")
			p.tryAgain()
			p.seeJust("#outcome", "Just one solution.")
		})
	}
}

func TestNoticeShowsBeforeAnyScript(t *testing.T) {
	inBothBrowsers(t, static, func(p page) {
		p.proxy.replace("main.js", func(http.ResponseWriter, *http.Request) { <-p.Context().Done() })
		p.must(p.driver.load(p.proxy.address()))
		p.check(`inView('#loading progress') && shown('#loading').startsWith('Loading the game')`)
		p.waitFor(`(passTime(60_000), inView('#reload'))`)
	})
}

// tryAgain presses the notice's button, and waits for the new document.
func (p page) tryAgain() {
	p.Helper()
	p.run(`window.isOld = true`)
	p.press("#reload")
	p.waitUntil("a reload", func() bool {
		isNew, _ := p.driver.evaluate(`String(!window.isOld && document.readyState === 'complete')`) // fails between documents
		return isNew == "true"
	})
	p.settle()
}

// upload puts other contents in the place of a file, and lets the browser cache them.
func (p *proxy) upload(name string, content []byte) {
	p.replace(name, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=3600")
		http.ServeContent(w, r, cmp.Or(name, "index.html"), time.Time{}, bytes.NewReader(content))
	})
}

// anotherProgram returns a program that would run, but is of another build: it ends in an empty custom section.
func anotherProgram(t *testing.T) []byte { return append(readSite(t, "make24.wasm"), 0, 1, 0) }

func TestFirstVisitDuringAnUpload(t *testing.T) {
	for fault, file := range map[string]struct {
		name    string
		content []byte
	}{
		"short program": {"make24.wasm", readSite(t, "make24.wasm")[:100_000]},
		"other program": {"make24.wasm", anotherProgram(t)},
		"other script":  {"words_en.js", append(readSite(t, "words_en.js"), '\n')},
	} {
		t.Run(fault, func(t *testing.T) {
			inBothBrowsers(t, static, func(p page) {
				p.proxy.upload(file.name, file.content)
				p.must(p.driver.load(p.proxy.address()))
				p.waitFor(`inView('#reload')`)
				p.check(`$$('#cards button').length === 0`)
				p.proxy.restore(file.name)
				p.tryAgain()
				p.check(`$$('#cards button').length === 4`)
			})
		})
	}
}

func TestOfflineAndAHalfFinishedUpload(t *testing.T) {
	program := anotherProgram(t)
	next := rebuild(map[string][]byte{
		"make24.wasm": program,
		"words_en.js": bytes.Replace(readSite(t, "words_en.js"), []byte("'Undo'"), []byte("'Take back'"), 1),
	}, readSite(t, "index.html"))
	next["offline.js"] = bytes.Replace(next["offline.js"], []byte("{id: '"), []byte("{id: 'next"), 1)
	inBothBrowsers(t, static, func(p page) {
		p.proxy.restore("offline.js")
		p.open("").stack("3 3 8 8", 24)
		p.tap(card(3), operator("/"), card(2))
		p.waitFor(`navigator.serviceWorker.controller?.state === 'activated'`)

		// update has the browser look for a new build, and waits until that has been kept or refused.
		update := func() string {
			p.run(`window.found = null; navigator.serviceWorker.ready.then(registration => registration.update()).then(({installing}) => {
				window.found = installing ?? {state: 'none'};
			})`)
			p.waitFor(`/none|activated|redundant/.test(found?.state)`)
			return p.text("found.state")
		}
		for name, content := range next {
			p.proxy.upload(strings.TrimSuffix(name, "index.html"), content)
		}
		for _, unfinished := range [][]byte{readSite(t, "make24.wasm"), program[:100_000]} {
			p.proxy.upload("make24.wasm", unfinished)
			p.waitUntil("the build refused", func() bool { return update() == "redundant" })
			p.open(fmt.Sprint("?visit=", len(unfinished))) // not a reload, which Firefox's driver sends past the service worker
			p.seeJust("#undo", "Undo")
			p.seeCards("3 8/3 8")
		}
		p.proxy.upload("make24.wasm", program)
		p.waitUntil("the build kept", func() bool { return update() != "redundant" })
		p.waitFor(`(caches.keys().then(names => { window.builds = names; }), window.builds?.length === 1 && builds[0].includes(' next'))`)

		p.proxy.shutDown()
		p.open("?visit=offline")
		p.seeJust("#undo", "Take back")
		p.seeCards("3 8/3 8")
		p.keys("1-22/1")
		p.seeJust("#message", "Correct! +3")
		p.open("index.html?from=home#sheets").tap("#order button")
		p.check(`shown('#print') === 'Print'`)
	})
}

func TestSlowStartIsNotBlamedOnTheRules(t *testing.T) {
	inBothBrowsers(t, static, func(p page) {
		p.open("#solve").run(`window.heldRequests = []; location.hash = '#play'`)
		p.waitFor(`heldRequests.length === 1`)
		p.pass(time.Minute) // while the worker starts
		p.run(`const [start] = heldRequests; window.heldRequests = null; start(); window.heldRequests = []`)
		p.waitFor(`heldRequests.length === 1`)
		p.seeJust("#message", "")

		p.pass(time.Minute) // while it deals
		p.settle()
		p.seeJust("#message", "That took too long. This device or the server may be busy.")
		p.run(`window.heldRequests = null`)
		p.tap("#retry")
		p.check(`$$('#cards button').length === 4`)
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
