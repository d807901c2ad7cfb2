package main

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/make24/internal/game"
)

// A script is a player with a fake clock. Its moves are "> text", or "~ 30s" to let time pass.
type script struct {
	moves []string
	now   time.Time
	said  strings.Builder
}

func (s *script) say(line string) { s.said.WriteString(line + "\n") }

func (s *script) ask(context.Context, *game.Round) (string, error) {
	for len(s.moves) > 0 {
		move := s.moves[0]
		s.moves = s.moves[1:]
		s.say(move)
		if typed, ok := strings.CutPrefix(move, "> "); ok {
			return typed, nil
		}
		wait, err := time.ParseDuration(move[len("~ "):])
		if s.now = s.now.Add(wait); err != nil {
			return "", err
		}
	}
	return "", io.EOF
}

// The first line of a game's transcript gives its mode, and the outcome of its hands.
func TestGames(t *testing.T) {
	checkGolden(t, "testdata/*.game", func(t *testing.T, lines []string) string {
		mode, outcome, _ := strings.Cut(lines[0], " ")
		player := &script{moves: slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
			return !strings.HasPrefix(line, "> ") && !strings.HasPrefix(line, "~ ")
		})}
		player.say(lines[0])
		round := &game.Round{
			Mode: game.Mode(mode), Duration: time.Minute, Now: func() time.Time { return player.now },
			Dealer: &make24.Dealer{Game: make24.Classic(), Seed: 1, Outcome: make24.Outcome(outcome)},
		}
		if round.Mode == game.Challenge {
			round.Hands = 3
		}
		if err := (&host{round, player, new(console).paint}).play(t.Context()); err != nil {
			t.Fatal(err)
		}
		return player.said.String()
	})
}

// A silent player must not hold the round open.
func TestClockEndsARoundInMidAnswer(t *testing.T) {
	stdin, typist := io.Pipe()
	defer typist.Close()
	go io.WriteString(typist, "(1 + ")
	var stdout strings.Builder
	status := (&app{stdin: stdin, stdout: &stdout, stderr: &stdout}).run(t.Context(), []string{"play", "timed", "--time", "10ms"})
	if status != 0 || !strings.Contains(stdout.String(), "Time is up.") {
		t.Errorf("got exit status %d and\n%s", status, &stdout)
	}
}
