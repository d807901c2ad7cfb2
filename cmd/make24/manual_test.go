package main

import (
	"strings"
	"testing"
)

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
