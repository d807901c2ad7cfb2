package syntax

// Options say what [Parse] takes.
type Options struct {
	MaxBytes   int
	MaxTokens  int // bounds the depth of the tree
	MaxNesting int // of brackets

	Pieces    bool // a numeral may be in pieces, set apart by underscores: 4_4, ._4
	BareSteps bool // a step of a list may leave out its result
}

// Parse reads an answer. With an error, it returns the steps that were complete before it.
//
//	answer = step { break step }
func Parse(text string, options Options) (Answer, *Error) {
	answer := Answer{Text: text}
	if len(text) > options.MaxBytes {
		return answer, &Error{Code: TooLong, Offset: options.MaxBytes, Limit: options.MaxBytes}
	}
	tokens, lexError := lex(text, options)
	p := parser{text: text, tokens: tokens}
	for {
		step := p.step()
		isLast := p.next().kind == endToken
		if !isLast && p.next().kind != breakToken {
			p.fail(NeedsOperator)
		}
		if len(step.Sides) == 1 && !options.BareSteps && (len(answer.Steps) > 0 || !isLast) {
			p.fail(NeedsResult)
		}
		switch {
		case p.err != nil && (lexError == nil || p.err.Offset < lexError.Offset):
			return answer, p.err
		case p.err != nil, isLast && lexError != nil: // the tokens stop short at the lexer's error
			return answer, lexError
		}
		answer.Steps = append(answer.Steps, step)
		if isLast {
			return answer, nil
		}
		p.at++
	}
}

// A parser builds the tree by recursive descent. After an error, it skips to the end.
type parser struct {
	text   string
	tokens []token
	at     int
	err    *Error

	spare  []Node // space for the next nodes
	weight int32  // of this side so far
}

func (p *parser) next() token { return p.tokens[p.at] }

func (p *parser) advance() token {
	p.at++
	return p.tokens[p.at-1]
}

// fail reports an error at the next token, unless there is an earlier one.
func (p *parser) fail(code Code) { p.failFor(code, "") }

func (p *parser) failFor(code Code, bracket string) {
	if p.err != nil {
		return
	}
	t := p.next()
	p.err = &Error{Code: code, Offset: int(t.start), Found: p.text[t.start:t.end], Bracket: bracket}
	if t.kind == breakToken && t.start == t.end {
		p.err.Found = "\n"
	}
	p.at = len(p.tokens) - 1
}

// node returns a node that reaches from start to the end of the last token read.
func (p *parser) node(kind Kind, start, sign int32, x, y *Node) *Node {
	if len(p.spare) == 0 {
		p.spare = make([]Node, len(p.tokens))
	}
	n := &p.spare[0]
	p.spare = p.spare[1:]
	n.Kind, n.Start, n.Sign = kind, start, sign
	n.X, n.Y = x, y
	n.End = p.tokens[max(p.at-1, 0)].end
	return n
}

// missing reports an error, and returns a node to stand for what is not there.
func (p *parser) missing(code Code, bracket string) *Node {
	p.failFor(code, bracket)
	return p.node(Numeral, 0, 0, nil, nil)
}

// step = sum { "=" sum } [ note ]
func (p *parser) step() Step {
	first := p.next()
	step := Step{Sides: append(make([]Side, 0, 2), p.side(0))}
	for p.next().kind == equalsToken {
		step.Sides = append(step.Sides, p.side(p.advance().start))
	}
	if p.err != nil {
		return step
	}
	if first.isDash && len(step.Sides) > 1 { // only an equation can show which the dash is
		step.Dash = step.Sides[0].Root
		for step.Dash.Kind != Neg {
			step.Dash = step.Dash.X
		}
	}
	if last := p.tokens[p.at-1]; last.node == Factorial && p.text[last.start] != '!' {
		step.Bang = rightmost(step.Sides[len(step.Sides)-1].Root)
	}
	if p.next().kind == noteToken {
		step.Note = p.note()
	}
	return step
}

func (p *parser) side(equals int32) Side {
	p.weight = 0
	root := p.sum()
	return Side{root, equals, p.weight}
}

// rightmost returns the operand that n ends with, without going into brackets, a root or a factorial.
func rightmost(n *Node) *Node {
	for {
		switch n.Kind {
		case Neg:
			n = n.X
		case Add, Sub, Mul, Div, Pow:
			n = n.Y
		default:
			return n
		}
	}
}

// sum = product { ("+" | "-") product }
func (p *parser) sum() *Node {
	x := p.product()
	for p.next().node == Add || p.next().node == Sub {
		t := p.advance()
		x = p.node(t.node, x.Start, t.start, x, p.product())
	}
	return x
}

// product = factor { ["*" | "/"] factor }
func (p *parser) product() *Node {
	x := p.factor()
	for {
		t, kind := p.next(), Mul
		switch {
		case t.node == Mul || t.node == Div:
			kind = p.advance().node
		case t.kind == openToken || t.node == Sqrt:
		case (t.kind == numberToken || t.node == Frac) && p.tokens[p.at-1].kind == closeToken:
		default: // side by side, two numbers may be one, and 2\frac{1}{2} a mixed number
			return x
		}
		y := p.factor()
		if base, _ := y.power(); kind == Div && base.IsNumber() && rightmost(x).IsNumber() {
			rightmost(x).Over = y
		}
		x = p.node(kind, x.Start, t.start, x, y)
	}
}

// factor = "-" factor | atom ["!"] ["^" factor]
func (p *parser) factor() *Node {
	if p.next().node == Sub {
		t := p.advance()
		return p.node(Neg, t.start, t.start, p.factor(), nil)
	}
	x := p.atom()
	if p.next().node == Factorial {
		p.weight++
		x = p.node(Factorial, x.Start, p.advance().start, x, nil)
	}
	switch p.next().node {
	case Factorial:
		p.fail(DoubleFactorial)
	case Pow:
		t := p.advance()
		return p.node(Pow, x.Start, t.start, x, p.factor())
	}
	return x
}

// atom = number | group | "sqrt" atom | "\frac" group group
func (p *parser) atom() *Node {
	switch t := p.next(); {
	case t.kind == openToken:
		return p.group()
	case t.node == Sqrt:
		p.at++
		p.weight++
		return p.node(Sqrt, t.start, t.start, p.atom(), nil)
	case t.node == Frac:
		p.at++
		return p.node(Frac, t.start, t.start, p.group(), p.group())
	}
	return p.number()
}

func (p *parser) number() *Node {
	if p.next().kind != numberToken {
		return p.missing(NeedsNumber, "")
	}
	t := p.advance()
	p.weight++
	return p.node(t.node, t.start, t.start, nil, nil)
}

// group = "(" sum ")" | "[" sum "]" | "{" sum "}"
func (p *parser) group() *Node {
	if p.next().kind != openToken {
		return p.missing(NeedsBracket, "{")
	}
	open := p.advance()
	x := p.sum()
	p.close(open.closer, NeedsCloser)
	return p.node(Group, open.start, open.start, x, nil)
}

func (p *parser) close(closer byte, otherwise Code) {
	if t := p.next(); t.kind == closeToken && t.closer == closer {
		p.at++
	} else {
		p.failFor(otherwise, string(closer))
	}
}

// note = "(left:" (items | "[" items "]") ")"
// items = item { [","] item }
func (p *parser) note() *Note {
	note := &Note{Start: p.advance().start}
	list := p.next()
	if list.kind == openToken {
		p.at++
	}
	for more := true; more; more = p.next().startsOperand() {
		note.Numbers = append(note.Numbers, p.item())
		if p.next().kind == breakToken {
			p.at++
		}
	}
	if list.kind == openToken {
		p.close(list.closer, NeedsBracket)
	}
	note.End = p.next().end
	p.close(')', NeedsBracket)
	return note
}

// item = "-" item | number ["/" number]
func (p *parser) item() *Node {
	if p.next().node == Sub {
		t := p.advance()
		return p.node(Neg, t.start, t.start, p.item(), nil)
	}
	x := p.number()
	if p.next().node == Div {
		t := p.advance()
		return p.node(Div, x.Start, t.start, x, p.number())
	}
	return x
}
