package make24

import (
	"math"
	"slices"
)

// This file is the model of how people search. Each step has a cost, which is a weighted
// sum of its features; docs/difficulty.md tells how the weights are fitted, and to what.

// A feature is something about a step that makes it easier or harder to think of.
type feature int

const (
	adds feature = iota
	subtracts
	multiplies
	divides // or uses any operator beyond the four
	makesFraction
	resultSize        // the logarithm of the result
	productSize       // the same, for a true multiplication before the last step
	scalesByOne       // multiplies or divides by 1
	shiftsByOne       // adds or subtracts 1
	doubles           // adds a value to itself
	carries           // a sum or difference carries a digit
	subtractsWork     // what is taken away has to be worked out first
	startsWithLargest // combines the largest number with another
	endsWithSmallest  // the last step brings in the smallest number
	endsByDoubling    // the last step multiplies by 2

	// These describe the hand, and count once, with the last step.
	repeatedNumbers // leave fewer things to try
	divisorNumbers  // divide the target, and so tempt the player
	handSize        // the logarithm of the sum of the numbers

	featureCount
)

type features [featureCount]float64

var weights = features{
	adds: -0.28, subtracts: -0.40, multiplies: -0.11, divides: 0.10,
	makesFraction: 3.17, resultSize: 0.74, productSize: -0.27,
	scalesByOne: -1.03, shiftsByOne: -1.13, doubles: -0.78, carries: 0.26, subtractsWork: 0.31,
	startsWithLargest: -0.45, endsWithSmallest: -0.37, endsByDoubling: -0.33,
	repeatedNumbers: -0.56, divisorNumbers: 0.17, handSize: -0.61,
}

func (f *features) cost(w *features) (cost float64) {
	for i := range f {
		cost += f[i] * w[i]
	}
	return cost
}

// describeValue sets the features of making a value, by whatever means.
func (f *features) describeValue(value Rat) {
	f[resultSize] = magnitude(value)
	f.set(makesFraction, !value.IsInt())
}

func (f *features) set(i feature, is bool) {
	if is {
		f[i] = 1
	}
}

// A rater weighs the steps of one hand. Of that, it needs only the smallest and the largest number.
type rater struct{ smallest, largest Rat }

func (h *hand) rater() rater {
	return rater{slices.MinFunc(h.leaves, byValue).value, slices.MaxFunc(h.leaves, byValue).value}
}

// stepFeatures describes the step that meets g by way w.
func (r *rater) stepFeatures(g *goal, w *way, isLast bool) (f features) {
	x, y := w.left.value, w.right.value
	has := func(n Rat) bool { return x.Equal(n) || y.Equal(n) }
	hasCard := func(n Rat) bool {
		return w.left.part.Size() == 1 && x.Equal(n) || w.right.part.Size() == 1 && y.Equal(n)
	}
	isSum := w.op == Add || w.op == Sub
	f.describeValue(g.value)
	switch w.op {
	case Add:
		f[adds] = 1
		f.set(doubles, x.Equal(y))
		f.set(carries, x.IsInt() && y.IsInt() && x.num%10+y.num%10 >= 10)
	case Sub:
		f[subtracts] = 1
		f.set(subtractsWork, w.right.part.Size() > 1)
		f.set(carries, x.IsInt() && y.IsInt() && x.num%10 < y.num%10)
	case Mul:
		f[multiplies] = 1
		f.set(endsByDoubling, isLast && has(Int(2)))
		if !isLast && !has(Int(1)) {
			f[productSize] = f[resultSize]
		}
	default:
		f[divides] = 1
	}
	f.set(scalesByOne, !isSum && !w.op.isUnary() && has(Int(1)))
	f.set(shiftsByOne, isSum && has(Int(1)))
	f.set(startsWithLargest, g.part.Size() == 2 && hasCard(r.largest))
	f.set(endsWithSmallest, isLast && hasCard(r.smallest))
	return f
}

// handFeatures describes what all paths to the target share.
func (h *hand) handFeatures(target Rat) (f features) {
	var sum Rat
	for i, leaf := range h.leaves {
		sum = sum.Add(leaf.value.Abs())
		quotient, err := target.Div(leaf.value)
		switch {
		case h.Repeats>>i&1 != 0:
			f[repeatedNumbers]++
		case err == nil && quotient.IsInt() && leaf.value.IsInt() && !leaf.value.isOne():
			f[divisorNumbers]++
		}
	}
	f[handSize] = min(magnitude(sum), 6) // it offsets the sizes of steps, and must not outgrow them
	return f
}

// magnitude is capped, as all vast numbers are alike to a player.
func magnitude(x Rat) float64 {
	if x.isWordInt() && abs(x.num) < int64(len(smallMagnitudes)) {
		return smallMagnitudes[abs(x.num)]
	}
	return min(math.Log1p(math.Abs(x.Float64())), 20)
}

// smallMagnitudes spares most steps a logarithm.
var smallMagnitudes = func() (logs [512]float64) {
	for n := range logs {
		logs[n] = math.Log1p(float64(n))
	}
	return logs
}()

// rank turns an effort, which is minus the logarithm of the ease, into a share from 0 to 1.
func rank(effort float64) float64 { return 1 / (1 + math.Exp(-effort)) }
