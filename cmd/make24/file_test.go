package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRowsComeOutInOrder(t *testing.T) {
	var input strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&input, "%d 2 3 %s\n", i, strings.Repeat("5 ", 1+i%100/98*2)) // a few are slow
	}
	name := filepath.Join(t.TempDir(), "hands.txt")
	os.WriteFile(name, []byte(input.String()), 0o644)
	stdout, stderr, _ := execute(t, t.Context(), fmt.Sprintf(`make24 --json --file "%s"`, name), "")
	replies := strings.Split(strings.TrimSpace(stdout), "\n")
	if len(replies) != 3000 {
		t.Fatalf("got %d replies, and %s", len(replies), stderr)
	}
	for i, reply := range replies {
		if want := fmt.Sprintf(`{"line":%d,"numbers":[%d,`, i+1, i); !strings.HasPrefix(reply, want) {
			t.Fatalf("got %s, want %s...", reply, want)
		}
	}
}

// This is how a trainer uses check: one process, a row at a time, and then Ctrl-C.
func TestEachReplyIsFlushedWhenInputPauses(t *testing.T) {
	stdin, questions := io.Pipe()
	defer questions.Close()
	answers, stdout := io.Pipe()
	var stderr bytes.Buffer
	ctx, interrupt := context.WithCancel(t.Context())
	status := make(chan int)
	go func() {
		status <- (&app{stdin: stdin, stdout: stdout, stderr: &stderr}).run(ctx, []string{"check", "--json"})
	}()

	replies := bufio.NewReader(answers)
	for i := range 50 {
		fmt.Fprintf(questions, `{"numbers":[%d,1],"answer":"%[1]d+1"}`+"\n", i)
		if reply, _ := replies.ReadString('\n'); strings.Contains(reply, `"correct":true`) != (i == 23) {
			t.Errorf("row %d: got %s", i, reply)
		}
	}
	interrupt()
	if got := <-status; got != exitInterrupted || stderr.Len() > 0 {
		t.Errorf("got exit status %d and %q; want a quiet %d", got, &stderr, exitInterrupted)
	}
}

// BenchmarkCheckFile grades JSON Lines; one operation is one row.
func BenchmarkCheckFile(b *testing.B) {
	const rows = `{"id": 1, "numbers": [3, 3, 8, 8], "target": 24, "answer": "8 / (3 - 8 / 3) = 24"}
{"id": 2, "numbers": [4, 5, 8, 9], "target": 24, "answer": "(9 - 5) + 8 - 4"}
`
	stdin := strings.NewReader(strings.Repeat(rows, b.N/2+1))
	b.ReportAllocs()
	b.ResetTimer()
	if status := (&app{stdin: stdin, stdout: io.Discard, stderr: io.Discard}).run(b.Context(), []string{"check", "--json"}); status != 0 {
		b.Fatalf("exit status %d", status)
	}
}

func TestWhatSolveWritesIsChecked(t *testing.T) {
	const puzzles = "id,model,numbers\na,m1,3 3 8 8\nb,m2,1 2 3 4\nc,m3,1 1 1 1\n"
	for _, flags := range []string{"", "--no-fractions", "--ops +*^", "--all --steps --trees", "--keep model", "--notation latex"} {
		solved, _, _ := execute(t, t.Context(), strings.TrimSpace("make24 solve --json "+flags), puzzles)
		if _, stderr, _ := execute(t, t.Context(), "make24 check", solved); !strings.HasSuffix(stderr, ": 3 correct\n") {
			t.Errorf("solve %s | check: got %q", flags, stderr)
		}
	}
}

// The first release wrote these files, whose rows have no rules.
func TestReleasedRowsAreRead(t *testing.T) {
	for command, want := range map[string]string{
		"check --file testdata/released/deal.jsonl":                            "4 correct",
		"check --file testdata/released/deal-countdown.jsonl --game countdown": "3 correct",
		"check --file testdata/released/deal-solutions.lines":                  "4 correct",
		"check --file testdata/released/solve.jsonl":                           "3 correct",
		"check --file testdata/released/solve.lines":                           "3 correct",
	} {
		if _, stderr, _ := execute(t, t.Context(), "make24 "+command, ""); timeTaken.ReplaceAllString(stderr, "") != want[:1]+" rows: "+want+"\n" {
			t.Errorf("%s: got %q, want %s", command, stderr, want)
		}
	}
}
