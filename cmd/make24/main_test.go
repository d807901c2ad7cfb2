package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/make24/cmd/internal/ask"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata and in the manual; then read the diff")

// execute runs a command line, in which double quotes group words.
func execute(t *testing.T, ctx context.Context, commandLine, stdin string) (stdout, stderr string, status int) {
	t.Helper()
	words := csv.NewReader(strings.NewReader(commandLine))
	words.Comma = ' '
	args, err := words.Read()
	if err != nil {
		t.Fatal(err)
	}
	var out, errs bytes.Buffer
	status = (&app{stdin: strings.NewReader(stdin), stdout: &out, stderr: &errs}).run(ctx, args[1:])
	return out.String(), errs.String(), status
}

// checkGolden replays each file that matches the pattern, and compares the result with the file itself.
func checkGolden(t *testing.T, pattern string, replay func(t *testing.T, lines []string) string) {
	names, _ := filepath.Glob(pattern)
	if len(names) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			data, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			want := strings.ReplaceAll(string(data), "\r\n", "\n")
			got := replay(t, strings.Split(want, "\n"))
			if *update {
				os.WriteFile(name, []byte(got), 0o644)
			} else if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

var timeTaken = regexp.MustCompile(` in [\d.]+m?s`)

// In a transcript, "$" starts a command, "<" a line of input to the next one, and "!" a line on standard error.
func TestTranscripts(t *testing.T) {
	checkGolden(t, "testdata/*.txt", func(t *testing.T, lines []string) string {
		var got, stdin strings.Builder
		for _, line := range lines {
			if strings.HasPrefix(line, "#") {
				got.WriteString(line + "\n")
			} else if input, ok := strings.CutPrefix(line, "< "); ok {
				got.WriteString(line + "\n")
				stdin.WriteString(input + "\n")
			} else if command, ok := strings.CutPrefix(line, "$ "); ok {
				stdout, stderr, status := execute(t, t.Context(), command, stdin.String())
				got.WriteString(line + "\n" + stdout)
				for line := range strings.Lines(timeTaken.ReplaceAllString(stderr, "")) {
					got.WriteString("! " + line)
				}
				if status != 0 {
					fmt.Fprintf(&got, "(exit status %d)\n", status)
				}
				got.WriteString("\n")
				stdin.Reset()
			}
		}
		return got.String()
	})
}

func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	for _, cmd := range new(app).rootCommand().Commands() {
		if cmd.Name() == "help" || cmd.Name() == "completion" {
			continue
		}
		if !strings.Contains(cmd.Example, "make24 "+cmd.Name()) {
			t.Errorf("%s has no example", cmd.Name())
		}
		for line := range strings.Lines(cmd.Example) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "make24") {
				if stdout, stderr, status := execute(t, t.Context(), strings.ReplaceAll(line, "'", `"`)+" --help", ""); status != 0 || !strings.Contains(stdout, cmd.Example) {
					t.Errorf("%s: exit status %d, %s", line, status, stderr)
				}
			}
		}
	}
}

func TestVersionAndCompletion(t *testing.T) {
	for command, want := range map[string]string{
		"make24 --version":                       "make24 version ",
		"make24 completion bash":                 "complete ",
		`make24 __complete --game ""`:            "24\ncountdown\n",
		"make24 __complete 3 -3 8 8 --clo":       "--closest\t",
		"make24 __complete --json check 3 --ans": "--answer\t",
		"make24 __complete --clo":                "--closest\t",
		"make24 __complete --ver":                "--version\t",
		"make24 __complete che":                  "check\t",
		`make24 __complete solve --engine ""`:    "meet\npostfix\nrecursive\n",
	} {
		if stdout, _, status := execute(t, t.Context(), command, ""); status != 0 || !strings.Contains(stdout, want) {
			t.Errorf("%s: got %q and exit status %d; want %q", command, stdout, status, want)
		}
	}
}

// FuzzExplicitArgs checks that no word of a command line is lost or changed, but for a space before it.
func FuzzExplicitArgs(f *testing.F) {
	for _, text := range []string{"3 -3 8 8", "--target -1 check 3", "--help", "__complete 3 --ga", "--game"} {
		f.Add(text)
	}
	root := new(app).rootCommand()
	f.Fuzz(func(t *testing.T, text string) {
		args := strings.Fields(text)
		got := strings.Fields(strings.Join(explicitArgs(root, args), " "))
		if len(got) > len(args) {
			args = append(args, "solve")
		}
		if diff := cmp.Diff(slices.Sorted(slices.Values(args)), slices.Sorted(slices.Values(got))); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}

func TestALeadingZeroIsNotOctal(t *testing.T) {
	if stdout, stderr, _ := execute(t, t.Context(), "make24 deal --count 010 --memory 08", ""); strings.Count(stdout, "\n") != 10 {
		t.Errorf("got %q and %q; want ten puzzles", stdout, stderr)
	}
}

func TestInterruptEndsACommandThatIsBlocked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unread, stdout := io.Pipe()
		defer unread.Close()
		ctx, interrupt := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, interrupt)
		a := &app{stdin: strings.NewReader(""), stdout: stdout, stderr: io.Discard}
		if status := a.run(ctx, []string{"4", "6"}); status != exitInterrupted {
			t.Errorf("got exit status %d, want %d", status, exitInterrupted)
		}
	})
}

func TestInterruptStopsADeal(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	rows := 0
	stdout := screen(func(text string) error {
		rows += strings.Count(text, "\n")
		interrupt()
		return nil
	})
	a := &app{stdin: strings.NewReader(""), stdout: stdout, stderr: io.Discard}
	if status := a.run(ctx, strings.Fields("deal --count 200 --json --seed 1")); status != exitInterrupted || rows > 100 {
		t.Errorf("got exit status %d after %d rows, want %d after one bufferful", status, rows, exitInterrupted)
	}
}

func TestWhatDealWritesIsRead(t *testing.T) {
	for _, c := range []struct{ deal, read, want string }{
		{"--to 50", "solve", "20 solved"},
		{"--json --size 5", "solve", "20 solved"},
		{"--json --brackets 0 --require / --outcome unsolvable", "solve", "20 unsolvable"},
		{"--outcome unsolvable", "solve", "20 unsolvable"},
		{"--game make10 --level hard", "rate", "20 hard"},
		{"--solutions --min -5 --max 5 --outcome mixed", "check", "20 correct"},
		{"--solutions --game make10 --target 24", "check --game make10", "20 correct"},
		{"--json --game countdown --size 4 --outcome mixed", "check --game countdown", "20 correct"},
	} {
		dealt, _, _ := execute(t, t.Context(), "make24 deal --count 20 --seed 1 "+c.deal, "")
		if _, stderr, status := execute(t, t.Context(), "make24 "+c.read, dealt); status != 0 || !strings.HasSuffix(stderr, ": "+c.want+"\n") {
			t.Errorf("deal %s | %s: got %q, want %s", c.deal, c.read, stderr, c.want)
		}
	}
}

// In the manual, a console block that starts with "$ make24" shows just what those commands print.
func TestExamplesInTheManual(t *testing.T) {
	checkGolden(t, "../../README*.md", replayConsoles)
	checkGolden(t, "../../docs/*.md", replayConsoles)
}

func replayConsoles(t *testing.T, lines []string) string {
	var page []string
	isReplayed := false
	for i, line := range lines {
		switch {
		case strings.HasPrefix(line, "```"):
			isReplayed = line == "```console" && strings.HasPrefix(lines[i+1], "$ make24 ")
			page = append(page, line)
		case !isReplayed:
			page = append(page, line)
		case strings.HasPrefix(line, "$ "):
			stdout, stderr, _ := execute(t, t.Context(), strings.ReplaceAll(line[2:], "'", `"`), "")
			page = append(page, line, strings.TrimSuffix(stdout+stderr, "\n"))
		}
	}
	return strings.Join(page, "\n")
}

func TestAPIRepliesAsTheCommandDoes(t *testing.T) {
	for _, c := range []struct{ route, body, flags string }{
		{"solve", `{"numbers":[3,3,8,8],"steps":true}`, "3 3 8 8 --steps"},
		{"solve", `{"numbers":"1 2 3 4","all":true,"trees":true,"limit":2}`, "1 2 3 4 --all --trees --limit 2"},
		{"solve", `{"numbers":[25,50,75,100,3,6],"target":340,"game":"countdown","closest":true}`, "25 50 75 100 3 6 --target 340 --game countdown --closest"},
		{"solve", `{"numbers":[3,3,8,8],"no_fractions":true,"engine":"postfix"}`, "3 3 8 8 --no-fractions --engine postfix"},
		{"check", `{"numbers":[3,3,8,8],"answer":"so \\boxed{3*8}","extract":true}`, `3 3 8 8 --extract --answer "so \boxed{3*8}"`},
		{"hint", `{"numbers":["A",5,5,5],"count":2}`, "A 5 5 5 --count 2"},
		{"solve", `{"numbers":[1,2,3,4],"all":true,"skip":1,"limit":1,"notation":"pretty"}`, "1 2 3 4 --all --skip 1 --limit 1 --notation pretty"},
		{"solve", `{"numbers":[3,3,8,8],"rules":{"no_fractions":true,"ops":"+-*/"}}`, "3 3 8 8 --no-fractions"},
		{"solve", `{"numbers":[4,6],"in_order":true,"join":true,"point":true,"lang":"zh"}`, "4 6 --in-order --join --point --lang zh"},
		{"reach", `{"numbers":[4,4,4,4],"from":0,"to":12}`, "4 4 4 4 --from 0 --to 12"},
		{"reach", `{"numbers":[4,4],"to":50,"join":true,"solutions":true,"notation":"latex"}`, "4 4 --to 50 --join --solutions --notation latex"},
		{"solve", `{"numbers":"31425","digits":true}`, "31425 --digits"},
		{"solve", `{"numbers":[1,2,3,4],"brackets":0,"rules":{"require":"/"}}`, "1 2 3 4 --brackets 0 --require /"},
		{"solve", `{"numbers":[1,2,3,4],"every":true,"skip":2}`, "1 2 3 4 --every --skip 2"},
		{"rate", `{"numbers":[1,5,5,5]}`, "1 5 5 5"},
		{"deal", `{"seed":7,"method":"4×6"}`, "--seed 7 --method 6*4"},
		{"deal", `{"seed":7,"level":"hard","max":20,"to":50}`, "--seed 7 --level hard --max 20 --to 50"},
	} {
		want, _, _ := execute(t, t.Context(), "make24 "+c.route+" --json "+c.flags, "")
		if c.route == "deal" {
			want = `{"puzzles":[` + strings.TrimSpace(want) + "]}\n"
		}
		if status, got := new(ask.API).Answer(t.Context(), c.route, []byte(c.body)); status != 200 || string(got) != want {
			t.Errorf("%s %s:\n got %d %s\nwant 200 %s", c.route, c.body, status, got, want)
		}
	}
}
