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

	// MaxBits is the most bits that |numerator| + denominator may have, summed over the cards
	// and the target. The product of those bounds every value, and every cross product of values
	// that have no card in common, so that they fit a word.
	MaxBits = 62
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
			var firsts results
			firsts.set(s.nodes[j].value, s.nodes[i].value)
			for kind, value := range &firsts {
				if s.record(firstStep, operands{j, i}, kind, value) && s.searchFour([4]uint8(rest), found) {
					return true
				}
			}
		}
	}
	return false
}

// rests lists, for each of four places, the other three in every rotation.
var rests = [4][3][3]uint8{
	{{1, 2, 3}, {2, 3, 1}, {3, 1, 2}},
	{{0, 2, 3}, {2, 3, 0}, {3, 0, 2}},
	{{0, 1, 3}, {1, 3, 0}, {3, 0, 1}},
	{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}},
}

// searchFour combines the nodes at four places. Two of them, c and d, make a first step, and
// the other two join it either as a pair of their own, or one after the other.
// With each solution in the nodes, it calls found, until that returns true.
// For four cards in order and a target other than 0, every solution comes just once.
// For a target of 0, it passes over x × 0 with any x, as ((0 × a) × b) × c does as well.
func (s *search) searchFour(at [4]uint8, found func() bool) bool {
	var v [4]fraction
	var repeats [5]bool // whether a place has the same card as the one before
	for i, index := range at {
		v[i] = s.nodes[index].value
		repeats[i] = i > 0 && s.nodes[index] == s.nodes[at[i-1]]
	}
	free := s.root() - 2 // the first of the three nodes to fill
	var seconds results  // what the second step may be worth

	for k := range rests[0] {
		partner, c, d := rests[0][k][0], rests[0][k][1], rests[0][k][2]
		if partner > 1 && repeats[partner] || partner == 3 && repeats[1] {
			continue // with equal cards exchanged, an earlier partner gave these two pairs
		}
		first := newPair(v[c], v[d])
		seconds.set(v[0], v[partner])
		for i := range seconds {
			if first.completes(s.target, seconds[i]) && seconds.isNew(i) &&
				s.fill(shape{{at[c], at[d]}, {at[0], at[partner]}, {free, free + 1}}, seconds[i], found) {
				return true
			}
		}
	}

	for last := 3; last >= 0; last-- {
		if repeats[last+1] {
			continue
		}
		seconds.set(s.target, v[last])
		for k := range rests[last] {
			middle, c, d := rests[last][k][0], rests[last][k][1], rests[last][k][2]
			if repeats[middle] {
				continue
			}
			first, y := newPair(v[c], v[d]), v[middle]
			for i := range seconds {
				if first.completes(seconds[i], y) && seconds.isNew(i) &&
					s.fill(shape{{at[c], at[d]}, {free, at[middle]}, {free + 1, at[last]}}, seconds[i], found) {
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

// fill finds the operators of a shape whose second step is known to be worth second.
func (s *search) fill(steps shape, second fraction, found func() bool) bool {
	free := s.root() - 2
	var firsts, seconds, thirds results
	firsts.set(s.nodes[steps[0][0]].value, s.nodes[steps[0][1]].value)
	for firstKind, first := range &firsts {
		s.nodes[free].value = first // the rest of the node can wait for a match
		seconds.set(s.nodes[steps[1][0]].value, s.nodes[steps[1][1]].value)
		for kind, value := range &seconds {
			if !value.equals(second) || !s.record(free, steps[0], firstKind, first) || !s.record(free+1, steps[1], kind, value) {
				continue
			}
			thirds.set(s.nodes[steps[2][0]].value, s.nodes[steps[2][1]].value)
			for kind, value := range &thirds {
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
	if value.den == 0 || s.wholeOnly && !value.isIntegral() {
		return false
	}
	op, left, right := resultOps[kind], of[0], of[1]
	if kind == yOverX || op == plan.Sub && s.nodes[left].value.isLess(s.nodes[right].value) {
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
