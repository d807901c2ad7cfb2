package small

import "example.com/make24/internal/plan"

// ListedCards is the size of hand whose matches can be listed.
const ListedCards = 4

// A Match is one way to make the target, in which no step is negative.
type Match [ListedCards - 1]Step

// A Step combines two values of a match. They are numbered from 0: the cards, and then the steps.
type Step struct {
	Op          plan.Op
	Left, Right uint8
}

// AppendMatches appends every match of ListedCards whole cards of 0 or more, for a whole target above 0.
// It does not tell equal cards apart, nor the two orders of a sum, a product or a difference of 0.
// If naturalOnly is set, it leaves out many that are only a roundabout way to write another.
func AppendMatches(matches []Match, p Puzzle, naturalOnly bool) []Match {
	var s search
	s.start(p)
	s.searchFour(firstFour, func() bool {
		var m Match
		for i := range m {
			n := &s.nodes[ListedCards+i]
			if naturalOnly && s.isRoundabout(n) {
				return false
			}
			m[i] = Step{n.op, n.left, n.right}
		}
		matches = append(matches, m)
		return false
	})
	return matches
}

// isRoundabout reports a step that is no part of the most natural form of any solution.
func (s *search) isRoundabout(n *node) bool {
	x, y := &s.nodes[n.left], &s.nodes[n.right]
	commutes := n.op == plan.Add || n.op == plan.Mul
	if commutes && x.op == plan.Push {
		x, y = y, x
	}
	switch {
	case n.op == plan.Div: // x / 1 is x * 1, and equal cards come in both orders
		return y.value.num == y.value.den || n.left < n.right && *x == *y
	case isSum(n.op) && isSum(y.op) && (n.op == plan.Sub || isSum(x.op)), n.op == plan.Add && (x.op == plan.Sub || y.op == plan.Sub):
		return true // a sum runs from left to right, and adds first
	case x.op != n.op || y.op != plan.Push:
		return false
	}
	isSmallerCard := func(at uint8) bool { return s.nodes[at].op == plan.Push && s.nodes[at].value.num < y.value.num }
	return isSmallerCard(x.right) || commutes && isSmallerCard(x.left) // the smallest card comes last
}
