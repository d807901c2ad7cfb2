package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/game"
)

// Engines are the solvers that an option may name.
var Engines = Menu[newSolver]{
	"meet":      func(s make24.Settings, _ Trace) make24.Solver { return make24.Meet{Settings: s} },
	"recursive": func(s make24.Settings, t Trace) make24.Solver { return make24.Recursive{Settings: s, Trace: t} },
	"postfix":   func(_ make24.Settings, t Trace) make24.Solver { return make24.Postfix{Trace: t} },
}

type newSolver func(make24.Settings, Trace) make24.Solver

// A Trace sees each candidate of a textbook engine.
type Trace func(make24.Candidate)

// Solve is the task of finding one solution, all the distinct ones, every expression, or the closest value.
type Solve struct {
	All      bool   `json:"all"`
	Every    bool   `json:"every"`
	Limit    int    `json:"limit"`
	Skip     int    `json:"skip"`
	Closest  bool   `json:"closest"`
	Steps    bool   `json:"steps"`
	Trees    bool   `json:"trees"`
	Notation string `json:"notation"` // "" for plain, or with Every for brackets
	Engine   string `json:"engine"`   // "" for the simplest solution; an engine gives the first that it finds
	Trace    Trace  `json:"-"`

	solver   newSolver // nil without an Engine
	notation Notation
}

func (t *Solve) Prepare(make24.Game) (err error) {
	if t.Engine != "" {
		t.solver, err = Engines.choose("engine", t.Engine)
	}
	switch {
	case err != nil:
		return err
	case t.Trace != nil && !t.isTextbook():
		return errors.New("only the postfix and recursive engines have a trace")
	case t.isTextbook() && (t.lists() || t.Closest):
		return fmt.Errorf("the %s engine finds one exact solution; leave it out to list all, or to find the closest", t.Engine)
	case t.All && t.Every:
		return errors.New(`ask for "all" or for "every", not both`)
	case t.Limit < 0 || t.Skip < 0:
		return errors.New("the limit and the count to skip cannot be negative")
	case t.Limit > 0 && !t.lists():
		return errors.New(`a limit applies only to the list that "all" or "every" asks for`)
	case t.Skip > 0 && !t.lists():
		return errors.New(`skipping applies only to the list that "all" or "every" asks for`)
	}
	usual := "plain"
	if t.Every { // (a + b) + c and a + (b + c) would look alike
		usual = "brackets"
	}
	t.notation, err = Notations.choose("notation", cmp.Or(t.Notation, usual))
	return err
}

func (t *Solve) lists() bool      { return t.All || t.Every }
func (t *Solve) isTextbook() bool { return t.Engine != "" && !strings.EqualFold(t.Engine, "meet") }

// A listing is what a search has found.
type listing struct {
	first  make24.Expr
	count  int
	listed []make24.Expr // those that Skip and Limit leave
}

func (t *Solve) add(l *listing, e make24.Expr) {
	if l.count == 0 {
		l.first = e
	}
	if l.count >= t.Skip && (t.Limit == 0 || len(l.listed) < t.Limit) {
		l.listed = append(l.listed, e)
	}
	l.count++
}

// search returns the solutions that the options ask for, which may be none.
func (t *Solve) search(ctx context.Context, s make24.Settings, p make24.Puzzle) (l listing, err error) {
	if !t.lists() {
		e, err := t.findOne(ctx, s, p)
		if err == nil {
			t.add(&l, e)
		}
		return l, err
	}
	if t.Closest {
		e, err := s.Closest(ctx, p)
		if err != nil {
			return l, err
		}
		p.Target = e.Value()
	}
	if t.Every {
		return t.listEvery(ctx, s, p)
	}
	solutions, err := s.Solutions(ctx, p)
	for _, e := range solutions {
		t.add(&l, e)
	}
	return l, err
}

// findOne tries for the target before the closest value, as Solve takes larger hands than Closest does.
func (t *Solve) findOne(ctx context.Context, s make24.Settings, p make24.Puzzle) (make24.Expr, error) {
	find := s.Simplest
	if t.solver != nil {
		find = t.solver(s, t.Trace).Solve
	}
	e, err := find(ctx, p)
	if !t.Closest || !errors.Is(err, make24.ErrNoSolution) {
		return e, err
	}
	closest, err := s.Closest(ctx, p)
	if err != nil {
		return closest, err
	}
	p.Target = closest.Value()
	if e, err = find(ctx, p); errors.Is(err, make24.ErrLimit) { // the value may be too long for a target
		return closest, nil
	}
	return e, err
}

// listEvery counts every expression, and keeps those that are to be listed, within the limit on memory.
func (t *Solve) listEvery(ctx context.Context, s make24.Settings, p make24.Puzzle) (l listing, err error) {
	const usualMemory = 1 << 30
	bytesEach := int64(100 * len(p.Numbers)) // for the expression, and its text in the reply and in the output
	if t.Trees || t.Steps {
		bytesEach *= 8
	}
	for e, err := range s.Expressions(ctx, p) {
		if err != nil {
			return l, err
		}
		t.add(&l, e)
		if int64(len(l.listed))*bytesEach > cmp.Or(s.MemoryLimit, usualMemory) {
			return l, fmt.Errorf("%w: a list of %d expressions would not fit in the memory; give a lower limit on the list", make24.ErrLimit, len(l.listed))
		}
	}
	return l, nil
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
	r := &SolveReply{Solvability: Solvability{Heading: q.Heading}, Listed: found.listed, notation: t.notation}
	if t.lists() {
		r.Count, r.Solutions = new(found.count), []string{}
	}
	if found.count > 0 {
		t.fill(r, found.first)
	}
	if !r.Solved {
		r.addCaveat()
	}
	return r, nil
}

// Caveat returns "No solution with rational steps…" under rules that make a bare "No solution" too strong, and otherwise "".
func Caveat(rules make24.Rules, lang make24.Language) string {
	if text := rules.NoSolutionText(lang); text != (make24.Rules{}).NoSolutionText(lang) {
		return text
	}
	return ""
}

// addCaveat is for a reply that says that a target cannot be made.
func (h *Heading) addCaveat() { h.Caveat = Caveat(h.Rules, h.lang) }

// fill puts the best solution and the listed ones into a reply, in the forms that the options ask for.
func (t *Solve) fill(r *SolveReply, best make24.Expr) {
	r.Solved = best.Value().Equal(*r.Target)
	r.Solution = t.notation.expr(best)
	if t.Closest {
		r.Value = new(best.Value())
		r.Away = new(best.Value().Sub(*r.Target).Abs())
	}
	if t.Steps {
		r.Steps = append([]string{}, r.StepsOf(best)...)
	}
	for _, e := range r.Listed {
		if t.lists() {
			r.Solutions = append(r.Solutions, t.notation.expr(e))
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

	Listed   []make24.Expr `json:"-"` // the solutions that Limit and Skip leave, for printing
	notation Notation
}

// StepsOf returns the working of a listed solution, in the reply's notation.
func (r *SolveReply) StepsOf(e make24.Expr) []string { return r.notation.steps(e) }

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
	if r.lists() {
		r.Limit = min(cmp.Or(r.Limit, maxSolutionList), maxSolutionList)
	}
	return r.ask(ctx, s, &r.Solve)
}

func newSolveRequest(lang make24.Language) request {
	return &solveRequest{puzzleRequest: newPuzzleRequest(lang)}
}

// maxSolutionList is the most solutions in one reply.
const maxSolutionList = 1000
