package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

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

// ask returns the job of running a task on the puzzle.
// It is tiny only if the task is as plain as plainTask, which is nil if no such task is.
func (r puzzleRequest) ask(t, plainTask task) (job, error) {
	isPlain := reflect.DeepEqual(t, plainTask)
	g, err := r.game()
	if err != nil {
		return job{}, err
	}
	row, err := r.row(g)
	if err != nil {
		return job{}, err
	}
	if err := t.prepare(g); err != nil {
		return job{}, err
	}
	q := newQuestion(row, g, r.Lang)
	if len(q.Numbers) == 1 {
		q.Note = rows.LoneNumberNote
	}
	run := func(ctx context.Context, s make24.Settings) (any, error) { return t.do(ctx, s, q) }
	return job{run: run, isTiny: isPlain && q.isTiny()}, nil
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

// isTiny reports a question that is sure to take no time. It lists what is
// known to be cheap, so that a rule or a kind of answer that is added later is not.
func (q question) isTiny() bool {
	const mostCards, longestAnswer, answerCharacters = 4, 64, "0123456789+-*/×÷−()= "
	cheapRules := make24.Rules{AllowUnused: q.Rules.AllowUnused, NoFractions: q.Rules.NoFractions, NoNegatives: q.Rules.NoNegatives}
	isStrange := func(r rune) bool { return !strings.ContainsRune(answerCharacters, r) }
	return q.Rules == cheapRules &&
		len(q.Numbers) <= mostCards && !slices.ContainsFunc(q.Numbers, isUnlikeACard) &&
		q.Target != nil && !isUnlikeACard(*q.Target) &&
		len(q.answer) <= longestAnswer && !strings.ContainsFunc(q.answer, isStrange)
}

func isUnlikeACard(x make24.Rat) bool {
	n, isInt := x.Int64()
	return !isInt || n < 0 || n > 1000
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

func (r *solveRequest) job() (job, error) {
	if r.All {
		r.Limit = min(cmp.Or(r.Limit, maxSolutionList), maxSolutionList)
	}
	return r.ask(&r.solveTask, newSolveTask())
}

type checkRequest struct {
	puzzleRequest
	checkTask
	Answer json.RawMessage
}

func newCheckRequest(lang make24.Language) request {
	return &checkRequest{puzzleRequest: newPuzzleRequest(lang)}
}

func (r *checkRequest) job() (job, error) {
	if r.Answer == nil {
		return job{}, errors.New(`the request has no field "answer"`)
	}
	r.readAnswer = func(cards int) (string, error) { return rows.JSONAnswer(string(r.Answer), cards, r.extracts()) }
	return r.ask(&r.checkTask, new(checkTask))
}

type hintRequest struct {
	puzzleRequest
	hintTask
}

func newHintRequest(lang make24.Language) request {
	return &hintRequest{newPuzzleRequest(lang), *newHintTask()}
}

func (r *hintRequest) job() (job, error) { return r.ask(&r.hintTask, nil) }

type rateRequest struct{ puzzleRequest }

func newRateRequest(lang make24.Language) request { return &rateRequest{newPuzzleRequest(lang)} }

func (r *rateRequest) job() (job, error) { return r.ask(new(rateTask), nil) }

type reachRequest struct {
	puzzleRequest
	reachTask
}

func newReachRequest(lang make24.Language) request {
	return &reachRequest{newPuzzleRequest(lang), *newReachTask()}
}

// maxReachRange is the most targets in one reply.
const maxReachRange = 10_000

func (r *reachRequest) job() (job, error) {
	j, err := r.ask(&r.reachTask, nil)
	if err == nil && r.from <= r.to && uint64(r.to-r.from) >= maxReachRange {
		err = fmt.Errorf("%w: a request may ask for %d targets, and %d to %d has more", make24.ErrLimit, maxReachRange, r.from, r.to)
	}
	return j, err
}
