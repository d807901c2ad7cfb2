package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"example.com/make24/cmd/make24/internal/rows"
)

// A batch is rows that one worker answers together.
type batch struct {
	records []rows.Record
	read    int64         // bytes of the file, when its last row was found
	done    chan struct{} // closed once the fields below are filled in

	output   bytes.Buffer
	problems []string // for standard error
	tally    tally
}

// A pipeline takes rows from a file through the workers, and out again in order.
// Its queues are short, so memory does not grow with the file.
type pipeline struct {
	ctx     context.Context
	source  io.Reader
	read    int64
	filling []rows.Record
	size    atomic.Int64 // rows to a batch, which follows how long rows take
	work    chan *batch
	ordered chan *batch
}

// Read hands over the rows at hand before each read, as the writer at the
// other end of a pipe may be waiting for their replies.
func (p *pipeline) Read(buf []byte) (int, error) {
	if p.flush(); p.ctx.Err() != nil {
		return 0, p.ctx.Err()
	}
	n, err := p.source.Read(buf)
	p.read += int64(n)
	return n, err
}

func (p *pipeline) add(record rows.Record) {
	if p.filling = append(p.filling, record); int64(len(p.filling)) >= p.size.Load() {
		p.flush()
	}
}

func (p *pipeline) flush() {
	if len(p.filling) == 0 {
		return
	}
	b := &batch{records: p.filling, read: p.read, done: make(chan struct{}), tally: tally{}}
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

// askFile answers each row of the file, and sums up.
func (k *asker) askFile(ctx context.Context) error {
	source, name := k.stdin, "standard input"
	if k.file != "" && k.file != "-" {
		file, err := os.Open(k.file)
		if err != nil {
			return err
		}
		defer file.Close()
		source, name = file, k.file
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// Rows make much garbage and little else. Space that is never touched costs no memory, and spaces out the collections.
	defer runtime.KeepAlive(make([]byte, 16<<20))
	workers := min(cmp.Or(k.search.workers, runtime.GOMAXPROCS(0)), runtime.GOMAXPROCS(0))
	if workers < runtime.GOMAXPROCS(0) {
		k.settings.Workers = 1 // the rows have the cores that were allowed
	}
	p := &pipeline{ctx: ctx, source: source, work: make(chan *batch, 4*workers), ordered: make(chan *batch, 4*workers)}
	for range workers {
		go p.serve(k.answerBatch)
	}
	var scanErr error
	go func() {
		input := k.input
		input.Note, input.BlankTargets = k.note, k.target.Rat != nil
		scanErr = rows.Scan(p, input, p.add)
		p.flush()
		close(p.work)
		close(p.ordered)
	}()

	start, total := time.Now(), tally{}
	bar, size := k.newProgress("reading"), sizeOf(source)
	defer bar.erase()
	for b := p.next(); b != nil && ctx.Err() == nil; b = p.next() {
		if len(b.problems) > 0 || bar != nil && showsOnTerminal(k.stdout) {
			bar.erase()
		}
		if _, err := k.stdout.Write(b.output.Bytes()); err != nil {
			return err
		}
		for _, problem := range b.problems {
			k.note(problem)
		}
		total.add(b.tally)
		bar.show(b.read, size)
	}
	if bar.erase(); ctx.Err() != nil {
		return ctx.Err()
	}
	if len(total) > 0 || scanErr == nil {
		fmt.Fprintln(k.stderr, total.summary(time.Since(start)))
	}
	if total[badRow] > 0 {
		k.status = exitBad
	}
	if scanErr != nil {
		return fmt.Errorf("%s: %w", name, scanErr)
	}
	return nil
}

// sizeOf returns the length of a regular file, and otherwise -1.
func sizeOf(r io.Reader) int64 {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return -1
}

// A failure is the reply to a bad row or request.
type failure struct {
	heading
	Error string `json:"error"`
}

func (k *asker) answerBatch(ctx context.Context, b *batch) {
	b.output.Grow(160 * len(b.records))
	encoder := newEncoder(&b.output)
	for _, record := range b.records {
		row, err := record.Decode()
		q, r := question{heading: heading{Line: record.Line, ID: row.ID}}, reply(nil)
		if err == nil {
			q, r, err = k.ask(ctx, k.settings, record.Line, row)
		}
		if err != nil {
			if b.tally[badRow]++; k.json {
				encoder.Encode(failure{q.heading, err.Error()})
			} else {
				b.problems = append(b.problems, fmt.Sprintf("line %d: %v", record.Line, err))
			}
			continue
		}
		name, _ := r.outcome()
		if b.tally[name]++; k.json {
			encoder.Encode(r)
			continue
		}
		label := plainPuzzle(q.heading, k.game) + ": "
		for _, line := range r.text() {
			if !strings.HasPrefix(line, indent) {
				b.output.WriteString(label)
			}
			b.output.WriteString(line + "\n")
		}
	}
}

// indent starts a line of text that belongs to the one above.
const indent = "    "

// A tally counts rows by their outcome.
type tally map[string]int

const badRow = "bad"

func (t tally) add(more tally) {
	for name, n := range more {
		t[name] += n
	}
}

// summary returns a line such as "3 rows in 2ms: 2 solved, 1 unsolvable".
func (t tally) summary(took time.Duration) string {
	total, counts := 0, []string{}
	for _, name := range slices.SortedFunc(maps.Keys(t), func(x, y string) int { return cmp.Or(t[y]-t[x], cmp.Compare(x, y)) }) {
		total, counts = total+t[name], append(counts, fmt.Sprint(t[name], " ", name))
	}
	line := fmt.Sprintf("%s in %v: %s", plural(total, "row"), max(took.Round(time.Millisecond), time.Millisecond), strings.Join(counts, ", "))
	return strings.TrimSuffix(line, ": ")
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
