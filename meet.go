package make24

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/plan"
	"example.com/make24/internal/sieve"
	"example.com/make24/internal/small"
	"example.com/make24/internal/sums"
	"example.com/make24/internal/tiles"
	"example.com/make24/internal/ways"
)

// Meet is the fast engine. It works forward from the numbers and back from the
// target, and looks for a value where the two meet. It settles four cards in
// about a microsecond, and proves ten numbers unsolvable in under a second.
//
// It supports every rule. The zero value is ready to use.
type Meet struct {
	Settings Settings
}

// Solve implements [Solver].
func (engine Meet) Solve(ctx context.Context, p Puzzle) (Expr, error) {
	if err := p.validate(); err != nil {
		return Expr{}, err
	}
	return engine.Settings.solve(ctx, p.problem())
}

// solve is Solve for a problem.
func (s Settings) solve(ctx context.Context, p problem) (Expr, error) {
	p = p.withoutNegatives()
	if err := ctx.Err(); err != nil {
		return Expr{}, err
	}
	if pick(askOne, p) != smallSearch {
		return meetPresentably(s.budget(ctx), p)
	}
	e, err := solveSmall(p) // over too soon to need a budget, which would take a tenth of the time
	if err != nil || !e.hasStep(isFraction) && !e.hasStep(isNegative) {
		return e, err
	}
	return p.withPlainerSteps(s.budget(ctx), e), nil
}

// meetPresentably is meet, for a solution that a person will see.
func meetPresentably(b *budget.Budget, p problem) (Expr, error) {
	e, err := meet(b, p)
	if err != nil {
		return Expr{}, err
	}
	return p.withPlainerSteps(b, e), nil
}

// The largest hands for which a solution uses as few numbers as it may, which rules out the short cuts.
const (
	maxMinimized      = 7
	maxMinimizedEqual = 12 // if all its numbers are the same, as in the game Tchisla
)

func (p problem) wantsFewest() bool {
	return p.Rules.AllowUnused && (len(p.Numbers) <= maxMinimized || len(p.Numbers) <= maxMinimizedEqual && p.isOneNumber())
}

func (p problem) isOneNumber() bool {
	return !slices.ContainsFunc(p.Numbers, func(x Rat) bool { return !x.Equal(p.Numbers[0]) })
}

// meet tries the short cuts that suit p, and then the complete search.
func meet(b *budget.Budget, p problem) (Expr, error) {
	wantsFewest := p.wantsFewest()
	if !wantsFewest {
		if e, found := tryShortCuts(b, p); found {
			return e, nil
		}
	}
	by, complete := pick(askOne, p), b
	if by == tableSearch { // the sieve bounds its own work
		complete = p.solvingBudget(b)
	}
	e, err := by.solve(complete, p)
	if wantsFewest && !p.isOneNumber() && complete != b && errors.Is(err, ErrLimit) { // any solution is better than none
		if e, found := tryShortCuts(b, p); found {
			return e, nil
		}
	}
	return e, err
}

// tryShortCuts runs the searches that are likely to find a solution soon. Failing proves nothing.
func tryShortCuts(b *budget.Budget, p problem) (Expr, bool) {
	if e, found := searchPlainly(b, p); found {
		return e, true
	}
	if e, found := searchSums(p); found {
		return e, true
	}
	if e, found := searchInOrder(b, p); found {
		return e, true
	}
	return searchFolded(b, p)
}

// searchSums looks for a solution to a large hand that is a sum of numbers and products.
func searchSums(p problem) (Expr, bool) {
	r := p.Rules
	isTooLarge := func(x Rat) bool { return x.Cmp(Int(sums.MaxValue)) > 0 }
	if len(p.Numbers) <= maxSimplified || r != (Rules{NoFractions: r.NoFractions, NoNegatives: r.NoNegatives}) ||
		!hasPositiveIntegers(p) || isTooLarge(p.Target) || slices.ContainsFunc(p.Numbers, isTooLarge) {
		return Expr{}, false
	}
	leaves, cards := p.hand().leaves, make([]int64, len(p.Numbers))
	for i, leaf := range leaves {
		cards[i] = leaf.value.num
	}
	steps, found := sums.Solve(cards, p.Target.num)
	e, err := p.solution(steps, leaves)
	return e, found && err == nil
}

// searchInOrder looks for a solution that takes a large hand from its highest number down. Under a limit on
// brackets a fold seldom keeps a solution, while a fixed order leaves few parts to search, and still many solutions.
func searchInOrder(b *budget.Budget, p problem) (Expr, bool) {
	if _, isLimited := p.Rules.Brackets.Pairs(); !isLimited || p.Rules.InOrder || len(p.Numbers) <= p.Rules.sizeLimit().solve {
		return Expr{}, false
	}
	leaves := p.hand().leaves
	slices.Reverse(leaves)
	p.Rules.InOrder = true
	e, err := meet(b.Bounded(workForShortCut, ErrLimit), p.problemOf(leaves, resultsAmong(leaves)))
	return e, err == nil
}

// resultsAmong returns a bit for each of some leaves or folds that is not a number as it was given.
func resultsAmong(items []Expr) (results part) {
	for i, e := range items {
		results |= part(oneIf(e.last != nil)) << i
	}
	return results
}

// searchPlainly looks for a solution that needs nothing beyond + - * /. Most puzzles
// have one, which is far quicker to find, and better to read.
func searchPlainly(b *budget.Budget, p problem) (Expr, bool) {
	plain, isValid := p.plain()
	if p.Rules.extras() == 0 || !isValid {
		return Expr{}, false
	}
	e, err := meet(b.Bounded(workForShortCut, ErrLimit), plain.withoutNegatives())
	return e, err == nil
}

// plain returns p with nothing beyond + - * /, unless it requires another operator.
func (p problem) plain() (problem, bool) {
	p.Rules = p.Rules.arithmetic()
	return p, p.outlines != nil || p.Rules.Require.without(requiring(p.Rules.Ops)) == RequiredOps{}
}

func (p Puzzle) hasFractions() bool {
	return isFraction(p.Target) || slices.ContainsFunc(p.Numbers, isFraction)
}

// A large hand nearly always has a great many solutions. Folding it, that is,
// combining numbers almost at random until few are left, seldom loses them all,
// and leaves a search that takes microseconds. A fold that fails proves nothing.

// foldOps are the operators that successive folds prefer. Differences keep the
// values small, which suits most targets; a Number leaves the choice to chance.
var foldOps = [...]Op{Sub, Sub, Add, Number, Mul}

// foldSizes returns how few and how many numbers the folds of p have. It has none unless it has more than the fewest.
func (p problem) foldSizes() (fewest, most int) {
	r := p.Rules
	switch limit := r.sizeLimit(); {
	case sieveTakes(len(p.Numbers), r):
		return 6, 10
	case !r.InOrder && !r.hasNumerals() && !r.hasExprRules():
		return 4, 5
	case len(p.Numbers) > limit.solve:
		return limit.values - 1, limit.values
	}
	return len(p.Numbers), 0 // the complete search is quick enough, and its solutions read better
}

// searchFolded searches folds of p's numbers, of growing size. Before a complete
// search, each size has fewer tries than the last, so that together they add little to it.
func searchFolded(b *budget.Budget, p problem) (Expr, bool) {
	fewest, most := p.foldSizes()
	r, n := p.Rules, len(p.Numbers)
	if n <= fewest {
		return Expr{}, false
	}
	b = b.Bounded(workForShortCut, ErrLimit)
	leaves := p.hand().leaves
	random := rand.New(rand.NewPCG(24, 24)) // a fixed seed: one puzzle, one answer
	for size := fewest; size < n && size <= most; size++ {
		tries := min(n-size, 2*(most+1-size))
		if n > r.sizeLimit().solve && !sieveTakes(n, r) { // a complete search may be out of reach
			tries = 4 * n
		}
		for try := range tries {
			folded := r.fold(leaves, size, try, random)
			if len(folded) > size {
				continue
			}
			smaller := p.problemOf(folded, resultsAmong(folded))
			e, err := pick(askOne, smaller).solve(b, smaller)
			if err == nil {
				places, _ := smaller.places(e)
				return r.withFewerNegations(r.unfold(e, folded, &places)), true
			}
			if b.Spent() {
				return Expr{}, false
			}
		}
	}
	return Expr{}, false
}

// fold combines leaves until size are left, or the rules have refused too often. Unless their order is fixed, it is ascending.
func (r Rules) fold(leaves []Expr, size, try int, random *rand.Rand) []Expr {
	items := slices.Clone(leaves)
	for patience := 10 * len(leaves); len(items) > size && patience > 0; patience-- {
		j := 1 + random.IntN(len(items)-1)
		i := random.IntN(j)
		if r.InOrder {
			i = j - 1
		}
		if r.AllowUnused && try%2 == 0 {
			items = slices.Delete(items, j, j+1)
			continue
		}
		op := foldOps[try%len(foldOps)]
		if op == Sub && items[i].value.Equal(items[j].value) {
			op = Add // a zero would be of little use
		}
		if !r.Ops.Has(op) {
			op = Add + Op(random.IntN(4))
		}
		x, y := operands(combination{op, !r.InOrder}, items[i], items[j])
		value, v := r.judge(op, x.value, y.value)
		if v != legal {
			continue
		}
		if e := r.tidy(new(step), op, x, y, value); r.outline(e).brackets == 0 { // any brackets are for the search to spend
			items = slices.Delete(slices.Delete(items, j, j+1), i, i+1)
			if !r.InOrder {
				i, _ = slices.BinarySearchFunc(items, e, byValue)
			}
			items = slices.Insert(items, i, e)
		}
	}
	return items
}

// unfold puts back the folded expressions for the numbers of e, which are at these places among them.
func (r Rules) unfold(e Expr, folded []Expr, places *[]int) Expr {
	switch {
	case e.Op() == Number:
		first := (*places)[0]
		*places = (*places)[e.size():]
		if e.numeral() != nil {
			return e
		}
		return folded[first]
	case e.Op().isUnary():
		return node(e.Op(), r.unfold(e.left(), folded, places), Expr{}, e.value)
	}
	return r.tidy(new(step), e.Op(), r.unfold(e.left(), folded, places), r.unfold(e.right(), folded, places), e.value)
}

// A search is one of the complete searches. A "no" from a fast one cannot be checked, so each
// takes only what it lists here. A rule that it does not name goes to the table.
type search uint8

// The searches, from the fastest.
const (
	smallSearch search = iota
	tileSearch
	waySearch
	sieveSearch
	tableSearch
)

// A question is what is asked about a problem.
type question uint8

const (
	askOne       question = iota // any solution
	askAll                       // every way to a value: for a list, a rating or the simplest solution
	askEach                      // the same, for each integer of a range from the target up
	askNearest                   // the value nearest the target
	askRange                     // which integers are made, of up to tiles.MaxRange from the target up
	askWideRange                 // the same, of more
)

// pick returns the fastest search that can answer a question about p.
func pick(q question, p problem) search {
	s := smallSearch
	for !s.takes(q, p) {
		s++
	}
	return s
}

func (s search) takes(q question, p problem) bool {
	r, n := p.Rules, len(p.Numbers)
	switch s {
	case smallSearch:
		isListable := func() bool {
			return n == small.ListedCards && r.NoNegatives && p.results == 0 && p.Target.Sign() > 0 && !p.hasFractions()
		}
		return (q == askOne || q == askAll && isListable()) &&
			r == Rules{NoFractions: r.NoFractions, NoNegatives: r.NoNegatives} &&
			small.MinCards <= n && n <= small.MaxCards &&
			totalBitLen(p.Numbers)+p.Target.bitLen() <= small.MaxBits
	case tileSearch:
		return (q == askOne || q == askNearest || q == askRange) &&
			r == countdownRules() &&
			n <= tiles.MaxTiles && hasPositiveIntegers(p) &&
			max(totalBitLen(p.Numbers), p.Target.bitLen()) <= tiles.MaxBits
	case waySearch:
		return (q == askAll || q == askEach) && p.results == 0 &&
			r == Rules{AllowUnused: r.AllowUnused, NoFractions: r.NoFractions, NoNegatives: true} &&
			n <= ways.MaxCards && p.Target.Sign() >= 0 &&
			totalBitLen(p.Numbers)+p.Target.bitLen() <= ways.MaxBits
	case sieveSearch:
		return q == askOne && sieveTakes(n, r)
	}
	return true
}

func totalBitLen(numbers []Rat) (bitLen int) {
	for _, x := range numbers {
		bitLen += x.bitLen()
	}
	return bitLen
}

// hasPositiveIntegers reports whether p's numbers and target are all such.
func hasPositiveIntegers(p problem) bool {
	for _, x := range p.Numbers {
		if !x.IsInt() || x.Sign() < 1 {
			return false
		}
	}
	return p.Target.IsInt() && p.Target.Sign() > 0
}

// solve runs the search on a problem that it takes.
func (s search) solve(b *budget.Budget, p problem) (Expr, error) {
	defer b.ReleaseTo(b.Held())
	switch {
	case b.Spent():
		return Expr{}, b.Err()
	case p.Rules.judgeValue(p.Target) != legal:
		return Expr{}, ErrNoSolution
	case s == smallSearch:
		return solveSmall(p)
	case s == tileSearch:
		leaves := p.hand().leaves
		steps, found := tiles.Solve(b, tileValues(leaves), uint64(p.Target.num))
		return p.conclude(b, steps, leaves, found)
	case s == sieveSearch:
		leaves := p.hand().leaves
		steps, found := searchSieve(b, leaves, p.Target, p.Rules)
		return p.conclude(b, steps, leaves, found)
	}
	e, found := newTable(b, p).solve(p.Target)
	return searchResult(b, e, found)
}

// tileValues returns the leaves of a problem that the tile search takes, as words.
func tileValues(leaves []Expr) []uint64 {
	values := make([]uint64, len(leaves))
	for i, leaf := range leaves {
		values[i] = uint64(leaf.value.num)
	}
	return values
}

// What follows puts problems to the small search. Its arrays stay on the stack, so that only a solution is allocated.

// smallPuzzle returns p in words, with its leaves appended to cards.
func (p problem) smallPuzzle(cards []small.Number, leaves []Expr) small.Puzzle {
	for _, leaf := range leaves {
		cards = append(cards, smallNumber(leaf.value))
	}
	return small.Puzzle{Cards: cards, Target: smallNumber(p.Target), WholeOnly: p.Rules.NoFractions}
}

func smallNumber(x Rat) small.Number { return small.Number{Num: x.num, Den: x.den()} }

func solveSmall(p problem) (Expr, error) {
	if p.Rules.judgeValue(p.Target) != legal {
		return Expr{}, ErrNoSolution
	}
	leaves := p.appendLeaves(make([]Expr, 0, small.MaxCards))
	cards := make([]small.Number, 0, small.MaxCards)
	steps, found := small.Solve(make(plan.Plan, 0, 2*small.MaxCards), p.smallPuzzle(cards, leaves))
	if !found {
		return Expr{}, ErrNoSolution
	}
	return p.solution(steps, leaves)
}

// sieveTakes reports whether the sieve can search a hand of this size under the rules. It lists
// what the sieve knows, so that a new rule is refused.
func sieveTakes(numbers int, rules Rules) bool {
	known := Rules{
		AllowUnused: rules.AllowUnused,
		NoFractions: rules.NoFractions,
		NoNegatives: rules.NoNegatives,
		Ops:         rules.Ops.arithmetic(),
	}
	return rules == known && numbers <= sieve.MaxNumbers
}

// searchSieve plans a solution with as few of the leaves, which are in ascending order, as the
// rules allow. False is a proof that there is none, unless b is spent.
func searchSieve(b *budget.Budget, leaves []Expr, target Rat, rules Rules) (plan.Plan, bool) {
	return sieve.Solve(b, exprValues(leaves), target, sieve.Options{
		Add:         rules.Ops.Has(Add),
		Sub:         rules.Ops.Has(Sub),
		Mul:         rules.Ops.Has(Mul),
		Div:         rules.Ops.Has(Div),
		AllowUnused: rules.AllowUnused,
		NoFractions: rules.NoFractions,
		NoNegatives: rules.NoNegatives,
	})
}

var planOps = [...]Op{plan.Add: Add, plan.Sub: Sub, plan.Mul: Mul, plan.Div: Div}

// errBadPlan would mean a fault in a fast search. It is never taken for a solution, nor for a proof.
var errBadPlan = errors.New("internal error: a search planned an illegal solution")

// conclude turns the end of a fast search into a result.
func (p problem) conclude(b *budget.Budget, steps plan.Plan, leaves []Expr, found bool) (Expr, error) {
	if !found || b.Spent() {
		return searchResult(b, Expr{}, false)
	}
	return p.solution(steps, leaves)
}

// solution replays a plan that must make p's target.
func (p problem) solution(steps plan.Plan, leaves []Expr) (Expr, error) {
	e, ok := replay(steps, leaves, p.Rules)
	if !ok || !e.value.Equal(p.Target) {
		return Expr{}, errBadPlan
	}
	return e, nil
}

// replay turns a fast search's plan for the leaves into an expression, by judging each of its
// steps. It reports false if the plan is malformed, or breaks a rule.
func replay(steps plan.Plan, leaves []Expr, rules Rules) (Expr, bool) {
	stack := make([]Expr, 0, 8)
	space := make([]step, len(steps)/2) // for all the nodes, in one allocation
	var used part
	for _, s := range steps {
		if s.Op == plan.Push {
			i := unusedLeaf(leaves, used, int(s.Card))
			if i < 0 {
				return Expr{}, false
			}
			used |= 1 << i
			stack = append(stack, leaves[i])
			continue
		}
		if len(stack) < 2 {
			return Expr{}, false
		}
		op, x, y := planOps[s.Op], stack[len(stack)-2], stack[len(stack)-1]
		value, code := rules.judge(op, x.value, y.value)
		if code != legal {
			return Expr{}, false
		}
		stack = append(stack[:len(stack)-2], rules.tidy(&space[0], op, x, y, value))
		space = space[1:]
	}
	if len(stack) != 1 || used.Size() < rules.fewestUsable(len(leaves)) {
		return Expr{}, false
	}
	return stack[0], true
}

// unusedLeaf returns the index of an unused leaf that equals leaf i, or -1.
func unusedLeaf(leaves []Expr, used part, i int) int {
	if used&(1<<i) == 0 {
		return i
	}
	for j, leaf := range leaves {
		if used&(1<<j) == 0 && leaf.value.Equal(leaves[i].value) {
			return j
		}
	}
	return -1
}
