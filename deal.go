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
	"slices"
	"time"

	"example.com/make24/internal/shuffle"
	"example.com/make24/internal/small"
)

// A Dealer deals puzzles of a game. Its Game and Seed are read at its first use. If another field
// changes later, it goes on from where it is, with the puzzles that fit now; PoolSize may then be wrong
// until the next pass. Unlike all else in this package, it is for one goroutine at a time.
//
// Every puzzle that fits the request is equally likely, and none comes again until all have been
// dealt. The same fields give the same puzzles, whatever the Settings. A Dealer's memory does not
// grow as it deals, and it can be saved and resumed: see [Dealer.MarshalJSON].
type Dealer struct {
	Game     Game
	Level    Level   // of the solvable puzzles; "" for any. It needs a hand that [Rate] takes; see also [Dealer.Deal].
	Seed     uint64  // for different puzzles each run, use rand.Uint64()
	Outcome  Outcome // "" for Solvable, or for Mixed if there is an UnsolvableShare
	Settings Settings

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

	// Filter, if not nil, has the last word on each puzzle that fits the other fields. It sees the numbers before
	// they are shuffled, and must answer alike each time. Its error ends the call that asked it.
	// Like Settings, it is not saved: set it again in a dealer that is resumed.
	Filter func(context.Context, Deal) (bool, error) `json:"-"`

	request *dealRequest // the fields above, as they were at the last use
	place   dealerPlace
}

// A dealerPlace is how far a Dealer has come.
type dealerPlace struct {
	main       walk
	unsolvable walk // supplies an UnsolvableShare
}

func (p *dealerPlace) dealt() int64 { return p.main.dealt() + p.unsolvable.dealt() }

// maxDealt keeps the counts of puzzles from overflowing, and exact in JavaScript.
const maxDealt = shuffle.MaxLength

// Deal returns the next puzzle. If no puzzle of the game fits the request, it returns [ErrInvalid].
// In a game too large to try in full, it returns [ErrLimit] after two seconds without a fit, or
// thirty once there has been one. After any error, the next call searches on from the same place.
//
// Some games have no puzzle of some level: none with only + and - is hard. If a whole pass has none, or if two
// seconds and 1,000 solvable puzzles show none, d deals the nearest level that it has seen. The Deal's Level shows that.
func (d *Dealer) Deal(ctx context.Context) (Deal, error) {
	if err := d.prepare(ctx); err != nil {
		return Deal{}, err
	}
	r, turn := d.request, d.place.dealt()
	w, outcome := &d.place.main, r.mainOutcome()
	if r.isUnsolvableTurn(turn) {
		w, outcome = &d.place.unsolvable, Unsolvable
	}
	deal, err := w.next(ctx, dealSearch{dealRequest: r, settings: d.Settings, filter: d.Filter, outcome: outcome})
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
	case n >= maxDealt-d.place.dealt():
		return fmt.Errorf("%w: a dealer counts up to %d puzzles", ErrLimit, int64(maxDealt))
	}
	r, place := d.request, d.place
	unsolvable := r.unsolvableTurns(place.dealt()+n) - r.unsolvableTurns(place.dealt())
	search := dealSearch{dealRequest: r, settings: d.Settings, filter: d.Filter, outcome: r.mainOutcome()}
	search.needsNoDeal = d.Filter == nil
	if err := place.main.skip(ctx, search, n-unsolvable); err != nil {
		return err
	}
	search.outcome = Unsolvable
	if err := place.unsolvable.skip(ctx, search, unsolvable); err != nil {
		return err
	}
	d.place = place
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
	fresh.place = dealerPlace{}
	if err := fresh.Skip(ctx, n); err != nil {
		return Deal{}, err
	}
	return fresh.Deal(ctx)
}

// start brings d's request up to date with its fields. It does no work beyond reading them.
func (d *Dealer) start() error {
	choice := dealChoice{d.Level, d.Outcome, d.UnsolvableShare, d.Split, d.TestShare, d.Shuffle}
	r := d.request
	switch {
	case r == nil:
		if err := d.Game.validate(); err != nil {
			return err
		}
		r = d.newRequest(runsOf(d.Game.piles()))
	case r.asked == choice && r.outcome != "":
		return nil
	}
	changed, err := r.with(choice)
	if err != nil {
		return err
	}
	d.request = changed
	d.place.main = walk{walkPlace: d.place.main.walkPlace} // all else that a walk knows is about the old request
	d.place.unsolvable = walk{walkPlace: d.place.unsolvable.walkPlace}
	return nil
}

// newRequest returns a request for d's game and seed, with no choice yet.
func (d *Dealer) newRequest(deck deckRuns) *dealRequest {
	return &dealRequest{game: d.Game, seed: d.Seed, deck: deck, patience: 2 * time.Second}
}

// prepare starts d, and numbers its hands if they are not yet. For a large deck, that takes time and memory.
func (d *Dealer) prepare(ctx context.Context) error {
	if err := cmp.Or(d.start(), ctx.Err()); err != nil || d.request.hands != nil {
		return err
	}
	const bytesPerCard = 3 * (24 + 8) // as a card of the deck, of the sorted deck and of a pile
	r, b := *d.request, d.Settings.budget(ctx)
	if d.Game.Deck == nil && !b.Reserve(bytesPerCard*int64(r.deck.count())) { // a deck that is laid out already is the caller's memory
		return b.Err()
	}
	r.game.Deck = r.deck.cards()
	piles := r.game.piles()
	r.hands = r.game.deckOf(piles).Number(b)
	if b.Spent() {
		return b.Err()
	}
	for _, p := range piles {
		r.cards = append(r.cards, p.card)
	}
	r.targets = r.game.targets().Big().Num()
	if d.Game.Deck == nil { // it was resumed with a large deck
		d.Game.Deck = r.game.Deck
	}
	d.request = &r
	return nil
}

// A Deal is a puzzle that has been dealt. Its numbers are in ascending order,
// unless the rules fix their order or the [Dealer] shuffles them.
type Deal struct {
	Puzzle   Puzzle `json:"puzzle"`
	Solvable bool   `json:"solvable"`
	Solution Expr   `json:"solution"` // if Solvable; the simplest, for up to five numbers
	Level    Level  `json:"level"`    // "" if it is not Solvable, or too large to rate

	// Repeat reports that the puzzle has come before, as all PoolSize puzzles that fit the request have.
	// With an UnsolvableShare, the solvable and the unsolvable puzzles are two pools.
	Repeat   bool  `json:"repeat,omitzero"`
	PoolSize int64 `json:"pool_size,omitzero"` // if Repeat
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

// A dealRequest is what a Dealer is asked for, checked and with its defaults filled in. It never changes.
type dealRequest struct {
	game  Game
	seed  uint64
	asked dealChoice // without the defaults
	dealChoice

	deck      deckRuns
	cards     []Rat              // one of each; nil until the first deal
	hands     *shuffle.Numbering // of those cards
	targets   *big.Int           // their count
	isRatable bool
	patience  time.Duration // how long to search for a first puzzle that fits
}

// A dealChoice says which of a game's puzzles are wanted.
type dealChoice struct {
	level           Level
	outcome         Outcome
	unsolvableShare float64
	split           Split
	testShare       float64
	shuffle         bool
}

// with returns a request for the same game and seed, and this choice.
func (r dealRequest) with(asked dealChoice) (*dealRequest, error) {
	r.asked, r.dealChoice = asked, asked
	if r.outcome == "" && r.unsolvableShare > 0 {
		r.outcome = Mixed
	}
	r.outcome = cmp.Or(r.outcome, Solvable)
	if err := cmp.Or(r.validateOutcome(), r.validateSplit(), r.validateLevel()); err != nil {
		return nil, err
	}
	if r.split != "" {
		r.testShare = cmp.Or(r.testShare, 0.1)
	}
	r.isRatable = r.game.Rules.validateRating(r.game.Size) == nil
	return &r, nil
}

func (r *dealRequest) validateOutcome() error {
	switch {
	case r.outcome != Solvable && r.outcome != Unsolvable && r.outcome != Mixed:
		return fmt.Errorf("%w: the outcome is solvable, unsolvable or mixed, not %s", ErrInvalid, excerpt(string(r.outcome)))
	case !(r.unsolvableShare >= 0 && r.unsolvableShare <= 1):
		return fmt.Errorf("%w: the unsolvable share is from 0 to 1, not %v", ErrInvalid, r.unsolvableShare)
	case r.unsolvableShare > 0 && r.outcome != Mixed:
		return fmt.Errorf("%w: with an unsolvable share the outcome is mixed, not %s", ErrInvalid, r.outcome)
	}
	return nil
}

func (r *dealRequest) validateSplit() error {
	switch {
	case r.split != "" && r.split != SplitTrain && r.split != SplitTest:
		return fmt.Errorf("%w: the split is train or test, not %s", ErrInvalid, excerpt(string(r.split)))
	case !(r.testShare >= 0 && r.testShare < 1):
		return fmt.Errorf("%w: the test share is above 0 and under 1, not %v", ErrInvalid, r.testShare)
	case r.testShare > 0 && r.split == "":
		return fmt.Errorf("%w: a test share needs a split, train or test", ErrInvalid)
	}
	return nil
}

func (r *dealRequest) validateLevel() error {
	switch {
	case r.level == "":
		return nil
	case r.level != Easy && r.level != Medium && r.level != Hard:
		return fmt.Errorf("%w: the level is easy, medium or hard, not %s", ErrInvalid, excerpt(string(r.level)))
	case r.outcome == Unsolvable:
		return fmt.Errorf("%w: an unsolvable puzzle has no level", ErrInvalid)
	}
	return r.game.Rules.validateRating(r.game.Size)
}

// mainOutcome returns the outcome of the puzzles other than those of an unsolvable share.
func (r *dealRequest) mainOutcome() Outcome {
	if r.unsolvableShare > 0 {
		return Solvable
	}
	return r.outcome
}

// isInSplit reports whether a hand is on the side that was asked for. Sets that were built
// long apart must not overlap, so this can never change: docs/dealing.md gives the recipe.
func (r *dealRequest) isInSplit(numbers []Rat) bool {
	if r.split == "" {
		return true
	}
	var text []byte
	for _, x := range slices.SortedFunc(slices.Values(numbers), Rat.Cmp) {
		text = append(append(text, x.String()...), ' ')
	}
	hash := sha256.Sum256(text[:len(text)-1])
	isTest := binary.BigEndian.Uint64(hash[:]) < uint64(math.Ldexp(r.testShare, 64))
	return isTest == (r.split == SplitTest)
}

// Turns are stratified: each block of them has its due count of unsolvable puzzles, at random places.
const turnsInBlock = 10

// isUnsolvableTurn reports whether the puzzle dealt at that turn is one of the unsolvable share.
func (r *dealRequest) isUnsolvableTurn(turn int64) bool {
	return r.unsolvableShare > 0 && slices.Contains(r.unsolvablePlaces(turn/turnsInBlock), int(turn%turnsInBlock))
}

// unsolvableTurns returns how many of the first turns belong to the unsolvable share.
func (r *dealRequest) unsolvableTurns(turns int64) int64 {
	block := turns / turnsInBlock
	count := r.unsolvableBefore(block)
	for _, place := range r.unsolvablePlaces(block) {
		if int64(place) < turns%turnsInBlock {
			count++
		}
	}
	return count
}

func (r *dealRequest) unsolvablePlaces(block int64) []int {
	count := r.unsolvableBefore(block+1) - r.unsolvableBefore(block)
	return shuffle.NewKey(r.seed, "turns", block).Order(turnsInBlock)[:count]
}

// unsolvableBefore returns the share of the turns before a block, rounded.
// It counts in millionths, as floats would lose whole puzzles in a long deal.
func (r *dealRequest) unsolvableBefore(block int64) int64 {
	const million = 1_000_000
	millionths := int64(math.Round(r.unsolvableShare * million))
	turns := block * turnsInBlock
	return turns/million*millionths + (turns%million*millionths+million/2)/million
}

// arrange returns a new slice with the numbers in the order in which they are dealt at the given turn.
func (r *dealRequest) arrange(numbers []Rat, turn int64) []Rat {
	if !r.shuffle || r.game.Rules.InOrder {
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
	ahead []finding // about the puzzles that come next
	batch int       // how many puzzles to examine at once

	passedOver [4]int // by the rank of their level, the puzzles that came before the first to fit
	standIn    Level  // dealt in place of a level that the game lacks
}

// A walkPlace is all that must be saved of a walk.
type walkPlace struct {
	pass  int64
	tried int64 // puzzles in this pass
	found int64 // of those tried, the ones that fit
	pool  int64 // the puzzles that fit in a whole pass; 0 during the first
}

func (p walkPlace) dealt() int64 { return p.pass*p.pool + p.found }

// A finding is what a search has learned about one puzzle. The zero value is nothing.
type finding struct {
	deal    Deal
	fits    bool
	isKnown bool
}

// next returns the next puzzle that fits.
func (w *walk) next(ctx context.Context, s dealSearch) (Deal, error) {
	started := time.Now()
	for tried := 0; ; tried++ {
		if len(w.ahead) == 0 {
			if elapsed := time.Since(started); tried > 0 && !w.mayGoOn(s, elapsed) {
				return Deal{}, fmt.Errorf("%w: none of %d puzzles tried in %v is %s", ErrLimit, tried, elapsed.Round(time.Second), s.wish())
			}
			if err := w.lookAhead(ctx, s); err != nil {
				return Deal{}, err
			}
		}
		deal, fits := w.ahead[0].deal, w.ahead[0].fits
		if fits && s.filter != nil {
			var err error
			if fits, err = s.filter(ctx, deal); err != nil {
				return Deal{}, err
			}
		}
		w.ahead = w.ahead[1:]
		w.tried++
		if fits {
			w.found++
			deal.Repeat, deal.PoolSize = w.pass > 0, w.pool
			return deal, nil
		}
		if w.found == 0 {
			w.passedOver[deal.Level.rank()]++
		}
	}
}

// nearestLevels lists the stand-ins for each level, the nearest first.
var nearestLevels = map[Level][]Level{Easy: {Medium, Hard}, Medium: {Easy, Hard}, Hard: {Medium, Easy}}

// takeStandIn starts the pass again with the nearest level that it has come upon, unless it has a stand-in
// already, or has seen the level that was asked for: then it is the filter that wants none of those.
func (w *walk) takeStandIn(asked Level) bool {
	for _, level := range nearestLevels[asked] {
		if w.passedOver[level.rank()] > 0 && w.passedOver[asked.rank()] == 0 && w.standIn == "" {
			*w = walk{walkPlace: walkPlace{pass: w.pass, pool: w.pool}, standIn: level}
			return true
		}
	}
	return false
}

// mayGoOn reports whether a search that has had no fit in the elapsed time should go on, if need be with a stand-in.
// The work of one search cannot be told from the puzzle, so it is the clock that bounds the work.
func (w *walk) mayGoOn(s dealSearch, elapsed time.Duration) bool {
	const fairSample = 1000
	solvable := w.passedOver[Easy.rank()] + w.passedOver[Medium.rank()] + w.passedOver[Hard.rank()]
	switch {
	case elapsed <= s.patience:
		return true
	case w.dealt() == 0 && solvable >= fairSample && w.takeStandIn(s.level):
		return true
	}
	isHopeful := w.dealt() > 0 || w.standIn != "" || s.level != "" && solvable > 0
	return isHopeful && elapsed <= 15*s.patience
}

// skip passes over n puzzles that fit. Once it knows how many a pass has, it leaps over whole passes.
func (w *walk) skip(ctx context.Context, s dealSearch, n int64) error {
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
		switch {
		case w.found > 0:
			w.walkPlace = walkPlace{pass: w.pass + 1, pool: w.found}
			order = s.permutation(w.pass)
		case !w.takeStandIn(s.level):
			return fmt.Errorf("%w: none of the game's %d puzzles is %s", ErrInvalid, order.Length, s.wish())
		}
	}
	s.levelWanted = cmp.Or(w.standIn, s.level)
	findings := make([]finding, min(int64(max(w.batch, 1)), order.Length-w.tried))
	b, started := s.settings.budget(ctx), time.Now()
	if len(findings) > 1 {
		s.settings.Workers, s.settings.Progress = 1, nil
	}
	var firstErr error // a later puzzle's error waits until that puzzle is the next
	b.FirstOf(len(findings), min(b.Workers(), len(findings)), func(_, i int) (stop bool) {
		deal, fits, err := s.examine(ctx, s.puzzle(order.At(w.tried+int64(i))))
		findings[i] = finding{deal, fits, err == nil}
		if i == 0 {
			firstErr = err
		}
		return err != nil
	})
	known := 0
	for known < len(findings) && findings[known].isKnown {
		known++
	}
	w.ahead = findings[:known]
	w.batch = s.nextBatch(known, time.Since(started))
	if known == 0 {
		return cmp.Or(firstErr, b.Err())
	}
	return nil
}

// permutation returns the order of the game's puzzles in one pass.
func (s dealSearch) permutation(pass int64) shuffle.Permutation {
	return shuffle.NewKey(s.seed, string(s.outcome), pass).Permutation(new(big.Int).Mul(s.hands.Hands, s.targets))
}

// puzzle returns the puzzle at an index, which it uses up. Each hand comes with every target in turn.
func (r *dealRequest) puzzle(index *big.Int) Puzzle {
	_, offset := index.QuoRem(index, r.targets, new(big.Int))
	p := Puzzle{Numbers: make([]Rat, r.game.Size), Target: Int(r.game.MinTarget).Add(Int(offset.Uint64())), Rules: r.game.Rules}
	for i, pile := range r.hands.Hand(index) {
		p.Numbers[i] = r.cards[pile]
	}
	return p
}

// nextBatch returns how many puzzles to examine at once, given the size and the time of the last batch. Batches start
// at one and double, so that little is wasted on a short deal, and no call has long to wait.
func (s dealSearch) nextBatch(last int, took time.Duration) int {
	const (
		mostNumbers = 8 // the search of a larger hand keeps the cores busy by itself
		mostAtOnce  = 2048
		briefly     = 20 * time.Millisecond
	)
	switch {
	case s.game.Size > mostNumbers:
		return 1
	case took < briefly:
		return min(2*last, mostAtOnce)
	case took > 4*briefly:
		return last / 2
	}
	return last
}

// wish says which puzzles fit.
func (s dealSearch) wish() string {
	wish := string(s.outcome)
	if s.level != "" && s.outcome != Unsolvable {
		wish = string(s.level)
	}
	if s.filter != nil {
		wish += " and wanted by the filter"
	}
	if s.split != "" {
		wish += " and in the " + string(s.split) + " split"
	}
	return wish
}

// A dealSearch is what a walk looks for, and by what means.
type dealSearch struct {
	*dealRequest
	settings    Settings
	outcome     Outcome
	filter      func(context.Context, Deal) (bool, error)
	levelWanted Level // the request's, or the nearest that the game has
	needsNoDeal bool  // it only matters which puzzles fit
}

// examine searches p, and reports whether it fits.
func (s dealSearch) examine(ctx context.Context, p Puzzle) (deal Deal, fits bool, err error) {
	if !s.isInSplit(p.Numbers) {
		return Deal{}, false, nil
	}
	deal = Deal{Puzzle: p}
	if s.needsRating() {
		deal.Solution, deal.Level, err = s.rate(ctx, p)
	} else {
		deal.Solution, err = s.settings.Solve(ctx, p)
	}
	if errors.Is(err, ErrNoSolution) {
		return deal, s.outcome != Solvable, nil
	}
	deal.Solvable = true
	return deal, s.outcome != Unsolvable && s.takes(deal.Level), err
}

func (s dealSearch) takes(level Level) bool { return s.levelWanted == "" || s.levelWanted == level }

func (s dealSearch) needsRating() bool {
	return s.isRatable && s.outcome != Unsolvable && (s.level != "" || !s.needsNoDeal)
}

// rate returns the level of p and, if it is to be dealt, its solution. One search serves both.
func (s dealSearch) rate(ctx context.Context, p Puzzle) (solution Expr, level Level, err error) {
	given := problem{Puzzle: p}.withoutNegatives()
	if pick(askAll, given) != smallSearch {
		return s.rateByTable(ctx, p, given)
	}
	matches := given.appendMatches(make([]small.Match, 0, usualMatches))
	rating, err := rateMatches(p, matches)
	if err != nil || !s.deals(rating.Level) {
		return Expr{}, rating.Level, err
	}
	solutions, err := given.distinctSolutions(matches)
	if err != nil {
		return Expr{}, "", err
	}
	return solutions[0], rating.Level, nil
}

func (s dealSearch) deals(level Level) bool { return !s.needsNoDeal && s.takes(level) }

// rateByTable builds no table if a far quicker search shows that there is no solution.
func (s dealSearch) rateByTable(ctx context.Context, p Puzzle, given problem) (solution Expr, level Level, err error) {
	if pick(askOne, given) != tableSearch || !p.hasSimplest() {
		if solution, err = s.settings.solve(ctx, given); err != nil {
			return Expr{}, "", err
		}
	}
	t := newTable(s.settings.budget(ctx), given)
	rating, err := t.rate(p)
	if err == nil && p.hasSimplest() && s.deals(rating.Level) {
		solution, err = t.firstSolution(p.Target)
	}
	return solution, rating.Level, err
}
