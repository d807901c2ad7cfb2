package rows

import (
	"cmp"

	"example.com/make24"
)

// Rules are the rules that a row, a request or the flags speak of. A nil field leaves that rule as it is.
type Rules struct {
	AllowUnused *bool         `json:"allow_unused,omitzero"`
	NoFractions *bool         `json:"no_fractions,omitzero"`
	NoNegatives *bool         `json:"no_negatives,omitzero"`
	InOrder     *bool         `json:"in_order,omitzero"`
	Join        *bool         `json:"join,omitzero"`
	Point       *bool         `json:"point,omitzero"`
	Ops         *make24.OpSet `json:"ops,omitzero"`
}

// Over returns the base, changed where r speaks.
func (r Rules) Over(base make24.Rules) make24.Rules {
	return make24.Rules{
		AllowUnused: *cmp.Or(r.AllowUnused, &base.AllowUnused),
		NoFractions: *cmp.Or(r.NoFractions, &base.NoFractions),
		NoNegatives: *cmp.Or(r.NoNegatives, &base.NoNegatives),
		InOrder:     *cmp.Or(r.InOrder, &base.InOrder),
		Join:        *cmp.Or(r.Join, &base.Join),
		Point:       *cmp.Or(r.Point, &base.Point),
		Ops:         *cmp.Or(r.Ops, &base.Ops),
	}
}
