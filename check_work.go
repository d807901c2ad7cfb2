package make24

import "context"

// work is what an answer may still cost. It is counted rather than timed, so that a verdict does not
// depend on the machine. A unit is about a nanosecond; BenchmarkCheckWorst shows how well that holds.
type work struct {
	ctx  context.Context
	left int64
	err  error // the context's, if that ended the work
}

const (
	maxWork = 16_000_000 // for an answer, with room to spare under the 50 ms that Check promises

	visitCost = 100   // of a node of the tree
	slotCost  = 8     // of looking at one value in hand
	faultCost = 300   // of noting a fault
	dearCost  = 1_000 // work of this size is worth a look at the context
)

// spend takes the cost of what is about to be done, and reports whether it may be.
func (w *work) spend(cost int) bool {
	w.left -= int64(cost)
	return w.left >= 0
}

// isSpent reports whether the work must stop, for its amount or for the context.
func (w *work) isSpent() bool {
	if w.err == nil {
		w.err = w.ctx.Err()
	}
	if w.err != nil {
		w.left = -1
	}
	return w.left < 0
}

// spendOnArithmetic is spend for so many operations on numbers of x and y bits. With Euclid's algorithm
// to keep fractions in lowest terms, the cost is linear within a word, and a product of the lengths beyond.
func (w *work) spendOnArithmetic(x, y, times int) bool {
	const wordBits, bitCost, bitPairsPerUnit = 64, 10, 200
	cost := bitCost * int64(min(x+y, 4*wordBits))
	if x+y >= wordBits {
		cost += int64(x+wordBits) * int64(y+wordBits) / bitPairsPerUnit
	}
	cost *= int64(times)
	w.left -= cost
	return w.left >= 0 && (cost < dearCost || !w.isSpent())
}

// spendOnStep is spend for x op y.
func (w *work) spendOnStep(op Op, x, y Rat) bool {
	const newtonRounds = 8
	isRoot := op == Sqrt || op == Pow && !y.IsInt()
	if isRoot && x.big != nil {
		return w.spendOnArithmetic(x.height(), x.height()/2, newtonRounds)
	}
	if isRoot || op == Pow {
		w.spend(3 * visitCost)
	}
	return w.spendOnArithmetic(x.height(), y.height(), 1)
}

// spendOnDigits is spend for reading a number that is more than a few plain digits.
func (w *work) spendOnDigits(digits int) bool {
	const bitsPerDigit, digitCost = 3, 60
	w.spend(dearCost + digitCost*digits)
	return w.spendOnArithmetic(bitsPerDigit*digits, bitsPerDigit*digits, 1)
}

// spendOnText is spend for writing x out.
func (w *work) spendOnText(x Rat) bool { return w.spendOnArithmetic(x.height(), x.height(), 1) }

// spendOnJoining is spend for writing the numbers side by side.
func (w *work) spendOnJoining(numbers []Rat) bool {
	bits := 0
	for _, x := range numbers {
		bits += x.height() + 4
	}
	return w.spendOnArithmetic(bits, bits/len(numbers), 3*len(numbers))
}

// spendOnSorting is spend for sorting the values, each of which is compared a few times.
func (w *work) spendOnSorting(values []Rat) bool {
	for _, x := range values {
		w.spendOnArithmetic(x.height(), x.height(), 4)
	}
	return w.left >= 0
}
