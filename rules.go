package make24

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.com/make24/internal/budget"
)

// Rules say what a solution may do. The zero value is the classic game:
// use every number once, with + - * /, and any rational value on the way.
type Rules struct {
	AllowUnused bool  `json:"allow_unused"` // any non-empty part of the numbers will do
	NoFractions bool  `json:"no_fractions"` // every step's result is an integer
	NoNegatives bool  `json:"no_negatives"` // no step's result is below zero
	Ops         OpSet `json:"ops"`          // zero value: + - * /

	// InOrder keeps the numbers from left to right as given; with AllowUnused, some may be skipped.
	InOrder bool `json:"in_order,omitzero"`

	// Join lets given whole numbers of 0 or more stand side by side: 4 and 4 as 44.
	// The result of a step is never joined, and no number starts with a needless 0.
	Join bool `json:"join,omitzero"`

	// Point lets one decimal point stand before such a number, or between joined ones: .4, 4.4, 0.2.
	Point bool `json:"point,omitzero"`

	// Repeating lets a number's last decimal repeat for ever: .4... is 4/9, and 2.07... is 2.0777…. It needs Point.
	Repeating bool `json:"repeating,omitzero"`

	// These two are about the whole expression. Their zero values ask for nothing.
	Brackets BracketLimit `json:"brackets,omitzero"` // from [MaxBrackets]
	Require  RequiredOps  `json:"require,omitzero"`  // from [Require]; each must be among the Ops
}

// A BracketLimit is the most pairs of brackets that a solution may need. The zero value is no limit.
//
// A pair counts only if the signs would bind otherwise without it, whatever the numbers. So (2 * 3) + 4 needs none. Nor do
// the brackets of sqrt( ) count, or those round a negative or fractional number or a negation such as 2 * (-3).
type BracketLimit struct {
	pairs   int8 // negative for a limit that is out of range
	limited bool
}

// maxBracketLimit is more pairs than 20 numbers could want.
const maxBracketLimit = 100

// MaxBrackets returns a limit on the pairs of brackets. A puzzle is invalid unless it is from 0 to 100.
func MaxBrackets(pairs int) BracketLimit {
	if pairs < 0 || pairs > maxBracketLimit {
		pairs = -1
	}
	return BracketLimit{int8(pairs), true}
}

// Pairs returns the most pairs, and whether there is a limit.
func (l BracketLimit) Pairs() (pairs int, limited bool) { return int(l.pairs), l.limited }

// Equal is ==, for packages that compare values by that method.
func (l BracketLimit) Equal(m BracketLimit) bool { return l == m }

// MarshalJSON writes the most pairs, or null for no limit.
func (l BracketLimit) MarshalJSON() ([]byte, error) {
	if !l.limited {
		return []byte("null"), nil
	}
	return json.Marshal(l.pairs)
}

// UnmarshalJSON reads what [BracketLimit.MarshalJSON] writes. A null leaves l as it is.
func (l *BracketLimit) UnmarshalJSON(data []byte) error {
	var pairs *int
	if err := json.Unmarshal(data, &pairs); err != nil || pairs != nil && MaxBrackets(*pairs).pairs < 0 {
		return fmt.Errorf("%w, not %s", errBracketLimit, excerpt(string(data)))
	}
	if pairs != nil {
		*l = MaxBrackets(*pairs)
	}
	return nil
}

var errBracketLimit = fmt.Errorf("%w: a limit on brackets is a whole number from 0 to %d", ErrInvalid, maxBracketLimit)

// RequiredOps are operators of which a solution must use each. Unlike an [OpSet], the zero value has none.
type RequiredOps struct {
	bits opBits
}

// Require returns the given operators as required ones. It ignores values that are not operators.
func Require(ops ...Op) RequiredOps { return requiring(Ops(ops...)) }

func requiring(ops OpSet) RequiredOps { return RequiredOps{ops.bits()} }

func (q RequiredOps) set() OpSet { return opSetOf(q.bits) }

// Has reports whether op is required.
func (q RequiredOps) Has(op Op) bool { return q.set().Has(op) }

// Equal is ==, for packages that compare values by that method.
func (q RequiredOps) Equal(other RequiredOps) bool { return q == other }

// String returns the signs of the operators, such as "*/".
func (q RequiredOps) String() string { return q.set().String() }

// MarshalText returns the same text as [RequiredOps.String].
func (q RequiredOps) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText reads what [ParseOps] does, or an empty text for no operator.
func (q *RequiredOps) UnmarshalText(text []byte) error {
	ops := Ops()
	if len(text) > 0 {
		if err := ops.UnmarshalText(text); err != nil {
			return err
		}
	}
	*q = requiring(ops)
	return nil
}

// without returns the operators of q that are not in the other.
func (q RequiredOps) without(other RequiredOps) RequiredOps { return RequiredOps{q.bits &^ other.bits} }

// validateFields reports rules that are out of range, or at odds with each other.
func (r Rules) validateFields() error {
	if r.Repeating && !r.Point {
		return fmt.Errorf("%w: the rules allow repeating decimals, but no decimal point", ErrInvalid)
	}
	if r.Brackets.pairs < 0 {
		return errBracketLimit
	}
	if lacking := r.Require.without(requiring(r.Ops)); lacking.bits != 0 {
		return fmt.Errorf("%w: the rules require %v, but allow only %v", ErrInvalid, lacking, r.Ops)
	}
	return nil
}

// legal stands in the place of a FaultCode where nothing is wrong.
const legal FaultCode = ""

// judge returns x op y, and what is wrong with that step, if anything. With judgeValue, it is
// the one place that decides: a fast search may look ahead in its own way, but its solution must pass here.
func (r Rules) judge(op Op, x, y Rat) (Rat, FaultCode) {
	if !r.Ops.Has(op) {
		return Rat{}, FaultOperator
	}
	value, ok := op.apply(x, y)
	if !ok {
		return Rat{}, FaultInexact
	}
	return value, r.judgeValue(value)
}

func (r Rules) judgeValue(v Rat) FaultCode {
	switch {
	case r.NoFractions && !v.IsInt():
		return FaultFraction
	case r.NoNegatives && v.Sign() < 0:
		return FaultNegative
	}
	return legal
}

// judgeSpelling returns n as a Number, and what is wrong with writing it, if anything. It keeps n's slice.
func (r Rules) judgeSpelling(n numeral) (Expr, FaultCode) {
	e, ok := n.expr()
	switch {
	case n.point != noPoint && !r.Point:
		return e, FaultPoint
	case n.repeats && !r.Repeating:
		return e, FaultRepeating
	case len(n.numbers) > 1 && !r.Join:
		return e, FaultJoin
	case !ok:
		return e, FaultLeadingZero
	}
	return e, r.judgeValue(e.value)
}

func (r Rules) hasNumerals() bool { return r.Join || r.Point }

// arithmetic returns the rules without what they allow beyond + - * / on the numbers as given.
func (r Rules) arithmetic() Rules {
	r.Ops, r.Join, r.Point, r.Repeating = r.Ops.arithmetic(), false, false, false
	return r
}

// limitsSteps reports whether some step that ordinary arithmetic has is illegal for being irrational or too large.
func (r Rules) limitsSteps() bool { return r.Ops.anyHas(fillsWord | takesRoot) }

// judgeOutline returns what is wrong with an expression of legal steps as a solution, given its outline.
func (r Rules) judgeOutline(o outline) FaultCode {
	switch {
	case !r.allowsBrackets(o):
		return FaultBrackets
	case o.used != r.Require:
		return FaultRequired
	}
	return legal
}

// hasExprRules reports whether any rule is about the whole expression.
func (r Rules) hasExprRules() bool { return r.Brackets != BracketLimit{} || r.Require != RequiredOps{} }

// Describe returns the rules as sentences for a player, one to a line.
func (r Rules) Describe(lang Language) string {
	c := lang.catalogue()
	var signs, required, aboutOps []string
	for op := range r.Ops.All() {
		name := c["op:"+op.String()] // for a negation, whose sign is that of a subtraction
		if op != Neg {
			name = operators[op].written
			signs = append(signs, name)
		}
		if r.Require.Has(op) {
			required = append(required, name)
		}
		if !op.isArithmetic() {
			aboutOps = append(aboutOps, c["rules:"+op.String()])
		}
	}
	use := "rules:all"
	if r.AllowUnused {
		use = "rules:some"
	}
	pairs, isLimited := r.Brackets.Pairs()
	if isLimited && pairs == 0 {
		use += ":no-brackets"
	}
	lines := append([]string{c.Say(use, "signs", strings.Join(signs, " "))}, aboutOps...)
	for _, rule := range []struct {
		key   string
		holds bool
	}{
		{"rules:order", r.InOrder},
		{"rules:join", r.Join},
		{"rules:point", r.Point},
		{"rules:repeating", r.Repeating},
		{"rules:no-fractions", r.NoFractions},
		{"rules:no-negatives", r.NoNegatives},
		{"rules:brackets", pairs == 1},
		{"rules:brackets:many", pairs > 1},
		{"rules:brackets:root", isLimited && r.Ops.Has(Sqrt)},
		{"rules:require", required != nil},
	} {
		if rule.holds {
			lines = append(lines, c.Say(rule.key, "count", strconv.Itoa(pairs), "signs", c.List(required)))
		}
	}
	return strings.Join(lines, "\n")
}

// NoSolutionText returns what [ErrNoSolution] proves under r, as a heading for a player: "No solution" or, with powers,
// roots or factorials, "No solution with rational steps" and the limits on their size. Ordinary arithmetic
// may then have a solution that the rules do not: 22! / 20! is 462.
func (r Rules) NoSolutionText(lang Language) string {
	c := lang.catalogue()
	var limits []string
	for op := range r.Ops.All() {
		if op.has(fillsWord) {
			limits = append(limits, c["size:"+op.String()])
		}
	}
	switch {
	case limits != nil:
		return c.Say("no-solution:sizes", "sizes", strings.Join(limits, c["list:comma"]))
	case r.limitsSteps():
		return c["no-solution:rational"]
	}
	return c["no-solution"]
}

// What follows lists what the rules let a search try: combinations on two values, steps on one, and numerals.

// A combination is one way to combine two values a and b: a op b, or b op a if swapped.
type combination struct {
	op      Op
	swapped bool
}

// operands returns a and b as the left and right operands of m.
func operands[T any](m combination, a, b T) (left, right T) {
	if m.swapped {
		return b, a
	}
	return a, b
}

// combinations lists the ways to combine a value a with a value b. Unless the order is fixed, a is the lower.
// If it is, a stands on the left, unless isReversed.
func (r Rules) combinations(isReversed bool) []combination {
	list := make([]combination, 0, 2*opCount)
	if r.Ops.Has(Sub) && !r.InOrder {
		list = append(list, combination{Sub, true}) // first, as a small difference is the likeliest to help
	}
	for op := range r.Ops.All() {
		if op.isUnary() {
			continue
		}
		list = append(list, combination{op, isReversed})
		if !r.InOrder && !op.commutes() && op != Sub {
			list = append(list, combination{op, true})
		}
	}
	return list
}

// numerals yields the legal ways to write all of some leaves as one number, until the budget is spent.
// For one leaf, the first way is the leaf itself.
func (r Rules) numerals(b *budget.Budget, leaves []Expr) iter.Seq[Expr] {
	const workPerDigit = 100
	staysApart := func(e Expr) bool { return e.isWorkedOut() || isNegativeOrFraction(e.value) }
	return func(yield func(Expr) bool) {
		if !r.hasNumerals() || len(leaves) > 1 && !r.Join || slices.ContainsFunc(leaves, staysApart) {
			if len(leaves) == 1 {
				yield(leaves[0])
			}
			return
		}
		for order := range r.permutations(exprValues(leaves)) {
			for n := range r.spellings(order) {
				b.Spend(workPerDigit * int64(len(order)))
				if e, code := r.judgeSpelling(n); b.Spent() || code == legal && !yield(e) {
					return
				}
			}
		}
	}
}

// spellings yields the numbers side by side: without a point, and then with each point and repeat that the rules allow.
func (r Rules) spellings(numbers []Rat) iter.Seq[numeral] {
	return func(yield func(numeral) bool) {
		more := yield(numeral{numbers, noPoint, false})
		for point := 0; more && r.Point && point < len(numbers); point++ {
			more = yield(numeral{numbers, point, false}) && (!r.Repeating || yield(numeral{numbers, point, true}))
		}
	}
}

// permutations yields each distinct order that the rules allow for some numbers. No two share a slice.
func (r Rules) permutations(numbers []Rat) iter.Seq[[]Rat] {
	if r.InOrder || len(numbers) == 1 {
		return slices.Values([][]Rat{numbers})
	}
	return Game{Deck: numbers, Size: len(numbers), Rules: Rules{InOrder: true}}.hands()
}

// step returns the expression x op y, if that step is legal.
func (r Rules) step(op Op, x, y Expr) (Expr, bool) {
	value, code := r.judge(op, x.value, y.value)
	if code != legal {
		return Expr{}, false
	}
	return r.arrange(op, x, y, value), true
}
