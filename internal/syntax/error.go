package syntax

// An Error says where and why a text is not an answer.
type Error struct {
	Code   Code
	Offset int
	Found  string // the text there: "" at the end of the answer, and "\n" at the end of a line

	Bracket string // for NeedsBracket and NeedsCloser, the one that would do
	Limit   int    // for TooLong, TooManyTokens and TooDeep, the one that was passed
}

// A Code is a kind of [Error].
type Code uint8

// The codes.
const (
	TooLong Code = iota
	TooManyTokens
	TooDeep
	Empty
	NotUTF8
	Unknown      // a word or sign that has no meaning
	Misplaced    // a full stop or a wrapper in the midst of an expression
	Unclosed     // a wrapper
	TooManyMarks // 3!!! may be (3!)!! or (3!!)!
	NeedsNumber
	NeedsOperator
	NeedsBracket
	NeedsCloser // or an operator
	NeedsResult // a step in a list has no "="
)
