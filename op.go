package make24

import (
	"fmt"
	"iter"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// An Op is what a node of an [Expr] does.
type Op uint8

// The operators. The classic game has Add, Sub, Mul and Div. Those from Sqrt on take one operand.
const (
	Number Op = iota // no operator: a number of the puzzle, or several joined
	Add
	Sub
	Mul
	Div
	Pow             // exact power
	Sqrt            // exact square root
	Neg             // negation
	Factorial       // of a whole number from 0 to 20
	DoubleFactorial // of a whole number from 0 to 33: 7!! is 7 × 5 × 3 × 1

	opCount = iota
)

// An operator is all that the package knows about an Op.
type operator struct {
	sign     string // in an OpSet
	written  string // in an expression
	operands int
	family   Op // Add for + and -, Mul for * and /, and otherwise the operator itself
	traits   trait

	// apply returns x op y, if that has an exact value. With one operand, it ignores y.
	apply func(x, y Rat) (Rat, bool)

	// left and right are the inverses: what that operand must be, given the other and the result.
	left, right inverse

	grouping grouping    // of its result
	takes    [2]grouping // the loosest left and right operands that need no brackets
}

// A trait is a fact about an operator that some search must allow for.
type trait uint8

const (
	fillsWord    trait = 1 << iota // its result must fit an int64, and may fill one however short the operands are
	takesRoot                      // its result may be irrational, and is then no legal step
	undoesItself                   // applied twice, it changes nothing
)

// operators has a row for each Op. To add one, see docs/architecture.md.
var operators = [opCount]operator{
	Number:          {"number", "", 0, Number, 0, nil, nil, nil, asNumber, [2]grouping{}},
	Add:             {"+", "+", 2, Add, 0, applyAdd, missingTerm, missingTerm, asSum, [2]grouping{asSum, asSum}},
	Sub:             {"-", "-", 2, Add, 0, applySub, missingMinuend, missingSubtrahend, asSum, [2]grouping{asSum, asProduct}},
	Mul:             {"*", "*", 2, Mul, 0, applyMul, missingFactor, missingFactor, asProduct, [2]grouping{asProduct, asProduct}},
	Div:             {"/", "/", 2, Mul, 0, applyDiv, missingDividend, missingDivisor, asProduct, [2]grouping{asProduct, asPower}},
	Pow:             {"^", "^", 2, Pow, fillsWord | takesRoot, Rat.pow, missingBase, missingExponent, asPower, [2]grouping{asFactorial, asPower}},
	Sqrt:            {"√", "√", 1, Sqrt, takesRoot, applySqrt, missingRadicand, nil, asNumber, [2]grouping{asSum}},
	Neg:             {"~", "-", 1, Neg, undoesItself, applyNeg, missingNegative, nil, asPower, [2]grouping{asProduct}},
	Factorial:       {"!", "!", 1, Factorial, fillsWord, applyFactorial, missingFactorial, nil, asFactorial, [2]grouping{asNumber}},
	DoubleFactorial: {"‼", "!!", 1, DoubleFactorial, fillsWord, applyDoubleFactorial, missingDoubleFactorial, nil, asFactorial, [2]grouping{asNumber}},
}

func applyAdd(x, y Rat) (Rat, bool)  { return x.Add(y), true }
func applySub(x, y Rat) (Rat, bool)  { return x.Sub(y), true }
func applyMul(x, y Rat) (Rat, bool)  { return x.Mul(y), true }
func applySqrt(x, _ Rat) (Rat, bool) { return x.root(2) }
func applyNeg(x, _ Rat) (Rat, bool)  { return x.Neg(), true }

func applyDiv(x, y Rat) (Rat, bool) {
	quotient, err := x.Div(y)
	return quotient, err == nil
}

// These are the last numbers whose factorial and double factorial fit an int64.
const maxFactorial, maxDoubleFactorial = 20, 33

func applyFactorial(x, _ Rat) (Rat, bool)       { return multifactorial(x, 1, maxFactorial) }
func applyDoubleFactorial(x, _ Rat) (Rat, bool) { return multifactorial(x, 2, maxDoubleFactorial) }

// multifactorial returns x × (x - stride) × (x - 2 stride) × ..., if x is a whole number from 0 to the most.
func multifactorial(x Rat, stride, most int64) (Rat, bool) {
	if !x.isWordInt() || x.num < 0 || x.num > most {
		return Rat{}, false
	}
	product := int64(1)
	for n := x.num; n > 1; n -= stride {
		product *= n
	}
	return Int(product), true
}

// String returns the operator's sign in an [OpSet]: one of + - * / ^ √ ~ ! ‼. For [Number], it is "number".
func (op Op) String() string {
	if op >= opCount {
		return fmt.Sprintf("Op(%d)", uint8(op))
	}
	return operators[op].sign
}

// MarshalText returns the same text as [Op.String].
func (op Op) MarshalText() ([]byte, error) { return []byte(op.String()), nil }

// UnmarshalText reads what [Op.String] returns, or the value of the constant in digits, as earlier releases stored it.
func (op *Op) UnmarshalText(text []byte) error {
	for known := range Op(opCount) {
		if string(text) == known.String() || string(text) == strconv.Itoa(int(known)) {
			*op = known
			return nil
		}
	}
	return fmt.Errorf("%w: %s is not an operator", ErrInvalid, excerpt(string(text)))
}

// UnmarshalJSON reads a JSON string or number as [Op.UnmarshalText] does. A null leaves op as it is.
func (op *Op) UnmarshalJSON(data []byte) error { return unmarshalScalar(data, op) }

// Operands returns how many operands op takes: 1 or 2, or 0 if it is no operator.
func (op Op) Operands() int {
	if op >= opCount {
		return 0
	}
	return operators[op].operands
}

// apply returns x op y, if that has an exact value. An operator with one operand ignores y.
func (op Op) apply(x, y Rat) (Rat, bool) { return operators[op].apply(x, y) }

func (op Op) isUnary() bool      { return operators[op].operands == 1 }
func (op Op) family() Op         { return operators[op].family }
func (op Op) commutes() bool     { return op == Add || op == Mul }
func (op Op) isArithmetic() bool { return OpSet{}.Has(op) }

// has reports whether op has any of the traits.
func (op Op) has(traits trait) bool { return operators[op].traits&traits != 0 }

// An OpSet is a set of operators. The zero value stands for + - * /.
type OpSet struct {
	toggled opBits // the operators in which the set differs from + - * /
}

// opBits has a bit for each Op. With too many of those, everyBit does not compile.
type opBits uint16

const (
	classicBits opBits = 1<<Add | 1<<Sub | 1<<Mul | 1<<Div
	everyBit    opBits = 1<<opCount - 1<<Add
)

func opSetOf(b opBits) OpSet { return OpSet{b ^ classicBits} }
func (s OpSet) bits() opBits { return s.toggled ^ classicBits }

// Ops returns the set of the given operators. It ignores values that are not operators.
// A puzzle with the empty set is invalid.
func Ops(ops ...Op) OpSet {
	var b opBits
	for _, op := range ops {
		b |= 1 << op
	}
	return opSetOf(b & everyBit)
}

// everyOp is the set of all operators.
func everyOp() OpSet { return opSetOf(everyBit) }

// ParseOps reads a set of operators written as their signs, such as "+-*/^√~!‼", where ~ is negation.
// It also takes x × ÷ − ** !! and the word sqrt, and skips spaces and commas. So "!,!!" is both factorials.
func ParseOps(s string) (OpSet, error) {
	var ops []Op
	plain := strings.NewReplacer("**", "^", "!!", "‼", "sqrt", "√", "x", "*", "×", "*", "÷", "/", "−", "-", " ", "", ",", "")
	for _, sign := range plain.Replace(s) {
		op := slices.IndexFunc(operators[:], func(o operator) bool { return o.sign == string(sign) })
		if op < 0 {
			return OpSet{}, fmt.Errorf("%w: %q is not one of the operators %v", ErrInvalid, sign, everyOp())
		}
		ops = append(ops, Op(op))
	}
	if len(ops) == 0 {
		return OpSet{}, fmt.Errorf("%w: no operator given; choose from %v", ErrInvalid, everyOp())
	}
	return Ops(ops...), nil
}

// Has reports whether op is in the set.
func (s OpSet) Has(op Op) bool { return s.bits()>>op&1 != 0 }

// Equal is ==, for packages that compare values by that method.
func (s OpSet) Equal(t OpSet) bool { return s == t }

// All yields the operators of the set, in the order of their constants.
func (s OpSet) All() iter.Seq[Op] {
	return func(yield func(Op) bool) {
		for rest := s.bits(); rest != 0 && yield(Op(bits.TrailingZeros16(uint16(rest)))); {
			rest &= rest - 1
		}
	}
}

// String returns the signs of the operators, such as "+-*/".
func (s OpSet) String() (signs string) {
	for op := range s.All() {
		signs += op.String()
	}
	return signs
}

// MarshalText returns the same text as [OpSet.String].
func (s OpSet) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what [ParseOps] does.
func (s *OpSet) UnmarshalText(text []byte) error { return unmarshalWith(ParseOps, text, s) }

func (s OpSet) isEmpty() bool   { return s.bits() == 0 }
func (s OpSet) isClassic() bool { return s == OpSet{} }

// arithmetic returns the set without its operators beyond + - * /.
func (s OpSet) arithmetic() OpSet { return opSetOf(s.bits() & classicBits) }

// isArithmetic reports whether the set has nothing but some of + - * /.
func (s OpSet) isArithmetic() bool { return s == s.arithmetic() }

// unary returns those operators of the set that take one operand.
func (s OpSet) unary() OpSet {
	var b opBits
	for op := range s.All() {
		if op.isUnary() {
			b |= 1 << op
		}
	}
	return opSetOf(b)
}

// anyHas reports whether some operator of the set has any of the traits.
func (s OpSet) anyHas(traits trait) bool {
	for op := range s.All() {
		if op.has(traits) {
			return true
		}
	}
	return false
}

// leadsTo reports whether x is a wanted integer, or a chain of the set's operators makes one of it.
// They must all be unary. None of those makes an integer of a fraction.
func (s OpSet) leadsTo(x Rat, isWanted func(int64) bool) bool {
	return x.IsInt() && s.leadsOnTo(Number, x, isWanted)
}

// leadsOnTo is leadsTo for an integer that the last operator has made.
func (s OpSet) leadsOnTo(last Op, x Rat, isWanted func(int64) bool) bool {
	if n, fits := x.Int64(); fits && isWanted(n) {
		return true
	}
	for op := range s.All() {
		if op == last && op.has(undoesItself) {
			continue
		}
		if y, ok := op.apply(x, Rat{}); ok && !y.Equal(x) && s.leadsOnTo(op, y, isWanted) {
			return true
		}
	}
	return false
}

// An inverse works out one operand of a step from the other operand and the result. It may name
// an operand that turns out not to make the result, but it never leaves out one that does.
type inverse func(other, result Rat) (Rat, match)

// A match says which operands an inverse names.
type match uint8

const (
	noneFits       match = iota
	oneFits              // the one returned
	eitherSignFits       // that one, or its negative
	anyMayFit            // as in 0 * x = 0
)

// anyIf is the outcome when the operand makes no difference to the result.
func anyIf(isResult bool) (Rat, match) {
	if isResult {
		return Rat{}, anyMayFit
	}
	return Rat{}, noneFits
}

func missingTerm(other, sum Rat) (Rat, match)          { return sum.Sub(other), oneFits }
func missingMinuend(y, difference Rat) (Rat, match)    { return difference.Add(y), oneFits }
func missingSubtrahend(x, difference Rat) (Rat, match) { return x.Sub(difference), oneFits }
func missingDividend(y, quotient Rat) (Rat, match)     { return quotient.Mul(y), oneFits }
func missingRadicand(_, root Rat) (Rat, match)         { return root.Mul(root), oneFits }
func missingNegative(_, result Rat) (Rat, match)       { return result.Neg(), oneFits }

func missingFactor(other, product Rat) (Rat, match) {
	if other.isZero() {
		return anyIf(product.isZero())
	}
	return product.Mul(other.reciprocal()), oneFits
}

func missingDivisor(x, quotient Rat) (Rat, match) { return missingFactor(quotient, x) }

func missingFactorial(_, result Rat) (Rat, match)       { return missingMultifactorial(result, 1) }
func missingDoubleFactorial(_, result Rat) (Rat, match) { return missingMultifactorial(result, 2) }

// missingMultifactorial names 0 for the result 1. It leaves out 1! = 1, as no search takes a step that changes nothing.
func missingMultifactorial(result Rat, stride int64) (Rat, match) {
	rest, isInt := result.Int64()
	if isInt && rest == 1 {
		return Rat{}, oneFits
	}
	for n := 2 + rest&1; isInt && rest > 0 && rest%n == 0; n += stride { // an odd result has only odd factors
		if rest == n {
			return Int(n), oneFits
		}
		rest /= n
	}
	return Rat{}, noneFits
}

// maxValueBits is more bits than any value of a puzzle has in its numerator or denominator.
const maxValueBits = 1 << 14

func missingBase(y, power Rat) (Rat, match) {
	size := power.Abs()
	switch {
	case y.isZero():
		return anyIf(power.isOne())
	case size.isZero():
		return size, oneFits
	case size.isOne():
		return size, eitherSignFits
	case size.big != nil || y.big != nil || y.den() > maxValueBits:
		return Rat{}, noneFits
	}
	// x^(p/q) is the power just if x is the qth power of its pth root.
	root, ok := size.root(abs(y.num))
	if !ok || int64(root.bitLen()-2)*y.den() > maxValueBits {
		return Rat{}, noneFits
	}
	if y.num < 0 {
		root = root.reciprocal()
	}
	if x, inWords := root.pow(Int(y.den())); inWords {
		return x, eitherSignFits
	}
	raise := func(n int64) *big.Int { return new(big.Int).Exp(big.NewInt(n), big.NewInt(y.den()), nil) }
	return fromParts(raise(root.num), raise(root.den())), oneFits
}

func missingExponent(x, power Rat) (Rat, match) {
	switch {
	case x.isZero() || x.Abs().isOne():
		return anyIf(power.Abs().Equal(x.Abs()))
	case power.isOne():
		return Rat{}, oneFits
	case power.isZero() || power.big != nil || power.Abs().isOne():
		return Rat{}, noneFits
	case x.big != nil:
		return Rat{}, anyMayFit
	}
	// The larger of a numerator and a denominator is raised to the same power as the fraction.
	y, ok := logarithm(max(abs(x.num), x.den()), max(abs(power.num), power.den()))
	if !ok {
		return Rat{}, noneFits
	}
	return y, eitherSignFits
}

// logarithm returns the logarithm of n to a base above 1, if it is rational. This is Euclid's algorithm, on the exponents.
func logarithm(base, n int64) (Rat, bool) {
	switch {
	case n == 1:
		return Rat{}, true
	case n < base:
		log, ok := logarithm(n, base)
		if !ok {
			return Rat{}, false
		}
		return log.reciprocal(), true
	case n%base != 0:
		return Rat{}, false
	}
	log, ok := logarithm(base, n/base)
	return log.Add(Int(1)), ok
}
