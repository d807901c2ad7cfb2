package make24

import "fmt"

// read judges one reading of the answer.
//
//	answer = equation { break equation }
func (r *reader) read(target *Rat) Verdict {
	var result Expr
	for step := 0; ; step++ {
		var isEquation bool
		result, isEquation = r.equation()
		kind := r.next().kind
		if kind != breakToken && kind != endToken {
			r.expected("an operator")
		} else if !isEquation && (step > 0 || kind == breakToken) {
			r.expected(`"=" and the result of the step`)
		}
		if r.next().kind == endToken {
			break
		}
		r.at++
		r.pool.results = append(r.pool.results, result)
	}
	if r.reason == ReasonSyntax {
		return r.verdict()
	}
	missing := r.pool.left(r.rules)
	if len(missing)+len(r.pool.extra) > 0 {
		r.report(ReasonNumbers, r.pool.offset(), r.pool.complaint(missing))
	}
	if target != nil && !result.value.Equal(*target) && !r.outranks(ReasonValue) {
		r.report(ReasonValue, -1, fmt.Sprintf("the answer makes %v, not %v", result.value, *target))
	}
	v := r.verdict()
	v.Missing, v.Extra = missing, r.pool.extra
	if !r.undefined {
		v.Evaluated, v.Expr, v.Value = true, result, result.value
	}
	return v
}

// equation reads sides that must all be equal, and returns the one that does the work.
//
//	equation = sum { "=" sum }
func (r *reader) equation() (work Expr, isEquation bool) {
	working := r.workingSide()
	var before Rat
	for side, from := 0, 0; ; side++ {
		r.aside = side != working
		start := r.at
		x := r.sum()
		if !r.aside {
			work = r.unsign(x)
		}
		if side > 0 && !x.value.Equal(before) && !r.outranks(ReasonValue) {
			equals := r.tokens[start-1]
			r.report(ReasonValue, int(equals.start), falseEquation(r.span(from, start-1), before, r.span(start, r.at), x.value))
		}
		before, from = x.value, start
		if r.next().kind != equalsToken {
			break
		}
		r.at++
		isEquation = true
	}
	if r.next().kind == breakToken && !work.value.Equal(before) {
		work = number(before) // later steps go on from what was claimed, and earn no fault for it
		r.undefined = true
	}
	return work, isEquation
}

// span returns the text of the tokens from index i up to j.
func (r *reader) span(i, j int) string { return r.text[r.tokens[i].start:r.tokens[j-1].end] }

func falseEquation(left string, x Rat, right string, y Rat) string {
	if left == x.String() && right == y.String() {
		return left + " is not " + right
	} else if left == x.String() {
		left, x, y = right, y, x
	}
	return fmt.Sprintf("%s is %v, not %v", left, x, y)
}

// workingSide returns which side of the next equation takes numbers from the pool: one with
// the most numbers and roots, or the first if it has a step. Each of those makes a reading.
func (r *reader) workingSide() int {
	sides, most, first := make([]int, 0, 4), -1, 0
	for i, side, count := r.at, 0, 0; ; i++ {
		switch t := &r.tokens[i]; {
		case t.kind == numberToken || t.is(Sqrt):
			count++
		case t.kind == equalsToken || t.kind == breakToken || t.kind == endToken:
			if side == 0 {
				first = count
			}
			if count > most {
				sides, most = sides[:0], count
			}
			if count == most {
				sides = append(sides, side)
			}
			if t.kind != equalsToken {
				if 1 < first && first < most {
					sides = append(sides, 0)
				}
				return sides[r.choose(len(sides))]
			}
			side, count = side+1, 0
		}
	}
}
