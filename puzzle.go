package make24

import (
	"fmt"
	"math/big"
	"slices"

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

// Hand returns the puzzle of making 24 from cards, under the classic rules.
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

// validateListing is validate for a task that goes through every value or solution.
func (p Puzzle) validateListing(task string) error {
	if err := p.validate(); err != nil {
		return err
	}
	return p.Rules.validateListing(task, len(p.Numbers))
}

func (r Rules) validateListing(task string, numbers int) error {
	most, when := maxListed, ""
	if r.Ops.hasPowers() {
		most, when = maxListedWithPowers, " with powers or roots"
	}
	if numbers > most {
		return fmt.Errorf("%w: %s takes at most %d numbers%s, not %d", ErrLimit, task, most, when, numbers)
	}
	return nil
}

// searchRules returns p's rules, with NoNegatives added where that loses nothing.
// With exactly + - * / and nothing negative given, taking the absolute value of
// every step turns any solution into the same one without negative steps.
func (p Puzzle) searchRules() Rules {
	rules := p.Rules
	if rules.Ops.isClassic() && p.Target.Sign() >= 0 && !slices.ContainsFunc(p.Numbers, isNegative) {
		rules.NoNegatives = true
	}
	return rules
}

func isNegative(x Rat) bool { return x.Sign() < 0 }

// leaves returns p's numbers as expressions, in ascending order, so that no answer depends on the order given.
func (p Puzzle) leaves() []Expr {
	leaves := make([]Expr, len(p.Numbers))
	for i, x := range p.Numbers {
		leaves[i] = number(x)
	}
	slices.SortFunc(leaves, byValue)
	return leaves
}

func byValue(x, y Expr) int { return x.value.Cmp(y.value) }
