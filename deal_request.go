package make24

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"time"
)

// A dealRequest is what a Dealer is asked for, checked and with its defaults filled in. It never changes.
type dealRequest struct {
	game  Game
	seed  uint64
	asked dealChoice // without the defaults
	dealChoice

	puzzles   *numbering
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
	if err := cmp.Or(r.game.validate(), r.validateOutcome(), r.validateSplit(), r.validateLevel()); err != nil {
		return nil, err
	}
	if r.split != "" {
		r.testShare = cmp.Or(r.testShare, 0.1)
	}
	if r.puzzles == nil {
		r.isRatable = r.game.Rules.validateRating(r.game.Size) == nil
		r.puzzles = newNumbering(r.game)
	}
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
	return newDealKey(r.seed, "turns", block).order(turnsInBlock)[:count]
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
	for i, from := range newDealKey(r.seed, "shuffle", turn).order(len(numbers)) {
		shuffled[i] = numbers[from]
	}
	return shuffled
}
