package make24

import "example.com/make24/internal/plan"

var planOps = [...]Op{plan.Add: Add, plan.Sub: Sub, plan.Mul: Mul, plan.Div: Div}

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
