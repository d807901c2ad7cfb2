// Package worksheet lays puzzles out as HTML pages to print, with an answer key. It needs no flags and no files:
// make each puzzle an [Exercise], share them among the sheets with [NewSet], and call [Set.Write].
package worksheet

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/make24"
)

// A Set is some sheets and their key: all that must be kept to print them again.
type Set struct {
	Method    string     `json:"method,omitzero"` // a step such as "3 × 8", to name after the title
	Exercises []Exercise `json:"exercises"`
	Sheets    [][]int    `json:"sheets"` // the indexes of each sheet's exercises, in their order
}

// A RatedExercise is an exercise with its difficulty.
type RatedExercise struct {
	Exercise
	Score *float64 `json:"score"` // nil if it has no solution, or is too large to rate
}

// maxShared keeps the sharing, whose work grows with the square of the exercises printed, to about a second.
const maxShared = 20_000

// NewSet divides a pool of different exercises evenly among some sheets. If that leaves a sheet fewer than it needs, the
// sheets share exercises. Unless it is to keep their order, each goes from easy to hard. The pool must not be empty.
func NewSet(pool []RatedExercise, sheets, needs int, keepOrder bool) (*Set, error) {
	s := new(Set)
	switch needs = min(needs, len(pool)); {
	case len(pool)/sheets >= needs:
		s.Sheets = make([][]int, sheets)
		for e := range pool {
			sheet := &s.Sheets[e*sheets/len(pool)]
			*sheet = append(*sheet, e)
		}
	case needs > maxShared/sheets:
		return nil, fmt.Errorf("%w: only %d puzzles fit the request, and sheets that share them hold at most %d in all", make24.ErrLimit, len(pool), maxShared)
	default:
		s.Sheets = share(len(pool), sheets, needs)
	}
	for _, e := range pool {
		s.Exercises = append(s.Exercises, e.Exercise)
	}
	for i := 0; i < sheets && !keepOrder; i++ {
		sortEasiestFirst(s.Sheets[i], pool)
	}
	return s, nil
}

// share fills sheets from too few exercises. Each place gets one of those that are printed least often so far and,
// among them, one whose earlier sheets have the least in common with this sheet. A tie goes to the sheets that have
// been drawn on least, or the last exercises left would all come from a few.
func share(exercises, count, each int) [][]int {
	sheets, sheetsOf := make([][]int, count), make([][]int, exercises)
	drawnOn := make([]int, exercises) // this and inCommon are summed over the earlier sheets of each exercise
	for i := range sheets {
		inCommon := make([]int, exercises)
		for range each {
			best := -1
			for e, on := range sheetsOf {
				if len(on) > 0 && on[len(on)-1] == i {
					continue
				}
				if best < 0 || cmp.Or(len(on)-len(sheetsOf[best]), inCommon[e]-inCommon[best], drawnOn[e]-drawnOn[best]) < 0 {
					best = e
				}
			}
			for _, earlier := range sheetsOf[best] {
				for _, e := range sheets[earlier] {
					inCommon[e]++
					drawnOn[e]++
				}
			}
			sheets[i], sheetsOf[best] = append(sheets[i], best), append(sheetsOf[best], i)
		}
	}
	return sheets
}

// sortEasiestFirst gathers a sheet's exercises that have the same rules, and orders each group by difficulty.
// One without a score keeps its place in its group: at the end, it would be seen to have no solution.
func sortEasiestFirst(sheet []int, pool []RatedExercise) {
	groups := map[make24.Rules]int{} // the first place of each
	for place, e := range slices.Backward(sheet) {
		groups[pool[e].Rules] = place
	}
	byGroup := func(a, b int) int { return groups[pool[a].Rules] - groups[pool[b].Rules] }
	slices.SortStableFunc(sheet, byGroup)
	rated := slices.DeleteFunc(slices.Clone(sheet), func(e int) bool { return pool[e].Score == nil })
	slices.SortStableFunc(rated, func(a, b int) int { return cmp.Or(byGroup(a, b), cmp.Compare(*pool[a].Score, *pool[b].Score)) })
	for place, e := range sheet {
		if pool[e].Score != nil {
			sheet[place], rated = rated[0], rated[1:]
		}
	}
}
