package make24

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/tiles"
)

// Reach returns, in ascending order, the integers from one bound to the other that
// p's numbers can make under its rules. It ignores p's target, and takes a range of any width.
//
// It takes up to 10 numbers, and above 8 it may end in [ErrLimit]. For other rules and for repeated numbers, see the package's limits.
func Reach(ctx context.Context, p Puzzle, from, to int64) ([]int64, error) {
	return Settings{}.Reach(ctx, p, from, to)
}

// Reach is the function [Reach], within these settings.
func (s Settings) Reach(ctx context.Context, p Puzzle, from, to int64) ([]int64, error) {
	q, err := rangeProblem(p, from, to)
	if err != nil {
		return nil, err
	}
	if err := q.validateSize(q.Rules.validateValues, "listing the reachable values"); err != nil {
		return nil, err
	}
	return pick(rangeQuestion(from, to), q).reach(s.budget(ctx), q, to, new(reachSpace))
}

// ReachSolutions is [Reach], with the simplest expression for each integer, as a class writes out the
// four fours: the one that [Solutions] would list first. It has the same limit on numbers as Solutions,
// and takes a range of up to 100,000 integers. Its time depends on the hand, and hardly on the range.
func ReachSolutions(ctx context.Context, p Puzzle, from, to int64) ([]Expr, error) {
	return Settings{}.ReachSolutions(ctx, p, from, to)
}

// ReachSolutions is the function [ReachSolutions], within these settings.
func (s Settings) ReachSolutions(ctx context.Context, p Puzzle, from, to int64) ([]Expr, error) {
	q, err := rangeProblem(p, from, to)
	if err != nil {
		return nil, err
	}
	if err := q.validateSize(q.Rules.validateListing, "a solution for each reachable value"); err != nil {
		return nil, err
	}
	if uint64(to-from) >= maxSolvedRange {
		return nil, fmt.Errorf("%w: a solution for each reachable value takes a range of at most %d integers", ErrLimit, maxSolvedRange)
	}
	b := q.listingBudget(s.budget(ctx))
	solutions, err := q.simplestOfEach(b, to)
	if !errors.Is(err, ErrLimit) || b.IsBounded() {
		return solutions, err
	}
	// The hand's values do not all fit the memory. Working down from each target takes longer, and keeps fewer.
	solutions, b = []Expr{}, s.budget(ctx)
	for offset := range to - from + 1 {
		q.Target = Int(from + offset)
		if e, err := q.simplest(b); err == nil {
			solutions = append(solutions, e)
		} else if !errors.Is(err, ErrNoSolution) {
			return nil, err
		}
	}
	return solutions, nil
}

// simplestOfEach returns the simplest expression for each integer that the hand makes, from p's target to the given end.
func (p problem) simplestOfEach(b *budget.Budget, to int64) ([]Expr, error) {
	from, _ := p.Target.Int64()
	made, solutions := newTally(b, from, to), []Expr{}
	for narrower := range p.narrowings() {
		if made.missing == 0 || b.Spent() {
			break
		}
		held, f := b.Held(), pick(askEach, narrower).newForest(b, narrower)
		f.growRange(made)
		c := f.choose(false)
		more, _ := c.build(c.simplestByClass(func(id variantID) int {
			n, _ := f.goals[c.variants[id].goal].value.Int64()
			return int(n - from)
		}))
		solutions = append(solutions, more...)
		f.release()
		b.ReleaseTo(held)
	}
	if b.Spent() {
		return nil, b.Err()
	}
	slices.SortFunc(solutions, byValue)
	return solutions, nil
}

// eachBinaryWay visits the numbers of c and its steps with two operands, with their values. It passes over those that lead to no integer that the tally lacks.
func (t *table) eachBinaryWay(c *cell, made *tally, visit func(way, Rat)) {
	for _, e := range t.list(c).written {
		if t.unary.leadsTo(e.value, made.lacks) {
			visit(way{op: Number, number: e}, e.value)
		}
	}
	for _, p := range c.partitions {
		xs, ys := t.set(p.small), t.set(p.large)
		for i := 0; i < len(xs.values) && !t.Spent(); i++ {
			for _, m := range p.combinations {
				maySkip := t.unary.isEmpty() && m.op.isArithmetic()
				for j := 0; j < len(ys.values); j++ {
					if maySkip {
						if j += made.skip(m, xs.rough(t.Budget)[i], ys.rough(t.Budget)[j:]); j == len(ys.values) {
							break
						}
					}
					if value, ok := t.result(m, xs.values[i], ys.values[j]); ok && t.unary.leadsTo(value, made.lacks) {
						left, right := operands(m, goal{cell: p.small, value: xs.values[i]}, goal{cell: p.large, value: ys.values[j]})
						visit(way{op: m.op, left: left, right: right}, value)
					}
				}
			}
		}
	}
}

// maxSolvedRange is the widest range of ReachSolutions.
const maxSolvedRange = 100_000

// rangeProblem validates a puzzle and a range, and returns the problem whose target is the start of the range.
func rangeProblem(p Puzzle, from, to int64) (problem, error) {
	p.Target = Int(from)
	if err := p.validate(); err != nil {
		return problem{}, err
	}
	return p.problem().withoutNegatives(), validateRange(from, to)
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

// reachByTable goes through the values of the hand. The first few reach most targets, and the last
// few targets may never be reached. So once it has worked for as long as it would take to solve
// for each that is missing, it does that instead. That takes at most twice as long as the better choice would.
func reachByTable(b *budget.Budget, p problem, made *tally, shared *sharedSets) []int64 {
	n := len(p.Numbers)
	maySolve := n > 5 && made.flags != nil && pick(askOne, p) != tableSearch
	proofWork := int64(1) << (3 * n) / 32 // what solving for one of the last targets takes, in steps tried
	isCheaperThanSolving := func(work int64) bool { return !maySolve || work < int64(made.missing)*proofWork }

	// A short cut for a large hand: most targets need no fractions, and without them there are far fewer values.
	const mostWholeSteps = 1 << 28
	whole := p
	whole.Rules.NoFractions = true
	if maySolve && n > 7 && !p.Rules.NoFractions && whole.validate() == nil {
		tallyValues(b, whole, made, nil, func(work int64) bool { return work < mostWholeSteps && isCheaperThanSolving(work) })
	}
	isComplete := made.missing == 0 || tallyValues(b, p, made, shared, isCheaperThanSolving)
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
	t := newTable(p.valuesBudget(b), p)
	t.shared = shared
	isComplete := t.reach(made, goOn)
	b.Stop(t.Err())
	return isComplete
}

// A tally records which integers of a range have been made.
type tally struct {
	from      int64
	missing   uint64         // how many have not, or as many as it can count
	low, high int64          // all of those lie within these bounds
	flags     []bool         // by distance from the start, unless the range is wide
	made      map[int64]bool // if it is
}

// maxFlags is the widest range that gets a flag for each integer.
const maxFlags = 1 << 20

func newTally(b *budget.Budget, from, to int64) *tally {
	t := &tally{from: from, low: from, high: to, missing: min(uint64(to-from), math.MaxUint64-1) + 1}
	if t.missing <= maxFlags && b.Reserve(9*int64(t.missing)) {
		t.flags = make([]bool, t.missing)
	} else {
		t.made = map[int64]bool{}
	}
	return t
}

// lacks reports whether n is in the range, and has not been made.
func (t *tally) lacks(n int64) bool {
	switch {
	case n < t.low || n > t.high:
		return false
	case t.flags != nil:
		return !t.flags[n-t.from]
	}
	return !t.made[n]
}

// wants is lacks for any value.
func (t *tally) wants(value Rat) bool {
	n, isInt := value.Int64()
	return isInt && t.lacks(n)
}

func (t *tally) add(b *budget.Budget, value Rat) {
	const entryBytes = 64
	n, isInt := value.Int64()
	switch {
	case !isInt || !t.lacks(n):
		return
	case t.flags != nil:
		t.flags[n-t.from] = true
	case b.Reserve(entryBytes):
		t.made[n] = true
	}
	t.missing--
	for t.low < t.high && !t.lacks(t.low) {
		t.low++
	}
	for t.low < t.high && !t.lacks(t.high) {
		t.high--
	}
}

// list returns the integers that have been made, in ascending order.
func (t *tally) list(b *budget.Budget) []int64 {
	if t.flags == nil {
		made := slices.AppendSeq(make([]int64, 0, len(t.made)), maps.Keys(t.made))
		budget.Sort(b, made, cmp.Compare)
		return made
	}
	made := make([]int64, 0, uint64(len(t.flags))-t.missing)
	for i, isMade := range t.flags {
		if isMade {
			made = append(made, t.from+int64(i))
		}
	}
	return made
}

// reach adds to the tally every value of the hand. Now and then it tells goOn of its work so far,
// counted in steps tried. If that returns false it stops, and reports false.
func (t *table) reach(made *tally, goOn func(work int64) bool) bool {
	if !t.rules.Ops.isArithmetic() {
		for c := range t.answers() {
			t.eachResult(c, func(value Rat) bool {
				made.add(t.Budget, value)
				return made.missing > 0
			})
		}
		return true
	}
	t.keptSize = t.largestWorthKeeping()
	r := reacher{table: t, made: made, goOn: goOn}
	for c := range t.answers() {
		for _, e := range t.list(c).written {
			made.add(t.Budget, e.value)
		}
		// An even partition has the fewest pairs of values, and reaches most of what the others do.
		partitions := slices.Clone(c.partitions)
		slices.SortStableFunc(partitions, func(x, y partition) int { return x.large.part.Size() - y.large.part.Size() })
		for _, s := range partitions {
			if !r.tryPartition(s) {
				return made.missing == 0
			}
		}
	}
	return true
}

// largestWorthKeeping returns the size of part up to which all the sets fit in memory with ease.
func (t *table) largestWorthKeeping() int {
	switch {
	case t.rules.InOrder:
		return 8
	case t.rules.NoFractions && len(t.leaves) <= 8:
		return 6
	}
	return 5
}

// A reacher tries the last steps of a hand under + - * /. Few of them make an integer that is still
// missing, so it first works each out in floating point, and judges only those that may.
type reacher struct {
	*table
	made *tally
	goOn func(work int64) bool
	work int64
}

func (r *reacher) tryPartition(s partition) bool {
	if s.large.part.Size() <= r.keptSize {
		return r.tryAll(s, r.set(s.large))
	}
	const batchSize, workToMake = 1024, 16
	var batch valueSet
	flush := func() bool {
		r.work += workToMake * int64(len(batch.values))
		more := r.tryAll(s, &batch)
		batch.values, batch.floats = batch.values[:0], batch.floats[:0]
		return more
	}
	return r.each(s.large, func(y Rat) bool {
		batch.values = append(batch.values, y)
		return len(batch.values) < batchSize || flush()
	}) && flush()
}

// tryAll tries each value of the partition's smaller part with each of ys, and reports whether to go on.
func (r *reacher) tryAll(s partition, ys *valueSet) bool {
	xs := r.set(s.small)
	for i, x := range xs.rough(r.Budget) {
		for _, m := range s.combinations {
			for j := 0; j < len(ys.values); j++ {
				j += r.made.skip(m, x, ys.rough(r.Budget)[j:])
				if j == len(ys.values) {
					break
				}
				if value, ok := r.result(m, xs.values[i], ys.values[j]); ok {
					r.made.add(r.Budget, value)
				}
				if r.Spent() {
					return false
				}
			}
		}
		r.work += int64(len(s.combinations) * len(ys.values))
		r.Spend(2 * int64(len(s.combinations)*len(ys.values)))
		if r.made.missing == 0 || r.Spent() || !r.goOn(r.work) {
			return false
		}
	}
	return true
}

// skip returns how many of ys, from the first, cannot make a missing integer by combination m with x.
func (t *tally) skip(m combination, x float64, ys []float64) int {
	// Each combination is scale × y + shift, or scale × 1/y.
	scale, shift, isInverse := x, 0.0, m == combination{Div, false}
	switch {
	case m.op == Add:
		scale, shift = 1, x
	case m == combination{Sub, false}:
		scale, shift = -1, x
	case m == combination{Sub, true}:
		scale, shift = 1, -x
	case m == combination{Div, true}:
		scale = 1 / x
	}
	// Four roundings lie between a result and its exact value, each of at most 2^-53 of the shift and the result together.
	// The tests are on squares, which spares taking absolute values. They are false for NaN, and so leave that step to be judged.
	const tolerance = 0x1p-49
	low, high := float64(t.low), float64(t.high)
	middle := (low + high) / 2
	radius := (high-low)/2 + tolerance*(math.Abs(shift)+math.Abs(low)+math.Abs(high))
	for i, y := range ys {
		if isInverse {
			y = 1 / y
		}
		result := scale*y + shift
		if (result-middle)*(result-middle) > radius*radius {
			continue
		}
		nearest := math.RoundToEven(result)
		margin := (shift*shift + result*result) * (tolerance * tolerance)
		if (result-nearest)*(result-nearest) > margin || margin < 0.25*0.25 && !t.lacks(int64(nearest)) {
			continue
		}
		return i
	}
	return len(ys)
}
