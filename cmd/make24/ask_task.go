package main

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/rows"
)

// A task is what one of the commands does to each puzzle, whether that comes
// from the command line, a file or a request. Its fields are its options.
type task interface {
	// prepare checks the options, and fills in from the game what they leave open.
	prepare(g make24.Game) error
	do(ctx context.Context, s make24.Settings, q question) (reply, error)
}

// A question is one puzzle put to a task.
type question struct {
	heading
	answer string
}

// A heading starts each reply, and says which puzzle it is about.
type heading struct {
	Line    int             `json:"line,omitzero"`
	ID      json.RawMessage `json:"id,omitzero"`
	Numbers []make24.Rat    `json:"numbers,omitzero"`
	Target  *make24.Rat     `json:"target,omitzero"`
	Rules   make24.Rules    `json:"rules,omitzero"` // so that another command reads the reply as the same puzzle
	Note    string          `json:"note,omitzero"`  // from the API, which has no standard error

	lang make24.Language // of the reply's messages and text
}

// A reply is the result of a task, which can be written as JSON.
type reply interface {
	// outcome names the kind of result, for a tally, and says whether it is a success.
	outcome() (name string, success bool)
}

// newQuestion puts a row under a game's rules. A row without a target gets the game's, if it has just one.
func newQuestion(row rows.Row, g make24.Game, lang make24.Language) question {
	if row.Target == nil && g.MinTarget == g.MaxTarget {
		row.Target = new(make24.Int(g.MinTarget))
	}
	h := heading{ID: row.ID, Numbers: row.Numbers, Target: row.Target, Rules: g.Rules, lang: lang}
	return question{h, row.Answer}
}

func (q question) puzzle() (make24.Puzzle, error) {
	if q.Target == nil {
		return make24.Puzzle{}, errors.New("this game has no fixed target, so the puzzle must give one, as with --target")
	}
	return make24.Puzzle{Numbers: q.Numbers, Target: *q.Target, Rules: q.Rules}, nil
}

// plainPuzzle returns a line that the command can read again. The target goes without saying only in the 24 game.
func plainPuzzle(h heading, g make24.Game) string {
	hand := spaced(h.Numbers)
	if len(h.Numbers) == 1 && len(hand) >= 4 { // or it might be read as a card to a digit
		hand = "[" + hand + "]"
	}
	if h.Target == nil || h.Target.Equal(make24.Int(24)) && g.MinTarget == 24 && g.MaxTarget == 24 {
		return hand
	}
	return hand + " = " + h.Target.String()
}

func spaced(numbers []make24.Rat) string {
	texts := make([]string, len(numbers))
	for i, x := range numbers {
		texts[i] = x.String()
	}
	return strings.Join(texts, " ")
}

// A solvability starts the reply of each task that needs a solution.
type solvability struct {
	heading
	Solved bool `json:"solved"`
}

func (r solvability) outcome() (string, bool) {
	if r.Solved {
		return "solved", true
	}
	return "unsolvable", false
}
