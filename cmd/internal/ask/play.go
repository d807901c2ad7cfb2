package ask

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/internal/game"
)

// A playRequest is the body of POST /api/play: one action, and the round to apply it to. The server keeps nothing.
type playRequest struct {
	Action  string          `json:"action"`
	Setup   playSetup       `json:"setup"`    // for start
	Round   json.RawMessage `json:"round"`    // for all others
	SpentMS uint64          `json:"spent_ms"` // since the reply that gave the round
	Move    make24.Move     `json:"move"`
	Text    string          `json:"text"`
	Level   make24.Level    `json:"level"`
	Lang    make24.Language `json:"lang"`
}

type playSetup struct {
	GameOptions
	Mode  game.Mode    `json:"mode"`
	Level make24.Level `json:"level"`
	Large *int         `json:"large"`
	Seed  optionalInt  `json:"seed"`
	Date  string       `json:"date"`
}

func newPlayRequest(lang make24.Language) request {
	return &playRequest{Setup: playSetup{GameOptions: DefaultGameOptions(), Mode: game.Practice}, Lang: lang}
}

// looked is the outcome of the actions that make no turn.
const looked game.Outcome = "looked"

func look(context.Context, *game.Round) (game.Turn, error) { return game.Turn{Outcome: looked}, nil }

func (r *playRequest) actions() Menu[game.Action] {
	return Menu[game.Action]{
		"start":        look,
		"look":         look,
		"choose-level": look, // once the level is chosen, which even a round that is over allows
		"move":         game.Play(r.Move),
		"enter":        game.Enter(r.Text),
		"undo":         game.Undo,
		"hint":         game.AskHint,
		"declare":      game.Declare,
		"skip":         game.Skip,
	}
}

func (r *playRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	r.Action = strings.ToLower(r.Action)
	action, err := r.actions().choose("action", r.Action)
	if err != nil {
		return nil, err
	}
	if r.Action != "start" && r.Round == nil {
		return nil, errors.New(`the request has no field "round"; the action "start" gives one`)
	}
	round, err := r.round(ctx, s)
	if err == nil && r.Action == "choose-level" {
		err = round.ChooseLevel(ctx, r.Level)
	}
	if err != nil {
		return nil, err
	}
	turn, err := round.Do(ctx, action)
	if err == nil && turn.Outcome == game.TooLate {
		turn.Last, err = round.Review(ctx)
	}
	if err != nil {
		return nil, err
	}
	saved, err := round.Save()
	return playReply{saved, newTableView(round, r.Lang), newTurnView(turn, round, r.Lang)}, err
}

// round starts or resumes the round of the request.
func (r *playRequest) round(ctx context.Context, s make24.Settings) (*game.Round, error) {
	if r.Action == "start" {
		return r.Setup.start(ctx, s)
	}
	round, err := game.Resume(r.Round, s)
	if err != nil {
		return nil, fieldError{"round", fmt.Errorf("the round cannot be read: %w", err)}
	}
	round.Pass(time.Duration(min(r.SpentMS, math.MaxInt32)) * time.Millisecond)
	return round, nil
}

func (p playSetup) start(ctx context.Context, s make24.Settings) (*game.Round, error) {
	g, err := p.Build()
	if err != nil {
		return nil, err
	}
	date := time.Now()
	if p.Date != "" {
		date, err = time.Parse(time.DateOnly, p.Date)
	}
	if err != nil || date.Unix() < 0 {
		return nil, fmt.Errorf("the date is one since 1970, such as 2027-03-14; not %.30q", p.Date)
	}
	dealer := make24.Dealer{Game: g, Level: p.Level, Large: p.Large, Seed: uint64(p.Seed.or(rand.Int64())), Settings: s}
	return game.Start(ctx, game.Setup{Mode: p.Mode, Scoring: ScoringOf(p.Game), Dealer: dealer, Length: game.TimedLength, Date: date})
}

// ScoringOf returns the way in which a game is scored.
func ScoringOf(gameName string) game.Scoring {
	if strings.EqualFold(gameName, "countdown") {
		return game.ByDistance
	}
	return game.ByLevel
}

// A playReply has the round to send with the next action, and all that a page needs to draw it.
// A value is a string in it, as JavaScript would round a large number.
type playReply struct {
	Round json.RawMessage `json:"round"`
	Table tableView       `json:"table"`
	Turn  turnView        `json:"turn"`
}

type tableView struct {
	game.Tally
	Hands      int          `json:"hands,omitzero"`
	TimeLeftMS int64        `json:"time_left_ms"`
	Over       bool         `json:"over"`
	Level      make24.Level `json:"level,omitzero"` // of the hands to come; the hand in play may have another
	Large      *int         `json:"large,omitzero"`
	Begun      bool         `json:"begun"`

	Numbers   []string       `json:"numbers"`
	Target    string         `json:"target"`
	Rules     string         `json:"rules"`
	Operators []operatorView `json:"operators"`
	Cards     []cardView     `json:"cards"`
	Hints     []hintView     `json:"hints"` // the newest first, and those that fit the table before the rest
	Worth     int            `json:"worth"`
	HintCost  int            `json:"hint_cost"`
	Near      *nearView      `json:"near,omitzero"`

	CanUndo    bool `json:"can_undo"`
	CanHint    bool `json:"can_hint"`
	CanDeclare bool `json:"can_declare"`
	CanJoin    bool `json:"can_join"`
	CanPoint   bool `json:"can_point"`
	CanRepeat  bool `json:"can_repeat"`
}

type operatorView struct {
	Op       string `json:"op"`
	Operands int    `json:"operands"`
}

type cardView struct {
	Value   string `json:"value"`
	Dealt   bool   `json:"dealt"`
	Working string `json:"working,omitzero"` // how the card was made, if a step made it
}

type hintView struct {
	Text  string   `json:"text"`
	Cards []string `json:"cards,omitzero"` // the cards that the hint was for, unless they are on the table
}

type nearView struct {
	Value  string `json:"value"`
	Away   string `json:"away"`
	Points int    `json:"points"`
}

func newTableView(r *game.Round, lang make24.Language) tableView {
	position := r.Hand.Position
	puzzle := position.Puzzle()
	view := tableView{
		Tally: r.Tally, Hands: r.Hands, TimeLeftMS: r.TimeLeft.Milliseconds(), Over: r.Over(),
		Level: r.Dealer.Level, Large: r.Dealer.Large, Begun: r.HasBegun(),
		Numbers: ValueTexts(puzzle.Numbers), Target: puzzle.Target.String(), Rules: puzzle.Rules.Describe(lang),
		Hints: hintViews(r.Hand, lang), Worth: r.Worth(), HintCost: r.NextHintCost(),
		CanUndo: len(position.Moves()) > 0, CanHint: r.Mode.HasHints(), CanDeclare: r.Scoring == game.ByDistance,
		CanJoin: puzzle.Rules.Join, CanPoint: puzzle.Rules.Point, CanRepeat: puzzle.Rules.Repeating,
	}
	for op := range puzzle.Rules.Ops.All() {
		view.Operators = append(view.Operators, operatorView{op.String(), op.Operands()})
	}
	for _, card := range position.Hand() {
		c := cardView{Value: game.Face(card), Dealt: game.IsDealt(card)}
		if card.Op() != make24.Number {
			c.Working = card.Pretty()
		}
		view.Cards = append(view.Cards, c)
	}
	if miss := r.NearMiss(); miss != nil {
		view.Near = &nearView{miss.Card.Value().String(), miss.Away.String(), miss.Points}
	}
	return view
}

func hintViews(hand game.Hand, lang make24.Language) []hintView {
	fitting, others := []hintView{}, []hintView{}
	for _, hint := range slices.Backward(hand.Hints) {
		if hint.Fits(hand.Position) {
			fitting = append(fitting, hintView{Text: hand.HintText(hint, lang)})
		} else {
			others = append(others, hintView{hand.HintText(hint, lang), ValueTexts(hint.Values)})
		}
	}
	return append(fitting, others...)
}

// ValueTexts returns each value as it is printed.
func ValueTexts(values []make24.Rat) (texts []string) {
	for _, x := range values {
		texts = append(texts, x.String())
	}
	return texts
}

type turnView struct {
	Outcome game.Outcome `json:"outcome"`
	Fault   string       `json:"fault,omitzero"`
	Card    *int         `json:"card,omitzero"` // the place of a step's result
	Points  int          `json:"points"`
	Last    *reviewView  `json:"last,omitzero"`
}

type reviewView struct {
	Numbers   []string `json:"numbers"`
	Target    string   `json:"target"`
	Answer    string   `json:"answer,omitzero"`
	Value     string   `json:"value,omitzero"`
	Solutions []string `json:"solutions"`
	Count     int      `json:"count"`
}

func newTurnView(turn game.Turn, r *game.Round, lang make24.Language) turnView {
	view := turnView{Outcome: turn.Outcome, Points: turn.Points}
	switch turn.Outcome {
	case game.Refused:
		view.Fault = turn.Verdict.Fault.Text(lang)
	case game.Stepped:
		view.Card = newestCard(r.Hand.Position)
	}
	if turn.Last != nil {
		view.Last = newReviewView(turn.Last)
	}
	return view
}

// newestCard returns the place of the last move's result: the place of its first operand, less the operands that stood before it.
func newestCard(position make24.Position) *int {
	moves := position.Moves()
	if len(moves) == 0 {
		return nil
	}
	places := moves[len(moves)-1].Places
	newest := places[0]
	for _, place := range places {
		if place < places[0] {
			newest--
		}
	}
	return &newest
}

func newReviewView(review *game.Review) *reviewView {
	view := &reviewView{
		Numbers: ValueTexts(review.Puzzle.Numbers), Target: review.Puzzle.Target.String(),
		Solutions: []string{}, Count: len(review.Solutions),
	}
	for _, e := range review.Solutions[:min(view.Count, game.MaxSolutionsShown)] {
		view.Solutions = append(view.Solutions, e.Pretty())
	}
	if review.Answer != nil {
		view.Answer, view.Value = review.Answer.Pretty(), review.Answer.Value().String()
	}
	return view
}
