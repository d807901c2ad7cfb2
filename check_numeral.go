package make24

import (
	"slices"
	"strings"

	"example.com/make24/internal/syntax"
)

// number returns the value of a number as it is written.
func (r *reader) number(n *syntax.Node) Rat {
	if whole, ok := r.Whole(n); ok {
		return Rat{num: whole}
	}
	value, known := r.numbers[n]
	if known {
		return value
	}
	value = r.parseNumber(strings.ReplaceAll(r.Digits(n), "_", ""))
	if r.numbers == nil {
		r.numbers = map[*syntax.Node]Rat{}
	}
	r.numbers[n] = value
	return value
}

func (r *reader) parseNumber(digits string) Rat {
	if !r.work.spendOnDigits(len(digits)) {
		return Rat{}
	}
	value, _ := parseRat(digits, len(digits)) // the parser has seen to its form
	return value
}

// numeral returns the expression of a number on the side that does the work.
// Under Join or Point it may be spelt with given numbers, and each way to do so makes a reading.
func (r *reader) numeral(n *syntax.Node) Expr {
	value := r.number(n)
	if r.isStored && strings.Contains(r.Source(n), "_") {
		return r.storedNumeral(n)
	}
	if !r.isSpelt(n) {
		return r.take(value, n, anyValue)
	}
	options := r.spellings(r.Digits(n))
	if len(options) == 0 || r.find(value, anyValue) >= 0 {
		options = slices.Insert(options, 0, numeral{})
	}
	chosen := options[r.choose(len(options))]
	if chosen.numbers == nil {
		return r.take(value, n, anyValue)
	}
	for _, x := range chosen.numbers {
		r.take(x, n, givenOnly)
	}
	e, b := r.rules.judgeNumeral(chosen.numbers, chosen.point)
	if b != legal { // of those that spellings lets through, only a fraction can be illegal
		r.report(&Fault{Code: FaultFraction, Quote: r.Source(n), Got: new(e.value)}, n.Start)
	}
	return e
}

// isSpelt reports whether the rules let a number such as n be made of given ones.
func (r *reader) isSpelt(n *syntax.Node) bool {
	return (r.rules.Join || r.rules.Point) && n.Kind == syntax.Numeral && len(r.Digits(n)) > 1
}

// spellings returns the ways to write the digits, and their point, with given numbers that are still free.
func (r *reader) spellings(digits string) []numeral {
	s := speller{rules: r.rules, work: r.work}
	for _, slot := range r.pool.slots {
		if slot.state != taken && slot.isJoinable() {
			s.pieces = append(s.pieces, piece{value: slot.expr.value, digits: slot.expr.value.String()})
			r.work.spendOnText(slot.expr.value)
		}
	}
	s.spell(digits, nil, noPoint)
	if strings.HasPrefix(digits, "0.") { // people write 0.4 for .4
		s.spell(digits[1:], nil, noPoint)
	}
	r.work = s.work
	return s.found
}

type speller struct {
	rules  Rules
	work   work
	pieces []piece
	found  []numeral
}

type piece struct {
	value  Rat
	digits string
	isUsed bool
}

// spell finds, by backtracking, each way to go on from the numbers so far with the rest of the digits.
func (s *speller) spell(rest string, numbers []Rat, point int) {
	if !s.work.spend(visitCost + slotCost*len(s.pieces)*(len(s.pieces)+1)) {
		return
	}
	if rest == "" {
		s.keep(numbers, point)
		return
	}
	if rest[0] == '.' {
		rest, point = rest[1:], len(numbers)
	}
	for i := range s.pieces {
		p := &s.pieces[i]
		if p.isUsed || !strings.HasPrefix(rest, p.digits) {
			continue
		}
		isRepeat := slices.ContainsFunc(s.pieces[:i], func(q piece) bool { return !q.isUsed && q.digits == p.digits })
		if !isRepeat {
			p.isUsed = true
			s.spell(rest[len(p.digits):], append(numbers, p.value), point)
			p.isUsed = false
		}
	}
}

func (s *speller) keep(numbers []Rat, point int) {
	isPlain := len(numbers) == 1 && point == noPoint
	if isPlain || !s.work.spendOnJoining(numbers) {
		return
	}
	if _, b := s.rules.judgeNumeral(numbers, point); b == legal || b == fractionalValue {
		s.found = append(s.found, numeral{slices.Clone(numbers), point})
	}
}

// storedNumeral reads a number whose pieces are set apart: 4_._4.
func (r *reader) storedNumeral(n *syntax.Node) Expr {
	var numbers []Rat
	point, points := noPoint, 0
	for piece := range strings.SplitSeq(r.Source(n), "_") {
		if piece == "." {
			point = len(numbers)
			points++
		} else {
			numbers = append(numbers, r.parseNumber(piece))
		}
	}
	if points <= 1 && len(numbers) <= maxNumbers && r.work.spendOnJoining(numbers) {
		if e, ok := newNumeral(numbers, point); ok {
			return e
		}
	}
	r.report(&Fault{Code: FaultUnknown, Quote: r.Source(n)}, n.Start)
	return Expr{}
}
