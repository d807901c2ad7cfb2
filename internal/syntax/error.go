package syntax

// An Error says where and why a text is not an answer.
type Error struct {
	Code   Code
	Offset int
	Found  string // the text there: "" at the end of the answer, and "\n" at the end of a line

	Bracket string // for NeedsBracket and NeedsOperator, the one that would do
	Limit   int    // for TooLong, TooManyTokens and TooDeep, the one that was passed
}

// A Code is a kind of [Error]. Its text is that of the make24.FaultCode that reports it.
type Code string

// The codes.
const (
	TooLong       Code = "too-long"
	TooManyTokens Code = "too-complex"
	TooDeep       Code = "too-deep"
	Empty         Code = "empty"
	NotUTF8       Code = "encoding"
	Unknown       Code = "unknown"          // a word or sign that has no meaning
	Misplaced     Code = "misplaced"        // a full stop or a wrapper in the midst of an expression
	Unclosed      Code = "unclosed"         // a wrapper
	TooManyMarks  Code = "double-factorial" // 3!!! may be (3!)!! or (3!!)!
	NeedsNumber   Code = "expected-number"
	NeedsOperator Code = "expected-operator" // or the closing Bracket, if there is one
	NeedsBracket  Code = "expected-bracket"
	NeedsResult   Code = "expected-result" // a step in a list has no "="
)
