package residue

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestFractionsAgainstBig(t *testing.T) {
	random, prime := rand.New(rand.NewPCG(1, 2)), big.NewInt(Prime)
	var nums, dens, want []Residue
	for i := range 200 {
		num, den := big.NewInt(random.Int64()-1<<62), big.NewInt(1+random.Int64N(1<<40))
		num.Lsh(num, uint(i))
		if i%50 == 7 {
			den.Mul(den, prime)
		}
		fraction := new(big.Int) // None, unless there is an inverse
		if inverse := new(big.Int).ModInverse(den, prime); inverse != nil {
			fraction.Mul(num, inverse).Mod(fraction, prime)
		}
		nums, dens, want = append(nums, OfBig(num)), append(dens, OfBig(den)), append(want, Residue(fraction.Uint64()))
		if got, _ := OfFraction(nums[i], dens[i]); got != want[i] {
			t.Errorf("%v/%v has the residue %d, want %d", num, den, got, want[i])
		}
	}
	OfFractions(nums, dens)
	for i := range want {
		if nums[i] != want[i] || (nums[i].mul(dens[i]) == One) == (want[i] == None) {
			t.Errorf("fraction %d has the residue %d and the inverse %d, want %d", i, nums[i], dens[i], want[i])
		}
	}
}

// A fraction with no residue may still cancel against another, so the filter must leave it to exact arithmetic.
func TestSkipStopsAtAMatchAndAtNone(t *testing.T) {
	f := NewFilter([]Residue{Of(3*7 + 1)})
	if match, none := f.Skip([]Residue{5, 6, 7, 8}, 3, 1), f.Skip([]Residue{5, None, 7}, 3, 1); match != 2 || none != 1 {
		t.Errorf("it skips %d before a match, and %d before None; want 2 and 1", match, none)
	}
}
