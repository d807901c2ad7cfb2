package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"example.com/make24/cmd/make24/internal/game"
	"golang.org/x/term"
)

// A console is a player at a terminal, with line editing, or at the other end of a pipe.
type console struct {
	*app
	editor *term.Terminal // nil for a pipe
	lines  *bufio.Scanner
	colour bool
}

func (a *app) newConsole() *console {
	c := &console{app: a, lines: bufio.NewScanner(a.stdin)}
	c.colour = showsOnTerminal(a.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	if isTerminal(a.stdin) && showsOnTerminal(a.stdout) {
		c.editor = term.NewTerminal(struct {
			io.Reader
			io.Writer
		}{a.stdin, a.stdout}, "")
	}
	return c
}

// A style is the code of a colour or weight on a terminal.
type style int

const (
	bold  style = 1
	faint style = 2
	bad   style = 31
	good  style = 32
)

func (c *console) paint(s style, text string) string {
	if !c.colour {
		return text
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m", s, text)
}

func (c *console) say(line string) { fmt.Fprintln(c.stdout, line) }

func (c *console) ask(ctx context.Context, r *game.Round) (line string, err error) {
	if c.editor == nil {
		return c.await(ctx, r, func() (string, error) {
			if !c.lines.Scan() {
				return "", cmp.Or(c.lines.Err(), io.EOF)
			}
			return c.lines.Text(), nil
		})
	}
	// The terminal is raw only while a line is typed, so that Ctrl-C can stop a long search.
	fd := int(c.stdin.(descriptor).Fd())
	state, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	if width, height, err := term.GetSize(fd); err == nil && width > 0 {
		c.editor.SetSize(width, height)
	}
	c.editor.SetPrompt(prompt(r))
	line, err = c.await(ctx, r, c.editor.ReadLine)
	if restoreErr := term.Restore(fd, state); err == nil || errors.Is(err, term.ErrPasteIndicator) {
		return line, restoreErr
	}
	c.say("") // leaves the line that was cut short
	return "", err
}

// await returns what read does, unless the clock or the context ends first. Nothing is read after that.
func (c *console) await(ctx context.Context, r *game.Round, read func() (string, error)) (string, error) {
	type result struct {
		line string
		err  error
	}
	typed := make(chan result, 1)
	go func() {
		line, err := read()
		typed <- result{line, err}
	}()
	for !r.TimeIsUp() {
		var tick <-chan time.Time
		if r.Mode == game.Timed {
			tick = time.After(r.TimeLeft() % time.Second)
		}
		select {
		case got := <-typed:
			return got.line, got.err
		case <-ctx.Done():
			return "", ctx.Err()
		case <-tick:
			if c.editor != nil {
				c.editor.SetPrompt(prompt(r))
				c.editor.Write(nil) // redraws the line
			}
		}
	}
	return "", game.ErrOver
}

func prompt(r *game.Round) string {
	if r.Mode != game.Timed {
		return "> "
	}
	seconds := int((r.TimeLeft() + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d > ", seconds/60, seconds%60)
}
