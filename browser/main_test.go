// Package browser tests both forms of the page, served and static, in Chromium and Firefox.
// It is a module of its own, so that the library's tests need no browser.
//
// No test waits for a set time or measures one: the page's clock is the test's (testdata/harness.js), and each
// step waits for its result.
package browser

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"log"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var screenshots = flag.String("screenshots", "", "save screenshots in this folder")

// patience is how long to wait for what must happen. Only a failing test waits so long.
const patience = time.Minute

// What all tests share.
var (
	program  string // the command, built from this tree
	site     string // the folder of the static site, built from this tree
	server   *url.URL
	chromium context.Context
)

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		log.Fatal(err)
	}
}

func run(m *testing.M) error {
	folder, err := os.MkdirTemp("", "make24")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	program = filepath.Join(folder, "make24")
	if out, err := exec.Command("go", "build", "-C", "..", "-o", program, "./cmd/make24").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	site = filepath.Join(folder, "site")
	if out, err := exec.Command("go", "run", "-C", "..", "./cmd/site", site).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	if err := addHarnessToSite(); err != nil {
		return err
	}
	stopServer, err := startServer()
	if err != nil {
		return err
	}
	defer stopServer()
	stopChromium, err := startChromium()
	defer stopChromium()
	if err != nil {
		return err
	}
	defer func() { stopFirefox() }()
	m.Run()
	return nil
}

func startServer() (stop func(), err error) {
	serve := exec.Command(program, "serve", "--listen", "127.0.0.1:0", "--timeout", patience.String())
	notes, err := serve.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := serve.Start(); err != nil {
		return nil, err
	}
	stop = func() {
		serve.Process.Kill()
		serve.Wait()
	}
	line, _ := bufio.NewReader(notes).ReadString('\n')
	address, isListening := strings.CutPrefix(strings.TrimSpace(line), "Listening on http://")
	if !isListening {
		stop()
		return nil, fmt.Errorf("the server said %q", line)
	}
	server = &url.URL{Scheme: "http", Host: address}
	return stop, nil
}
