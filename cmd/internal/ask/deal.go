package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
)

// DealOptions say which puzzles to deal, as flags or as the fields of a request.
type DealOptions struct {
	DeckOptions
	Level           string      `json:"level"`
	Outcome         string      `json:"outcome"`
	UnsolvableShare *float64    `json:"unsolvable_share,omitzero"`
	Shuffle         bool        `json:"shuffle,omitzero"`
	Seed            optionalInt `json:"seed"`
}

// Dealer returns a new dealer. Without a seed, it gets a random one.
func (o DealOptions) Dealer(s make24.Settings) (*make24.Dealer, error) {
	g, err := o.Build()
	d := &make24.Dealer{
		Game:     g,
		Level:    make24.Level(strings.ToLower(o.Level)),
		Outcome:  make24.Outcome(strings.ToLower(o.Outcome)),
		Seed:     uint64(o.Seed.or(rand.Int64())),
		Shuffle:  o.Shuffle,
		Settings: s,
	}
	if o.UnsolvableShare == nil {
		return d, err
	}
	d.UnsolvableShare = *o.UnsolvableShare
	switch {
	case d.UnsolvableShare != 0:
		d.Outcome = cmp.Or(d.Outcome, make24.Mixed)
	case d.Outcome == make24.Mixed: // to a Dealer, a share of 0 would leave the mix to chance
		d.Outcome = make24.Solvable
	case d.Outcome == make24.Unsolvable:
		return nil, errors.New("with an unsolvable share the outcome is mixed, not unsolvable")
	}
	return d, err
}

// SetOptions pick a part of a deal, for those who build sets of puzzles.
type SetOptions struct {
	DealOptions
	Skip      optionalInt `json:"skip"`
	Split     string      `json:"split"`
	TestShare *float64    `json:"test_share"`
}

// Dealer returns a dealer that has passed over the puzzles to skip.
func (o SetOptions) Dealer(ctx context.Context, s make24.Settings) (*make24.Dealer, error) {
	d, err := o.DealOptions.Dealer(s)
	switch {
	case err != nil:
		return nil, err
	case o.Skip.or(0) != 0 && !o.Seed.Given:
		return nil, errors.New("a skip needs a seed, as each deal without one is new")
	case o.TestShare != nil && *o.TestShare == 0:
		return nil, errors.New("the test share is above 0 and under 1, not 0")
	}
	d.Split = make24.Split(strings.ToLower(o.Split))
	if o.TestShare != nil {
		d.TestShare = *o.TestShare
	}
	return d, d.Skip(ctx, o.Skip.or(0))
}

// A DealRow is a puzzle that has been dealt.
type DealRow struct {
	Solvability
	Solution string       `json:"solution,omitzero"`
	Level    make24.Level `json:"level,omitzero"`
}

// NewDealRow returns a deal as it is written in JSON.
func NewDealRow(deal make24.Deal) DealRow {
	row := DealRow{Level: deal.Level}
	row.Numbers, row.Target, row.Rules = deal.Puzzle.Numbers, &deal.Puzzle.Target, deal.Puzzle.Rules
	if deal.Solvable {
		row.Solved, row.Solution = true, deal.Solution.String()
	}
	return row
}

var sayNearestLevel = phrase.New("no puzzle that fits the request is %s, so the nearest level is dealt: %s", "符合要求的题里没有“%s”难度的，因此改发最接近的难度：%s")

// LevelNote says that a dealer has dealt the nearest level in place of the one that was asked for, or returns "" if it has not.
func LevelNote(asked, dealt make24.Level, lang make24.Language) string {
	if asked == "" || dealt == "" || asked == dealt {
		return ""
	}
	return sayNearestLevel.In(lang, phrase.Levels[asked].In(lang), phrase.Levels[dealt].In(lang))
}

// DealNote returns the [LevelNote] for a puzzle with a solution, and the [ProofNote] for one without.
func DealNote(d *make24.Dealer, deal make24.Deal, lang make24.Language) string {
	if !deal.Solvable {
		return ProofNote(deal.Puzzle.Rules, lang)
	}
	return LevelNote(d.Level, deal.Level, lang)
}

// The notes on a pool of puzzles that has run out.
var (
	poolOfOne      = phrase.New("only 1 %spuzzle fits the request, so it repeats", "只有 1 道%s题符合要求，因此会重复")
	poolOfMany     = phrase.New("only %d %spuzzles fit the request, so they repeat", "只有 %d 道%s题符合要求，因此会重复")
	poolSolvable   = phrase.New("solvable ", "有解的")
	poolUnsolvable = phrase.New("unsolvable ", "无解的")
)

// RepeatNote says that the pool of a deal has run out, or returns "" if it is not.
func RepeatNote(d *make24.Dealer, deal make24.Deal, lang make24.Language) string {
	if !deal.Repeat {
		return ""
	}
	kind := ""
	switch {
	case d.UnsolvableShare > 0 && deal.Solvable:
		kind = poolSolvable.In(lang)
	case d.UnsolvableShare > 0:
		kind = poolUnsolvable.In(lang)
	}
	if deal.PoolSize == 1 {
		return poolOfOne.In(lang, kind)
	}
	return poolOfMany.In(lang, deal.PoolSize, kind)
}

// maxDealt is the most puzzles in one reply.
const maxDealt = 1000

// A dealRequest is the body of POST /api/deal.
type dealRequest struct {
	SetOptions
	Count int             `json:"count"`
	Lang  make24.Language `json:"lang"`
}

type dealReply struct {
	Puzzles []DealRow `json:"puzzles"`
	Notes   []string  `json:"notes,omitempty"` // as the command writes them on standard error
}

func newDealRequest(lang make24.Language) request {
	r := &dealRequest{Count: 1, Lang: lang}
	r.GameOptions = DefaultGameOptions()
	return r
}

func (r *dealRequest) answer(ctx context.Context, s make24.Settings) (any, error) {
	if r.Count < 1 || r.Count > maxDealt {
		return nil, fmt.Errorf("the count is from 1 to %d, not %d", maxDealt, r.Count)
	}
	dealer, err := r.Dealer(ctx, s)
	if err != nil {
		return nil, err
	}
	var reply dealReply
	for range r.Count {
		deal, err := dealer.Deal(ctx)
		if err != nil {
			return nil, err
		}
		reply.Puzzles = append(reply.Puzzles, NewDealRow(deal))
		reply.Notes = AddNotes(reply.Notes, DealNote(dealer, deal, r.Lang), RepeatNote(dealer, deal, r.Lang))
	}
	return reply, nil
}
