package main

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/internal/game"
	"example.com/make24/cmd/internal/terminal"
	"github.com/spf13/cobra"
)

// A script is a player with a fake clock. Its moves are "> text", or "~ 30s" to let time pass.
type script struct {
	strings.Builder
	moves []string
	clock time.Time
}

func (s *script) Paint(_ terminal.Style, text string) string { return text }

func (s *script) Now() time.Time { return s.clock }

func (s *script) Ask(context.Context, time.Time) (string, error) {
	for len(s.moves) > 0 {
		move := s.moves[0]
		s.moves = s.moves[1:]
		s.WriteString(move + "\n")
		if typed, ok := strings.CutPrefix(move, "> "); ok {
			return typed, nil
		}
		wait, err := time.ParseDuration(strings.TrimPrefix(move, "~ "))
		if err != nil {
			return "", err
		}
		s.clock = s.clock.Add(wait)
	}
	return "", io.EOF
}

// The first line of a game's transcript gives its mode and flags.
func TestGames(t *testing.T) {
	checkGolden(t, "testdata/*.game", func(t *testing.T, lines []string) string {
		player := &script{clock: time.Now(), moves: slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
			return !strings.HasPrefix(line, "> ") && !strings.HasPrefix(line, "~ ")
		})}
		player.WriteString(lines[0] + "\n")
		round, lang := startRound(t, lines[0])
		if err := terminal.Play(t.Context(), round, player, lang); err != nil {
			t.Fatal(err)
		}
		return player.String()
	})
}

func startRound(t *testing.T, commandLine string) (*game.Round, make24.Language) {
	var (
		a       app
		options playOptions
		cmd     cobra.Command
	)
	options.addFlags(&cmd)
	a.addLanguageFlag(&cmd)
	words := csv.NewReader(strings.NewReader(commandLine))
	words.Comma = ' '
	args, err := words.Read()
	if err := errors.Join(err, cmd.ParseFlags(args)); err != nil {
		t.Fatal(err)
	}
	setup, err := options.setup(game.Mode(args[0]))
	if err != nil {
		t.Fatal(err)
	}
	round, err := game.Start(t.Context(), setup)
	if err != nil {
		t.Fatal(err)
	}
	return round, a.lang
}

func TestGameFollowsTheLocale(t *testing.T) {
	for _, c := range []struct{ all, messages, lang, flag, want string }{
		{"", "", "zh_CN.UTF-8", "", "得分"},
		{"", "zh_TW.UTF-8", "en_GB.UTF-8", "", "得分"},
		{"C", "", "zh_CN.UTF-8", "", "Score"},
		{"", "", "fr_FR.UTF-8", "", "Score"},
		{"", "", "zh_CN.UTF-8", " --lang en", "Score"},
		{"", "", "C.UTF-8", " --lang zh", "得分"},
	} {
		t.Setenv("LC_ALL", c.all)
		t.Setenv("LC_MESSAGES", c.messages)
		t.Setenv("LANG", c.lang)
		if stdout, _, status := execute(t, t.Context(), "make24 play"+c.flag, "q\n"); status != 0 || !strings.Contains(stdout, c.want) {
			t.Errorf("%+v: got exit status %d and\n%s", c, status, stdout)
		}
	}
}

// playSilently runs a game whose player has started a line, and never ends it.
func playSilently(t *testing.T, ctx context.Context, stdout io.Writer, args ...string) (stderr string, status int) {
	stdin, typist := io.Pipe()
	defer typist.Close()
	go io.WriteString(typist, "(1 + ")
	var notes strings.Builder
	status = (&app{stdin: stdin, stdout: stdout, stderr: &notes}).run(ctx, append([]string{"play", "--lang", "en"}, args...))
	return notes.String(), status
}

func TestClockEndsARoundInMidAnswer(t *testing.T) {
	var stdout strings.Builder
	if _, status := playSilently(t, t.Context(), &stdout, "--time", "10ms"); status != 0 || !strings.Contains(stdout.String(), "Time is up.") {
		t.Errorf("got exit status %d and\n%s", status, &stdout)
	}
}

// A screen calls a function with each text that is written to it.
type screen func(text string) error

func (s screen) Write(text []byte) (int, error) { return len(text), s(string(text)) }

func TestFailedWriteEndsTheGame(t *testing.T) {
	full := screen(func(string) error { return errors.New("the disk is full") })
	if stderr, status := playSilently(t, t.Context(), full); status != exitBad || !strings.Contains(stderr, "the disk is full") {
		t.Errorf("got exit status %d and %q", status, stderr)
	}
}

func TestEndlessLineEndsTheGame(t *testing.T) {
	_, stderr, status := execute(t, t.Context(), "make24 play", strings.Repeat("1", 100_000))
	if status != exitBad || !strings.Contains(stderr, "longer than 65536 bytes") {
		t.Errorf("got exit status %d and %q", status, stderr)
	}
}

func TestInterruptEndsTheGameWithItsTally(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	var last string
	_, status := playSilently(t, ctx, screen(func(text string) error {
		interrupt()
		last = text
		return nil
	}))
	if status != exitInterrupted || !strings.HasPrefix(last, "Solved 0 of 0.") {
		t.Errorf("got exit status %d after %q", status, last)
	}
}
