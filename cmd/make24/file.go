package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/rows"
	"example.com/make24/cmd/internal/terminal"
	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// fileOptions say which file has the puzzles, and how to read it.
type fileOptions struct {
	name string // "" or "-" for standard input
	rows.Options
}

func (o *fileOptions) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.name, "file", "", "read the puzzles from a file; - for standard input")
	choiceFlag(cmd, &o.Format, "format", "the file's format, if it is misjudged", rows.Formats...)
	flags.StringVar(&o.Encoding.Name, "encoding", "", "the file's encoding, such as gbk, if it is not UTF-8")
	flags.BoolVar(&o.Digits, "digits", false, "read a hand of one word, such as 31425, as a card to a character")
	flags.StringVar(&o.RowsField, "rows-field", "", "the dotted path of the array of rows in a JSON object")
	flags.StringSliceVar(&o.NumbersFields, "numbers-field", nil, "the column or dotted path of the numbers, or a list of them")
	flags.StringVar(&o.TargetField, "target-field", "", "the column or dotted path of the target")
}

// An input is a file or standard input.
type input struct {
	io.Reader
	name  string // for messages
	close func() error
}

// open looks up the encoding, and opens the file.
func (o *fileOptions) open(stdin io.Reader) (_ input, err error) {
	if name := o.Encoding.Name; name != "" {
		if o.Encoding.Encoding, err = htmlindex.Get(name); err != nil {
			return input{}, fmt.Errorf("--encoding takes a name such as gbk, big5, shift_jis, windows-1252 or utf-16le, not %.40q", name)
		}
		if o.Encoding.Encoding == unicode.UTF8 { // its decoder would turn bad bytes into U+FFFD, which a file may rightly hold
			o.Encoding = rows.Encoding{}
		}
	}
	if o.name == "" || o.name == "-" {
		return input{stdin, "standard input", func() error { return nil }}, nil
	}
	file, err := os.Open(o.name)
	if err != nil {
		return input{}, err
	}
	return input{file, o.name, file.Close}, nil
}

// A locatedPuzzle is a puzzle, and where it stands in a file.
type locatedPuzzle struct {
	make24.Puzzle
	line int
	text string // the row as it is written
}

// readPuzzles returns all the puzzles of a file, or the error of its first bad row.
func (a *app) readPuzzles(o fileOptions, d ask.RowDefaults) (puzzles []locatedPuzzle, err error) {
	o.Options = d.ReaderOptions(o.Options)
	err = a.readRows(o, func(row rows.Row, record rows.Record) error {
		p, err := d.Question(row, a.lang).Puzzle()
		puzzles = append(puzzles, locatedPuzzle{p, record.Line, record.Text})
		return err
	})
	return puzzles, err
}

// readRows passes each row of a file to use. It returns the error of the first row that is bad, or that use refuses.
func (a *app) readRows(o fileOptions, use func(rows.Row, rows.Record) error) error {
	file, err := o.open(a.stdin)
	if err != nil {
		return err
	}
	defer file.close()
	var firstErr error
	o.Note = func(note string) { a.note(note) }
	scanErr := rows.Scan(file, o.Options, func(record rows.Record) {
		row, err := record.Decode()
		if err == nil {
			err = use(row, record)
		}
		if err != nil && firstErr == nil {
			firstErr = fmt.Errorf("line %d: %w", record.Line, err)
		}
	})
	if err := cmp.Or(firstErr, scanErr); err != nil {
		return fmt.Errorf("%s: %w", file.name, err)
	}
	return nil
}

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

	k.keptKeys = keptKeys(k.input.Options, k.task)
	start := time.Now()
	p := k.startPipeline(ctx, file.Reader, workers)
	total, err := k.writeBatches(ctx, p, sizeOf(file.Reader))
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	if total.rows > 0 || p.scanErr == nil {
		fmt.Fprintln(k.stderr, total.summary(time.Since(start)))
	}
	if total.outcomes[badRow] > 0 {
		k.status = exitBad
	}
	if p.scanErr != nil {
		return fmt.Errorf("%s: %w", file.name, p.scanErr)
	}
	return nil
}

func (k *asker) readerOptions() rows.Options {
	o := k.defaults.ReaderOptions(k.input.Options)
	o.Note = func(note string) { k.note(note) }
	o.ReplyFields = jsonNames(reflect.TypeFor[ask.SolveReply](), reflect.TypeFor[ask.DealRow](), reflect.TypeFor[ask.PromptRow]())
	switch t := k.task.(type) {
	case *ask.Check:
		o.WholeReplies = t.Extracts()
	case *ask.Reach:
		o.WantTargets = false
	}
	return o
}

// writeBatches writes out all that the pipeline answers, and returns the tally.
func (k *asker) writeBatches(ctx context.Context, p *pipeline, fileSize int64) (tally, error) {
	total, bar := newTally(), terminal.NewProgress(k.stderr, "reading")
	defer bar.Erase()
	sharesTerminal := terminal.ShowsOnTerminal(k.stdout)
	for {
		next, ok := receive(ctx, p.ordered)
		if !ok {
			return total, nil
		}
		b, ok := receive(ctx, next.answered)
		if !ok {
			return total, nil
		}
		if len(b.problems) > 0 || sharesTerminal {
			bar.Erase()
		}
		if _, err := k.stdout.Write(b.output.Bytes()); err != nil {
			return total, err
		}
		k.note(b.problems...)
		total.add(b.tally)
		bar.Show(next.bytesRead, fileSize)
	}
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
	ask.Heading
	Sample *int   `json:"sample,omitzero"`
	Error  string `json:"error"`
}

// answeredRows is what comes of a batch of rows.
type answeredRows struct {
	output   bytes.Buffer
	encoder  *json.Encoder // into output
	problems []string      // the errors of bad rows, for standard error
	tally    tally
}

func (k *asker) answerBatch(ctx context.Context, records []rows.Record) *answeredRows {
	b := &answeredRows{tally: newTally()}
	b.output.Grow(160 * len(records))
	b.encoder = ask.NewEncoder(&b.output)
	for _, record := range records {
		b.tally.rows++
		row, err := record.Decode()
		if err != nil {
			k.writeFailure(b, row, failure{Heading: ask.Heading{Line: record.Line, ID: row.ID}, Error: err.Error()})
			continue
		}
		q := k.question(row)
		q.Line = record.Line
		if row.Answers == nil {
			k.answerRow(ctx, b, row, q, nil)
			continue
		}
		anyRight := false
		for sample, q := range q.WithAnswers(row.Answers) {
			anyRight = k.answerRow(ctx, b, row, q, &sample) || anyRight
		}
		b.tally.samples += len(row.Answers)
		if anyRight {
			b.tally.rowsWithRight++
		}
	}
	return b
}

// answerRow runs the task on a row, or on one sample among its replies, and reports whether the result is a success.
func (k *asker) answerRow(ctx context.Context, b *answeredRows, row rows.Row, q ask.Question, sample *int) bool {
	r, err := k.ask(ctx, k.settings, q)
	if err != nil {
		k.writeFailure(b, row, failure{q.Heading, sample, err.Error()})
		return false
	}
	outcome, success := r.Outcome()
	b.tally.outcomes[outcome]++
	if sample != nil {
		r.(*ask.CheckReply).Sample = sample
	}
	if k.json {
		k.writeJSON(b, row, r)
	} else {
		writeLabelled(&b.output, plainPuzzle(q.Heading, k.defaults.Game)+sampleLabel(sample), k.text(r, k.lang))
	}
	return success
}

func (k *asker) writeFailure(b *answeredRows, row rows.Row, f failure) {
	b.tally.outcomes[badRow]++
	if k.json {
		k.writeJSON(b, row, f)
	} else {
		b.problems = append(b.problems, fmt.Sprintf("line %d%s: %s", f.Line, sampleLabel(f.Sample), f.Error))
	}
}

func (k *asker) writeJSON(b *answeredRows, row rows.Row, reply any) {
	start := b.output.Len()
	if verdict, ok := reply.(*ask.CheckReply); ok {
		b.output.Write(verdict.AppendJSON(b.output.AvailableBuffer()))
	} else {
		b.encoder.Encode(reply) // no field of a reply can fail
	}
	if len(row.Kept) > 0 {
		insertKept(&b.output, start, k.keptKeys, row.Kept)
	}
}

func sampleLabel(sample *int) string {
	if sample == nil {
		return ""
	}
	return fmt.Sprintf(" #%d", *sample)
}

func writeLabelled(out *bytes.Buffer, label string, lines []string) {
	for _, line := range lines {
		if !strings.HasPrefix(line, terminal.Indent) {
			out.WriteString(label + ": ")
		}
		out.WriteString(line + "\n")
	}
}

// A tally counts the results of a file.
type tally struct {
	rows     int
	outcomes map[string]int // one for each row, or for each sample

	// These count only under --answers-field.
	samples, rowsWithRight int
}

func newTally() tally { return tally{outcomes: map[string]int{}} }

const badRow = "bad"

func (t *tally) add(more tally) {
	t.rows += more.rows
	t.samples += more.samples
	t.rowsWithRight += more.rowsWithRight
	for name, n := range more.outcomes {
		t.outcomes[name] += n
	}
}

// summary returns a line such as "3 rows in 2ms: 2 solved, 1 unsolvable", and another on the samples if there are any.
func (t tally) summary(took time.Duration) string {
	var counts []string
	commonestFirst := func(x, y string) int { return cmp.Or(t.outcomes[y]-t.outcomes[x], cmp.Compare(x, y)) }
	for _, name := range slices.SortedFunc(maps.Keys(t.outcomes), commonestFirst) {
		counts = append(counts, fmt.Sprint(t.outcomes[name], " ", name))
	}
	text := fmt.Sprintf("%s in %v: %s", plural(t.rows, "row"), max(took.Round(time.Millisecond), time.Millisecond), strings.Join(counts, ", "))
	if t.samples > 0 {
		text += fmt.Sprintf("\nreplies that are right: %s; rows with any right: %s", share(t.outcomes["correct"], t.samples), share(t.rowsWithRight, t.rows))
	}
	return strings.TrimSuffix(text, ": ")
}

func share(part, whole int) string {
	return fmt.Sprintf("%d of %d (%.1f%%)", part, whole, 100*float64(part)/float64(whole))
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// keptKeys returns the JSON keys of the fields that --keep names. A name that the task's
// replies may have too gets "row_" before it, so that an old verdict never passes for the new.
func keptKeys(o rows.Options, t ask.Task) (keys []json.RawMessage) {
	taken := jsonNames(reflect.TypeFor[failure](), replyType(t))
	for _, name := range o.Keep {
		if slices.Contains(taken, name) {
			name = "row_" + name
		}
		key, _ := json.Marshal(name) // a string cannot fail
		keys = append(keys, key)
	}
	return keys
}

func replyType(t ask.Task) reflect.Type {
	switch t.(type) {
	case *ask.Check:
		return reflect.TypeFor[ask.CheckReply]()
	case *ask.Hint:
		return reflect.TypeFor[ask.HintReply]()
	case *ask.Rate:
		return reflect.TypeFor[ask.RateReply]()
	case *ask.Reach:
		return reflect.TypeFor[ask.ReachReply]()
	}
	return reflect.TypeFor[ask.SolveReply]()
}

// jsonNames returns the names that the fields of some structs have in JSON.
func jsonNames(structs ...reflect.Type) (names []string) {
	for _, t := range structs {
		for _, field := range reflect.VisibleFields(t) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name != "" && name != "-" {
				names = append(names, name)
			}
		}
	}
	return names
}

// insertKept puts fields after the "line" of the last reply in out, which starts at that offset.
func insertKept(out *bytes.Buffer, start int, keys, values []json.RawMessage) {
	afterLine := start + bytes.IndexByte(out.Bytes()[start:], ',') + 1
	rest := string(out.Bytes()[afterLine:])
	out.Truncate(afterLine)
	for i, key := range keys {
		out.Write(key)
		out.WriteByte(':')
		json.Compact(out, values[i]) // the reader has checked it
		out.WriteByte(',')
	}
	out.WriteString(rest)
}
