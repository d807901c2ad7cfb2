package make24_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"example.com/make24"
)

func ExampleSolve() {
	ctx := context.Background()
	e, err := make24.Solve(ctx, make24.Hand(3, 3, 8, 8))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(e, "=", e.Value())

	_, err = make24.Solve(ctx, make24.Hand(1, 1, 1, 1))
	fmt.Println(errors.Is(err, make24.ErrNoSolution))
	// Output:
	// 8 / (3 - 8 / 3) = 24
	// true
}

func ExampleRules() {
	p := make24.Hand(1, 5, 11, 13)
	p.Rules.Ops = make24.Ops(make24.Add, make24.Sub, make24.Mul, make24.Div, make24.Pow)
	fmt.Println(make24.Solve(context.Background(), p))

	p = make24.Hand(3, 3, 8, 8)
	p.Rules.NoFractions = true
	_, err := make24.Solve(context.Background(), p)
	fmt.Println(err)
	// Output:
	// 5 ^ (13 - 11) - 1 <nil>
	// no solution
}

func ExampleSolver() {
	for _, engine := range []make24.Solver{make24.Postfix{}, make24.Recursive{}, make24.Meet{}} {
		e, _ := engine.Solve(context.Background(), make24.Hand(3, 3, 7, 7))
		fmt.Printf("%T: %v\n", engine, e)
	}
	// Output:
	// make24.Postfix: (3 / 7 + 3) * 7
	// make24.Recursive: (3 / 7 + 3) * 7
	// make24.Meet: (3 / 7 + 3) * 7
}

func ExamplePostfix_trace() {
	engine := make24.Postfix{Trace: func(c make24.Candidate) { fmt.Println(c.Text, "=", c.Value) }}
	engine.Solve(context.Background(), make24.Hand(4, 6))
	// Output:
	// 4 + 6 = 10
	// 4 - 6 = -2
	// 4 * 6 = 24
}

func ExampleShapes() {
	for shape := range make24.Shapes(4) {
		fmt.Println(shape)
	}
	// Output:
	// 101010
	// 101100
	// 110010
	// 110100
	// 111000
}

// A server bounds the time of each search with a context, and its cores and memory with Settings.
func ExampleSettings() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	p := make24.Puzzle{Numbers: make24.Ints(1, 2, 3, 4, 5, 6, 7, 8, 9, 10), Target: make24.Int(231051)}
	_, err := make24.Settings{Workers: 1, MemoryLimit: 1 << 20}.Solve(ctx, p)
	fmt.Println(errors.Is(err, make24.ErrLimit), err)
	// Output: true limit exceeded: the search needs more than 1 MiB of memory
}

func ExampleSolutions() {
	solutions, err := make24.Solutions(context.Background(), make24.Hand(1, 2, 3, 4))
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range solutions {
		fmt.Println(e)
	}
	// Output:
	// 4 * 3 * 2 * 1
	// (3 + 2 + 1) * 4
	// (4 + 2) * (3 + 1)
}

func ExampleClosest() {
	p := make24.Puzzle{Numbers: make24.Ints(25, 50, 75, 100, 3, 6), Target: make24.Int(340), Rules: make24.Countdown().Rules}
	e, err := make24.Closest(context.Background(), p)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v = %v, off by %v\n", e, e.Value(), e.Value().Sub(p.Target).Abs())
	// Output: (100 - 75 / 25) * 3 + 50 = 341, off by 1
}

func ExampleReach() {
	fmt.Println(make24.Reach(context.Background(), make24.Hand(4, 4, 4, 4), 0, 15))
	// Output: [0 1 2 3 4 5 6 7 8 9 12 15] <nil>
}

func ExampleSweep() {
	survey, err := make24.Sweep(context.Background(), make24.Classic(), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(survey.Solvable, "of", survey.Hands)
	// Output: 1362 of 1820
}

func ExampleCheck() {
	for _, answer := range []string{"８÷（３－８÷３）= 24", "8/3 = 8/3, 3 - 8/3 = 1/3, 8 / (1/3) = 24", "3*8", "no solution"} {
		v, err := make24.Check(context.Background(), make24.Hand(3, 3, 8, 8), answer)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v, %s: %s\n", v.Correct, v.Reason, v.Message)
	}
	// Output:
	// true, ok: correct
	// true, ok: correct
	// false, numbers: 3 and 8 are not used
	// false, solvable: the puzzle has a solution
}

func ExampleExtract() {
	fmt.Println(make24.Extract(`First I tried <answer>3 * 8</answer>, but it is $\boxed{8 / (3 - 8/3)}$.`))
	// Output: 8 / (3 - 8/3)
}

func ExampleParse() {
	e, _ := make24.Parse(`4(1 + 2 + 3)`)
	fmt.Println(e, "=", e.Value())

	_, err := make24.Parse("7 // 2")
	if fault, ok := errors.AsType[*make24.ParseError](err); ok {
		fmt.Println(fault.Offset, fault.Message)
	}
	// Output:
	// 4 * (1 + 2 + 3) = 24
	// 3 expected a number, but found "/"
}

func ExampleExpr() {
	e, _ := make24.Parse("8/(3-8/3)")
	fmt.Println(e)
	fmt.Println(e.Bracketed())
	fmt.Println(e.LaTeX())
	fmt.Println(strings.Join(e.Steps(), ", "))
	// Output:
	// 8 / (3 - 8 / 3)
	// 8 / (3 - (8 / 3))
	// \frac{8}{3 - \frac{8}{3}}
	// 8 / 3 = 8/3, 3 - 8/3 = 1/3, 8 / (1/3) = 24
}

func ExampleExpr_Walk() {
	e, _ := make24.Parse("(1 + 2) * 8")
	for node := range e.Walk() {
		fmt.Println(node.Op(), node.Value())
	}
	// Output:
	// number 1
	// number 2
	// + 3
	// number 8
	// * 24
}

// A game can tell a player that an answer has been found already.
func ExampleExpr_SameSolution() {
	found, _ := make24.Parse("1 * 2 * 3 * 4")
	for _, answer := range []string{"4 * 3 / (1 / 2)", "(1 + 2 + 3) * 4"} {
		e, _ := make24.Parse(answer)
		fmt.Println(e.SameSolution(found))
	}
	// Output:
	// true
	// false
}

func ExampleRat() {
	tenth, _ := make24.ParseRat("0.1")
	fmt.Println(tenth.Add(tenth).Add(tenth))
	fmt.Println(make24.Int(int64(1) << 62).Mul(make24.Int(4)))
	_, err := tenth.Div(make24.Int(0))
	fmt.Println(err)
	// Output:
	// 3/10
	// 18446744073709551616
	// division by zero
}

func ExampleRate() {
	rating, err := make24.Rate(context.Background(), make24.Hand(1, 5, 5, 5))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rating.Level, rating.NeedsFractions)
	// Output: hard true
}

func ExampleHints() {
	hints, _ := make24.Hints(context.Background(), make24.Hand(4, 4, 10, 10))
	fmt.Println(strings.Join(hints, "\n"))
	// Output:
	// The last step is a division.
	// The last step combines 96 and 4.
	// Start with 10 * 10 = 100.
	// (10 * 10 - 4) / 4 = 24
}

func ExampleDealer() {
	dealer := make24.Dealer{Game: make24.Classic(), Level: make24.Easy, Seed: 1}
	for range 2 {
		deal, err := dealer.Deal(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(deal.Puzzle.Numbers, deal.Solution)
	}
	// Output:
	// [3 8 8 9] (9 - 8) * 8 * 3
	// [4 8 8 8] (8 - 4) * 8 - 8
}

// Three dice, and a target from 1 to 12.
func ExampleGame() {
	dice := make24.Game{Size: 3, MinTarget: 1, MaxTarget: 12}
	for range dice.Size {
		dice.Deck = append(dice.Deck, make24.Ints(1, 2, 3, 4, 5, 6)...)
	}
	survey, _ := make24.Sweep(context.Background(), dice, nil)
	fmt.Printf("%d throws; the hardest target is %d\n", survey.Hands, survey.Targets[0].Target)
	// Output: 56 throws; the hardest target is 11
}
