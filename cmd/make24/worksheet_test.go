package main

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	htmlTag     = regexp.MustCompile(`<[^>]*>`)
	htmlSection = regexp.MustCompile(`(?s)<section.*?</section>`)
	htmlItem    = regexp.MustCompile(`<li>.*</li>`)
)

// A printedSection is a page of a worksheet, or its key.
type printedSection struct {
	text  string
	items []string // its puzzles or its answers
}

func visibleText(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(htmlTag.ReplaceAllString(markup, " "))), " ")
}

func printWorksheet(t *testing.T, flags, file string) (pages []printedSection, key printedSection) {
	t.Helper()
	markup, stderr, status := execute(t, t.Context(), "make24 deal --worksheet "+flags, file)
	if status != exitDone {
		t.Fatalf("exit status %d: %s", status, stderr)
	}
	for _, section := range htmlSection.FindAllString(markup, -1) {
		page := printedSection{text: visibleText(section)}
		for _, item := range htmlItem.FindAllString(section, -1) {
			page.items = append(page.items, visibleText(item))
		}
		pages = append(pages, page)
	}
	return pages[:len(pages)-1], pages[len(pages)-1]
}

func TestWorksheetOfOwnPuzzles(t *testing.T) {
	const file = "3 3 8 8\n1 1 1 1\n0.25 6\n8 3 8 3\n1/4 -1 = -0.75\n"
	pages, key := printWorksheet(t, "--file - --keep-order", file)
	puzzles := []string{"1. 3 3 8 8 = 24", "2. 1 1 1 1 = 24", "3. 0.25 6 = 24", "4. 1/4 −1 = −0.75"}
	answers := []string{"8 ÷ (3 − 8 ÷ 3) = 24", "No solution", "6 ÷ 0.25 = 24", "(1/4) + (−1) = −0.75"}
	if diff := cmp.Diff([][]string{puzzles, answers}, [][]string{pages[0].items, key.items}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestWorksheetGoesFromEasyToHard(t *testing.T) {
	pages, _ := printWorksheet(t, "--file -", "3 3 8 8\n1 1 1 1\n4 4 7 8\n1 1 4 6\n")
	want := []string{"1. 1 1 4 6 = 24", "2. 1 1 1 1 = 24", "3. 4 4 7 8 = 24", "4. 3 3 8 8 = 24"}
	if diff := cmp.Diff(want, pages[0].items); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEveryPageOfAWorksheetStandsAlone(t *testing.T) {
	for lang, parts := range map[string][]string{
		"en": {"<b>Week 3", "Name", "exactly once", "× ÷", "Sheet ", " of 2"},
		"zh": {"<b>Week 3", "姓名", "恰好用一次", "× ÷", " 份", "共 2 页"},
	} {
		pages, key := printWorksheet(t, `--count 30 --sheets 3 --seed 1 --title "<b>Week 3" --lang `+lang, "")
		var hands []string
		for _, page := range pages {
			for _, part := range parts {
				if !strings.Contains(page.text, part) {
					t.Errorf("%q is not on the page %q", part, page.text)
				}
			}
			for _, item := range page.items {
				_, hand, _ := strings.Cut(item, ". ")
				hands = append(hands, hand)
			}
		}
		slices.Sort(hands)
		if distinct := len(slices.Compact(hands)); distinct != 90 || len(key.items) != 90 {
			t.Errorf("got %d distinct puzzles and %d answers, want 90 of each", distinct, len(key.items))
		}
	}
}

func TestBlankBacksAreOnlyForBothSides(t *testing.T) {
	for flags, want := range map[string][]int{ // the count of puzzles on each side
		"--sheets 2":                         {20, 20},
		"--both-sides":                       {20, 0},
		"--both-sides --count 21":            {11, 10},
		"--both-sides --count 41":            {14, 14, 13, 0},
		"--both-sides --count 5 --sheets 3":  {5, 0, 5, 0, 5, 0},
		"--both-sides --count 22 --sheets 2": {11, 11, 11, 11},
		"--both-sides --key-only":            nil,
	} {
		pages, _ := printWorksheet(t, strings.TrimSpace("--seed 1 "+flags), "")
		var got []int
		for _, page := range pages {
			got = append(got, len(page.items))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: the sides have %v puzzles, want %v", flags, got, want)
		}
	}
}

func TestASmallDeckRepeatsNoPuzzle(t *testing.T) {
	const twoPuzzles = "--size 2 --max 8 --shuffle " // 3 8 and 4 6
	for _, flags := range []string{"--count 2000000000", "--seed 1 --skip 1", "--seed 1 --skip 4"} {
		if _, key := printWorksheet(t, twoPuzzles+flags, ""); len(key.items) != 2 || key.items[0] == key.items[1] {
			t.Errorf("%s: the answers are %q", flags, key.items)
		}
		if _, stderr, _ := execute(t, t.Context(), "make24 deal --worksheet "+twoPuzzles+flags, ""); !strings.Contains(stderr, "a sheet has 2") || strings.Contains(stderr, "repeat") {
			t.Errorf("%s: the notes are %q", flags, stderr)
		}
	}
}

func TestThirtyEasySheets(t *testing.T) {
	pages, _ := printWorksheet(t, "--level easy --sheets 30 --seed 1", "")
	sheets := map[string]bool{}
	for _, page := range pages {
		var hands []string
		for _, item := range page.items {
			_, hand, _ := strings.Cut(item, ". ")
			hands = append(hands, hand)
		}
		slices.Sort(hands)
		if len(slices.Compact(hands)) == 20 {
			sheets[strings.Join(hands, ",")] = true
		}
	}
	if len(pages) != 30 || len(sheets) != 30 {
		t.Errorf("%d of %d pages differ, and have 20 different puzzles", len(sheets), len(pages))
	}
}

func TestWorksheetByMethod(t *testing.T) {
	for flags, heading := range map[string]string{
		"":                      "Make 24 (method: 12 + 12)",
		` --title "Week 3"`:     "Week 3 (method: 12 + 12)",
		" --lang zh --sheets 1": "算 24 点（方法：12 + 12）",
	} {
		pages, key := printWorksheet(t, `--method 12+12 --deck "6 6 6 6"`+flags, "")
		if !strings.HasPrefix(pages[0].text, heading) || !slices.Equal(key.items, []string{"(6 + 6) + (6 + 6) = 24"}) {
			t.Errorf("%s: got %q, with the key %q", flags, pages[0].text, key.items)
		}
	}
}
