package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/make24"
)

func trainingPage(t *testing.T) string {
	page, err := os.ReadFile("../../docs/answers.md")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func TestExtractionsOnThePage(t *testing.T) {
	rows := regexp.MustCompile("(?m)^\\| [A-Z][^|]* \\| `([^`]*)` \\|(?: `([^`]*)`)? \\|$").FindAllStringSubmatch(trainingPage(t), -1)
	if len(rows) < 16 {
		t.Fatalf("only %d examples are found", len(rows))
	}
	for _, row := range rows {
		if got := make24.Extract(row[1]); got != row[2] {
			t.Errorf("Extract(%q) = %q, but the page says %q", row[1], got, row[2])
		}
	}
}

// trainer calls the page's functions. Each batch has its own pattern of rewards, so a verdict that went astray would show.
const trainer = `
from concurrent.futures import ThreadPoolExecutor

def batch(number, size):
    targets = [number * 1000 + i for i in range(size)]
    hands = [[target - 1, 1] for target in targets]
    paid = [(1.0, 0.1, 0.0)[(number >> i % 5) % 3] for i in range(size)]
    forms = {1.0: "<answer>{} + 1</answer>", 0.1: "<answer>{} - 1</answer>", 0.0: "{} + 1"}
    replies = ["想\u2028\ud800\n" * 20 + forms[pay].format(hand[0]) for hand, pay in zip(hands, paid)]
    return hands, targets, replies, paid

def as_trl(number):
    hands, targets, replies, paid = batch(number, 64)
    chats = [[{"role": "assistant", "content": reply}] for reply in replies]
    return reward(prompts=None, completions=chats if number % 2 else replies, numbers=hands, target=targets) == paid

with ThreadPoolExecutor(16) as threads:
    assert all(threads.map(as_trl, range(1, 17)))

hands, targets, replies, paid = batch(7, 4096)  # far more than a pipe holds, in both directions
truths = [{"numbers": hand, "target": target} for hand, target in zip(hands, targets)]
assert compute_score(data_sources=None, solution_strs=replies, ground_truths=truths, extra_infos=None) == paid

assert reward([], [], []) == [] and reward(["", "<answer></answer>", "<answer>banana</answer>"], [[4, 6]] * 3, [24] * 3) == [0.0] * 3
try:
    reward(["<answer>4*6</answer>"], [["four", 6]], [24])
except RuntimeError as error:
    print(error)
`

func TestRewardFunctionOnThePage(t *testing.T) {
	if exec.Command("sh", "-c", `python3 -c "zip(strict=True)"`).Run() != nil {
		t.Skip("needs sh, and python3 of version 3.10 or later")
	}
	_, code, _ := strings.Cut(trainingPage(t), "```python\n")
	code, _, _ = strings.Cut(code, "```")
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	script := "#!/bin/sh\nexec \"$MAKE24_TEST_BINARY\" -test.run='^TestActAsTheCommand$' -- \"$@\"\n"
	if err := os.WriteFile(filepath.Join(bin, "make24"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // ends a deadlock
	defer cancel()
	python := exec.CommandContext(ctx, "python3", "-")
	python.Stdin = strings.NewReader(code + trainer)
	python.Env = append(os.Environ(), "MAKE24_TEST_BINARY="+self, "GORACE=atexit_sleep_ms=0",
		fmt.Sprintf("PATH=%s%c%s", bin, os.PathListSeparator, os.Getenv("PATH")))
	if out, err := python.CombinedOutput(); err != nil || !strings.Contains(string(out), "four") {
		t.Errorf("want right rewards, and an error that names the bad card; got %v:\n%s", err, out)
	}
}

// TestActAsTheCommand lets the test binary stand in for make24, which spares building it.
func TestActAsTheCommand(t *testing.T) {
	if os.Getenv("MAKE24_TEST_BINARY") == "" {
		t.Skip("only TestRewardFunctionOnThePage runs it")
	}
	os.Exit((&app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}).run(t.Context(), flag.Args()))
}
