package make24

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/tiles"
)

// Closest returns an expression whose value is as near p's target as any can be: the target itself
// if p has a solution. A tie goes to fewer numbers, for hands of up to 7, and then to the lower value.
//
// It takes up to 10 numbers, and above 8 it may end in [ErrLimit]. For other rules, see the package's limits.
// It returns [ErrNoSolution] only if the rules allow no expression at all.
func Closest(ctx context.Context, p Puzzle) (Expr, error) { return Settings{}.Closest(ctx, p) }

// Closest is the function [Closest], within these settings.
func (s Settings) Closest(ctx context.Context, p Puzzle) (Expr, error) {
	if err := p.validate(); err != nil {
		return Expr{}, err
	}
	q := p.problem()
	if err := q.validateSize(q.Rules.validateValues, "finding the closest value"); err != nil {
		return Expr{}, err
	}
	if !p.Target.isZero() { // where x and -x are equally near, the tie goes to the negative
		q = q.withoutNegatives()
	}
	return pick(askNearest, q).closest(s.budget(ctx), q)
}

// closest runs the search on a problem that it takes.
func (s search) closest(b *budget.Budget, p problem) (Expr, error) {
	if s == tileSearch {
		leaves := p.hand().leaves
		steps, found := tiles.Closest(b, tileValues(leaves), uint64(p.Target.num))
		if found && !b.Spent() {
			e, ok := replay(steps, leaves, p.Rules)
			if !ok {
				return Expr{}, errBadPlan
			}
			return e, nil
		}
	}
	for _, value := range p.likeliestValues() {
		exact := p
		exact.Target = value
		if e, err := meetPresentably(b, exact.withoutNegatives()); !errors.Is(err, ErrNoSolution) {
			return e, err
		}
	}
	t := newTable(p.valuesBudget(b), p)
	nearest, found := t.nearest(p.Target)
	if !found || t.Spent() {
		return searchResult(t.Budget, Expr{}, false)
	}
	p.Numbers, p.Target, p.Rules.AllowUnused = exprValues(t.pick(nearest.part)), nearest.value, false
	return meetPresentably(b, p.withoutNegatives())
}

// likeliestValues returns the values that are nearer p's target than any others that the rules allow, the nearest
// first. Those are the target and, for a large hand without fractions, the integers round it.
func (p problem) likeliestValues() []Rat {
	const farthest = 8
	values := []Rat{p.Target}
	if len(p.Numbers) > maxMinimized && p.Rules.NoFractions && p.Target.IsInt() {
		for away := 1; away <= farthest; away++ {
			values = append(values, p.Target.Sub(Int(away)), p.Target.Add(Int(away)))
		}
	}
	return values
}

// nearest returns the value that is nearest the target, with its part. A tie goes to fewer numbers, then to the lower.
func (t *table) nearest(target Rat) (goal, bool) {
	n := nearestSearch{table: t, target: target, sorted: map[*cell]*valueSet{}}
	n.frames = []frame{{window: interval{math.Inf(-1), math.Inf(1)}}}
	for n.cell = range t.answers() {
		if t.rules.Ops.isArithmetic() {
			n.descend(n.cell)
			continue
		}
		t.eachResult(n.cell, func(value Rat) bool {
			n.offer(value)
			return true
		})
	}
	return n.best, n.found
}

// A nearestSearch is a search by branch and bound. It works an interval round the target down through
// + - * /, as ways does a value, and looks it up in sorted sets. The intervals are in floating point,
// rounded outwards, so they only pass over values that cannot be nearer; each of the rest is judged exactly.
type nearestSearch struct {
	*table
	target Rat
	cell   *cell // that is being searched

	found     bool
	best      goal
	away      Rat
	low, high Rat // the values as far from the target as the best

	frames []frame
	sorted map[*cell]*valueSet
}

// A frame is a step on the way down, from which one operand y is missing. The top one has only its window.
type frame struct {
	combination combination
	x           Rat
	rough       interval // round x
	size        int      // of x's part
	ySign       float64  // for a product or a quotient, the side of 0 on which y is sought
	window      interval // in which y must be
}

// sortedSize returns the size up to which parts are looked up.
// The smaller part of every partition must be within it.
func (n *nearestSearch) sortedSize() int {
	size := (len(n.leaves) + 1) / 2
	if n.rules.InOrder { // there are few parts, so larger sets pay
		size++
	}
	return size
}

// descend offers each value of c that is in the window of the lowest frame.
func (n *nearestSearch) descend(c *cell) {
	if c.part.Size() <= n.sortedSize() {
		n.lookUp(c)
		return
	}
	for _, e := range n.list(c).written {
		n.offerOperand(e.value)
	}
	for _, s := range c.partitions {
		xs := n.sortedSet(s.small)
		for _, m := range s.combinations {
			if n.isRegrouped(m, s.small.part) {
				continue
			}
			for i, x := range xs.values {
				if n.Spent() {
					return
				}
				n.descendBy(frame{combination: m, x: x, rough: around(xs.floats[i]), size: s.small.part.Size(), ySign: 1}, s.large)
			}
		}
	}
}

// isRegrouped reports whether a combination on a part, below the lowest frame, is also met in another partition:
// a + (b + y) is (a + b) + y, where the set of a and b is at hand. That takes all four operators,
// a free order and, for products, fractions.
func (n *nearestSearch) isRegrouped(m combination, p part) bool {
	above, r := &n.frames[len(n.frames)-1], n.rules
	known := Rules{AllowUnused: r.AllowUnused, NoFractions: r.NoFractions, NoNegatives: r.NoNegatives, Join: r.Join, Point: r.Point, Repeating: r.Repeating}
	return above.combination.op.family() == m.op.family() && above.size+p.Size() <= n.sortedSize() &&
		r == known && (m.op.family() == Add || !r.NoFractions)
}

// descendBy adds a frame, whose missing operand is to come from c.
func (n *nearestSearch) descendBy(l frame, c *cell) {
	isProduct := l.combination.op.family() == Mul
	if isProduct && l.x.isZero() {
		n.offerZero(l.combination, c)
		return
	}
	above := len(n.frames) - 1
	l.narrow(n.frames[above].window, n.rules)
	if !l.window.isEmpty() {
		n.frames = append(n.frames, l)
		n.descend(c)
		n.frames = n.frames[:above+1]
	}
	if isProduct && l.ySign > 0 && !n.rules.NoNegatives {
		l.ySign = -1
		n.descendBy(l, c)
	}
}

// offerZero offers what a combination makes of 0 and a value of c. One legal value is as good as another.
func (n *nearestSearch) offerZero(m combination, c *cell) {
	if m == (combination{Div, true}) || !n.frames[len(n.frames)-1].window.has(0) {
		return
	}
	n.each(c, func(y Rat) bool {
		zero, ok := n.result(m, Rat{}, y)
		if ok {
			n.offerOperand(zero)
		}
		return !ok
	})
}

// narrow sets the window for y, given the window for the result.
func (l *frame) narrow(result interval, rules Rules) {
	x := l.rough
	switch {
	case result.isEmpty():
		l.window = result
	case l.combination.op == Add:
		l.window = result.plus(x.times(-1))
	case l.combination == combination{Sub, true}:
		l.window = result.plus(x)
	case l.combination.op == Sub:
		l.window = x.plus(result.times(-1))
	default:
		xSign := float64(l.x.Sign())
		l.window = l.scale(x.times(xSign).positive(), result.times(xSign*l.ySign).positive()).times(l.ySign)
	}
	if rules.NoNegatives {
		l.window = l.window.positive()
	}
}

// scale returns the sizes of y for a product or a quotient, given the sizes of x and of the result.
func (l *frame) scale(x, result interval) interval {
	if result.isEmpty() {
		return result
	}
	result.high = max(result.high, math.SmallestNonzeroFloat64) // spares 0/0 and 0 × Inf
	switch l.combination {
	case combination{Div, true}:
		return outward(result.low*x.low, result.high*x.high)
	case combination{Div, false}:
		return outward(x.low/result.high, x.high/result.low)
	}
	return outward(result.low/x.high, result.high/x.low)
}

func (n *nearestSearch) lookUp(c *cell) {
	n.Spend(workPerStep)
	set, window := n.sortedSet(c), &n.frames[len(n.frames)-1].window
	i, _ := slices.BinarySearch(set.floats, window.low)
	for ; i < len(set.floats) && set.floats[i] <= window.high && !n.Spent(); i++ {
		n.offerOperand(set.values[i])
	}
}

// sortedSet returns the values of c and their floats, in ascending order of those.
func (n *nearestSearch) sortedSet(c *cell) *valueSet {
	if set := n.sorted[c]; set != nil {
		return set
	}
	type entry struct {
		float float64
		value Rat
	}
	var entries []entry
	for _, x := range n.set(c).values {
		if x.big != nil && n.Spent() { // such a value is expensive to convert
			break
		}
		entries = append(entries, entry{x.Float64(), x})
	}
	budget.Sort(n.Budget, entries, func(x, y entry) int { return cmp.Compare(x.float, y.float) })
	set := new(valueSet)
	if n.Reserve(bytesPerValue * int64(len(entries))) {
		set.values, set.floats = make([]Rat, len(entries)), make([]float64, len(entries))
		for i, e := range entries {
			set.values[i], set.floats[i] = e.value, e.float
		}
	}
	n.sorted[c] = set
	return set
}

// offerOperand takes y as the operand that the lowest frame lacks, and offers the result at the top.
func (n *nearestSearch) offerOperand(y Rat) {
	for i := len(n.frames) - 1; i > 0; i-- {
		var ok bool
		y, ok = n.result(n.frames[i].combination, n.frames[i].x, y)
		if !ok {
			return
		}
	}
	n.offer(y)
}

// offer keeps a value if it is the best so far, and then narrows every window.
func (n *nearestSearch) offer(value Rat) {
	if n.found && (value.Cmp(n.low) < 0 || value.Cmp(n.high) > 0) {
		return
	}
	away := value.Sub(n.target).Abs()
	if n.found && cmp.Or(away.Cmp(n.away), n.cell.part.Size()-n.best.part.Size(), value.Cmp(n.best.value)) >= 0 {
		return
	}
	n.found, n.best, n.away = true, goal{cell: n.cell, value: value}, away
	n.low, n.high = n.target.Sub(away), n.target.Add(away)
	n.frames[0].window = outward(n.low.Float64(), n.high.Float64())
	for i := 1; i < len(n.frames); i++ {
		n.frames[i].narrow(n.frames[i-1].window, n.rules)
	}
}

// An interval holds the real numbers from low to high.
type interval struct{ low, high float64 }

// outward widens bounds that were rounded to the nearest float, so that they hold the exact ones.
func outward(low, high float64) interval {
	return interval{math.Nextafter(low, math.Inf(-1)), math.Nextafter(high, math.Inf(1))}
}

func around(x float64) interval { return outward(x, x) }

func (v interval) isEmpty() bool            { return v.low > v.high }
func (v interval) has(x float64) bool       { return v.low <= x && x <= v.high }
func (v interval) plus(w interval) interval { return outward(v.low+w.low, v.high+w.high) }

// positive returns the part of v from 0 up.
func (v interval) positive() interval { return interval{max(v.low, 0), v.high} }

// times returns v multiplied by a sign, which is 1 or -1.
func (v interval) times(sign float64) interval {
	if sign < 0 {
		return interval{-v.high, -v.low}
	}
	return v
}
