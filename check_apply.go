package make24

// apply returns x op y, for the operator at the given offset, and reports it if it is illegal.
func (r *reader) apply(op Op, offset int32, x, y Expr) Expr {
	value := r.compute(r.rules, op, offset, x.value, y.value)
	if len(r.space) == 0 {
		r.space = make([]step, 3) // those of four cards, in one allocation
	}
	e := r.space[0].set(op, x, y, value)
	r.space = r.space[1:]
	return e
}

// compute returns the value of x op y even if the rules forbid the step, or 0 if it has none.
func (r *reader) compute(rules Rules, op Op, offset int32, x, y Rat) Rat {
	if !r.work.spendOnStep(op, x, y) {
		return Rat{}
	}
	value, b := rules.judge(op, x, y)
	if b == legal {
		return value
	}
	r.reportBreach(op, offset, x, y, value, b)
	defined := b != noExactValue
	if b == forbiddenOp {
		value, defined = op.apply(x, y)
	}
	if !defined {
		r.undefined = true
		return Rat{}
	}
	return value
}

func (r *reader) reportBreach(op Op, offset int32, x, y, value Rat, b breach) {
	if r.heeds(ReasonRule) {
		r.work.spend(faultCost)
		r.report(r.rules.stepFault(op, x, y, value, b), offset)
	}
}
