package page

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/phrase"
	"github.com/google/go-cmp/cmp"
)

// These tests read the page's source. Those that run it are in the module browser.

func readPage(t *testing.T, name string) string {
	source, err := os.ReadFile("files/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func TestPageHasTheLibrarysGames(t *testing.T) {
	var listed map[string]struct {
		Example, Ops   string
		Targets, Cards [2]int64
		Rules          []string
	}
	_, table, _ := strings.Cut(readPage(t, "games.js"), " = ")
	if err := json.NewDecoder(strings.NewReader(table)).Decode(&listed); err != nil || len(listed) != len(ask.Games) {
		t.Fatalf("the page lists %d games of %d: %v", len(listed), len(ask.Games), err)
	}
	for name, newGame := range ask.Games {
		g, entry := newGame(), listed[name]
		var rules make24.Rules
		json.Unmarshal(fmt.Appendf(nil, `{"ops": %q}`, entry.Ops), &rules)
		for _, rule := range entry.Rules {
			json.Unmarshal(fmt.Appendf(nil, `{%q: true}`, rule), &rules)
		}
		cards := fmt.Sprint([]make24.Rat{slices.MinFunc(g.Deck, make24.Rat.Cmp), slices.MaxFunc(g.Deck, make24.Rat.Cmp)})
		if rules.Describe(make24.English) != g.Rules.Describe(make24.English) || len(strings.Fields(entry.Example)) != g.Size ||
			entry.Targets != [2]int64{g.MinTarget, g.MaxTarget} || fmt.Sprint(entry.Cards) != cards {
			t.Errorf("the page has %s as %+v", name, entry)
		}
	}
}

func TestPageIsInEveryLanguage(t *testing.T) {
	matches := func(pattern, text string) (found []string) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			found = append(found, match[1])
		}
		return found
	}
	const entry = `(?m)^  '?([^ ':,/]+|/)'?[:,]`
	english := matches(entry, readPage(t, "words_en.js"))
	for _, lang := range phrase.Languages {
		if diff := cmp.Diff(english, matches(entry, readPage(t, fmt.Sprintf("words_%v.js", lang)))); diff != "" {
			t.Errorf("the entries of %v (-English +its own):\n%s", lang, diff)
		}
	}
	used := matches(`data-(?:text|label|placeholder)="(\w+)"`, readPage(t, "index.html"))
	scripts, _ := fs.Glob(Files(), "*.js")
	for _, script := range scripts {
		used = append(used, matches(`[^/]words\.(\w+)`, readPage(t, script))...)
	}
	for name := range ask.Games {
		used = append(used, name, name+"About")
	}
	for _, code := range used {
		if !slices.Contains(english, code) {
			t.Errorf("no catalogue has %q", code)
		}
	}
}
