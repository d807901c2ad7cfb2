package main

import (
	"context"
	"io"
	"sync/atomic"
	"time"

	"example.com/make24/cmd/internal/rows"
)

// A batch is a run of rows that one worker answers.
type batch struct {
	records   []rows.Record
	bytesRead int64 // when its last row was found
	answered  chan *answeredRows
}

// A pipeline takes rows from a file through several workers, and out again in order.
// Its queues are short, so memory does not grow with the file.
type pipeline struct {
	ctx           context.Context
	file          io.Reader
	next          batch
	batchSize     atomic.Int64 // in rows; it follows how long rows take
	work, ordered chan batch
	scanErr       error // is set before ordered is closed
}

// startPipeline starts to scan the file, and to answer its rows. Cancel the context to stop it early.
func (k *asker) startPipeline(ctx context.Context, file io.Reader, workers int) *pipeline {
	p := &pipeline{ctx: ctx, file: file, work: make(chan batch, 4*workers), ordered: make(chan batch, 4*workers)}
	for range workers {
		go func() {
			for b := range p.work {
				start := time.Now()
				b.answered <- k.answerBatch(ctx, b.records)
				// A millisecond's worth is enough to hide the cost of handing over, and leaves slow rows to spread over the cores.
				p.batchSize.Store(int64(len(b.records)) * int64(time.Millisecond) / max(1, int64(time.Since(start))))
			}
		}()
	}
	go func() {
		p.scanErr = rows.Scan(p, k.readerOptions(), p.add)
		p.flush()
		close(p.work)
		close(p.ordered)
	}()
	return p
}

// Read hands over the rows at hand first, as the writer at the other end of a pipe may be waiting for their replies.
func (p *pipeline) Read(buf []byte) (int, error) {
	p.flush()
	if err := p.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := p.file.Read(buf)
	p.next.bytesRead += int64(n)
	return n, err
}

func (p *pipeline) add(record rows.Record) {
	if p.next.records = append(p.next.records, record); int64(len(p.next.records)) >= p.batchSize.Load() {
		p.flush()
	}
}

func (p *pipeline) flush() {
	if len(p.next.records) == 0 {
		return
	}
	p.next.answered = make(chan *answeredRows, 1)
	for _, queue := range [...]chan batch{p.work, p.ordered} {
		select {
		case queue <- p.next:
		case <-p.ctx.Done():
		}
	}
	p.next.records = make([]rows.Record, 0, len(p.next.records))
}

// receive returns the next value from a channel, or false if that is closed or the context ends.
func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-ctx.Done():
	}
	return value, ok && ctx.Err() == nil
}
