package make24

import (
	"errors"
	"fmt"
)

// Errors to test for with [errors.Is]. The error returned names the cause.
var (
	// ErrNoSolution is a proof: the search was complete, and nothing reaches the target.
	ErrNoSolution = errors.New("no solution")

	// ErrInvalid reports a malformed number, puzzle, game or request.
	ErrInvalid = errors.New("invalid input")

	// ErrLimit reports input past a stated limit, or a search that would pass its memory limit.
	ErrLimit = errors.New("limit exceeded")

	// ErrDivisionByZero is returned by [Rat.Div].
	ErrDivisionByZero = errors.New("division by zero")
)

// Limits on input. The package documentation states each of them.
const (
	maxNumbers = 20  // with the target, a hand must fit the bits of a part
	maxDigits  = 100 // keeps the dearest arithmetic step to microseconds

	// Listing every value or solution grows thirtyfold with each number, and faster with powers or roots.
	maxListed           = 7
	maxListedWithPowers = 5

	maxTextBytes = 10_000 // twice the longest solution that can be printed
	maxNesting   = 200    // bounds the parser's recursion
)

// excerpt quotes s for a message, cut short if it is long.
func excerpt(s string) string {
	const most = 24
	if quoted := fmt.Sprintf("%.*q", most, s); quoted != fmt.Sprintf("%.*q", most+1, s) {
		return quoted + "..."
	}
	return fmt.Sprintf("%q", s)
}
