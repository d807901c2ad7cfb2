package terminal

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

// A Player is the other side of a game.
type Player interface {
	io.Writer
	Paint(s Style, text string) string
	Now() time.Time

	// Ask returns the player's next line. It returns io.EOF if they leave, and errTimeIsUp
	// if the deadline comes first. The zero deadline never does.
	Ask(ctx context.Context, deadline time.Time) (string, error)
}

var errTimeIsUp = errors.New("time is up")

// A host puts a round into words.
type host struct {
	Player
	round    *game.Round
	lang     make24.Language
	writeErr error // the first
}

// Play runs a round to its end. If it is interrupted, it still gives the tally, and then returns the context's error.
func Play(ctx context.Context, round *game.Round, p Player, lang make24.Language) error {
	h := &host{Player: p, round: round, lang: lang}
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
	h.show(h.Paint(bold, h.say(sayTally, t.Solved, t.Played, t.Score, t.BestStreak)))
	if t.Declared > 0 {
		h.show(h.say(sayDeclarations, t.Declared))
	}
	return cmp.Or(err, h.writeErr)
}

func (h *host) takeTurns(ctx context.Context) error {
	var deadline time.Time
	if h.round.Mode == game.Timed {
		deadline = h.Now().Add(h.round.TimeLeft)
	}
	for !h.round.Over() && h.writeErr == nil {
		line, err := h.Ask(ctx, deadline)
		if h.round.Mode == game.Timed {
			h.round.Pass(h.round.TimeLeft - deadline.Sub(h.Now()))
		}
		if err == nil {
			err = h.handleLine(ctx, line)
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

var playActions = map[string]game.Action{"undo": game.Undo, "hint": game.AskHint, "declare": game.Declare, "skip": game.Skip}

// synonyms are the other words for a player's commands. They are taken whatever the game's language, and in both Chinese scripts.
var synonyms = map[string]string{
	"撤销": "undo", "撤銷": "undo", "提示": "hint", "报数": "declare", "報數": "declare", "跳过": "skip", "跳過": "skip",
	"?": "help", "？": "help", "帮助": "help", "幫助": "help", "exit": "quit", "q": "quit", "退出": "quit",
}

// handleLine carries out one line from the player. It returns io.EOF if they quit.
func (h *host) handleLine(ctx context.Context, line string) error {
	word := strings.ToLower(strings.TrimSpace(line))
	action := game.Enter(line)
	switch command := cmp.Or(synonyms[word], word); {
	case command == "":
		return nil
	case command == "quit":
		return io.EOF
	case command == "help":
		h.showHelp()
		return nil
	case playActions[command] != nil:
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
	game.NothingToUndo: sayNothingToUndo,
	game.NoHints:       sayNoHints,
	game.NoMoreHints:   sayNoMoreHints,
	game.NoDeclaring:   sayNoDeclaring,
	game.NotNear:       sayNotNear,
}

func (h *host) showTurn(turn game.Turn, line string) {
	switch turn.Outcome {
	case game.TooLate: // Play says that time is up
	case game.Stepped, game.Stuck, game.Undone:
		h.showTable()
		h.showNearMissOrDeadEnd(turn.Outcome)
	case game.Hinted:
		newest := h.round.Hand.Hints[len(h.round.Hand.Hints)-1]
		h.show(h.say(sayHint, h.round.Hand.HintText(newest, h.lang)) + h.Paint(faint, h.say(sayHintCost, h.round.Worth())))
	case game.Won:
		h.show(h.Paint(good, h.say(sayWon, turn.Points)))
		h.showSolutions(sayOther, sayOthers, otherSolutions(turn.Last))
	case game.Declared:
		h.show(h.Paint(good, h.say(sayDeclared, turn.Last.Answer.Value(), turn.Points)))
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
	rules := h.round.Dealer.Game.Rules
	h.show(h.say(sayHowToType, sampleAnswer(rules), sampleStep(rules.Ops)))
	h.show(h.say(sayCommands))
	if h.round.Mode.HasHints() {
		h.show(h.say(sayHintHelp))
	}
	if h.round.Scoring == game.ByDistance {
		h.show(h.say(sayDeclareHelp))
	}
}

func (h *host) showHand() {
	r := h.round
	heading := h.say(sayHand, r.Played+1)
	if r.Hands > 1 {
		heading = h.say(sayHandOf, r.Played+1, r.Hands)
	}
	if r.Hand.Level != "" && r.Dealer.Outcome != make24.Mixed { // a level would give away that there is a solution
		heading += h.say(sayLevel, h.say(phrase.Levels[r.Hand.Level]))
	}
	h.show("")
	h.show(h.Paint(faint, heading+h.say(sayStanding, r.Score, r.Streak)))
	h.showTable()
}

// showTable draws the cards, and repeats the hints that were given for them.
func (h *host) showTable() {
	position := h.round.Hand.Position
	var top, middle, bottom string
	for _, card := range position.Hand() {
		text := fmt.Sprintf(" %2s ", game.Face(card))
		edge := strings.Repeat("─", len(text))
		ink := made
		if game.IsDealt(card) {
			ink = bold
		}
		top += " ┌" + edge + "┐"
		middle += " │" + h.Paint(ink, text) + "│"
		bottom += " └" + edge + "┘"
	}
	h.show(top)
	h.show(middle + "  " + h.say(sayMake, h.Paint(bold, position.Puzzle().Target.String())))
	h.show(bottom)
	for _, hint := range h.round.Hand.Hints {
		if hint.Fits(position) {
			h.show(h.say(sayHint, h.round.Hand.HintText(hint, h.lang)))
		}
	}
}

func (h *host) showNearMissOrDeadEnd(outcome game.Outcome) {
	position, miss := h.round.Hand.Position, h.round.NearMiss()
	switch {
	case miss != nil && len(position.Values()) == 1:
		h.show(h.say(sayNearLast, miss.Card.Value(), miss.Away, miss.Points))
	case miss != nil:
		h.show(h.say(sayNear, miss.Card.Value(), miss.Away, miss.Points))
	case outcome == game.Stuck:
		h.show(h.Paint(bad, h.say(sayStuck, position.Values()[0], position.Puzzle().Target)))
	}
}

func (h *host) showFault(v make24.Verdict, answer string) {
	h.show(h.Paint(bad, h.say(sayNotYet, phrase.Printable(v.Text(h.lang)))))
	if v.Reason == make24.ReasonSyntax && v.Offset >= 0 {
		for _, line := range PointAt(answer, &v.Offset) {
			h.show(line)
		}
	}
}

func (h *host) showTimeIsUp(ctx context.Context) error {
	h.show(h.Paint(bad, h.say(sayTimeIsUp)))
	review, err := h.round.Review(ctx)
	if err != nil {
		return err
	}
	h.showReview(review)
	return nil
}

func (h *host) showReview(review *game.Review) {
	if len(review.Solutions) == 0 {
		h.show(review.Puzzle.Rules.NoSolutionText(h.lang))
	}
	h.showSolutions(saySolution, saySolutions, review.Solutions)
}

func otherSolutions(review *game.Review) []make24.Expr {
	return slices.DeleteFunc(slices.Clone(review.Solutions), func(e make24.Expr) bool {
		return review.Answer != nil && review.Puzzle.Rules.SameSolution(*review.Answer, e)
	})
}

func (h *host) showSolutions(one, several phrase.Phrase, solutions []make24.Expr) {
	switch len(solutions) {
	case 0:
		return
	case 1:
		h.show(h.say(one))
	default:
		h.show(h.say(several))
	}
	for _, e := range solutions[:min(len(solutions), game.MaxSolutionsShown)] {
		h.show(Indent + e.Pretty())
	}
	if len(solutions) > game.MaxSolutionsShown {
		h.show(Indent + h.say(sayAndMore, len(solutions)-game.MaxSolutionsShown))
	}
}

// A sample shows an operator at work, with a result that is even and positive where it can be.
type sample struct {
	op         make24.Op
	step, next string // next puts the operator to what comes before
}

var samples = []sample{
	{make24.Add, "8 + 4", " + 2"},
	{make24.Sub, "8 - 4", " - 2"},
	{make24.Div, "8 / 4", " / 2"},
	{make24.Pow, "4 ^ 2", " ^ 2"},
	{make24.Mul, "8 * 4", " * 2"},
	{make24.Sqrt, "sqrt(16)", ""},
	{make24.Factorial, "3!", ""},
	{make24.DoubleFactorial, "4!!", ""},
	{make24.Neg, "-(4)", ""},
}

func allowedSamples(ops make24.OpSet) []sample {
	return slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return !ops.Has(s.op) })
}

// sampleStep returns a step that uses an allowed operator.
func sampleStep(ops make24.OpSet) string { return allowedSamples(ops)[0].step }

// sampleAnswer returns that step and, if the operators allow, another; and then one for each required operator that is missing.
func sampleAnswer(rules make24.Rules) string {
	allowed := allowedSamples(rules.Ops)
	first, second := allowed[0], allowed[0]
	if first.next == "" {
		return first.step
	}
	for _, s := range allowed {
		if s.next != "" {
			second = s
		}
	}
	answer := "(" + first.step + ")" + second.next
	if pairs, isLimited := rules.Brackets.Pairs(); isLimited && pairs == 0 {
		answer = first.step + second.next
	}
	for _, s := range allowed {
		switch {
		case !rules.Require.Has(s.op), s == first, s == second:
		case s.next != "":
			answer += s.next
		default:
			answer += " " + first.op.String() + " " + s.step
		}
	}
	return answer
}

// The words of the terminal game. Faults, hints and rules come from the library's catalogues.
var (
	sayHowToType = phrase.New("Type an answer such as %s, or one step at a time, such as %s.",
		"请输入算式，例如 %s；也可以一次输入一步，例如 %s。")
	sayCommands = phrase.New(`You can also type undo, "no solution", skip, help or quit.`,
		"还可以输入：撤销、无解、跳过、帮助、退出。")
	sayHintHelp = phrase.New("Type hint for a hint, which takes 1 point off the hand.",
		"输入“提示”可以得到提示，每条扣本题 1 分。")
	sayDeclareHelp = phrase.New("The target scores 10. Type declare to settle for a number within 5 of it (7 points) or within 10 (5 points).",
		"算出目标得 10 分。也可以输入“报数”：相差不超过 5 得 7 分，不超过 10 得 5 分。")
	sayHand     = phrase.New("Hand %d", "第 %d 题")
	sayHandOf   = phrase.New("Hand %d of %d", "第 %d 题，共 %d 题")
	sayLevel    = phrase.New(" (%s)", "（%s）")
	sayStanding = phrase.New("   Score %d   Streak %d", "   得分 %d   连对 %d")
	sayMake     = phrase.New("make %s", "算出 %s")
	sayNotYet   = phrase.New("Not yet: %s.", "还不对：%s。")
	sayStuck    = phrase.New("That makes %v, not %v. Type undo to take a step back.",
		"结果是 %v，不是 %v。输入“撤销”可以退回一步。")
	sayNear = phrase.New("%v is %v away. Type declare for %d points, or play on.",
		"%v 与目标差 %v。输入“报数”得 %d 分，也可以继续。")
	sayNearLast = phrase.New("%v is %v away. Type declare for %d points, or undo.",
		"%v 与目标差 %v。输入“报数”得 %d 分，也可以撤销。")
	sayDeclarations  = phrase.New("Near misses declared: %d.", "报数 %d 题。")
	sayNotNear       = phrase.New("No number on the table is within 10 of the target.", "桌上没有与目标相差 10 以内的数。")
	sayNoDeclaring   = phrase.New("Only Countdown scores a near miss.", "只有 Countdown 玩法可以报数。")
	sayNothingToUndo = phrase.New("There is no step to take back.", "没有可以撤销的步骤。")
	sayHint          = phrase.New("Hint: %s", "提示：%s")
	sayHintCost      = phrase.New("  (the hand is now worth %d)", "（本题现在值 %d 分）")
	sayNoHints       = phrase.New("Hints are for practice: make24 play practice",
		"练习模式才有提示：make24 play practice")
	sayNoMoreHints = phrase.New("No more hints here. Type skip to give up the hand and see the solution.",
		"没有更多提示了。输入“跳过”会放弃本题并显示解法。")
	sayWon       = phrase.New("Correct! +%d", "答对了！+%d")
	sayDeclared  = phrase.New("Declared %v. +%d", "已报 %v。+%d")
	saySolution  = phrase.New("Solution:", "解法：")
	saySolutions = phrase.New("Solutions:", "解法：")
	sayOther     = phrase.New("Other solution:", "另一种解法：")
	sayOthers    = phrase.New("Other solutions:", "其他解法：")
	sayAndMore   = phrase.New("and %d more", "还有 %d 种")
	sayTimeIsUp  = phrase.New("Time is up.", "时间到。")
	sayTally     = phrase.New("Solved %d of %d. Score %d, best streak %d.",
		"共 %[2]d 题，答对 %[1]d 题。得分 %[3]d，最多连对 %[4]d 题。")
)
