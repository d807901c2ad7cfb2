package make24

import (
	"encoding/json"
	"fmt"
)

// An opSign is an Op that goes into JSON as its sign. A bare Op is stored as a number, and must stay so.
type opSign Op

func signUnlessNumber(op Op) *opSign {
	if op == Number {
		return nil
	}
	return new(opSign(op))
}

func (s opSign) MarshalText() ([]byte, error) { return []byte(Op(s).String()), nil }

func (s *opSign) UnmarshalText(text []byte) error {
	for op := range Op(opCount) {
		if op.String() == string(text) {
			*s = opSign(op)
			return nil
		}
	}
	return fmt.Errorf("%w: %s is not an operator", ErrInvalid, excerpt(string(text)))
}

// faultFields is a Fault without its methods, so that they do not call themselves.
type faultFields Fault

type faultJSON struct {
	*faultFields
	Op *opSign `json:"op,omitzero"`
}

// MarshalJSON writes the fields that are filled.
func (f Fault) MarshalJSON() ([]byte, error) {
	return json.Marshal(faultJSON{(*faultFields)(&f), signUnlessNumber(f.Op)})
}

// UnmarshalJSON reads what [Fault.MarshalJSON] writes.
func (f *Fault) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &faultJSON{(*faultFields)(f), (*opSign)(&f.Op)})
}
