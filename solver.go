package make24

import (
	"context"
	"errors"
	"fmt"

	"example.com/make24/internal/budget"
)

// A Solver finds one solution to a puzzle. [Postfix], [Recursive] and [Meet] are Solvers.
//
// Solve returns [ErrNoSolution] only after a complete search. One that is cut
// short returns the context's error or [ErrLimit], and an engine that lacks one
// of the puzzle's rules returns [errors.ErrUnsupported].
//
// The answer depends on the puzzle and the engine alone, and not on the order of the numbers unless
// the rules fix that. If unused numbers are allowed, it uses as few as possible, for hands of up to 7
// that are searched to the end (see the package's limits).
type Solver interface {
	Solve(ctx context.Context, p Puzzle) (Expr, error)
}

// Solve returns a solution to p, or [ErrNoSolution], from the fastest engine for it.
func Solve(ctx context.Context, p Puzzle) (Expr, error) { return Settings{}.Solve(ctx, p) }

// Solve is the function [Solve], within these settings.
func (s Settings) Solve(ctx context.Context, p Puzzle) (Expr, error) {
	// Meet supports every rule, and is the fastest under each.
	return Meet{Settings: s}.Solve(ctx, p)
}

// A Candidate is an expression that [Postfix] or [Recursive] tried, and how the engine came to it.
// It may be kept, but not changed: several candidates share their hands.
type Candidate struct {
	Text  string // as [Expr.String] would print it
	Value Rat    // 0 unless Legal
	Legal bool   // false if a step divides by zero or breaks a rule

	// From Postfix, the program that it ran.
	Shape Shape
	Order []Rat // the numbers, as they are pushed
	Ops   []Op  // the operators, as they are applied

	// From Recursive, the values in hand at each depth: first the numbers, and last the Value alone.
	Hands [][]Rat
}

// Settings bound the resources of a search; its context bounds the time.
// The zero value holds the defaults, which the package's functions use.
// Workers never change an answer. A lower MemoryLimit may turn it into [ErrLimit] or,
// for a large hand with powers or roots, into another solution.
type Settings struct {
	// Workers is the most goroutines that one search may keep busy.
	// Zero means GOMAXPROCS. Today, only sweeps, dealers and the solving of large hands start any.
	Workers int

	// MemoryLimit is the most bytes that one search may hold. Zero means 1 GiB.
	MemoryLimit int64

	// Progress, if not nil, hears how far a sweep or the solving of a large hand
	// has come. Calls do not overlap, but may come from any goroutine. A search
	// with several stages counts each from the start.
	Progress func(done, total int)
}

const defaultMemoryLimit = 1 << 30

func (s Settings) budget(ctx context.Context) *budget.Budget {
	if s.MemoryLimit <= 0 {
		s.MemoryLimit = defaultMemoryLimit
	}
	return budget.New(ctx, s.Workers, s.MemoryLimit, s.Progress)
}

// searchResult turns the end of a search into a result, so that only a complete search says "no solution".
func searchResult(b *budget.Budget, e Expr, found bool) (Expr, error) {
	switch {
	case b.Err() != nil:
		return Expr{}, b.Err()
	case !found:
		return Expr{}, ErrNoSolution
	}
	return e, nil
}

// Errors to test for with [errors.Is]. The error returned names the cause.
var (
	// ErrNoSolution is a proof: the search was complete, and nothing reaches the target.
	ErrNoSolution = errors.New("no solution")

	// ErrInvalid reports a malformed number, puzzle, game or request.
	ErrInvalid = errors.New("invalid input")

	// ErrLimit reports input past a stated limit, or a search that would pass its memory limit.
	// For the limits on a puzzle, the error is a [*LimitError].
	ErrLimit = budget.ErrLimit

	// ErrDivisionByZero comes from [Rat.Div] and [Parse].
	ErrDivisionByZero = errors.New("division by zero")
)

// A LimitError says which limit a puzzle is past. It matches [ErrLimit].
type LimitError struct {
	Limit Limit `json:"limit"`
	Most  int   `json:"most"` // the limit's value

	detail string
}

// A Limit names what a [LimitError] counts.
type Limit string

const (
	LimitDigits  Limit = "digits"  // in one number
	LimitNumbers Limit = "numbers" // in a hand, for the question that was asked
	LimitSearch  Limit = "search"  // the numbers that are always searched to the end; this search of more gave up
)

func (e *LimitError) Error() string { return ErrLimit.Error() + ": " + e.detail }
func (e *LimitError) Unwrap() error { return ErrLimit }

// errorf returns the error for input past this limit, whose value is most.
func (l Limit) errorf(most int, format string, args ...any) error {
	return &LimitError{l, most, fmt.Sprintf(format, args...)}
}

// excerpt quotes s for a message, cut short if it is long.
func excerpt(s string) string {
	const most = 24
	if quoted := fmt.Sprintf("%.*q", most, s); quoted != fmt.Sprintf("%.*q", most+1, s) {
		return quoted + "..."
	}
	return fmt.Sprintf("%q", s)
}

// Limits on input. The package documentation states each of them.
const (
	maxNumbers = 20  // with the target, a hand must fit the bits of a part
	maxDigits  = 100 // keeps the most expensive arithmetic step to microseconds

	maxTextBytes = 10_000 // ample for everyday numbers; answerOptions allows more for long ones
	maxNesting   = 200    // bounds the parser's recursion
)
