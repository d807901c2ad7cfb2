package make24

import "fmt"

// A ParseError reports text that [Parse] cannot turn into an [Expr].
// It matches [ErrLimit] if its Reason is [ReasonLimit], and otherwise [ErrInvalid];
// for [ReasonDivisionByZero], also [ErrDivisionByZero].
type ParseError struct {
	Reason  Reason
	Offset  int // in bytes from the start of the text
	Message string
}

// Error returns the message and the offset.
func (e *ParseError) Error() string { return fmt.Sprintf("%s (at offset %d)", e.Message, e.Offset) }

// Unwrap returns the errors that e matches.
func (e *ParseError) Unwrap() []error {
	switch e.Reason {
	case ReasonLimit:
		return []error{ErrLimit}
	case ReasonDivisionByZero:
		return []error{ErrInvalid, ErrDivisionByZero}
	}
	return []error{ErrInvalid}
}

// Parse reads an expression in any of the notations that [Check] does, with every
// operator allowed. Of an equation or a list of steps, all must be true.
// With no puzzle to go by, -3 is a number and 8/3 a division. Its errors are [*ParseError].
func Parse(text string) (Expr, error) { return parse(text, false) }

func parse(text string, asPrinted bool) (Expr, error) {
	source, f := lex(text)
	if f.reason == "" {
		r := reader{source: source, rules: anyStep, pool: pool{bottomless: true}, asPrinted: asPrinted}
		v := r.bestReading(nil)
		if v.Correct {
			return v.Expr, nil
		}
		f = fault{v.Reason, max(v.Offset, 0), v.Message}
	}
	return Expr{}, &ParseError{f.reason, f.offset, f.message}
}

// UnmarshalText reads what [Parse] does, but takes (1/2), in brackets without spaces, as one
// number. So it reads the text of [Expr.MarshalText] back as the same solution.
func (e *Expr) UnmarshalText(text []byte) error {
	parsed, err := parse(string(text), true)
	if err == nil {
		*e = parsed
	}
	return err
}

var anyStep = Rules{Ops: Ops(Add, Sub, Mul, Div, Pow, Sqrt)}

// A reader parses and evaluates an answer in one pass. It notes each fault and reads
// on, as a later one may rank higher; after a syntax error it skips to the end.
type reader struct {
	source
	at    int
	rules Rules
	pool  pool
	forks forks
	steps []step // space for the next ones
	fault

	// asPrinted is set for text that Expr.String wrote.
	asPrinted bool
	// aside is set on a side of an equation that only has to be true: it takes no numbers, and keeps no rules.
	aside bool
	// undefined is set once some step has no value.
	undefined bool
}

func (r *reader) next() *token { return &r.tokens[r.at] }

func (t *token) is(op Op) bool { return t.kind == operatorToken && t.op == op }

// expected reports a syntax error at the next token.
func (r *reader) expected(what string) {
	t, found := r.next(), "the answer ends"
	if t.start < t.end {
		found = "found " + excerpt(r.text[t.start:t.end])
	} else if t.kind == breakToken {
		found = "a new line starts"
	}
	r.report(ReasonSyntax, int(t.start), "expected "+what+", but "+found)
	r.at = len(r.tokens) - 1
}

// sum = product { ("+" | "-") product }
func (r *reader) sum() Expr {
	x := r.product()
	for t := r.next(); t.is(Add) || t.is(Sub); t = r.next() {
		r.at++
		x = r.apply(t.op, t.start, x, r.product())
	}
	return x
}

// product = factor { ["*" | "/"] factor }
func (r *reader) product() Expr {
	x := r.factor()
	for {
		t, op := r.next(), Mul
		switch {
		case t.is(Mul) || t.is(Div):
			op = t.op
			r.at++
		case t.kind == openToken || t.is(Sqrt):
		case (t.kind == numberToken || t.kind == fracToken) && r.tokens[r.at-1].kind == closeToken:
		default: // side by side, two numbers may be one, and 2\frac{1}{2} a mixed number
			return x
		}
		x = r.apply(op, t.start, x, r.factor())
	}
}

// factor = "-" factor | (literal | atom) ["^" factor]
func (r *reader) factor() Expr {
	x, isLiteral := r.literal()
	if t := r.next(); !isLiteral && t.is(Sub) {
		r.at++
		return negate(r.factor(), t.start)
	} else if !isLiteral {
		x = r.atom()
	}
	if t := r.next(); t.is(Pow) {
		r.at++
		return r.apply(Pow, t.start, x, r.factor())
	}
	return x
}

// atom = number | group | "sqrt" atom | "\frac" group group
func (r *reader) atom() Expr {
	switch t := r.next(); {
	case t.kind == numberToken:
		r.at++
		return r.take(r.value(t), t.start)
	case t.kind == openToken:
		return r.group()
	case t.is(Sqrt):
		r.at++
		return r.apply(Sqrt, t.start, r.atom(), Expr{})
	case t.kind == fracToken:
		r.at++
		return r.apply(Div, t.start, r.group(), r.group())
	}
	r.expected("a number")
	return Expr{}
}

// group = "(" sum ")" | "[" sum "]" | "{" sum "}"
func (r *reader) group() Expr {
	open := r.next()
	if open.kind != openToken {
		r.expected(`"{"`)
		return Expr{}
	}
	r.at++
	x := r.sum()
	if t := r.next(); t.kind == closeToken && t.closer == open.closer {
		r.at++
	} else {
		r.expected(`an operator or "` + string(open.closer) + `"`)
	}
	return x
}
