package main

import (
	"fmt"
	"slices"

	"example.com/make24"
)

// sampleSteps show each operator at work, with a result that is even and positive where it can be.
var sampleSteps = []struct {
	op         make24.Op
	step, next string // next puts the operator to a step's result
}{
	{make24.Add, "8 + 4", "(%s) + 2"},
	{make24.Sub, "8 - 4", "(%s) - 2"},
	{make24.Div, "8 / 4", "(%s) / 2"},
	{make24.Pow, "4 ^ 2", "(%s) ^ 2"},
	{make24.Mul, "8 * 4", "(%s) * 2"},
	{make24.Sqrt, "sqrt(16)", ""},
	{make24.Factorial, "3!", ""},
	{make24.Neg, "-(4)", ""},
}

// sampleStep returns a step that uses an allowed operator.
func sampleStep(ops make24.OpSet) string {
	for _, s := range sampleSteps {
		if ops.Has(s.op) {
			return s.step
		}
	}
	return ""
}

// sampleAnswer returns that step and, if the operators allow, another.
func sampleAnswer(ops make24.OpSet) string {
	for _, s := range slices.Backward(sampleSteps) {
		if ops.Has(s.op) && s.next != "" {
			return fmt.Sprintf(s.next, sampleStep(ops))
		}
	}
	return sampleStep(ops)
}
