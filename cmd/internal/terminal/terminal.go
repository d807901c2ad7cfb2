// Package terminal has the game that is played in a terminal, and what else depends on one: progress bars and the locale.
package terminal

import (
	"cmp"
	"io"
	"os"
	"strings"
	"time"

	"github.com/rivo/uniseg"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
)

// descriptor is what a stream has if it may be a terminal.
type descriptor interface{ Fd() uintptr }

// IsTerminal reports whether the input comes from a terminal.
func IsTerminal(r io.Reader) bool {
	f, ok := r.(descriptor)
	return ok && term.IsTerminal(int(f.Fd()))
}

// ShowsOnTerminal reports whether the output goes to a terminal.
func ShowsOnTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && IsTerminal(f)
}

// LocaleLanguage returns the language of the user's locale, by the POSIX order of variables, or English if the game lacks it.
func LocaleLanguage() make24.Language {
	lang, err := make24.ParseLanguage(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), systemLocale()))
	if err != nil {
		return make24.English
	}
	return lang
}

// Indent starts a line of text that belongs to the one above.
const Indent = "    "

// PointAt returns the line of an answer that holds the offset, with a mark under that place.
func PointAt(answer string, offset *int) []string {
	if offset == nil || strings.TrimSpace(answer) == "" {
		return nil
	}
	const around = 36 // characters on each side
	before := []rune(phrase.Printable(answer[strings.LastIndexByte(answer[:*offset], '\n')+1 : *offset]))
	rest, _, _ := strings.Cut(answer[*offset:], "\n")
	after := []rune(phrase.Printable(rest))
	lead := string(before[max(0, len(before)-around):])
	return []string{
		Indent + lead + string(after[:min(len(after), around)]),
		Indent + strings.Repeat(" ", uniseg.StringWidth(lead)) + "^",
	}
}

// A Progress is a bar on standard error, which appears once the work has proved long.
// A nil Progress shows nothing.
type Progress struct {
	terminal io.Writer
	label    string
	from     time.Time
	bar      *progressbar.ProgressBar
}

// NewProgress returns nil unless stderr is a terminal that knows escapes.
func NewProgress(stderr io.Writer, label string) *Progress {
	if !ShowsOnTerminal(stderr) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	return &Progress{terminal: stderr, label: label, from: time.Now().Add(200 * time.Millisecond)}
}

// Show draws the bar, or a spinner if the total is -1.
func (p *Progress) Show(done, total int64) {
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

// Hook returns Show in the form that Settings takes.
func (p *Progress) Hook() func(done, total int) {
	if p == nil {
		return nil
	}
	return func(done, total int) { p.Show(int64(done), int64(total)) }
}

// Erase clears the bar's line, until it is next shown.
func (p *Progress) Erase() {
	if p != nil && p.bar != nil {
		io.WriteString(p.terminal, "\r\x1b[K") // also takes away the ^C that a terminal echoes
	}
}
