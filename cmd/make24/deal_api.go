package main

import (
	"context"
	"fmt"
	"slices"

	"example.com/make24"
)

// maxDealt is the most puzzles in one reply.
const maxDealt = 1000

// A dealRequest is the body of POST /api/deal.
type dealRequest struct {
	setOptions
	Count int             `json:"count"`
	Lang  make24.Language `json:"lang"`
}

type dealReply struct {
	Puzzles []dealRow `json:"puzzles"`
	Notes   []string  `json:"notes,omitempty"` // as the command writes them on standard error
}

func newDealRequest(lang make24.Language) request {
	r := &dealRequest{Count: 1, Lang: lang}
	r.gameOptions = defaultGameOptions()
	return r
}

func (r *dealRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	if r.Count < 1 || r.Count > maxDealt {
		return nil, fmt.Errorf("the count is from 1 to %d, not %d", maxDealt, r.Count)
	}
	dealer, err := r.dealer(ctx, s)
	if err != nil {
		return nil, err
	}
	var reply dealReply
	for range r.Count {
		deal, err := dealer.Deal(ctx)
		if err != nil {
			return nil, err
		}
		reply.Puzzles = append(reply.Puzzles, newDealRow(deal))
		note := repeatNote(dealer, deal, r.Lang)
		if note != "" && !slices.Contains(reply.Notes, note) {
			reply.Notes = append(reply.Notes, note)
		}
	}
	return reply, nil
}
