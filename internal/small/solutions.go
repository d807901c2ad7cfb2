package small

import (
	"slices"

	"example.com/make24/internal/plan"
)

// A Solution is the plan for a hand of ListedCards.
type Solution [2*ListedCards - 1]plan.Step

// AppendSolutions appends each distinct solution among p's matches, in the most natural of its forms.
func AppendSolutions(solutions []Solution, p Puzzle, matches []Match) []Solution {
	var s lister
	s.start(p)
	distinct := make([]variant, 0, 12)
	for k := range matches {
		v := variant{match: matches[k]}
		s.load(&v.match)
		_, v.key = s.form(s.root())
		s.measure(&v)
		i := slices.IndexFunc(distinct, func(w variant) bool { return w.key == v.key })
		if i < 0 {
			distinct = append(distinct, v)
		} else if v.isMoreNatural(&distinct[i]) {
			distinct[i] = v
		}
	}
	for _, v := range distinct {
		s.load(&v.match)
		s.restoreSigns(false)
		solutions = append(solutions, Solution(s.plan[:]))
	}
	return solutions
}

// A variant is one way to write a solution.
type variant struct {
	key   key
	match Match

	awkwardness int      // fractions count for most, then divisions, then brackets
	largest     fraction // of the steps
	written     key      // the cards from left to right
}

const (
	bracketCost  = 1
	divisionCost = 8 * bracketCost
	fractionCost = 8 * divisionCost
)

// isMoreNatural compares two forms of one solution. All else being equal, people start with the larger cards.
func (v *variant) isMoreNatural(w *variant) bool {
	switch {
	case v.awkwardness != w.awkwardness:
		return v.awkwardness < w.awkwardness
	case !v.largest.equals(w.largest):
		return v.largest.isLess(w.largest)
	}
	return v.written > w.written
}

// measure rates the solution in the nodes as it will be written, with
// the longer or larger operand of a sum or product first.
func (s *lister) measure(v *variant) {
	var written [2*ListedCards - 1]key
	copy(written[:], s.ranks[:])
	v.largest = fraction{0, 1}
	for at := ListedCards; at < len(written); at++ {
		n := &s.nodes[at]
		left, right := n.left, n.right
		if n.op == family(n.op) && s.goesFirst(n.op, right, left, written[right].digits()-written[left].digits()) {
			left, right = right, left
		}
		written[at] = written[left].then(written[right])
		if !n.value.isWhole() {
			v.awkwardness += fractionCost
		}
		if n.op == plan.Div {
			v.awkwardness += divisionCost
		}
		if isSum(s.nodes[left].op) && !isSum(n.op) {
			v.awkwardness += bracketCost
		}
		if op := s.nodes[right].op; isSum(op) || family(op) == family(n.op) {
			v.awkwardness += bracketCost
		}
		if v.largest.isLess(n.value) {
			v.largest = n.value
		}
	}
	v.written = written[len(written)-1]
}

// goesFirst reports whether node x, which has moreCards cards more than y, is written before it in a sum or product.
func (s *lister) goesFirst(op plan.Op, x, y uint8, moreCards int) bool {
	a, b := &s.nodes[x], &s.nodes[y]
	return family(b.op) != op && (family(a.op) == op || moreCards > 0 || moreCards == 0 && b.value.isLess(a.value))
}

// family returns Add for + and -, Mul for * and /, and Push for a card.
func family(op plan.Op) plan.Op { return families[op] }

var families = [...]plan.Op{plan.Add: plan.Add, plan.Sub: plan.Add, plan.Mul: plan.Mul, plan.Div: plan.Mul}
