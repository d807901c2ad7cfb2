package make24

import (
	"encoding/json"
	"fmt"
)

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
