package make24_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	. "example.com/make24"

	"example.com/make24/internal/small"
	"example.com/make24/internal/tiles"
)

// A wrong solution is caught when it is replayed, but a missed one looks like a proof. So these
// tests plant a solution: they build a random legal expression, and every search must find its value.

// A planter builds expressions. Random ones seldom have a part that makes 0, 1 or a repeated value, so it favours those.
type planter struct {
	*rand.Rand
	rules Rules
	bits  int  // of a fresh number, at most
	odd   bool // numbers may be negative or fractional

	special []string // numbers to use now and then
	isTight bool     // it adds rules on the whole expression
}

// plant returns a puzzle of the given size, and a solution. Unless the order is fixed, the numbers are shuffled.
func (g *planter) plant(t testing.TB, size int) (Puzzle, *slowTree) {
	used := size
	if g.rules.AllowUnused && g.IntN(2) == 0 {
		used = 1 + g.IntN(size)
	}
	solution := g.tree(used)
	p := Puzzle{Target: FromBig(solution.value), Rules: g.rules}
	if g.isTight { // the rules ask for just what this solution has, so that few others keep them
		var used uint
		for _, op := range everyOp {
			used |= uint(oneIf(slowUses(solution, op) && g.IntN(4) > 0)) << op
		}
		p.Rules = withExprRules(p.Rules, max(slowBrackets(solution), g.IntN(8)-4), used)
	}
	for _, text := range solution.givenNumbers() {
		p.Numbers = append(p.Numbers, rat(t, text))
	}
	for len(p.Numbers) < size {
		p.Numbers = slices.Insert(p.Numbers, g.IntN(len(p.Numbers)+1), rat(t, g.fresh()))
	}
	if !g.rules.InOrder {
		g.Shuffle(size, func(i, j int) { p.Numbers[i], p.Numbers[j] = p.Numbers[j], p.Numbers[i] })
	}
	return p, solution
}

func (t *slowTree) givenNumbers() []string {
	switch {
	case t == nil:
		return nil
	case t.op == Number:
		return strings.Fields(strings.ReplaceAll(t.text, ".", ""))
	}
	return append(t.left.givenNumbers(), t.right.givenNumbers()...)
}

func (g *planter) fresh() string {
	x := new(big.Rat).SetInt64(1 + g.Int64N(1<<g.bits))
	switch n := g.IntN(24); {
	case n == 0 && g.rules != Countdown().Rules:
		return "0"
	case n >= 24-len(g.special):
		return g.special[23-n]
	case n == 1:
		return "1"
	case n < 7 && g.odd && !g.rules.NoNegatives:
		x.Neg(x)
	case n < 10 && g.odd && !g.rules.NoFractions:
		x.Quo(x, big.NewRat(2+g.Int64N(5), 1))
	}
	return x.RatString()
}

func (g *planter) tree(size int) *slowTree {
	var t *slowTree
	for t == nil {
		if size == 1 || g.rules.Join && size <= 3 && g.IntN(3) == 0 {
			t = g.numeral(size)
		} else {
			t = g.step(size)
		}
	}
	for range g.IntN(4) {
		next := slowStep(g.rules, slowUnary[g.IntN(len(slowUnary))], t, nil)
		if next != nil && next.value.Cmp(t.value) != 0 && (next.op != Neg || t.op != Neg) {
			t = next
		}
	}
	return t
}

func (g *planter) numeral(size int) *slowTree {
	var pieces []string
	for range size {
		pieces = append(pieces, g.fresh())
	}
	if g.rules.Point && g.IntN(3) == 0 {
		pieces = slices.Insert(pieces, g.IntN(size), ".")
		if g.rules.Repeating && g.IntN(2) == 0 {
			pieces = slowRepeat(pieces)
		}
	}
	return slowNumber(g.rules, pieces...)
}

// step returns a random step, or nil if none of a few tries is legal.
func (g *planter) step(size int) *slowTree {
	few := 1 + g.IntN(size/2)
	x := g.tree(size - few)
	for range 20 {
		y, op := g.tree(few), slowBinary[g.IntN(len(slowBinary))]
		twin := slowNumber(g.rules, x.value.RatString())
		switch n := g.IntN(6); {
		case few > 1:
		case n < 2 && len(twin.text) < 30:
			y, op = twin, []Op{Sub, Div, op}[g.IntN(3)]
		case n < 4 && (op == Pow || op == Div && g.rules.NoFractions): // or there would seldom be one
			y = slowNumber(g.rules, strconv.Itoa(1+g.IntN(4)))
		}
		left, right := x, y
		if g.IntN(2) == 0 {
			left, right = y, x
		}
		if t := slowStep(g.rules, op, left, right); t != nil {
			return t
		}
	}
	return nil
}

// A plot is a kind of puzzle to plant in, chosen to reach one search, and a little beyond it.
type plot struct {
	name  string
	count int // of puzzles in a plain test run
	sow   func(g *planter) (size int)
}

var plots = []plot{
	{"small", 2000, func(g *planter) int {
		g.rules = Rules{NoFractions: g.IntN(3) == 0, NoNegatives: g.IntN(3) == 0}
		g.bits = 2 + g.IntN(11)
		return []int{3, 4, 4, 4, 5, 5, 5, 5, 5, 5}[g.IntN(10)]
	}},
	{"tiles", 300, func(g *planter) int {
		g.rules = Countdown().Rules
		size := 1 + g.IntN(tiles.MaxTiles+1)
		g.bits = []int{4, 7, (tiles.MaxBits + 6) / size}[g.IntN(3)]
		return size
	}},
	{"arithmetic", 150, func(g *planter) int {
		g.rules = g.anyRules(uint(1+g.IntN(15)) << Add)
		g.bits = []int{2, 4, 7, 20, 62}[g.IntN(5)]
		if g.bits > 7 {
			return 1 + g.IntN(5)
		}
		return 1 + g.IntN(7)
	}},
	{"in order", 120, func(g *planter) int {
		g.rules = g.anyRules(classicBits)
		g.rules.InOrder, g.rules.Join, g.bits = true, g.IntN(2) == 0, 3
		return 1 + g.IntN(7)
	}},
	{"every rule", 400, func(g *planter) int {
		g.rules = g.anyRules(uint(g.Uint32()) | 1<<(Add+Op(g.IntN(5))))
		g.rules.InOrder, g.rules.Join, g.rules.Point = g.IntN(3) == 0, g.IntN(3) == 0, g.IntN(3) == 0
		g.rules.Repeating, g.bits = g.rules.Point && g.IntN(2) == 0, 2+g.IntN(3)
		return 1 + g.IntN(max(3, 6-Extras(g.rules)))
	}},
	{"wide and long", 12, func(g *planter) int { // long enough for the table to screen its look-ups, and to build sets that it had not planned
		g.rules = Rules{InOrder: g.IntN(2) == 0, Join: g.IntN(2) == 0, Ops: opsOf(classicBits | 1<<(Pow+Op(g.IntN(len(everyOp)-4))))}
		g.bits = 4
		return 6 + 2*oneIf(g.rules.InOrder)
	}},
	{"whole expression", 200, func(g *planter) int {
		g.rules, g.isTight, g.bits = g.anyRules(classicBits|uint(g.Uint32()&g.Uint32())), true, 2+g.IntN(3)
		g.rules.InOrder, g.rules.Join = g.IntN(3) == 0, g.IntN(4) == 0
		return 1 + g.IntN(max(3, 6-2*Extras(g.rules)))
	}},
}

func (g *planter) anyRules(ops uint) Rules {
	return Rules{AllowUnused: g.IntN(3) == 0, NoFractions: g.IntN(3) == 0, NoNegatives: g.IntN(3) == 0, Ops: opsOf(ops)}
}

func (k plot) plant(t testing.TB, seed uint64) (Puzzle, *slowTree) {
	g := &planter{Rand: rand.New(rand.NewPCG(seed, 24))}
	g.odd = g.IntN(3) == 0
	size := k.sow(g)
	for {
		if p, solution := g.plant(t, size); len(p.Target.String()) <= maxDigits {
			return p, solution
		}
	}
}

func TestPlantedSolutions(t *testing.T) {
	for _, k := range plots {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(orSlow(k.count, 4*k.count)) {
				p, solution := k.plant(t, seed)
				checkPlanted(t, p, solution)
			}
		})
	}
}

func FuzzPlantedSolutions(f *testing.F) {
	for i := range plots {
		f.Add(uint8(i), uint64(1e6))
	}
	f.Fuzz(func(t *testing.T, choice uint8, seed uint64) {
		p, solution := plots[int(choice)%len(plots)].plant(t, seed)
		checkPlanted(t, p, solution)
	})
}

// The plots must hold puzzles that are just within each fast search's limits, and just past them.
func TestPlotsReachTheLimits(t *testing.T) {
	for i, c := range []struct {
		by           Search
		size, bitLen int
	}{{SmallSearch, small.MaxCards, small.MaxBits}, {TileSearch, tiles.MaxTiles, tiles.MaxBits}} {
		var atSize, atBits, pastBits bool
		for seed := range uint64(plots[i].count) {
			p, _ := plots[i].plant(t, seed)
			bitLen := TotalBitLen(p.Numbers)
			if c.by == SmallSearch {
				bitLen += TotalBitLen([]Rat{p.Target})
			}
			takes := c.by.Takes(p)
			atSize = atSize || takes && len(p.Numbers) == c.size
			atBits = atBits || takes && bitLen == c.bitLen
			pastBits = pastBits || bitLen == c.bitLen+1
			if takes && (bitLen > c.bitLen || len(p.Numbers) > c.size) {
				t.Errorf("search %d takes %s", c.by, describe(p))
			}
		}
		if !atSize || !atBits || !pastBits {
			t.Errorf("%s: at its size %v, at its height %v, past that %v; want all", plots[i].name, atSize, atBits, pastBits)
		}
	}
}

// checkPlanted puts each question to each search that takes it.
func checkPlanted(t *testing.T, p Puzzle, planted *slowTree) {
	fail := func(what string, got any, err error) {
		t.Helper()
		t.Fatalf("%s: %s gives %v, %v; but %v is a solution", describe(p), what, got, err, planted)
	}
	found := func(what string, e Expr, err error) {
		t.Helper()
		if err != nil || !e.Value().Equal(p.Target) || len(e.Numbers()) > max(planted.size, len(p.Numbers)*oneIf(len(p.Numbers) > maxMinimized)) {
			fail(what, e, err)
		}
		checkLegal(t, p, e)
	}
	ctx, n := t.Context(), len(p.Numbers)
	e, err := Solve(ctx, p)
	found("Solve", e, err)
	for by := range TableSearch + 1 {
		if by.Takes(p) && (by != TableSearch || n <= 6 || p.Rules.InOrder) {
			e, err := by.Solve(ctx, p)
			found("search "+strconv.Itoa(int(by)), e, err)
		}
	}
	if n <= 4-Extras(p.Rules)/2 {
		for _, engine := range engines[:2] {
			if e, err := engine.Solve(ctx, p); engine.name != "postfix" || !errors.Is(err, errors.ErrUnsupported) {
				found(engine.name, e, err)
			}
		}
	}

	if n > 5 && Extras(p.Rules) > oneIf(p.Rules.Join && p.Rules.InOrder) {
		return // past the limits of the other questions
	}
	isQuick := n <= 4 || n <= 6 && Extras(p.Rules) == 0 && TotalBitLen(p.Numbers)%8 == 0
	if isQuick && n <= 5-Extras(p.Rules)/2 {
		solutions, err := Solutions(ctx, p)
		want := slowTexts(planted, p.Rules.InOrder)
		if !slices.ContainsFunc(solutions, func(e Expr) bool { return shareAny(want, slowTexts(slowTreeOf(p.Rules, e), p.Rules.InOrder)) }) {
			fail("Solutions", solutions, err)
		}
		e, err := Simplest(ctx, p)
		found("Simplest", e, err)
	}
	if !isQuick && !TileSearch.Takes(p) && !p.Rules.InOrder {
		return
	}

	for _, offset := range []string{"1", "-1/1000003"} {
		near := p
		near.Target = p.Target.Add(rat(t, offset))
		if len(near.Target.String()) > maxDigits {
			continue
		}
		e, err := Closest(ctx, near)
		if err != nil || e.Value().Sub(near.Target).Abs().Cmp(rat(t, offset).Abs()) > 0 {
			fail("Closest to "+near.Target.String(), e, err)
		}
		checkLegal(t, p, e)
		if n > 6 {
			break // the second is for the table, which takes too long
		}
	}
	if value, ok := p.Target.Int64(); ok && value > -1<<62 && value < 1<<62 {
		if reached, err := Reach(ctx, p, value-value&3, value+3); !slices.Contains(reached, value) {
			fail("Reach", reached, err)
		}
		if n <= 4-Extras(p.Rules)/3 {
			solutions, err := ReachSolutions(ctx, p, value, value)
			if len(solutions) != 1 {
				fail("ReachSolutions", solutions, err)
			}
			found("ReachSolutions", solutions[0], err)
		}
	}
}

// TestEveryQuestionKnowsEveryOperator takes each operator in turn, and each way to write a number. It puts
// every question about the values that a hand makes only with its help, from the least to the greatest.
func TestEveryQuestionKnowsEveryOperator(t *testing.T) {
	extras := map[string]Rules{
		"join":      {Ops: Ops(Add), Join: true},
		"point":     {Ops: Ops(Add, Div), Point: true},
		"repeating": {Ops: Ops(Add, Div), Point: true, Repeating: true},
	}
	for _, op := range everyOp {
		extras[op.String()] = Rules{Ops: Ops(Add, op)}
	}
	for name, rules := range extras {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := Puzzle{Numbers: Ints(4, 7, 9), Rules: rules} // 7 + 9 is a square, and all three make 20!
			planted := slices.DeleteFunc(slowAnswers(p, false), func(s *slowTree) bool { return name != "+" && s.value.Cmp(big.NewRat(20, 1)) == 0 })
			slices.SortFunc(planted, func(x, y *slowTree) int { return x.value.Cmp(y.value) })
			if len(planted) == 0 {
				t.Fatal("the hand makes nothing new")
			}
			const samples = 8
			for i := range samples + 1 {
				solution := planted[i*(len(planted)-1)/samples]
				p.Target = FromBig(solution.value)
				checkPlanted(t, p, solution)
				checkOtherQuestions(t, p)
			}
		})
	}
}

// checkOtherQuestions puts those questions that checkPlanted leaves out to a puzzle that has a solution.
func checkOtherQuestions(t *testing.T, p Puzzle) {
	ctx := t.Context()
	count := 0
	for e, err := range Expressions(ctx, p) {
		if count++; err != nil {
			t.Fatalf("%s: Expressions: %v", describe(p), err)
		}
		checkLegal(t, p, e)
		checkAccepted(t, p, e)
		if again, err := Parse(e.String()); err != nil || !again.Value().Equal(p.Target) {
			t.Errorf("%s: %v is parsed as %v, %v", describe(p), e, again, err)
		}
	}
	if _, err := Rate(ctx, p); err != nil || count == 0 {
		t.Errorf("%s: Rate gives %v, and Expressions yields %d", describe(p), err, count)
	}
	for pos := startOf(t, p); !pos.Won(); {
		hints, err := pos.Hints(ctx)
		i := slices.IndexFunc(hints, func(h Hint) bool { return h.Kind == HintStep })
		if err == nil && len(hints) == 1 && hints[0].Kind == HintSolution { // one move is left
			return
		}
		if err != nil || i < 0 || len(pos.Moves()) > 20 {
			t.Fatalf("%s: after %v, the hints are %v, %v", describe(p), pos.Moves(), hints, err)
		}
		next := play(t, pos, hints[i].Move)
		isOffered := func(m Move) bool {
			return slices.EqualFunc(play(t, pos, m).Hand(), next.Hand(), func(e, f Expr) bool { return e.Value().Equal(f.Value()) })
		}
		if len(hints[i].Move.Places) == 1 && !slices.ContainsFunc(slices.Collect(pos.LegalMoves()), isOffered) {
			t.Errorf("%s: LegalMoves lacks %v", describe(p), hints[i].Move)
		}
		pos = next
	}
}

// TestEveryOperatorIsWhole checks what is said of each operator, and what the searches take for granted.
func TestEveryOperatorIsWhole(t *testing.T) {
	for _, op := range everyOp {
		rules := Rules{Ops: Ops(op), Require: Require(op)}
		var again struct {
			Rules   Rules
			Op, Old Op
		}
		data, _ := json.Marshal(rules)
		stored := fmt.Sprintf(`{"Rules":%s,"Op":"%v","Old":%d}`, data, op, op)
		if err := json.Unmarshal([]byte(stored), &again); err != nil || again.Rules != rules || again.Op != op || again.Old != op || !again.Rules.Require.Has(op) {
			t.Errorf("%s is read as %+v, %v", stored, again, err)
		}
		for lang := range Language(len(Catalogues)) {
			if text := rules.Describe(lang) + "\n" + rules.NoSolutionText(lang); strings.Contains(text, "\n\n") || strings.Contains(text, "()") {
				t.Errorf("a sentence about %v is missing from %q", op, text)
			}
		}
		for _, fraction := range []string{"1/4", "9/4", "-1/2"} {
			x := slowNumber(rules, fraction)
			if y := slowStep(rules, op, x, x); op.Operands() == 1 && y != nil && y.value.IsInt() {
				t.Errorf("%v makes an integer of %s, which OpSet.leadsTo does not allow for", op, fraction)
			}
		}
	}
}

func shareAny(xs, ys []string) bool {
	return slices.ContainsFunc(xs, func(x string) bool { return slices.Contains(ys, x) })
}
