package make24

// An answer can have several readings: 24/5 may be a division or one number, and -3 a
// number or a minus. The reader takes one option at each fork, and then goes round
// again with the next, until a reading is correct or none is left.

// maxReadingBytes bounds the text read in all, which keeps any answer to milliseconds.
const maxReadingBytes = 500_000

// bestReading returns the verdict on the reading that gets furthest. A nil target is any.
func (r *reader) bestReading(target *Rat) Verdict {
	best := r.read(target)
	for read := 0; !best.Correct && best.Reason != ReasonSyntax && r.forks.advance(); read += len(r.text) {
		if read > maxReadingBytes {
			return Verdict{Reason: ReasonLimit, Offset: -1, Message: "the answer can be read in too many ways"}
		}
		r.at, r.fault, r.undefined = 0, fault{}, false
		r.pool.refill()
		if v := r.read(target); v.Reason.rank() > best.Reason.rank() {
			best = v
		}
	}
	return best
}

// forks records the option taken at each fork of a reading.
type forks struct {
	taken  []fork
	passed int
}

type fork struct{ option, options int }

// choose returns which of so many options this reading takes.
func (r *reader) choose(options int) int {
	f := &r.forks
	if options == 1 || len(r.pool.extra) > 0 { // then no later choice can save this reading
		return 0
	}
	if f.passed == len(f.taken) {
		f.taken = append(f.taken, fork{0, options})
	}
	f.passed++
	return f.taken[f.passed-1].option
}

// advance moves on to the next reading, if there is one.
func (f *forks) advance() bool {
	for f.passed = 0; len(f.taken) > 0; f.taken = f.taken[:len(f.taken)-1] {
		last := &f.taken[len(f.taken)-1]
		if last.option++; last.option < last.options {
			return true
		}
	}
	return false
}

// literal reads the next tokens as one negative or fractional number, if this reading does.
//
//	literal = "-" number | ["-"] fraction
func (r *reader) literal() (Expr, bool) {
	type option struct {
		value Rat
		end   int // the index of the token after it; 0 to read no literal
	}
	first, negative := r.at, r.next().is(Sub)
	if negative {
		first++
	}
	fraction := r.fractionAt(first)
	if !negative && fraction.end == 0 {
		return Expr{}, false
	}

	// The likeliest option comes first, so that what Solve prints is read at once.
	options := append(make([]option, 0, 3), option{})
	if t := &r.tokens[first]; negative && t.kind == numberToken && r.offersNegative(r.value(t).Neg(), first+1) {
		options = append(options[:0], option{r.value(t).Neg(), first + 1}, option{})
	}
	if negative {
		fraction.value = fraction.value.Neg()
	}
	if fraction.end != 0 && r.offersFraction(fraction) {
		if options = append(options, option{fraction.value, fraction.end}); fraction.tight {
			options[0], options[len(options)-1] = options[len(options)-1], options[0]
		}
	}
	if r.pool.bottomless && len(r.pool.results) == 0 { // no number has to be used, so the likeliest will do
		options = options[:1]
	}
	chosen := options[r.choose(len(options))]
	if chosen.end == 0 {
		return Expr{}, false
	}
	x := r.take(chosen.value, r.next().start)
	r.at = chosen.end
	return x, true
}

// A writtenFraction is a run of tokens that may be one number. The zero value is none.
type writtenFraction struct {
	value   Rat
	end     int  // the index of the token after it
	tight   bool // it is written as one piece
	reduced bool // it is in lowest terms
}

// fractionAt returns the fraction that starts at token i.
//
//	fraction = number "/" number | "\frac" "{" ["-"] number "}" "{" number "}"
func (r *reader) fractionAt(i int) (f writtenFraction) {
	matches := func(at int, kinds ...tokenKind) bool {
		for k, kind := range kinds {
			if r.tokens[at+k].kind != kind { // the endToken matches none
				return false
			}
		}
		return true
	}
	var num, den Rat
	if t := r.tokens[i:]; matches(i, numberToken, operatorToken, numberToken) && t[1].op == Div {
		num, den, f.end = r.value(&t[0]), r.value(&t[2]), i+3
		between := r.text[t[0].end:t[2].start]
		f.tight = between == "/" || between == "／" || between == "⁄"
	} else if matches(i, fracToken, openToken) {
		top := i + 2
		if t[2].is(Sub) {
			top++
		}
		if !matches(top, numberToken, closeToken, openToken, numberToken, closeToken) ||
			t[1].closer != r.tokens[top+1].closer || r.tokens[top+2].closer != r.tokens[top+4].closer {
			return writtenFraction{}
		}
		num, den, f.end, f.tight = r.value(&r.tokens[top]), r.value(&r.tokens[top+3]), top+5, true
		if t[2].is(Sub) {
			num = num.Neg()
		}
	}
	// Only a true fraction is ever written so: 24/2 does not stand for the number 12.
	if f.value, _ = num.Div(den); f.value.IsInt() {
		return writtenFraction{}
	}
	f.reduced = den.Equal(f.value.denominator())
	return f
}

func (r *reader) offersNegative(value Rat, end int) bool {
	if r.pool.bottomless {
		return !r.tokens[end].is(Pow)
	}
	return !r.aside && value.Sign() < 0 && r.pool.has(value)
}

func (r *reader) offersFraction(f writtenFraction) bool {
	var before token
	if r.at > 0 {
		before = r.tokens[r.at-1]
	}
	after := &r.tokens[f.end]
	switch {
	case r.aside:
		return false
	case r.asPrinted && f.tight && before.kind == openToken && after.kind == closeToken:
		return true
	case r.pool.bottomless && r.next().is(Sub) && r.tokens[r.at+1].kind == fracToken: // as LaTeX writes a negative number
		return !after.is(Pow)
	case before.is(Div) || before.is(Pow) || after.is(Pow):
		// As one number, 1/3 gives 8 / 1/3 another value. Only its own spelling is ground enough for that.
		return f.tight && f.reduced && r.pool.has(f.value)
	}
	// People leave a step's result as 6/8, but 7/14 is not the card 1/2.
	return r.pool.result(f.value) >= 0 || f.reduced && r.pool.has(f.value)
}
