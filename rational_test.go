package make24_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"strings"
	"testing"

	. "example.com/make24"
)

// checkRat fails unless x is want, in the one representation that want has.
func checkRat(t *testing.T, what string, x Rat, want *big.Rat) {
	t.Helper()
	fitsWords := want.Num().BitLen() < 64 && want.Denom().BitLen() < 64
	if x.String() != want.RatString() || !x.Equal(FromBig(want)) || fitsWords != IsInWords(x) ||
		x.Sign() != want.Sign() || x.IsInt() != want.IsInt() {
		t.Errorf("%s = %#v, want %v", what, x, want)
	}
}

// FuzzRat pits Rat against big.Rat. The second operand is also tried squared, which takes it beyond words.
func FuzzRat(f *testing.F) {
	edges := []int64{0, 1, -1, 6, 1 << 32, 3037000500, 1<<53 + 1, math.MaxInt64, -math.MaxInt64, math.MinInt64}
	for i, a := range edges {
		for j, b := range edges {
			f.Add(a, int64(1), b, int64(1))
			f.Add(a, b, edges[(i+j)%len(edges)], edges[(3*i+j+1)%len(edges)])
		}
	}
	f.Fuzz(func(t *testing.T, a, b, c, d int64) {
		x, err1 := Int(a).Div(Int(b))
		y, err2 := Int(c).Div(Int(d))
		if errors.Is(err1, ErrDivisionByZero) != (b == 0) || errors.Is(err2, ErrDivisionByZero) != (d == 0) {
			t.Fatalf("dividing by %d and %d gives %v and %v", b, d, err1, err2)
		} else if b == 0 || d == 0 {
			return
		}
		p := new(big.Rat).SetFrac(big.NewInt(a), big.NewInt(b))
		checkRat(t, "x", x, p)
		checkRat(t, "-x", x.Neg(), new(big.Rat).Neg(p))
		checkRat(t, "|x|", x.Abs(), new(big.Rat).Abs(p))
		if want, _ := p.Float64(); x.Float64() != want {
			t.Errorf("%v as a float is %v, want %v", x, x.Float64(), want)
		}
		if n, ok := x.Int64(); ok != (p.IsInt() && p.Num().IsInt64()) || ok && n != p.Num().Int64() {
			t.Errorf("%v as an int64 is %v, %v", x, n, ok)
		}
		for _, y := range []Rat{y, y.Mul(y)} {
			q := y.Big()
			checkRat(t, "x + y", x.Add(y), new(big.Rat).Add(p, q))
			checkRat(t, "x - y", x.Sub(y), new(big.Rat).Sub(p, q))
			checkRat(t, "x * y", x.Mul(y), new(big.Rat).Mul(p, q))
			if quotient, err := x.Div(y); err == nil {
				checkRat(t, "x / y", quotient, new(big.Rat).Quo(p, q))
			}
			checkRat(t, "y - y", y.Sub(y), new(big.Rat))
			checkRat(t, "x * y + y", x.Mul(y).Add(y), new(big.Rat).Add(new(big.Rat).Mul(p, q), q))
			if x.Cmp(y) != p.Cmp(q) || x.Equal(y) != (p.Cmp(q) == 0) {
				t.Errorf("%v and %v compare as %d", x, y, x.Cmp(y))
			}
		}
	})
}

// TestBigRoots takes roots of exact powers and of their neighbours, of low and high degrees.
func TestBigRoots(t *testing.T) {
	for _, text := range []string{"1", "2", "3", "1000", "4294967296", "9007199254740993", "1e40"} {
		root := rat(t, text).Big().Num()
		for _, n := range []int64{2, 3, 7, 64, 301} {
			power := new(big.Int).Exp(root, big.NewInt(n), nil)
			if got, exact := RootBig(power, n); !exact || got.Cmp(root) != 0 {
				t.Errorf("root %d of %s^%[1]d is %[3]v, exact: %v", n, text, got, exact)
			}
			if got, exact := RootBig(power.Add(power, big.NewInt(1)), n); exact || got.Cmp(root) != 0 {
				t.Errorf("root %d of %s^%[1]d + 1 is %[3]v, exact: %v", n, text, got, exact)
			}
		}
	}
}

func TestRatFromOtherTypes(t *testing.T) {
	checkRat(t, "the zero value", Rat{}, new(big.Rat))
	checkRat(t, "nil", FromBig(nil), new(big.Rat))
	checkRat(t, "MaxUint64", Int(uint64(math.MaxUint64)), new(big.Rat).SetUint64(math.MaxUint64))
	source := new(big.Rat).SetUint64(1 << 63)
	x := FromBig(source)
	source.SetInt64(1)
	x.Big().SetInt64(2)
	checkRat(t, "after its source and its copy have changed", x, new(big.Rat).SetUint64(1<<63))
	source.SetFrac64(1, 4).Num().SetInt64(2)
	checkRat(t, "2/4", FromBig(source), big.NewRat(1, 2))
}

func TestRatDoesNotAllocate(t *testing.T) {
	x, y := rat(t, "3037000499/7"), rat(t, "-8/3")
	if n := testing.AllocsPerRun(100, func() { x.Add(y).Sub(y).Mul(y).Neg().Div(x.Abs()) }); n != 0 {
		t.Errorf("got %v allocations, want 0", n)
	}
}

var numberTexts = map[string]string{
	"7": "7", "-3": "-3", "+007": "7", "16/6": "8/3", "010/08": "5/4", "2.50": "5/2", "-.5": "-1/2", "24.": "24", "1e3": "1000", "25E-2": "1/4",
	"9223372036854775808": "9223372036854775808", strings.Repeat("9", 100): strings.Repeat("9", 100),
	"1.5e99": "15" + strings.Repeat("0", 98), "0.01e101": "1" + strings.Repeat("0", 99), "100e-101": "1/1" + strings.Repeat("0", 99),

	"": "invalid", " 1": "invalid", "1/0": "invalid", "1/-2": "invalid", "1.5/2": "invalid",
	"0x10": "invalid", "1_000": "invalid", "NaN": "invalid", "２": "invalid",

	strings.Repeat("9", 101): "limit", "1e100": "limit", "1e-100": "limit", "15e99": "limit", ".1e-99": "limit", "1e99999999999999999999": "limit",
}

func TestParseRat(t *testing.T) {
	for text, want := range numberTexts {
		x, err := ParseRat(text)
		if errors.Is(err, ErrInvalid) != (want == "invalid") || errors.Is(err, ErrLimit) != (want == "limit") || err == nil && x.String() != want {
			t.Errorf("ParseRat(%q) = %v, %v; want %s", text, x, err, want)
		}
	}
}

func FuzzParseRat(f *testing.F) {
	for text := range numberTexts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		x, err := ParseRat(text)
		if err != nil {
			return
		}
		if again, err := ParseRat(x.String()); err != nil || !again.Equal(x) || tooManyDigits(x) {
			t.Errorf("%q reads as %v, and that as %v, %v", text, x, again, err)
		}
	})
}

func TestPuzzleAsJSON(t *testing.T) {
	p := puzzle(t, "9007199254740992 9007199254740993 -8/3 = 24 unused +*√")
	const want = `{"numbers":[9007199254740992,"9007199254740993","-8/3"],"target":24,` +
		`"rules":{"allow_unused":true,"no_fractions":false,"no_negatives":false,"ops":"+*√"}}`
	if got, err := json.Marshal(p); string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	var back Puzzle
	if err := json.Unmarshal([]byte(want), &back); err != nil || describe(back) != describe(p) {
		t.Errorf("read back as %s, %v", describe(back), err)
	}
	if err := json.Unmarshal([]byte(`{"target":true}`), &back); !errors.Is(err, ErrInvalid) {
		t.Errorf("a target of true gives %v", err)
	}
}

func FuzzParseOps(f *testing.F) {
	for _, text := range []string{"+-*/^√", "x, ÷ sqrt", "", "+%", "number"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if ops, err := ParseOps(text); err != nil && !errors.Is(err, ErrInvalid) {
			t.Errorf("%q gives %v", text, err)
		} else if again, err := ParseOps(ops.String()); err != nil || again != ops {
			t.Errorf("%q reads as %v, and that as %v, %v", text, ops, again, err)
		}
	})
}
