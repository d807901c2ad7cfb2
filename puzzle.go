package make24

import (
	"fmt"
	"math/big"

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

// validateSolving is validate for an engine.
func (p Puzzle) validateSolving() error {
	if err := p.validate(); err != nil {
		return err
	}
	return p.Rules.validateSolving(len(p.Numbers))
}
