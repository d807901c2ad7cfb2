package make24

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/make24/internal/budget"
)

// A variant is one way to write a solution, with the measures by which solutions are ranked.
type variant struct {
	Expr
	extras                                           int32 // joins, points, and steps beyond + - * /
	fractions, negatives, divisions, brackets, steps int32
	largest                                          Rat // step, in absolute value
}

// variant measures e.
func (r Rules) variant(e Expr) variant {
	v := variant{Expr: e}
	v.measure(e)
	if !r.ranksExtras() {
		v.extras = 0
	}
	return v
}

// ranksExtras reports whether extras count against a solution. On their own, powers and roots rank as any other step.
func (r Rules) ranksExtras() bool { return r.hasNumerals() || r.Ops.Has(Neg) || r.Ops.Has(Factorial) }

func (v *variant) measure(e Expr) {
	op := e.Op()
	if op == Number {
		v.extras += e.numeralExtras()
		return
	}
	v.steps++
	v.extras += oneIf(!OpSet{}.Has(op))
	v.fractions += oneIf(!e.value.IsInt())
	v.negatives += oneIf(e.value.Sign() < 0)
	v.divisions += oneIf(op == Div)
	if size := e.value.Abs(); size.Cmp(v.largest) > 0 {
		v.largest = size
	}
	for side, operand := range e.children() {
		v.brackets += oneIf(op.brackets(operand.Op(), side))
		v.measure(operand)
	}
}

// numeralExtras counts the joins and the point of a Number.
func (e Expr) numeralExtras() int32 {
	if n := e.numeral(); n != nil {
		return e.size() - 1 + oneIf(n.point != noPoint)
	}
	return 0
}

// compareKinds compares what two variants call for, which matters more than how large or long they are.
func (v *variant) compareKinds(w *variant) int {
	return int(cmp.Or(v.size()-w.size(), v.extras-w.extras, v.fractions-w.fractions, v.negatives-w.negatives, v.divisions-w.divisions))
}

// compareVariants orders the simpler of two solutions first.
func compareVariants(v, w *variant) int {
	if order := cmp.Or(v.compareKinds(w), v.largest.Cmp(w.largest), int(v.brackets-w.brackets), int(v.steps-w.steps)); order != 0 {
		return order
	}
	// All else being equal, people start with the larger numbers.
	var vs, ws [8]Rat
	return slices.CompareFunc(w.appendNumbers(ws[:0]), v.appendNumbers(vs[:0]), Rat.Cmp)
}

// isMoreNatural compares two forms of one solution. Here brackets
// matter more than the size of a step: 8 - 3 - 1 is better than 8 - (3 + 1).
func (v *variant) isMoreNatural(w *variant) bool {
	if order := cmp.Or(v.compareKinds(w), int(v.brackets-w.brackets)); order != 0 {
		return order < 0
	}
	return compareVariants(v, w) < 0
}

// maxSimplified is the most numbers for which the simplest solution is found in a moment.
const maxSimplified = 6

// Simplest returns the first of p's [Solutions] without listing the rest, or [ErrNoSolution]. It is the one to show to a person.
// For more than six numbers, or more than Solutions takes under p's rules, it returns what [Solve] does.
func Simplest(ctx context.Context, p Puzzle) (Expr, error) { return Settings{}.Simplest(ctx, p) }

// Simplest is the function [Simplest], within these settings.
func (s Settings) Simplest(ctx context.Context, p Puzzle) (Expr, error) {
	if err := p.validate(); err != nil {
		return Expr{}, err
	}
	return s.simplest(ctx, problem{Puzzle: p})
}

// simplest returns the solution that Solutions would list first, if the hand is small enough to find that
// in a moment, and otherwise any solution.
func (s Settings) simplest(ctx context.Context, p problem) (Expr, error) {
	p = p.withoutNegatives()
	switch {
	case !p.hasSimplest():
		return s.solve(ctx, p)
	case pick(askAll, p) != smallSearch:
		return newTable(s.budget(ctx), p).firstSolution(p.Target)
	}
	solutions, err := s.solutions(ctx, p)
	if err != nil {
		return Expr{}, err
	}
	return solutions[0], nil
}

func (p Puzzle) hasSimplest() bool {
	return len(p.Numbers) <= min(maxSimplified, p.Rules.sizeLimit().listing)
}

// firstSolution returns the first of the solutions. With extras they may be far too many to list.
func (t *table) firstSolution(target Rat) (Expr, error) {
	if t.rules.extras() > 0 {
		return newSimplifier(t).simplest(target)
	}
	solutions, err := t.solutions(target)
	if err != nil {
		return Expr{}, err
	}
	return solutions[0], nil
}

// To find the simplest solution without listing them all, a simplifier first finds the cheapest ways to each value: those
// with the fewest extras, fractions, negatives and divisions. Only their expressions are built and compared.

// A cost counts those four in a byte each, from the highest, so that costs add and compare as compareKinds does.
type cost uint32

const (
	divisionCost cost = 1 << (8 * iota)
	negativeCost
	fractionCost
	extraCost
)

// A simplifier is a table that records those ways. They are many, so they stand in plain lists and refer
// to each other by index, which leaves the garbage collector nothing to follow.
type simplifier struct {
	*table
	derivations []derivation  // by derivationID
	steps       []derivedStep // the first is not used
	numbers     []Expr
	derive      func(goal) derivationID    // deriveDown, remembered
	variants    map[derivationID][]variant // the expressions of a derivation, once they are needed

	candidates []variant // scratch space
	forms      canonicalizer
}

func newSimplifier(values *table) *simplifier {
	t := &simplifier{
		table: values, derivations: make([]derivation, 1), steps: make([]derivedStep, 1),
		variants: map[derivationID][]variant{none: {{}}}, forms: canonicalizer{inOrder: values.rules.InOrder},
	}
	t.derive = remember(t.table, t.deriveDown)
	return t
}

// A derivation is the cheapest ways to one value of a cell.
type derivation struct {
	cost     cost
	largest  float32 // the least that the largest step of those ways can be, roughly
	steps    int32   // the first of a linked list, or 0 if no way is known
	families opBits  // of those steps
}

type derivationID int32

// none stands for a value that cannot be made, and for the right operand of a step that has none.
const none derivationID = 0

// A derivedStep is a way whose operands are known to be met.
type derivedStep struct {
	op          Op
	left, right derivationID
	number      int32   // for a Number, its index
	next        int32   // another step to the same value, or 0
	largest     float32 // as in a derivation
}

// push appends to a list whose room is paid for by the budget, and returns the index.
func push[T any](b *budget.Budget, list *[]T, x T) int32 {
	const bytesEach = 24
	if n := len(*list); n == cap(*list) && b.Reserve(2*bytesEach*int64(n)) {
		*list = append(make([]T, 0, max(2*n, 64)), *list...)
	}
	*list = append(*list, x)
	return int32(len(*list) - 1)
}

func (t *simplifier) newDerivation() derivationID {
	return derivationID(push(t.Budget, &t.derivations, derivation{}))
}

func (t *simplifier) writing(number Expr) derivedStep {
	return derivedStep{op: Number, number: push(t.Budget, &t.numbers, number)}
}

// offer keeps a step to the value of a derivation if no other is cheaper, and reports whether it is cheaper than all before it.
func (t *simplifier) offer(id derivationID, value Rat, s derivedStep) (isCheapest bool) {
	d, left, right := &t.derivations[id], &t.derivations[s.left], &t.derivations[s.right]
	if family := opBits(1) << s.op; s.op.commutes() && right.families == family && (left.families == family || t.rules.InOrder) {
		return false // x + (a - b) is written x + a - b, which is another way, and may have another cost
	}
	c, extras := left.cost+right.cost, oneIf(s.op > Div)
	if s.op == Number {
		extras = t.numbers[s.number].numeralExtras()
	} else {
		c += fractionCost*cost(oneIf(!value.IsInt())) + negativeCost*cost(oneIf(value.Sign() < 0)) + divisionCost*cost(oneIf(s.op == Div))
	}
	if extras > 0 && t.rules.ranksExtras() {
		c += extraCost * cost(extras)
	}
	if d.steps != 0 && c > d.cost {
		return false
	}
	if isCheapest = d.steps == 0 || c < d.cost; isCheapest {
		*d = derivation{cost: c, largest: noBound}
	}
	if s.next = d.steps; s.op != Number {
		s.largest = max(roughSize(value), left.largest, right.largest)
	}
	d.families |= 1 << s.op.family()
	d.steps, d.largest = push(t.Budget, &t.steps, s), min(d.largest, s.largest)
	return isCheapest
}

// offerAll offers a list of steps to another derivation of the same value, in the order in which they were found.
func (t *simplifier) offerAll(to derivationID, value Rat, steps int32) {
	if steps != 0 {
		t.offerAll(to, value, t.steps[steps].next)
		t.offer(to, value, t.steps[steps])
	}
}

const noBound = math.MaxFloat32

// roughSize returns about |x|. It keeps the order of sizes, though it may make two equal.
func roughSize(x Rat) float32 {
	if x.isWordInt() {
		return float32(float64(abs(x.num)))
	}
	return float32(min(math.Abs(x.Float64()), noBound))
}

// deriveDown works out the derivation of a goal, from the derivations of the goals of its last steps.
func (t *simplifier) deriveDown(g goal) (id derivationID) {
	for w := range t.ways(g) {
		s := derivedStep{op: w.op}
		if w.op == Number {
			s = t.writing(w.number)
		} else if s.left = t.derive(w.left); s.left == none {
			continue
		} else if !w.op.isUnary() {
			if s.right = t.derive(w.right); s.right == none {
				continue
			}
		}
		if id == none {
			id = t.newDerivation()
		}
		t.offer(id, g.value, s)
	}
	return id
}

// simplest returns the simplest solution for one target. It works down from there.
func (t *simplifier) simplest(target Rat) (Expr, error) {
	answer, fewest := t.newDerivation(), maxNumbers
	for c := range t.answers() {
		if c.part.Size() > fewest {
			break
		}
		if id := t.derive(goal{cell: c, value: target}); id != none {
			fewest = c.part.Size()
			t.offerAll(answer, target, t.derivations[id].steps)
		}
	}
	return searchResult(t.Budget, t.simplestOf(answer), t.derivations[answer].steps != 0)
}

// simplestOfEach returns the simplest expression for each integer of a range that the hand makes. It works up from the numbers, once for them all.
func (t *simplifier) simplestOfEach(from, to int64) ([]Expr, error) {
	up := ascent{simplifier: t, layers: map[*cell]*layer{}, made: newTally(t.Budget, from, to)}
	if !t.Reserve(4 * (to - from + 1)) {
		return nil, t.Err()
	}
	answers, size := make([]derivationID, to-from+1), 0
	for c := range t.answers() {
		if c.part.Size() > size { // what fewer numbers have made is no longer wanted
			for i, id := range answers {
				if id != none {
					up.made.add(t.Budget, Int(from+int64(i)))
				}
			}
			if size = c.part.Size(); up.made.missing == 0 {
				break
			}
		}
		l := up.layer(c)
		for i, value := range l.values {
			if n, isInt := value.Int64(); isInt && up.made.lacks(n) {
				if answers[n-from] == none {
					answers[n-from] = t.newDerivation()
				}
				t.offerAll(answers[n-from], value, t.derivations[l.ids[i]].steps)
			}
		}
	}
	solutions := []Expr{}
	for _, id := range answers {
		if id != none && !t.Spent() {
			solutions = append(solutions, t.simplestOf(id))
		}
	}
	if t.Spent() {
		return nil, t.Err()
	}
	return solutions, nil
}

// An ascent derives every value of each cell. For the whole hand, it keeps only those that lead to an integer that is wanted.
type ascent struct {
	*simplifier
	layers map[*cell]*layer
	made   *tally
}

// A layer is the values of a cell, each with its derivation.
type layer struct {
	valueSet
	ids []derivationID
}

// layer returns the layer of c. Steps with one operand lead from one outline to another, so all cells of a part are derived together.
func (a *ascent) layer(c *cell) *layer {
	if l := a.layers[c]; l != nil {
		return l
	}
	outlines := a.grammar.outlines(a.Budget, c.part.Size())
	layers, isWhole := make([]layer, len(outlines)), c.part == a.All
	var add func(k int, value Rat, s derivedStep)
	add = func(k int, value Rat, s derivedStep) {
		if isWhole && !a.leadsToWanted(value) {
			return
		}
		l := &layers[k]
		i, isNew := l.index(a.Budget, value)
		if isNew {
			l.ids = append(l.ids, a.newDerivation())
		}
		if i >= 0 && a.offer(l.ids[i], value, s) && !a.unary.isEmpty() {
			a.eachUnaryResult(outlines[k], value, func(op Op, o outline, result Rat) bool {
				add(slices.Index(outlines, o), result, derivedStep{op: op, left: l.ids[i]})
				return true
			})
		}
	}
	for k, o := range outlines {
		sibling := a.list(a.cell(c.part, o))
		a.layers[sibling] = &layers[k]
		for _, e := range sibling.written {
			add(k, e.value, a.writing(e))
		}
		for _, p := range sibling.partitions {
			a.eachStep(p, isWhole, func(value Rat, s derivedStep) { add(k, value, s) })
		}
	}
	return a.layers[c]
}

// eachStep visits the legal steps of a partition. If they are last steps, it may pass over some that are not wanted.
func (a *ascent) eachStep(p partition, isLast bool, visit func(Rat, derivedStep)) {
	xs, ys := a.layer(p.small), a.layer(p.large)
	for i, x := range xs.values {
		for _, c := range p.combinations {
			if a.Spent() {
				return
			}
			maySkip := isLast && a.unary.isEmpty() && c.op != Pow
			for j := 0; j < len(ys.values); j++ {
				if maySkip {
					if j += a.made.skip(c, xs.rough(a.Budget)[i], ys.rough(a.Budget)[j:]); j == len(ys.values) {
						break
					}
				}
				if value, ok := a.result(c, x, ys.values[j]); ok {
					left, right := operands(c, xs.ids[i], ys.ids[j])
					visit(value, derivedStep{op: c.op, left: left, right: right})
				}
			}
		}
	}
}

// leadsToWanted reports false only if neither a value nor what steps with one operand make of it is wanted.
func (a *ascent) leadsToWanted(value Rat) bool {
	n, fits := value.Int64()
	switch {
	case fits && (a.made.lacks(n) || a.unary.Has(Neg) && a.made.lacks(-n) || a.unary.Has(Factorial) && abs(n) <= maxFactorial):
		return true
	case !value.IsInt() || !a.unary.Has(Sqrt):
		return false
	}
	root, isSquare := value.Abs().root(2)
	return isSquare && !root.Equal(value) && a.leadsToWanted(root)
}

// simplestOf returns the expression of a derivation that Solutions would list first:
// the simplest of those that are the most natural form of their solution.
func (t *simplifier) simplestOf(id derivationID) Expr {
	// A short cut. With the fewest numbers no part is idle, so only brackets that regroup a sum or a product can be spared.
	if bound := t.derivations[id].largest; t.rules.AllowUnused && t.rules.extras() == 0 && t.grammar == nil {
		t.candidates = t.appendVariants(t.candidates[:0], id, bound)
		if len(t.candidates) > 0 {
			if v := &t.candidates[indexOfSimplest(t.candidates)]; roughSize(v.largest) <= bound && !regroups(v.Expr) {
				return v.Expr
			}
		}
	}
	t.candidates = t.appendVariants(t.candidates[:0], id, noBound)
	for candidates := t.candidates; len(candidates) > 0; {
		best := indexOfSimplest(candidates)
		if !t.hasBetterForm(&candidates[best], candidates) || t.Spent() {
			return candidates[best].Expr
		}
		candidates = slices.Delete(candidates, best, best+1)
	}
	return Expr{}
}

func indexOfSimplest(variants []variant) (best int) {
	for i := 1; i < len(variants); i++ {
		if compareVariants(&variants[i], &variants[best]) <= 0 { // of two that tie, the later was found first
			best = i
		}
	}
	return best
}

// regroups reports whether e has a sum in brackets within a sum, or a product within a product.
func regroups(e Expr) bool {
	return e.Op() != Number && (e.right().Op().family() == e.Op().family() || regroups(e.left()) || regroups(e.right()))
}

// hasBetterForm reports whether another candidate is the same solution as v, the simplest of them, with fewer brackets.
func (t *simplifier) hasBetterForm(v *variant, candidates []variant) bool {
	for i := range candidates {
		t.forms.reset()
		if w := &candidates[i]; w.brackets < v.brackets && w.isMoreNatural(v) && bytes.Equal(t.forms.key(w.Expr), t.forms.key(v.Expr)) {
			return true
		}
	}
	return false
}

// appendVariants appends the expressions of a derivation. It may pass over those with a step that is larger than the bound.
func (t *simplifier) appendVariants(variants []variant, id derivationID, bound float32) []variant {
	for i := t.derivations[id].steps; i != 0; i = t.steps[i].next {
		s := t.steps[i]
		if s.op == Number {
			variants = append(variants, t.rules.variant(t.numbers[s.number]))
		}
		if s.op == Number || s.largest > bound {
			continue
		}
		lefts, rights := t.operands(s.left), t.operands(s.right)
		pairs := int64(len(lefts)) * int64(len(rights))
		if t.Spend(workPerVariant / 4 * pairs); !t.Reserve(variantBytes / 2 * pairs) {
			break
		}
		value, _ := s.op.apply(lefts[0].value, rights[0].value)
		for i := range lefts {
			for j := range rights {
				variants = append(variants, t.rules.variant(t.rules.arrange(s.op, lefts[i].Expr, rights[j].Expr, value)))
			}
		}
	}
	return variants
}

// operands returns the expressions of a derivation. Of those that differ only in how they group a sum or a product, it may keep just the most natural.
func (t *simplifier) operands(id derivationID) []variant {
	const few = 16 // telling them apart takes longer than trying each
	variants, isKnown := t.variants[id]
	if isKnown {
		return variants
	}
	variants = t.appendVariants(nil, id, noBound)
	if len(variants) > few {
		distinct := variantSet{index: map[string]int{}}
		for _, v := range variants {
			t.forms.reset()
			distinct.add(t.Budget, t.forms.operandKey(v.Expr), v)
		}
		variants = distinct.list
	}
	t.variants[id] = variants
	return variants
}
