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

	answered chan struct{} // is closed once the fields below are filled
	output   []byte
	problems []string // the errors of bad rows, for standard error
	tally
}

// A pipeline takes rows from a file through several workers, and out again in order.
// Its queues are short, so memory does not grow with the file.
type pipeline struct {
	ctx           context.Context
	file          io.Reader
	bytesRead     int64
	found         []rows.Record // for the next batch
	batchSize     atomic.Int64  // in rows; it follows how long rows take
	work, ordered chan *batch
	scanErr       error // is set before ordered is closed
}

// startPipeline starts to scan the file, and to answer its rows. Cancel the context to stop it early.
func (k *asker) startPipeline(ctx context.Context, file io.Reader, workers int) *pipeline {
	p := &pipeline{ctx: ctx, file: file, work: make(chan *batch, 4*workers), ordered: make(chan *batch, 4*workers)}
	for range workers {
		go func() {
			for b := range p.work {
				start := time.Now()
				k.answerBatch(ctx, b)
				// A millisecond's worth is enough to hide the cost of handing over, and leaves slow rows to spread over the cores.
				p.batchSize.Store(int64(len(b.records)) * int64(time.Millisecond) / max(1, int64(time.Since(start))))
				close(b.answered)
			}
		}()
	}
	go func() {
		p.scanErr = rows.Scan(p, k.input.Options, p.add)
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
	p.bytesRead += int64(n)
	return n, err
}

func (p *pipeline) add(record rows.Record) {
	if p.found = append(p.found, record); int64(len(p.found)) >= p.batchSize.Load() {
		p.flush()
	}
}

func (p *pipeline) flush() {
	if len(p.found) == 0 {
		return
	}
	b := &batch{records: p.found, bytesRead: p.bytesRead, answered: make(chan struct{})}
	p.found = make([]rows.Record, 0, len(p.found))
	select {
	case p.ordered <- b:
		p.work <- b
	case <-p.ctx.Done():
	}
}

// next waits for the next batch to be answered. It returns nil at the end of the file, or of the context.
func (p *pipeline) next() *batch {
	select {
	case b := <-p.ordered:
		if b != nil {
			<-b.answered
		}
		if p.ctx.Err() == nil {
			return b
		}
	case <-p.ctx.Done():
	}
	return nil
}
