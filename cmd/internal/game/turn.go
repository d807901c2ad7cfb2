package game

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"example.com/make24"
)

// A Turn is what came of one action.
type Turn struct {
	Outcome Outcome
	Verdict make24.Verdict // set if Refused; it may have only the Fault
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
		case verdict.Reason == make24.ReasonNumbers && r.Scoring == ByDistance:
			return r.enterAfresh(ctx, text, verdict)
		}
		return Turn{Outcome: Refused, Verdict: verdict}, nil
	}
}

// enterAfresh tries a text that does not fit the table on the hand as it was dealt. A near miss then replaces the moves made.
func (r *Round) enterAfresh(ctx context.Context, text string, refusal make24.Verdict) (Turn, error) {
	start := r.Hand.Position
	for range start.Moves() {
		start = start.Undo()
	}
	next, verdict, err := start.Enter(ctx, text)
	if err != nil || verdict.Reason != make24.ReasonUnfinished {
		return Turn{Outcome: Refused, Verdict: refusal}, err
	}
	if miss := r.nearMissIn(next); miss != nil && miss.Card.Value().Equal(verdict.Value) {
		return r.stepTo(ctx, next)
	}
	if len(next.Hand()) == 1 { // a whole answer, whose only fault is its value
		refusal = make24.Verdict{Fault: &make24.Fault{Code: make24.FaultTarget, Got: &verdict.Value, Want: new(next.Puzzle().Target)}}
	}
	return Turn{Outcome: Refused, Verdict: refusal}, nil
}

func (r *Round) stepTo(ctx context.Context, next make24.Position) (Turn, error) {
	r.Hand.Position = next
	if next.Won() {
		return r.win(ctx, winningCard(next))
	}
	if len(next.Hand()) > 1 {
		return Turn{Outcome: Stepped}, nil
	}
	winnable, err := next.Winnable(ctx) // a root, say, may still do it
	if !winnable {
		return Turn{Outcome: Stuck}, err
	}
	return Turn{Outcome: Stepped}, nil
}

// winningCard returns the answer in a position that is won. Another card may equal the target, but lack a required operator.
func winningCard(won make24.Position) *make24.Expr {
	puzzle := won.Puzzle()
	cards := slices.DeleteFunc(won.Hand(), func(card make24.Expr) bool { return !card.Value().Equal(puzzle.Target) })
	return &cards[max(0, slices.IndexFunc(cards, func(card make24.Expr) bool { return usesRequired(card, puzzle.Rules) }))]
}

func usesRequired(card make24.Expr, rules make24.Rules) bool {
	var used []make24.Op
	for step := range card.Walk() {
		if rules.Require.Has(step.Op()) {
			used = append(used, step.Op())
		}
	}
	return make24.Require(used...) == rules.Require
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
	r.Declared++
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
	Solutions []make24.Expr // any that was hinted at, and then the simplest first; not all, if they are too many to list in a moment
}

// Review returns the solutions of the hand in play. If that hand ended the round, it also has the player's answer.
func (r *Round) Review(ctx context.Context) (*Review, error) {
	puzzle := r.Hand.Position.Puzzle()
	solutions, err := r.solutions(ctx, puzzle)
	if err != nil && !errors.Is(err, make24.ErrNoSolution) {
		return nil, err
	}
	hinted, err := r.Hand.hintedSolution(ctx)
	if hinted != nil {
		others := slices.DeleteFunc(solutions, func(e make24.Expr) bool { return puzzle.Rules.SameSolution(e, *hinted) })
		solutions = slices.Insert(others, 0, *hinted)
	}
	return &Review{Puzzle: puzzle, Answer: r.finalAnswer(), Solutions: solutions}, err
}

// hintedSolution returns the solution that the hints paid for were leading to, or nil if there were none on the way to this table.
func (hand Hand) hintedSolution(ctx context.Context) (*make24.Expr, error) {
	at := hand.Position
	for !slices.ContainsFunc(hand.Hints, func(h Hint) bool { return h.Help != nil && !h.isDeadEnd() && h.Fits(at) }) {
		if len(at.Moves()) == 0 {
			return nil, nil
		}
		at = at.Undo()
	}
	hints, err := at.Hints(ctx)
	if err == nil {
		at, _, err = at.Enter(ctx, hints[len(hints)-1].Expr.Bracketed())
	}
	if err != nil || !at.Won() {
		return nil, ctx.Err()
	}
	return winningCard(at), nil
}

func (r *Round) finalAnswer() *make24.Expr {
	switch miss := r.NearMiss(); {
	case !r.Over() || r.TimeIsUp():
		return nil
	case r.Hand.Position.Won() && r.Streak > 0:
		return winningCard(r.Hand.Position)
	case miss != nil && r.Declared == r.Played: // every hand was declared, so the last was not skipped
		return &miss.Card
	}
	return nil
}

func (r *Round) solutions(ctx context.Context, puzzle make24.Puzzle) ([]make24.Expr, error) {
	if r.Hand.Level != "" { // a hand without a level is too large to list, or has no solution
		const patience = time.Second // wide rules may allow a great many
		brief, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		if all, err := r.Dealer.Settings.Solutions(brief, puzzle); err == nil || ctx.Err() != nil {
			return all, err
		}
	}
	solution, err := r.Dealer.Settings.Simplest(ctx, puzzle)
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

// maxHints bounds a saved round. Each table may have hints of its own, so they could go on for very long.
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
		if r.Hand.knows(offer) {
			continue
		}
		if i := slices.IndexFunc(r.Hand.Hints, Hint.isDeadEnd); i >= 0 && offer.isDeadEnd() {
			r.Hand.Hints = slices.Delete(r.Hand.Hints, i, i+1) // the way back is paid for once
		}
		if len(r.Hand.Hints) < maxHints {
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

func (h Hint) isDeadEnd() bool { return h.Help != nil && h.Help.Kind == make24.HintUndo }
func (h Hint) isStep() bool    { return h.Help != nil && h.Help.Kind == make24.HintStep }

// knows reports whether the table and the hints paid for have told what an offer would, in whatever words.
func (hand Hand) knows(offer Hint) bool {
	if offer.Help == nil {
		return slices.ContainsFunc(hand.Hints, func(h Hint) bool { return h.Help == nil })
	}
	help, puzzle := offer.Help, hand.Position.Puzzle()
	knowsOperator, knowsValues := false, haveSameValues(help.Values, offer.Values) // of the last step
	for _, h := range hand.Hints {
		if h.Help == nil {
			continue
		}
		sameOp, sameValues := h.Help.Op == help.Op, haveSameValues(h.Help.Values, help.Values)
		switch {
		case h.isDeadEnd() && offer.isDeadEnd() && h.Help.Undo == help.Undo && haveSameValues(h.Values, offer.Values):
			return true
		case h.isStep() && offer.isStep() && sameOp && sameValues && h.Help.Expr.Value().Equal(help.Expr.Value()) && !h.isUsedUp(offer.Values):
			return true
		}
		knowsOperator = knowsOperator || sameOp && (h.Help.Kind == make24.HintOperator || h.isLastStep(puzzle))
		knowsValues = knowsValues || sameValues && (h.Help.Kind == make24.HintValues || h.isLastStep(puzzle))
	}
	return help.Kind == make24.HintOperator && knowsOperator || help.Kind == make24.HintValues && knowsValues ||
		offer.isLastStep(puzzle) && knowsOperator && knowsValues
}

// isLastStep reports whether the hint is a step that wins.
func (h Hint) isLastStep(p make24.Puzzle) bool {
	return h.isStep() && h.Help.Expr.Value().Equal(p.Target) && (p.Rules.AllowUnused || len(h.Help.Values) == len(h.Values))
}

// isUsedUp reports whether a card of the hinted step has left the table since. With 0 0 4 6, the step 4 − 0 is then news again.
func (h Hint) isUsedUp(table []make24.Rat) bool {
	return slices.ContainsFunc(h.Help.Values, func(x make24.Rat) bool { return copies(x, table) < copies(x, h.Values) })
}

func copies(x make24.Rat, cards []make24.Rat) (n int) {
	for _, card := range cards {
		if card.Equal(x) {
			n++
		}
	}
	return n
}

func haveSameValues(xs, ys []make24.Rat) bool {
	sorted := func(values []make24.Rat) []make24.Rat {
		return slices.SortedFunc(slices.Values(values), make24.Rat.Cmp)
	}
	return slices.EqualFunc(sorted(xs), sorted(ys), make24.Rat.Equal)
}

// Face returns what a card shows: its value, as the step that made it has it (4 + .4 = 4.4), or a joined or pointed number as it is written.
func Face(card make24.Expr) string {
	if steps := card.Steps(); steps != nil {
		_, value, _ := strings.Cut(steps[len(steps)-1], " = ")
		return value
	}
	if IsDealt(card) {
		return card.Value().String()
	}
	return card.String()
}

// IsDealt reports whether a card is one of the puzzle's numbers, untouched.
func IsDealt(card make24.Expr) bool {
	return card.Op() == make24.Number && len(card.Numbers()) == 1 && !strings.Contains(card.String(), ".")
}

// HintText returns one of the hand's hints as the player reads it.
func (hand Hand) HintText(h Hint, lang make24.Language) string {
	if h.Help == nil {
		return hand.Position.Puzzle().Rules.NoSolutionText(lang)
	}
	return h.Help.Text(lang)
}

// MaxSolutionsShown is how many of a hand's solutions the terminal and the page list.
const MaxSolutionsShown = 5
