package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
	"github.com/spf13/cobra"
)

func (a *app) solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve [NUMBER...]",
		Short: "Find a solution, or prove that there is none",
		Example: `  make24 solve 3 3 8 8 --steps
  make24 solve 2 4 8 10 --all
  make24 solve 1 5 J K --ops '+-*/^'
  make24 solve --json --file puzzles.csv`,
	}
	t, flags := newSolveTask(), cmd.Flags()
	flags.BoolVar(&t.All, "all", false, "list every distinct solution, the simplest first")
	flags.IntVar(&t.Limit, "limit", 0, "with --all, list at most so many")
	flags.IntVar(&t.Skip, "skip", 0, "with --all, leave out the first so many")
	flags.BoolVar(&t.Closest, "closest", false, "if there is no solution, come as near as possible")
	flags.BoolVar(&t.Steps, "steps", false, "show the working")
	flags.BoolVar(&t.Trees, "trees", false, "with --json, give the tree of each solution")
	choiceFlag(cmd, &t.Notation, "notation", "how to write a solution", notations.names()...)
	choiceFlag(cmd, &t.Engine, "engine", "the engine", engines.names()...)
	k := a.newAsker(cmd, t, solveText)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if t.Trees && !k.json {
			return errors.New("--trees needs --json")
		}
		return nil
	}
	return cmd
}

var engines = menu[func(make24.Settings) make24.Solver]{
	"meet":      func(s make24.Settings) make24.Solver { return make24.Meet{Settings: s} },
	"recursive": func(s make24.Settings) make24.Solver { return make24.Recursive{Settings: s} },
	"postfix":   func(make24.Settings) make24.Solver { return make24.Postfix{} },
}

var notations = menu[func(make24.Expr) string]{
	"plain": make24.Expr.String, "brackets": make24.Expr.Bracketed, "latex": make24.Expr.LaTeX, "pretty": make24.Expr.Pretty,
}

type solveTask struct {
	All      bool   `json:"all"`
	Limit    int    `json:"limit"`
	Skip     int    `json:"skip"`
	Closest  bool   `json:"closest"`
	Steps    bool   `json:"steps"`
	Trees    bool   `json:"trees"`
	Notation string `json:"notation"`
	Engine   string `json:"engine"`

	solver func(make24.Settings) make24.Solver
	write  func(make24.Expr) string
}

func newSolveTask() *solveTask { return &solveTask{Notation: "plain", Engine: "meet"} }

func (t *solveTask) prepare(make24.Game) (err error) {
	t.solver, err = engines.choose("engine", t.Engine)
	if err != nil {
		return err
	}
	_, isMeet := t.solver(make24.Settings{}).(make24.Meet)
	if !isMeet && (t.All || t.Closest) {
		return fmt.Errorf("the %s engine finds one exact solution; leave it out to list all, or to find the closest", t.Engine)
	}
	switch {
	case t.Limit < 0 || t.Skip < 0:
		return errors.New("the limit and the count to skip cannot be negative")
	case t.Limit > 0 && !t.All:
		return errors.New(`a limit applies only to the list that "all" asks for`)
	case t.Skip > 0 && !t.All:
		return errors.New(`skipping applies only to the list that "all" asks for`)
	}
	t.write, err = notations.choose("notation", t.Notation)
	return err
}

// search returns the solutions that the options ask for: at least one, or an error.
func (t *solveTask) search(ctx context.Context, s make24.Settings, p make24.Puzzle) ([]make24.Expr, error) {
	if t.All && !t.Closest {
		return s.Solutions(ctx, p)
	}
	find := t.solver(s).Solve
	if t.Closest {
		find = s.Closest
	}
	e, err := find(ctx, p)
	if err != nil {
		return nil, err
	}
	if !t.All {
		return []make24.Expr{e}, nil
	}
	p.Target = e.Value()
	return s.Solutions(ctx, p)
}

func (t *solveTask) do(ctx context.Context, s make24.Settings, q question) (reply, error) {
	p, err := q.puzzle()
	if err != nil {
		return nil, err
	}
	found, err := t.search(ctx, s, p)
	if err != nil && !errors.Is(err, make24.ErrNoSolution) {
		return nil, err
	}
	r := solveReply{solvability: solvability{heading: q.heading}}
	if t.All {
		r.Count, r.Solutions = new(len(found)), []string{}
	}
	if err == nil {
		t.fill(&r, found)
	}
	return r, nil
}

// fill puts the solutions into a reply, in the forms that the options ask for.
func (t *solveTask) fill(r *solveReply, found []make24.Expr) {
	best := found[0]
	r.Solved = best.Value().Equal(*r.Target)
	r.Solution = t.write(best)
	if t.Closest {
		r.Value = new(best.Value())
		r.Away = new(best.Value().Sub(*r.Target).Abs())
	}
	if t.Steps {
		r.Steps = append([]string{}, best.Steps()...)
	}
	r.listed = found[min(t.Skip, len(found)):]
	if t.Limit > 0 {
		r.listed = r.listed[:min(t.Limit, len(r.listed))]
	}
	for _, e := range r.listed {
		if t.All {
			r.Solutions = append(r.Solutions, t.write(e))
		}
		if t.Trees {
			r.Trees = append(r.Trees, newTree(e))
		}
	}
}

type solveReply struct {
	solvability
	Solution  string      `json:"solution,omitzero"`
	Value     *make24.Rat `json:"value,omitzero"`
	Away      *make24.Rat `json:"away,omitzero"`
	Steps     []string    `json:"steps,omitzero"`
	Count     *int        `json:"count,omitzero"`
	Solutions []string    `json:"solutions,omitzero"`
	Trees     []tree      `json:"trees,omitzero"`

	listed []make24.Expr `json:"-"` // the solutions that Limit and Skip leave, for printing
}

func solveText(result reply, lang make24.Language) (lines []string) {
	r := result.(solveReply)
	if r.Solution == "" {
		return []string{phrase.NoSolution.In(lang)}
	}
	if len(r.listed) == 0 {
		return []string{sayNoMore.In(lang, *r.Count)}
	}
	for i, e := range r.listed {
		line := r.Solution
		if r.Solutions != nil {
			line = r.Solutions[i]
		}
		line += " = " + e.Value().String()
		if !r.Solved {
			line += sayAway.In(lang, r.Away, r.Target)
		}
		lines = append(lines, line)
		if r.Steps != nil {
			for _, step := range e.Steps() {
				lines = append(lines, indent+step)
			}
		}
	}
	return lines
}

// A tree is an expression for programs that draw it. A number has no operands.
type tree struct {
	Value    make24.Rat `json:"value"`
	Text     string     `json:"text,omitzero"` // of a number that is joined or has a point
	Op       string     `json:"op,omitzero"`
	Step     string     `json:"step,omitzero"`
	Operands []tree     `json:"operands,omitzero"`
}

func newTree(e make24.Expr) tree {
	t := tree{Value: e.Value()}
	if e.Op() == make24.Number {
		if !isDealt(e) {
			t.Text = e.String()
		}
		return t
	}
	steps := e.Steps()
	t.Op, t.Step = e.Op().String(), steps[len(steps)-1]
	for _, operand := range e.Operands() {
		t.Operands = append(t.Operands, newTree(operand))
	}
	return t
}

// isDealt reports whether a card is one of the puzzle's numbers, untouched.
func isDealt(card make24.Expr) bool {
	return card.Op() == make24.Number && len(card.Numbers()) == 1 && !strings.Contains(card.String(), ".")
}

var (
	sayNoMore = phrase.New("No more solutions (%d in all)", "没有更多解了（共 %d 个）")
	sayAway   = phrase.New(" (%v away from %v)", "（与 %[2]v 相差 %[1]v）")
)
