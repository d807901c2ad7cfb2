package make24_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"example.com/make24"
)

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
