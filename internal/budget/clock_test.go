package budget

import (
	"context"
	"testing"
	"time"
)

// A timerless context has a deadline, and never notices it.
type timerless struct {
	context.Context
	deadline time.Time
}

func (c timerless) Deadline() (time.Time, bool) { return c.deadline, true }

func TestADeadlineIsSeenWithoutATimer(t *testing.T) {
	for wait, want := range map[time.Duration]error{-time.Second: context.DeadlineExceeded, time.Hour: nil} {
		ctx := withClock(timerless{t.Context(), time.Now().Add(wait)})
		for range 40 {
			if err := ctx.Err(); err != want {
				t.Fatalf("with a deadline in %v, got %v", wait, err)
			}
		}
	}
}
