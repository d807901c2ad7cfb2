package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"example.com/make24"
	"example.com/make24/cmd/internal/game"
)

// Engines are the solvers that an option may name.
var Engines = Menu[func(make24.Settings) make24.Solver]{
	"meet":      func(s make24.Settings) make24.Solver { return make24.Meet{Settings: s} },
	"recursive": func(s make24.Settings) make24.Solver { return make24.Recursive{Settings: s} },
	"postfix":   func(make24.Settings) make24.Solver { return make24.Postfix{} },
}

// Notations are the ways to write an expression.
var Notations = Menu[func(make24.Expr) string]{
	"plain": make24.Expr.String, "brackets": make24.Expr.Bracketed, "latex": make24.Expr.LaTeX, "pretty": make24.Expr.Pretty,
}

// Solve is the task of finding one solution, all of them, or the closest value.
type Solve struct {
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

// NewSolve returns the task with its default options.
func NewSolve() *Solve { return &Solve{Notation: "plain", Engine: "meet"} }

func (t *Solve) Prepare(make24.Game) (err error) {
	t.solver, err = Engines.choose("engine", t.Engine)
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
	t.write, err = Notations.choose("notation", t.Notation)
	return err
}

// search returns the solutions that the options ask for: at least one, or an error.
func (t *Solve) search(ctx context.Context, s make24.Settings, p make24.Puzzle) ([]make24.Expr, error) {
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

func (t *Solve) Do(ctx context.Context, s make24.Settings, q Question) (Reply, error) {
	p, err := q.Puzzle()
	if err != nil {
		return nil, err
	}
	found, err := t.search(ctx, s, p)
	if err != nil && !errors.Is(err, make24.ErrNoSolution) {
		return nil, err
	}
	r := &SolveReply{Solvability: Solvability{Heading: q.Heading}}
	if t.All {
		r.Count, r.Solutions = new(len(found)), []string{}
	}
	if err == nil {
		t.fill(r, found)
	}
	return r, nil
}

// fill puts the solutions into a reply, in the forms that the options ask for.
func (t *Solve) fill(r *SolveReply, found []make24.Expr) {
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
	r.Listed = found[min(t.Skip, len(found)):]
	if t.Limit > 0 {
		r.Listed = r.Listed[:min(t.Limit, len(r.Listed))]
	}
	for _, e := range r.Listed {
		if t.All {
			r.Solutions = append(r.Solutions, t.write(e))
		}
		if t.Trees {
			r.Trees = append(r.Trees, newTree(e))
		}
	}
}

// A SolveReply is the reply of [Solve].
type SolveReply struct {
	Solvability
	Solution  string      `json:"solution,omitzero"`
	Value     *make24.Rat `json:"value,omitzero"`
	Away      *make24.Rat `json:"away,omitzero"`
	Steps     []string    `json:"steps,omitzero"`
	Count     *int        `json:"count,omitzero"`
	Solutions []string    `json:"solutions,omitzero"`
	Trees     []Tree      `json:"trees,omitzero"`

	Listed []make24.Expr `json:"-"` // the solutions that Limit and Skip leave, for printing
}

// A Tree is an expression for programs that draw it. A number has no operands.
type Tree struct {
	Value    make24.Rat `json:"value"`
	Text     string     `json:"text,omitzero"` // how a number is written, if it is joined or has a point
	Op       string     `json:"op,omitzero"`
	Step     string     `json:"step,omitzero"`
	Operands []Tree     `json:"operands,omitzero"`
}

func newTree(e make24.Expr) Tree {
	t := Tree{Value: e.Value()}
	if e.Op() == make24.Number {
		if !game.IsDealt(e) {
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

type solveRequest struct {
	puzzleRequest
	Solve
}

func (r *solveRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	if r.All {
		r.Limit = min(cmp.Or(r.Limit, maxSolutionList), maxSolutionList)
	}
	return r.ask(ctx, s, &r.Solve)
}

func newSolveRequest(lang make24.Language) request {
	return &solveRequest{newPuzzleRequest(lang), *NewSolve()}
}

// maxSolutionList is the most solutions in one reply.
const maxSolutionList = 1000
