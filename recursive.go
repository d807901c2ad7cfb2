package make24

import (
	"context"
	"slices"

	"example.com/make24/internal/budget"
)

// Recursive is the reference engine. It takes any two numbers, replaces them with
// each result (a+b, a−b, b−a, a×b, a/b, b/a), and recurses. It skips repeated
// pairs, and remembers the multisets that failed. It is practical up to seven numbers.
//
// It supports every rule. The zero value is ready to use.
type Recursive struct {
	Settings Settings        // only MemoryLimit applies
	Trace    func(Candidate) // if not nil, sees each candidate that survives to its last step
}

// Solve implements [Solver].
func (engine Recursive) Solve(ctx context.Context, p Puzzle) (Expr, error) {
	if err := p.validate(); err != nil {
		return Expr{}, err
	}
	r := reduction{
		Budget: engine.Settings.budget(ctx),
		rules:  p.searchRules(),
		target: p.Target,
		trace:  engine.Trace,
		failed: map[string]bool{},
	}
	h := newHand(p.leaves())
	for used := range h.usable(p.Rules) {
		if e, found := r.search(h.pick(used)); found || r.Spent() {
			return outcome(r.Budget, e, found)
		}
	}
	return Expr{}, ErrNoSolution
}

// A reduction is one run of the Recursive engine.
type reduction struct {
	*budget.Budget
	rules  Rules
	target Rat
	trace  func(Candidate)
	failed map[string]bool
}

// search combines all the items, which are in ascending order, to make the target.
func (r *reduction) search(items []Expr) (Expr, bool) {
	if len(items) == 1 {
		if r.trace != nil {
			r.trace(Candidate{items[0].String(), items[0].value, true})
		}
		if items[0].value.Equal(r.target) {
			return items[0], true
		}
	}
	if len(items) <= 2 { // quicker to try than to look up
		return r.reduce(items)
	}
	key := make([]byte, 0, 64)
	for _, item := range items {
		key = item.value.appendKey(key)
	}
	if r.failed[string(key)] || r.Spent() {
		return Expr{}, false
	}
	e, found := r.reduce(items)
	if !found && r.Reserve(budget.MapEntryBytes+2*int64(len(key))) {
		r.failed[string(key)] = true
	}
	return e, found
}

// reduce tries each step that the items allow.
func (r *reduction) reduce(items []Expr) (Expr, bool) {
	next := make([]Expr, 0, len(items))
	for i, a := range items {
		if i > 0 && a.value.Equal(items[i-1].value) {
			continue
		}
		for j := i + 1; j < len(items); j++ {
			b := items[j]
			if j > i+1 && b.value.Equal(items[j-1].value) {
				continue
			}
			for _, m := range r.rules.moves() {
				if value, ok := r.rules.result(m, a.value, b.value); ok {
					if e, found := r.search(replace(next, items, i, j, m.join(a, b, value))); found || r.Spent() {
						return e, found
					}
				}
			}
		}
		if value, ok := r.rules.root(a.value); ok {
			if e, found := r.search(replace(next, items, i, i, node(Sqrt, a, Expr{}, value))); found {
				return e, true
			}
		}
	}
	return Expr{}, false
}

// replace fills dst with the items, in ascending order, with e in place of items i and j.
func replace(dst, items []Expr, i, j int, e Expr) []Expr {
	dst = dst[:0]
	for k, item := range items {
		if k != i && k != j {
			dst = append(dst, item)
		}
	}
	at, _ := slices.BinarySearchFunc(dst, e, byValue)
	return slices.Insert(dst, at, e)
}
