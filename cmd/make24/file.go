package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strconv"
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
	flags.Func("encoding", "the `name` of the file's encoding, such as gbk, if it is not UTF-8", o.setEncoding)
	flags.BoolVar(&o.Digits, "digits", false, "in a hand of one word, such as 31425, take each character for one card")
	flags.StringVar(&o.RowsField, "rows-field", "", "the dotted path of the array of rows in a JSON object")
	flags.StringSliceVar(&o.NumbersFields, "numbers-field", nil, "the column or dotted path of the numbers, or a list of them")
	flags.StringVar(&o.TargetField, "target-field", "", "the column or dotted path of the target")
}

func (o *fileOptions) setEncoding(name string) (err error) {
	if o.Encoding, err = htmlindex.Get(name); err != nil {
		return errors.New("give a name such as gbk, big5, shift_jis, windows-1252 or utf-16le")
	}
	if o.Encoding == unicode.UTF8 { // its decoder would turn bad bytes into U+FFFD, which a file may rightly hold
		o.Encoding = nil
	}
	return nil
}

// withFile passes the named file to read, and puts its name before any error of that.
func (a *app) withFile(name string, read func(io.Reader) error) error {
	in, label := a.stdin, "standard input"
	if name != "" && name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		in, label = file, name
	}
	if err := read(in); err != nil {
		return fmt.Errorf("%s: %w", label, err)
	}
	return nil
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
	o.Note = a.note
	return a.withFile(o.name, func(file io.Reader) (rowErr error) {
		scanErr := rows.Scan(file, o.Options, func(record rows.Record) {
			row, err := record.Decode()
			if err == nil {
				err = use(row, record)
			}
			if err != nil && rowErr == nil {
				rowErr = fmt.Errorf("line %d: %w", record.Line, err)
			}
		})
		return cmp.Or(rowErr, scanErr)
	})
}

// askFile answers each row of the file, and sums up.
func (k *asker) askFile(ctx context.Context, file io.Reader) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer runtime.KeepAlive(newBallast())
	cores := runtime.GOMAXPROCS(0)
	workers := min(cmp.Or(k.search.workers, cores), cores)
	if workers < cores {
		k.settings.Workers = 1 // the rows have the cores that were allowed
	}
	start, p := time.Now(), k.startPipeline(ctx, file, workers)
	total, err := k.writeBatches(p, sizeOf(file))
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	if total.rows > 0 || p.scanErr == nil {
		fmt.Fprintln(k.stderr, total.summary(time.Since(start)))
	}
	if total.outcomes[badRow] > 0 {
		k.status = exitBad
	}
	return p.scanErr
}

// writeBatches writes out all that the pipeline answers, and returns the tally.
func (k *asker) writeBatches(p *pipeline, fileSize int64) (tally, error) {
	total, bar := tally{outcomes: map[string]int{}}, terminal.NewProgress(k.stderr, "reading")
	defer bar.Erase()
	sharesTerminal := terminal.ShowsOnTerminal(k.stdout)
	for b := p.next(); b != nil; b = p.next() {
		if len(b.problems) > 0 || sharesTerminal {
			bar.Erase()
		}
		if _, err := k.stdout.Write(b.output); err != nil {
			return total, fmt.Errorf("its replies cannot be written: %w", err)
		}
		for _, problem := range b.problems {
			k.note(problem)
		}
		total.add(b.tally)
		bar.Show(b.bytesRead, fileSize)
	}
	return total, nil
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
	Error string `json:"error"`
}

func (*failure) Outcome() (string, bool) { return badRow, false }

func (k *asker) answerBatch(ctx context.Context, b *batch) {
	b.output, b.tally = make([]byte, 0, 160*len(b.records)), tally{rows: len(b.records), outcomes: map[string]int{}}
	for _, record := range b.records {
		row, err := record.Decode()
		if err != nil {
			k.addReply(b, &ask.Heading{Line: record.Line}, row.Kept, &failure{ask.Heading{Line: record.Line, ID: row.ID}, err.Error()})
			continue
		}
		q, anyRight := k.question(row), false
		q.Line = record.Line
		for _, q := range q.AppendSamples(make([]ask.Question, 0, 1), row.Answers) {
			r, err := k.ask(ctx, k.settings, q)
			if err != nil {
				r = &failure{q.Heading, err.Error()}
			}
			anyRight = k.addReply(b, &q.Heading, row.Kept, r) || anyRight
		}
		if b.samples += len(row.Answers); anyRight {
			b.rowsWithRight++
		}
	}
}

// addReply counts and writes the reply to a row, or to one sample among its answers. It reports whether that is a success.
func (k *asker) addReply(b *batch, h *ask.Heading, kept []json.RawMessage, r ask.Reply) bool {
	outcome, success := r.Outcome()
	b.outcomes[outcome]++
	sample := ""
	if h.Sample != nil {
		sample = " #" + strconv.Itoa(*h.Sample)
	}
	switch f, isFailure := r.(*failure); {
	case k.json:
		start := len(b.output)
		b.output = ask.AppendJSON(b.output, r)
		afterLine := start + bytes.IndexByte(b.output[start:], ',')
		b.output = slices.Insert(b.output, afterLine, k.keptFields(kept)...)
	case isFailure:
		b.problems = append(b.problems, fmt.Sprintf("line %d%s: %s", f.Line, sample, f.Error))
	default:
		label := plainPuzzle(*h, k.defaults.Game) + sample + ": "
		for _, line := range k.text(r, k.lang) {
			if !strings.HasPrefix(line, terminal.Indent) {
				line = label + line
			}
			b.output = append(b.output, line+"\n"...)
		}
	}
	return success
}

// keptFields returns the fields that --keep names, each after a comma. A name that replies
// may have too gets "row_" before it, so that an old verdict never passes for the new.
func (k *asker) keptFields(values []json.RawMessage) (fields []byte) {
	for i, value := range values {
		name := k.input.Keep[i]
		if slices.Contains(k.replyFields, name) {
			name = "row_" + name
		}
		object := bytes.TrimSpace(ask.AppendJSON(nil, map[string]json.RawMessage{name: value}))
		fields = fmt.Appendf(fields, ",%s", object[1:len(object)-1])
	}
	return fields
}

// A tally counts the results of a file.
type tally struct {
	rows     int
	outcomes map[string]int // one for each row, or for each sample

	samples, rowsWithRight int // under --answers-field
}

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
