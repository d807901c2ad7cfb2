package make24

import "fmt"

// An Op is what a node of an [Expr] does.
type Op uint8

// The operators. The classic game has the first four; the last three take one operand.
const (
	Number Op = iota // no operator: a number of the puzzle, or several joined
	Add
	Sub
	Mul
	Div
	Pow       // exact power
	Sqrt      // exact square root
	Neg       // negation
	Factorial // of a whole number from 0 to 20

	opCount = iota
)

// An operator is all that the package knows about an Op.
type operator struct {
	sign       string // in an OpSet
	operands   int
	precedence int // the higher binds tighter
	family     Op  // Add for + and -, Mul for * and /, and otherwise the operator itself

	// apply returns x op y, if that has an exact value. With one operand, it ignores y.
	apply func(x, y Rat) (Rat, bool)

	// left and right are the inverses: what that operand must be, given the other and the result.
	left, right inverse
}

// operators has a row for each Op. To add one, see docs/architecture.md.
var operators = [opCount]operator{
	Number:    {"number", 0, 6, Number, nil, nil, nil},
	Add:       {"+", 2, 1, Add, applyAdd, missingTerm, missingTerm},
	Sub:       {"-", 2, 1, Add, applySub, missingMinuend, missingSubtrahend},
	Mul:       {"*", 2, 2, Mul, applyMul, missingFactor, missingFactor},
	Div:       {"/", 2, 2, Mul, applyDiv, missingDividend, missingDivisor},
	Pow:       {"^", 2, 3, Pow, Rat.pow, missingBase, missingExponent},
	Sqrt:      {"√", 1, 5, Sqrt, applySqrt, missingRadicand, nil},
	Neg:       {"~", 1, 0, Neg, applyNeg, missingNegative, nil}, // the lowest, so that 2 * (-3) keeps its brackets
	Factorial: {"!", 1, 4, Factorial, applyFactorial, missingFactorial, nil},
}

func applyAdd(x, y Rat) (Rat, bool)  { return x.Add(y), true }
func applySub(x, y Rat) (Rat, bool)  { return x.Sub(y), true }
func applyMul(x, y Rat) (Rat, bool)  { return x.Mul(y), true }
func applySqrt(x, _ Rat) (Rat, bool) { return x.root(2) }
func applyNeg(x, _ Rat) (Rat, bool)  { return x.Neg(), true }

func applyDiv(x, y Rat) (Rat, bool) {
	if y.isZero() {
		return Rat{}, false
	}
	return x.Mul(y.reciprocal()), true
}

// maxFactorial is the last number whose factorial fits a word.
const maxFactorial = 20

func applyFactorial(x, _ Rat) (Rat, bool) {
	n, isInt := x.Int64()
	if !isInt || n < 0 || n > maxFactorial {
		return Rat{}, false
	}
	product := int64(1)
	for ; n > 1; n-- {
		product *= n
	}
	return Int(product), true
}

// String returns the operator's sign in an [OpSet]: one of + - * / ^ √ ~ !.
func (op Op) String() string {
	if op >= opCount {
		return fmt.Sprintf("Op(%d)", uint8(op))
	}
	return operators[op].sign
}

// apply returns x op y, if that has an exact value. An operator with one operand ignores y.
func (op Op) apply(x, y Rat) (Rat, bool) { return operators[op].apply(x, y) }

// mayMake reports false only if x op y is not the result. It cross-multiplies, which is far quicker than reducing
// a fraction. An overflow does no harm: products that are equal are also equal modulo 2^64.
func (op Op) mayMake(x, y, result *Rat) bool {
	if x.big != nil || y.big != nil || result.big != nil {
		return true
	}
	p, q, den := x.num*y.den(), y.num*x.den(), x.den()*y.den()
	switch op {
	case Add:
		return (p+q)*result.den() == result.num*den
	case Sub:
		return (p-q)*result.den() == result.num*den
	case Mul:
		return x.num*y.num*result.den() == result.num*den
	case Div:
		return p*result.den() == result.num*q
	}
	return true
}

// mayMakeAnyhow is mayMake for all of + - * /, with x and y either way round.
func mayMakeAnyhow(x, y, result *Rat) bool {
	if x.big != nil || y.big != nil || result.big != nil {
		return true
	}
	p, q := x.num*y.den()*result.den(), y.num*x.den()*result.den()
	goal := result.num * x.den() * y.den()
	return p+q == goal || p-q == goal || q-p == goal || x.num*y.num*result.den() == goal ||
		p == result.num*y.num*x.den() || q == result.num*x.num*y.den()
}

func (op Op) isUnary() bool  { return operators[op].operands == 1 }
func (op Op) family() Op     { return operators[op].family }
func (op Op) commutes() bool { return op == Add || op == Mul }
