package make24

import (
	"cmp"
	"context"
	"fmt"

	"example.com/make24/internal/budget"
)

// A Survey sums up every puzzle of a game.
type Survey struct {
	Hands    int   `json:"hands"`    // different hands
	Puzzles  int64 `json:"puzzles"`  // pairs of a hand and a target
	Solvable int64 `json:"solvable"` // puzzles that have a solution
	Complete int   `json:"complete"` // hands that reach every target

	// Targets has every target of the game, the hardest first; of two as hard, the lower.
	Targets []TargetCount `json:"targets"`
}

// A TargetCount tells how many hands reach a target.
type TargetCount struct {
	Target int64 `json:"target"`
	Hands  int   `json:"hands"`
}

// Limits of a sweep: at a microsecond for each hand, the largest takes minutes.
const (
	maxSweepHands   = 100_000_000
	maxSweepTargets = 1_000_000
)

// Sweep surveys every hand of g against every target, on all cores. If each is not
// nil, Sweep calls it for one hand after another, in ascending order, with the
// targets that the hand reaches. An error from it ends the sweep, and is returned.
//
// Under a fixed order, each order of the same cards is another hand.
//
// A game may have up to 100 million hands and a million targets. With more than one
// target, the size of a hand is limited as in [Reach].
func Sweep(ctx context.Context, g Game, each func(hand []Rat, reached []int64) error) (Survey, error) {
	return Settings{}.Sweep(ctx, g, each)
}

// Sweep is the function [Sweep], within these settings. Progress counts hands.
func (s Settings) Sweep(ctx context.Context, g Game, each func(hand []Rat, reached []int64) error) (Survey, error) {
	total, err := g.validateSweep()
	if err != nil {
		return Survey{}, err
	}
	b, targets := s.budget(ctx), int(g.targets())
	batchSize := min(256, max(b.Workers(), 1<<18/targets))
	if !b.Reserve(int64(targets) * int64(16+8*batchSize)) {
		return Survey{}, b.Err()
	}
	w := newSweep(b, g)

	survey := Survey{Hands: total, Puzzles: int64(total) * int64(targets), Targets: make([]TargetCount, targets)}
	done := w.Counter(survey.Hands)
	results := make([][]int64, batchSize)
	for batch := range batches(g.hands(), batchSize) {
		if !w.inParallel(len(batch), func(b *budget.Budget, space *reachSpace, i int) { results[i] = w.reach(b, space, batch[i]) }) {
			return Survey{}, w.Err()
		}
		for i, reached := range results[:len(batch)] {
			survey.count(reached, g.MinTarget)
			if each != nil {
				if err := each(batch[i], reached); err != nil {
					return Survey{}, err
				}
			}
			done()
		}
	}
	for i := range survey.Targets {
		survey.Targets[i].Target = g.MinTarget + int64(i)
	}
	budget.Sort(w.Budget, survey.Targets, func(x, y TargetCount) int {
		return cmp.Or(x.Hands-y.Hands, cmp.Compare(x.Target, y.Target))
	})
	if w.Spent() {
		return Survey{}, w.Err()
	}
	return survey, nil
}

// count takes in one hand, while the targets are still in order from the lowest.
func (s *Survey) count(reached []int64, lowest int64) {
	s.Solvable += int64(len(reached))
	if len(reached) == len(s.Targets) {
		s.Complete++
	}
	for _, target := range reached {
		s.Targets[target-lowest].Hands++
	}
}

// validateSweep refuses a game that is malformed or too large to sweep, and returns the count of its hands.
func (g Game) validateSweep() (hands int, err error) {
	if err := g.validate(); err != nil {
		return 0, err
	}
	switch total := g.countHands(); {
	case total > maxSweepHands:
		return 0, fmt.Errorf("%w: the game has %.3g hands, and a sweep takes %d", ErrLimit, total, maxSweepHands)
	case g.targets() > maxSweepTargets:
		return 0, fmt.Errorf("%w: the game has %.0f targets, and a sweep takes %d", ErrLimit, g.targets(), maxSweepTargets)
	case g.targets() > 1:
		return int(total), g.Rules.validateValues("a sweep of several targets", g.Size)
	default:
		return int(total), g.Rules.validateSolving(g.Size)
	}
}
