package make24

import (
	"math"

	"example.com/make24/internal/small"
)

// paths sums up the ways to meet a goal.
type paths struct {
	exist bool
	ease  float64 // the sum of exp(-cost)
	whole bool    // some path has no fraction
	peak  float64 // the least that the largest step of a path can be
}

// givenPath is the path to a number as it was dealt, which costs nothing.
var givenPath = paths{exist: true, ease: 1, whole: true}

func (p *paths) include(q paths) {
	switch {
	case !p.exist:
		*p = q
	case q.exist:
		*p = paths{exist: true, ease: p.ease + q.ease, whole: p.whole || q.whole, peak: min(p.peak, q.peak)}
	}
}

// weighPaths sums up every path to the target, by dynamic programming over the goals on the way.
func (t *table) weighPaths(target Rat) (all paths) {
	w := weigher{table: t, rater: t.rater(), isPlain: t.rules.extras() == 0}
	w.remembered = remember(t, func(g goal) paths { return w.weigh(g, false) })
	for p := range t.usable(t.rules) {
		all.include(w.weigh(goal{part: p, value: target}, true))
	}
	return all
}

type weigher struct {
	*table
	rater      rater
	isPlain    bool
	remembered func(goal) paths
}

// operand sums up the paths to an operand of a step.
func (w *weigher) operand(g goal) paths {
	if g.part.Size() == 1 && w.isPlain {
		return givenPath // the table offers a lone number only for its own value
	}
	return w.remembered(g)
}

// weigh sums up the paths to g.
func (w *weigher) weigh(g goal, isLast bool) (sum paths) {
	for way := range w.ways(g) {
		if way.op == Number {
			sum.include(writing(way.number))
			continue
		}
		left, right := w.operand(way.left), givenPath
		if left.exist && !way.op.isUnary() {
			right = w.operand(way.right)
		}
		if left.exist && right.exist {
			sum.include(w.rater.extend(left, right, &g, &way, isLast))
		}
	}
	return sum
}

// weighMatches is weighPaths for the matches of the small search, each of which is a path.
func (h *hand) weighMatches(matches []small.Match) (all paths) {
	const cards, last = small.ListedCards, 2*small.ListedCards - 2
	r := h.rater()
	var goals [last + 1]goal
	var sums [last + 1]paths
	for i, leaf := range h.leaves {
		goals[i], sums[i] = goal{part: 1 << i, value: leaf.value}, givenPath
	}
	for _, match := range matches {
		for i, step := range match {
			g, sum := &goals[cards+i], &sums[cards+i]
			w := way{op: planOps[step.Op], left: goals[step.Left], right: goals[step.Right]}
			g.part = w.left.part | w.right.part
			g.value, _ = w.op.apply(w.left.value, w.right.value)
			*sum = r.extend(sums[step.Left], sums[step.Right], g, &w, cards+i == last)
			if w.op == Sub && g.value.isZero() { // either operand may be taken from the other
				w.left, w.right = w.right, w.left
				sum.include(r.extend(sums[step.Right], sums[step.Left], g, &w, cards+i == last))
			}
		}
		all.include(sums[last])
	}
	return all
}

// extend sums up the paths to g that end in way w, given those to its operands.
func (r *rater) extend(left, right paths, g *goal, w *way, isLast bool) paths {
	features := r.stepFeatures(g, w, isLast)
	return paths{
		exist: true,
		ease:  left.ease * right.ease * math.Exp(-features.cost(&weights)-strangeness(w.op)),
		whole: left.whole && right.whole && g.value.IsInt(),
		peak:  max(left.peak, right.peak, g.value.Abs().Float64()),
	}
}

// writing returns the path to a number. One that is joined or has a point costs what a step to its value would.
func writing(number Expr) paths {
	if number.numeral() == nil {
		return givenPath
	}
	var features features
	features.describeValue(number.value)
	return paths{exist: true, ease: math.Exp(-features.cost(&weights)), whole: number.value.IsInt()}
}
