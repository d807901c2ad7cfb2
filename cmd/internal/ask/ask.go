// Package ask turns a request into a reply, for every route of the API and the command of the same name.
//
// [API.Answer] takes a route and JSON, and returns JSON. The command fills in the same options from its flags, and calls a [Task].
// The package reads no file and imports neither net/http nor the flag libraries, so that it can run in a browser.
package ask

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
	"example.com/make24/internal/cardtext"
)

// routes has a function for each NAME in POST /api/NAME, which makes a request with its defaults filled in.
var routes = Menu[func(make24.Language) request]{
	"solve":     newSolveRequest,
	"check":     newCheckRequest,
	"hint":      newHintRequest,
	"rate":      newRateRequest,
	"reach":     newReachRequest,
	"deal":      newDealRequest,
	"play":      newPlayRequest,
	"worksheet": newWorksheetRequest,
}

// A request is a pointer to a struct with the fields that a route takes.
type request interface {
	// answer checks the fields, once the body has been decoded into them, and returns the reply, to be written as JSON.
	answer(context.Context, make24.Settings) (any, error)
}

// An API answers a request to a route with the reply that the command of that name prints for --json.
// It keeps no state, and is safe for concurrent use. Its zero value has no time limit.
type API struct {
	Settings make24.Settings
	Lang     make24.Language // for a request that names none
	Timeout  time.Duration   // for a request's waiting and searching together

	// Schedule, if not nil, decides when a request's work runs. It may cut the work short, and run it again from the start.
	Schedule func(context.Context, Work) (any, error)
}

// Work reads one request, and finds its reply.
type Work func(context.Context) (reply any, err error)

// Answer takes the name of a route, such as "solve", and a JSON object. It returns an HTTP status and a JSON object.
func (a *API) Answer(ctx context.Context, route string, body []byte) (status int, reply []byte) {
	if err := CheckRoute(route); err != nil {
		return Refuse(err)
	}
	work := func(ctx context.Context) (any, error) {
		r := routes[route](a.Lang)
		if err := decode(body, r); err != nil {
			return nil, err
		}
		return r.answer(ctx, a.Settings)
	}
	result, err := Within(ctx, a.Timeout, func(ctx context.Context) (any, error) {
		if a.Schedule == nil {
			return work(ctx)
		}
		return a.Schedule(ctx, work)
	})
	if err != nil {
		return Refuse(err)
	}
	return statusOK, marshal(result)
}

// CheckRoute returns an error unless a route has that name.
func CheckRoute(name string) error {
	if routes[name] == nil {
		return &StatusError{statusNotFound, "invalid", "there is no such route; the API has /api/" + strings.Join(routes.Names(), ", /api/")}
	}
	return nil
}

func marshal(reply any) []byte {
	var text bytes.Buffer
	NewEncoder(&text).Encode(reply) // no field of a reply can fail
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

// NewEncoder returns an encoder that writes replies, one per line.
func NewEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// The HTTP statuses of replies. Package net/http is too large for a program in a browser.
const (
	statusOK            = 200
	statusBadRequest    = 400
	statusNotFound      = 404
	statusUnprocessable = 422
)

// A StatusError is an error that knows the status and the code of its reply.
type StatusError struct {
	Status        int
	Code, Message string
}

func (e *StatusError) Error() string { return e.Message }

// A refusal is the reply to a request that failed.
type refusal struct {
	Error string `json:"error"`
	Code  string `json:"code"` // with the facts below, for a program or a page in another language

	*make24.LimitError
	*make24.NoFitError
	Cause string        `json:"cause,omitzero"` // why the numbers or the target cannot be read
	Word  string        `json:"word,omitzero"`  // the text that is not a number
	Fault *make24.Fault `json:"fault,omitzero"` // why the steps cannot be played
}

// Refuse returns the status and the JSON reply for a request that failed.
func Refuse(err error) (status int, reply []byte) {
	r := refusal{Error: err.Error()}
	status, r.Code = classify(err)
	if bad, ok := errors.AsType[*cardtext.NumberError](err); ok {
		r.Word = bad.Word
	}
	if isOfPuzzle(r.Code) {
		r.Cause = unreadableCause(err)
	}
	r.LimitError, _ = errors.AsType[*make24.LimitError](err)
	r.NoFitError, _ = errors.AsType[*make24.NoFitError](err)
	r.Fault, _ = errors.AsType[*make24.Fault](err)
	return status, marshal(r)
}

func isOfPuzzle(field string) bool { return field == "numbers" || field == "target" }

func unreadableCause(err error) string {
	switch {
	case errors.Is(err, make24.ErrDivisionByZero):
		return "zero-denominator"
	case errors.Is(err, cardtext.ErrSplitTwoWays):
		return "split-two-ways"
	case errors.Is(err, cardtext.ErrGap):
		return "gap"
	}
	return "not-a-number"
}

func classify(err error) (status int, code string) {
	known, isKnown := errors.AsType[*StatusError](err)
	_, timedOut := errors.AsType[TimeoutError](err)
	_, isNoFit := errors.AsType[*make24.NoFitError](err)
	unreadable, isUnreadable := errors.AsType[fieldError](err)
	switch {
	case isKnown:
		return known.Status, known.Code
	case isNoFit: // even if the dealer ran out of time, as this says more of the cause
		return statusUnprocessable, noFitCode(err)
	case timedOut:
		return statusUnprocessable, "timeout"
	case isUnreadable && !(isOfPuzzle(unreadable.field) && errors.Is(err, make24.ErrLimit)):
		return statusBadRequest, unreadable.field
	case errors.Is(err, make24.ErrLimit), errors.Is(err, errors.ErrUnsupported):
		return statusUnprocessable, "limit"
	}
	return statusBadRequest, "invalid"
}

// A fieldError says which field of a request could not be read.
type fieldError struct {
	field string
	error
}

func (e fieldError) Unwrap() error { return e.error }
