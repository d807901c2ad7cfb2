package budget

import (
	"context"
	"sync"
)

// A Meter adds up the work of all the searches that run under a context.
type Meter struct {
	mutex  sync.Mutex
	counts []*int64 // one for each search, so that counting needs no lock
}

type meterKey struct{}

// WithMeter returns a context whose searches report to a new meter.
func WithMeter(ctx context.Context) (context.Context, *Meter) {
	m := new(Meter)
	return context.WithValue(ctx, meterKey{}, m), m
}

func meterOf(ctx context.Context) *Meter {
	m, _ := ctx.Value(meterKey{}).(*Meter)
	return m
}

// newCount returns where one more search is to count its work, or nil if m is nil.
func (m *Meter) newCount() *int64 {
	if m == nil {
		return nil
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	count := new(int64)
	m.counts = append(m.counts, count)
	return count
}

// Work returns the work of the searches, which must all have ended.
func (m *Meter) Work() (work int64) {
	for _, count := range m.counts {
		work += *count
	}
	return work
}
