package make24

// Limits on input. The package documentation states each of them.
const (
	maxNumbers = 20  // with the target, a hand must fit the bits of a part
	maxDigits  = 100 // keeps the dearest arithmetic step to microseconds

	maxTextBytes = 10_000 // ample for everyday numbers; answerOptions allows more for long ones
	maxNesting   = 200    // bounds the parser's recursion
)
