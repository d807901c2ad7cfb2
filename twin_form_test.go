package make24

import (
	"math/big"
	"math/bits"
	"slices"
	"strings"
)

// This file is the plain twin of SameSolution. Where the definition leaves a choice, such as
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
	case Pow, Sqrt, Factorial:
		rights, sign := []*slowForm{{}}, ""
		if t.op == Pow {
			rights, sign = slowForms(t.right, inOrder), map[bool]string{true: "-"}[t.right.value.Sign() < 0]
		}
		for _, x := range slowForms(t.left, inOrder) {
			for _, y := range rights {
				forms = append(forms, &slowForm{op: t.op, size: size, text: t.op.String() + "(" + x.text + "," + sign + y.text + ")"})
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
