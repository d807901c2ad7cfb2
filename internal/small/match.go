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
func AppendMatches(matches []Match, p Puzzle) []Match {
	var s search
	s.start(p)
	s.searchFour(firstFour, func() bool {
		var m Match
		for i := range m {
			n := &s.nodes[ListedCards+i]
			m[i] = Step{n.op, n.left, n.right}
		}
		matches = append(matches, m)
		return false
	})
	return matches
}

// load puts a match in the nodes.
func (s *search) load(m *Match) {
	for i := range m {
		step := &m[i]
		value := s.nodes[step.Left].value.apply(step.Op, s.nodes[step.Right].value)
		s.nodes[ListedCards+i] = node{value: value, op: step.Op, left: step.Left, right: step.Right}
	}
}
