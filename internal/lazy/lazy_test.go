package lazy_test

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	_ "example.com/make24"
)

// This test's program imports make24, so the test starts it again and reads the runtime's trace of its start-up.
func TestImportingMake24AllocatesLittle(t *testing.T) {
	const mostBytes = 100_000
	program := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	program.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := program.CombinedOutput()
	if err != nil {
		t.Fatal(err)
	}
	total, lines := 0, []string{}
	for _, match := range regexp.MustCompile(`(?m)^init example\.com/make24\b.* (\d+) bytes`).FindAllStringSubmatch(string(trace), -1) {
		bytes, _ := strconv.Atoi(match[1])
		total, lines = total+bytes, append(lines, match[0])
	}
	if total == 0 || total >= mostBytes {
		t.Errorf("the packages allocate %d bytes at start-up, want 1 to %d; build patterns and large tables at their first use", total, mostBytes)
	}
	t.Log(strings.Join(lines, "\n"))
}
