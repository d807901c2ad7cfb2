package terminal

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/mattn/go-runewidth"
	"github.com/peterh/liner"
)

// A Console is a player at a terminal, with line editing, or at the other end of a pipe.
type Console struct {
	stdout   io.Writer
	readLine func() (string, error)
	editor   *liner.State // nil for a pipe
	escapes  bool         // the output may move the cursor
	colour   bool
}

// NewConsole takes over the terminal, if there is one, until Close.
func NewConsole(stdin io.Reader, stdout io.Writer, isTimed bool) *Console {
	c := &Console{stdout: stdout}
	c.escapes = ShowsOnTerminal(stdout) && takesEscapes()
	c.colour = c.escapes && os.Getenv("NO_COLOR") == ""
	if !IsTerminal(stdin) || !ShowsOnTerminal(stdout) {
		c.readLine = scanLines(stdin)
		return c
	}
	runewidth.DefaultCondition.EastAsianWidth = false // terminals give × and ÷ one column, even in a Chinese locale
	c.editor = liner.NewLiner()
	c.editor.SetCtrlCAborts(true)
	c.editor.SetMultiLineMode(!isTimed) // the clock is drawn one line above the cursor
	c.readLine = c.editLine
	return c
}

// Close gives the terminal back as it was.
func (c *Console) Close() {
	if c.editor != nil {
		c.editor.Close()
	}
}

func scanLines(r io.Reader) func() (string, error) {
	lines := bufio.NewScanner(r)
	return func() (string, error) {
		if lines.Scan() {
			return lines.Text(), nil
		}
		if errors.Is(lines.Err(), bufio.ErrTooLong) {
			return "", fmt.Errorf("a line of the input is longer than %d bytes", bufio.MaxScanTokenSize)
		}
		return "", cmp.Or(lines.Err(), io.EOF)
	}
}

func (c *Console) editLine() (string, error) {
	line, err := c.editor.Prompt("> ")
	if errors.Is(err, liner.ErrPromptAborted) {
		return "", context.Canceled // while the editor reads, Ctrl-C is a key and not a signal
	}
	if line != "" {
		c.editor.AppendHistory(line)
	}
	return line, err
}

// A Style is the code of a colour or weight on a terminal.
type Style int

const (
	bold  Style = 1
	faint Style = 2
	bad   Style = 31
	good  Style = 32
	made  Style = 33
)

func (c *Console) Paint(s Style, text string) string {
	if !c.colour {
		return text
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m", s, text)
}

func (c *Console) Write(text []byte) (int, error) { return c.stdout.Write(text) }

func (c *Console) Now() time.Time { return time.Now() }

func (c *Console) Ask(ctx context.Context, deadline time.Time) (string, error) {
	if c.editor == nil {
		return c.await(ctx, deadline)
	}
	if !deadline.IsZero() {
		fmt.Fprintln(c, clockFace(time.Until(deadline)))
	}
	line, err := c.await(ctx, deadline)
	if err != nil {
		fmt.Fprintln(c) // leaves the line that was cut short
	}
	return line, err
}

// await returns the next line, unless the deadline or the context comes first. Nothing may be read after that.
func (c *Console) await(ctx context.Context, deadline time.Time) (string, error) {
	type result struct {
		line string
		err  error
	}
	typed := make(chan result, 1)
	go func() {
		line, err := c.readLine()
		typed <- result{line, err}
	}()
	for {
		var tick <-chan time.Time
		if !deadline.IsZero() {
			tick = time.After(time.Until(deadline) % time.Second)
		}
		select {
		case got := <-typed:
			return got.line, got.err
		case <-ctx.Done():
			return "", ctx.Err()
		case <-tick:
			left := time.Until(deadline)
			c.redrawClock(left)
			if left <= 0 {
				return "", errTimeIsUp
			}
		}
	}
}

func (c *Console) redrawClock(left time.Duration) {
	const saveCursor, lineAbove, clearRest, restoreCursor = "\x1b7", "\x1b[A\r", "\x1b[K", "\x1b8"
	if c.editor != nil && c.escapes {
		fmt.Fprint(c, saveCursor+lineAbove+clockFace(left)+clearRest+restoreCursor)
	}
}

func clockFace(left time.Duration) string {
	seconds := int((max(0, left) + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
