package make24

import "slices"

// A smallHand is Meet's search for four or five everyday numbers: + - * /, every
// number used, nothing negative, and all products within a word. It keeps no
// sets, and allocates only the expressions that it finds.
type smallHand struct {
	rules  Rules
	target fraction
	cards  int
	nodes  [9]smallNode // the cards in ascending order, then the steps of a solution

	listAll bool
	found   []Expr // with listAll, every solution
	first   Expr   // without, the first
}

type smallNode struct {
	value fraction
	op    Op
	left  uint8
	right uint8
}

// A fraction is a value of 0 or more, not in lowest terms. Division by zero
// leaves a denominator of 0. Then 0/0 equals everything, which is just what is
// needed of x in 0 × x = 0; false matches fail when their steps are filled in.
type fraction struct{ num, den int64 }

func (x fraction) equals(y fraction) bool { return x.num*y.den == y.num*x.den }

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

// init prepares the search, and reports whether p is a puzzle for it.
func (s *smallHand) init(p Puzzle, rules Rules) bool {
	n := len(p.Numbers)
	if n < 4 || n > 5 || rules.AllowUnused || !rules.NoNegatives || !rules.Ops.isClassic() || p.Target.Sign() < 0 {
		return false
	}
	height := p.Target.height()
	for i, x := range p.Numbers {
		height += x.height()
		card := fraction{x.num, x.den()}
		for ; i > 0 && card.num*s.nodes[i-1].value.den < s.nodes[i-1].value.num*card.den; i-- {
			s.nodes[i].value = s.nodes[i-1].value
		}
		s.nodes[i].value = card
	}
	s.rules, s.target, s.cards = rules, fraction{p.Target.num, p.Target.den()}, n
	return height < 63
}

func (s *smallHand) solve() (Expr, error) {
	if s.cards == 4 && s.searchFour([4]uint8{0, 1, 2, 3}) || s.cards == 5 && s.searchFive() {
		return s.first, nil
	}
	return Expr{}, ErrNoSolution
}

// searchFive takes each first step, which leaves four values.
func (s *smallHand) searchFive() bool {
	const step = 5
	for i := range uint8(4) {
		for j := i + 1; j < 5; j++ {
			x, y := s.nodes[j].value, s.nodes[i].value
			if i > 0 && y == s.nodes[i-1].value || j > i+1 && x == s.nodes[j-1].value {
				continue
			}
			rest := []uint8{0, 1, 2, 3, 4, step}
			rest = slices.Delete(slices.Delete(rest, int(j), int(j)+1), int(i), int(i)+1)
			for kind, value := range x.results(y) {
				if s.record(step, j, i, kind, value) && s.searchFour([4]uint8(rest)) {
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
func (s *smallHand) searchFour(at [4]uint8) bool {
	var v [4]fraction
	for i, index := range at {
		v[i] = s.nodes[index].value
	}
	next := uint8(2*s.cards - 4) // the first free node
	for _, rest := range others[0] {
		c, d := 1+rest%3, 1+(rest+1)%3
		first := newPair(v[c], v[d])
		for _, second := range v[0].results(v[rest]) {
			if first.completes(s.target, second) &&
				s.fill(next, second, plan{{at[c], at[d]}, {at[0], at[rest]}, {next, next + 1}}) {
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
					s.fill(next, need, plan{{at[c], at[d]}, {next, at[middle]}, {next + 1, at[last]}}) {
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
func (s *smallHand) fill(next uint8, second fraction, steps plan) bool {
	results := func(step int) [5]fraction {
		return s.nodes[steps[step][0]].value.results(s.nodes[steps[step][1]].value)
	}
	record := func(step uint8, kind int, value fraction) bool {
		return s.record(next+step, steps[step][0], steps[step][1], kind, value)
	}
	for kind, value := range results(0) {
		if !record(0, kind, value) {
			continue
		}
		for kind, value := range results(1) {
			if !value.equals(second) || !record(1, kind, value) {
				continue
			}
			for kind, value := range results(2) {
				if value.equals(s.target) && record(2, kind, value) && s.accept(next+2) {
					return true
				}
			}
		}
	}
	return false
}

// record stores one of the results of nodes x and y, unless it divides by zero.
func (s *smallHand) record(at, x, y uint8, kind int, value fraction) bool {
	a, b := s.nodes[x].value, s.nodes[y].value
	op := resultOps[kind]
	if kind == len(resultOps)-1 || op == Sub && a.num*b.den < b.num*a.den {
		x, y = y, x
	}
	s.nodes[at] = smallNode{value, op, x, y}
	return value.den != 0
}

// accept takes the solution at root if it is legal, and reports whether the search is over.
func (s *smallHand) accept(root uint8) bool {
	e, ok := s.expr(root)
	if ok && s.listAll {
		s.found = append(s.found, e)
		return false
	}
	s.first = e
	return ok
}

func (s *smallHand) expr(at uint8) (Expr, bool) {
	n := &s.nodes[at]
	if n.op == Number {
		return number(lowestTerms(n.value.num, n.value.den)), true
	}
	x, ok1 := s.expr(n.left)
	y, ok2 := s.expr(n.right)
	if !ok1 || !ok2 {
		return Expr{}, false
	}
	return s.rules.step(n.op, x, y)
}
