package make24

import (
	"context"
	"slices"

	"example.com/make24/internal/budget"
)

// Recursive is the reference engine. It takes any two numbers, replaces them with
// each result (a+b, a−b, b−a, a×b, a/b, b/a), and recurses. It remembers the hands
// that it has tried. It is practical up to seven numbers.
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
		problem: problem{Puzzle: p}.withoutNegatives(),
		Budget:  engine.Settings.budget(ctx),
		trace:   engine.Trace,
		tried:   map[string]bool{},
	}
	r.combinations, r.unary = r.Rules.combinations(false), p.Rules.Ops.unary()
	h := r.hand()
	for used := range h.usable(p.Rules) {
		if r.write(&h, used, nil) || r.Spent() {
			return searchResult(r.Budget, p.Rules.withFewerNegations(r.solution), true)
		}
	}
	return Expr{}, ErrNoSolution
}

// A reduction is one run of the Recursive engine. Its methods report whether they have found a solution.
type reduction struct {
	problem
	*budget.Budget
	combinations []combination
	unary        OpSet
	trace        func(Candidate)
	hands        [][]Rat // for the trace: the values of each search that is under way
	tried        map[string]bool
	solution     Expr
}

// search combines all the items to make the target. Unless their order is fixed, it is ascending.
func (r *reduction) search(items []Expr) bool {
	if !r.isNew(items) {
		return false
	}
	if r.trace != nil {
		r.hands = append(r.hands, exprValues(items))
		defer func() { r.hands = r.hands[:len(r.hands)-1] }()
	}
	if len(items) == 1 && r.judge(items[0]) {
		return true
	}
	for i, a := range items {
		for j := i + 1; j < len(items) && (j == i+1 || !r.Rules.InOrder); j++ {
			if r.combine(items, i, j) {
				return true
			}
		}
		for op := range r.unary.All() {
			if e, ok := r.Rules.step(op, a, Expr{}); ok && r.replace(items, i, i, e) {
				return true
			}
		}
	}
	return false
}

// isNew reports whether the items are yet to be tried, and notes that they now are.
func (r *reduction) isNew(items []Expr) bool {
	if len(items) <= 2 && r.unary.isEmpty() { // quicker to try than to look up, and they cannot go round in a circle
		return true
	}
	key := make([]byte, 0, 64)
	for _, e := range items {
		key = r.Rules.outline(e).appendKey(e.value.appendKey(key))
	}
	if r.tried[string(key)] || !r.Reserve(budget.MapEntryBytes+2*int64(len(key))) {
		return false
	}
	r.tried[string(key)] = true
	return true
}

func (r *reduction) judge(e Expr) bool {
	if r.trace != nil {
		r.trace(Candidate{Text: e.String(), Value: e.value, Legal: true, Hands: slices.Clone(r.hands)})
	}
	r.solution = e
	return e.value.Equal(r.Target) && r.Rules.judgeOutline(r.Rules.outline(e)) == legal
}

// combine tries each combination of the items at i and j.
func (r *reduction) combine(items []Expr, i, j int) bool {
	// Of three items, the result and the third must make the target in one step. A quick test rules out nearly all.
	isScreened := len(items) == 3 && r.Rules.Ops.isArithmetic() && r.trace == nil
	for _, c := range r.combinations {
		x, y := operands(c, &items[i], &items[j])
		value, v := r.Rules.judge(c.op, x.value, y.value)
		if v != legal || r.Err() != nil || isScreened && !mayMakeInOneStep(&value, &items[3-i-j].value, &r.Target) {
			continue
		}
		if r.replace(items, i, j, r.Rules.arrange(c.op, *x, *y, value)) {
			return true
		}
	}
	return false
}

// replace searches on, with a result in place of the items at i and j.
func (r *reduction) replace(items []Expr, i, j int, result Expr) bool {
	if !r.Rules.allowsBrackets(r.Rules.outline(result)) {
		return false
	}
	next := make([]Expr, 0, 4) // room enough for a small hand to stay off the heap
	for k, e := range items {
		if k != i && k != j {
			next = append(next, e)
		}
	}
	if !r.Rules.InOrder {
		i, _ = slices.BinarySearchFunc(next, result, byValue)
	}
	return r.search(slices.Insert(next, i, result))
}

// write starts a search from each way to write the leaves that are left as numbers, some of them joined or pointed.
func (r *reduction) write(h *hand, left part, numbers []Expr) bool {
	if !r.Rules.hasNumerals() {
		return r.search(h.pick(left))
	}
	if left == 0 {
		if !r.Rules.InOrder {
			numbers = slices.SortedStableFunc(slices.Values(numbers), byValue)
		}
		return r.search(numbers)
	}
	others := left & (left - 1) // the next number takes the first leaf, and any of these
	for rest := others; !r.Spent(); rest = (rest - 1) & others {
		taken := left ^ rest
		if !r.Rules.InOrder || rest == 0 || taken < rest&-rest { // in a fixed order, all that are taken come before the rest
			for e := range r.Rules.numerals(r.Budget, h.pick(taken)) {
				if r.write(h, rest, append(numbers, e)) {
					return true
				}
			}
		}
		if rest == 0 {
			break
		}
	}
	return false
}

// mayMakeInOneStep reports false only if none of + - * / makes the result of x and y. It cross-multiplies,
// which is far quicker than reducing a fraction. Products that overflow are still equal modulo 2^64.
func mayMakeInOneStep(x, y, result *Rat) bool {
	if x.big != nil || y.big != nil || result.big != nil {
		return true
	}
	p, q := x.num*y.den()*result.den(), y.num*x.den()*result.den()
	goal := result.num * x.den() * y.den()
	return p+q == goal || p-q == goal || q-p == goal || x.num*y.num*result.den() == goal ||
		p == result.num*y.num*x.den() || q == result.num*x.num*y.den()
}
