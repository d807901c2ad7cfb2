package rows

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/make24"
	"example.com/make24/cmd/internal/override"
	"example.com/make24/internal/cardtext"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

// transcript describes all that Scan finds, a line each: "2: id [3 3 8 8] = 24 : answer".
func transcript(r io.Reader, o Options) (lines []string) {
	o.Note = func(note string) { lines = append(lines, note) }
	err := Scan(r, o, func(record Record) {
		row, err := record.Decode()
		line := fmt.Sprintf("%d: %s%v", record.Line, row.ID, row.Numbers)
		if row.Target != nil {
			line += " = " + row.Target.String()
		}
		if row.Game != "" {
			line += " in " + row.Game
		}
		if rules := row.RulesOver(make24.Rules{}); rules != (make24.Rules{}) {
			line += " with " + describe(rules)
		}
		if row.Kept != nil {
			line += fmt.Sprintf(" keeping %s", row.Kept)
		}
		if row.Answer != "" {
			line += " : " + row.Answer
		}
		if row.Answers != nil {
			line += fmt.Sprintf(" : %q", row.Answers)
		}
		if err != nil {
			line = fmt.Sprintf("%d: %s%v", record.Line, row.ID, err)
		}
		lines = append(lines, line)
		lines = append(lines, slices.DeleteFunc(row.Notes, isOddSizeNote)...)
	})
	if err != nil {
		lines = append(lines, "fatal: "+err.Error())
	}
	return lines
}

// isOddSizeNote picks out a note that has a test of its own, as most hands here are short.
func isOddSizeNote(note string) bool { return note == oddSizeNote }

// describe returns the JSON of the rules that are not classic, without its quotes.
func describe(r make24.Rules) string {
	text, _ := json.Marshal(override.Unusual(r))
	return strings.ReplaceAll(string(text), `"`, "")
}

func gzipped(text string) string {
	var zipped strings.Builder
	w := gzip.NewWriter(&zipped)
	io.WriteString(w, text)
	w.Close()
	return zipped.String()
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var (
	answers = Options{NeedAnswers: true, ReplyFields: []string{"line", "numbers", "target", "solved", "solution", "level"}}
	samples = Options{NeedAnswers: true, AnswersField: "ys"}
	digits  = Options{HandSize: 4, Digits: true}
	classic = Options{HandSize: 4, HandSizes: map[string]int{"24": 4, "krypto": 5}, WantTargets: true}
)

// Each wanted line is the start of one in the transcript; they are split by " | ".
var files = []struct {
	name    string
	options Options
	text    string
	want    string
}{
	{"plain", Options{}, "3 3 8 8\n\n a  j\tQ K\n-1 2.5 1/3 = 10\n4 6 -> 2", "1: [3 3 8 8] | 3: [1 11 12 13] | 4: [-1 5/2 1/3] = 10 | 5: [4 6] = 2"},
	{"line ends", Options{}, "\ufeff1 2\r\n3 4\r5 6\n", "1: [1 2] | 2: [3 4] | 3: [5 6]"},
	{"UTF-16", Options{}, utf16("numbers\ttarget\r\n1 2\t3\r\n"), "2: [1 2] = 3"},
	{"typed lists", Options{}, "[3, 3, 8, 8]\n１，２，３\n4;5;;\n('6', '7')\n8 9,", "1: [3 3 8 8] | 2: [1 2 3] | 3: [4 5] | 4: [6 7] | 5: [8 9]"},
	{"plain answers", answers, "4 6: 4 * 6 = 24\n1 1 = 3: none", "1: [4 6] : 4 * 6 = 24 | 2: [1 1] = 3 : none"},
	{"count", Options{}, "2\n1 2\n3 4\n", "2: [1 2] | 3: [3 4]"},
	{"wrong count", Options{}, "3\n1 2\n", "2: [1 2] | fatal: line 1 gives the count of hands as 3, but 1 follow"},
	{"hands of one are no count", Options{}, "24\n7\n", "1: [24] | a lone number | 2: [7] | a lone number"},
	{"one hand of one", Options{}, "24\n", "1: [24] | a lone number"},
	{"a bad first row is no title", Options{}, "3 3 8 eight\n1 2\n", `1: invalid input: "eight" | 2: [1 2]`},
	{"nor are strange cards", Options{}, "Z 4 4 Z\n3♠ 8♦\n1 2\n", "1: invalid | 2: invalid | 3: [1 2]"},
	{"nor dashes", Options{}, "2026-01-31\n3-3-8-8\n1 2\n", "line 1: skipped | 2: invalid | 3: [1 2]"},
	{"nor a bad row after a count", Options{}, "2\nthree 3 8 8\n1 2\n", "2: invalid | 3: [1 2]"},
	{"numbered list", Options{}, "1. 3 8\n2) [4, 6]\n3. 8.\n", "1: [3 8] | 2: [4 6] | 3: [3 8]"},
	{"title", Options{}, "Week 3\n```\n1 2\n```\n", `line 1: skipped "Week 3" | 3: [1 2]`},
	{"nothing but words", Options{}, "hello\n", `1: invalid input: "hello"`},
	{"empty", Options{}, " \n", "fatal: the input has no puzzles"},
	{"hand beside a cell", Options{}, "3 3 8 8,24\n2,5;3;4\n3,,8\n,3,8", `1: invalid input: "3 3 8 8,24" is ambiguous | 2: invalid input: "2,5;3;4" is ambiguous | 3: invalid input: a cell | 4: invalid input: a cell`},

	{"CSV", answers, "ID, Puzzle ,TARGET,answer\nx,\"4,6\",24.0,\"4\n*6\"\n,,,\ny, 1 2 ,3,\n", "2: \"x\"[4 6] = 24 : 4\n*6 | 5: \"y\"[1 2] = 3"},
	{"title and semicolons", Options{}, "sep=;\nPuzzles;\n2026;\nnums;target\n1 2;3\n", "line 1: skipped | line 2: skipped | line 3: skipped | 5: [1 2] = 3"},
	{"one column", Options{}, "Numbers\n3,3,8,8\n\"1,2\"\n", "2: [3 3 8 8] | 3: [1 2]"},
	{"a card to a column", Options{}, "Puzzle,Card 1,Card 2,Card 3\n7,1,2,3\n8,4,5,\n9,,5,6", `line 1: ignored the column "Puzzle" | 2: [1 2 3] | 3: [4 5] | 4: a cell`},
	{"a title that is mostly numbers", Options{}, "Week 3, 2024\nnumbers,Target Number\n1 2,3", "line 1: skipped | 3: [1 2] = 3"},
	{"merged header", Options{}, "Numbers,,,Target\n1,2,3,6\n4 5,,,9\n4 5,6,,9", "2: [1 2 3] = 6 | 3: [4 5] = 9 | 4: invalid"},
	{"a label or count beside the cards", Options{}, "cards,a,b,c\n3,1,2,3\nset two,4,5,6", "line 1: ignored | 2: [1 2 3] | 3: [4 5 6]"},
	{"a hand beside lettered columns", Options{}, "puzzle,A,B\n4 6,4*6,4+6", `line 1: ignored the columns "A", "B" | 2: [4 6]`},
	{"numbered columns out of order", Options{}, "n10,n2,n1\n3,2,1\n", "2: [1 2 3]"},
	{"lettered columns", Options{}, "a,b,c,d,target\n1,2,3,4,10\n", "2: [1 2 3 4] = 10"},
	{"named columns", Options{NumbersFields: []string{"L", "R"}, TargetField: "goal"}, "l,r,goal\n1,2,3\n", "2: [1 2] = 3"},
	{"unknown columns", Options{}, "l,r,goal\n1,2,3\n", "fatal: line 1: this looks like a header"},
	{"missing column", Options{NumbersFields: []string{"hand"}}, "1 2\n", `fatal: no header near line 1 has the columns ["hand"]`},
	{"no answers", answers, "numbers,reply\n1 2,3\n", `fatal: line 1: the header has no column "answer"`},
	{"column twice", Options{}, "numbers,target,Target\n", `fatal: line 1: the header has two columns named "target"`},
	{"bad cells", Options{}, "id,numbers,target\na,3,3,8,8\nb,1 2,\nc,1 2,n/a\nd,1\"2,3\ne,1 2,3",
		`2: "a"the row has 5 cells | 3: "b"the target is empty | 4: "c"target: invalid | 5: the quotes are malformed: bare " | 6: "e"[1 2] = 3`},
	{"default target", Options{BlankTargets: true}, "numbers,target\n1 2,\n", "2: [1 2]"},
	{"thousands", Options{}, "numbers;target\n1 2;1.200\n", "2: 1.200 is ambiguous"},
	{"open quote", Options{}, "numbers,target\n\"1 2,3\n4 5,6\n", `2: the quotes are malformed: extraneous or missing " in quoted-field; a quote that opens here takes in lines 2 to 3`},
	{"forced lines", Options{Format: "lines"}, "1,2\n", "1: [1 2]"},
	{"unknown format", Options{Format: "xml"}, "1 2\n", "fatal: the format is one of"},

	{"JSON Lines", Options{}, `{"id":7,"Nums":[1,"A","1/2"],"target":"3"}` + "\n{oops\n\n" + `{"cards":"1 2","target":24.0}` + "\n[4,5]\n6",
		"1: 7[1 1 1/2] = 3 | 2: the row is not JSON | 4: [1 2] = 24 | 5: [4 5] | 6: a row must be"},
	{"huge numbers stay exact", Options{}, `{"numbers":[9007199254740993,0.1]}`, "1: [9007199254740993 1/10]"},
	{"bad fields", Options{}, `{"id":"a","hand":[1]}` + "\n" + `{"numbers":[1,null]}` + "\n" + `{"numbers":[[1,2]]}`,
		`1: "a"the row has no field "numbers", only ["id" "hand"] | 2: invalid | 3: invalid`},
	{"dotted paths", Options{NumbersFields: []string{"truth.numbers"}, TargetField: "truth.target", AnswerField: "chat.-1.text", NeedAnswers: true},
		`{"truth":"{\"numbers\":[1,2],\"target\":3}","chat":[{"text":"?"},{"text":"1+2"}]}`, "1: [1 2] = 3 : 1+2"},
	{"a target beside nested numbers", Options{NumbersFields: []string{"meta.numbers"}}, `{"meta":{"numbers":[1,2],"target":3}}`, "1: [1 2] = 3"},
	{"before a harness's own", Options{NumbersFields: []string{"doc.nums"}}, `{"doc":{"nums":[1,2],"target":3},"target":0}`, "1: [1 2] = 3"},
	{"steps as a list", answers, `{"numbers":[1,2],"answer":["1+2=3","x"]}`, "1: [1 2] : 1+2=3\nx"},
	{"our own rows", answers, `{"numbers":[4,6],"solved":true,"solution":"6 * 4"}` + "\n" + `{"numbers":[1,1],"solved":false}`,
		"1: [4 6] : 6 * 4 | 2: [1 1] : no solution"},
	{"a key is not an answer", answers, `{"numbers":[4,6],"solved":true,"solution":"6 * 4","reply":"4+6"}`, `1: the row has no field "answer"`},
	{"array", Options{}, "\n[\n {\n  \"numbers\": [1, 2]\n },\n [3, 4], \"5 6\"\n]\n", "3: [1 2] | 6: [3 4] | 6: [5 6]"},
	{"array under a title", Options{}, "// hands\r\n[\r\n[1,2]]", "line 1: skipped | 3: [1 2]"},
	{"pretty objects", Options{}, "{\n \"numbers\": [1, 2]\n}\n{\n \"numbers\": [3, 4]\n}\n", "1: [1 2] | 4: [3 4]"},
	{"array cut short", Options{}, "[[1,2],\n[3,", "1: [1 2] | fatal: line 2: the JSON cannot be read: unexpected EOF"},
	{"after the array", Options{}, "[[1,2]]\n[[3,4]]", "1: [1 2] | fatal: line 2: something follows"},

	{"a card to a character", classic, "3388\n0358\n\"a55t\",\n３３８８ = 10\n[3388]\n1/25", "1: [3 3 8 8] | 2: [0 3 5 8] | 3: [1 5 5 10] | 4: [3 3 8 8] = 10 | 5: [3388] | a lone | 6: [1/25] | a lone"},
	{"tickets below their count", classic, "2\n3388\nKKQQ", "2: [3 3 8 8] | 3: [13 13 12 12]"},
	{"a count of four digits", classic, "1820\n1 1 1 1", "2: [1 1 1 1] | fatal: line 1 gives the count"},
	{"tickets in a column", classic, "numbers,,target\n3388,,24", "line 1: ignored the column no. 2 | 2: [3 3 8 8] = 24"},
	{"tickets in JSON", classic, `["3388", {"numbers": "12345", "game": "Krypto"}, {"numbers": 3388}]`, "1: [3 3 8 8] | 1: [1 2 3 4 5] in krypto | 1: [3388] | a lone"},
	{"lists of strings", classic, `["A","5","5","5"]` + "\n" + `["1", "2"]`, "1: [1 5 5 5] | 2: [1 2]"},
	{"a hand and more", Options{}, "0,\"3,3,8,8\"\n[3, 3, 8, 8] 24\n3 3 8 8\t24\n(-3) (1/2) 4\n\"[1, 2]\"", `1: invalid input: "0, | 2: invalid input: "[3, | 3: invalid input: "3 3 | 4: [-3 1/2 4] | 5: [1 2]`},

	{"an index", classic, ",numbers\n0,\"[3, 8]\"", `2: "0"[3 8]`},
	{"an index, and one other column", classic, "Unnamed: 0,hand\n0,3 8", `2: "0"[3 8]`},
	{"an index, and columns by their places", classic, ",0,1\n0,3,8", `2: "0"[3 8]`},
	{"an index, and a series", classic, ",0\n0,\"[3, 8]\"", `2: "0"[3 8]`},
	{"an index with no name above it", classic, "\"p\",\"q\"\n\"1\",3,8", "line 1: the header lacks a name | fatal: line 1: this looks like a header"},
	{"columns by their places, and a target", classic, "0,1,2,3,target\n3,3,8,8,24", "fatal: line 1: this looks like a header"},
	{"unknown names, with empty cells below", classic, "Week 3\nw,x,y,z,t,notes\n\n3,3,8,8,24", "line 1: skipped | fatal: line 2: this looks like a header"},
	{"unknown names that might be cards", classic, "i,j,k,l,t\n3,3,8,8,24", "fatal: line 1: this looks like a header"},
	{"unknown names above much text", classic, "who,hand,note\nA. N. Other,3 8,far too hard for me", "fatal: line 1: this looks like a header"},
	{"an index among spaces", classic, "   a  b  c  d\n0  3  3  8  8", `2: "0"[3 3 8 8]`},
	{"an index and tickets among spaces", classic, "   numbers\n0     3388", `2: "0"[3 3 8 8]`},
	{"an index and unknown names among spaces", classic, "   w  x  y  z\n0  3  3  8  8", "fatal: line 1: this looks like a header"},
	{"an index among spaces, as R writes it", classic, `"a" "b" "c" "d"` + "\n" + `"1" 3 3 8 8`, `line 1: the header lacks a name | 2: "1"[3 3 8 8]`},
	{"an indented title", classic, "    My three puzzles\n3 3 8 8", "line 1: skipped | 2: [3 3 8 8]"},
	{"names after a #", classic, "# n1,n2,target\n3,8,24", "2: [3 8] = 24"},
	{"names among spaces", classic, "# n1 n2  target \n 3  8 24", "2: [3 8] = 24"},
	{"unknown names among spaces", classic, "w x y z t\n3 3 8 8 24", "fatal: line 1: this looks like a header"},
	{"known names above more cells", classic, "numbers target\n3 3 8 8 24", "2: the row has 5 cells"},
	{"a sentence is a title", classic, "Solve these four hands:\n3 3 8 8", "line 1: skipped | 2: [3 3 8 8]"},
	{"a word for each card of the game", classic, "Puzzles for this week\n3 3 8 8\n4 6 = 10", "line 1: skipped | 2: [3 3 8 8] | 3: [4 6] = 10"},
	{"one of which is the target", classic, "a b c goal\n3 3 8 14", "2: [3 3 8] = 14"},
	{"plain words that end in the target", classic, "north south east west target\n3 3 8 8 24", "fatal: line 1: this looks like a header"},
	{"the remedy for a title", Options{Format: "lines"}, "Puzzles for the third week\n3 3 8 8 2", "line 1: skipped | 2: [3 3 8 8 2]"},
	{"names among spaces, and cells among commas", classic, "# n1 n2 target\n3,8,24", "2: [3 8] = 24"},
	{"wide spaces", classic, "数字\u3000目标\n3388\u300010", "2: [3 3 8 8] = 10"},
	{"a merged header that pandas has read", classic, "numbers,Unnamed: 1,target\n3,8,24", "2: [3 8] = 24"},
	{"a target is never the hand", classic, ",target\n3 8,24", "fatal: line 1: this looks like a header"},
	{"a header that may be a hand", classic, "0,1,2,3\n3,3,8,8", `line 1: read "0,1,2,3" as a hand | 1: [0 1 2 3] | 2: [3 3 8 8]`},
	{"and its remedy", Options{NumbersFields: []string{"0", "1", "2"}}, "0,1,2\n3,3,8", "2: [3 3 8]"},
	{"a hand on the line of a fence", classic, "```text\n1 2\n```3 8```\n```", "2: [1 2] | 3: invalid"},
	{"a padded title", classic, "Week 3,,,\n3,3,8,8", "line 1: skipped | 2: [3 3 8 8]"},
	{"a title like a header", classic, "Puzzles, week 3\nnumbers,target\n3 8,24", "line 1: skipped | 3: [3 8] = 24"},
	{"a header alone", classic, "numbers,target,level\n", `line 1: ignored the column "level"`},
	{"Markdown", classic, "| Cards | Goal |\n|---|--:|\n| 3, 8 | 24 |", "3: [3 8] = 24"},
	{"Chinese names", answers, "序号,牌,,目标,答案\n1,3,8,24,3*8", `line 1: ignored the column "序号" | 2: [3 8] = 24 : 3*8`},
	{"a stray card after the others", classic, "n1,n2,n3,last\n3,3,8,8", `fatal: line 1: the column "last" stands by the cards`},
	{"a stray card between them", classic, "n1,n2,m,n4,n5\n1,2,3,4,5", `fatal: line 1: the column "m" stands`},
	{"a stray card before them", classic, "top card,n2,n3,n4,n5\n1,2,3,4,5", `fatal: line 1: the column "top card" stands`},
	{"a label that is no hand", classic, "puzzle,hand\n1,3 3 8 8", `fatal: line 1: the column "hand" stands`},
	{"numbers beside a full hand", classic, "rank,a,b,c,d,output\n1,3,3,8,8,10",
		`line 1: ignored the columns "rank", "output"; if the target is there, name it with --target-field | 2: [3 3 8 8]`},
	{"a decimal comma", classic, "numbers;target\n3 8;24,0", `2: target: invalid input: "24,0" is not a number; write a decimal comma as a point`},
	{"bare quotes among tabs", answers, "answer\tnumbers\nsay \"3*8\"\t3 8\n\"So\" 3*8\t3 8\n\"a\nb\"\t3 8", "2: [3 8] : say \"3*8\" | 3: [3 8] : \"So\" 3*8 | 4: [3 8] : a\nb"},
	{"a bare quote that is never closed", answers, "numbers\tanswer\n3 8\t\"So 3*8\n4 6\t4*6\n2 12\tsay \"2*12\"\n1 24\t\"1*24",
		`2: [3 8] : "So 3*8 | 3: [4 6] : 4*6 | 4: [2 12] : say "2*12" | 5: [1 24] : "1*24`},
	{"thousands without a header", Options{}, "1.200;2\n1.200 2", "1: 1.200 is ambiguous | 2: [6/5 2]"},

	{"row names from R", classic, "\"V1\" \"V2\" \"V3\"\n\"7\" 3 3 8\n\"9\" 4 6 1", `line 1: the header lacks a name | 2: "7"[3 3 8] | 3: "9"[4 6 1]`},
	{"with tabs and a target", classic, "\"a\"\t\"b\"\t\"target\"\n\"1\"\t3\t8\t24", `line 1: the header lacks a name | 2: "1"[3 8] = 24`},
	{"with a hand in a cell", classic, "\"numbers\" \"target\"\n\"1\" \"3 8\" 24", `line 1: the header lacks a name | 2: "1"[3 8] = 24`},
	{"without quotes", classic, "a b target\n1 3 8 24\n2 4 6 10", `line 1: the header lacks a name | 2: "1"[3 8] = 24 | 3: "2"[4 6] = 10`},
	{"without quotes or known names", classic, "w x y z\n1 3 3 8 8\n2 1 2 3 4", "line 1: the header lacks a name | fatal: line 1: this looks like a header"},
	{"with a separator at each end", classic, "a,b,\n1,3,8,\n2,4,6,", `line 1: the header lacks a name | line 1: ignored the column | 2: "1"[3 8] | 3: "2"[4 6]`},
	{"with an empty last cell", classic, "\"a\",\"b\",\"note\"\n\"1\",3,8,", `line 1: the header lacks a name | line 1: ignored the column | 2: "1"[3 8]`},
	{"which without quotes may be a separator", classic, "a,b\n1,8,", "line 1: the rows have an empty cell more | 2: [1 8]"},
	{"with an empty last cell, and some rows left out", classic, "\"a\",\"b\",\"note\"\n\"5\",3,8,", `line 1: the header lacks a name | line 1: ignored the column | 2: "5"[3 8]`},
	{"without quotes, and with as many cells as a hand", classic, "numbers target solved\n1 3388 24 1\n2 1234 24 1", `line 1: the header lacks a name | line 1: ignored the column | 2: "1"[3 3 8 8] = 24 | 3: "2"[1 2 3 4] = 24`},
	{"row names that do not count from 1", classic, "a b c d target\n2 3 3 8 8 24", "2: the row has 6 cells"},
	{"lettered columns out of order", classic, "target,c,b,a\n6,3,2,1", "2: [1 2 3] = 6"},
	{"a first card of 1 is no row name", classic, "a,b\n1,8,24\n4,6,24", "2: the row has 3 cells | 3: the row has 3 cells"},
	{"nor is a card among quoted cards", classic, "\"a\",\"b\"\n\"3\",\"8\",\"24\"", "2: the row has 3 cells"},
	{"nor is an id", classic, "\"id\",\"numbers\"\n\"1\",\"3 8\",24", `2: "1"the row has 3 cells`},
	{"a target or a label first", classic, "24: 5 5 5\n1000：25, 40\n2: 3388\n24: 4 6: 4*6", `1: "24: 5 5 5" is ambiguous | 2: "1000：25, 40" is ambiguous | 3: "2: 3388" is | 4: "24: 4 6: 4*6" is`},
	{"an answer that is not wanted", classic, "4 6: 10", "1: [4 6] : 10 | ignored the text after a colon"},
	{"a ticket and a poor answer", Options{HandSize: 4, NeedAnswers: true}, "3388: 3 8", "1: [3 3 8 8] : 3 8"},
	{"digits in lines", digits, "3\n31425\n012345 = 100\n10 12", "2: [3 1 4 2 5] | 3: [0 1 2 3 4 5] = 100 | 4: [10 12]"},
	{"digits in a column", digits, "numbers,target\n31425,36", "2: [3 1 4 2 5] = 36"},
	{"digits in JSON", digits, `["31425", {"numbers": 314}, {"numbers": [314, 2]}, {"numbers": 2.5}]`, "1: [3 1 4 2 5] | 1: [3 1 4] | 1: [314 2] | 1: [5/2] | a lone"},
	{"an array in a fence", classic, "Here:\n```json\n[\n[1, 2]\n]\n```\n", "line 1: skipped | 4: [1 2]"},
	{"a wrapper in a fence", Options{Format: "json"}, "```\n{\n\"puzzles\": [[1, 2]]\n}\n```", "3: [1 2]"},
	{"more after the fence", classic, "```\n[[1, 2]]\n```\n\n3 4", "2: [1 2] | fatal: line 5: something follows"},
	{"a fault within a wrapper", classic, "{\n\"puzzles\": [\n[1, 2],\n[3, 4]\n[5, 6]\n]}", "fatal: line 5: the JSON cannot be read"},
	{"a fault within a row", classic, "[\n[1, 2],\n{\n\"nums\": [1,\nx]}]", "2: [1 2] | fatal: line 5: the JSON cannot be read"},
	{"a lost comma between rows", classic, "[\n[1, 2]\n[3,\nx]]", "2: [1 2] | fatal: line 3: the JSON cannot be read"},
	{"a field for each card", classic, `{"b":2,"A":1,"c":"K","target":3}` + "\n" + `{"n10":3,"n2":2,"n11":null}` + "\n" + `{"third":3,"fourth":4,"second":2}`,
		"1: [1 2 13] = 3 | 2: [2 3] | 3: [2 3 4]"},
	{"and a stray one", classic, `{"a":1,"b":2,"d":4,"target":3}`, `1: [1 2] = 3 | nothing is read from "d"`},
	{"and stray ones that are no numbers", classic, `{"a":1,"b":2,"last":"K","hand":"3 8","more":[1,1],"target":3}`, `1: [1 2] = 3 | nothing is read from "last", "hand", "more"`},
	{"and steps that look like rows", classic, `{"n1":3,"n2":8,"steps":[{"a":8,"b":3}],"target":24}`, `1: [3 8] = 24 | nothing is read from "steps"`},
	{"and an array that looks like hands", classic, `{"a":3,"b":3,"c":8,"d":8,"steps":[[8,3]],"target":24}`, `1: [3 3 8 8] = 24 | nothing is read from "steps"`},
	{"and a lost one", classic, `{"a":1,"b":null,"c":4}`, "1: a cell among the numbers is empty"},
	{"and a wrapper", classic, `{"rows":[{"a":1,"b":2}]}`, "1: [1 2]"},
	{"a list of replies", samples, `{"nums":[1,2,3],"ys":["1+2",null,["1+2=3","3+3=6"]]}` + "\n" + `{"nums":[1,2],"ys":"[\"x\"]"}`,
		`1: [1 2 3] : ["1+2" "" "1+2=3\n3+3=6"] | 2: [1 2] : ["x"]`},
	{"bad lists of replies", samples, `{"nums":[1,2],"ys":[]}` + "\n" + `{"nums":[1,2],"ys":"1+2"}` + "\n" + `{"nums":[1,2],"ys":["",{}]}` + "\n" + `{"nums":[1,2]}` + "\n[1,2]",
		`1: "ys" has no replies | 2: "ys" is not a JSON array | 3: sample 1 of "ys" | 4: the row has no field "ys" | 5: the row is a bare hand`},
	{"replies in a cell", samples, "nums,ys\n1 2,\"[\"\"1*2\"\", \"\"1+2\"\"]\"", `2: [1 2] : ["1*2" "1+2"]`},
	{"U+FFFD in UTF-8", Options{Encoding: Encoding{"utf-8", unicode.UTF8}}, "id,numbers\n\ufffd,1 2\n\xff,3 4", "2: \"\ufffd\"[1 2] | 3: the text is not UTF-8"},
	{"Arrow", Options{}, "ARROW1\x00\x00", "fatal: this is an Arrow"},
	{"an Arrow stream", Options{}, "\xff\xff\xff\xff\x78\x00", "fatal: this is an Arrow"},

	{"gzip", Options{}, gzipped("\ufeff1 2\n"), "1: [1 2]"},
	{"gzip cut short", Options{}, gzipped("1 2\n3 45\n")[:18], "1: [1 2] | fatal: unexpected EOF"},
	{"xlsx", Options{}, "PK\x03\x04\x14", "fatal: this is an Excel workbook"},
	{"Parquet", Options{}, "PAR1\x15\x04", "fatal: this is a Parquet file"},
	{"zstd", Options{}, "\x28\xb5\x2f\xfd\x04", "fatal: this is a zstd file"},
	{"not UTF-8", Options{}, "id,numbers\n\xd5\xc5,1 2\n\ufffd,3 4", "2: the text is not UTF-8; name its encoding, as with --encoding | 3: \"\ufffd\"[3 4]"},
	{"JSON that is not UTF-8", Options{}, "[{\"id\":\"\xd5\xc5\",\"numbers\":[1,2]}]", "1: the text is not UTF-8"},
	{"a header that is not UTF-8", Options{}, "\xca\xfd\xd7\xd6,,\xc4\xbf\xb1\xea\n1,2,3", "fatal: line 1: the text is not UTF-8"},
	{"nor are its names with digits", Options{}, "\xc5\xc61,\xc5\xc62,\xc4\xbf\xb1\xea\n1,2,3", "fatal: line 1: the text is not UTF-8"},
	{"a first hand that is not UTF-8", Options{}, "3\xa3\xac8\n4 6", "1: the text is not UTF-8 | 2: [4 6]"},
	{"GBK", Options{Encoding: Encoding{"GBK", simplifiedchinese.GBK}}, "id,\xca\xfd\xd7\xd6\n\xd5\xc5,1 2\n\xff,3 4", `2: "张"[1 2] | 3: the text is not in GBK`},
	{"UTF-16 without its mark", Options{}, utf16("1 2\n")[2:], "fatal: line 1: the text is not UTF-8"},

	{"a wrapper", classic, "{\n\"model\": \"m\",\n\"tags\": [1],\n\"results\": [\n{\"nums\": [1, 2]},\n{\"nums\": [1, 2]}]}",
		`line 1: read the rows in "results", and ignored "model", "tags" | 5: [1 2] | 6: [1 2]`},
	{"a wrapper to a line", classic, `{"puzzles":[[1,2],"3 4"]}` + "\n" + `{"puzzles":[]}` + "\n{}", `1: [1 2] | 1: [3 4] | 3: the row has no field "puzzles"`},
	{"cards of four digits are no rows", classic, `{"numbers":["1000","2000"]}`, "1: [1000 2000]"},
	{"but puzzles are", classic, `{"puzzles":["1000","2279"]}`, "1: [1 0 0 0] | 1: [2 2 7 9]"},
	{"two arrays of rows", classic, `{"train":[{"nums":[1,2]}],"test":[{"nums":[3,4]}]}`, `fatal: line 1: the object has the arrays "train", "test"`},
	{"a named array", Options{RowsField: "data.test"}, `{"data":{"train":[[1,2]],"test":[[3,4]]}}`, "1: [3 4]"},
	{"an array for each field", classic, `{"numbers":[[1,2]],"target":[3]}`, "fatal: line 1: the object has the arrays"},
	{"a target for all", classic, `{"target":10,"puzzles":[{"nums":[1,2]}]}`, `fatal: line 1: the field "target" stands outside the rows`},
	{"a row with an array of objects", classic, `{"tries":[{"nums":[1,1]}],"nums":[1,2]}`, "1: [1 2]"},
	{"pandas by columns", classic, `{"hand":{"0":[1,2]}}`, `1: this object has a column or a row under each key; write a row to an object, as pandas does with to_json(orient="records"`},
	{"pandas by index", classic, `{"0":{"numbers":[1,2]}}`, "1: this object has a column"},
	{"a series from pandas", classic, `{"0":[1,2],"1":[3,4]}`, "1: this object has a column"},
	{"an object for the numbers", classic, `{"puzzle":{"nums":[1,2]}}`, "1: the field of the numbers holds an object"},
	{"a target in an array", classic, `{"nums":[1,2],"output":[3]}`, `1: [1 2] | a row has no target, and nothing is read from "output"`},
	{"NaN", classic, `{"numbers":[1,2],"reward":NaN}`, "1: the row is not JSON: invalid character 'N' looking for beginning of value; JSON has no NaN"},
	{"numbers that may be the target", classic, `{"id":1,"nums":[1,2],"output":"3","meta":{"goal":3,"by":"me"}}`, `1: 1[1 2] | a row has no target, and nothing is read from "output", "meta.goal"`},
	{"rules", classic, `{"nums":[1,2],"No_Fractions":true,"rules":{"no_fractions":false,"join":true,"ops":"+-"}}`, "1: [1 2] with {no_fractions:true,join:true,ops:+-}"},
	{"other things under the names of rules", classic, `{"nums":[1,2],"game":"chess","point":1,"rules":"none","ops":["+"]}`,
		`1: [1 2] | ignored "game" | ignored "point" | ignored "rules" | ignored "ops"`},
	{"rules spelt otherwise", classic, `{"nums":[1,2],"noFractions":true,"rules":{"in-order":true}}`, "1: [1 2] with {no_fractions:true,in_order:true}"},
	{"rules in words", classic, "numbers,No Fractions\n1 2,true", "2: [1 2] with {no_fractions:true}"},
	{"rules beside nested numbers", Options{NumbersFields: []string{"p.numbers"}}, `{"p":{"numbers":[1,2],"goal":3,"rules":{"join":true}},"point":true}`,
		"1: [1 2] = 3 with {join:true,point:true}"},
	{"several replies in a cell", answers, "nums,answer\n1 2,\"['1*2', '1+2']\"\n1 2,[1+2]", "2: the answer's cell holds a list | 3: [1 2] : [1+2]"},
	{"rules in columns", classic, "numbers,in_order,ops\n1 2,TRUE,+*\n3 4,,", "2: [1 2] with {in_order:true,ops:+*} | 3: [3 4]"},
	{"kept fields", Options{Keep: []string{"m.name", "n"}}, `{"nums":[1,2],"m":{"name":"x"}}`, `1: [1 2] keeping ["x" null] | a row has no field "n" to keep`},
	{"kept columns", Options{Keep: []string{"model"}}, "Model,nums\nx,1 2", `2: [1 2] keeping ["x"]`},
	{"several answers", answers, `{"nums":[1,2,3],"answer":["1+2+3=6","1*2*3=6"]}` + "\n" + `{"nums":[1,2,3],"answer":["none","1*2*3"]}`,
		"1: the answer is a list of several | 2: the answer is a list of several"},
	{"several replies", Options{NeedAnswers: true, WholeReplies: true}, `{"nums":[1,2,3],"answer":["1+2=3","So 6"]}` + "\n" + `{"nums":[1,2],"answer":["x"]}`,
		"1: the answer is a list of several | 2: [1 2] : x"},
	{"our rows with more in them", answers, `{"line":1,"model":"m","numbers":[4,6],"target":24,"solved":true,"solution":"6 * 4","seconds":1}`, "1: [4 6] = 24 : 6 * 4"},
	{"nor is it, if the reply is null or comes first", answers, `{"numbers":[4,6],"solved":false,"reply":null}` + "\n" +
		`{"line":1,"model_output":"4+6","numbers":[4,6],"solution":"6 * 4","solved":true,"target":24}`, "1: the row has no field | 2: the row has no field"},
}

func checkTranscript(t *testing.T, got []string, wanted string) {
	t.Helper()
	want := strings.Split(wanted, " | ")
	for i := range min(len(got), len(want)) {
		if isRow := strings.Contains(got[i], ": [") && !strings.HasPrefix(got[i], "fatal"); !isRow && strings.HasPrefix(got[i], want[i]) {
			got[i] = want[i]
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestScan(t *testing.T) {
	for _, c := range files {
		t.Run(c.name, func(t *testing.T) { checkTranscript(t, transcript(strings.NewReader(c.text), c.options), c.want) })
	}
}

// Release 0b9f8cd read these files, so every later release must.
func TestFilesOfRelease0b9f8cdAreRead(t *testing.T) {
	withID := Options{IDField: "key"}
	for _, c := range []struct {
		options    Options
		text, want string
	}{
		{classic, "Five card hands for Monday\n3 3 8 8 7", "line 1: skipped | 2: [3 3 8 8 7]"},
		{classic, "Puzzles for the third week\n3 3 8 8 2", "line 1: skipped | 2: [3 3 8 8 2]"},
		{classic, "Reach the target with five\n3,3,8,8,2", "line 1: skipped | 2: [3 3 8 8 2]"},
		{classic, "Hands for this week\n1 3 8 8 2\n2 3 4 5 6", "line 1: skipped | 2: [1 3 8 8 2] | 3: [2 3 4 5 6]"},
		{classic, "Week 3\n1 3 8", "line 1: skipped | 2: [1 3 8]"},
		{classic, "Set A\n3 8", "line 1: skipped | 2: [3 8]"},
		{classic, "三张 牌 练习\n3 8 1", "line 1: skipped | 2: [3 8 1]"},
		{answers, `{"nums":[1,2,3],"answer":["1*2*3=6","6=6"]}`, "1: [1 2 3] : 1*2*3=6\n6=6"},
		{answers, `{"nums":[1,2,3],"answer":["1*2*3=2*3","2*3=6"]}`, "1: [1 2 3] : 1*2*3=2*3\n2*3=6"},
		{withID, `{"nums":[1,2]}` + "\n" + `{"nums":[3,4],"key":7}` + "\n[5,6]", "1: [1 2] | a row lacks the field | 2: 7[3 4] | 3: [5 6] | a row lacks the field"},
		{withID, "1 2", "line 1: a row lacks the field | 1: [1 2]"},
	} {
		checkTranscript(t, transcript(strings.NewReader(c.text), c.options), c.want)
	}
}

// Release 49c1a76 read these files, so every later release must. Each looks a little like a table from R, or a row with a field for each card.
func TestFilesOfRelease49c1a76AreRead(t *testing.T) {
	for text, want := range map[string]string{
		"id,a,b,c,d\n\"p1\",3,3,8,8,":              `line 1: the rows have an empty cell more | 2: "p1"[3 3 8 8]`,
		"\"id\";\"a\";\"b\"\n\"1\";3;8;":           `line 1: the rows have an empty cell more | 2: "1"[3 8]`,
		"numbers,target\n\"3388\",24,":             "line 1: the rows have an empty cell more | 2: [3 3 8 8] = 24",
		"Cards A B C D\n3 3 8 8":                   "line 1: skipped | 2: [3 3 8 8]",
		"Quick daily target\n1 2 3 4\n2 3 4 5":     "line 1: skipped | 2: [1 2 3 4] | 3: [2 3 4 5]",
		"Now reach the target\n1 2 3 4 5":          "line 1: skipped | 2: [1 2 3 4 5]",
		"numbers,v1,v2\n3388,7,9":                  "line 1: ignored the columns | 2: [3 3 8 8]",
		"v1,v2,v3,by,a,b\n5,5,5,me,3,8":            "line 1: ignored the columns | 2: [3 8]",
		`{"a":1,"b":2,"rows":[{"numbers":[3,8]}]}`: `line 1: read the rows in "rows" | 1: [3 8]`,
	} {
		checkTranscript(t, transcript(strings.NewReader(text), classic), want)
	}
}

func TestAHandThatMayHaveTakenInItsNeighboursIsNoted(t *testing.T) {
	for text, want := range map[string]bool{
		"0,3,3,8,8":                    true,
		"3388 24":                      true,
		"hand result\n3 3 8 8 24":      true,
		"a,b,c,d,e\n3,3,8,8,24":        true,
		"[[3,3,8,8,24]]":               true,
		"3 3 8 8":                      false,
		"3 3 8 8 2 = 24":               false,
		"id,numbers\n1,3 3 8 8 2":      false,
		`{"numbers": [3, 3, 8, 8, 2]}`: false,
	} {
		got := false
		err := Scan(strings.NewReader(text), classic, func(record Record) {
			row, _ := record.Decode()
			got = slices.ContainsFunc(row.Notes, isOddSizeNote)
		})
		if err != nil || got != want {
			t.Errorf("%q: noted is %v, and the error %v; want %v", text, got, err, want)
		}
	}
}

func TestRowsPastTheLimit(t *testing.T) {
	long, lines := strings.Repeat("7", maxRowBytes+1), strings.Repeat(strings.Repeat("7", 1<<20)+"\n", 4)
	for text, want := range map[string]string{
		long + "\n1 2\n":                                    "1: limit exceeded | 2: [1 2]",
		"{}\n" + long + "\n[1,2]":                           "1: the row has no field | 2: limit exceeded | 3: [1 2]",
		"numbers,id\n" + long + "\n1 2,":                    "2: limit exceeded | 3: [1 2]",
		"numbers,id\n\"" + lines + "1 2,":                   "2: limit exceeded | 6: [1 2]",
		`[[1,2],"` + long + long[:9000] + `"]`:              "1: [1 2] | fatal: line 1: the JSON cannot be read: limit exceeded",
		strings.Repeat("1 ", cardtext.MaxWords+1) + "\n2 4": "1: limit exceeded | 2: [2 4]",
	} {
		checkTranscript(t, transcript(strings.NewReader(text), Options{}), want)
	}
}

// A rule that the library gains must be learnt here too.
func TestEveryRuleIsRead(t *testing.T) {
	var all make24.Rules
	for field, value := range reflect.ValueOf(&all).Elem().Fields() {
		switch field.Name {
		case "Ops":
			all.Ops = make24.Ops(make24.Add)
		case "Brackets":
			all.Brackets = make24.MaxBrackets(0)
		case "Require":
			all.Require = make24.Require(make24.Add)
		default:
			value.SetBool(true)
		}
	}
	text, _ := json.Marshal(make24.Puzzle{Numbers: make24.Ints(1, 2), Rules: all})
	row, err := new(Options).parseJSON(string(text))
	if got := row.RulesOver(make24.Rules{}); err != nil || got != all || override.Unusual(all).Over(make24.Rules{}) != all {
		t.Errorf("%s: got %+v and %v", text, got, err)
	}
}

func TestAWrapperMayBeLongerThanARow(t *testing.T) {
	long := strings.Repeat("x", maxRowBytes)
	got := transcript(strings.NewReader(`{"rows":[{"nums":[1,2]},"`+long+`",[3,4]]}`), Options{})
	checkTranscript(t, got, "1: [1 2] | 1: limit exceeded | 1: [3 4]")
	got = transcript(strings.NewReader(`{"nums":[1,2],"x":"`+long+`"}`+"\n[3,4]"), Options{})
	checkTranscript(t, got, "1: limit exceeded | 2: [3 4]")
}

// A program that writes one row and waits for its reply must get it.
func TestScanDoesNotReadAhead(t *testing.T) {
	for _, text := range []string{"1 2\n", "1 2\r", `["1","2"]` + "\n", `{"puzzles":[[1,2]]}` + "\n", `{"numbers":[1,2]}` + "\n", "numbers,target\n1 2,3\n", `[{"numbers":[1,2]}`} {
		got := transcript(io.MultiReader(strings.NewReader(text), iotest.ErrReader(io.ErrNoProgress)), Options{})
		if len(got) != 2 || !strings.Contains(got[0], "[1 2]") {
			t.Errorf("%q: got %q; want the row, and then the failure", text, got)
		}
	}
}

// FuzzScan checks that nothing panics, that rows come in order, and that it does not matter how the bytes arrive.
func FuzzScan(f *testing.F) {
	for i, c := range files {
		f.Add(c.text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		o := files[int(choice)%len(files)].options
		whole := transcript(strings.NewReader(text), o)
		if diff := cmp.Diff(whole, transcript(iotest.OneByteReader(strings.NewReader(text)), o)); diff != "" {
			t.Errorf("a byte at a time (-whole +bytes):\n%s", diff)
		}
		last := 1
		Scan(strings.NewReader(text), o, func(r Record) {
			if r.Line < last {
				t.Errorf("line %d comes after line %d", r.Line, last)
			}
			last = r.Line
		})
	})
}

// FuzzParseLine checks that a line that is read, and written again as a list, gives the same puzzle.
func FuzzParseLine(f *testing.F) {
	for _, text := range []string{"3388", "A, 5, 5, t -> 24: x", "[-1/2, 2.5] = 1e3", "３、３；８", "('6', '7')", "3,,8"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		row, err := classic.ParseLine(text)
		if err != nil || row.Target == nil {
			return
		}
		written := fmt.Sprintf("%v = %v", row.Numbers, row.Target)
		again, err := classic.ParseLine(written)
		if errors.Is(err, make24.ErrLimit) { // an exponent is shorter than its digits
			return
		}
		if err != nil || !slices.EqualFunc(row.Numbers, again.Numbers, make24.Rat.Equal) || !row.Target.Equal(*again.Target) {
			t.Errorf("%q was read as %s, and that as %v = %v, with the error %v", text, written, again.Numbers, again.Target, err)
		}
	})
}
