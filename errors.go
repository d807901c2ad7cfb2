package make24

import (
	"errors"
	"fmt"

	"example.com/make24/internal/budget"
)

// Errors to test for with [errors.Is]. The error returned names the cause.
var (
	// ErrNoSolution is a proof: the search was complete, and nothing reaches the target.
	ErrNoSolution = errors.New("no solution")

	// ErrInvalid reports a malformed number, puzzle, game or request.
	ErrInvalid = errors.New("invalid input")

	// ErrLimit reports input past a stated limit, or a search that would pass its memory limit.
	ErrLimit = budget.ErrLimit

	// ErrDivisionByZero comes from [Rat.Div] and [Parse].
	ErrDivisionByZero = errors.New("division by zero")
)

// excerpt quotes s for a message, cut short if it is long.
func excerpt(s string) string {
	const most = 24
	if quoted := fmt.Sprintf("%.*q", most, s); quoted != fmt.Sprintf("%.*q", most+1, s) {
		return quoted + "..."
	}
	return fmt.Sprintf("%q", s)
}
