package make24

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/make24/internal/budget"
)

// A Level is a band of difficulty.
type Level string

// The levels, which divide the range of scores into thirds.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// A Rating says how hard people are likely to find a puzzle, and why.
type Rating struct {
	// Score runs from 0 to 100, and higher is harder. In the 24 game it estimates
	// the percentage of solvable hands that players solve faster. Other games carry the same scale over:
	// short solutions, small or round values, fewer operators and a fixed order all lower the score.
	Score float64 `json:"score"`

	// Level follows Score, with two exceptions: an Easy puzzle never needs
	// fractions, and in the 24 game it has no card above 10.
	Level Level `json:"level"`

	NeedsFractions bool `json:"needs_fractions"`  // every solution has a step whose result is a fraction
	NeedsLargeStep bool `json:"needs_large_step"` // every solution has a step of over twice the target and twice the largest number
	SingleSolution bool `json:"single_solution"`  // there is just one distinct solution
}

// maxRated is the most numbers for which every path can be weighed in milliseconds.
const maxRated = 6

// Rate returns the difficulty of p, or [ErrNoSolution]. The score comes from p's own
// solutions, so it extends to any target and rules, and up to 6 numbers (fewer under
// wider rules: see the package's limits). It has been validated against players on the 24 game only.
func Rate(ctx context.Context, p Puzzle) (Rating, error) { return Settings{}.Rate(ctx, p) }

// Rate is the function [Rate], within these settings.
func (s Settings) Rate(ctx context.Context, p Puzzle) (Rating, error) {
	if err := cmp.Or(p.validate(), p.Rules.validateRating(len(p.Numbers)), ctx.Err()); err != nil {
		return Rating{}, err
	}
	f := newForest(s.budget(ctx), p.problem().withoutNegatives())
	defer f.release()
	if err := f.grow(p.Target, everyPath); err != nil {
		return Rating{}, err
	}
	rating := f.rating(p)
	_, distinct := f.distinct()
	if f.Spent() {
		return Rating{}, f.Err()
	}
	rating.SingleSolution = len(distinct) == 1
	return rating, nil
}

// rateAndSolve returns the rating, but for SingleSolution, of a puzzle that can be rated, or ErrNoSolution.
// If its level is wanted, it returns the simplest solution too. One search serves both, and its work is counted in b.
func rateAndSolve(b *budget.Budget, p Puzzle, isWanted func(Level) bool) (rating Rating, e Expr, err error) {
	defer b.ReleaseTo(b.Held())
	given := p.problem().withoutNegatives()
	if quickest := pick(askOne, given); quickest != tableSearch && pick(askAll, given) == tableSearch {
		if _, err := quickest.solve(b, given); err != nil { // it rules a puzzle out far sooner
			return Rating{}, Expr{}, err
		}
	}
	f := newForest(b, given)
	defer f.release()
	if err := f.grow(p.Target, everyPath); err != nil {
		return Rating{}, Expr{}, err
	}
	switch rating = f.rating(p); {
	case !isWanted(rating.Level):
	case p.Rules.preferences() != nil:
		e, err = given.simplest(b)
	default:
		e, err = f.simplest()
	}
	return rating, e, err
}

func (r Rules) validateRating(numbers int) error {
	if numbers > maxRated {
		return LimitNumbers.errorf(maxRated, "a rating takes at most %d numbers, not %d", maxRated, numbers)
	}
	return r.validateListing("a rating", numbers)
}

// rating returns the rating of p, but for SingleSolution, given the forest of all its solutions.
func (f *forest) rating(p Puzzle) Rating {
	all, largest := f.weighPaths(), p.Target.Abs()
	for _, x := range p.Numbers {
		largest = slices.MaxFunc([]Rat{largest, x.Abs()}, Rat.Cmp)
	}
	shared := f.handFeatures(p.Target)
	effort := shared.cost(&weights) - math.Log(all.ease) - fewTriesDiscount(len(p.Numbers), p.Rules)
	rating := Rating{
		Score:          math.Round(1e4*rank(effort)) / 100,
		Level:          Medium,
		NeedsFractions: !all.whole,
		NeedsLargeStep: all.peak > 2*largest.Float64(),
	}
	switch {
	case rating.Score >= 200.0/3:
		rating.Level = Hard
	case rating.Score < 100.0/3 && !rating.NeedsFractions && !p.hasCourtCard():
		rating.Level = Easy
	}
	return rating
}

// hasCourtCard reports whether p is a hand of the 24 game with a number above 10.
func (p Puzzle) hasCourtCard() bool {
	highest := slices.MaxFunc(p.Numbers, Rat.Cmp)
	return len(p.Numbers) == 4 && p.Target.Equal(Int(24)) && p.Rules == Rules{} &&
		highest.Cmp(Int(10)) > 0 && highest.Cmp(Int(13)) <= 0
}

// What follows is the model of how people search. Each step has a cost, which is a weighted
// sum of its features; docs/difficulty.md tells how the weights are fitted, and to what.

// A feature is something about a step that makes it easier or harder to think of.
type feature int

const (
	adds feature = iota
	subtracts
	multiplies
	divides // or uses any operator beyond the four
	makesFraction
	resultSize        // the logarithm of the result
	productSize       // the same, for a true multiplication before the last step
	scalesByOne       // multiplies or divides by 1
	shiftsByOne       // adds or subtracts 1
	doubles           // adds a value to itself
	carries           // a sum or difference carries a digit
	subtractsWork     // what is taken away has to be worked out first
	startsWithLargest // combines the largest number with another
	endsWithSmallest  // the last step brings in the smallest number
	endsByDoubling    // the last step multiplies by 2

	// These describe the hand, and count once, with the last step.
	repeatedNumbers // leave fewer things to try
	divisorNumbers  // divide the target, and so tempt the player
	handSize        // the logarithm of the sum of the numbers

	featureCount
)

type features [featureCount]float64

var weights = features{
	adds: -0.28, subtracts: -0.40, multiplies: -0.11, divides: 0.10,
	makesFraction: 3.17, resultSize: 0.74, productSize: -0.27,
	scalesByOne: -1.03, shiftsByOne: -1.13, doubles: -0.78, carries: 0.26, subtractsWork: 0.31,
	startsWithLargest: -0.45, endsWithSmallest: -0.37, endsByDoubling: -0.33,
	repeatedNumbers: -0.56, divisorNumbers: 0.17, handSize: -0.61,
}

func (f *features) cost(w *features) (cost float64) {
	for i := range f {
		cost += f[i] * w[i]
	}
	return cost
}

// describeValue sets the features of making a value, by whatever means.
func (f *features) describeValue(value Rat) {
	f[resultSize] = magnitude(value)
	f.set(makesFraction, !value.IsInt())
}

func (f *features) set(i feature, is bool) {
	if is {
		f[i] = 1
	}
}

// A rater weighs the steps of a forest.
type rater struct {
	*forest
	smallest, largest Rat     // of the numbers
	scale             float64 // the largest magnitude among them and the target
}

func (f *forest) rater() rater {
	r := rater{forest: f, smallest: slices.MinFunc(f.leaves, byValue).value, largest: slices.MaxFunc(f.leaves, byValue).value}
	r.scale = max(magnitude(r.smallest), magnitude(r.largest), magnitude(f.goals[f.answers[0]].value))
	return r
}

// stepFeatures describes a step that meets g.
func (r *rater) stepFeatures(g *metGoal, s forestStep, isLast bool) (f features) {
	left, right := &r.goals[s.left], &r.goals[s.right]
	x, y := left.value, right.value
	has := func(n Rat) bool { return x.Equal(n) || y.Equal(n) }
	hasCard := func(n Rat) bool { return left.size == 1 && x.Equal(n) || right.size == 1 && y.Equal(n) }
	isSum := s.op.family() == Add
	f.describeValue(g.value)
	switch s.op {
	case Add:
		f[adds] = 1
		f.set(doubles, x.Equal(y))
		f.set(carries, x.IsInt() && y.IsInt() && x.num%10+y.num%10 >= 10)
	case Sub:
		f[subtracts] = 1
		f.set(subtractsWork, right.size > 1)
		f.set(carries, x.IsInt() && y.IsInt() && x.num%10 < y.num%10)
	case Mul:
		f[multiplies] = 1
		f.set(endsByDoubling, isLast && has(Int(2)))
		if !isLast && !has(Int(1)) {
			f[productSize] = f[resultSize]
		}
	default:
		f[divides] = 1
	}
	f.set(scalesByOne, !isSum && !s.op.isUnary() && has(Int(1)))
	f.set(shiftsByOne, isSum && has(Int(1)))
	f.set(startsWithLargest, g.size == 2 && hasCard(r.largest))
	f.set(endsWithSmallest, isLast && hasCard(r.smallest))
	return f
}

// handFeatures describes what all paths to the target share.
func (h *hand) handFeatures(target Rat) (f features) {
	var sum Rat
	for i, leaf := range h.leaves {
		sum = sum.Add(leaf.value.Abs())
		quotient, err := target.Div(leaf.value)
		switch {
		case h.Repeats>>i&1 != 0:
			f[repeatedNumbers]++
		case err == nil && quotient.IsInt() && leaf.value.IsInt() && !leaf.value.isOne():
			f[divisorNumbers]++
		}
	}
	f[handSize] = min(magnitude(sum), 6) // it offsets the sizes of steps, and must not outgrow them
	return f
}

// magnitude is capped, as all vast numbers are alike to a player.
func magnitude(x Rat) float64 { return min(math.Log1p(math.Abs(x.Float64())), 20) }

// rank turns an effort, which is minus the logarithm of the ease, into a share from 0 to 1.
func rank(effort float64) float64 { return 1 / (1 + math.Exp(-effort)) }

// paths sums up the ways to meet a goal.
type paths struct {
	exist bool
	ease  float64 // the sum of exp(-cost)
	whole bool    // some path has no fraction
	peak  float64 // the least that the largest step of a path can be
}

// givenPath is the path to a number as it was dealt, which costs nothing.
var givenPath = paths{exist: true, ease: 1, whole: true}

func (p *paths) include(q paths) {
	switch {
	case !p.exist:
		*p = q
	case q.exist:
		*p = paths{exist: true, ease: p.ease + q.ease, whole: p.whole || q.whole, peak: min(p.peak, q.peak)}
	}
}

// weighPaths sums up every path to the answers.
func (f *forest) weighPaths() (all paths) {
	r, toGoals := f.rater(), append(make([]paths, 0, 64), givenPath)
	for id := 1; id < len(f.goals); id++ {
		toGoals = append(toGoals, r.weigh(&f.goals[id], toGoals, false))
	}
	for _, id := range f.answers { // a run of numbers that stands twice in a hand offers twice the paths
		last := r.weigh(&f.goals[id], toGoals, true)
		last.ease *= math.Exp(-f.rules.allowance(len(f.leaves), int(f.goals[id].size)))
		all.include(last)
	}
	return all
}

// weigh sums up the paths to g, given those to the goals before it.
func (r *rater) weigh(g *metGoal, toGoals []paths, isLast bool) (sum paths) {
	for _, s := range r.stepsTo(g) {
		if s.op == Number {
			sum.include(writing(r.numbers[s.left]))
			continue
		}
		left, right, features := &toGoals[s.left], &toGoals[s.right], r.stepFeatures(g, s, isLast)
		sum.include(paths{
			exist: true,
			ease:  left.ease * right.ease * math.Exp(-features.cost(&weights)-unfamiliarOpCost(s.op)+r.familiarSizeDiscount(g.value, &features)),
			whole: left.whole && right.whole && g.value.IsInt(),
			peak:  max(left.peak, right.peak, g.value.Abs().Float64()),
		})
	}
	return sum
}

// writing returns the path to a number. One that is joined or has a point costs what a step to its value would.
func writing(number Expr) paths {
	if number.numeral() == nil {
		return givenPath
	}
	var features features
	features.describeValue(number.value)
	return paths{exist: true, ease: math.Exp(-features.cost(&weights)), whole: number.value.IsInt()}
}

// The weights are fitted to the 24 game. What follows carries the model over to other games. Its constants
// are set by judgement, not fitted to players, and it adds nothing to a puzzle of the 24 game.

// allowance is what to add to the effort of a path, for the count of numbers in the hand and the count that it uses.
func (r Rules) allowance(numbers, used int) float64 {
	// Each number past four brings more paths, and as many more wrong turns for them to hide among.
	more, moreUsed := float64(max(numbers-4, 0)), float64(max(used-4, 0))
	switch {
	case r.AllowUnused: // a further number is a help, as long as it need not be used
		spared := float64(max(min(numbers, 4)-used, 0))
		return 0.5*moreUsed - more - 2*spared
	case r.InOrder:
		return 1.6 * more // the logarithm of five times the paths
	}
	return 3 * more // twenty times
}

// familiarSizeDiscount takes back some of what a step costs for its size. In the 24 game, a large result is a leap
// away from the numbers and the target. It is less of one where those are large too, and none if it is round, like 25 * 7.
func (r *rater) familiarSizeDiscount(result Rat, f *features) float64 {
	excess, weight := min(f[resultSize], r.scale)-magnitudeOf24, weights[resultSize]
	if excess <= 0 {
		return 0
	}
	if f[productSize] != 0 {
		weight += weights[productSize]
	}
	if n, isInt := result.Int64(); !isInt || n%10 != 0 && n%25 != 0 {
		weight *= 0.6
	}
	return excess * weight
}

var magnitudeOf24 = magnitude(Int(24))

// unfamiliarOpCost is the further cost of an operator that players of the 24 game never use. Negation
// costs most, as nearly every path has many twins that differ only by signs, and are no easier to think of.
func unfamiliarOpCost(op Op) float64 {
	switch op {
	case Factorial, DoubleFactorial:
		return 1
	case Neg:
		return 3
	}
	return 0
}

// fewTriesDiscount is how much easier a puzzle is for having less to try. Few numbers, few operators or a
// fixed order leave few paths to the target, but also few wrong ones for them to hide among.
// Wider rules make nothing harder, as a player need not use them.
func fewTriesDiscount(numbers int, r Rules) float64 {
	if numbers >= 4 && r.Ops.isClassic() && !r.InOrder {
		return 0
	}
	timesFewer := countTries(max(numbers, 4), Rules{}) / countTries(numbers, r)
	return max(math.Log(timesFewer)/2, 0)
}

// countTries returns about how many different expressions a hand of this size can form, and at least 1.
// However it is bracketed, a sum of several terms counts once for each choice of signs, as does a product.
func countTries(numbers int, r Rules) float64 {
	// At index n, the expressions of n numbers that can be a term of a sum, and a factor of a product.
	terms, factors := []float64{0, 1}, []float64{0, 1}
	for n := 2; n <= numbers; n++ {
		var sums, products float64
		for operands := 2; operands <= n; operands++ {
			sums += r.countSigns(Add, Sub, operands) * r.countGroupings(n, operands, terms)
			products += r.countSigns(Mul, Div, operands) * r.countGroupings(n, operands, factors)
		}
		terms, factors = append(terms, products), append(factors, sums)
	}
	tries := max(terms[numbers]+factors[numbers], 1)
	extras := r.extras() - int(oneIf(r.Ops.Has(Neg)))     // signs make no new sizes
	return tries * math.Exp2(float64(extras*(numbers-1))) // roughly: each step may use each extra or not
}

// countSigns returns in how many ways op and its inverse can combine the given count of operands.
func (r Rules) countSigns(op, inverse Op, operands int) float64 {
	all := math.Exp2(float64(operands))
	switch {
	case !r.Ops.Has(op) && !r.Ops.Has(inverse):
		return 0
	case !r.Ops.Has(inverse):
		return 1
	case r.InOrder:
		return all / 2 // the first operand cannot be inverted
	}
	return all - 1 // not all of them can be
}

// countGroupings returns in how many ways n numbers can form the given count of operands, if k of them can form forms[k].
func (r Rules) countGroupings(n, operands int, forms []float64) (count float64) {
	if operands == 1 {
		return forms[n]
	}
	partners := 1.0 // the ways to choose the numbers that go with the first
	for k := 1; k <= n-operands+1; k++ {
		count += partners * forms[k] * r.countGroupings(n-k, operands-1, forms)
		if !r.InOrder {
			partners *= float64(n-k) / float64(k)
		}
	}
	return count
}
