package make24

import (
	"example.com/make24/internal/small"
	"example.com/make24/internal/tiles"
)

// A search is one of the complete searches. A "no" from a fast one cannot be checked, so each
// takes only what it lists here. A rule that it does not name goes to the table.
type search uint8

// The searches, from the fastest.
const (
	smallSearch search = iota
	tileSearch
	sieveSearch
	tableSearch
)

// A question is what is asked about a problem.
type question uint8

const (
	askOne       question = iota // any solution
	askAll                       // every distinct solution, or every path for a rating
	askNearest                   // the value nearest the target
	askRange                     // which integers are made, of up to tiles.MaxRange from the target up
	askWideRange                 // the same, of more
)

// pick returns the fastest search that can answer a question about p.
func pick(q question, p problem) search {
	s := smallSearch
	for !s.takes(q, p) {
		s++
	}
	return s
}

func (s search) takes(q question, p problem) bool {
	r, n := p.Rules, len(p.Numbers)
	switch s {
	case smallSearch:
		return (q == askOne || q == askAll && n == small.ListedCards && isWhole(p, 0)) &&
			r == Rules{NoFractions: r.NoFractions, NoNegatives: r.NoNegatives} &&
			small.MinCards <= n && n <= small.MaxCards &&
			heightOf(p.Numbers)+p.Target.height() <= small.MaxHeight
	case tileSearch:
		return (q == askOne || q == askNearest || q == askRange) &&
			r == countdownRules() &&
			n <= tiles.MaxTiles && isWhole(p, 1) &&
			max(heightOf(p.Numbers), p.Target.height()) <= tiles.MaxHeight
	case sieveSearch:
		return q == askOne && sieveTakes(n, r)
	}
	return true
}

func heightOf(numbers []Rat) (height int) {
	for _, x := range numbers {
		height += x.height()
	}
	return height
}

// isWhole reports whether p has a whole, positive target, and whole numbers from the least up.
func isWhole(p problem, least int) bool {
	for _, x := range p.Numbers {
		if !x.IsInt() || x.Sign() < least {
			return false
		}
	}
	return p.Target.IsInt() && p.Target.Sign() > 0
}
