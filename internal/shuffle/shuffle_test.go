package shuffle

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/make24/internal/budget"
)

// The hands are checked against all tuples of cards, of which those that the deck allows are counted.
func TestEveryHandHasOneNumber(t *testing.T) {
	copies := []int{1, 4, 2, 3}
	for _, inOrder := range []bool{false, true} {
		want := map[string]bool{}
		for tuple := range 4 * 4 * 4 * 4 {
			hand, left := []int{tuple % 4, tuple / 4 % 4, tuple / 16 % 4, tuple / 64}, slices.Clone(copies)
			for _, card := range hand {
				left[card]--
			}
			if slices.Min(left) >= 0 && (inOrder || slices.IsSorted(hand)) {
				want[fmt.Sprint(hand)] = true
			}
		}
		n := Deck{copies, 4, inOrder}.Number(budget.New(t.Context(), 1, 1<<20, nil))
		order := NewKey(1, "test", 0).Permutation(n.Hands)
		got := map[string]bool{}
		for i := range order.Length {
			got[fmt.Sprint(n.Hand(order.At(i)))] = true
		}
		if diff := cmp.Diff(want, got); diff != "" || order.Length != int64(len(want)) {
			t.Errorf("in order %v: %v hands are counted; %s", inOrder, n.Hands, diff)
		}
	}
}

func TestVastDeck(t *testing.T) {
	n := Deck{slices.Repeat([]int{20}, 200), 20, true}.Number(budget.New(t.Context(), 1, 1<<20, nil))
	if want := "1048576" + strings.Repeat("0", 40); n.Hands.String() != want { // 200^20
		t.Errorf("it has %v hands, want %s", n.Hands, want)
	}
	order, high := NewKey(1, "test", 0).Permutation(n.Hands), 0
	for i := range int64(100) {
		if n.Hand(order.At(i))[0] >= 100 {
			high++
		}
	}
	if high < 30 || high > 70 {
		t.Errorf("%d of 100 hands start with a high card", high)
	}
}
