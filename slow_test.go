package make24

import (
	"fmt"
	"math/big"
	"slices"
	"testing"
)

// This file holds plain twins of the fast code. They work in math/big, try
// everything, and share no logic with the package.

// slowApply returns x op y, or nil if the rules forbid the step.
func slowApply(r Rules, op Op, x, y *big.Rat) *big.Rat {
	z := new(big.Rat)
	switch {
	case !r.Ops.Has(op), op == Div && y.Sign() == 0:
		return nil
	case op == Add:
		z.Add(x, y)
	case op == Sub:
		z.Sub(x, y)
	case op == Mul:
		z.Mul(x, y)
	case op == Div:
		z.Quo(x, y)
	case op == Sqrt:
		z = slowRoot(x, 2)
	default:
		z = slowPow(x, y)
	}
	if z == nil || r.NoFractions && !z.IsInt() || r.NoNegatives && z.Sign() < 0 {
		return nil
	}
	return z
}

// slowRoot finds an exact root of x bit by bit.
func slowRoot(x *big.Rat, n int64) *big.Rat {
	if n == 1 {
		return x
	}
	var roots [2]big.Int
	for i, whole := range []*big.Int{x.Num(), x.Denom()} {
		power := func() *big.Int { return new(big.Int).Exp(&roots[i], big.NewInt(n), nil) }
		for bit := whole.BitLen() / int(n); bit >= 0; bit-- {
			if roots[i].SetBit(&roots[i], bit, 1); power().Cmp(whole) > 0 {
				roots[i].SetBit(&roots[i], bit, 0)
			}
		}
		if power().Cmp(whole) != 0 {
			return nil
		}
	}
	return new(big.Rat).SetFrac(&roots[0], &roots[1])
}

func slowPow(x, y *big.Rat) *big.Rat {
	if x.Sign() == 0 && y.Sign() <= 0 || x.Sign() < 0 && !y.IsInt() {
		return nil
	}
	exponent := new(big.Int).Abs(y.Num())
	if !x.IsInt() || x.Num().BitLen() > 1 { // not 0, 1 or -1
		if exponent.BitLen() > 7 || y.Denom().BitLen() > 10 {
			return nil
		}
		if x = slowRoot(x, y.Denom().Int64()); x == nil {
			return nil
		}
	}
	z := new(big.Rat).SetFrac(new(big.Int).Exp(x.Num(), exponent, nil), new(big.Int).Exp(x.Denom(), exponent, nil))
	if y.Sign() < 0 {
		z.Inv(z)
	}
	if z.Num().BitLen() > 63 || z.Denom().BitLen() > 63 {
		return nil
	}
	return z
}

// slowTrees returns the expressions that use just the numbers picked by each bit mask:
// all of them, or one for each value.
func slowTrees(p Puzzle, all bool) [][]Expr {
	trees := make([][]Expr, 1<<len(p.Numbers))
	for mask := 1; mask < len(trees); mask++ {
		seen := map[string]bool{}
		var add func(Expr)
		add = func(e Expr) {
			if key := e.value.String(); all || !seen[key] {
				seen[key], trees[mask] = true, append(trees[mask], e)
				if root := slowApply(p.Rules, Sqrt, e.value.Big(), nil); root != nil && root.Cmp(e.value.Big()) != 0 {
					add(node(Sqrt, e, Expr{}, FromBig(root)))
				}
			}
		}
		for i, x := range p.Numbers {
			if mask == 1<<i {
				add(number(x))
			}
		}
		for left := (mask - 1) & mask; left > 0; left = (left - 1) & mask {
			for _, x := range trees[left] {
				for _, y := range trees[mask^left] {
					a, b := x.value.Big(), y.value.Big()
					for op := Add; op <= Pow; op++ {
						if z := slowApply(p.Rules, op, a, b); z != nil {
							add(node(op, x, y, FromBig(z)))
						}
					}
				}
			}
		}
	}
	return trees
}

// slowAnswers returns the expressions from slowTrees that use as many numbers as the rules ask.
func slowAnswers(p Puzzle, all bool) []Expr {
	trees := slowTrees(p, all)
	if p.Rules.AllowUnused {
		return slices.Concat(trees...)
	}
	return trees[len(trees)-1]
}

// slowFewest returns how few numbers a solution can use, or 0 if there is none.
func slowFewest(p Puzzle) (fewest int) {
	for _, e := range slowAnswers(p, false) {
		if n := len(e.Numbers()); e.value.Equal(p.Target) && (fewest == 0 || n < fewest) {
			fewest = n
		}
	}
	return fewest
}

// checkLegal fails the test unless e uses p's numbers within its rules, with the right value at every node.
func checkLegal(t testing.TB, p Puzzle, e Expr) {
	t.Helper()
	if err := slowLegal(p, e); err != nil {
		t.Fatalf("%s: %v: %v", describe(p), e, err)
	}
}

func slowLegal(p Puzzle, e Expr) error {
	left := slices.Clone(p.Numbers)
	for n := range e.Walk() {
		if n.Op() == Number {
			i := slices.IndexFunc(left, n.Value().Equal)
			if i < 0 {
				return fmt.Errorf("%v is not available", n)
			}
			left = slices.Delete(left, i, i+1)
			continue
		}
		operands := n.Operands()
		z := slowApply(p.Rules, n.Op(), operands[0].Value().Big(), operands[len(operands)-1].Value().Big())
		if z == nil || z.Cmp(n.Value().Big()) != 0 {
			return fmt.Errorf("step %v is illegal, or not worth %v", n, n.Value())
		}
	}
	if len(left) > 0 && !p.Rules.AllowUnused {
		return fmt.Errorf("%v left over", left)
	}
	return nil
}
