package main

import (
	"errors"
	"net/http"

	"example.com/make24"
	"example.com/make24/cmd/internal/rows"
)

var (
	errNoRoute = errors.New("there is no such route")
	errNotPost = errors.New("the API takes POST, with a JSON object as the body")
)

// A refusal is the reply to a request that failed.
type refusal struct {
	Error string        `json:"error"`
	Code  string        `json:"code"`           // for a program, or a page in another language
	Word  string        `json:"word,omitzero"`  // the text that is no number
	Fault *make24.Fault `json:"fault,omitzero"` // of steps that cannot be played
}

func refuse(w http.ResponseWriter, err error) {
	status, code := classify(err)
	reply := refusal{Error: err.Error(), Code: code}
	if bad, ok := errors.AsType[*rows.NumberError](err); ok {
		reply.Word = bad.Word
	}
	reply.Fault, _ = errors.AsType[*make24.Fault](err)
	if status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	newEncoder(w).Encode(reply)
}

func classify(err error) (status int, code string) {
	_, timedOut := errors.AsType[timeoutError](err)
	unreadable, isUnreadable := errors.AsType[fieldError](err)
	switch {
	case errors.Is(err, errNoRoute):
		return http.StatusNotFound, "invalid"
	case errors.Is(err, errNotPost):
		return http.StatusMethodNotAllowed, "invalid"
	case errors.Is(err, errCrossOrigin):
		return http.StatusForbidden, "invalid"
	case errors.Is(err, errTooBig):
		return http.StatusRequestEntityTooLarge, "limit"
	case errors.Is(err, errBusy):
		return http.StatusServiceUnavailable, "busy"
	case timedOut:
		return http.StatusUnprocessableEntity, "timeout"
	case errors.Is(err, make24.ErrLimit), errors.Is(err, errors.ErrUnsupported):
		return http.StatusUnprocessableEntity, "limit"
	case isUnreadable:
		return http.StatusBadRequest, unreadable.field
	}
	return http.StatusBadRequest, "invalid"
}

// A fieldError says which field of a request could not be read.
type fieldError struct {
	field string
	error
}

func (e fieldError) Unwrap() error { return e.error }
