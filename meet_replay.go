package make24

import (
	"errors"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/plan"
)

var planOps = [...]Op{plan.Add: Add, plan.Sub: Sub, plan.Mul: Mul, plan.Div: Div}

// errBadPlan would mean a fault in a fast search. It is never taken for a solution, nor for a proof.
var errBadPlan = errors.New("internal error: a search planned an illegal solution")

// conclude turns the end of a fast search into a result.
func (p problem) conclude(b *budget.Budget, steps plan.Plan, leaves []Expr, found bool) (Expr, error) {
	if !found || b.Spent() {
		return outcome(b, Expr{}, false)
	}
	return p.solution(steps, leaves)
}

// solution replays a plan that must make p's target.
func (p problem) solution(steps plan.Plan, leaves []Expr) (Expr, error) {
	e, ok := replay(steps, leaves, p.Rules)
	if !ok || !e.value.Equal(p.Target) {
		return Expr{}, errBadPlan
	}
	return e, nil
}

// replay turns a fast search's plan for the leaves into an expression, by judging each of its
// steps. It reports false if the plan is malformed, or breaks a rule.
func replay(steps plan.Plan, leaves []Expr, rules Rules) (Expr, bool) {
	stack := make([]Expr, 0, 8)
	space := make([]step, len(steps)/2) // for all the nodes, in one allocation
	var used part
	for _, s := range steps {
		if s.Op == plan.Push {
			i := unusedLeaf(leaves, used, int(s.Card))
			if i < 0 {
				return Expr{}, false
			}
			used |= 1 << i
			stack = append(stack, leaves[i])
			continue
		}
		if len(stack) < 2 {
			return Expr{}, false
		}
		op, x, y := planOps[s.Op], stack[len(stack)-2], stack[len(stack)-1]
		value, breach := rules.judge(op, x.value, y.value)
		if breach != legal {
			return Expr{}, false
		}
		stack = append(stack[:len(stack)-2], rules.tidy(&space[0], op, x, y, value))
		space = space[1:]
	}
	if len(stack) != 1 || used.Size() < rules.fewestUsable(len(leaves)) {
		return Expr{}, false
	}
	return stack[0], true
}

// unusedLeaf returns the index of an unused leaf that equals leaf i, or -1.
func unusedLeaf(leaves []Expr, used part, i int) int {
	if used&(1<<i) == 0 {
		return i
	}
	for j, leaf := range leaves {
		if used&(1<<j) == 0 && leaf.value.Equal(leaves[i].value) {
			return j
		}
	}
	return -1
}
