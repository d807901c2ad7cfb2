package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/make24"
	"github.com/spf13/cobra"
)

// readExercises returns the user's own puzzles, each once, with their solutions.
func (d *dealPrinter) readExercises(cmd *cobra.Command, settings make24.Settings) ([]exercise, error) {
	var target *make24.Rat
	if d.options.Target.given {
		target = new(make24.Int(d.options.Target.value))
	}
	defaults, err := newRowDefaults(d.options.gameOptions, target, !cmd.Flags().Changed("game"))
	if err != nil {
		return nil, err
	}
	puzzles, err := d.readPuzzles(d.input, defaults)
	if err != nil {
		return nil, err
	}
	var exercises []exercise
	for _, p := range d.withoutRepeats(puzzles) {
		deal, err := within(cmd.Context(), d.search.timeout, func(ctx context.Context) (make24.Deal, error) {
			return solveForKey(ctx, settings, p.Puzzle)
		})
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", p.line, err)
		}
		if !deal.Solvable {
			d.note(fmt.Sprintf("line %d: the puzzle has no solution, and the key says so", p.line))
		}
		exercises = append(exercises, newExercise(deal, findDecimals(p.text), d.lang))
	}
	if len(exercises) < d.sheet.sheets {
		return nil, fmt.Errorf("the file has %s, which is too few for %s", plural(len(exercises), "puzzle"), plural(d.sheet.sheets, "sheet"))
	}
	return exercises, nil
}

// withoutRepeats leaves out, with a note, each puzzle that has come before.
func (a *app) withoutRepeats(puzzles []filedPuzzle) (distinct []filedPuzzle) {
	type identity struct {
		hand, target string
		rules        make24.Rules
	}
	firstLines := map[identity]int{}
	for _, p := range puzzles {
		hand := p.Numbers
		if !p.Rules.InOrder {
			hand = slices.SortedFunc(slices.Values(hand), make24.Rat.Cmp)
		}
		id := identity{spaced(hand), p.Target.String(), p.Rules}
		if first, isRepeat := firstLines[id]; isRepeat {
			a.note(fmt.Sprintf("line %d: left out, as it repeats the puzzle of line %d", p.line, first))
			continue
		}
		firstLines[id] = p.line
		distinct = append(distinct, p)
	}
	return distinct
}

// solveForKey gives a user's own puzzle the solution that hints lead to, which for a small hand is the simplest.
func solveForKey(ctx context.Context, s make24.Settings, p make24.Puzzle) (make24.Deal, error) {
	start, err := make24.Start(p)
	if err != nil {
		return make24.Deal{}, err
	}
	hints, err := start.WithSettings(s).Hints(ctx)
	if errors.Is(err, make24.ErrNoSolution) {
		return make24.Deal{Puzzle: p}, nil
	}
	if err != nil {
		return make24.Deal{}, err
	}
	return make24.Deal{Puzzle: p, Solvable: true, Solution: hints[len(hints)-1].Expr}, nil
}
