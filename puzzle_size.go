package make24

import (
	"fmt"
	"math/bits"
)

// A sizeLimit is the most numbers that each kind of question takes under some rules. They are set
// so that the dearest puzzle of everyday numbers takes seconds. The package documentation has the table.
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
