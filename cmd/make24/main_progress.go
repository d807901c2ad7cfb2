package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A progress is a bar on standard error, which appears once the work has proved long.
// A nil progress shows nothing.
type progress struct {
	terminal io.Writer
	label    string
	from     time.Time
	bar      *progressbar.ProgressBar
}

// newProgress returns nil unless stderr is a terminal that knows escapes.
func newProgress(stderr io.Writer, label string) *progress {
	if !showsOnTerminal(stderr) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	return &progress{terminal: stderr, label: label, from: time.Now().Add(200 * time.Millisecond)}
}

// show draws the bar, or a spinner if the total is -1.
func (p *progress) show(done, total int64) {
	if p == nil || time.Now().Before(p.from) {
		return
	}
	if p.bar == nil || p.bar.GetMax64() != total {
		p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(p.label),
			progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
	}
	p.bar.Set64(done)
}

// hook returns show in the form that Settings takes.
func (p *progress) hook() func(done, total int) {
	if p == nil {
		return nil
	}
	return func(done, total int) { p.show(int64(done), int64(total)) }
}

// erase clears the bar's line, until it is next shown.
func (p *progress) erase() {
	if p != nil && p.bar != nil {
		io.WriteString(p.terminal, "\r\x1b[K") // also takes away the ^C that a terminal echoes
	}
}
