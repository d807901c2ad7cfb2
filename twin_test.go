package make24_test

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strings"
	"testing"

	. "example.com/make24"
)

// This file holds plain twins of the searches. They work in math/big on trees of
// their own, try everything, and share no logic with the package.

// A slowTree is an expression.
type slowTree struct {
	op          Op
	value       *big.Rat
	left, right *slowTree
	text        string // of a number: its given numbers and its point, with spaces between
	size        int    // the count of given numbers
}

func (t *slowTree) String() string {
	switch {
	case t.op == Number:
		return "<" + t.text + ">"
	case t.right == nil:
		return fmt.Sprintf("%v%v", t.op, t.left)
	}
	return fmt.Sprintf("(%v %v %v)", t.left, t.op, t.right)
}

var slowUnary, slowBinary = opsWith(1), opsWith(2)

// slowStep returns x op y, or nil if the rules forbid the step. With one operand, y is nil.
func slowStep(r Rules, op Op, x, y *slowTree) *slowTree {
	z := new(big.Rat)
	switch {
	case !r.Ops.Has(op), op == Div && y.value.Sign() == 0:
		return nil
	case op == Add:
		z.Add(x.value, y.value)
	case op == Sub:
		z.Sub(x.value, y.value)
	case op == Mul:
		z.Mul(x.value, y.value)
	case op == Div:
		z.Quo(x.value, y.value)
	case op == Pow:
		z = slowPow(x.value, y.value)
	case op == Sqrt:
		z = slowRoot(x.value, 2)
	case op == Neg:
		z.Neg(x.value)
	case op == Factorial:
		z = slowFactorial(x.value, 20, false)
	case op == DoubleFactorial:
		z = slowFactorial(x.value, 33, true)
	default:
		panic("the twin does not know the operator " + op.String())
	}
	if !slowAllows(r, z) {
		return nil
	}
	t := &slowTree{op: op, value: z, left: x, right: y, size: x.size}
	if y != nil {
		t.size += y.size
	}
	return t
}

// slowFactorial multiplies the numbers from 1 to x or, if isDouble, those of them that are odd or even as x is.
func slowFactorial(x *big.Rat, most int64, isDouble bool) *big.Rat {
	if !x.IsInt() || x.Sign() < 0 || x.Cmp(big.NewRat(most, 1)) > 0 {
		return nil
	}
	product, n := big.NewRat(1, 1), x.Num().Int64()
	for factor := int64(1); factor <= n; factor++ {
		if !isDouble || factor%2 == n%2 {
			product.Mul(product, big.NewRat(factor, 1))
		}
	}
	return product
}

func slowAllows(r Rules, z *big.Rat) bool {
	return z != nil && (z.IsInt() || !r.NoFractions) && (z.Sign() >= 0 || !r.NoNegatives)
}

// slowUses reports whether t has a step with op.
func slowUses(t *slowTree, op Op) bool {
	return t != nil && (t.op == op || slowUses(t.left, op) || slowUses(t.right, op))
}

// slowBrackets counts the operands of t that would be misread without brackets.
func slowBrackets(t *slowTree) (pairs int) {
	if t == nil || t.op == Number {
		return 0
	}
	is := func(x *slowTree, signs string) bool {
		for x.op == Neg && strings.Contains(signs, "*") && (x.left.op == Neg || x.left.op == Mul || x.left.op == Div) {
			x = x.left // -a * b is still a product
			if x.op == Neg && strings.Contains(signs, "~") {
				break
			}
		}
		return x.op != Number && strings.Contains(signs, x.op.String())
	}
	misread := map[Op][2]string{Sub: {"", "+-"}, Mul: {"+-", "+-"}, Div: {"+-", "+-*/"}, Pow: {"+-*/^~", "+-*/"}, Neg: {"+-"}, Factorial: {"+-*/^~!‼"}, DoubleFactorial: {"+-*/^~!‼"}}[t.op]
	return oneIf(is(t.left, misread[0])) + oneIf(t.right != nil && is(t.right, misread[1])) + slowBrackets(t.left) + slowBrackets(t.right)
}

func slowFitsBrackets(r Rules, t *slowTree) bool {
	most, limited := r.Brackets.Pairs()
	return !limited || slowBrackets(t) <= most
}

// slowIsWhole reports whether t keeps the rules on the whole expression.
func slowIsWhole(r Rules, t *slowTree) bool {
	return slowFitsBrackets(r, t) && !slices.ContainsFunc(everyOp, func(op Op) bool { return r.Require.Has(op) && !slowUses(t, op) })
}

// slowKind is the same for two trees that can stand in for each other in any solution.
func slowKind(r Rules, t *slowTree) string {
	kind := t.value.String()
	if _, limited := r.Brackets.Pairs(); limited {
		kind += fmt.Sprint(" ", t.op, slowBrackets(t), slowBrackets(&slowTree{op: Div, left: t, right: t}))
	}
	for _, op := range everyOp {
		if r.Require.Has(op) && slowUses(t, op) {
			kind += op.String()
		}
	}
	return kind
}

// slowIsOfUse reports whether a step with one operand changes the value, or does something for a rule on the whole.
func slowIsOfUse(r Rules, t *slowTree) bool {
	x := t.left
	_, limited := r.Brackets.Pairs()
	switch {
	case r.Require.Has(t.op) && !slowUses(x, t.op), t.op == Sqrt && limited && x.op != Number && x.op != Sqrt:
		return true
	case t.op == Neg && x.op == Neg:
		return r.Require.Has(Neg) && !slowUses(x.left, Neg) && t.value.Sign() != 0
	}
	return t.value.Cmp(x.value) != 0
}

// slowNumber reads pieces such as "4", ".", "4" as one number, or returns nil if the rules forbid it. The last may end in "...".
func slowNumber(r Rules, pieces ...string) *slowTree {
	written, size := strings.Join(pieces, ""), len(pieces)
	written, repeats := strings.CutSuffix(written, "...")
	whole, decimals, hasPoint := strings.Cut(written, ".")
	if hasPoint {
		size--
	}
	isMalformed := strings.ContainsAny(written, "-/") || len(whole) > 1 && whole[0] == '0'
	if len(pieces) > 1 && isMalformed || size > 1 && !r.Join || hasPoint && !r.Point || repeats && !(hasPoint && r.Repeating) {
		return nil
	}
	value, _ := new(big.Rat).SetString(written)
	if repeats { // as at school: ten times the number, less the number, has no endless tail
		longer, _ := new(big.Rat).SetString(written + decimals[len(decimals)-1:])
		value.Sub(longer.Mul(longer, big.NewRat(10, 1)), value).Quo(value, big.NewRat(9, 1))
	}
	if !slowAllows(r, value) {
		return nil
	}
	return &slowTree{value: value, text: strings.Join(pieces, " "), size: size}
}

// slowRepeat returns the pieces of a number, with its last digit repeating.
func slowRepeat(pieces []string) []string {
	last := len(pieces) - 1
	return append(slices.Clone(pieces[:last]), pieces[last]+"...")
}

// slowRoot finds an exact root of x bit by bit.
func slowRoot(x *big.Rat, n int64) *big.Rat {
	if n == 1 {
		return x
	}
	var roots [2]big.Int
	for i, whole := range []*big.Int{x.Num(), x.Denom()} {
		power := func() *big.Int { return new(big.Int).Exp(&roots[i], big.NewInt(n), nil) }
		for bit := whole.BitLen() / int(n); bit >= 0; bit-- {
			if roots[i].SetBit(&roots[i], bit, 1); power().Cmp(whole) > 0 {
				roots[i].SetBit(&roots[i], bit, 0)
			}
		}
		if power().Cmp(whole) != 0 {
			return nil
		}
	}
	return new(big.Rat).SetFrac(&roots[0], &roots[1])
}

func slowPow(x, y *big.Rat) *big.Rat {
	if x.Sign() == 0 && y.Sign() <= 0 || x.Sign() < 0 && !y.IsInt() {
		return nil
	}
	exponent := new(big.Int).Abs(y.Num())
	if !x.IsInt() || x.Num().BitLen() > 1 { // not 0, 1 or -1
		if exponent.BitLen() > 7 || y.Denom().BitLen() > 10 {
			return nil
		}
		if x = slowRoot(x, y.Denom().Int64()); x == nil {
			return nil
		}
	}
	z := new(big.Rat).SetFrac(new(big.Int).Exp(x.Num(), exponent, nil), new(big.Int).Exp(x.Denom(), exponent, nil))
	if y.Sign() < 0 {
		z.Inv(z)
	}
	if z.Num().BitLen() > 63 || z.Denom().BitLen() > 63 {
		return nil
	}
	return z
}

// slowNumerals visits each way to go on from pieces with all the numbers of a bit mask.
func slowNumerals(p Puzzle, mask int, pieces []string, visit func(*slowTree)) {
	if mask == 0 {
		visit(slowNumber(p.Rules, pieces...))
		visit(slowNumber(p.Rules, slowRepeat(pieces)...))
	}
	for i, x := range p.Numbers {
		if mask>>i&1 == 0 {
			continue
		}
		slowNumerals(p, mask^1<<i, append(pieces, x.String()), visit)
		if p.Rules.Point && !slices.Contains(pieces, ".") {
			slowNumerals(p, mask^1<<i, append(pieces, ".", x.String()), visit)
		}
		if p.Rules.InOrder {
			return
		}
	}
}

// slowAnswers returns the expressions that use as many numbers as the rules ask:
// all of them, or one for each kind of each selection.
func slowAnswers(p Puzzle, all bool) []*slowTree {
	trees := make([][]*slowTree, 1<<len(p.Numbers)) // by bit mask
	for mask := 1; mask < len(trees); mask++ {
		seen := map[string]bool{}
		var add func(*slowTree)
		add = func(t *slowTree) {
			if t == nil || !slowFitsBrackets(p.Rules, t) || !all && seen[slowKind(p.Rules, t)] {
				return
			}
			seen[slowKind(p.Rules, t)], trees[mask] = true, append(trees[mask], t)
			for _, op := range slowUnary {
				if next := slowStep(p.Rules, op, t, nil); next != nil && slowIsOfUse(p.Rules, next) {
					add(next)
				}
			}
		}
		if p.Rules.Join || mask&(mask-1) == 0 {
			slowNumerals(p, mask, nil, add)
		}
		for left := (mask - 1) & mask; left > 0; left = (left - 1) & mask {
			right := mask ^ left
			if p.Rules.InOrder && left > right&-right {
				continue
			}
			for _, x := range trees[left] {
				for _, y := range trees[right] {
					for _, op := range slowBinary {
						add(slowStep(p.Rules, op, x, y))
					}
				}
			}
		}
	}
	answers := trees[len(trees)-1]
	if p.Rules.AllowUnused {
		answers = slices.Concat(trees...)
	}
	return slices.DeleteFunc(answers, func(t *slowTree) bool { return !slowIsWhole(p.Rules, t) })
}

// slowFewest returns how few numbers a solution can use, or 0 if there is none.
func slowFewest(p Puzzle) (fewest int) {
	target := p.Target.Big()
	for _, t := range slowAnswers(p, false) {
		if t.value.Cmp(target) == 0 && (fewest == 0 || t.size < fewest) {
			fewest = t.size
		}
	}
	return fewest
}

// checkLegal fails the test unless e uses p's numbers within its rules, with the right value at every node.
func checkLegal(t testing.TB, p Puzzle, e Expr) {
	t.Helper()
	if err := slowLegal(p, e); err != nil {
		t.Fatalf("%s: %v: %v", describe(p), e, err)
	}
}

func slowLegal(p Puzzle, e Expr) error {
	if slowTreeOf(p.Rules, e) == nil {
		return fmt.Errorf("a step is illegal, or not worth what it says")
	}
	if !slowIsWhole(p.Rules, slowTreeOf(p.Rules, e)) {
		return fmt.Errorf("it has too many brackets, or lacks a required operator")
	}
	left, skipped := slices.Clone(p.Numbers), 0
	for _, x := range e.Numbers() {
		i := slices.IndexFunc(left, x.Equal)
		if i < 0 {
			return fmt.Errorf("%v is not available", x)
		}
		if p.Rules.InOrder {
			left, skipped = left[i+1:], skipped+i
		} else {
			left = slices.Delete(left, i, i+1)
		}
	}
	if len(left)+skipped > 0 && !p.Rules.AllowUnused {
		return fmt.Errorf("%d numbers are left over", len(left)+skipped)
	}
	return nil
}

// slowTreeOf works out e again, and returns nil if it is illegal or has a wrong value.
func slowTreeOf(r Rules, e Expr) (t *slowTree) {
	var operands [2]*slowTree
	for i, operand := range e.Operands() {
		if operands[i] = slowTreeOf(r, operand); operands[i] == nil {
			return nil
		}
	}
	if e.Op() == Number {
		stored, _ := e.MarshalText()
		t = slowNumber(r, strings.Split(strings.Trim(string(stored), "()"), "_")...)
	} else {
		t = slowStep(r, e.Op(), operands[0], operands[1])
	}
	if t == nil || t.value.Cmp(e.Value().Big()) != 0 {
		return nil
	}
	return t
}

// What follows is the plain twin of SameSolution. Where the definition leaves a choice, such as
// between two idle groups of one size, it takes each, so a tree has a list of forms.

// A slowForm is an expression without its sign.
type slowForm struct {
	op    Op // Add for a sum, Mul for a product
	size  *big.Rat
	text  string
	parts []slowPart
}

// A slowPart is a term or a factor; if inverse, it is subtracted or divides.
type slowPart struct {
	*slowForm
	inverse bool
}

// slowTexts returns the texts of all the forms of t, in order.
func slowTexts(t *slowTree, inOrder bool) (texts []string) {
	for _, f := range slowForms(t, inOrder) {
		texts = append(texts, f.text)
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

func slowForms(t *slowTree, inOrder bool) (forms []*slowForm) {
	size := new(big.Rat).Abs(t.value)
	switch t.op {
	case Number:
		return []*slowForm{{size: size, text: t.String()}}
	case Neg:
		return slowForms(t.left, inOrder)
	case Pow, Sqrt, Factorial, DoubleFactorial:
		rights, sign := []*slowForm{{}}, ""
		if t.op == Pow {
			rights, sign = slowForms(t.right, inOrder), map[bool]string{true: "-"}[t.right.value.Sign() < 0]
		}
		op := t.op
		if op == DoubleFactorial && t.left.value.Sign() == 0 {
			op = Factorial
		}
		for _, x := range slowForms(t.left, inOrder) {
			for _, y := range rights {
				forms = append(forms, &slowForm{op: op, size: size, text: op.String() + "(" + x.text + "," + sign + y.text + ")"})
			}
		}
		return forms
	}
	family := map[Op]Op{Add: Add, Sub: Add, Mul: Mul, Div: Mul}[t.op]
	lists := slowFlatten(t, family, family == Add && t.value.Sign() < 0, inOrder)
	if family == Add && t.value.Sign() == 0 { // either way round
		lists = append(lists, slowFlatten(t, family, true, inOrder)...)
	}
	for _, parts := range lists {
		forms = append(forms, slowSettle(family, size, parts, inOrder)...)
	}
	return forms
}

// slowFlatten returns each list of parts that t can be, as a sum or a product.
func slowFlatten(t *slowTree, family Op, inverse, inOrder bool) (lists [][]slowPart) {
	opposite := map[Op]Op{Add: Sub, Mul: Div}[family]
	switch t.op {
	case Neg:
		return slowFlatten(t.left, family, inverse != (family == Add), inOrder)
	case family, opposite:
		for _, left := range slowFlatten(t.left, family, inverse, inOrder) {
			for _, right := range slowFlatten(t.right, family, inverse != (t.op == opposite), inOrder) {
				lists = append(lists, slices.Concat(left, right))
			}
		}
		return lists
	}
	inverse = inverse != (family == Add && t.value.Sign() < 0)
	for _, f := range slowForms(t, inOrder) {
		parts := []slowPart{{f, false}}
		if f.op == family {
			parts = slices.Clone(f.parts)
		}
		for i, part := range parts {
			parts[i].inverse = part.inverse != inverse && !slowIsIdle(family, []slowPart{{part.slowForm, false}})
		}
		lists = append(lists, parts)
	}
	return lists
}

func slowIsIdle(family Op, parts []slowPart) bool {
	start := map[Op]int64{Add: 0, Mul: 1}[family]
	sides := map[bool]*big.Rat{false: big.NewRat(start, 1), true: big.NewRat(start, 1)}
	for _, part := range parts {
		if side := sides[part.inverse]; family == Add {
			side.Add(side, part.size)
		} else {
			side.Mul(side, part.size)
		}
	}
	return sides[false].Cmp(sides[true]) == 0
}

// slowSettle returns what a sum or product comes to, with each choice of a smallest idle group dropped.
func slowSettle(family Op, size *big.Rat, parts []slowPart, inOrder bool) (forms []*slowForm) {
	for count := 1; count < len(parts) && !inOrder && forms == nil; count++ {
		for group := range uint(1) << len(parts) {
			var dropped, kept []slowPart
			for i := 0; i < len(parts) && bits.OnesCount(group) == count; i++ {
				if group>>i&1 != 0 {
					dropped = append(dropped, parts[i])
				} else {
					kept = append(kept, parts[i])
				}
			}
			if dropped != nil && slowIsIdle(family, dropped) {
				forms = append(forms, slowSettle(family, size, kept, inOrder)...)
			}
		}
	}
	switch {
	case forms != nil:
		return forms
	case len(parts) == 1 && (!parts[0].inverse || family == Add):
		return []*slowForm{parts[0].slowForm}
	}
	var texts []string
	for _, part := range parts {
		texts = append(texts, map[bool]string{false: "+", true: "-"}[part.inverse]+part.text)
	}
	if !inOrder {
		slices.Sort(texts)
	}
	return []*slowForm{{family, size, family.String() + "[" + strings.Join(texts, " ") + "]", parts}}
}
