package make24

import (
	"cmp"
	"encoding"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"example.com/make24/internal/lazy"
	"golang.org/x/exp/constraints"
)

// A Rat is an exact, immutable rational number. The zero value is 0.
//
// Arithmetic does not allocate while numerators and denominators fit an int64,
// and moves to math/big when they do not, so it never overflows.
// The compiler refuses == on a Rat: use [Rat.Equal].
type Rat struct {
	_ [0]func()

	// Each value has one representation, in lowest terms. It is held in words
	// if both parts are within ±MaxInt64, so that negation is always safe.
	num      int64
	denLess1 int64    // one less than the denominator, so that the zero value is 0/1
	big      *big.Rat // nil unless the value is beyond words; never modified
}

// Int returns n as a Rat.
func Int[T constraints.Integer](n T) Rat {
	switch word := int64(n); {
	case n > 0 && word < 0:
		return Rat{big: new(big.Rat).SetUint64(uint64(n))}
	case word == math.MinInt64:
		return Rat{big: new(big.Rat).SetInt64(word)}
	default:
		return Rat{num: word}
	}
}

// Ints returns ns as Rats.
func Ints[T constraints.Integer](ns ...T) []Rat {
	rats := make([]Rat, len(ns))
	for i, n := range ns {
		rats[i] = Int(n)
	}
	return rats
}

// FromBig returns the value of x, which it does not retain. A nil x is 0.
func FromBig(x *big.Rat) Rat {
	if x == nil {
		return Rat{}
	}
	reduced := new(big.Rat).SetFrac(x.Num(), x.Denom()) // a caller may have set either part
	return fromParts(reduced.Num(), reduced.Denom())
}

// lowestTerms returns num/den, which must be coprime, with den positive.
func lowestTerms(num, den int64) Rat { return Rat{num: num, denLess1: den - 1} }

func (x Rat) den() int64 { return x.denLess1 + 1 }

// denominator is den for a value of any size.
func (x Rat) denominator() Rat {
	if x.big != nil {
		return fromParts(x.big.Denom(), bigOne)
	}
	return Rat{num: x.den()}
}

// Big returns x as a new [big.Rat].
func (x Rat) Big() *big.Rat { return new(big.Rat).Set(x.view()) }

// view returns x as a big.Rat that must not be modified.
func (x Rat) view() *big.Rat {
	if x.big != nil {
		return x.big
	}
	return big.NewRat(x.num, x.den())
}

// Int64 returns x, and whether it is an integer that fits an int64. If not, it returns 0.
func (x Rat) Int64() (int64, bool) {
	switch {
	case x.isWordInt():
		return x.num, true
	case x.IsInt() && x.big.Num().IsInt64():
		return x.big.Num().Int64(), true
	}
	return 0, false
}

// Float64 returns the float64 nearest to x.
func (x Rat) Float64() float64 {
	if x.big == nil && abs(x.num) <= exactInFloat && x.den() <= exactInFloat {
		return float64(x.num) / float64(x.den())
	}
	f, _ := x.view().Float64()
	return f
}

// exactInFloat is the largest integer up to which a float64 holds them all.
const exactInFloat = 1 << 53

// IsInt reports whether x is an integer.
func (x Rat) IsInt() bool {
	return x.denLess1 == 0 && (x.big == nil || x.big.IsInt())
}

// Sign returns -1, 0 or +1 as x is negative, zero or positive.
func (x Rat) Sign() int {
	if x.big != nil {
		return x.big.Sign()
	}
	return int(x.num>>63) | int(uint64(-x.num)>>63)
}

func (x Rat) isWordInt() bool { return x.denLess1 == 0 && x.big == nil }
func (x Rat) isZero() bool    { return x.num == 0 && x.big == nil }
func (x Rat) isOne() bool     { return x.num == 1 && x.denLess1 == 0 }

func isNegativeOrFraction(x Rat) bool { return x.Sign() < 0 || !x.IsInt() }

// Equal reports whether x and y are the same number.
func (x Rat) Equal(y Rat) bool {
	return x.num == y.num && x.denLess1 == y.denLess1 && equalBig(x.big, y.big)
}

func equalBig(x, y *big.Rat) bool {
	return x == y || x != nil && y != nil && x.Num().Cmp(y.Num()) == 0 && x.Denom().Cmp(y.Denom()) == 0
}

// Cmp returns -1, 0 or +1 as x is less than, equal to or greater than y.
func (x Rat) Cmp(y Rat) int {
	switch {
	case x.big != nil || y.big != nil:
		return x.view().Cmp(y.view())
	case x.denLess1 == y.denLess1 || x.Sign() != y.Sign():
		return cmp.Compare(x.num, y.num)
	}
	xHi, xLo := bits.Mul64(uint64(abs(x.num)), uint64(y.den()))
	yHi, yLo := bits.Mul64(uint64(abs(y.num)), uint64(x.den()))
	return x.Sign() * cmp.Or(cmp.Compare(xHi, yHi), cmp.Compare(xLo, yLo))
}

// Neg returns -x.
func (x Rat) Neg() Rat {
	if x.big != nil {
		return Rat{big: new(big.Rat).Neg(x.big)}
	}
	x.num = -x.num
	return x
}

// Abs returns |x|.
func (x Rat) Abs() Rat {
	if x.Sign() < 0 {
		return x.Neg()
	}
	return x
}

// Add returns x + y.
func (x Rat) Add(y Rat) Rat {
	if x.isWordInt() && y.isWordInt() {
		if sum, ok := addWords(x.num, y.num); ok {
			return Rat{num: sum}
		}
	} else if x.big == nil && y.big == nil {
		// Only a factor that the denominators share can cancel.
		xDen, yDen, shared := cancel(x.den(), y.den())
		left, ok1 := mulWords(x.num, yDen)
		right, ok2 := mulWords(y.num, xDen)
		sum, ok3 := addWords(left, right)
		num, shared, _ := cancel(sum, shared)
		den, ok4 := mulWords(xDen*shared, yDen)
		if ok1 && ok2 && ok3 && ok4 {
			return lowestTerms(num, den)
		}
	}
	return addBig(x, y)
}

// Sub returns x - y.
func (x Rat) Sub(y Rat) Rat { return x.Add(y.Neg()) }

// Mul returns x × y.
func (x Rat) Mul(y Rat) Rat {
	if x.isWordInt() && y.isWordInt() {
		if product, ok := mulWords(x.num, y.num); ok {
			return Rat{num: product}
		}
	} else if x.big == nil && y.big == nil {
		xNum, yDen, _ := cancel(x.num, y.den())
		yNum, xDen, _ := cancel(y.num, x.den())
		num, ok1 := mulWords(xNum, yNum)
		den, ok2 := mulWords(xDen, yDen)
		if ok1 && ok2 {
			return lowestTerms(num, den)
		}
	}
	return mulBig(x, y)
}

// Div returns x ÷ y, or [ErrDivisionByZero].
func (x Rat) Div(y Rat) (Rat, error) {
	if y.isZero() {
		return Rat{}, ErrDivisionByZero
	}
	return x.Mul(y.reciprocal()), nil
}

// reciprocal returns 1/x for x other than 0.
func (x Rat) reciprocal() Rat {
	if x.big != nil {
		return Rat{big: new(big.Rat).Inv(x.big)}
	}
	return lowestTerms(int64(x.Sign())*x.den(), abs(x.num))
}

// bitLen returns a count of bits that holds |numerator| + denominator. The
// bit lengths of some numbers add up to a bound on every numerator and denominator
// that + - * / can make of them, reduced or not.
func (x Rat) bitLen() int {
	if x.big != nil {
		return max(x.big.Num().BitLen(), x.big.Denom().BitLen()) + 1
	}
	return bits.Len64(uint64(abs(x.num)) + uint64(x.den()))
}

// cancel divides a and a positive b by their greatest common divisor.
func cancel(a, b int64) (aLeft, bLeft, divisor int64) {
	if b == 1 {
		return a, 1, 1
	}
	g := b
	for rest := uint64(abs(a)) % uint64(b); rest != 0; {
		if rest == 1 {
			return a, b, 1
		}
		g, rest = int64(rest), uint64(g)%rest
	}
	return a / g, b / g, g
}

// mulWords returns a × b, and whether it is within ±MaxInt64.
func mulWords(a, b int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(abs(a)), uint64(abs(b)))
	return a * b, hi|lo>>63 == 0
}

// addWords returns a + b, and whether it is within ±MaxInt64.
func addWords(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (a^sum)&(b^sum) >= 0 && sum != math.MinInt64
}

func abs(n int64) int64 { return max(n, -n) }

func oneIf(is bool) int32 {
	if is {
		return 1
	}
	return 0
}

// Arithmetic beyond words. big.Rat reduces each result by one gcd of its two parts, which is quadratic
// in their length. Henrici's algorithms cancel between the operands first, so that a step with one
// short operand stays linear, however long the other.

var bigOne = big.NewInt(1)

func addBig(x, y Rat) Rat {
	xNum, xDen := x.parts()
	yNum, yDen := y.parts()
	xDen, yDen, shared := cancelBig(xDen, yDen)
	sum := new(big.Int).Mul(xNum, yDen)
	sum.Add(sum, new(big.Int).Mul(yNum, xDen))
	num, shared, _ := cancelBig(sum, shared)
	den := new(big.Int).Mul(xDen, yDen)
	return fromParts(num, den.Mul(den, shared))
}

func mulBig(x, y Rat) Rat {
	xNum, xDen := x.parts()
	yNum, yDen := y.parts()
	xNum, yDen, _ = cancelBig(xNum, yDen)
	yNum, xDen, _ = cancelBig(yNum, xDen)
	return fromParts(new(big.Int).Mul(xNum, yNum), new(big.Int).Mul(xDen, yDen))
}

// parts returns the numerator and the denominator, which must not be modified.
func (x Rat) parts() (num, den *big.Int) {
	switch {
	case x.big != nil:
		return x.big.Num(), x.big.Denom()
	case x.denLess1 == 0:
		return big.NewInt(x.num), bigOne
	}
	return big.NewInt(x.num), big.NewInt(x.den())
}

// fromParts returns num/den, which must be coprime, with den positive.
func fromParts(num, den *big.Int) Rat {
	if num.BitLen() < 64 && den.BitLen() < 64 {
		return lowestTerms(num.Int64(), den.Int64())
	}
	x := new(big.Rat).SetInt(num)
	x.Denom().Set(den) // a reference, and the one way to set it without another gcd
	return Rat{big: x}
}

// cancelBig is cancel beyond words. It modifies nothing, and may return its arguments.
func cancelBig(a, b *big.Int) (aLeft, bLeft, divisor *big.Int) {
	if b.Cmp(bigOne) == 0 {
		return a, b, bigOne
	}
	divisor = new(big.Int).GCD(nil, nil, a, b)
	if divisor.Cmp(bigOne) == 0 {
		return a, b, divisor
	}
	return new(big.Int).Quo(a, divisor), new(big.Int).Quo(b, divisor), divisor
}

// pow returns x^y, if that is rational with both parts under 2^63. A fractional
// exponent needs a base of 0 or more, and zero has only positive powers.
func (x Rat) pow(y Rat) (Rat, bool) {
	switch {
	case x.isZero():
		return x, y.Sign() > 0
	case x.isOne() || y.isZero():
		return Int(1), true
	case x.Sign() < 0 && !y.IsInt():
		return Rat{}, false
	case x.Equal(Int(-1)):
		return Int(1 - 2*int(y.view().Num().Bit(0))), true
	case y.big != nil || abs(y.num) > 62:
		return Rat{}, false
	}
	base, ok := x.root(y.den())
	if !ok || base.big != nil {
		return Rat{}, false
	}
	if y.num < 0 {
		base = base.reciprocal()
	}
	num, ok1 := powWord(base.num, abs(y.num))
	den, ok2 := powWord(base.den(), abs(y.num))
	return lowestTerms(num, den), ok1 && ok2
}

// root returns the nth root of x, if that is rational. Only the first root of a negative number is.
func (x Rat) root(n int64) (Rat, bool) {
	switch {
	case n == 1 || x.isZero() || x.isOne():
		return x, true
	case x.Sign() < 0 || n > int64(x.bitLen()):
		return Rat{}, false
	case x.big == nil:
		num, ok := rootWord(x.num, n)
		if !ok {
			return Rat{}, false
		}
		den, ok := rootWord(x.den(), n)
		return lowestTerms(num, den), ok
	}
	if n%2 == 0 && !(mayBeSquare(x.big.Num()) && mayBeSquare(x.big.Denom())) {
		return Rat{}, false
	}
	num, ok := rootBig(x.big.Num(), n)
	if !ok {
		return Rat{}, false
	}
	den, ok := rootBig(x.big.Denom(), n)
	return fromParts(num, den), ok
}

// mayBeSquare rules out most positive numbers that are no square: without its pairs of twos, a square is 1 modulo 8.
func mayBeSquare(x *big.Int) bool {
	twos := int(x.TrailingZeroBits())
	return twos%2 == 0 && x.Bit(twos+1) == 0 && x.Bit(twos+2) == 0
}

// powWord returns base^n for a small n, and whether it is within ±MaxInt64.
func powWord(base, n int64) (power int64, ok bool) {
	for power, ok = 1, true; n > 0 && ok; n-- {
		power, ok = mulWords(power, base)
	}
	return power, ok
}

// rootWord returns the nth root of a positive x, and whether it is exact.
// The root is under 2^32, far within what the floating-point guess gets right.
func rootWord(x, n int64) (int64, bool) {
	root := math.Sqrt(float64(x))
	if n != 2 {
		root = math.Pow(float64(x), 1/float64(n))
	}
	guess := int64(math.Round(root))
	power, ok := powWord(guess, n)
	return guess, ok && power == x
}

// rootBig returns the nth root of a positive x, rounded down, and whether it is exact.
// Newton's method comes down to it from above.
func rootBig(x *big.Int, n int64) (*big.Int, bool) {
	degree, lower := big.NewInt(n), big.NewInt(n-1)
	root := rootCeiling(x, n)
	for {
		next := new(big.Int).Exp(root, lower, nil)
		next.Quo(x, next).Add(next, new(big.Int).Mul(lower, root)).Quo(next, degree)
		if next.Cmp(root) >= 0 {
			return root, next.Exp(root, degree, nil).Cmp(x) == 0
		}
		root = next
	}
}

// rootCeiling returns a little more than the nth root of a positive x. From further
// off, each round of Newton's method would take away only an nth of the guess.
func rootCeiling(x *big.Int, n int64) *big.Int {
	const margin = 1 + 1e-7 // far beyond the rounding of the logarithm
	mantissa := new(big.Float)
	exponent := new(big.Float).SetInt(x).MantExp(mantissa)
	m, _ := mantissa.Float64()
	whole, fraction := math.Modf((float64(exponent) + math.Log2(m)) / float64(n))
	guess, _ := new(big.Float).SetMantExp(big.NewFloat(math.Exp2(fraction)*margin), int(whole)).Int(nil)
	return guess.Add(guess, big.NewInt(1))
}

// ParseRat reads an integer (7, -3), a fraction (8/3) or a decimal (2.5, 1e3), exactly.
// Malformed text gives [ErrInvalid], and a numerator or denominator of more than 100 digits [ErrLimit].
func ParseRat(s string) (Rat, error) { return parseRat(s, maxDigits) }

// maxExponent keeps a few bytes from standing for a long number. It covers every float64.
const maxExponent = 400

// ratSyntax matches a fraction or a decimal, and captures the digits of an exponent.
var ratSyntax = lazy.Regexp(`^[+-]?(?:\d+/\d+|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?(\d+))?)$`)

func parseRat(s string, mostDigits int) (Rat, error) {
	if len(s) < 19 {
		if n, err := strconv.ParseInt(s, 10, 64); err == nil {
			return Int(n), nil
		}
	}
	tooLong := func(most int) error { return LimitDigits.errorf(most, "%s has more than %d digits", excerpt(s), most) }
	if len(s) > 2*mostDigits+len("-/") {
		return Rat{}, tooLong(mostDigits)
	}
	match := ratSyntax().FindStringSubmatch(s)
	if match == nil {
		return Rat{}, fmt.Errorf("%w: %s is not a number", ErrInvalid, excerpt(s))
	}
	exponent, _ := strconv.Atoi(match[1])                             // 0 if absent, MaxInt if vast
	if most := min(mostDigits, maxExponent); exponent > most+len(s) { // too large for the digits before it to make up for
		return Rat{}, tooLong(most)
	}
	// In a fraction, big.Rat would take a leading 0 for octal; in a decimal it does not.
	numText, denText, isFraction := strings.Cut(s, "/")
	x, _ := new(big.Rat).SetString(numText)
	if isFraction {
		d, _ := new(big.Rat).SetString(denText)
		if d.Sign() == 0 {
			return Rat{}, fmt.Errorf("%w: %s is a %w", ErrInvalid, excerpt(s), ErrDivisionByZero)
		}
		x.Quo(x, d)
	}
	if max(countDigits(x.Num()), countDigits(x.Denom())) > mostDigits {
		return Rat{}, tooLong(mostDigits)
	}
	return fromParts(x.Num(), x.Denom()), nil
}

func countDigits(n *big.Int) int { return len(strings.TrimPrefix(n.String(), "-")) }

// String returns x in lowest terms: 7, -3, 8/3.
func (x Rat) String() string { return string(x.appendTo(make([]byte, 0, 24))) }

func (x Rat) appendTo(b []byte) []byte {
	if x.big != nil {
		return append(b, x.big.RatString()...)
	}
	b = strconv.AppendInt(b, x.num, 10)
	if !x.IsInt() {
		b = strconv.AppendInt(append(b, '/'), x.den(), 10)
	}
	return b
}

// appendKey appends bytes that identify x, and that start no other number's key.
func (x Rat) appendKey(b []byte) []byte {
	if x.big != nil {
		return append(x.appendTo(append(b, 0)), ';')
	}
	return binary.AppendVarint(binary.AppendUvarint(b, uint64(x.den())), x.num)
}

// MarshalText returns the same text as [Rat.String].
func (x Rat) MarshalText() ([]byte, error) { return x.appendTo(nil), nil }

// maxStoredDigits is more than the value of any answer has: 20! * 20! * ... gains under 5 digits a byte.
const maxStoredDigits = 5 * maxTextBytes

// UnmarshalText reads what [ParseRat] does. It takes up to 50,000 digits, so
// that any value that a puzzle or an answer can reach may be stored and read back.
// An exponent, which this package never writes, may add up to 400 of them.
func (x *Rat) UnmarshalText(text []byte) error {
	return unmarshalWith(func(s string) (Rat, error) { return parseRat(s, maxStoredDigits) }, text, x)
}

// unmarshalWith sets the value to what parse makes of the text. An error leaves it as it is.
func unmarshalWith[T any](parse func(string) (T, error), text []byte, value *T) error {
	parsed, err := parse(string(text))
	if err == nil {
		*value = parsed
	}
	return err
}

// MarshalJSON returns a JSON number if x is an integer within ±2^53, which
// every JSON reader holds exactly, and otherwise a string such as "8/3".
func (x Rat) MarshalJSON() ([]byte, error) {
	if x.big == nil && x.IsInt() && abs(x.num) <= exactInFloat {
		return strconv.AppendInt(make([]byte, 0, 8), x.num, 10), nil
	}
	return append(x.appendTo([]byte{'"'}), '"'), nil
}

// UnmarshalJSON reads a JSON number or string, exactly. A null leaves x as it is.
func (x *Rat) UnmarshalJSON(data []byte) error { return unmarshalScalar(data, x) }

// unmarshalScalar reads a JSON number or string as text. A null leaves the value as it is.
func unmarshalScalar(data []byte, value encoding.TextUnmarshaler) error {
	text := string(data)
	if text == "null" {
		return nil
	}
	if strings.HasPrefix(text, `"`) {
		if err := json.Unmarshal(data, &text); err != nil {
			return fmt.Errorf("%w: %w", ErrInvalid, err)
		}
	}
	return value.UnmarshalText([]byte(text))
}
