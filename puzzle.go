package make24

import (
	"fmt"
	"iter"
	"math/big"
	"math/bits"
	"slices"

	"golang.org/x/exp/constraints"

	"example.com/make24/internal/parts"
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
		return fmt.Errorf("%w: the puzzle has %d numbers, and the most is %d", ErrLimit, n, maxNumbers)
	case tooManyDigits(p.Target):
		return fmt.Errorf("%w: the target has more than %d digits", ErrLimit, maxDigits)
	}
	return p.Rules.validate(p.Numbers)
}

func (r Rules) validate(numbers []Rat) error {
	if r.Ops.isEmpty() {
		return fmt.Errorf("%w: the rules allow no operator", ErrInvalid)
	}
	for i, x := range numbers {
		if tooManyDigits(x) {
			return fmt.Errorf("%w: number %d has more than %d digits", ErrLimit, i+1, maxDigits)
		}
		switch r.judgeValue(x) {
		case fractionalValue:
			return fmt.Errorf("%w: %v is a fraction, and the rules allow none", ErrInvalid, x)
		case negativeValue:
			return fmt.Errorf("%w: %v is negative, and the rules allow no negatives", ErrInvalid, x)
		}
	}
	return nil
}

var firstTooLong = new(big.Int).Exp(big.NewInt(10), big.NewInt(maxDigits), nil)

func tooManyDigits(x Rat) bool {
	return x.big != nil && (x.big.Num().CmpAbs(firstTooLong) >= 0 || x.big.Denom().Cmp(firstTooLong) >= 0)
}

// validateSolving is validate for an engine.
func (p Puzzle) validateSolving() error {
	if err := p.validate(); err != nil {
		return err
	}
	return p.Rules.validateSolving(len(p.Numbers))
}

// A sizeLimit is the most numbers that each kind of question takes under some rules. They are set
// so that the most expensive puzzle of everyday numbers takes seconds. The package documentation has the table.
type sizeLimit struct {
	solve   int // Solve and Hints
	values  int // Closest and Reach
	listing int // Solutions, ReachSolutions and Rate
	when    string
}

// alwaysSearched is the most numbers for which Closest and Reach never give up. More may take minutes.
const alwaysSearched = 8

func (r Rules) sizeLimit() sizeLimit {
	extras := r.extras()
	if r.InOrder {
		switch {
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
	case extras == 0:
		return sizeLimit{maxNumbers, 10, 7, ""}
	case extras == int(oneIf(r.Ops.Has(Pow))+oneIf(r.Ops.Has(Sqrt))):
		return sizeLimit{maxNumbers, 5, 5, " with powers or roots"}
	case extras == 1:
		return sizeLimit{7, 5, 5, " under these rules"}
	case extras == 2:
		return sizeLimit{6, 5, 5, " under these rules"}
	}
	return sizeLimit{5, 4, 4, " under these rules"}
}

// extras counts the things that the rules allow beyond + - * /. Each multiplies the values that a hand makes.
func (r Rules) extras() int {
	return bits.OnesCount32(uint32(r.Ops.bits()&^classicBits)) + int(oneIf(r.Join)+oneIf(r.Point))
}

func (l sizeLimit) check(task string, most, numbers int) error {
	if numbers > most {
		return fmt.Errorf("%w: %s takes at most %d numbers%s, not %d", ErrLimit, task, most, l.when, numbers)
	}
	return nil
}

// validateSolving refuses too many numbers for a search for one solution.
func (r Rules) validateSolving(numbers int) error {
	limit := r.sizeLimit()
	return limit.check("solving", limit.solve, numbers)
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

// A part is a selection from a hand, with a bit for each leaf.
type part = parts.Part

// A problem is a valid puzzle as the searches take it.
type problem struct {
	Puzzle

	// results has a bit for each of the numbers that is the result of an earlier step, and so cannot be joined.
	results part
}

// withoutNegatives returns p with NoNegatives added, if that loses nothing. With exactly + - * /,
// any order and nothing negative given, taking the absolute value of every step turns any
// solution into the same one without negative steps.
func (p problem) withoutNegatives() problem {
	r := p.Rules
	isSymmetric := r == Rules{AllowUnused: r.AllowUnused, NoFractions: r.NoFractions, Join: r.Join, Point: r.Point}
	if isSymmetric && !isNegative(p.Target) && !slices.ContainsFunc(p.Numbers, isNegative) {
		p.Rules.NoNegatives = true
	}
	return p
}

func isNegative(x Rat) bool { return x.Sign() < 0 }

// appendLeaves appends p's numbers as expressions. Unless the rules fix their order,
// they are in ascending order, so that no answer depends on the order given.
func (p problem) appendLeaves(leaves []Expr) []Expr {
	for i, x := range p.Numbers {
		leaf := number(x)
		if p.results>>i&1 != 0 && p.Rules.hasNumerals() {
			leaf = workedOut(x)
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
	return int(oneIf(x.isWorkedOut()) - oneIf(y.isWorkedOut()))
}

// A hand is the leaves of a search. Under a fixed order, no leaf counts as a repeat of another.
type hand struct {
	parts.Hand
	leaves []Expr
}

func (p problem) hand() hand {
	leaves := p.appendLeaves(make([]Expr, 0, len(p.Numbers)))
	same := func(i, j int) bool { return !p.Rules.InOrder && compareLeaves(leaves[i], leaves[j]) == 0 }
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

// bitLen adds up the bit lengths of p's leaves.
func (h *hand) bitLen(p part) (bitLen int) {
	for i := range p.Cards() {
		bitLen += h.leaves[i].value.bitLen()
	}
	return bitLen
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
