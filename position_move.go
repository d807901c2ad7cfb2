package make24

import (
	"encoding/json"
	"fmt"
	"slices"
)

// A Move applies one operator to values in hand. With the Op [Number], it instead writes
// a number with given ones, as Join and Point allow: 4.4 is two Places, and Decimals of 1.
// Such a number is written in one move, and is then a result like any other.
type Move struct {
	Op       Op    `json:"op"`                // in JSON, its sign or "number"
	Places   []int `json:"places"`            // of the operands in [Position.Hand], from the left one
	Decimals int   `json:"decimals,omitzero"` // of a Number, how many of its places come after the point
}

func (m Move) clone() Move {
	m.Places = slices.Clone(m.Places)
	return m
}

// moveFields is a Move without its methods, so that they do not call themselves.
type moveFields Move

type moveJSON struct {
	Op *opSign `json:"op"`
	*moveFields
}

// MarshalJSON writes a move such as {"op":"*","places":[0,2]}.
func (m Move) MarshalJSON() ([]byte, error) {
	return json.Marshal(moveJSON{(*opSign)(&m.Op), (*moveFields)(&m)})
}

// UnmarshalJSON reads what [Move.MarshalJSON] writes. The "op" is needed.
func (m *Move) UnmarshalJSON(data []byte) error {
	read := moveJSON{moveFields: (*moveFields)(m)}
	if err := json.Unmarshal(data, &read); err != nil || string(data) == "null" {
		return err
	}
	if read.Op == nil {
		return fmt.Errorf(`%w: the move has no "op"`, ErrInvalid)
	}
	m.Op = Op(*read.Op)
	return nil
}
