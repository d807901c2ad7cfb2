package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"example.com/make24"
)

// routes has a row for each NAME in POST /api/NAME, which makes a request with its defaults filled in.
var routes = menu[func(make24.Language) request]{
	"solve": newSolveRequest,
	"check": newCheckRequest,
	"hint":  newHintRequest,
	"rate":  newRateRequest,
	"reach": newReachRequest,
	"deal":  newDealRequest,
	"play":  newPlayRequest,
}

// A request is a pointer to a struct with the fields that a route takes.
type request interface {
	// job checks the fields, once the body has been decoded into them. It does no searching.
	job() (job, error)
}

// A job is the work that a request asks for.
type job struct {
	// run returns the reply, to be written as JSON. If it is slow, it is cut short and run again from the start.
	run func(context.Context, make24.Settings) (any, error)

	isTiny bool // it is sure to take no time, and so need not wait in a lane
}

// An api answers POST /api/NAME with the reply that the command NAME prints for --json.
type api struct {
	settings make24.Settings
	lang     make24.Language // of a request that names none
	timeout  time.Duration   // for a request's waiting and searching
	gate     *gate
	bodies   bodyRoom
}

func newAPI(search searchOptions, lang make24.Language) (*api, error) {
	settings, err := search.settings()
	if err != nil {
		return nil, err
	}
	if search.timeout == 0 {
		return nil, errors.New("a server needs a --timeout above 0")
	}
	settings.Workers = 1 // the gate shares out the cores
	return &api{settings: settings, lang: lang, timeout: search.timeout, gate: newGate(search.workers)}, nil
}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := a.answer(w, r); err != nil {
		refuse(w, err)
	}
}

func (a *api) answer(w http.ResponseWriter, r *http.Request) error {
	newRequest := routes[strings.TrimPrefix(r.URL.Path, "/api/")]
	if newRequest == nil {
		return fmt.Errorf("%w; the API has /api/%s", errNoRoute, strings.Join(routes.names(), ", /api/"))
	}
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		return errNotPost
	}
	body, release, err := a.bodies.read(w, r)
	if err != nil {
		return err
	}
	defer release()
	var reply any
	err = within(r.Context(), a.timeout, func(ctx context.Context) (err error) {
		reply, err = a.work(ctx, newRequest(a.lang), body)
		return err
	})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	newEncoder(w).Encode(reply) // fails only if the client has gone
	return nil
}

// maxTinyBody is the longest body that is sure to take no time to read.
const maxTinyBody = 256

// work reads a request and does its job, each in a lane unless it is tiny.
func (a *api) work(ctx context.Context, r request, body []byte) (reply any, err error) {
	var j job
	read := func(context.Context) (err error) {
		if err := decode(body, r); err != nil {
			return err
		}
		j, err = r.job()
		return err
	}
	isShort := len(body) <= maxTinyBody
	if isShort {
		err = read(ctx)
	} else {
		err = a.gate.fast.run(ctx, read)
	}
	if err != nil {
		return nil, err
	}
	if isShort && j.isTiny {
		return j.run(ctx, a.settings)
	}
	err = a.gate.run(ctx, func(ctx context.Context) (err error) {
		reply, err = j.run(ctx, a.settings)
		return err
	})
	return reply, err
}

var errNotOneObject = errors.New("the body must be one JSON object")

// decode reads a request, and refuses a field that it does not know: a misspelt rule would change the answer.
func decode(body []byte, r request) error {
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		return errNotOneObject
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(r)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
		return fmt.Errorf("the field %q cannot be this %s", name, wrong.Value)
	}
	if err != nil {
		return fmt.Errorf("the body cannot be read: %w", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("%w, with nothing after it", errNotOneObject)
	}
	return nil
}
