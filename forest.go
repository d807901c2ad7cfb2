package make24

import (
	"math"
	"slices"
	"sync"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/plan"
	"example.com/make24/internal/small"
	"example.com/make24/internal/ways"
)

// A forest holds all the solutions of a puzzle in little space, as a parser holds all the readings of a sentence.
// It has each goal on the way to a solution once, with every last step that meets it. A goal comes after
// those of its operands, so listing, choosing and rating are each one pass over the goals.
type forest struct {
	*budget.Budget
	hand
	rules Rules

	goals   []metGoal // by goalID
	steps   []forestStep
	numbers []Expr   // the leaves, and then any numerals
	answers []goalID // the goals whose expressions are solutions

	by     search // that grows it
	table  *table
	derive func(goal) goalID // the table's, remembered
	search ways.Search

	recorded []forestStep // scratch space
	chooser  chooser
}

type goalID = ways.Goal

// none stands for a goal that cannot be met, and for the right operand of a step that has none.
const none goalID = 0

// A metGoal is a value that some of the numbers make.
type metGoal struct {
	value     Rat
	roughSize uint32
	size      int32  // the count of those numbers
	cards     uint64 // from a fast search, a byte for each leaf that counts its uses
	steps     span
}

// A span is a range of indexes into a list.
type span struct{ start, end int32 }

// A forestStep is a last step whose operands can be made. For a Number, left is an index into the numbers.
type forestStep struct {
	op          Op
	left, right goalID
}

// forests holds those that have been released. For four cards, allocating a new one would take longer than the search.
var forests = sync.Pool{New: func() any { return new(forest) }}

// newForest returns an empty forest for p's numbers, to be released after use.
func newForest(b *budget.Budget, p problem) *forest { return pick(askAll, p).newForest(b, p) }

// newForest returns a forest that this search will grow.
func (s search) newForest(b *budget.Budget, p problem) *forest {
	f := forests.Get().(*forest)
	f.Budget, f.rules, f.by = b, p.Rules, s
	f.goals, f.steps, f.answers = append(f.goals[:0], metGoal{}), f.steps[:0], f.answers[:0]
	f.numbers = p.appendLeaves(f.numbers[:0])
	f.hand = p.Rules.handOf(f.numbers)
	switch s {
	case tableSearch:
		f.table = newTable(b, p)
		f.derive = remember(f.table, f.findSteps)
	case waySearch:
		cards := make([]ways.Number, 0, ways.MaxCards)
		for _, leaf := range f.leaves {
			cards = append(cards, waysNumber(leaf.value))
		}
		f.search.Start(b, f.Hand, cards, p.Rules.NoFractions, f)
	}
	return f
}

func waysNumber(x Rat) ways.Number { return ways.Number{Num: x.num, Den: x.den()} }

func (f *forest) release() {
	f.Budget, f.search.Budget, f.table, f.derive = nil, nil, nil, nil
	forests.Put(f)
}

// An extent says which solutions a forest is to hold.
type extent uint8

const (
	everyPath     extent = iota // every expression, as a rating weighs them all
	everySolution               // every solution, though roundabout forms of it may be left out
	fewestNumbers               // only the solutions with the fewest numbers
)

// grow finds the solutions for a target. It returns ErrNoSolution if there are none.
func (f *forest) grow(target Rat, e extent) error {
	for p := range f.usable(f.rules) {
		if f.Spent() || e == fewestNumbers && len(f.answers) > 0 && p.Size() > int(f.goals[f.answers[0]].size) {
			break
		}
		switch f.by {
		case smallSearch:
			f.addMatches(target, e)
		case waySearch:
			f.addFastAnswer(f.search.Meet(p, waysNumber(target)), p, target.Equal)
		default:
			for _, c := range f.table.answersOf(p) {
				f.addAnswer(f.derive(goal{cell: c, value: target}))
			}
		}
	}
	f.Spent()
	_, err := searchResult(f.Budget, Expr{}, len(f.answers) > 0)
	return err
}

// growRange finds the solutions with the fewest numbers for each integer that the tally lacks, and adds those to it.
// It works up from the numbers to the last steps, and down from there.
func (f *forest) growRange(made *tally) {
	size, counted := 0, 0
	count := func() {
		for ; counted < len(f.answers); counted++ {
			made.add(f.Budget, f.goals[f.answers[counted]].value)
		}
	}
	for p := range f.usable(f.rules) {
		if p.Size() > size {
			count()
		}
		if size = p.Size(); f.Spent() || made.missing == 0 {
			break
		}
		if f.by == waySearch {
			f.search.MeetEach(p, made.from, made.flags, func(id goalID) { f.addFastAnswer(id, p, made.wants) })
		} else if p == f.table.leftmost(p) && f.table.answersOf(p) != nil {
			f.addLastSteps(p, made)
		}
	}
	count()
}

func (f *forest) addAnswer(id goalID) {
	if id != none {
		f.answers = append(f.answers, id)
	}
}

const goalBytes, stepBytes = 3 * 48, 3 * 12 // with room to grow

// add makes a goal of some steps, if there are any.
func (f *forest) add(g metGoal, steps ...forestStep) goalID {
	if len(steps) == 0 || !f.Reserve(goalBytes+stepBytes*int64(len(steps))) {
		return none
	}
	g.roughSize = roughSize(g.value)
	g.steps = span{int32(len(f.steps)), int32(len(f.steps) + len(steps))}
	f.goals, f.steps = append(f.goals, g), append(f.steps, steps...)
	return goalID(len(f.goals) - 1)
}

// roughSize returns a word that grows with |x|, though near values may share one. Words compare faster than floats.
func roughSize(x Rat) uint32 {
	return math.Float32bits(float32(min(math.Abs(x.Float64()), math.MaxFloat32)))
}

func (f *forest) stepsTo(g *metGoal) []forestStep { return f.steps[g.steps.start:g.steps.end] }

// What follows takes goals from the fast searches. They bring no values: each step is judged, as in a replay.

// Record implements [ways.Recorder].
func (f *forest) Record(list ...ways.Way) goalID {
	var g metGoal
	steps := f.recorded[:0]
	for i, w := range list {
		made, v := metGoal{size: 1}, legal
		if w.Op == plan.Push {
			made.value, made.cards = f.leaves[w.Left].value, f.countCards(1<<w.Left)
		} else {
			x, y := &f.goals[w.Left], &f.goals[w.Right]
			made.value, v = f.rules.judge(planOps[w.Op], x.value, y.value)
			made.size, made.cards = x.size+y.size, x.cards+y.cards
		}
		if v != legal || i > 0 && (made.cards != g.cards || !made.value.Equal(g.value)) {
			f.Stop(errBadPlan)
		}
		g, steps = made, append(steps, forestStep{planOps[w.Op], w.Left, w.Right})
	}
	f.recorded = steps
	return f.add(g, steps...)
}

// addMatches adds an answer for each match of the small search. A match shares only its first steps, with the one before.
func (f *forest) addMatches(target Rat, e extent) {
	const cards, usualMatches, work = small.ListedCards, 64, 2000
	p := problem{Puzzle: Puzzle{Target: target, Rules: f.rules}}.smallPuzzle(make([]small.Number, 0, cards), f.leaves)
	var ids [2*cards - 1]goalID // of the cards, and then of the steps of a match
	var previous small.Match
	f.Spend(work)
	for _, match := range small.AppendMatches(make([]small.Match, 0, usualMatches), p, e != everyPath) {
		for i := 0; i < cards && ids[i] == none; i++ {
			ids[i] = f.Record(ways.Way{Op: plan.Push, Left: goalID(i)})
		}
		for i, s := range match {
			if i < len(match)-1 && slices.Equal(match[:i+1], previous[:i+1]) {
				continue
			}
			w := ways.Way{Op: s.Op, Left: ids[s.Left], Right: ids[s.Right]}
			if e == everyPath && s.Op == plan.Sub && f.goals[w.Left].value.Equal(f.goals[w.Right].value) { // either may be taken from the other
				ids[cards+i] = f.Record(w, ways.Way{Op: s.Op, Left: w.Right, Right: w.Left})
			} else {
				ids[cards+i] = f.Record(w)
			}
		}
		previous = match
		f.addFastAnswer(ids[len(ids)-1], f.All, target.Equal)
	}
}

// countCards counts the uses of each leaf in p. Equal leaves count as the first of them.
func (f *forest) countCards(p part) (cards uint64) {
	for i := range p.Cards() {
		for f.Repeats>>i&1 != 0 {
			i--
		}
		cards += 1 << (8 * i)
	}
	return cards
}

// addFastAnswer adds a goal, which must make a wanted value from just the leaves of p.
func (f *forest) addFastAnswer(id goalID, p part, isWanted func(Rat) bool) {
	if g := &f.goals[id]; id != none && (g.cards != f.countCards(p) || !isWanted(g.value)) {
		f.Stop(errBadPlan)
	}
	f.addAnswer(id)
}

// What follows takes goals from the table.

// findSteps adds a goal of the table, after the goals of its operands.
func (f *forest) findSteps(g goal) goalID {
	steps := make([]forestStep, 0, 16)
	for w := range f.table.ways(g) {
		if s, ok := f.stepOf(w); ok {
			steps = append(steps, s)
		}
	}
	return f.add(metGoal{value: g.value, size: int32(g.part.Size())}, steps...)
}

// stepOf returns the step for a way, and whether its operands can be made.
func (f *forest) stepOf(w way) (s forestStep, ok bool) {
	if s.op = w.op; w.op == Number {
		s.left, f.numbers = goalID(len(f.numbers)), append(f.numbers, w.number)
		return s, true
	}
	if s.left = f.derive(w.left); s.left == none || w.op.isUnary() {
		return s, s.left != none
	}
	s.right = f.derive(w.right)
	return s, s.right != none
}

// addLastSteps adds an answer for each way in which all of p can end in an integer that the tally lacks.
func (f *forest) addLastSteps(p part, made *tally) {
	t := f.table
	for _, o := range t.grammar.outlines(t.Budget, p.Size()) {
		if t.unary.isEmpty() && t.rules.judgeOutline(o) != legal {
			continue
		}
		var values valueSet
		var steps [][]forestStep // to each of those
		t.eachBinaryWay(t.cell(p, o), made, func(w way, value Rat) {
			i, isNew := values.index(f.Budget, value)
			if isNew {
				steps = append(steps, nil)
			}
			if s, ok := f.stepOf(w); ok && f.Reserve(stepBytes) {
				steps[i] = append(steps[i], s)
			}
		})
		for i, value := range values.values {
			f.addWithUnarySteps(metGoal{value: value, size: int32(p.Size())}, o, Number, made, steps[i]...)
		}
	}
}

// addWithUnarySteps adds a goal, and those that steps with one operand make of it, as far as they lead to an answer.
// The idle operator, unless it is Number, would only undo the goal's last step.
func (f *forest) addWithUnarySteps(g metGoal, o outline, idle Op, made *tally, steps ...forestStep) {
	id := f.add(g, steps...)
	if id == none {
		return
	}
	if made.wants(g.value) && f.rules.judgeOutline(o) == legal {
		f.addAnswer(id)
	}
	f.table.eachUnaryResult(o, g.value, func(op Op, next outline, result Rat) bool {
		if op != idle && f.table.unary.leadsTo(result, made.lacks) {
			undoes := Number
			if op.has(undoesItself) && !f.rules.servesARule(op, o) {
				undoes = op
			}
			f.addWithUnarySteps(metGoal{value: result, size: g.size}, next, undoes, made, forestStep{op: op, left: id})
		}
		return true
	})
}
