package ask

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
	"example.com/make24/cmd/internal/worksheet"
)

// SheetOptions say which worksheets to deal, as flags or as the fields of a request.
type SheetOptions struct {
	SetOptions
	Count     *int            `json:"count"` // on each sheet; nil for a page full, or as many as there are
	Sheets    int             `json:"sheets"`
	Title     string          `json:"title"`
	KeepOrder bool            `json:"keep_order"`
	Lang      make24.Language `json:"lang"`
}

// DefaultSheetOptions asks for one sheet of the 24 game.
func DefaultSheetOptions(lang make24.Language) SheetOptions {
	o := SheetOptions{Sheets: 1, Lang: lang}
	o.GameOptions = DefaultGameOptions()
	return o
}

// CountEach returns how many puzzles are wanted on each sheet.
func (o SheetOptions) CountEach() int {
	if o.Count == nil {
		return worksheet.FullPage
	}
	return *o.Count
}

// Layout checks the options that shape the pages, and returns them as [worksheet.Write] takes them.
func (o SheetOptions) Layout(s make24.Settings, w Watch) (worksheet.Options, error) {
	layout := worksheet.Options{Lang: o.Lang, Title: o.Title, Sheets: o.Sheets}
	switch {
	case o.Sheets < 1 || o.CountEach() < 1:
		return layout, errors.New("the counts of sheets and of puzzles must be at least 1")
	case o.CountEach() > math.MaxInt32/o.Sheets:
		return layout, fmt.Errorf("%w: the count times the sheets is too many puzzles", make24.ErrLimit)
	}
	if !o.KeepOrder {
		layout.Rate = func(ctx context.Context, p make24.Puzzle) (make24.Rating, error) {
			return Within(ctx, w.Timeout, func(ctx context.Context) (make24.Rating, error) { return s.Rate(ctx, p) })
		}
	}
	m, err := o.method()
	if err != nil {
		return layout, err
	}
	if m != nil {
		layout.Method = m.String()
	}
	return layout, layout.CheckTitle()
}

// WriteSheets deals the puzzles for all the sheets, and writes them with their key as one HTML document.
// It leaves out repeats. If too few puzzles fit, that is an error only for several sheets of a count that was given.
func (o SheetOptions) WriteSheets(ctx context.Context, out io.Writer, s make24.Settings, w Watch) error {
	layout, err := o.Layout(s, w)
	if err != nil {
		return err
	}
	var exercises []worksheet.Exercise
	spelling, wanted := worksheet.FindDecimals(o.Deck), o.CountEach()*o.Sheets
	seen := map[worksheet.Identity]bool{}
	err = o.deal(ctx, s, wanted, w, func(d *make24.Dealer, deal shownDeal) ([]string, error) {
		if deal.Repeat && o.Sheets > 1 && o.Count != nil {
			return nil, fmt.Errorf("only %d puzzles of a kind fit the request, which is too few for %d sheets of %d with no puzzle twice",
				deal.PoolSize, o.Sheets, *o.Count)
		}
		if id := worksheet.IdentityOf(deal.Puzzle); !seen[id] {
			seen[id] = true
			exercises = append(exercises, worksheet.NewExercise(deal.Puzzle, deal.pretty(), spelling, o.Lang))
		}
		return []string{DealNote(d, deal.Deal, o.Lang)}, nil
	})
	if err != nil {
		return err
	}
	if len(exercises) < wanted {
		w.note(sayFewerPuzzles.In(o.Lang, len(exercises), wanted))
	}
	return worksheet.Write(ctx, out, exercises, layout)
}

var sayFewerPuzzles = phrase.New("too few different puzzles fit the request, so the count printed is %d, and not %d", "符合要求的不同题目不够，因此只印 %d 道，而不是 %d 道")
