package make24

import (
	"cmp"
	"context"
	"flag"
	"time"

	"example.com/make24/internal/plan"
)

// This file opens the package's insides to the tests in package make24_test, which use the public API for all else.

var Slow = flag.Bool("slow", false, "test more and larger puzzles, and the published figures that take longer")

var (
	Extras       = Rules.extras
	TotalBitLen  = totalBitLen
	FaultReasons = faultReasons
	RootBig      = rootBig
	Catalogues   = catalogues
)

func IsInWords(x Rat) bool { return x.big == nil }

// A Search is one of Meet's complete searches, and a Solver for the puzzles that it takes.
type Search = search

const (
	SmallSearch = smallSearch
	TileSearch  = tileSearch
	TableSearch = tableSearch
)

func (s search) Takes(p Puzzle) bool { return s.takes(askOne, problem{Puzzle: p}.withoutNegatives()) }

func (s search) Solve(ctx context.Context, p Puzzle) (Expr, error) {
	return s.solve(Settings{}.budget(ctx), problem{Puzzle: p}.withoutNegatives())
}

// Picks returns the search that is picked for each question about p.
func Picks(p Puzzle) (searches []Search) {
	for q := range askWideRange + 1 {
		searches = append(searches, pick(q, problem{Puzzle: p}.withoutNegatives()))
	}
	return searches
}

func Replay(p Puzzle, steps plan.Plan) (Expr, error) {
	q := problem{Puzzle: p}
	return q.solution(steps, q.hand().leaves)
}

// TableValues returns every value that all of p's numbers make.
func TableValues(ctx context.Context, p Puzzle) []Rat {
	t := newTable(Settings{}.budget(ctx), problem{Puzzle: p})
	return t.set(t.cell(t.All, outline{})).values
}

func TableSolutions(ctx context.Context, p Puzzle) ([]Expr, error) {
	return newTable(Settings{}.budget(ctx), problem{Puzzle: p}.withoutNegatives()).solutions(p.Target)
}

// IsAsNatural reports whether e is as good a way to write a solution as f.
func IsAsNatural(r Rules, e, f Expr) bool {
	v, w := r.variant(e), r.variant(f)
	return cmp.Or(v.compareKinds(&w), int(v.brackets-w.brackets)) <= 0
}

// SetPatience sets how long d searches for a first puzzle.
func SetPatience(d *Dealer, patience time.Duration) error {
	err := d.start()
	d.request.patience = patience
	return err
}

// IsAsSimple reports whether e and f tie by every measure of simplicity.
func IsAsSimple(r Rules, e, f Expr) bool {
	v, w := r.variant(e), r.variant(f)
	return v.compareKinds(&w) == 0 && v.largest.Equal(w.largest) && v.brackets == w.brackets && v.steps == w.steps
}

func SimplestFromTarget(ctx context.Context, p Puzzle) (Expr, error) {
	return newSimplifier(newTable(Settings{}.budget(ctx), problem{Puzzle: p}.withoutNegatives())).simplest(p.Target)
}

// TableMisses returns the values that one table does not find from above, among some that another makes from below.
// The first is asked so much that it screens its look-ups, and remembers the goals that it has ruled out.
func TableMisses(ctx context.Context, p Puzzle, samples int) (missed []Rat) {
	values, t := TableValues(ctx, p), newTable(Settings{}.budget(ctx), problem{Puzzle: p})
	for i := 0; i < len(values); i += 1 + len(values)/samples {
		if _, found := t.solve(values[i]); !found {
			missed = append(missed, values[i])
		}
	}
	return missed
}
