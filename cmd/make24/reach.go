package main

import (
	"fmt"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/phrase"
	"example.com/make24/cmd/internal/terminal"
	"github.com/spf13/cobra"
)

func (a *app) reachCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reach [NUMBER...]",
		Short: "List the integers that a hand can make",
		Example: `  make24 reach 4 4 4 4
  make24 reach --game countdown 25 50 75 100 3 6
  make24 reach --game year 2027 --solutions`,
	}
	t := &ask.Reach{Notation: "plain"}
	cmd.Flags().Var(&t.From, "from", "the lowest integer (default: 1, or the game's lowest target if it has several)")
	cmd.Flags().Var(&t.To, "to", "the highest integer (default: 100, or the game's highest target)")
	cmd.Flags().BoolVar(&t.Solutions, "solutions", false, "give the simplest expression for each integer, and name those that have none")
	choiceFlag(cmd, &t.Notation, "notation", "with --solutions, how to write them", ask.Notations.Names()...)
	newAsker(a, cmd, t, func(r *ask.ReachReply, lang make24.Language) []string {
		if r.Line == 0 && terminal.ShowsOnTerminal(a.stdout) { // the hand of the command line
			return reachOverview(r, lang)
		}
		return reachText(r, lang)
	})
	return cmd
}

var (
	sayReaches = phrase.New("Reaches %d of the %v integers from %d to %d.",
		"从 %[3]d 到 %[4]d 的 %[2]v 个整数中，能算出 %[1]d 个。")
	sayLabelled = phrase.New("%s: %v", "%s：%v")
)

// reachText gives the reachable integers on a line or, with solutions, a whole key.
func reachText(r *ask.ReachReply, lang make24.Language) []string {
	switch {
	case r.Solutions == nil:
		return []string{spaced(r.Reachable)}
	case len(r.Unreachable) == 0:
		return keyLines(r)
	}
	return append(keyLines(r), sayLabelled.In(lang, r.Rules.NoSolutionText(lang), spaced(r.Unreachable)))
}

func keyLines(r *ask.ReachReply) (lines []string) {
	for i, solution := range r.Solutions {
		lines = append(lines, r.Reachable[i].String()+" = "+solution)
	}
	return lines
}

// reachOverview is the text for a terminal: the solutions, or else the range with a dot for each miss; then the misses.
func reachOverview(r *ask.ReachReply, lang make24.Language) []string {
	const maxDrawn = 2000
	from, _ := r.From.Int64()
	to, _ := r.To.Int64()
	size := r.To.Sub(r.From).Add(make24.Int(1))
	count := sayReaches.In(lang, len(r.Reachable), size, from, to)
	if uint64(to-from) >= maxDrawn {
		return append(reachText(r, lang), count)
	}
	width := 1 + max(len(r.From.String()), len(r.To.String()))
	var cells, misses []string
	for offset := range to - from + 1 {
		target := make24.Int(from + offset)
		cell := target.String()
		_, isReached := slices.BinarySearchFunc(r.Reachable, target, make24.Rat.Cmp)
		if !isReached {
			misses = append(misses, " "+cell)
			cell = "·"
		}
		cells = append(cells, fmt.Sprintf("%*s", width, cell))
	}
	lines := grid(cells, width)
	if len(r.Solutions) > 0 {
		lines = keyLines(r)
	}
	lines = append(lines, "", count)
	if len(misses) > 0 {
		lines = append(lines, strings.TrimSpace(sayLabelled.In(lang, r.Rules.NoSolutionText(lang), "")))
	}
	return append(lines, grid(misses, width)...)
}

// grid sets cells of at most that width in rows of a round count, which fit a terminal.
func grid(cells []string, width int) (lines []string) {
	const lineWidth = 80
	columns := 20
	for columns*width > lineWidth {
		columns /= 2
	}
	for row := range slices.Chunk(cells, columns) {
		lines = append(lines, strings.Join(row, ""))
	}
	return lines
}
