package main

import (
	"os"
	"regexp"
	"slices"
	"testing"
)

var (
	phraseConstant = regexp.MustCompile(`(?m)\sphrase += "(.+)"`)
	formatVerb     = regexp.MustCompile(`%(?:\[\d\])?[\d.]*([a-z])`)
)

// checkPhrasebook requires each phrase that is in any catalogue, or is declared in one of the files,
// to be in all, and to take the same kinds of arguments in each.
func checkPhrasebook(t *testing.T, book phrasebook, files ...string) {
	t.Helper()
	codes := map[phrase]bool{}
	for _, texts := range book {
		for code := range texts {
			codes[code] = true
		}
	}
	for _, name := range files {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range phraseConstant.FindAllSubmatch(source, -1) {
			codes[phrase(match[1])] = true
		}
	}
	for code := range codes {
		for _, lang := range languages {
			text, first := book[lang][code], book[languages[0]][code]
			if text == "" {
				t.Errorf("%v has no text for %q", lang, code)
			} else if !slices.Equal(verbs(text), verbs(first)) {
				t.Errorf("%q and %q take different arguments", text, first)
			}
		}
	}
}

func verbs(format string) (letters []string) {
	for _, match := range formatVerb.FindAllStringSubmatch(format, -1) {
		letters = append(letters, match[1])
	}
	slices.Sort(letters)
	return letters
}

func TestResultsAreInEveryLanguage(t *testing.T) { checkPhrasebook(t, results, "ask_words.go") }

func TestPoolNotesAreInEveryLanguage(t *testing.T) { checkPhrasebook(t, poolWords, "deal_words.go") }
