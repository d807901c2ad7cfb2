package ask

import (
	"context"
	"fmt"
	"strings"

	"example.com/make24"
)

// A worksheetRequest is the body of POST /api/worksheet.
type worksheetRequest struct{ SheetOptions }

type worksheetReply struct {
	HTML  string   `json:"html"`            // a whole document, without scripts
	Notes []string `json:"notes,omitempty"` // as the command writes them on standard error
}

func newWorksheetRequest(lang make24.Language) request {
	return &worksheetRequest{DefaultSheetOptions(lang)}
}

func (r *worksheetRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	if err := r.checkFields(s); err != nil {
		return nil, err
	}
	var html strings.Builder
	var notes []string
	err := r.WriteSheets(ctx, &html, s, Watch{Note: func(note string) { notes = append(notes, note) }})
	return worksheetReply{html.String(), notes}, err
}

// checkFields gives each field that a person fills in a code of its own, so that a page can explain it in any language.
func (r *worksheetRequest) checkFields(s make24.Settings) error {
	if r.Sheets < 1 || r.CountEach() < 1 || r.CountEach() > maxDealt/r.Sheets {
		return fieldError{"count", fmt.Errorf("the sheets have from 1 to %d puzzles in all, not %d times %d", maxDealt, r.Sheets, r.CountEach())}
	}
	if _, err := r.GameOptions.Build(); err != nil {
		return err
	}
	if _, err := r.method(); err != nil {
		return fieldError{"method", err}
	}
	if _, err := r.Layout(s, Watch{}); err != nil { // all else that it checks is sound
		return &StatusError{statusBadRequest, "title", err.Error()}
	}
	return nil
}
