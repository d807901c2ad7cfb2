package phrase

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

var (
	callOfNew  = regexp.MustCompile("phrase\\.New\\(\\s*(\".*?\"|`.*?`),\\s+(\".*?\"),?\\s*\\)")
	anyCall    = regexp.MustCompile(`phrase\.New\(`)
	formatVerb = regexp.MustCompile(`%(?:\[\d\])?[\d.]*([a-z])`)
)

func sortedVerbs(format string) (letters []string) {
	for _, match := range formatVerb.FindAllStringSubmatch(format, -1) {
		letters = append(letters, match[1])
	}
	slices.Sort(letters)
	return letters
}

func TestEveryPhraseTakesTheSameArgumentsInEachLanguage(t *testing.T) {
	commands, _ := filepath.Glob("../../*/*.go")
	packages, _ := filepath.Glob("../*/*.go")
	checked := 0
	for _, name := range slices.Concat(commands, packages) {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		calls := callOfNew.FindAllStringSubmatch(string(source), -1)
		if len(calls) != len(anyCall.FindAll(source, -1)) {
			t.Errorf("%s has a phrase that is not two plain strings", name)
		}
		for _, call := range calls {
			if !slices.Equal(sortedVerbs(call[1]), sortedVerbs(call[2])) {
				t.Errorf("%s: %s and %s take different arguments", name, call[1], call[2])
			}
			checked++
		}
	}
	if checked == 0 {
		t.Error("no phrase was found")
	}
}
