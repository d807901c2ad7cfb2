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
// It supports every rule but square roots, which have no place in a shape.
// The zero value is ready to use.
type Postfix struct {
	Trace func(Candidate) // if not nil, sees each candidate
}

// Solve implements [Solver].
func (engine Postfix) Solve(ctx context.Context, p Puzzle) (Expr, error) {
	if err := p.validate(); err != nil {
		return Expr{}, err
	}
	if p.Rules.Ops.Has(Sqrt) {
		return Expr{}, fmt.Errorf("%w: the postfix engine takes no square roots", errors.ErrUnsupported)
	}
	b, h := Settings{}.budget(ctx), newHand(p.leaves())
	for used := range h.usable(p.Rules) {
		if e, found := engine.search(b, p, h.pick(used)); found || b.Spent() {
			return outcome(b, e, found)
		}
	}
	return Expr{}, ErrNoSolution
}

// search tries every program that uses all the numbers.
func (engine Postfix) search(b *budget.Budget, p Puzzle, numbers []Expr) (Expr, bool) {
	var allowed []Op
	for op := Add; op <= Pow; op++ {
		if p.Rules.Ops.Has(op) {
			allowed = append(allowed, op)
		}
	}
	if len(allowed) == 0 && len(numbers) > 1 {
		return Expr{}, false
	}
	prog := program{numbers: numbers, stack: make([]Expr, len(numbers))}
	for range len(numbers) - 1 {
		prog.ops = append(prog.ops, allowed[0])
	}
	for more := true; more; more = nextOrder(numbers) {
		for prog.shape = range Shapes(len(numbers)) {
			for more := true; more; more = nextChoice(prog.ops, allowed) {
				if b.Spent() {
					return Expr{}, false
				}
				result, ok := prog.run(p.Rules.stepValue)
				if engine.Trace != nil {
					engine.Trace(Candidate{prog.String(), result.value, ok})
				}
				if ok && result.value.Equal(p.Target) {
					// If this one has needless negative steps, a later one is the same without them.
					if e, ok := prog.run(p.searchRules().step); ok {
						return e, true
					}
				}
			}
		}
	}
	return Expr{}, false
}

// A program is one candidate.
type program struct {
	numbers []Expr
	shape   Shape
	ops     []Op
	stack   []Expr
}

// run evaluates the program, with step to apply each operator.
func (p *program) run(step func(op Op, x, y Expr) (Expr, bool)) (Expr, bool) {
	stack, numbers, ops := append(p.stack[:0], p.numbers[0]), p.numbers[1:], p.ops
	for code := p.shape; code != 0; code >>= 1 {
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

// String prints the program as an expression, whether or not it has a value.
func (p *program) String() string {
	e, _ := p.run(func(op Op, x, y Expr) (Expr, bool) { return node(op, x, y, Rat{}), true })
	return e.String()
}

// stepValue is step without the tree, and so without allocation.
func (r Rules) stepValue(op Op, x, y Expr) (Expr, bool) {
	value, b := r.judge(op, x.value, y.value)
	return number(value), b == legal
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

// nextOrder advances numbers to their next distinct order, and reports false after the last.
func nextOrder(numbers []Expr) bool {
	i := len(numbers) - 2
	for i >= 0 && byValue(numbers[i], numbers[i+1]) >= 0 {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(numbers) - 1
	for byValue(numbers[j], numbers[i]) <= 0 {
		j--
	}
	numbers[i], numbers[j] = numbers[j], numbers[i]
	slices.Reverse(numbers[i+1:])
	return true
}
