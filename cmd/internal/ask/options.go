package ask

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/internal/rows"
)

// A Menu holds the things that an option may name.
type Menu[T any] map[string]T

// Names returns the choices, in alphabetical order.
func (m Menu[T]) Names() []string { return slices.Sorted(maps.Keys(m)) }

func (m Menu[T]) choose(option, name string) (T, error) {
	choice, ok := m[strings.ToLower(name)]
	if !ok {
		return choice, fmt.Errorf("the %s is one of %s; not %.30q", option, strings.Join(m.Names(), ", "), name)
	}
	return choice, nil
}

// An optionalInt is an integer that may be absent, as a flag or as the field of a request.
type optionalInt struct {
	Value int64
	Given bool
}

func (n optionalInt) or(otherwise int64) int64 {
	if n.Given {
		return n.Value
	}
	return otherwise
}

func (n *optionalInt) Type() string { return "int" }

func (n *optionalInt) String() string { return strconv.FormatInt(n.Value, 10) }

func (n *optionalInt) Set(text string) error {
	x, err := rows.ParseNumber(text)
	if err != nil {
		return err
	}
	n.Value, n.Given = x.Int64()
	if !n.Given {
		return fmt.Errorf("%v is not a signed 64-bit integer", x)
	}
	return nil
}

func (n optionalInt) MarshalJSON() ([]byte, error) {
	if !n.Given {
		return []byte("null"), nil
	}
	return make24.Int(n.Value).MarshalJSON()
}

func (n *optionalInt) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	return n.Set(strings.Trim(string(data), `"`))
}

// A TimeoutError reports a search that ran out of time. Its value is the time that the search had.
type TimeoutError time.Duration

func (e TimeoutError) Error() string { return fmt.Sprintf("timed out after %v", time.Duration(e)) }

// Within runs a search under a time limit, or under none if the limit is 0.
func Within[T any](ctx context.Context, limit time.Duration, search func(context.Context) (T, error)) (T, error) {
	if limit == 0 {
		return search(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	result, err := search(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = TimeoutError(limit)
	}
	return result, err
}
