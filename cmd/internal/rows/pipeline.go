package rows

import (
	"context"
	"io"
	"sync/atomic"
	"time"
)

// A Batch is a run of rows that one worker answers.
type Batch[T any] struct {
	Notes     []string // from the reader, on lines above these rows
	BytesRead int64    // when the batch's last row was found
	Result    T

	records []Record
	done    chan struct{} // closed once Result is set
}

// A Pipeline takes rows from a file through several workers, and out again in order.
// Its queues are short, so memory does not grow with the file.
type Pipeline[T any] struct {
	ctx       context.Context
	source    io.Reader
	bytesRead int64
	notes     []string     // for the next batch
	records   []Record     // for the next batch
	batchSize atomic.Int64 // in rows; it follows how long rows take
	work      chan *Batch[T]
	ordered   chan *Batch[T]
	scanErr   error
}

// StartPipeline starts to scan the source, and to answer its rows. Cancel the context to stop it early.
func StartPipeline[T any](ctx context.Context, source io.Reader, o Options, workers int, answer func(context.Context, []Record) T) *Pipeline[T] {
	p := &Pipeline[T]{ctx: ctx, source: source, work: make(chan *Batch[T], 4*workers), ordered: make(chan *Batch[T], 4*workers)}
	for range workers {
		go p.serve(answer)
	}
	o.Note = func(note string) { p.notes = append(p.notes, note) }
	go func() {
		p.scanErr = Scan(readerFunc(p.read), o, p.add)
		p.flush()
		close(p.work)
		close(p.ordered)
	}()
	return p
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(buf []byte) (int, error) { return f(buf) }

// read hands over the rows at hand first, as the writer at the other end of a pipe may be waiting for their replies.
func (p *Pipeline[T]) read(buf []byte) (int, error) {
	p.flush()
	if err := p.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := p.source.Read(buf)
	p.bytesRead += int64(n)
	return n, err
}

func (p *Pipeline[T]) add(record Record) {
	p.records = append(p.records, record)
	if int64(len(p.records)) >= p.batchSize.Load() {
		p.flush()
	}
}

func (p *Pipeline[T]) flush() {
	if len(p.records) == 0 && len(p.notes) == 0 {
		return
	}
	b := &Batch[T]{Notes: p.notes, BytesRead: p.bytesRead, records: p.records, done: make(chan struct{})}
	p.notes, p.records = nil, make([]Record, 0, len(b.records))
	for _, queue := range [...]chan *Batch[T]{p.ordered, p.work} {
		select {
		case queue <- b:
		case <-p.ctx.Done():
		}
	}
}

// serve answers batches until there are no more.
func (p *Pipeline[T]) serve(answer func(context.Context, []Record) T) {
	for b := range p.work {
		start := time.Now()
		b.Result = answer(p.ctx, b.records)
		// A millisecond's worth is enough to hide the cost of handing over, and leaves slow rows to spread over the cores.
		p.batchSize.Store(int64(len(b.records)) * int64(time.Millisecond) / max(1, int64(time.Since(start))))
		close(b.done)
	}
}

// Next returns the next batch in order, once it is answered. It returns nil at the end of the file, or if the context ends.
func (p *Pipeline[T]) Next() *Batch[T] {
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

// Err returns the error of the scan. Call it only after Next has reached the end of the file.
func (p *Pipeline[T]) Err() error { return p.scanErr }
