package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// A tally counts rows by their outcome.
type tally map[string]int

const badRow = "bad"

func (t tally) add(more tally) {
	for name, n := range more {
		t[name] += n
	}
}

// summary returns a line such as "3 rows in 2ms: 2 solved, 1 unsolvable".
func (t tally) summary(took time.Duration) string {
	total, counts := 0, []string{}
	commonestFirst := func(x, y string) int { return cmp.Or(t[y]-t[x], cmp.Compare(x, y)) }
	for _, name := range slices.SortedFunc(maps.Keys(t), commonestFirst) {
		total += t[name]
		counts = append(counts, fmt.Sprint(t[name], " ", name))
	}
	line := fmt.Sprintf("%s in %v: %s", plural(total, "row"), max(took.Round(time.Millisecond), time.Millisecond), strings.Join(counts, ", "))
	return strings.TrimSuffix(line, ": ")
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
