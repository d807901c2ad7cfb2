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
	fast, slow lane
}

const (
	trialTime = 50 * time.Millisecond
	mostCores = 1 << 16 // keeps the lanes' sizes within an int
)

// newGate shares out so many cores, or all if that is 0.
func newGate(workers int) *gate {
	cores := min(cmp.Or(workers, runtime.GOMAXPROCS(0)), mostCores)
	slow := max(1, cores/2)
	return &gate{newLane(cores, 256*cores), newLane(slow, 4*slow)}
}

// run gives a search its trial and, if it needs more time, a turn in the slow lane.
func (g *gate) run(ctx context.Context, search func(context.Context) error) error {
	err := g.fast.run(ctx, func(ctx context.Context) error { return within(ctx, trialTime, search) })
	if _, timedOut := errors.AsType[timeoutError](err); timedOut {
		return g.slow.run(ctx, search)
	}
	return err
}

// A lane runs so many searches at a time, and lets so many more wait. Each holds a place in the channels.
type lane struct{ running, admitted chan struct{} }

func newLane(running, waiting int) lane {
	return lane{make(chan struct{}, running), make(chan struct{}, running+waiting)}
}

var errBusy = errors.New("the server is busy with other requests; try again shortly")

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
