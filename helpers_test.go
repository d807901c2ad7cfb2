package make24_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	. "example.com/make24"
)

// puzzle reads a puzzle such as "3 3 8 8 = 24 unused whole positive ordered join point repeating brackets=1 require=- +-*", whose last words are its rules.
func puzzle(t testing.TB, text string) (p Puzzle) {
	t.Helper()
	numbers, rest, _ := strings.Cut(text, "=")
	for _, word := range strings.Fields(numbers) {
		p.Numbers = append(p.Numbers, rat(t, word))
	}
	words := strings.Fields(rest)
	p.Target = rat(t, words[0])
	for _, word := range words[1:] {
		switch name, value, _ := strings.Cut(word, "="); name {
		case "brackets":
			pairs, _ := strconv.Atoi(value)
			p.Rules.Brackets = MaxBrackets(pairs)
		case "require":
			p.Rules.Require.UnmarshalText([]byte(value))
		case "unused":
			p.Rules.AllowUnused = true
		case "whole":
			p.Rules.NoFractions = true
		case "positive":
			p.Rules.NoNegatives = true
		case "ordered":
			p.Rules.InOrder = true
		case "join":
			p.Rules.Join = true
		case "point":
			p.Rules.Point = true
		case "repeating":
			p.Rules.Repeating = true
		case "countdown":
			p.Rules = Countdown().Rules
		default:
			if err := p.Rules.Ops.UnmarshalText([]byte(word)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return p
}

func rat(t testing.TB, text string) (x Rat) {
	t.Helper()
	if err := x.UnmarshalText([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return x
}

func describe(p Puzzle) string { return fmt.Sprintf("%v = %v %+v", p.Numbers, p.Target, p.Rules) }

func expr(t testing.TB, text string) Expr {
	t.Helper()
	e, err := Parse(text)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return e
}

var engines = []struct {
	name string
	Solver
}{{"postfix", Postfix{}}, {"recursive", Recursive{}}, {"meet", Meet{}}}

// cardHands returns the puzzle of making 24 for every hand of n cards from 1 to 13.
func cardHands(n int) (puzzles []Puzzle) {
	for cards := range handsOf(deck(1, 13, 1), n) {
		puzzles = append(puzzles, Puzzle{Numbers: cards, Target: Int(24)})
	}
	return puzzles
}

// handsOf yields every hand of n of the cards, each of which may repeat, in the order of the cards.
func handsOf(cards []Rat, n int) iter.Seq[[]Rat] {
	return func(yield func([]Rat) bool) {
		if n == 0 {
			yield(nil)
			return
		}
		for i, first := range cards {
			for rest := range handsOf(cards[i:], n-1) {
				if !yield(append([]Rat{first}, rest...)) {
					return
				}
			}
		}
	}
}

// tickets returns the puzzle of making 10 for each of the 10,000 strings of four digits.
func tickets(rules Rules) (puzzles []Puzzle) {
	for n := range 10_000 {
		puzzles = append(puzzles, Puzzle{Ints(n/1000, n/100%10, n/10%10, n%10), Int(10), rules})
	}
	return puzzles
}

func deck(lowest, highest, copies int) (cards []Rat) {
	for n := lowest; n <= highest; n++ {
		cards = append(cards, slices.Repeat(Ints(n), copies)...)
	}
	return cards
}

// The limits that the package's documentation states.
const (
	maxNumbers   = 20
	maxDigits    = 100
	maxTextBytes = 10_000
	maxMoves     = 200
	maxMinimized = 7 // numbers, for a solution that uses as few as it may
)

func tooManyDigits(x Rat) bool {
	num, den, _ := strings.Cut(x.Abs().String(), "/")
	return max(len(num), len(den)) > maxDigits
}

// everyOp is taken from the package, so that a new operator fails the tests until the twin and every question know it.
var everyOp = slices.Concat(opsWith(2), opsWith(1))

func opsWith(operands int) (ops []Op) {
	for op := Add; op.Operands() > 0; op++ {
		if op.Operands() == operands {
			ops = append(ops, op)
		}
	}
	return ops
}

const classicBits = 1<<Add | 1<<Sub | 1<<Mul | 1<<Div

// opsOf returns the operators whose bits are set.
func opsOf(bits uint) OpSet {
	return Ops(slices.DeleteFunc(slices.Clone(everyOp), func(op Op) bool { return bits>>op&1 == 0 })...)
}

// withExprRules adds a limit of 0 to 2 pairs of brackets, or for 3 none, and requires those allowed operators whose bits are set.
func withExprRules(r Rules, pairs int, required uint) Rules {
	if pairs < 3 {
		r.Brackets = MaxBrackets(pairs)
	}
	r.Require = Require(slices.DeleteFunc(slices.Clone(everyOp), func(op Op) bool { return required>>op&1 == 0 || !r.Ops.Has(op) })...)
	return r
}

func oneIf(is bool) int {
	if is {
		return 1
	}
	return 0
}

// upTo returns the numbers 1 to n.
func upTo(n int) []Rat { return deck(1, n, 1) }

// prime is the first that the sieve works with.
const prime = 3730932361629093787

// awkward are the numbers from which generated puzzles are made: the commonest
// first, then zero, signs, fractions, and the edges of a float, a word and the sieve's prime.
var awkward = strings.Fields(`1 2 3 4 5 6 7 8 9 10 12 13 25 100 1 2 0 0 -1 -2 -3 -7 1/2 1/4 8/3 -5/2
	4294967296 9007199254740993 9223372036854775807 -9223372036854775808 1e30 1/4611686018427387904 ` +
	fmt.Sprint(int64(prime), int64(prime+1)))

// generate turns arbitrary bytes into a valid puzzle with no more than the most numbers.
// The target is often a value that the numbers make, or its negative.
func generate(t testing.TB, data []byte, most int) (p Puzzle) {
	next := func() (n int) {
		if len(data) > 0 {
			n, data = int(data[0]), data[1:]
		}
		return n
	}
	flags, ops := next(), next()
	if flags&1 != 0 {
		p.Rules = Rules{AllowUnused: flags&2 != 0, NoFractions: flags&4 != 0, NoNegatives: flags&8 != 0}
	} else if flags&6 == 6 {
		p.Rules = Countdown().Rules
	}
	bits := uint(classicBits)
	if changed := bits ^ uint(ops&0x3F)<<1; ops&0xC0 == 0xC0 && changed != 0 {
		bits = changed
	}
	if others := next(); others&3 == 0 { // the rules of the other games
		p.Rules.InOrder, p.Rules.Join, p.Rules.Point = others&4 != 0, others&8 != 0, others&16 != 0
		p.Rules.Repeating = p.Rules.Point && others&32 != 0
		bits |= uint(others>>6)<<Neg | uint(oneIf(!p.Rules.Point && others&32 != 0))<<DoubleFactorial
	}
	p.Rules.Ops = opsOf(bits)
	if whole := data[max(len(data)-2, 0):]; len(whole) == 2 && whole[0]&3 == 0 { // the rules on the whole expression
		p.Rules = withExprRules(p.Rules, int(whole[0]>>2&3), uint(whole[1]&(whole[1]>>3|whole[0]))<<Add|uint(whole[0]>>7)<<DoubleFactorial)
	}
	if extras := Extras(p.Rules); extras > 0 {
		most = min(most, 4-min(extras-1+oneIf(p.Rules.Brackets != BracketLimit{} || p.Rules.Require != RequiredOps{}), 1))
	}
	choices := awkward[:[...]int{16, 18, 26, len(awkward)}[flags>>6]]
	for range most - next()%most*(flags>>4&1) {
		x := rat(t, choices[next()%len(choices)])
		if !slowAllows(p.Rules, x.Big()) {
			x = Int(3)
		}
		p.Numbers = append(p.Numbers, x)
	}
	p.Target = p.Numbers[0]
	for _, x := range p.Numbers[1:] {
		quotient, _ := p.Target.Div(x)
		inverse, _ := x.Div(p.Target)
		results := []Rat{x.Sub(p.Target), p.Target.Add(x), p.Target.Sub(x), p.Target.Mul(x), quotient, inverse}
		if value := results[next()%len(results)]; !tooManyDigits(value) {
			p.Target = value
		}
	}
	switch n := next(); n % 8 {
	case 0:
		p.Target = p.Target.Neg()
	case 1:
		p.Target = rat(t, choices[n/8%len(choices)])
	case 2, 3:
		p.Target = Int(n / 2 * (1 + n%5))
	}
	return p
}

// orSlow returns the size of a quick test, or with -slow of a thorough one.
func orSlow(quick, thorough int) int {
	if *Slow {
		return thorough
	}
	return quick
}

// addSeeds gives a fuzz target n inputs for generate, so that a plain test run is a property test.
func addSeeds(f *testing.F, n int) {
	random := rand.NewChaCha8([32]byte{24})
	for range orSlow((n+2)/3, 4*n) {
		seed := make([]byte, 20)
		random.Read(seed)
		f.Add(seed)
	}
}
