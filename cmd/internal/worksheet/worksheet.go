// Package worksheet lays puzzles out as HTML pages to print, with an answer key. It needs no flags and no files:
// make each dealt puzzle an [Exercise], and pass them all to [Write].
package worksheet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
	"example.com/make24/cmd/internal/rows"
	"github.com/rivo/uniseg"
	"golang.org/x/text/width"
)

// Options shape a set of worksheets.
type Options struct {
	Lang   make24.Language
	Title  string // "" for one that names the target
	Method string // a step such as "3 × 8", to name after the title; or ""
	Sheets int    // among which the exercises are shared evenly

	// Rate orders each sheet from easy to hard; [make24.Settings.Rate] will do. If it is nil, the exercises keep their order.
	Rate func(context.Context, make24.Puzzle) (make24.Rating, error)
}

// CheckTitle refuses a title that would not fit on a page.
func (o Options) CheckTitle() error {
	subject := "a title"
	if o.Method != "" {
		subject = "a title with its method"
	}
	if uniseg.StringWidth(o.withMethod(o.Title)) > maxTitleWidth {
		return fmt.Errorf("%w: %s has at most %d letters, or %d Chinese characters", make24.ErrLimit, subject, maxTitleWidth, maxTitleWidth/2)
	}
	return nil
}

func (o Options) withMethod(title string) string {
	if o.Method == "" {
		return title
	}
	return sheetByMethod.In(o.Lang, title, o.Method)
}

// Write writes the sheets and their answer key, as one HTML document.
func Write(ctx context.Context, w io.Writer, exercises []Exercise, o Options) error {
	if o.Sheets < 1 || len(exercises) < o.Sheets {
		return fmt.Errorf("too few different puzzles for %d sheets: there are %d", o.Sheets, len(exercises))
	}
	if err := o.CheckTitle(); err != nil {
		return err
	}
	sheets, rest := make([][]Exercise, o.Sheets), slices.Clone(exercises)
	for i := range sheets {
		count := ceilDiv(len(rest), len(sheets)-i)
		sheet, err := o.easiestFirst(ctx, rest[:count])
		if err != nil {
			return err
		}
		sheets[i], rest = sheet, rest[count:]
	}
	b, err := newBooklet(o.Lang, o.Title, sheets)
	if err != nil {
		return err
	}
	b.Title = o.withMethod(b.Title)
	return b.write(w)
}

// easiestFirst gathers the exercises that have the same rules, and orders each group by difficulty.
// One without a rating keeps its place in its group: at the end, it would be seen to have no solution.
func (o Options) easiestFirst(ctx context.Context, exercises []Exercise) ([]Exercise, error) {
	if o.Rate == nil {
		return exercises, nil
	}
	type ratedExercise struct {
		Exercise
		rating make24.Rating
	}
	var ordered []Exercise
	for _, group := range groupByRules(exercises) {
		var places []int
		var rated []ratedExercise
		for place, e := range group {
			rating, err := o.Rate(ctx, e.puzzle)
			switch {
			case err == nil:
				places, rated = append(places, place), append(rated, ratedExercise{e, rating})
			case !errors.Is(err, make24.ErrNoSolution) && !errors.Is(err, make24.ErrLimit):
				return nil, err
			}
		}
		slices.SortStableFunc(rated, func(a, b ratedExercise) int { return cmp.Compare(a.rating.Score, b.rating.Score) })
		for i, place := range places {
			group[place] = rated[i].Exercise
		}
		ordered = append(ordered, group...)
	}
	return ordered, nil
}

func groupByRules(exercises []Exercise) (groups [][]Exercise) {
	for _, e := range exercises {
		i := slices.IndexFunc(groups, func(group []Exercise) bool { return group[0].puzzle.Rules == e.puzzle.Rules })
		if i < 0 {
			i = len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], e)
	}
	return groups
}

// An Identity is equal for two puzzles that a pupil would see as the same. No two such belong in one set of worksheets.
type Identity struct {
	hand, target string
	rules        make24.Rules
}

// IdentityOf ignores the order of the cards, unless the rules fix it.
func IdentityOf(p make24.Puzzle) Identity {
	hand := p.Numbers
	if !p.Rules.InOrder {
		hand = slices.SortedFunc(slices.Values(hand), make24.Rat.Cmp)
	}
	return Identity{fmt.Sprint(hand), p.Target.String(), p.Rules}
}

// An Exercise is a puzzle as it is printed.
type Exercise struct {
	Number int
	Cards  []string
	Target string
	Answer string

	puzzle     make24.Puzzle
	isSolvable bool
}

// NewExercise writes out a puzzle and its solution, which is as [make24.Expr.Pretty] writes it, or "" if there is none.
func NewExercise(p make24.Puzzle, solution string, spelling Decimals, lang make24.Language) Exercise {
	e := Exercise{Target: spelling.of(p.Target), Answer: phrase.NoSolution.In(lang), puzzle: p, isSolvable: solution != ""}
	for _, card := range p.Numbers {
		e.Cards = append(e.Cards, spelling.of(card))
	}
	if e.isSolvable {
		e.Answer = spelling.in(solution) + " = " + e.Target
	}
	return e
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

// SolveForKey gives a user's own puzzle the solution that hints lead to, which for a small hand is the simplest.
// It returns that as [NewExercise] takes it.
func SolveForKey(ctx context.Context, s make24.Settings, p make24.Puzzle) (string, error) {
	start, err := make24.Start(p)
	if err != nil {
		return "", err
	}
	hints, err := start.WithSettings(s).Hints(ctx)
	if errors.Is(err, make24.ErrNoSolution) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	return hints[len(hints)-1].Expr.Pretty(), nil
}
