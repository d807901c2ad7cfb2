package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/make24"
)

// routes has a function for each NAME in POST /api/NAME, which makes a request with its defaults filled in.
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
	// answer checks the fields, once the body has been decoded into them, and returns the reply, to be written as JSON.
	answer(context.Context, make24.Settings) (any, error)
}

// An api answers a request to a route with the reply that the command of that name prints for --json.
// It keeps no state, and is safe for concurrent use. The zero value has no time limit.
type api struct {
	Settings make24.Settings
	Lang     make24.Language // for a request that names none
	Timeout  time.Duration   // for a request's waiting and searching together

	// Schedule, if not nil, decides when a request's work runs. It may cut the work short, and run it again from the start.
	Schedule func(context.Context, Work) (any, error)
}

// Work reads one request, and finds its reply.
type Work func(context.Context) (reply any, err error)

// Answer takes the name of a route, such as "solve", and a JSON object. It returns an HTTP status and a JSON object.
func (a *api) Answer(ctx context.Context, route string, body []byte) (status int, reply []byte) {
	if err := checkRoute(route); err != nil {
		return refuse(err)
	}
	work := func(ctx context.Context) (any, error) {
		r := routes[route](a.Lang)
		if err := decode(body, r); err != nil {
			return nil, err
		}
		return r.answer(ctx, a.Settings)
	}
	result, err := within(ctx, a.Timeout, func(ctx context.Context) (any, error) {
		if a.Schedule == nil {
			return work(ctx)
		}
		return a.Schedule(ctx, work)
	})
	if err != nil {
		return refuse(err)
	}
	return statusOK, marshal(result)
}

// checkRoute returns an error unless a route has that name.
func checkRoute(name string) error {
	if routes[name] == nil {
		return &StatusError{statusNotFound, "invalid", "there is no such route; the API has /api/" + strings.Join(routes.names(), ", /api/")}
	}
	return nil
}

func marshal(reply any) []byte {
	var text bytes.Buffer
	newEncoder(&text).Encode(reply) // no field of a reply can fail
	return text.Bytes()
}

var errNotOneObject = errors.New("the body must be one JSON object")

// decode reads a request, and refuses a field that it does not know: a misspelt rule would change the answer.
func decode(body []byte, r request) error {
	if !utf8.Valid(body) {
		return errors.New("the body is not UTF-8")
	}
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
