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
	"time"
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

// Releases wrote these files: the first, whose rows have no rules, and in b177b3f the third.
func TestReleasedRowsAreRead(t *testing.T) {
	for file, want := range map[string]string{
		"deal.jsonl":                            "4 correct",
		"deal-countdown.jsonl --game countdown": "3 correct",
		"deal-solutions.lines":                  "4 correct",
		"solve.jsonl":                           "3 correct",
		"solve.lines":                           "3 correct",
		"b177b3f/deal.jsonl":                    "8 correct",
		"b177b3f/deal.lines":                    "4 correct",
		"b177b3f/solve.jsonl":                   "8 correct",
		"b177b3f/solve.lines":                   "7 correct",
	} {
		_, stderr, _ := execute(t, t.Context(), "make24 check --file testdata/released/"+file, "")
		if timeTaken.ReplaceAllString(stderr, "") != want[:1]+" rows: "+want+"\n" {
			t.Errorf("check %s: got %q, want %s", file, stderr, want)
		}
		if _, stderr, status := execute(t, t.Context(), "make24 solve --file testdata/released/"+file, ""); status != exitDone {
			t.Errorf("solve %s: got %q", file, stderr)
		}
	}
}

func TestTheRowsOfEachCommandAreTheSamePuzzles(t *testing.T) {
	const puzzles = `{"numbers":[3,3,8,8],"no_fractions":true,"answer":"8/(3-8/3)"}` + "\n" + `{"numbers":[4,6],"target":10,"answer":"4+5"}`
	want, _, _ := execute(t, t.Context(), "make24 solve", puzzles)
	for _, command := range []string{"solve --all", "check --steps", "check --extract", "hint", "rate"} {
		written, _, _ := execute(t, t.Context(), "make24 "+command+" --json", puzzles)
		if got, stderr, _ := execute(t, t.Context(), "make24 solve", written); got != want || want == "" {
			t.Errorf("%s | solve: got %q and %q, want %q", command, got, stderr, want)
		}
	}
	prompts, _, _ := execute(t, t.Context(), "make24 deal --json --prompts --game countdown --count 3 --seed 1", "")
	if _, stderr, _ := execute(t, t.Context(), "make24 check", prompts); !strings.HasSuffix(stderr, ": 3 correct\n") {
		t.Errorf("deal --prompts | check: got %q", stderr)
	}
}

func TestNoControlCharacterReachesTheTerminal(t *testing.T) {
	const clear = "\x1b[2J\u009b2J"
	for command, stdin := range map[string]string{
		"make24 solve":                          clear + "\n3 3 8 8\n" + clear,
		"make24 check":                          "3 3 8 8: " + clear,
		"make24 solve --file " + clear:          "",
		"make24 solve --" + clear:               "",
		"make24 solve --timeout " + clear:       "",
		"make24 solve --numbers-field " + clear: "a" + clear + ",b\n1,2",
		"make24 help " + clear:                  "",
	} {
		if stdout, stderr, _ := execute(t, t.Context(), command, stdin); strings.ContainsAny(stdout+stderr, "\x1b\u009b") || stdout+stderr == "" {
			t.Errorf("%q: got %q and %q", command, stdout, stderr)
		}
	}
}

// Each claim is worded differently, and yet the row's one search times out only once.
func TestTheClaimsOfARowShareOneSearch(t *testing.T) {
	var claims []string
	for i := range 400 {
		claims = append(claims, `"no solution`+strings.Repeat(" ", i)+`"`)
	}
	row := `{"numbers":[1,2,3,4,5,6,7,8,9,10,11,12],"target":"1000003/7919111","ys":[` + strings.Join(claims, ",") + `,"1+2"]}`
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second) // a search for each would take 40 s
	defer cancel()
	if _, stderr, _ := execute(t, ctx, "make24 check --json --timeout 100ms --answers-field ys", row); !strings.Contains(stderr, ": 400 bad, 1 wrong (numbers)") {
		t.Errorf("got %q", stderr)
	}
}
