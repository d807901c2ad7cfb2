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
	m := machine{problem: problem{Puzzle: p}, ctx: budget.WithClock(ctx), allowed: slices.Collect(p.Rules.Ops.each()), trace: engine.Trace}
	h := m.hand()
	for used := range h.usable(p.Rules) {
		m.ops = make([]Op, used.Size()-1)
		for m.numbers = range p.Rules.orders(h.pick(used)) {
			for m.shape = range Shapes(used.Size()) {
				if m.run(m.shape, &stack{top: m.numbers[0].value, legal: true}, 1, 0) {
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

	numbers []Expr
	shape   Shape
	ops     []Op

	solution Expr
	err      error
}

// A stack is a linked list, so that programs which start alike can share it.
type stack struct {
	top   Rat
	below *stack
	legal bool // every step so far has been
}

// run executes the rest of the shape, with each choice of the operators that are
// left. It reports whether the search is over, with a solution or an error.
func (m *machine) run(rest Shape, s *stack, pushed, applied int) bool {
	switch {
	case rest == 0:
		return m.judge(s)
	case rest&1 == 0:
		m.err = m.ctx.Err()
		return m.err != nil || m.run(rest>>1, &stack{m.numbers[pushed].value, s, s.legal}, pushed+1, applied)
	}
	x, y := &s.below.top, &s.top
	for _, op := range m.allowed {
		if rest == 1 && m.trace == nil && !op.mayMake(x, y, &m.Target) {
			continue // most steps are last steps, and nearly all of them miss
		}
		m.ops[applied] = op
		value, v := m.Rules.judge(op, *x, *y)
		if m.run(rest>>1, &stack{value, s.below.below, s.legal && v == legal}, pushed, applied+1) {
			return true
		}
	}
	return false
}

// judge reports whether a program that has ended with this stack is a solution.
func (m *machine) judge(s *stack) (isSolution bool) {
	if m.trace != nil {
		e, _ := m.expression(func(op Op, x, y Expr) (Expr, bool) { return node(op, x, y, Rat{}), true })
		candidate := Candidate{Text: e.String()}
		if s.legal {
			candidate.Value, candidate.Legal = s.top, true
		}
		m.trace(candidate)
	}
	if s.legal && s.top.Equal(m.Target) {
		// If this one has needless negative steps, a later one is the same without them.
		m.solution, isSolution = m.expression(m.withoutNegatives().Rules.step)
	}
	return isSolution && m.Rules.judgeWhole(m.Rules.outline(m.solution)) == legal
}

// expression runs the program on expressions, with step to apply each operator.
func (m *machine) expression(step func(op Op, x, y Expr) (Expr, bool)) (Expr, bool) {
	operands, numbers, ops := []Expr{m.numbers[0]}, m.numbers[1:], m.ops
	for rest := m.shape; rest != 0; rest >>= 1 {
		if rest&1 == 0 {
			operands, numbers = append(operands, numbers[0]), numbers[1:]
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

// mayMake reports false only if x op y is not the result. It cross-multiplies, which is far quicker than reducing
// a fraction. An overflow does no harm: products that are equal are also equal modulo 2^64.
func (op Op) mayMake(x, y, result *Rat) bool {
	if x.big != nil || y.big != nil || result.big != nil {
		return true
	}
	p, q, den := x.num*y.den(), y.num*x.den(), x.den()*y.den()
	switch op {
	case Add:
		return (p+q)*result.den() == result.num*den
	case Sub:
		return (p-q)*result.den() == result.num*den
	case Mul:
		return x.num*y.num*result.den() == result.num*den
	case Div:
		return p*result.den() == result.num*q
	}
	return true
}
