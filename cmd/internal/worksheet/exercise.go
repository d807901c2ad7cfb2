package worksheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/rows"
	"golang.org/x/text/width"
)

// An Exercise is a puzzle as it is printed. Its JSON is part of a [Set]'s stored form.
type Exercise struct {
	Cards    []string     `json:"cards"`
	Target   string       `json:"target"`
	Rules    make24.Rules `json:"rules,omitzero"`
	Solution string       `json:"solution,omitzero"` // "" if there is none
}

// NewExercise writes out a puzzle and its solution, which is as [make24.Expr.Pretty] writes it, or "" if there is none.
func NewExercise(p make24.Puzzle, solution string, spelling Decimals) Exercise {
	e := Exercise{Target: spelling.of(p.Target), Rules: p.Rules, Solution: spelling.in(solution)}
	for _, card := range p.Numbers {
		e.Cards = append(e.Cards, spelling.of(card))
	}
	return e
}

// Answer returns e's line in the key.
func (e Exercise) Answer(lang make24.Language) string {
	if e.Solution == "" {
		return e.Rules.NoSolutionText(lang)
	}
	return e.Solution + " = " + e.Target
}

// Identity is equal for two puzzles that a pupil would see as the same: it ignores the order of the cards, unless the rules fix it.
func Identity(p make24.Puzzle) string {
	if !p.Rules.InOrder {
		p.Numbers = slices.SortedFunc(slices.Values(p.Numbers), make24.Rat.Cmp)
	}
	return fmt.Sprint(p)
}

// Decimals maps the fractions that the user wrote with a point to that text, without signs: "1/4" to "0.25".
type Decimals map[string]string

var decimal = regexp.MustCompile(`\d*\.\d+`)

// FindDecimals finds the decimals in the text that the cards were read from.
func FindDecimals(text string) Decimals {
	found := Decimals{}
	for _, written := range decimal.FindAllString(width.Fold.String(text), -1) {
		x, err := rows.ParseNumber(written)
		if err == nil && !x.IsInt() {
			found[x.String()] = written
		}
	}
	return found
}

func (d Decimals) of(x make24.Rat) string {
	size := x.Abs().String()
	if x.Sign() < 0 {
		return "−" + cmp.Or(d[size], size)
	}
	return cmp.Or(d[size], size)
}

// in respells the cards of a solution. A division is ÷ there, so each slash belongs to a card.
func (d Decimals) in(text string) string {
	for fraction, written := range d {
		text = strings.NewReplacer("("+fraction+")", written, "(−"+fraction+")", "(−"+written+")").Replace(text)
	}
	return text
}
