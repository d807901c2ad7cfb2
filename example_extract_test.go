package make24_test

import (
	"fmt"

	"example.com/make24"
)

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
