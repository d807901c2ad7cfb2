package make24

import (
	"cmp"
	"fmt"
	"iter"
	"math/big"
	"math/bits"
	"slices"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/parts"
	"example.com/make24/internal/sieve"
	"golang.org/x/exp/constraints"
)

// A Puzzle asks for an expression that combines Numbers to reach Target.
//
// A Puzzle literal with no Target aims at 0. For the 24 game, use [Hand].
type Puzzle struct {
	Numbers []Rat `json:"numbers"` // 1 to 20, in any order unless the rules fix it; never modified
	Target  Rat   `json:"target"`
	Rules   Rules `json:"rules"` // zero value: the classic game
}

// Hand returns a whole [Puzzle], and not just its numbers: that is, make 24 from the cards under the classic rules.
func Hand[T constraints.Integer](cards ...T) Puzzle {
	return Puzzle{Numbers: Ints(cards...), Target: Int(24)}
}

// validate reports a puzzle that is empty, past a limit, or at odds with its own rules.
func (p Puzzle) validate() error {
	switch n := len(p.Numbers); {
	case n == 0:
		return fmt.Errorf("%w: the puzzle has no numbers", ErrInvalid)
	case n > maxNumbers:
		return LimitNumbers.errorf(maxNumbers, "the puzzle has %d numbers, and the most is %d", n, maxNumbers)
	case tooManyDigits(p.Target):
		return LimitDigits.errorf(maxDigits, "the target has more than %d digits", maxDigits)
	}
	return p.Rules.validate(p.Numbers)
}

func (r Rules) validate(numbers []Rat) error {
	if r.Ops.isEmpty() {
		return fmt.Errorf("%w: the rules allow no operator", ErrInvalid)
	}
	if err := r.validateFields(); err != nil {
		return err
	}
	for i, x := range numbers {
		if tooManyDigits(x) {
			return LimitDigits.errorf(maxDigits, "number %d has more than %d digits", i+1, maxDigits)
		}
		switch r.judgeValue(x) {
		case FaultFraction:
			return fmt.Errorf("%w: %v is a fraction, and the rules allow none", ErrInvalid, x)
		case FaultNegative:
			return fmt.Errorf("%w: %v is negative, and the rules allow no negatives", ErrInvalid, x)
		}
	}
	return nil
}

var firstTooLong = new(big.Int).Exp(big.NewInt(10), big.NewInt(maxDigits), nil)

func tooManyDigits(x Rat) bool {
	return x.big != nil && (x.big.Num().CmpAbs(firstTooLong) >= 0 || x.big.Denom().Cmp(firstTooLong) >= 0)
}

// A sizeLimit is the most numbers that each kind of question takes under some rules. They are set
// so that the most expensive puzzle of everyday numbers takes seconds. The package documentation has the table.
type sizeLimit struct {
	solve   int // Solve and Hints, to the end; with more, their work is bounded
	values  int // Closest and Reach
	listing int // Solutions, ReachSolutions and Rate
	when    string
}

func (r Rules) sizeLimit() sizeLimit {
	extras := r.extras()
	if r.InOrder {
		switch {
		case r.Brackets == MaxBrackets(0) && extras == int(oneIf(r.Join)):
			return sizeLimit{12, 10, 10, " in a fixed order without brackets"}
		case r.hasExprRules() && extras == int(oneIf(r.Join)):
			return sizeLimit{9, 8, 8, " under these rules"}
		case r.hasExprRules() && extras <= 2:
			return sizeLimit{6, 5, 5, " under these rules"}
		case r.hasExprRules():
			return sizeLimit{5, 4, 4, " under these rules"}
		case extras == 0:
			return sizeLimit{12, 10, 9, " in a fixed order"}
		case extras == int(oneIf(r.Join)+oneIf(r.Ops.Has(Neg))):
			return sizeLimit{10, 9, 9, " in a fixed order with joins or negation"}
		case extras <= 2:
			return sizeLimit{9, 6, 6, " under these rules"}
		}
		return sizeLimit{6, 5, 5, " under these rules"}
	}
	switch {
	case r.hasExprRules() && extras == 0:
		return sizeLimit{7, 6, 6, " with a limit on brackets or required operators"}
	case r.hasExprRules() && extras <= 2:
		return sizeLimit{5, 5, 5, " under these rules"}
	case r.hasExprRules():
		return sizeLimit{4, 4, 4, " under these rules"}
	case extras == 0:
		return sizeLimit{sieve.MaxPromised, 10, 7, ""}
	case extras == int(oneIf(r.Ops.Has(Pow))+oneIf(r.Ops.Has(Sqrt))):
		return sizeLimit{5, 5, 5, " with powers or roots"}
	case extras == 1:
		return sizeLimit{7, 5, 5, " under these rules"}
	case extras == 2:
		return sizeLimit{6, 5, 5, " under these rules"}
	}
	return sizeLimit{5, 4, 4, " under these rules"}
}

// extras counts the things that the rules allow beyond + - * /. Each multiplies the values that a hand makes.
func (r Rules) extras() int {
	return bits.OnesCount32(uint32(r.Ops.bits()&^classicBits)) + int(oneIf(r.Join)+oneIf(r.Point)+oneIf(r.Repeating))
}

func (l sizeLimit) check(task string, most, numbers int) error {
	if numbers > most {
		return LimitNumbers.errorf(most, "%s takes at most %d numbers%s, not %d", task, most, l.when, numbers)
	}
	return nil
}

// validateValues refuses too many numbers for a task that goes through every value.
func (r Rules) validateValues(task string, numbers int) error {
	limit := r.sizeLimit()
	return limit.check(task, limit.values, numbers)
}

// validateListing refuses too many numbers for a task that goes through every solution.
func (r Rules) validateListing(task string, numbers int) error {
	limit := r.sizeLimit()
	return limit.check(task, limit.listing, numbers)
}

// effectiveSize returns the count of different numbers that would have as many distinct parts as p's. It is those parts
// that a search works through, so eleven 9s are no more than four different numbers.
func (p Puzzle) effectiveSize() (numbers int) {
	if p.Rules.InOrder {
		runs := map[string]bool{}
		for start := range p.Numbers {
			var key []byte
			for _, x := range p.Numbers[start:] {
				key = x.appendKey(key)
				runs[string(key)] = true
			}
		}
		for numbers*(numbers+1)/2 < len(runs) {
			numbers++
		}
		return numbers
	}
	selections := 1
	for _, pile := range (Game{Deck: p.Numbers}).piles() {
		selections *= pile.copies + 1
	}
	return bits.Len(uint(selections - 1))
}

// maxRepeated is the most numbers in a hand that is taken for its few distinct parts. Beyond it, even equal numbers make too many values.
const maxRepeated = 12

// validateSize puts a task's check of size to p's count of numbers and, if that is too high, to its effective size.
func (p Puzzle) validateSize(check func(task string, numbers int) error, task string) error {
	err := check(task, len(p.Numbers))
	if err != nil && len(p.Numbers) <= maxRepeated && check(task, p.effectiveSize()) == nil {
		return nil
	}
	return err
}

// The work that is done for a hand too large to be always searched to the end. A unit is about a nanosecond.
const (
	workForShortCut  = 500_000_000
	workForSolving   = 4_000_000_000
	workForAllValues = 12_000_000_000

	maxAlwaysSearched = 8 // numbers, for any task but solving. More may take minutes.
)

// budgetFor returns b if p has at most the numbers that are always searched to the end, and otherwise a bounded trial.
func (p Puzzle) budgetFor(b *budget.Budget, alwaysSearched int, work int64) *budget.Budget {
	if len(p.Numbers) <= alwaysSearched {
		return b
	}
	const text = "a complete search of these %d numbers would take too long; under these rules, up to %d are always searched"
	return b.Bounded(work, LimitSearch.errorf(alwaysSearched, text, len(p.Numbers), alwaysSearched))
}

// solvingBudget returns the budget for the table's search for one solution.
func (p Puzzle) solvingBudget(b *budget.Budget) *budget.Budget {
	const hopeless = 11 // different numbers in any order. The short cuts have then taken seconds already.
	if len(p.Numbers) >= hopeless && !p.Rules.InOrder && p.effectiveSize() >= hopeless {
		return p.budgetFor(b, p.Rules.sizeLimit().solve, workForShortCut)
	}
	return p.budgetFor(b, p.Rules.sizeLimit().solve, workForSolving)
}

// listingBudget returns the budget for a task that goes through every solution.
func (p Puzzle) listingBudget(b *budget.Budget) *budget.Budget {
	return p.budgetFor(b, p.Rules.sizeLimit().listing, workForAllValues)
}

// valuesBudget returns the budget for a task that goes through every value. It is a trial, whose memory is given back when it ends.
func (p Puzzle) valuesBudget(b *budget.Budget) *budget.Budget {
	return p.budgetFor(b.Trial(), min(p.Rules.sizeLimit().values, maxAlwaysSearched), workForAllValues)
}

// A part is a selection from a hand, with a bit for each leaf.
type part = parts.Part

// A problem is a valid puzzle as the searches take it.
type problem struct {
	Puzzle

	// results has a bit for each of the numbers that is the result of an earlier step, and so cannot be joined.
	// It has none where the rules do not tell results from given numbers.
	results part

	outlines []outline // of each number, or nil if none is a result that the rules need to know more about
}

// problem returns p as the searches take it.
func (p Puzzle) problem() problem {
	p.Rules = p.Rules.withoutIdleLimit(len(p.Numbers), 0)
	return problem{Puzzle: p}
}

// withoutIdleLimit drops a limit on brackets that no expression of so many numbers can pass, given
// the pairs that those may bring with them. Such a limit would only slow the search.
func (r Rules) withoutIdleLimit(numbers, brought int) Rules {
	if !r.Brackets.limited {
		return r
	}
	most := max(numbers-2, 0) // a pair round each step but the last
	if !r.Ops.unary().isEmpty() {
		// Each number and each of those steps may stand within a pair, and within more for a negation and two
		// factorials, as a third factorial is too large. A step that changes nothing comes once, if it is required.
		most = 4*(2*numbers-1) + 2*opCount
	}
	if pairs, _ := r.Brackets.Pairs(); pairs >= brought+most {
		r.Brackets = BracketLimit{}
	}
	return r
}

// withoutNegatives returns p with NoNegatives added, if that loses nothing. With exactly + - * /,
// any order and nothing negative given, taking the absolute value of every step turns any
// solution into the same one without negative steps.
func (p problem) withoutNegatives() problem {
	r := p.Rules
	isSymmetric := r == Rules{AllowUnused: r.AllowUnused, NoFractions: r.NoFractions, Join: r.Join, Point: r.Point, Repeating: r.Repeating}
	if isSymmetric && !isNegative(p.Target) && !slices.ContainsFunc(p.Numbers, isNegative) {
		p.Rules.NoNegatives = true
	}
	return p
}

func isNegative(x Rat) bool { return x.Sign() < 0 }
func isFraction(x Rat) bool { return !x.IsInt() }

// problemOf returns the problem of making p's target from some expressions, of which those in results have been worked out.
func (p Puzzle) problemOf(items []Expr, results part) problem {
	brought := results.Size() // a result may need a pair, besides those within it
	for _, e := range items {
		brought += int(p.Rules.outline(e).brackets)
	}
	p.Rules = p.Rules.withoutIdleLimit(len(items), brought)
	q := problem{Puzzle: Puzzle{exprValues(items), p.Target, p.Rules}}
	if p.Rules.hasNumerals() || p.Rules.hasExprRules() {
		q.results = results
	}
	for i := 0; results != 0 && p.Rules.hasExprRules() && i < len(items); i++ {
		q.outlines = append(q.outlines, p.Rules.outline(items[i]))
	}
	return q
}

// leaf returns number i as the searches see it.
func (p problem) leaf(i int) Expr {
	switch {
	case p.results>>i&1 == 0:
		return number(p.Numbers[i])
	case p.outlines != nil:
		return workedOut(p.Numbers[i], p.outlines[i])
	}
	return workedOut(p.Numbers[i], outline{})
}

// places returns which of p's numbers a solution uses, from left to right. It reports false if e cannot be made of them.
func (p problem) places(e Expr) (places []int, ok bool) {
	for n := range e.Walk() {
		leaves := []Expr{n}
		if n.Op() != Number {
			continue
		} else if n.numeral() != nil {
			leaves = nil
			for _, x := range n.Numbers() {
				leaves = append(leaves, number(x))
			}
		}
		for _, leaf := range leaves {
			i := 0
			if p.Rules.InOrder && len(places) > 0 {
				i = places[len(places)-1] + 1
			}
			for i < len(p.Numbers) && (slices.Contains(places, i) || compareLeaves(p.leaf(i), leaf) != 0) {
				i++
			}
			if i == len(p.Numbers) {
				return nil, false
			}
			places = append(places, i)
		}
	}
	return places, len(places) >= p.Rules.fewestUsable(len(p.Numbers))
}

// appendLeaves appends p's numbers as expressions. Unless the rules fix their order,
// they are in ascending order, so that no answer depends on the order given.
func (p problem) appendLeaves(leaves []Expr) []Expr {
	for i, x := range p.Numbers {
		leaf := number(x)
		if p.results>>i&1 != 0 {
			leaf = p.leaf(i)
		}
		leaves = append(leaves, leaf)
		// An insertion sort is the quickest for so few.
		for ; i > 0 && !p.Rules.InOrder && compareLeaves(leaf, leaves[i-1]) < 0; i-- {
			leaves[i], leaves[i-1] = leaves[i-1], leaf
		}
	}
	return leaves
}

func compareLeaves(x, y Expr) int {
	if order := byValue(x, y); order != 0 {
		return order
	}
	return cmp.Or(int(oneIf(x.isWorkedOut())-oneIf(y.isWorkedOut())), x.leafOutline().compare(y.leafOutline()))
}

// A hand is the leaves of a search. Under a fixed order, no leaf counts as a repeat of another.
type hand struct {
	parts.Hand
	leaves []Expr
}

func (p problem) hand() hand { return p.Rules.handOf(p.appendLeaves(make([]Expr, 0, len(p.Numbers)))) }

func (r Rules) handOf(leaves []Expr) hand {
	same := func(i, j int) bool { return !r.InOrder && compareLeaves(leaves[i], leaves[j]) == 0 }
	return hand{parts.NewHand(len(leaves), same), leaves}
}

// pick returns the leaves of p.
func (h *hand) pick(p part) []Expr {
	picked := make([]Expr, 0, p.Size())
	for i := range p.Cards() {
		picked = append(picked, h.leaves[i])
	}
	return picked
}

// usable yields the parts that a solution may use, the smallest first.
func (h *hand) usable(rules Rules) iter.Seq[part] {
	return h.AtLeast(rules.fewestUsable(len(h.leaves)))
}

// fewestUsable returns how few of n numbers a solution may use.
func (r Rules) fewestUsable(n int) int {
	if r.AllowUnused {
		return 1
	}
	return n
}
