package main

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/rows"
	"github.com/spf13/cobra"
)

// dealOptions say which puzzles to deal, as flags or as the fields of a request.
type dealOptions struct {
	deckOptions
	Level           string      `json:"level"`
	Outcome         string      `json:"outcome"`
	UnsolvableShare *float64    `json:"unsolvable_share,omitzero"`
	Shuffle         bool        `json:"shuffle,omitzero"`
	Seed            optionalInt `json:"seed"`
}

func addDealFlags(cmd *cobra.Command, o *dealOptions) {
	flags := cmd.Flags()
	choiceFlag(cmd, &o.Level, "level", "the difficulty (default: any)", "easy", "medium", "hard")
	choiceFlag(cmd, &o.Outcome, "outcome", "whether the puzzles have solutions (default: solvable)", "solvable", "unsolvable", "mixed")
	shareFlag(cmd, &o.UnsolvableShare, "unsolvable-share", "the `share` of the puzzles that have no solution, from 0 to 1")
	flags.BoolVar(&o.Shuffle, "shuffle", false, "deal each hand's numbers in a random order")
	flags.Var(&o.Seed, "seed", "deal the same puzzles each time")
	addDeckFlags(cmd, &o.deckOptions)
}

func shareFlag(cmd *cobra.Command, share **float64, name, usage string) {
	cmd.Flags().Func(name, usage, func(text string) error {
		x, err := rows.ParseNumber(text)
		*share = new(x.Float64())
		return err
	})
}

func (o dealOptions) dealer(s make24.Settings) (*make24.Dealer, error) {
	g, err := o.game()
	d := &make24.Dealer{
		Game:     g,
		Level:    make24.Level(strings.ToLower(o.Level)),
		Outcome:  make24.Outcome(strings.ToLower(o.Outcome)),
		Seed:     uint64(o.Seed.or(rand.Int64())),
		Shuffle:  o.Shuffle,
		Settings: s,
	}
	if o.UnsolvableShare == nil {
		return d, err
	}
	d.UnsolvableShare = *o.UnsolvableShare
	switch {
	case d.UnsolvableShare != 0:
		d.Outcome = cmp.Or(d.Outcome, make24.Mixed)
	case d.Outcome == make24.Mixed: // to a Dealer, a share of 0 would leave the mix to chance
		d.Outcome = make24.Solvable
	case d.Outcome == make24.Unsolvable:
		return nil, errors.New("with an unsolvable share the outcome is mixed, not unsolvable")
	}
	return d, err
}

// setOptions pick a part of a deal, for those who build sets of puzzles.
type setOptions struct {
	dealOptions
	Skip      optionalInt `json:"skip"`
	Split     string      `json:"split"`
	TestShare *float64    `json:"test_share"`
}

func addSetFlags(cmd *cobra.Command, o *setOptions) {
	cmd.Flags().Var(&o.Skip, "skip", "pass over so many puzzles of the seed's deal")
	choiceFlag(cmd, &o.Split, "split", "keep to one of two sets of hands, which share none whatever the seed", "train", "test")
	shareFlag(cmd, &o.TestShare, "test-share", "the `share` of all hands that --split keeps for testing (default 0.1)")
	addDealFlags(cmd, &o.dealOptions)
}

// dealer returns a dealer that has passed over the puzzles to skip.
func (o setOptions) dealer(ctx context.Context, s make24.Settings) (*make24.Dealer, error) {
	d, err := o.dealOptions.dealer(s)
	switch {
	case err != nil:
		return nil, err
	case o.Skip.or(0) != 0 && !o.Seed.given:
		return nil, errors.New("a skip needs a seed, as each deal without one is new")
	case o.TestShare != nil && *o.TestShare == 0:
		return nil, errors.New("the test share is above 0 and under 1, not 0")
	}
	d.Split = make24.Split(strings.ToLower(o.Split))
	if o.TestShare != nil {
		d.TestShare = *o.TestShare
	}
	return d, d.Skip(ctx, o.Skip.or(0))
}
