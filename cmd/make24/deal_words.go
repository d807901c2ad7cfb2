package main

import "example.com/make24"

// The notes on a pool that is spent.
const (
	poolOfOne      phrase = "pool-of-one"
	poolOfMany     phrase = "pool-of-many"
	poolSolvable   phrase = "solvable"
	poolUnsolvable phrase = "unsolvable"
)

var poolWords = phrasebook{
	make24.English: {
		poolOfOne:      "only 1 %spuzzle fits the request, so it repeats",
		poolOfMany:     "only %d %spuzzles fit the request, so they repeat",
		poolSolvable:   "solvable ",
		poolUnsolvable: "unsolvable ",
	},
	make24.Chinese: {
		poolOfOne:      "只有 1 道%s题符合要求，因此会重复",
		poolOfMany:     "只有 %d 道%s题符合要求，因此会重复",
		poolSolvable:   "有解的",
		poolUnsolvable: "无解的",
	},
}
