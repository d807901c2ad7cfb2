package make24

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"math/bits"
	"slices"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/wordset"
)

// Solutions returns each distinct solution to p once, in its most natural form, or
// [ErrNoSolution]. [Rules.SameSolution] defines distinct. The simplest comes first, by these measures in turn:
//
//  1. fewer numbers;
//  2. fewer joins, points and steps beyond + - * /;
//  3. fewer steps that make a fraction, and then fewer that go below 0;
//  4. fewer steps that only get rid of an operand, as 0 * x does;
//  5. fewer divisions and pairs of brackets, counted together;
//  6. additions before subtractions, where the order is free;
//  7. smaller numbers in the steps other than + and -.
//
// Where the rules add only powers and roots, those count under 5 and not under 2.
//
// It takes up to 7 numbers. For other rules, see the package's limits.
func Solutions(ctx context.Context, p Puzzle) ([]Expr, error) { return Settings{}.Solutions(ctx, p) }

// Solutions is the function [Solutions], within these settings.
func (s Settings) Solutions(ctx context.Context, p Puzzle) ([]Expr, error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	q := p.problem().withoutNegatives()
	if err := q.validateSize(q.Rules.validateListing, "listing the solutions"); err != nil {
		return nil, err
	}
	b := q.listingBudget(s.budget(ctx))
	f := newForest(b, q)
	defer f.release()
	if err := f.grow(p.Target, everySolution); err != nil {
		return nil, err
	}
	solutions, err := f.solutions()
	if err != nil || p.Rules.preferences() == nil {
		return solutions, err
	}
	first, err := q.simplest(b)
	if err != nil {
		return nil, err
	}
	return slices.Insert(slices.DeleteFunc(solutions, first.SameSolution), 0, first), nil
}

// solutions returns each distinct solution of the forest, the simplest first.
func (f *forest) solutions() ([]Expr, error) {
	c, ids := f.distinct()
	budget.Sort(f.Budget, ids, func(v, w variantID) int { return c.compare(&c.variants[v], &c.variants[w]) })
	return c.build(ids)
}

// distinct returns the simplest variant of each distinct solution.
func (f *forest) distinct() (*chooser, []variantID) {
	c := f.choose(true)
	return c, c.simplestByClass(func(id variantID) int { return int(c.forms.settle(c.signedForm(id))) })
}

// Expressions yields every expression that solves p, those with the fewest numbers first. Two count as one only if they
// differ by equal numbers or, unless the order is fixed, by swapping the operands of a + or a *. So x * 1 and x / 1
// are both there, and so are (a + b) + c and a + (b + c), which only [Expr.Bracketed] prints differently.
// It leaves out steps such as 2! and -(-3), which change nothing and could be repeated for ever, unless a rule calls for them.
//
// Use it to score solutions, or for a house rule of your own. If it yields nothing, that is a proof that there is
// no solution. An error comes last, with the zero Expr. It has the same limit on numbers as [Solutions].
func Expressions(ctx context.Context, p Puzzle) iter.Seq2[Expr, error] {
	return Settings{}.Expressions(ctx, p)
}

// Expressions is the function [Expressions], within these settings.
func (s Settings) Expressions(ctx context.Context, p Puzzle) iter.Seq2[Expr, error] {
	return func(yield func(Expr, error) bool) {
		q, err := p.problem(), p.validate()
		if err == nil {
			err = q.validateSize(q.Rules.validateListing, "listing every expression")
		}
		if err == nil {
			t := newTable(q.listingBudget(s.budget(ctx)), q)
			if !t.everyExpr(p.Target, func(e Expr) bool { return yield(e, nil) }) {
				return
			}
			err = t.Err()
		}
		if err != nil {
			yield(Expr{}, err)
		}
	}
}

// everyExpr yields each expression for the target once, until the budget is spent. It reports false if yield stopped it.
func (t *table) everyExpr(target Rat, yield func(Expr) bool) bool {
	const exprBytes = 256
	var operands func(goal) []Expr
	operands = remember(t, func(g goal) (list []Expr) {
		t.everyExprOf(g, operands, func(e Expr) bool {
			list = append(list, e)
			return t.Reserve(exprBytes)
		})
		return list
	})
	for c := range t.answers() {
		if !t.everyExprOf(goal{cell: c, value: target}, operands, yield) {
			return false
		}
	}
	return true
}

// everyExprOf is everyExpr for a goal, given a function that lists the expressions for its operands.
func (t *table) everyExprOf(g goal, operands func(goal) []Expr, yield func(Expr) bool) bool {
	const workPerExpr = 500 // with what the caller is likely to do with it
	for w := range t.ways(g) {
		if w.op == Number {
			if !yield(w.number) {
				return false
			}
			continue
		}
		if w.isMirrored {
			continue
		}
		lefts, rights := operands(w.left), []Expr{{}}
		if len(lefts) > 0 && !w.op.isUnary() {
			rights = operands(w.right)
		}
		maySwap := w.op.commutes() && !t.rules.InOrder
		for i, x := range lefts {
			if maySwap && w.left.cell == w.right.cell && w.left.value.Equal(w.right.value) {
				rights = lefts[i:] // or each pair would come both ways round
			}
			for _, y := range rights {
				if t.Spend(workPerExpr); t.Spent() {
					return true
				}
				e := node(w.op, x, y, g.value)
				if maySwap && readsBetterSwapped(w.op, x.Op(), y.Op(), cmp.Or(int(x.size()-y.size()), byValue(x, y))) {
					e = node(w.op, y, x, g.value)
				}
				e.last.isBare = t.rules.Brackets.limited
				if !yield(e) {
					return false
				}
			}
		}
	}
	return true
}

// SameSolution reports whether e and f are the same solution, written two ways.
// They are if they match after these steps, from the leaves up:
//
//  1. Flatten each sum and each product, and order its parts. Signs that cancel
//     do not count: (a-b)(c-d) is (b-a)(d-c).
//  2. Treat equal numbers as one, if they are written alike, and 0!! as 0!.
//  3. Drop idle parts: terms that add up to 0 and factors that multiply to 1, such as
//     "* 1", "/ (8 - 7)" or "+ 5 - 5". The smallest group goes first, but never all of a node's parts.
//
// The search for idle groups is exponential. So in a sum or product of over 10 parts it
// stops at groups of three, and with over 20, which no puzzle has, it is left out.
func (e Expr) SameSolution(f Expr) bool { return Rules{}.SameSolution(e, f) }

// SameSolution is [Expr.SameSolution] for a puzzle with these rules. If they fix the order, the parts of a sum or
// product keep theirs, and none is idle: only brackets, signs that cancel, "- 0" for "+ 0" and "/ 1" for "* 1" do not count.
func (r Rules) SameSolution(e, f Expr) bool {
	var forms formTable
	forms.reset(r.InOrder, 0)
	return e.value.Equal(f.value) && forms.settle(forms.of(e)) == forms.settle(forms.of(f))
}

// A form is the canonical form of an expression, without its sign. A sum or a product is open as long as further
// steps may add to it. Once it is settled, it has lost its idle members, and a sum is turned so that it is not negative.
type form struct {
	size    Rat // the absolute value
	op      Op  // Add for any sum, and Mul for any product
	members span
	number  int32  // of a Number, its index in the table
	key     span   // its spelling, once that is needed
	settled formID // 0 until it is needed
}

// formBytes covers a form in its table.
const formBytes = 3*56 + 64 + wordset.IndexBytes

type formID = int32

// A signedForm is the open form of an expression, and its sign.
type signedForm struct {
	id         formID
	isNegative bool
}

// A member is a term, a factor or an operand of a form: twice its settled form, plus 1 if it is subtracted, divides or is negative.
type member int32

func (m member) form() formID     { return formID(m >> 1) }
func (m member) isInverted() bool { return m&1 != 0 }

// A formTable holds each form once, so that two solutions are the same just if their settled forms have the same number.
type formTable struct {
	inOrder bool
	forms   []form // by formID
	index   wordset.Index
	members []member
	numbers []Expr
	keys    []byte
	open    []member // a stack of the members that are being gathered
	values  []Rat    // scratch space
}

// reset empties the table, and makes room for about n forms.
func (t *formTable) reset(inOrder bool, n int) {
	t.inOrder, t.forms, t.members = inOrder, append(t.forms[:0], form{}), t.members[:0]
	t.numbers, t.keys = t.numbers[:0], t.keys[:0]
	t.index.Reset(2 * n)
}

func (t *formTable) membersOf(id formID) []member {
	return t.members[t.forms[id].members.start:t.forms[id].members.end]
}

// of returns the open form of e.
func (t *formTable) of(e Expr) signedForm {
	family, base := e.Op().family(), len(t.open)
	var gather func(e Expr, isInverted bool)
	gather = func(e Expr, isInverted bool) { // a long sum gets one form, and not one for each of its steps
		if e.Op().family() != family {
			t.gather(t.of(e), family, isInverted)
			return
		}
		gather(e.left(), isInverted)
		gather(e.right(), isInverted != (e.Op() != family))
	}
	f := signedForm{isNegative: e.value.Sign() < 0}
	switch {
	case family == Number:
		f.id = t.number(e)
	case family.commutes():
		gather(e, false)
		f.id = t.close(family, base, e.value)
	default:
		f.id = t.step(e.Op(), t.of(e.left()), t.of(e.right()), e.value)
	}
	return f
}

func (t *formTable) number(e Expr) formID {
	hash := wordset.Mix(e.value.hash(), 0)
	if id := t.index.Find(hash, func(id formID) bool { return t.forms[id].op == Number && t.numbers[t.forms[id].number].Equal(e) }); id != 0 {
		return id
	}
	t.forms, t.numbers = append(t.forms, form{op: Number, size: e.value.Abs(), number: int32(len(t.numbers))}), append(t.numbers, e)
	return t.index.Add(hash)
}

// step returns the open form of x op y, which has the given value.
func (t *formTable) step(op Op, x, y signedForm, value Rat) formID {
	family, base := op.family(), len(t.open)
	switch {
	case op == Neg && t.forms[x.id].op != Add:
		return x.id
	case op == Neg:
		family = Add
		t.gather(x, Add, true)
	case family.commutes():
		t.gather(x, family, false)
		t.gather(y, family, op != family)
	default:
		if op == DoubleFactorial && t.forms[x.id].size.isZero() {
			family = Factorial
		}
		// An even power does not care about the sign of its base, and an odd one passes it on.
		left := t.member(t.settle(x), op, false)
		if t.open = append(t.open, left); !op.isUnary() {
			right := t.member(t.settle(y), op, y.isNegative)
			t.open = append(t.open, right)
		}
	}
	return t.close(family, base, value)
}

// member returns a settled form as a member. Adding 0 is the same as subtracting it, and multiplying by 1 the same as dividing.
func (t *formTable) member(id formID, of Op, isInverted bool) member {
	if size := &t.forms[id].size; isInverted && !(of == Add && size.isZero() || of == Mul && size.isOne()) {
		return member(2*id + 1)
	}
	return member(2 * id)
}

// gather pushes the members that x brings to a sum or a product, which may subtract x or divide by it.
func (t *formTable) gather(x signedForm, family Op, isInverted bool) {
	if t.forms[x.id].op != family {
		x.id, isInverted = t.settle(x), isInverted != (family == Add && x.isNegative)
	}
	switch {
	case t.forms[x.id].op != family:
		t.open = append(t.open, t.member(x.id, family, isInverted))
	case isInverted:
		for _, m := range t.membersOf(x.id) {
			t.open = append(t.open, t.member(m.form(), family, !m.isInverted()))
		}
	default:
		t.open = append(t.open, t.membersOf(x.id)...)
	}
}

// close returns the form whose members have been pushed since the stack had the given height.
func (t *formTable) close(op Op, base int, value Rat) formID {
	members := t.open[base:]
	t.open = t.open[:base]
	if op.commutes() && !t.inOrder {
		for i := range members { // an insertion sort is the quickest for two short runs that are each in order
			for ; i > 0 && members[i] < members[i-1]; i-- {
				members[i], members[i-1] = members[i-1], members[i]
			}
		}
	}
	hash := uint64(op)
	for _, m := range members {
		hash = (hash ^ hash>>32 + uint64(m)) * wordset.Golden
	}
	if id := t.index.Find(hash, func(id formID) bool { return t.forms[id].op == op && slices.Equal(t.membersOf(id), members) }); id != 0 {
		return id
	}
	t.forms = append(t.forms, form{op: op, size: value.Abs(), members: span{int32(len(t.members)), int32(len(t.members) + len(members))}})
	t.members = append(t.members, members...)
	return t.index.Add(hash)
}

// settle returns the settled form of x.
func (t *formTable) settle(x signedForm) formID {
	f := &t.forms[x.id]
	switch {
	case f.settled != 0:
		return f.settled
	case !f.op.commutes():
		return x.id
	}
	op, size, base := f.op, f.size, len(t.open)
	t.gather(x, op, op == Add && x.isNegative)
	members := t.open[base:]
	if op == Add && size.isZero() {
		t.orient(members)
	}
	if !t.inOrder {
		members = t.withoutIdle(op, members)
	}
	settled := members[0].form()
	if t.open = t.open[:base]; len(members) > 1 || op == Mul && members[0].isInverted() {
		t.open = append(t.open, members...)
		settled = t.close(op, base, size)
	}
	t.forms[x.id].settled = settled
	return settled
}

// key returns the spelling of a form. Where there is a choice of members, the spelling
// decides, as the numbers of the forms depend on which happened to come first.
func (t *formTable) key(id formID) []byte {
	if f := &t.forms[id]; f.key.end == 0 {
		members := append(make([]member, 0, 8), t.membersOf(id)...)
		for _, m := range members {
			t.key(m.form()) // now, so that this key is written in one piece
		}
		if f.op.commutes() {
			t.sortByKey(members)
		}
		f.key.start, t.keys = int32(len(t.keys)), append(t.keys, byte(f.op))
		for _, m := range members {
			t.keys = append(append(t.keys, "+-"[m&1]), t.key(m.form())...)
		}
		if f.op == Number {
			t.keys = t.numbers[f.number].appendKey(t.keys)
		}
		t.keys = append(t.keys, ')')
		f.key.end = int32(len(t.keys))
	}
	return t.keys[t.forms[id].key.start:t.forms[id].key.end]
}

// appendKey appends the value of a Number, and how it is written.
func (e Expr) appendKey(key []byte) []byte {
	if key = e.value.appendKey(key); e.numeral() != nil {
		key = append(e.numeral().appendTo(append(key, '"'), "_"), '"')
	}
	return key
}

func (t *formTable) compareByKey(m, n member) int {
	return cmp.Or(bytes.Compare(t.key(m.form()), t.key(n.form())), int(m&1-n&1))
}

func (t *formTable) sortByKey(members []member) {
	if !t.inOrder {
		slices.SortFunc(members, t.compareByKey)
	}
}

// orient turns the terms of a sum worth 0, which has no sign of its own, to the lesser of its two ways round.
func (t *formTable) orient(terms []member) {
	turned := make([]member, 0, 8)
	for _, m := range terms {
		turned = append(turned, t.member(m.form(), Add, !m.isInverted()))
	}
	t.sortByKey(terms)
	t.sortByKey(turned)
	if slices.CompareFunc(turned, terms, t.compareByKey) < 0 {
		copy(terms, turned)
	}
}

// withoutIdle deletes the idle groups of a sum or product, the smallest first.
func (t *formTable) withoutIdle(op Op, members []member) []member {
	if t.idleGroup(op, members) == 0 {
		return members
	}
	t.sortByKey(members)
	for group := t.idleGroup(op, members); group != 0; group = t.idleGroup(op, members) {
		for i := bits.Len(group) - 1; i >= 0; i-- {
			if group>>i&1 != 0 {
				members = slices.Delete(members, i, i+1)
			}
		}
	}
	return members
}

// idleGroup returns, as bits, the smallest group of some but not all of the members
// that adds up to 0 or multiplies to 1. It returns 0 if there is none.
func (t *formTable) idleGroup(op Op, members []member) uint {
	largest := len(members) - 1
	if len(members) > maxNumbers {
		return 0
	} else if len(members) > 10 {
		largest = 3
	}
	t.values = t.values[:0]
	for _, m := range members {
		value := t.forms[m.form()].size
		if m.isInverted() {
			value = op.invert(value)
		}
		t.values = append(t.values, value)
	}
	for size := 1; size <= largest; size++ {
		if group := idleGroupOf(op, t.values, size, Int(oneIf(op == Mul))); group != 0 {
			return group
		}
	}
	return 0
}

// invert returns what undoes x in a sum or a product. It leaves a factor of 0, which nothing undoes.
func (op Op) invert(x Rat) Rat {
	if op == Add || x.isZero() {
		return x.Neg()
	}
	return x.reciprocal()
}

// idleGroupOf returns a group of the given size that undoes the total so far.
func idleGroupOf(op Op, values []Rat, size int, total Rat) uint {
	if op == Mul && total.isZero() {
		return 0
	}
	if size == 1 {
		if i := slices.IndexFunc(values, op.invert(total).Equal); i >= 0 {
			return 1 << i
		}
		return 0
	}
	for i := size - 1; i < len(values); i++ {
		next, _ := op.apply(total, values[i])
		if group := idleGroupOf(op, values[:i], size-1, next); group != 0 {
			return group | 1<<i
		}
	}
	return 0
}
