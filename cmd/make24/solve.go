package main

import (
	"context"
	"errors"
	"fmt"

	"example.com/make24"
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
	flags.BoolVar(&t.Closest, "closest", false, "if there is no solution, come as near as possible")
	flags.BoolVar(&t.Steps, "steps", false, "show the working")
	flags.BoolVar(&t.Trees, "trees", false, "with --json, give the tree of each solution")
	choiceFlag(cmd, &t.Notation, "notation", "how to write a solution", notations.names()...)
	choiceFlag(cmd, &t.Engine, "engine", "the engine", engines.names()...)
	k := a.newAsker(cmd, t)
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
	"plain": make24.Expr.String, "brackets": make24.Expr.Bracketed, "latex": make24.Expr.LaTeX,
}

type solveTask struct {
	All      bool   `json:"all"`
	Limit    int    `json:"limit"`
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
	if t.solver, err = engines.choose("engine", t.Engine); err != nil {
		return err
	}
	if _, isMeet := t.solver(make24.Settings{}).(make24.Meet); !isMeet && (t.All || t.Closest) {
		return fmt.Errorf("the %s engine finds one exact solution; leave it out to list all, or to find the closest", t.Engine)
	}
	if t.Limit < 0 {
		return errors.New("the limit cannot be negative")
	} else if t.Limit > 0 && !t.All {
		return errors.New(`a limit applies only to the list that "all" asks for`)
	}
	t.write, err = notations.choose("notation", t.Notation)
	return err
}

// search returns the solutions that the options ask for: at least one, or an error.
func (t *solveTask) search(ctx context.Context, s make24.Settings, p make24.Puzzle) ([]make24.Expr, error) {
	find := t.solver(s).Solve
	if t.Closest {
		find = s.Closest
	}
	if t.Closest || !t.All {
		e, err := find(ctx, p)
		if err != nil || !t.All {
			return []make24.Expr{e}, err
		}
		p.Target = e.Value()
	}
	return s.Solutions(ctx, p)
}

func (t *solveTask) do(ctx context.Context, s make24.Settings, q question) (reply, error) {
	p, err := q.puzzle()
	if err != nil {
		return nil, err
	}
	found, err := t.search(ctx, s, p)
	if errors.Is(err, make24.ErrNoSolution) && t.All {
		return solveReply{solvability: solvability{heading: q.heading}, Solutions: []string{}, Count: new(0)}, nil
	} else if err != nil {
		return q.unsolved(err)
	}
	value := found[0].Value()
	r := solveReply{solvability: solvability{q.heading, value.Equal(p.Target)}, Solution: t.write(found[0]), task: t, found: found}
	if t.Closest {
		r.Value, r.Away = &value, new(value.Sub(p.Target).Abs())
	}
	if t.Steps {
		r.Steps = append([]string{}, found[0].Steps()...)
	}
	if t.All {
		r.Count = new(len(found))
	}
	if t.Limit > 0 {
		r.found = found[:min(t.Limit, len(found))]
	}
	for _, e := range r.found {
		if t.All {
			r.Solutions = append(r.Solutions, t.write(e))
		}
		if t.Trees {
			r.Trees = append(r.Trees, newTree(e))
		}
	}
	return r, nil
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

	task  *solveTask
	found []make24.Expr
}

func (r solveReply) text() (lines []string) {
	for _, e := range r.found {
		line := r.task.write(e) + " = " + e.Value().String()
		if !r.Solved {
			line += fmt.Sprintf(" (%v away from %v)", r.Away, r.Target)
		}
		if lines = append(lines, line); r.task.Steps {
			for _, step := range e.Steps() {
				lines = append(lines, indent+step)
			}
		}
	}
	if lines == nil {
		return r.solvability.text()
	}
	return lines
}

// A tree is an expression for programs that draw it. A number has only its value.
type tree struct {
	Value    make24.Rat `json:"value"`
	Op       string     `json:"op,omitzero"`
	Step     string     `json:"step,omitzero"`
	Operands []tree     `json:"operands,omitzero"`
}

func newTree(e make24.Expr) tree {
	t := tree{Value: e.Value()}
	if steps := e.Steps(); len(steps) > 0 {
		t.Op, t.Step = e.Op().String(), steps[len(steps)-1]
	}
	for _, operand := range e.Operands() {
		t.Operands = append(t.Operands, newTree(operand))
	}
	return t
}
