package make24

// A Deal is a puzzle that has been dealt. Its numbers are in ascending order,
// unless the rules fix their order or the [Dealer] shuffles them.
type Deal struct {
	Puzzle   Puzzle `json:"puzzle"`
	Solvable bool   `json:"solvable"`
	Solution Expr   `json:"solution"` // if Solvable; the simplest, for up to five numbers
	Level    Level  `json:"level"`    // "" if it is not Solvable, or too large to rate

	// Repeat reports that the puzzle has come before, as all PoolSize puzzles that fit the request have.
	// With an UnsolvableShare, the solvable and the unsolvable puzzles are two pools.
	Repeat   bool  `json:"repeat,omitzero"`
	PoolSize int64 `json:"pool_size,omitzero"` // if Repeat
}

// An Outcome says whether a [Dealer]'s puzzles have solutions.
type Outcome string

// The outcomes.
const (
	Solvable   Outcome = "solvable"   // always
	Unsolvable Outcome = "unsolvable" // never
	Mixed      Outcome = "mixed"      // either: every puzzle without a solution fits, whatever the level
)

// A Split is one of two sets of hands that have none in common.
type Split string

// The splits.
const (
	SplitTrain Split = "train"
	SplitTest  Split = "test"
)
