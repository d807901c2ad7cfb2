package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"example.com/make24"
	"example.com/make24/cmd/internal/rows"
)

// A puzzleRequest has the fields that all tasks share. Package rows reads the puzzle, just as from a file.
type puzzleRequest struct {
	gameOptions
	Lang                make24.Language
	ID, Numbers, Target json.RawMessage

	readAnswer func(cards int) (string, error) // nil if the task takes no answer
}

func newPuzzleRequest(lang make24.Language) puzzleRequest {
	return puzzleRequest{gameOptions: defaultGameOptions(), Lang: lang}
}

// ask runs a task on the request's puzzle.
func (r puzzleRequest) ask(ctx context.Context, s make24.Settings, t task) (any, error) {
	g, err := r.game()
	if err != nil {
		return nil, err
	}
	row, err := r.row(g)
	if err != nil {
		return nil, err
	}
	if err := t.prepare(g); err != nil {
		return nil, err
	}
	q := newQuestion(row, g, r.Lang)
	if len(q.Numbers) == 1 {
		q.Note = rows.LoneNumberNote
	}
	return t.do(ctx, s, q)
}

func (r puzzleRequest) row(g make24.Game) (row rows.Row, err error) {
	if r.Numbers == nil {
		return row, errors.New(`the request has no field "numbers"`)
	}
	row.Numbers, err = rows.JSONHand(string(r.Numbers), g.Size)
	if err != nil {
		return row, fieldError{"numbers", err}
	}
	row.Target, err = rows.JSONTarget(string(r.Target))
	if err != nil {
		return row, fieldError{"target", err}
	}
	if string(r.ID) != "null" {
		row.ID = r.ID
	}
	if r.readAnswer != nil {
		row.Answer, err = r.readAnswer(len(row.Numbers))
	}
	return row, err
}

type solveRequest struct {
	puzzleRequest
	solveTask
}

func newSolveRequest(lang make24.Language) request {
	return &solveRequest{newPuzzleRequest(lang), *newSolveTask()}
}

// maxSolutionList is the most solutions in one reply.
const maxSolutionList = 1000

func (r *solveRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	if r.All {
		r.Limit = min(cmp.Or(r.Limit, maxSolutionList), maxSolutionList)
	}
	return r.ask(ctx, s, &r.solveTask)
}

type checkRequest struct {
	puzzleRequest
	checkTask
	Answer json.RawMessage
}

func newCheckRequest(lang make24.Language) request {
	return &checkRequest{puzzleRequest: newPuzzleRequest(lang)}
}

func (r *checkRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	if r.Answer == nil {
		return nil, errors.New(`the request has no field "answer"`)
	}
	r.readAnswer = func(cards int) (string, error) { return rows.JSONAnswer(string(r.Answer), cards, r.extracts()) }
	return r.ask(ctx, s, &r.checkTask)
}

type hintRequest struct {
	puzzleRequest
	hintTask
}

func newHintRequest(lang make24.Language) request {
	return &hintRequest{newPuzzleRequest(lang), *newHintTask()}
}

func (r *hintRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	return r.ask(ctx, s, &r.hintTask)
}

type rateRequest struct{ puzzleRequest }

func newRateRequest(lang make24.Language) request { return &rateRequest{newPuzzleRequest(lang)} }

func (r *rateRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	return r.ask(ctx, s, new(rateTask))
}

type reachRequest struct {
	puzzleRequest
	reachTask
}

func newReachRequest(lang make24.Language) request {
	return &reachRequest{newPuzzleRequest(lang), *newReachTask()}
}

// maxReachRange is the most targets in one reply.
const maxReachRange = 10_000

func (r *reachRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	r.maxRange = maxReachRange
	return r.ask(ctx, s, &r.reachTask)
}
