package ask

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strconv"

	"example.com/make24"
	"example.com/make24/cmd/internal/override"
	"example.com/make24/cmd/internal/rows"
)

// A Task is what one of the commands does to each puzzle, whether that comes
// from the command line, a file or a request. Its fields are its options.
type Task interface {
	// Prepare checks the options, and fills in from the game what they leave open.
	Prepare(g make24.Game) error
	Do(ctx context.Context, s make24.Settings, q Question) (Reply, error)
}

// A Question is one puzzle put to a task.
type Question struct {
	Heading
	answer string
	claim  *claimVerdict // shared by the questions of one row; nil if it has one answer
}

// WithAnswers returns a question for each of several answers to q's puzzle. Ask them one at a time.
func (q Question) WithAnswers(answers []string) []Question {
	questions, claim := make([]Question, len(answers)), new(claimVerdict)
	for i, answer := range answers {
		questions[i] = Question{q.Heading, answer, claim}
	}
	return questions
}

// A Heading starts each reply, and says which puzzle it is about.
type Heading struct {
	Line    int             `json:"line,omitzero"`
	ID      json.RawMessage `json:"id,omitzero"`
	Numbers []make24.Rat    `json:"numbers,omitzero"`
	Target  *make24.Rat     `json:"target,omitzero"`
	Rules   make24.Rules    `json:"rules,omitzero"`  // so that another command reads the reply as the same puzzle
	Caveat  string          `json:"caveat,omitzero"` // what "no solution" means, if the rules narrow that
	Note    string          `json:"note,omitzero"`   // from the API, which has no standard error

	lang make24.Language // the language of the reply's messages
}

// A Reply is the result of a task, which can be written as JSON.
type Reply interface {
	// Outcome names the kind of result, for a tally, and says whether it is a success.
	Outcome() (name string, success bool)

	heading() *Heading
}

func (h *Heading) heading() *Heading { return h }

// LoneNumberNote is for a hand of one number in a command or a request, which is seldom what was meant.
const LoneNumberNote = "a lone number is read as a hand of one card; write a hand with spaces, such as 3 3 8 10"

// newQuestion puts a row under a game's rules. A row without a target gets the game's, if it has just one.
func newQuestion(row rows.Row, g make24.Game, lang make24.Language) Question {
	if row.Target == nil && g.MinTarget == g.MaxTarget {
		row.Target = new(make24.Int(g.MinTarget))
	}
	h := Heading{ID: row.ID, Numbers: row.Numbers, Target: row.Target, Rules: g.Rules, lang: lang}
	return Question{Heading: h, answer: row.Answer}
}

// Puzzle returns the puzzle, or an error if nothing has given it a target.
func (q Question) Puzzle() (make24.Puzzle, error) {
	if q.Target == nil {
		return make24.Puzzle{}, errors.New("this game has no fixed target, so the puzzle must give one, as with --target")
	}
	return make24.Puzzle{Numbers: q.Numbers, Target: *q.Target, Rules: q.Rules}, nil
}

// A Solvability starts the reply of each task that needs a solution.
type Solvability struct {
	Heading
	Solved bool `json:"solved"`
}

func (r Solvability) Outcome() (string, bool) {
	if r.Solved {
		return "solved", true
	}
	return "unsolvable", false
}

// RowDefaults settle a row's target and rules. The row's target overrides the flags, and the flags override the row's rules.
type RowDefaults struct {
	Game     make24.Game
	rowGames map[string]make24.Game // the games that a row may name; none if --game is given
	flags    override.Rules
	target   *make24.Rat // nil if --target is not given
}

// ReaderOptions tells the reader what it needs to know of the games and the target.
func (d *RowDefaults) ReaderOptions(o rows.Options) rows.Options {
	o.BlankTargets = d.target != nil
	o.WantTargets = d.target == nil
	o.HandSize = d.Game.Size
	if d.Game.MinTarget == d.Game.MaxTarget {
		o.GameTarget = strconv.FormatInt(d.Game.MinTarget, 10)
		o.WantTargets = o.WantTargets && d.rowGames != nil // --game gives its target
	}
	if d.rowGames != nil {
		o.HandSizes = map[string]int{}
		for name, g := range d.rowGames {
			o.HandSizes[name] = g.Size
		}
	}
	return o
}

// Question returns what a row asks, once the defaults are applied.
func (d *RowDefaults) Question(row rows.Row, lang make24.Language) Question {
	g := d.Game
	if row.Game != "" {
		g = d.rowGames[row.Game]
	}
	g.Rules = row.Rules.Over(g.Rules)
	if g.Rules != d.Game.Rules { // --game stands for the flags of its rules
		g.Rules = d.flags.Over(override.Unusual(d.Game.Rules).Over(g.Rules))
	}
	row.Target = cmp.Or(row.Target, d.target)
	return newQuestion(row, g, lang)
}

// NewRowDefaults takes the target for rows that have none, which may be nil.
func NewRowDefaults(o GameOptions, target *make24.Rat, rowsMayNameGames bool) (RowDefaults, error) {
	g, err := o.Build()
	d := RowDefaults{Game: g, flags: o.Rules, target: target}
	if rowsMayNameGames {
		d.rowGames = map[string]make24.Game{}
		for name, newGame := range Games {
			d.rowGames[name] = newGame()
		}
	}
	return d, err
}

// A puzzleRequest has the fields that all tasks share. Package rows reads the puzzle, just as from a file.
type puzzleRequest struct {
	GameOptions
	Lang                make24.Language
	ID, Numbers, Target json.RawMessage
	Digits              bool

	readAnswer func(cards int) (string, error) // nil if the task takes no answer
}

func newPuzzleRequest(lang make24.Language) puzzleRequest {
	return puzzleRequest{GameOptions: DefaultGameOptions(), Lang: lang}
}

// ask runs a task on the request's puzzle.
func (r puzzleRequest) ask(ctx context.Context, s make24.Settings, t Task) (any, error) {
	g, err := r.Build()
	if err != nil {
		return nil, err
	}
	row, err := r.row(g)
	if err != nil {
		return nil, err
	}
	if err := t.Prepare(g); err != nil {
		return nil, err
	}
	reply, err := t.Do(ctx, s, newQuestion(row, g, r.Lang))
	if err != nil {
		return nil, err
	}
	if len(row.Numbers) == 1 {
		reply.heading().Note = LoneNumberNote
	}
	return reply, nil
}

func (r puzzleRequest) row(g make24.Game) (row rows.Row, err error) {
	if r.Numbers == nil {
		return row, errors.New(`the request has no field "numbers"`)
	}
	if r.Digits {
		g.Size = rows.AnyLength
	}
	row.Numbers, err = rows.JSONHand(string(r.Numbers), g.Size)
	if err != nil {
		return row, fieldError{"numbers", err}
	}
	row.Target, err = rows.JSONTarget(string(r.Target))
	if err != nil {
		return row, fieldError{"target", err}
	}
	if string(r.ID) != "null" {
		row.ID = r.ID
	}
	if r.readAnswer != nil {
		row.Answer, err = r.readAnswer(len(row.Numbers))
	}
	return row, err
}
