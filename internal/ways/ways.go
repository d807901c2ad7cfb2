// Package ways finds every way in which everyday numbers make a value, with + - * / and no negative step.
// It builds the sets of values of the small parts of a hand, and works down to them from the value.
//
// A goal is a value to be made from one part. The search reports each goal that it meets,
// with all its last steps, after the goals of their operands.
package ways

import (
	"example.com/make24/internal/budget"
	"example.com/make24/internal/parts"
	"example.com/make24/internal/plan"
	"example.com/make24/internal/wordset"
)

// What the search supports.
const (
	MaxCards = 7

	// MaxBits is the most bits that numerator + denominator may have, summed over the cards and the target.
	// The product of those bounds both halves of every value, so that they are exact in a float64.
	MaxBits = 53
)

// A Number is a card or a target, of 0 or more.
type Number struct{ Num, Den int64 }

func (x Number) fraction() fraction { return fraction{float64(x.Num), float64(x.Den)} }

// A Goal is the number that a Recorder has given to a goal. It is 0 for one that cannot be met.
type Goal = int32

// A Way is a last step. For plan.Push, Left is the index of a card.
type Way struct {
	Op          plan.Op
	Left, Right Goal
}

// A Recorder takes the ways to one goal, and returns a number for it. It must not keep the slice.
type Recorder interface{ Record(ways ...Way) Goal }

// A Search can serve hand after hand, and then reuses its space. Once the budget is spent, ways may be missing.
type Search struct {
	*budget.Budget
	parts.Hand
	cards      [MaxCards]fraction
	wholeOnly  bool
	recorder   Recorder
	lookupSize int // a part up to this size is always worth a set

	byPart  [1 << MaxCards]partFacts
	entries []entry // by their number in the index
	index   wordset.Index
	links   []link
	splits  []split
	pending []Way // a stack of the ways to the goals that are being worked on
}

type partFacts struct {
	set, splits span    // each empty until it is needed
	most        float64 // no value is larger
}

type span struct{ start, end int32 }

type split struct{ small, large parts.Part }

// An entry is a value in the set of a part, or a goal of a larger part that has been worked on.
type entry struct {
	value fraction
	part  parts.Part
	goal  Goal  // in a set, 0 until its ways are needed
	links int32 // in a set, the latest step that made it; 0 for a card
}

// A link is a step that makes a value of a set, from the values of two entries.
type link struct {
	x, y    int32
	next    int32 // the link before it to the same value, or 0
	outcome uint8
}

// asGoal marks the part of an entry that is in no set. Such a part may get a set later, for 0 * y.
const asGoal parts.Part = 1 << MaxCards

// Start takes up a hand, whose cards are in ascending order.
func (s *Search) Start(b *budget.Budget, h parts.Hand, cards []Number, wholeOnly bool, r Recorder) {
	n := len(cards)
	s.Budget, s.Hand, s.wholeOnly, s.recorder, s.lookupSize = b, h, wholeOnly, r, (n+1)/2
	s.entries, s.links, s.splits = append(s.entries[:0], entry{}), append(s.links[:0], link{}), s.splits[:0]
	s.index.Reset(1<<(2*n)/4 - 1)
	for i, card := range cards {
		s.cards[i] = card.fraction()
	}
	s.byPart[0].most = 1
	for p := parts.Part(1); p <= s.All; p++ {
		// Without fractions, a sum exceeds the product only by way of a 0 or a 1, which does no more than a 2 would.
		factor := s.cards[p.First()].num + s.cards[p.First()].den
		if wholeOnly {
			factor = max(s.cards[p.First()].num, 2)
		}
		s.byPart[p] = partFacts{most: s.byPart[p&(p-1)].most * factor}
	}
}

// Meet reports the ways in which all the cards of p make the target.
func (s *Search) Meet(p parts.Part, target Number) Goal { return s.meet(p, target.fraction()) }

// splitsOf lists the splits of p. It keeps the list, as the search comes to each part many times.
func (s *Search) splitsOf(p parts.Part) []split {
	list := &s.byPart[p].splits
	if list.end == 0 {
		list.start = int32(len(s.splits))
		for small, large := range s.Splits(p) {
			s.splits = append(s.splits, split{small, large})
		}
		list.end = int32(len(s.splits))
	}
	return s.splits[list.start:list.end]
}

// set returns the entries that hold the values of p.
func (s *Search) set(p parts.Part) span {
	if s.byPart[p].set.end == 0 {
		s.build(p)
	}
	return s.byPart[p].set
}

const (
	linkBytes   = 3 * 16 // with room to grow
	entryBytes  = 3*32 + wordset.IndexBytes
	workPerPair = 20
)

func (s *Search) build(p parts.Part) {
	splits := s.splitsOf(p)
	for _, split := range splits { // first, so that the entries of p stand together
		s.set(split.small)
		s.set(split.large)
	}
	start := int32(len(s.entries))
	if p.Size() == 1 {
		s.include(p, s.cards[p.First()])
	}
	for _, split := range splits {
		xs, ys := s.set(split.small), s.set(split.large)
		for i := xs.start; i < xs.end && s.Err() == nil; i++ {
			entries, links := len(s.entries), len(s.links)
			for j := ys.start; j < ys.end; j++ {
				values := outcomes(s.entries[i].value, s.entries[j].value)
				for k := range values {
					if s.isLegal(values[k]) {
						e := s.include(p, values[k])
						s.links, e.links = append(s.links, link{i, j, e.links, uint8(k)}), int32(len(s.links))
					}
				}
			}
			s.Spend(5 * workPerPair * int64(ys.end-ys.start))
			s.Reserve(entryBytes*int64(len(s.entries)-entries) + linkBytes*int64(len(s.links)-links))
		}
	}
	s.byPart[p].set = span{start, int32(len(s.entries))}
}

// include returns the entry for a value in the set of p, which it adds if need be.
func (s *Search) include(p parts.Part, v fraction) *entry {
	hash := v.hash(p)
	id := s.find(hash, p, v)
	if id == 0 {
		if s.wholeOnly {
			v = fraction{v.num / v.den, 1}
		}
		s.entries, id = append(s.entries, entry{value: v, part: p}), s.index.Add(hash)
	}
	return &s.entries[id]
}

func (s *Search) isLegal(v fraction) bool {
	return v.den != 0 && (!s.wholeOnly || v.isInteger())
}

// find returns the number of the entry for a value of p, or 0.
func (s *Search) find(hash uint64, p parts.Part, v fraction) int32 {
	if s.index.MayHave(hash) == 0 {
		return 0
	}
	return s.index.Find(hash, func(id int32) bool { return s.entries[id].part == p && s.entries[id].value.equals(v) })
}

// meet returns the goal of making v from p.
func (s *Search) meet(p parts.Part, v fraction) Goal {
	const fewestToRemember = 4 // cards; a goal of fewer is ruled out as quickly as it is stored
	if v.num > s.byPart[p].most*v.den || !s.isLegal(v) {
		return 0
	}
	if p.Size() <= s.lookupSize {
		s.set(p)
		return s.goalOf(s.find(v.hash(p), p, v))
	}
	hash := v.hash(p | asGoal)
	if id := s.find(hash, p|asGoal, v); id != 0 || s.Err() != nil {
		return s.entries[id].goal
	}
	goal := s.findWays(p, v)
	if (goal != 0 || p.Size() >= fewestToRemember) && s.Reserve(entryBytes) {
		s.entries = append(s.entries, entry{value: v, part: p | asGoal, goal: goal})
		s.index.Add(hash)
	}
	return goal
}

// goalOf returns the goal for an entry of a set.
func (s *Search) goalOf(id int32) Goal {
	e := &s.entries[id] // no entry is added meanwhile
	if e.goal != 0 || id == 0 || s.Err() != nil {
		return e.goal
	}
	base := len(s.pending)
	if e.links == 0 {
		s.pending = append(s.pending, Way{Op: plan.Push, Left: Goal(e.part.First())})
	}
	for at := e.links; at != 0; at = s.links[at].next {
		s.pushLink(s.links[at])
	}
	e.goal = s.record(base)
	return e.goal
}

func (s *Search) pushLink(l link) {
	s.push(combinationOf(int(l.outcome), s.entries[l.x].value, s.entries[l.y].value), s.goalOf(l.x), s.goalOf(l.y))
}

// findWays works down from v, and records the ways in which p makes it, if there are any.
func (s *Search) findWays(p parts.Part, v fraction) Goal {
	base, tried := len(s.pending), int32(0)
	for _, split := range s.splitsOf(p) {
		xs, large := s.set(split.small), split.large
		hasSet := large.Size() <= s.lookupSize
		if tried += xs.end - xs.start; hasSet {
			s.set(large)
		}
		for i := xs.start; i < xs.end; i++ {
			if x, in := s.entries[i].value, &s.index; hasSet && x.num != 0 {
				// Nearly always the set has none of the five values that would do, and then one branch says so.
				a, b, c, d, e := results(v, x)
				if in.MayHave(a.hash(large))|in.MayHave(b.hash(large))|in.MayHave(c.hash(large))|in.MayHave(d.hash(large))|in.MayHave(e.hash(large)) == 0 {
					continue
				}
			}
			s.pushWays(v, i, large)
		}
	}
	s.Spend(workPerPair * int64(tried))
	return s.record(base)
}

// pushWays finds the ways to make v of the value x of an entry, and a value y of a larger part.
func (s *Search) pushWays(v fraction, id int32, large parts.Part) {
	x := s.entries[id].value
	try := func(op plan.Op, swapped bool, y fraction) {
		if goal := s.meet(large, y); goal != 0 {
			s.push(combination{op, swapped}, s.goalOf(id), goal)
		}
	}
	sum, difference, product, quotient, inverse := results(v, x)
	try(plan.Sub, true, sum)
	if v.num*x.den >= x.num*v.den {
		try(plan.Add, false, difference)
	}
	if v.num*x.den <= x.num*v.den {
		try(plan.Sub, false, difference)
	}
	switch {
	case x.num != 0:
		try(plan.Mul, false, quotient)
		try(plan.Div, false, inverse)
		try(plan.Div, true, product)
	case v.num == 0: // 0 * y and 0 / y, with any y
		for ys := s.set(large); ys.start < ys.end; ys.start++ {
			s.push(combination{plan.Mul, false}, s.goalOf(id), s.goalOf(ys.start))
			if s.entries[ys.start].value.num != 0 {
				s.push(combination{plan.Div, false}, s.goalOf(id), s.goalOf(ys.start))
			}
		}
	}
}

func (s *Search) push(c combination, x, y Goal) {
	if c.swapped {
		x, y = y, x
	}
	s.pending = append(s.pending, Way{c.op, x, y})
}

// record hands over the ways that have been pushed since the stack had the given height.
func (s *Search) record(base int) (goal Goal) {
	if len(s.pending) > base && s.Err() == nil {
		goal = s.recorder.Record(s.pending[base:]...)
	}
	s.pending = s.pending[:base]
	return goal
}
