package make24_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"time"

	"example.com/make24"
)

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
