package make24

import "cmp"

// A simplicity holds the measures by which solutions of as many numbers are ranked.
type simplicity struct {
	fractions, negatives, divisions, brackets, steps int32
	largest                                          Rat // step, in absolute value
}

// count takes in one step, given its operator, those of its operands, and its value.
func (s *simplicity) count(op, left, right Op, value Rat) {
	s.steps++
	s.fractions += oneIf(!value.IsInt())
	s.negatives += oneIf(value.Sign() < 0)
	s.divisions += oneIf(op == Div)
	if op != Sqrt {
		s.brackets += oneIf(op.brackets(left, 0)) + oneIf(op.brackets(right, 1))
	}
	if size := value.Abs(); size.Cmp(s.largest) > 0 {
		s.largest = size
	}
}

// compare orders the simpler of two solutions first.
func (s *simplicity) compare(t *simplicity) int {
	if order := s.compareKinds(t); order != 0 {
		return order
	}
	return cmp.Or(s.largest.Cmp(t.largest), int(s.brackets-t.brackets), int(s.steps-t.steps))
}

// compareForms orders the more natural of two forms of one solution first, or leaves that to compare.
// Here brackets matter more than the size of a step: 8 - 3 - 1 is better than 8 - (3 + 1).
func (s *simplicity) compareForms(t *simplicity) int {
	return cmp.Or(s.compareKinds(t), int(s.brackets-t.brackets))
}

func (s *simplicity) compareKinds(t *simplicity) int {
	return int(cmp.Or(s.fractions-t.fractions, s.negatives-t.negatives, s.divisions-t.divisions))
}
