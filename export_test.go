package make24

import (
	"context"
	"flag"

	"example.com/make24/internal/plan"
)

// This file opens the package's insides to the tests in package make24_test, which use the public API for all else.

var Slow = flag.Bool("slow", false, "test more and larger puzzles, and the published figures that take longer")

var (
	HasStep     = Expr.hasStep
	Extras      = Rules.extras
	TotalBitLen = totalBitLen
	RootBig     = rootBig
	Catalogues  = catalogues
)

func IsInWords(x Rat) bool { return x.big == nil }

// A Search is one of Meet's complete searches, and a Solver for the puzzles that it takes.
type Search = search

const (
	SmallSearch = smallSearch
	TileSearch  = tileSearch
	WaySearch   = waySearch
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

// SetPatience sets the work that d spends on finding a first puzzle.
func SetPatience(d *Dealer, work int64) error {
	err := d.start()
	d.request.patience = work
	return err
}

// Lists reports whether the search can grow the forest of p.
func (s search) Lists(p Puzzle) bool { return s.takes(askAll, problem{Puzzle: p}.withoutNegatives()) }

// Study returns the solutions that the search finds for p, and the sum of the ease of their paths.
func (s search) Study(ctx context.Context, p Puzzle) (solutions []Expr, ease float64, err error) {
	f := s.newForest(Settings{}.budget(ctx), problem{Puzzle: p}.withoutNegatives())
	defer f.release()
	if err := f.grow(p.Target, everyPath); err != nil {
		return nil, 0, err
	}
	solutions, err = f.solutions()
	return solutions, f.weighPaths().ease, err
}

// Ease returns the ease of one path to p's target, with no search.
func Ease(p Puzzle, e Expr) float64 {
	f := &forest{Budget: Settings{}.budget(context.Background()), hand: problem{Puzzle: p}.hand(), rules: p.Rules, goals: make([]metGoal, 1)}
	var add func(Expr) goalID
	add = func(e Expr) goalID {
		s := forestStep{op: e.Op(), left: goalID(len(f.numbers))}
		if f.numbers = append(f.numbers, e); e.Op() != Number {
			s.left, s.right = add(e.left()), add(e.right())
		}
		return f.add(metGoal{value: e.value, size: e.size()}, s)
	}
	f.addAnswer(add(e))
	return f.weighPaths().ease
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
