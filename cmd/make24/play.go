package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/make24/internal/game"
	"github.com/spf13/cobra"
)

func (a *app) playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play [challenge|practice|timed]",
		Short: "Play in the terminal",
		Long: `Play in the terminal. The modes:

  challenge   ten hands; type an answer, hear why it is wrong, try again (the default)
  practice    hints on request, for as long as you like
  timed       as many hands as you can before the clock runs out

A hand scores 1, 2 or 3 by its level, less 1 for each hint. A skip ends your streak.`,
		Example: `  make24 play
  make24 play practice --level easy
  make24 play timed --time 1m --game countdown`,
		ValidArgs: []string{string(game.Challenge), string(game.Practice), string(game.Timed)},
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
	}
	round, flags := &game.Round{Mode: game.Challenge, Now: time.Now}, cmd.Flags()
	var options dealOptions
	flags.IntVar(&round.Hands, "count", 0, "end the round after so many hands (default: 10 in a challenge)")
	flags.DurationVar(&round.Duration, "time", 2*time.Minute, "the length of a timed round")
	options.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if len(args) == 1 {
			round.Mode = game.Mode(args[0])
		} else if flags.Changed("time") {
			round.Mode = game.Timed
		}
		if round.Hands < 0 || round.Duration <= 0 {
			return errors.New("--count and --time must be positive")
		}
		if round.Mode == game.Challenge && round.Hands == 0 {
			round.Hands = 10
		}
		if round.Dealer, err = options.dealer(make24.Settings{}); err != nil {
			return err
		}
		c := a.newConsole()
		return (&host{round, c, c.paint}).play(cmd.Context())
	}
	return cmd
}

// A player is the other side of a game.
type player interface {
	say(line string)
	// ask returns the player's next line. It returns io.EOF if they leave, and game.ErrOver if the clock runs out first.
	ask(ctx context.Context, r *game.Round) (string, error)
}

// A host puts a round into words.
type host struct {
	*game.Round
	player
	paint func(style, string) string
}

func (h *host) play(ctx context.Context) error {
	if err := h.Start(ctx); err != nil {
		return err
	}
	h.say(describeRules(h.Dealer.Game.Rules))
	h.showHelp()
	h.showHand()
	for !h.Over() {
		line, err := h.ask(ctx, h.Round)
		if err == nil {
			err = h.move(ctx, line)
		}
		if errors.Is(err, io.EOF) || errors.Is(err, game.ErrOver) || ctx.Err() != nil {
			break
		} else if err != nil {
			return err
		}
	}
	if h.TimeIsUp() {
		h.say(h.paint(bad, "Time is up."))
		solutions, _ := h.Solutions(ctx)
		h.showSolutions("Solution", solutions)
	}
	h.say("")
	h.say(h.paint(bold, fmt.Sprintf("Solved %d of %d. Score %d, best streak %d.", h.Solved, h.Played, h.Score, h.BestStreak)))
	return nil
}

// move carries out one line from the player.
func (h *host) move(ctx context.Context, line string) (err error) {
	var turn game.Turn
	switch strings.ToLower(strings.TrimSpace(line)) {
	case "":
		return nil
	case "quit", "exit":
		return io.EOF
	case "help", "?":
		h.showHelp()
		return nil
	case "hint":
		turn, err = h.Hint(ctx)
	case "skip":
		turn, err = h.Skip(ctx)
	default:
		turn, err = h.Answer(ctx, line)
	}
	switch {
	case errors.Is(err, game.ErrNoHints):
		h.say("Hints are for practice: make24 play practice")
	case err != nil:
		return err
	case turn.Hint != "":
		h.say("Hint: " + turn.Hint)
	case turn.Verdict.Correct:
		h.say(h.paint(good, fmt.Sprintf("Correct! +%d", turn.Points)))
		h.showSolutions("Other solution", turn.Others)
	case turn.Finished && len(turn.Others) == 0:
		h.say("That one has no solution.")
	case turn.Finished:
		h.showSolutions("Solution", turn.Others)
	default:
		h.showFault(line, turn.Verdict)
	}
	if turn.Finished && !h.Over() {
		h.showHand()
	}
	return nil
}

func (h *host) showHelp() {
	words := `"no solution", skip or quit`
	if h.Mode == game.Practice {
		words = "hint, " + words
	}
	h.say("Type an answer such as (1 + 2) * 8, or " + words + ".")
}

func (h *host) showHand() {
	count := fmt.Sprintf("Hand %d", h.Played+1)
	if h.Hands > 0 {
		count += fmt.Sprintf(" of %d", h.Hands)
	}
	if h.Hand.Level != "" && h.Dealer.Outcome != make24.Mixed { // a level would give away that there is a solution
		count += fmt.Sprintf(" (%s)", h.Hand.Level)
	}
	var top, middle, bottom string
	for _, x := range h.Hand.Puzzle.Numbers {
		face := fmt.Sprintf(" %2s ", x)
		edge := strings.Repeat("─", len(face))
		top, middle, bottom = top+" ┌"+edge+"┐", middle+" │"+h.paint(bold, face)+"│", bottom+" └"+edge+"┘"
	}
	h.say("")
	h.say(h.paint(faint, fmt.Sprintf("%s   Score %d   Streak %d", count, h.Score, h.Streak)))
	h.say(top)
	h.say(middle + "  make " + h.paint(bold, h.Hand.Puzzle.Target.String()))
	h.say(bottom)
}

func (h *host) showFault(answer string, v make24.Verdict) {
	h.say(h.paint(bad, "Not yet: "+printable(v.Message)+"."))
	if v.Reason == make24.ReasonSyntax {
		for _, line := range pointAt(answer, &v.Offset) {
			h.say(line)
		}
	}
}

func (h *host) showSolutions(label string, solutions []make24.Expr) {
	const mostShown = 5
	if len(solutions) == 0 {
		return
	} else if len(solutions) > 1 {
		label += "s"
	}
	h.say(label + ":")
	for _, e := range solutions[:min(len(solutions), mostShown)] {
		h.say(indent + e.String())
	}
	if len(solutions) > mostShown {
		h.say(fmt.Sprintf("%sand %d more", indent, len(solutions)-mostShown))
	}
}
