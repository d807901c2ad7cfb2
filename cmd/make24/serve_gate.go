package main

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"time"
)

// A gate shares the cores among a server's searches, so that long ones cannot starve the rest.
// The cost of a search is hard to foresee, so each first gets a short trial. Only one that
// outlasts it queues for the slow lane, which has half the cores, and starts again there.
type gate struct {
	timeout    time.Duration
	fast, slow lane
}

const trialTime = 50 * time.Millisecond

func newGate(o searchOptions) *gate {
	cores := cmp.Or(o.workers, runtime.GOMAXPROCS(0))
	slow := max(1, cores/2)
	return &gate{o.timeout, newLane(cores, 256*cores), newLane(slow, 4*slow)}
}

// run runs a search within the time limit, which counts the wait too. A tiny search,
// one that is sure to take no time, need not wait at all.
func (g *gate) run(ctx context.Context, isTiny bool, search func(context.Context) error) error {
	return within(ctx, g.timeout, func(ctx context.Context) error {
		if isTiny {
			return search(ctx)
		}
		err := g.fast.run(ctx, func(ctx context.Context) error { return within(ctx, trialTime, search) })
		if _, timedOut := errors.AsType[timeoutError](err); !timedOut {
			return err
		}
		return g.slow.run(ctx, search)
	})
}

// A lane runs so many searches at a time, and lets so many more wait. Each holds a place in the channels.
type lane struct{ running, admitted chan struct{} }

func newLane(running, waiting int) lane {
	return lane{make(chan struct{}, running), make(chan struct{}, running+waiting)}
}

var errBusy = errors.New("the server is busy with other searches; try again shortly")

func (l lane) run(ctx context.Context, search func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case l.admitted <- struct{}{}:
		defer func() { <-l.admitted }()
	default:
		return errBusy
	}
	select {
	case l.running <- struct{}{}:
		defer func() { <-l.running }()
		return search(ctx)
	case <-ctx.Done():
		return errBusy
	}
}
