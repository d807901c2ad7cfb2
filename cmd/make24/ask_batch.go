package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/make24/cmd/internal/rows"
)

// askFile answers each row of the file, and sums up.
func (k *asker) askFile(ctx context.Context) error {
	file, err := k.input.open(k.stdin)
	if err != nil {
		return err
	}
	defer file.close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer runtime.KeepAlive(newBallast())
	cores := runtime.GOMAXPROCS(0)
	workers := min(cmp.Or(k.search.workers, cores), cores)
	if workers < cores {
		k.settings.Workers = 1 // the rows have the cores that were allowed
	}

	k.keptKeys = keptKeys(k.input.Keep, k.task)
	start := time.Now()
	p := rows.StartPipeline(ctx, file.Reader, k.readerOptions(), workers, k.answerBatch)
	total, err := k.writeBatches(ctx, p, sizeOf(file.Reader))
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	if len(total) > 0 || p.Err() == nil {
		fmt.Fprintln(k.stderr, total.summary(time.Since(start)))
	}
	if total[badRow] > 0 {
		k.status = exitBad
	}
	if p.Err() != nil {
		return fmt.Errorf("%s: %w", file.name, p.Err())
	}
	return nil
}

func (k *asker) readerOptions() rows.Options {
	o := k.defaults.inform(k.input.Options)
	o.ReplyFields = jsonNames(reflect.TypeFor[solveReply](), reflect.TypeFor[dealRow]())
	switch t := k.task.(type) {
	case *checkTask:
		o.WholeReplies = t.extracts()
	case *reachTask:
		o.WantTargets = false
	}
	return o
}

// writeBatches writes out all that the pipeline answers, and returns the tally.
func (k *asker) writeBatches(ctx context.Context, p *rows.Pipeline[*answeredRows], fileSize int64) (tally, error) {
	total, bar := tally{}, newProgress(k.stderr, "reading")
	defer bar.erase()
	sharesTerminal := showsOnTerminal(k.stdout)
	var noted []string
	for batch := p.Next(); batch != nil && ctx.Err() == nil; batch = p.Next() {
		b := batch.Result
		known := len(noted)
		noted = addNotes(noted, b.notes)
		notes := slices.Concat(batch.Notes, noted[known:])
		if len(notes) > 0 || len(b.problems) > 0 || sharesTerminal {
			bar.erase()
		}
		k.note(notes...)
		if _, err := k.stdout.Write(b.output.Bytes()); err != nil {
			return nil, err
		}
		k.note(b.problems...)
		total.add(b.tally)
		bar.show(batch.BytesRead, fileSize)
	}
	return total, nil
}

// addNotes appends those that are new. A file whose every row has fields of its own gets only the first few.
func addNotes(notes, more []string) []string {
	const mostNotes = 20
	for _, note := range more {
		if len(notes) < mostNotes && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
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

// A failure is the reply to a bad row.
type failure struct {
	heading
	Error string `json:"error"`
}

// answeredRows is what comes of a batch of rows.
type answeredRows struct {
	output   bytes.Buffer
	problems []string // the errors of bad rows, for standard error
	notes    []string // with no repeats
	tally    tally
}

func (k *asker) answerBatch(ctx context.Context, records []rows.Record) *answeredRows {
	b := &answeredRows{tally: tally{}}
	b.output.Grow(160 * len(records))
	encoder := newEncoder(&b.output)
	for _, record := range records {
		row, err := record.Decode()
		b.notes = addNotes(b.notes, row.Notes)
		var r reply
		q := question{heading: heading{Line: record.Line, ID: row.ID}}
		if err == nil {
			q = k.question(row)
			q.Line = record.Line
			r, err = k.ask(ctx, k.settings, q)
		}
		outcome := badRow
		if err == nil {
			outcome, _ = r.outcome()
		}
		b.tally[outcome]++

		start := b.output.Len()
		switch {
		case k.json && err != nil:
			encoder.Encode(failure{q.heading, err.Error()})
		case k.json:
			encoder.Encode(r)
		case err != nil:
			b.problems = append(b.problems, fmt.Sprintf("line %d: %v", record.Line, err))
		default:
			writeLabelled(&b.output, plainPuzzle(q.heading, k.defaults.game), k.text(r, k.lang))
		}
		if len(row.Kept) > 0 {
			insertKept(&b.output, start, k.keptKeys, row.Kept)
		}
	}
	return b
}

// indent starts a line of text that belongs to the one above.
const indent = "    "

func writeLabelled(out *bytes.Buffer, label string, lines []string) {
	for _, line := range lines {
		if !strings.HasPrefix(line, indent) {
			out.WriteString(label + ": ")
		}
		out.WriteString(line + "\n")
	}
}
