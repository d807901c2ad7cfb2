package make24

import "math"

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
	w := weigher{table: t, isPlain: t.rules.extras() == 0, latest: make([]weighed, t.All+1)}
	for p := range t.usable(t.rules) {
		all.include(w.weigh(goal{part: p, value: target}, true))
	}
	return all
}

type weigher struct {
	*table
	isPlain    bool
	remembered func(goal) paths // nil until it is needed

	// By part. A screened goal is quicker to weigh again than to hash, and most often is its part's latest.
	latest []weighed
}

type weighed struct {
	value Rat
	paths
}

// operand sums up the paths to an operand of a step.
func (w *weigher) operand(g goal) paths {
	switch {
	case g.part.Size() == 1 && w.isPlain:
		return givenPath // the table offers a lone number only for its own value
	case g.part.Size() <= 3 && w.screen.covers(g):
		if !w.latest[g.part].value.Equal(g.value) {
			w.latest[g.part] = weighed{g.value, w.weigh(g, false)}
		}
		return w.latest[g.part].paths
	case w.remembered == nil:
		w.remembered = remember(w.table, func(g goal) paths { return w.weigh(g, false) })
	}
	return w.remembered(g)
}

// weigh sums up the paths to g.
func (w *weigher) weigh(g goal, isLast bool) paths {
	if w.screen.covers(g) {
		return w.weighScreened(g, isLast)
	}
	var sum paths
	for way := range w.ways(g) {
		sum.include(w.weighWay(g, &way, isLast))
	}
	return sum
}

// weighScreened is weigh without the table's entries, and so allocates nothing.
func (w *weigher) weighScreened(g goal, isLast bool) (sum paths) {
	for smaller, larger := range w.Splits(g.part) {
		w.screenedWays(g, split{smaller, larger, w.fromLeft}, func(way way) bool {
			sum.include(w.weighWay(g, &way, isLast))
			return true
		})
	}
	return sum
}

// weighWay sums up the paths to g that end in one way.
func (w *weigher) weighWay(g goal, way *way, isLast bool) paths {
	if way.op == Number {
		return writing(way.number)
	}
	left, right := w.operand(way.left), givenPath
	if left.exist && !way.op.isUnary() {
		right = w.operand(way.right)
	}
	if !left.exist || !right.exist {
		return paths{}
	}
	features := w.stepFeatures(g, *way, isLast)
	return paths{
		exist: true,
		ease:  left.ease * right.ease * math.Exp(-features.cost(&weights)-strangeness(way.op)),
		whole: left.whole && right.whole && g.value.IsInt(),
		peak:  max(left.peak, right.peak, g.value.Abs().Float64()),
	}
}

// writing returns the path to a number. One that is joined or has a point costs what a step to its value would.
func writing(number Expr) paths {
	if number.numeral() == nil {
		return givenPath
	}
	features := valueFeatures(number.value)
	return paths{exist: true, ease: math.Exp(-features.cost(&weights)), whole: number.value.IsInt()}
}
