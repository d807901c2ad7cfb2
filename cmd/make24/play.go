package main

import (
	"errors"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/game"
	"example.com/make24/cmd/internal/terminal"
	"github.com/spf13/cobra"
)

func (a *app) playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play [challenge|practice|timed|daily]",
		Short: "Play in the terminal",
		Long: `Play in the terminal, in the language of your locale. The modes:

  challenge   ten hands; type an answer or a step, hear why it is wrong, try again (the default)
  practice    hints on request, for as long as you like
  timed       as many hands as you can before the clock runs out
  daily       today's hand, the same for everyone

A hand scores 1, 2 or 3 by its level, less 1 for each hint. A skip ends your streak.
Countdown scores 10 for the target, and 7 or 5 if you declare a number within 5 or 10 of it.`,
		Example: `  make24 play
  make24 play practice --level easy --lang zh
  make24 play timed --time 1m --game countdown --large 2`,
		Args: cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
	}
	for _, mode := range game.Modes {
		cmd.ValidArgs = append(cmd.ValidArgs, string(mode))
	}
	var options playOptions
	options.addFlags(cmd)
	flags := cmd.Flags()
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		mode := game.Challenge
		if len(args) == 1 {
			mode = game.Mode(args[0])
		} else if flags.Changed("time") {
			mode = game.Timed
		}
		if !flags.Changed("lang") {
			a.lang = terminal.LocaleLanguage()
		}
		setup, err := options.setup(mode)
		if err != nil {
			return err
		}
		round, err := game.Start(cmd.Context(), setup)
		if err != nil {
			return err
		}
		c := terminal.NewConsole(a.stdin, a.stdout, mode == game.Timed)
		defer c.Close()
		return terminal.Play(cmd.Context(), round, c, a.lang)
	}
	return cmd
}

type playOptions struct {
	ask.DealOptions
	hands  int
	length time.Duration
}

func (o *playOptions) addFlags(cmd *cobra.Command) {
	cmd.Flags().IntVar(&o.hands, "count", 0, "the count of hands in the round (default: 10 in a challenge)")
	cmd.Flags().DurationVar(&o.length, "time", game.TimedLength, "the length of a timed round")
	addDealFlags(cmd, &o.DealOptions)
}

func (o *playOptions) setup(mode game.Mode) (game.Setup, error) {
	if o.hands < 0 || o.length <= 0 {
		return game.Setup{}, errors.New("--count and --time must be positive")
	}
	if mode == game.Daily && (o.hands > 1 || o.Seed.Given || o.Level != "") {
		return game.Setup{}, errors.New("the daily puzzle is one hand, which the date picks; leave out --count, --level and --seed")
	}
	dealer, err := o.Dealer(make24.Settings{})
	if err != nil {
		return game.Setup{}, err
	}
	return game.Setup{Mode: mode, Scoring: ask.ScoringOf(o.Game), Dealer: *dealer, Hands: o.hands, Length: o.length, Date: time.Now()}, nil
}
