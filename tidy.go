package make24

import (
	"cmp"
	"slices"

	"example.com/make24/internal/budget"
)

// This file makes a solution that a search has found fit to be shown. It never has a say in whether one is found.

// withPlainerSteps returns a solution without e's fractions, and then without its negative steps, where
// a second search finds one. That search is bounded, and e's count of numbers is not exceeded.
func (p problem) withPlainerSteps(b *budget.Budget, e Expr) Expr {
	narrow := func(rule *bool, isAwkward func(Rat) bool) {
		if *rule || isAwkward(p.Target) || slices.ContainsFunc(p.Numbers, isAwkward) {
			return
		}
		if !e.hasStep(isAwkward) {
			*rule = !p.Rules.Point // keep it so, unless that would forbid decimals too
			return
		}
		*rule = true
		plainer, found := searchAgain(b, p)
		if *rule = found && (plainer.size() <= e.size() || !p.wantsFewest()); *rule {
			e = plainer
		}
	}
	narrow(&p.Rules.NoFractions, isFraction)
	narrow(&p.Rules.NoNegatives, isNegative)
	return e
}

// searchAgain is meet for a puzzle that is already solved under wider rules, and so is not worth a long search.
func searchAgain(b *budget.Budget, p problem) (Expr, bool) {
	const mostToProve = 10 // numbers; that takes under a second
	b = b.Bounded(workForShortCut/10, ErrLimit)
	if len(p.Numbers) > mostToProve && pick(askOne, p) == sieveSearch {
		return tryShortCuts(b, p)
	}
	e, err := meet(b, p)
	return e, err == nil
}

// hasStep reports whether the result of some step of e passes a test.
func (e Expr) hasStep(test func(Rat) bool) bool {
	return e.Op() != Number && (test(e.value) || e.left().hasStep(test) || e.right().hasStep(test))
}

// arrange returns the legal step x op y, with sums and products running from left
// to right and, unless the order is fixed, the longer or larger operand first.
func (r Rules) arrange(op Op, x, y Expr, value Rat) Expr {
	return r.arrangeIn(new(step), op, x, y, value)
}

// arrangeIn is arrange, in space that the caller provides for the last step.
func (r Rules) arrangeIn(space *step, op Op, x, y Expr, value Rat) Expr {
	switch {
	case op == Neg && x.Op() == Neg && !r.Require.Has(Neg):
		return x.left()
	case !op.commutes():
	case y.Op().family() == op && (x.Op().family() == op || r.InOrder):
		// x + (a - b) prints as x + a - b, so make that the order of its steps.
		partial, _ := op.apply(x.value, y.left().value)
		return r.arrangeIn(space, y.Op(), r.arrange(op, x, y.left(), partial), y.right(), value)
	case !r.InOrder && readsBetterSwapped(op, x.Op(), y.Op(), cmp.Or(int(x.size()-y.size()), x.value.Cmp(y.value))):
		x, y = y, x
	}
	space.isBare = r.Brackets.limited
	return space.set(op, x, y, value)
}

// readsBetterSwapped takes a sum or product; order is negative if its left operand is the shorter or smaller.
func readsBetterSwapped(op, left, right Op, order int) bool {
	return left.family() != op && (right.family() == op || order < 0)
}

// tidy is arrangeIn, which also straightens out a roundabout step if the rules allow:
// x - (a + b) becomes x - a - b, x - (a - b) becomes x + b - a, x / (a / b) becomes x * b / a, and x / 1 becomes x * 1.
// In a fixed order, x - (a - b) becomes x - a + b.
func (r Rules) tidy(space *step, op Op, x, y Expr, value Rat) Expr {
	e := r.straighten(space, op, x, y, value)
	if r.hasExprRules() { // it may have lost a required operator, or gained brackets
		untidy := r.arrange(op, x, y, value)
		if before, after := r.outline(untidy), r.outline(e); after.used != before.used || after.brackets > before.brackets {
			return untidy
		}
	}
	return e
}

func (r Rules) straighten(space *step, op Op, x, y Expr, value Rat) Expr {
	switch {
	case op != Sub && op != Div:
	case op == Div && y.value.isOne() && r.Ops.Has(Mul):
		op = Mul
	case y.Op() == op && r.InOrder:
		if partial, b := r.judge(op, x.value, y.left().value); b == legal && r.Ops.Has(op.family()) {
			return r.arrangeIn(space, op.family(), r.straighten(new(step), op, x, y.left(), partial), y.right(), value)
		}
	case y.Op() == op:
		if partial, b := r.judge(op.family(), x.value, y.right().value); b == legal {
			return r.straighten(space, op, r.arrange(op.family(), x, y.right(), partial), y.left(), value)
		}
	case op == Sub && y.Op() == Add:
		if partial, b := r.judge(Sub, x.value, y.left().value); b == legal {
			return r.straighten(space, Sub, r.straighten(new(step), Sub, x, y.left(), partial), y.right(), value)
		}
	}
	return r.arrangeIn(space, op, x, y, value)
}

// withFewerNegations returns e with its minus signs moved into its sums, or cancelled, wherever the
// rules allow: 23 - 45 for 23 + (-45). A search takes a negative operand as readily as any other.
func (r Rules) withFewerNegations(e Expr) Expr {
	if !r.Ops.Has(Neg) || r.hasExprRules() {
		return e
	}
	return r.bothSigns(e)[0].Expr
}

// A signed is an expression with the count of its negations, each of which outweighs all its brackets.
type signed struct {
	Expr
	clutter int
}

// bothSigns returns the expressions like e that have the fewest negations and brackets: one for e's value, and one for its negative.
func (r Rules) bothSigns(e Expr) (best [2]signed) {
	const perNegation, impossible = 1 << 8, 1 << 24
	if e.Op() == Neg {
		best = r.bothSigns(e.left())
		return [2]signed{best[1], best[0]}
	}
	best = [2]signed{{e, impossible}, {e, impossible}}
	offer := func(op Op, x, y signed) {
		value, v := r.judge(op, x.value, y.value)
		for i, wanted := range [2]Rat{e.value, e.value.Neg()} {
			if v != legal || !value.Equal(wanted) {
				continue
			}
			z := r.tidy(new(step), op, x.Expr, y.Expr, value)
			clutter := x.clutter + y.clutter + perNegation*int(oneIf(op == Neg))
			for side, operand := range z.children() {
				clutter += int(oneIf(z.Op().brackets(operand.Op(), side)))
			}
			if clutter < best[i].clutter {
				best[i] = signed{z, clutter}
			}
		}
	}
	if e.Op() == Number {
		best[0].clutter = 0
	} else {
		xs, ys := r.bothSigns(e.left()), [2]signed{}
		if !e.Op().isUnary() {
			ys = r.bothSigns(e.right())
		}
		for i := range 4 {
			x, y := xs[i%2], ys[i/2]
			offer(e.Op(), x, y)
			if e.Op().family() == Add {
				offer(Add, x, y)
				offer(Sub, x, y)
			}
			if e.Op().family() == Add && !r.InOrder {
				offer(Sub, y, x)
			}
		}
	}
	offer(Neg, best[0], signed{})
	offer(Neg, best[1], signed{})
	return best
}
