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

// spendOnBits is spend for arithmetic on numbers of so many bits in all, done so many times.
// Euclid's algorithm, which keeps fractions in lowest terms, is linear within a word and quadratic beyond.
func (w *work) spendOnBits(bits, times int) bool {
	b := int64(bits)
	cost := (12*b + b*b/1024) * int64(times)
	w.left -= cost
	return w.left >= 0 && (cost < dearCost || !w.isSpent())
}

// spendOnStep is spend for x op y.
func (w *work) spendOnStep(op Op, x, y Rat) bool {
	const newtonRounds = 16
	times := 1
	if op == Sqrt || op == Pow && !y.IsInt() {
		times = newtonRounds
	}
	if op == Pow && x.big != nil && y.big == nil && y.den() <= int64(x.height()) {
		times += int(y.den()) // a root of that degree
	}
	return w.spendOnBits(x.height()+y.height(), times)
}
