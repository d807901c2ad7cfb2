package make24

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Postfix is the plainest engine. It tries every distinct order of the numbers,
// every [Shape] and every choice of operators, on a stack: 24 × 5 × 64 = 7,680
// candidates for four different numbers. It is practical up to six numbers.
//
// It supports every rule but joins, points and the operators with one operand,
// which have no place in a shape. The zero value is ready to use.
type Postfix struct {
	Trace func(Candidate) // if not nil, sees each candidate
}

// Solve implements [Solver].
func (engine Postfix) Solve(ctx context.Context, p Puzzle) (Expr, error) {
	if err := p.validateSolving(); err != nil {
		return Expr{}, err
	}
	r := p.Rules
	known := Rules{AllowUnused: r.AllowUnused, NoFractions: r.NoFractions, NoNegatives: r.NoNegatives, Ops: r.Ops, InOrder: r.InOrder}
	if r != known || !r.Ops.unary().isEmpty() {
		return Expr{}, fmt.Errorf("%w: the postfix engine takes no square roots, negation, factorials, joins or points", errors.ErrUnsupported)
	}
	q := problem{Puzzle: p}
	h := q.hand()
	m := machine{problem: q, allowed: slices.Collect(r.Ops.each()), trace: engine.Trace}
	for used := range h.usable(r) {
		m.ops = slices.Repeat(m.allowed[:1], used.Size()-1)
		for m.numbers = range r.orders(h.pick(used)) {
			for m.shape = range Shapes(used.Size()) {
				if e, err := m.tryEveryChoice(ctx); err != ErrNoSolution {
					return e, err
				}
			}
		}
	}
	return Expr{}, ErrNoSolution
}

// A machine holds one candidate: a program for a stack.
type machine struct {
	problem
	allowed []Op
	trace   func(Candidate)

	numbers []Expr
	shape   Shape
	ops     []Op

	space []operand // for the lists of runBatch
}

// An operand is a value on the stack, or the lack of one after an illegal step.
type operand struct {
	value Rat
	legal bool
}

// tryEveryChoice runs the shape with each choice of operators.
func (m *machine) tryEveryChoice(ctx context.Context) (Expr, error) {
	varied := min(batchSteps, len(m.ops))
	for more := true; more; more = nextChoice(m.ops[varied:], m.allowed) {
		if err := ctx.Err(); err != nil {
			return Expr{}, err
		}
		results := m.runBatch()
		for i := range results {
			result := &results[i]
			isHit := result.legal && result.value.Equal(m.Target)
			if !isHit && m.trace == nil {
				continue
			}
			setChoice(m.ops[:varied], m.allowed, i)
			if m.trace != nil {
				m.trace(Candidate{m.text(), result.value, result.legal})
			}
			if isHit {
				// If this one has needless negative steps, a later one is the same without them.
				if e, ok := m.build(m.withoutNegatives().Rules.step); ok {
					return e, nil
				}
			}
		}
	}
	return Expr{}, ErrNoSolution
}

// batchSteps is how many operators vary within a batch. More would save little, and take much memory.
const batchSteps = 4

// runBatch runs the program for every choice of its first few operators at once, so that what the candidates
// share is worked out once. The stack holds lists of values, and the last list is in the order of nextChoice.
func (m *machine) runBatch() []operand {
	space := append(m.space[:0], operand{m.numbers[0].value, true})
	stack := append(make([][]operand, 0, maxNumbers), space)
	pushed, applied := 1, 0
	for code := m.shape; code != 0; code >>= 1 {
		start := len(space)
		if code&1 == 0 {
			space = append(space, operand{m.numbers[pushed].value, true})
			pushed++
		} else {
			choices := m.allowed
			if applied >= batchSteps {
				choices = m.ops[applied : applied+1]
			}
			applied++
			top := len(stack) - 1
			space = m.appendResults(space, choices, stack[top-1], stack[top], applied == len(m.ops))
			stack = stack[:top-1]
		}
		stack = append(stack, space[start:])
	}
	m.space = space
	return stack[0]
}

func (m *machine) appendResults(results []operand, ops []Op, xs, ys []operand, isLast bool) []operand {
	mustHit := isLast && m.trace == nil // nothing else will come of the result
	for _, op := range ops {
		for j := range ys {
			for i := range xs {
				x, y := &xs[i], &ys[j]
				var result operand
				if x.legal && y.legal && (!mustHit || op.mayMake(&x.value, &y.value, &m.Target)) {
					if value, b := m.Rules.judge(op, x.value, y.value); b == legal {
						result = operand{value, true}
					}
				}
				results = append(results, result)
			}
		}
	}
	return results
}

// build runs the program on expressions, with step to apply each operator.
func (m *machine) build(step func(op Op, x, y Expr) (Expr, bool)) (Expr, bool) {
	stack := append(make([]Expr, 0, maxNumbers), m.numbers[0])
	numbers, ops := m.numbers[1:], m.ops
	for code := m.shape; code != 0; code >>= 1 {
		if code&1 == 0 {
			stack, numbers = append(stack, numbers[0]), numbers[1:]
			continue
		}
		top := len(stack) - 1
		result, ok := step(ops[0], stack[top-1], stack[top])
		if !ok {
			return Expr{}, false
		}
		stack, ops = append(stack[:top-1], result), ops[1:]
	}
	return stack[0], true
}

// text prints the program as an expression, whether or not it has a value.
func (m *machine) text() string {
	e, _ := m.build(func(op Op, x, y Expr) (Expr, bool) { return node(op, x, y, Rat{}), true })
	return e.String()
}

// nextChoice advances ops like an odometer, and reports false when it has come full circle.
func nextChoice(ops, allowed []Op) bool {
	for i, op := range ops {
		if next := slices.Index(allowed, op) + 1; next < len(allowed) {
			ops[i] = allowed[next]
			return true
		}
		ops[i] = allowed[0]
	}
	return false
}

// setChoice sets ops to where so many turns of nextChoice lead.
func setChoice(ops, allowed []Op, turns int) {
	for i := range ops {
		ops[i] = allowed[turns%len(allowed)]
		turns /= len(allowed)
	}
}
