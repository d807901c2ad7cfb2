package budget

import (
	"context"
	"runtime"
	"time"
)

// WithClock returns a context whose Err sees a deadline pass even where no timer can fire. That is so in
// WebAssembly, which has one thread and never interrupts a goroutine. Elsewhere it returns ctx.
func WithClock(ctx context.Context) context.Context {
	if runtime.GOARCH != "wasm" {
		return ctx
	}
	return withClock(ctx)
}

func withClock(ctx context.Context) context.Context {
	deadline, ok := ctx.Deadline()
	if _, isWrapped := ctx.(*clocked); !ok || isWrapped {
		return ctx
	}
	return &clocked{Context: ctx, deadline: deadline}
}

// A clocked is a context that looks at the clock itself. It is not for use by several threads.
type clocked struct {
	context.Context
	deadline time.Time
	calls    uint
	isLate   bool
}

func (c *clocked) Err() error {
	const period = 16 // to read the clock is a call into JavaScript
	if c.calls%period == 0 && !c.isLate {
		c.isLate = !time.Now().Before(c.deadline)
	}
	c.calls++
	if err := c.Context.Err(); err != nil || !c.isLate {
		return err
	}
	return context.DeadlineExceeded
}
