package make24

import (
	"slices"
	"strings"
)

// A pool holds the numbers that an answer has yet to use.
type pool struct {
	cards      []Rat
	bottomless bool   // there is no puzzle, and any number will do
	used       uint32 // a bit for each card
	results    []Expr // of earlier steps
	extra      []Rat  // taken, though not there
	firstExtra int32  // the offset of the first of them
}

func (p *pool) refill() { *p = pool{cards: p.cards, bottomless: p.bottomless} }

func (p *pool) result(value Rat) int {
	return slices.IndexFunc(p.results, func(e Expr) bool { return e.value.Equal(value) })
}

func (p *pool) card(value Rat) int {
	for i, card := range p.cards {
		if p.used&(1<<i) == 0 && card.Equal(value) {
			return i
		}
	}
	return -1
}

func (p *pool) has(value Rat) bool { return p.result(value) >= 0 || p.card(value) >= 0 }

// take returns the number written at offset: an earlier step's result if there is one, or else a card.
func (r *reader) take(value Rat, offset int32) Expr {
	p := &r.pool
	if r.aside {
		return number(value)
	}
	if i := p.result(value); i >= 0 {
		e := p.results[i]
		p.results = slices.Delete(p.results, i, i+1)
		return e
	}
	if i := p.card(value); i >= 0 {
		p.used |= 1 << i
	} else if !p.bottomless {
		if p.extra = append(p.extra, value); len(p.extra) == 1 {
			p.firstExtra = offset
		}
	}
	return number(value)
}

// left returns, in ascending order, what the rules say should have been used.
func (p *pool) left(rules Rules) (missing []Rat) {
	if rules.AllowUnused {
		return nil
	}
	for i, card := range p.cards {
		if p.used&(1<<i) == 0 {
			missing = append(missing, card)
		}
	}
	for _, e := range p.results {
		missing = append(missing, e.value)
	}
	slices.SortFunc(missing, Rat.Cmp)
	return missing
}

// offset returns the place of the first extra number, or -1.
func (p *pool) offset() int {
	if len(p.extra) == 0 {
		return -1
	}
	return int(p.firstExtra)
}

// complaint tells a player what is wrong with the numbers.
func (p *pool) complaint(missing []Rat) string {
	var foreign, overused []Rat
	for _, x := range slices.CompactFunc(slices.SortedFunc(slices.Values(p.extra), Rat.Cmp), Rat.Equal) {
		if slices.ContainsFunc(p.cards, x.Equal) {
			overused = append(overused, x)
		} else {
			foreign = append(foreign, x)
		}
	}
	clauses := slices.Concat(clause(foreign, "not available"), clause(overused, "used too often"), clause(missing, "not used"))
	return strings.Join(clauses, "; ")
}

// clause says of some numbers, if there are any, that they are so: "2, 3 and 5 are not used".
func clause(numbers []Rat, so string) []string {
	var names []string
	for _, x := range numbers[:min(len(numbers), maxNumbers)] {
		names = append(names, x.String())
	}
	if len(numbers) > maxNumbers {
		names = append(names, "more")
	}
	switch last := len(names) - 1; last {
	case -1:
		return nil
	case 0:
		return []string{names[0] + " is " + so}
	default:
		return []string{strings.Join(names[:last], ", ") + " and " + names[last] + " are " + so}
	}
}
