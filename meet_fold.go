package make24

import (
	"math/rand/v2"
	"slices"

	"example.com/make24/internal/budget"
)

// A large hand nearly always has a great many solutions. Folding it, that is,
// combining numbers almost at random until few are left, seldom loses them all,
// and leaves a search that takes microseconds. A fold that fails proves nothing.

// foldPlans are the operators that successive folds prefer. Differences keep the
// values small, which suits most targets; a Number leaves the choice to chance.
var foldPlans = [...]Op{Sub, Sub, Add, Number, Mul}

// searchFolded searches folds of the leaves, of growing size. Each size has
// fewer tries than the last, so that together they add little to a complete search.
func searchFolded(b *budget.Budget, leaves []Expr, target Rat, rules Rules) (Expr, bool) {
	smallest, largest := 6, 10
	if rules.Ops.hasPowers() {
		smallest, largest = 4, maxListedWithPowers
	}
	if len(leaves) <= smallest {
		return Expr{}, false
	}
	random := rand.New(rand.NewPCG(24, 24)) // a fixed seed: one puzzle, one answer
	for size := smallest; size < len(leaves) && size <= largest; size++ {
		for try := range min(2*(len(leaves)-size)-1, 2*(largest+1-size)) {
			folded := fold(leaves, size, rules, try, random)
			if len(folded) > size {
				continue
			}
			values := make([]Expr, size)
			for i, e := range folded {
				values[i] = number(e.value)
			}
			if e, found := searchAll(b, values, target, rules); found && !b.Spent() {
				return unfold(e, &folded), true
			} else if b.Spent() {
				return Expr{}, false
			}
		}
	}
	return Expr{}, false
}

// fold combines leaves until size are left, or the rules have refused too often.
func fold(leaves []Expr, size int, rules Rules, try int, random *rand.Rand) []Expr {
	items, spare := slices.Clone(leaves), make([]Expr, len(leaves))
	for patience := 10 * len(leaves); len(items) > size && patience > 0; patience-- {
		j := 1 + random.IntN(len(items)-1)
		i := random.IntN(j)
		if rules.AllowUnused && try%2 == 0 {
			items = slices.Delete(items, j, j+1)
			continue
		}
		op := foldPlans[try%len(foldPlans)]
		if op == Sub && items[i].value.Equal(items[j].value) {
			op = Add // a zero would be of little use
		}
		if !rules.Ops.Has(op) {
			op = Add + Op(random.IntN(4))
		}
		if e, ok := rules.step(op, items[j], items[i]); ok {
			items, spare = replace(spare, items, i, j, e), items
		}
	}
	return items
}

// unfold puts back, for each number of e, one of the folded expressions that has its value.
func unfold(e Expr, folded *[]Expr) Expr {
	switch e.Op() {
	case Number:
		i, _ := slices.BinarySearchFunc(*folded, e, byValue)
		e = (*folded)[i]
		*folded = slices.Delete(*folded, i, i+1)
		return e
	case Sqrt:
		return node(Sqrt, unfold(e.left(), folded), Expr{}, e.value)
	}
	return arrange(e.Op(), unfold(e.left(), folded), unfold(e.right(), folded), e.value)
}
