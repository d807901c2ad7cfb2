package make24_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	. "example.com/make24"
)

// benchEach times work on the puzzles in turn, so that one operation is one puzzle.
func benchEach(b *testing.B, name string, puzzles []Puzzle, work func(context.Context, Puzzle) error) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		ctx := b.Context()
		for i := 0; b.Loop(); i++ {
			if err := work(ctx, puzzles[i%len(puzzles)]); err != nil && !errors.Is(err, ErrNoSolution) {
				b.Fatal(err)
			}
		}
	})
}

func solving(s Solver) func(context.Context, Puzzle) error {
	return func(ctx context.Context, p Puzzle) error {
		_, err := s.Solve(ctx, p)
		return err
	}
}

// proving is solving for a puzzle that must have no solution, or the benchmark would time something else.
func proving(s Solver) func(context.Context, Puzzle) error {
	return func(ctx context.Context, p Puzzle) error {
		if e, err := s.Solve(ctx, p); !errors.Is(err, ErrNoSolution) {
			return fmt.Errorf("%s: got %v, %v; want no solution", describe(p), e, err)
		}
		return nil
	}
}

func one(b *testing.B, text string) []Puzzle { return []Puzzle{puzzle(b, text)} }

// skipIfShort marks a benchmark that takes many seconds for one run.
func skipIfShort(b *testing.B) {
	if testing.Short() {
		b.Skip("takes too long for -short")
	}
}

// BenchmarkEngines runs every engine on the same hands. Compare them with benchstat -col /engine.
func BenchmarkEngines(b *testing.B) {
	for _, c := range []struct{ solvable, unsolvable string }{
		{"3 3 8 8 = 24", "2 3 5 7 = 43"},
		{"2 3 5 7 11 = 199", "2 3 5 7 11 = 437"},
		{"2 3 5 7 11 13 = 887", "2 3 5 7 11 13 = 892"},
	} {
		for _, engine := range engines {
			name := fmt.Sprintf("numbers=%d/solvable=%%s/engine=%s", len(puzzle(b, c.solvable).Numbers), engine.name)
			benchEach(b, fmt.Sprintf(name, "yes"), one(b, c.solvable), func(ctx context.Context, p Puzzle) error {
				if _, err := engine.Solve(ctx, p); err != nil {
					return fmt.Errorf("want a solution, got %v", err.Error())
				}
				return nil
			})
			benchEach(b, fmt.Sprintf(name, "no"), one(b, c.unsolvable), proving(engine))
		}
	}
}

// randomHands returns puzzles of 8 to 20 numbers from 1 to 100, with targets from 100 to 999.
func randomHands() []Puzzle {
	random, puzzles := rand.New(rand.NewPCG(1, 2)), make([]Puzzle, 520)
	for i := range puzzles {
		puzzles[i].Target = Int(100 + random.IntN(900))
		for range 8 + i%13 {
			puzzles[i].Numbers = append(puzzles[i].Numbers, Int(1+random.IntN(100)))
		}
	}
	return puzzles
}

func BenchmarkSolve(b *testing.B) {
	benchEach(b, "cards=4", cardHands(4), solving(Meet{}))
	benchEach(b, "cards=5", cardHands(5), solving(Meet{}))
	benchEach(b, "cards=8to20", randomHands(), solving(Meet{}))
	benchEach(b, "recursive", cardHands(4), solving(Recursive{}))
	benchEach(b, "postfix", cardHands(4), solving(Postfix{}))
}

// BenchmarkProof times complete searches. The targets are the least that 1 to n cannot make (OEIS A060315).
func BenchmarkProof(b *testing.B) {
	for i, target := range []int{284, 1413, 7187, 38103, 231051, 1765186} {
		n := 6 + i
		if n > 10 {
			skipIfShort(b)
		}
		benchEach(b, fmt.Sprintf("numbers=%d", n), []Puzzle{{Numbers: upTo(n), Target: Int(target)}}, proving(Meet{}))
	}
}

// awkwardHands each change a plain puzzle in one way.
var awkwardHands = []struct {
	name   string
	change func(p *Puzzle)
}{
	{"plain", func(*Puzzle) {}},
	{"zero", func(p *Puzzle) { p.Numbers[0] = Int(0) }},
	{"negative", func(p *Puzzle) { p.Numbers[2] = p.Numbers[2].Neg() }},
	{"repeats", func(p *Puzzle) { p.Numbers[0], p.Numbers[2] = p.Numbers[1], p.Numbers[3] }},
	{"zerotarget", func(p *Puzzle) { p.Target = Int(0) }},
	{"countdown", func(p *Puzzle) { p.Rules = Countdown().Rules }},
	{"100digits", func(p *Puzzle) { // every number and the target, times one factor
		factor, _ := ParseRat(strings.Repeat("7", maxDigits-10))
		for i, x := range p.Numbers {
			p.Numbers[i] = x.Mul(factor)
		}
		p.Target = p.Target.Mul(factor)
	}},
}

// BenchmarkCliffs sets awkward hands beside plain ones of the same size. Compare them with benchstat -col /hand.
func BenchmarkCliffs(b *testing.B) {
	for _, c := range []struct {
		name  string
		plain []Puzzle
	}{
		{"4cards", cardHands(4)},
		{"5cards", cardHands(5)},
		{"8to20", randomHands()},
		{"4proof", one(b, "2 30 500 7001 = 143")},
		{"6proof", one(b, "2 31 509 7001 110017 1300021 = 9887")},
		{"8proof", one(b, "2 37 541 7919 104729 1299709 15485863 179424673 = 2000003")},
	} {
		for _, hand := range awkwardHands {
			puzzles := slices.Clone(c.plain)
			for i := range puzzles {
				puzzles[i].Numbers = slices.Clone(puzzles[i].Numbers)
				hand.change(&puzzles[i])
			}
			benchEach(b, fmt.Sprintf("set=%s/hand=%s", c.name, hand.name), puzzles, solving(Meet{}))
		}
	}
}

// BenchmarkRules solves hands of 8 to 10 numbers with every subset of + - * / and every mix of the three
// rules that go with them. It reports the slowest puzzle of each size, and logs which that is.
func BenchmarkRules(b *testing.B) {
	skipIfShort(b)
	for n := 8; n <= 10; n++ {
		hands := []Puzzle{
			{Numbers: upTo(n), Target: Int(100)},
			{Numbers: upTo(n), Target: Int(1_000_003)},
			{Numbers: Ints(1, 1, 1, 2, 2, 2, 3, 3, 3, 4)[:n], Target: Int(24)},
			{Numbers: Ints(0, 2, 3, 5, 7, 11, 13, 17, 19, 23)[:n], Target: Int(987_654_321)},
		}
		b.Run(fmt.Sprintf("numbers=%d", n), func(b *testing.B) {
			var worst time.Duration
			var slowest Puzzle
			for b.Loop() {
				for _, rules := range arithmeticRules() {
					for _, p := range hands {
						p.Rules = rules
						start := time.Now()
						if _, err := Solve(b.Context(), p); err != nil && !errors.Is(err, ErrNoSolution) {
							b.Fatal(describe(p), err)
						}
						if took := time.Since(start); took > worst {
							worst, slowest = took, p
						}
					}
				}
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
			b.Log("slowest:", describe(slowest))
		})
	}
}

// arithmeticRules returns the 15 × 8 rules of BenchmarkRules.
func arithmeticRules() (all []Rules) {
	for ops := range uint(16) {
		for mix := 0; ops != 0 && mix < 8; mix++ {
			all = append(all, Rules{Ops: opsOf(ops << Add), AllowUnused: mix&1 != 0, NoFractions: mix&2 != 0, NoNegatives: mix&4 != 0})
		}
	}
	return all
}

func listing(ctx context.Context, p Puzzle) error { return errorOf(Solutions(ctx, p)) }
func nearing(ctx context.Context, p Puzzle) error { return errorOf(Closest(ctx, p)) }

// reaching returns the work of listing what a hand makes, from 1 to its target.
func reaching(ctx context.Context, p Puzzle) error {
	to, _ := p.Target.Int64()
	return errorOf(Reach(ctx, p, 1, to))
}

func benchSweep(b *testing.B, name string, g Game) {
	benchEach(b, name, []Puzzle{{}}, func(ctx context.Context, _ Puzzle) error { return errorOf(Sweep(ctx, g, nil)) })
}

func BenchmarkSolutions(b *testing.B) {
	benchEach(b, "cards=4", cardHands(4), listing)
	benchEach(b, "cards=5", someHands(5), listing)
	benchEach(b, "cards=6", someHands(6), listing)
	benchEach(b, "cards=7", one(b, "1 2 3 4 5 6 7 = 24"), listing)
	benchEach(b, "countdown", countdownRounds(), listing)
}

func BenchmarkSimplest(b *testing.B) {
	simplest := func(ctx context.Context, p Puzzle) error { return errorOf(Simplest(ctx, p)) }
	benchEach(b, "cards=4", cardHands(4), simplest)
	benchEach(b, "cards=5", someHands(5), simplest)
	benchEach(b, "cards=6", someHands(6), simplest)
	benchEach(b, "countdown", countdownRounds(), simplest)
}

func BenchmarkRate(b *testing.B) {
	rating := func(ctx context.Context, p Puzzle) error { return errorOf(Rate(ctx, p)) }
	benchEach(b, "cards=4", cardHands(4), rating)
	benchEach(b, "countdown", countdownRounds(), rating)
}

// someHands returns every hand of n cards in a random order, as a benchmark may not get through them all.
func someHands(n int) []Puzzle {
	hands := cardHands(n)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(hands), func(i, j int) { hands[i], hands[j] = hands[j], hands[i] })
	return hands
}

// BenchmarkValues times the questions about many targets, outside Countdown.
func BenchmarkValues(b *testing.B) {
	benchEach(b, "reach=7", one(b, "2 3 5 7 11 13 17 = 1000"), reaching)
	benchEach(b, "reach=8", one(b, "1 2 3 4 5 6 7 8 = 7187"), reaching)
	benchEach(b, "closest=7", one(b, "2 3 5 7 11 13 17 = 99991"), nearing)
	benchEach(b, "closest=7large", one(b, "1000003 2000029 3000073 4000037 5000011 6000011 7000003 = 1"), nearing)
	benchEach(b, "closest=8", one(b, "1 2 3 4 5 6 7 8 = 7187"), nearing)
	benchSweep(b, "sweep", Game{Deck: deck(1, 13, 4), Size: 5, MinTarget: 1, MaxTarget: 100})
}

// BenchmarkGames times the relatives of the 24 game.
func BenchmarkGames(b *testing.B) {
	inOrder := Make10()
	inOrder.Rules.InOrder = true
	benchEach(b, "ticket", tickets(inOrder.Rules), solving(Meet{}))
	benchSweep(b, "tickets", inOrder)

	const digits = "1 2 3 4 5 6 7 8 9 = %s ordered join"
	benchEach(b, "digits=solved", one(b, fmt.Sprintf(digits, "10957")), solving(Meet{}))
	benchEach(b, "digits=refuted", one(b, fmt.Sprintf(digits, "10958")), proving(Meet{}))

	fours := one(b, "4 4 4 4 = 100 join point +-*/^√~!")
	benchEach(b, "fours=reach", fours, func(ctx context.Context, p Puzzle) error { return errorOf(Reach(ctx, p, 0, 100)) })
}

// tchisla has targets of the game of that name, each with its digit and the record: the fewest copies that make it.
var tchisla = [][3]int{{1035, 1, 7}, {2706, 2, 6}, {449, 3, 6}, {1313, 4, 7}, {740, 7, 6}}

func tchislaPuzzle(t testing.TB, target, digit int) Puzzle {
	return puzzle(t, fmt.Sprintf("%s= %d unused join +-*/^√!", strings.Repeat(fmt.Sprint(digit, " "), 12), target))
}

// BenchmarkWide times the games that allow more than + - * /, or ask for many solutions at once.
func BenchmarkWide(b *testing.B) {
	writing := func(ctx context.Context, p Puzzle) error {
		to, _ := p.Target.Int64()
		return errorOf(ReachSolutions(ctx, p, 0, to))
	}
	benchEach(b, "fours=1000", one(b, "4 4 4 4 = 1000 join point +-*/^√!"), writing)
	benchEach(b, "fours=99999", one(b, "4 4 4 4 = 99999 join point +-*/^√!"), writing)
	benchEach(b, "countdown", one(b, "25 50 75 100 3 6 = 999 countdown"), writing)
	benchEach(b, "tchisla", []Puzzle{{}}, func(ctx context.Context, _ Puzzle) (err error) {
		for _, record := range tchisla {
			err = errors.Join(err, errorOf(Solve(ctx, tchislaPuzzle(b, record[0], record[1]))))
		}
		return err
	})
	benchEach(b, "digits", one(b, "1 2 3 4 5 6 7 8 9 = 10955 ordered join +-*/^~"), solving(Meet{}))
	benchEach(b, "signs", one(b, "1 1 1 1 1 1 1 1 1 1 = 1 ordered join brackets=0 +-*"), listing)
}

// BenchmarkLimits puts the hardest questions known to each cell of the table of limits in doc.go, and then to hands beyond it.
func BenchmarkLimits(b *testing.B) {
	skipIfShort(b)
	const far, all = "= 9999999967/10007 ", " join point +-*/^√~!"
	cards := strings.Fields("3 4 9 2 5 7 8 6 11 13 17 19 23 29 31 37 41 43 47 53")
	hand := func(n int) string { return strings.Join(cards[:n], " ") + " " }
	for _, cell := range []struct {
		rules                  string
		solve, values, listing int
	}{
		{"", 10, 8, 7}, // 11 and 12 numbers are in BenchmarkProof
		{"+-*/^√", 5, 5, 5},
		{"join", 7, 5, 5},
		{"+-*/!", 7, 5, 5},
		{"point", 7, 5, 5},
		{"join +-*/^", 6, 5, 5},
		{"point +-*/!", 6, 5, 5},
		{all, 5, 4, 4},
		{"ordered", 12, 8, 9},
		{"ordered unused", 12, 8, 9},
		{"ordered join +-*/~", 10, 8, 9},
		{"ordered +-*/√!", 9, 6, 6},
		{"ordered join +-*/^", 9, 6, 6},
		{"ordered" + all, 6, 5, 5},
		{"brackets=2 require=+-*/", 7, 6, 6},
		{"brackets=2 require=-^ join +-*/^", 5, 5, 5},
		{"brackets=2 require=-√" + all, 4, 4, 4},
		{"ordered join brackets=0", 12, 8, 10},
		{"ordered join brackets=2 require=+-*/", 9, 8, 8},
		{"ordered brackets=2 require=- join +-*/^", 6, 5, 5},
		{"ordered brackets=2 require=-√" + all, 5, 4, 4},
	} {
		name := "rules=" + strings.ReplaceAll(strings.TrimSpace(cell.rules), "/", "÷") + "/ask="
		benchEach(b, name+"solve", one(b, hand(cell.solve)+far+cell.rules), solving(Meet{}))
		benchEach(b, name+"closest", one(b, hand(cell.values)+far+cell.rules), nearing)
		benchEach(b, name+"reach", one(b, hand(cell.values)+"= 100000 "+cell.rules), reaching)
		benchEach(b, name+"solutions", one(b, hand(cell.listing)+"= 24 "+cell.rules), listing)
		benchEach(b, name+"written", one(b, hand(cell.listing)+"= 0 "+cell.rules), func(ctx context.Context, p Puzzle) error {
			return errorOf(ReachSolutions(ctx, p, 1, 1000))
		})
	}
	for _, text := range []string{
		"4 4 4 4 4 4 4 4 4 = 987654 ordered +-*/√!",
		"1 2 3 4 5 6 7 8 9 7 " + far + "ordered join +-*/~",
		"104729 224737 350377 479909 611953 746773 882377 920419 159793 299709 434929 575861 = 24 ordered unused",
	} {
		benchEach(b, "hand="+text[:5], one(b, text), solving(Meet{}))
	}
	for _, rules := range []string{"+-*/^", all, "ordered", "ordered" + all, "brackets=1"} {
		for _, n := range []int{8, 13, 20} {
			name := fmt.Sprintf("beyond=%d/rules=%s", n, strings.ReplaceAll(strings.TrimSpace(rules), "/", "÷"))
			benchEach(b, name, one(b, hand(n)+"= 1/99999999999999999989 "+rules), func(ctx context.Context, p Puzzle) error {
				if _, err := Solve(ctx, p); !errors.Is(err, ErrLimit) {
					return err
				}
				return nil
			})
		}
	}
}

func countdownRounds() []Puzzle {
	random, g := rand.New(rand.NewPCG(1, 2)), Countdown()
	rounds := make([]Puzzle, 2000)
	for i := range rounds {
		random.Shuffle(len(g.Deck), func(i, j int) { g.Deck[i], g.Deck[j] = g.Deck[j], g.Deck[i] })
		rounds[i] = Puzzle{slices.Clone(g.Deck[:6]), Int(101 + random.IntN(899)), g.Rules}
	}
	return rounds
}

func BenchmarkCountdown(b *testing.B) {
	benchEach(b, "round", countdownRounds(), nearing)
	benchEach(b, "unreachable", one(b, "25 50 75 100 3 6 = 340 countdown"), nearing)
	benchSweep(b, "sweep", Countdown())
}

func BenchmarkCheck(b *testing.B) {
	var puzzles []Puzzle
	var answers []string
	for _, p := range cardHands(4) {
		if e, err := Solve(b.Context(), p); err == nil {
			puzzles, answers = append(puzzles, p), append(answers, e.String()+" = 24")
		}
	}
	b.ReportAllocs()
	ctx := b.Context()
	for i := 0; b.Loop(); i = (i + 1) % len(puzzles) {
		if v, err := Check(ctx, puzzles[i], answers[i]); !v.Correct {
			b.Fatal(v, err)
		}
	}
}

func BenchmarkDeal(b *testing.B) {
	for name, g := range map[string]Game{
		"training":  {Deck: deck(1, 100, 4), Size: 4, MinTarget: 1, MaxTarget: 100},
		"krypto":    Krypto(),
		"countdown": Countdown(),
	} {
		d := Dealer{Game: g}
		benchEach(b, name, []Puzzle{{}}, func(ctx context.Context, _ Puzzle) error { return errorOf(d.Deal(ctx)) })
	}
}

// BenchmarkCancel cancels each long search at a range of times, and reports the longest that one took to return.
func BenchmarkCancel(b *testing.B) {
	skipIfShort(b)
	for _, search := range longSearches(b) {
		b.Run(search.name, func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				for wait := time.Millisecond; wait < 2*time.Second; wait = wait * 3 / 2 {
					ctx, cancel := context.WithTimeout(b.Context(), wait)
					start := time.Now()
					search.run(ctx, Settings{})
					worst = max(worst, time.Since(start)-wait)
					cancel()
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		})
	}
}

// An expensiveAnswer is built to take as much work as the limits allow.
type expensiveAnswer struct{ name, puzzle, answer string }

// filled returns the head, the unit as often as fits in an answer, and the tail.
func filled(head, unit, tail string) string {
	return head + strings.Repeat(unit, (maxTextBytes-len(head)-len(tail))/len(unit)) + tail
}

// balanced joins n operands in a tree of even halves, so that both operands of a step are long.
func balanced(n int, sign string, operand func(i int) string) string {
	var part func(from, to int) string
	part = func(from, to int) string {
		if to-from == 1 {
			return operand(from)
		}
		return "(" + part(from, (from+to)/2) + sign + part((from+to)/2, to) + ")"
	}
	return part(0, n)
}

func expensiveAnswers() []expensiveAnswer {
	const cards, everyRule = "3 3 8 8 = 24", " = 24 +-*/^√~!"
	const ambiguous = "3=3=3,3=3=3,3=3=3,3=3=3,"
	power := func(i int) string { return fmt.Sprintf("%d^-5", 1001+i) }
	long := func(i int) string { return fmt.Sprintf("%d%s7", i+1, strings.Repeat("1234567891", 9)) }
	var longHand []string
	for i := range maxNumbers {
		longHand = append(longHand, long(i)+"/"+long(i+50))
	}
	longPuzzle := strings.Join(longHand, " ") + " = 24"
	times := strings.Repeat
	return []expensiveAnswer{
		{"sum", cards, filled("", "1+", "1")},
		{"product of powers", cards, filled("", "9^19*", "1")},
		{"product of factorials", cards, filled("", "20!*", "1")},
		{"quotient of powers", cards, filled("", "9^19/7^22*", "1")},
		{"balanced fractions", cards, balanced(900, "+", power)},
		{"balanced fractions, fewer", cards, balanced(400, "+", power)},
		{"high root", cards, filled(ambiguous+"(", "9^19*", "1)^(1/9999)")},
		{"high roots", cards, filled("", "("+times("9^19*", 12)+"1)^(1/300)+", "1")},
		{"square roots", cards, filled(times("√", 9)+"(", "9^18*", "1)")},
		{"word roots", cards, filled(ambiguous, "(9^19/7^22)^(1/3)+", "1")},
		{"word fractions", cards, filled(ambiguous, "9^19/7^22-7^22/9^19=", "1")},
		{"tower", cards, filled("", "1^", "1")},
		{"minus signs", cards, filled("", "-", "1")},
		{"turned difference", cards, filled("-((3-8)", "*1", ")")},
		{"many steps", cards, filled("", "1=1,", "1=1")},
		{"many sides", cards, filled("", "3=", "3")},
		{"many sides and steps", cards, filled("", "3=3=3,", "3=3")},
		{"notes", cards, filled("", "3=3(left 3 3 8 8),", "3=3")},
		{"long decimals", cards, filled("", "."+times("1234567891", 330)+"+", "1")},
		{"short decimals", cards, filled("", ".1+", "1")},
		{"long extras", cards, filled("", "9876543210987654321.7-", "1")},
		{"fractions", times("1 2 1/2 ", 6) + "= 24", filled(times("1/2+", 14), "1=", "1")},
		{"fractions in one step", times("1 2 1/2 ", 6) + "= 24", times("1/2+", 11) + "1/2"},
		{"negatives", times("1 -1 ", 10) + "= 24", times("-1*", 19) + "-1"},
		{"joins", times("1 11 111 1111 ", 5) + "= 24 join point", times("1", 49) + "+1"},
		{"joins, many", times("1 11 111 1111 ", 5) + "= 24 join point", times("1111+", 12) + "1"},
		{"joins that the rules lack", times("1 11 111 1111 ", 5) + "= 24", times("1", 49) + "+1"},
		{"order", times("1 ", 20) + "= 24 ordered unused", times("1*1=1,", 18) + "1=1"},
		{"long hand", longPuzzle, times(long(1)+"/"+long(51)+"+", 400) + "1"},
		{"long hand, one number", longPuzzle, times("7", 80_000)},
		{"long hand, claim", longPuzzle, times("a ", 40_000)},
		{"list marks", cards, filled("", "1. ", "1")},
		{"bullets", cards, filled("", "- 3=3\n", "")},
		{"wrappers", cards, filled("", `\mathbf{`, "")},
		{"bold", cards, filled("1", "\n**1", "")},
		{"fences", cards, filled("", "```KxKxKxKx\n$", "")},
		{"odd spaces", cards, filled("", "\t", "1")},
		{"brackets", cards, filled("", "(-1)", "")},
		{"every rule", "3 3 8 8" + everyRule + " join point ordered", filled(ambiguous, "-√(3.8!)+", "1")},
	}
}

// BenchmarkCheckWorst holds the promise of Check, that no answer takes over 50 ms.
func BenchmarkCheckWorst(b *testing.B) {
	for _, expensive := range expensiveAnswers() {
		p := puzzle(b, expensive.puzzle)
		b.Run(expensive.name, func(b *testing.B) {
			for b.Loop() {
				if v, err := Check(b.Context(), p, expensive.answer); err != nil || v.Correct {
					b.Fatal(v.Message, err)
				}
			}
		})
	}
}
