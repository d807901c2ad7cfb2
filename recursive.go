package make24

import (
	"context"
	"slices"

	"example.com/make24/internal/budget"
)

// Recursive is the reference engine. It takes any two numbers, replaces them with
// each result (a+b, a−b, b−a, a×b, a/b, b/a), and recurses. It skips repeated
// pairs, and remembers the multisets that it has tried. It is practical up to seven numbers.
//
// It supports every rule. The zero value is ready to use.
type Recursive struct {
	Settings Settings        // only MemoryLimit applies
	Trace    func(Candidate) // if not nil, sees each candidate that survives to its last step
}

// Solve implements [Solver].
func (engine Recursive) Solve(ctx context.Context, p Puzzle) (Expr, error) {
	if err := p.validateSolving(); err != nil {
		return Expr{}, err
	}
	q := problem{Puzzle: p}.withoutNegatives()
	r := reduction{
		Budget:       engine.Settings.budget(ctx),
		hand:         q.hand(),
		rules:        q.Rules,
		combinations: q.Rules.combinations(),
		unary:        q.Rules.Ops.unary(),
		target:       p.Target,
		trace:        engine.Trace,
		tried:        map[string]bool{},
	}
	for used := range r.usable(p.Rules) {
		for r.start = range r.writings(r.rules, used) {
			space := make([]Rat, 0, len(r.start)*len(r.start))
			if r.search(append(space, exprValues(r.start)...)) {
				return searchResult(r.Budget, r.expression(), true)
			}
			if r.Spent() {
				return Expr{}, r.Err()
			}
		}
	}
	return Expr{}, ErrNoSolution
}

// A reduction is one run of the Recursive engine. It searches on values, and notes its path.
type reduction struct {
	*budget.Budget
	hand
	rules        Rules
	combinations []combination
	unary        OpSet
	target       Rat
	trace        func(Candidate)
	tried        map[string]bool

	start []Expr
	path  []choice
}

// A choice is a combination on the values at i and j, or with one operand at i = j, whose result goes at a new place.
type choice struct {
	combination
	i, j, at int
}

// search combines all the values to make the target. Unless their order is fixed, it is ascending.
func (r *reduction) search(values []Rat) bool {
	if len(values) == 1 {
		if r.trace != nil {
			r.trace(Candidate{r.expression().String(), values[0], true})
		}
		if values[0].Equal(r.target) {
			return true
		}
	}
	// Two values are quicker to try than to look up, but negation could go round in a circle.
	if (len(values) > 2 || r.unary.Has(Neg)) && !r.isNew(values) {
		return false
	}
	isFree := !r.rules.InOrder
	for i, a := range values {
		if isFree && i > 0 && a.Equal(values[i-1]) {
			continue
		}
		for j := i + 1; j < len(values) && (isFree || j == i+1); j++ {
			if (j == i+1 || !values[j].Equal(values[j-1])) && r.combine(values, i, j) {
				return true
			}
		}
		for op := range r.unary.each() {
			if result, ok := r.rules.unaryResult(op, a); ok && r.follow(values, choice{combination{op, false}, i, i, i}, result) {
				return true
			}
		}
	}
	return false
}

// isNew reports whether the values are yet to be tried, and notes that they now are.
func (r *reduction) isNew(values []Rat) bool {
	key := make([]byte, 0, 64)
	for _, x := range values {
		key = x.appendKey(key)
	}
	if r.tried[string(key)] || !r.Reserve(budget.MapEntryBytes+2*int64(len(key))) {
		return false
	}
	r.tried[string(key)] = true
	return true
}

// combine tries each combination on the values at i and j.
func (r *reduction) combine(values []Rat, i, j int) bool {
	// Of three values, the result and the third must make the target in one step. A quick test rules out nearly all.
	isScreened := len(values) == 3 && r.rules.Ops.isArithmetic() && r.trace == nil
	for _, m := range r.combinations {
		result, ok := r.rules.result(m, values[i], values[j])
		if ok && isScreened {
			ok = mayMakeAnyhow(&result, &values[3-i-j], &r.target)
		}
		if ok && r.follow(values, choice{m, i, j, i}, result) {
			return true
		}
		if r.Err() != nil {
			break
		}
	}
	return false
}

// follow searches on, with the result of a choice in place of its operands.
func (r *reduction) follow(values []Rat, c choice, result Rat) bool {
	next := values[len(values):] // each list has the space after the one before
	for k, x := range values {
		if k != c.i && k != c.j {
			next = append(next, x)
		}
	}
	if !r.rules.InOrder {
		c.at = 0
		for c.at < len(next) && next[c.at].Cmp(result) < 0 {
			c.at++
		}
	}
	r.path = append(r.path, c)
	if r.search(slices.Insert(next, c.at, result)) {
		return true
	}
	r.path = r.path[:len(r.path)-1]
	return false
}

// expression follows the path again, on expressions.
func (r *reduction) expression() Expr {
	items := slices.Clone(r.start)
	for _, c := range r.path {
		x, y := operands(c.combination, items[c.i], items[c.j])
		if c.op.isUnary() {
			y = Expr{}
		} else {
			items = slices.Delete(items, c.j, c.j+1)
		}
		e, _ := r.rules.step(c.op, x, y)
		items = slices.Insert(slices.Delete(items, c.i, c.i+1), c.at, e)
	}
	return items[0]
}
