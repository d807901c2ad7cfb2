package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
	"example.com/make24/cmd/internal/rows"
	"github.com/rivo/uniseg"
	"github.com/spf13/cobra"
	"golang.org/x/text/width"
)

// sheetOptions shape the worksheets.
type sheetOptions struct {
	title     string
	sheets    int
	keepOrder bool
}

func (o *sheetOptions) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.title, "title", "", "the title of the worksheet")
	flags.IntVar(&o.sheets, "sheets", 1, "how many worksheets, with no puzzle twice")
	flags.BoolVar(&o.keepOrder, "keep-order", false, "do not order a worksheet from easy to hard")
}

func (d *dealPrinter) printWorksheets(cmd *cobra.Command, out io.Writer) error {
	settings, err := d.search.settings()
	if err != nil {
		return err
	}
	o := worksheetOptions{Lang: d.lang, Title: d.sheet.title, Sheets: d.sheet.sheets}
	if !d.sheet.keepOrder {
		o.Rate = func(ctx context.Context, p make24.Puzzle) (make24.Rating, error) {
			return within(ctx, d.search.timeout, func(ctx context.Context) (make24.Rating, error) { return settings.Rate(ctx, p) })
		}
	}
	switch {
	case o.Sheets < 1:
		return errors.New("--sheets must be at least 1")
	case d.count > math.MaxInt32/o.Sheets:
		return fmt.Errorf("%w: --count times --sheets is too many puzzles", make24.ErrLimit)
	}
	if err := checkTitle(o.Title); err != nil { // before the dealing, which may be long
		return err
	}
	var exercises []exercise
	if d.input.name != "" {
		exercises, err = d.readExercises(cmd, settings)
	} else {
		exercises, err = d.dealExercises(cmd.Context())
	}
	if err != nil {
		return err
	}
	return writeWorksheets(cmd.Context(), out, exercises, o)
}

// worksheetOptions shape a set of worksheets.
type worksheetOptions struct {
	Lang   make24.Language
	Title  string // "" for one that names the target
	Sheets int    // among which the exercises are shared evenly

	// Rate orders each sheet from easy to hard; [make24.Settings.Rate] will do. If it is nil, the exercises keep their order.
	Rate func(context.Context, make24.Puzzle) (make24.Rating, error)
}

// checkTitle refuses a title that would not fit on a page.
func checkTitle(title string) error {
	if uniseg.StringWidth(title) > maxTitleWidth {
		return fmt.Errorf("%w: a title has at most %d letters, or %d Chinese characters", make24.ErrLimit, maxTitleWidth, maxTitleWidth/2)
	}
	return nil
}

// writeWorksheets writes the sheets and their answer key, as one HTML document.
func writeWorksheets(ctx context.Context, w io.Writer, exercises []exercise, o worksheetOptions) error {
	if o.Sheets < 1 || len(exercises) < o.Sheets {
		return fmt.Errorf("%d sheets cannot be made from %d puzzles", o.Sheets, len(exercises))
	}
	if err := checkTitle(o.Title); err != nil {
		return err
	}
	sheets, rest := make([][]exercise, o.Sheets), slices.Clone(exercises)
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
	return b.write(w)
}

func (d *dealPrinter) dealExercises(ctx context.Context) (exercises []exercise, err error) {
	spelling := findDecimals(d.options.Deck)
	err = d.deal(ctx, d.count*d.sheet.sheets, newProgress(d.stderr, "dealing"), func(deal make24.Deal) error {
		if deal.Repeat && d.sheet.sheets > 1 {
			return fmt.Errorf("only %d puzzles of a kind fit the request, which is too few for %d sheets of %d with no puzzle twice",
				deal.PoolSize, d.sheet.sheets, d.count)
		}
		exercises = append(exercises, newExercise(deal, spelling, d.lang))
		return nil
	})
	return exercises, err
}

// easiestFirst gathers the exercises that have the same rules, and orders each group by difficulty.
// One without a rating keeps its place in its group: at the end, it would be seen to have no solution.
func (o worksheetOptions) easiestFirst(ctx context.Context, exercises []exercise) ([]exercise, error) {
	if o.Rate == nil {
		return exercises, nil
	}
	type ratedExercise struct {
		exercise
		rating make24.Rating
	}
	var ordered []exercise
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
			group[place] = rated[i].exercise
		}
		ordered = append(ordered, group...)
	}
	return ordered, nil
}

func groupByRules(exercises []exercise) (groups [][]exercise) {
	for _, e := range exercises {
		i := slices.IndexFunc(groups, func(group []exercise) bool { return group[0].puzzle.Rules == e.puzzle.Rules })
		if i < 0 {
			i = len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], e)
	}
	return groups
}

// An exercise is a puzzle as it is printed.
type exercise struct {
	Number int
	Cards  []string
	Target string
	Answer string

	puzzle     make24.Puzzle
	isSolvable bool
}

// newExercise writes out a puzzle and its answer.
func newExercise(deal make24.Deal, spelling decimals, lang make24.Language) exercise {
	p := deal.Puzzle
	e := exercise{Target: spelling.of(p.Target), Answer: phrase.NoSolution.In(lang), puzzle: p, isSolvable: deal.Solvable}
	for _, card := range p.Numbers {
		e.Cards = append(e.Cards, spelling.of(card))
	}
	if deal.Solvable {
		e.Answer = spelling.in(deal.Solution) + " = " + e.Target
	}
	return e
}

// decimals maps the fractions that the user wrote with a point to that text, without signs: "1/4" to "0.25".
type decimals map[string]string

var decimal = regexp.MustCompile(`\d*\.\d+`)

// findDecimals finds the decimals in the text that the cards were read from.
func findDecimals(text string) decimals {
	found := decimals{}
	for _, written := range decimal.FindAllString(width.Fold.String(text), -1) {
		x, err := rows.ParseNumber(written)
		if err == nil && !x.IsInt() {
			found[x.String()] = written
		}
	}
	return found
}

func (d decimals) of(x make24.Rat) string {
	size := x.Abs().String()
	if x.Sign() < 0 {
		return "−" + cmp.Or(d[size], size)
	}
	return cmp.Or(d[size], size)
}

// in returns e with the school's signs. There a division is ÷, so each slash is that of a card.
func (d decimals) in(e make24.Expr) string {
	text := e.Pretty()
	for fraction, written := range d {
		text = strings.NewReplacer("("+fraction+")", written, "(−"+fraction+")", "(−"+written+")").Replace(text)
	}
	return text
}
