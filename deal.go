package make24

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"sort"
)

// A Dealer deals puzzles of a game. Set its fields before the first call of
// [Dealer.Deal], and leave them so. Unlike all else in this package, it is for one goroutine at a time.
//
// Every puzzle that fits the request is equally likely, and none comes again
// until all have been dealt. The same fields give the same puzzles.
type Dealer struct {
	Game     Game
	Level    Level   // of the solvable puzzles; "" for any. A level needs a hand that [Rate] takes.
	Seed     uint64  // for different puzzles each run, use rand.Uint64()
	Outcome  Outcome // "" for Solvable
	Settings Settings

	game   Game // as it was when the fields below were worked out
	random *rand.Rand
	piles  []pile
	counts [][]float64 // from countHands
	drawn  map[string]bool
	dealt  int // since drawn was last emptied
}

// An Outcome says whether a [Dealer]'s puzzles have solutions.
type Outcome string

// The outcomes.
const (
	Solvable   Outcome = "solvable"   // always
	Unsolvable Outcome = "unsolvable" // never
	Mixed      Outcome = "mixed"      // either: every puzzle without a solution fits, whatever the level
)

// A Deal is a puzzle that has been dealt, with its numbers in ascending order.
type Deal struct {
	Puzzle   Puzzle `json:"puzzle"`
	Solvable bool   `json:"solvable"`
	Solution Expr   `json:"solution"` // if Solvable; the simplest, for up to five numbers
	Level    Level  `json:"level"`    // "" if it is not Solvable, or too large to rate
}

// Deal returns the next puzzle. If no puzzle of the game fits the request, it returns
// [ErrInvalid]; if it gives up on a game too large to try in full, [ErrLimit].
func (d *Dealer) Deal(ctx context.Context) (Deal, error) {
	if d.random == nil {
		if err := d.start(); err != nil {
			return Deal{}, err
		}
	}
	pool := d.counts[0][d.game.Size] * d.game.targets()
	for tried := 0; tried < d.patience(); {
		if err := ctx.Err(); err != nil {
			return Deal{}, err
		}
		if float64(len(d.drawn)) >= pool {
			if d.dealt == 0 {
				return Deal{}, fmt.Errorf("%w: none of the game's %.0f puzzles is %s", ErrInvalid, pool, d.request())
			}
			clear(d.drawn)
			d.dealt = 0
		}
		p, key := d.draw()
		if d.drawn[key] {
			continue
		}
		deal, fits, err := d.examine(ctx, p)
		if err != nil {
			return Deal{}, err
		}
		d.drawn[key] = true
		if tried++; fits {
			d.dealt++
			return deal, nil
		}
	}
	return Deal{}, fmt.Errorf("%w: none of %d puzzles tried is %s", ErrLimit, d.patience(), d.request())
}

func (d *Dealer) start() error {
	if err := d.Game.validate(); err != nil {
		return err
	}
	switch {
	case d.Outcome != "" && d.Outcome != Solvable && d.Outcome != Unsolvable && d.Outcome != Mixed:
		return fmt.Errorf("%w: the outcome is solvable, unsolvable or mixed, not %s", ErrInvalid, excerpt(string(d.Outcome)))
	case d.Level == "":
	case d.Level != Easy && d.Level != Medium && d.Level != Hard:
		return fmt.Errorf("%w: the level is easy, medium or hard, not %s", ErrInvalid, excerpt(string(d.Level)))
	case d.Outcome == Unsolvable:
		return fmt.Errorf("%w: an unsolvable puzzle has no level", ErrInvalid)
	default:
		if err := d.Game.Rules.validateRating(d.Game.Size); err != nil {
			return err
		}
	}
	d.game, d.piles = d.Game, d.Game.piles()
	d.counts = countHands(d.piles, d.Game.Size)
	d.random, d.drawn = rand.New(rand.NewPCG(d.Seed, 24)), map[string]bool{}
	return nil
}

// patience returns how many puzzles in a row may fail to fit: about as many as take a few seconds.
func (d *Dealer) patience() int {
	return [...]int{200_000, 20_000, 2_000}[min(max(d.game.Size-4, 0), 2)]
}

func (d *Dealer) request() string {
	return cmp.Or(string(d.Level), string(d.Outcome), string(Solvable))
}

// draw picks a puzzle, with the same odds for each, and returns it with a key that identifies it.
func (d *Dealer) draw() (Puzzle, string) {
	g := d.game
	p := Puzzle{Numbers: make([]Rat, 0, g.Size), Rules: g.Rules}
	key := make([]byte, 0, 32)
	for from := 0; len(p.Numbers) < g.Size; {
		// Number the hands that piles[from:] can complete, those that skip the most piles first, and pick one.
		missing := g.Size - len(p.Numbers)
		pick := d.random.Float64() * d.counts[from][missing]
		from += sort.Search(len(d.piles)-from, func(i int) bool { return d.counts[from+i+1][missing] <= pick })
		pile := d.piles[from]
		from++
		pick -= d.counts[from][missing]
		for taken := 0; taken < min(missing, pile.copies) && pick >= 0; taken++ {
			p.Numbers, key = append(p.Numbers, pile.card), binary.AppendUvarint(key, uint64(from))
			pick -= d.counts[from][missing-taken-1]
		}
	}
	offset := d.random.Uint64()
	if targets := uint64(g.MaxTarget-g.MinTarget) + 1; targets != 0 { // 0 if every int64 is one
		offset = d.random.Uint64N(targets)
	}
	p.Target = Int(g.MinTarget + int64(offset))
	return p, string(binary.AppendUvarint(key, offset))
}

// examine solves and rates p, and reports whether it fits the request.
func (d *Dealer) examine(ctx context.Context, p Puzzle) (deal Deal, fits bool, err error) {
	deal.Puzzle = p
	deal.Solution, err = d.Settings.Solve(ctx, p)
	switch {
	case errors.Is(err, ErrNoSolution):
		return deal, d.Outcome == Unsolvable || d.Outcome == Mixed, nil
	case err != nil || d.Outcome == Unsolvable:
		return deal, false, err
	}
	deal.Solvable = true
	if p.Rules.validateRating(len(p.Numbers)) != nil {
		return deal, true, nil
	}
	rating, err := d.Settings.score(ctx, p)
	if deal.Level = rating.Level; err != nil || d.Level != "" && d.Level != deal.Level {
		return deal, false, err
	}
	deal.Solution, err = d.Settings.simplest(ctx, problem{Puzzle: p})
	return deal, true, err
}
