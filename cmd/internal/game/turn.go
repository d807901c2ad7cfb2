package game

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
)

// A Turn is what came of one action.
type Turn struct {
	Outcome Outcome
	Verdict make24.Verdict // set if Refused; for a move, it has only the Fault
	Points  int            // if Won or Declared
	Last    *Review        // the hand, if the action ended it. The next hand has then been dealt, unless the round is over.
}

// An Outcome is the kind of a Turn.
type Outcome string

// The outcomes.
const (
	Stepped Outcome = "stepped"
	Stuck   Outcome = "stuck" // stepped, to a lone value that cannot become the target
	Undone  Outcome = "undone"
	Hinted  Outcome = "hinted"

	// These end the hand.
	Won      Outcome = "won"
	Declared Outcome = "declared"
	Skipped  Outcome = "skipped"

	// These change nothing.
	Refused       Outcome = "refused"
	NothingToUndo Outcome = "nothing-to-undo"
	NoHints       Outcome = "no-hints"      // in this mode
	NoMoreHints   Outcome = "no-more-hints" // short of the solution
	NoDeclaring   Outcome = "no-declaring"  // under this scoring
	NotNear       Outcome = "not-near"
	TooLate       Outcome = "too-late" // the round is over
)

// An Action is one thing that a player does.
type Action func(context.Context, *Round) (Turn, error)

// Do carries out an action, unless the round is over.
func (r *Round) Do(ctx context.Context, action Action) (Turn, error) {
	if r.Over() {
		return Turn{Outcome: TooLate}, nil
	}
	return action(ctx, r)
}

// Play is the action of making one move. An illegal one costs nothing.
func Play(move make24.Move) Action {
	return func(ctx context.Context, r *Round) (Turn, error) {
		next, err := r.Hand.Position.Play(move)
		if fault, ok := errors.AsType[*make24.Fault](err); ok {
			return Turn{Outcome: Refused, Verdict: make24.Verdict{Fault: fault}}, nil
		}
		if err != nil {
			return Turn{}, err
		}
		return r.stepTo(ctx, next)
	}
}

// Enter is the action of typing steps, a whole answer or "no solution". A wrong answer costs nothing, and leaves the table as it was.
func Enter(text string) Action {
	return func(ctx context.Context, r *Round) (Turn, error) {
		next, verdict, err := r.Hand.Position.Enter(ctx, text)
		switch {
		case err != nil:
			return Turn{}, err
		case verdict.Correct && !next.Won():
			return r.win(ctx, nil) // there is no solution, as was claimed
		case verdict.Correct, verdict.Reason == make24.ReasonUnfinished:
			return r.stepTo(ctx, next)
		case verdict.Fault.Code == make24.FaultTarget && len(next.Hand()) == 1 && r.nearMissIn(next) != nil:
			return r.stepTo(ctx, next)
		}
		return Turn{Outcome: Refused, Verdict: verdict}, nil
	}
}

func (r *Round) stepTo(ctx context.Context, next make24.Position) (Turn, error) {
	r.Hand.Position = next
	cards := next.Hand()
	if next.Won() {
		place := slices.IndexFunc(next.Values(), next.Puzzle().Target.Equal)
		return r.win(ctx, &cards[place])
	}
	if len(cards) > 1 {
		return Turn{Outcome: Stepped}, nil
	}
	winnable, err := next.Winnable(ctx) // a root, say, may still do it
	if !winnable {
		return Turn{Outcome: Stuck}, err
	}
	return Turn{Outcome: Stepped}, nil
}

// Undo is the action of taking back the last move. The hints stay, and so does their cost.
func Undo(_ context.Context, r *Round) (Turn, error) {
	if len(r.Hand.Position.Moves()) == 0 {
		return Turn{Outcome: NothingToUndo}, nil
	}
	r.Hand.Position = r.Hand.Position.Undo()
	return Turn{Outcome: Undone}, nil
}

// Declare is the action of settling for a near miss. It neither adds to the streak nor ends it.
func Declare(ctx context.Context, r *Round) (Turn, error) {
	miss := r.NearMiss()
	switch {
	case r.Scoring != ByDistance:
		return Turn{Outcome: NoDeclaring}, nil
	case miss == nil:
		return Turn{Outcome: NotNear}, nil
	case miss.Away.Sign() == 0:
		return r.win(ctx, &miss.Card) // the target was dealt
	}
	return r.finish(ctx, Turn{Outcome: Declared, Points: miss.Points}, &miss.Card)
}

// Skip is the action of giving up the hand, which ends the streak.
func Skip(ctx context.Context, r *Round) (Turn, error) {
	r.Streak = 0
	return r.finish(ctx, Turn{Outcome: Skipped}, nil)
}

func (r *Round) win(ctx context.Context, answer *make24.Expr) (Turn, error) {
	r.Solved++
	r.Streak++
	r.BestStreak = max(r.BestStreak, r.Streak)
	return r.finish(ctx, Turn{Outcome: Won, Points: r.Worth()}, answer)
}

func (r *Round) finish(ctx context.Context, turn Turn, answer *make24.Expr) (Turn, error) {
	review, err := r.Review(ctx)
	if err != nil {
		return Turn{}, err
	}
	review.Answer = answer
	turn.Last = review
	r.Score += turn.Points
	r.Played++
	if r.Over() {
		return turn, nil
	}
	return turn, r.deal(ctx)
}

// A Review looks back on a hand.
type Review struct {
	Puzzle    make24.Puzzle
	Answer    *make24.Expr  // the player's, if they gave one
	Solutions []make24.Expr // the simplest first; just one if the hand is too large to list them in a moment
}

// Review returns the solutions of the hand in play.
func (r *Round) Review(ctx context.Context) (*Review, error) {
	puzzle := r.Hand.Position.Puzzle()
	solutions, err := r.solutions(ctx, puzzle)
	if err != nil && !errors.Is(err, make24.ErrNoSolution) {
		return nil, err
	}
	return &Review{Puzzle: puzzle, Solutions: solutions}, nil
}

func (r *Round) solutions(ctx context.Context, puzzle make24.Puzzle) ([]make24.Expr, error) {
	if r.Hand.Level != "" { // or it is too large to rate, and so to list
		const patience = time.Second // wide rules may allow a great many
		brief, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		if all, err := r.Dealer.Settings.Solutions(brief, puzzle); err == nil || ctx.Err() != nil {
			return all, err
		}
	}
	solution, err := r.Dealer.Settings.Solve(ctx, puzzle)
	if err != nil {
		return nil, err
	}
	return []make24.Expr{solution}, nil
}

// A Hint is one that a player has paid for.
type Hint struct {
	Help   *make24.Hint `json:"help"`   // nil if the hint is that the puzzle has no solution
	Values []make24.Rat `json:"values"` // the values on the table when the hint was given
}

// maxHints bounds a saved round. Each dead end has a hint of its own, so they could go on for ever.
const maxHints = 30

// Fits reports whether the hint was given for the values that are on the table now.
func (h Hint) Fits(position make24.Position) bool {
	return slices.EqualFunc(h.Values, position.Values(), make24.Rat.Equal)
}

// AskHint is the action of buying the first hint for the table that tells the player something new.
// It never gives the solution: that takes a skip.
func AskHint(ctx context.Context, r *Round) (Turn, error) {
	if !r.Mode.HasHints() {
		return Turn{Outcome: NoHints}, nil
	}
	offers, err := hintsFor(ctx, r.Hand.Position)
	if err != nil {
		return Turn{}, err
	}
	for _, offer := range offers {
		if len(r.Hand.Hints) < maxHints && !slices.ContainsFunc(r.Hand.Hints, offer.repeats) {
			r.Hand.Hints = append(r.Hand.Hints, offer)
			return Turn{Outcome: Hinted}, nil
		}
	}
	return Turn{Outcome: NoMoreHints}, nil
}

func hintsFor(ctx context.Context, position make24.Position) ([]Hint, error) {
	helps, err := position.Hints(ctx)
	if errors.Is(err, make24.ErrNoSolution) {
		return []Hint{{Values: position.Values()}}, nil
	}
	var hints []Hint
	for _, help := range helps {
		if help.Kind != make24.HintSolution {
			hints = append(hints, Hint{&help, position.Values()})
		}
	}
	return hints, err
}

// repeats reports whether h says what an earlier hint did. A hint about a dead end counts as new if the values on the table differ.
func (h Hint) repeats(earlier Hint) bool {
	if h.Help == nil || earlier.Help == nil {
		return h.Help == earlier.Help
	}
	if h.Help.Kind == make24.HintUndo && !slices.EqualFunc(h.Values, earlier.Values, make24.Rat.Equal) {
		return false
	}
	return h.Help.Text(make24.English) == earlier.Help.Text(make24.English)
}

// Face returns what a card shows: its value, or a joined or pointed number as it is written.
func Face(card make24.Expr) string {
	if card.Op() == make24.Number && !IsDealt(card) {
		return card.String()
	}
	return card.Value().String()
}

// IsDealt reports whether a card is one of the puzzle's numbers, untouched.
func IsDealt(card make24.Expr) bool {
	return card.Op() == make24.Number && len(card.Numbers()) == 1 && !strings.Contains(card.String(), ".")
}

// SayUnsolvable tells the player that the hand has no solution.
var SayUnsolvable = phrase.New("That one has no solution.", "这道题无解。")

// HintText returns the hint as the player reads it.
func HintText(h Hint, lang make24.Language) string {
	if h.Help == nil {
		return SayUnsolvable.In(lang)
	}
	return h.Help.Text(lang)
}

// MaxSolutionsShown is how many of a hand's solutions the terminal and the page list.
const MaxSolutionsShown = 5
