package make24

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"example.com/make24/internal/budget"
	"example.com/make24/internal/shuffle"
)

// A Dealer deals puzzles of a game. Its Game and Seed are read at its first use. If another field
// changes later, it goes on from where it is, with the puzzles that fit now; PoolSize may then be wrong
// until the next pass. Unlike all else in this package, it is for one goroutine at a time.
//
// Every puzzle that fits the request is equally likely, and none comes again until all have been
// dealt. Where numbers may go unused, no puzzle has its target among its cards. The same fields give the same
// puzzles and the same errors on any machine. A Dealer's memory does not grow as it deals, and it
// can be saved and resumed: see [Dealer.MarshalJSON].
type Dealer struct {
	Game     Game
	Level    Level   // of the solvable puzzles; "" for any. It needs a hand that [Rate] takes.
	Seed     uint64  // for different puzzles each run, use rand.Uint64()
	Outcome  Outcome // "" for Solvable, or for Mixed if there is an UnsolvableShare
	Settings Settings

	// Large, if not nil, is how many of a hand's numbers are 25 or more, as a Countdown contestant chooses: new(2).
	Large *int

	// UnsolvableShare, if above 0, is the share of the puzzles that have no solution, at most 1.
	// It is kept to the nearest puzzle after every ten.
	UnsolvableShare float64

	// Split, if not "", keeps to the hands for training or to those for testing. A hand's side
	// depends only on its numbers and on TestShare: never on their order, the seed, the target or the rules.
	Split Split

	// TestShare is the share of all hands that a Split sets aside for testing, under 1. Zero means 0.1.
	TestShare float64

	// Shuffle deals each hand's numbers in a random order. It does nothing if the rules fix their order.
	Shuffle bool

	// Accept and Filter, if not nil, narrow the deal. Accept tests the puzzle alone, before any search, so
	// what it refuses costs next to nothing. It sees puzzles some time before they are dealt, so set it before the first deal.
	// Filter has the last word on each puzzle that fits all else, and sees its solution and level.
	//
	// Both see the numbers before they are shuffled, and must answer alike each time. An error ends the call that asked.
	// Like Settings, they are not saved: set them again in a dealer that is resumed.
	Accept func(context.Context, Puzzle) (bool, error) `json:"-"`
	Filter func(context.Context, Deal) (bool, error)   `json:"-"`

	request    *dealRequest // the fields above, as they were at the last use
	main       walk
	unsolvable walk // supplies an UnsolvableShare

	mayBeStandIn bool // Level was saved by an earlier release: see confirmLevel
}

func (d *Dealer) dealt() int64 { return d.main.dealt() + d.unsolvable.dealt() }

// maxDealt keeps the counts of puzzles from overflowing, and exact in JavaScript.
const maxDealt = shuffle.MaxLength

// Deal returns the next puzzle, or a [*NoFitError] if it finds none that fits. It never deals another level than d.Level.
//
// In a game too large to try in full, it gives up after about two seconds' work without a fit. It works for up
// to a minute once there has been one, or to give a rare level or a strict Accept or Filter a fair chance. The work is
// counted and not timed, so only ctx depends on the machine's speed. After any error, the next call searches on from the same place.
func (d *Dealer) Deal(ctx context.Context) (Deal, error) {
	if err := d.prepare(ctx); err != nil {
		return Deal{}, err
	}
	r, turn := d.request, d.dealt()
	w, outcome := &d.main, r.mainOutcome()
	if r.unsolvableTurns(turn+1) > r.unsolvableTurns(turn) {
		w, outcome = &d.unsolvable, Unsolvable
	}
	deal, err := w.next(ctx, d.search(outcome))
	if err != nil {
		return Deal{}, err
	}
	deal.Puzzle.Numbers = r.arrange(deal.Puzzle.Numbers, turn)
	return deal, nil
}

// Skip passes over the next n puzzles or, if it returns an error, over none.
// It has to search them, but never more than two passes through all that fit the request.
func (d *Dealer) Skip(ctx context.Context, n int64) error {
	if err := d.prepare(ctx); err != nil {
		return err
	}
	switch {
	case n < 0:
		return fmt.Errorf("%w: a count of puzzles cannot be %d", ErrInvalid, n)
	case n >= maxDealt-d.dealt():
		return fmt.Errorf("%w: a dealer counts up to %d puzzles", ErrLimit, int64(maxDealt))
	}
	r, main, unsolvable := d.request, d.main, d.unsolvable
	ofShare := r.unsolvableTurns(d.dealt()+n) - r.unsolvableTurns(d.dealt())
	if err := main.skip(ctx, d.search(r.mainOutcome()), n-ofShare); err != nil {
		return err
	}
	if err := unsolvable.skip(ctx, d.search(Unsolvable), ofShare); err != nil {
		return err
	}
	d.main, d.unsolvable = main, unsolvable
	return nil
}

// Nth returns puzzle n of the seed's deal, counting from 0, however far d has come. It does not
// move d, and costs as much as [Dealer.Skip]. With the number of a day, it gives a daily puzzle
// that never repeats, but takes longer each day. In a large game, deal one puzzle with the day as the Seed.
func (d *Dealer) Nth(ctx context.Context, n int64) (Deal, error) {
	if err := d.prepare(ctx); err != nil {
		return Deal{}, err
	}
	fresh := *d
	fresh.main, fresh.unsolvable = walk{}, walk{}
	if err := fresh.Skip(ctx, n); err != nil {
		return Deal{}, err
	}
	return fresh.Deal(ctx)
}

// start brings d's request up to date with its fields. It does no work beyond reading them.
func (d *Dealer) start() error {
	choice := d.choice()
	if d.request != nil && reflect.DeepEqual(choice, d.request.dealChoice) {
		return nil
	}
	r := *cmp.Or(d.request, &dealRequest{game: d.Game, seed: d.Seed, patience: usualPatience})
	r.dealChoice = choice
	if err := cmp.Or(r.game.validate(), r.validateChoice(), r.validateLarge()); err != nil {
		return err
	}
	if d.request != nil {
		d.main.forgetRequest()
		d.unsolvable.forgetRequest()
	}
	d.request, d.mayBeStandIn = &r, false
	return nil
}

// prepare starts d and, the first time, numbers its hands. For a large deck, that takes time and memory.
func (d *Dealer) prepare(ctx context.Context) error {
	if err := cmp.Or(d.start(), ctx.Err()); err != nil {
		return err
	}
	if d.request.hands == nil {
		r, b := *d.request, d.Settings.budget(ctx)
		r.piles, r.targets = r.game.piles(), r.game.targets().Big().Num()
		r.isRatable = r.game.Rules.validateRating(r.game.Size) == nil
		if r.hands = r.game.deckOf(r.piles).Number(b); b.Spent() {
			return b.Err()
		}
		d.request = &r
	}
	return d.confirmLevel(ctx)
}

func (d *Dealer) search(outcome Outcome) dealSearch {
	return dealSearch{dealRequest: d.request, settings: d.Settings, walkOutcome: outcome, accept: d.Accept, filter: d.Filter}
}

// A Deal is a puzzle that has been dealt. Its numbers are in ascending order,
// unless the rules fix their order or the [Dealer] shuffles them.
type Deal struct {
	Puzzle   Puzzle  `json:"puzzle"`
	Solvable bool    `json:"solvable"`
	Solution Expr    `json:"solution,omitzero"` // if Solvable: what [Simplest] gives
	Level    Level   `json:"level"`             // "" if it is not Solvable, or too large to rate
	Score    float64 `json:"score,omitzero"`    // as in a [Rating], if it has a Level

	// Repeat reports that the puzzle has come before, as all PoolSize puzzles that fit the request have.
	// With an UnsolvableShare, the solvable and the unsolvable puzzles are two pools.
	Repeat   bool  `json:"repeat,omitzero"`
	PoolSize int64 `json:"pool_size,omitzero"` // if Repeat
}

// A NoFitError says that a [Dealer] found no puzzle that fits its request.
// It matches [ErrInvalid] if it is Complete, and otherwise [ErrLimit].
type NoFitError struct {
	Tried    int64 `json:"tried"`    // puzzles in a row
	Complete bool  `json:"complete"` // those are all of the game's puzzles, so none fits

	// Levels are those that were found, from easy to hard, if the one that was asked for was not.
	Levels []Level `json:"levels,omitempty"`

	wish string // describes the puzzles that would fit
}

func (e *NoFitError) Error() string {
	text := fmt.Sprintf("%v: none of the %d puzzles tried is %s", e.Unwrap(), e.Tried, e.wish)
	if e.Complete {
		text = fmt.Sprintf("%v: none of the game's %d puzzles is %s", e.Unwrap(), e.Tried, e.wish)
	}
	switch len(e.Levels) {
	case 1:
		text += fmt.Sprintf("; the only level found is %s", e.Levels[0])
	case 2:
		text += fmt.Sprintf("; the levels found are %s and %s", e.Levels[0], e.Levels[1])
	}
	return text
}

func (e *NoFitError) Unwrap() error {
	if e.Complete {
		return ErrInvalid
	}
	return ErrLimit
}

// An Outcome says whether a [Dealer]'s puzzles have solutions.
type Outcome string

// The outcomes.
const (
	Solvable   Outcome = "solvable"   // always
	Unsolvable Outcome = "unsolvable" // never
	Mixed      Outcome = "mixed"      // either: every puzzle without a solution fits, whatever the level
)

// A Split is one of two sets of hands that have none in common.
type Split string

// The splits.
const (
	SplitTrain Split = "train"
	SplitTest  Split = "test"
)

// A dealRequest is what a Dealer is asked for, once it is checked. It never changes, as copies of a Dealer share it.
type dealRequest struct {
	game     Game
	seed     uint64
	patience int64 // the work to spend on finding a first puzzle
	dealChoice

	// These are set at the first deal.
	piles     []pile
	hands     *shuffle.Numbering // of those piles
	targets   *big.Int           // their count
	isRatable bool
}

// A dealChoice is the fields of a Dealer that say which of its game's puzzles are wanted. Its JSON is part of the saved form.
type dealChoice struct {
	Level           Level   `json:"level,omitzero"`
	Large           *int    `json:"large,omitzero"`
	Outcome         Outcome `json:"outcome,omitzero"`
	UnsolvableShare float64 `json:"unsolvable_share,omitzero"`
	Split           Split   `json:"split,omitzero"`
	TestShare       float64 `json:"test_share,omitzero"`
	Shuffle         bool    `json:"shuffle,omitzero"`
}

// choice returns a copy of those fields, with their defaults filled in.
func (d *Dealer) choice() dealChoice {
	c := dealChoice{d.Level, nil, cmp.Or(d.Outcome, Solvable), d.UnsolvableShare, d.Split, d.TestShare, d.Shuffle}
	if d.Large != nil {
		c.Large = new(*d.Large)
	}
	if d.UnsolvableShare > 0 {
		c.Outcome = cmp.Or(d.Outcome, Mixed)
	}
	if d.Split != "" {
		c.TestShare = cmp.Or(d.TestShare, 0.1)
	}
	return c
}

func (r *dealRequest) validateChoice() error {
	switch {
	case r.Outcome != Solvable && r.Outcome != Unsolvable && r.Outcome != Mixed:
		return fmt.Errorf("%w: the outcome is solvable, unsolvable or mixed, not %s", ErrInvalid, excerpt(string(r.Outcome)))
	case !(r.UnsolvableShare >= 0 && r.UnsolvableShare <= 1):
		return fmt.Errorf("%w: the unsolvable share is from 0 to 1, not %v", ErrInvalid, r.UnsolvableShare)
	case r.UnsolvableShare > 0 && r.Outcome != Mixed:
		return fmt.Errorf("%w: with an unsolvable share the outcome is mixed, not %s", ErrInvalid, r.Outcome)
	case r.Split != "" && r.Split != SplitTrain && r.Split != SplitTest:
		return fmt.Errorf("%w: the split is train or test, not %s", ErrInvalid, excerpt(string(r.Split)))
	case !(r.TestShare >= 0 && r.TestShare < 1):
		return fmt.Errorf("%w: the test share is above 0 and under 1, not %v", ErrInvalid, r.TestShare)
	case r.TestShare > 0 && r.Split == "":
		return fmt.Errorf("%w: a test share needs a split, train or test", ErrInvalid)
	case r.Level == "":
		return nil
	case !slices.Contains(levels[:], r.Level):
		return fmt.Errorf("%w: the level is easy, medium or hard, not %s", ErrInvalid, excerpt(string(r.Level)))
	case r.Outcome == Unsolvable:
		return fmt.Errorf("%w: an unsolvable puzzle has no level", ErrInvalid)
	}
	return r.game.Rules.validateRating(r.game.Size)
}

func (r *dealRequest) validateLarge() error {
	if r.Large == nil {
		return nil
	}
	inDeck := countLarge(r.game.Deck)
	fewest, most := max(0, r.game.Size-(len(r.game.Deck)-inDeck)), min(r.game.Size, inDeck)
	switch {
	case fewest <= *r.Large && *r.Large <= most:
		return nil
	case fewest == most:
		return fmt.Errorf("%w: every hand of this game has %d numbers of %d or more, not %d", ErrInvalid, most, leastLarge, *r.Large)
	}
	return fmt.Errorf("%w: a hand of this game has from %d to %d numbers of %d or more, not %d", ErrInvalid, fewest, most, leastLarge, *r.Large)
}

// leastLarge is the lowest of Countdown's large tiles.
const leastLarge = 25

func countLarge(numbers []Rat) (count int) {
	isLarge := false
	for i, x := range numbers {
		if i == 0 || !x.Equal(numbers[i-1]) { // a deck may have a million copies of a long number, which is slow to compare
			isLarge = x.Cmp(Int(leastLarge)) >= 0
		}
		count += int(oneIf(isLarge))
	}
	return count
}

// mainOutcome returns the outcome of the puzzles other than those of an unsolvable share.
func (r *dealRequest) mainOutcome() Outcome {
	if r.UnsolvableShare > 0 {
		return Solvable
	}
	return r.Outcome
}

// isInSplit reports whether a hand is on the side that was asked for. Sets that were built
// long apart must not overlap, so this can never change: docs/dealing.md gives the recipe.
func (r *dealRequest) isInSplit(numbers []Rat) bool {
	if r.Split == "" {
		return true
	}
	var text []byte
	for _, x := range slices.SortedFunc(slices.Values(numbers), Rat.Cmp) {
		text = append(append(text, x.String()...), ' ')
	}
	hash := sha256.Sum256(text[:len(text)-1])
	isTest := binary.BigEndian.Uint64(hash[:]) < uint64(math.Ldexp(r.TestShare, 64))
	return isTest == (r.Split == SplitTest)
}

// A turn is one puzzle dealt. Each block of turns has its due count of unsolvable puzzles, at random places.
const turnsInBlock = 10

// unsolvableTurns returns how many of the first turns belong to the unsolvable share.
func (r *dealRequest) unsolvableTurns(turns int64) int64 {
	block := turns / turnsInBlock
	count := r.unsolvableBefore(block)
	if inBlock := r.unsolvableBefore(block+1) - count; inBlock > 0 {
		for _, place := range shuffle.NewKey(r.seed, "turns", block).Order(turnsInBlock)[:inBlock] {
			count += int64(oneIf(int64(place) < turns%turnsInBlock))
		}
	}
	return count
}

// unsolvableBefore returns the share of the turns before a block, rounded.
// It counts in millionths, as floats would lose whole puzzles in a long deal.
func (r *dealRequest) unsolvableBefore(block int64) int64 {
	const million = 1_000_000
	millionths := int64(math.Round(r.UnsolvableShare * million))
	turns := block * turnsInBlock
	return turns/million*millionths + (turns%million*millionths+million/2)/million
}

// arrange returns a new slice with the numbers in the order in which they are dealt at the given turn.
func (r *dealRequest) arrange(numbers []Rat, turn int64) []Rat {
	if !r.Shuffle || r.game.Rules.InOrder {
		return slices.Clone(numbers)
	}
	shuffled := make([]Rat, len(numbers))
	for i, from := range shuffle.NewKey(r.seed, "shuffle", turn).Order(len(numbers)) {
		shuffled[i] = numbers[from]
	}
	return shuffled
}

// A walk goes through all the puzzles of a game in a random order, and stops at those that fit.
// Each pass takes a new order.
type walk struct {
	walkPlace
	ahead  []finding // about the puzzles that come next
	batch  int       // how many puzzles to examine at once
	misses misses
}

// A walkPlace is all that must be saved of a walk.
type walkPlace struct {
	pass  int64
	tried int64 // puzzles in this pass
	found int64 // of those tried, the ones that fit
	pool  int64 // the puzzles that fit in a whole pass; 0 during the first
}

func (p walkPlace) dealt() int64 { return p.pass*p.pool + p.found }

// forgetRequest drops all that w has learned about a request that has changed.
// A pass that has dealt nothing starts again, as what it passed over may fit now.
func (w *walk) forgetRequest() {
	*w = walk{walkPlace: w.walkPlace}
	if w.found == 0 {
		w.tried = 0
	}
}

// A finding is what is known about one puzzle.
type finding struct {
	deal Deal
	fits bool  // by every test so far
	work int64 // spent on it
	err  error

	isNearMiss bool // the caller's function refused it, and only after a search
}

// misses are the puzzles that a walk has passed over since the last that fit.
type misses struct {
	count, work int64
	near        int64            // the near misses among them
	byLevel     [len(levels)]int // those that were rated
}

var levels = [...]Level{Easy, Medium, Hard}

// next returns the next puzzle that fits.
func (w *walk) next(ctx context.Context, s dealSearch) (Deal, error) {
	for {
		if len(w.ahead) == 0 {
			if err := w.lookAhead(ctx, s); err != nil {
				return Deal{}, err
			}
		}
		f := w.ahead[0]
		if f.fits && s.filter != nil {
			f.apply(ctx, func(ctx context.Context) (bool, error) { return s.filter(ctx, f.deal) })
			f.isNearMiss = !f.fits
		}
		if f.err != nil {
			return Deal{}, f.err
		}
		w.ahead = w.ahead[1:]
		w.tried++
		if f.fits {
			w.found++
			w.misses = misses{}
			f.deal.Repeat, f.deal.PoolSize = w.pass > 0, w.pool
			return f.deal, nil
		}
		w.misses.add(f)
		if !w.mayGoOn(s.patience) {
			return Deal{}, w.giveUp(s, w.misses.count, false)
		}
	}
}

// apply puts f to one more test, counts the work of any searches that the test makes, and reports whether there were any.
func (f *finding) apply(ctx context.Context, test func(context.Context) (bool, error)) (hasSearched bool) {
	ctx, meter := budget.WithMeter(ctx)
	f.fits, f.err = test(ctx)
	f.work += 3 * meter.Work() // short searches take about three times their count, as setting up is not counted
	return meter.Work() > 0
}

func (m *misses) add(f finding) {
	m.count++
	m.near += int64(oneIf(f.isNearMiss))
	m.work += f.work
	if i := slices.Index(levels[:], f.deal.Level); i >= 0 {
		m.byLevel[i]++
	}
}

// usualPatience is about two seconds, as a unit of work is about a nanosecond.
const usualPatience = 2_000_000_000

// mayGoOn reports whether the misses so far leave enough hope of a fit.
func (w *walk) mayGoOn(patience int64) bool {
	const (
		levelSample  = 1000 // shows a level that one puzzle in a hundred has
		filterSample = 5000 // a filter that keeps one in 240 misses so many once in a billion deals
	)
	m := &w.misses
	switch {
	case m.work <= patience:
		return true
	case m.work > 30*patience:
		return false
	case w.dealt() > 0:
		return true
	}
	rated := m.byLevel[0] + m.byLevel[1] + m.byLevel[2]
	return 0 < m.near && m.near < filterSample || 0 < rated && rated < levelSample
}

// giveUp returns the error for the misses, and clears them so that another call has the same patience.
func (w *walk) giveUp(s dealSearch, tried int64, isComplete bool) error {
	err := &NoFitError{Tried: tried, Complete: isComplete, wish: s.wish()}
	for i, level := range levels {
		if w.misses.byLevel[i] > 0 {
			err.Levels = append(err.Levels, level)
		}
	}
	if slices.ContainsFunc(err.Levels, s.takes) { // so it was the filter that refused them
		err.Levels = nil
	}
	w.misses = misses{}
	return err
}

// skip passes over n puzzles that fit. Once it knows how many a pass has, it leaps over whole passes.
func (w *walk) skip(ctx context.Context, s dealSearch, n int64) error {
	s.isSkipping = s.filter == nil
	for ; n > 0; n-- {
		if w.pool > 0 && w.found+n > w.pool {
			before := w.found + n - 1 // the last puzzle to skip, counted from the start of this pass
			w.walkPlace = walkPlace{pass: w.pass + before/w.pool, pool: w.pool}
			w.ahead = nil
			n = before%w.pool + 1
		}
		if _, err := w.next(ctx, s); err != nil {
			return err
		}
	}
	w.ahead, w.batch = nil, 0 // the findings of a skip have no solutions
	return nil
}

// lookAhead examines the next puzzles, on all cores. It learns about at least one, or returns an error.
func (w *walk) lookAhead(ctx context.Context, s dealSearch) error {
	order := s.permutation(w.pass)
	if w.tried >= order.Length {
		if w.found == 0 {
			w.tried = 0
			return w.giveUp(s, order.Length, true)
		}
		w.walkPlace = walkPlace{pass: w.pass + 1, pool: w.found}
		order = s.permutation(w.pass)
	}
	findings := make([]finding, min(int64(max(w.batch, 1)), order.Length-w.tried))
	for i := range findings { // on this goroutine, so that Accept needs no lock
		findings[i] = s.screen(ctx, s.puzzle(order.At(w.tried+int64(i))))
		if findings[i].err != nil {
			findings = findings[:i+1]
			break
		}
	}
	b := s.settings.budget(ctx)
	if len(findings) > 1 {
		s.settings.Workers, s.settings.Progress = 1, nil
	}
	known := b.FirstOf(len(findings), min(b.Workers(), len(findings)), func(_, i int) (stop bool) {
		if f := &findings[i]; f.fits && f.err == nil {
			f.apply(ctx, func(ctx context.Context) (bool, error) { return s.examine(ctx, &f.deal) })
			f.work += uncountedWork(f.deal)
		}
		return findings[i].err != nil
	})
	switch {
	case b.Err() != nil:
		return b.Err()
	case known == 0: // a later puzzle's error waits until that puzzle is the next
		return findings[0].err
	}
	w.ahead = findings[:known]
	w.batch = s.nextBatch(w.ahead)
	return nil
}

// permutation returns the order of the game's puzzles in one pass.
func (s dealSearch) permutation(pass int64) shuffle.Permutation {
	return shuffle.NewKey(s.seed, string(s.walkOutcome), pass).Permutation(new(big.Int).Mul(s.hands.Hands, s.targets))
}

// puzzle returns the puzzle at an index, which it overwrites. Each hand comes with every target in turn.
func (r *dealRequest) puzzle(index *big.Int) Puzzle {
	_, offset := index.QuoRem(index, r.targets, new(big.Int))
	p := Puzzle{Numbers: make([]Rat, r.game.Size), Target: Int(r.game.MinTarget).Add(Int(offset.Uint64())), Rules: r.game.Rules}
	for i, pile := range r.hands.Hand(index) {
		p.Numbers[i] = r.piles[pile].card
	}
	return p
}

// nextBatch returns how many puzzles to examine at once, given the last batch. Batches start at
// one and double, so that little is wasted on a short deal, and no call has long to wait.
func (s dealSearch) nextBatch(last []finding) int {
	const (
		mostNumbers = 8 // the search of a larger hand keeps the cores busy by itself
		mostAtOnce  = 2048
		briefWork   = 40_000_000
	)
	if s.game.Size > mostNumbers {
		return 1
	}
	var work int64
	for _, f := range last {
		work += f.work
	}
	return int(min(int64(2*len(last)), int64(len(last))*briefWork/work, mostAtOnce))
}

// A dealSearch is what a walk looks for, and by what means.
type dealSearch struct {
	*dealRequest
	settings    Settings
	walkOutcome Outcome // under an unsolvable share, Solvable or Unsolvable
	accept      func(context.Context, Puzzle) (bool, error)
	filter      func(context.Context, Deal) (bool, error)
	isSkipping  bool // and no filter will see the deals, so it only matters which puzzles fit
}

// wish describes the puzzles that fit, for an error.
func (s dealSearch) wish() string {
	var wishes []string
	switch {
	case s.Level != "" && s.walkOutcome != Unsolvable:
		wishes = append(wishes, string(s.Level))
	case s.walkOutcome != Mixed:
		wishes = append(wishes, string(s.walkOutcome))
	}
	if s.Large != nil {
		wishes = append(wishes, fmt.Sprintf("a hand with %d large numbers", *s.Large))
	}
	isTarget := func(p pile) bool {
		return p.card.Cmp(Int(s.game.MinTarget)) >= 0 && p.card.Cmp(Int(s.game.MaxTarget)) <= 0
	}
	if s.game.Rules.AllowUnused && slices.ContainsFunc(s.piles, isTarget) {
		wishes = append(wishes, "without its target among its cards")
	}
	if s.Split != "" {
		wishes = append(wishes, "in the "+string(s.Split)+" split")
	}
	if s.accept != nil || s.filter != nil {
		wishes = append(wishes, "wanted by the filter")
	}
	return strings.Join(wishes, " and ")
}

// screen applies the tests that need only the puzzle, so that one that fails them is never searched.
func (s dealSearch) screen(ctx context.Context, p Puzzle) finding {
	const workPerNumber = 400 // to draw the hand, and test it
	f := finding{deal: Deal{Puzzle: p}, work: workPerNumber * int64(len(p.Numbers))}
	isTrivial := p.Rules.AllowUnused && slices.ContainsFunc(p.Numbers, p.Target.Equal)
	f.fits = !isTrivial && (s.Large == nil || countLarge(p.Numbers) == *s.Large) && s.isInSplit(p.Numbers)
	if f.fits && s.accept != nil {
		hasSearched := f.apply(ctx, func(ctx context.Context) (bool, error) { return s.accept(ctx, p) })
		f.isNearMiss = hasSearched && !f.fits
	}
	return f
}

// examine searches a deal's puzzle, fills in the rest, and reports whether it fits.
func (s dealSearch) examine(ctx context.Context, deal *Deal) (fits bool, err error) {
	if s.isRatable && s.walkOutcome != Unsolvable && (s.Level != "" || !s.isSkipping) {
		isDealt := func(level Level) bool { return !s.isSkipping && s.takes(level) }
		var rating Rating
		rating, deal.Solution, err = rateAndSolve(s.settings.budget(ctx), deal.Puzzle, isDealt)
		deal.Level, deal.Score = rating.Level, rating.Score
	} else {
		deal.Solution, err = s.settings.Solve(ctx, deal.Puzzle)
	}
	if errors.Is(err, ErrNoSolution) {
		return s.walkOutcome != Solvable, nil
	}
	deal.Solvable = true
	return s.walkOutcome != Unsolvable && s.takes(deal.Level), err
}

func (s dealSearch) takes(level Level) bool { return s.Level == "" || s.Level == level }

// uncountedWork estimates the work of the fast searches, which do not count their own.
func uncountedWork(deal Deal) int64 {
	proofs := [...]int64{5: 30e3, 6: 150e3, 7: 1e6, 8: 10e6, 9: 50e6, 10: 200e6, 11: 1e9} // by the count of numbers
	numbers := max(len(deal.Puzzle.Numbers), 5)
	switch by := pick(askOne, problem{Puzzle: deal.Puzzle}.withoutNegatives()); {
	case by != sieveSearch && len(deal.Puzzle.Numbers) < 5:
		return 2e3
	case by == tableSearch || deal.Solvable: // the table counts all but its short cuts, and a solution comes far sooner than a proof
		return proofs[min(numbers, 6)]
	}
	return proofs[min(numbers, len(proofs)-1)]
}
