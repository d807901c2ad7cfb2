package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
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
	gameOptions
	Mode  game.Mode    `json:"mode"`
	Level make24.Level `json:"level"`
	Seed  optionalInt  `json:"seed"`
	Date  string       `json:"date"`
}

func newPlayRequest(lang make24.Language) request {
	return &playRequest{Setup: playSetup{gameOptions: defaultGameOptions(), Mode: game.Practice}, Lang: lang}
}

// looked is the outcome of the actions that make no turn.
const looked game.Outcome = "looked"

func look(context.Context, *game.Round) (game.Turn, error) { return game.Turn{Outcome: looked}, nil }

func (r *playRequest) setLevel(ctx context.Context, round *game.Round) (game.Turn, error) {
	return game.Turn{Outcome: looked}, round.SetLevel(ctx, r.Level)
}

func (r *playRequest) actions() menu[game.Action] {
	return menu[game.Action]{
		"start":   look,
		"look":    look,
		"level":   r.setLevel,
		"move":    game.Play(r.Move),
		"enter":   game.Enter(r.Text),
		"undo":    game.Undo,
		"hint":    game.AskHint,
		"declare": game.Declare,
		"skip":    game.Skip,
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
		// %v, as a limit within a saved round is a fault of the round, and not of a search.
		return nil, fieldError{"round", fmt.Errorf("the round cannot be read: %v", err)}
	}
	round.Pass(time.Duration(min(r.SpentMS, math.MaxInt32)) * time.Millisecond)
	return round, nil
}

func (p playSetup) start(ctx context.Context, s make24.Settings) (*game.Round, error) {
	g, err := p.game()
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
	dealer := make24.Dealer{Game: g, Level: p.Level, Seed: uint64(p.Seed.or(rand.Int64())), Settings: s}
	return game.Start(ctx, game.Setup{Mode: p.Mode, Scoring: scoringOf(p.Game), Dealer: dealer, Length: game.TimedLength, Date: date})
}
