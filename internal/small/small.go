// Package small searches hands of four or five everyday numbers, with + - * / and every number used.
// It meets in the middle, with the loops written out: it keeps no sets, and allocates nothing.
//
// It works on absolute values, as every solution has a twin in which each step is a sum,
// a product, a quotient or the larger less the smaller. Signs are put back at a match.
package small

import "example.com/make24/internal/plan"

// What the search supports.
const (
	MinCards = 4
	MaxCards = 5

	// MaxHeight is the most bits that |numerator| + denominator may have, summed over the cards
	// and the target. The product of those bounds every number in the search, which must fit a word.
	MaxHeight = 62
)

// A Number is a card or a target, in lowest terms with a positive denominator.
type Number struct{ Num, Den int64 }

func (x Number) size() fraction { return fraction{abs(x.Num), x.Den} }

// A Puzzle is what to search.
type Puzzle struct {
	Cards     []Number // in ascending order
	Target    Number
	WholeOnly bool // every step must make an integer
}

// Solve appends a solution to steps, and reports false if there is none.
// Unless a card or the target is negative, no step of the solution is.
func Solve(steps plan.Plan, p Puzzle) (plan.Plan, bool) {
	var s search
	s.start(p)
	found := func() bool { return s.restoreSigns(p.Target.Num < 0) }
	if s.cards == 4 && s.searchFour(firstFour, found) || s.cards == 5 && s.searchFive(found) {
		return append(steps, s.plan[:s.planned]...), true
	}
	return steps, false
}

const maxNodes = 2*MaxCards - 1

type search struct {
	cards     uint8
	target    fraction
	wholeOnly bool
	signed    bool           // some card, or the target, is negative
	nodes     [maxNodes]node // the cards, then the steps of a solution

	plan    [maxNodes]plan.Step
	planned int
}

// A node is a card, or a step that combines two earlier nodes.
type node struct {
	value       fraction
	op          plan.Op
	left, right uint8
	negative    bool // of a card
}

func (s *search) start(p Puzzle) {
	s.cards = uint8(len(p.Cards))
	s.target = p.Target.size()
	s.wholeOnly = p.WholeOnly
	s.signed = p.Target.Num < 0 || p.Cards[0].Num < 0
	for i, card := range p.Cards {
		s.nodes[i] = node{value: card.size(), negative: card.Num < 0}
	}
}

// root returns the index of a solution's last step.
func (s *search) root() uint8 { return 2*s.cards - 2 }

var firstFour = [4]uint8{0, 1, 2, 3}

// searchFive takes each first step, which leaves four values.
func (s *search) searchFive(found func() bool) bool {
	const firstStep = 5
	for i := range uint8(4) {
		for j := i + 1; j < 5; j++ {
			if i > 0 && s.nodes[i] == s.nodes[i-1] || j > i+1 && s.nodes[j] == s.nodes[j-1] {
				continue // an equal card has had this turn
			}
			rest := make([]uint8, 0, 4)
			for k := range uint8(firstStep + 1) {
				if k != i && k != j {
					rest = append(rest, k)
				}
			}
			for kind, value := range s.nodes[j].value.results(s.nodes[i].value) {
				if s.record(firstStep, operands{j, i}, kind, value) && s.searchFour([4]uint8(rest), found) {
					return true
				}
			}
		}
	}
	return false
}

// others lists, for each of four places, the other three.
var others = [4][3]int{{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}}

// searchFour combines the nodes at four places. Two of them, c and d, make a first step, and
// the other two join it either as a pair of their own, or one after the other.
// With each solution in the nodes, it calls found, until that returns true.
func (s *search) searchFour(at [4]uint8, found func() bool) bool {
	var v [4]fraction
	for i, index := range at {
		v[i] = s.nodes[index].value
	}
	same := func(i, j int) bool { return v[i] == v[j] && (!s.signed || s.nodes[at[i]] == s.nodes[at[j]]) }
	free := s.root() - 2 // the first of the three nodes to fill

	for _, partner := range others[0] {
		if partner > 1 && same(partner, partner-1) {
			continue
		}
		c, d := 1+partner%3, 1+(partner+1)%3
		first := newPair(v[c], v[d])
		for _, second := range v[0].results(v[partner]) {
			if first.completes(s.target, second) &&
				s.fill(shape{{at[c], at[d]}, {at[0], at[partner]}, {free, free + 1}}, second, found) {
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
					s.fill(shape{{at[c], at[d]}, {free, at[middle]}, {free + 1, at[last]}}, need, found) {
					return true
				}
			}
		}
	}
	return false
}

// operands are the indexes of the two nodes that a step combines.
type operands [2]uint8

// A shape has the operands of the last three steps.
type shape [3]operands

func (s *search) results(of operands) [5]fraction {
	return s.nodes[of[0]].value.results(s.nodes[of[1]].value)
}

// fill finds the operators of a shape whose second step is known to be worth second.
func (s *search) fill(steps shape, second fraction, found func() bool) bool {
	free := s.root() - 2
	for firstKind, first := range s.results(steps[0]) {
		s.nodes[free].value = first // the rest of the node can wait for a match
		for kind, value := range s.results(steps[1]) {
			if !value.equals(second) || !s.record(free, steps[0], firstKind, first) || !s.record(free+1, steps[1], kind, value) {
				continue
			}
			for kind, value := range s.results(steps[2]) {
				if value.equals(s.target) && s.record(free+2, steps[2], kind, value) && found() {
					return true
				}
			}
		}
	}
	return false
}

// record stores one of the results of two nodes, unless that step is illegal.
func (s *search) record(at uint8, of operands, kind int, value fraction) bool {
	if value.den == 0 || s.wholeOnly && !value.isWhole() {
		return false
	}
	op, left, right := resultOps[kind], of[0], of[1]
	if kind == yOverX || op == plan.Sub && s.nodes[left].value.cmp(s.nodes[right].value) < 0 {
		left, right = right, left
	}
	s.nodes[at] = node{value: value, op: op, left: left, right: right}
	return true
}

func isSum(op plan.Op) bool { return op == plan.Add || op == plan.Sub }

// restoreSigns writes the plan of the solution in the nodes, for the true cards. It turns the operands
// of sums round in every way, and reports whether some way gives the result the sign that is wanted.
func (s *search) restoreSigns(wantNegative bool) bool {
	for turned := range uint(1) << (s.cards - 1) {
		s.planned = 0
		if s.write(s.root(), turned<<s.cards) == wantNegative || s.target.num == 0 {
			return true
		}
	}
	return false
}

// write plans a node, with a bit in turned for each step to turn round, and reports whether it is negative.
func (s *search) write(at uint8, turned uint) (negative bool) {
	n := &s.nodes[at]
	if n.op == plan.Push {
		s.emit(plan.Card(int(at)))
		return n.negative
	}
	left, right := n.left, n.right
	isTurned := isSum(n.op) && turned>>at&1 != 0
	if isTurned {
		left, right = right, left
	}
	leftNegative := s.write(left, turned)
	signsDiffer := s.write(right, turned) != leftNegative
	switch {
	case !isSum(n.op):
		s.emit(plan.Step{Op: n.op})
		return signsDiffer
	case signsDiffer == (n.op == plan.Sub): // adding numbers of unlike sign subtracts their sizes
		s.emit(plan.Step{Op: plan.Add})
	default:
		s.emit(plan.Step{Op: plan.Sub})
	}
	smallerIsLeft := isTurned && n.op == plan.Sub
	return leftNegative != smallerIsLeft
}

func (s *search) emit(step plan.Step) {
	s.plan[s.planned] = step
	s.planned++
}
