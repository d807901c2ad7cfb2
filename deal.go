package make24

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

// A Dealer deals puzzles of a game. Its Game and Seed are read at its first use. If another field
// changes later, it goes on from where it is, with the puzzles that fit now; a PoolSize may then be
// amiss. Unlike all else in this package, it is for one goroutine at a time.
//
// Every puzzle that fits the request is equally likely, and none comes again until all have been
// dealt. The same fields give the same puzzles, whatever the Settings. A Dealer's memory does not
// grow as it deals, and it can be saved and resumed: see [Dealer.MarshalJSON].
type Dealer struct {
	Game     Game
	Level    Level   // of the solvable puzzles; "" for any. A level needs a hand that [Rate] takes.
	Seed     uint64  // for different puzzles each run, use rand.Uint64()
	Outcome  Outcome // "" for Solvable, or for Mixed if there is an UnsolvableShare
	Settings Settings

	// UnsolvableShare, if above 0, is the share of the puzzles that have no solution, at most 1.
	// It is kept to the nearest puzzle after every ten.
	UnsolvableShare float64

	// Split, if not "", keeps to the hands for training or to those for testing. A hand's side
	// depends only on its numbers and on TestShare: never on their order, the seed, the target or the rules.
	Split Split

	// TestShare is the share of all hands that a Split sets aside for testing, under 1. Zero means 0.1.
	TestShare float64

	// Shuffle deals each hand's numbers in a random order. It does nothing if the rules fix their order.
	Shuffle bool

	request *dealRequest // the fields above, as they were at the last use
	place   dealerPlace
}

// A dealerPlace is how far a Dealer has come.
type dealerPlace struct {
	main       walk
	unsolvable walk // supplies an UnsolvableShare
}

func (p *dealerPlace) dealt() int64 { return p.main.dealt() + p.unsolvable.dealt() }

// maxDealt keeps the counts of puzzles from overflowing, and exact in JavaScript.
const maxDealt = 1 << 53

// Deal returns the next puzzle. If no puzzle of the game fits the request, it returns [ErrInvalid].
// In a game too large to try in full, it returns [ErrLimit] after two seconds without a fit, or
// thirty once there has been one. After any error, the next call searches on from the same place.
func (d *Dealer) Deal(ctx context.Context) (Deal, error) {
	if err := cmp.Or(d.start(), ctx.Err()); err != nil {
		return Deal{}, err
	}
	r, turn := d.request, d.place.dealt()
	w, outcome := &d.place.main, r.mainOutcome()
	if r.isUnsolvableTurn(turn) {
		w, outcome = &d.place.unsolvable, Unsolvable
	}
	deal, err := w.next(ctx, dealSearch{dealRequest: r, settings: d.Settings, outcome: outcome})
	if err != nil {
		return Deal{}, err
	}
	deal.Puzzle.Numbers = r.arrange(deal.Puzzle.Numbers, turn)
	return deal, nil
}

// Skip passes over the next n puzzles or, if it returns an error, over none.
// It has to search them, but never more than two passes through all that fit the request.
func (d *Dealer) Skip(ctx context.Context, n int64) error {
	if err := cmp.Or(d.start(), ctx.Err()); err != nil {
		return err
	}
	switch {
	case n < 0:
		return fmt.Errorf("%w: a count of puzzles cannot be %d", ErrInvalid, n)
	case n >= maxDealt-d.place.dealt():
		return fmt.Errorf("%w: a dealer counts up to %d puzzles", ErrLimit, int64(maxDealt))
	}
	r, place := d.request, d.place
	unsolvable := r.unsolvableTurns(place.dealt()+n) - r.unsolvableTurns(place.dealt())
	search := dealSearch{dealRequest: r, settings: d.Settings, outcome: r.mainOutcome(), isSkipping: true}
	if err := place.main.skip(ctx, search, n-unsolvable); err != nil {
		return err
	}
	search.outcome = Unsolvable
	if err := place.unsolvable.skip(ctx, search, unsolvable); err != nil {
		return err
	}
	d.place = place
	return nil
}

// Nth returns puzzle n of the seed's deal, counting from 0, however far d has come. It does not
// move d, and costs as much as [Dealer.Skip]. With the number of a day, it gives a daily puzzle.
func (d *Dealer) Nth(ctx context.Context, n int64) (Deal, error) {
	if err := cmp.Or(d.start(), ctx.Err()); err != nil {
		return Deal{}, err
	}
	fresh := *d
	fresh.place = dealerPlace{}
	if err := fresh.Skip(ctx, n); err != nil {
		return Deal{}, err
	}
	return fresh.Deal(ctx)
}

// start brings d's request up to date with its fields.
func (d *Dealer) start() error {
	choice := dealChoice{d.Level, d.Outcome, d.UnsolvableShare, d.Split, d.TestShare, d.Shuffle}
	r := dealRequest{game: d.Game, seed: d.Seed, patience: 2 * time.Second}
	if d.request != nil {
		if d.request.asked == choice {
			return nil
		}
		r = *d.request
	}
	changed, err := r.with(choice)
	if err != nil {
		return err
	}
	d.request = changed
	d.place.main.ahead, d.place.unsolvable.ahead = nil, nil // they were examined for the old request
	return nil
}
