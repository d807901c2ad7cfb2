package make24

import (
	"math/rand/v2"
	"slices"

	"example.com/make24/internal/budget"
)

// A large hand nearly always has a great many solutions. Folding it, that is,
// combining numbers almost at random until few are left, seldom loses them all,
// and leaves a search that takes microseconds. A fold that fails proves nothing.

// foldOps are the operators that successive folds prefer. Differences keep the
// values small, which suits most targets; a Number leaves the choice to chance.
var foldOps = [...]Op{Sub, Sub, Add, Number, Mul}

// searchFolded searches folds of p's numbers, of growing size. Each size has
// fewer tries than the last, so that together they add little to a complete search.
func searchFolded(b *budget.Budget, p problem) (Expr, bool) {
	smallest, largest := 6, 10
	if !p.Rules.Ops.isArithmetic() {
		smallest, largest = 4, 5
	}
	r, n := p.Rules, len(p.Numbers)
	// A fold takes its numbers from anywhere, and its results could not be joined.
	mayFold := r == Rules{AllowUnused: r.AllowUnused, NoFractions: r.NoFractions, NoNegatives: r.NoNegatives, Ops: r.Ops}
	if !mayFold || n <= smallest {
		return Expr{}, false
	}
	leaves := p.hand().leaves
	random := rand.New(rand.NewPCG(24, 24)) // a fixed seed: one puzzle, one answer
	for size := smallest; size < n && size <= largest; size++ {
		for try := range min(n-size, 2*(largest+1-size)) {
			folded := r.fold(leaves, size, try, random)
			if len(folded) > size {
				continue
			}
			smaller := problem{Puzzle: Puzzle{exprValues(folded), p.Target, r}}
			e, err := pick(askOne, smaller).solve(b, smaller)
			if err == nil {
				return r.unfold(e, &folded), true
			}
			if b.Spent() {
				return Expr{}, false
			}
		}
	}
	return Expr{}, false
}

// fold combines leaves until size are left, in ascending order, or the rules have refused too often.
func (r Rules) fold(leaves []Expr, size, try int, random *rand.Rand) []Expr {
	items := slices.Clone(leaves)
	for patience := 10 * len(leaves); len(items) > size && patience > 0; patience-- {
		j := 1 + random.IntN(len(items)-1)
		i := random.IntN(j)
		if r.AllowUnused && try%2 == 0 {
			items = slices.Delete(items, j, j+1)
			continue
		}
		op := foldOps[try%len(foldOps)]
		if op == Sub && items[i].value.Equal(items[j].value) {
			op = Add // a zero would be of little use
		}
		if !r.Ops.Has(op) {
			op = Add + Op(random.IntN(4))
		}
		if e, ok := r.step(op, items[j], items[i]); ok {
			items = slices.Delete(slices.Delete(items, j, j+1), i, i+1)
			at, _ := slices.BinarySearchFunc(items, e, byValue)
			items = slices.Insert(items, at, e)
		}
	}
	return items
}

// unfold puts back, for each number of e, one of the folded expressions that has its value.
func (r Rules) unfold(e Expr, folded *[]Expr) Expr {
	switch {
	case e.Op() == Number:
		i, _ := slices.BinarySearchFunc(*folded, e, byValue)
		e = (*folded)[i]
		*folded = slices.Delete(*folded, i, i+1)
		return e
	case e.Op().isUnary():
		return node(e.Op(), r.unfold(e.left(), folded), Expr{}, e.value)
	}
	return r.arrange(e.Op(), r.unfold(e.left(), folded), r.unfold(e.right(), folded), e.value)
}
