package make24

import "cmp"

// A smallHand is Meet's search for four or five everyday numbers: + - * /, every
// number used, nothing negative, and all products within a word. It keeps no
// sets, and allocates only the expressions that it finds.
type smallHand struct {
	rules  Rules
	target fraction
	cards  int
	nodes  [9]smallNode // the cards in ascending order, then the steps of a solution
}

type smallNode struct {
	value fraction
	op    Op
	left  uint8
	right uint8
	joins uint8
}

// A fraction is a value of 0 or more, not in lowest terms. Division by zero
// leaves a denominator of 0. Then 0/0 equals everything, which is just what is
// needed of x in 0 × x = 0; false matches fail when their steps are filled in.
type fraction struct{ num, den int64 }

func (x fraction) equals(y fraction) bool { return x.num*y.den == y.num*x.den }
func (x fraction) cmp(y fraction) int     { return cmp.Compare(x.num*y.den, y.num*x.den) }

// results returns what x and y can make. As each operator has its inverse among
// the four, these are also the values that, combined with y, can make x.
func (x fraction) results(y fraction) [5]fraction {
	p, q, den := x.num*y.den, y.num*x.den, x.den*y.den
	return [5]fraction{{p + q, den}, {abs(p - q), den}, {x.num * y.num, den}, {p, q}, {q, p}}
}

var resultOps = [5]Op{Add, Sub, Mul, Div, Div}

// A pair holds the results of two cards, in the form that is quickest to compare with.
type pair struct{ sum, difference, product, den, p, q int64 }

func newPair(x, y fraction) pair {
	p, q := x.num*y.den, y.num*x.den
	return pair{p + q, abs(p - q), x.num * y.num, x.den * y.den, p, q}
}

func (c *pair) makes(num, den int64) bool {
	scaled := num * c.den
	return scaled == den*c.sum || scaled == den*c.difference || scaled == den*c.product ||
		num*c.q == den*c.p || num*c.p == den*c.q
}

// completes reports whether the pair makes a value that, combined with y, makes x.
func (c *pair) completes(x, y fraction) bool {
	p, q, den := x.num*y.den, y.num*x.den, x.den*y.den
	return c.makes(p+q, den) || c.makes(abs(p-q), den) || c.makes(x.num*y.num, den) || c.makes(p, q) || c.makes(q, p)
}

// mayMake reports false only if the two or three cards of g cannot make its value.
func (h *hand) mayMake(g goal) bool {
	v := make([]fraction, 0, 3)
	for p := g.part; p != 0; p &= p - 1 {
		v = append(v, h.leaves[p.first()].value.fraction())
	}
	goal, first := g.value.fraction(), newPair(v[0], v[1])
	if len(v) == 2 {
		return first.makes(goal.num, goal.den)
	}
	second, third := newPair(v[0], v[2]), newPair(v[1], v[2])
	return first.completes(goal, v[2]) || second.completes(goal, v[1]) || third.completes(goal, v[0])
}

// init prepares the search, and reports whether p is a puzzle for it.
func (s *smallHand) init(p Puzzle, rules Rules) bool {
	n := len(p.Numbers)
	if n < 4 || n > 5 || rules.AllowUnused || !rules.NoNegatives || !rules.Ops.isClassic() || p.Target.Sign() < 0 {
		return false
	}
	height := p.Target.height()
	for i, x := range p.Numbers {
		height += x.height()
		card := x.fraction()
		for ; i > 0 && card.num*s.nodes[i-1].value.den < s.nodes[i-1].value.num*card.den; i-- {
			s.nodes[i].value = s.nodes[i-1].value
		}
		s.nodes[i].value = card
	}
	s.rules, s.target, s.cards = rules, p.Target.fraction(), n
	return height < 63
}

func (s *smallHand) solve() (Expr, error) {
	first := func() bool { return true }
	if s.cards == 4 && s.searchFour(firstFour, first) || s.cards == 5 && s.searchFive(first) {
		return s.expr(), nil
	}
	return Expr{}, ErrNoSolution
}

var firstFour = [4]uint8{0, 1, 2, 3}

// searchFive takes each first step, which leaves four values.
func (s *smallHand) searchFive(found func() bool) bool {
	const step = 5
	for i := range uint8(4) {
		for j := i + 1; j < 5; j++ {
			x, y := s.nodes[j].value, s.nodes[i].value
			if i > 0 && y == s.nodes[i-1].value || j > i+1 && x == s.nodes[j-1].value {
				continue
			}
			rest := make([]uint8, 0, 4)
			for k := range uint8(step + 1) {
				if k != i && k != j {
					rest = append(rest, k)
				}
			}
			for kind, value := range x.results(y) {
				if s.record(step, j, i, kind, value) && s.searchFour([4]uint8(rest), found) {
					return true
				}
			}
		}
	}
	return false
}

// others lists, for each of four places, the other three.
var others = [4][3]int{{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}}

// searchFour combines four nodes. Some two of them make a first step, and
// the other two join it either one after the other, or as a pair of their own.
// With each solution in the nodes, it calls found, until that returns true.
func (s *smallHand) searchFour(at [4]uint8, found func() bool) bool {
	var v [4]fraction
	for i, index := range at {
		v[i] = s.nodes[index].value
	}
	next := uint8(2*s.cards - 4) // the first free node
	for _, rest := range others[0] {
		c, d := 1+rest%3, 1+(rest+1)%3
		if rest > 1 && v[rest] == v[rest-1] {
			continue
		}
		first := newPair(v[c], v[d])
		for _, second := range v[0].results(v[rest]) {
			if first.completes(s.target, second) &&
				s.fill(next, second, plan{{at[c], at[d]}, {at[0], at[rest]}, {next, next + 1}}, found) {
				return true
			}
		}
	}
	for last := 3; last >= 0; last-- {
		if last < 3 && v[last] == v[last+1] {
			continue
		}
		needs := s.target.results(v[last])
		for k, middle := range others[last] {
			if k > 0 && v[middle] == v[others[last][k-1]] {
				continue
			}
			c, d := others[last][(k+1)%3], others[last][(k+2)%3]
			first := newPair(v[c], v[d])
			for _, need := range needs {
				if first.completes(need, v[middle]) &&
					s.fill(next, need, plan{{at[c], at[d]}, {next, at[middle]}, {next + 1, at[last]}}, found) {
					return true
				}
			}
		}
	}
	return false
}

// A plan names the two nodes that each of the last three steps combines.
type plan [3][2]uint8

// fill finds the operators of a plan whose second step is known to be worth
// second. The steps go in the nodes from next on.
func (s *smallHand) fill(next uint8, second fraction, steps plan, found func() bool) bool {
	results := func(step int) [5]fraction {
		return s.nodes[steps[step][0]].value.results(s.nodes[steps[step][1]].value)
	}
	record := func(step uint8, kind int, value fraction) bool {
		return s.record(next+step, steps[step][0], steps[step][1], kind, value)
	}
	for firstKind, first := range results(0) {
		s.nodes[next].value = first // the rest of the node can wait for a match
		for kind, value := range results(1) {
			if !value.equals(second) || !record(0, firstKind, first) || !record(1, kind, value) {
				continue
			}
			for kind, value := range results(2) {
				if value.equals(s.target) && record(2, kind, value) && found() {
					return true
				}
			}
		}
	}
	return false
}

// record stores one of the results of nodes x and y, as arrange would write it.
// It refuses a step that is illegal or roundabout.
func (s *smallHand) record(at, x, y uint8, kind int, value fraction) bool {
	a, b, op := &s.nodes[x], &s.nodes[y], resultOps[kind]
	order := a.value.cmp(b.value)
	if kind == len(resultOps)-1 || op == Sub && order < 0 ||
		op.commutes() && readsBetterSwapped(op, a.op, b.op, 2*(int(a.joins)-int(b.joins))+order) {
		x, y, a, b = y, x, b, a
	}
	if value.den == 0 || isRoundabout(op, b) {
		return false
	}
	value.num, value.den, _ = cancel(value.num, value.den)
	s.nodes[at] = smallNode{value, op, x, y, a.joins + b.joins + 1}
	return s.rules.judgeValue(value.rat()) == legal
}

// isRoundabout reports a step for which the search also finds a plainer form of the same solution:
// a + c - b for a - (b - c), say, or a * 1 for a / 1. Of its kind, only a / (b * c) is worth keeping.
func isRoundabout(op Op, right *smallNode) bool {
	if right.op.family() == op.family() {
		return op != Div || right.op != Mul
	}
	return op == Div && right.value.num == right.value.den
}

func (x Rat) fraction() fraction { return fraction{x.num, x.den()} }

// rat returns x, which must be in lowest terms, as those of the nodes are.
func (x fraction) rat() Rat { return lowestTerms(x.num, x.den) }

// expr returns the solution that is in the nodes, in one allocation.
func (s *smallHand) expr() Expr {
	steps := make([]step, s.cards-1)
	at := func(i uint8) Expr {
		if int(i) < s.cards {
			return number(s.nodes[i].value.rat())
		}
		return Expr{s.nodes[i].value.rat(), &steps[int(i)-s.cards]}
	}
	for i := range steps {
		n := &s.nodes[s.cards+i]
		steps[i].set(n.op, at(n.left), at(n.right), Rat{})
	}
	return at(uint8(2*s.cards - 2))
}
