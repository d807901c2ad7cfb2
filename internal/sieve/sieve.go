// Package sieve is the complete search for + - * / on large hands; docs/algorithms.md proves it.
//
// The target counts as one more leaf. The centroid of any solution's tree then cuts the leaves into
// three parts of at most half, so only such parts need a set of values: what the part can make or,
// if it holds the target, what it needs from the other leaves. The sets hold residues modulo a
// prime. They miss no solution, and each match is confirmed in exact arithmetic.
package sieve

import (
	"math/big"
	"slices"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/parts"
	"example.com/make24/internal/plan"
)

const (
	// MaxNumbers is the most numbers that Solve takes. It keeps a table with an entry for each selection of them.
	MaxNumbers = 20

	// MaxPromised is the most numbers for which Solve always searches to the end, given 1 GiB.
	// With more, it gives up after some seconds' work.
	MaxPromised = 12
)

// Options are all the rules that the sieve supports.
type Options struct {
	Add, Sub, Mul, Div bool // the operators allowed

	AllowUnused bool // any non-empty part of the numbers will do
	NoFractions bool // every value is an integer
	NoNegatives bool // no value is below zero
}

func (o Options) allows(op plan.Op) bool {
	return [...]bool{plan.Add: o.Add, plan.Sub: o.Sub, plan.Mul: o.Mul, plan.Div: o.Div}[op]
}

// A Number is an exact, immutable rational number, in whatever form the caller has them.
type Number[N any] interface {
	Add(N) N
	Sub(N) N
	Mul(N) N
	Div(N) (N, error) // an error if the divisor is 0
	Equal(N) bool
	Sign() int
	IsInt() bool
	Int64() (int64, bool) // the number, if it is an integer that fits
	Big() *big.Rat
}

func isLegal[N Number[N]](x N, o Options) bool {
	return (!o.NoFractions || x.IsInt()) && (!o.NoNegatives || x.Sign() >= 0)
}

// Solve returns a plan that makes the target of the numbers, and uses as few as the options allow.
// False is a proof that there is none, unless b is spent. The plan depends on nothing but the puzzle.
//
// There must be 1 to [MaxNumbers] numbers, each legal under the options, with equal ones side by side.
func Solve[N Number[N]](b *budget.Budget, numbers []N, target N, options Options) (plan.Plan, bool) {
	if !isLegal(target, options) {
		return nil, false
	}
	if i := slices.IndexFunc(numbers, target.Equal); i >= 0 && (options.AllowUnused || len(numbers) == 1) {
		return plan.Plan{plan.Card(i)}, true
	}
	// Only finitely many primes divide a difference of two values, so some attempt has no collision.
	for attempt := 0; !b.Spent(); attempt++ {
		held := b.Held()
		result := newSearch(b, newField(nthPrime(attempt)), numbers, target, options).run()
		b.ReleaseTo(held)
		if !result.collision && !b.Spent() {
			return result.plan, result.plan != nil
		}
	}
	return nil, false
}

// A finding is how a search, or any piece of it, ends. The zero value says that it found nothing.
type finding struct {
	plan      plan.Plan
	collision bool // two unequal values share a residue, so the prime will not do for this puzzle
}

func (o finding) endsSearch() bool { return o.plan != nil || o.collision }

// A part is a selection of the leaves: the numbers, and after them the target.
type part = parts.Part

// newSearch prepares a search modulo the prime of f.
func newSearch[N Number[N]](b *budget.Budget, f field, numbers []N, target N, options Options) *search {
	exact := append(slices.Clip(numbers), target)
	isSigned := slices.ContainsFunc(exact, func(x N) bool { return x.Sign() < 0 })
	signless := options.Add && options.Sub
	if signless && !isSigned {
		// Absolute values turn any solution into one without negatives, which is the plainer.
		options.NoNegatives = true
	}
	s := &search{
		Budget:   b,
		Hand:     parts.NewHand(len(numbers), func(i, j int) bool { return numbers[i].Equal(numbers[j]) }),
		field:    f,
		options:  options,
		target:   1 << len(numbers),
		leaves:   make([]leaf, len(exact)),
		signless: signless,
		formulas: newFormulaTable(options),
		regroups: regroupable(options),
	}
	if signless {
		s.everyMatchSolves = !options.NoFractions && !isSigned
	} else {
		s.everyMatchSolves = !options.NoFractions && !options.NoNegatives
	}
	for i, x := range exact {
		s.leaves[i] = newLeaf(f, x)
	}
	s.newConfirmer = func() confirmer { return &deriver[N]{search: s, exact: exact} }
	return s
}
