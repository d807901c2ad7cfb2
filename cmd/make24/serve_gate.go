package main

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"runtime"
	"time"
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

func (g gate) run(ctx context.Context, work Work) (reply any, err error) {
	for _, l := range g {
		reply, err = l.run(ctx, work)
		if _, timedOut := errors.AsType[timeoutError](err); !timedOut {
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

var errBusy = &StatusError{Status: http.StatusServiceUnavailable, Code: "busy", Message: "the server is busy with other requests; try again shortly"}

func (l lane) run(ctx context.Context, work Work) (any, error) {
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
		return within(ctx, l.limit, work)
	case <-ctx.Done():
		return nil, errBusy
	}
}
