package make24

import "slices"

// A smallHand is Meet's search for four or five everyday numbers: + - * /, every
// number used, and all products within a word. It works on absolute values,
// keeps no sets, and allocates only the expressions that it finds.
type smallHand struct {
	rules  Rules
	target fraction
	cards  int
	signed bool         // some card, or the target, is negative
	nodes  [9]smallNode // the cards in ascending order, then the steps of a solution

	anyForm    bool // roundabout steps will do
	passedOver bool // a roundabout step has been refused
}

type smallNode struct {
	value    fraction
	op       Op
	left     uint8
	right    uint8
	joins    uint8
	negative bool // of a card
}

// init prepares the search, and reports whether p is a puzzle for it.
func (s *smallHand) init(p Puzzle, rules Rules) bool {
	n := len(p.Numbers)
	if n < 4 || n > 5 || rules.AllowUnused || !rules.Ops.isClassic() {
		return false
	}
	height, signed := p.Target.height(), p.Target.num < 0
	for i, x := range p.Numbers {
		height, signed = height+x.height(), signed || x.num < 0
		card := smallNode{value: x.fraction(), negative: x.num < 0}
		for ; i > 0 && card.precedes(&s.nodes[i-1]); i-- {
			s.nodes[i] = s.nodes[i-1]
		}
		s.nodes[i] = card
	}
	s.rules, s.target, s.cards, s.signed = rules, p.Target.fraction(), n, signed
	return height < 63
}

func (card *smallNode) precedes(other *smallNode) bool {
	order := card.value.cmp(other.value)
	return order < 0 || order == 0 && card.negative
}

func (s *smallHand) solve(target Rat) (solution Expr, err error) {
	found := func() bool {
		if !s.signed {
			solution = s.expr()
			return true
		}
		for _, solution = range s.withSigns(uint8(2*s.cards - 2)) {
			if solution.value.Equal(target) {
				return true
			}
		}
		return false
	}
	if s.cards == 4 && s.searchFour(firstFour, found) || s.cards == 5 && s.searchFive(found) {
		return solution, nil
	}
	if s.passedOver && !s.anyForm { // the only solutions may be roundabout ones
		s.anyForm = true
		return s.solve(target)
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
			if i > 0 && s.nodes[i] == s.nodes[i-1] || j > i+1 && s.nodes[j] == s.nodes[j-1] {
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
	same := func(i, j int) bool { return v[i] == v[j] && (!s.signed || s.nodes[at[i]] == s.nodes[at[j]]) }
	next := uint8(2*s.cards - 4) // the first free node
	for _, rest := range others[0] {
		c, d := 1+rest%3, 1+(rest+1)%3
		if rest > 1 && same(rest, rest-1) {
			continue
		}
		first := newPair(v[c], v[d])
		for _, second := range v[0].results(v[rest]) {
			if first.completes(s.target, second) &&
				s.fill(next, second, pairing{{at[c], at[d]}, {at[0], at[rest]}, {next, next + 1}}, found) {
				return true
			}
		}
	}
	for last := 3; last >= 0; last-- {
		if last < 3 && same(last, last+1) {
			continue
		}
		needs := s.target.results(v[last])
		for k, middle := range others[last] {
			if k > 0 && same(middle, others[last][k-1]) {
				continue
			}
			c, d := others[last][(k+1)%3], others[last][(k+2)%3]
			first := newPair(v[c], v[d])
			for _, need := range needs {
				if first.completes(need, v[middle]) &&
					s.fill(next, need, pairing{{at[c], at[d]}, {next, at[middle]}, {next + 1, at[last]}}, found) {
					return true
				}
			}
		}
	}
	return false
}

// A pairing names the two nodes that each of the last three steps combines.
type pairing [3][2]uint8

// fill finds the operators of a pairing whose second step is known to be worth
// second. The steps go in the nodes from next on.
func (s *smallHand) fill(next uint8, second fraction, steps pairing, found func() bool) bool {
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
	if value.den == 0 {
		return false
	}
	if !s.anyForm && isRoundabout(op, b) {
		s.passedOver = true
		return false
	}
	value.num, value.den, _ = cancel(value.num, value.den)
	s.nodes[at] = smallNode{value, op, x, y, a.joins + b.joins + 1, false}
	return s.rules.judgeValue(value.rat()) == legal
}

// isRoundabout reports a step that has a plainer form:
// a + c - b for a - (b - c), say, or a * 1 for a / 1. Of its kind, only a / (b * c) is worth keeping.
func isRoundabout(op Op, right *smallNode) bool {
	if right.op.family() == op.family() {
		return op != Div || right.op != Mul
	}
	return op == Div && right.value.num == right.value.den
}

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

// withSigns rebuilds a node from the true cards, once for each sign that it can have.
func (s *smallHand) withSigns(at uint8) (found []Expr) {
	n := &s.nodes[at]
	size := n.value.rat()
	if n.negative {
		return []Expr{number(size.Neg())}
	} else if n.op == Number {
		return []Expr{number(size)}
	}
	rights := s.withSigns(n.right)
	for _, x := range s.withSigns(n.left) {
		for _, y := range rights {
			for _, m := range s.rules.moves() {
				if m.op.family() != n.op.family() {
					continue
				}
				value, ok := s.rules.result(m, x.value, y.value)
				if ok && value.Abs().Equal(size) && !slices.ContainsFunc(found, func(e Expr) bool { return e.value.Equal(value) }) {
					found = append(found, m.join(x, y, value))
				}
			}
		}
	}
	return found
}
