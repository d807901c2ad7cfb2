package make24

import (
	"example.com/make24/internal/budget"
	"example.com/make24/internal/tiles"
)

// solve runs the search on a problem that it takes.
func (s search) solve(b *budget.Budget, p problem) (Expr, error) {
	defer b.ReleaseTo(b.Held())
	switch {
	case b.Spent():
		return Expr{}, b.Err()
	case p.Rules.judgeValue(p.Target) != legal:
		return Expr{}, ErrNoSolution
	case s == smallSearch:
		return solveSmall(p)
	case s == tileSearch:
		leaves := p.hand().leaves
		steps, found := tiles.Solve(b, tileValues(leaves), uint64(p.Target.num))
		return p.conclude(b, steps, leaves, found)
	case s == sieveSearch:
		leaves := p.hand().leaves
		steps, found := searchSieve(b, leaves, p.Target, p.Rules)
		return p.conclude(b, steps, leaves, found)
	}
	e, found := newTable(b, p).solve(p.Target)
	return outcome(b, e, found)
}

// tileValues returns the leaves of a problem that the tile search takes, as words.
func tileValues(leaves []Expr) []uint64 {
	values := make([]uint64, len(leaves))
	for i, leaf := range leaves {
		values[i] = uint64(leaf.value.num)
	}
	return values
}
