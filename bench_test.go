package make24

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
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

func BenchmarkSolve(b *testing.B) {
	benchEach(b, "cards=4", cardHands(4), solving(Meet{}))
	benchEach(b, "cards=5", cardHands(5), solving(Meet{}))
	random := rand.New(rand.NewPCG(1, 2))
	large := make([]Puzzle, 520)
	for i := range large {
		large[i].Target = Int(100 + random.IntN(900))
		for range 8 + i%13 {
			large[i].Numbers = append(large[i].Numbers, Int(1+random.IntN(100)))
		}
	}
	benchEach(b, "cards=8to20", large, solving(Meet{}))
}

// BenchmarkProof times complete searches. The targets are the least that 1 to n cannot make (OEIS A060315).
func BenchmarkProof(b *testing.B) {
	for i, target := range []int{284, 1413, 7187, 38103, 231051} {
		n := 6 + i
		benchEach(b, fmt.Sprintf("numbers=%d", n), []Puzzle{{Numbers: upTo(n), Target: Int(target)}}, proving(Meet{}))
	}
}

// BenchmarkCliffs sets awkward hands beside a plain one of the same size. Compare them with benchstat -col /hand.
func BenchmarkCliffs(b *testing.B) {
	for _, c := range []struct{ numbers, target string }{
		{"2 3 5 7", "143"},
		{"2 3 5 7 11 13", "9887"},
		{"2 3 5 7 11 13 17 19", "2000003"},
	} {
		plain := puzzle(b, c.numbers+" = "+c.target)
		n := len(plain.Numbers)
		vary := func(hand string, change func(p *Puzzle)) {
			p := plain
			p.Numbers = slices.Clone(p.Numbers)
			change(&p)
			benchEach(b, fmt.Sprintf("numbers=%d/hand=%s", n, hand), []Puzzle{p}, proving(Meet{}))
		}
		scale := func(p *Puzzle, digits int) {
			for i, x := range p.Numbers {
				p.Numbers[i] = rat(b, strings.Repeat(x.String(), digits)[:digits-1]+"1")
			}
		}
		vary("plain", func(*Puzzle) {})
		vary("zero", func(p *Puzzle) { p.Numbers[0] = Int(0) })
		vary("negative", func(p *Puzzle) { p.Numbers[0], p.Numbers[2] = p.Numbers[0].Neg(), p.Numbers[2].Neg() })
		vary("repeats", func(p *Puzzle) { p.Numbers[0], p.Numbers[2] = p.Numbers[1], p.Numbers[3] })
		vary("countdown", func(p *Puzzle) { p.Rules = Countdown().Rules })
		vary("100digits", func(p *Puzzle) { scale(p, maxDigits) })
		vary("zerotarget", func(p *Puzzle) { // small numbers always make 0, so these are spread out
			random := rand.New(rand.NewPCG(1, 2))
			for i := range p.Numbers {
				p.Numbers[i] = Int(2 + random.Int64N(1<<(4*n)))
			}
			p.Target = Int(0)
		})
	}
}

func BenchmarkSolutions(b *testing.B) {
	list := func(ctx context.Context, p Puzzle) error {
		_, err := Solutions(ctx, p)
		return err
	}
	benchEach(b, "cards=4", cardHands(4), list)
	benchEach(b, "cards=7", one(b, "1 2 3 4 5 6 7 = 24"), list)
}

func BenchmarkCountdown(b *testing.B) {
	random, g := rand.New(rand.NewPCG(1, 2)), Countdown()
	rounds := make([]Puzzle, 2000)
	for i := range rounds {
		random.Shuffle(len(g.Deck), func(i, j int) { g.Deck[i], g.Deck[j] = g.Deck[j], g.Deck[i] })
		rounds[i] = Puzzle{slices.Clone(g.Deck[:6]), Int(101 + random.IntN(899)), g.Rules}
	}
	closest := func(ctx context.Context, p Puzzle) error {
		_, err := Closest(ctx, p)
		return err
	}
	benchEach(b, "round", rounds, closest)
	benchEach(b, "unreachable", one(b, "25 50 75 100 3 6 = 340 countdown"), closest)
	benchEach(b, "sweep", rounds, func(ctx context.Context, _ Puzzle) error {
		_, err := Sweep(ctx, g, nil)
		return err
	})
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

// BenchmarkDeal deals four numbers and a target, all from 1 to 100.
func BenchmarkDeal(b *testing.B) {
	d := Dealer{Game: Game{Deck: deck(1, 100, 4), Size: 4, MinTarget: 1, MaxTarget: 100}}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := d.Deal(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkCancel cancels each long search at a range of times, and reports the longest that one took to return.
func BenchmarkCancel(b *testing.B) {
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
