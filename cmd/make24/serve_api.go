package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/make24/internal/rows"
)

// Limits on a request and its reply.
const (
	maxBodyBytes    = 1 << 20
	maxDealt        = 1000
	maxSolutionList = 1000
)

// An api answers POST /api/NAME with the reply that the command NAME prints for --json.
type api struct {
	settings make24.Settings
	gate     *gate
}

func newAPI(search searchOptions) (*api, error) {
	settings, err := search.settings()
	if search.timeout == 0 {
		err = errors.New("a server needs a --timeout above 0")
	}
	settings.Workers = 1 // the gate shares out the cores
	return &api{settings, newGate(search)}, err
}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	if err := a.answer(w, r); err != nil {
		status := statusOf(err)
		if status == http.StatusServiceUnavailable {
			w.Header().Set("Retry-After", "1")
		}
		w.WriteHeader(status)
		newEncoder(w).Encode(failure{Error: err.Error()})
	}
}

var (
	errNoRoute = errors.New("the API has /api/solve, /api/check, /api/hint, /api/rate and /api/deal")
	errNotPost = errors.New("the API takes POST, with a JSON object as the body")
	errTooBig  = errors.New("the body is longer than 1 MiB")
)

func statusOf(err error) int {
	_, timedOut := errors.AsType[timeoutError](err)
	switch {
	case errors.Is(err, errNoRoute):
		return http.StatusNotFound
	case errors.Is(err, errNotPost):
		return http.StatusMethodNotAllowed
	case errors.Is(err, errTooBig):
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, errBusy):
		return http.StatusServiceUnavailable
	case timedOut, errors.Is(err, make24.ErrLimit), errors.Is(err, errors.ErrUnsupported):
		return http.StatusUnprocessableEntity
	}
	return http.StatusBadRequest
}

// routes each read a body, and write a reply unless they return an error.
var routes = map[string]func(*api, context.Context, io.Writer, []byte) error{
	"solve": (*api).solve, "check": (*api).check, "hint": (*api).hint, "rate": (*api).rate, "deal": (*api).deal,
}

func (a *api) answer(w http.ResponseWriter, r *http.Request) error {
	route := routes[strings.TrimPrefix(r.URL.Path, "/api/")]
	if route == nil {
		return errNoRoute
	}
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		return errNotPost
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
		return errTooBig
	} else if err != nil {
		return err
	}
	return route(a, r.Context(), w, body)
}

// A puzzleRequest has the fields that all tasks share. Package rows reads the puzzle, just as from a file.
type puzzleRequest struct {
	gameOptions
	ID, Numbers, Target json.RawMessage
}

type (
	solveRequest struct {
		puzzleRequest
		solveTask
	}
	checkRequest struct {
		puzzleRequest
		checkTask
		Answer json.RawMessage
	}
	hintRequest struct {
		puzzleRequest
		hintTask
	}
	dealRequest struct {
		dealOptions
		Count int `json:"count"`
	}
)

// decode reads a request, and refuses a field that it does not know: a misspelt rule would change the answer.
func decode[T solveRequest | checkRequest | hintRequest | puzzleRequest | dealRequest](body []byte, request *T) error {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(request)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("the field %q cannot be this %s", wrong.Field[strings.LastIndex(wrong.Field, ".")+1:], wrong.Value)
	} else if ok || errors.Is(err, io.EOF) || err == nil && decoder.More() {
		return errors.New("the body must be one JSON object")
	} else if err != nil {
		return fmt.Errorf("the body cannot be read: %w", err)
	}
	return nil
}

func newPuzzleRequest() puzzleRequest { return puzzleRequest{gameOptions: defaultGameOptions()} }

func (a *api) solve(ctx context.Context, w io.Writer, body []byte) error {
	request := solveRequest{newPuzzleRequest(), *newSolveTask()}
	if err := decode(body, &request); err != nil {
		return err
	}
	if request.All {
		request.Limit = min(cmp.Or(request.Limit, maxSolutionList), maxSolutionList)
	}
	return a.ask(ctx, w, body, request.puzzleRequest, &request.solveTask)
}

func (a *api) check(ctx context.Context, w io.Writer, body []byte) error {
	request := checkRequest{puzzleRequest: newPuzzleRequest()}
	if err := decode(body, &request); err != nil {
		return err
	} else if request.Answer == nil {
		return errors.New(`the request has no field "answer"`)
	}
	return a.ask(ctx, w, body, request.puzzleRequest, &request.checkTask)
}

func (a *api) hint(ctx context.Context, w io.Writer, body []byte) error {
	request := hintRequest{newPuzzleRequest(), *newHintTask()}
	if err := decode(body, &request); err != nil {
		return err
	}
	return a.ask(ctx, w, body, request.puzzleRequest, &request.hintTask)
}

func (a *api) rate(ctx context.Context, w io.Writer, body []byte) error {
	request := newPuzzleRequest()
	if err := decode(body, &request); err != nil {
		return err
	}
	return a.ask(ctx, w, body, request, new(rateTask))
}

// ask runs a task on the puzzle of a request.
func (a *api) ask(ctx context.Context, w io.Writer, body []byte, request puzzleRequest, t task) error {
	if request.Numbers == nil {
		return errors.New(`the request has no field "numbers"`)
	}
	g, err := request.game()
	if err != nil {
		return err
	}
	_, needAnswers := t.(*checkTask)
	row, err := (&rows.Options{NeedAnswers: needAnswers, BlankTargets: true}).ParseJSON(string(body))
	if err := cmp.Or(err, t.prepare(g)); err != nil {
		return err
	}
	isTiny := len(row.Numbers) <= 4 && len(body) <= 256 && !g.Rules.Ops.Has(make24.Pow) && !g.Rules.Ops.Has(make24.Sqrt)
	var r reply
	if err := a.gate.run(ctx, isTiny, func(ctx context.Context) (err error) {
		r, err = t.do(ctx, a.settings, newQuestion(row, g))
		return err
	}); err != nil {
		return err
	}
	return newEncoder(w).Encode(r)
}

func (a *api) deal(ctx context.Context, w io.Writer, body []byte) error {
	request := dealRequest{defaultDealOptions(), 1}
	if err := decode(body, &request); err != nil {
		return err
	} else if request.Count < 1 || request.Count > maxDealt {
		return fmt.Errorf("the count is from 1 to %d, not %d", maxDealt, request.Count)
	}
	var r struct {
		Puzzles []dealRow `json:"puzzles"`
	}
	if err := a.gate.run(ctx, false, func(ctx context.Context) error {
		dealer, err := request.dealer(a.settings)
		for r.Puzzles = nil; err == nil && len(r.Puzzles) < request.Count; {
			var deal make24.Deal
			deal, err = dealer.Deal(ctx)
			r.Puzzles = append(r.Puzzles, newDealRow(deal))
		}
		return err
	}); err != nil {
		return err
	}
	return newEncoder(w).Encode(r)
}
