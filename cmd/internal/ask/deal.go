package ask

import (
	"cmp"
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
		d.Large = new(int(max(math.MinInt, min(o.Large.Value, math.MaxInt))))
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
		return d, errors.New("with an unsolvable share the outcome is mixed, not unsolvable")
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

// A setDealer deals the puzzles that some SetOptions ask for.
type setDealer struct {
	*make24.Dealer
	exclude HandSet
	method  *method       // nil for any
	timeout time.Duration // for each search

	withStep, withoutStep int64 // the solvable puzzles that have been tested for the method
}

// dealer returns a dealer that goes on from a saved one or, if that is nil, has passed over the puzzles to skip.
func (o SetOptions) dealer(ctx context.Context, s make24.Settings, timeout time.Duration, saved json.RawMessage) (*setDealer, error) {
	dealer, err := o.Dealer(s)
	m, methodErr := parseMethod(o.Method, dealer.Game.Rules)
	skip := o.Skip.or(0)
	switch err = cmp.Or(err, methodErr); {
	case err != nil:
		return nil, err
	case o.TestShare != nil && *o.TestShare == 0: // to a Dealer, that would mean the default
		return nil, errors.New("the test share is above 0 and under 1, not 0")
	case skip != 0 && !o.Seed.Given:
		return nil, errors.New("a skip needs a seed, as each deal without one is new")
	case m != nil && dealer.Outcome == make24.Unsolvable:
		return nil, errors.New("an unsolvable puzzle has no method")
	case m != nil:
		err = checkListable(dealer.Game)
	}
	dealer.Split, dealer.TestShare = make24.Split(strings.ToLower(o.Split)), *cmp.Or(o.TestShare, new(0.0))
	if err == nil && saved != nil {
		err = json.Unmarshal(saved, dealer)
		dealer.Settings, skip = s, 0 // a client's text must not set the Settings
	}
	if err != nil {
		return nil, err
	}
	d := &setDealer{Dealer: dealer, exclude: o.Exclude, method: m, timeout: timeout}
	if m != nil || len(o.Exclude) > 0 {
		d.Accept = d.accepts
	}
	return Within(ctx, timeout, func(ctx context.Context) (*setDealer, error) { return d, d.explain(d.Skip(ctx, skip)) })
}

// accepts reports whether p is not excluded and, if it has solutions, whether one of them has the method.
func (d *setDealer) accepts(ctx context.Context, p make24.Puzzle) (bool, error) {
	if isExcluded := len(d.exclude) > 0 && d.exclude[handKey(p.Numbers)]; isExcluded || d.method == nil {
		return !isExcluded, nil
	}
	isSolvable := false
	for e, err := range d.Settings.Expressions(ctx, p) {
		if err != nil {
			return false, err
		}
		if d.method.isIn(e, p.Rules) {
			d.withStep++
			return true, nil
		}
		isSolvable = true
	}
	if isSolvable {
		d.withoutStep++
	}
	return !isSolvable, nil
}

// next returns the next deal. Under a method, its solution is one that has the step.
func (d *setDealer) next(ctx context.Context) (make24.Deal, error) {
	return Within(ctx, d.timeout, func(ctx context.Context) (make24.Deal, error) {
		deal, err := d.Deal(ctx)
		if err == nil && deal.Solvable && d.method != nil {
			deal.Solution, err = d.method.simplest(ctx, d.Settings, deal.Puzzle)
		}
		return deal, d.explain(err)
	})
}

// explain puts the method and the excluded hands in the error of a dealer that has found no puzzle.
func (d *setDealer) explain(err error) error {
	const fairSample = 100 // once so many puzzles lack the step, it is to blame for a time-out, and not slow searches
	noFit, isNoFit := errors.AsType[*make24.NoFitError](err)
	if errors.Is(err, context.DeadlineExceeded) && d.withStep == 0 && d.withoutStep >= fairSample {
		noFit, isNoFit = &make24.NoFitError{Tried: d.withoutStep}, true
		err = errors.Join(noFit, TimeoutError(d.timeout)) // the server may still grant more time
	}
	switch lacksStep := d.withStep == 0 && d.withoutStep > 0; {
	case !isNoFit || d.Accept == nil:
		return err
	case lacksStep && noFit.Complete:
		return noStepError{fmt.Sprintf("no puzzle that fits the request has a solution with the step %v", d.method), err}
	case lacksStep:
		return noStepError{fmt.Sprintf("none of the %d puzzles tried has a solution with the step %v", noFit.Tried, d.method), err}
	}
	var wishes []string
	if d.method != nil {
		wishes = append(wishes, "a solution with the step "+d.method.String())
	}
	if len(d.exclude) > 0 {
		wishes = append(wishes, "a hand that is not excluded")
	}
	return fmt.Errorf("%w; the filter wants %s", err, strings.Join(wishes, ", and "))
}

// A noStepError says that no puzzle was found with a solution that has the method.
type noStepError struct {
	message string
	cause   error // has a *make24.NoFitError
}

func (e noStepError) Error() string { return e.message }
func (e noStepError) Unwrap() error { return e.cause }

// noFitCode returns the API's code for an error that has a [*make24.NoFitError].
func noFitCode(err error) string {
	if _, lacksStep := errors.AsType[noStepError](err); lacksStep {
		return "no_step"
	}
	if noFit, ok := errors.AsType[*make24.NoFitError](err); ok && len(noFit.Levels) > 0 {
		return "no_level"
	}
	return "no_puzzle"
}

// A Watch is how a caller bounds and follows a deal.
type Watch struct {
	Timeout  time.Duration // for each search; 0 for none
	Note     func(string)  // is told of each note once
	Progress func(done, total int64)
}

// collecting returns a Watch that only collects the notes, as for a reply.
func collecting(notes *[]string) Watch {
	return Watch{Note: func(note string) { *notes = append(*notes, note) }, Progress: func(_, _ int64) {}}
}

// solution writes a deal's solution, or "" if there is none. It keeps any brackets that a reader needs to see the method's step.
func (d *setDealer) solution(deal make24.Deal, withSchoolSigns bool) string {
	switch needsBrackets := d.method != nil && hidesAStep(deal.Solution); {
	case !deal.Solvable:
		return ""
	case needsBrackets && withSchoolSigns:
		return phrase.SchoolSigns(deal.Solution.Bracketed())
	case needsBrackets:
		return deal.Solution.Bracketed()
	case withSchoolSigns:
		return deal.Solution.Pretty()
	}
	return deal.Solution.String()
}

// DealRows passes count puzzles to use.
func (o SetOptions) DealRows(ctx context.Context, s make24.Settings, count int, lang make24.Language, w Watch, use func(DealRow) error) error {
	d, err := o.dealer(ctx, s, w.Timeout, nil)
	if err != nil {
		return err
	}
	isNoted := map[bool]bool{} // by pool: false for that of an unsolvable share
	for done := range count {
		deal, err := d.next(ctx)
		if err == nil {
			err = use(d.row(deal, lang))
		}
		if err != nil {
			return err
		}
		if pool := deal.Solvable || d.UnsolvableShare == 0; deal.Repeat && !isNoted[pool] {
			isNoted[pool] = true
			w.Note(d.repeatNote(deal, lang))
		}
		w.Progress(int64(done+1), int64(count))
	}
	return nil
}

// A DealRow is a puzzle that has been dealt.
type DealRow struct {
	Solvability
	Solution string       `json:"solution,omitzero"`
	Level    make24.Level `json:"level,omitzero"`
}

func (d *setDealer) row(deal make24.Deal, lang make24.Language) DealRow {
	row := DealRow{Solution: d.solution(deal, false), Level: deal.Level}
	row.Numbers, row.Target, row.Rules = deal.Puzzle.Numbers, &deal.Puzzle.Target, deal.Puzzle.Rules
	row.Solved, row.lang = deal.Solvable, lang
	if !row.Solved {
		row.addCaveat()
	}
	return row
}

// The notes on a pool of puzzles that has run out.
var (
	poolOfOne      = phrase.New("only 1 %spuzzle fits the request, so it repeats", "只有 1 道%s题符合要求，因此会重复")
	poolOfMany     = phrase.New("only %d %spuzzles fit the request, so they repeat", "只有 %d 道%s题符合要求，因此会重复")
	poolSolvable   = phrase.New("solvable ", "有解的")
	poolUnsolvable = phrase.New("unsolvable ", "无解的")
)

// repeatNote says that the pool of a deal has run out.
func (d *setDealer) repeatNote(deal make24.Deal, lang make24.Language) string {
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
	err := r.DealRows(ctx, s, r.Count, r.Lang, collecting(&reply.Notes), func(row DealRow) error {
		reply.Puzzles = append(reply.Puzzles, row)
		return nil
	})
	return reply, err
}
