package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"example.com/make24/cmd/internal/ask"
)

// A gate shares the cores among a server's requests, so that long ones cannot starve the rest. The cost of a request
// is hard to foresee, so it goes through lanes that give it more and more time, and starts again in each.
type gate []lane

// newGate shares out the given count of cores, or all if that is 0.
func newGate(workers int) gate {
	const maxCores = 1 << 16 // keeps the lanes' sizes within an int
	cores := min(cmp.Or(workers, runtime.GOMAXPROCS(0)), maxCores)
	half := max(1, cores/2)
	return gate{
		newLane(2*time.Millisecond, cores, 256*cores),
		newLane(50*time.Millisecond, cores, 256*cores),
		newLane(0, half, 4*half),
	}
}

func (g gate) run(ctx context.Context, work ask.Work) (reply any, err error) {
	for _, l := range g {
		reply, err = l.run(ctx, work)
		if _, timedOut := errors.AsType[ask.TimeoutError](err); !timedOut {
			break
		}
	}
	return reply, err
}

// A lane bounds how many requests run at once, how many wait, and for how long each runs.
type lane struct {
	limit             time.Duration // 0 for the rest of the request's own time
	running, admitted chan struct{} // each request holds a place in these
}

func newLane(limit time.Duration, running, waiting int) lane {
	return lane{limit, make(chan struct{}, running), make(chan struct{}, running+waiting)}
}

var errBusy = &ask.StatusError{Status: http.StatusServiceUnavailable, Code: "busy", Message: "the server is busy with other requests; try again shortly"}

func (l lane) run(ctx context.Context, work ask.Work) (any, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case l.admitted <- struct{}{}:
		defer func() { <-l.admitted }()
	default:
		return nil, errBusy
	}
	select {
	case l.running <- struct{}{}:
		defer func() { <-l.running }()
		return ask.Within(ctx, l.limit, work)
	case <-ctx.Done():
		return nil, errBusy
	}
}

const (
	maxBodyBytes = 1 << 20

	// A body of up to smallBodyBytes costs no more than its connection's own buffer, and is always read.
	// Larger ones share bodyBudgetBytes, so that slow or stalled uploads cannot fill the memory.
	smallBodyBytes  = 4 << 10
	bodyBudgetBytes = 24 << 20
)

var errTooBig = &ask.StatusError{Status: http.StatusRequestEntityTooLarge, Code: "limit", Message: "the body is longer than 1 MiB"}

// A bodyBudget counts the bytes that are set aside for large bodies.
type bodyBudget struct{ taken atomic.Int64 }

// read returns the body of a request, and its share of the budget, which the caller gives back even after an error.
// The share is taken only once the body has proved large, as a stated length costs the client nothing.
func (b *bodyBudget) read(w http.ResponseWriter, r *http.Request) (body []byte, share int64, err error) {
	in := http.MaxBytesReader(w, r.Body, maxBodyBytes)
	body, err = io.ReadAll(io.LimitReader(in, smallBodyBytes+1))
	if err == nil && len(body) > smallBodyBytes {
		if share = r.ContentLength; share < 0 || share > maxBodyBytes {
			share = maxBodyBytes
		}
		if b.taken.Add(share) > bodyBudgetBytes {
			b.taken.Add(-share)
			io.Copy(io.Discard, in) // a client that is still sending would miss the reply
			return nil, 0, errBusy
		}
		whole := bytes.NewBuffer(slices.Grow(body, int(share))) // one that grows would leave as much again as garbage
		_, err = whole.ReadFrom(in)
		body = whole.Bytes()
	}
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
		err = errTooBig
	} else if err != nil {
		err = fmt.Errorf("the body cannot be read: %w", err)
	}
	return body, share, err
}
