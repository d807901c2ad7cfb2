package main

import (
	"bytes"
	"context"
	"io"
	"sync/atomic"
	"time"

	"example.com/make24/cmd/internal/rows"
)

// A batch is rows that one worker answers together.
type batch struct {
	preface []string // the reader's notes, for standard error
	records []rows.Record
	read    int64         // bytes of the file, when its last row was found
	done    chan struct{} // closed once the fields below are filled in

	output   bytes.Buffer
	problems []string // the errors of its rows, for standard error
	notes    []string // of its rows, with no repeats
	tally    tally
}

// A pipeline takes rows from a file through the workers, and out again in order.
// Its queues are short, so memory does not grow with the file.
type pipeline struct {
	ctx     context.Context
	source  io.Reader
	read    int64
	preface []string      // of the next batch
	filling []rows.Record // the next batch
	size    atomic.Int64  // rows to a batch, which follows how long rows take
	work    chan *batch
	ordered chan *batch
	scanErr error // to be read once next has returned nil
}

// startPipeline starts to read the source, and to answer its rows.
func startPipeline(ctx context.Context, source io.Reader, o rows.Options, workers int, answer func(context.Context, *batch)) *pipeline {
	p := &pipeline{ctx: ctx, source: source, work: make(chan *batch, 4*workers), ordered: make(chan *batch, 4*workers)}
	for range workers {
		go p.serve(answer)
	}
	o.Note = func(note string) { p.preface = append(p.preface, note) }
	go func() {
		p.scanErr = rows.Scan(p, o, p.add)
		p.flush()
		close(p.work)
		close(p.ordered)
	}()
	return p
}

// Read hands over the rows at hand before each read, as the writer at the
// other end of a pipe may be waiting for their replies.
func (p *pipeline) Read(buf []byte) (int, error) {
	p.flush()
	if err := p.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := p.source.Read(buf)
	p.read += int64(n)
	return n, err
}

func (p *pipeline) add(record rows.Record) {
	p.filling = append(p.filling, record)
	if int64(len(p.filling)) >= p.size.Load() {
		p.flush()
	}
}

func (p *pipeline) flush() {
	if len(p.filling) == 0 && len(p.preface) == 0 {
		return
	}
	b := &batch{preface: p.preface, records: p.filling, read: p.read, done: make(chan struct{}), tally: tally{}}
	p.preface = nil
	p.filling = make([]rows.Record, 0, len(b.records))
	for _, queue := range [...]chan *batch{p.ordered, p.work} {
		select {
		case queue <- b:
		case <-p.ctx.Done():
		}
	}
}

// serve answers batches until there are no more.
func (p *pipeline) serve(answer func(context.Context, *batch)) {
	for b := range p.work {
		start := time.Now()
		answer(p.ctx, b)
		// A millisecond's worth is enough to hide the cost of handing over, and leaves slow rows to spread over the cores.
		p.size.Store(int64(len(b.records)) * int64(time.Millisecond) / max(1, int64(time.Since(start))))
		close(b.done)
	}
}

// next returns the next batch in order, once it is answered; or nil at the end, or if the context ends.
func (p *pipeline) next() *batch {
	select {
	case b := <-p.ordered:
		if b != nil {
			select {
			case <-b.done:
				return b
			case <-p.ctx.Done():
			}
		}
	case <-p.ctx.Done():
	}
	return nil
}
