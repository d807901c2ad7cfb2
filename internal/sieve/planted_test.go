package sieve_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/make24/internal/plan"
	"example.com/make24/internal/sieve"
)

var slow = flag.Bool("slow", false, "also plant solutions in hands of 9 to 12 numbers, for about a minute")

// decks are what planted hands are drawn from.
var decks = func() [][]number {
	first, second := integer(int64(sieve.NthPrime(0))), integer(int64(sieve.NthPrime(1)))
	over := func(x, y number) number {
		quotient, _ := x.Div(y)
		return quotient
	}
	nearPrimes := []number{
		first, first.Add(integer(1)), first.Sub(integer(1)), first.Add(integer(2)), first.Add(first),
		second, second.Add(integer(1)), first.Mul(second), first.Mul(second).Add(integer(3)),
		over(integer(1), first), over(first.Add(integer(1)), integer(2)), integer(0).Sub(first),
	}
	return [][]number{
		numbers("1 2 3 4 5 6 7 8 9 10 12 13"),
		numbers("0 0 1 1 2 2 3 7"),
		numbers("-7 -3 -2 -1 0 1 2 3 5 1/2 -5/2 8/3"),
		numbers("0 1 101 1009 10007 100003 1000003 10000019 -100000007"),
		numbers(`1 2 3 1073741823 1073741824 4294967296 2305843009213693951 2305843009213693952
			9223372036854775807 -9223372036854775808 18446744073709551616 1e30 1/4611686018427387904`),
		append(numbers("0 1 1 2 2 3"), nearPrimes...),
	}
}()

// A planter builds random legal expressions, and keeps only their cards and values.
type planter struct {
	*rand.Rand
	rules rules
	deck  []number
}

type planted struct {
	cards []number
	value number
}

func card(x number) planted { return planted{[]number{x}, x} }

func (p planter) draw() number {
	for {
		if x := p.deck[p.IntN(len(p.deck))]; p.rules.accept(x) {
			return x
		}
	}
}

// join combines x and y, in either order, by any of ops that is legal.
func (p planter) join(x, y planted, ops []plan.Op) (planted, bool) {
	for _, choice := range p.Perm(2 * len(ops)) {
		left, right := x.value, y.value
		if choice%2 == 1 {
			left, right = right, left
		}
		if value, ok := p.rules.step(ops[choice/2], left, right); ok {
			return planted{slices.Concat(x.cards, y.cards), value}, true
		}
	}
	return planted{}, false
}

// plant returns an expression of n cards. Many of its steps join equal values, and so make 0 or 1.
func (p planter) plant(n int) planted {
	if n == 1 {
		return card(p.draw())
	}
	for {
		smaller := 1 + p.IntN(n/2)
		x, y := p.plant(n-smaller), p.plant(smaller)
		switch chance := p.IntN(6); {
		case smaller == 1 && chance < 2:
			y = card(x.value)
		case smaller == 1 && chance == 2:
			y = card(x.value.Add(integer(1)))
		case 2*smaller == n && chance == 0:
			y = x
		}
		if joined, ok := p.join(x, y, everyOp); ok {
			return joined
		}
	}
}

// checkPlanted plants a solution in a hand of n cards, and requires the sieve to find one as short.
func checkPlanted(t *testing.T, p planter, n int) {
	t.Helper()
	used := n
	if p.rules.AllowUnused {
		used = max(1, n-p.IntN(3))
	}
	solution := p.plant(used)
	for len(solution.cards) < n {
		solution.cards = append(solution.cards, p.draw())
	}
	hand := newPuzzle(solution.cards, solution.value, p.rules)
	if got := hand.solve(t); got == 0 || got > used {
		t.Fatalf("%v has a solution of %d cards, but the sieve's has %d", hand, used, got)
	}
}

func TestPlantedSolutions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, r := range everyRules {
		for _, deck := range decks {
			for n := 1; n <= 7; n++ {
				checkPlanted(t, planter{random, r, deck}, n)
			}
		}
	}
}

// checkReach compares the sieve with brute force on a random hand of n cards. The targets are values
// that the cards make under looser rules, their negatives, and numbers with the same residue.
func checkReach(t *testing.T, p planter, n, targets int) {
	t.Helper()
	cards := p.plant(n).cards
	fewest := reachable(cards, p.rules)
	made := slices.Sorted(maps.Keys(fewest))
	loose := planter{Rand: p.Rand, rules: newRules("+-*/")}
	for range targets {
		target := numbers(made[p.IntN(len(made))])[0]
		switch p.IntN(6) {
		case 0:
			target = integer(0).Sub(target)
		case 1:
			target = target.Add(integer(int64(sieve.NthPrime(0))))
		case 2:
			chain := card(cards[0])
			for _, x := range cards[1:] {
				chain, _ = loose.join(chain, card(x), everyOp)
			}
			target = chain.value
		}
		hand := newPuzzle(cards, target, p.rules)
		if got, want := hand.solve(t), fewest[target.String()]; got != want {
			t.Fatalf("%v: the sieve's solution has %d cards, and the shortest has %d", hand, got, want)
		}
	}
}

func TestAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, r := range everyRules {
		for _, deck := range decks {
			checkReach(t, planter{random, r, deck}, 2+random.IntN(3), 8)
		}
	}
}

// FuzzPlanted plants solutions in hands of up to eight numbers, and compares smaller ones with brute force.
func FuzzPlanted(f *testing.F) {
	f.Add(uint64(24), uint8(14), uint8(0), uint8(7))
	f.Add(uint64(24), uint8(40), uint8(5), uint8(3))
	f.Fuzz(func(t *testing.T, seed uint64, ruleIndex, deckIndex, size uint8) {
		p := planter{rand.New(rand.NewPCG(seed, 0)), everyRules[int(ruleIndex)%len(everyRules)], decks[int(deckIndex)%len(decks)]}
		n := 1 + int(size)%8
		for range 10 {
			checkPlanted(t, p, n)
		}
		if n <= 5 {
			checkReach(t, p, n, 100)
		}
	})
}

// Hands of large unrelated numbers have hardly any solution but the planted one,
// so the sieve finds it only if it gets that kind of cut right.

var families = [2][]plan.Op{{plan.Add, plan.Sub}, {plan.Mul, plan.Div}}

// A centre describes a node of a solution's tree. Its first branch leads to the target.
type centre struct {
	leaves [3]int // in each branch, counting the target
	family int    // of the node's step
	next   [3]int // the family of the nearest step in each branch
}

// everyCentre lists each kind of centroid that the tree of n numbers and a target can have.
func everyCentre(n int) (centres []centre) {
	half := (n + 1) / 2
	for up := 1; up <= half; up++ {
		for left := 1; 2*left <= n+1-up; left++ {
			right := n + 1 - up - left
			for choice := 0; choice < 16 && right <= half; choice++ {
				centres = append(centres, centre{[3]int{up, left, right}, choice & 1, [3]int{choice >> 1 & 1, choice >> 2 & 1, choice >> 3}})
			}
		}
	}
	return centres
}

// unrelated returns an expression of n large numbers, whose last step is of the given family if the rules allow.
func (p planter) unrelated(n, family int) planted {
	if n == 1 {
		return card(integer(1e6 + p.Int64N(1e9)))
	}
	smaller := 1 + p.IntN(n/2)
	return p.joinIn(family, p.unrelated(smaller, p.IntN(2)), p.unrelated(n-smaller, p.IntN(2)))
}

func (p planter) joinIn(family int, x, y planted) planted {
	joined, ok := p.join(x, y, families[family])
	if !ok {
		joined, _ = p.join(x, y, everyOp)
	}
	return joined
}

func (p planter) plantAround(c centre) puzzle {
	solution := p.joinIn(c.family, p.unrelated(c.leaves[1], c.next[1]), p.unrelated(c.leaves[2], c.next[2]))
	family := c.next[0]
	for left := c.leaves[0] - 1; left > 0; family = p.IntN(2) {
		size := 1 + p.IntN(left)
		solution = p.joinIn(family, solution, p.unrelated(size, p.IntN(2)))
		left -= size
	}
	return newPuzzle(solution.cards, solution.value, p.rules)
}

func TestEveryKindOfCut(t *testing.T) {
	for _, c := range []struct {
		numbers int
		rules   string
		tries   int // the kinds of centre are taken in a random order, and again if they run out
		isSlow  bool
	}{
		{4, "+-*/", 200, false},
		{5, "+-*/", 200, false},
		{6, "+-*/", 200, false},
		{7, "+-*/", 128, false},
		{7, "-*/ positive", 64, false},
		{7, "+-/", 64, false},
		{8, "+-*/", 40, false},
		{8, "+*", 96, false},
		{9, "+-* whole", 10, false},
		{12, "+-", 2, false}, // the fewest numbers with an operand that is not stored
		{12, "*/", 2, false},

		{8, "+-*/", 288, true},
		{8, "+*/", 96, true},
		{8, "+-/ positive", 96, true},
		{9, "+-*/", 192, true},
		{9, "-*/", 20, true},
		{10, "+*", 144, true},
		{10, "+-*/", 16, true},
		{11, "+*", 80, true},
		{11, "+-*/", 3, true},
		{12, "+*", 8, true},
	} {
		if c.isSlow && !*slow {
			continue
		}
		t.Run(fmt.Sprint(c.numbers, " ", c.rules), func(t *testing.T) {
			p := planter{Rand: rand.New(rand.NewPCG(uint64(c.numbers), uint64(c.tries))), rules: newRules(c.rules)}
			centres := everyCentre(c.numbers)
			order := p.Perm(len(centres))
			for try := range c.tries {
				at := centres[order[try%len(order)]]
				if hand := p.plantAround(at); hand.solve(t) == 0 {
					t.Fatalf("no solution found for %v, planted around %+v", hand, at)
				}
			}
		})
	}
}
