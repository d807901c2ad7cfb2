package ask

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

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

// AppendSamples appends a question for each of a row's answers, or q itself if there is no list of them. Ask them one at a time.
func (q Question) AppendSamples(questions []Question, answers []string) []Question {
	if answers == nil {
		return append(questions, q)
	}
	q.claim = new(claimVerdict)
	for i, answer := range answers {
		q.Sample, q.answer = new(i), answer
		questions = append(questions, q)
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
	Sample  *int            `json:"sample,omitzero"` // the answer's index, if its row has a list of replies

	lang make24.Language // the language of the reply's messages
}

// A Reply is the result of a task, which can be written as JSON.
type Reply interface {
	// Outcome names the kind of result, for a tally, and says whether it is a success.
	Outcome() (name string, success bool)
}

// LoneNumberNote is for a hand of one number in a command or a request, which is seldom what was meant.
const LoneNumberNote = "a lone number is read as a hand of one card; write a hand with spaces, such as 3 3 8 10"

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

func (r *Solvability) Outcome() (string, bool) {
	if r.Solved {
		return "solved", true
	}
	return unsolvable, false
}

const unsolvable = "unsolvable"

// RowDefaults settle a row's target and rules. The row's target overrides the flags, and the flags override the row's rules.
type RowDefaults struct {
	Game     make24.Game
	rowGames map[string]make24.Game // the games that a row may name; none if --game is given
	flags    override.Rules
	target   *make24.Rat // nil if --target is not given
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

// ReaderOptions tells the reader what it needs to know of the games and the target.
func (d *RowDefaults) ReaderOptions(o rows.Options) rows.Options {
	gameGivesTarget := d.rowGames == nil && d.Game.MinTarget == d.Game.MaxTarget
	o.Game, o.Games = d.Game, d.rowGames
	o.BlankTargets, o.WantTargets = d.target != nil, d.target == nil && !gameGivesTarget
	return o
}

// Question returns what a row asks. A row that is left without a target gets the game's, if it has just one.
func (d *RowDefaults) Question(row rows.Row, lang make24.Language) Question {
	g := d.Game
	if row.Game != "" {
		g = d.rowGames[row.Game]
	}
	h := Heading{ID: row.ID, Numbers: row.Numbers, Target: cmp.Or(row.Target, d.target), Rules: row.Rules.Over(g.Rules), lang: lang}
	if h.Rules != d.Game.Rules { // --game stands for the flags of its rules
		h.Rules = d.flags.Over(override.Unusual(d.Game.Rules).Over(h.Rules))
	}
	if h.Target == nil && g.MinTarget == g.MaxTarget {
		h.Target = new(make24.Int(g.MinTarget))
	}
	return Question{Heading: h, answer: row.Answer}
}

// A puzzleRequest has the fields that all tasks share. Package rows reads the puzzle, just as from a file.
type puzzleRequest struct {
	GameOptions
	Lang                make24.Language
	ID, Numbers, Target json.RawMessage
	Digits              bool
}

func newPuzzleRequest(lang make24.Language) puzzleRequest {
	return puzzleRequest{GameOptions: DefaultGameOptions(), Lang: lang}
}

// ask runs a task on the request's puzzle.
func (r puzzleRequest) ask(ctx context.Context, s make24.Settings, t Task) (any, error) {
	q, err := r.question(t)
	if err != nil {
		return nil, err
	}
	return t.Do(ctx, s, q)
}

// question reads the request's puzzle, and prepares a task for it.
func (r puzzleRequest) question(t Task) (q Question, err error) {
	defaults, err := NewRowDefaults(r.GameOptions, nil, false)
	if err != nil {
		return q, err
	}
	if r.Numbers == nil {
		return q, errors.New(`the request has no field "numbers"`)
	}
	var row rows.Row
	reader := rows.Options{Game: defaults.Game, Digits: r.Digits}
	if row.Numbers, err = reader.JSONHand(string(r.Numbers), ""); err != nil {
		return q, fieldError{"numbers", err}
	}
	if row.Target, err = rows.JSONTarget(string(r.Target)); err != nil {
		return q, fieldError{"target", err}
	}
	if q = defaults.Question(row, r.Lang); string(r.ID) != "null" {
		q.ID = r.ID
	}
	if len(q.Numbers) == 1 {
		q.Note = LoneNumberNote
	}
	return q, t.Prepare(defaults.Game)
}
