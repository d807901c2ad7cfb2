package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
)

// DealOptions say which puzzles to deal, as flags or as the fields of a request.
type DealOptions struct {
	DeckOptions
	Level           string      `json:"level"`
	Large           optionalInt `json:"large,omitzero"`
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
	if o.Large.Given {
		d.Large = new(int(max(math.MinInt32, min(o.Large.Value, math.MaxInt32))))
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
	Method    string      `json:"method"`
	Exclude   HandSet     `json:"-"`
}

// A HandSet holds hands, whatever the order of their cards.
type HandSet map[string]bool

// Add puts a hand in the set.
func (s HandSet) Add(hand []make24.Rat) { s[handKey(hand)] = true }

func handKey(hand []make24.Rat) string {
	return fmt.Sprint(slices.SortedFunc(slices.Values(hand), make24.Rat.Cmp))
}

// method returns nil if the options name none.
func (o SetOptions) method() (*method, error) {
	if o.Method == "" {
		return nil, nil
	}
	g, err := o.GameOptions.Build()
	if err != nil {
		return nil, err
	}
	return parseMethod(o.Method, g.Rules)
}

// dealer returns a dealer that has passed over the puzzles to skip. The method may be nil.
func (o SetOptions) dealer(ctx context.Context, s make24.Settings, m *method) (*make24.Dealer, error) {
	d, err := o.Dealer(s)
	switch {
	case err != nil:
		return nil, err
	case o.Skip.or(0) != 0 && !o.Seed.Given:
		return nil, errors.New("a skip needs a seed, as each deal without one is new")
	case o.TestShare != nil && *o.TestShare == 0:
		return nil, errors.New("the test share is above 0 and under 1, not 0")
	case m != nil && d.Outcome == make24.Unsolvable:
		return nil, errors.New("an unsolvable puzzle has no method")
	}
	d.Split = make24.Split(strings.ToLower(o.Split))
	if o.TestShare != nil {
		d.TestShare = *o.TestShare
	}
	if m != nil {
		if err := m.checkIsInGame(ctx, d); err != nil {
			return nil, err
		}
	}
	if m != nil || len(o.Exclude) > 0 {
		d.Filter = func(ctx context.Context, deal make24.Deal) (bool, error) {
			switch {
			case o.Exclude[handKey(deal.Puzzle.Numbers)]:
				return false, nil
			case m != nil && deal.Solvable:
				return m.solves(ctx, s, deal.Puzzle)
			}
			return true, nil
		}
	}
	return d, o.explainFilter(d.Skip(ctx, o.Skip.or(0)), m)
}

// explainFilter says what the filter is, in an error that speaks of it.
func (o SetOptions) explainFilter(err error, m *method) error {
	if err == nil || !strings.Contains(err.Error(), "filter") {
		return err
	}
	var wishes []string
	if m != nil {
		wishes = append(wishes, "a solution with the step "+m.String())
	}
	if len(o.Exclude) > 0 {
		wishes = append(wishes, "a hand that is not excluded")
	}
	return fmt.Errorf("%w; the filter wants %s", err, strings.Join(wishes, ", and "))
}

// noFitCode returns the API's code for an error that has a [*make24.NoFitError].
func noFitCode(err error) string {
	if noFit, ok := errors.AsType[*make24.NoFitError](err); ok && len(noFit.Levels) > 0 {
		return "no_level"
	}
	return "no_puzzle"
}

// A Watch is how a caller bounds and follows a deal. Each field may be zero.
type Watch struct {
	Timeout  time.Duration // for each search
	Note     func(string)  // is told of each note once
	Progress func(done, total int64)
}

func (w Watch) note(notes ...string) {
	for _, note := range notes {
		if w.Note != nil {
			w.Note(note)
		}
	}
}

// A shownDeal is a deal with the solution to show for it, which under a method is one that has the step.
type shownDeal struct {
	make24.Deal
	isBracketed bool // or a reader would not come upon the method's step
}

// plain returns the solution, or "" if there is none.
func (deal shownDeal) plain() string {
	switch {
	case !deal.Solvable:
		return ""
	case deal.isBracketed:
		return deal.Solution.Bracketed()
	}
	return deal.Solution.String()
}

// pretty is plain with the school's signs.
func (deal shownDeal) pretty() string {
	if deal.Solvable && !deal.isBracketed {
		return deal.Solution.Pretty()
	}
	return phrase.SchoolSigns(deal.plain())
}

// DealRows passes count puzzles to use.
func (o SetOptions) DealRows(ctx context.Context, s make24.Settings, count int, lang make24.Language, w Watch, use func(DealRow) error) error {
	return o.deal(ctx, s, count, w, func(d *make24.Dealer, deal shownDeal) ([]string, error) {
		return []string{DealNote(d, deal.Deal, lang), RepeatNote(d, deal.Deal, lang)}, use(deal.row())
	})
}

// deal passes count puzzles to use, which returns the notes on each.
func (o SetOptions) deal(ctx context.Context, s make24.Settings, count int, w Watch, use func(*make24.Dealer, shownDeal) ([]string, error)) error {
	m, err := o.method()
	if err != nil {
		return err
	}
	d, err := Within(ctx, w.Timeout, func(ctx context.Context) (*make24.Dealer, error) { return o.dealer(ctx, s, m) })
	if err != nil {
		return err
	}
	var noted []string
	for done := range count {
		deal, err := Within(ctx, w.Timeout, func(ctx context.Context) (shownDeal, error) { return dealNext(ctx, d, m) })
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return o.explainFilter(err, m)
		}
		notes, err := use(d, deal)
		if err != nil {
			return err
		}
		known := len(noted)
		noted = AddNotes(noted, notes...)
		w.note(noted[known:]...)
		if w.Progress != nil {
			w.Progress(int64(done+1), int64(count))
		}
	}
	return nil
}

func dealNext(ctx context.Context, d *make24.Dealer, m *method) (deal shownDeal, err error) {
	deal.Deal, err = d.Deal(ctx)
	if err == nil && deal.Solvable && m != nil {
		deal.Solution, err = m.simplest(ctx, d.Settings, deal.Puzzle)
		deal.isBracketed = hidesAStep(deal.Solution)
	}
	return deal, err
}

// A DealRow is a puzzle that has been dealt.
type DealRow struct {
	Solvability
	Solution string       `json:"solution,omitzero"`
	Level    make24.Level `json:"level,omitzero"`
}

func (deal shownDeal) row() DealRow {
	row := DealRow{Solution: deal.plain(), Level: deal.Level}
	row.Numbers, row.Target, row.Rules = deal.Puzzle.Numbers, &deal.Puzzle.Target, deal.Puzzle.Rules
	row.Solved = deal.Solvable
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
	var reply dealReply
	watch := Watch{Note: func(note string) { reply.Notes = append(reply.Notes, note) }}
	err := r.DealRows(ctx, s, r.Count, r.Lang, watch, func(row DealRow) error {
		reply.Puzzles = append(reply.Puzzles, row)
		return nil
	})
	return reply, err
}
