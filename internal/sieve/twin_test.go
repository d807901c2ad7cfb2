package sieve_test

// The helpers here work in math/big alone, and share no code with the search.

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/plan"
	"example.com/make24/internal/sieve"
)

// A number is a big.Rat that is never modified.
type number struct{ *big.Rat }

func integer(n int64) number { return number{big.NewRat(n, 1)} }

func (x number) Add(y number) number { return number{new(big.Rat).Add(x.Rat, y.Rat)} }
func (x number) Sub(y number) number { return number{new(big.Rat).Sub(x.Rat, y.Rat)} }
func (x number) Mul(y number) number { return number{new(big.Rat).Mul(x.Rat, y.Rat)} }
func (x number) Equal(y number) bool { return x.Cmp(y.Rat) == 0 }
func (x number) Big() *big.Rat       { return x.Rat }
func (x number) String() string      { return x.RatString() }

func (x number) Div(y number) (number, error) {
	if y.Sign() == 0 {
		return number{}, errors.New("division by zero")
	}
	return number{new(big.Rat).Quo(x.Rat, y.Rat)}, nil
}

func (x number) Int64() (int64, bool) { return x.Num().Int64(), x.IsInt() && x.Num().IsInt64() }

func numbers(text string) (list []number) {
	for _, word := range strings.Fields(text) {
		x, ok := new(big.Rat).SetString(word)
		if !ok {
			panic("not a number: " + word)
		}
		list = append(list, number{x})
	}
	return list
}

// rules are the options, with the methods of a referee.
type rules sieve.Options

// newRules reads rules such as "+-/ whole positive unused".
func newRules(text string) rules {
	has := func(word string) bool { return strings.Contains(text, word) }
	return rules{
		Add: has("+"), Sub: has("-"), Mul: has("*"), Div: has("/"),
		AllowUnused: has("unused"), NoFractions: has("whole"), NoNegatives: has("positive"),
	}
}

// everyRules has each non-empty subset of the operators with each mix of the three rules.
var everyRules = func() (list []rules) {
	for n := range 1 << 7 {
		has := func(bit int) bool { return n>>bit&1 != 0 }
		if n&0b1111 != 0 {
			list = append(list, rules{has(0), has(1), has(2), has(3), has(4), has(5), has(6)})
		}
	}
	return list
}()

var everyOp = []plan.Op{plan.Add, plan.Sub, plan.Mul, plan.Div}

func (r rules) accept(x number) bool {
	return !(r.NoFractions && !x.IsInt()) && !(r.NoNegatives && x.Sign() < 0)
}

// step returns x op y, and whether that is legal.
func (r rules) step(op plan.Op, x, y number) (number, bool) {
	var value number
	switch {
	case op == plan.Add && r.Add:
		value = x.Add(y)
	case op == plan.Sub && r.Sub:
		value = x.Sub(y)
	case op == plan.Mul && r.Mul:
		value = x.Mul(y)
	case op == plan.Div && r.Div && y.Sign() != 0:
		value, _ = x.Div(y)
	default:
		return number{}, false
	}
	return value, r.accept(value)
}

type puzzle struct {
	cards  []number // in ascending order
	target number
	rules  rules
}

func newPuzzle(cards []number, target number, r rules) puzzle {
	sorted := slices.SortedFunc(slices.Values(cards), func(x, y number) int { return x.Cmp(y.Rat) })
	return puzzle{sorted, target, r}
}

// readPuzzle reads a puzzle such as "1 2 3 = 6 : +* whole".
func readPuzzle(text string) puzzle {
	cards, rest, _ := strings.Cut(text, "=")
	target, words, _ := strings.Cut(rest, ":")
	return newPuzzle(numbers(cards), numbers(target)[0], newRules(words))
}

func (p puzzle) String() string { return fmt.Sprintf("%v = %v %+v", p.cards, p.target, p.rules) }

func (p puzzle) solveWithin(b *budget.Budget) (plan.Plan, bool) {
	return sieve.Solve(b, p.cards, p.target, sieve.Options(p.rules))
}

// solve returns how many cards the sieve's solution uses, or 0 if it finds none.
// It fails the test unless the search ends in good order, and any solution is right.
func (p puzzle) solve(t testing.TB) int {
	t.Helper()
	b := budget.New(t.Context(), 0, 1<<30, nil)
	steps, found := p.solveWithin(b)
	if b.Spent() || b.Held() != 0 {
		t.Fatalf("%v ends with error %v, holding %d bytes", p, b.Err(), b.Held())
	}
	if !found {
		return 0
	}
	used, err := p.follow(steps)
	if err != nil {
		t.Fatalf("%v: plan %v %v", p, steps, err)
	}
	return used
}

// follow carries out a plan, and returns how many cards it uses.
func (p puzzle) follow(steps plan.Plan) (used int, err error) {
	var stack []number
	left := slices.Clone(p.cards)
	for _, s := range steps {
		if s.Op == plan.Push {
			i := slices.IndexFunc(left, p.cards[s.Card].Equal)
			if i < 0 {
				return 0, errors.New("uses a card twice")
			}
			stack = append(stack, left[i])
			left = slices.Delete(left, i, i+1)
			continue
		}
		top := len(stack) - 1
		value, ok := p.rules.step(s.Op, stack[top-1], stack[top])
		if !ok {
			return 0, errors.New("breaks a rule")
		}
		stack = append(stack[:top-1], value)
	}
	if len(stack) != 1 || !stack[0].Equal(p.target) || len(left) > 0 && !p.rules.AllowUnused {
		return 0, fmt.Errorf("makes %v, and leaves %v", stack, left)
	}
	return len(p.cards) - len(left), nil
}

// reachable returns, by brute force, each value that the cards make, with the fewest that it takes.
func reachable(cards []number, r rules) map[string]int {
	fewest := map[string]int{}
	values := make([]map[string]number, 1<<len(cards)) // by subset
	for subset := 1; subset < len(values); subset++ {
		values[subset] = map[string]number{}
		size := bits.OnesCount(uint(subset))
		if size == 1 {
			card := cards[bits.TrailingZeros(uint(subset))]
			values[subset][card.String()] = card
		}
		for left := (subset - 1) & subset; left > 0; left = (left - 1) & subset {
			addSteps(values[subset], values[left], values[subset^left], r)
		}
		for text := range values[subset] {
			if (r.AllowUnused || size == len(cards)) && (fewest[text] == 0 || size < fewest[text]) {
				fewest[text] = size
			}
		}
	}
	return fewest
}

func addSteps(results, xs, ys map[string]number, r rules) {
	for _, x := range xs {
		for _, y := range ys {
			for _, op := range everyOp {
				if value, ok := r.step(op, x, y); ok {
					results[value.String()] = value
				}
			}
		}
	}
}
