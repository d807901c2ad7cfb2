package make24_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"slices"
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

func ExampleSimplest() {
	p := make24.Hand(50, 2, 8, 10, 7, 3)
	p.Target, p.Rules = make24.Int(135), make24.Countdown().Rules
	e, err := make24.Simplest(context.Background(), p)
	fmt.Println(e, err)
	// Output: 50 * 3 - 8 - 7 <nil>
}

func ExampleRules_Compare() {
	e, _ := make24.Parse("(50 - 7 + 2) * 3")
	f, _ := make24.Parse("50 * 3 - 8 - 7")
	fmt.Println(slices.MinFunc([]make24.Expr{e, f}, make24.Rules{}.Compare))
	// Output: 50 * 3 - 8 - 7
}

func ExampleLimitError() {
	_, err := make24.Solutions(context.Background(), make24.Hand(1, 2, 3, 4, 5, 6, 7, 8))
	if limit, ok := errors.AsType[*make24.LimitError](err); ok {
		fmt.Println(limit.Limit, limit.Most)
	}
	// Output: numbers 7
}

func ExampleExtractAtEnd() {
	for _, reply := range []string{"So: <answer>4*6</answer>", "<answer>4*6</answer> fails, so I give up."} {
		answer, _ := make24.ExtractAtEnd(reply, make24.MarkerAnswer)
		fmt.Printf("%q\n", answer)
	}
	// Output:
	// "4*6"
	// ""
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
	// Start with 10 × 10 = 100.
	// (10 × 10 − 4) ÷ 4 = 24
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
	// [3 8 8 9] 8 * 3 * (9 - 8)
	// [4 8 8 8] 8 / 4 * 8 + 8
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
	// 9 = 4 + 4 + 4 ÷ 4
	// 10 = 4 + 4 + 4 − √4
	// 11 = 4 ÷ .4 + 4 ÷ 4
	// 12 = (4 − 4 ÷ 4) × 4
	// 13 = √4 ÷ .4 + 4 + 4
}

func ExampleKrypto() {
	p := make24.Puzzle{Numbers: make24.Ints(3, 6, 19, 24, 25), Target: make24.Int(24), Rules: make24.Krypto().Rules}
	fmt.Println(make24.Solve(context.Background(), p))
	// Output: (25 - 19 - 6) * 3 + 24 <nil>
}

func ExampleExtractMarked() {
	const reply = `<think>Is it \boxed{3*8}? No.</think> So 8/(3-8/3) = \boxed{24}.`
	fmt.Println(make24.ExtractMarked(reply))

	// A trainer that demands the tags finds no answer.
	answer, _ := make24.ExtractMarked(reply, make24.MarkerAnswer)
	fmt.Printf("%q\n", answer)
	// Output:
	// 8/(3-8/3) = 24 boxed
	// ""
}

func ExampleParseMarkers() {
	markers, _ := make24.ParseMarkers("any")
	fmt.Println(make24.ExtractMarked("3*8 leaves two cards, but 8/(3-8/3) works.", markers...))
	// Output: 8/(3-8/3) end
}

// A tap-the-cards game names two places of the hand and an operator.
func ExamplePosition_Play() {
	pos, _ := make24.Start(make24.Hand(2, 2, 6, 4))
	pos, _ = pos.Play(make24.Move{Op: make24.Sub, Places: []int{0, 1}})
	fmt.Println(pos.Hand(), pos.Values())

	_, err := pos.Play(make24.Move{Op: make24.Div, Places: []int{1, 0}})
	if fault, ok := errors.AsType[*make24.Fault](err); ok {
		fmt.Println(fault.Code, fault.Operands)
	}
	// Output:
	// [2 - 2 6 4] [0 6 4]
	// division-by-zero [6 0]
}

// A chat passes on whatever the player types.
func ExamplePosition_Enter() {
	pos, _ := make24.Start(make24.Hand(1, 2, 6, 7))
	for _, typed := range []string{"7+6=14", "7+6=13", "13-1", "12x2"} {
		next, verdict, _ := pos.Enter(context.Background(), typed)
		fmt.Println(typed, "→", verdict.Message)
		pos = next
	}
	fmt.Println(pos.Won(), pos.Hand()[0].Pretty())
	// Output:
	// 7+6=14 → 7+6 is 13, not 14
	// 7+6=13 → that leaves 1, 2 and 13
	// 13-1 → that leaves 2 and 12
	// 12x2 → correct
	// true (7 + 6 − 1) × 2
}

func ExamplePosition_LegalMoves() {
	ctx := context.Background()
	pos, _ := make24.Start(make24.Hand(3, 3, 8, 8))
	for move := range pos.LegalMoves() {
		next, _ := pos.Play(move)
		if winnable, _ := next.Winnable(ctx); winnable {
			fmt.Println(move.Op, move.Places, next.Values())
		}
	}
	// Output:
	// / [2 0] [3 8/3 8]
	// / [2 1] [3 8/3 8]
	// / [3 0] [3 8 8/3]
	// / [3 1] [3 8 8/3]
}

func ExamplePosition_Hints() {
	ctx := context.Background()
	pos, _ := make24.Start(make24.Hand(2, 4, 8, 10))
	pos, _, _ = pos.Enter(ctx, "10-4")
	hints, _ := pos.Hints(ctx)
	fmt.Println(hints[2].Kind, hints[2].Op, hints[2].Values)

	pos, _, _ = pos.Enter(ctx, "6+8")
	hints, _ = pos.Hints(ctx)
	fmt.Println(hints[0].Text(make24.English))
	// Output:
	// step / [8 2]
	// This cannot be won from here. Take back the last move.
}

func ExamplePosition_CheckSteps() {
	pos, _ := make24.Start(make24.Hand(2, 3, 4, 5))
	steps, _ := pos.CheckSteps(context.Background(), "5+3=8, 8+2=10, 10*4=24")
	for _, step := range steps {
		if step.Fault != nil {
			fmt.Println(step.Fault)
			continue
		}
		fmt.Println(step.Left, step.Winnable)
	}
	// Output:
	// [2 4 8] true
	// [4 10] false
	// 10*4 is 40, not 24
}

func ExamplePosition_MarshalJSON() {
	pos, _ := make24.Start(make24.Hand(3, 3, 8, 8))
	pos, _ = pos.Play(make24.Move{Op: make24.Div, Places: []int{2, 0}})
	saved, _ := json.Marshal(pos)

	var resumed make24.Position
	_ = json.Unmarshal(saved, &resumed)
	fmt.Println(resumed.Values(), resumed.Undo().Values())
	// Output: [3 8/3 8] [3 3 8 8]
}

// A fault has the facts for a message of one's own.
func ExampleFault() {
	verdict, _ := make24.Check(context.Background(), make24.Hand(1, 2, 3, 4), "1×2×3×4=25")
	if f := verdict.Fault; f.Code == make24.FaultEquation {
		fmt.Printf("Nearly! You wrote %v, but I get %v.\n", f.Want, f.Got)
	}
	// Output: Nearly! You wrote 25, but I get 24.
}

func ExampleLanguage() {
	lang, _ := make24.ParseLanguage("zh-CN")
	verdict, _ := make24.Check(context.Background(), make24.Hand(3, 3, 8, 8), "3乘8")
	fmt.Println(verdict.Text(lang))
	fmt.Println(make24.Countdown().Rules.Describe(make24.English))
	// Output:
	// 3 和 8 没有用到
	// Use each number at most once, with + - * / and brackets.
	// No step may make a fraction.
	// No step may go below zero.
}

// A program saves its dealer after each deal, and goes on without a repeat after a restart.
func ExampleDealer_MarshalJSON() {
	ctx := context.Background()
	dealer := make24.Dealer{Game: make24.Classic(), Seed: 7}
	first, _ := dealer.Deal(ctx)
	saved, _ := json.Marshal(dealer)
	fmt.Println(first.Puzzle.Numbers, string(saved))

	var resumed make24.Dealer
	if err := json.Unmarshal(saved, &resumed); err != nil {
		log.Fatal(err)
	}
	second, _ := resumed.Deal(ctx)
	fmt.Println(second.Puzzle.Numbers)
	// Output:
	// [1 3 3 10] {"v":1,"deck":"1..13x4","size":4,"targets":"24","seed":"7","at":[0,1,1,0]}
	// [4 5 6 7]
}

// A daily puzzle, which does not come again for 375 days.
func ExampleDealer_Nth() {
	launch := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	today := time.Date(2026, time.March, 14, 9, 30, 0, 0, time.UTC)
	dealer := make24.Dealer{Game: make24.Classic(), Level: make24.Hard, Seed: 24}
	deal, err := dealer.Nth(context.Background(), int64(today.Sub(launch)/(24*time.Hour)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(deal.Puzzle.Numbers)
	// Output:
	// [4 5 7 10]
}

// The 24 game has 175 easy hands, so the next is a repeat.
func ExampleDealer_Skip() {
	dealer := make24.Dealer{Game: make24.Classic(), Level: make24.Easy}
	if err := dealer.Skip(context.Background(), 175); err != nil {
		log.Fatal(err)
	}
	deal, _ := dealer.Deal(context.Background())
	fmt.Println(deal.Repeat, deal.PoolSize)
	// Output: true 175
}

// A test set, none of whose hands is dealt for training with any seed.
func ExampleSplit() {
	dealer := make24.Dealer{Game: make24.Classic(), Seed: 1, Split: make24.SplitTest, UnsolvableShare: 0.5, Shuffle: true}
	for range 4 {
		deal, err := dealer.Deal(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(deal.Puzzle.Numbers, deal.Solvable)
	}
	// Output:
	// [11 5 4 5] false
	// [5 9 5 5] true
	// [4 2 3 4] true
	// [6 8 10 2] true
}

// A daily puzzle with a par: its shortest solution has four steps. With the day as the seed, it takes no longer as the year goes on.
func ExampleDealer_filter() {
	const par = 4
	today := time.Date(2026, time.March, 14, 9, 30, 0, 0, time.UTC)
	dealer := make24.Dealer{
		Game: make24.Countdown(),
		Seed: uint64(today.Unix() / (24 * 60 * 60)),
		Filter: func(_ context.Context, deal make24.Deal) (bool, error) {
			return len(deal.Solution.Steps()) == par, nil // a solution uses as few numbers as it may
		},
	}
	deal, err := dealer.Deal(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(deal.Puzzle.Numbers, deal.Solution, "=", deal.Puzzle.Target)
	// Output: [6 7 10 50 75 100] 75 * 10 + 6 - 50 - 7 = 699
}

// Mathador scores 5 for the target, 1 for each + and ×, 2 for each − and 3 for each ÷, and 6 more for using all four.
func ExampleExpressions() {
	points := map[make24.Op]int{make24.Add: 1, make24.Mul: 1, make24.Sub: 2, make24.Div: 3}
	p := make24.Puzzle{Numbers: make24.Ints(1, 2, 8, 11, 17), Target: make24.Int(34), Rules: make24.Countdown().Rules}
	var best make24.Expr
	var bestScore int
	for e, err := range make24.Expressions(context.Background(), p) {
		if err != nil {
			log.Fatal(err)
		}
		score, used := 5, map[make24.Op]bool{}
		for step := range e.Walk() {
			score += points[step.Op()]
			used[step.Op()] = true
		}
		if used[make24.Add] && used[make24.Sub] && used[make24.Mul] && used[make24.Div] {
			score += 6
		}
		if score > bestScore {
			best, bestScore = e, score
		}
	}
	fmt.Println(best, "scores", bestScore)
	// Output: (11 - 8 + 1) * 17 / 2 scores 18
}

// The game 4=10 allows one pair of brackets. A house rule may also ask for some operators.
func ExampleRules_wholeExpression() {
	p := make24.Puzzle{Numbers: make24.Ints(1, 1, 4, 9), Target: make24.Int(10)}
	fmt.Println(make24.Solve(context.Background(), p))

	p.Rules.Brackets = make24.MaxBrackets(1)
	_, err := make24.Solve(context.Background(), p)
	fmt.Println(err)

	p = make24.Hand(1, 2, 3, 4)
	p.Rules.Require = make24.Require(make24.Div)
	fmt.Println(make24.Solve(context.Background(), p))
	// Output:
	// (9 - 4) * (1 + 1) <nil>
	// no solution
	// 4 * 3 * 2 / 1 <nil>
}
