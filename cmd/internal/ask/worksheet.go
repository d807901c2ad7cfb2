package ask

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/internal/worksheet"
)

// A worksheetRequest is the body of POST /api/worksheet.
type worksheetRequest struct {
	SheetOptions
	Code     string    `json:"code"`     // of sheets to lay out again, in place of dealing
	Progress bool      `json:"progress"` // the reply may be a progressReply
	More     sheetDeal `json:"more"`     // from the last of those
}

type worksheetReply struct {
	HTML  string   `json:"html"` // a whole document, without scripts
	Code  string   `json:"code"`
	Notes []string `json:"notes,omitempty"` // as the command writes them on standard error
}

// A progressReply holds a deal that is not finished, as the server keeps nothing.
type progressReply struct {
	Dealt  int       `json:"dealt"`
	Wanted int       `json:"wanted"`
	More   sheetDeal `json:"more"`
}

// progressInterval is long enough that sending the deal to and fro adds little to it.
const progressInterval = 300 * time.Millisecond

func newWorksheetRequest(lang make24.Language) request {
	return &worksheetRequest{SheetOptions: DefaultSheetOptions(lang)}
}

func (r *worksheetRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	if r.Code != "" {
		set, err := readCode(ctx, s, r.Code)
		if err != nil {
			return nil, cmp.Or[error](ctx.Err(), fieldError{"code", fmt.Errorf("the code cannot be read: %w", err)})
		}
		return r.layOut(set, nil)
	}
	if err := r.Check(worksheet.MaxCoded); err != nil {
		return nil, err
	}
	var notes []string
	started, isFromClient := time.Now(), len(r.More.Pool) > 0
	set, err := r.dealOn(ctx, s, collecting(&notes), &r.More, func() bool { return r.Progress && time.Since(started) > progressInterval })
	if err == nil && set != nil && isFromClient {
		err = set.Check(ctx, s)
	}
	switch {
	case err != nil:
		return nil, err
	case set == nil:
		return progressReply{len(r.More.Pool), r.Count * r.Sheets, r.More}, nil
	}
	return r.layOut(*set, notes)
}

// readCode returns the sheets of a code, which anyone may have written.
func readCode(ctx context.Context, s make24.Settings, code string) (worksheet.Set, error) {
	set, err := worksheet.ParseCode(code)
	if err == nil {
		err = set.Check(ctx, s)
	}
	if err == nil {
		_, err = parseMethod(set.Method, set.Exercises[0].Rules)
	}
	return set, err
}

func (r *worksheetRequest) layOut(set worksheet.Set, notes []string) (any, error) {
	if err := r.CheckTitle(set.Method); err != nil {
		return nil, fieldError{"title", err}
	}
	var html strings.Builder
	err := set.Write(&html, r.Options)
	return worksheetReply{html.String(), set.Code(), notes}, err
}
