package make24

import (
	"strconv"
)

// bestReading returns the verdict, without its message, on the reading that gets furthest. A nil target is any.
func (r *reader) bestReading(target *Rat) Verdict {
	var best Verdict
	bestSound := -1
	r.forks, r.seen = forks{}, nil
	for more := true; more; more = r.forks.advance() {
		isNew := r.read()
		if r.work.isSpent() {
			return verdictOf(&Fault{Code: FaultTooComplex}, noOffset)
		}
		r.work.left = min(r.work.left, maxWork)
		if !isNew {
			continue
		}
		v := r.conclude(target)
		if v.Correct {
			return v
		}
		if gain := v.Reason.rank() - best.Reason.rank(); bestSound < 0 || gain > 0 || gain == 0 && r.sound > bestSound {
			best, bestSound = v, r.sound
		}
	}
	return best
}

// read walks the steps once. It returns false, and stops short, if it comes to where an earlier reading has been.
func (r *reader) read() bool {
	slots := append(r.pool.slots[:0], r.hand...)
	if r.hand == nil {
		slots = appendDealt(slots, r.given)
	}
	r.reading = reading{pool: pool{slots: slots, first: -1, last: -1}}
	r.dashesAreBullets = r.chooseBullets()
	for r.step = range r.Steps {
		r.readStep()
		if r.fault == nil {
			r.sound++
		}
		if r.byStep && r.fault != nil {
			return true
		}
		if r.byStep {
			r.work.spend(faultCost)
			r.stages = append(r.stages, stage{r.pool.result(), r.pool.hand()})
		}
		if r.forks.isFresh() && !r.remember() {
			return false
		}
	}
	return true
}

// chooseBullets reports whether this reading takes for bullets the dashes that open lines.
func (r *reader) chooseBullets() bool {
	r.work.spend(len(r.Steps))
	for i := range r.Steps {
		if r.Steps[i].Dash != nil {
			minusFirst := r.given == nil // with no puzzle to go by, a sign is taken at its word
			return (r.choose(2) == 1) == minusFirst
		}
	}
	return false
}

// remember records the state after a step, and reports whether it is new. Without
// that, steps that can each be read in two ways to the same end would double the work.
func (r *reader) remember() bool {
	key := strconv.AppendInt(make([]byte, 0, 64), int64(r.step), 10)
	key = append(key, r.reason()...)
	key = strconv.AppendBool(key, r.dashesAreBullets)
	key = strconv.AppendBool(key, r.ranOn)
	key = r.pool.appendKey(key, &r.work)
	if r.seen[string(key)] {
		return false
	}
	if r.seen == nil {
		r.seen = map[string]bool{}
	}
	r.seen[string(key)] = true
	return true
}

// conclude judges a reading as a whole answer.
func (r *reader) conclude(target *Rat) Verdict {
	result := r.pool.result().expr
	var missing []Rat
	if !r.rules.AllowUnused && !r.ranOn { // the numbers that seem unused are on the later sides
		missing = r.pool.unused()
	}
	switch {
	case len(missing) > 0 && r.heeds(ReasonNumbers):
		r.fault, r.offset = &Fault{Code: FaultNumbers}, noOffset
	case r.fault == nil && target != nil && !result.value.Equal(*target):
		r.fault, r.offset = &Fault{Code: FaultTarget, Got: new(result.value), Want: new(*target)}, noOffset
	}
	v := verdictOf(r.fault, r.offset)
	v.Missing, v.Extra = missing, r.pool.extra
	if !r.undefined {
		v.Evaluated, v.Expr, v.Value = true, result, result.value
	}
	return v
}
