package make24

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/make24/internal/budget"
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
	if err := p.validate(); err != nil {
		return Expr{}, err
	}
	if p.Rules.hasNumerals() || !p.Rules.Ops.unary().isEmpty() {
		return Expr{}, fmt.Errorf("%w: the postfix engine takes no square roots, negation, factorials, joins or points", errors.ErrUnsupported)
	}
	m := machine{problem: problem{Puzzle: p}, ctx: budget.WithClock(ctx), allowed: slices.Collect(p.Rules.Ops.All()), trace: engine.Trace}
	h := m.hand()
	for used := range h.usable(p.Rules) {
		m.ops = make([]Op, used.Size()-1)
		for m.numbers = range p.Rules.permutations(exprValues(h.pick(used))) {
			for m.shape = range Shapes(used.Size()) {
				if m.stack[0] = m.numbers[0]; m.run(m.shape, 1, 0, true) {
					return m.solution, m.err
				}
			}
		}
	}
	return Expr{}, ErrNoSolution
}

// A machine runs programs on a stack. A program is an order of the numbers, a shape and a choice of operators.
type machine struct {
	problem
	ctx     context.Context
	allowed []Op
	trace   func(Candidate)

	numbers []Rat
	shape   Shape
	ops     []Op
	stack   [maxNumbers]Rat

	solution Expr
	err      error
}

// run executes the rest of the shape, with each choice of the operators that are left. It leaves the stack as
// it found it, and reports whether the search is over, with a solution or an error.
func (m *machine) run(rest Shape, pushed, applied int, isLegal bool) bool {
	depth := pushed - applied
	switch {
	case rest == 0:
		return m.judge(m.stack[0], isLegal)
	case rest&1 == 0:
		m.stack[depth], m.err = m.numbers[pushed], m.ctx.Err()
		return m.err != nil || m.run(rest>>1, pushed+1, applied, isLegal)
	}
	x, y := m.stack[depth-2], m.stack[depth-1]
	// Most steps are last steps, and nearly all of them miss. A quick test rules those out.
	misses := rest == 1 && m.trace == nil && !mayMakeInOneStep(&x, &y, &m.Target)
	for _, op := range m.allowed {
		if misses && op.isArithmetic() {
			continue
		}
		value, v := m.Rules.judge(op, x, y)
		m.ops[applied], m.stack[depth-2] = op, value
		if m.run(rest>>1, pushed, applied+1, isLegal && v == legal) {
			return true
		}
	}
	m.stack[depth-2], m.stack[depth-1] = x, y
	return false
}

// judge reports whether a program that has ended with this value is a solution.
func (m *machine) judge(value Rat, isLegal bool) (isSolution bool) {
	if m.trace != nil {
		e, _ := m.expression(func(op Op, x, y Expr) (Expr, bool) { return node(op, x, y, Rat{}), true })
		candidate := Candidate{Text: e.String(), Shape: m.shape, Order: slices.Clone(m.numbers), Ops: slices.Clone(m.ops)}
		if isLegal {
			candidate.Value, candidate.Legal = value, true
		}
		m.trace(candidate)
	}
	if isLegal && value.Equal(m.Target) {
		// If this one has needless negative steps, a later one is the same without them.
		m.solution, isSolution = m.expression(m.withoutNegatives().Rules.step)
	}
	return isSolution && m.Rules.judgeOutline(m.Rules.outline(m.solution)) == legal
}

// expression runs the program on expressions, with step to apply each operator.
func (m *machine) expression(step func(op Op, x, y Expr) (Expr, bool)) (Expr, bool) {
	operands, numbers, ops := []Expr{number(m.numbers[0])}, m.numbers[1:], m.ops
	for rest := m.shape; rest != 0; rest >>= 1 {
		if rest&1 == 0 {
			operands, numbers = append(operands, number(numbers[0])), numbers[1:]
			continue
		}
		top := len(operands) - 1
		result, ok := step(ops[0], operands[top-1], operands[top])
		if !ok {
			return Expr{}, false
		}
		operands, ops = append(operands[:top-1], result), ops[1:]
	}
	return operands[0], true
}
