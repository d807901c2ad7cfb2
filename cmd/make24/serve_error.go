package main

import (
	"errors"

	"example.com/make24"
	"example.com/make24/cmd/internal/rows"
)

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
	Error string        `json:"error"`
	Code  string        `json:"code"`           // for a program, or a page in another language
	Word  string        `json:"word,omitzero"`  // the text that is no number
	Fault *make24.Fault `json:"fault,omitzero"` // of steps that cannot be played
}

// refuse returns the status and the JSON reply for a request that failed.
func refuse(err error) (status int, reply []byte) {
	r := refusal{Error: err.Error()}
	status, r.Code = classify(err)
	if bad, ok := errors.AsType[*rows.NumberError](err); ok {
		r.Word = bad.Word
	}
	r.Fault, _ = errors.AsType[*make24.Fault](err)
	return status, marshal(r)
}

func classify(err error) (status int, code string) {
	known, isKnown := errors.AsType[*StatusError](err)
	_, timedOut := errors.AsType[timeoutError](err)
	unreadable, isUnreadable := errors.AsType[fieldError](err)
	switch {
	case isKnown:
		return known.Status, known.Code
	case timedOut:
		return statusUnprocessable, "timeout"
	case errors.Is(err, make24.ErrLimit), errors.Is(err, errors.ErrUnsupported):
		return statusUnprocessable, "limit"
	case isUnreadable:
		return statusBadRequest, unreadable.field
	}
	return statusBadRequest, "invalid"
}

// A fieldError says which field of a request could not be read.
type fieldError struct {
	field string
	error
}

func (e fieldError) Unwrap() error { return e.error }
