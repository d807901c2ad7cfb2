package make24

import (
	"iter"
	"slices"
)

// A match of residues only says where a solution may be. The code here follows
// the match back through the sets, and rebuilds it in exact arithmetic under the
// puzzle's rules. It tries every exact value that has a given residue, or its
// negative, so it settles signs too.

// confirm looks for a solution in which parts a and b meet part c at residue r.
func (s *sieve) confirm(a, b, c part, r residue) (Expr, bool) {
	if c&s.target != 0 {
		for _, e := range s.deriveFrom(nil, s.rules, a, b, r) {
			if solution, found := s.climb(c, e, r); found {
				return solution, true
			}
		}
		return Expr{}, false
	}
	for _, e := range s.derive(s.rules, c, r) {
		if solution, found := s.climbFrom(a, b, e, r); found {
			return solution, true
		}
	}
	return Expr{}, false
}

// derive returns an expression for each exact value of p that has residue ±r.
func (s *sieve) derive(rules Rules, p part, r residue) (found []Expr) {
	if p.Size() == 1 {
		return s.leaves[p.First():][:1]
	}
	for a, b := range s.Splits(p) {
		found = s.deriveFrom(found, rules, a, b, r)
	}
	return found
}

// deriveFrom adds to found the new values whose last step joins parts a and b.
func (s *sieve) deriveFrom(found []Expr, rules Rules, a, b part, r residue) []Expr {
	for x, y := range s.related(a, b, r) {
		rights := s.derive(rules, b, y)
		if len(rights) == 0 {
			continue
		}
		for _, left := range s.derive(rules, a, x) {
			for _, right := range rights {
				for m, value := range matchingSteps(rules, left, right, x, y, r) {
					if !slices.ContainsFunc(found, func(e Expr) bool { return e.value.Equal(value) }) {
						found = append(found, joinBy(m, left, right, value))
					}
				}
			}
		}
	}
	return found
}

// climb extends e, of residue ±r, to a solution with the numbers of upper, which holds the target.
func (s *sieve) climb(upper part, e Expr, r residue) (Expr, bool) {
	if upper == s.target {
		return e, e.value.Equal(s.leaves[upper.First()].value)
	}
	for a, b := range s.Splits(upper) {
		if solution, found := s.climbFrom(a, b, e, r); found {
			return solution, true
		}
	}
	return Expr{}, false
}

// climbFrom joins e to a value of whichever of a and b lacks the target, and climbs on with the other.
func (s *sieve) climbFrom(a, b part, e Expr, r residue) (Expr, bool) {
	if b&s.target != 0 {
		a, b = b, a
	}
	for need, y := range s.related(a, b, r) {
		for _, sibling := range s.derive(s.rules, b, y) {
			for m, value := range matchingSteps(s.rules, e, sibling, r, y, need) {
				if solution, found := s.climb(a, joinBy(m, e, sibling, value), need); found {
					return solution, true
				}
			}
		}
	}
	return Expr{}, false
}

// related yields the values of parts a and b that one step can link with r, signs apart.
func (s *sieve) related(a, b part, r residue) iter.Seq2[residue, residue] {
	return func(yield func(x, y residue) bool) {
		for _, u := range s.sets[a].units {
			if s.Cancelled() {
				return
			}
			for _, v := range s.sets[b].units {
				x, y := u.value, v.value
				// Zero swallows any expression, but it may as well swallow its numbers one by one.
				swallowed := r == 0 && (x == 0 && y != 0 && b.Size() > 1 || y == 0 && x != 0 && a.Size() > 1)
				if (linkedBySum(x, y, r) || linkedByProduct(x, y, r)) && !swallowed && !yield(x, y) {
					return
				}
			}
		}
	}
}

func linkedBySum(x, y, r residue) bool {
	r = r.signless()
	return x.add(y).signless() == r || x.sub(y).signless() == r
}

func linkedByProduct(x, y, r residue) bool {
	return x.mul(y).signless() == r.signless() || x.mul(r).signless() == y.signless() || y.mul(r).signless() == x.signless()
}

// matchingSteps yields the legal steps that make residue ±r of e and f, whose residues are ±x and ±y.
func matchingSteps(rules Rules, e, f Expr, x, y, r residue) iter.Seq2[move, Rat] {
	return func(yield func(move, Rat) bool) {
		bySum, byProduct := linkedBySum(x, y, r), linkedByProduct(x, y, r)
		for _, m := range sieveMoves {
			if m.op.family() == Add && bySum || m.op.family() == Mul && byProduct {
				if value, ok := rules.result(m, e.value, f.value); ok && value.congruent(r) && !yield(m, value) {
					return
				}
			}
		}
	}
}

// zerosAreTrue reports whether every value of p with residue 0 is 0, given that this holds
// for smaller parts. A new 0 can only come from a difference of two values with one residue.
func (s *sieve) zerosAreTrue(p part) bool {
	for a, b := range s.Splits(p) {
		for x, y := range s.related(a, b, 0) {
			if x == 0 || y == 0 {
				continue
			}
			both := slices.Concat(s.derive(Rules{}, a, x), s.derive(Rules{}, b, y))
			if slices.ContainsFunc(both, func(e Expr) bool { return !e.value.Abs().Equal(both[0].value.Abs()) }) {
				return false
			}
		}
	}
	return true
}

var sieveMoves = Rules{}.moves()

func joinBy(m move, a, b Expr, value Rat) Expr {
	x, y := operands(m, a, b)
	return node(m.op, x, y, value)
}
