package make24

import (
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A slowHand is the twin of a Position. A value that is no longer as it was given has no text.
type slowHand []*slowTree

func slowHandOf(pos Position) (hand slowHand) {
	for _, e := range pos.Hand() {
		t := &slowTree{value: e.Value().Big()}
		if e.Equal(number(e.Value())) {
			t.text = t.value.RatString()
		}
		hand = append(hand, t)
	}
	return hand
}

// key is the same for two hands that can go on in the same ways.
func (h slowHand) key(r Rules) string {
	var values []string
	for _, t := range h {
		values = append(values, t.value.RatString()+"<"+t.text+">")
	}
	if !r.InOrder {
		slices.Sort(values)
	}
	return strings.Join(values, " ")
}

// next returns, by key, each hand that one move can make.
func (h slowHand) next(r Rules) map[string]slowHand {
	hands := map[string]slowHand{}
	add := func(made *slowTree, places ...int) {
		first, last := places[0], places[len(places)-1]
		if made == nil || r.InOrder && (!slices.IsSorted(places) || !r.AllowUnused && last-first >= len(places)) {
			return
		}
		var after slowHand
		for i, t := range h {
			if i == first {
				after = append(after, &slowTree{value: made.value})
			} else if !slices.Contains(places, i) && !(r.InOrder && first < i && i < last) {
				after = append(after, t)
			}
		}
		hands[after.key(r)] = after
	}
	var write func(pieces []string, places []int)
	write = func(pieces []string, places []int) {
		if len(pieces) > 1 {
			add(slowNumber(r, pieces...), places...)
		}
		for i, t := range h {
			if t.text == "" || slices.Contains(places, i) || !r.Join && len(places) > 0 {
				continue
			}
			write(append(pieces, t.text), append(places, i))
			if r.Point && !slices.Contains(pieces, ".") {
				write(append(pieces, ".", t.text), append(places, i))
			}
		}
	}
	write(nil, nil)
	for i, x := range h {
		for _, op := range slowUnary {
			add(slowStep(r, op, x, nil), i)
		}
		for j, y := range h {
			for _, op := range slowBinary {
				if i != j {
					add(slowStep(r, op, x, y), i, j)
				}
			}
		}
	}
	return hands
}

func (h slowHand) isWon(r Rules, target *big.Rat) bool {
	hasTarget := slices.ContainsFunc(h, func(t *slowTree) bool { return t.value.Cmp(target) == 0 })
	return hasTarget && (len(h) == 1 || r.AllowUnused)
}

// canWin tries every line of play that leads to no hand that has been seen.
func (h slowHand) canWin(r Rules, target *big.Rat, seen map[string]bool) bool {
	if h.isWon(r, target) {
		return true
	}
	for key, after := range h.next(r) {
		if !seen[key] {
			seen[key] = true
			if after.canWin(r, target, seen) {
				return true
			}
		}
	}
	return false
}

// TestPositionsAgainstTwin plays at random under every combination of rules, and compares each position on the way.
func TestPositionsAgainstTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(24, 2))
	rounds := 2
	if *slow {
		rounds = 100
	}
	outcomes := map[bool]int{}
	for range rounds {
		for _, rules := range everyVariant(random) {
			p, _ := plant(t, random, rules, 4)
			p.Target = Int(random.Int64N(13))
			for pos := startOf(t, p); len(pos.Hand()) > 1; {
				compareMoves(t, pos)
				pos = playAtRandom(t, random, pos)
				checkStoredPosition(t, pos)
				if size := len(pos.Hand()); size < 3 || size == 3 && rules.extras() < 2 { // the twin is too slow for more
					outcomes[compareOutcome(t, pos)]++
				}
			}
		}
	}
	if outcomes[true] < 20 || outcomes[false] < 20 {
		t.Errorf("%d positions can be won and %d cannot, which tests too little", outcomes[true], outcomes[false])
	}
}

func compareMoves(t *testing.T, pos Position) {
	rules := pos.Puzzle().Rules
	reached := map[string]bool{}
	for m := range pos.LegalMoves() {
		reached[slowHandOf(play(t, pos, m)).key(rules)] = true
	}
	got, want := slices.Sorted(maps.Keys(reached)), slices.Sorted(maps.Keys(slowHandOf(pos).next(rules)))
	if !slices.Equal(got, want) {
		t.Fatalf("%s: the moves from %v make\n%q, want\n%q", describe(pos.Puzzle()), pos.Hand(), got, want)
	}
}

func compareOutcome(t *testing.T, pos Position) (isWinnable bool) {
	p, twin := pos.Puzzle(), slowHandOf(pos)
	isWinnable, err := pos.Winnable(t.Context())
	if err != nil || isWinnable != twin.canWin(p.Rules, p.Target.Big(), map[string]bool{}) || pos.Won() != twin.isWon(p.Rules, p.Target.Big()) {
		t.Fatalf("%s: at %v, Won is %v and Winnable %v, %v", describe(p), pos.Hand(), pos.Won(), isWinnable, err)
	}
	checkHintsWin(t, pos)
	return isWinnable
}
