package sieve

import (
	"math/bits"
	"slices"
)

// A cut divides the leaves of a solution into three parts, of which c is the largest.
type cut struct {
	a, b operand
	c    *set
}

// lookUp tries every cut of the given count of leaves whose largest part is c.
func (w *worker) lookUp(c part, leaves int, regroups *[MaxNumbers]formulaSet) finding {
	largest, ok := w.setOf(&w.first, c)
	if !ok {
		return finding{collision: true}
	}
	w.fillFilter(largest)
	w.suspects = w.suspects[:0]

	rest := w.Without(w.All|w.target, c)
	choices := []part{rest}
	if size := leaves - c.Size(); size < rest.Size() { // some numbers go unused, but never the target
		must := rest & w.target
		choices = w.AppendParts(nil, must, rest^must, size-must.Size())
	}
	for _, others := range choices {
		for a, b := range w.Splits(others) {
			w.work += workPerSplit
			if b.Size() > c.Size() || b.Size() == c.Size() && b > c {
				continue // b is the largest, and has its own turn
			}
			middle, ok := w.operandSet(b)
			if !ok {
				return finding{collision: true}
			}
			result := w.meet(&cut{w.sets[a].operand(regroups[a.Size()]), middle.operand(regroups[b.Size()]), largest})
			if result.endsSearch() || w.Cancelled() {
				return result
			}
			if w.isOverworked() {
				return w.examine(largest)
			}
		}
	}
	return w.examine(largest)
}

// setOf returns the set of p, which it builds in d unless it is stored. It reports false on a collision.
func (w *worker) setOf(d *draft, p part) (*set, bool) {
	if stored := w.sets[p]; stored != nil {
		return stored, true
	}
	return w.build(d, p)
}

// operandSet is setOf, with inverses.
func (w *worker) operandSet(p part) (*set, bool) {
	found, ok := w.setOf(&w.second, p)
	if ok && w.sets[p] == nil {
		found.inverses = slices.Grow(found.inverses[:0], w.room)[:len(found.values)]
		w.invert([]set{*found})
	}
	return found, ok
}

// meet looks up in part c, which is in the filter, each value that a and b give together.
func (w *worker) meet(at *cut) finding {
	w.work += workPerCut
	if at.c.zeros == 1 && (w.swallows(at.a.set, at.b.set) || w.swallows(at.b.set, at.a.set)) {
		w.suspects = append(w.suspects, at.match(0, 0, 0))
	}
	formulas := w.keyFormulasFor(at.a.part, at.b.part)
	if max(len(at.a.values), len(at.b.values)) <= fewValues && !w.mayMeet(formulas, at) {
		return finding{}
	}
	for f := range formulas.all() {
		if result := w.meetBy(f, at); result.endsSearch() {
			return result
		}
	}
	return finding{}
}

// fewValues is the most that two leaves can give.
const fewValues = int(formulaCount)

// mayMeet reports false only if meetBy would find nothing. With few values on both
// sides, it is quicker to work out all their results and probe once, than once for each formula.
func (w *worker) mayMeet(formulas formulaSet, at *cut) bool {
	results := w.fewResults[:0]
	for f := range formulas.all() {
		xs, _ := at.a.inputs(f, f == bOverA)
		ys, _ := at.b.inputs(f, f == aOverB)
		results = w.appendAll(results, f, xs, ys)
	}
	w.work += int64(len(results))
	w.lines[0] = w.identity
	return len(w.filter.probe(&w.hits, w.lines[:1], results)) > 0
}

// meetBy is meet for one formula. The filter passes over nearly all its results without working them out.
func (w *worker) meetBy(f formula, at *cut) finding {
	xs, firstX := at.a.inputs(f, f == bOverA)
	ys, firstY := at.b.inputs(f, f == aOverB)
	w.work += int64(len(xs)) * int64(len(ys))
	for i := 0; i < len(xs); i += maxLines {
		lines := w.lines[:min(maxLines, len(xs)-i)]
		for k := range lines {
			lines[k] = w.line(f, xs[i+k])
		}
		for j := 0; j < len(ys); j += maxProbed {
			for _, hit := range w.filter.probe(&w.hits, lines, ys[j:min(j+maxProbed, len(ys))]) {
				for lanes := hit.lanes; lanes != 0; lanes &= lanes - 1 {
					x, y := i+int(hit.line), j+int(hit.first)+bits.TrailingZeros8(lanes)
					key := w.key(w.apply(f, xs[x], ys[y]))
					w.suspects = append(w.suspects, at.match(firstX+x, firstY+y, key))
				}
			}
			if len(w.suspects) >= suspectsPerRound(len(at.c.values)) {
				if result := w.examine(at.c); result.endsSearch() {
					return result
				}
			}
			if len(ys) > longRun && w.Cancelled() {
				return finding{}
			}
		}
	}
	return finding{}
}

// match returns the match, if there is one, at value i of a and value j of b.
func (at *cut) match(i, j int, key residue) match {
	return match{a: at.a.part, b: at.b.part, x: at.a.values[i], y: at.b.values[j], key: key}
}

// suspectsPerRound is how many suspects are worth a pass over a set of the given size.
func suspectsPerRound(values int) int { return max(256, values/4) }

// examine confirms, in order, those suspects whose keys are really in c, and empties the list. To
// hash the few suspects and pass over c is far quicker than to hash c, which may not fit the cache.
func (w *worker) examine(c *set) finding {
	suspects := w.suspects
	if len(suspects) == 0 {
		return finding{}
	}
	w.suspects = suspects[:0]
	word := func(key residue) uint64 { return uint64(key) + 1 } // as a wordset cannot hold 0

	suspected, present := &w.seen[0], &w.seen[1]
	suspected.Reset(4 * len(suspects)) // so sparse that most values meet a free slot at once
	present.Reset(len(suspects))
	for _, m := range suspects {
		suspected.Add(word(m.key))
	}
	for i, v := range c.values {
		if w.isCancelledAt(i) {
			return finding{}
		}
		if suspected.Has(word(v)) {
			present.Add(word(v))
		}
	}
	for _, m := range suspects {
		if !present.Has(word(m.key)) {
			continue
		}
		if result := w.confirmer.confirm(m, c.part); result.endsSearch() || w.Cancelled() {
			return result
		}
	}
	return finding{}
}

// fillFilter makes the filter stand for c.
func (w *worker) fillFilter(c *set) {
	w.filter.reset(len(c.values))
	for values := range slices.Chunk(c.values, checkPeriod) {
		if len(values) == checkPeriod && w.Cancelled() {
			return
		}
		w.filter.addAll(values, w.identity)
	}
}
