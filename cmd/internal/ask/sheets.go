package ask

import (
	"context"
	"encoding/json"
	"fmt"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
	"example.com/make24/cmd/internal/worksheet"
)

// SheetOptions say which worksheets to deal, as flags or as the fields of a request.
type SheetOptions struct {
	SetOptions
	worksheet.Options
	Count     int  `json:"count"` // on each sheet
	Sheets    int  `json:"sheets"`
	KeepOrder bool `json:"keep_order"`
}

// DefaultSheetOptions asks for one sheet of the 24 game.
func DefaultSheetOptions(lang make24.Language) SheetOptions {
	o := SheetOptions{Count: worksheet.FullPage, Sheets: 1}
	o.GameOptions, o.Lang = DefaultGameOptions(), lang
	return o
}

// Check refuses options that no deal could meet, before any work is spent. An error names
// the field at fault, so that a page can explain it in any language.
func (o SheetOptions) Check(mostPuzzles int) error {
	if o.Sheets < 1 || o.Count < 1 || o.Count > mostPuzzles/o.Sheets {
		return fieldError{"count", fmt.Errorf("the sheets have from 1 to %d puzzles in all, not %d times %d", mostPuzzles, o.Sheets, o.Count)}
	}
	if _, err := o.GameOptions.Build(); err != nil {
		return err
	}
	g, err := o.Build()
	if err != nil {
		return fieldError{"deck", err}
	}
	m, err := parseMethod(o.Method, g.Rules)
	if err != nil {
		return fieldError{"method", err}
	}
	if err := o.CheckTitle(m.String()); err != nil {
		return fieldError{"title", err}
	}
	return nil
}

// A sheetDeal is how far the dealing of some sheets has come.
type sheetDeal struct {
	Dealer json.RawMessage           `json:"dealer"` // nil at the start; raw, so that a request cannot repeat the field to lay out many decks
	Pool   []worksheet.RatedExercise `json:"pool"`
	Seen   map[string]bool           `json:"seen"` // the identities of those puzzles
}

// DealSheets deals the puzzles for all the sheets.
func (o SheetOptions) DealSheets(ctx context.Context, s make24.Settings, w Watch) (*worksheet.Set, error) {
	return o.dealOn(ctx, s, w, &sheetDeal{}, func() bool { return false })
}

// dealOn adds to a deal until the sheets are full or the puzzles repeat, and returns the sheets.
// It asks after each puzzle whether to pause, and then returns nil.
func (o SheetOptions) dealOn(ctx context.Context, s make24.Settings, w Watch, sofar *sheetDeal, pause func() bool) (*worksheet.Set, error) {
	d, err := o.dealer(ctx, s, w.Timeout, sofar.Dealer)
	if err != nil {
		return nil, err
	}
	if sofar.Seen == nil {
		sofar.Seen = map[string]bool{}
	}
	spelling, wanted := worksheet.FindDecimals(o.Deck), o.Count*o.Sheets
	for len(sofar.Pool) < wanted {
		deal, err := d.next(ctx)
		if err != nil {
			return nil, err
		}
		// After a skip, a Repeat may still be new to these sheets, so the deal ends only once they have the whole pool.
		if id := worksheet.Identity(deal.Puzzle); !sofar.Seen[id] {
			e := worksheet.RatedExercise{Exercise: worksheet.NewExercise(deal.Puzzle, d.solution(deal, true), spelling)}
			if deal.Level != "" {
				e.Score = new(deal.Score)
			}
			sofar.Seen[id], sofar.Pool = true, append(sofar.Pool, e)
		} else if deal.Repeat && int64(len(sofar.Pool)) >= deal.PoolSize {
			break
		}
		w.Progress(int64(len(sofar.Pool)), int64(wanted))
		if len(sofar.Pool) < wanted && pause() {
			sofar.Dealer, err = json.Marshal(d.Dealer)
			return nil, err
		}
	}
	set, err := worksheet.NewSet(sofar.Pool, o.Sheets, o.Count, o.KeepOrder)
	if err != nil {
		return nil, err
	}
	switch count := len(sofar.Pool); {
	case count < o.Count:
		w.Note(sayShortSheets.In(o.Lang, count, o.Count))
	case count < wanted:
		w.Note(saySharedPuzzles.In(o.Lang, count))
	}
	set.Method = d.method.String()
	return set, nil
}

var (
	sayShortSheets = phrase.New("too few different puzzles fit the request, so a sheet has %d, and not %d",
		"符合要求的不同题目不够，因此每份只有 %d 道，而不是 %d 道")
	saySharedPuzzles = phrase.New("only %d different puzzles fit the request, so the sheets share some; none has a puzzle twice",
		"只有 %d 道不同的题符合要求，因此各份之间有重复；同一份里没有重复的题")
)
