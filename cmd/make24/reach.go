package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/make24"
	"github.com/spf13/cobra"
)

func (a *app) reachCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reach [NUMBER...]",
		Short: "List the integers that a hand can make",
		Example: `  make24 reach 4 4 4 4
  make24 reach --game countdown 25 50 75 100 3 6`,
	}
	t := new(reachTask)
	cmd.Flags().Var(&t.From, "from", "the lowest integer (default: 1, or the game's lowest target if it has several)")
	cmd.Flags().Var(&t.To, "to", "the highest integer (default: 100, or the game's highest target)")
	k := a.newAsker(cmd, t)
	if showsOnTerminal(a.stdout) {
		k.showAlone = func(r reply) []string { return r.(reachReply).grid() }
	}
	return cmd
}

type reachTask struct {
	From, To optionalInt
	from, to int64
}

func (t *reachTask) prepare(g make24.Game) error {
	t.from, t.to = targetRange(g, t.From, t.To)
	return nil
}

func (t *reachTask) do(ctx context.Context, s make24.Settings, q question) (reply, error) {
	reached, err := s.Reach(ctx, make24.Puzzle{Numbers: q.Numbers, Rules: q.rules}, t.from, t.to)
	return reachReply{q.heading, make24.Int(t.from), make24.Int(t.to), make24.Ints(reached...)}, err
}

type reachReply struct {
	heading
	From      make24.Rat `json:"from"`
	To        make24.Rat `json:"to"`
	Reachable numberList `json:"reachable"`
}

func (r reachReply) text() []string { return []string{spaced(r.Reachable)} }

func (reachReply) outcome() (string, bool) { return "listed", true }

// grid draws the range with a dot for each miss, and names the misses.
func (r reachReply) grid() (lines []string) {
	const mostDrawn, lineWidth = 2000, 80
	from, _ := r.From.Int64()
	to, _ := r.To.Int64()
	count := fmt.Sprintf("Reaches %d of the %v integers from %d to %d.", len(r.Reachable), r.To.Sub(r.From).Add(make24.Int(1)), from, to)
	if uint64(to-from) >= mostDrawn {
		return append(r.text(), count)
	}
	width, columns := 1+max(len(r.From.String()), len(r.To.String())), 20
	for columns*width > lineWidth {
		columns /= 2
	}
	var cells, misses []string
	for offset := range to - from + 1 {
		cell := strconv.FormatInt(from+offset, 10)
		if _, reached := slices.BinarySearchFunc(r.Reachable, make24.Int(from+offset), make24.Rat.Cmp); !reached {
			cell, misses = "·", append(misses, cell)
		}
		cells = append(cells, fmt.Sprintf("%*s", width, cell))
	}
	for row := range slices.Chunk(cells, columns) {
		lines = append(lines, strings.Join(row, ""))
	}
	if lines = append(lines, "", count); len(misses) > 0 {
		lines = append(lines, "Misses:")
	}
	for row := range slices.Chunk(misses, columns) {
		lines = append(lines, " "+strings.Join(row, " "))
	}
	return lines
}
