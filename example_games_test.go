package make24_test

import (
	"context"
	"fmt"
	"log"

	"example.com/make24"
)

// The digits of a train ticket must stay in their order.
func ExampleRules_inOrder() {
	ticket := make24.Puzzle{Numbers: make24.Ints(1, 2, 4, 7), Target: make24.Int(10), Rules: make24.Rules{InOrder: true}}
	fmt.Println(make24.Solve(context.Background(), ticket))
	// Output: 1 - 2 + 4 + 7 <nil>
}

// A joined number still tells which given numbers it uses.
func ExampleRules_join() {
	p := make24.Puzzle{Numbers: make24.Ints(5, 5, 5, 5), Target: make24.Int(16), Rules: make24.Rules{Join: true}}
	e, err := make24.Solve(context.Background(), p)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(e, e.Numbers())
	// Output: 55 / 5 + 5 [5 5 5 5]
}

// Under a fixed order, the same terms in other places make another solution.
func ExampleRules_SameSolution() {
	e, _ := make24.Parse("2 * 3 + 2")
	f, _ := make24.Parse("2 + 3 * 2")
	fmt.Println(make24.Rules{}.SameSolution(e, f), make24.Rules{InOrder: true}.SameSolution(e, f))
	// Output: true false
}

// The four fours.
func ExampleReachSolutions() {
	p := make24.Hand(4, 4, 4, 4)
	p.Rules = make24.Rules{Join: true, Point: true, Ops: make24.Ops(make24.Add, make24.Sub, make24.Mul, make24.Div, make24.Sqrt, make24.Factorial)}
	solutions, err := make24.ReachSolutions(context.Background(), p, 9, 13)
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range solutions {
		fmt.Println(e.Value(), "=", e.Pretty())
	}
	// Output:
	// 9 = 4 ÷ 4 + 4 + 4
	// 10 = 4 − √4 + 4 + 4
	// 11 = (4! + 4) ÷ 4 + 4
	// 12 = (4 − 4 ÷ 4) × 4
	// 13 = 44 ÷ 4 + √4
}

func ExampleKrypto() {
	p := make24.Puzzle{Numbers: make24.Ints(3, 6, 19, 24, 25), Target: make24.Int(24), Rules: make24.Krypto().Rules}
	fmt.Println(make24.Solve(context.Background(), p))
	// Output: (25 - 19 - 6) * 3 + 24 <nil>
}
