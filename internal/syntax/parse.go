package syntax

// Options say what [Parse] takes.
type Options struct {
	MaxBytes   int
	MaxTokens  int // bounds the depth of the tree
	MaxNesting int // of brackets

	Pieces    bool // a numeral may be in pieces, set apart by underscores: 4_4, ._4
	BareSteps bool // a step of a list may leave out its result

	NoFactorials      bool // the puzzle has none, so a full-width ！ that closes a step is punctuation
	NoDoubleFactorial bool // the puzzle has none, so 3!! is (3!)!
	NoNegation        bool // the puzzle has neither negation nor a negative number
}

// Parse reads an answer. With an error, it returns the steps that were complete before it.
func Parse(text string, options Options) (Answer, *Error) { return new(Parser).Parse(text, options) }

// Parse is the function [Parse], but overwrites the last tree that p made, to use its memory again.
//
//	answer = step { break step }
func (p *Parser) Parse(text string, options Options) (Answer, *Error) {
	*p = Parser{options: options, text: text, tokens: p.tokens[:0], nodes: p.nodes[:0], sides: p.sides[:0], steps: p.steps[:0]}
	if len(text) > options.MaxBytes {
		return Answer{Text: text}, &Error{Code: TooLong, Offset: options.MaxBytes, Limit: options.MaxBytes}
	}
	tokens, lexError := lex(p.tokens, text, options)
	p.tokens = tokens
	p.moveTo(0)
	for {
		step := p.step()
		isLast := p.next.kind == endToken
		if !isLast && p.next.kind != breakToken {
			p.fail(NeedsOperator, "")
		}
		if len(step.Sides) == 1 && !options.BareSteps && (len(p.steps) > 0 || !isLast) {
			p.fail(NeedsResult, "")
		}
		switch {
		case p.err != nil && (lexError == nil || p.err.Offset < lexError.Offset):
			return Answer{text, p.steps}, p.err
		case p.err != nil, isLast && lexError != nil: // the tokens stop short at the lexer's error
			return Answer{text, p.steps}, lexError
		}
		p.steps = append(p.steps, step)
		if isLast {
			return Answer{text, p.steps}, nil
		}
		p.advance()
	}
}

// A Parser builds trees by recursive descent. After an error, it skips to the end. The zero value is ready for use.
type Parser struct {
	options Options
	text    string
	tokens  []token
	at      int
	next    token // the one at that index
	err     *Error

	nodes   []Node
	sides   []Side
	steps   []Step
	weight  int32 // of this side so far
	hasRoot bool  // likewise
}

func (p *Parser) moveTo(at int) { p.at, p.next = at, p.tokens[at] }

func (p *Parser) advance() token {
	t := p.next
	p.moveTo(p.at + 1)
	return t
}

// fail reports an error at the next token, unless there is an earlier one. The bracket, if any, is the one that was due.
func (p *Parser) fail(code Code, bracket string) {
	if p.err != nil {
		return
	}
	t := p.next
	p.err = &Error{Code: code, Offset: int(t.start), Found: p.text[t.start:t.end], Bracket: bracket}
	if t.kind == breakToken && t.start == t.end {
		p.err.Found = "\n"
	}
	p.moveTo(len(p.tokens) - 1)
}

// node returns a node that reaches from start to the end of the last token read.
func (p *Parser) node(kind Kind, start, sign int32, x, y *Node) *Node {
	p.nodes = append(p.nodes, Node{}) // if that moves them, the tree goes on pointing to the old ones
	n := &p.nodes[len(p.nodes)-1]
	n.Kind, n.Start, n.Sign = kind, start, sign
	n.X, n.Y = x, y
	n.End = p.tokens[max(p.at-1, 0)].end
	return n
}

// missing reports an error, and returns a node to stand for what is not there.
func (p *Parser) missing(code Code, bracket string) *Node {
	p.fail(code, bracket)
	return p.node(Numeral, 0, 0, nil, nil)
}

// step = [ bullet ] sum { "=" sum } [ note ]
func (p *Parser) step() Step {
	if p.next.isDash && p.isBullet() {
		p.advance()
	}
	sidesBefore := len(p.sides)
	p.side(0)
	for p.next.kind == equalsToken {
		p.side(p.advance().start)
	}
	step := Step{Sides: p.sides[sidesBefore:]}
	if p.next.kind == noteToken {
		step.Note = p.note()
	}
	return step
}

func (p *Parser) side(equals int32) {
	p.weight, p.hasRoot = 0, false
	root := p.sum()
	p.sides = append(p.sides, Side{root, equals, p.weight, p.hasRoot})
}

// isBullet reports whether the dash that opens this step is a list mark. It is one in a list of several steps.
// Before a lone step it is a minus, unless the puzzle has no negation and the step nothing to absorb one: - 4*6.
func (p *Parser) isBullet() bool {
	if len(p.steps) > 0 {
		return true
	}
	depth, isFirstSide, mayBeMinus := 0, true, !p.options.NoNegation
	for _, t := range p.tokens[p.at+1:] {
		switch {
		case t.kind == openToken, t.kind == noteToken:
			depth++
		case t.kind == closeToken:
			depth--
		case t.kind == breakToken && depth == 0:
			return true
		case t.kind == equalsToken:
			isFirstSide = false
		case isFirstSide && (t.node == Sub || t.node == Add && depth == 0):
			mayBeMinus = true
		}
	}
	return !mayBeMinus
}

// sum = product { ("+" | "-") product }
func (p *Parser) sum() *Node {
	x := p.product()
	for p.next.node == Add || p.next.node == Sub {
		t := p.advance()
		x = p.node(t.node, x.Start, t.start, x, p.product())
	}
	return x
}

// product = factor { ["*" | "/"] factor }
func (p *Parser) product() *Node {
	x := p.factor()
	for {
		t, kind := p.next, Mul
		switch {
		case t.node == Mul || t.node == Div:
			kind = p.advance().node
		case t.kind == openToken || t.node == Sqrt:
		case (t.kind == numberToken || t.node == Frac) && p.tokens[p.at-1].kind == closeToken:
		default: // side by side, two numbers may be one, and 2\frac{1}{2} a mixed number
			return x
		}
		x = p.node(kind, x.Start, t.start, x, p.factor())
	}
}

// factor = "-" factor | atom { "!" | "!!" } ["^" factor | superscript]
func (p *Parser) factor() *Node {
	if p.next.node == Sub {
		t := p.advance()
		return p.node(Neg, t.start, t.start, p.factor(), nil)
	}
	x := p.atom()
	for p.next.node.IsFactorial() {
		if p.isPunctuation() {
			p.advance()
		} else if x.Kind.IsFactorial() && !p.options.NoDoubleFactorial {
			p.fail(TooManyMarks, "")
		} else {
			t := p.advance()
			p.weight++
			x = p.node(t.node, x.Start, t.start, x, nil)
		}
	}
	switch p.next.node {
	case Pow:
		t := p.advance()
		return p.node(Pow, x.Start, t.start, x, p.factor())
	case Superscript:
		t := p.advance()
		p.weight++
		return p.node(Pow, x.Start, t.start, x, p.node(Superscript, t.start, t.start, nil, nil))
	}
	return x
}

// isPunctuation reports whether the next token, an exclamation mark, only closes the step.
func (p *Parser) isPunctuation() bool {
	after := p.tokens[p.at+1].kind
	return p.options.NoFactorials && p.next.node == Factorial && p.text[p.next.start] != '!' && (after == endToken || after == breakToken || after == noteToken)
}

// atom = number | group | "sqrt" atom | "\frac" argument argument
func (p *Parser) atom() *Node {
	switch t := p.next; {
	case t.kind == openToken:
		return p.group()
	case t.node == Sqrt:
		p.advance()
		p.weight++
		p.hasRoot = true
		return p.node(Sqrt, t.start, t.start, p.atom(), nil)
	case t.node == Frac:
		p.advance()
		return p.node(Frac, t.start, t.start, p.argument(2), p.argument(1))
	}
	return p.number()
}

// argument = group | digit
//
// Without braces, TeX takes one digit for each argument: \frac83 is 8/3. A number with more
// digits than there are arguments left is refused, as its writer may have meant it whole.
func (p *Parser) argument(left int) *Node {
	t := p.next
	if digits := p.text[t.start:t.end]; t.node != Numeral || len(digits) > left || !isDigit(rune(digits[0])) {
		return p.group()
	}
	if p.next.start++; p.next.start == t.end {
		p.advance()
	}
	p.weight++
	digit := &Node{Kind: Numeral, Start: t.start, End: t.start + 1, Sign: t.start}
	return digit.with(Group, digit, nil)
}

func (p *Parser) number() *Node {
	if p.next.kind != numberToken {
		return p.missing(NeedsNumber, "")
	}
	t := p.advance()
	p.weight++
	return p.node(t.node, t.start, t.start, nil, nil)
}

// group = "(" sum ")" | "[" sum "]" | "{" sum "}"
func (p *Parser) group() *Node {
	if p.next.kind != openToken {
		return p.missing(NeedsBracket, "{")
	}
	open := p.advance()
	x := p.sum()
	p.close(open.closer, NeedsOperator)
	return p.node(Group, open.start, open.start, x, nil)
}

func (p *Parser) close(closer byte, otherwise Code) {
	if t := p.next; t.kind == closeToken && t.closer == closer {
		p.advance()
	} else {
		p.fail(otherwise, string(closer))
	}
}

// note = "(left:" (items | "[" items "]") ")"
// items = item { [","] item }
func (p *Parser) note() *Note {
	note := &Note{Start: p.advance().start}
	list := p.next
	if list.kind == openToken {
		p.advance()
	}
	for more := true; more; more = p.next.startsOperand() {
		note.Numbers = append(note.Numbers, p.item())
		if p.next.kind == breakToken {
			p.advance()
		}
	}
	if list.kind == openToken {
		p.close(list.closer, NeedsBracket)
	}
	note.End = p.next.end
	p.close(')', NeedsBracket)
	return note
}

// item = "-" item | number ["/" number]
func (p *Parser) item() *Node {
	if p.next.node == Sub {
		t := p.advance()
		return p.node(Neg, t.start, t.start, p.item(), nil)
	}
	x := p.number()
	if p.next.node == Div {
		t := p.advance()
		return p.node(Div, x.Start, t.start, x, p.number())
	}
	return x
}
