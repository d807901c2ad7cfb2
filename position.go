package make24

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"

	"example.com/make24/internal/reply"
	"example.com/make24/internal/syntax"
)

// A Position is a puzzle in mid-game: the values in hand, and the moves that made them.
// It is immutable, so a move returns a new one. Get the first from [Start].
// The zero value has no puzzle and an empty hand.
type Position struct {
	puzzle   Puzzle
	settings Settings
	hand     []held

	before *Position // nil at the start
	move   Move      // that led from there to here
	played int       // the count of moves
}

// maxMoves bounds a game, which roots and negations could draw out for ever.
const maxMoves = 200

// Start returns the position in which p begins. The error is for a bad puzzle.
func Start(p Puzzle) (Position, error) {
	if err := p.validate(); err != nil {
		return Position{}, err
	}
	p.Numbers = slices.Clone(p.Numbers)
	return Position{puzzle: p, hand: appendDealt(nil, p.Numbers)}, nil
}

// WithSettings returns pos with settings for its searches, and for the searches of the positions that follow from it.
func (pos Position) WithSettings(s Settings) Position {
	pos.settings = s
	return pos
}

// Puzzle returns the puzzle as it was at the start.
func (pos Position) Puzzle() Puzzle {
	p := pos.puzzle
	p.Numbers = slices.Clone(p.Numbers)
	return p
}

// Hand returns one expression for each value that is now on the table, which shows how that value was made.
// For the puzzle as it was dealt, see [Position.Puzzle].
//
// At the start the values are the puzzle's numbers, in order.
// The result of a move replaces its first operand, and the others are taken
// out. Under a fixed order, so are any unused values between them, which could no longer be used.
func (pos Position) Hand() []Expr {
	hand := make([]Expr, len(pos.hand))
	for i, h := range pos.hand {
		hand[i] = h.expr
	}
	return hand
}

// Values returns the value of each expression of [Position.Hand].
func (pos Position) Values() []Rat { return valuesOf(pos.hand) }

// Moves returns the moves that have been played, from the first.
func (pos Position) Moves() []Move {
	moves := make([]Move, pos.played)
	for p := &pos; p.before != nil; p = p.before {
		moves[p.played-1] = p.move.clone()
	}
	return moves
}

// Undo returns the position before the last move, or pos itself if it is the start.
func (pos Position) Undo() Position {
	if pos.before == nil {
		return pos
	}
	return pos.before.WithSettings(pos.settings)
}

func (pos Position) start() Position {
	for pos.before != nil {
		pos = pos.Undo()
	}
	return pos
}

// Won reports whether the target is in hand, made with every required operator and, unless numbers may go unused, with every number.
func (pos Position) Won() bool { return pos.puzzle.isWonBy(pos.hand) }

func (p Puzzle) isWonBy(hand []held) bool {
	isTarget := func(h held) bool {
		return h.expr.value.Equal(p.Target) && p.Rules.judgeOutline(p.Rules.outline(h.expr)) == legal
	}
	return (len(hand) == 1 || p.Rules.AllowUnused) && slices.ContainsFunc(hand, isTarget)
}

// Winnable reports whether pos is won, or further moves can win it. False is a proof; a search that is cut short gives an error.
func (pos Position) Winnable(ctx context.Context) (bool, error) {
	if err := pos.puzzle.validate(); err != nil {
		return false, err
	}
	return pos.canWinWith(ctx, pos.hand)
}

func (pos Position) canWinWith(ctx context.Context, hand []held) (bool, error) {
	if pos.puzzle.isWonBy(hand) {
		return true, nil
	}
	_, err := pos.settings.solve(ctx, pos.problemOf(hand))
	if errors.Is(err, ErrNoSolution) {
		return false, nil
	}
	return err == nil, err
}

// problemOf returns what is left of the puzzle with this hand.
func (pos Position) problemOf(hand []held) problem {
	items, results := make([]Expr, len(hand)), part(0)
	for i, h := range hand {
		items[i] = h.expr
		results |= part(oneIf(h.isResult)) << i
	}
	return pos.puzzle.problemOf(items, results)
}

// A held is a value in hand: a number of the puzzle, or what steps have made of some.
type held struct {
	expr     Expr
	given    uint32 // a bit for each number of the puzzle that has gone into it
	isResult bool
	state    slotState // in a pool; elsewhere, always available
}

type slotState uint8

const (
	available slotState = iota
	taken               // by the step being read
	passed              // under InOrder, it lay between the operands of a step, and can no longer be used
)

// appendDealt appends the hand of a puzzle before any step.
func appendDealt(hand []held, numbers []Rat) []held {
	for i, x := range numbers {
		hand = append(hand, held{expr: number(x), given: 1 << i})
	}
	return hand
}

// isJoinable reports whether h may be joined to another or given a point, under rules that allow that.
func (h held) isJoinable() bool {
	return !h.isResult && h.expr.value.IsInt() && h.expr.value.Sign() >= 0
}

func valuesOf(hand []held) []Rat {
	values := make([]Rat, len(hand))
	for i, h := range hand {
		values[i] = h.expr.value
	}
	return values
}

func ascending(hand []held) []Rat { return slices.SortedFunc(slices.Values(valuesOf(hand)), Rat.Cmp) }

// A Move applies one operator to values in hand. With the Op [Number], it instead writes
// a number with given ones, as Join, Point and Repeating allow: 4.4 is two Places, and Decimals of 1.
// Such a number is written in one move, and is then a result like any other.
//
// In JSON, a move is such as {"op":"*","places":[0,2]}.
type Move struct {
	Op        Op    `json:"op"`                 // in JSON, its sign or "number"
	Places    []int `json:"places"`             // the operands' indexes in [Position.Hand], from the left one
	Decimals  int   `json:"decimals,omitzero"`  // for a Number, how many of its places come after the point
	Repeating bool  `json:"repeating,omitzero"` // for a Number with Decimals, the last digit repeats for ever
}

func (m Move) clone() Move {
	m.Places = slices.Clone(m.Places)
	return m
}

// Play returns the position after a move. If the move is illegal,
// it returns pos itself and a [*Fault], whose code says why.
func (pos Position) Play(m Move) (Position, error) {
	e, f := pos.judge(m)
	if f != nil {
		return pos, f
	}
	return pos.after(m.clone(), e), nil
}

// judge returns the expression that a move makes, or its fault.
func (pos Position) judge(m Move) (Expr, *Fault) {
	if !pos.fits(m) {
		return Expr{}, &Fault{Code: FaultMove}
	}
	if pos.played >= maxMoves {
		return Expr{}, &Fault{Code: FaultTooManyMoves, Limit: maxMoves}
	}
	if f := pos.orderFault(m.Places); f != nil {
		return Expr{}, f
	}
	if m.Op == Number {
		return pos.judgeNumeral(m)
	}
	x, y := pos.hand[m.Places[0]].expr, Expr{}
	if !m.Op.isUnary() {
		y = pos.hand[m.Places[1]].expr
	}
	rules := pos.puzzle.Rules
	value, code := rules.judge(m.Op, x.value, y.value)
	if code != legal {
		return Expr{}, rules.stepFault(m.Op, x.value, y.value, value, code)
	}
	e := node(m.Op, x, y, value)
	e.last.isBare = rules.Brackets.limited // so that 2 * -3 shows no brackets that the limit did not count
	if o := rules.outline(e); !rules.allowsBrackets(o) {
		return Expr{}, rules.outlineFault(o)
	}
	return e, nil
}

// fits reports whether a move names as many different places of the hand as its operator takes.
func (pos Position) fits(m Move) bool {
	for i, place := range m.Places {
		if place < 0 || place >= len(pos.hand) || slices.Contains(m.Places[:i], place) {
			return false
		}
	}
	if m.Op == Number {
		return 0 <= m.Decimals && m.Decimals <= len(m.Places) && len(m.Places)+m.Decimals > 1
	}
	return m.Op < opCount && len(m.Places) == m.Op.Operands() && m.Decimals == 0 && !m.Repeating
}

// orderFault returns the fault of operands that break a fixed order, or nil.
func (pos Position) orderFault(places []int) *Fault {
	rules := pos.puzzle.Rules
	for i := 1; rules.InOrder && i < len(places); i++ {
		early, due := places[i], places[i-1]+1
		switch {
		case early == due, early > due && rules.AllowUnused:
			continue
		case early < due: // the two are the wrong way round
			early, due = places[i-1], places[i]
		}
		f := &Fault{Code: FaultOrder, Got: new(pos.hand[early].expr.value)}
		if want := pos.hand[due].expr.value; !want.Equal(*f.Got) {
			f.Want = &want
		}
		return f
	}
	return nil
}

func (pos Position) judgeNumeral(m Move) (Expr, *Fault) {
	n := numeral{point: noPoint, repeats: m.Repeating}
	for _, place := range m.Places {
		if !pos.hand[place].isJoinable() {
			return Expr{}, &Fault{Code: FaultMove}
		}
		n.numbers = append(n.numbers, pos.hand[place].expr.value)
	}
	if m.Decimals > 0 {
		n.point = len(n.numbers) - m.Decimals
	}
	e, code := pos.puzzle.Rules.judgeSpelling(n)
	switch code {
	case legal:
		return e, nil
	case FaultLeadingZero: // or a repeat without a point
		return Expr{}, &Fault{Code: FaultMove}
	case FaultFraction:
		return Expr{}, &Fault{Code: code, Quote: e.String(), Got: new(e.value)}
	}
	return Expr{}, &Fault{Code: code, Quote: string(n.appendTo(nil, ""))}
}

// after returns the position in which a legal move has made e.
func (pos Position) after(m Move, e Expr) Position {
	first, last := m.Places[0], m.Places[len(m.Places)-1]
	result := held{expr: e, isResult: true}
	for _, place := range m.Places {
		result.given |= pos.hand[place].given
	}
	var hand []held
	for i, h := range pos.hand {
		isPassed := pos.puzzle.Rules.InOrder && first < i && i < last
		switch {
		case i == first:
			hand = append(hand, result)
		case !isPassed && !slices.Contains(m.Places, i):
			hand = append(hand, h)
		}
	}
	return Position{puzzle: pos.puzzle, settings: pos.settings, hand: hand, before: &pos, move: m, played: pos.played + 1}
}

// LegalMoves yields every move that [Position.Play] takes, but for a sum or product with its operands
// swapped. Those that write a Number come last, and under Join they can be very many.
func (pos Position) LegalMoves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for m := range pos.operations() {
			if _, f := pos.judge(m); f == nil && !yield(m) {
				return
			}
		}
		pos.yieldNumerals(nil, yield)
	}
}

// operations yields each way to put one of the puzzle's operators to the hand.
func (pos Position) operations() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for op := range pos.puzzle.Rules.Ops.All() {
			for i := range pos.hand {
				if op.isUnary() && !yield(Move{Op: op, Places: []int{i}}) {
					return
				}
				for j := range pos.hand {
					isNew := i < j || i > j && !op.commutes()
					if !op.isUnary() && isNew && !yield(Move{Op: op, Places: []int{i, j}}) {
						return
					}
				}
			}
		}
	}
}

// yieldNumerals yields the legal Numbers that start with these places and have more, until yield returns false.
func (pos Position) yieldNumerals(start []int, yield func(Move) bool) bool {
	for next := range pos.hand {
		places := append(slices.Clip(start), next)
		mayGrow := len(places) == 1 // a longer Number is legal only if its start is
		for n := range pos.puzzle.Rules.spellings(make([]Rat, len(places))) {
			m := n.move(places)
			if _, f := pos.judge(m); f != nil {
				continue
			}
			mayGrow = true
			if !yield(m.clone()) {
				return false
			}
		}
		if mayGrow && !pos.yieldNumerals(places, yield) {
			return false
		}
	}
	return true
}

// move returns the move that writes n with the numbers at these places.
func (n numeral) move(places []int) Move {
	return Move{Op: Number, Places: places, Decimals: n.decimals(), Repeating: n.repeats}
}

type positionJSON struct {
	Puzzle Puzzle `json:"puzzle"`
	Moves  []Move `json:"moves"`
}

// MarshalJSON writes the puzzle and the moves.
func (pos Position) MarshalJSON() ([]byte, error) {
	if pos.hand == nil {
		return []byte("null"), nil
	}
	return json.Marshal(positionJSON{pos.puzzle, pos.Moves()})
}

// UnmarshalJSON plays the stored moves again, and so refuses a position that the rules could
// not reach. It keeps the settings that pos has. A null leaves pos as it is.
func (pos *Position) UnmarshalJSON(data []byte) error {
	var stored *positionJSON
	if err := json.Unmarshal(data, &stored); err != nil || stored == nil {
		return err
	}
	next, err := Start(stored.Puzzle)
	if err != nil {
		return err
	}
	for i, m := range stored.Moves {
		next, err = next.Play(m)
		if err != nil {
			return fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	*pos = next.WithSettings(pos.settings)
	return nil
}

// Enter takes what a player types, in any notation that [Check] reads: steps with or without their results,
// an answer that uses the values in hand, a whole answer from the puzzle's own numbers, or "no solution".
// Each operator is one move. The error is as for Check, and the verdict says how things stand:
//
//   - Correct: the puzzle is done. The position is won, or else the puzzle has no solution, as was claimed.
//   - [ReasonUnfinished]: the steps are legal, and the game goes on from the position returned.
//     The player has made no mistake, and the Fault only says what is left.
//   - [FaultTarget]: the steps are legal, but end in a lone value that cannot become the target.
//     The position returned has that value; a game will rather keep pos, and let the player try again.
//   - Any other fault: the position returned is pos, and the verdict is not Evaluated.
//
// A whole answer from the puzzle's own numbers starts afresh: its moves replace those made so far.
// The text has one value, as for Check. If it can use the numbers in several legal ways, Enter takes one from which the game can be won.
func (pos Position) Enter(ctx context.Context, text string) (Position, Verdict, error) {
	if err := cmp.Or(pos.puzzle.validate(), ctx.Err()); err != nil {
		return pos, Verdict{}, err
	}
	tree, syntaxError := pos.parse(ctx, text, true)
	if syntaxError != nil {
		v, err := pos.settings.checkUnparsed(ctx, pos.puzzle, tree, syntaxError)
		return pos, v, err
	}
	next, v, err := pos.enter(ctx, tree)
	if err != nil || v.Correct || pos.before == nil {
		return next, v, err
	}
	afresh, whole, err := pos.start().enter(ctx, tree)
	if err != nil {
		return pos, Verdict{}, err
	}
	isMade := func(x Rat) bool {
		return slices.ContainsFunc(pos.hand, func(h held) bool { return h.isResult && h.expr.value.Equal(x) })
	}
	switch {
	case whole.Correct || v.Reason == ReasonNumbers && whole.Fault.Code == FaultTarget:
		return afresh, whole, nil
	case v.Reason == ReasonNumbers && whole.Reason != ReasonUnfinished && !slices.ContainsFunc(whole.Extra, isMade):
		return pos, whole, nil // it uses no result of a move, so it was meant to start afresh, and is wrong even so
	}
	return next, v, nil
}

// parse returns the tree of a text, with its meaning fixed. The puzzle's numbers count as in hand beside
// the values of pos, so that the text has the same value whether it goes on or starts afresh.
func (pos Position) parse(ctx context.Context, text string, bareSteps bool) (syntax.Answer, *syntax.Error) {
	inHand := append(pos.Values(), pos.puzzle.Numbers...)
	options := answerOptions(pos.puzzle)
	options.BareSteps = bareSteps
	options.NoNegation = options.NoNegation && !slices.ContainsFunc(inHand, isNegative)
	tree, syntaxError := syntax.Parse(text, options)
	r := newReader(ctx, tree, pos.puzzle.Rules, pos.puzzle.Numbers)
	if r.settle(inHand); r.work.left < 0 && r.work.err == nil {
		return syntax.Answer{Text: text}, &syntax.Error{Code: syntax.TooManyTokens, Offset: noOffset}
	}
	return tree, syntaxError
}

func (pos Position) enter(ctx context.Context, tree syntax.Answer) (Position, Verdict, error) {
	read, err := pos.follow(ctx, tree)
	if err != nil {
		return pos, Verdict{}, err
	}
	if read.fault != nil {
		v := verdictOf(read.fault, read.offset)
		v.Extra = read.pool.extra
		return pos, v.withMessage(), nil
	}
	next := pos
	for i, s := range read.stages {
		r := stepReplay{next, s.result.given}
		if _, f := r.play(s.result.expr); f != nil {
			f.Step = i + 1
			return pos, verdictOf(f, noOffset).withMessage(), nil
		}
		next = r.Position
	}
	result := read.stages[len(read.stages)-1].result.expr
	f, err := next.shortfall(ctx, result)
	if err != nil {
		return pos, Verdict{}, err
	}
	v := verdictOf(f, noOffset)
	if v.Reason == ReasonRule {
		return pos, v.withMessage(), nil
	}
	v.Evaluated, v.Expr, v.Value = true, result, result.value
	return next, v.withMessage(), nil
}

// shortfall returns the fault that keeps legal steps with this result from being a correct answer, or nil.
func (pos Position) shortfall(ctx context.Context, result Expr) (*Fault, error) {
	target, rules := pos.puzzle.Target, pos.puzzle.Rules
	hitsTarget := result.value.Equal(target)
	if pos.Won() && hitsTarget {
		return nil, nil
	}
	if isLone := len(pos.hand) == 1; isLone && !rules.AllowUnused || hitsTarget && rules.AllowUnused {
		winnable, err := pos.Winnable(ctx)
		switch {
		case !winnable && hitsTarget:
			return rules.outlineFault(rules.outline(result)), err
		case !winnable:
			return &Fault{Code: FaultTarget, Got: &result.value, Want: &target}, err
		}
	}
	return &Fault{Code: FaultUnfinished, Left: ascending(pos.hand)}, nil
}

// A stepReplay turns the expression of one typed step into moves.
type stepReplay struct {
	Position
	unclaimed uint32 // the given numbers behind the values that the step took, and that no operand has claimed yet
}

// play makes the moves of e, and returns the given numbers that it takes in.
func (r *stepReplay) play(e Expr) (given uint32, f *Fault) {
	for _, h := range r.hand {
		if h.given&r.unclaimed != 0 && h.expr.last == e.last && h.expr.value.Equal(e.value) {
			r.unclaimed &^= h.given
			return h.given, nil
		}
	}
	m, operands := Move{Op: e.Op()}, e.children()
	if n := e.numeral(); n != nil {
		for _, x := range n.numbers {
			operands = append(slices.Clip(operands), number(x))
		}
		m = n.move(nil)
	}
	if len(operands) == 0 { // to be rid of a leading minus, the reader has reversed a subtraction that was already played
		return 0, &Fault{Code: FaultNegation}
	}
	parts := make([]uint32, len(operands))
	for i, operand := range operands {
		parts[i], f = r.play(operand)
		if f != nil {
			return 0, f
		}
		given |= parts[i]
	}
	for _, part := range parts {
		m.Places = append(m.Places, slices.IndexFunc(r.hand, func(h held) bool { return h.given == part }))
	}
	if _, f := r.judge(m); f != nil {
		return 0, f
	}
	r.Position = r.after(m, e)
	return given, nil
}

// A StepVerdict is the judgement on one step of an answer.
type StepVerdict struct {
	Fault    *Fault `json:"fault,omitzero"` // nil if the step is legal and true; only then are the others filled
	Left     []Rat  `json:"left,omitzero"`  // the values in hand after it, in ascending order
	Winnable bool   `json:"winnable"`       // whether the target can still be made from them
}

// CheckSteps judges each step of an answer that goes on from pos, up to and with the first bad one.
// Here a step is one item of a list, however many operators it has; to judge each operator, replay the
// Moves that [Position.Enter] makes. The steps need not finish the puzzle, so a last one that misses the
// target is only not Winnable. An empty answer, and a claim of no solution, have no steps.
// The error is as for [Check].
func (pos Position) CheckSteps(ctx context.Context, answer string) ([]StepVerdict, error) {
	if err := cmp.Or(pos.puzzle.validate(), ctx.Err()); err != nil {
		return nil, err
	}
	tree, syntaxError := pos.parse(ctx, answer, false)
	if syntaxError != nil && (syntaxError.Code == syntax.Empty || syntaxError.Code != syntax.TooLong && reply.IsClaim(answer)) {
		return nil, nil
	}
	read, err := pos.follow(ctx, tree)
	if err != nil {
		return nil, err
	}
	verdicts := make([]StepVerdict, len(read.stages))
	winnable := false // from the last step back: the hands are smallest there, and a win carries to those before
	for i, s := range slices.Backward(read.stages) {
		if !winnable {
			winnable, err = pos.canWinWith(ctx, s.hand)
			if err != nil {
				return nil, err
			}
		}
		verdicts[i] = StepVerdict{Left: ascending(s.hand), Winnable: winnable}
	}
	switch {
	case read.fault != nil:
		verdicts = append(verdicts, StepVerdict{Fault: read.fault})
	case syntaxError != nil:
		verdicts = append(verdicts, StepVerdict{Fault: syntaxFault(tree, syntaxError)})
	}
	return verdicts, nil
}

// follow returns the reading of some steps that gets furthest from pos. Of several that get to the end, it prefers one that can win.
func (pos Position) follow(ctx context.Context, tree syntax.Answer) (reading, error) {
	r := newReader(ctx, tree, pos.puzzle.Rules, pos.puzzle.Numbers)
	r.hand = pos.hand
	r.byStep = true
	var sound []reading
	var furthest reading
	for range r.readings {
		switch {
		case r.fault == nil:
			sound = append(sound, r.reading)
		case furthest.fault == nil, cmp.Or(r.sound-furthest.sound, r.fault.reason().rank()-furthest.fault.reason().rank()) > 0:
			furthest = r.reading
		}
	}
	switch {
	case r.work.err != nil:
		return reading{}, r.work.err
	case len(sound) > 0:
		return pos.mostPromising(ctx, sound)
	case r.work.isSpent():
		return reading{fault: &Fault{Code: FaultTooComplex}, offset: noOffset}, r.work.err
	case furthest.fault.Code == FaultNumbers:
		furthest.fault.classifyExtra(furthest.pool.extra, append(pos.Values(), pos.puzzle.Numbers...))
	}
	return furthest, nil
}

func (pos Position) mostPromising(ctx context.Context, readings []reading) (reading, error) {
	if len(readings) == 1 {
		return readings[0], nil
	}
	end := func(r reading) []held { return r.stages[len(r.stages)-1].hand }
	if i := slices.IndexFunc(readings, func(r reading) bool { return pos.puzzle.isWonBy(end(r)) }); i >= 0 {
		return readings[i], nil
	}
	for _, r := range readings {
		if winnable, err := pos.canWinWith(ctx, end(r)); winnable || err != nil {
			return r, err
		}
	}
	return readings[0], nil
}
