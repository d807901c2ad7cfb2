package make24

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// ParseRat reads an integer (7, -3), a fraction (8/3) or a decimal (2.5, 1e3), exactly.
// Malformed text gives [ErrInvalid], and a numerator or denominator of more than 100 digits [ErrLimit].
func ParseRat(s string) (Rat, error) { return parseRat(s, maxDigits) }

// ratSyntax matches a fraction or a decimal, and captures the digits of an exponent.
var ratSyntax = regexp.MustCompile(`^[+-]?(?:\d+/\d+|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?(\d+))?)$`)

func parseRat(s string, mostDigits int) (Rat, error) {
	if len(s) < 19 {
		if n, err := strconv.ParseInt(s, 10, 64); err == nil {
			return Int(n), nil
		}
	}
	tooLong := func() error {
		return fmt.Errorf("%w: %s has more than %d digits", ErrLimit, excerpt(s), mostDigits)
	}
	if len(s) > 2*mostDigits+len("-/") {
		return Rat{}, tooLong()
	}
	match := ratSyntax.FindStringSubmatch(s)
	if match == nil {
		return Rat{}, fmt.Errorf("%w: %s is not a number", ErrInvalid, excerpt(s))
	}
	exponent, _ := strconv.Atoi(match[1]) // 0 if absent, MaxInt if vast
	if exponent > mostDigits+len(s) {     // too large for the digits before it to make up for
		return Rat{}, tooLong()
	}
	// In a fraction, big.Rat would take a leading 0 for octal; in a decimal it does not.
	numText, denText, isFraction := strings.Cut(s, "/")
	x, _ := new(big.Rat).SetString(numText)
	if isFraction {
		d, _ := new(big.Rat).SetString(denText)
		if d.Sign() == 0 {
			return Rat{}, fmt.Errorf("%w: %s divides by zero", ErrInvalid, excerpt(s))
		}
		x.Quo(x, d)
	}
	if max(countDigits(x.Num()), countDigits(x.Denom())) > mostDigits {
		return Rat{}, tooLong()
	}
	return adopt(x), nil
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
func (x *Rat) UnmarshalText(text []byte) error {
	parsed, err := parseRat(string(text), maxStoredDigits)
	if err == nil {
		*x = parsed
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
func (x *Rat) UnmarshalJSON(data []byte) error {
	text := string(data)
	if text == "null" {
		return nil
	}
	if strings.HasPrefix(text, `"`) {
		if err := json.Unmarshal(data, &text); err != nil {
			return fmt.Errorf("%w: %w", ErrInvalid, err)
		}
	}
	return x.UnmarshalText([]byte(text))
}
