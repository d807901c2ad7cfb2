package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/internal/game"
	"example.com/make24/cmd/internal/phrase"
)

// A player is the other side of a game.
type player interface {
	io.Writer
	paint(s style, text string) string
	now() time.Time

	// ask returns the player's next line. It returns io.EOF if they leave, and errTimeIsUp
	// if the deadline comes first. The zero deadline never does.
	ask(ctx context.Context, deadline time.Time) (string, error)
}

var errTimeIsUp = errors.New("time is up")

// A host puts a round into words.
type host struct {
	player
	round    *game.Round
	lang     make24.Language
	writeErr error // the first
}

// playRound runs a round to its end. If it is interrupted, it still gives the tally, and then returns the context's error.
func playRound(ctx context.Context, round *game.Round, p player, lang make24.Language) error {
	h := &host{player: p, round: round, lang: lang}
	h.show(h.round.Dealer.Game.Rules.Describe(h.lang))
	h.showHelp()
	h.showHand()
	err := h.takeTurns(ctx)
	if err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	if err == nil && h.round.TimeIsUp() {
		err = h.showTimeIsUp(ctx)
	}
	t := h.round.Tally
	h.show("")
	h.show(h.paint(bold, h.say(playTally, t.Solved, t.Played, t.Score, t.BestStreak)))
	return cmp.Or(err, h.writeErr)
}

func (h *host) takeTurns(ctx context.Context) error {
	var deadline time.Time
	if h.round.Mode == game.Timed {
		deadline = h.now().Add(h.round.TimeLeft)
	}
	for !h.round.Over() && h.writeErr == nil {
		line, err := h.ask(ctx, deadline)
		if h.round.Mode == game.Timed {
			h.round.Pass(h.round.TimeLeft - deadline.Sub(h.now()))
		}
		if err == nil {
			err = h.obey(ctx, line)
		}
		if errors.Is(err, io.EOF) || errors.Is(err, errTimeIsUp) {
			break
		}
		if err != nil {
			return err
		}
	}
	return h.writeErr
}

var playActions = map[playCommand]game.Action{
	undoCommand: game.Undo, hintCommand: game.AskHint, declareCommand: game.Declare, skipCommand: game.Skip,
}

// obey carries out one line from the player. It returns io.EOF if they quit.
func (h *host) obey(ctx context.Context, line string) error {
	word := strings.ToLower(strings.TrimSpace(line))
	command, isCommand := playCommandWords[word]
	action := game.Enter(line)
	switch {
	case word == "":
		return nil
	case command == quitCommand:
		return io.EOF
	case command == helpCommand:
		h.showHelp()
		return nil
	case isCommand:
		action = playActions[command]
	}
	turn, err := h.round.Do(ctx, action)
	if err != nil {
		return err
	}
	h.showTurn(turn, line)
	if turn.Last != nil && !h.round.Over() {
		h.showHand()
	}
	return nil
}

func (h *host) say(p phrase.Phrase, args ...any) string { return p.In(h.lang, args...) }

func (h *host) show(line string) {
	if h.writeErr == nil {
		_, h.writeErr = fmt.Fprintln(h, line)
	}
}

// refusalPhrases are for the outcomes that need no more than a sentence.
var refusalPhrases = map[game.Outcome]phrase.Phrase{
	game.NothingToUndo: playNothingToUndo,
	game.NoHints:       playNoHints,
	game.NoMoreHints:   playNoMoreHints,
	game.NoDeclaring:   playNoDeclaring,
	game.NotNear:       playNotNear,
}

func (h *host) showTurn(turn game.Turn, line string) {
	switch turn.Outcome {
	case game.TooLate: // Play says that time is up
	case game.Stepped, game.Stuck, game.Undone:
		h.showTable()
		h.showProspects(turn.Outcome)
	case game.Hinted:
		newest := h.round.Hand.Hints[len(h.round.Hand.Hints)-1]
		h.show(h.say(playHint, hintText(newest, h.lang)) + h.paint(faint, h.say(playHintCost, h.round.Worth())))
	case game.Won:
		h.show(h.paint(good, h.say(playWon, turn.Points)))
		h.showSolutions(playOther, playOthers, otherSolutions(turn.Last))
	case game.Declared:
		h.show(h.paint(good, h.say(playDeclared, turn.Last.Answer.Value(), turn.Points)))
		h.showReview(turn.Last)
	case game.Skipped:
		h.showReview(turn.Last)
	case game.Refused:
		h.showFault(turn.Verdict, line)
	default:
		h.show(h.say(refusalPhrases[turn.Outcome]))
	}
}

func (h *host) showHelp() {
	h.show(h.say(playHowToType, sampleAnswer(h.round.Dealer.Game.Rules.Ops), sampleStep(h.round.Dealer.Game.Rules.Ops)))
	h.show(h.say(playCommands))
	if h.round.Mode.HasHints() {
		h.show(h.say(playHintHelp))
	}
	if h.round.Scoring == game.ByDistance {
		h.show(h.say(playDeclareHelp))
	}
}

func (h *host) showHand() {
	r := h.round
	heading := h.say(playHand, r.Played+1)
	if r.Hands > 1 {
		heading = h.say(playHandOf, r.Played+1, r.Hands)
	}
	if r.Hand.Level != "" && r.Dealer.Outcome != make24.Mixed { // a level would give away that there is a solution
		heading += h.say(playLevel, h.say(phrase.Levels[r.Hand.Level]))
	}
	h.show("")
	h.show(h.paint(faint, heading+h.say(playStanding, r.Score, r.Streak)))
	h.showTable()
}

// showTable draws the cards, and repeats the hints that were given for them.
func (h *host) showTable() {
	position := h.round.Hand.Position
	var top, middle, bottom string
	for _, card := range position.Hand() {
		text := fmt.Sprintf(" %2s ", face(card))
		edge := strings.Repeat("─", len(text))
		ink := made
		if isDealt(card) {
			ink = bold
		}
		top += " ┌" + edge + "┐"
		middle += " │" + h.paint(ink, text) + "│"
		bottom += " └" + edge + "┘"
	}
	h.show(top)
	h.show(middle + "  " + h.say(playMake, h.paint(bold, position.Puzzle().Target.String())))
	h.show(bottom)
	for _, hint := range h.round.Hand.Hints {
		if hint.Fits(position) {
			h.show(h.say(playHint, hintText(hint, h.lang)))
		}
	}
}

func (h *host) showProspects(outcome game.Outcome) {
	position, miss := h.round.Hand.Position, h.round.NearMiss()
	switch {
	case miss != nil:
		h.show(h.say(playNear, miss.Card.Value(), miss.Away, miss.Points))
	case outcome == game.Stuck:
		h.show(h.paint(bad, h.say(playStuck, position.Values()[0], position.Puzzle().Target)))
	}
}

func (h *host) showFault(v make24.Verdict, answer string) {
	h.show(h.paint(bad, h.say(playNotYet, phrase.Printable(v.Text(h.lang)))))
	if v.Reason == make24.ReasonSyntax && v.Offset >= 0 {
		for _, line := range pointAt(answer, &v.Offset) {
			h.show(line)
		}
	}
}

func (h *host) showTimeIsUp(ctx context.Context) error {
	h.show(h.paint(bad, h.say(playTimeIsUp)))
	review, err := h.round.Review(ctx)
	if err != nil {
		return err
	}
	h.showReview(review)
	return nil
}

func (h *host) showReview(review *game.Review) {
	if len(review.Solutions) == 0 {
		h.show(h.say(sayUnsolvable))
	}
	h.showSolutions(playSolution, playSolutions, review.Solutions)
}

func otherSolutions(review *game.Review) []make24.Expr {
	return slices.DeleteFunc(slices.Clone(review.Solutions), func(e make24.Expr) bool {
		return review.Answer != nil && review.Puzzle.Rules.SameSolution(*review.Answer, e)
	})
}

// mostSolutionsShown is how many of a hand's solutions the terminal and the page list.
const mostSolutionsShown = 5

func (h *host) showSolutions(one, several phrase.Phrase, solutions []make24.Expr) {
	switch len(solutions) {
	case 0:
		return
	case 1:
		h.show(h.say(one))
	default:
		h.show(h.say(several))
	}
	for _, e := range solutions[:min(len(solutions), mostSolutionsShown)] {
		h.show(indent + e.String())
	}
	if len(solutions) > mostSolutionsShown {
		h.show(indent + h.say(playAndMore, len(solutions)-mostSolutionsShown))
	}
}
