package make24

import (
	"context"
	"errors"
	"fmt"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/tiles"
)

// Reach returns, in ascending order, the integers from one bound to the other that
// p's numbers can make under its rules. It ignores p's target, and takes a range of any width.
//
// It takes up to 10 numbers, and above 8 it may end in [ErrLimit]. For other rules, see the package's limits.
func Reach(ctx context.Context, p Puzzle, from, to int64) ([]int64, error) {
	return Settings{}.Reach(ctx, p, from, to)
}

// Reach is the function [Reach], within these settings.
func (s Settings) Reach(ctx context.Context, p Puzzle, from, to int64) ([]int64, error) {
	q, err := rangeProblem(p, from, to)
	if err != nil {
		return nil, err
	}
	if err := p.Rules.validateValues("listing the reachable values", len(p.Numbers)); err != nil {
		return nil, err
	}
	return pick(rangeQuestion(from, to), q).reach(s.budget(ctx), q, to, new(reachSpace))
}

// ReachSolutions is [Reach], with the simplest expression for each integer, as a class writes out the
// four fours. Simplest is by the measures of [Solutions], and it takes as many numbers as that does,
// with a range of up to 100,000 integers.
func ReachSolutions(ctx context.Context, p Puzzle, from, to int64) ([]Expr, error) {
	return Settings{}.ReachSolutions(ctx, p, from, to)
}

// ReachSolutions is the function [ReachSolutions], within these settings.
func (s Settings) ReachSolutions(ctx context.Context, p Puzzle, from, to int64) ([]Expr, error) {
	q, err := rangeProblem(p, from, to)
	if err != nil {
		return nil, err
	}
	if err := p.Rules.validateListing("a solution for each reachable value", len(p.Numbers)); err != nil {
		return nil, err
	}
	if uint64(to-from) >= maxSolvedRange {
		return nil, fmt.Errorf("%w: a solution for each reachable value takes a range of at most %d integers", ErrLimit, maxSolvedRange)
	}
	t := newTable(s.budget(ctx), q)
	t.lookupSize = len(p.Numbers) - 1 // with so many targets, every set pays for itself
	solutions, simplest := []Expr{}, t.simplest()
	for offset := range to - from + 1 {
		e, found := simplest(Int(from + offset))
		if t.Spent() {
			return nil, t.Err()
		}
		if found {
			solutions = append(solutions, e)
		}
	}
	return solutions, nil
}

// maxSolvedRange is the widest range of ReachSolutions, which searches for each target in turn.
const maxSolvedRange = 100_000

// rangeProblem validates a puzzle and a range, and returns the problem whose target is the start of that.
func rangeProblem(p Puzzle, from, to int64) (problem, error) {
	p.Target = Int(from)
	if err := p.validate(); err != nil {
		return problem{}, err
	}
	return problem{Puzzle: p}.withoutNegatives(), validateRange(from, to)
}

func rangeQuestion(from, to int64) question {
	if uint64(to-from) < tiles.MaxRange {
		return askRange
	}
	return askWideRange
}

// reachSpace is what one search for a range leaves to the next.
type reachSpace struct {
	tiles tiles.Table
	sets  *sharedSets
}

// reach runs the search on a problem that it takes, for the range from its target to the given end.
func (s search) reach(b *budget.Budget, p problem, to int64, space *reachSpace) ([]int64, error) {
	from, _ := p.Target.Int64()
	var reached []int64
	if s == tileSearch {
		reached = space.tiles.Reach(b, tileValues(p.hand().leaves), from, to)
	} else {
		reached = reachByTable(b, p, newTally(b, from, to), space.sets)
	}
	if b.Spent() {
		return nil, b.Err()
	}
	return reached, nil
}

// mostReachWork is how many steps are tried for a hand that is too large to be always searched: some ten seconds' worth.
const mostReachWork = 1 << 32

// reachByTable goes through the values of the hand. The first few reach most targets, and the last
// few targets may never be reached. So once it has worked for as long as it would take to solve
// for each that is missing, it does that instead: the rule of ski rental.
func reachByTable(b *budget.Budget, p problem, made *tally, shared *sharedSets) []int64 {
	n := len(p.Numbers)
	maySolve := n > 5 && made.flags != nil && pick(askOne, p) != tableSearch
	proofWork := int64(1) << (3 * n) / 32 // what solving for one of the last targets takes, in steps tried
	isCheaperThanSolving := func(work int64) bool { return !maySolve || work < int64(made.missing)*proofWork }

	// A short cut for a large hand: most targets need no fractions, and without them there are far fewer values.
	whole := p
	whole.Rules.NoFractions = true
	if maySolve && n > 7 && !p.Rules.NoFractions && whole.validate() == nil {
		tallyValues(b, whole, made, nil, func(work int64) bool { return work < mostReachWork/16 && isCheaperThanSolving(work) })
	}
	isComplete := made.missing == 0 || tallyValues(b, p, made, shared, func(work int64) bool {
		if work > mostReachWork && n > alwaysSearched {
			b.Stop(fmt.Errorf("%w: %d numbers miss too many of these targets to try each; ask for a narrower range", ErrLimit, n))
		}
		return isCheaperThanSolving(work)
	})
	for i := 0; !isComplete && i < len(made.flags) && !b.Spent(); i++ {
		if made.flags[i] {
			continue
		}
		p.Target = Int(made.from + int64(i))
		if e, err := meet(b, p.withoutNegatives()); err == nil {
			made.add(b, e.value)
		} else if !errors.Is(err, ErrNoSolution) {
			b.Stop(err)
		}
	}
	return made.list(b)
}

// tallyValues is the reach of a table that lasts for this call alone.
func tallyValues(b *budget.Budget, p problem, made *tally, shared *sharedSets, goOn func(work int64) bool) bool {
	defer b.ReleaseTo(b.Held())
	t := newTable(b, p)
	t.shared = shared
	return t.reach(made, goOn)
}
