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
	var operand, remembered func(goal) paths
	isPlain := t.rules.extras() == 0
	operand = func(g goal) paths {
		switch size := g.part.Size(); {
		case size == 1 && isPlain:
			return givenPath // the table offers a lone number only for its own value
		case size <= 3 && t.screen.covers(g):
			return t.weigh(g, false, operand) // quicker than to look it up
		}
		return remembered(g)
	}
	remembered = remember(t, func(g goal) paths { return t.weigh(g, false, operand) })
	for p := range t.usable(t.rules) {
		all.include(t.weigh(goal{part: p, value: target}, true, operand))
	}
	return all
}

// weigh sums up the paths to g, given a function that does so for the operands of a step.
func (t *table) weigh(g goal, isLast bool, operand func(goal) paths) (sum paths) {
	for w := range t.ways(g) {
		if w.op == Number {
			sum.include(writing(w.number))
			continue
		}
		left, right := operand(w.left), givenPath
		if left.exist && !w.op.isUnary() {
			right = operand(w.right)
		}
		if !left.exist || !right.exist {
			continue
		}
		features := t.stepFeatures(g, w, isLast)
		sum.include(paths{
			exist: true,
			ease:  left.ease * right.ease * math.Exp(-features.cost(&weights)-strangeness(w.op)),
			whole: left.whole && right.whole && g.value.IsInt(),
			peak:  max(left.peak, right.peak, g.value.Abs().Float64()),
		})
	}
	return sum
}

// writing returns the path to a number. One that is joined or has a point costs what a step to its value would.
func writing(number Expr) paths {
	if number.numeral() == nil {
		return givenPath
	}
	features := valueFeatures(number.value)
	return paths{exist: true, ease: math.Exp(-features.cost(&weights)), whole: number.value.IsInt()}
}
